//! Compares two numeric types, with their ranges and units.

use super::Impact::{Behaviour, Breaking, Compatible};
use super::comparison::{Comparison, Pair, Slot, listed};
use crate::scalar::{Number, Numeric, Unit};
use crate::schema::Kind;
use std::cmp::Ordering;

/// The numbers that a key accepts.
#[derive(Clone, Copy, PartialEq)]
struct Interval {
    least: Number,
    greatest: Number,
    lacks_zero: bool,
}

impl Slot<'_> {
    /// What a bare number counts under a name that implies a unit of time, or none.
    fn unit_under(&self, implied: Option<Unit>) -> Option<Unit> {
        let declared = self.graph[self.field].unit;
        match self.kind() {
            Kind::Number(Numeric::Duration) if self.attributes().unit.is_none() => implied,
            Kind::Number(Numeric::Size) => declared.or(Unit::named(Numeric::Size, "B")),
            _ => declared,
        }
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
    pub fn compare_numbers(&mut self, pair: &Pair<'a>, was: Numeric, is: Numeric) {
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
}
