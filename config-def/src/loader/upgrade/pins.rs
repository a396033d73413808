//! Finds the lines that keep old values. Each is tried in a merge before it is offered.

use super::values::{Difference, Successors, is_same};
use crate::export::spelling;
use crate::format::Format;
use crate::format::entries::{Content, EntryId};
use crate::loader::run::Setup;
use crate::merge::{Outcome, Tree};
use crate::name;
use crate::report::Layer;
use crate::report::secrecy::Raw;
use crate::schema::{Json, Kind, Schema};
use crate::source::PairsSource;
use crate::source::contents::SourceInfo;
use std::path::Path;
use std::sync::Arc;

/// A key of the new release with the value that it had in the old one.
struct Pin<'a> {
    key: &'a str,
    value: Json,
}

/// For each difference, the line that undoes it, if there is one.
pub(super) fn find(
    setup: &Setup,
    old: &Tree,
    new: &Tree,
    differences: &[Difference],
) -> Vec<Option<String>> {
    let pins: Vec<_> = differences
        .iter()
        .map(|it| Pin::new(old, new, it))
        .collect();
    if pins.iter().all(Option::is_none) {
        return vec![None; pins.len()];
    }
    let mut pinned = setup.clone();
    let pairs = pins
        .iter()
        .flatten()
        .map(|pin| (pin.key.to_owned(), pin.text()));
    pinned.sources.push(Arc::new(PairsSource {
        layer: Layer::Flag,
        pairs: pairs.collect(),
    }));
    let (tree, _) = pinned.merge();
    let successors = Successors::new(&tree);

    let (file, format) = target_file(setup, new).unzip();
    let schema = (format == Some(Format::Dotenv)).then(|| setup.schema());
    let line = |(pin, difference): (Option<Pin<'_>>, &Difference)| {
        let (pin, was) = (pin?, difference.old.as_ref()?);
        let is = successors.of(old, was)?;
        let is_accepted = !tree[is.node].flags.contains(crate::merge::Flags::REJECTED)
            && tree[is.node].outcome != Outcome::Invalid;
        // TOML refuses a dotted key for a table that the file opens elsewhere.
        let has_table = file.is_some_and(|file| {
            let store = &new.contents.store;
            let first_step = pin.key.split_once('.').map(|(step, _)| step);
            store.children(file.root).any(|entry| {
                Some(store.key(entry)) == first_step && store[entry].content != Content::Bare
            })
        });
        (is_accepted && is_same(old, was, &tree, is)).then(|| {
            let variable = schema.as_ref().and_then(|schema| pin.as_variable(schema));
            variable.or_else(|| pin.line(format, has_table))
        })?
    };
    pins.into_iter().zip(differences).map(line).collect()
}

/// The file that the lines are written for, with its format. It is the strongest one, but a `.env` file
/// only where there is no other.
fn target_file<'t>(setup: &Setup, tree: &'t Tree) -> Option<(&'t SourceInfo, Format)> {
    let strongest = |layer: Layer| {
        let mut sources = tree.contents.sources.iter();
        sources.rfind(|source| source.layer == layer && source.lines.is_some())
    };
    let file = strongest(Layer::File).or_else(|| strongest(Layer::Dotenv))?;
    let format = Format::of(Path::new(&*file.name)).or(setup.default_format)?;
    Some((file, format))
}

/// Whether the file that the lines are written for may have a header, below which they would set other
/// keys.
pub(super) fn file_has_sections(setup: &Setup, tree: &Tree) -> bool {
    let Some((file, Format::Toml | Format::Ini)) = target_file(setup, tree) else {
        return false;
    };
    let store = &tree.contents.store;
    let is_table = |entry: EntryId| store[entry].content == Content::Table;
    let mut entries = store.children(file.root);
    entries.any(|entry| is_table(entry) || store.children(entry).any(is_table))
}

impl<'a> Pin<'a> {
    fn new(old: &Tree, new: &Tree, difference: &'a Difference) -> Option<Self> {
        let was = difference.old.as_ref()?;
        let (tree, row) = difference.new.as_ref().map_or((old, was), |row| (new, row));
        let shows_all = was.revealed(old).as_deref() == was.text().map(Raw::expose);
        if difference.is_secret(old, new) || !shows_all || *row.shown_key(tree) != row.key {
            return None;
        }
        let value = match (old[was.node].outcome, old.kind(was.node)) {
            (Outcome::Null | Outcome::Absent, _) => tree
                .field(row.node)
                .attributes()
                .none
                .as_deref()
                .map_or(Json::Null, Json::scalar),
            (Outcome::Number(number), Kind::Number(numeric))
                if old.kind(was.node) == tree.kind(row.node) =>
            {
                Json::scalar(&numeric.write(number, tree.canonical_unit(row.node)))
            }
            _ => old
                .json(was.node, &|item| old.scalar_text(item).map(String::from))
                .or_else(|| Some(Json::text(was.text()?.expose())))?,
        };
        Some(Self {
            key: &row.key,
            value,
        })
    }

    fn text(&self) -> String {
        self.value.one_text()
    }

    /// The line for a `.env` file, if a variable is named after the key and can have the value.
    fn as_variable(&self, schema: &Schema) -> Option<String> {
        // A variable with a name of its own may count another unit.
        let (key, text) = (name::fold(self.key), self.text());
        let mut variables = schema.get(self.key)?.variables().iter();
        let variable = variables.rfind(|variable| name::fold(variable).ends_with(&key))?;
        let value = match &self.value {
            Json::Null => "null".to_owned(),
            Json::List(items) if items.is_empty() => "[]".to_owned(),
            _ if text.is_empty() => return None,
            value => spelling::value(Format::Dotenv, value, Some(text.as_str()))?,
        };
        Some(spelling::setting(Format::Dotenv, variable, &value))
    }

    /// Without a file, the line is a pair for `--set`.
    fn line(&self, format: Option<Format>, has_table: bool) -> Option<String> {
        let Some(format) = format.filter(|format| *format != Format::Dotenv) else {
            return Some(format!("{}={}", self.key, self.text()))
                .filter(|pair| !pair.contains(crate::schema::is_unprintable));
        };
        // Only pairs, YAML and JSON have a null.
        let text = (self.value != Json::Null).then(|| self.text());
        let value = spelling::value(format, &self.value, text.as_deref())?;
        let key = spelling::key(format, self.key, format == Format::Toml && has_table);
        Some(spelling::setting(format, &key, &value))
    }
}
