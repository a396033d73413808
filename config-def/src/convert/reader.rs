//! What a type may ask of the key that it is read from.

use super::{Converter, Depth, expression};
use crate::declare::{
    Build, Choices, Each, Input, Invalid, Original, Output, Reader, Receiver, Subject, View,
};
use crate::format::entries::Marks;
use crate::merge::{Outcome, Place};
use crate::plan::Body;
use crate::scalar::{Number, Numeric};
use crate::source::contents::Style;
use std::any::Any;
use std::fmt::Display;
use std::path::Path;

impl Reader for Converter<'_> {
    fn is_none(&self) -> bool {
        let tree = &self.merged.tree;
        match *self.outcome {
            Outcome::Null => true,
            // An enum with keys but no tag is half filled, not absent.
            Outcome::Absent => !matches!(self.node.body, Body::Union(..)) || !tree.is_set(self.at),
            _ => false,
        }
    }

    fn view(&self) -> Result<View<'_>, Invalid> {
        Ok(match *self.outcome {
            Outcome::Failed => return Err(Invalid(())),
            Outcome::Null => View::Null,
            Outcome::List(_) => View::List,
            Outcome::Map(_) => View::Map,
            _ => match self.given_text() {
                Some(text) => View::Text {
                    text,
                    quoted: self.is_marked(Marks::QUOTED),
                },
                None => View::Absent,
            },
        })
    }

    fn text(&mut self) -> Result<&str, Invalid> {
        self.checked_text()
    }

    fn boolean(&mut self) -> Result<bool, Invalid> {
        let text = self.required_text()?;
        crate::scalar::boolean(crate::scalar::trim(text))
            .map_err(|misread| self.complain(&misread, misread.suggestion(text)))
    }

    fn number(&mut self, numeric: Numeric) -> Result<Number, Invalid> {
        self.checked_number(numeric)
    }

    fn choice(&mut self, choices: Choices) -> Result<usize, Invalid> {
        self.checked_choice(choices)
    }

    fn item_count(&self) -> usize {
        self.merged.tree.inside(self.at).len()
    }

    fn items(&mut self, each: Each<'_>) -> Result<(), Invalid> {
        let merged = self.merged;
        let (Outcome::List(run) | Outcome::Map(run)) = *self.outcome else {
            return Err(self.no_value());
        };
        let (outer, mut result) = (self.at, Ok(()));
        for instance in &merged.tree[run] {
            let name = match instance.place {
                Place::Name(_, name, _) => &merged.contents.store[name],
                _ => "",
            };
            self.go(instance.at);
            result = each(&mut Input(self), name).and(result);
        }
        self.go(outer);
        result
    }

    fn check_length(&mut self, length: usize) -> Result<(), Invalid> {
        self.apply_length(|| length, "item")
    }

    fn check(&mut self, value: &dyn Any) -> Result<(), Invalid> {
        if self.node.has_rules {
            self.run_checks(value)
        } else {
            Ok(())
        }
    }

    fn fields(&mut self, slots: &mut [&mut dyn Any]) -> Result<(), Invalid> {
        let (at, plan) = (self.at, self.merged.tree.plan);
        // The one field of a tuple variant stands where the variant does. Its type may be a struct,
        // which then asks for its own fields at the same place.
        let at_payload = std::mem::take(&mut self.at_payload);
        if let (true, Some(_), [slot]) = (at_payload, self.node.field, &mut *slots) {
            return self.field(*slot);
        }
        if !matches!(self.outcome, Outcome::Section) {
            return Err(self.no_value());
        }
        let mut result = Ok(());
        for (child, slot) in plan.children(at.node).zip(slots) {
            self.go(at.to(child));
            result = self.field(*slot).and(result);
        }
        self.go(at);
        result
    }

    fn complete(
        &mut self,
        value: &mut dyn Any,
        write: fn(&dyn Any) -> Output,
    ) -> Result<(), Invalid> {
        match self.node.section().filter(|_| self.depth == Depth::Rules) {
            Some(section) => self.finish(section, value, write),
            None => Ok(()),
        }
    }

    fn variant(&mut self, build: Build<'_>) -> Result<(), Invalid> {
        self.pick_variant(build)
    }

    fn folder(&self) -> Option<&Path> {
        let contents = &self.merged.contents;
        let given = &contents[contents.source_of(self.entry()?)];
        match &given.path {
            Some(path) if given.style == Style::Directory => Some(path),
            Some(path) => path.parent(),
            None => given
                .lines
                .as_ref()
                .and_then(|_| Path::new(&*given.name).parent()),
        }
    }

    fn is_typed(&self) -> bool {
        self.is_marked(Marks::TYPED)
    }

    fn exact(&self, subject: Subject) -> Option<&Original> {
        // TEMPORARY: this reader applies the declared rules, which an original would pass by.
        if self.node.has_rules {
            return None;
        }
        let winner = self.merged.tree.winner(self.at)?;
        self.merged.contents.store.original(winner.entry, subject)
    }

    fn reject(&mut self, reason: &dyn Display) -> Invalid {
        self.complain(reason, None)
    }

    fn reject_foreign(&mut self, reason: &dyn Display) -> Invalid {
        self.complain_in_foreign_words(&reason.to_string(), None)
    }

    fn missing(&mut self) -> Invalid {
        self.report_missing()
    }
}

impl Converter<'_> {
    #[inline(never)]
    fn run_checks(&mut self, value: &dyn Any) -> Result<(), Invalid> {
        let mut result = Ok(());
        for check in self.rules().checks {
            if let Some(Err(reason)) = (check.run)(value) {
                result = Err(self.complain_in_foreign_words(&reason, check.describe));
            }
        }
        result
    }

    #[inline(always)]
    fn field(&mut self, slot: &mut dyn Any) -> Result<(), Invalid> {
        let field = self.node.field.ok_or(Invalid(()))?;
        match expression(field, self.outcome) {
            Some(make) => make(Receiver::Slot(slot)),
            None => (field.codec.read)(&mut Input(self), slot)?,
        }
        Ok(())
    }
}
