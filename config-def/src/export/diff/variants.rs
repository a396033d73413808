//! Compares two enums whose variants are picked by name.

use super::Impact::{Behaviour, Breaking, Compatible};
use super::comparison::{Comparison, Pair, Slot, listed};
use super::entry_names::MOVES_THE_END;
use super::scope::KeyScope;
use crate::name;
use crate::schema::{Assembly, Enum, FieldId, Graph, Schema, Tagging, Variant};
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

/// What all spellings of a variant's name share when they match loosely.
pub(super) fn loose(name: &str) -> String {
    let letters = name.chars().filter(|c| !matches!(c, '-' | '_'));
    let sign = name.starts_with('-').then_some('-');
    sign.into_iter()
        .chain(letters)
        .collect::<String>()
        .to_ascii_lowercase()
}

/// How many variants match each loose spelling. A spelling that matches several picks none.
fn loose_counts(of: &Enum) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for variant in &of.variants {
        for spelling in variant.names().map(loose).collect::<HashSet<_>>() {
            *counts.entry(spelling).or_default() += 1;
        }
    }
    counts
}

fn tagging_in_words(tagging: &Tagging) -> String {
    match tagging {
        Tagging::External => "its name".into(),
        Tagging::Internal { tag } => format!("the key `{tag}`"),
        Tagging::Adjacent { tag, content } => {
            format!("the key `{tag}`, with its data in `{content}`")
        }
        Tagging::Untagged => "its shape".into(),
    }
}

