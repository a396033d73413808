//! How much of a node's value may be shown. The key, the type and the source decide that here; what a
//! value looks like is judged by [`reveal`](crate::report::secrecy::reveal).

use super::{Flags, NodeId, Outcome, Step, Tree};
use crate::format::entries::{Content, EntryId, Marks};
use crate::report::secrecy::{self, Mask, Raw, Sensitivity, Shown, reveal};
use crate::scalar::{self, list};
use crate::schema::{Enum, KeySyntax, Kind, Tagging};

/// A text below some node that other people's code may quote in a message.
pub(crate) struct Quotable {
    pub text: String,
    pub sensitivity: Sensitivity,
    /// The text is hidden only because it stands in a map, so a message may show single words of it.
    is_free_form: bool,
}

impl Tree {
    /// Whether a node is a `Secret` or a field with `secret`, or lies in one.
    pub fn is_declared_secret(&self, node: NodeId) -> bool {
        let is_secret = |node: NodeId| {
            self.graph[self[node].ty].secret || self.field(node).attributes().secret == Some(true)
        };
        self.ancestors(node).any(is_secret)
            || self.outer.as_ref().is_some_and(|outer| outer.is_secret)
    }

    /// Whether a node lies in a map or a `Value`, with no declared field between. Such text may be
    /// meant for another program, and nothing says which of it is secret.
    pub fn is_free_form(&self, node: NodeId) -> bool {
        let mut inside = self
            .ancestors(node)
            .take_while(|&node| !self.is_field(node));
        matches!(
            self.graph[self.graph.innermost(self[node].ty)].kind,
            Kind::Any | Kind::Deferred
        ) || inside.any(|node| matches!(self[node].step, Step::Entry { .. }))
    }

    /// Whether a node is a field of a struct, be it a derived one or one that serde reads or writes.
    fn is_field(&self, node: NodeId) -> bool {
        self[node].step == Step::Field
            || self[node].flags.contains(Flags::FIELD)
            || self.is_marked(node, Marks::FIELD)
    }

    /// Whether the name of a key, or one of its aliases, says that its value is a credential.
    pub fn is_named_as_secret(&self, node: NodeId) -> bool {
        let field = self.field(node);
        let is_entry_named = |node: NodeId| matches!(self[node].step, Step::Entry { name, .. } if self.contents.names_secret(&self.contents.store[name]));
        field.attributes().secret.is_none()
            && (!secrecy::is_plain_key(&self.key(node))
                || field
                    .names()
                    .skip(1)
                    .any(|alias| !secrecy::is_plain_key(alias))
                || self
                    .ancestors(node)
                    .take_while(|&node| self[node].step != Step::Field)
                    .any(is_entry_named))
    }

    /// How much of a node's own value may be shown. For a list it is the least that any item allows.
    pub fn sensitivity(&self, node: NodeId) -> Sensitivity {
        let entry = self
            .winner(node)
            .map(|winner| winner.entry)
            .filter(|_| !self[node].flags.contains(Flags::CHANGED));
        if self.list_items(node).is_none() && self.variant(node).is_none() {
            let is_known = matches!(
                self[node].outcome,
                Outcome::Bool(_) | Outcome::Number(_) | Outcome::Choice(_) | Outcome::Unit
            ) || self[node].flags.contains(Flags::KNOWN);
            let own = self.judge(node, entry, || {
                is_known
                    || self
                        .scalar_text(node)
                        .is_some_and(|text| self.is_known_value(node, &text))
            });
            return self.after_previous_item(node, own);
        }
        let of_children = self
            .children(node)
            .iter()
            .map(|child| self.sensitivity(child));
        of_children.fold(self.judge(node, entry, || true), Sensitivity::max)
    }

    /// The one text of a plain value, less what must stay hidden. The items of a list are judged one
    /// by one.
    pub fn revealed_text(&self, node: NodeId) -> Option<String> {
        let revealed = |node: NodeId| {
            Some(reveal(Raw::new(&self.scalar_text(node)?), self.sensitivity(node)).into_owned())
        };
        let Some(items) = self.list_items(node) else {
            return revealed(node);
        };
        // Not even the number of its items is shown of a list that has nothing else to show.
        let is_secret = |node: NodeId| self.sensitivity(node) == Sensitivity::Secret;
        match is_secret(node) && items.iter().all(is_secret) {
            true => self.text(node).map(|_| Shown::HIDDEN.into()),
            false => Some(self.json(node, &revealed)?.one_text()),
        }
    }

