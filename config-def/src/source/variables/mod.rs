//! The environment and `.env` files.
//!
//! Each variable that is ours becomes one entry, whose `key_at` is the variable's whole name. An empty
//! variable is an entry too, and the merge decides what that means for its key.

mod dotenv;
mod empty;
mod expansion;
mod filter;
mod selection;
mod service_links;

pub(super) use dotenv::expanded_lines;
pub(crate) use empty::is_empty_variable;
pub(super) use filter::Filter;

use super::contents::{Label, Style};
use super::environment::{GivenVariables, comparable};
use super::{ReadSource, Reading};
use crate::format::entries::{EntryId, Marks};
use crate::format::{has_curly_quotes, has_quotes};
use crate::limits::FILE_BYTES;
use crate::report::messages::variables::VariableMessage;
use crate::report::secrecy::Shown;
use crate::report::{Layer, Problem};
use crate::schema::Fit;
use selection::{Selection, name_of};
use std::borrow::Cow;
use std::ffi::OsString;

/// The environment as a source.
pub(crate) enum Variables {
    Process,
    Given(GivenVariables),
}

impl Variables {
    /// The names and values. Most variables of the process that are plainly not ours are left out.
    fn that_may_matter(&self, filter: &Filter<'_>) -> Cow<'_, [(OsString, OsString)]> {
        match self {
            Self::Given(given) => Cow::Borrowed(given),
            Self::Process => {
                let all = std::env::vars_os();
                let mut kept = Vec::with_capacity(all.size_hint().0);
                kept.extend(all.filter(|(name, _)| filter.may_matter(name.as_encoded_bytes())));
                Cow::Owned(kept)
            }
        }
    }
}

impl ReadSource for Variables {
    fn layer(&self) -> Layer {
        Layer::Env
    }

    fn read(&self, into: &mut Reading<'_>) {
        let filter = into.variable_filter();
        let style = Style::Variables {
            prefixed: filter.has_prefix(),
        };
        let table = into
            .contents
            .add_source(Layer::Env, Label::Fixed("environment"), style);
        let (mut selection, mut quoted) = (Selection::new(&filter), Vec::new());
        let config_variable = into.config_variable();
        let variables = self.that_may_matter(&filter);
        let bytes = variables
            .iter()
            .map(|(name, value)| name.len() + value.len());
        // The items of lists become entries too.
        let entries = variables.len() + variables.len() / 2;
        into.contents
            .store
            .reserve(bytes.sum::<usize>().min(FILE_BYTES), entries);
        for (name, value) in variables.iter() {
            if let Some(name) = name.to_str()
                && !is_same_name(config_variable.as_deref(), name)
                && let Some(role) = selection.role(name)
                && into
                    .contents
                    .admits(Layer::Env, name, name.len() + value.len())
            {
                let (text, marks) = match value.to_str() {
                    Some("\"\"") => ("", Marks::QUOTED),
                    Some("\"null\"") => ("null", Marks::QUOTED),
                    Some(text) => (text, Marks::empty()),
                    None => ("?", Marks::GARBLED),
                };
                let entry = into.contents.add_pair(table, name, text, marks);
                selection.add(&mut into.contents.store, entry, role);
                if has_quotes(text) || has_curly_quotes(text) {
                    quoted.push(entry);
                }
            }
        }
        selection.finish(into, table);
        for entry in quoted {
            into.warn_of_quotes(&filter, entry);
        }
    }
}

impl<'a> Reading<'a> {
    /// The filter for this load. It is a mistake of the program if no variable could ever pass.
    fn variable_filter(&mut self) -> Filter<'a> {
        let filter = Filter::new(self.graph, self.env_prefix, self.prefix_overrides);
        if filter.takes_none() {
            self.contents
                .problems
                .push(Problem::of(VariableMessage::NoneCanBeRead));
        }
        filter
    }

    /// `docker run --env-file` and Windows' `set` pass on the quotes that a shell would remove.
    fn warn_of_quotes(&mut self, filter: &Filter<'_>, entry: EntryId) {
        if let Some(key) = self.key_set_by(filter, entry) {
            let name = self.contents.written_key(entry);
            let problem = Problem::of(VariableMessage::Quotes { name }).about(&key);
            let problem =
                self.contents
                    .at_value(problem, entry, crate::report::secrecy::Sensitivity::Secret);
            self.contents.problems.push(problem);
        }
    }

    /// What a problem calls the key that a variable sets: the declared key, or else the variable.
    /// `None` if it sets nothing, since it is then not worth a warning about its value.
    fn key_set_by(&self, filter: &Filter<'_>, entry: EntryId) -> Option<Shown> {
        let store = &self.contents.store;
        let (name, key) = (name_of(store, entry), store.key(entry));
        if store[entry].marks.contains(Marks::MOVED) {
            return None;
        }
        let is_ignored = || self.unknown.ignores(name) || self.unknown.ignores(key);
        let is_ours = match filter.find(key) {
            Some(found) => found.fit != Fit::PassedThrough || !is_ignored(),
            None => filter.gives_whole_entry(key, store.text(entry).expose()) && !is_ignored(),
        };
        if !is_ours {
            return None;
        }
        Some(
            filter
                .declared_key(key)
                .map_or_else(|| self.contents.written_key(entry), Shown::own),
        )
    }
}

fn is_same_name(known: Option<&str>, name: &str) -> bool {
    known.is_some_and(|known| comparable(known) == comparable(name))
}
