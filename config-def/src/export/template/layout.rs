//! Arranges the blocks of a template as each format nests: by indentation in YAML and JSON, under
//! headers in TOML and INI, and by full names in properties and `.env`.

use super::{Block, BlockBody, BlockName, Header};
use crate::export::prose::Prose;
use crate::export::spelling;
use crate::format::Format;
use crate::name;
use crate::schema::{ANY_ENTRY, ANY_ITEM, Json};
use std::collections::{HashMap, HashSet};

/// The width at which notes wrap.
const WIDTH: usize = 88;

struct Page {
    format: Format,
    out: String,
    /// A blank line is due before the next line.
    gap: bool,
    /// The keys that a `.env` file cannot set.
    unreachable: Vec<String>,
}

pub(super) fn write(format: Format, intro: &Prose, blocks: &[Block]) -> String {
    let mut page = Page {
        format,
        out: String::new(),
        gap: false,
        unreachable: Vec::new(),
    };
    page.note(0, intro);
    page.gap = true;
    match format {
        Format::Json => {
            page.gap = false;
            page.line(0, Header::Live, "{");
            page.indented(2, blocks);
            page.gap = false;
            page.line(0, Header::Live, "}");
        }
        Format::Yaml => page.indented(0, blocks),
        Format::Toml | Format::Ini => page.under_headers("", blocks),
        Format::Properties | Format::Dotenv => page.by_full_names(&mut Vec::new(), blocks),
    }
    let mut unreachable = std::mem::take(&mut page.unreachable);
    let mut seen = HashSet::new();
    unreachable.retain(|key| seen.insert(key.clone()));
    let mut footer = Prose::default();
    footer.names(
        "No variable sets these keys",
        &unreachable.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    page.gap = true;
    page.note(0, &footer);
    page.out
}

impl Page {
    fn indented(&mut self, indent: usize, blocks: &[Block]) {
        let is_json = self.format == Format::Json;
        for (index, block) in blocks.iter().enumerate() {
            self.gap |= index > 0 && (!block.note.lines.is_empty() || block.is_table());
            self.note(indent, &block.note);
            let key = spelling::key(self.format, block.name.text(), false);
            match &block.body {
                BlockBody::Empty => {}
                BlockBody::Value(value, _) => self.setting(indent, &key, value),
                BlockBody::Table(_, inner) | BlockBody::Item(inner) if !block.has_setting() => {
                    self.indented(indent, inner);
                    self.empty_table(indent, &key, block);
                }
                BlockBody::Table(header, inner) => {
                    self.line(
                        indent,
                        *header,
                        &format!("{key}:{}", if is_json { " {" } else { "" }),
                    );
                    self.indented(indent + 2, inner);
                    self.close(indent, *header, "},");
                }
                BlockBody::Item(inner) if is_json => {
                    self.line(indent, Header::Commented, &format!("{key}: [{{"));
                    self.indented(indent + 2, inner);
                    self.close(indent, Header::Commented, "}],");
                }
                // The dash has a line of its own, so that any one setting can follow it.
                BlockBody::Item(inner) => {
                    self.line(indent, Header::Commented, &format!("{key}:"));
                    self.line(indent + 2, Header::Commented, "-");
                    self.indented(indent + 4, inner);
                }
            }
        }
    }

    /// `path` is spelled for a header. A table's values must come before the tables in it.
    fn under_headers(&mut self, path: &str, blocks: &[Block]) {
        let siblings = Siblings::of(blocks);
        let (tables, values): (Vec<_>, Vec<_>) = blocks
            .iter()
            .partition(|block| block.is_table() && !is_bare_table(block));
        for (index, block) in values.into_iter().enumerate() {
            self.gap |= index > 0 && !block.note.lines.is_empty();
            self.note(0, &block.note);
            let key = siblings.key(self.format, block);
            match &block.body {
                BlockBody::Value(value, _) => self.setting(0, &key, value),
                _ => self.empty_table(0, &key, block),
            }
        }
        for block in tables {
            self.gap = true;
            self.note(0, &block.note);
            let path = name::join(path, &siblings.key(self.format, block));
            match &block.body {
                BlockBody::Item(inner) if self.format == Format::Toml => {
                    self.line(0, Header::Commented, &format!("[[{path}]]"));
                    self.under_headers(&path, inner);
                }
                BlockBody::Item(inner) => {
                    self.headed(Header::Commented, &name::join(&path, "0"), inner)
                }
                BlockBody::Table(header, inner) => self.headed(*header, &path, inner),
                BlockBody::Value(..) | BlockBody::Empty => {}
            }
        }
    }

    /// A table that holds only other tables needs no header.
    fn headed(&mut self, header: Header, path: &str, blocks: &[Block]) {
        if blocks
            .iter()
            .any(|block| matches!(block.body, BlockBody::Value(..)) || is_bare_table(block))
        {
            self.line(0, header, &format!("[{path}]"));
            return self.under_headers(path, blocks);
        }
        let (start, follows_note) = (self.out.len(), !self.gap);
        self.under_headers(path, blocks);
        if follows_note && self.out[start..].starts_with('\n') {
            self.out.remove(start);
        }
    }

    fn by_full_names(&mut self, path: &mut Vec<BlockName>, blocks: &[Block]) {
        for (index, block) in blocks.iter().enumerate() {
            let depth = path.len();
            path.push(block.name.clone());
            path.extend(
                matches!(block.body, BlockBody::Item(_)).then(|| BlockName::Chosen("0".into())),
            );
            let key = path
                .iter()
                .fold(String::new(), |key, step| name::join(&key, step.text()));
            let written = match &block.body {
                BlockBody::Value(_, variables) if self.format == Format::Dotenv => {
                    variable(variables, path)
                }
                _ => Some(spelling::key(self.format, &key, false)),
            };
            if written.is_some()
                && (self.format != Format::Dotenv || has_variable(block) || !block.has_setting())
            {
                self.gap |= index > 0 && (!block.note.lines.is_empty() || block.is_table());
                self.note(0, &block.note);
            }
            match (&block.body, written) {
                (BlockBody::Value(value, _), Some(written)) => self.setting(0, &written, value),
                (BlockBody::Value(..), None) => self.unreachable.push(key),
                (BlockBody::Table(_, inner) | BlockBody::Item(inner), _) => {
                    self.gap |= inner
                        .first()
                        .is_some_and(|first| !first.note.lines.is_empty());
                    self.by_full_names(path, inner);
                }
                _ => {}
            }
            path.truncate(depth);
        }
    }

    /// A variant or an optional section without keys is there when its table is.
    fn empty_table(&mut self, indent: usize, key: &str, block: &Block) {
        if is_bare_table(block) && !self.format.is_flat() {
            let empty = Json::Object(Vec::new());
            let is_item = matches!(block.body, BlockBody::Item(_));
            self.setting(
                indent,
                key,
                &if is_item {
                    Json::List(vec![empty])
                } else {
                    empty
                },
            );
        }
    }

    fn setting(&mut self, indent: usize, key: &str, value: &Json) {
        if let Some(value) = spelling::value(self.format, value, Some(&value.one_text())) {
            self.line(
                indent,
                Header::Commented,
                &spelling::setting(self.format, key, &value),
            );
        }
    }

    fn close(&mut self, indent: usize, header: Header, text: &str) {
        if self.format == Format::Json {
            self.gap = false;
            self.line(indent, header, text);
        }
    }

    fn note(&mut self, indent: usize, note: &Prose) {
        for line in note.plain() {
            let mut wrapped = String::new();
            for word in line.split(' ') {
                let width = indent + wrapped.chars().count() + word.chars().count() + 2;
                if width > WIDTH && !wrapped.is_empty() && !word.is_empty() {
                    self.line(indent, Header::Commented, &std::mem::take(&mut wrapped));
                }
                wrapped.extend([" ", word]);
            }
            self.line(indent, Header::Commented, wrapped.trim_end());
        }
    }

    fn line(&mut self, indent: usize, header: Header, text: &str) {
        if std::mem::take(&mut self.gap) && !self.out.is_empty() {
            self.out.push('\n');
        }
        let sign = match (header, self.format) {
            (Header::Live, _) => "",
            (_, Format::Json) => "//",
            (_, Format::Ini) => ";",
            _ => "#",
        };
        self.out.extend([&" ".repeat(indent), sign, text, "\n"]);
    }
}

/// The names of the blocks of one table.
struct Siblings<'a> {
    names: HashSet<&'a str>,
    /// The names of the tables among them, by their first step.
    tables: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Siblings<'a> {
    fn of(blocks: &'a [Block]) -> Self {
        let mut tables = HashMap::<_, Vec<_>>::new();
        for block in blocks.iter().filter(|block| block.is_table()) {
            let name = block.name.text();
            let first = name.split_once('.').map_or(name, |(first, _)| first);
            tables.entry(first).or_default().push(name);
        }
        let names = blocks.iter().map(|block| block.name.text()).collect();
        Self { names, tables }
    }

    /// TOML makes a table of each step of a dotted key, which then cannot be a value or have a header.
    /// A key in quotes is one step.
    fn key(&self, format: Format, block: &Block) -> String {
        let own = block.name.text();
        let in_one_piece = own.split_once('.').is_some_and(|(first, _)| {
            let mut tables = self.tables.get(first).into_iter().flatten();
            matches!(block.name, BlockName::Chosen(_))
                || (own.match_indices('.')).any(|(at, _)| self.names.contains(&own[..at]))
                || tables.any(|&table| table != own)
        });
        spelling::key(format, own, in_one_piece)
    }
}

