//! Compares untagged enums, in which a change to one variant can take values from another.

use super::Impact::{Behaviour, Breaking, Compatible};
use super::comparison::{Comparison, Pair, Slot, listed};
use super::entry_names::MOVES_THE_END;
use super::types::is_untagged;
use super::variants::loose;
use crate::scalar::Numeric;
use crate::schema::{Kind, Variant};

/// One way to read a value: a variant, or the whole of a type that is no untagged enum.
struct Alternative<'a> {
    variant: Option<&'a Variant>,
    /// `None` for a variant without data, which is written as its name.
    data: Option<Slot<'a>>,
}

/// How a value is written, as far as the choice of a variant looks at that.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Bool,
    Integer,
    Float,
    /// A duration or a size, which may be written as a number or as a text.
    Quantity,
    Text,
    List,
    Table,
    Several,
}

impl<'a> Alternative<'a> {
    fn all_of(slot: &Slot<'a>) -> Vec<Self> {
        let (Kind::Enum(id), true) = (slot.kind(), is_untagged(slot)) else {
            return vec![Self {
                variant: None,
                data: Some(slot.clone()),
            }];
        };
        let alternative = |variant: &'a Variant| Self {
            variant: Some(variant),
            data: variant.payload.map(|data| slot.enter(data, "")),
        };
        slot.graph[*id].variants.iter().map(alternative).collect()
    }

    fn form(&self) -> Form {
        let Some(data) = &self.data else {
            return Form::Text;
        };
        match data.kind() {
            _ if data.get().optional => Form::Several,
            Kind::Bool => Form::Bool,
            Kind::Number(Numeric::Integer(_)) => Form::Integer,
            Kind::Number(Numeric::Float32 | Numeric::Float64) => Form::Float,
            Kind::Number(_) => Form::Quantity,
            Kind::Map(_) => Form::Table,
            Kind::Section(id) if data.graph[*id].shorthand.is_none() => Form::Table,
            kind if kind.is_scalar() => Form::Text,
            kind if kind.is_list() => Form::List,
            _ => Form::Several,
        }
    }

    fn label(&self) -> String {
        self.variant.map_or("its value".into(), |variant| {
            format!("the variant {}", listed([&variant.name]))
        })
    }
}

