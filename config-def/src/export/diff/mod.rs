//! What changed between two releases of a schema, and whom that affects.
//!
//! The comparison keeps one promise: if it finds only compatible changes, every input that loaded
//! before loads to the same values. So wherever it cannot tell, it names the worse impact.
//!
//! `scope` lists the keys of a section, whatever structs they come from. `keys` pairs the old ones with
//! the new, `types` compares each pair, and `captures` asks whether a new name takes text that used to
//! go elsewhere.

mod captures;
mod comparison;
mod defaults;
mod entry_names;
mod keys;
mod loader;
mod numbers;
mod scalars;
mod scope;
mod sections;
mod types;
mod untagged;
mod variants;

use super::markdown;
use super::prose::Prose;
use crate::report::secrecy::Shown;
use crate::schema::Schema;
use comparison::Comparison;
use std::fmt::{self, Write};

/// The changes from one schema to another, worst first. It displays as release notes.
///
/// Changes to docs, groups and the like are left out, since no input depends on them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diff {
    changes: Vec<Change>,
}

/// What changed of one key. It displays as one line.
///
/// A key has two changes only if one is [`Impact::Breaking`] and the other [`Impact::Behaviour`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    key: Shown,
    impact: Impact,
    description: Shown,
}

/// What a [`Change`] does to the inputs that loaded before. A worse impact compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Impact {
    /// They all load, and to the same values.
    Compatible,
    /// Some give another result, or there is new code that cannot be compared.
    Behaviour,
    /// Some are refused, or have a part that is no longer read.
    Breaking,
}

impl Schema {
    /// The changes from this schema to that of a later release.
    ///
    /// ```
    /// use config_def::{Impact, KeyDef, Schema};
    ///
    /// let release = |default: &str| {
    ///     Schema::builder("Producer").define(KeyDef::of::<String>("acks").default(default)).build()
    /// };
    /// let diff = release("1")?.diff(&release("all")?);
    /// assert_eq!(diff.impact(), Some(Impact::Behaviour));
    /// assert_eq!(diff.changes()[0].to_string(), "acks: The default changes from `1` to `all`.");
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn diff(&self, new: &Self) -> Diff {
        let mut notes = Comparison::run(self, new);
        notes.sort_by(|a, b| a.key.cmp(&b.key).then(b.impact.cmp(&a.impact)));
        let mut changes = Vec::new();
        // The compatible changes of a key are merged into its last worse change, if it has one.
        let is_one_change = |a: &comparison::DiffNote, b: &comparison::DiffNote| {
            a.key == b.key && (a.impact == b.impact || b.impact == Impact::Compatible)
        };
        for notes in notes.chunk_by(is_one_change) {
            let mut sentences: Vec<&str> = notes.iter().map(|note| &*note.sentence).collect();
            sentences.dedup();
            changes.push(Change {
                key: Shown::own(&notes[0].key),
                impact: notes[0].impact,
                description: Shown::own(sentences.join(" ")),
            });
        }
        changes.sort_by_key(|change| std::cmp::Reverse(change.impact));
        Diff { changes }
    }
}

impl Diff {
    /// The changes, worst first and then by key.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether nothing changed that an input could depend on.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The worst impact, unless there is no change.
    pub fn impact(&self) -> Option<Impact> {
        self.changes.first().map(Change::impact)
    }

    /// The release notes as Markdown: a heading and a list for each impact.
    pub fn markdown(&self) -> String {
        let list = |changes: &[Change]| {
            let mut list = format!("### {}\n\n", changes[0].impact);
            for change in changes {
                let mut line = Prose::default();
                if !change.key.is_empty() {
                    line.code(&change.key).text(": ");
                }
                _ = writeln!(
                    list,
                    "- {}",
                    markdown::inline(line.doc(&change.description))
                );
            }
            list
        };
        match self.is_empty() {
            true => self.to_string(),
            false => Vec::from_iter(self.by_impact().map(list)).join("\n"),
        }
    }

    fn by_impact(&self) -> impl Iterator<Item = &[Change]> {
        self.changes.chunk_by(|a, b| a.impact == b.impact)
    }
}

impl Change {
    /// The full key, such as `upstreams.<n>.port`. A renamed key has its new name. It is empty for a
    /// change to the whole configuration, such as another prefix for its variables.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What the change does to the inputs that loaded before.
    pub fn impact(&self) -> Impact {
        self.impact
    }

    /// What changed, in sentences. It holds no secret.
    pub fn description(&self) -> &str {
        &self.description
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return writeln!(f, "No changes.");
        }
        for (index, changes) in self.by_impact().enumerate() {
            let gap = if index == 0 { "" } else { "\n" };
            writeln!(f, "{gap}{}", changes[0].impact)?;
            (changes.iter()).try_for_each(|change| writeln!(f, "  {change}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.key() {
            "" => f.write_str(&self.description),
            key => write!(f, "{key}: {}", self.description),
        }
    }
}

impl fmt::Display for Impact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Compatible => "Compatible",
            Self::Behaviour => "Behaviour",
            Self::Breaking => "Breaking",
        })
    }
}
