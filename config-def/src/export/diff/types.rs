//! Compares the types of two values, and the rules on lists and maps.

use super::Impact::{Behaviour, Breaking};
use super::comparison::{Comparison, Pair, Slot, listed};
use super::entry_names::EntryKeys;
use crate::declare::Merge;
use crate::scalar::Number;
use crate::schema::{ANY_ENTRY, ANY_ITEM, Bounds, Check, Kind, Tagging, TypeId};

impl<'a> Comparison<'a> {
    pub fn compare_values(&mut self, pair: &Pair<'a>) {
        self.compare_optional(pair);
        self.compare_contents(pair);
    }

    pub fn compare_optional(&mut self, pair: &Pair<'a>) {
        let key = &pair.new.key;
        let takes_null = |slot: &Slot<'_>| match slot.kind() {
            Kind::Enum(_) => slot.graph.takes_null(slot.ty),
            _ => slot.get().optional,
        };
        match (takes_null(&pair.old), takes_null(&pair.new)) {
            (true, false) => self.note(key, Breaking, "It can no longer be null."),
            (false, true) => self.note_wider(key, pair.surroundings, "It can now be null."),
            _ => {}
        }
    }

    /// Compares two values, apart from whether they may be null.
    pub fn compare_contents(&mut self, pair: &Pair<'a>) {
        let (old, new) = (&pair.old, &pair.new);
        if old.is_whole_field() && new.is_whole_field() {
            self.compare_code(pair);
        }
        self.compare_check_of_type(pair);
        self.compare_none(pair);
        self.descend(pair, |this| match (old.kind(), new.kind()) {
            _ if is_untagged(old) || is_untagged(new) => this.compare_untagged(pair),
            (Kind::Section(_), new) if !new.is_open() => this.compare_sections(pair),
            (_, Kind::Section(_)) => this.compare_sections(pair),
            (Kind::Choice(was) | Kind::Enum(was), Kind::Choice(is) | Kind::Enum(is)) => {
                this.compare_enums(pair, &old.graph[*was], &new.graph[*is]);
            }
            (Kind::Map(was), Kind::Map(is)) => this.compare_maps(pair, *was, *is),
            (was, is) if was.is_list() && is.is_list() => this.compare_lists(pair),
            (was, is) if was.is_scalar() && is.is_scalar() => this.compare_scalars(pair),
            (was, is) if was.is_open() && was == is => this.compare_secrecy(pair),
            (was, Kind::List(item)) if was.is_scalar() && new.rules().length.is_none() => {
                let as_item = pair.inner(old.clone(), new.item(*item, ANY_ITEM));
                let impact = this.try_out(&as_item).max(Some(Behaviour));
                this.note_other_type(pair, impact.unwrap_or(Behaviour));
            }
            (_, is) => this.note_other_type(pair, if is.is_open() { Behaviour } else { Breaking }),
        });
    }

    pub fn note_other_type(&mut self, pair: &Pair<'a>, impact: super::Impact) {
        let [old, new] = [&pair.old, &pair.new].map(type_name);
        self.note(
            &pair.new.key,
            impact,
            format!("The type changes from {old} to {new}."),
        );
    }

    /// Compares how much is shown of two values that hold no declared keys.
    pub fn compare_secrecy(&mut self, pair: &Pair<'a>) {
        let [old, new] = [&pair.old, &pair.new].map(|slot| {
            let is_shown = slot.attributes().secret == Some(false);
            (slot.secrecy.is_declared(), is_shown)
        });
        let sentence = match (old, new) {
            _ if old == new => return,
            ((false, _), (true, _)) => "It is now secret.",
            ((true, _), (false, _)) => "It is no longer secret.",
            (_, (_, true)) => "It is now shown whatever its name and its look.",
            (_, (_, false)) => "It is now hidden if its name or its look suggests a secret.",
        };
        self.note(&pair.new.key, Behaviour, sentence);
    }

    fn compare_code(&mut self, pair: &Pair<'a>) {
        let mut gone: Vec<&Check> = pair.old.rules().checks.iter().collect();
        let described = |check: &Check| match &check.description {
            Some(description) => format!(" ({description})"),
            None => String::new(),
        };
        for check in &pair.new.rules().checks {
            match gone
                .iter()
                .position(|old| old.description == check.description)
            {
                Some(kept) => _ = gone.swap_remove(kept),
                None => {
                    let sentence = format!(
                        "A new rule{} is code, which cannot be compared.",
                        described(check)
                    );
                    self.note(&pair.new.key, Behaviour, sentence);
                }
            }
        }
        for check in gone {
            let sentence = format!("A rule{} is gone.", described(check));
            self.note_wider(&pair.new.key, pair.surroundings, sentence);
        }
    }

    /// The check of a section's type is counted with its other rules, in `sections`.
    fn compare_check_of_type(&mut self, pair: &Pair<'a>) {
        let [old, new] = [&pair.old, &pair.new]
            .map(|slot| slot.get().is_checked() && !matches!(slot.kind(), Kind::Section(_)));
        if new && !old {
            let sentence = "Its type has a new check, which is code and cannot be compared.";
            self.note(&pair.new.key, Behaviour, sentence);
        } else if old && !new {
            let sentence = "The check of its type is gone.";
            self.note_wider(&pair.new.key, pair.surroundings, sentence);
        }
    }

    fn compare_none(&mut self, pair: &Pair<'a>) {
        let [old, new] = [&pair.old, &pair.new].map(|slot| {
            slot.attributes()
                .none
                .as_deref()
                .filter(|_| slot.get().optional)
        });
        if old == new {
            return;
        }
        let key = &pair.new.key;
        if let Some(old) = old {
            let impact = if pair.new.surely_refuses(old) {
                Breaking
            } else {
                Behaviour
            };
            self.note(
                key,
                impact,
                format!("{} no longer means that there is no value.", listed([old])),
            );
        }
        if let Some(new) = new {
            let sentence = format!("{} now means that there is no value.", listed([new]));
            match pair.old.surely_refuses(new) {
                true => self.note_wider(key, pair.surroundings, sentence),
                false => self.note(key, Behaviour, sentence),
            }
        }
    }

    fn compare_maps(&mut self, pair: &Pair<'a>, old: TypeId, new: TypeId) {
        self.compare_length(pair);
        self.compare_merging(pair);
        if pair.old.get().parses_names != pair.new.get().parses_names {
            let sentence =
                "The names of its entries are read by other code, which cannot be compared.";
            self.note(&pair.new.key, Behaviour, sentence);
        }
        let mut entries = pair.inner(pair.old.item(old, ANY_ENTRY), pair.new.item(new, ANY_ENTRY));
        entries.surroundings.follows_entry_name = true;
        let keys = EntryKeys::new(&entries.old);
        self.spend(keys.count());
        self.entries.push(keys);
        self.compare_items(pair, entries);
        self.entries.pop();
    }

    fn compare_lists(&mut self, pair: &Pair<'a>) {
        let (old, new, key) = (pair.old.kind(), pair.new.kind(), &pair.new.key);
        let count = match (old, new) {
            (Kind::Tuple(was), Kind::Tuple(is)) if was.len() == is.len() => was.len(),
            (_, Kind::Tuple(_)) => return self.note_other_type(pair, Breaking),
            (Kind::Tuple(was), _) => {
                let length = pair
                    .new
                    .rules()
                    .length
                    .filter(|_| pair.new.is_whole_field());
                if length.is_some_and(|length| !length.contains_length(was.len())) {
                    return self.note_other_type(pair, Breaking);
                }
                self.note_wider(
                    key,
                    pair.surroundings,
                    "It can now have other numbers of items.",
                );
                was.len()
            }
            _ => {
                self.compare_length(pair);
                1
            }
        };
        match (matches!(old, Kind::Set(_)), matches!(new, Kind::Set(_))) {
            (false, true) => self.note(key, Behaviour, "Repeated items are now dropped."),
            (true, false) => self.note(key, Behaviour, "Repeated items are now kept."),
            _ => {}
        }
        self.compare_merging(pair);
        for index in 0..count {
            let item = |slot: &Slot<'a>| {
                let step = if matches!(slot.kind(), Kind::Tuple(_)) {
                    &index.to_string()
                } else {
                    ANY_ITEM
                };
                Some(slot.item(slot.kind().item(index)?, step))
            };
            if let Some((old, new)) = item(&pair.old).zip(item(&pair.new)) {
                self.compare_items(pair, pair.inner(old, new));
            }
        }
    }

    /// What changes of plain items is told under the key of their list or map, as the docs list it.
    fn compare_items(&mut self, whole: &Pair<'a>, items: Pair<'a>) {
        let first = self.notes.len();
        self.compare_values(&items);
        let is_flattened =
            whole.new.is_whole_field() && whole.new.graph[whole.new.field].is_flattened();
        for note in self.notes[first..]
            .iter_mut()
            .filter(|note| note.key == items.new.key)
        {
            if !is_flattened || whole.new.kind().is_list() {
                note.key.clone_from(&whole.new.key);
            }
        }
    }

    fn compare_merging(&mut self, pair: &Pair<'a>) {
        let [old, new] = [&pair.old, &pair.new]
            .map(|slot| slot.attributes().merge.filter(|_| slot.is_whole_field()));
        let sentence = match (old, new) {
            _ if old == new => return,
            (_, Some(Merge::Append)) => "A stronger source now adds to the items of weaker ones.",
            (_, Some(Merge::Replace)) => "A stronger source now drops the entries of weaker ones.",
            (Some(Merge::Append), None) => {
                "A stronger source now replaces the items of weaker ones."
            }
            (_, None) => "A stronger source now keeps the entries of weaker ones.",
        };
        self.note(&pair.new.key, Behaviour, sentence);
    }

    pub fn compare_length(&mut self, pair: &Pair<'a>) {
        let [old, new] = [&pair.old, &pair.new]
            .map(|slot| slot.rules().length.filter(|_| slot.is_whole_field()));
        let counts = |length: Option<Bounds>| {
            let (start, end) = length.map_or((None, None), |it| (it.start, it.end));
            let is_excluded = length.is_some_and(|it| !it.end_included);
            // The end is one past the greatest count, so that an empty range needs no negative number.
            (
                start.map_or(0, Number::bits),
                end.map_or(u128::MAX, |end| end.bits() + u128::from(!is_excluded)),
            )
        };
        let ((old_start, old_end), (new_start, new_end)) = (counts(old), counts(new));
        let [was, is] = [old, new].map(|length| length.map_or("any".into(), |it| it.to_string()));
        let sentence = format!("The valid length changes from {was} to {is}.");
        if new_start > old_start || new_end < old_end {
            self.note(&pair.new.key, Breaking, sentence);
        } else if (new_start, new_end) != (old_start, old_end) {
            self.note_wider(&pair.new.key, pair.surroundings, sentence);
        }
    }
}

pub(super) fn is_untagged(slot: &Slot<'_>) -> bool {
    matches!(slot.kind(), Kind::Enum(id) if slot.graph[*id].tagging == Tagging::Untagged)
}

/// The type in a few words, for a sentence about its change.
fn type_name(slot: &Slot<'_>) -> String {
    match slot.kind() {
        Kind::List(_) => "a list".into(),
        Kind::Set(_) => "a set".into(),
        Kind::Tuple(items) => format!("a list of {}", items.len()),
        Kind::Map(_) => "a map".into(),
        Kind::Section(_) => "a section".into(),
        Kind::Choice(_) | Kind::Enum(_) => "an enum".into(),
        Kind::Parsed(name) if &**name == "string" => "text that the program parses".into(),
        Kind::Parsed(name) => listed([name]),
        kind => listed(crate::export::snapshot::simple_name(kind)),
    }
}
