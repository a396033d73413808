//! Reads an enum with data: the variant that its tag picks, or the first that reads the value.

use super::Converter;
use crate::declare::{Build, Choices, Input, Invalid};
use crate::merge::{At, Outcome};
use crate::plan::Body;
use crate::report::Problem;
use crate::rules::ValidChoices;

impl Converter<'_> {
    pub(super) fn pick_variant(&mut self, build: Build<'_>) -> Result<(), Invalid> {
        let tree = &self.merged.tree;
        match *self.outcome {
            Outcome::Variant(run) => self.build(tree[run][0].at, build),
            Outcome::Attempts(run) => {
                self.first_that_reads(tree[run].iter().map(|instance| instance.at), build)
            }
            _ => Err(self.no_value()),
        }
    }

    /// Builds the variant whose instance starts at `variant`.
    fn build(&mut self, variant: At, build: Build<'_>) -> Result<(), Invalid> {
        let index = self
            .merged
            .tree
            .plan
            .scopes(self.at.node)
            .iter()
            .position(|&scope| scope == variant.node);
        let (outer, index) = (self.at, index.ok_or(Invalid(()))?);
        self.go(variant);
        self.at_payload = true;
        let result = build(&mut Input(self), index);
        self.go(outer);
        self.at_payload = false;
        result
    }

    fn first_that_reads(
        &mut self,
        variants: impl Iterator<Item = At>,
        build: Build<'_>,
    ) -> Result<(), Invalid> {
        let (merged, before) = (self.merged, self.problems.len());
        let Body::Union(union, _) = self.node.body else {
            return Err(self.no_value());
        };
        let valid = ValidChoices::new(Choices::Derived(union.variants), self.rules());
        let whole = merged
            .tree
            .winner(self.at)
            .filter(|winner| !winner.is_partial(&merged.contents.store));
        let text = whole.map(|winner| merged.contents.store.text(winner.entry));
        let mut failures: Vec<(At, Vec<Problem>)> = Vec::new();
        for (index, variant) in variants.enumerate() {
            let is_unit = matches!(merged.tree.plan[variant.node].body, Body::Section(None));
            if is_unit && text.and_then(|text| valid.find(text)) != Some(index) {
                continue;
            }
            self.problems
                .extend_from_slice(merged.tree.deferred(variant));
            if self.problems[before..].iter().all(Problem::is_warning)
                && self.build(variant, build).is_ok()
            {
                self.warn_of_variant(Some(&union.variants[index]));
                return Ok(());
            }
            failures.push((variant, self.problems.split_off(before)));
        }
        Err(self.no_variant_reads(failures, text.unwrap_or("")))
    }
}
