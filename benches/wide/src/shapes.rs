//! Structs of several shapes, each with a file.

use std::collections::BTreeMap;

use config_def::ConfigDef;

use crate::kafka::Broker;

pub const ITEMS: usize = 1000;
const DEPTH: usize = 32;

/// A struct with a file that fills it.
pub trait Shape: ConfigDef + Send + Sync + 'static {
    const FILE_NAME: &str;

    /// The file, with this many invalid values.
    fn text(errors: usize) -> String;

    /// A `KEY=VALUE` that changes a value of the file.
    fn change() -> String;
}

/// The `index`th whole number of a file whose first `errors` are invalid.
fn number(index: usize, errors: usize) -> &'static str {
    if index < errors { "many" } else { "8080" }
}

impl Shape for Broker {
    const FILE_NAME: &str = "app.properties";

    /// Writes out each default, and `1` for each required key.
    fn text(mut errors: usize) -> String {
        let mut text = String::new();
        for key in Self::schema().keys().iter().filter(|key| !key.is_secret()) {
            let mut value = key.default().or(key.is_required().then_some("1"));
            if errors > 0 && key.integer_limits().is_some() {
                errors -= 1;
                value = Some("many");
            }
            text.extend(value.map(|value| format!("{}={value}\n", key.name())));
        }
        text
    }

    fn change() -> String {
        "num.io.threads=9".to_owned()
    }
}

/// Declares each struct as a level that holds the next.
macro_rules! levels {
    ($name:ident $($next:ident $($rest:ident)*)?) => {
        #[derive(ConfigDef)]
        pub struct $name {
            pub a: u16,
            pub b: u16,
            pub c: u16,
            pub d: u16,
            $(pub inner: $next,)?
        }
        $(levels!($next $($rest)*);)?
    };
}

levels!(Deep L2 L3 L4 L5 L6 L7 L8 L9 L10 L11 L12 L13 L14 L15 L16 L17 L18 L19 L20 L21 L22 L23 L24
    L25 L26 L27 L28 L29 L30 L31 L32);

impl Shape for Deep {
    const FILE_NAME: &str = "app.yaml";

    fn text(errors: usize) -> String {
        let mut text = String::new();
        for level in 0..DEPTH {
            let indent = "  ".repeat(level);
            for (index, key) in ["a", "b", "c", "d"].iter().enumerate() {
                text += &format!("{indent}{key}: {}\n", number(level * 4 + index, errors));
            }
            if level + 1 < DEPTH {
                text += &format!("{indent}inner:\n");
            }
        }
        text
    }

    fn change() -> String {
        format!("{}a=9", "inner.".repeat(DEPTH - 1))
    }
}

/// A server to forward to.
#[derive(ConfigDef)]
pub struct Host {
    /// Its name in DNS.
    pub name: String,
    /// Its port.
    pub port: u16,
    /// Its share of the requests.
    #[config(default = 1, range = 1..=100)]
    pub weight: u8,
}

fn hosts(errors: usize, header: fn(usize) -> String) -> String {
    let host = |n| {
        format!(
            "{}\nname = 'node-{n}'\nport = '{}'\n",
            header(n),
            number(n, errors)
        )
    };
    (0..ITEMS).map(host).collect()
}

#[derive(ConfigDef)]
pub struct List {
    pub hosts: Vec<Host>,
}

impl Shape for List {
    const FILE_NAME: &str = "app.toml";

    fn text(errors: usize) -> String {
        hosts(errors, |_| "[[hosts]]".to_owned())
    }

    fn change() -> String {
        "hosts.500.port=9".to_owned()
    }
}

#[derive(ConfigDef)]
pub struct Map {
    pub hosts: BTreeMap<String, Host>,
}

impl Shape for Map {
    const FILE_NAME: &str = "app.toml";

    fn text(errors: usize) -> String {
        hosts(errors, |n| format!("[hosts.node{n}]"))
    }

    fn change() -> String {
        "hosts.node500.port=9".to_owned()
    }
}
