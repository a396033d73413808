//! Makes the problems that are about a node's value, and points them at its source.

use super::{NodeId, Outcome, Quotable, Step, Tree};
use crate::format::entries::EntryId;
use crate::report::messages::{Message, Reason, ValueMessage};
use crate::report::secrecy::{Raw, Sensitivity, Shown};
use crate::report::{Origin, Problem};
use crate::source::contents::Style;
use std::path::Path;

impl Tree {
    /// Makes the problem that a node's value is invalid. `suggestion` is dropped if the value is
    /// hidden.
    pub fn invalid(&self, node: NodeId, reason: Reason, suggestion: Option<Shown>) -> Problem {
        let is_made_of_parts = matches!(self[node].outcome, Outcome::Section(_) | Outcome::Map(_))
            || (self.variant(node).is_some() && self.text(node).is_none());
        let winner = self.winner(node);
        if let Some(winner) =
            winner.filter(|winner| !is_made_of_parts && !winner.is_partial(&self.contents.store))
        {
            return self.invalid_entry(node, winner.entry, reason, suggestion);
        }
        let key = self.key(node);
        let default = self
            .field(node)
            .default
            .as_ref()
            .and_then(|default| default.literal_text());
        let value = default
            .filter(|_| winner.is_none())
            .map(|text| Shown::value(Raw::new(text), self.sensitivity_of_text(node, text)));
        let suggestion = suggestion.filter(|_| value != Some(Shown::HIDDEN));
        let problem = Problem::of(ValueMessage::Invalid {
            value,
            key: key.clone(),
            reason,
            hidden_item: None,
        });
        let problem = problem.about(&key).suggesting(suggestion);
        match winner {
            Some(winner) => self.contents.near_key(problem, winner.entry),
            None => problem.with_origin(Origin::of_default()),
        }
    }

    /// Makes the problem that a parser or a validator refuses a value. Its words, `said`, are kept as
    /// far as they show no secret.
    pub fn rejected(&self, node: NodeId, said: &str, description: Option<&str>) -> Problem {
        let is_one_value = self.graph.is_plain(self[node].ty) || self.children(node).len() == 0;
        let reason = match (is_one_value && self.sensitivity(node) == Sensitivity::Secret)
            || self.holds_only_secrets(node)
        {
            true => Reason::Withheld(description.map(Shown::brief)),
            false => Reason::Said(Quotable::scrub(&self.quotable_texts(node), said)),
        };
        self.invalid(node, reason, None)
    }

    /// Makes the problem that an entry does not fit the node that it was given for.
    pub fn invalid_entry(
        &self,
        node: NodeId,
        entry: EntryId,
        reason: Reason,
        suggestion: Option<Shown>,
    ) -> Problem {
        let sensitivity = self.sensitivity_of_entry(node, entry);
        self.invalid_as(
            node,
            self.key(node),
            (entry, sensitivity),
            reason,
            suggestion,
        )
    }

    /// As [`Self::invalid_entry`], where the caller knows better which key is meant or what may be shown.
    pub(in crate::merge) fn invalid_as(
        &self,
        node: NodeId,
        key: Shown,
        (entry, sensitivity): (EntryId, Sensitivity),
        reason: Reason,
        suggestion: Option<Shown>,
    ) -> Problem {
        let value = self.contents.shown(entry, sensitivity);
        let is_hidden = value == Shown::HIDDEN;
        let hidden_item = match self[node].step {
            Step::Item(index) if is_hidden && self.graph.is_plain(self[node].ty) => Some(index),
            _ => None,
        };
        let problem = Problem::of(ValueMessage::Invalid {
            value: Some(value),
            key: key.clone(),
            reason,
            hidden_item,
        });
        self.contents.at_value(
            problem
                .about(&key)
                .suggesting(suggestion.filter(|_| !is_hidden)),
            entry,
            sensitivity,
        )
    }

    /// A problem about a node, pointed at the value of an entry that was given for it.
    pub fn problem_at_value(&self, node: NodeId, entry: EntryId, message: impl Message) -> Problem {
        let problem = Problem::of(message).about(&self.key(node));
        self.contents
            .at_value(problem, entry, self.sensitivity_of_entry(node, entry))
    }

    /// A problem about a node, pointed at the key of an entry that was given for it.
    pub fn problem_at_key(&self, node: NodeId, entry: EntryId, message: impl Message) -> Problem {
        let problem = Problem::of(message).about(&self.key(node));
        match self.ancestors(node).any(|node| {
            matches!(self[node].step, Step::Entry { .. }) && self.shown_step(node) == Shown::HIDDEN
        }) {
            true => self.contents.near_key(problem, entry),
            false => self.contents.at_key(problem, entry),
        }
    }

    /// The folder of the file that gave the value of a node.
    pub fn folder(&self, node: NodeId) -> Option<&Path> {
        let source = &self.contents[self.winner(node)?.rank.source];
        match &source.path {
            Some(path) if source.style == Style::Directory => Some(path),
            Some(path) => path.parent(),
            None => source
                .lines
                .as_ref()
                .and_then(|_| Path::new(&*source.name).parent()),
        }
    }

    /// Where the value of a node came from.
    pub fn origin(&self, node: NodeId) -> Origin {
        match self.winner(node) {
            _ if self[node].flags.contains(super::Flags::CHANGED) => Origin::of_finish(),
            Some(winner) => self.contents.origin(winner.entry),
            None => Origin::of_default(),
        }
    }
}
