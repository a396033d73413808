//! The environment and `.env` files: picks the variables that are ours, and gives each its key.

use super::service_links::ServiceLinks;
use super::{ReadSource, Reading};
use crate::format::entries::{EntryId, Marks, Store};
use crate::name;
use crate::plan::{KeySyntax, NodeId, Plan, ROOT};
use crate::report::Layer;
use crate::report::{Problem, ProblemKind};
use crate::source::contents::{Contents, Label, SourceId, Style};
use std::ffi::{OsStr, OsString};
use std::sync::Arc;

/// The given variables, or else those of the process.
pub(crate) struct Environment(pub Option<Arc<[(OsString, OsString)]>>);

/// Tells the variables that are ours from all others.
struct Filter<'a> {
    plan: &'static Plan,
    prefix: Option<&'a str>,
    /// The variables that fields name, each with its node and key.
    named: Vec<(String, NodeId, String)>,
}

/// The key that a variable sets.
enum Key {
    /// The variable's name from this offset on.
    Tail(usize),
    Other(String),
}

impl ReadSource for Environment {
    fn layer(&self) -> Layer {
        Layer::Env
    }

    fn read(&self, into: &mut Reading<'_>) {
        let Some(filter) = Filter::new(into) else {
            return;
        };
        let table =
            into.contents
                .add_source(Layer::Env, Label::Fixed("environment"), filter.style());
        let mut links = ServiceLinks::default();
        let contents = &mut *into.contents;
        let mut add = |contents: &mut Contents, name: &OsStr, value: &OsStr| {
            links.notice(name.as_encoded_bytes());
            if let Some(key) = filter.key(name.as_encoded_bytes()) {
                add_variable(contents, table, key, name, value);
            }
        };
        match &self.0 {
            Some(given) => {
                make_room(contents, given.len());
                given
                    .iter()
                    .for_each(|(name, value)| add(contents, name, value));
            }
            None => {
                let variables = std::env::vars_os();
                make_room(contents, variables.size_hint().0);
                for (name, value) in variables {
                    add(contents, &name, &value);
                }
            }
        }
        links.skip(into, table);
    }
}

impl Reading<'_> {
    /// Makes a `.env` document a source of variables.
    pub(super) fn keep_our_variables(&mut self, source: SourceId) {
        let (filter, table) = (Filter::new(self), self.contents[source].root);
        let mut links = ServiceLinks::default();
        let mut next = self.contents.store[table].first;
        while let Some(entry) = next {
            let store = &mut self.contents.store;
            next = store[entry].next;
            links.notice(store.key(entry).as_bytes());
            match filter
                .as_ref()
                .and_then(|filter| filter.key(store.key(entry).as_bytes()))
            {
                Some(key) => set_key(store, entry, key),
                None => store[entry].marks.insert(Marks::MOVED),
            }
        }
        self.contents.sources[source as usize].style =
            filter.map_or(Style::Flat, |filter| filter.style());
        links.skip(self, table);
    }
}

fn make_room(contents: &mut Contents, variables: usize) {
    let store = &mut contents.store;
    // Beside a file, few variables are ours, and the room that it has left will do.
    let bytes = if store.all_text().is_empty() {
        variables * 40
    } else {
        0
    };
    // A list in a variable takes an entry for each item too.
    store.reserve(bytes, variables + variables / 2);
}

fn add_variable(contents: &mut Contents, table: EntryId, key: Key, name: &OsStr, value: &OsStr) {
    if let Some(name) = name.to_str()
        && contents.admits(Layer::Env, name, name.len() + value.len())
    {
        let text = value.to_str();
        let marks = Marks::GARBLED.when(text.is_none());
        let entry = contents.add_pair(table, name, text.unwrap_or("?"), marks);
        set_key(&mut contents.store, entry, key);
    }
}

#[inline(always)]
fn set_key(store: &mut Store, entry: EntryId, key: Key) {
    let name = store[entry].key;
    store[entry].key = match key {
        Key::Tail(offset) => name.part(offset..name.len()),
        Key::Other(key) => {
            store[entry].marks.insert(Marks::RENAMED);
            store.add_text(&key)
        }
    };
}

impl<'a> Filter<'a> {
    /// `None`, and a problem, if no variable could ever be read.
    fn new(reading: &mut Reading<'a>) -> Option<Self> {
        let (plan, prefix) = (reading.plan, reading.env_prefix);
        if prefix.is_none() && plan.variables.is_empty() {
            let message = "The loader reads variables, but none can set a key. Give the struct an \
                           env_prefix, call .env_prefix() on the loader, or mark fields with env.";
            reading
                .contents
                .problems
                .push(Problem::new(ProblemKind::Schema, message));
            return None;
        }
        let name = |&node: &NodeId| {
            let key = plan.key_below(ROOT, node);
            match plan[node].extra.variables.first() {
                Some(&name) => Some((name.to_owned(), node, key)),
                _ => prefix
                    .is_none()
                    .then(|| (name::variable("", &key), node, key)),
            }
        };
        Some(Self {
            plan,
            prefix,
            named: plan.variables.iter().filter_map(name).collect(),
        })
    }

    fn style(&self) -> Style {
        Style::Variables {
            prefixed: self.prefix.is_some_and(|prefix| !prefix.is_empty()),
        }
    }

    #[inline(always)]
    fn key(&self, name: &[u8]) -> Option<Key> {
        match self.prefix {
            Some(prefix) if self.named.is_empty() && !prefix.is_empty() => tail(prefix, name),
            _ => self.key_among_named(str::from_utf8(name).ok()?),
        }
    }

    fn key_among_named(&self, name: &str) -> Option<Key> {
        let (plan, root) = (self.plan, self.plan[ROOT].state);
        if let Some((.., key)) = self.named.iter().find(|(named, ..)| named == name) {
            return Some(Key::Other(key.clone()));
        }
        let below_named = || {
            self.named.iter().find_map(|(named, node, key)| {
                let key = format!("{key}_{}", name.strip_prefix(named)?.strip_prefix('_')?);
                let mut around = plan.ancestors(plan.find(root, &key, KeySyntax::Variables)?);
                around
                    .any(|outer| outer == *node)
                    .then_some(Key::Other(key))
            })
        };
        match self.prefix {
            None => below_named(),
            // Bare names must be declared ones: a flattened map would take the whole environment.
            Some("") => {
                let is_ours = plan
                    .find_declared(root, name, KeySyntax::Variables)
                    .is_some()
                    || plan
                        .catch(root, name, KeySyntax::Variables)
                        .is_some_and(|catch| !plan[catch.node].is_flattened_map());
                (is_ours && !name.starts_with('_'))
                    .then_some(Key::Tail(0))
                    .or_else(below_named)
            }
            Some(prefix) => below_named().or_else(|| tail(prefix, name.as_bytes())),
        }
    }
}

/// The key of a variable under a prefix.
#[inline(always)]
fn tail(prefix: &str, name: &[u8]) -> Option<Key> {
    let (start, rest) = name.split_at_checked(prefix.len())?;
    if !rest.starts_with(b"_") || !start.eq_ignore_ascii_case(prefix.as_bytes()) {
        return None;
    }
    let offset = name::skip_separators(name, prefix.len() + 1);
    (offset < name.len()).then_some(Key::Tail(offset))
}
