//! Reports the keys that the schema does not have.

use super::Merger;
use super::route::Stray;
use super::tree::Place;
use crate::format::entries::{EntryId, Marks};
use crate::limits::PRINTED_PROBLEMS;
use crate::name;
use crate::name::suggest;
use crate::plan::{Body, KeySyntax, Nearest};
use crate::report::secrecy;
use crate::report::{Problem, ProblemKind};
use crate::schema::Unknown;
use crate::source::contents::Style;

impl Merger<'_> {
    pub(super) fn report_strays(&mut self) {
        let mut nearest = Nearest::new(self.plan);
        for stray in std::mem::take(&mut self.strays) {
            let owner = self.plan[self.tree.instance_of(stray.from).at.node].parent;
            let explain = |owner| (self.container(owner).explain)(self, &stray);
            if let Some(problem) = owner.and_then(explain) {
                self.problems.push(problem);
            } else if self.policy.unknown.action == Some(Unknown::Ignore) {
                continue;
            } else if stray.passed_through {
                self.warn_of_near_miss(&stray, &mut nearest);
            } else {
                self.report_below(&stray, &mut String::new(), stray.claim.entry, &mut nearest);
            }
        }
    }

    /// Reports an entry that lies at `below` inside a stray, or each key in it if it is a table.
    fn report_below(
        &mut self,
        stray: &Stray,
        below: &mut String,
        entry: EntryId,
        nearest: &mut Nearest,
    ) {
        if self.is_skipped(stray, below, entry) {
            return;
        }
        if !self.contents.store[entry].is_filled_table() {
            let problem = self.unknown(stray, below, entry, nearest);
            return self.problems.push(problem);
        }
        let (length, mut next) = (below.len(), self.contents.store[entry].first);
        while let Some(child) = next {
            name::extend(below, secrecy::head(self.contents.store.key(child)));
            below.truncate(secrecy::head(below).len());
            self.report_below(stray, below, child, nearest);
            below.truncate(length);
            next = self.contents.store[child].next;
        }
    }

    /// Whether a key is none of our business.
    pub(super) fn is_skipped(&self, stray: &Stray, below: &str, entry: EntryId) -> bool {
        let ignored = &self.policy.unknown.ignored;
        let is_ignored = |key: &str| self.policy.unknown.ignores(key);
        let marks = self.contents.store[entry].marks;
        stray.claim.style == (Style::Variables { prefixed: false })
            || marks.contains(Marks::ANCHORED)
            // A moved entry is judged where it went, and there it is a stray of its own.
            || (marks.contains(Marks::MOVED) && entry != stray.claim.entry)
            || stray.path == "$schema"
            || (!ignored.is_empty()
                && (is_ignored(&self.written(stray, below, entry))
                    || is_ignored(&self.full_key(stray, below))))
    }

    fn full_key(&self, stray: &Stray, below: &str) -> String {
        name::join(
            &self.key(stray.from),
            &secrecy::Shown::name(&name::join(secrecy::head(&stray.path), below)),
        )
    }

    /// The name that the source has for a key. Inside a list, only the merge knows the index.
    fn written(&self, stray: &Stray, below: &str, entry: EntryId) -> String {
        let is_in_root = matches!(self.tree.instance_of(stray.from).place, Place::Root);
        if is_in_root || stray.claim.style.is_variables() {
            self.contents.written_key(entry)
        } else {
            self.full_key(stray, below)
        }
    }

    fn unknown(
        &self,
        stray: &Stray,
        below: &str,
        entry: EntryId,
        nearest: &mut Nearest,
    ) -> Problem {
        let path = name::join(secrecy::head(&stray.path), below);
        let is_variable = stray.claim.style.is_variables();
        // Past the problems that a report prints, only what changes the verdict is worth the search.
        let near = match self.problems.len() < PRINTED_PROBLEMS {
            true => nearest.key(stray.from.node, &path, suggest::tolerance(&path)),
            false if is_variable => nearest.key(stray.from.node, &path, 1),
            false => None,
        };
        let may_be_secret = self.contents.may_be_stray(entry);
        // A suggestion inside a list or a map repeats the rest of what was written.
        let is_declared = |(_, key): &(usize, String)| {
            let state = self.plan[stray.from.node].state;
            self.plan
                .find_declared(state, key, KeySyntax::Keys)
                .is_some()
        };
        let near = near.filter(|near| !may_be_secret || is_declared(near));
        let edits = near.as_ref().map(|(edits, _)| *edits);
        let noun = if is_variable { "variable" } else { "key" };
        let written = self.written(stray, below, entry);
        let show = !may_be_secret || edits.is_some_and(|edits| edits <= 1);
        let mut problem = match show {
            true => Problem::new(
                ProblemKind::UnknownKey,
                format!("Unknown {noun} {written}."),
            )
            .with_key(&written),
            false => Problem::new(
                ProblemKind::UnknownKey,
                format!("Unknown {noun}. It is not shown, as it may hold part of a secret."),
            )
            .with_help("write each key, its separator and its whole value on one line"),
        };
        let near = near.map(|(_, key)| key).or_else(|| {
            (self.problems.len() < PRINTED_PROBLEMS)
                .then(|| nearest.misplaced(stray.from.node, &path))?
        });
        let own = self.contents.store.key(entry);
        if own.starts_with('[') && own.ends_with(']') && stray.claim.style == Style::Flat {
            problem =
                problem.with_help("a properties file has no [sections], so write each key in full");
        } else if let Some(rest) = written
            .strip_prefix("profile.")
            .filter(|_| show && near.is_some())
        {
            problem = problem.with_suggestion(Some(format!("profiles.{rest}")));
        } else if let Some(near) = near {
            let near = self.respell(stray, entry, &near);
            if near == own {
                problem = problem.with_help(format!(
                    "{near} stands in no section, so move it above the first one"
                ));
            }
            problem = problem.with_suggestion(Some(near));
        } else if matches!(self.plan[stray.from.node].body, Body::List(_)) {
            problem = problem.with_help(format!(
                "{} is a list, so its keys stand inside an item",
                self.key(stray.from)
            ));
        }
        let is_error = match self.policy.unknown.action {
            Some(action) => action == Unknown::Error,
            None => !is_variable || edits.is_some_and(|edits| edits <= 1),
        };
        self.contents.at_key(
            if is_error { problem } else { problem.warning() },
            entry,
            show,
        )
    }

    /// A key below the stray's section, in full and as the stray's source would spell it.
    fn respell(&self, stray: &Stray, entry: EntryId, key: &str) -> String {
        let (store, key) = (&self.contents.store, secrecy::escape(key));
        if !stray.claim.style.is_variables() {
            return name::join(&self.key(stray.from), &key);
        }
        let variable = &store[store[entry].key_at];
        let prefix = variable
            .get(..variable.len().saturating_sub(stray.path.len()))
            .unwrap_or("");
        format!("{}{}", secrecy::escape(prefix), name::variable("", &key))
    }

    fn warn_of_near_miss(&mut self, stray: &Stray, nearest: &mut Nearest) {
        let (entry, most) = (stray.claim.entry, (stray.path.len() / 4).clamp(1, 2));
        if let Some((_, near)) = nearest.key(stray.from.node, secrecy::head(&stray.path), most)
            && !self.contents.may_be_stray(entry)
        {
            let (written, near) = (
                self.written(stray, "", entry),
                self.respell(stray, entry, &near),
            );
            let message = format!(
                "{written} is not declared, so it is passed through, but it is close to {near}."
            );
            let problem = Problem::new(ProblemKind::UnknownKey, message)
                .warning()
                .with_key(written);
            self.problems.push(self.contents.at_key(
                problem.with_suggestion(Some(near)),
                entry,
                true,
            ));
        }
    }
}
