//! What the sources of one load gave, and how to point at any part of it in a report.

mod document;
pub(crate) mod key_kinds;
mod lines;
mod long_keys;
mod point;
mod secret_maps;
mod suspect;
mod written;

pub(crate) use written::Trust;

use crate::format::entries::{Content, Entry, EntryId, Marks, Span, Store};
use crate::report::Layer;
use crate::report::messages::source::{ReadError, SourceMessage};
use crate::report::secrecy::Shown;
use crate::report::{Origin, Problem, ProblemList};
use crate::schema::{Graph, KeySyntax};
use crate::source::disk::Disk;
use lines::Lines;
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// The place of a source among those of a load. Within a layer, a later one is stronger.
pub(crate) type SourceId = u32;

/// The source that holds the struct's own defaults.
pub(crate) const DEFAULTS: SourceId = 0;

/// All that the sources of one load gave. A merge only adds entries, and changes none.
#[derive(Clone)]
pub(crate) struct Contents {
    pub store: Store,
    pub sources: Vec<SourceInfo>,
    /// Errors and warnings.
    pub problems: ProblemList,
    pub disk: Disk,
    /// A source could not be read, so it may have held any key.
    pub unread: bool,
    /// The schema of the load, which knows the names of the secrets.
    pub graph: Option<Arc<Graph>>,
    /// The prefixes below which a document may repeat the keys of that schema.
    pub prefix_overrides: Vec<String>,
    /// What references and `NAME_FILE` variables gave for an entry, and whether that is hidden. No
    /// provider is asked twice, however often a value is merged.
    resolved: HashMap<EntryId, (Span, bool)>,
    /// The entries that give a secret map which only serde knows of, each with the number of bytes at
    /// the end of its key that lie inside the map.
    serde_secret_maps: HashMap<EntryId, usize>,
    /// What `admit_keys` has counted.
    long_keys: u64,
    /// The answers of `may_have_lost`, each of which takes a search of whole files.
    lost: Arc<Mutex<HashMap<String, bool>>>,
}

/// One source, once it is read.
#[derive(Clone)]
pub(crate) struct SourceInfo {
    pub layer: Layer,
    pub name: Label,
    pub style: Style,
    /// A table, unless a document has another value at its top.
    pub root: EntryId,
    /// The format of a document.
    pub format: Option<crate::format::Format>,
    /// The text of a document.
    pub lines: Option<Lines>,
    /// The file, or the directory.
    pub path: Option<Arc<Path>>,
    /// The document has a syntax error, so its entries do not count.
    pub broken: bool,
    /// The user named the file with `--config`, so it beats all other files and their profiles.
    pub from_config_flag: bool,
    pub author: Author,
    /// The place in another file that includes this one.
    pub included_by: Option<Arc<Origin>>,
    /// Problems that count only if no source sets the declared key that each comes with.
    pub unless_set: Vec<(String, Problem)>,
}

/// Who may have written a source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Author {
    /// The user, an administrator or the program.
    User,
    /// Anybody, since it came with a project that the user may only have cloned. Such a source may
    /// not set a `trusted` key, and may not read variables or files.
    Project,
}

/// The name of a source.
#[derive(Clone)]
pub(crate) enum Label {
    Fixed(&'static str),
    Own(Arc<str>),
}

/// How a source spells its keys.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// Tables inside tables. A key that holds a table is one step, even if it has dots.
    Nested,
    /// A file of dotted keys.
    Flat,
    /// Dotted keys from the command line or the program. A repeated one overrides.
    Pairs,
    /// One file for each key.
    Directory,
    /// Variables, less their prefix. With no prefix, most are meant for other programs.
    Variables { prefixed: bool },
}

impl Style {
    pub fn syntax(self) -> KeySyntax {
        match self {
            Self::Nested | Self::Flat | Self::Pairs => KeySyntax::Keys,
            Self::Directory => KeySyntax::FileNames,
            Self::Variables { .. } => KeySyntax::Variables,
        }
    }

    /// Whether each value is one line that somebody has typed, so that words must stand for null and
    /// for tables.
    pub fn is_typed_by_hand(self) -> bool {
        matches!(self, Self::Pairs | Self::Variables { .. })
    }

    pub fn is_variables(self) -> bool {
        matches!(self, Self::Variables { .. })
    }
}

impl std::ops::Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Fixed(name) => name,
            Self::Own(name) => name,
        }
    }
}

