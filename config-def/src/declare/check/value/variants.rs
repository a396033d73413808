//! A `default`, `example` or `bare` value of an enum.

use super::ValueCheck;
use crate::declare::check::message::{Sentence, Verdict, say};
use crate::declare::check::text::{contains, equal};
use crate::declare::{Bound, Choices, Kind, Literal, Outline, Payload, Tagging};

impl ValueCheck<'_> {
    const fn find(&self, choices: Choices, text: &str) -> Option<usize> {
        let loosely = !matches!(self.field.rules().ignore_case, Some(false));
        choices.find_declared(text.trim_ascii(), loosely)
    }

    pub(super) const fn choice(&self, choices: Choices, text: &str) -> Verdict {
        match self.find(choices, text) {
            None => Some(no_variant(self.start(text), choices)),
            Some(index) if self.is_excluded(choices, index) => self.excluded(text),
            Some(_) => None,
        }
    }

    pub(super) const fn named_variants(&self) -> Verdict {
        let Kind::Enum(choices) = self.field.codec.shape.innermost().kind else {
            return None;
        };
        let mut idents = self.hints.variants;
        while let [ident, rest @ ..] = idents {
            if contains(self.hints.excluded, ident, false)
                || matches!(by_ident(choices, ident), Some(index) if self.is_excluded(choices, index))
            {
                return self.excluded(ident);
            }
            idents = rest;
        }
        None
    }

    const fn is_excluded(&self, choices: Choices, index: usize) -> bool {
        let (mut bounds, mut idents) = (self.field.rules().exclude, self.hints.excluded);
        loop {
            let excluded = match (bounds, idents) {
                ([bound, rest @ ..], _) => {
                    bounds = rest;
                    let Bound::Literal(text) = bound else {
                        continue;
                    };
                    choices.find_declared(text, true)
                }
                (_, [ident, rest @ ..]) => {
                    idents = rest;
                    by_ident(choices, ident)
                }
                _ => return false,
            };
            if matches!(excluded, Some(excluded) if excluded == index) {
                return true;
            }
        }
    }

    const fn excluded(&self, text: &str) -> Verdict {
        let advice = " is excluded. Choose another variant, or take it out of `exclude`.";
        Some(self.start(text).and(advice))
    }

    pub(super) const fn union(&self, literal: Literal) -> Verdict {
        let Outline::Union(union, _) = self.hints.outline else {
            return None;
        };
        let choices = Choices::Derived(union.variants);
        let named = match literal {
            Literal::Text(text) => self.find(choices, text),
            Literal::List(_) => None,
        };
        let mut index = 0;
        while index < union.variants.len() {
            let is_named = matches!(named, Some(named) if named == index);
            let reads = match union.variants[index].payload {
                Payload::Value(field) if matches!(union.tagging, Tagging::Untagged) => {
                    self.member(field).whole(literal).is_none()
                }
                Payload::Unit => is_named,
                _ => is_named && union.tag().is_some(),
            };
            if reads {
                return None;
            }
            index += 1;
        }
        let advice =
            "fits no variant of the enum. Write a Rust expression, such as `Enum::Variant`.";
        Some(say(self.subject).and(advice))
    }
}

pub(in crate::declare::check) const fn no_variant(start: Sentence, choices: Choices) -> Sentence {
    let (mut message, mut index) = (start.and(" is not a variant. Write one of: "), 0);
    while index < choices.count() {
        message = message.item(index, choices.name(index));
        index += 1;
    }
    message
}

/// The variant with this name in Rust. Strum keeps only the written names, so a variant that it
/// renames beyond case and separators is not found, and is left to the load.
const fn by_ident(choices: Choices, ident: &str) -> Option<usize> {
    let Choices::Derived(variants) = choices else {
        return choices.find_declared(ident, true);
    };
    let mut index = 0;
    while index < variants.len() {
        if equal(variants[index].ident, ident, false) {
            return Some(index);
        }
        index += 1;
    }
    None
}
