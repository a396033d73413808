//! Reports a value as wrong, in words that give no secret away.

use super::Converter;
use crate::declare::{Invalid, Kind};
use crate::merge::{At, Claim, Outcome, Place};
use crate::name::suggest;
use crate::plan::{Body, NodeId, Plan, Step};
use crate::report::secrecy;
use crate::report::{Origin, Problem, ProblemKind};
use crate::rules::ValidChoices;
use std::fmt::Display;

impl Converter<'_> {
    pub(super) fn is_hidden(&self) -> bool {
        self.node.hidden
            || self.is_entry_named_as_secret(self.at)
            || self
                .entry()
                .is_some_and(|entry| self.merged.contents.hides(entry))
    }

    /// Whether a slot is a map's entry such as `password`, or an item of one. A secret's line in
    /// the wrong section becomes one, whatever the map's values are.
    fn is_entry_named_as_secret(&self, at: At) -> bool {
        let (instance, contents) = (self.merged.tree.instance_of(at), &self.merged.contents);
        instance.at == at
            && match instance.place {
                Place::Root => false,
                Place::Index(outer, _) | Place::Variant(outer) => {
                    self.is_entry_named_as_secret(outer)
                }
                Place::Name(_, name, _) => contents.names_secret(&contents.store[name]),
            }
    }

    /// Reports why a key has no value of the kind that its type asks for.
    #[cold]
    pub(super) fn no_value(&mut self) -> Invalid {
        match *self.outcome {
            Outcome::Failed => Invalid(()),
            Outcome::Absent => self.report_missing(),
            Outcome::Null => self.complain(
                &"It is not optional, so it cannot be null. Give a value, or remove the key.",
                None,
            ),
            _ => {
                let message = format!(
                    "The type of {} reads another shape than its SHAPE declares.",
                    self.key()
                );
                self.report(Problem::new(ProblemKind::Schema, message).with_key(self.key()))
            }
        }
    }

    /// Reports the value, for a reason that holds none of its text.
    #[cold]
    pub(super) fn complain(&mut self, reason: &dyn Display, suggestion: Option<String>) -> Invalid {
        let (tree, contents) = (&self.merged.tree, &self.merged.contents);
        let (key, hidden) = (self.key(), self.is_hidden());
        let problem = match tree.winner(self.at) {
            Some(winner) if self.is_whole(winner) => {
                contents.invalid(winner.entry, &key, hidden, &reason.to_string())
            }
            winner => {
                let value = self.given_text().map(|text| {
                    if hidden {
                        secrecy::HIDDEN.into()
                    } else {
                        secrecy::value(text)
                    }
                });
                let value = value.map_or(String::new(), |value| format!(" {value}"));
                let problem = Problem::new(
                    ProblemKind::InvalidValue,
                    format!("Invalid value{value} for {key}. {reason}"),
                );
                match winner {
                    Some(winner) => contents.at_key(problem.with_key(key), winner.entry, false),
                    None => problem.with_key(key).with_origin(Origin::of_default()),
                }
            }
        };
        let problem = match tree.instance_of(self.at).place {
            Place::Index(_, index) if hidden && matches!(self.node.step, Step::Item) => {
                problem.with_help(format!("it is item {index} of the list, counted from 0"))
            }
            _ => problem,
        };
        self.report(
            problem.with_suggestion(
                suggestion
                    .filter(|_| !hidden)
                    .map(|near| secrecy::escape(&near).into_owned()),
            ),
        )
    }

    /// Whether the winning entry is the value of this key, and not of one inside it.
    fn is_whole(&self, winner: Claim) -> bool {
        let outcome = *self.outcome;
        !matches!(
            outcome,
            Outcome::Section | Outcome::Map(_) | Outcome::Variant(_)
        ) && !winner.is_partial(&self.merged.contents.store)
    }

    /// Reports the value with what a parser or validator says of it, as far as that is safe.
    #[cold]
    pub(super) fn complain_in_foreign_words(
        &mut self,
        reason: &str,
        describe: Option<fn() -> String>,
    ) -> Invalid {
        let plan = self.merged.tree.plan;
        let has_secret_items = plan.scopes(self.at.node).iter().any(|&s| plan[s].secret);
        let said = (!self.is_hidden() && !has_secret_items).then(|| self.scrub(reason, None));
        let reason = said.unwrap_or_else(|| match describe {
            Some(describe) => format!("Expected: {}", secrecy::message(&describe())),
            None => "It is rejected for a reason that is not shown, since it could quote a secret."
                .into(),
        });
        self.complain(&reason, None)
    }

    /// Reports a value that no variant of an untagged enum reads. If just one variant has the
    /// value's shape, its own problems say more.
    #[cold]
    pub(super) fn no_variant_reads(
        &mut self,
        mut failures: Vec<(At, Vec<Problem>)>,
        text: &str,
    ) -> Invalid {
        let (tree, plan) = (&self.merged.tree, self.merged.tree.plan);
        failures.retain(|(variant, _)| {
            matches!(
                tree[*variant].outcome,
                Outcome::Section | Outcome::Map(_) | Outcome::List(_)
            )
        });
        let variants = plan.scopes(self.at.node);
        // What merging found is mostly keys of other variants, which say the most about what is meant.
        let distance = |(variant, problems): &&(At, Vec<Problem>)| {
            (tree.deferred(*variant).len(), problems.len())
        };
        if text.is_empty()
            && let Some((_, problems)) = failures.iter().min_by_key(distance)
        {
            self.problems.extend_from_slice(problems);
            return Invalid(());
        }
        let expected: Vec<String> = variants
            .iter()
            .map(|&variant| expectation(plan, variant))
            .collect();
        let names = variants.iter().filter_map(|&variant| {
            match (plan[variant].step, &plan[variant].body) {
                (Step::Variant(variant), Body::Section(None)) => Some(variant.name),
                _ => None,
            }
        });
        let nearest = suggest::nearest(text.trim(), names).map(String::from);
        // Text where a section may belong is often a connection string.
        if variants.iter().any(|&variant| !plan.is_plain(variant))
            && let Some(entry) = self.entry()
        {
            let reason = format!("Expected {}.", expected.join(", or "));
            return self.report(
                self.merged
                    .contents
                    .invalid(entry, &self.key(), true, &reason)
                    .with_suggestion(nearest),
            );
        }
        self.complain(
            &format_args!("Expected {}.", expected.join(", or ")),
            nearest,
        )
    }
}

