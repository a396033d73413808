//! Changes keys in one file, and leaves all its other bytes as they are.
//!
//! `document` changes text and knows no schema. `naming` and `find` say which entries of a file
//! give a key, and `draft` turns a `set` or an `unset` into changes of those. `trial` has each
//! change judged by a load, and `storage` puts the result on the disk.

// Each module uses only those above it.
mod document;

mod path;

mod naming;

mod find;
mod value;
mod variable;

mod placement;

mod draft;

mod encoding;
mod storage;

mod stored_file;

mod trial;

mod session;

mod editor;

pub(crate) use document::FileParser;
pub use draft::Renaming;
pub use editor::{Editor, Saved};
pub(crate) use naming::Naming;
pub(crate) use path::Overlay;
pub(crate) use session::Session;
pub(crate) use stored_file::{StoredFile, unreadable};
pub(crate) use trial::{Loads, Rivals};
pub(crate) use value::SerdeType;
#[cfg(feature = "cli")]
pub(crate) use {session::unknown_key, storage::Readers, trial::ProposedText};
