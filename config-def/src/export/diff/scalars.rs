//! Compares two types that one text gives, with their rules.

use super::Impact::{Behaviour, Breaking, Compatible};
use super::comparison::{Comparison, Pair, Slot, listed};
use crate::scalar::{Number, Numeric, Unit, boolean};
use crate::schema::{Address, Kind};
use std::cmp::Ordering;
use std::collections::HashSet;

/// The numbers that a key accepts.
#[derive(Clone, Copy, PartialEq)]
struct Interval {
    least: Number,
    greatest: Number,
    lacks_zero: bool,
}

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

    /// What a bare number counts under a name that implies a unit of time, or none.
    fn unit_under(&self, implied: Option<Unit>) -> Option<Unit> {
        let declared = self.graph[self.field].unit;
        match self.kind() {
            Kind::Number(Numeric::Duration) if self.attributes().unit.is_none() => implied,
            Kind::Number(Numeric::Size) => declared.or(Unit::named(Numeric::Size, "B")),
            _ => declared,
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

    fn interval(&self, numeric: Numeric) -> Interval {
        let whole = |number: i128| match number < 0 {
            true => Number::Negative(number.unsigned_abs()),
            false => Number::Unsigned(number.unsigned_abs()),
        };
        let (least, greatest) = match numeric {
            Numeric::Integer(of) => (whole(of.min), Number::Unsigned(of.max)),
            Numeric::Float32 | Numeric::Float64 => (
                Number::Float(f64::NEG_INFINITY),
                Number::Float(f64::INFINITY),
            ),
            Numeric::Duration => (
                whole(0),
                Number::Unsigned(std::time::Duration::MAX.as_nanos()),
            ),
            Numeric::Size => (whole(0), Number::Unsigned(u64::MAX.into())),
        };
        let range = self.rules().range;
        let end = range.and_then(|range| match range.end? {
            end if range.end_included => Some(end),
            Number::Unsigned(0) => Some(Number::Negative(1)),
            Number::Unsigned(end) => Some(Number::Unsigned(end - 1)),
            Number::Negative(end) => Some(Number::Negative(end.saturating_add(1))),
            Number::Float(end) => Some(Number::Float(end.next_down())),
        });
        let mut interval = Interval {
            least: range.and_then(|range| range.start).unwrap_or(least),
            greatest: end.unwrap_or(greatest),
            lacks_zero: matches!(numeric, Numeric::Integer(of) if of.non_zero),
        };
        if interval.lacks_zero && interval.least == whole(0) {
            interval.least = whole(1);
        }
        interval.lacks_zero &= matches!(
            (interval.least, interval.greatest),
            (Number::Negative(_), Number::Unsigned(_))
        );
        interval
    }

    /// The valid numbers in words.
    fn valid_numbers(&self) -> String {
        let name = listed(crate::export::snapshot::simple_name(self.kind()));
        self.rules()
            .range
            .map_or(format!("any {name}"), |range| format!("{range} ({name})"))
    }
}

impl Interval {
    fn holds(self, other: Self) -> bool {
        let has_zero = |it: Self| {
            let zero = Number::Unsigned(0);
            !it.lacks_zero && it.least.compare(zero).is_le() && it.greatest.compare(zero).is_ge()
        };
        self.least.compare(other.least) != Ordering::Greater
            && self.greatest.compare(other.greatest) != Ordering::Less
            && (has_zero(self) || !has_zero(other))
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

    fn compare_numbers(&mut self, pair: &Pair<'a>, was: Numeric, is: Numeric) {
        let (old, new, key) = (&pair.old, &pair.new, &pair.new.key);
        let (mut before, after) = (old.interval(was), new.interval(is));
        match (was, is) {
            (Numeric::Integer(_), Numeric::Integer(_)) => {}
            _ if was == is => self.compare_units(pair, is),
            (Numeric::Float32, Numeric::Float64) => {
                let sentence = "It is now read as an `f64`, so it is rounded less.";
                self.note(key, Behaviour, sentence);
            }
            // An integer keeps its meaning in a type that reads the same bare numbers exactly.
            (Numeric::Integer(_), _) => {
                let implied = pair.implied_units.iter().map(|[_, implied]| *implied);
                let implied = implied.chain(pair.implied_units.is_empty().then_some(None));
                let units: Vec<_> = implied.map(|implied| new.unit_under(implied)).collect();
                let convert = |number: Number| {
                    let read = is.read(&was.write(number, None), units[0]).ok()?;
                    let is_exact = match is {
                        Numeric::Float32 => {
                            number.float().abs() <= f64::from(1 << f32::MANTISSA_DIGITS)
                        }
                        Numeric::Float64 => {
                            number.float().abs() < (1_u64 << f64::MANTISSA_DIGITS) as f64
                        }
                        _ => units.iter().all(|unit| unit.is_some() && *unit == units[0]),
                    };
                    Some((read, is_exact))
                };
                let Some(((least, a), (greatest, b))) =
                    convert(before.least).zip(convert(before.greatest))
                else {
                    return self.note_other_type(pair, Breaking);
                };
                (before.least, before.greatest) = (least, greatest);
                if !after.holds(before) {
                    return self.note_other_type(pair, Breaking);
                }
                self.note_other_type(
                    pair,
                    if a && b && !pair.surroundings.has_rival {
                        Compatible
                    } else {
                        Behaviour
                    },
                );
                return;
            }
            _ => return self.note_other_type(pair, Breaking),
        }
        let sentence = || {
            format!(
                "The valid values change from {} to {}.",
                old.valid_numbers(),
                new.valid_numbers()
            )
        };
        if !after.holds(before) {
            self.note(key, Breaking, sentence());
        } else if !before.holds(after) {
            self.note_wider(key, pair.surroundings, sentence());
        }
    }

    fn compare_units(&mut self, pair: &Pair<'a>, numeric: Numeric) {
        let key = &pair.new.key;
        for &[old, new] in pair
            .implied_units
            .iter()
            .chain(pair.implied_units.is_empty().then_some(&[None; 2]))
        {
            let [was, is] = [(&pair.old, old), (&pair.new, new)]
                .map(|(slot, implied)| slot.unit_under(implied));
            match (
                was.map(|unit| unit.name(numeric)),
                is.map(|unit| unit.name(numeric)),
            ) {
                _ if was == is => {}
                (Some(was), Some(is)) => self.note(
                    key,
                    Behaviour,
                    format!("A bare number now counts {is}, not {was}."),
                ),
                (Some(_), None) => self.note(key, Breaking, "A bare number now needs a unit."),
                (None, is) => {
                    let sentence = format!("A bare number now counts {}.", is.unwrap_or_default());
                    self.note_wider(key, pair.surroundings, sentence);
                }
            }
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
