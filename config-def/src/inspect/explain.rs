//! Says why each key has its value.

use super::Row;
use crate::declare::Merge;
use crate::limits::PRINTED_PROBLEMS;
use crate::merge::{Claim, Flags, NodeId, Outcome, Step, Tree};
use crate::report::secrecy::{Raw, Sensitivity, Shown};
use crate::report::{Layer, Origin};
use crate::sort;
use std::fmt::{self, Write};

/// One key with its value, where that came from, and what else was given for it.
pub(crate) struct Explanation {
    pub key: Shown,
    /// The whole value, less what must stay hidden.
    pub value: Option<String>,
    pub source: Provenance,
    /// Strongest first.
    pub others: Vec<OtherValue>,
}

/// A value that did not become the key's, or became only a part of it.
pub(crate) struct OtherValue {
    pub fate: Fate,
    /// For a value of another variant: the key that it was given for.
    pub key: Option<Shown>,
    pub value: Shown,
    pub source: Provenance,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    Overridden,
    /// The final list still has items of it.
    BuiltOn,
    IgnoredByLegacyOrder,
    /// It was for another variant of the enum.
    Dropped,
}

/// Where a value came from. Under a profile or a prefix, it has the key as it is written there.
pub(crate) struct Provenance {
    pub origin: Origin,
    pub written_as: Option<Shown>,
}

/// Each key with its value and origin, and an indented line for each other value.
pub(super) fn explain(tree: &Tree) -> String {
    let mut text = String::new();
    Explanation::each(tree, &mut |explanation| _ = write!(text, "{explanation}"));
    text
}

impl Explanation {
    /// Calls `visit` with the explanation of each key, in declared order.
    pub fn each(tree: &Tree, visit: &mut dyn FnMut(Self)) {
        // What was dropped from an enum stands under the first key of that enum.
        let mut listed = std::collections::HashSet::new();
        Row::each(tree, Tree::ROOT, &mut |row| {
            let mut explanation = Self::of(tree, &row);
            let enums = tree
                .ancestors(row.node)
                .filter(|&node| !tree.dropped(node).is_empty() && listed.insert(node));
            for &(node, claim) in enums
                .flat_map(|node| tree.dropped(node))
                .take(PRINTED_PROBLEMS)
            {
                let key = tree.key(node);
                let other = OtherValue::of(tree, node, claim, Fate::Dropped);
                // A whole value that an untagged enum has replaced is listed as overridden already.
                if key != explanation.key {
                    explanation.others.push(OtherValue {
                        key: Some(key),
                        ..other
                    });
                }
            }
            visit(explanation);
        });
    }

    fn of(tree: &Tree, row: &Row) -> Self {
        let node = row.node;
        let is_changed = tree[node].flags.contains(Flags::CHANGED);
        let winner = tree.winner(node).filter(|_| !is_changed);
        let store = &tree.contents.store;
        let is_loser = |claim: &Claim| {
            !claim.is_partial(store)
                && !claim.is_bare(store)
                && winner.is_none_or(|winner| winner.entry != claim.entry)
        };
        let mut losers: Vec<Claim> = tree.claims(node).filter(is_loser).collect();
        losers.reverse();
        sort::by_key(&mut losers, |claim| std::cmp::Reverse(claim.rank));
        let has_items_of = |loser: Claim| {
            let items = tree
                .children(node)
                .iter()
                .filter(|&item| matches!(tree[item].step, Step::Item(_)));
            let is_its_item = |item: Claim| {
                store
                    .ancestors(item.entry)
                    .any(|entry| entry == loser.entry)
            };
            items.filter_map(|item| tree.winner(item)).any(is_its_item)
        };
        let other = |&loser: &Claim| {
            let fate = match loser.rank.is_ignored() {
                true => Fate::IgnoredByLegacyOrder,
                false if !is_changed && has_items_of(loser) => Fate::BuiltOn,
                false => Fate::Overridden,
            };
            OtherValue::of(tree, node, loser, fate)
        };
        let mut others: Vec<OtherValue> = losers.iter().take(PRINTED_PROBLEMS).map(other).collect();
        let is_default = !is_changed && winner.is_none_or(|winner| winner.layer == Layer::Default);
        if !is_default && !losers.iter().any(|loser| loser.layer == Layer::Default) {
            others.extend(OtherValue::of_default(tree, node));
        }
        let source = match winner {
            Some(winner) => Provenance::of(tree, winner),
            None => Provenance {
                origin: tree.origin(node),
                written_as: None,
            },
        };
        // The row of a map has no text only if the map has no entry.
        let empty_map = || matches!(tree[node].outcome, Outcome::Map(_)).then(|| "{}".into());
        Self {
            key: row.shown_key(tree),
            value: row.readable(tree).or_else(empty_map),
            source,
            others,
        }
    }
}

