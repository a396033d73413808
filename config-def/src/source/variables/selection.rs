//! The rules that depend on several variables of one source. The environment and `.env` files share them.

use super::filter::{Filter, Target};
use super::is_empty_variable;
use super::service_links::Services;
use crate::format::entries::{EntryId, Marks, Store};
use crate::report::messages::variables::VariableMessage;
use crate::report::secrecy::Shown;
use crate::report::{Problem, Severity};
use crate::schema::KeySyntax;
use crate::schema::without_file_suffix;
use crate::source::Reading;
use crate::source::environment::comparable;
use std::collections::{HashMap, HashSet};

/// The most service links that a warning names.
const NAMED_LINKS: usize = 32;

/// Collects the variables of one source, and then withdraws those that must set nothing.
pub(super) struct Selection<'a> {
    pub filter: &'a Filter<'a>,
    services: Services,
    /// The variables that `env = "NAME"` names, each with its place among those of its field.
    choices: Vec<(EntryId, usize)>,
    /// The variables `NAME_FILE` whose `NAME` is no secret.
    unread_files: Vec<EntryId>,
}

/// Why a load keeps a variable.
pub(super) enum VariableRole {
    Sets(Target),
    /// It is `NAME_FILE`, and `NAME` is no secret.
    NamesUnreadFile,
}

impl<'a> Selection<'a> {
    pub fn new(filter: &'a Filter<'a>) -> Self {
        Self {
            filter,
            services: Services::default(),
            choices: Vec::new(),
            unread_files: Vec::new(),
        }
    }

    /// What a variable is to the load, or `None` if it is not ours. Call this for every variable of the
    /// source, since those of others tell which Services exist.
    pub fn role(&mut self, name: &str) -> Option<VariableRole> {
        self.services.notice(name);
        match self.filter.unread_file(name) {
            Some(_) => Some(VariableRole::NamesUnreadFile),
            None => self.filter.target(name).map(VariableRole::Sets),
        }
    }

    /// Gives an entry its key. Until then, its key is the whole name of the variable.
    pub fn add(&mut self, store: &mut Store, entry: EntryId, role: VariableRole) {
        let name = store[entry].key;
        match role {
            VariableRole::Sets(Target::Tail(offset)) => {
                store[entry].key = name.part(offset..name.len())
            }
            VariableRole::Sets(Target::Named { key, choice }) => {
                store[entry].key = store.add_text(&key);
                store[entry].marks |= Marks::RENAMED;
                self.choices.extend(choice.map(|choice| (entry, choice)));
            }
            VariableRole::NamesUnreadFile => self.unread_files.push(entry),
        }
    }

    /// Applies the rules to the entries of `table`, once they are all there.
    pub fn finish(self, reading: &mut Reading<'_>, table: EntryId) {
        self.withdraw_service_links(reading, table);
        self.withdraw_later_choices(&mut reading.contents.store);
        self.withdraw_unread_files(reading, table);
    }

    fn withdraw_service_links(&self, reading: &mut Reading<'_>, table: EntryId) {
        if self.services.is_empty() {
            return;
        }
        let store = &mut reading.contents.store;
        let is_link = |&entry: &EntryId| {
            let (name, key) = (name_of(store, entry), store.key(entry));
            let is_declared = || {
                reading
                    .graph
                    .find_declared(key, KeySyntax::Variables)
                    .is_some()
            };
            !self.filter.is_named(name)
                && self
                    .services
                    .is_link(name, store.text(entry).expose(), is_declared)
        };
        let links: Vec<EntryId> = remaining(store, table).filter(is_link).collect();
        links.iter().for_each(|&link| withdraw(store, link));
        if let Some(&first) = links.first() {
            let names = links.iter().take(NAMED_LINKS);
            let names = names
                .map(|&link| Shown::name(name_of(store, link)))
                .collect();
            let problem = Problem::of(VariableMessage::ServiceLinks { names });
            let problem = reading.contents.near_key(problem, first);
            reading.contents.problems.push(problem);
        }
    }

    /// Of the variables that one field names, the first that is set wins, and an empty one is not set.
    fn withdraw_later_choices(&self, store: &mut Store) {
        if self.choices.len() < 2 {
            return;
        }
        let key_of = |store: &Store, entry| {
            let key = store.key(entry);
            without_file_suffix(key)
                .filter(|_| self.filter.secret_of_file(key).is_some())
                .unwrap_or(key)
                .to_owned()
        };
        let merit = |store: &Store, entry: EntryId, choice: usize| {
            let key: String = key_of(store, entry);
            let names_file = key != store.key(entry);
            let is_empty = is_empty_variable(self.filter.graph, store, entry, &key, names_file);
            (is_empty, choice)
        };
        let mut best = HashMap::new();
        for &(entry, choice) in &self.choices {
            if !store[entry].marks.contains(Marks::MOVED) {
                let own = merit(store, entry, choice);
                let known = best.entry(key_of(store, entry)).or_insert(own);
                *known = own.min(*known);
            }
        }
        for &(entry, choice) in &self.choices {
            if best
                .get(&key_of(store, entry))
                .is_some_and(|&(_, best)| best != choice)
            {
                withdraw(store, entry);
            }
        }
    }

    fn withdraw_unread_files(&self, reading: &mut Reading<'_>, table: EntryId) {
        if self.unread_files.is_empty() {
            return;
        }
        let store = &reading.contents.store;
        let set = remaining(store, table).filter(|&entry| !is_empty(store, entry));
        let set: HashSet<String> = set
            .map(|entry| comparable(name_of(store, entry)).into())
            .collect();
        for &entry in &self.unread_files {
            let store = &mut reading.contents.store;
            let counts = !store[entry].marks.contains(Marks::MOVED) && !is_empty(store, entry);
            withdraw(store, entry);
            let name = name_of(store, entry);
            let stem = without_file_suffix(name).unwrap_or(name);
            // If `NAME` is set too, `NAME_FILE` may be meant for another program, unless it has our
            // prefix.
            let is_surprise =
                !set.contains(&*comparable(stem)) || self.filter.target(name).is_some();
            if let Some(severity) = reading.unknown.severity(name, Severity::Warning)
                && counts
                && is_surprise
            {
                let message = VariableMessage::FileNotRead {
                    name: Shown::name(stem),
                    severity,
                };
                let problem = Problem::of(message).about(&Shown::name(name));
                let problem = reading.contents.at_key(problem, entry);
                reading.contents.problems.push(problem);
            }
        }
    }
}

/// The whole name of an entry's variable.
pub(super) fn name_of(store: &Store, entry: EntryId) -> &str {
    &store[store[entry].key_at]
}

/// Takes an entry out of its table, so that it sets nothing.
pub(super) fn withdraw(store: &mut Store, entry: EntryId) {
    store[entry].marks |= Marks::MOVED;
}

/// The entries of a table that have not been withdrawn.
pub(super) fn remaining(store: &Store, table: EntryId) -> impl Iterator<Item = EntryId> {
    (store.children(table)).filter(|&entry| !store[entry].marks.contains(Marks::MOVED))
}

fn is_empty(store: &Store, entry: EntryId) -> bool {
    store.text(entry).expose().is_empty() && !store[entry].marks.contains(Marks::QUOTED)
}
