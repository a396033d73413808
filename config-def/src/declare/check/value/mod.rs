//! Whether a `default`, `example` or `bare` value is one that the field would accept from a user.

mod variants;

use super::bounds::{Scale, is_less, with_range};
use super::message::{Sentence, Verdict, pass, say};
use super::text::{characters, contains, count_items, equal, has_reference, next_item};
use crate::declare::{Address, DefaultValue, Field, Kind, Literal, Outline, Shape};
use crate::scalar::{self, Number, Numeric};

pub(super) use variants::no_variant;

/// What the derive can tell from the tokens, and a constant cannot from the field.
#[derive(Clone, Copy)]
pub struct Hints {
    /// The outline of the struct or enum inside the field's type.
    pub outline: Outline,
    /// One bit for each `Address` type that the literal is no value of.
    pub not_addresses: u8,
    /// The idents of the variants in an expression.
    pub variants: &'static [&'static str],
    /// The idents of the variants in `exclude`.
    pub excluded: &'static [&'static str],
}

impl Hints {
    pub const NONE: Self = Self {
        outline: Outline::None,
        not_addresses: 0,
        variants: &[],
        excluded: &[],
    };
}

/// Reads one declared value as a load would.
#[derive(Clone, Copy)]
struct ValueCheck<'a> {
    field: &'a Field,
    hints: Hints,
    /// How a message about the value starts.
    subject: &'static str,
}

pub(super) const fn check(
    field: &Field,
    subject: &'static str,
    value: DefaultValue,
    hints: &Hints,
) -> Verdict {
    let trial = ValueCheck {
        field,
        hints: *hints,
        subject,
    };
    match value {
        DefaultValue::None => None,
        DefaultValue::Literal(literal) => trial.whole(literal),
        DefaultValue::Expression(_) => trial.named_variants(),
    }
}

