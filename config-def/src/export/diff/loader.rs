//! Compares the ways in which values arrive: variables, flags, and what a loader adds.

use super::Impact::{Behaviour, Breaking, Compatible};
use super::comparison::{Comparison, Pair, listed};
use super::scope::Member;
use crate::declare::Written;
use crate::name;
use crate::report::secrecy::HIDDEN;
use crate::scalar::Unit;
use crate::schema::{DefaultValue, KeySyntax, Kind, Schema, Unknown};
use std::collections::{BTreeMap, BTreeSet};

/// A flag of a key.
struct TypedFlag<'a> {
    /// With its dashes.
    name: String,
    bare: Option<&'a str>,
    count: bool,
}

fn flags_of<'a>(schema: &'a Schema, key: &Member<'a>) -> Vec<TypedFlag<'a>> {
    let own = key.slot.attributes();
    let declared = own
        .flag_names(&key.slot.key)
        .into_iter()
        .map(|name| TypedFlag {
            name,
            bare: own.bare.as_deref(),
            count: own.count,
        });
    let mapped = schema
        .facts()
        .flags
        .iter()
        .filter(|flag| flag.key == key.slot.key);
    let mapped = mapped.flat_map(|flag| {
        (flag.spellings()).map(|name| TypedFlag {
            name,
            bare: flag.bare.as_deref(),
            count: flag.count,
        })
    });
    declared.chain(mapped).collect()
}

/// A tool's defaults that cannot be taken key by key: a null or a reference for a whole section.
fn section_defaults(schema: &Schema) -> BTreeMap<&str, &str> {
    let (graph, defaults) = (schema.graph(), schema.facts().defaults.iter());
    let texts = defaults.filter_map(|(key, value)| {
        graph.section_of(graph.find(key, KeySyntax::Keys)?.ty)?;
        match value {
            DefaultValue::Literal(Written::Null) => Some((&**key, "null")),
            DefaultValue::Literal(value) => Some((&**key, value.as_text()?)),
            DefaultValue::Computed | DefaultValue::Withheld => None,
        }
    });
    texts.collect()
}

/// An exported schema hides a secret, and then only says that there is a value.
fn is_same_text(old: Option<&str>, new: Option<&str>) -> bool {
    let is_hidden = |(old, new): (&str, &str)| old.contains(HIDDEN) || new.contains(HIDDEN);
    old == new || old.zip(new).is_some_and(is_hidden)
}

/// The variables of a key, in the order in which they are tried.
fn variables_of(schema: &Schema, key: &Member<'_>) -> Vec<String> {
    (schema.graph()).variables_of(Some(key.slot.field), &key.slot.key, schema.env_prefix())
}

impl<'a> Comparison<'a> {
    pub fn compare_loaders(&mut self) {
        let (old, new) = (self.old.facts(), self.new.facts());
        match (self.old.env_prefix(), self.new.env_prefix()) {
            (was, is) if was == is => {}
            (Some(was), Some(is)) => {
                self.note(
                    "",
                    Breaking,
                    format!("The prefix of variables changes from `{was}_` to `{is}_`."),
                );
            }
            (Some(was), None) => self.note(
                "",
                Breaking,
                format!("Variables under `{was}_` are no longer read."),
            ),
            (None, is) => {
                self.note(
                    "",
                    Compatible,
                    format!(
                        "Variables under `{}_` are now read.",
                        is.unwrap_or_default()
                    ),
                );
            }
        }
        // A flattened map in the root used to get the names that now have a meaning of their own.
        let graph = self.old.graph();
        let was_taken = |key: &str| graph.find(key, KeySyntax::Keys).is_some();
        if old.includes != new.includes {
            if let Some(key) = &old.includes {
                self.note(key, Breaking, "It no longer includes other files.");
            }
            if let Some(key) = &new.includes {
                let impact = if was_taken(key) {
                    Behaviour
                } else {
                    Compatible
                };
                self.note(key, impact, "It now includes other files.");
            }
        }
        let [had_profiles, has_profiles] =
            [old, new].map(|it| it.profile.is_some() || it.profile_key.is_some());
        match (had_profiles, has_profiles) {
            (true, false) => self.note("", Breaking, "Files can no longer have profiles."),
            (false, true) => {
                let changes_values = was_taken("profiles.name.key")
                    || new.profile.is_some()
                    || !old.ignored.is_empty()
                    || new.profile_key.as_deref().is_some_and(was_taken);
                self.note(
                    "",
                    if changes_values {
                        Behaviour
                    } else {
                        Compatible
                    },
                    "Files can now have profiles.",
                );
            }
            _ if (&old.profile, &old.profile_key) != (&new.profile, &new.profile_key) => {
                self.note("", Behaviour, "The profile is chosen in another way.");
            }
            _ => {}
        }
        let [before, after] = [self.old, self.new].map(section_defaults);
        for key in BTreeSet::from_iter(before.keys().chain(after.keys())) {
            let [was, is] = [&before, &after].map(|texts| texts.get(key).copied());
            if !is_same_text(was, is) {
                self.note(key, Behaviour, "The default of the whole section changes.");
            }
        }
        for pattern in old.ignored.iter().filter(|it| !new.ignored.contains(it)) {
            self.note(pattern, Breaking, "Such names are no longer ignored.");
        }
        for pattern in new.ignored.iter().filter(|it| !old.ignored.contains(it)) {
            let has_rest = graph.fields().any(|id| {
                graph[id].is_flattened() && matches!(graph[graph[id].ty].kind, Kind::Map(_))
            });
            self.note(
                pattern,
                if has_rest { Behaviour } else { Compatible },
                "Such names are now ignored.",
            );
        }
        if old.prefix_overrides != new.prefix_overrides {
            let is_gone = |prefix| !new.prefix_overrides.contains(prefix);
            let impact = if old.prefix_overrides.iter().any(is_gone) {
                Breaking
            } else {
                Behaviour
            };
            let [was, is] = [old, new].map(|it| match it.prefix_overrides.is_empty() {
                true => "none".into(),
                false => listed(&it.prefix_overrides),
            });
            self.note(
                "",
                impact,
                format!("The prefixes that override keys change from {was} to {is}."),
            );
        }
        let [was, is] = [old, new].map(|it| match it.unknown_keys {
            Some(Unknown::Ignore) => (0, "Unknown keys are now skipped."),
            Some(Unknown::Warn) => (1, "Unknown keys now give a warning."),
            None => (
                2,
                "Unknown keys are now errors, and most unknown variables give a warning.",
            ),
            Some(Unknown::Error) => (3, "Unknown keys and variables are now errors."),
        });
        if was != is {
            self.note(
                "",
                if is.0 > was.0.max(1) {
                    Breaking
                } else {
                    Compatible
                },
                is.1,
            );
        }
        match (old.references, new.references) {
            (true, false) => self.note(
                "",
                Breaking,
                "References such as `${env:NAME}` are no longer resolved.",
            ),
            (false, true) => self.note(
                "",
                Behaviour,
                "References such as `${NAME}` are now resolved.",
            ),
            _ => {}
        }
    }

