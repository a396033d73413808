//! The interfaces between typed code and the runtime, which is not generic.

use super::{Original, Output, Subject};
use crate::scalar::Number;
use std::any::Any;
use std::fmt::{self, Display};
use std::path::Path;

/// The value that won the merge for one key, as [`Setting::read`](super::Setting::read) gets it.
pub struct Input<'a>(pub(crate) &'a mut dyn Reader);

/// Proof that a problem is in the report. Only an [`Input`] gives one.
#[derive(Debug)]
pub struct Invalid(pub(crate) ());

impl Input<'_> {
    /// Reads one piece of text, without the space around it, through `parse`.
    ///
    /// # Errors
    ///
    /// When the key is missing, breaks a rule or does not parse. The report gives the parser's
    /// message, unless the value is a secret.
    pub fn parse<T, E: Display>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, Invalid> {
        let parsed = parse(self.0.text()?.trim());
        parsed.map_err(|reason| self.reject(reason))
    }

    /// As [`Self::parse`], but text in quotes keeps its spaces, which may matter to a type that this
    /// crate knows nothing of, such as a regular expression. The merge has trimmed any other text.
    pub(crate) fn parse_exactly<T, E: Display>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, Invalid> {
        let parsed = parse(self.0.text()?);
        parsed.map_err(|reason| self.reject(reason))
    }

    /// Reports the value as wrong. The report gives `reason`, unless the value is a secret.
    pub fn reject(&mut self, reason: impl Display) -> Invalid {
        self.0.reject_foreign(&reason)
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}

/// Is called at an item, with its name in a map. In a list the name is empty.
pub type Each<'a> = &'a mut dyn FnMut(&mut Input<'_>, &str) -> Result<(), Invalid>;

/// Is called at the payload of the variant with the given index.
pub type Build<'a> = &'a mut dyn FnMut(&mut Input<'_>, usize) -> Result<(), Invalid>;

/// The runtime, standing at one key. Each call that fails has reported why, a missing key too.
pub trait Reader {
    /// Whether an `Option` here is `None`.
    fn is_none(&self) -> bool;
    /// All that stands here, as plain data.
    fn value(&mut self) -> Result<super::Value, Invalid>;

    /// What a `Deferred` keeps for its later load.
    fn deferred(&mut self) -> Result<Box<dyn Any>, Invalid>;

    /// Lends the tree to the adapter for serde, which merges this key itself. It fails if the adapter
    /// leaves an error, or finds that no source sets the key after all.
    #[cfg(feature = "serde")]
    fn lend(&mut self, borrower: &mut dyn FnMut(&mut dyn Any)) -> Result<(), Invalid>;

    /// The text as written, once it has passed `length`, `one_of` and `pattern`.
    fn text(&mut self) -> Result<&str, Invalid>;
    fn boolean(&mut self) -> Result<bool, Invalid>;
    /// A number that fits the type and the rules.
    fn number(&mut self) -> Result<Number, Invalid>;
    /// The index of a variant that is not excluded.
    fn choice(&mut self) -> Result<usize, Invalid>;
    /// How many times [`Self::items`] will call.
    fn item_count(&self) -> usize;
    /// Visits every item of a list, set, tuple or map in order, also after one has failed.
    fn items(&mut self, each: Each<'_>) -> Result<(), Invalid>;
    /// Offers a value to the field's `validate` functions and validators.
    fn check(&mut self, value: &dyn Any) -> Result<(), Invalid>;
    /// Fills one `Option` for each field of a struct or variant, through the field's codec. A tuple
    /// variant has one field, however many items it has. On success, all slots are `Some`.
    fn fields(&mut self, slots: &mut [&mut dyn Any]) -> Result<(), Invalid>;
    /// Runs a struct's `finish` and `validate`.
    fn complete(
        &mut self,
        value: &mut dyn Any,
        write: fn(&dyn Any) -> Output,
    ) -> Result<(), Invalid>;
    /// Picks the variant of an enum with data. An untagged one calls until a variant succeeds.
    fn variant(&mut self, build: Build<'_>) -> Result<(), Invalid>;
    /// A number that tells this key from all others of the load.
    fn place(&self) -> u32;
    /// In a watch, what the default expression of a skipped field gave in the first load. If this is
    /// that load, it calls `compute`.
    fn first_default(
        &mut self,
        skipped: Subject,
        compute: &mut dyn FnMut() -> Original,
    ) -> Option<Original>;
    /// The folder of the file that gave the value.
    fn folder(&self) -> Option<&Path>;
    /// Whether the value is one that the program gave in its own type, and so is final.
    fn is_typed(&self) -> bool;
    /// What the entries merged at this key keep for `subject`. For [`Subject::Value`] only the
    /// strongest entry counts, since a stronger one that keeps nothing has changed the value. For
    /// [`Subject::Skipped`] it is the strongest entry that keeps something. A flattened field has
    /// the entries of its section too.
    fn exact(&self, subject: Subject) -> Option<&Original>;
    /// Reports the value, for a reason in our own words that holds none of its text.
    fn reject(&mut self, reason: &dyn Display) -> Invalid;
    /// Reports the value, for a reason that may quote it.
    fn reject_foreign(&mut self, reason: &dyn Display) -> Invalid;
    /// Reports the name of a map's entry, for a reason that may quote it.
    fn reject_name(&mut self, reason: &dyn Display) -> Invalid;
}

/// What a `finish` function can do. A path holds the idents from its struct down to a field.
pub trait Hooks {
    fn is_set(&self, path: &[&str]) -> bool;
    /// As `is_set`, for a dotted key below the struct.
    fn is_name_set(&self, name: &str) -> bool;
    fn error(&mut self, name: &str, message: String);
    fn warn(&mut self, name: &str, message: String);
}

/// The values of a struct that are valid on their own.
pub trait Values {
    /// The value of the field that the idents of `path` lead to.
    fn get(&self, path: &[&str]) -> Option<&dyn Any>;
}
