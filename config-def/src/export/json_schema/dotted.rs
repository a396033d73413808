//! The keys that one table accepts: its own, and the dotted keys that lead into the tables below it.

use super::pattern::{self, literally};
use super::tables::{KeyTables, PatternStep, TableId};
use super::{Definitions, table_reference};
use crate::name;
use crate::schema::Json;
use std::collections::{HashMap, VecDeque};

/// The most dotted keys that are spelled out for the top level, and for any other table. What lies
/// beyond passes unchecked when it is written as one dotted key, and is checked when it is nested.
const MOST_ROOT_KEYS: usize = 5000;
const MOST_KEYS: usize = 200;
/// The most ways to one shared table that are spelled out.
const MOST_WAYS: usize = 4;
/// The most indexes and names of entries in a dotted key that is spelled out.
const MOST_CHOSEN_STEPS: usize = 1;

/// The way from a table down to a key in it.
#[derive(Clone, Default)]
struct DottedKey {
    /// There is none past an item or an entry.
    name: Option<String>,
    pattern: String,
    /// As `pattern`, but the name of an entry may have dots. It is empty until there is an entry.
    loose_pattern: String,
    /// Editors complete the key: it is neither internal nor a deprecated alias.
    is_offered: bool,
    chosen_steps: usize,
    /// The tables on the way.
    through: Vec<TableId>,
}

/// The keys that one table accepts.
#[derive(Default)]
pub(super) struct Accepted {
    pub properties: Vec<(String, Json)>,
    pub patterns: Vec<(String, Json)>,
}

impl Definitions<'_> {
    /// The keys that a file may have at its top level besides the declared ones.
    fn accept_file_keys(&self, id: TableId, accepted: &mut Accepted) {
        let anything = || Json::bare(&true);
        if accepted.properties.iter().all(|(key, _)| key != "$schema") {
            let text = Json::object(vec![("type", Json::text("string"))]);
            accepted.properties.push(("$schema".into(), text));
        }
        if !self.tables.tables[id]
            .steps
            .iter()
            .any(|(step, ..)| *step == PatternStep::Word("profiles"))
        {
            let profile = Json::object(table_reference(KeyTables::ROOT));
            accepted.patterns.push((
                "^profiles$".into(),
                Json::object(vec![("additionalProperties", profile)]),
            ));
            accepted.patterns.push((r"^profiles\.".into(), anything()));
        }
        let ignored = self.schema.facts().ignored.iter();
        accepted
            .patterns
            .extend(ignored.map(|glob| (pattern::of_ignored(glob), anything())));
    }

    /// The keys of a table, and the dotted keys that lead on from them, nearest first.
    pub(super) fn accepted(&self, start: TableId) -> Accepted {
        let KeyTables { tables, slots, .. } = &self.tables;
        let most = match &tables[start] {
            table if table.is_root => MOST_ROOT_KEYS,
            // Hardly anybody writes a list as a table of dotted keys that start with an index.
            table if matches!(table.steps[..], [(PatternStep::Item, ..)]) => 0,
            _ => MOST_KEYS,
        };
        let mut accepted = Accepted::default();
        let here = DottedKey {
            name: Some(String::new()),
            is_offered: true,
            ..DottedKey::default()
        };
        let mut pending = VecDeque::from([(start, here)]);
        let mut ways = HashMap::<TableId, usize>::new();
        while let Some((id, above)) = pending.pop_front() {
            let table = &tables[id];
            // Every pattern that matches a key applies to it, so none can be for any entry where
            // there are declared keys too.
            let entry_is_alone = table.steps.len() == 1 && !table.is_open;
            let ways = *ways.entry(id).and_modify(|count| *count += 1).or_insert(1);
            let is_too_far = above.through.contains(&id)
                || ways > MOST_WAYS
                || above.chosen_steps > MOST_CHOSEN_STEPS
                || accepted.properties.len() + accepted.patterns.len() >= most;
            if !above.through.is_empty()
                && (is_too_far || table.is_open || (table.entry().is_some() && !entry_is_alone))
            {
                accepted.patterns.push((
                    format!(r"^{}[.\[]", above.widest_pattern()),
                    Json::bare(&true),
                ));
                if is_too_far {
                    continue;
                }
            }
            for &(step, slot, is_offered) in table
                .steps
                .iter()
                .filter(|(step, ..)| *step != PatternStep::Entry || entry_is_alone)
            {
                let path = above.then(id, step, is_offered);
                let below = slots[slot].table;
                // A name with dots is one entry, unless the entry has keys of its own.
                if step == PatternStep::Entry
                    && below.is_none_or(|below| {
                        tables[below].entry().is_some() && tables[below].steps.len() == 1
                    })
                {
                    let pattern = format!(r"^{}[.\[]", above.pattern);
                    accepted.patterns.extend(
                        (!above.through.is_empty()).then(|| (pattern, self.slot_reference(slot))),
                    );
                    continue;
                }
                match path.name.clone().filter(|_| path.is_offered) {
                    Some(name) => accepted.properties.push((name, self.slot_reference(slot))),
                    None => accepted
                        .patterns
                        .push((format!("^{}$", path.pattern), self.slot_reference(slot))),
                }
                if !path.loose_pattern.is_empty() && step != PatternStep::Entry {
                    accepted
                        .patterns
                        .push((format!("^{}$", path.loose_pattern), Json::bare(&true)));
                }
                pending.extend(below.map(|below| (below, path)));
            }
        }
        if tables[start].is_root {
            self.accept_file_keys(start, &mut accepted);
        }
        accepted
    }
}

impl DottedKey {
    fn then(&self, table: TableId, step: PatternStep<'_>, is_offered: bool) -> Self {
        let dot = if self.through.is_empty() { "" } else { r"\." };
        let (name, pattern) = match step {
            PatternStep::Word(word) => (
                self.name.as_ref().map(|name| name::join(name, word)),
                format!("{dot}{}", literally(word)),
            ),
            PatternStep::Item => (None, format!(r"({dot}[0-9]+|\[[0-9]+\])")),
            PatternStep::Entry => (None, format!("{dot}[^.]+")),
        };
        let loose_pattern = match step {
            PatternStep::Entry => format!(r"{}({dot}.+|\[.+\])", self.widest_pattern()),
            _ if self.loose_pattern.is_empty() => String::new(),
            _ => format!("{}{pattern}", self.loose_pattern),
        };
        Self {
            name,
            pattern: format!("{}{pattern}", self.pattern),
            loose_pattern,
            is_offered: self.is_offered && is_offered,
            chosen_steps: self.chosen_steps + usize::from(!matches!(step, PatternStep::Word(_))),
            through: [&self.through[..], &[table]].concat(),
        }
    }

    fn widest_pattern(&self) -> &str {
        if self.loose_pattern.is_empty() {
            &self.pattern
        } else {
            &self.loose_pattern
        }
    }
}
