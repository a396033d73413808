//! Whether a new name takes text that used to go elsewhere.
//!
//! A map takes any name below it, so a key that is declared there later changes what an old file means.
//! The same goes for a name that was ignored.

use super::comparison::{Comparison, Slot};
use super::entry_names::MOVES_THE_END;
use super::keys::Scopes;
use super::scope::{KeyScope, Member, Spelling};
use super::sections::declared;
use crate::name::{self, glob};
use crate::schema::{FieldId, Fit, KeySyntax, Kind, index_at};
use std::collections::BTreeMap;

/// The old lists, maps and enums in the scopes around the comparison, by their full, folded keys.
#[derive(Default)]
pub(super) struct Containers<'a> {
    by_key: BTreeMap<String, Vec<OldContainer<'a>>>,
    /// The containers that the comparison is inside of. A new name in one takes nothing from it.
    entered: Vec<(FieldId, String)>,
}

struct OldContainer<'a> {
    slot: Slot<'a>,
    /// What a sentence calls it.
    label: String,
}

impl<'a> Containers<'a> {
    /// Adds those of the scope at `prefix`, and gives the keys that `remove` takes.
    pub fn add(&mut self, prefix: &str, scope: &KeyScope<'a>) -> Vec<String> {
        let mut added = Vec::new();
        for member in scope
            .keys
            .iter()
            .filter(|it| it.is_declared() && !it.slot.kind().is_scalar())
        {
            for spelling in &member.spellings {
                let key = name::fold(&name::join(prefix, &spelling.written));
                self.by_key
                    .entry(key.clone())
                    .or_default()
                    .push(OldContainer {
                        slot: member.slot.clone(),
                        label: format!("`{}`", member.label),
                    });
                added.push(key);
            }
        }
        added
    }

    /// As [`Self::add`], for the data of the variants with these names.
    pub fn add_variants(
        &mut self,
        variants: impl Iterator<Item = (Slot<'a>, &'a str)>,
    ) -> Vec<String> {
        let add = |(slot, variant): (Slot<'a>, &str)| {
            let (key, label) = (name::fold(&slot.key), format!("the variant `{variant}`"));
            self.by_key
                .entry(key.clone())
                .or_default()
                .push(OldContainer { slot, label });
            key
        };
        variants
            .filter(|(data, _)| !data.kind().is_scalar())
            .map(add)
            .collect()
    }

    pub fn remove(&mut self, added: Vec<String>) {
        for key in added {
            self.by_key.get_mut(&key).map(Vec::pop);
        }
    }

    pub fn enter(&mut self, slot: &Slot<'_>) {
        self.entered.push((slot.field, slot.key.clone()));
    }

    pub fn leave(&mut self) {
        self.entered.pop();
    }

    fn is_entered(&self, container: &OldContainer<'_>) -> bool {
        (self.entered.iter())
            .any(|(field, key)| (*field, key) == (container.slot.field, &container.slot.key))
    }

    /// The container that used to get a folded key.
    fn receiver_of(&self, key: &str) -> Option<&str> {
        let ends = key.match_indices('.').map(|(at, _)| at);
        std::iter::once(0).chain(ends).find_map(|end| {
            let rest = key[end..].trim_start_matches('.');
            let mut found = self.by_key.get(&key[..end])?.iter();
            Some(
                &*found
                    .find(|it| !self.is_entered(it) && receives(&it.slot, rest))?
                    .label,
            )
        })
    }

    /// Whether another container gets keys at or below a full key too.
    pub fn compete_for(&self, key: &str) -> bool {
        let key = name::fold(key);
        let mut same = self.by_key.get(&key).into_iter().flatten();
        same.any(|other| !self.is_entered(other)) || self.receiver_of(&key).is_some()
    }