impl ValueCheck<'_> {
    const fn start(&self, text: &str) -> Sentence {
        say(self.subject).quote(text)
    }

    /// The check of the same value against a field inside this one, whose own fields it cannot see.
    const fn member(&self, field: &'static Field) -> Self {
        let hints = Hints {
            outline: Outline::None,
            ..self.hints
        };
        Self {
            field,
            hints,
            ..*self
        }
    }

    const fn whole(&self, literal: Literal) -> Verdict {
        let shape = &self.field.codec.shape;
        let length = match (shape.kind, literal) {
            (_, Literal::Text(text)) if self.is_exempt(shape, text) => return None,
            (Kind::Text, Literal::Text(text)) => Some(characters(text)),
            (Kind::List(_), Literal::List(items)) => Some(items.len()),
            (Kind::List(_), Literal::Text(text)) => count_items(text),
            _ => None,
        };
        pass!(self.literal(shape, literal));
        if let (Some(range), Some(length)) = (&self.field.rules().length, length)
            && Scale::COUNT.excludes(range, Number::Unsigned(length as u128))
        {
            let start = say(self.subject).and("has the length ");
            let start = start.number(length as u128).and(", which is outside ");
            return Some(with_range(start, range).and(". Change the value or the `length`."));
        }
        None
    }

    /// Whether the text means `None`, or is not known before the load.
    const fn is_exempt(&self, shape: &Shape, text: &str) -> bool {
        let text = scalar::trim(text);
        let is_named = matches!(self.field.extra().none, Some(none) if equal(none, text, false));
        let has_empty_value = matches!(shape.kind, Kind::Text | Kind::List(_) | Kind::Set(_));
        let is_none = is_named || (text.is_empty() && !has_empty_value);
        (shape.optional && is_none) || has_reference(text)
    }

    const fn literal(&self, shape: &Shape, literal: Literal) -> Verdict {
        let advice = match (shape.kind, literal) {
            (_, Literal::Text(text)) if self.is_exempt(shape, text) => return None,
            (Kind::Any | Kind::Serde | Kind::Deferred, _) => return None,
            (Kind::Section(_), _) => match self.hints.outline {
                Outline::Section(section, _) => match section.shorthand {
                    Some(index) => return self.member(&section.fields[index]).whole(literal),
                    None => "Give defaults to its fields instead.",
                },
                _ => return None,
            },
            (Kind::Map(..), _) => "Write `default` alone for an empty one, or a Rust expression.",
            (Kind::Union(_), _) => return self.union(literal),
            (Kind::Tuple(shapes), _) => return self.tuple(shapes, literal),
            (Kind::List(item) | Kind::Set(item), Literal::Text(text)) => {
                return self.split_items(item, text);
            }
            (Kind::List(item) | Kind::Set(item), Literal::List(items)) => {
                return self.items(item, items);
            }
            (kind, Literal::Text(text)) => return self.scalar(kind, text),
            (_, Literal::List(_)) => "Write one value, or make the field a `Vec`.",
        };
        let start = match literal {
            Literal::Text(text) => self.start(text).and(" is one value"),
            Literal::List(_) => say(self.subject).and("is a list"),
        };
        let start = start.and(", but the type here is ").shape(shape);
        Some(start.and(". ").and(advice))
    }

    const fn items(&self, item: &Shape, mut items: &[Literal]) -> Verdict {
        while let [first, rest @ ..] = items {
            pass!(self.literal(item, *first));
            items = rest;
        }
        None
    }

    const fn split_items(&self, item: &Shape, mut text: &'static str) -> Verdict {
        if scalar::list::is_array(text) {
            return None;
        }
        while let Some((first, rest)) = next_item(text) {
            pass!(self.literal(item, Literal::Text(first)));
            text = rest;
        }
        None
    }

    const fn tuple(&self, shapes: &[Shape], literal: Literal) -> Verdict {
        let count = match literal {
            Literal::List(items) => items.len(),
            Literal::Text(text) => match count_items(text) {
                Some(count) => count,
                None => return None,
            },
        };
        if count != shapes.len() {
            let start = say(self.subject).and("must have exactly ");
            let start = start.number(shapes.len() as u128).and(" items, but has ");
            return Some(start.number(count as u128).and("."));
        }
        // The derive cannot tell which of the items is meant as an address.
        let each = Self {
            hints: Hints::NONE,
            ..*self
        };
        let (mut rest, mut index) = (literal, 0);
        while index < count {
            let item = match rest {
                Literal::List(items) => items[index],
                Literal::Text(text) => {
                    let (item, after) = next_item(text).expect("the items were counted");
                    rest = Literal::Text(after);
                    Literal::Text(item)
                }
            };
            pass!(each.literal(&shapes[index], item));
            index += 1;
        }
        None
    }

    const fn scalar(&self, kind: Kind, text: &str) -> Verdict {
        pass!(match kind {
            Kind::Number(numeric) => return self.number(numeric, text),
            Kind::Enum(choices) => return self.choice(choices, text),
            Kind::Bool if scalar::boolean(text).is_err() => {
                let advice = " is not a `bool`. Write `true` or `false`.";
                Some(self.start(text).and(advice))
            }
            Kind::Char => character(self.subject, text),
            Kind::Address(address) => self.address(address, text),
            _ => None,
        });
        let rules = self.field.rules();
        let any_case = matches!(rules.ignore_case, Some(true));
        let is_listed = rules.one_of.is_empty()
            || !matches!(kind, Kind::Text | Kind::Char | Kind::Parsed(_) | Kind::Address(_))
            // A constant cannot fold the case of other letters.
            || (any_case && !text.is_ascii())
            || contains(rules.one_of, text, any_case);
        if is_listed { None } else { self.unlisted(text) }
    }

    const fn address(&self, address: Address, text: &str) -> Verdict {
        if self.hints.not_addresses >> address as u8 & 1 == 0 {
            return None;
        }
        let start = match self.field.codec.shape.kind {
            Kind::Address(_) => self.start(text).and(" is not "),
            // The derive judged the whole list, so `text` may not be the item at fault.
            _ => say(self.subject).and("has an item that is not "),
        };
        Some(start.and(address.expected()).and(". Write it in numbers."))
    }

    const fn unlisted(&self, text: &str) -> Verdict {
        let start = self.start(text);
        let (mut message, mut index) = (start.and(" is not in `one_of`. Write one of: "), 0);
        while index < self.field.rules().one_of.len() {
            message = message.item(index, self.field.rules().one_of[index]);
            index += 1;
        }
        Some(message)
    }

    const fn number(&self, numeric: Numeric, text: &str) -> Verdict {
        let scale = match (
            Scale::of(self.field),
            self.field.codec.shape.innermost().kind,
        ) {
            (Some(scale), _) => scale,
            (None, Kind::Tuple(_)) => Scale::without_unit(numeric),
            (None, _) => return None,
        };
        let Some(number) = scale.read(text) else {
            return scale.fault(self.subject, text);
        };
        if let Some(range) = &self.field.rules().range
            && scale.excludes(range, number)
        {
            let start = with_range(self.start(text).and(" is outside "), range);
            return Some(start.and(". Change the value or the `range`."));
        }
        let mut choices = self.field.rules().one_of;
        while let [choice, rest @ ..] = choices {
            let differs = matches!(scale.read(choice), Some(choice) if is_less(choice, number) || is_less(number, choice));
            match rest {
                _ if !differs => break,
                [] => return self.unlisted(text),
                _ => choices = rest,
            }
        }
        None
    }
}

pub(super) const fn character(subject: &str, text: &str) -> Verdict {
    if characters(text) == 1 || characters(text.trim_ascii()) == 1 {
        return None;
    }
    let advice = " is not a `char`. Write exactly one character.";
    Some(say(subject).quote(text).and(advice))
}