impl<'a> Comparison<'a> {
    pub fn compare_enums(&mut self, pair: &Pair<'a>, old: &'a Enum, new: &'a Enum) {
        let [was, is] = [old, new].map(|of| tagging_in_words(&of.tagging));
        if name::fold(&was) != name::fold(&is) {
            let sentence = format!("A variant is now picked by {is}, not by {was}.");
            return self.note(&pair.new.key, Breaking, sentence);
        }
        let names = |of: &Enum| of.variants.iter().flat_map(|it| it.names()).count();
        if !self.spend(names(old).saturating_mul(names(new)) / 16) {
            return;
        }
        // As in the docs, the names of the variants are the values of the tag.
        let key = &name::join(&pair.new.key, new.tagging.tag().unwrap_or_default());
        if new.payloads().next().is_none() {
            self.compare_secrecy(pair);
        }
        let successors = self.compare_variant_names(pair, key, old, new);
        for &(was, is) in &successors {
            let (before, after) = (&old.variants[was], &new.variants[is]);
            let name = listed([&after.name]);
            if let (None, Some(why)) = (&before.deprecated, &after.deprecated) {
                self.note(
                    key,
                    Compatible,
                    format!("{name} is deprecated. {why}").trim_end(),
                );
            }
            let data = |slot: &Slot<'a>, of: &Enum, index: usize| {
                Some(slot.enter(of.variants[index].payload?, of.payload_step(index)))
            };
            // A key from a source that names no tag is dropped if only another variant has it.
            let others = (0..old.variants.len())
                .filter(|&other| other != was && old.tagging.tag().is_some());
            let added = self.containers.add_variants(others.filter_map(|other| {
                Some((data(&pair.old, old, other)?, &*old.variants[other].name))
            }));
            match (data(&pair.old, old, was), data(&pair.new, new, is)) {
                (None, None) => {}
                (Some(before), Some(after)) => self.compare_values(&pair.inner(before, after)),
                (Some(_), None) => self.note(key, Breaking, format!("{name} no longer has data.")),
                (None, Some(after)) if matches!(new.tagging, Tagging::Internal { .. }) => {
                    self.compare_first_keys(pair, after);
                }
                (None, Some(_)) => self.note(key, Breaking, format!("{name} now needs data.")),
            }
            self.containers.remove(added);
        }
        self.note_new_variants(pair, key, old, new, &successors);
    }

    /// Gives each valid old variant with the new one that its name picks.
    fn compare_variant_names(
        &mut self,
        pair: &Pair<'a>,
        key: &str,
        old: &Enum,
        new: &Enum,
    ) -> Vec<(usize, usize)> {
        let (before, after) = (old.valid(pair.old.rules()), new.valid(pair.new.rules()));
        let is_loose = |slot: &Slot<'_>, of: &Enum| {
            slot.rules().ignore_case != Some(false)
                && !of.variants.iter().any(|it| it.takes_other_names)
        };
        let (was_loose, is_loose) = (is_loose(&pair.old, old), is_loose(&pair.new, new));
        let (old_counts, new_counts) = (loose_counts(old), loose_counts(new));
        let (mut successors, mut gone) = (Vec::<(usize, usize)>::new(), Vec::new());
        for (index, variant) in before.iter() {
            let find = |name| {
                after
                    .find(name)
                    .filter(|_| new.find(name, is_loose).is_some())
            };
            let Some(successor) = variant.names().find_map(find) else {
                gone.push(&*variant.name);
                continue;
            };
            let new_name = &new.variants[successor].name;
            if let Some(&(other, _)) = successors.iter().find(|(_, taken)| *taken == successor) {
                let both = listed([&old.variants[other].name, &variant.name]);
                self.note(key, Behaviour, format!("{both} are now one variant."));
            } else if *new_name != variant.name {
                let sentence = format!("`{}` is now called `{new_name}`.", variant.name);
                self.note_wider(key, pair.surroundings, sentence);
            }
            successors.push((index, successor));
            for name in variant.names() {
                let is_shared = |counts: &HashMap<_, usize>| counts.get(&loose(name)) > Some(&1);
                match find(name) {
                    None => gone.push(name),
                    Some(other) if other != successor => {
                        let sentence =
                            format!("`{name}` now means `{}`.", new.variants[other].name);
                        self.note(key, Behaviour, sentence);
                    }
                    // As a key or a YAML tag, a name always matches loosely.
                    _ if (was_loose || old.payloads().next().is_some())
                        && !is_shared(&old_counts)
                        && is_shared(&new_counts) =>
                    {
                        let sentence = format!(
                            "`{name}` must now be spelled exactly, since another name is like it."
                        );
                        self.note(key, Breaking, sentence);
                    }
                    _ => {}
                }
            }
            let aliases = new.variants[successor].aliases.iter();
            let added: Vec<_> = aliases
                .filter(|alias| old.find(alias, was_loose).is_none())
                .collect();
            if !added.is_empty() {
                self.note_new_names(
                    pair,
                    key,
                    old,
                    added.iter().map(|alias| &***alias).collect(),
                );
            }
        }
        if !gone.is_empty() {
            self.note(
                key,
                Breaking,
                format!("It no longer takes {}.", listed(gone)),
            );
        }
        if was_loose && !is_loose {
            self.note(key, Breaking, "Case, `-` and `_` now count.");
        } else if is_loose && !was_loose {
            self.note_wider(key, pair.surroundings, "Case, `-` and `_` no longer count.");
        }
        let other = |of: &Enum| of.variants.iter().position(|it| it.takes_other_names);
        match (other(old), other(new)) {
            (None, None) => {}
            (Some(was), Some(is)) if successors.contains(&(was, is)) && was_loose == is_loose => {}
            (Some(_), Some(_)) => {
                self.note(key, Behaviour, "Unknown names now give another variant.")
            }
            (Some(_), None) => self.note(key, Breaking, "It no longer takes unknown names."),
            (None, Some(_)) => {
                self.note_wider(key, pair.surroundings, "It now takes unknown names.")
            }
        }
        successors
    }

    fn note_new_variants(
        &mut self,
        pair: &Pair<'a>,
        key: &str,
        old: &Enum,
        new: &Enum,
        successors: &[(usize, usize)],
    ) {
        let kept: HashSet<usize> = successors.iter().map(|&(_, new)| new).collect();
        let added = new
            .valid(pair.new.rules())
            .iter()
            .filter(|(index, _)| !kept.contains(index));
        let added: Vec<_> = added.map(|(_, variant)| variant).collect();
        if added.is_empty() {
            return;
        }
        self.note_new_names(
            pair,
            key,
            old,
            added.iter().flat_map(|it| it.names()).collect(),
        );
        let moves_end = |data: FieldId| {
            let keys = KeyScope::new(&pair.new.enter(data, "")).keys;
            !matches!(new.tagging, Tagging::Internal { .. })
                || keys.iter().any(|key| {
                    let full = |written: &str| name::fold(&name::join(&pair.old.key, written));
                    key.spellings
                        .iter()
                        .any(|it| self.moves_end_of_entry_name(key, &full(&it.written)))
                })
        };
        if pair.surroundings.follows_entry_name
            && added.iter().filter_map(|it| it.payload).any(moves_end)
        {
            self.note_of_surroundings(key, MOVES_THE_END);
        }
    }

    fn note_new_names(&mut self, pair: &Pair<'a>, key: &str, old: &Enum, names: Vec<&str>) {
        self.note_wider(
            key,
            pair.surroundings,
            format!("It now also takes {}.", listed(&names)),
        );
        for name in names {
            // In a flat key, `file_set.path` was the key `set.path` of the variant `file`.
            let starts_it = |variant: &Variant| {
                let is_start =
                    |old: &str| name::fold(name).starts_with(&format!("{}.", name::fold(old)));
                variant.payload.is_some() && variant.names().any(is_start)
            };
            let before = if old.variants.iter().any(|it| it.takes_other_names) {
                "an unknown name"
            } else if pair.old.get().optional && loose(name) == "null" {
                "no value"
            } else if old.tagging == Tagging::External && old.variants.iter().any(starts_it) {
                "a key of another variant"
            } else {
                continue;
            };
            self.note(
                key,
                Behaviour,
                format!("`{name}` used to be read as {before}."),
            );
        }
    }

    /// Compares a variant that had only its tag with one that has keys beside it.
    fn compare_first_keys(&mut self, pair: &Pair<'a>, data: Slot<'a>) {
        static NO_KEYS: LazyLock<Graph> = LazyLock::new(|| {
            let empty = Schema::builder("").into();
            Assembly::new(&empty, &[]).graph
        });
        let mut nothing = Slot::root(&NO_KEYS);
        nothing.key.clone_from(&pair.old.key);
        // An old section of another graph could have the same id, and be taken for this one.
        let around = std::mem::take(&mut self.around);
        self.compare_values(&pair.inner(nothing, data));
        self.around = around;
    }
}
