//! The input of one measurement, and the values that it must give.

use crate::Library;
use crate::key::{KEYS, Key, Kind, OVERRIDDEN, section_name, variable};

const UNRELATED_VARIABLES: usize = 50;

/// Where most of the values come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Toml,
    Json,
    Yaml,
    Env,
    Properties,
}

impl Source {
    /// Every source.
    pub const ALL: [Self; 5] = [
        Self::Toml,
        Self::Json,
        Self::Yaml,
        Self::Env,
        Self::Properties,
    ];

    /// The name on the command line and in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Toml => "toml",
            Self::Json => "json",
            Self::Yaml => "yaml",
            Self::Env => "env",
            Self::Properties => "properties",
        }
    }

    /// The name of the file, if the source is one.
    pub fn file_name(self) -> Option<&'static str> {
        match self {
            Self::Toml => Some("app.toml"),
            Self::Json => Some("app.json"),
            Self::Yaml => Some("app.yaml"),
            Self::Env => None,
            Self::Properties => Some("app.properties"),
        }
    }
}

/// A source at a size. A file sets six keys in ten and the environment overrides one of those;
/// or the environment sets them all.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub source: Source,
    pub keys: usize,
}

impl Cell {
    /// The text of the file; empty for the environment.
    pub fn text(self) -> String {
        let sections = self.sections().map(|section| {
            let name = section_name(section);
            let lines = |line: &dyn Fn(&str, &str) -> String| -> Vec<String> {
                let keys = KEYS.iter().filter(|key| key.in_file);
                keys.map(|key| line(key.name, &file_value(section, key)))
                    .collect()
            };
            match self.source {
                Source::Toml => {
                    let lines = lines(&|key, value| format!("{key} = {value}\n"));
                    format!("[{name}]\n{}\n", lines.concat())
                }
                Source::Json => {
                    let lines = lines(&|key, value| format!("    \"{key}\": {value}"));
                    format!("  \"{name}\": {{\n{}\n  }}", lines.join(",\n"))
                }
                Source::Yaml => {
                    let lines = lines(&|key, value| format!("  {key}: {}\n", unquoted(value)));
                    format!("{name}:\n{}", lines.concat())
                }
                Source::Properties => {
                    lines(&|key, value| format!("{name}.{key}={}\n", flat(value))).concat()
                }
                Source::Env => String::new(),
            }
        });
        match self.source {
            Source::Json => format!("{{\n{}\n}}\n", sections.collect::<Vec<_>>().join(",\n")),
            _ => sections.collect(),
        }
    }

    /// The whole environment of the process, spelled as `library` reads it.
    pub fn variables(self, library: Library) -> Vec<(String, String)> {
        let mut variables: Vec<_> = (0..UNRELATED_VARIABLES)
            .map(|n| {
                (
                    format!("OTHER_TOOL_{n}_HOME"),
                    format!("/opt/tool-{n}/share"),
                )
            })
            .collect();
        for (section, key) in self.all_keys().filter(|(_, key)| self.in_env(key)) {
            let value = env_value(section, key);
            let value = match library {
                // figment reads a list only between brackets.
                Library::Figment => unquoted(&value),
                _ => flat(&value),
            };
            variables.push((variable(section, library.separator(), key.name), value));
        }
        variables
    }

    /// The `Debug` text of each key's value after a load, in declared order.
    pub fn expected(self) -> Vec<String> {
        let value = |(section, key): (usize, &Key)| {
            let literal = if self.in_env(key) {
                Some(env_value(section, key))
            } else if key.in_file {
                Some(file_value(section, key))
            } else {
                key.default.map(str::to_owned)
            };
            match (literal, key.kind) {
                (Some(literal), Kind::OptionalText) => format!("Some({literal})"),
                (Some(literal), _) => literal,
                (None, _) => "None".to_owned(),
            }
        };
        self.all_keys().map(value).collect()
    }

    fn sections(self) -> std::ops::Range<usize> {
        0..self.keys / KEYS.len()
    }

    fn all_keys(self) -> impl Iterator<Item = (usize, &'static Key)> {
        self.sections()
            .flat_map(|section| KEYS.iter().map(move |key| (section, key)))
    }

    fn in_env(self, key: &Key) -> bool {
        self.source == Source::Env || key.name == OVERRIDDEN
    }
}

fn file_value(section: usize, key: &Key) -> String {
    key.kind.literal(section * 20 + key.name.len())
}

fn env_value(section: usize, key: &Key) -> String {
    key.kind.literal(5000 + section * 20 + key.name.len())
}

fn unquoted(literal: &str) -> String {
    literal.replace('"', "")
}

fn flat(literal: &str) -> String {
    literal.replace(['"', '[', ']', ' '], "")
}
