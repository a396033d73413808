//! Whether a `default` or `bare` value is one that the field would accept from a user.

mod variants;

use super::bounds::{Scale, is_less, with_range};
use super::message::{Fault, Message, pass, say};
use super::text::{characters, contains, count_items, equal, has_reference, next_item};
use crate::declare::{DefaultValue, Field, Kind, Literal, Shape};
use crate::scalar::{self, Number};

pub(super) use variants::no_variant;

/// What the derive can tell from the tokens, and a constant cannot from the schema.
#[derive(Clone, Copy)]
pub struct Hints {
    /// One bit for each of the address types that the literal is no value of.
    pub not_addresses: u8,
    /// The idents of the variants in a default expression.
    pub variants: &'static [&'static str],
    /// The idents of the variants in `exclude`.
    pub excluded: &'static [&'static str],
}

impl Hints {
    pub(super) const NONE: Self = Self {
        not_addresses: 0,
        variants: &[],
        excluded: &[],
    };

    /// An example of the address type with this name, if the literal is no value of it.
    const fn refuted(&self, name: &str) -> Option<&'static str> {
        let mut bit = 0;
        while bit < ADDRESSES.len() {
            if self.not_addresses >> bit & 1 == 1 && equal(ADDRESSES[bit].0, name, false) {
                return Some(ADDRESSES[bit].1);
            }
            bit += 1;
        }
        None
    }
}

/// The name of each address type, and an example.
const ADDRESSES: [(&str, &str); 6] = [
    ("IP address", "127.0.0.1"),
    ("IPv4 address", "127.0.0.1"),
    ("IPv6 address", "::1"),
    ("socket address", "127.0.0.1:8080"),
    ("IPv4 socket address", "127.0.0.1:8080"),
    ("IPv6 socket address", "[::1]:8080"),
];

#[derive(Clone, Copy)]
struct Trial<'a> {
    field: &'a Field,
    hints: &'a Hints,
    subject: &'static str,
}

pub(super) const fn default(field: &Field, hints: &Hints) -> Fault {
    let trial = Trial {
        field,
        hints,
        subject: "The default ",
    };
    match field.default {
        DefaultValue::None => None,
        DefaultValue::Literal(literal) => trial.whole(literal),
        DefaultValue::Expression(_) => trial.named_variants(),
    }
}

pub(super) const fn bare(field: &Field, hints: &Hints) -> Fault {
    let trial = Trial {
        field,
        hints,
        subject: "The `bare` value ",
    };
    match field.extra.bare {
        Some(text) => trial.whole(Literal::Text(text)),
        None => None,
    }
}

impl Trial<'_> {
    const fn start(&self, text: &str) -> Message {
        say(self.subject).quote(text)
    }

    const fn whole(&self, literal: Literal) -> Fault {
        let shape = &self.field.codec.shape;
        let length = match (shape.kind, literal) {
            (_, Literal::Text(text)) if self.is_exempt(shape, text) => return None,
            (Kind::Text, Literal::Text(text)) => Some(characters(text)),
            (Kind::List(_), Literal::List(items)) => Some(items.len()),
            (Kind::List(_), Literal::Text(text)) => count_items(text),
            _ => None,
        };
        pass!(self.literal(shape, literal));
        if let (Some(range), Some(length)) = (&self.field.rules.length, length)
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
        let text = text.trim_ascii();
        let is_named = matches!(self.field.extra.none, Some(none) if equal(none, text, true));
        let has_empty_value = matches!(shape.kind, Kind::Text | Kind::List(_));
        let is_none = is_named || (text.is_empty() && !has_empty_value);
        (shape.optional && is_none) || has_reference(text)
    }

    const fn literal(&self, shape: &Shape, literal: Literal) -> Fault {
        let advice = match (shape.kind, literal) {
            (_, Literal::Text(text)) if self.is_exempt(shape, text) => return None,
            (Kind::Any | Kind::Serde, _) => return None,
            (Kind::Section(_), _) => "Give defaults to its fields instead.",
            (Kind::Map(_), _) => "Write `default` alone for an empty one, or a Rust expression.",
            (Kind::Union(union), _) => return self.union(union, literal),
            (Kind::List(item), Literal::Text(text)) => return self.split_items(item, text),
            (Kind::List(item), Literal::List(items)) => return self.items(item, items),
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

    const fn items(&self, item: &Shape, mut items: &[Literal]) -> Fault {
        while let [first, rest @ ..] = items {
            pass!(self.literal(item, *first));
            items = rest;
        }
        None
    }

    const fn split_items(&self, item: &Shape, mut text: &'static str) -> Fault {
        if scalar::list::is_array(text) {
            return None;
        }
        while let Some((first, rest)) = next_item(text) {
            pass!(self.literal(item, Literal::Text(first)));
            text = rest;
        }
        None
    }

    const fn scalar(&self, kind: Kind, text: &str) -> Fault {
        pass!(match kind {
            Kind::Number(_) => return self.number(text),
            Kind::Enum(choices) => return self.choice(choices, text),
            Kind::Bool if scalar::boolean(text).is_err() => {
                let advice = " is not a `bool`. Write `true` or `false`.";
                Some(self.start(text).and(advice))
            }
            Kind::Char => character(self.subject, text),
            Kind::Parsed(name) => self.address(name, text),
            _ => None,
        });
        let rules = self.field.rules;
        let any_case = matches!(rules.ignore_case, Some(true));
        let is_listed = rules.one_of.is_empty()
            || !matches!(kind, Kind::Text | Kind::Char | Kind::Parsed(_))
            // A constant cannot fold the case of other letters.
            || (any_case && !text.is_ascii())
            || contains(rules.one_of, text, any_case);
        if is_listed { None } else { self.unlisted(text) }
    }

    const fn address(&self, name: &str, text: &str) -> Fault {
        let Some(example) = self.hints.refuted(name) else {
            return None;
        };
        let start = match self.field.codec.shape.kind {
            Kind::Parsed(_) => self.start(text).and(" is no "),
            // The verdict is on the whole list, so `text` may not be the item at fault.
            _ => say(self.subject).and("has an item that is no "),
        };
        let advice = start.and(name).and(". Write one in numbers, such as \"");
        Some(advice.and(example).and("\"."))
    }

    const fn unlisted(&self, text: &str) -> Fault {
        let start = self.start(text);
        let (mut message, mut index) = (start.and(" is not in `one_of`. Write one of: "), 0);
        while index < self.field.rules.one_of.len() {
            message = message.item(index, self.field.rules.one_of[index]);
            index += 1;
        }
        Some(message)
    }

    const fn number(&self, text: &str) -> Fault {
        let Some(scale) = Scale::of(self.field) else {
            return None;
        };
        let Some(number) = scale.read(text) else {
            return scale.fault(self.subject, text);
        };
        if let Some(range) = &self.field.rules.range
            && scale.excludes(range, number)
        {
            let start = with_range(self.start(text).and(" is outside "), range);
            return Some(start.and(". Change the value or the `range`."));
        }
        let mut choices = self.field.rules.one_of;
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

pub(super) const fn character(subject: &str, text: &str) -> Fault {
    if characters(text) == 1 || characters(text.trim_ascii()) == 1 {
        return None;
    }
    let advice = " is not a `char`. Write exactly one character.";
    Some(say(subject).quote(text).and(advice))
}
