//! The short way for ordinary keys, which takes about a third off the time of a load.
//!
//! Nearly every key of a real configuration is one field's name with a text or a list of texts, given
//! at most once in each source. None of the rules on nulls, references, tags, rivals and defaults has
//! anything to do for such a key. Each function here either gives what the general code would give, or
//! changes nothing and leaves the key to that code. The `inline` attributes along this way, here and in
//! its callers, save about 4% of a load together.

use super::scalar::ValueText;
use super::{Claim, Merger, NodeId, Outcome, Step};
use crate::declare::Merge;
use crate::format::entries::{Content, Entry, Marks, Span};
use crate::report::Layer;
use crate::scalar::{self, Numeric};
use crate::schema::{Attributes, Field, FieldId, Kind, TypeId, UsualNames};
use crate::source::contents::Style;

/// The marks that call for the general code.
const UNUSUAL: Marks = Marks::TAGGED.union(Marks::TYPED).union(Marks::GARBLED);

impl Merger<'_> {
    /// Whether the keys of a claim on a section may take the short way.
    pub(super) fn may_route_shortly(&self, claim: &Claim) -> bool {
        self.job.orders.is_empty()
            && !claim.is_outdated
            && claim.style != (Style::Variables { prefixed: false })
    }

    /// The field that an entry is for, with what is left of `key` for that field.
    #[inline(always)]
    pub(super) fn ordinary_field(
        &self,
        names: &UsualNames,
        style: Style,
        entry: &Entry,
        key: Span,
    ) -> Option<(FieldId, Option<Span>)> {
        let (graph, store) = (self.graph, &self.tree.contents.store);
        if !matches!(entry.content, Content::Text | Content::List) && !entry.is_filled_table() {
            return None;
        }
        let (field, rest) = names.find(store.bytes(key), entry.content == Content::Table)?;
        // A document names the field of a serde type only in its exact spelling.
        let is_misspelt =
            |own: &Attributes| own.default_is_fallback && store[key] != graph[field].name;
        if style == Style::Nested && graph[field].attributes.as_deref().is_some_and(is_misspelt) {
            return None;
        }
        Some((field, (rest < key.len()).then(|| key.part(rest..key.len()))))
    }

    /// Gives a single value or a list of them its outcome. `None` if the node is not ordinary.
    pub(super) fn merge_if_ordinary(
        &mut self,
        node: NodeId,
        field: &Field,
        ty: TypeId,
    ) -> Option<()> {
        let (graph, kind) = (self.graph, &self.graph[ty].kind);
        let has_unusual_attribute = field.attributes.as_ref().is_some_and(|own| {
            own.none.is_some() || own.deprecated.is_some() || own.merge == Some(Merge::Append)
        });
        if has_unusual_attribute || self.audit.is_some() || self.position.in_untagged_enum {
            return None;
        }
        match kind {
            Kind::List(item) if graph[*item].kind.is_scalar() => {
                self.merge_ordinary_list(node, *item)
            }
            _ if !kind.is_scalar() => None,
            _ if self.tree.has_claims(node) => self.merge_ordinary_text(node, field, kind),
            _ if self.tree[node].step != Step::Field => None,
            _ => match &field.default {
                // A new node is absent already.
                None => graph[ty].optional.then_some(()),
                Some(default) => {
                    let (text, outcome) = (default.literal_text()?, &mut self.tree[node].outcome);
                    match kind {
                        Kind::Text if field.rules.is_none() => {
                            (!text.bytes().any(|byte| byte == b'$'))
                                .then(|| *outcome = Outcome::DefaultText)
                        }
                        _ => read_without_rules(field, kind, text, outcome),
                    }
                }
            },
        }
    }

    fn merge_ordinary_text(&mut self, node: NodeId, field: &Field, kind: &Kind) -> Option<()> {
        let (winner, &Entry { content, text, .. }) = self.ordinary_winner(node)?;
        if content != Content::Text
            || (field.attributes.is_some()
                && (self.serde_would_drop(node, *winner, &self.tree.contents.store[text]))
                    .is_some())
        {
            return None;
        }
        self.tree.let_last_claim_win(node);
        let (outcome, store) = self.tree.outcome_and_store(node);
        if matches!(kind, Kind::Text) && field.rules.is_none() {
            *outcome = Outcome::Text(text);
        } else if read_without_rules(field, kind, &store[text], outcome).is_none() {
            let winner = self.tree.winner(node);
            self.tree[node].outcome = self.read(node, winner, ValueText::Stored(text));
        }
        Some(())
    }

    #[inline(never)]
    fn merge_ordinary_list(&mut self, node: NodeId, item: TypeId) -> Option<()> {
        let (&winner, &Entry { content, text, .. }) = self.ordinary_winner(node)?;
        self.tree.let_last_claim_win(node);
        let list = match content {
            Content::List => winner.entry,
            _ => match self.split(node, winner, text) {
                Ok(list) => list,
                Err(reason) => {
                    self.tree[node].outcome = self.reject(node, winner.entry, reason);
                    return Some(());
                }
            },
        };
        let (store, field) = (&self.tree.contents.store, self.tree[node].field);
        let (length, mut next) = (store[list].length, store[list].first);
        let claim = winner.on_items_of(list, store);
        let items = self.tree.add_children(
            node,
            (0..length).map(|index| (Step::Item(index), field, item)),
        );
        for item in items.iter() {
            let entry = next?;
            next = self.tree.contents.store[entry].next;
            self.tree.add_claim(item, claim.at_value(entry));
        }
        self.visit_all(items);
        self.tree[node].outcome = Outcome::List(items);
        self.check_count(node, items);
        Some(())
    }

    /// The last claim on a node with its entry, if it wins with nothing to report and its text is
    /// final.
    #[inline(always)]
    fn ordinary_winner(&self, node: NodeId) -> Option<(&Claim, &Entry)> {
        let store = &self.tree.contents.store;
        let mut winner: Option<(&Claim, &Entry)> = None;
        for claim in self.tree.claim_refs(node) {
            let entry = &store[claim.entry];
            let is_ordinary = claim.key.is_none()
                && claim.layer != Layer::Default
                && !claim.names_file
                && !claim.rank.is_ignored()
                && matches!(entry.content, Content::Text | Content::List)
                && !entry.marks.intersects(UNUSUAL)
                && winner.is_none_or(|(weaker, _)| {
                    weaker.rank < claim.rank && !self.job.policy.warn_overrides
                });
            winner = Some(is_ordinary.then_some((claim, entry))?);
        }
        let (_, entry) = winner?;
        // Text that is blank or `null` may stand for `None`, and a `$` may start a reference.
        let is_final = entry.content == Content::List
            || match store.bytes(entry.text) {
                b"null" | b"\"null\"" => false,
                text @ [b'!'..=b'~', ..] => !(self.has_dollars && text.contains(&b'$')),
                _ => false,
            };
        if is_final { winner } else { None }
    }
}

/// Reads a valid boolean or number that has no rule and no unit. The outcome is written in place,
/// since moving one costs as much as reading a short number.
#[inline(always)]
fn read_without_rules(field: &Field, kind: &Kind, text: &str, outcome: &mut Outcome) -> Option<()> {
    match kind {
        _ if field.rules.is_some() => return None,
        Kind::Bool => *outcome = Outcome::Bool(scalar::boolean(text).ok()?),
        Kind::Number(Numeric::Duration | Numeric::Size) => return None,
        Kind::Number(numeric) => *outcome = Outcome::Number(numeric.read(text, None).ok()?),
        _ => return None,
    }
    Some(())
}