    /// The containers at or below a folded key.
    fn below(&self, key: &str) -> impl Iterator<Item = &OldContainer<'a>> {
        let later = self.by_key.range(key.to_owned()..);
        let inside = later.take_while(move |(other, _)| other.starts_with(key));
        let is_below = move |other: &str| {
            key.is_empty() || matches!(other.as_bytes().get(key.len()), None | Some(b'.'))
        };
        let found = inside
            .filter(move |(other, _)| is_below(other))
            .flat_map(|(_, found)| found);
        found.filter(|container| !self.is_entered(container))
    }
}

/// The keys that the sections of a scope declare as `removed`, by their folded forms.
fn removed_names(scope: &KeyScope<'_>) -> BTreeMap<String, String> {
    let mut names = BTreeMap::new();
    for section in &scope.sections {
        for removed in declared(section)
            .into_iter()
            .flat_map(|it| it.removed.iter())
        {
            let written = name::join(&section.spellings[0].written, &removed.key);
            names.insert(name::fold(&written), written);
        }
    }
    names
}

/// Whether a value has no key below it.
fn is_one_text(slot: &Slot<'_>) -> bool {
    match slot.kind() {
        Kind::Enum(id) if slot.graph.is_plain(slot.ty) => slot.graph[*id]
            .payloads()
            .all(|data| slot.graph[slot.graph[data].ty].kind.is_scalar()),
        kind => kind.is_scalar(),
    }
}

/// Whether a list, map or enum reads a key that has `rest` after its name.
fn receives(container: &Slot<'_>, rest: &str) -> bool {
    match container.kind() {
        Kind::Enum(_) | Kind::Section(_) => {
            let found = (container.graph).look_up(
                container.field,
                container.ty,
                rest,
                KeySyntax::Variables,
            );
            found.is_some_and(|found| found.fit != Fit::UnknownInside)
        }
        kind if kind.is_list() => index_at(rest).is_some(),
        _ => true,
    }
}

impl<'a> Comparison<'a> {
    /// Notes what the names of a new key take, if the old schema did not have them.
    pub fn note_captures(&mut self, scopes: &Scopes<'_, 'a>, new: &Member<'a>) {
        // A single value that becomes a list, map or enum starts to take the names below it.
        let is_new = |spelling: &&Spelling| {
            let old = scopes
                .old
                .find(spelling)
                .map(|(index, _)| &scopes.old.keys[index].slot);
            let meets_section =
                !new.slot.kind().is_scalar() && scopes.old.has_section(&spelling.folded);
            old.is_none_or(|old| {
                (is_one_text(old) && !is_one_text(&new.slot))
                    || (old.kind().is_scalar() && meets_section)
            })
        };
        for spelling in new.spellings.iter().filter(is_new) {
            let full = name::fold(&name::join(&scopes.pair.old.key, &spelling.written));
            let shown = name::join(&scopes.pair.new.key, &spelling.written);
            // Under a name that it keeps, a key takes nothing from the one that it continues.
            let continued = scopes
                .old
                .find(spelling)
                .map(|(index, _)| &scopes.old.keys[index].slot);
            self.containers.enter(continued.unwrap_or(&scopes.pair.old));
            let receiver = self.old_receiver(scopes, new, spelling, &full);
            self.containers.leave();
            if let Some(receiver) = receiver {
                let sentence =
                    format!("It may take what {receiver} used to get under the name `{shown}`.");
                self.note(&new.label, super::Impact::Behaviour, sentence);
            } else if self.was_ignored(&full, new) {
                let sentence = format!("The name `{shown}` used to be ignored.");
                self.note_of_surroundings(&new.label, sentence);
            } else if self.moves_end_of_entry_name(new, &full) {
                self.note_of_surroundings(&new.label, MOVES_THE_END);
            }
        }
    }

