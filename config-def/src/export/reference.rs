//! The tables of a reference, before any markup. Each renderer only spells them.

use super::prose::Prose;
use crate::declare::Importance;
use crate::name;
use crate::scalar::{Numeric, Unit};
use crate::schema::{
    Json, KeyInfo, ListedPart, Schema, SectionPresence, ShownDefault, ShownValue, is_unprintable,
    quoted,
};

pub(super) const COLUMNS: [&str; 7] = [
    "Name",
    "Description",
    "Type",
    "Default",
    "Valid Values",
    "Importance",
    "Environment",
];

pub(super) struct KeyReference<'a> {
    pub tables: Vec<Table<'a>>,
    /// A note on each nested section that has docs.
    sections: Vec<Prose>,
    /// The advice for each key that an earlier release had.
    removed: Vec<Prose>,
}

/// The keys of one group.
pub(super) struct Table<'a> {
    /// It is empty for the keys that have no group.
    pub title: Prose,
    pub rows: Vec<KeyRow<'a>>,
}

pub(super) struct KeyRow<'a> {
    pub key: &'a KeyInfo,
    /// One for each of [`COLUMNS`].
    pub cells: [Prose; COLUMNS.len()],
}

impl<'a> KeyReference<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let mut shown: Vec<_> = schema.keys().iter().filter(|k| !k.is_internal()).collect();
        let mut groups = vec![None];
        for key in &shown {
            if !groups.contains(&key.group()) {
                groups.push(key.group());
            }
        }
        shown.sort_by_cached_key(|key| rank(schema.keys(), key));
        let table = |group: Option<&str>| {
            let mut title = Prose::default();
            title.text(group.unwrap_or_default().trim());
            let keys = shown.iter().filter(|key| key.group() == group);
            let rows: Vec<_> = keys.map(|key| row(key)).collect();
            (!rows.is_empty()).then_some(Table { title, rows })
        };
        let graph = schema.graph();
        let documented = |(part, _): (&ListedPart, _)| {
            let (field, doc) = (&graph[part.field], graph.doc_of(part.field));
            let is_listed = !field.name.is_empty() && field.ty == part.ty && !part.internal;
            (is_listed && !doc.is_empty()).then(|| section_note(part, doc))
        };
        let advice = |(key, advice): (String, &str)| {
            let mut prose = Prose::default();
            prose.code(&key).text(": ").doc(advice);
            prose
        };
        Self {
            tables: groups.into_iter().filter_map(table).collect(),
            sections: schema
                .listing()
                .root
                .sections(graph)
                .into_iter()
                .filter_map(documented)
                .collect(),
            removed: schema.removed_keys().into_iter().map(advice).collect(),
        }
    }

    /// The lists that follow the tables, each with its title.
    pub fn lists(&self) -> impl Iterator<Item = (&'static str, &[Prose])> {
        let lists = [
            ("Sections", &self.sections[..]),
            ("Removed keys", &self.removed[..]),
        ];
        lists.into_iter().filter(|(_, notes)| !notes.is_empty())
    }
}

/// A key's place among the keys beside it: the fields compare in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey<'a> {
    variant: Option<&'a str>,
    order: i64,
    optional: bool,
    importance: Importance,
    name: &'a str,
}

/// The sort keys of all that holds a key and then its own, so that it stays below its holder.
fn rank<'a>(keys: &'a [KeyInfo], key: &'a KeyInfo) -> Vec<SortKey<'a>> {
    let holder = key.holder();
    let mut ranks = holder.map_or(Vec::new(), |holder| rank(keys, &keys[holder]));
    ranks.push(SortKey {
        variant: key.variant().map(|(_, name)| name),
        order: key.order().map_or(i64::MAX, i64::from),
        optional: !(key.is_required() || (key.required_in().is_some() && holder.is_some())),
        importance: key.importance().unwrap_or(Importance::Medium),
        name: key.name(),
    });
    ranks
}

fn row(key: &KeyInfo) -> KeyRow<'_> {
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
    if let Some(example) = key.shown_example() {
        about.line().text("Example: ").code(&unmistakable(example));
    }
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
    KeyRow { key, cells }
}

