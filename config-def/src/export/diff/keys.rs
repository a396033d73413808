//! Pairs the keys of two sections, and compares what is declared of each beside its type.

use super::Impact::{Behaviour, Breaking, Compatible};
use super::comparison::{Comparison, Pair};
use super::scope::{KeyScope, Member};
use super::sections::declared;
use crate::name;
use crate::schema::{Graph, Kind};
use std::collections::{HashMap, HashSet};

/// Two scopes, with the places of the keys and sections that are the same in both.
pub(super) struct Scopes<'p, 'a> {
    pub pair: &'p Pair<'a>,
    pub old: KeyScope<'a>,
    pub new: KeyScope<'a>,
    /// For each old key, the new one that has its name.
    successors: Vec<Option<usize>>,
    /// For each new section, the old one that it continues.
    pub old_sections: Vec<Option<usize>>,
}

impl<'p, 'a> Scopes<'p, 'a> {
    fn new(pair: &'p Pair<'a>) -> Self {
        let (old, new) = (KeyScope::new(&pair.old), KeyScope::new(&pair.new));
        let successor =
            |key: &Member<'_>| key.spellings.iter().find_map(|it| Some(new.find(it)?.0));
        // Flattened sections have the name of the one around them, and are told apart by their order.
        let mut unpaired: HashMap<_, Vec<usize>> = HashMap::new();
        let group = |section: &Member<'_>, folded: &str| {
            (
                folded.to_owned(),
                section.is_flattened(),
                section.is_flattened() && section.slot.get().optional,
            )
        };
        for (index, section) in old.sections.iter().enumerate().rev() {
            unpaired
                .entry(group(section, &section.spellings[0].folded))
                .or_default()
                .push(index);
        }
        let predecessor = |section: &Member<'_>| {
            (section.spellings.iter())
                .find_map(|it| unpaired.get_mut(&group(section, &it.folded))?.pop())
        };
        Self {
            pair,
            successors: old.keys.iter().map(successor).collect(),
            old_sections: new.sections.iter().map(predecessor).collect(),
            old,
            new,
        }
    }

    /// Whether the keys are the full ones of the configuration, which flags and variables can name.
    pub fn is_outermost(&self) -> bool {
        self.pair.new.field == Graph::ROOT && self.pair.new.is_whole_field()
    }
}

impl<'a> Comparison<'a> {
    /// Compares two values of which at least one is a section.
    pub fn compare_sections(&mut self, pair: &Pair<'a>) {
        let mut scopes = Scopes::new(pair);
        if !self.spend(scopes.old.keys.len() + scopes.new.keys.len()) {
            return;
        }
        if scopes.is_outermost() {
            scopes.old.add_defaults_of(self.old);
            scopes.new.add_defaults_of(self.new);
        }
        let known = self.containers.add(&pair.old.key, &scopes.old);
        let mut predecessors: HashMap<usize, &Member<'a>> = HashMap::new();
        for (old, successor) in scopes.old.keys.iter().zip(&scopes.successors) {
            let Some(index) = *successor else {
                self.note_removal(&scopes, old);
                continue;
            };
            let new = &scopes.new.keys[index];
            if let Some(other) = predecessors.insert(index, old) {
                let sentence = format!("`{}` and `{}` are now one key.", other.label, old.label);
                self.note(&new.label, Breaking, sentence);
            }
            self.compare_keys(&scopes, old, new, index);
        }
        // An optional section that has none of the old keys cannot be there in an old input.
        let kept = predecessors.keys().map(|&index| &scopes.new.keys[index]);
        let mut known_sections: HashSet<_> = kept
            .flat_map(|key| scopes.new.sections_around(key))
            .collect();
        known_sections.extend((0..scopes.new.sections.len()).filter(|&at| {
            let (section, is_continued) =
                (&scopes.new.sections[at], scopes.old_sections[at].is_some());
            let has_old_name = section
                .spellings
                .iter()
                .any(|it| scopes.old.has_section(&it.folded));
            is_continued || (has_old_name && !section.is_flattened())
        }));
        for (index, new) in scopes.new.keys.iter().enumerate() {
            if !predecessors.contains_key(&index) {
                let is_there = new
                    .optional_section
                    .is_none_or(|at| known_sections.contains(&at));
                self.note_addition(&scopes, new, is_there && new.needs_value());
            }
            self.note_captures(&scopes, new);
        }
        self.compare_section_attributes(&scopes, &known_sections);
        self.note_removed_names(&scopes);
        self.containers.remove(known);
    }

    fn note_removal(&mut self, scopes: &Scopes<'_, 'a>, old: &Member<'a>) {
        let advice = scopes.new.sections.iter().find_map(|section| {
            let mut removed = declared(section)?.removed.iter();
            let key = |key: &str| name::fold(&name::join(&section.spellings[0].written, key));
            removed.find(|removed| key(&removed.key) == old.spellings[0].folded)
        });
        let sentence = match advice {
            Some(removed) => format!("The key is gone. {}", removed.advice),
            None if old.is_declared() => "The key is gone.".into(),
            None => "It is now a section.".into(),
        };
        self.note(&old.label, Breaking, sentence);
    }

    fn note_addition(&mut self, scopes: &Scopes<'_, 'a>, new: &Member<'a>, is_required: bool) {
        let sentence = match new.shown_default() {
            _ if !new.is_declared() => "It is no longer a section.".into(),
            _ if is_required => "The key is new, and required.".into(),
            Some(default) => format!("The key is new, with the default {default}."),
            None => "The key is new.".into(),
        };
        match is_required {
            true => self.note(&new.label, Breaking, sentence),
            false => self.note_wider(&new.label, scopes.pair.surroundings, sentence),
        }
    }