impl OtherValue {
    fn of(tree: &Tree, node: NodeId, claim: Claim, fate: Fate) -> Self {
        // A dropped key stands under a variant that has it, which need not be the one it was written for.
        let sensitivity =
            match fate == Fate::Dropped && tree.is_secret_in_some_variant(node, |_| true) {
                true => Sensitivity::Secret,
                false => tree.sensitivity_of_entry(node, claim.entry),
            };
        let value = tree.contents.shown(claim.entry, sensitivity);
        Self {
            fate,
            key: None,
            value,
            source: Provenance::of(tree, claim),
        }
    }

    /// The field's own default, if one text can say it.
    fn of_default(tree: &Tree, node: NodeId) -> Option<Self> {
        let (own, field) = (tree[node], tree.field(node));
        let has_own_default =
            own.is_whole_field() && own.outcome != Outcome::Unit && tree.graph.is_plain(own.ty);
        let text = tree.graph.canonical_text(
            own.field,
            own.ty,
            &has_own_default.then(|| field.written_default())??,
        )?;
        let is_empty_list = text.is_empty() && tree.kind(node).is_list();
        let text = if is_empty_list { "[]".into() } else { text };
        Some(Self {
            fate: if field.attributes().merge == Some(Merge::Append) {
                Fate::BuiltOn
            } else {
                Fate::Overridden
            },
            key: None,
            value: Shown::quoted(Raw::new(&text), tree.sensitivity_of_text(node, &text)),
            source: Provenance {
                origin: Origin::of_default(),
                written_as: None,
            },
        })
    }
}

impl Provenance {
    fn of(tree: &Tree, claim: Claim) -> Self {
        let contents = &tree.contents;
        let is_written_otherwise = claim.rank.is_overlay()
            && !claim.style.is_variables()
            && !contents.may_be_stray(claim.entry);
        Self {
            origin: contents.origin(claim.entry),
            written_as: is_written_otherwise.then(|| contents.written_key(claim.entry)),
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { key, source, .. } = self;
        match &self.value {
            Some(value) => {
                let value = Shown::quoted(Raw::new(value), Sensitivity::Public);
                writeln!(f, "{key} = {value} ({source})")?
            }
            None => writeln!(f, "{key} has no value ({source})")?,
        }
        for OtherValue {
            fate,
            key,
            value,
            source,
        } in &self.others
        {
            let verb = match fate {
                Fate::Overridden => "overrides",
                Fate::BuiltOn => "builds on",
                Fate::IgnoredByLegacyOrder => "the legacy order ignores",
                Fate::Dropped => "drops",
            };
            match key {
                Some(key) => writeln!(f, "    {verb} {key} = {value} ({source})")?,
                None => writeln!(f, "    {verb} {value} ({source})")?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (origin, layer) = (&self.origin, self.origin.layer().name());
        f.write_str(layer)?;
        if origin.source() != layer {
            write!(f, ": {origin}")?;
        }
        self.written_as
            .iter()
            .try_for_each(|key| write!(f, ", as {key}"))
    }
}
