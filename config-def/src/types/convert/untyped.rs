//! Runs the code of a schema when no struct is wanted.
//!
//! A schema that is built at run time has closures, and may hold derived types, which have all their
//! usual code. Both run here, and the tree then has the values that a struct would have.

use super::Converter;
use crate::declare::{Input, Invalid};
use crate::merge::{Flags, MadeBy, Outcome, Quotable};
use crate::schema::{CheckCode, Kind};

impl Converter<'_> {
    /// Runs the code of the node and of all below it.
    pub fn run_code(&mut self) -> Result<(), Invalid> {
        let texts = self.check_each_text();
        texts.and(self.run_code_of_whole())
    }

    /// Runs the checks that see each single value of a field. One bad item does not hide another.
    fn check_each_text(&mut self) -> Result<(), Invalid> {
        let (graph, own) = (self.tree.graph.clone(), self.tree[self.node]);
        let checks = graph[own.field].rules().checks.iter();
        let mut result = Ok(());
        for check in checks.filter(|_| own.is_whole_field() && own.outcome != Outcome::Unit) {
            let CheckCode::EachText(function) = &check.code else {
                continue;
            };
            let mut refused = Vec::new();
            self.tree.each_node(self.node, &mut |node| {
                let inner = self.tree[node];
                let has_text = inner.field == own.field
                    && !matches!(
                        inner.outcome,
                        Outcome::Null | Outcome::Absent | Outcome::Unit
                    )
                    && !inner.flags.contains(Flags::REJECTED);
                let text = self.tree.scalar_text(node).filter(|_| has_text);
                refused.extend(text.and_then(|text| Some((node, function(&text).err()?))));
            });
            for (node, said) in refused {
                result = Err(self.at(node, |this| {
                    this.report_foreign(&said, check.description.as_deref())
                }));
            }
        }
        result
    }

    fn run_code_of_whole(&mut self) -> Result<(), Invalid> {
        let (graph, own) = (self.tree.graph.clone(), self.tree[self.node]);
        let field = &graph[own.field];
        let is_whole_field = own.is_whole_field() && own.outcome != Outcome::Unit;
        if let Some(declared) = field.declaration.filter(|_| is_whole_field) {
            let value = self.read_boxed(declared)?;
            self.update(&(declared.codec.write)(&*value).0, MadeBy::Type);
            return Ok(());
        }
        match (own.outcome, graph[own.ty].codec) {
            (Outcome::Invalid, _) => return Err(Invalid(())),
            (Outcome::Absent | Outcome::Null | Outcome::Unit | Outcome::Opaque, _) => {}
            (_, Some(codec)) => {
                let value = codec.read_into_box(&mut Input(self))?;
                self.update(&(codec.write)(&*value).0, MadeBy::Type);
            }
            (Outcome::Variant(_) | Outcome::Candidates(_), _) => {
                self.first_variant_that(&mut |this, _| this.run_code())?
            }
            _ => {
                // One bad child must not hide the problems of the next.
                let mut result = Ok(());
                for child in self.tree.children(self.node).iter() {
                    result = self.at(child, Self::run_code).and(result);
                }
                result?;
                if matches!(graph[own.ty].kind, Kind::Set(_)) {
                    self.tree.to_mut().drop_repeats(self.node);
                }
            }
        }
        match own.outcome {
            _ if own.flags.contains(Flags::REJECTED) => Err(Invalid(())),
            Outcome::Absent | Outcome::Null | Outcome::Unit => Ok(()),
            _ => self.check_section().and(self.check_whole_value()),
        }
    }

    /// Runs the checks across the keys of a section. If a source could not be read, they would judge
    /// values that nobody meant.
    fn check_section(&mut self) -> Result<(), Invalid> {
        let (graph, node) = (self.tree.graph.clone(), self.node);
        let section = graph
            .section_of(self.tree[node].ty)
            .filter(|_| self.tree.contents.is_complete());
        let checks = section.iter().flat_map(|&section| &graph[section].checks);
        let (mut value, mut result) = (None, Ok(()));
        for check in checks.filter_map(|check| check.get()) {
            if let Err(said) = check(value.get_or_insert_with(|| self.tree.value(node))) {
                let said = Quotable::scrub(&self.tree.quotable_texts(node), &said);
                result = Err(self.report(self.objection("", Some(said))));
            }
        }
        result
    }

    /// Runs the checks that see the whole value of a field.
    fn check_whole_value(&mut self) -> Result<(), Invalid> {
        let (graph, own) = (self.tree.graph.clone(), self.tree[self.node]);
        let checks = graph[own.field].rules().checks.iter();
        let (mut value, mut result) = (None, Ok(()));
        for check in checks.filter(|_| own.is_whole_field()) {
            if let CheckCode::Untyped(function) = &check.code
                && let Some(function) = function.get()
                && let Err(said) = function(value.get_or_insert_with(|| self.tree.value(self.node)))
            {
                result = Err(self.report_foreign(&said, check.description.as_deref()));
            }
        }
        result
    }
}
