//! Reports a key that one source gives twice, or that one source overrides in another.

use super::{Claim, Merger, NodeId};
use crate::format::entries::{Content, EntryId};
use crate::report::Problem;
use crate::report::messages::KeyMessage;
use crate::schema::Kind;
use crate::source::contents::{Contents, Style};

impl Merger<'_> {
    /// Reports what one source gives twice and, if the program asks for that, what one source overrides
    /// in another. `claims` are sorted weakest first. Only those that give a whole value are compared,
    /// and these are called rivals.
    pub(super) fn compare_rivals(&mut self, node: NodeId, claims: &[Claim]) {
        let mut weaker: Option<Claim> = None;
        for &claim in claims {
            // Where a single value belongs, a table is a whole value too, though a wrong one.
            let store = &self.tree.contents.store;
            let is_wrong_table =
                self.tree.kind(node).is_scalar() && store[claim.entry].is_filled_table();
            if claim.is_partial(store) && !is_wrong_table {
                continue;
            }
            let problem =
                weaker
                    .replace(claim)
                    .and_then(|weaker| match weaker.rank == claim.rank {
                        true => self.given_twice(node, weaker, claim),
                        false => self.overridden(node, weaker, claim),
                    });
            self.found.problems.extend(problem);
        }
    }

    fn overridden(&self, node: NodeId, weaker: Claim, stronger: Claim) -> Option<Problem> {
        (self.job.policy.warn_overrides
            && weaker.layer.sets()
            && !self.is_same(node, weaker, stronger))
        .then(|| {
            let message = KeyMessage::Overrides {
                key: self.tree.key(node),
                weaker: self.tree.contents.origin(weaker.entry),
            };
            self.tree.problem_at_value(node, stronger.entry, message)
        })
    }

    pub(super) fn given_twice(&self, node: NodeId, first: Claim, second: Claim) -> Option<Problem> {
        let contents = &self.tree.contents;
        let names = [first, second].map(|claim| contents.written_key(claim.entry));
        let is_repeat = first.style != Style::Nested
            && contents.key_to_compare(first.entry) == contents.key_to_compare(second.entry);
        let [first_line, second_line] =
            [first, second].map(|claim| contents.key_origin(claim.entry).line());
        // On the command line, a repeated pair is the usual way to override an earlier one.
        if (is_repeat && first_line.is_none()) || (!is_repeat && self.is_same(node, first, second))
        {
            return None;
        }
        let (key, lines) = (
            self.tree.key(node),
            first_line.zip(second_line).map(<[usize; 2]>::from),
        );
        let may_show = !contents.may_be_stray(first.entry)
            && !contents.may_be_stray(second.entry)
            && !key.contains("[hidden]");
        let problem = Problem::of(match is_repeat {
            true => KeyMessage::Repeated {
                key: key.clone(),
                lines,
            },
            false => KeyMessage::TwoSpellings {
                key: key.clone(),
                names: may_show.then_some(names),
                lines,
            },
        });
        Some(match may_show {
            true => contents.at_key(problem.about(&key), second.entry),
            false => contents.near_key(problem.about(&key), second.entry),
        })
    }

    /// Whether two claims give the same value. Numbers are compared as numbers, since two names of a
    /// key may count in different units.
    fn is_same(&self, node: NodeId, first: Claim, second: Claim) -> bool {
        let contents = &self.tree.contents;
        if first.names_file != second.names_file {
            return false;
        }
        let Kind::Number(numeric) = self.graph[self.graph.innermost(self.tree[node].ty)].kind
        else {
            return is_same_entry(contents, first.entry, second.entry);
        };
        let units = [first, second].map(|claim| self.written_unit(node, Some(claim), numeric));
        let read = |claim: Claim, unit| {
            numeric
                .read(contents.store.text(claim.entry).expose(), unit)
                .ok()
        };
        match (read(first, units[0]), read(second, units[1])) {
            (Some(first), Some(second)) => first == second,
            _ => units[0] == units[1] && is_same_entry(contents, first.entry, second.entry),
        }
    }
}

fn is_same_entry(contents: &Contents, a: EntryId, b: EntryId) -> bool {
    let store = &contents.store;
    let is_same_child = |(a, b)| store.key(a) == store.key(b) && is_same_entry(contents, a, b);
    store[a].content == store[b].content
        && contents.store.text(a) == contents.store.text(b)
        && (store[a].content == Content::Text
            || (store[a].length == store[b].length
                && store.children(a).zip(store.children(b)).all(is_same_child)))
}
