//! Edits properties, `.env` and INI, which have one key on each line.

use super::brackets::delete_all;
use super::text::{BREAKS, NewLine, Patch, SPACE, Splice};
use super::{FormatLayout, NewKey, ParsedDocument, Proposals};
use crate::export::spelling;
use crate::format::Format;
use crate::format::entries::{Content, EntryId, Marks};
use crate::name;
use crate::report::messages::edit::Obstacle;
use crate::schema::Json;
use crate::schema::is_unprintable;
use std::ops::Range;

pub(super) struct FlatLayout<'a>(pub &'a ParsedDocument);

impl FormatLayout for FlatLayout<'_> {
    fn replace(&self, entry: EntryId, value: &Json) -> Proposals {
        let document = self.0;
        let (key, at) = (document.key_at(entry), document.value_at(entry));
        let spelled = self.spell(value)?;
        if at.is_empty() && document.text()[key.end..at.end].trim().is_empty() {
            let line = spelling::setting(document.format, "", &spelled);
            return Ok(vec![vec![Splice::replace(key.end..at.end, line)]]);
        }
        let requoted = self.in_old_quotes(entry, value);
        let spellings = requoted.into_iter().chain([spelled]);
        let patches = spellings.map(|spelled| {
            let separator = &document.text()[key.end..at.start];
            let is_open = at.is_empty() && !spelled.is_empty();
            // After `key =` the value gets the space that the sign has before it.
            let lacks_space = separator.starts_with(SPACE) && !separator.ends_with(SPACE);
            let before = if is_open && lacks_space { " " } else { "" };
            let is_comment_next = !document.is_blank_from(at.end);
            let after = if is_open && is_comment_next { " " } else { "" };
            let spelled = spelled.replace('\n', &format!("\n{}", document.indentation(key.start)));
            let mut patch = vec![Splice::replace(
                at.clone(),
                format!("{before}{spelled}{after}"),
            )];
            // Without a sign, a value that starts with one would lose it.
            if separator.trim().is_empty() && spelled.starts_with(['=', ':']) {
                patch.push(Splice::insert(key.end, "="));
            }
            patch
        });
        Ok(patches.collect())
    }

    fn insert(&self, table: EntryId, key: &NewKey, value: &Json) -> Proposals {
        let (document, end) = (self.0, self.0.text().len());
        let (name, sections) = key.steps.split_last().ok_or(Obstacle::Layout)?;
        let neighbour = self.neighbour(table, name).filter(|_| sections.is_empty());
        let line = self.line(neighbour.or(self.last_key(table)), name, value)?;
        if let Some((section, entry)) = sections.split_first() {
            let entry = entry.iter().map(|name| format!(" \"{name}\""));
            let lines = [
                NewLine::header(&format!("{section}{}", String::from_iter(entry))),
                line,
            ];
            let below_examples = document.add_below_examples(0..end, &lines);
            let at_end = vec![document.add_section(end, &lines)];
            return Ok(below_examples.into_iter().chain([at_end]).collect());
        }
        let (section, lines) = (self.section(table), [line]);
        let below_example = document.add_below_examples(section.clone(), &lines);
        let line = &lines[0].text;
        let at = match neighbour {
            Some(neighbour) => self.lines(neighbour).end,
            None if document.format != Format::Ini => end,
            None if table != document.root => section.start,
            None => {
                let header = Some(section.end).filter(|&header| header < end);
                let at_top = vec![document.add_before_sections(header, line)];
                return Ok(below_example.into_iter().chain([at_top]).collect());
            }
        };
        // A blank line ends a value whose last line ends in a backslash.
        let lines = [line.clone(), format!("\n{line}")];
        let plain = lines.map(|line| vec![document.add_lines(at, &line)]);
        Ok(below_example.into_iter().chain(plain).collect())
    }

    fn append(&self, _: EntryId, _: &Json) -> Proposals {
        Err(Obstacle::Unwritable(self.0.format.name()))
    }

    fn remove(&self, entry: EntryId) -> Proposals {
        Ok(vec![self.remove_all(&[entry])])
    }

    fn rename(&self, entry: EntryId, steps: &[String]) -> Proposals {
        let name = spelling::key(self.0.format, &steps[0], false);
        Ok(vec![vec![Splice::replace(self.0.key_at(entry), name)]])
    }

    /// The `a` of the INI header `[a "b"]`.
    fn is_implied(&self, entry: EntryId) -> bool {
        let store = &self.0.store;
        (store[entry].first).is_some_and(|inner| store[inner].marks.contains(Marks::EXACT_KEY))
    }
}

