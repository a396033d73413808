use config_def::ConfigDef;
use serde::Deserialize;

#[derive(Deserialize)]
struct Database {}

// One error, however many attributes there are.
#[derive(Deserialize, ConfigDef)]
#[serde(rename_all = "kebab-case")]
struct NotRepeated {
    #[serde(default)]
    pool_size: u8,
}

#[derive(ConfigDef)]
struct LeftOver {
    #[serde(deserialize_with = "minutes")]
    wait: u64,
}

// None of these is an error.
#[derive(Deserialize, ConfigDef)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[config(rename_all = "kebab-case")]
struct Repeated {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    host_name: Option<String>,
    #[serde(alias = "old", rename(serialize = "written"))]
    #[config(deprecated_alias = "old")]
    port: u16,
}

#[derive(ConfigDef)]
#[config(serde)]
enum Unsupported {
    Named,
    #[serde(untagged)]
    Other(String),
}

#[derive(ConfigDef)]
struct NotInSerdeType {
    db: Database,
}

fn main() {}
