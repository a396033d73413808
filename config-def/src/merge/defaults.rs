//! Brings a field's own default into the merge, as the weakest claim or as it is.

use super::cursor::Cursor;
use super::rank::Rank;
use super::settle::{has_dollar, means_none};
use super::{At, Claim, Merger, Outcome};
use crate::declare::{DefaultValue, Literal};
use crate::report::Layer;
use crate::source::contents::{DEFAULTS, Style, Trust};

impl Merger<'_> {
    /// Settles a leaf with its literal default, if it has one that holds no reference.
    #[inline]
    pub(super) fn is_settled_by_literal(&mut self, at: At) -> bool {
        let node = &self.plan[at.node];
        match node.field.map(|field| &field.default) {
            Some(DefaultValue::Literal(Literal::Text(text))) if !has_dollar(text) => {
                self.tree[at].outcome = if means_none(node, text) {
                    Outcome::Null
                } else {
                    Outcome::Literal
                };
                true
            }
            _ => false,
        }
    }

    /// Puts the field's default before a container's claims. Gives whether there is any to merge.
    pub(super) fn add_default(&mut self, at: At, claims: &mut Vec<Claim>) -> bool {
        // A default further out has already given the whole value.
        if claims
            .first()
            .is_none_or(|weakest| weakest.layer != Layer::Default)
            && let Some(default) = self.default_claim(at, claims.is_empty())
        {
            claims.insert(0, default);
        }
        let node = &self.plan[at.node];
        !claims.is_empty()
            || (node.is_flattened()
                && !node.shape.optional
                && self.tree[at].outcome == Outcome::Absent)
    }

    /// The claim of the field's default. An expression that stands `alone` and as it is needs none, and
    /// settles the slot instead.
    pub(super) fn default_claim(&mut self, at: At, alone: bool) -> Option<Claim> {
        let node = &self.plan[at.node];
        let field = node.field?;
        let trust = match field.default {
            DefaultValue::None => return None,
            DefaultValue::Expression(_)
                if alone
                    && !node.has_rules
                    && (self.plan.is_plain(at.node) || !self.plan.holds_fields(at.node)) =>
            {
                self.tree[at].outcome = Outcome::Expression;
                return None;
            }
            DefaultValue::Literal(_) => Trust::AsWritten,
            DefaultValue::Expression(_) => Trust::Typed,
        };
        let added = self.contents.store.all_text().len();
        let entry = self.contents.add_output(
            self.contents[DEFAULTS].root,
            "",
            &field.default_output()?,
            trust,
        );
        self.has_dollars |=
            trust == Trust::AsWritten && has_dollar(&self.contents.store.all_text()[added..]);
        let (cursor, layer) = (Cursor::at_value(entry), Layer::Default);
        Some(Claim {
            cursor,
            rank: Rank::LOWEST,
            layer,
            style: Style::Nested,
            name: node.state,
        })
    }
}