    /// Hides an item of a list if the one before it announces a secret, as `--password` does.
    fn after_previous_item(&self, node: NodeId, own: Sensitivity) -> Sensitivity {
        let text = |node: NodeId| Some(self.contents.store.text(self.winner(node)?.entry));
        let previous = self.previous_item(node).and_then(text);
        previous
            .zip(text(node))
            .map_or(own, |(previous, item)| own.of_item(previous, item))
    }

    /// How much may be shown of the name of an enum's variant.
    pub fn sensitivity_of_tag(&self, node: NodeId) -> Sensitivity {
        self.judge(node, self.winner(node).map(|winner| winner.entry), || true)
    }

    /// Whether a node is a secret, or a list or map of secrets, so that nothing in it may be quoted.
    pub fn holds_only_secrets(&self, node: NodeId) -> bool {
        self.is_declared_secret(node) || self.graph[self.graph.innermost(self[node].ty)].secret
    }

    /// How much may be shown of an entry that was given for a node, whether or not it fits there.
    pub fn sensitivity_of_entry(&self, node: NodeId, entry: EntryId) -> Sensitivity {
        let store = &self.contents.store;
        let text = self.contents.store.text(entry).expose();
        match store[entry].content {
            // Text in place of a section or a map is often a connection string.
            _ if !self.graph.is_plain(self[node].ty)
                && !self.kind(node).is_open()
                && (store[entry].content == Content::List || !self.is_known_value(node, text)) =>
            {
                Sensitivity::Secret
            }
            Content::List => self.judge(node, Some(entry), || {
                let is_known = |item: EntryId| {
                    store[item].content == Content::Text
                        && self.is_known_value(node, store.text(item).expose())
                };
                store.children(entry).all(is_known)
            }),
            _ => self.after_previous_item(
                node,
                self.judge(node, Some(entry), || self.is_known_value(node, text)),
            ),
        }
    }

    /// How much may be shown of any text that stands for a node's value, such as that of its default.
    pub fn sensitivity_of_text(&self, node: NodeId, text: &str) -> Sensitivity {
        self.judge(node, None, || self.is_known_value(node, text))
    }

    /// Gathers the facts about a node for [`Sensitivity::decide`]. `is_known` says whether the text is a
    /// number, a boolean or one of the listed values, which show whatever the key is called.
    fn judge(
        &self,
        node: NodeId,
        entry: Option<EntryId>,
        is_known: impl FnOnce() -> bool,
    ) -> Sensitivity {
        let is_tainted = self
            .ancestors(node)
            .any(|node| self[node].flags.contains(Flags::TAINTED));
        let is_from_hidden_source = entry.is_some_and(|entry| self.contents.is_hidden(entry));
        Sensitivity::decide(
            is_tainted
                || is_from_hidden_source
                || self.is_declared_secret(node)
                || self.may_be_for_secret(node),
            || self.field(node).attributes().secret == Some(false) || is_known(),
            || self.may_be_credential(node, entry),
        )
    }

    /// Whether the name or the place of a text suggests a credential, although nothing declares one.
    fn may_be_credential(&self, node: NodeId, entry: Option<EntryId>) -> bool {
        let kind = &self.graph[self.graph.innermost(self[node].ty)].kind;
        let is_any_text = matches!(kind, Kind::Text | Kind::Parsed(_)) || kind.is_open();
        // A valid path, address or character is judged by its look alone.
        let is_valid_other = !is_any_text
            && matches!(self[node].outcome, Outcome::Text(_) | Outcome::DefaultText)
            && entry == self.winner(node).map(|winner| winner.entry);
        (is_any_text && self.is_free_form(node))
            || self[node].flags.contains(Flags::UNSEEN)
            || (!is_valid_other && self.is_named_as_secret(node))
            || entry.is_some_and(|entry| self.contents.runs_into_secret(entry))
    }

