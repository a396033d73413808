//! The kinds of source. Each appends its entries, and leaves their meaning to the merge.

mod custom;
mod directory;
mod file;
mod pairs;
mod service_links;
mod variables;

pub use custom::Source;
pub(crate) use custom::{Custom, FromCode};
pub(crate) use directory::Directory;
pub use file::File;
pub(crate) use file::{InLayer, Text};
pub(crate) use pairs::{KeyValues, Pairs};
pub(crate) use variables::Environment;

use crate::format::Format;
use crate::gather::Gathered;
use crate::layer::Layer;
use crate::plan::Plan;

/// A source, as a loader keeps it. It is read anew for each load.
pub(crate) trait Feed: Send + Sync {
    fn layer(&self) -> Layer;

    fn feed(&self, into: &mut Feeding<'_>);
}

/// A load that is reading its sources.
pub(crate) struct Feeding<'a> {
    pub plan: &'static Plan,
    pub gathered: &'a mut Gathered,
    /// Without a trailing `_`.
    pub env_prefix: Option<&'a str>,
    pub default_format: Option<Format>,
    pub prefix_overrides: &'a [String],
}
