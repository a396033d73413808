//! Brings a field's own default into the merge.

use super::like_serde::BareKey;
use super::{Claim, Merger, NodeId, Outcome};
use crate::declare::{Output, struct_default};
use crate::format::entries::{Content, Entry};
use crate::report::Layer;
use crate::report::messages::ValueMessage;
use crate::schema::{DefaultValue, Field, Section};
use crate::source::contents::{DEFAULTS, Style, Trust};

impl Merger<'_> {
    /// Puts the field's default before the claims on a node, as the weakest of them. Gives the node's
    /// outcome instead where the default needs no merging.
    pub(super) fn add_default(&mut self, node: NodeId, claims: &mut Vec<Claim>) -> Option<Outcome> {
        let graph = self.graph;
        let field = &graph[self.tree[node].field];
        let default = field
            .default
            .as_ref()
            .filter(|_| self.tree[node].is_whole_field() && self.audit.is_none())?;
        let is_fallback = field.attributes().default_is_fallback;
        // A default further out may have given the whole value already.
        if claims
            .first()
            .is_some_and(|weakest| weakest.layer == Layer::Default)
            || (is_fallback && claims.iter().any(|&claim| self.writes(node, claim)))
        {
            return None;
        } else if is_fallback {
            self.audit(node, &std::mem::take(claims));
        }
        let has_nothing_to_check = || {
            field.rules.is_none()
                && (graph.is_plain(field.ty)
                    || !graph.holds_fields(field.ty)
                    || (is_fallback && !graph.holds_section(field.ty, &Section::has_hooks)))
        };
        let (value, trust) = match (self.bare_key(node), default) {
            (Some(BareKey::Null), _) => return Some(Outcome::Null),
            (Some(BareKey::Section), _) => return None,
            (Some(BareKey::Empty(written)), _) => (Output::of(written), Trust::Typed),
            (None, DefaultValue::Withheld) => {
                let has_value = field.attributes().shown_default.is_some();
                return claims.is_empty().then_some(if has_value {
                    Outcome::Opaque
                } else {
                    Outcome::Absent
                });
            }
            (None, DefaultValue::Literal(written)) if field.attributes().default_is_verbatim => {
                (Output::of(written.clone()), Trust::Verbatim)
            }
            (None, DefaultValue::Literal(written)) => {
                (Output::of(written.clone()), Trust::AsWritten)
            }
            (None, DefaultValue::Computed)
                if claims.is_empty()
                    && has_nothing_to_check()
                    && self.tree.computed_defaults.is_none() =>
            {
                return Some(Outcome::Computed);
            }
            (None, DefaultValue::Computed) => {
                let section = self.tree.parent(node).unwrap_or(node).number();
                (
                    struct_default::in_section(section, || self.compute(node, field))?,
                    Trust::Typed,
                )
            }
        };
        let contents = &mut self.tree.contents;
        if !contents.store.has_room() || contents.store.is_full(value.0.text_length()) {
            self.exhausted = Some(ValueMessage::TooManyValues);
            return Some(Outcome::Invalid);
        }
        // An entry never changes once its source is read, so the default goes in a new table, which
        // names the root of the defaults as its parent.
        let table = contents.store.add_detached(Entry {
            parent: Some(contents[DEFAULTS].root),
            ..Entry::new(Content::Table)
        });
        let entry = contents.add_output(table, "", &value, trust);
        claims.insert(
            0,
            Claim::new(entry, Layer::Default, DEFAULTS, Style::Nested),
        );
        None
    }

    /// The value of a default expression. A watch computes each one once.
    fn compute(&self, node: NodeId, field: &Field) -> Option<Output> {
        let compute = || field.declaration?.default_output();
        match &self.tree.computed_defaults {
            Some(known) => known.of_key(&self.tree, node, compute),
            None => compute(),
        }
    }

    /// Whether a claim sets the node or a known key inside it. An unknown key sets nothing.
    fn writes(&self, node: NodeId, claim: Claim) -> bool {
        let (own, key) = (self.tree[node], claim.key_text(&self.tree.contents.store));
        self.graph
            .look_up(own.field, own.ty, key, claim.style.syntax())
            .is_some()
    }
}