    /// Whether a text for this node could be meant for a secret: a list holds secrets, or another
    /// variant of an untagged enum is one.
    fn may_be_for_secret(&self, node: NodeId) -> bool {
        let whole = self
            .ancestors(node)
            .take_while(|&node| self.graph.is_plain(self[node].ty))
            .last();
        self.graph.may_be_secret(self[whole.unwrap_or(node)].ty)
            || self.is_secret_in_some_variant(node, |of| of.tagging == Tagging::Untagged)
    }

    /// Whether the key of a node is a secret in any variant of an enum around it. Only the enums count
    /// whose variant `is_guessed`, since the value may then be meant for another one.
    pub fn is_secret_in_some_variant(
        &self,
        node: NodeId,
        is_guessed: impl Fn(&Enum) -> bool,
    ) -> bool {
        if !self.graph.declares_secrets() {
            return false;
        }
        let enums = self
            .ancestors(node)
            .filter(|&around| self.enum_of(around).is_some_and(&is_guessed));
        let Some(outermost) = enums.last() else {
            return false;
        };
        let (own, key) = (self[outermost], self.key_below(outermost, node));
        self.graph
            .look_up(own.field, own.ty, &key, KeySyntax::Keys)
            .filter(|found| found.is_key() && !key.is_empty())
            .is_some_and(|found| found.secret || self.graph.may_be_secret(found.ty))
    }

    fn is_known_value(&self, node: NodeId, text: &str) -> bool {
        match self.kind(node) {
            Kind::List(item) | Kind::Set(item) => list::items(text)
                .all(|at| self.is_known_as(node, &self.graph[*item].kind, &text[at])),
            kind => self.is_known_as(node, kind, text),
        }
    }

    /// Whether a text for a node, or for an item of it, is a number, a boolean or a listed value.
    fn is_known_as(&self, node: NodeId, kind: &Kind, text: &str) -> bool {
        let (field, text) = (self.field(node), text.trim());
        match kind {
            _ if field.attributes().none.as_deref() == Some(text) => true,
            Kind::Serde if self[node].flags.contains(Flags::KNOWN) => {
                scalar::boolean(text).is_ok() || text.parse::<f64>().is_ok()
            }
            _ if kind.has_fixed_values() => self.graph.is_fixed_value(kind, text, self.unit(node)),
            _ => field
                .rules()
                .one_of
                .iter()
                .any(|listed| listed.eq_ignore_ascii_case(text)),
        }
    }

    /// The texts at and below a node that are not public.
    pub fn quotable_texts(&self, node: NodeId) -> Vec<Quotable> {
        let mut texts = Vec::new();
        self.each_node(node, &mut |node| {
            let sensitivity = match self[node].outcome {
                Outcome::Null | Outcome::Absent => return,
                _ if self.children(node).len() > 0 => return,
                _ => self.sensitivity(node),
            };
            let winner = self
                .winner(node)
                .filter(|_| sensitivity == Sensitivity::Secret);
            let is_free_form = self.is_free_form(node)
                && !self.is_declared_secret(node)
                && winner.is_none_or(|winner| !self.contents.is_hidden(winner.entry));
            let own = self.scalar_text(node).map(String::from);
            // A type may have rewritten its text, and a message can quote either spelling.
            let written = winner
                .map(|winner| self.contents.store.text(winner.entry).expose())
                .filter(|written| Some(*written) != own.as_deref());
            let spellings = written
                .map(String::from)
                .into_iter()
                .chain(own)
                .filter(|text| sensitivity != Sensitivity::Public && !text.is_empty());
            texts.extend(spellings.map(|text| Quotable {
                text,
                sensitivity,
                is_free_form,
            }));
        });
        texts
    }
}

impl Quotable {
    /// A message from other people's code, less what it quotes of these texts.
    pub fn scrub(texts: &[Self], message: &str) -> Shown {
        let mut mask = Mask::new(message);
        for quotable in texts {
            match (quotable.sensitivity, quotable.is_free_form) {
                (Sensitivity::Secret, false) => mask.hide_pieces(&quotable.text),
                (Sensitivity::Secret, true) => {
                    mask.hide_parts(&quotable.text);
                    mask.hide(&quotable.text);
                }
                _ => mask.hide_parts(&quotable.text),
            }
        }
        mask.finish()
    }
}
