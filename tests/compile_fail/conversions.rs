use config_def::ConfigDef;
use std::str::FromStr;

struct Opaque;

/// What an enum of another version of strum looks like from here.
struct OnlyFromStr;

impl FromStr for OnlyFromStr {
    type Err = String;

    fn from_str(_: &str) -> Result<Self, String> {
        Ok(Self)
    }
}

fn opaque(_: &str) -> Result<Opaque, String> {
    Ok(Opaque)
}

fn no_result(_: &str) -> u8 {
    0
}

#[derive(ConfigDef)]
struct Fields {
    no_display: Vec<OnlyFromStr>,
    #[config(with = opaque)]
    function: Opaque,
    #[config(parse = opaque)]
    wrong_result: Option<u8>,
    #[config(parse = no_result)]
    wrong_signature: u8,
    #[config(from = String)]
    no_conversion: Opaque,
    #[config(parse = opaque, from = String)]
    twice: Opaque,
}

#[derive(ConfigDef)]
#[config(from = u8, env_prefix = "APP")]
struct Converted {
    #[config(default = 1)]
    value: u8,
}

impl From<u8> for Converted {
    fn from(value: u8) -> Self {
        Self { value }
    }
}

#[derive(ConfigDef)]
struct Db {
    host: String,
}

#[derive(ConfigDef)]
#[config(impl_default)]
struct Required {
    port: u16,
    db: Db,
    replica: Option<Db>,
}

#[derive(ConfigDef)]
#[config(default)]
struct NoDefault {
    first: u8,
    second: u8,
}

#[derive(ConfigDef)]
#[config(default, impl_default)]
struct Circular {}

fn main() {}
