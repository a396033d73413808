//! Picks the winner among whole values, and readies it for its type.

use super::cursor::Cursor;
use super::rank::Rank;
use super::{At, Claim, Merger, Outcome};
use crate::document::{Content, EntryId, Marks, Store};
use crate::echo;
use crate::gather::{DEFAULTS, Style, Trust};
use crate::layer::Layer;
use crate::plan::{Body, Node};
use crate::reference::Holder;
use crate::report::{Problem, ProblemKind};
use crate::schema::{DefaultValue, Kind, Literal};

impl Merger<'_> {
    #[inline]
    pub(super) fn merge_leaf(&mut self, at: At, floor: Rank) {
        let winner = match self.tree.accept_sole_claim(at, floor) {
            Some(winner) => winner,
            None if self.tree.claims(at).next().is_none() && self.is_settled_by_literal(at) => {
                return;
            }
            None => match self.choose(at, floor) {
                Some(winner) => winner,
                None => return,
            },
        };
        self.tree[at].outcome = match self.settle(at, winner) {
            Some(outcome) => outcome,
            None => self.reject(
                at,
                winner.entry,
                "Expected a single value, not a list or a table.",
            ),
        };
    }

    /// Settles a leaf with its literal default, if it has one that holds no reference.
    #[inline]
    fn is_settled_by_literal(&mut self, at: At) -> bool {
        let node = &self.plan[at.node];
        match node.field().map(|field| &field.default) {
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

    /// Picks the strongest of a leaf's claims, or else that of its default.
    #[inline(never)]
    fn choose(&mut self, at: At, floor: Rank) -> Option<Cursor> {
        let mut winner = None;
        if self.tree.claims(at).next().is_some() {
            let mut claims = self.spare.pop().unwrap_or_default();
            self.collect(at, floor, &mut claims);
            self.compare_rivals(at, &claims);
            winner = claims.iter().copied().max_by_key(|claim| claim.rank);
            claims.clear();
            self.spare.push(claims);
        }
        let winner = winner.or_else(|| self.default_claim(at, true))?;
        self.tree.set_winner(at, Some(winner));
        Some(winner.cursor)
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
        let field = node.field()?;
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
        let added = self.gathered.store.all_text().len();
        let entry = self.gathered.add_written(
            self.gathered[DEFAULTS].root,
            "",
            &field.written_default()?,
            trust,
        );
        self.has_dollars |=
            trust == Trust::AsWritten && self.gathered.store.all_text()[added..].contains('$');
        let (cursor, layer) = (Cursor::at_value(entry), Layer::Default);
        Some(Claim {
            cursor,
            rank: Rank::LOWEST,
            layer,
            style: Style::Nested,
            name: node.state,
        })
    }

    /// What a winning null or text comes to, once its file is read and its references are
    /// resolved. `None` for anything else.
    #[inline(always)]
    pub(super) fn settle(&mut self, at: At, winner: Cursor) -> Option<Outcome> {
        match winner.content(&self.gathered.store)? {
            Content::Bare | Content::Null => return Some(Outcome::Null),
            Content::List | Content::Table => return None,
            Content::Text => {}
        }
        let (node, marks) = (&self.plan[at.node], self.gathered.store[winner.entry].marks);
        let may_change = self.has_dollars || marks.has(Marks::GARBLED | Marks::NAMES_FILE);
        if may_change && !self.resolve(at, winner.entry) {
            return Some(Outcome::Failed);
        }
        let is_none = node.shape.optional
            && !marks.has(Marks::TYPED)
            && means_none(node, self.gathered.store.text(winner.entry));
        Some(if is_none {
            Outcome::Null
        } else {
            Outcome::Text
        })
    }

    /// Makes the text of a winning claim final. Gives whether it could.
    fn resolve(&mut self, at: At, entry: EntryId) -> bool {
        let marks = self.gathered.store[entry].marks;
        if marks.has(Marks::GARBLED) {
            self.reject(at, entry, "It is not valid Unicode.");
            return false;
        }
        let names_file = marks.has(Marks::NAMES_FILE);
        if !marks.has(Marks::RESOLVED)
            && (names_file || has_dollar(self.gathered.store.text(entry)))
            && let Err(reason) = self.replace_text(&self.plan[at.node], entry, names_file)
        {
            let key = self.key(at);
            let problem = Problem::new(
                ProblemKind::Reference,
                format!("Cannot resolve {key}. {reason}"),
            );
            self.problems
                .push(self.gathered.at_value(problem.with_key(key), entry, true));
            return false;
        }
        true
    }

    #[cold]
    fn replace_text(
        &mut self,
        node: &Node,
        entry: EntryId,
        names_file: bool,
    ) -> Result<(), String> {
        let text = self.gathered.store.text(entry);
        let replaced = if names_file {
            let value = self.gathered.disk.value(text.as_ref());
            // People put the secret itself in such a variable, so its text is not shown.
            Some(value.map_err(|error| {
                format!(
                    "Cannot read the file that {} names. {error}",
                    self.gathered.written_key(entry)
                )
            })?)
        } else {
            let holds_free_form = matches!(node.body, Body::Any(_));
            let free_form = node.free_form || holds_free_form;
            self.resolver.resolve(
                text,
                Holder {
                    secret: node.secret || (node.hidden && !free_form),
                    free_form,
                },
            )?
        };
        if let Some(text) = replaced {
            if self.gathered.store.is_full(text.len()) {
                return Err("All values together pass the limit on text.".into());
            }
            self.gathered.store[entry].text = self.gathered.store.add_text(&text);
            self.gathered.store[entry]
                .marks
                .add(Marks::HIDDEN | Marks::RESOLVED);
        }
        Ok(())
    }

    /// Reports what one source gives twice and, on request, what one source overrides in another.
    /// The claims are whole values, weakest first.
    pub(super) fn compare_rivals(&mut self, at: At, claims: &[Claim]) {
        for pair in claims.windows(2) {
            let (first, second) = (pair[0], pair[1]);
            if first.rank == second.rank {
                self.compare_twins(at, first, second);
            } else if self.policy.warn_overrides
                && first.layer.sets()
                && !self.is_same(first, second)
            {
                let (key, weaker) = (self.key(at), self.gathered.origin(first.entry));
                let message = format!("This value of {key} overrides the one from {weaker}.");
                let problem = Problem::new(ProblemKind::Override, message)
                    .warning()
                    .with_key(key);
                self.problems.push(self.gathered.at_value(
                    problem,
                    second.entry,
                    self.plan[at.node].hidden,
                ));
            }
        }
    }

    #[cold]
    fn compare_twins(&mut self, at: At, first: Claim, second: Claim) {
        let gathered = &*self.gathered;
        let [first_name, second_name] =
            [first, second].map(|claim| gathered.written_key(claim.entry));
        let is_repeat = first.style != Style::Nested && first_name == second_name;
        let is_file = gathered[gathered.source_of(first.entry)].lines.is_some();
        if (is_repeat && !is_file) || (!is_repeat && self.is_same(first, second)) {
            return;
        }
        let (key, before) = (self.key(at), gathered.key_origin(first.entry));
        let lines = before.line().zip(gathered.key_origin(second.entry).line());
        let lines = lines.map_or(String::new(), |(first, second)| {
            format!(" on line {first} and line {second}")
        });
        let show = !gathered.may_be_stray(first.entry) && !gathered.may_be_stray(second.entry);
        let problem = if is_repeat {
            Problem::new(
                ProblemKind::Conflict,
                format!("{key} is given twice,{lines}. The last one wins."),
            )
            .warning()
        } else {
            let names = if show {
                format!(" as {first_name} and as {second_name}")
            } else {
                echo::HIDDEN.into()
            };
            let message =
                format!("{key} is given twice with different values,{names}{lines}. Remove one.");
            Problem::new(ProblemKind::Conflict, message)
        };
        self.problems
            .push(gathered.at_key(problem.with_key(key), second.entry, show));
    }

    fn is_same(&self, first: Claim, second: Claim) -> bool {
        let store = &self.gathered.store;
        let [a, b] = [first, second].map(|claim| {
            self.plan.trie[claim.name]
                .value
                .map(|name| (name.unit, name.file))
        });
        let has_unit = store
            .text(first.entry)
            .trim_end()
            .ends_with(char::is_alphabetic);
        let is_file = |name: Option<(_, bool)>| name.is_some_and(|(_, file)| file);
        (a == b || (has_unit && is_file(a) == is_file(b)))
            && is_same_value(store, first.entry, second.entry)
    }
}

fn is_same_value(store: &Store, a: EntryId, b: EntryId) -> bool {
    let same_child = |(a, b)| store.key(a) == store.key(b) && is_same_value(store, a, b);
    store[a].content == store[b].content
        && store.text(a) == store.text(b)
        && (store[a].content == Content::Text
            || (store.children(a).count() == store.children(b).count()
                && store.children(a).zip(store.children(b)).all(same_child)))
}

/// Whether a text may hold a reference. Most are short, where a plain loop beats a search.
fn has_dollar(text: &str) -> bool {
    text.bytes().any(|byte| byte == b'$')
}

/// Whether a text stands for `None`: it is the field's `none`, or empty where that is no value.
fn means_none(node: &Node, text: &str) -> bool {
    if !node.shape.optional {
        return false;
    }
    let may_be_empty = match node.shape.kind {
        Kind::Text | Kind::List(_) | Kind::Any => true,
        Kind::Char => !text.is_empty(),
        _ => false,
    };
    let text = crate::literal::trim(text);
    node.extra.none == Some(text) || (text.is_empty() && !may_be_empty)
}
