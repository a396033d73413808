//! The kinds of source. Each appends its entries, and leaves their meaning to the merge.

mod custom;
mod directory;
mod file;
mod pairs;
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
use crate::gather::Gathered;
use crate::layer::Layer;
use crate::plan::Plan;

/// A source, as a loader keeps it. It is read anew for each load.
pub(crate) trait Feed: Send + Sync {
    fn layer(&self) -> Layer;

    fn feed(&self, into: &mut Feeding<'_>);

    /// Hands the source the way to ask for a reload.
    #[cfg(feature = "watch")]
    fn watch(&self, _: &Trigger) {}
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
