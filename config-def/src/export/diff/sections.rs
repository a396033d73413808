//! Compares what sections declare: of themselves, and for all the keys in them.

use super::Impact::{Behaviour, Breaking, Compatible};
use super::comparison::Comparison;
use super::keys::Scopes;
use super::scope::{KeyScope, Member};
use crate::schema::{Kind, Section};
use std::collections::{HashMap, HashSet};

impl<'a> Comparison<'a> {
    pub fn compare_inherited(
        &mut self,
        scopes: &Scopes<'_, 'a>,
        old: &Member<'a>,
        new: &Member<'a>,
    ) {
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
        // Whether a section is `dotted` only matters to how variables name the entries of its maps.
        let is_dotted = |scope: &KeyScope<'_>, key: &Member<'_>| {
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
    pub fn compare_section_attributes(&mut self, scopes: &Scopes<'_, 'a>, known: &HashSet<usize>) {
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

fn count_code((rules, finish): &mut (usize, usize), member: &Member<'_>) {
    if let Some(section) = declared(member) {
        *rules += section.rule_count() + usize::from(member.slot.get().is_checked());
        *finish += usize::from(section.has_finish());
    }
}
