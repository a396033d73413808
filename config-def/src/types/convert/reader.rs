//! What a type may ask of the node that it is read from.

use super::{Converter, Purpose};
use crate::declare::{
    Build, DefaultValue, Each, Input, Invalid, Original, Output, Reader, Receiver, Subject, Value,
    struct_default,
};
use crate::format::entries::Marks;
use crate::limits::PRINTED_PROBLEMS;
use crate::merge::{Flags, MadeBy, NodeId, Outcome, Step};
use crate::report::Problem;
use crate::report::messages::Reason;
use crate::report::secrecy::Shown;
use crate::scalar::Number;
use crate::schema::CheckCode;
use crate::sort;
use crate::types::rules::InOnePiece;
use std::any::Any;
use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

impl Reader for Converter<'_> {
    fn is_none(&self) -> bool {
        matches!(self.outcome(), Outcome::Null | Outcome::Absent)
            && !self.tree[self.node].flags.contains(Flags::REJECTED)
    }

    fn value(&mut self) -> Result<Value, Invalid> {
        let mut is_valid = true;
        self.tree.each_node(self.node, &mut |node| {
            is_valid &= self.tree[node].outcome != Outcome::Invalid
                && !self.tree[node].flags.contains(Flags::REJECTED)
        });
        is_valid
            .then(|| self.tree.value(self.node))
            .ok_or(Invalid(()))
    }

    fn deferred(&mut self) -> Result<Box<dyn Any>, Invalid> {
        match self.tree.postponed(self.node) {
            Some(postponed) => Ok(Box::new(postponed)),
            None => Err(self.no_value()),
        }
    }

    #[cfg(feature = "serde")]
    fn lend(&mut self, borrower: &mut dyn FnMut(&mut dyn Any)) -> Result<(), Invalid> {
        if matches!(
            self.outcome(),
            Outcome::Absent | Outcome::Invalid | Outcome::Opaque
        ) {
            return Err(self.no_value());
        }
        let is_inspected = self.purpose == Purpose::Inspection;
        let mut lend =
            |tree| crate::types::serde::Loan::make(tree, self.node, is_inspected, borrower);
        let (tree, problems) = match &mut self.tree {
            Cow::Borrowed(tree) => {
                let copy = self.prober.and_then(|prober| prober.copy.take());
                lend(copy.unwrap_or_else(|| tree.clone()))
            }
            Cow::Owned(tree) => lend(tree.take()),
        };
        self.tree = Cow::Owned(tree);
        let is_none = self.tree.graph[self.tree[self.node].ty].optional && self.is_none();
        let is_set = !is_none && !matches!(self.outcome(), Outcome::Absent | Outcome::Computed);
        let is_valid = is_set && problems.iter().all(crate::report::Problem::is_warning);
        self.problems.extend(problems);
        is_valid.then_some(()).ok_or(Invalid(()))
    }

    fn text(&mut self) -> Result<&str, Invalid> {
        match self.outcome() {
            Outcome::Text(text) if !self.is_rejected() => Ok(&self.tree.contents.store[text]),
            Outcome::DefaultText if !self.is_rejected() => {
                let default = self.tree.field(self.node).default.as_ref();
                default
                    .and_then(|default| default.literal_text())
                    .ok_or(Invalid(()))
            }
            _ => self.canonical_text(),
        }
    }

    fn boolean(&mut self) -> Result<bool, Invalid> {
        match self.outcome() {
            Outcome::Bool(value) => Ok(value),
            _ => Err(self.no_value()),
        }
    }

    fn number(&mut self) -> Result<Number, Invalid> {
        match self.outcome() {
            Outcome::Number(number) if !self.is_rejected() => Ok(number),
            _ => Err(self.no_value()),
        }
    }

    fn choice(&mut self) -> Result<usize, Invalid> {
        match self.outcome() {
            Outcome::Choice(index) if !self.is_rejected() => Ok(index as usize),
            _ => Err(self.no_value()),
        }
    }

    fn item_count(&self) -> usize {
        self.tree.children(self.node).len()
    }

    fn items(&mut self, each: Each<'_>) -> Result<(), Invalid> {
        let (Outcome::List(items) | Outcome::Map(items)) = self.outcome() else {
            return Err(self.no_value());
        };
        let (mut result, mut name) = (
            if self.is_rejected() {
                Err(Invalid(()))
            } else {
                Ok(())
            },
            String::new(),
        );
        for item in items.iter() {
            if let Step::Entry { name: span, .. } = self.tree[item].step {
                name.clear();
                name.push_str(&self.tree.contents.store[span]);
            }
            result = self
                .at(item, |this| each(&mut Input(this), &name))
                .and(result);
        }
        result
    }

    fn check(&mut self, value: &dyn Any) -> Result<(), Invalid> {
        match &self.tree.field(self.node).rules {
            Some(rules) if !rules.checks.is_empty() && self.purpose != Purpose::Field => {
                self.run_checks(value)
            }
            _ => Ok(()),
        }
    }

    fn fields(&mut self, slots: &mut [&mut dyn Any]) -> Result<(), Invalid> {
        // The one field of a tuple variant is the variant's own node. Its type may be a struct, which
        // then asks for its own fields at the same node.
        let is_at_variant = std::mem::take(&mut self.is_at_variant);
        if let (true, Some(_), [slot]) = (
            is_at_variant,
            self.tree.field(self.node).declaration,
            &mut *slots,
        ) {
            return self.fill(*slot);
        }
        let Outcome::Section(fields) = self.outcome() else {
            return Err(self.no_value());
        };
        let mut result = Ok(());
        for (field, slot) in fields.iter().zip(slots) {
            result = self.at(field, |this| this.fill(*slot)).and(result);
        }
        result
    }

    fn complete(
        &mut self,
        value: &mut dyn Any,
        write: fn(&dyn Any) -> Output,
    ) -> Result<(), Invalid> {
        self.run_finish_and_validate(value, write)
    }

    fn variant(&mut self, build: Build<'_>) -> Result<(), Invalid> {
        self.first_variant_that(&mut |this, index| {
            this.is_at_variant = true;
            let result = build(&mut Input(this), index);
            this.is_at_variant = false;
            result
        })
    }

    fn place(&self) -> u32 {
        self.node.number()
    }

    fn first_default(
        &mut self,
        skipped: Subject,
        compute: &mut dyn FnMut() -> Original,
    ) -> Option<Original> {
        let known = self.tree.computed_defaults.as_ref()?;
        Some(known.of_skipped(&self.tree, self.node, skipped, compute))
    }

    fn folder(&self) -> Option<&Path> {
        self.tree.folder(self.node)
    }

    fn is_typed(&self) -> bool {
        self.tree.is_marked(self.node, Marks::TYPED)
    }

    fn exact(&self, subject: Subject) -> Option<&Original> {
        let has_any = self.tree.contents.store.has_originals();
        has_any.then(|| self.tree.original(self.node, subject))?
    }

    fn reject(&mut self, reason: &dyn Display) -> Invalid {
        self.report(
            self.tree
                .invalid(self.node, Reason::Said(Shown::brief(reason)), None),
        )
    }

    fn reject_foreign(&mut self, reason: &dyn Display) -> Invalid {
        self.report_foreign(&reason.to_string(), None)
    }

    fn reject_name(&mut self, reason: &dyn Display) -> Invalid {
        self.report(super::bad_name(&self.tree, self.node, reason))
    }
}