/// Whether a block is a table with nothing in it, whose presence is what counts.
fn is_bare_table(block: &Block) -> bool {
    matches!(&block.body, BlockBody::Table(Header::Commented, inner) | BlockBody::Item(inner) if inner.is_empty())
}

fn has_variable(block: &Block) -> bool {
    match &block.body {
        BlockBody::Value(_, variables) => !variables.is_empty(),
        BlockBody::Table(_, inner) | BlockBody::Item(inner) => inner.iter().any(has_variable),
        BlockBody::Empty => false,
    }
}

/// The variable for a setting, with the indexes and names of its path filled in.
fn variable(variables: &[String], path: &[BlockName]) -> Option<String> {
    let chosen = path
        .iter()
        .filter(|step| matches!(step, BlockName::Chosen(_)));
    let chosen: Vec<_> = chosen
        .map(|step| step.text().to_ascii_uppercase())
        .collect();
    let pattern = variables
        .iter()
        .find(|name| name.contains('<') != chosen.is_empty())?;
    let [item, entry] = [ANY_ITEM, ANY_ENTRY].map(str::to_ascii_uppercase);
    let pattern = pattern.replace(&item, &entry);
    let mut pieces = pattern.split(&entry);
    let mut name = pieces.next()?.to_owned();
    for step in &chosen {
        name.extend([step, pieces.next()?]);
    }
    Some(name)
}
