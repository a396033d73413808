//! The tables of a reference, before any markup. Each renderer only spells them.

use super::key::KeyInfo;
use super::prose::Prose;
use super::walk::{Listing, SectionInfo};
use crate::declare::Importance;

pub(super) const COLUMNS: [&str; 7] = [
    "Name",
    "Description",
    "Type",
    "Default",
    "Valid Values",
    "Importance",
    "Environment",
];

pub(super) struct Reference<'a> {
    pub tables: Vec<Table<'a>>,
    /// A note on each nested section that has docs.
    pub sections: Vec<Prose>,
}

/// The keys of one group.
pub(super) struct Table<'a> {
    /// It is empty for the keys that have no group.
    pub title: Prose,
    pub rows: Vec<Row<'a>>,
}

pub(super) struct Row<'a> {
    pub key: &'a KeyInfo,
    /// One for each of [`COLUMNS`].
    pub cells: [Prose; COLUMNS.len()],
}

impl<'a> Reference<'a> {
    pub fn new(listing: &'a Listing) -> Self {
        let mut shown: Vec<_> = listing.keys.iter().filter(|k| !k.is_internal()).collect();
        let mut groups = vec![None];
        for key in &shown {
            if !groups.contains(&key.group()) {
                groups.push(key.group());
            }
        }
        shown.sort_by_cached_key(|key| rank(&listing.keys, key));
        let table = |group: Option<&str>| {
            let mut title = Prose::default();
            title.text(group.unwrap_or_default().trim());
            let keys = shown.iter().filter(|key| key.group() == group);
            let rows: Vec<_> = keys.map(|key| row(key)).collect();
            (!rows.is_empty()).then_some(Table { title, rows })
        };
        let documented = listing.sections.iter().filter(|s| !s.doc.is_empty());
        Self {
            tables: groups.into_iter().filter_map(table).collect(),
            sections: documented.map(section_note).collect(),
        }
    }
}

/// A key's place among the keys beside it: the fields compare in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank<'a> {
    variant: Option<&'a str>,
    order: i64,
    optional: bool,
    importance: Importance,
    name: &'a str,
}

/// The ranks of all that holds a key and then its own, so that it stays below its holder.
fn rank<'a>(keys: &'a [KeyInfo], key: &'a KeyInfo) -> Vec<Rank<'a>> {
    let holder = key.place.holder;
    let mut ranks = holder.map_or(Vec::new(), |holder| rank(keys, &keys[holder]));
    ranks.push(Rank {
        variant: key.variant().map(|(_, name)| name),
        order: key.order().map_or(i64::MAX, i64::from),
        optional: !(key.is_required() || (key.needs_value && holder.is_some())),
        importance: key.importance().unwrap_or(Importance::Medium),
        name: key.name(),
    });
    ranks
}

fn row(key: &KeyInfo) -> Row<'_> {
    let mut cells: [Prose; COLUMNS.len()] = Default::default();
    let [
        name,
        about,
        type_name,
        default,
        valid,
        importance,
        variables,
    ] = &mut cells;
    name.code(key.name());
    *about = description(key);
    let flags: Vec<_> = key.flags().iter().map(String::as_str).collect();
    about.names(if flags.len() > 1 { "Flags" } else { "Flag" }, &flags);
    type_name.text(&key.type_name());
    *default = default_of(key);
    valid.text(&key.valid_values());
    importance.text(match key.importance() {
        Some(Importance::High) => "high",
        Some(Importance::Medium) => "medium",
        Some(Importance::Low) => "low",
        None => "",
    });
    for variable in key.variables() {
        variables.line().code(variable);
    }
    Row { key, cells }
}

/// A key's docs, with its deprecation, its variant, the docs of its values and its other names.
pub(super) fn description(key: &KeyInfo) -> Prose {
    let mut prose = Prose::default();
    if let Some(why) = key.deprecated() {
        prose.mark("Deprecated:").text(" ").doc(why.trim());
    }
    if let Some((picker, variant)) = key.variant() {
        prose.line().text("Only when ").code(picker).text(" is ");
        prose.code(variant).text(".");
    }
    prose.line().doc(key.doc());
    for choice in key.choices() {
        if !choice.doc.is_empty() || choice.deprecated.is_some() {
            prose.line().code(choice.name).text(": ").doc(choice.doc);
        }
        if let Some(why) = choice.deprecated {
            prose.text(if choice.doc.is_empty() { "" } else { " " });
            prose.mark("Deprecated:").text(" ").doc(why);
        }
    }
    if key.needs_restart() {
        prose.line().text("A change needs a restart.");
    }
    prose.names("Also written", &key.aliases());
    prose.names("Deprecated name", &key.deprecated_aliases());
    prose
}

/// The default with its human form, or else whether the key is required.
pub(super) fn default_of(key: &KeyInfo) -> Prose {
    let mut prose = Prose::default();
    match (&key.default, key.required_in()) {
        (Some(default), _) => match (&default.human, default.is_number) {
            (Some(human), _) => prose.text(&format!("{} ({human})", default.text)),
            (None, true) => prose.text(&default.text),
            (None, false) => prose.code(&default.unmistakable()),
        },
        (None, Some(holder)) => prose.mark("required").text(" in ").code(holder),
        (None, _) if key.needs_value => prose.mark("required"),
        (None, _) => &mut prose,
    };
    prose
}

pub(super) fn section_note(section: &SectionInfo) -> Prose {
    let mut prose = Prose::default();
    prose.code(&section.name);
    prose.text(if section.optional { " (optional)" } else { "" });
    prose.text(if section.doc.is_empty() { "" } else { ": " });
    prose.doc(section.doc);
    prose
}
