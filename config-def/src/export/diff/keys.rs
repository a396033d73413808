//! Pairs the keys of two sections, and compares what is declared of each beside its type.

use super::Impact::{Behaviour, Breaking, Compatible};
use super::comparison::{Comparison, Pair};
use super::scope::{Member, Scope};
use crate::name;
use crate::schema::{Kind, Section};
use std::collections::{HashMap, HashSet};

/// Two scopes, with the places of the keys and sections that are the same in both.
pub(super) struct Scopes<'p, 'a> {
    pub pair: &'p Pair<'a>,
    pub old: Scope<'a>,
    pub new: Scope<'a>,
    /// For each old key, the new one that has its name.
    successors: Vec<Option<usize>>,
    /// For each new section, the old one that it continues.
    old_sections: Vec<Option<usize>>,
}

impl<'p, 'a> Scopes<'p, 'a> {
    fn new(pair: &'p Pair<'a>) -> Self {
        let (old, new) = (Scope::new(&pair.old), Scope::new(&pair.new));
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
        self.pair.new.field == crate::schema::Graph::ROOT && self.pair.new.is_whole_field()
    }
}

impl<'a> Comparison<'a> {
    /// Compares two values of which at least one is a section.
    pub fn compare_sections(&mut self, pair: &Pair<'a>) {
        let mut scopes = Scopes::new(pair);
        if !self.spend(scopes.old.keys.len() + scopes.new.keys.len()) {
            return;
        }
        // The search for names that move the end of an entry's name looks at each pair of keys.
        if pair.surroundings.follows_entry_name
            && !self.spend(scopes.old.keys.len() * scopes.new.keys.len() / 64)
        {
            return;
        }
        if scopes.is_outermost() {
            scopes.old.add_defaults_of(self.old.facts());
            scopes.new.add_defaults_of(self.new.facts());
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
            // A key takes nothing from the one that it continues.
            self.containers
                .enter(predecessors.get(&index).map_or(&pair.old, |old| &old.slot));
            self.note_captures(&scopes, new);
            self.containers.leave();
        }
        self.compare_section_attributes(&scopes, &known_sections);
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

    fn compare_inherited(&mut self, scopes: &Scopes<'_, 'a>, old: &Member<'a>, new: &Member<'a>) {
        let (key, was, is) = (&new.label, old.inherited, new.inherited);
        let has_variables = self.old.env_prefix().is_some();
        let mut compare = |was: bool, is: bool, gained: (_, &str), lost: (_, &str)| {
            if was != is {
                let (impact, sentence) = if is { gained } else { lost };
                self.note(key, impact, sentence);
            }
        };
        compare(
            was.trusted,
            is.trusted,
            (Breaking, "A project's files may no longer set it."),
            (Compatible, "A project's files may now set it."),
        );
        compare(
            was.restart,
            is.restart,
            (Behaviour, "A reload can no longer change it."),
            (Compatible, "A reload can now change it."),
        );
        compare(
            was.keeps_references,
            is.keeps_references,
            (Behaviour, "References in it now stay as they are written."),
            (Behaviour, "References in it are now resolved."),
        );
        let [was_serde, is_serde] =
            [old, new].map(|key| key.is_declared() && key.slot.attributes().default_is_fallback);
        compare(
            was_serde,
            is_serde,
            (
                Breaking,
                "It is now read as serde reads it, so a document must spell its name exactly.",
            ),
            (Behaviour, "It is no longer read as serde reads it."),
        );
        // That rule is for the names of entries in variables.
        let is_dotted = |scope: &Scope<'_>, key: &Member<'_>| {
            let section = key.parent.and_then(|at| declared(&scope.sections[at]));
            !key.slot.graph.is_plain(key.slot.ty) && section.is_some_and(|it| it.dotted)
        };
        let sentence = "Variables now name its entries in another way.";
        let [was_dotted, is_dotted] = [is_dotted(&scopes.old, old), is_dotted(&scopes.new, new)]
            .map(|it| it && has_variables);
        compare(
            was_dotted,
            is_dotted,
            (Behaviour, sentence),
            (Behaviour, sentence),
        );
        match (was.deprecated, is.deprecated) {
            (None, Some(why)) => self.note(
                key,
                Compatible,
                format!("It is deprecated. {why}").trim_end(),
            ),
            (Some(_), None) => self.note(key, Compatible, "It is no longer deprecated."),
            _ => {}
        }
    }

    /// `known` holds the new sections that an old input can have.
    fn compare_section_attributes(&mut self, scopes: &Scopes<'_, 'a>, known: &HashSet<usize>) {
        let around = scopes.pair.surroundings;
        let mut code: HashMap<&str, [(usize, usize); 2]> = HashMap::new();
        let mut continued = HashSet::new();
        for (index, new) in scopes.new.sections.iter().enumerate() {
            let old = scopes.old_sections[index].map(|at| &scopes.old.sections[at]);
            continued.extend(scopes.old_sections[index]);
            if let Some(old) = old.filter(|old| old.is_declared() && !old.is_flattened()) {
                self.compare_optional(&scopes.pair.inner(old.slot.clone(), new.slot.clone()));
                let name = &old.spellings[0];
                if name.folded != new.spellings[0].folded
                    && scopes.old.find(name).is_some()
                    && declared(old).is_some_and(|it| it.shorthand.is_none())
                {
                    self.note(
                        &new.label,
                        Behaviour,
                        format!(
                            "An empty table under `{}` now goes to the key of that name.",
                            old.label
                        ),
                    );
                }
            }
            if let Some(old) = old {
                count_code(&mut code.entry(&new.label).or_default()[0], old);
            }
            let ignores_keys =
                |it: &Member<'_>| declared(it).is_some_and(|it| it.serde_ignores_unknown_keys);
            if around.has_rival && old.is_some_and(|old| ignores_keys(old) != ignores_keys(new)) {
                self.note_of_surroundings(
                    &new.label,
                    "Unknown keys now pick its variant in another way.",
                );
            }
            let has_old_name = || {
                new.spellings
                    .iter()
                    .any(|it| scopes.old.has_section(&it.folded))
            };
            if old.is_none() && !new.is_flattened() && has_old_name() {
                self.note(
                    &new.label,
                    Behaviour,
                    "A second section now gets a null or an empty table of this name.",
                );
            }
            let is_there = |at| known.contains(&at);
            if is_there(index)
                || (!new.is_optional_section() && new.optional_section.is_none_or(is_there))
            {
                count_code(&mut code.entry(&new.label).or_default()[1], new);
            }
        }
        for (index, old) in scopes.old.sections.iter().enumerate() {
            if !continued.contains(&index) {
                count_code(&mut code.entry(&old.label).or_default()[0], old);
            }
        }
        for (key, [(old_rules, old_finish), (new_rules, new_finish)]) in code {
            if new_rules > old_rules {
                self.note(
                    key,
                    Behaviour,
                    "A new rule across its keys is code, which cannot be compared.",
                );
            } else if new_rules < old_rules {
                self.note_wider(key, around, "A rule across its keys is gone.");
            }
            if new_finish > old_finish {
                self.note(
                    key,
                    Behaviour,
                    "A new `finish` function may change or refuse its values.",
                );
            } else if new_finish < old_finish {
                self.note(
                    key,
                    Behaviour,
                    "A `finish` function, which may have changed its values, is gone.",
                );
            }
        }
    }
}

/// The declaration of a member that is a section.
pub(super) fn declared<'a>(member: &Member<'a>) -> Option<&'a Section> {
    match member.slot.kind() {
        Kind::Section(id) => Some(&member.slot.graph[*id]),
        _ => None,
    }
}

fn count_code((rules, finish): &mut (usize, usize), section: &Member<'_>) {
    if let Some(section) = declared(section) {
        *rules += section.rule_count();
        *finish += usize::from(section.has_finish());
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