impl Converter<'_> {
    /// Reads the node, which is a derived field, into an `Option` of its type.
    fn fill(&mut self, slot: &mut dyn Any) -> Result<(), Invalid> {
        let declared = self.tree.field(self.node).declaration.ok_or(Invalid(()))?;
        match (self.outcome(), declared.default) {
            (Outcome::Computed, DefaultValue::Expression(make)) => {
                let section = self.tree.parent(self.node).unwrap_or(self.node).number();
                struct_default::in_section(section, || {
                    make(Receiver::SeenInSlot(slot, &mut |value| {
                        // The message of a validator or of a `finish` function may quote the value, which may
                        // be a random secret. It can be hidden only if the tree has it.
                        if self.is_seen_by_code() {
                            self.update(&(declared.codec.write)(value).0, MadeBy::Type);
                        }
                    }))
                })
            }
            (before, _) => match declared.codec.read_into(&mut Input(self), slot) {
                // A type that serde reads has found that none of the keys is for it.
                Err(_) if self.outcome() == Outcome::Computed && before != Outcome::Computed => {
                    return self.fill(slot);
                }
                read => read?,
            },
        }
        Ok(())
    }

    /// The text of a number, a boolean or a choice.
    fn canonical_text(&mut self) -> Result<&str, Invalid> {
        let has_value =
            !self.is_rejected() && !matches!(self.outcome(), Outcome::Null | Outcome::Absent);
        let Some(text) = self.tree.scalar_text(self.node).filter(|_| has_value) else {
            return Err(self.no_value());
        };
        self.scratch = text.into_owned();
        Ok(&self.scratch)
    }

    /// Offers a value to each `validate` function and `validator` of the node's field.
    fn run_checks(&mut self, value: &dyn Any) -> Result<(), Invalid> {
        let (graph, field) = (self.tree.graph.clone(), self.tree[self.node].field);
        let id = (*value).type_id();
        let is_whole = (graph[field].declaration).is_some_and(|declared| declared.codec.id == id);
        let copy = match self.exact(Subject::Value(id)).filter(|_| is_whole) {
            Some(Original::Copy(give)) => Receiver::boxed(&**give).map(InOnePiece),
            _ => None,
        };
        let mut result = Ok(());
        for check in &graph[field].rules().checks {
            if let CheckCode::Typed(run) = check.code
                && let Some(Err(said)) = run(value).or_else(|| copy.as_ref().and_then(|it| run(it)))
            {
                result = Err(self.report_foreign(&said, check.description.as_deref()));
            }
        }
        result
    }

    /// Whether the node lies in a value that a function of the program will judge.
    fn is_seen_by_code(&self) -> bool {
        let (tree, graph) = (&*self.tree, &*self.tree.graph);
        tree.ancestors(self.node).any(|node| {
            let declared = graph
                .section_of(tree[node].ty)
                .and_then(|section| graph[section].declaration);
            !tree.field(node).rules().checks.is_empty()
                || declared
                    .is_some_and(|section| section.finish.is_some() || section.validate.is_some())
        })
    }

    /// Calls `read` at the node of an enum's variant, with the variant's index. Of several candidates,
    /// the first that it accepts wins. If it accepts none, the problems are those of the closest.
    pub(super) fn first_variant_that(
        &mut self,
        read: &mut dyn FnMut(&mut Self, usize) -> Result<(), Invalid>,
    ) -> Result<(), Invalid> {
        let mut attempt = |this: &mut Self, child: NodeId| {
            let index = this.tree.variant_index(child).ok_or(Invalid(()))?;
            this.problems
                .extend(this.tree.warnings_of(child).iter().cloned());
            this.at(child, |this| read(this, index))
        };
        let candidates = match self.outcome() {
            Outcome::Variant(child) => return attempt(self, child),
            Outcome::Candidates(candidates) => candidates,
            _ => return Err(self.no_value()),
        };
        let first = candidates.get(0).ok_or(Invalid(()))?;
        let accepted = match self.verdicts.get(&first) {
            Some(Ok(accepted)) => Some(*accepted),
            Some(Err(problems)) => {
                self.problems.extend(problems.iter().cloned());
                return Err(Invalid(()));
            }
            None => None,
        };
        let (before, mut failures) = (self.problems.len(), Vec::new());
        for candidate in candidates
            .iter()
            .filter(|&it| accepted.is_none_or(|accepted| it == accepted))
        {
            if attempt(self, candidate).is_ok() {
                if let Cow::Owned(tree) = &mut self.tree {
                    tree[self.node].outcome = Outcome::Variant(candidate);
                }
                self.verdicts.insert(first, Ok(candidate));
                return Ok(());
            }
            failures.push(self.problems.split_off(before).into_vec());
        }
        let errors =
            |problems: &Vec<Problem>| problems.iter().filter(|it| !it.is_warning()).count();
        let mut problems = failures.into_iter().min_by_key(errors).unwrap_or_default();
        self.problems.extend(problems.iter().cloned());
        // Each level keeps a copy of the problems, so it keeps no more than a report prints.
        sort::by_key(&mut problems, Problem::is_warning);
        problems.truncate(PRINTED_PROBLEMS);
        self.verdicts.insert(first, Err(problems));
        Err(Invalid(()))
    }
}