    fn compare_keys(
        &mut self,
        scopes: &Scopes<'_, 'a>,
        old: &Member<'a>,
        new: &Member<'a>,
        index: usize,
    ) {
        let mut pair = scopes.pair.inner(old.slot.clone(), new.slot.clone());
        let outer_units = std::mem::take(&mut pair.implied_units);
        self.compare_spellings(scopes, old, index, &mut pair);
        let own_units = [old, new].map(|key| key.spellings[0].unit);
        if !old.is_declared() {
            pair.implied_units = outer_units
                .iter()
                .map(|&[was, _]| [was, own_units[1]])
                .collect();
        } else if !new.slot.kind().is_scalar() {
            // What is inside the value may go by the key's own name, however that was written.
            pair.implied_units.push(own_units);
        }
        if scopes.is_outermost() {
            self.compare_flags_and_variables(old, new, &mut pair);
        }
        self.compare_inherited(scopes, old, new);

        // A key that holds a section around it repeats what this scope has already compared.
        let outer = self.around.len();
        for section in scopes.new.sections_around(new) {
            let (new, old) = (&scopes.new.sections[section], scopes.old_sections[section]);
            let old = old.map(|at| &scopes.old.sections[at]);
            let is_own = |old: &&Member<'_>| old.defaults.is_empty() && new.defaults.is_empty();
            let same = |old: &Member<'a>| (old.slot.kind(), new.slot.kind(), pair.surroundings);
            self.around.extend(old.filter(is_own).map(same));
        }
        self.containers.enter(&old.slot);
        if matches!(old.slot.kind(), Kind::Section(_)) {
            // With a repeated section `a`, the name `a.b` may be its key `b`, or a name of this scope.
            let name = old.spellings[0].folded.trim_end();
            let below = format!("{name}.");
            let others = scopes
                .old
                .sections
                .iter()
                .chain(&scopes.old.keys)
                .flat_map(|it| &it.spellings);
            let has_twin = self.spend(scopes.old.keys.len() / 16)
                && others
                    .into_iter()
                    .any(|it| it.folded == name || it.folded.starts_with(&below));
            pair.surroundings.has_rival |= has_twin || self.containers.compete_for(&old.slot.key);
        }
        if old.is_declared() && new.is_declared() {
            self.compare_values(&pair);
        } else {
            // Whether the whole may be null has been compared before it was known to be a section.
            self.compare_contents(&pair);
        }
        self.containers.leave();
        self.around.truncate(outer);

        if old.is_declared() && new.is_declared() {
            self.compare_defaults(old, new, &pair);
        }
        let continued = new.optional_section.map(|at| scopes.old_sections[at]);
        match (continued, old.optional_section) {
            (None, None) => {}
            (Some(Some(new)), Some(old)) if new == old => {}
            (_, Some(_)) if new.needs_value() => {
                let sentence = "It is now required where its section could be left out.";
                self.note(&new.label, Breaking, sentence);
            }
            (Some(_), None) if new.needs_value() && old.needs_value() => {
                let sentence = "It is now required only if its section is there.";
                self.note_wider(&new.label, pair.surroundings, sentence);
            }
            (Some(_), None) if always_had_section(scopes, new) => {}
            _ => {
                let sentence = "Its section is now optional in another way, which changes when the key has a value.";
                self.note(&new.label, Behaviour, sentence);
            }
        }
    }

    fn compare_spellings(
        &mut self,
        scopes: &Scopes<'_, 'a>,
        old: &Member<'a>,
        index: usize,
        pair: &mut Pair<'a>,
    ) {
        let (new, around) = (&scopes.new.keys[index], pair.surroundings);
        let full = |written: &str| name::join(&scopes.pair.new.key, written);
        let is_renamed = old.spellings[0].folded != new.spellings[0].folded;
        for (place, spelling) in old.spellings.iter().enumerate() {
            let name = full(&spelling.written);
            let (impact, sentence) = match scopes.new.find(spelling) {
                Some((found, kept)) if found == index => {
                    pair.implied_units.push([spelling.unit, kept.unit]);
                    match (
                        is_renamed && place == 0,
                        kept.deprecated && !spelling.deprecated,
                    ) {
                        (true, false) => {
                            (Compatible, format!("It was `{name}`, which still works."))
                        }
                        (true, true) => (
                            Compatible,
                            format!("It was `{name}`, which still works but warns."),
                        ),
                        (false, true) => (Compatible, format!("The name `{name}` now warns.")),
                        (false, false) => continue,
                    }
                }
                Some((other, _)) => {
                    let other = &scopes.new.keys[other].label;
                    (Breaking, format!("The name `{name}` now means `{other}`."))
                }
                None => (Breaking, format!("The name `{name}` is gone.")),
            };
            self.note(&new.label, impact, sentence);
        }
        for (place, spelling) in new.spellings.iter().enumerate() {
            if scopes.old.find(spelling).is_none() {
                let sentence = match place {
                    0 if !around.has_rival => continue,
                    _ => format!("The name `{}` is new.", full(&spelling.written)),
                };
                self.note_wider(&new.label, around, sentence);
            }
        }
    }
}

/// Whether the optional section of a new key has a key that every old input had to set.
fn always_had_section(scopes: &Scopes<'_, '_>, new: &Member<'_>) -> bool {
    let mut kept = scopes.old.keys.iter().zip(&scopes.successors);
    kept.any(|(old, successor)| {
        let is_inside =
            |index: usize| scopes.new.keys[index].optional_section == new.optional_section;
        old.needs_value() && old.optional_section.is_none() && successor.is_some_and(is_inside)
    })
}
