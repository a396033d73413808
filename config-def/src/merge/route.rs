//! Turns entries into claims on the slots of a scope.

use super::cursor::Cursor;
use super::{At, Claim, Merger};
use crate::declare::Kind;
use crate::format::entries::{Content, Entry, EntryId, Marks, Span};
use crate::name;
use crate::plan::{Catch, NodeId, StateId};
use crate::report::{Problem, ProblemKind};
use crate::source::contents::Style;

/// A key that its scope does not declare.
pub(super) struct Stray {
    pub claim: Claim,
    /// The section that `path` starts at.
    pub from: At,
    pub path: String,
    /// A flattened map took it.
    pub passed_through: bool,
}

/// The keys of the tables that routing has come through, innermost first.
struct Trail<'a> {
    key: Span,
    outer: Option<&'a Trail<'a>>,
}

impl Merger<'_> {
    /// Routes all that a claim gives into the section, or the scope, that starts at `from`.
    #[inline(never)]
    pub(super) fn route(&mut self, from: At, claim: Claim) {
        self.descend(from, self.plan[from.node].state, &claim, claim.cursor, None);
    }

    /// Routes what stands at `cursor`, somewhere inside what `whole` gives.
    #[inline(always)]
    fn descend(
        &mut self,
        from: At,
        mut state: StateId,
        whole: &Claim,
        cursor: Cursor,
        outer: Option<&Trail<'_>>,
    ) {
        let (plan, store) = (self.plan, &self.contents.store);
        let rest = cursor.rest(store);
        if let Some(rest) = rest {
            let Some(reached) = plan.trie.walk(state, store[rest].as_bytes()) else {
                return self.miss(from, whole.at(cursor), outer);
            };
            state = reached;
        }
        let (here, entry) = (&plan.trie[state], &store[cursor.entry]);
        let value = here
            .value
            .as_ref()
            .filter(|name| !name.file || whole.style.is_variables());
        if entry.is_filled_table() && (here.has_keys || value.is_none()) {
            let trail = Trail {
                key: rest.unwrap_or_default(),
                outer,
            };
            return self.descend_into(from, state, whole, entry.first, &trail);
        }
        let is_table = entry.content == Content::Table;
        let node = match (value, here.section) {
            (_, Some(section)) if is_table => section,
            (Some(name), _) => name.node,
            // Among bare names, `HOME` is not meant for a section `home`.
            (None, Some(section)) if whole.style != (Style::Variables { prefixed: false }) => {
                section
            }
            _ if here.tag_of.is_some() || is_table || entry.content == Content::Bare => return,
            _ => return self.miss(from, whole.at(cursor), outer),
        };
        let name = if rest.is_some() { state } else { whole.name };
        let claim = Claim {
            cursor: Cursor::at_value(cursor.entry),
            name,
            ..*whole
        };
        if entry.content != Content::Bare
            && (entry.text.len() > 0 || !self.is_empty_variable(claim, node))
        {
            self.claim(from.to(node), claim);
        }
    }

    /// Routes the entries of a table, from `next` on.
    #[inline(never)]
    fn descend_into(
        &mut self,
        from: At,
        state: StateId,
        whole: &Claim,
        mut next: Option<EntryId>,
        trail: &Trail<'_>,
    ) {
        while let Some(child) = next {
            let entry = &self.contents.store[child];
            next = entry.next;
            if !entry.marks.contains(Marks::MOVED) {
                self.descend(from, state, whole, Cursor::at_key(child), Some(trail));
            }
        }
    }

    /// Templates export empty variables, so one sets nothing unless empty is a useful value.
    #[inline(never)]
    pub(super) fn is_empty_variable(&self, claim: Claim, node: NodeId) -> bool {
        let (entry, node) = (&self.contents.store[claim.entry], &self.plan[node]);
        if !claim.style.is_variables() || entry.content != Content::Text || entry.text.len() > 0 {
            return false;
        }
        let names_file = self.plan.trie[claim.name]
            .value
            .is_some_and(|name| name.file);
        names_file
            || match node.shape.kind {
                Kind::List(_) | Kind::Set(_) => false,
                Kind::Text => {
                    !(node.has_default() || entry.marks.contains(Marks::QUOTED))
                        || node.shape.optional
                        || node.secret
                }
                _ => true,
            }
    }

    #[inline(always)]
    fn claim(&mut self, at: At, mut claim: Claim) {
        let node = &self.plan[at.node];
        if let Some(orders) = self.orders {
            claim.rank = orders.rank(at.node, claim.layer, claim.rank);
        }
        if node.hidden && !node.free_form {
            self.contents.store[claim.entry].marks.insert(Marks::SECRET);
        }
        if let Some(name) = &self.plan.trie[claim.name].value {
            if name.file {
                self.contents.store[claim.entry]
                    .marks
                    .insert(Marks::NAMES_FILE);
            }
            if name.deprecated && name.node == at.node && claim.layer.sets() {
                self.warn_of_old_name(at, claim.entry);
            }
        }
        self.tree.add_claim(at, claim);
    }

    #[cold]
    fn warn_of_old_name(&mut self, at: At, entry: EntryId) {
        let (key, written) = (self.key(at), self.contents.written_key(entry));
        let message = format!("{written} is a deprecated name. Use {key} instead.");
        let problem = Problem::new(ProblemKind::Deprecated, message)
            .warning()
            .with_key(key);
        self.problems
            .push(self.contents.at_key(problem, entry, true));
    }

    /// Offers a key that is not declared to the lists, maps and enums on its way.
    #[inline(never)]
    fn miss(&mut self, from: At, claim: Claim, outer: Option<&Trail<'_>>) {
        let store = &self.contents.store;
        let mut joined = String::new();
        outer.inspect(|trail| trail.write(&mut joined, store));
        let own = claim.rest_text(store);
        let path = if joined.is_empty() {
            own
        } else {
            joined.push('.');
            joined.push_str(own);
            &joined
        };
        let catch = self
            .plan
            .catch(self.plan[from.node].state, path, claim.style.syntax());
        let stray = |passed_through| Stray {
            claim,
            from,
            path: path.to_owned(),
            passed_through,
        };
        let Some(Catch { node, state, rest }) = catch else {
            return self.strays.push(stray(false));
        };
        if claim.style.is_variables() {
            // Not every variable under the prefix is ours, so one that fits nothing adds no item.
            match self
                .plan
                .find_inside(node, &path[rest..], claim.style.syntax())
            {
                None => return self.strays.push(stray(false)),
                Some(target) if self.is_empty_variable(claim, target) => return,
                Some(_) => {}
            }
        }
        if self.plan[node].is_flattened_map() {
            let stray = stray(true);
            if self.is_skipped(&stray, "", claim.entry) {
                return;
            }
            self.strays.push(stray);
        }
        let cursor = match rest.checked_sub(path.len() - own.len()) {
            _ if store[claim.entry].content == Content::Bare => return,
            Some(offset) => claim.advance(offset, store),
            // The name starts in the key of a table further out, so it needs an entry of its own.
            None => {
                let store = &mut self.contents.store;
                let renamed = Entry {
                    key: store.add_text(&joined[rest..]),
                    ..store[claim.entry]
                };
                Cursor::at_key(store.add_detached(renamed))
            }
        };
        let name = if state == self.plan[from.node].state {
            claim.name
        } else {
            state
        };
        self.claim(
            from.to(node),
            Claim {
                cursor,
                name,
                ..claim
            },
        );
    }
}

impl Trail<'_> {
    fn write(&self, path: &mut String, store: &crate::format::entries::Store) {
        self.outer.inspect(|outer| outer.write(path, store));
        name::extend(path, crate::report::secrecy::head(&store[self.key]));
    }
}