impl Contents {
    pub fn new() -> Self {
        let mut contents = Self {
            store: Store::default(),
            sources: Vec::new(),
            problems: ProblemList::default(),
            disk: Disk::default(),
            unread: false,
            graph: None,
            prefix_overrides: Vec::new(),
            resolved: HashMap::new(),
            serde_secret_maps: HashMap::new(),
            long_keys: 0,
            lost: Arc::default(),
        };
        contents.add_source(
            Layer::Default,
            Label::Fixed(Layer::Default.name()),
            Style::Nested,
        );
        contents
    }

    /// Adds a source that is no document, and gives the table to add its entries to.
    pub fn add_source(&mut self, layer: Layer, name: Label, style: Style) -> EntryId {
        let root = self.store.add_detached(Entry::new(Content::Table));
        self.sources.push(SourceInfo {
            layer,
            name,
            style,
            root,
            format: None,
            lines: None,
            path: None,
            broken: false,
            from_config_flag: false,
            author: Author::User,
            included_by: None,
            unless_set: Vec::new(),
        });
        root
    }

    /// Adds a key and its text to a table.
    pub fn add_pair(&mut self, table: EntryId, key: &str, text: &str, marks: Marks) -> EntryId {
        let (key, text) = (self.store.add_text(key), self.store.add_text(text));
        self.store.add(table, Entry::pair(key, text, marks))
    }

    /// Whether `bytes` more of text are within the limits. If not, the source is reported.
    pub fn admits(&mut self, layer: Layer, name: &str, bytes: usize) -> bool {
        let fits = bytes <= crate::limits::FILE_BYTES && !self.store.is_full(bytes);
        if !fits {
            self.refuse(layer, name, bytes);
        }
        fits
    }

    fn refuse(&mut self, layer: Layer, name: &str, bytes: usize) {
        let reason = if bytes > crate::limits::FILE_BYTES {
            ReadError::TooLarge
        } else {
            ReadError::TooMuchText
        };
        let problem = Problem::of(SourceMessage::Unreadable {
            source: Shown::place(name),
            reason,
        });
        self.problems.push(problem.placed(
            Origin::new(layer, name),
            (self.sources.len() as u32, 0),
            None,
        ));
        self.unread = true;
    }

    /// Whether every source could be read, so that the values at hand are the ones that the user means.
    pub fn is_complete(&self) -> bool {
        !self.unread && !self.sources.iter().any(|source| source.broken)
    }

    /// The text that an entry's references gave, if they have been resolved.
    pub fn resolved_text(&self, entry: EntryId) -> Option<Span> {
        self.resolved.get(&entry).map(|(text, _)| *text)
    }

    /// Keeps what an entry's references gave.
    pub fn set_resolved_text(&mut self, entry: EntryId, text: &str, is_hidden: bool) -> Span {
        let span = self.store.add_text(text);
        self.resolved.insert(entry, (span, is_hidden));
        span
    }

    /// Whether an entry's text comes from where secrets are kept: a reference or a mounted file.
    pub fn is_hidden(&self, entry: EntryId) -> bool {
        self.store[entry].marks.contains(Marks::HIDDEN)
            || self
                .resolved
                .get(&entry)
                .is_some_and(|(_, is_hidden)| *is_hidden)
    }

    /// The source that an entry belongs to.
    pub fn source_of(&self, entry: EntryId) -> SourceId {
        let root = self.store.ancestors(entry).last();
        let after = self
            .sources
            .partition_point(|source| Some(source.root) <= root);
        after as SourceId - 1
    }

    /// Whether a source that could not be read may have a key whose name ends in `word`.
    pub fn may_have_lost(&self, word: &str) -> bool {
        // The search takes time in proportion to the word's length, and a user may have chosen the
        // word.
        let word = &word[..word.floor_char_boundary(32)];
        let mentions = |source: &SourceInfo| {
            let text = source
                .lines
                .as_ref()
                .map_or("", |lines| &self.store[lines.span]);
            text.as_bytes()
                .windows(word.len().max(1))
                .any(|w| w.eq_ignore_ascii_case(word.as_bytes()))
        };
        let search = || self.sources.iter().any(|s| s.broken && mentions(s));
        let mut lost = self.lost.lock().unwrap_or_else(PoisonError::into_inner);
        self.unread || *lost.entry(word.to_owned()).or_insert_with(search)
    }
}

impl std::ops::Index<SourceId> for Contents {
    type Output = SourceInfo;

    fn index(&self, source: SourceId) -> &SourceInfo {
        &self.sources[source as usize]
    }
}
