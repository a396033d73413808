//! The file formats. Each is one module with one `read` function.

mod advice;
pub(crate) mod dotenv;
pub(crate) mod entries;
mod ini;
#[cfg(feature = "json")]
mod json;
mod lines;
mod properties;
#[cfg(feature = "toml")]
mod toml;
#[cfg(feature = "yaml")]
mod yaml;

pub(crate) use advice::{has_curly_quotes, has_quotes};

use crate::format::entries::{Builder, SyntaxError};
use std::fmt;
use std::path::Path;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Java properties.
    Properties,
    /// TOML 1.1. Needs the `toml` feature.
    Toml,
    /// JSON, with comments and trailing commas. Needs the `json` feature.
    Json,
    /// YAML 1.2, with anchors and `<<`. Needs the `yaml` feature.
    Yaml,
    /// `.env`: variables, one on each line.
    Dotenv,
    /// INI.
    Ini,
}

impl Format {
    /// Every format, whether or not its feature is on.
    pub(crate) const ALL: [Self; 6] = [
        Self::Properties,
        Self::Toml,
        Self::Json,
        Self::Yaml,
        Self::Dotenv,
        Self::Ini,
    ];

    /// The extensions of its files, without the dot. The usual one is first.
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Properties => &["properties"],
            Self::Toml => &["toml"],
            Self::Json => &["json", "jsonc"],
            Self::Yaml => &["yaml", "yml"],
            Self::Dotenv => &["env"],
            Self::Ini => &["ini"],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Properties => "properties",
            Self::Toml => "TOML",
            Self::Json => "JSON",
            Self::Yaml => "YAML",
            Self::Dotenv => ".env",
            Self::Ini => "INI",
        }
    }

    /// The format that the name of a file gives: by its extension, or else by a leading `.env.`.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.as_encoded_bytes();
        let extension = &name[name.iter().rposition(|&byte| byte == b'.')? + 1..];
        let matches = |known: &&str| extension.eq_ignore_ascii_case(known.as_bytes());
        let mut formats = Self::ALL.into_iter();
        formats
            .find(|format| format.extensions().iter().any(matches))
            .or_else(|| {
                let start = name.get(..".env.".len())?;
                start.eq_ignore_ascii_case(b".env.").then_some(Self::Dotenv)
            })
    }

    /// Whether the format has only keys and text, so that a repeated key is no error.
    pub(crate) fn is_flat(self) -> bool {
        matches!(self, Self::Properties | Self::Dotenv | Self::Ini)
    }

    /// Appends the entries of `text`, which the builder was made for.
    pub(crate) fn read(self, text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
        match self {
            Self::Properties => properties::read(text, builder),
            Self::Dotenv => dotenv::read(text, builder),
            Self::Ini => ini::read(text, builder),
            #[cfg(feature = "toml")]
            Self::Toml => toml::read(text, builder),
            #[cfg(feature = "json")]
            Self::Json => json::read(text, builder),
            #[cfg(feature = "yaml")]
            Self::Yaml => yaml::read(text, builder),
            #[cfg(not(all(feature = "toml", feature = "json", feature = "yaml")))]
            _ => {
                // Each feature has the name of its format's usual extension.
                let feature = self.extensions()[0];
                let format = self.name();
                let reason = crate::report::messages::SyntaxReason::FeatureOff { format, feature };
                Err(SyntaxError::new(reason, 0))
            }
        }
    }
}

/// The name as it is written in a sentence: `TOML`, `properties`, `.env`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
