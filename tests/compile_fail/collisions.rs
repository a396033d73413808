use config_def::ConfigDef;

#[derive(ConfigDef)]
struct Db {
    #[config(flag = "host")]
    host: String,
    pool_size: u8,
}

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
struct Own {
    batch_size: u8,
    #[config(rename = "Batch.Size")]
    other: u8,
    #[config(deprecated_alias = "batch-size")]
    newer: u8,
    #[config(env = "HOME_DIR", short = 'h', flag)]
    home: String,
    #[config(env = "HOME_DIR")]
    second_variable: String,
    #[config(env = "APP_BATCH_SIZE")]
    prefixed: u8,
    #[config(flag = "home")]
    second_flag: String,
    #[config(short = 'h')]
    second_short: String,
}

#[derive(ConfigDef)]
struct Nested {
    host: String,
    #[config(flatten)]
    flat: Db,
}

#[derive(ConfigDef)]
struct Sections {
    primary: Db,
    primary_pool_size: u8,
    replica: Option<Db>,
}

#[derive(ConfigDef)]
#[config(tag = "kind")]
enum Store {
    Disk { kind: String },
}

// The clashes inside `Own` are not reported again.
#[derive(ConfigDef)]
struct Outer {
    own: Own,
    store: Store,
    store_kind: String,
}

#[derive(ConfigDef)]
#[config(removed("pool.size", "Set workers instead."))]
struct Revived {
    pool_size: u8,
    #[config(env = "FIRST", env = "SECOND")]
    one: u8,
    #[config(env = "SECOND")]
    other: u8,
}

fn main() {}
