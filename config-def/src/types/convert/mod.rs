//! Makes the program's types from the checked tree.
//!
//! The declared rules have been applied by now. What is left is the program's own code: parsers,
//! validators, default expressions, and the `finish` and `validate` functions of structs.

mod finish;
mod prober;
mod reader;
#[cfg(feature = "schema")]
mod untyped;

pub(crate) use prober::Prober;

use crate::declare::{self, Input, Invalid, Reader};
use crate::merge::{NodeId, Outcome, Tree};
use crate::report::messages::{ProgramMessage, Reason};
use crate::report::secrecy::Shown;
use crate::report::{Problem, ProblemList};
use std::any::Any;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;

/// Reads the root through its type.
pub(crate) type ReadRoot<'a> = &'a mut dyn FnMut(&mut Input<'_>) -> Result<(), Invalid>;

/// Walks a tree on behalf of the types that read it.
pub(crate) struct Converter<'a> {
    /// The tree is borrowed only for a [`Prober`], which changes nothing.
    tree: Cow<'a, Tree>,
    prober: Option<&'a Prober<'a>>,
    /// The node that is being read.
    node: NodeId,
    problems: ProblemList,
    purpose: Purpose,
    /// A variant has been entered, and has not yet asked for its fields.
    is_at_variant: bool,
    /// The text of a number or a choice, for a type that asks for it as text.
    scratch: String,
    /// For each untagged enum with several candidates, by the first of them: the one that was accepted,
    /// or the problems if none was. Variants of an outer enum may share the candidates.
    verdicts: BTreeMap<NodeId, Result<NodeId, Vec<Problem>>>,
}

/// Why a tree is converted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Only the value is wanted.
    Value,
    /// The tree is wanted too, with all that `finish` functions change.
    Inspection,
    /// One field is wanted, if it passes its rules.
    ValidField,
    /// One field is wanted, if it fits its type.
    Field,
}

/// The problem of an entry whose name the map's type refuses. The reason may quote the name, so it is
/// given only where the problem's key shows all of that name.
pub(super) fn bad_name(tree: &Tree, entry: NodeId, reason: &dyn Display) -> Problem {
    const BAD_NAME: &str = "The name of this entry is not valid.";
    let is_shown = *tree.shown_step(entry) == *tree.step_text(entry);
    let said = match is_shown {
        true => Shown::foreign(&format!("{BAD_NAME} {reason}")),
        false => Shown::own(BAD_NAME),
    };
    tree.invalid(entry, Reason::Said(said), None)
}

impl<'a> Converter<'a> {
    /// `problems` are those of the merge.
    pub fn new(tree: Tree, problems: Vec<Problem>, purpose: Purpose) -> Self {
        Self::of(Cow::Owned(tree), problems, purpose)
    }

    fn of(tree: Cow<'a, Tree>, problems: Vec<Problem>, purpose: Purpose) -> Self {
        Self {
            tree,
            prober: None,
            node: Tree::ROOT,
            problems: problems.into(),
            purpose,
            is_at_variant: false,
            scratch: String::new(),
            verdicts: BTreeMap::new(),
        }
    }

    pub fn read_root(&mut self, read: ReadRoot<'_>) -> Result<(), Invalid> {
        read(&mut Input(self))
    }

    /// The tree, and all errors and warnings.
    pub fn finish(self) -> (Tree, Vec<Problem>) {
        declare::struct_default::forget();
        (self.tree.into_owned(), self.problems.into_vec())
    }

    /// Reads the node as a derived field, and runs the field's checks.
    fn read_boxed(&mut self, declared: &declare::Field) -> Result<Box<dyn Any>, Invalid> {
        if let (Outcome::Computed, declare::DefaultValue::Expression(make)) =
            (self.outcome(), declared.default)
        {
            return declare::Field::evaluate(make).ok_or(Invalid(()));
        }
        let value = declared.codec.read_into_box(&mut Input(self))?;
        self.check(&*value).map(|()| value)
    }

    fn outcome(&self) -> Outcome {
        self.tree[self.node].outcome
    }

    /// Runs `read` at another node, and comes back.
    fn at<T>(&mut self, node: NodeId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.node, node);
        let result = read(self);
        self.node = outer;
        result
    }

    fn report(&mut self, problem: Problem) -> Invalid {
        self.problems.push(problem);
        Invalid(())
    }

    /// The failure of a node that does not have the kind of value that its type asks for. The merge has
    /// reported why, unless a hand-written `Setting` reads something else than it declares.
    fn no_value(&mut self) -> Invalid {
        match self.outcome() {
            Outcome::Invalid | Outcome::Absent => Invalid(()),
            _ if self.is_rejected() => Invalid(()),
            Outcome::Null => self.report(self.tree.invalid(self.node, Reason::Null, None)),
            _ => {
                let key = self.tree.key(self.node);
                self.report(
                    Problem::of(ProgramMessage::WrongShape { key: key.clone() }).about(&key),
                )
            }
        }
    }

    /// Whether the node breaks a declared rule. That is ignored when only the type is asked to fit.
    fn is_rejected(&self) -> bool {
        self.tree[self.node]
            .flags
            .contains(crate::merge::Flags::REJECTED)
            && self.purpose != Purpose::Field
    }

    /// Reports the value with what a parser or a validator says of it, as far as that is safe.
    fn report_foreign(&mut self, said: &str, description: Option<&str>) -> Invalid {
        if self.prober.is_none() {
            self.tree.to_mut().refused.push(self.node);
        }
        self.report(self.tree.rejected(self.node, said, description))
    }
}
