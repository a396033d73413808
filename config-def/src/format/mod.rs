//! The file formats. Each is one file with one `read` function.

use crate::document::{Builder, SyntaxError};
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
    /// The format that the name of a file gives.
    pub(crate) fn of(_path: &Path) -> Option<Self> {
        todo!()
    }

    /// Whether the format has only keys and text, so that a repeated key is no error.
    pub(crate) fn is_flat(self) -> bool {
        matches!(self, Self::Properties | Self::Dotenv | Self::Ini)
    }

    /// Appends the entries of `text`, which the builder was made for.
    pub(crate) fn read(self, _text: &str, _builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
        todo!()
    }
}
