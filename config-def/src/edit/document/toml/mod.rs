//! Edits TOML.

mod places;

use super::brackets::delete_all;
use super::text::{NewLine, Patch, Splice};
use super::{FormatLayout, NewKey, ParsedDocument, Proposals};
use crate::export::spelling;
use crate::format::Format;
use crate::format::entries::{EntryId, Store};
use crate::report::messages::edit::Obstacle;
use crate::schema::Json;
use places::Notation;

pub(super) struct TomlLayout<'a>(pub &'a ParsedDocument);

impl FormatLayout for TomlLayout<'_> {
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
            self.innermost(table, |notation| notation != Notation::Dotted),
        );
        let path = self.steps(document.root, table);
        if let Json::List(items) = value
            && let [Json::Object(entries)] = &items[..]
            && self.notation(home) != Notation::Value
        {
            let lines = self.array_item(&dotted(path.iter().chain(&key.steps)), entries)?;
            return Ok(vec![self.add_section(table, &lines)]);
        }
        let value = spell(value)?;
        let below_home = dotted(self.steps(home, table).iter().chain(&key.steps));
        let in_line = [self.line(home, below_home, &value)];
        if self.notation(home) == Notation::Value {
            let NewLine { head, text } = &in_line[0];
            return Ok(self.brackets(home).add(Some(head), text));
        }
        // Without a header of its own, a table takes a key only under a new one.
        let has_header = self.notation(home) != Notation::AboveHeaders;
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
            _ if self.notation(list) == Notation::Value => {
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
        if self.notation(home) == Notation::Value {
            let ends = statements.iter().map(|&value| document.value_at(value).end);
            return Ok(vec![self.brackets(home).remove(&ends.collect::<Vec<_>>())]);
        }
        let end = statements.last().map_or(0, |&last| self.lines(last).end);
        let lines = statements.iter().map(|&entry| match self.notation(entry) {
            Notation::Header => document.header_lines(document.value_at(entry).end, end),
            _ => self.lines(entry),
        });
        Ok(vec![delete_all(lines.collect())])
    }

    fn rename(&self, entry: EntryId, steps: &[String]) -> Proposals {
        let document = self.0;
        let home = self.home(&document.store, entry).ok_or(Obstacle::Layout)?;
        let brackets = (self.notation(home) == Notation::Value).then(|| self.brackets(home));
        let renamed = self.statements(entry).into_iter().filter_map(|statement| {
            let (own_home, end) = (
                self.home(&document.store, statement)?,
                document.value_at(statement).end,
            );
            let (from, start) = match &brackets {
                Some(brackets) => (home, brackets.member_ending_at(end)?.start),
                None if self.notation(statement) == Notation::Header => {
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
        Some(self.innermost(store[entry].parent?, |notation| {
            notation != Notation::Dotted
        }))
    }

    fn is_implied(&self, entry: EntryId) -> bool {
        matches!(
            self.notation(entry),
            Notation::Dotted | Notation::AboveHeaders
        )
    }
}

impl TomlLayout<'_> {
    /// A new line, indented as the keys in the section of `home` are.
    fn line(&self, home: EntryId, head: String, value: &str) -> NewLine {
        let like = (self.notation(home) != Notation::Value).then(|| self.last_key(home, home));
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
