//! The kinds of source. Each appends its entries, and leaves their meaning to the merge.

pub(crate) mod contents;
mod custom;
pub(crate) mod decode;
mod directory;
pub(crate) mod disk;
mod file;
mod pairs;
pub(crate) mod reference;
mod service_links;
#[cfg(feature = "watch")]
mod trigger;
mod variables;

pub use custom::Source;
pub(crate) use custom::{Custom, FromCode};
pub(crate) use directory::Directory;
#[cfg(feature = "watch")]
pub(crate) use directory::claims_file;
pub use file::File;
pub(crate) use file::{InLayer, Text};
pub(crate) use pairs::{KeyValues, Pairs};
#[cfg(feature = "watch")]
pub use trigger::Trigger;
pub(crate) use variables::Environment;

use crate::format::Format;
use crate::plan::Plan;
use crate::report::Layer;
use crate::source::contents::Contents;

/// A source, as a loader keeps it. It is read anew for each load.
pub(crate) trait ReadSource: Send + Sync {
    fn layer(&self) -> Layer;

    fn read(&self, into: &mut Reading<'_>);

    /// Hands the source the way to ask for a reload.
    #[cfg(feature = "watch")]
    fn watch(&self, _: &Trigger) {}
}

/// A load that is reading its sources.
pub(crate) struct Reading<'a> {
    pub plan: &'static Plan,
    pub contents: &'a mut Contents,
    /// Without a trailing `_`.
    pub env_prefix: Option<&'a str>,
    pub default_format: Option<Format>,
    pub prefix_overrides: &'a [String],
}
