//! Writes out why each key has its value.

use super::{Record, origin_of_finish};
use crate::convert::{Merged, Row};
use crate::merge::{At, Claim, Outcome, Place};
use crate::report::Layer;
use crate::report::Origin;
use crate::report::secrecy;
use std::fmt::Write;

impl Record {
    pub fn explain(&self, rows: &[Row]) -> String {
        let mut text = String::with_capacity(rows.len() * 64);
        for row in rows {
            let (key, is_changed) = (
                self.merged.shown_key(row),
                self.changed.contains_key(&row.key),
            );
            let winner = row.at.and_then(|at| self.merged.tree.winner(at));
            let origin = match winner {
                _ if is_changed => describe(&origin_of_finish()),
                Some(winner) => self.whence(winner),
                None => Layer::Default.to_string(),
            };
            let _ = match row.shown() {
                Some(value) => writeln!(text, "{key} = {value} ({origin})"),
                None => writeln!(text, "{key} has no value ({origin})"),
            };
            if let Some(at) = row.at {
                self.add_overridden(
                    &mut text,
                    row,
                    at,
                    winner.filter(|_| !is_changed),
                    is_changed,
                );
            }
        }
        text
    }

    fn add_overridden(
        &self,
        text: &mut String,
        row: &Row,
        at: At,
        winner: Option<Claim>,
        is_changed: bool,
    ) {
        let Merged { tree, contents, .. } = &self.merged;
        let node = &tree.plan[at.node];
        let is_loser = |claim: &Claim| winner.is_none_or(|winner| winner.entry != claim.entry);
        let mut losers: Vec<Claim> = tree.claims(at).filter(is_loser).collect();
        // A list that still has items of a source has not overridden it.
        let kept = |claim: &Claim| {
            let is_own =
                |item: Claim| contents.source_of(item.entry) == contents.source_of(claim.entry);
            let items = tree
                .inside(at)
                .iter()
                .filter(|item| matches!(item.place, Place::Index(..)));
            items.filter_map(|item| tree.winner(item.at)).any(is_own)
        };
        losers.retain(|claim| !claim.is_partial(&contents.store));
        losers.sort_by_key(|claim| std::cmp::Reverse(claim.rank));
        for loser in losers.iter().take(crate::limits::PRINTED_PROBLEMS) {
            let verb = match () {
                () if loser.rank.is_ignored() => "the legacy order ignores",
                () if !is_changed && kept(loser) => "builds on",
                () => "overrides",
            };
            let hidden = node.hidden || !tree.plan.is_plain(at.node);
            let _ = writeln!(
                text,
                "    {verb} {} ({})",
                contents.shown(loser.entry, hidden),
                self.whence(*loser)
            );
        }
        let is_default = matches!(tree[at].outcome, Outcome::Literal | Outcome::Expression)
            || tree
                .winner(at)
                .is_none_or(|winner| winner.layer == Layer::Default);
        let default = node
            .field
            .filter(|_| is_changed || !is_default)
            .and_then(|field| field.written_default());
        if let Some(default) = default
            .as_ref()
            .and_then(|default| tree.plan.canonical(row.node, default))
            && !losers.iter().any(|loser| loser.layer == Layer::Default)
        {
            let verb = if node.extra.merge == Some(crate::declare::Merge::Append) {
                "builds on"
            } else {
                "overrides"
            };
            let shown = if node.hidden {
                secrecy::HIDDEN.into()
            } else {
                secrecy::quoted(&default)
            };
            let _ = writeln!(text, "    {verb} {shown} ({})", Layer::Default);
        }
    }

    /// A claim's origin and, under a profile or a prefix, the key as it is written there.
    fn whence(&self, claim: Claim) -> String {
        let contents = &self.merged.contents;
        let origin = describe(&contents.origin(claim.entry));
        match claim.rank.is_overlay()
            && !claim.style.is_variables()
            && !contents.may_be_stray(claim.entry)
        {
            true => format!("{origin}, as {}", contents.written_key(claim.entry)),
            false => origin,
        }
    }
}

fn describe(origin: &Origin) -> String {
    match origin.layer().name() {
        layer if layer == origin.source() => layer.into(),
        layer => format!("{layer}: {origin}"),
    }
}
