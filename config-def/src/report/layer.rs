//! The fixed order of priority.

use std::fmt;

/// The priority of a source. A stronger layer compares greater.
///
/// The layer decides which value wins, never the order of the loader's calls. Within a layer the
/// later source wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// The struct's own `#[config(default)]`.
    Default,
    /// A tool's defaults, over those of the struct that it uses.
    Tool,
    /// Files, texts and directories, then `--config FILE`.
    File,
    /// `.env` files.
    Dotenv,
    /// Environment variables.
    Env,
    /// `KEY=VALUE` pairs, such as those of `--set`.
    KeyValue,
    /// Flags that were typed.
    Flag,
    /// Values that the program sets.
    Code,
}

impl Layer {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Tool => "tool default",
            Self::File => "file",
            Self::Dotenv => ".env file",
            Self::Env => "environment",
            Self::KeyValue => "key=value pair",
            Self::Flag => "flag",
            Self::Code => "code",
        }
    }

    /// The name of the layer in JSON.
    pub(crate) fn identifier(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Tool => "tool",
            Self::File => "file",
            Self::Dotenv => "dotenv",
            Self::Env => "env",
            Self::KeyValue => "key_value",
            Self::Flag => "flag",
            Self::Code => "code",
        }
    }

    /// Whether a value from this layer counts as set, and not as a default.
    pub(crate) fn sets(self) -> bool {
        self > Self::Tool
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