/// Whether the alternative at `taker` can get a value that the one at `other` reads too.
fn can_take(alternatives: &[Alternative<'_>], taker: usize, other: usize) -> bool {
    use Form::{List, Several, Table, Text};
    let comes_first = taker < other;
    match (alternatives[taker].form(), alternatives[other].form()) {
        // Sources that write a table each are merged before the variant is known.
        (Several, _) | (_, Several) | (Table, Table) => true,
        // A variable can give a table as one text.
        (Table, Text | List) | (Text | List, Table) => comes_first,
        (Table, _) | (_, Table) => false,
        (List, _) => comes_first,
        // A format's own types count before the order does.
        (taker, other) => comes_first || taker != other,
    }
}

impl<'a> Comparison<'a> {
    /// Compares two values of which at least one is an untagged enum.
    pub fn compare_untagged(&mut self, pair: &Pair<'a>) {
        let (old, new) = (
            Alternative::all_of(&pair.old),
            Alternative::all_of(&pair.new),
        );
        if !self.spend(old.len().max(new.len()).saturating_pow(2)) {
            return;
        }
        let key = &pair.new.key;
        let successors = self.pair_alternatives(pair, &old, &new);
        let is_wrapped = is_untagged(&pair.old) != is_untagged(&pair.new);
        if is_wrapped && !pair.old.graph.is_plain(pair.old.ty) {
            self.note(
                key,
                Behaviour,
                "Flat keys and empty tables in it may be read in another way.",
            );
        }
        let kept = || successors.iter().flatten().copied();
        for (index, (before, successor)) in old.iter().zip(&successors).enumerate() {
            let Some(successor) = *successor else {
                self.note(
                    key,
                    Breaking,
                    format!("It no longer takes {}.", before.label()),
                );
                continue;
            };
            let after = &new[successor];
            let mut around = pair.surroundings;
            around.has_rival |=
                kept().any(|other| other != successor && can_take(&new, successor, other));
            match (&before.data, &after.data, before.variant.zip(after.variant)) {
                (Some(was), Some(is), _) => {
                    let data = Pair {
                        surroundings: around,
                        ..pair.inner(was.clone(), is.clone())
                    };
                    match before.variant.and(after.variant) {
                        Some(_) => self.compare_values(&data),
                        None => self.compare_contents(&data),
                    }
                }
                (_, _, Some((was, is))) => {
                    if !was.names().all(|name| is.names().any(|kept| kept == name)) {
                        self.note(
                            key,
                            Breaking,
                            format!("A name of {} is gone.", before.label()),
                        );
                    } else if was.names().count() < is.names().count() {
                        self.note_wider(
                            key,
                            around,
                            format!("There is a new name for {}.", after.label()),
                        );
                    }
                }
                _ => {}
            }
            let overtaken = |earlier: &Option<usize>| {
                earlier.is_some_and(|it| it > successor && can_take(&new, successor, it))
            };
            if successors[..index].iter().any(overtaken) {
                self.note(key, Behaviour, "Its variants are tried in another order.");
            }
        }
        for (index, added) in new
            .iter()
            .enumerate()
            .filter(|(index, _)| !kept().any(|it| it == *index))
        {
            self.note_wider(
                key,
                pair.surroundings,
                format!("It now also takes {}.", added.label()),
            );
            let has_keys = matches!(added.form(), Form::Table | Form::Several);
            let names =
                |it: &Alternative<'a>| it.variant.into_iter().flat_map(Variant::names).map(loose);
            let mut unit_names = old.iter().filter(|it| it.data.is_none()).flat_map(names);
            if unit_names.any(|old| names(added).any(|new| new == old)) {
                self.note(
                    key,
                    Breaking,
                    "Its name is like that of another, which must now be spelled exactly.",
                );
            } else if kept().any(|other| can_take(&new, index, other)) {
                self.note(
                    key,
                    Behaviour,
                    "That may take values which another variant read before.",
                );
            } else if has_keys && pair.surroundings.follows_entry_name {
                self.note_of_surroundings(key, MOVES_THE_END);
            }
        }
        let [was_exact, is_exact] =
            [&pair.old, &pair.new].map(|slot| slot.rules().ignore_case == Some(false));
        if was_exact != is_exact && old.iter().any(|it| it.data.is_none()) {
            let impact = if is_exact { Breaking } else { Behaviour };
            self.note(
                key,
                impact,
                "Whether the case of a name counts has changed.",
            );
        }
    }

    /// For each old alternative, the new one with its name, or else one that reads what it did. Users
    /// never write the name of a variant with data, so it may change freely.
    fn pair_alternatives(
        &mut self,
        pair: &Pair<'a>,
        old: &[Alternative<'a>],
        new: &[Alternative<'a>],
    ) -> Vec<Option<usize>> {
        let mut successors: Vec<Option<usize>> = Vec::new();
        for before in old {
            let has_name = |after: &Alternative<'_>| {
                let is_named =
                    |(was, is): (&Variant, &Variant)| is.names().any(|name| name == was.name);
                before.data.is_some() == after.data.is_some()
                    && before.variant.zip(after.variant).is_some_and(is_named)
            };
            let found = new.iter().position(has_name);
            successors.push(found.filter(|found| !successors.contains(&Some(*found))));
        }
        for worst in [Compatible, Breaking] {
            for (index, before) in old.iter().enumerate() {
                let (Some(was), None) = (&before.data, successors[index]) else {
                    continue;
                };
                successors[index] = (0..new.len()).find(|&at| {
                    let is_free =
                        !successors.contains(&Some(at)) && before.form() == new[at].form();
                    let data = new[at].data.as_ref().filter(|_| is_free);
                    data.is_some_and(|is| {
                        worst == Breaking
                            || self.try_out(&pair.inner(was.clone(), is.clone())) <= Some(worst)
                    })
                });
            }
        }
        successors
    }
}
