//! Walks the merged keys with the user's types, and applies the rules.

mod complaint;
mod finish;
mod missing;
mod reader;
mod rows;
mod scalar;
mod scrub;
mod variant;

pub(crate) use finish::Changed;
pub(crate) use missing::Ways;
pub(crate) use rows::{Row, differences};

use crate::declare::{DefaultValue, Field, Input, Invalid, Reader, Receiver, Written};
use crate::format::entries::{EntryId, Marks};
use crate::merge::{At, Outcome, Tree};
use crate::plan::Node;
use crate::report::Problem;
use crate::source::contents::Contents;
use std::any::Any;

/// All that the sources gave, and which of it won.
pub(crate) struct Merged {
    pub contents: Contents,
    pub tree: Tree,
    pub ways: Ways,
}

/// Reads the root through its type.
pub(crate) type Read<'a> = &'a mut dyn FnMut(&mut Input<'_>) -> Result<(), Invalid>;

struct Converter<'a> {
    merged: &'a Merged,
    /// The plan's node for `at`.
    node: &'static Node,
    /// What the merge made of `at`.
    outcome: &'a Outcome,
    /// The key being read.
    at: At,
    problems: &'a mut Vec<Problem>,
    /// Where to note what `finish` functions change, if anybody will ask.
    changed: Option<&'a mut Changed>,
    depth: Depth,
    /// A variant has been entered, and has not yet asked for its fields.
    at_payload: bool,
}

/// How much a conversion checks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    /// That the value fits its type.
    Type,
    /// Also its rules, and those of the structs in it.
    Rules,
}

impl Merged {
    /// Converts everything, and adds what is wrong to `problems`.
    pub fn convert(
        &self,
        read: Read<'_>,
        problems: &mut Vec<Problem>,
        changed: Option<&mut Changed>,
    ) -> Result<(), Invalid> {
        let mut converter = Converter::new(self, At::ROOT, problems, Depth::Rules);
        converter.changed = changed;
        read(&mut Input(&mut converter))
    }

    /// The value of one field, if it is valid on its own.
    pub fn probe(&self, at: At, depth: Depth) -> Option<Box<dyn Any>> {
        let field = self.tree.plan[at.node].field?;
        if let Some(expression) = expression(field, &self.tree[at].outcome) {
            return Field::evaluate(expression);
        }
        let mut problems = Vec::new();
        let mut converter = Converter::new(self, at, &mut problems, depth);
        let value = (field.codec.read_boxed)(&mut Input(&mut converter)).ok()?;
        converter.check(&*value).ok().map(|()| value)
    }

    /// As [`Self::probe`], written back as text.
    pub fn probe_written(&self, at: At, depth: Depth) -> Option<Written> {
        let write = self.tree.plan[at.node].field?.codec.write;
        Some(write(&*self.probe(at, depth)?).0)
    }
}

/// The default expression of a field, if it stands as it is.
#[inline(always)]
fn expression(field: &Field, outcome: &Outcome) -> Option<fn(Receiver<'_>)> {
    match (outcome, &field.default) {
        (Outcome::Expression, DefaultValue::Expression(make)) => Some(*make),
        _ => None,
    }
}

impl<'a> Converter<'a> {
    fn new(merged: &'a Merged, at: At, problems: &'a mut Vec<Problem>, depth: Depth) -> Self {
        Self {
            merged,
            node: &merged.tree.plan[at.node],
            outcome: &merged.tree[at].outcome,
            at,
            problems,
            changed: None,
            depth,
            at_payload: false,
        }
    }

    /// The entry of the strongest claim.
    fn entry(&self) -> Option<EntryId> {
        self.merged.tree.winner(self.at).map(|winner| winner.entry)
    }

    fn is_marked(&self, marks: Marks) -> bool {
        self.entry()
            .is_some_and(|entry| self.merged.contents.store[entry].marks.contains(marks))
    }

    fn key(&self) -> String {
        self.merged.tree.key(self.at, &self.merged.contents)
    }

    /// Stands at another key. A call that does so comes back before it returns.
    #[inline(always)]
    fn go(&mut self, at: At) {
        let tree = &self.merged.tree;
        (self.at, self.node, self.outcome) = (at, &tree.plan[at.node], &tree[at].outcome);
    }

    fn report(&mut self, problem: Problem) -> Invalid {
        self.problems.push(problem);
        Invalid(())
    }
}