impl FlatLayout<'_> {
    pub fn remove_all(&self, entries: &[EntryId]) -> Patch {
        let (document, mut lines) = (self.0, Vec::new());
        for &entry in entries {
            lines.push(self.lines(entry));
            if document.store[entry].content == Content::Table {
                lines.extend(
                    document
                        .descendants(entry)
                        .into_iter()
                        .map(|key| self.lines(key)),
                );
                let end = lines[lines.len() - 1].end;
                lines.push(document.header_lines(document.key_at(entry).start, end));
            }
        }
        delete_all(lines)
    }

    fn spell(&self, value: &Json) -> Result<String, Obstacle> {
        let (format, unwritable) = (self.0.format, Obstacle::Unwritable(self.0.format.name()));
        let has_no_escape = |c: char| is_unprintable(c) && !matches!(c, '\n' | '\t');
        match value {
            Json::Bare(text) => Ok(text.clone()),
            Json::Text(text) if format == Format::Properties || !text.contains(has_no_escape) => {
                spelling::value(format, value, Some(text)).ok_or(unwritable)
            }
            _ => Err(unwritable),
        }
    }

    /// A value in the quotes that an entry has now, if it needs no escapes there.
    fn in_old_quotes(&self, entry: EntryId, value: &Json) -> Option<String> {
        let (document, Json::Text(text)) = (self.0, value) else {
            return None;
        };
        let old = &document.text()[document.value_at(entry)];
        let quote = old.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        let escapes = if quote == '"' { "\\$" } else { "\\" };
        let is_plain = |c: char| !c.is_control() && c != quote && !escapes.contains(c);
        let has_quotes = old != document.store.text(entry).expose() && !text.is_empty();
        (has_quotes && text.chars().all(is_plain)).then(|| format!("{quote}{text}{quote}"))
    }

    /// A new line, written in the manner of another entry's line.
    fn line(&self, like: Option<EntryId>, name: &str, value: &Json) -> Result<NewLine, Obstacle> {
        let document = self.0;
        let (head, value) = (
            spelling::key(document.format, name, false),
            self.spell(value)?,
        );
        let manner = like.and_then(|like| {
            let (key, at) = (document.key_at(like), document.value_at(like));
            let before = &document.text()[document.line_start(key.start)..key.start];
            let separator = document.text().get(key.end..at.start)?;
            let is_usual = matches!(separator.trim(), "=" | ":")
                && separator.len() <= " = ".len()
                && !separator.contains(BREAKS);
            (is_usual && !at.is_empty() && !value.is_empty()).then_some((before, separator))
        });
        let text = match manner {
            Some((before, separator)) => {
                let value = value.replace('\n', &format!("\n{before}"));
                format!("{before}{head}{separator}{value}")
            }
            None => spelling::setting(document.format, &head, &value),
        };
        Ok(NewLine { head, text })
    }

    /// The entry that a new key goes after: the last of those whose names start most like it. In an
    /// INI section any will do.
    fn neighbour(&self, table: EntryId, new: &str) -> Option<EntryId> {
        let shared_words = |&key: &EntryId| {
            let pairs = name::words(self.0.store.key(key)).zip(name::words(new));
            pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
        };
        let best = self.keys(table).max_by_key(shared_words);
        best.filter(|best| shared_words(best) > 0 || self.0.format == Format::Ini)
    }

    fn keys(&self, table: EntryId) -> impl Iterator<Item = EntryId> {
        let store = &self.0.store;
        (store.children(table)).filter(|&key| store[key].content != Content::Table)
    }

    fn last_key(&self, table: EntryId) -> Option<EntryId> {
        let in_last_section = || self.keys(self.0.store[table].last?).last();
        self.keys(table).last().or_else(in_last_section)
    }

    /// The lines between the header of a table and the next header.
    fn section(&self, table: EntryId) -> Range<usize> {
        let (document, store) = (self.0, &self.0.store);
        let start = match table == document.root {
            true => 0,
            false => self.lines(table).end,
        };
        let headers = (store.children(document.root))
            .filter(|&entry| store[entry].content == Content::Table)
            .map(|header| document.line_start(document.key_at(header).start));
        let next = headers.into_iter().find(|&header| header >= start);
        start..next.unwrap_or(document.text().len())
    }

    /// The lines of a key and its value, or the line of a header.
    fn lines(&self, entry: EntryId) -> Range<usize> {
        let (key, value) = (self.0.key_at(entry), self.0.value_at(entry));
        self.0.whole_lines(key.start..value.end.max(key.end))
    }
}
