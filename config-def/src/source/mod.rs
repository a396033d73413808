//! The kinds of source. Each appends its entries, and leaves their meaning to the merge.

mod below;
pub(crate) mod contents;
mod custom;
pub(crate) mod decode;
mod directory;
#[cfg(feature = "discover")]
pub(crate) mod discovery;
pub(crate) mod disk;
pub(crate) mod document;
#[cfg(feature = "edit")]
mod edited;
mod environment;
mod file;
mod pairs;
pub(crate) mod reference;
#[cfg(feature = "watch")]
mod trigger;
mod unknown;
mod value;
mod variables;

pub use custom::Source;
pub(crate) use custom::{Custom, FromCode};
pub(crate) use directory::Directory;
pub(crate) use document::Text;
#[cfg(feature = "edit")]
pub(crate) use edited::EditedText;
pub use file::File;
pub(crate) use file::FileSource;
pub(crate) use pairs::{KeyValues, PairsSource};
#[cfg(feature = "watch")]
pub use trigger::Trigger;

pub(crate) use unknown::UnknownRules;
pub(crate) use variables::{Variables, is_empty_variable};

use crate::format::Format;
use crate::report::messages::source::{ReadError, SourceMessage};
use crate::report::secrecy::Shown;
use crate::report::{Layer, Origin, Problem};
use crate::schema::Graph;
use contents::Contents;
use reference::References;
use std::path::Path;

/// A source, as a loader keeps it. It is read anew for each load.
pub(crate) trait ReadSource: Send + Sync {
    fn layer(&self) -> Layer;

    fn read(&self, into: &mut Reading<'_>);

    /// The file that the source reads, if the program names one.
    #[cfg(any(all(feature = "cli", feature = "discover"), feature = "edit"))]
    fn file(&self) -> Option<&File> {
        None
    }

    /// Gives the source a trigger with which it can ask for a reload.
    #[cfg(feature = "watch")]
    fn watch(&self, _: &Trigger) {}
}

/// A load that is reading its sources: what they have given so far, and the loader's options.
pub(crate) struct Reading<'a> {
    pub contents: &'a mut Contents,
    pub graph: &'a std::sync::Arc<Graph>,
    /// The prefix of the variables, without a `_` at its end.
    pub env_prefix: Option<&'a str>,
    pub default_format: Option<Format>,
    pub prefix_overrides: &'a [String],
    pub references: &'a References,
    pub unknown: &'a UnknownRules,
    #[cfg(feature = "discover")]
    pub discovery: discovery::Discovery<'a>,
}

/// Whether it is an error that a file or a directory does not exist.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Presence {
    Required,
    Optional,
}

impl Reading<'_> {
    /// Adds a problem that is about a source as a whole. It sorts where that source would stand.
    fn report(&mut self, origin: Origin, problem: Problem) {
        let mut problem = problem.with_origin(origin);
        problem.details().order = (self.contents.sources.len() as u32, 0);
        self.contents.problems.push(problem);
    }

    /// Reports a source that cannot be read. It may have held any key, so none counts as missing.
    fn fail(&mut self, mut origin: Origin, reason: ReadError) {
        if let ReadError::Encoding { position, .. } = reason {
            origin.position = Some(position);
        }
        self.contents.unread |= !matches!(reason, ReadError::Absent | ReadError::DanglingLink);
        let source = Shown::place(origin.source());
        self.report(
            origin,
            Problem::of(SourceMessage::Unreadable { source, reason }),
        );
    }

    /// Reports a path that leads to nothing, if it is required or is a link.
    fn report_absent(&mut self, layer: Layer, path: &Path, presence: Presence) {
        let origin = || origin_of(layer, path);
        match (presence, self.contents.disk.is_dangling_link(path)) {
            (Presence::Required, true) => self.fail(origin(), ReadError::DanglingLink),
            (Presence::Required, false) => self.fail(origin(), ReadError::Absent),
            (Presence::Optional, true) => {
                let source = shown_path(path);
                self.report(
                    origin(),
                    Problem::of(SourceMessage::DanglingLink { source }),
                );
            }
            (Presence::Optional, false) => {}
        }
    }
}

/// Without the feature, a file includes nothing and no variable names files.
#[cfg(not(feature = "discover"))]
impl Reading<'_> {
    fn add_file(&mut self, document: document::Document<'_>) -> document::DocumentOutcome {
        self.add_document(&document)
    }

    fn config_variable(&self) -> Option<String> {
        None
    }
}

fn origin_of(layer: Layer, path: &Path) -> Origin {
    Origin::new(layer, &path.to_string_lossy())
}

pub(crate) fn shown_path(path: &Path) -> Shown {
    Shown::place(&path.to_string_lossy())
}
