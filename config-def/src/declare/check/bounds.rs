//! Literal numbers, and the ranges that they bound.

use super::fit::{item_kind, misfit};
use super::message::{Sentence, Verdict, pass, say};
use crate::declare::{Bound, Field, Kind, Range};
use crate::scalar::{IntegerType, Misread, Number, Numeric, Unit};
use std::cmp::Ordering;

/// How a field reads its numbers.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    numeric: Numeric,
    unit: Option<Unit>,
    /// A field without a name takes its unit from the key that holds it, which is not known here.
    may_inherit_unit: bool,
}

impl Scale {
    pub const COUNT: Self = Self::without_unit(Numeric::COUNT);

    pub const fn without_unit(numeric: Numeric) -> Self {
        Self {
            numeric,
            unit: None,
            may_inherit_unit: false,
        }
    }

    /// `None` for a field that holds no numbers, or whose `unit` is wrong.
    pub const fn of(field: &Field) -> Option<Self> {
        let Kind::Number(numeric) = item_kind(field) else {
            return None;
        };
        let unit = match (numeric, field.extra().unit) {
            (Numeric::Duration | Numeric::Size, Some(name)) => match Unit::named(numeric, name) {
                None => return None,
                unit => unit,
            },
            (Numeric::Duration, None) => Unit::of_key(field.name),
            _ => None,
        };
        Some(Self {
            numeric,
            unit,
            may_inherit_unit: field.is_flattened(),
        })
    }

    pub const fn read(self, text: &str) -> Option<Number> {
        match self.numeric.read_const(text, self.unit) {
            Ok(number) => Some(number),
            Err(_) => None,
        }
    }

    /// Why `text` is no number of this scale.
    pub const fn fault(self, subject: &str, text: &str) -> Verdict {
        match self.numeric.read_const(text, self.unit) {
            Ok(_) => None,
            Err(Misread::NoUnit) if self.may_inherit_unit => None,
            Err(misread) => Some(self.explain(say(subject).quote(text), misread)),
        }
    }

    const fn explain(self, start: Sentence, misread: Misread) -> Sentence {
        start.and(match (misread, self.numeric) {
            (Misread::Integer(integer), _) => {
                let start = start.and(" does not fit the type. Write a whole number from ");
                let (min, but) = match (integer.non_zero, integer.min) {
                    (true, 0 | 1) => (1, ""),
                    (true, min) => (min, ", other than 0"),
                    (false, min) => (min, ""),
                };
                let bounds = start.signed(min).and(" to ").number(integer.max);
                return bounds.and(but).and(".");
            }
            (Misread::MaybeOctal, _) => {
                " could be decimal or octal. Drop the leading zero, or start with `0o` for octal."
            }
            (Misread::NoUnit, _) => {
                " has no unit. Write one, as in \"30s\" or \"250ms\", or add `unit = \"ms\"`."
            }
            (Misread::AmbiguousSize(_), _) => {
                " is ambiguous. End it in B for powers of 1000 (\"2MB\"), or in iB for powers of \
                 1024 (\"2MiB\")."
            }
            (_, Numeric::Integer(_)) => " may have been rounded. Write all of its digits.",
            (_, Numeric::Float32 | Numeric::Float64) => {
                " is not a number that the type holds. Write one such as 0.5 or 1e-3."
            }
            (_, Numeric::Duration) => {
                " is not a duration. Write one such as \"250ms\", \"1.5s\" or \"1h 30m\"."
            }
            (_, Numeric::Size) => {
                " is not a size. Write one such as \"512B\", \"64KiB\" or \"2MB\"."
            }
        })
    }

    /// Zero is a sensible bound for a type that lacks it.
    const fn for_bound(self, text: &str) -> Self {
        match (self.numeric, text.as_bytes()) {
            (Numeric::Integer(_), b"0") => Self::COUNT,
            _ => self,
        }
    }

    const fn bound(self, bound: Option<Bound>) -> Option<Number> {
        match bound {
            Some(Bound::Literal(text)) => self.for_bound(text).read(text),
            _ => None,
        }
    }

