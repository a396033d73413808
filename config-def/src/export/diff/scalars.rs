//! Compares two types that one text gives, with their rules.

use super::Impact::{Behaviour, Breaking};
use super::comparison::{Comparison, Pair, Slot, listed};
use crate::scalar::boolean;
use crate::schema::{Address, Kind};
use std::collections::HashSet;

impl Slot<'_> {
    /// Whether the type or a declared rule refuses a text. Where only code can tell, this says no.
    pub fn surely_refuses(&self, text: &str) -> bool {
        let rules = self.rules();
        match self.kind() {
            Kind::Bool => boolean(text).is_err(),
            Kind::Number(numeric) => {
                let read = |text| numeric.read(text, self.graph[self.field].unit).ok();
                let is_listed = |number| rules.one_of.iter().any(|it| read(it) == Some(number));
                !read(text).is_some_and(|number| {
                    rules.range.is_none_or(|range| range.contains(number))
                        && (rules.one_of.is_empty() || is_listed(number))
                })
            }
            Kind::Address(address) => address.canonical(text.trim()).is_none(),
            Kind::Choice(id) => self.graph[*id].valid(rules).find(text).is_none(),
            Kind::Text => {
                let length = rules.length.filter(|_| self.is_whole_field());
                let is_listed = rules.one_of.iter().any(|it| it.eq_ignore_ascii_case(text));
                length.is_some_and(|length| !length.contains_length(text.chars().count()))
                    || !(rules.one_of.is_empty() || is_listed)
            }
            _ => false,
        }
    }

    /// The choices of `one_of` in canonical text.
    fn choices(&self) -> Vec<String> {
        let canonical = |text: &str| match self.kind() {
            Kind::Number(numeric) => {
                Some(numeric.write(numeric.read(text, self.graph[self.field].unit).ok()?, None))
            }
            _ => None,
        };
        (self.rules().one_of.iter())
            .map(|text| canonical(text).unwrap_or_else(|| text.to_string()))
            .collect()
    }
}

impl<'a> Comparison<'a> {
    pub fn compare_scalars(&mut self, pair: &Pair<'a>) {
        let (old, new, key) = (&pair.old, &pair.new, &pair.new.key);
        self.compare_secrecy(pair);
        let has_rules = {
            let rules = new.rules();
            !rules.one_of.is_empty()
                || rules.pattern.is_some()
                || (rules.length.is_some() && new.is_whole_field())
        };
        match (old.kind(), new.kind()) {
            (Kind::Number(was), Kind::Number(is)) => self.compare_numbers(pair, *was, *is),
            (Kind::Path, Kind::Path) if old.get().is_relative != new.get().is_relative => {
                let sentence = match new.get().is_relative {
                    true => "A relative path now starts at the file that gives it.",
                    false => "A relative path now starts at the working directory.",
                };
                self.note(key, Behaviour, sentence);
            }
            (was, is) if was == is => {}
            (Kind::Address(was), Kind::Address(is)) if is_wider(*is, *was) => {
                self.note_wider(
                    key,
                    pair.surroundings,
                    format!("It now takes any {}.", is.name()),
                );
            }
            (Kind::Text, Kind::Choice(id)) if !old.rules().one_of.is_empty() => {
                let valid = new.graph[*id].valid(new.rules());
                let is_kept = |choice: &str| valid.names().any(|name| name == choice);
                let keeps_case =
                    old.rules().ignore_case != Some(true) || new.rules().ignore_case != Some(false);
                return match keeps_case && old.rules().one_of.iter().all(|choice| is_kept(choice)) {
                    true => self.note_wider(key, pair.surroundings, "Its choices are now an enum."),
                    false => self.note_other_type(pair, Breaking),
                };
            }
            // Text takes whatever any other type did, but no longer in its canonical form.
            (_, Kind::Text) if !has_rules => return self.note_other_type(pair, Behaviour),
            // What a type's own code accepts cannot be compared.
            (Kind::Parsed(_), Kind::Parsed(_)) => self.note_other_type(pair, Behaviour),
            _ => return self.note_other_type(pair, Breaking),
        }
        self.compare_length(pair);
        self.compare_choices(pair);
        let [was, is] = [old, new].map(|slot| slot.rules().pattern.as_ref().map(|it| &it.text));
        match (was, is) {
            (Some(was), None) => {
                self.note_wider(
                    key,
                    pair.surroundings,
                    format!("It need no longer match {}.", listed([was])),
                );
            }
            (_, Some(pattern)) if was != is => self.note(
                key,
                Breaking,
                format!("It must now match {}.", listed([pattern])),
            ),
            _ => {}
        }
    }

    fn compare_choices(&mut self, pair: &Pair<'a>) {
        let (key, around) = (&pair.new.key, pair.surroundings);
        let (old, new) = (pair.old.choices(), pair.new.choices());
        let [was_loose, is_loose] =
            [&pair.old, &pair.new].map(|slot| slot.rules().ignore_case == Some(true));
        let missing = |from: &[String], these: &[String]| -> Vec<String> {
            let from: HashSet<_> = from.iter().collect();
            these
                .iter()
                .filter(|choice| !from.contains(choice))
                .cloned()
                .collect()
        };
        let (mut gone, added) = (missing(&new, &old), missing(&old, &new));
        match (old.is_empty(), new.is_empty()) {
            (true, true) => return,
            (true, false) => {
                return self.note(
                    key,
                    Breaking,
                    format!("It must now be one of {}.", listed(&new)),
                );
            }
            (false, true) if was_loose => {
                let sentence =
                    "It now takes any value, and keeps the case in which that is written.";
                return self.note(key, Behaviour, sentence);
            }
            (false, true) => return self.note_wider(key, around, "It now takes any value."),
            (false, false) => {}
        }
        let lowered = |choices: &[String]| -> HashSet<String> {
            choices.iter().map(|it| it.to_lowercase()).collect()
        };
        let (old_lowered, new_lowered) = (lowered(&old), lowered(&new));
        let recased = Vec::from_iter(gone.extract_if(.., |it| {
            is_loose && new_lowered.contains(&it.to_lowercase())
        }));
        if !gone.is_empty() {
            self.note(
                key,
                Breaking,
                format!("It no longer takes {}.", listed(gone)),
            );
        }
        if was_loose && !is_loose {
            self.note(key, Breaking, "Case now counts.");
        } else if is_loose && !was_loose {
            self.note_wider(key, around, "Case no longer counts.");
        }
        let takes_a_spelling = was_loose
            && added
                .iter()
                .any(|it| old_lowered.contains(&it.to_lowercase()));
        if !recased.is_empty() || takes_a_spelling {
            self.note(key, Behaviour, "Some values now load in another case.");
        }
        if !added.is_empty() {
            self.note_wider(key, around, format!("It now also takes {}.", listed(added)));
        }
    }
}

fn is_wider(new: Address, old: Address) -> bool {
    use Address::{Ip, Ipv4, Ipv6, Socket, SocketV4, SocketV6};
    matches!(
        (old, new),
        (Ipv4 | Ipv6, Ip) | (SocketV4 | SocketV6, Socket)
    )
}
