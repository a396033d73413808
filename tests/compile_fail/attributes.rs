use config_def::{ConfigDef, key};

#[derive(ConfigDef)]
#[config(rename_all = "doted", prefix = "APP", restart)]
struct Unknown {
    #[config(defualt = 5)]
    misspelt: u16,
    #[config(min = 1)]
    foreign: u16,
    #[config(nested)]
    needless: u16,
    #[config(env_prefix = "A")]
    misplaced: u16,
    #[config(default = 1, default = 2)]
    repeated: u16,
    #[config(flag = "a", flag = "a")]
    repeated_flag: u16,
    // The other fields are still checked.
    #[config(default = "abc")]
    port: u16,
}

#[derive(ConfigDef)]
struct Malformed {
    #[config(range(min = 1))]
    call: u16,
    #[config(range = 5)]
    no_range: u16,
    #[config(importance = hihg)]
    word: u16,
    #[config(rename = "")]
    empty: u16,
    #[config(flag = "--port")]
    dashes: u16,
    #[config(short = "p")]
    letter: u16,
    #[config(validate = "check")]
    quoted: u16,
    #[config(one_of = [])]
    nothing: u16,
    #[config(restart = true)]
    valued: u16,
}

#[derive(ConfigDef)]
struct Contradictory {
    #[config(skip, env)]
    skipped: u16,
    #[config(flatten, rename = "a")]
    flattened: Malformed,
    #[config(bare = "1")]
    level: u8,
    #[config(dependents = [levle, skipped, "level"])]
    mode: u8,
}

#[derive(ConfigDef)]
#[config(content = "value")]
enum NoTag {
    Count(u32),
}

#[derive(ConfigDef)]
#[config(tag = "type", untagged)]
enum Both {
    Auto,
}

#[derive(ConfigDef)]
enum SameName {
    Gzip,
    #[config(alias = "gzip")]
    Deflate,
}

#[derive(ConfigDef)]
#[config(untagged)]
enum Tuples {
    Count(#[config(default = 1)] u32),
}

#[derive(ConfigDef)]
struct Pair(u16, #[config(default = 1)] u16);

#[derive(ConfigDef)]
struct Endless(Vec<Endless>);

#[derive(ConfigDef)]
#[config(shorthand = ulr, removed("old"))]
struct Newer {
    url: String,
    #[config(count)]
    verbose: u8,
    #[config(short = 'q', count, bare = "1")]
    quiet: u8,
    #[config(references = true)]
    script: String,
    #[config(env = "A", env = "A")]
    repeated: String,
}

#[derive(ConfigDef)]
struct Port(#[config(range = 1..)] u16);

#[derive(ConfigDef)]
struct Borrowed<'a> {
    name: &'a str,
}

#[derive(ConfigDef)]
enum Empty {}

// None of these adds an error of its own.
#[derive(ConfigDef)]
struct User {
    unknown: Unknown,
    pair: Pair,
    no_tag: NoTag,
}

const _: &str = key!(User.unknown.misspelt).name();

fn main() {}