/// A key's docs, with its deprecation, its variant, the docs of its values and its other names.
pub(super) fn description(key: &KeyInfo) -> Prose {
    let mut prose = Prose::default();
    if let Some(why) = key.deprecated() {
        prose.mark("Deprecated:").text(" ").doc(why.trim());
    }
    if let Some((picker, variant)) = key.variant() {
        if picker.is_empty() || key.is_in_untagged_variant() {
            prose
                .line()
                .text("Only in the ")
                .code(variant)
                .text(" form.");
        } else {
            prose.line().text("Only when ").code(picker).text(" is ");
            prose.code(variant).text(".");
        }
    }
    prose.line().doc(key.doc());
    if let Some(first) = key.repeats() {
        same_keys(prose.line().text("It"), first);
    }
    for choice in key.documented_choices() {
        prose
            .line()
            .code(choice.name())
            .text(": ")
            .doc(choice.doc());
        if let Some(why) = choice.deprecated() {
            prose.text(if choice.doc().is_empty() { "" } else { " " });
            prose.mark("Deprecated:").text(" ").doc(why);
        }
    }
    if let Some(section) = key.shorthand_of() {
        prose
            .line()
            .text("A single value for ")
            .code(section)
            .text(" sets this key.");
    }
    if let Some(release) = key.since() {
        prose.line().text("Since ").text(release).text(".");
    }
    if key.is_trusted() {
        prose.line().text("A project's files cannot set it.");
    }
    if key.needs_restart() {
        prose.line().text("A change needs a restart.");
    }
    prose.names("Also written", &key.aliases());
    prose.names("Deprecated name", &key.deprecated_aliases());
    prose
}

/// Ends a sentence about a key whose type is listed at the key `first`.
pub(super) fn same_keys(subject: &mut Prose, first: &str) {
    subject.text(" has the same keys as ");
    match first {
        "" => subject.text("the top level."),
        _ => subject.code(first).text("."),
    };
}

/// The default with its human form, or else whether the key is required.
pub(super) fn default_of(key: &KeyInfo) -> Prose {
    let mut prose = Prose::default();
    match (key.shown_default(), key.required_in()) {
        (Some(ShownDefault::Described(words)), _) => prose.mark(words.trim()),
        (Some(ShownDefault::Value(value)), _) => match in_human_units(key, &value.text) {
            Some(human) => prose.text(&format!("{} ({human})", value.text)),
            None if key.numeric().is_some() && value.whole().is_some() => prose.text(&value.text),
            None => prose.code(&unmistakable(value)),
        },
        (None, Some(holder)) => prose.mark("required").text(" in ").code(holder),
        (None, _) if key.is_required() => prose.mark("required"),
        (None, _) => &mut prose,
    };
    prose
}

/// A value's text, in quotes where it would be unclear where it starts and ends.
fn unmistakable(ShownValue { data, text }: &ShownValue) -> String {
    match data {
        Json::List(items) if items.is_empty() => "[]".into(),
        _ if text.is_empty() || text.trim() != text || text.contains(is_unprintable) => {
            quoted(text)
        }
        _ => text.clone(),
    }
}

/// A bare number in the units that people count in, where that says more. An integer has the unit
/// that its name ends in.
pub(super) fn in_human_units(key: &KeyInfo, text: &str) -> Option<String> {
    let count: u64 = text.parse().ok().filter(|&count| count > 0)?;
    let last_word = &key.name()[name::last_word_start(key.name())..];
    let (numeric, unit) = match key.numeric()? {
        (numeric @ (Numeric::Duration | Numeric::Size), unit) => (numeric, unit),
        _ if last_word.eq_ignore_ascii_case("bytes") => (Numeric::Size, None),
        _ => (Numeric::Duration, Some(Unit::of_key(key.name())?)),
    };
    let human = numeric.human(numeric.read(text, unit).ok()?);
    // A long run of days, hours and minutes, such as that of `i64::MAX`, helps nobody.
    let is_brief = human.split(' ').count() <= 4;
    (is_brief && !human.starts_with(&format!("{count} "))).then_some(human)
}

pub(super) fn section_note(section: &ListedPart, doc: &str) -> Prose {
    let mut prose = Prose::default();
    prose.code(&section.key);
    prose.text(if section.presence == SectionPresence::Optional {
        " (optional)"
    } else {
        ""
    });
    prose.text(if doc.is_empty() { "" } else { ": " });
    prose.doc(doc);
    prose
}
