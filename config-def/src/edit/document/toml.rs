//! Edits TOML.

use super::brackets::{Brackets, delete_all};
use super::text::{NewLine, Patch, Splice};
use super::{Layout, NewKey, ParsedDocument, Proposals};
use crate::export::spelling;
use crate::format::Format;
use crate::format::entries::{Content, EntryId, Store};
use crate::report::messages::edit::Obstacle;
use crate::schema::Json;
use std::ops::Range;

pub(super) struct TomlLayout<'a>(pub &'a ParsedDocument);

/// How an entry is written.
#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Root,
    /// After `=` or in an array. Inline tables and arrays are such values too.
    Value,
    /// A table with a `[header]` or `[[header]]` of its own.
    Header,
    /// The `a` of `a.b = 1`.
    Dotted,
    /// The `a` of `[a.b]` or of `[[a]]`.
    AboveHeaders,
}

impl Layout for TomlLayout<'_> {
    fn replace(&self, entry: EntryId, value: &Json) -> Proposals {
        let at = self.0.value_at(entry);
        let was_literal = self.0.has_at(at.start, "'") && !self.0.has_at(at.start, "'''");
        let spelled = match value {
            Json::Text(text) if was_literal && super::fits_single_quotes(text) => {
                format!("'{text}'")
            }
            _ => spell(value)?,
        };
        Ok(vec![vec![Splice::replace(at, spelled)]])
    }

    fn insert(&self, table: EntryId, key: &NewKey, value: &Json) -> Proposals {
        let (document, home) = (
            self.0,
            self.innermost(table, |form| form != Notation::Dotted),
        );
        let path = self.steps(document.root, table);
        if let Json::List(items) = value
            && let [Json::Object(entries)] = &items[..]
            && self.form(home) != Notation::Value
        {
            let lines = self.array_item(&dotted(path.iter().chain(&key.steps)), entries)?;
            return Ok(vec![self.add_section(table, &lines)]);
        }
        let value = spell(value)?;
        let below_home = dotted(self.steps(home, table).iter().chain(&key.steps));
        let in_line = [self.line(home, below_home, &value)];
        if self.form(home) == Notation::Value {
            let NewLine { head, text } = &in_line[0];
            return Ok(self.brackets(home).add(Some(head), text));
        }
        // Without a header of its own, a table takes a key only under a new one.
        let has_header = self.form(home) != Notation::AboveHeaders;
        let (sections, name) = key.steps.split_at(key.sections);
        let under_header = [
            NewLine::header(&dotted(path.iter().chain(sections))),
            self.line(document.root, dotted(name), &value),
        ];
        let mut patches = Vec::new();
        if has_header {
            patches.extend(document.add_below_examples(self.section(home), &in_line));
        }
        if !has_header || (!sections.is_empty() && !self.has_dotted_keys(home)) {
            patches.extend(document.add_below_examples(0..document.text().len(), &under_header));
            patches.push(self.add_section(table, &under_header));
        } else {
            patches.push(self.add_line(home, table, &in_line[0].text));
        }
        Ok(patches)
    }

    fn append(&self, list: EntryId, value: &Json) -> Proposals {
        let entries = match value {
            _ if self.form(list) == Notation::Value => {
                return Ok(self.brackets(list).add(None, &spell(value)?));
            }
            Json::Object(entries) => entries,
            _ => return Err(Obstacle::Layout),
        };
        let lines = self.array_item(&dotted(&self.steps(self.0.root, list)), entries)?;
        Ok(vec![self.add_section(list, &lines)])
    }

    fn remove(&self, entry: EntryId) -> Proposals {
        let document = self.0;
        let home = self.home(&document.store, entry).ok_or(Obstacle::Layout)?;
        let statements = self.statements(entry);
        if self.form(home) == Notation::Value {
            let ends = statements.iter().map(|&value| document.value_at(value).end);
            return Ok(vec![self.brackets(home).remove(&ends.collect::<Vec<_>>())]);
        }
        let end = statements.last().map_or(0, |&last| self.lines(last).end);
        let lines = statements.iter().map(|&entry| match self.form(entry) {
            Notation::Header => document.header_lines(document.value_at(entry).end, end),
            _ => self.lines(entry),
        });
        Ok(vec![delete_all(lines.collect())])
    }

    fn rename(&self, entry: EntryId, steps: &[String]) -> Proposals {
        let document = self.0;
        let home = self.home(&document.store, entry).ok_or(Obstacle::Layout)?;
        let brackets = (self.form(home) == Notation::Value).then(|| self.brackets(home));
        let renamed = self.statements(entry).into_iter().filter_map(|statement| {
            let (own_home, end) = (
                self.home(&document.store, statement)?,
                document.value_at(statement).end,
            );
            let (from, start) = match &brackets {
                Some(brackets) => (home, brackets.member_ending_at(end)?.start),
                None if self.form(statement) == Notation::Header => {
                    let line = &document.text()[..end][document.line_start(end)..];
                    let name = line.trim_start_matches([' ', '\t', '[']);
                    (document.root, end - name.len())
                }
                // A key below the header of the renamed table does not repeat its name.
                None if own_home != home => return None,
                None => (home, document.skip_space(self.lines(statement).start)),
            };
            let old = start..self.end_of_steps(start, self.steps(from, entry).len());
            let new = dotted(self.steps(from, home).iter().chain(steps));
            Some(Splice::replace(old, new))
        });
        Ok(vec![renamed.collect()])
    }

    fn home(&self, store: &Store, entry: EntryId) -> Option<EntryId> {
        Some(self.innermost(store[entry].parent?, |form| form != Notation::Dotted))
    }

    fn is_implied(&self, entry: EntryId) -> bool {
        matches!(self.form(entry), Notation::Dotted | Notation::AboveHeaders)
    }
}

