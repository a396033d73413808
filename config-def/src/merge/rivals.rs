//! Reports a key that one source gives twice, or that one source overrides in another.

use super::{At, Claim, Merger};
use crate::format::entries::{Content, EntryId, Store};
use crate::report::{Problem, ProblemKind};
use crate::source::contents::Style;

impl Merger<'_> {
    /// The claims that give a whole value, and not keys inside one. Only they can be rivals.
    pub(super) fn whole_values(&self, claims: &[Claim]) -> Vec<Claim> {
        let is_whole = |claim: &Claim| !claim.is_partial(&self.contents.store);
        claims.iter().copied().filter(is_whole).collect()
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
                let (key, weaker) = (self.key(at), self.contents.origin(first.entry));
                let message = format!("This value of {key} overrides the one from {weaker}.");
                let problem = Problem::new(ProblemKind::Override, message)
                    .warning()
                    .with_key(key);
                self.problems.push(self.contents.at_value(
                    problem,
                    second.entry,
                    self.plan[at.node].hidden,
                ));
            }
        }
    }

    #[cold]
    fn compare_twins(&mut self, at: At, first: Claim, second: Claim) {
        let contents = &*self.contents;
        let [first_name, second_name] =
            [first, second].map(|claim| contents.written_key(claim.entry));
        let is_repeat = first.style != Style::Nested && first_name == second_name;
        let is_file = contents[contents.source_of(first.entry)].lines.is_some();
        if (is_repeat && !is_file) || (!is_repeat && self.is_same(first, second)) {
            return;
        }
        let (key, before) = (self.key(at), contents.key_origin(first.entry));
        let lines = before.line().zip(contents.key_origin(second.entry).line());
        let lines = lines.map_or(String::new(), |(first, second)| {
            format!(" on line {first} and line {second}")
        });
        let show = !contents.may_be_stray(first.entry) && !contents.may_be_stray(second.entry);
        let problem = if is_repeat {
            Problem::new(
                ProblemKind::Conflict,
                format!("{key} is given twice,{lines}. The last one wins."),
            )
            .warning()
        } else {
            let names = if show {
                format!(", as {first_name} and as {second_name}")
            } else {
                String::new()
            };
            let message =
                format!("{key} is given twice with different values{names}{lines}. Remove one.");
            Problem::new(ProblemKind::Conflict, message)
        };
        self.problems
            .push(contents.at_key(problem.with_key(key), second.entry, show));
    }

    fn is_same(&self, first: Claim, second: Claim) -> bool {
        let store = &self.contents.store;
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
