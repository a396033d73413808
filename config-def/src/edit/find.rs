//! Finds what a file has for one key.

use super::document::ParsedDocument;
use super::naming::{Naming, Writing};
use super::path::{FileKey, KeyStep, KeyTarget, dotted};
use crate::format::Format;
use crate::format::entries::{Content, EntryId};
use crate::name;

/// An entry of a file, and the key that it gives.
pub(super) struct Mention {
    pub entry: EntryId,
    pub path: FileKey,
}

/// All that a file has for one key. Each list is in the order of the text.
#[derive(Default)]
pub(super) struct Mentions {
    /// The entries that are the key itself.
    pub exact: Vec<Mention>,
    /// The entries that give a part of the key and stand apart from it, as flat keys do.
    pub parts: Vec<Mention>,
    /// The tables and lists on the way to the key, without the root.
    pub above: Vec<Mention>,
    /// An entry whose one value holds the key, as `hosts = "a,b"` holds `hosts.0`.
    pub holder: Option<Mention>,
}

impl Mentions {
    pub fn of(naming: &Naming, document: &ParsedDocument, key: &FileKey) -> Self {
        let mut found = Self::default();
        let is_variables = document.format == Format::Dotenv;
        // A variable has lost the case and the separators of the names that users chose.
        let spelled = |steps: &[KeyStep]| -> Vec<KeyStep> {
            let respell = |step: &KeyStep| match step {
                KeyStep::Chosen(name) if is_variables => KeyStep::Chosen(name::fold(name)),
                step => step.clone(),
            };
            steps.iter().map(respell).collect()
        };
        let (wanted, variable) = (spelled(&key.steps), name::fold(&dotted(&key.steps)));
        naming.walk(document, &mut |entry, path| {
            let (steps, content) = (spelled(&path.steps), document.store[entry].content);
            let mention = || Mention {
                entry,
                path: path.clone(),
            };
            // Unless `__` divides its levels, a variable is the key's whichever way it is split.
            let is_same_variable = is_variables
                && !document.store.key(entry).contains("__")
                && name::fold(&dotted(&steps)) == variable;
            if path.is_finished() && (steps == wanted || is_same_variable) {
                found.exact.push(mention());
            } else if steps.starts_with(&wanted) {
                found.parts.push(mention());
            } else if content == Content::Text || is_tagged_value(naming, document, entry, path) {
                let holds_key = path.is_finished() && wanted.starts_with(&steps);
                found.holder = holds_key.then(mention).or(found.holder.take());
            } else if key.steps_below(path).is_some() {
                found.above.push(mention());
                return true;
            } else {
                // The start of a name may yet turn out to be that of an alias.
                return !path.is_finished();
            }
            false
        });
        found
    }

    pub fn is_empty(&self) -> bool {
        self.exact.is_empty() && self.parts.is_empty()
    }
}

/// Whether an entry is a variant with one value or a list, as `!Zstd 3` is in YAML.
fn is_tagged_value(
    naming: &Naming,
    document: &ParsedDocument,
    entry: EntryId,
    path: &FileKey,
) -> bool {
    document.store[entry].content != Content::Table
        && naming.in_tagged_variant(document, entry, path).is_some()
}

/// A key as the file divides it into steps, since names with dots in them leave that open. It also
/// finds a key that the schema lacks.
pub(super) fn as_written(naming: &Naming, document: &ParsedDocument, key: FileKey) -> FileKey {
    let is_unknown = key.names == KeyTarget::Unknown;
    let text_of = |path: &FileKey| {
        let text = name::join(&dotted(&path.steps), &path.unfinished);
        if is_unknown { name::fold(&text) } else { text }
    };
    let wanted = text_of(&key);
    let (mut exact, mut below_table) = (Vec::new(), None);
    naming.walk(document, &mut |entry, path| {
        let text = text_of(path);
        let rest = wanted.strip_prefix(&text).filter(|_| path.is_finished());
        let holds_more = document.store[entry].content != Content::Text;
        match rest.map(|rest| (rest, rest.strip_prefix('.'))) {
            Some(("", _)) => exact.push(path.clone()),
            Some((_, Some(rest))) if holds_more && !key.steps.starts_with(&path.steps) => {
                let inside = naming.follow(path, rest, Writing::Flat);
                if inside.names != KeyTarget::Unknown && inside.is_finished() {
                    below_table = Some(inside);
                }
            }
            _ => {}
        }
        rest.is_some() || !path.is_finished()
    });
    let is_as_named = exact.iter().any(|path| path.steps == key.steps);
    match exact.pop().or(below_table).filter(|_| !is_as_named) {
        Some(path) => FileKey {
            unit: key.unit,
            ..path
        },
        None => key,
    }
}

/// Whether a key, or a value that a document has below it, passes a test.
pub(super) fn has_value(
    naming: &Naming,
    document: &ParsedDocument,
    key: &FileKey,
    test: fn(&FileKey) -> bool,
) -> bool {
    let mut found = test(key);
    naming.walk(document, &mut |entry, path| {
        let is_below = path.steps.starts_with(&key.steps);
        found |= is_below && document.store[entry].first.is_none() && test(path);
        is_below || key.steps.starts_with(&path.steps)
    });
    found
}