impl TomlLayout<'_> {
    fn form(&self, entry: EntryId) -> Notation {
        let (document, store) = (self.0, &self.0.store);
        let Some(parent) = store[entry].parent else {
            return Notation::Root;
        };
        let key = document.key_at(entry);
        let is_inline = |outer: EntryId| !document.value_at(outer).is_empty();
        if is_inline(entry) {
            Notation::Value
        } else if store[entry].content == Content::List {
            Notation::AboveHeaders
        } else if store[parent].content == Content::List
            || document.has_at(document.skip_space(key.end), "]")
        {
            Notation::Header
        } else if !store.ancestors(parent).any(is_inline)
            && document.has_at(document.skip_space(document.line_start(key.start)), "[")
        {
            Notation::AboveHeaders
        } else {
            Notation::Dotted
        }
    }

    /// The entry itself or the innermost one around it that has a wanted form.
    fn innermost(&self, entry: EntryId, is_wanted: impl Fn(Notation) -> bool) -> EntryId {
        let mut around = self.0.store.ancestors(entry);
        let found = around.find(|&outer| is_wanted(self.form(outer)));
        found.unwrap_or(self.0.root)
    }

    /// The names that lead from a table to an entry below it. An item of an array has none.
    fn steps(&self, from: EntryId, to: EntryId) -> Vec<String> {
        let store = &self.0.store;
        let below = store.ancestors(to).take_while(|&entry| entry != from);
        let is_item = |entry: EntryId| {
            (store[entry].parent).is_some_and(|parent| store[parent].content == Content::List)
        };
        let named = below.filter(|&entry| !is_item(entry));
        let mut steps: Vec<String> = named.map(|entry| store.key(entry).into()).collect();
        steps.reverse();
        steps
    }

    /// Where the first steps of the dotted key at `at` end.
    fn end_of_steps(&self, mut at: usize, count: usize) -> usize {
        let (document, mut steps) = (self.0, 1);
        let mut quote = None;
        let mut characters = document.text()[at..].char_indices();
        let start = at;
        while let Some((offset, character)) = characters.next() {
            match (quote, character) {
                (Some('"'), '\\') => _ = characters.next(),
                (Some(open), _) => quote = Some(open).filter(|&open| open != character),
                (None, '"' | '\'') => quote = Some(character),
                (None, '.') if steps < count => steps += 1,
                (None, '.' | '=' | ']') => break,
                (None, ' ' | '\t') => continue,
                _ => {}
            }
            at = start + offset + character.len_utf8();
        }
        at
    }

    /// The headers and the values with a key that write an entry, in the order of the text.
    fn statements(&self, entry: EntryId) -> Vec<EntryId> {
        let (mut found, mut pending) = (Vec::new(), vec![entry]);
        while let Some(entry) = pending.pop() {
            let form = self.form(entry);
            found.extend(matches!(form, Notation::Value | Notation::Header).then_some(entry));
            pending.extend(
                self.0
                    .store
                    .children(entry)
                    .filter(|_| form != Notation::Value),
            );
        }
        found.sort_by_key(|&entry| self.0.value_at(entry).end);
        found
    }

    /// The lines of a header, or of a key and its value.
    fn lines(&self, statement: EntryId) -> Range<usize> {
        let value = self.0.value_at(statement);
        let start = match self.form(statement) {
            Notation::Header => value.end,
            _ => self.0.key_at(statement).start,
        };
        self.0.whole_lines(start..value.end)
    }

    /// Where the first header from an offset on starts, or the end of the text.
    fn next_header(&self, from: usize) -> usize {
        let statements = self.statements(self.0.root).into_iter();
        let headers = statements.filter(|&entry| self.form(entry) == Notation::Header);
        let next = (headers.map(|header| self.lines(header).start)).find(|&start| start >= from);
        next.unwrap_or(self.0.text().len())
    }

    /// The lines between the header of a table and the next header.
    fn section(&self, table: EntryId) -> Range<usize> {
        let start = match self.form(table) {
            Notation::Header => self.lines(table).end,
            _ => 0,
        };
        start..self.next_header(start)
    }

    /// Whether the sections below a table are written as dotted keys, and not with headers.
    fn has_dotted_keys(&self, table: EntryId) -> bool {
        let has = |form| (self.0.store.children(table)).any(|entry| self.form(entry) == form);
        has(Notation::Dotted) && !has(Notation::Header) && !has(Notation::AboveHeaders)
    }

    /// The last key that is written for `table` in the section of `home`.
    fn last_key(&self, home: EntryId, table: EntryId) -> Option<EntryId> {
        let is_in_section = |&entry: &EntryId| {
            self.form(entry) == Notation::Value && self.home(&self.0.store, entry) == Some(home)
        };
        self.statements(table).into_iter().rfind(is_in_section)
    }

    /// A new line, indented as the keys in the section of `home` are.
    fn line(&self, home: EntryId, head: String, value: &str) -> NewLine {
        let like = (self.form(home) != Notation::Value).then(|| self.last_key(home, home));
        let like = like.flatten().map(|like| self.0.key_at(like).start);
        let indentation = like.map_or("", |like| self.0.indentation(like));
        let line = spelling::setting(Format::Toml, &head, value);
        let text = format!("{indentation}{line}");
        NewLine { head, text }
    }

    /// The header and the lines of a new table in the array `name`.
    fn array_item(&self, name: &str, entries: &[(String, Json)]) -> Result<Vec<NewLine>, Obstacle> {
        let mut lines = vec![NewLine::header(&format!("[{name}]"))];
        for (key, value) in entries {
            lines.push(self.line(self.0.root, dotted([key]), &spell(value)?));
        }
        Ok(lines)
    }

    /// Adds a line after the last key of `table`, which is written in the section of `home`.
    fn add_line(&self, home: EntryId, table: EntryId, line: &str) -> Patch {
        let (document, section) = (self.0, self.section(home));
        vec![match self.last_key(home, table) {
            Some(last) => document.add_lines(self.lines(last).end, line),
            None if home != document.root => document.add_lines(section.start, line),
            None => {
                let header = Some(section.end).filter(|&header| header < document.text().len());
                document.add_before_sections(header, line)
            }
        }]
    }

    /// Adds a header and its lines after the last section that writes some of an entry.
    fn add_section(&self, entry: EntryId, lines: &[NewLine]) -> Patch {
        let (document, last) = (self.0, self.statements(entry).pop());
        let next = self.next_header(last.map_or(0, |last| self.lines(last).end));
        let is_end = next == document.text().len();
        let at = if is_end {
            next
        } else {
            document.comments_above(next)
        };
        vec![document.add_section(at, lines)]
    }

    /// An inline table or an array.
    fn brackets(&self, entry: EntryId) -> Brackets<'_> {
        let document = self.0;
        let members = (document.store.children(entry)).flat_map(|child| self.statements(child));
        let mut ends: Vec<usize> = members.map(|value| document.value_at(value).end).collect();
        ends.sort_unstable();
        Brackets::from_ends(document, document.value_at(entry), ends)
    }
}

/// A value on one line.
fn spell(value: &Json) -> Result<String, Obstacle> {
    let joined = |parts: Result<Vec<String>, _>| parts.map(|parts| parts.join(", "));
    Ok(match value {
        Json::Null => return Err(Obstacle::NoNull(Format::Toml.name())),
        Json::List(items) => format!("[{}]", joined(items.iter().map(spell).collect())?),
        Json::Object(entries) if !entries.is_empty() => {
            let member =
                |(key, value): &(_, _)| Ok(format!("{} = {}", dotted([key]), spell(value)?));
            format!("{{ {} }}", joined(entries.iter().map(member).collect())?)
        }
        _ => value.inline(" = "),
    })
}

fn dotted<'a>(steps: impl IntoIterator<Item = &'a String>) -> String {
    let spell = |step: &String| spelling::key(Format::Toml, step, step.contains('.'));
    steps.into_iter().map(spell).collect::<Vec<_>>().join(".")
}