    const fn bound_fault(self, bound: Option<Bound>) -> Verdict {
        match bound {
            Some(Bound::Literal(text)) => self.for_bound(text).fault("The bound ", text),
            _ => None,
        }
    }

    /// The bounds that are literals. An unsigned type has a start even if the range has none.
    const fn interval(self, range: &Range) -> LiteralRange {
        let start = match (range.start, self.numeric) {
            (
                None,
                Numeric::Duration | Numeric::Size | Numeric::Integer(IntegerType { min: 0, .. }),
            ) => Some(Number::Unsigned(0)),
            (start, _) => self.bound(start),
        };
        LiteralRange {
            start,
            end: self.bound(range.end),
            end_included: range.end_included,
        }
    }

    /// Whether `number` is surely outside of a range that is not itself wrong.
    pub const fn excludes(self, range: &Range, number: Number) -> bool {
        let interval = self.interval(range);
        let is_below = matches!(interval.start, Some(start) if is_less(number, start));
        (is_below || interval.ends_before(number)) && !interval.is_empty()
    }

    const fn range_fault(self, range: &Range) -> Verdict {
        let interval = self.interval(range);
        if interval.start.is_none() {
            pass!(self.bound_fault(range.start));
        }
        if interval.end.is_none() {
            pass!(self.bound_fault(range.end));
        }
        if !interval.is_empty() {
            return None;
        }
        let advice = match (interval.start, interval.end) {
            (Some(start), Some(end)) if is_less(end, start) => "Write the smaller bound first.",
            _ => "Write `..=` to include the end.",
        };
        let start = with_range(say("The range "), range);
        Some(start.and(" is empty, so no value could pass. ").and(advice))
    }
}

struct LiteralRange {
    start: Option<Number>,
    end: Option<Number>,
    end_included: bool,
}

impl LiteralRange {
    const fn ends_before(&self, number: Number) -> bool {
        let Some(end) = self.end else { return false };
        is_less(end, number) || (!self.end_included && number.compare(end).is_eq())
    }

    const fn is_empty(&self) -> bool {
        matches!(self.start, Some(start) if self.ends_before(start))
    }
}

/// Whether `a` is surely less than `b`. A constant reads a float only to about its last digits.
pub(super) const fn is_less(a: Number, b: Number) -> bool {
    match (a, b) {
        (Number::Float(a), Number::Float(b)) if a.is_finite() => b - a > a.abs() * 1e-6,
        _ => matches!(a.compare(b), Ordering::Less),
    }
}

/// Adds a range as the author wrote it, but for bounds that are expressions.
pub(super) const fn with_range(message: Sentence, range: &Range) -> Sentence {
    const fn text(bound: Option<Bound>) -> &'static str {
        match bound {
            Some(Bound::Literal(text)) => text,
            Some(Bound::Expression(_)) => "_",
            None => "",
        }
    }
    let dots = if range.end_included { "..=" } else { ".." };
    let start = message.and("`").and(text(range.start));
    start.and(dots).and(text(range.end)).and("`")
}

pub(super) const fn range(field: &Field) -> Verdict {
    let Some(range) = &field.rules().range else {
        return None;
    };
    let advice = match (Scale::of(field), item_kind(field)) {
        (Some(scale), _) => return scale.range_fault(range),
        (_, Kind::Number(_)) => return None,
        _ if has_length(field) => "Use `length` to bound how long it is.",
        _ => "Remove it, or check the value with `validate = function`.",
    };
    Some(misfit(field, "`range` is for numbers, durations and sizes").and(advice))
}

pub(super) const fn length(field: &Field) -> Verdict {
    let Some(length) = &field.rules().length else {
        return None;
    };
    let advice = match field.codec.shape.kind {
        _ if has_length(field) => return Scale::COUNT.range_fault(length),
        Kind::Number(_) => "Use `range` to bound its value.",
        _ => "Remove it, or check the value with `validate = function`.",
    };
    Some(misfit(field, "`length` is for text, lists and maps").and(advice))
}

const fn has_length(field: &Field) -> bool {
    matches!(
        field.codec.shape.kind,
        Kind::Text | Kind::List(_) | Kind::Set(_) | Kind::Map(..)
    )
}
