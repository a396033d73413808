//! The contenders.

use crate::Source;

/// A configuration library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    ConfigDef,
    Confique,
    Config,
    Figment,
    Schematic,
    SmartConfig,
    Conf,
}

impl Library {
    /// Every library, ours first.
    pub const ALL: [Self; 7] = [
        Self::ConfigDef,
        Self::Confique,
        Self::Config,
        Self::Figment,
        Self::Schematic,
        Self::SmartConfig,
        Self::Conf,
    ];

    /// The name of the crate.
    pub fn name(self) -> &'static str {
        match self {
            Self::ConfigDef => "config-def",
            Self::Confique => "confique",
            Self::Config => "config",
            Self::Figment => "figment",
            Self::Schematic => "schematic",
            Self::SmartConfig => "smart-config",
            Self::Conf => "conf",
        }
    }

    /// Whether the library is measured on this source.
    pub fn reads(self, source: Source) -> bool {
        source != Source::Properties || matches!(self, Self::ConfigDef | Self::Config)
    }

    /// What stands between the section and the key in a variable. A library that does not know
    /// the keys cannot tell a single `_` from those inside a key's name.
    pub(crate) fn separator(self) -> &'static str {
        match self {
            Self::Config | Self::Figment => "__",
            _ => "_",
        }
    }
}
