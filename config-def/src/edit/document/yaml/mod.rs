//! Edits YAML.

mod places;

use super::brackets::INDENT;
use super::text::{NewLine, Patch, Splice};
use super::{FormatLayout, NewKey, ParsedDocument, Proposals, nested};
use crate::export::spelling;
use crate::format::Format;
use crate::format::entries::{Content, EntryId, Marks};
use crate::report::messages::edit::Obstacle;
use crate::schema::Json;

pub(super) struct YamlLayout<'a>(pub &'a ParsedDocument);

impl FormatLayout for YamlLayout<'_> {
    fn replace(&self, entry: EntryId, value: &Json) -> Proposals {
        let (document, store) = (self.0, &self.0.store);
        if let Some(map) = store[entry].parent.filter(|_| self.is_merged(entry)) {
            // A key of the map itself overrides the one that `<<` gives it.
            let key = NewKey {
                steps: vec![store.key(entry).into()],
                sections: 0,
            };
            return self.insert(map, &key, value);
        }
        self.check_is_own(entry)?;
        let old = &document.text()[self.node(entry).body];
        let spelled = match value {
            Json::Text(text) if old.starts_with('\'') && super::fits_single_quotes(text) => {
                format!("'{text}'")
            }
            Json::Text(_) if old.starts_with('"') => value.inline(": "),
            _ => spell(value),
        };
        Ok(vec![self.write(entry, &spelled)])
    }

    fn insert(&self, table: EntryId, key: &NewKey, value: &Json) -> Proposals {
        let (document, store) = (self.0, &self.0.store);
        self.check_can_grow(table)?;
        if self.has_brackets(table) {
            let name = spell_key(&key.steps[0]);
            let member = format!("{name}: {}", spell(&nested(&key.steps[1..], value)));
            return Ok(self.brackets(table).add(Some(&name), &member));
        }
        if self.is_in_brackets(table) {
            return self.replace(table, &nested(&key.steps, value));
        }
        let (node, whole) = (self.node(table), nested(&key.steps, value));
        let is_filled = store[table].is_filled_table();
        let column = match store[table].parent {
            _ if is_filled => self.column(table),
            Some(parent) => self.column(parent) + self.indent(),
            None => 0,
        };
        let lines = self.lines(&whole, column);
        let (is_root, end) = (table == document.root, document.text().len());
        let start = match is_root {
            true => 0,
            false => document.next_line(node.lead),
        };
        let below = start..document.skip_comments(node.body.end).max(start);
        let mut patches = Vec::from_iter(document.add_below_examples(below, &lines));
        patches.extend(match is_root && !is_filled {
            true => vec![vec![document.add_lines(end, &NewLine::join(&lines))]],
            false => self.add_after(node.body.end, &NewLine::join(&lines)),
        });
        if store[table].content == Content::Null {
            let null = node.properties.end..node.body.end;
            let delete = |patch: &mut Patch| patch.push(Splice::delete(null.clone()));
            patches.iter_mut().for_each(delete);
        }
        Ok(patches)
    }

    fn append(&self, list: EntryId, value: &Json) -> Proposals {
        self.check_can_grow(list)?;
        if self.has_brackets(list) {
            return Ok(self.brackets(list).add(None, &spell(value)));
        }
        let column = self.column(list);
        let item = match value {
            Json::Object(entries) if !entries.is_empty() => {
                let lines = NewLine::join(&self.lines(value, column + "- ".len()));
                lines.trim_start().into()
            }
            _ => spell(value),
        };
        Ok(self.add_after(self.end(list), &format!("{:column$}- {item}", "")))
    }

    fn remove(&self, entry: EntryId) -> Proposals {
        let (document, store) = (self.0, &self.0.store);
        self.check_is_own(entry)?;
        let parent = store[entry].parent.ok_or(Obstacle::Layout)?;
        let end = self.end(entry);
        if self.has_brackets(parent) {
            return Ok(vec![self.brackets(parent).remove(&[end])]);
        }
        let first_line = document.line_start(match store[parent].content {
            Content::List => self.node(entry).lead,
            _ => document.key_at(entry).start,
        });
        let start = first_line + self.column(parent);
        let is_only = store[parent].first == store[parent].last && parent != document.root;
        let empty = match store[parent].content {
            Content::List => "[]",
            _ => "{}",
        };
        let patch = if !document.text().is_char_boundary(start) || start > end {
            return Err(Obstacle::Layout);
        } else if document.starts_line(start) {
            let mut patch = vec![Splice::delete(document.whole_lines(start..end))];
            if is_only && store[parent].content == Content::List {
                patch.push(Splice::insert(self.node(parent).properties.end, " []"));
            }
            patch
        } else if is_only {
            vec![Splice::replace(start..end, empty)]
        } else {
            // The entry shares its line with the dash of its parent, and the next one moves up to it.
            let next = document.skip_space(document.next_line(end));
            let follows_at_once = next == document.skip_comments(end);
            let end = if follows_at_once { next } else { end };
            vec![Splice::delete(start..end)]
        };
        Ok(vec![patch])
    }

    fn rename(&self, entry: EntryId, steps: &[String]) -> Proposals {
        self.check_is_own(entry)?;
        let splice = Splice::replace(self.0.key_at(entry), spell_key(&steps[0]));
        Ok(vec![vec![splice]])
    }

    fn obstacle(&self, entry: EntryId) -> Obstacle {
        let (document, store) = (self.0, &self.0.store);
        let is_anchored = |entry: EntryId| store[entry].marks.contains(Marks::ANCHORED);
        let holds_anchor = || document.descendants(entry).into_iter().any(is_anchored);
        let has_merge = |map| document.text()[self.node(map).body].contains("<<");
        if store.ancestors(entry).any(is_anchored) || (entry != document.root && holds_anchor()) {
            Obstacle::SharedAnchor
        } else if store[entry].parent.is_some_and(has_merge) {
            // Without its own key, the map would get that of the anchor.
            Obstacle::Alias
        } else {
            Obstacle::Layout
        }
    }
}