    pub fn old_reads_variable_for(&self, old: &Member<'_>) -> bool {
        !variables_of(self.old, old).is_empty()
    }

    /// Only a key that is in no list, map or enum has flags and variables of its own.
    pub fn compare_flags_and_variables(
        &mut self,
        old: &Member<'a>,
        new: &Member<'a>,
        pair: &mut Pair<'a>,
    ) {
        let key = &new.label;
        let implied_units =
            |name: &str| [old, new].map(|key| Unit::of_key(name).or(key.spellings[0].unit));
        let (before, after) = (flags_of(self.old, old), flags_of(self.new, new));
        for was in &before {
            let name = &was.name;
            pair.implied_units.push(implied_units(name));
            let (impact, sentence) = match after.iter().find(|is| is.name == *name) {
                None => (Breaking, format!("The flag `{name}` is gone.")),
                Some(is) if is.count == was.count && is_same_text(was.bare, is.bare) => {
                    continue;
                }
                Some(is) if is.count != was.count => (
                    Breaking,
                    format!("The flag `{name}` is typed in another way."),
                ),
                Some(TypedFlag { bare: None, .. }) => {
                    (Breaking, format!("The flag `{name}` now needs a value."))
                }
                Some(_) if was.bare.is_none() => (
                    Compatible,
                    format!("The flag `{name}` can now be typed alone."),
                ),
                Some(_) => (
                    Behaviour,
                    format!("The flag `{name}` alone now gives another value."),
                ),
            };
            self.note(key, impact, sentence);
        }
        for is in after
            .iter()
            .filter(|is| before.iter().all(|was| was.name != is.name))
        {
            self.note(key, Compatible, format!("The flag `{}` is new.", is.name));
        }

        // The variable under a prefix follows the names of its key, which are compared anyway.
        let own = |schema: &Schema, key: &Member<'_>| {
            let prefixed = schema
                .env_prefix()
                .map(|prefix| name::variable(prefix, &key.slot.key));
            let mut variables = variables_of(schema, key);
            variables.retain(|name| Some(name) != prefixed.as_ref());
            variables
        };
        let (before, after) = (variables_of(self.old, old), variables_of(self.new, new));
        for name in own(self.old, old) {
            if !after.contains(&name) {
                self.note(key, Breaking, format!("The variable `{name}` is gone."));
            }
            pair.implied_units.push(implied_units(&name));
        }
        for name in own(self.new, new)
            .iter()
            .filter(|name| !before.contains(name))
        {
            let below = self
                .old
                .env_prefix()
                .and_then(|prefix| name::below_prefix(name, prefix));
            let found = below.and_then(|key| self.old.graph().find(key, KeySyntax::Variables));
            match found.filter(|found| found.field != old.slot.field) {
                Some(_) => self.note(
                    key,
                    Behaviour,
                    format!("The variable `{name}` used to set another key."),
                ),
                None => self.note(key, Compatible, format!("The variable `{name}` is new.")),
            }
        }
        let kept = |these: &[String], others: &[String]| {
            Vec::from_iter(these.iter().filter(|it| others.contains(it)).cloned())
        };
        if kept(&before, &after) != kept(&after, &before) {
            self.note(key, Behaviour, "Its variables are tried in another order.");
        }
    }
}