    /// Notes the names that are newly `removed`, and that an old map or enum used to get.
    pub fn note_removed_names(&mut self, scopes: &Scopes<'_, 'a>) {
        let before = removed_names(&scopes.old);
        for (folded, written) in removed_names(&scopes.new) {
            let was_declared = before.contains_key(&folded)
                || scopes.old.find_folded(&folded).is_some()
                || scopes.old.has_section(&folded);
            let full = name::fold(&name::join(&scopes.pair.old.key, &written));
            if !was_declared && let Some(receiver) = self.containers.receiver_of(&full) {
                let sentence = format!("The name is now refused, but {receiver} used to get it.");
                let key = name::join(&scopes.pair.new.key, &written);
                self.note(&key, super::Impact::Breaking, sentence);
            }
        }
    }

    /// The old key that used to get what is written under a new name.
    fn old_receiver(
        &self,
        scopes: &Scopes<'_, 'a>,
        new: &Member<'a>,
        spelling: &Spelling,
        full: &str,
    ) -> Option<String> {
        let folded = &name::fold(&spelling.written);
        let takes_the_rest = new.is_flattened() && matches!(new.slot.kind(), Kind::Map(_));
        if let Some(receiver) = self.containers.receiver_of(full) {
            return Some(receiver.into());
        }
        let is_rival = |old: &&OldContainer<'_>| match old.slot.kind() {
            Kind::Section(_) => old.slot.get().optional,
            // A flattened map gets no item of a plain list.
            _ => !takes_the_rest || !old.slot.graph.is_plain(old.slot.ty),
        };
        if !new.slot.kind().is_scalar()
            && new.is_declared()
            && let Some(inner) = self.containers.below(full).find(is_rival)
        {
            return Some(inner.label.clone());
        }
        // `NAME_FILE` names the file that holds a secret.
        let of_file = folded
            .strip_suffix(".file")
            .and_then(|key| scopes.old.find_folded(key));
        let of_file = of_file.map(|(index, _)| &scopes.old.keys[index]);
        let is_secret = |old: &&Member<'_>| {
            old.slot
                .secrecy
                .hides_all(old.slot.graph, old.slot.field, old.slot.ty)
        };
        if let Some(old) = of_file
            .filter(is_secret)
            .filter(|old| self.old_reads_variable_for(old))
        {
            return Some(format!("`{}`", old.label));
        }
        // A section that holds this one has every old name again, so its own may not start one. Nor may
        // that of a new section around the key start the name of an old list or map.
        let starts = |section: &str, old: &Member<'_>| {
            old.spellings
                .iter()
                .any(|it| it.folded.starts_with(&format!("{section}.")))
        };
        let around = folded.match_indices('.').map(|(end, _)| &folded[..end]);
        let new_sections: Vec<&str> = around
            .filter(|name| scopes.new.has_section(name) && !scopes.old.has_section(name))
            .collect();
        let is_taken = |old: &&Member<'_>| {
            (matches!(new.slot.kind(), Kind::Section(_)) && starts(folded, old))
                || (!old.slot.graph.is_plain(old.slot.ty)
                    && new_sections.iter().any(|section| starts(section, old)))
        };
        let may_take = matches!(new.slot.kind(), Kind::Section(_)) || !new_sections.is_empty();
        if may_take && let Some(old) = scopes.old.keys.iter().find(is_taken) {
            return Some(format!("`{}`", old.label));
        }
        // `null` and `{}` under the name of a section went to that section.
        (scopes.old.has_section(folded) && !new.is_flattened() && !spelling.is_shorthand)
            .then(|| "a section".into())
    }

    fn was_ignored(&self, full: &str, new: &Member<'_>) -> bool {
        let variable = self
            .old
            .env_prefix()
            .map(|prefix| name::fold(&name::join(prefix, full)));
        self.old.facts().ignored.iter().any(|pattern| {
            let holds_ignored = |key: &str| {
                !new.slot.kind().is_scalar()
                    && !new.is_flattened()
                    && pattern.starts_with(&format!("{key}."))
            };
            let mut names = std::iter::once(full).chain(variable.as_deref());
            names.any(|name| glob::matches(pattern, name) || holds_ignored(name))
        })
    }
}