impl YamlLayout<'_> {
    /// Refuses an entry that is a copy, since its text is that of an anchor elsewhere.
    pub fn check_is_own(&self, entry: EntryId) -> Result<(), Obstacle> {
        let is_copy = |outer| self.is_merged(outer) || (outer != entry && self.is_alias(outer));
        match self.0.store.ancestors(entry).any(is_copy) {
            true => Err(Obstacle::Alias),
            false => Ok(()),
        }
    }

    pub fn check_can_grow(&self, entry: EntryId) -> Result<(), Obstacle> {
        match self.is_alias(entry) {
            true => Err(Obstacle::Alias),
            false => self.check_is_own(entry),
        }
    }

    /// Puts a value that fits on a line in place of that of an entry. An anchor stays, and a tag goes.
    fn write(&self, entry: EntryId, value: &str) -> Patch {
        let (document, node) = (self.0, self.node(entry));
        let mut properties = document.text()[node.properties.clone()].split_whitespace();
        let value = match properties.find(|property| property.starts_with('&')) {
            Some(anchor) => format!("{anchor} {value}"),
            None => value.into(),
        };
        let start = match node.properties.is_empty() {
            true => node.body.start,
            false => node.properties.start,
        };
        let has_lines = document.store[entry].first.is_some()
            && !self.has_brackets(entry)
            && !self.is_alias(entry);
        if has_lines && document.starts_line(node.body.start) {
            // The value moves up to its key, and a comment there stays.
            let lines = document.whole_lines(node.body);
            let after_lead = Splice::replace(node.lead..node.properties.end, format!(" {value}"));
            return vec![after_lead, Splice::delete(lines)];
        }
        let is_key_alone = node.lead == document.key_at(entry).end && node.body.is_empty();
        let before = match document.text()[..start].chars().next_back() {
            _ if is_key_alone => ": ",
            Some(':' | '-') if start == node.lead => " ",
            _ => "",
        };
        let at = start..node.body.end;
        vec![Splice::replace(at, format!("{before}{value}"))]
    }

    /// Adds lines after the one on which a value ends.
    fn add_after(&self, end: usize, lines: &str) -> Vec<Patch> {
        let (document, mut after_blanks) = (self.0, self.0.next_line(end));
        // Blank lines are part of a text that starts with `|+`.
        while after_blanks < document.text().len() && document.is_blank_from(after_blanks) {
            after_blanks = document.next_line(after_blanks);
        }
        let places = [document.next_line(end), after_blanks];
        places.map(|at| vec![document.add_lines(at, lines)]).into()
    }

    /// The lines of an indented map whose keys stand in `column`.
    fn lines(&self, map: &Json, column: usize) -> Vec<NewLine> {
        let (Json::Object(entries), mut lines) = (map, Vec::new()) else {
            return Vec::new();
        };
        for (key, value) in entries {
            let head = spell_key(key);
            let inner = self.lines(value, column + self.indent());
            let value = if inner.is_empty() {
                spell(value)
            } else {
                String::new()
            };
            let line = spelling::setting(Format::Yaml, &head, &value);
            let text = format!("{:column$}{line}", "");
            lines.push(NewLine { head, text });
            lines.extend(inner);
        }
        lines
    }

    /// How much deeper than its own key the keys of a map stand in this file.
    fn indent(&self) -> usize {
        let (store, root) = (&self.0.store, self.0.root);
        let is_indented = |&map: &EntryId| {
            store[map].is_filled_table() && !self.has_brackets(map) && !self.is_alias(map)
        };
        let first = store.children(root).find(is_indented);
        let own = first.map(|map| self.column(map).saturating_sub(self.column(root)));
        own.filter(|&own| own > 0).unwrap_or(INDENT.len())
    }
}

/// A value on one line. Text has quotes unless every version of YAML reads it as text without them.
fn spell(value: &Json) -> String {
    match value {
        Json::Text(text) if is_plain(text) => text.clone(),
        Json::List(items) => {
            let items: Vec<String> = items.iter().map(spell).collect();
            format!("[{}]", items.join(", "))
        }
        Json::Object(entries) => {
            let entry =
                |(key, value): &(String, _)| format!("{}: {}", spell_key(key), spell(value));
            let entries: Vec<String> = entries.iter().map(entry).collect();
            format!("{{{}}}", entries.join(", "))
        }
        _ => value.inline(": "),
    }
}

fn spell_key(key: &str) -> String {
    spelling::key(Format::Yaml, key, key.starts_with('-') || is_keyword(key))
}

fn is_plain(text: &str) -> bool {
    let is_safe = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '/' | ' ');
    // Such as `30s`. Other text that starts with a digit may be a number or a date.
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_quantity =
        !text.starts_with('0') && !unit.is_empty() && unit.chars().all(char::is_alphabetic);
    (text.starts_with(|c: char| c.is_alphabetic() || c == '/') || is_quantity)
        && text.chars().all(is_safe)
        && !text.ends_with(' ')
        && !is_keyword(text)
}

fn is_keyword(text: &str) -> bool {
    let words = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}
