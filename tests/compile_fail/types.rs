use config_def::{ConfigDef, IntoSetting, Key, NoControlChars, key};

struct Opaque;

fn not_empty(_: &str) -> Result<(), String> {
    Ok(())
}

fn no_finish(_: &Server) {}

#[derive(ConfigDef)]
#[config(finish = no_finish)]
struct Server {
    opaque: Option<Opaque>,
    #[config(with = config_def::with::Parse)]
    unparsed: Opaque,
    #[config(default = String::new())]
    port: u16,
    #[config(validate = not_empty)]
    count: u8,
    #[config(validator = NoControlChars)]
    level: u8,
    #[config(range = 0..=u64::MAX)]
    size: Option<u32>,
    // The other fields are still checked.
    #[config(default = 300)]
    small: u8,
}

#[derive(ConfigDef)]
struct Client {
    retries: u32,
    hosts: Vec<String>,
    #[config(skip)]
    cache: u8,
}

fn set<T>(_: Key<Client, T>, _: impl IntoSetting<T>) {}

const SKIPPED: Key<Client, u8> = key!(Client.cache);

fn main() {
    key!(Client.retires);
    key!(Client.hosts.0);
    set(key!(Client.retries), "three");
}