/// What a variant of an untagged enum reads, in a few words.
fn expectation(plan: &Plan, variant: NodeId) -> String {
    let node = &plan[variant];
    match (node.step, &node.body, node.shape.kind) {
        (Step::Variant(variant), Body::Section(None), _) => variant.name.into(),
        (_, Body::Section(_) | Body::Map(_) | Body::Union(..), _) => "a table".into(),
        (_, Body::List(_), _) => "a list".into(),
        (_, _, Kind::Bool) => "true or false".into(),
        (_, _, Kind::Enum(choices)) => format!("one of {}", ValidChoices::new(choices, node.rules)),
        (_, _, Kind::Number(numeric)) => {
            let limits = node
                .rules
                .range
                .and_then(|range| crate::rules::Limits::new(&range, numeric, node.unit).ok());
            let article = if numeric.name().starts_with('i') {
                "an"
            } else {
                "a"
            };
            format!(
                "{article} {}{}",
                numeric.name(),
                limits.map_or(String::new(), |limits| format!(" ({limits})"))
            )
        }
        (_, _, Kind::Address(address)) => format!("a value of the type {}", address.name()),
        (_, _, Kind::Parsed(name)) => format!("a value of the type {name}"),
        _ if !node.rules.one_of.is_empty() => format!("one of {}", node.rules.one_of.join(", ")),
        _ => "text".into(),
    }
}
