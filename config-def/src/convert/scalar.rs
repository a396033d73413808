//! Reads a single value, and applies the declared rules to it.

use super::{Converter, Depth};
use crate::declare::{Choices, DefaultValue, Invalid, Kind, Literal, Rules, Variant};
use crate::format::entries::Marks;
use crate::merge::Outcome;
use crate::name::suggest;
use crate::plan::Step;
use crate::report::{Problem, ProblemKind};
use crate::rules::{Limits, ValidChoices};
use crate::scalar::{Number, Numeric, Unit};

impl<'a> Converter<'a> {
    pub(super) fn rules(&self) -> &'static Rules {
        if self.depth == Depth::Rules {
            self.node.rules
        } else {
            &Rules::NONE
        }
    }

    /// The text that won, or the literal default.
    #[inline(always)]
    pub(super) fn given_text(&self) -> Option<&'a str> {
        match *self.outcome {
            Outcome::Text(text) => Some(&self.merged.contents.store[text]),
            Outcome::Literal => match self.node.field?.default {
                DefaultValue::Literal(Literal::Text(text)) => Some(text),
                _ => None,
            },
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn required_text(&mut self) -> Result<&'a str, Invalid> {
        self.given_text().ok_or_else(|| self.no_value())
    }

    pub(super) fn checked_text(&mut self) -> Result<&'a str, Invalid> {
        let text = self.required_text()?;
        if self.node.has_rules {
            self.apply_to_text(text)
        } else {
            Ok(text)
        }
    }

    #[inline(never)]
    fn apply_to_text(&mut self, text: &'a str) -> Result<&'a str, Invalid> {
        let bare = if matches!(self.node.shape.kind, Kind::Text) {
            text
        } else {
            text.trim()
        };
        self.apply_length(|| bare.chars().count(), "character")?;
        #[cfg(feature = "regex")]
        if let (Some(pattern), Some(regex)) = (self.rules().pattern, &self.node.pattern)
            && !regex.is_match(bare)
        {
            return Err(self.complain(&format_args!("It must match the pattern {pattern}"), None));
        }
        let Rules {
            one_of,
            ignore_case,
            ..
        } = self.rules();
        let folded = |valid: &&&str| {
            *ignore_case == Some(true) && valid.to_lowercase() == bare.to_lowercase()
        };
        match one_of
            .iter()
            .find(|valid| **valid == bare)
            .or_else(|| one_of.iter().find(folded))
        {
            Some(valid) => Ok(valid),
            None if one_of.is_empty() => Ok(text),
            None => Err(self.not_one_of(bare)),
        }
    }

    fn not_one_of(&mut self, text: &str) -> Invalid {
        let valid = self.rules().one_of;
        let nearest = suggest::nearest(text.trim(), valid.iter().copied());
        self.complain(
            &format_args!("Valid values are: {}", suggest::sorted(valid.to_vec())),
            nearest.map(String::from),
        )
    }

    /// `length` is about the field's own value, not about the items in it.
    pub(super) fn apply_length(
        &mut self,
        length: impl FnOnce() -> usize,
        noun: &str,
    ) -> Result<(), Invalid> {
        let Some(range) = self
            .rules()
            .length
            .as_ref()
            .filter(|_| self.node.field.is_some())
        else {
            return Ok(());
        };
        match Limits::of_length(range) {
            Ok(limits) if limits.contains_length(length()) => Ok(()),
            Ok(limits) => Err(self.complain(
                &format_args!("It must have {}.", limits.counting(noun)),
                None,
            )),
            Err(misread) => Err(self.bad_rule("length", &misread)),
        }
    }

    #[inline(always)]
    pub(super) fn checked_number(&mut self, numeric: Numeric) -> Result<Number, Invalid> {
        let text = self.required_text()?;
        let unit = matches!(numeric, Numeric::Duration | Numeric::Size)
            .then(|| self.unit(numeric))
            .flatten();
        let number = numeric
            .read(text, unit)
            .map_err(|misread| self.complain(&misread, misread.suggestion(text)))?;
        if self.node.has_rules {
            self.apply_to_number(number, numeric, text)
        } else {
            Ok(number)
        }
    }

    #[inline(never)]
    fn apply_to_number(
        &mut self,
        number: Number,
        numeric: Numeric,
        text: &str,
    ) -> Result<Number, Invalid> {
        let (rules, unit) = (self.rules(), self.node.unit);
        if let Some(range) = &rules.range {
            let limits = Limits::new(range, numeric, unit)
                .map_err(|misread| self.bad_rule("range", &misread))?;
            if !limits.contains(number) {
                let unit = unit.map_or(String::new(), |unit| format!(" ({})", unit.name(numeric)));
                return Err(self.complain(
                    &format_args!("It must be {limits}{unit}."),
                    limits.nearest(number),
                ));
            }
        }
        let is_listed = |valid: &&str| numeric.read(valid, unit) == Ok(number);
        if !rules.one_of.is_empty() && !rules.one_of.iter().any(is_listed) {
            return Err(self.not_one_of(text));
        }
        Ok(number)
    }

    /// What a bare number counts, under the name that it was written with.
    fn unit(&self, numeric: Numeric) -> Option<Unit> {
        let (node, plan) = (self.node, self.merged.tree.plan);
        let Some(winner) = self.merged.tree.winner(self.at) else {
            return node.unit;
        };
        let named = plan.trie[winner.name].value.and_then(|name| name.unit);
        let (store, is_duration) = (&self.merged.contents.store, numeric == Numeric::Duration);
        let entry = &store[winner.entry];
        if is_duration && entry.marks.contains(Marks::RENAMED) && node.extra.unit.is_none() {
            // A flag or a variable with a name of its own, as in `--timeout-secs`.
            return Unit::of_key(&store[entry.key_at]).or(named);
        }
        match node.step {
            Step::Field => named,
            Step::Entry if is_duration && node.extra.unit.is_none() => {
                Unit::of_key(&store[entry.key]).or(named)
            }
            _ => named.or(node.unit),
        }
    }

    pub(super) fn checked_choice(&mut self, choices: Choices) -> Result<usize, Invalid> {
        let text = self.required_text()?;
        let valid = ValidChoices::new(choices, self.rules());
        let index = valid
            .find(text)
            .ok_or_else(|| self.complain(&valid.reason(), valid.nearest(text).map(String::from)))?;
        self.warn_of_variant(choices.variant(index));
        Ok(index)
    }

    pub(super) fn warn_of_variant(&mut self, variant: Option<&Variant>) {
        if let Some(Variant {
            name,
            deprecated: Some(why),
            ..
        }) = variant
            && let Some(winner) = self
                .merged
                .tree
                .winner(self.at)
                .filter(|winner| winner.layer.sets())
            && !self.is_hidden()
        {
            self.problems.push(self.merged.contents.deprecated(
                winner.entry,
                self.key(),
                name,
                why,
            ));
        }
    }

    fn bad_rule(&mut self, rule: &str, why: &dyn std::fmt::Display) -> Invalid {
        let message = format!(
            "The program gives {} a {rule} with a wrong bound. {why}",
            self.key()
        );
        self.report(Problem::new(ProblemKind::Schema, message).with_key(self.key()))
    }
}
