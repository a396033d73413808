//! The bounds on input. Past one comes an error; below them, time and memory are linear.

/// The most bytes in one file or text.
pub(crate) const FILE_BYTES: usize = 64 << 20;
/// The bytes of table names that any number of keys may stand below. What each key has beyond
/// them counts against [`FILE_BYTES`].
pub(crate) const KEY_BYTES: usize = 256;
/// The most values in one load. Each list and table counts as one, besides what it holds.
pub(crate) const VALUES: usize = 1_000_000;
/// The most values in one load once every key of every item has its own, from a source or a default.
pub(crate) const MERGED_VALUES: usize = 2 * VALUES;

/// The most bytes that the full keys of all those values may have together.
pub(crate) const MERGED_KEY_BYTES: usize = 128 << 20;

/// The most tables and lists inside one another.
pub(crate) const NESTING: u8 = 64;
/// The most bytes of text in one load, in all its sources. A reload holds each byte about five times.
pub(crate) const TOTAL_BYTES: usize = 68 << 20;
/// The most problems that a report prints.
pub(crate) const PRINTED_PROBLEMS: usize = 100;
/// The most errors that a load keeps, and the most warnings.
pub(crate) const KEPT_PROBLEMS: usize = 100_000;
/// The most files that include one another in a chain.
#[cfg(feature = "discover")]
pub(crate) const INCLUDE_DEPTH: usize = 64;
/// The most includes in one load. Each path counts, and so does each file that a `*` finds.
#[cfg(feature = "discover")]
pub(crate) const INCLUDES: usize = 10_000;
/// The most keys of a built or imported schema, counting a type's keys wherever that type is used.
pub(crate) const SCHEMA_KEYS: usize = 100_000;
/// The most types inside one another in a built or imported schema.
pub(crate) const SCHEMA_DEPTH: usize = 128;
/// The most keys or items that one edit changes separately. Each takes a pass over the file.
#[cfg(feature = "edit")]
pub(crate) const EDITED_PARTS: usize = 1000;

/// The changed keys that a watch remembers for `Live::changed`.
#[cfg(feature = "watch")]
pub(crate) const REMEMBERED_CHANGES: usize = 100_000;
