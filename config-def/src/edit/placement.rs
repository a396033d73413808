//! Decides under which name a key that is new to a file is written.

use super::document::{NewKey, ParsedDocument};
use super::naming::{Naming, Writing};
use super::path::{FileKey, KeyStep, KeyTarget, dotted};
use super::variable::variable;
use crate::format::Format;
use crate::format::entries::{Content, EntryId};
use crate::name;
use crate::report::messages::edit::Obstacle;
use crate::scalar::Unit;
use crate::schema::{Graph, KeySyntax};

/// A table of a file that is to get a new key.
pub(super) struct HostTable<'a> {
    pub naming: &'a Naming,
    pub document: &'a ParsedDocument,
    pub entry: EntryId,
    pub path: &'a FileKey,
}

impl HostTable<'_> {
    /// How this table writes the steps that lead on from it to `key`.
    pub fn new_key(&self, key: &FileKey, rest: &[KeyStep]) -> Result<NewKey, Obstacle> {
        let one_name = |name| NewKey {
            steps: vec![name],
            sections: 0,
        };
        let (last, sections) = rest.split_last().ok_or(Obstacle::Layout)?;
        let format = self.document.format;
        Ok(match format {
            Format::Dotenv => one_name(variable(self.naming, key)?),
            Format::Properties => one_name(self.flat_key(rest)),
            Format::Toml => self.toml_key(key, rest),
            _ if self.has_flat_keys_like(rest) => one_name(self.flat_key(rest)),
            Format::Ini if self.entry != self.document.root => one_name(self.flat_key(rest)),
            Format::Ini => self.ini_key(rest),
            _ => NewKey {
                steps: sections.iter().chain([last]).map(KeyStep::text).collect(),
                sections: sections.len(),
            },
        })
    }

    /// A key at the top of an INI file. Its sections make a new header.
    fn ini_key(&self, rest: &[KeyStep]) -> NewKey {
        let (document, sections) = (self.document, &rest[..rest.len() - 1]);
        let has_git_headers =
            (document.store.children(document.root)).any(|table| document.is_implied(table));
        let is_quoted =
            |step: &KeyStep| step.is_chosen() && (has_git_headers || needs_brackets(&step.text()));
        let (mut steps, length) = match sections.iter().position(is_quoted) {
            Some(0) => (Vec::new(), 0),
            Some(at) => (vec![dotted(&rest[..at]), rest[at].text()], at + 1),
            None => (
                Vec::from_iter(sections.first().map(|_| dotted(sections))),
                sections.len(),
            ),
        };
        let enter =
            |table, step: &KeyStep| self.naming.follow(&table, &step.text(), Writing::Table);
        let path = &rest[..length].iter().fold(self.path.clone(), enter);
        let section = HostTable { path, ..*self };
        let sections = steps.len();
        steps.push(section.flat_key(&rest[length..]));
        NewKey { steps, sections }
    }

    /// A dotted key. A chosen name gets brackets if the key would otherwise be divided wrongly.
    pub fn flat_key(&self, rest: &[KeyStep]) -> String {
        let plain = dotted(rest);
        let read_back = self.naming.follow(self.path, &plain, Writing::Flat);
        let has_same_names = (rest.iter().rev().zip(read_back.steps.iter().rev()))
            .all(|(wanted, read)| !wanted.is_chosen() || wanted == read);
        if read_back.names != KeyTarget::Unknown && has_same_names {
            return plain;
        }
        let mut key = String::new();
        for step in rest {
            match step {
                KeyStep::Chosen(name) if needs_brackets(name) => key.extend(["[", name, "]"]),
                step => name::extend(&mut key, &step.text()),
            }
        }
        key
    }

    /// Whether the table writes the other keys of the same section flat, as `"db.host": ...`.
    fn has_flat_keys_like(&self, rest: &[KeyStep]) -> bool {
        let (store, [KeyStep::Declared(section), _, ..]) = (&self.document.store, rest) else {
            return false;
        };
        store.children(self.entry).any(|entry| {
            let after_section = store.key(entry).strip_prefix(section.as_str());
            store[entry].content != Content::Table
                && after_section.is_some_and(|after| after.starts_with('.'))
        })
    }

    /// TOML makes tables of the dots in a name. Where the start of the name is a key with a value
    /// of its own, as `retries` is beside `retries.max`, the name stays in one piece.
    fn toml_key(&self, key: &FileKey, rest: &[KeyStep]) -> NewKey {
        let own_steps = self.naming.split_overlay(key).1;
        let (mut steps, mut sections) = (Vec::new(), 0);
        for (index, step) in rest.iter().enumerate() {
            sections = steps.len();
            let whole =
                dotted(&own_steps[..own_steps.len().saturating_sub(rest.len() - index - 1)]);
            let name = step.text();
            let starts_with_value = name.match_indices('.').any(|(dot, _)| {
                let start = &whole[..whole.len().saturating_sub(name.len() - dot)];
                is_value(&self.naming.graph, start)
            });
            match step {
                KeyStep::Declared(_) if !starts_with_value => {
                    steps.extend(name.split('.').map(String::from))
                }
                _ => steps.push(name),
            }
        }
        NewKey { steps, sections }
    }
}

fn needs_brackets(name: &str) -> bool {
    name.contains(['.', '[', ']'])
}

fn is_value(graph: &Graph, key: &str) -> bool {
    let found = graph.find(key, KeySyntax::Keys);
    found.is_some_and(|found| found.ends_in_name && !graph.has_keys(found.ty))
}

/// What a bare number counts for a key that is written into `host`. An item or an entry has the unit
/// of the name that the file uses for its list or map.
pub(super) fn unit_inside(naming: &Naming, host: &FileKey, key: &FileKey) -> Option<Unit> {
    match (host.names, key.names) {
        (KeyTarget::Value(outer, _), KeyTarget::Value(field, _)) if outer == field => host.unit,
        (KeyTarget::Value(..), KeyTarget::Value(field, _)) => naming.graph[field].unit,
        _ => unit_of_new_key(naming, key),
    }
}

/// What a bare number counts under the name that a new key gets.
pub(super) fn unit_of_new_key(naming: &Naming, key: &FileKey) -> Option<Unit> {
    let (field, _) = naming.declaration(key)?;
    match naming.format {
        Format::Dotenv => naming.unit_under(field, &variable(naming, key).ok()?),
        _ => naming.graph[field].unit,
    }
}
