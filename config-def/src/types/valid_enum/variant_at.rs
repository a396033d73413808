//! Makes the variant at an index. An enum has no way to give one but its `read`.

use crate::declare::{Build, Each, Invalid, Original, Output, Reader, Subject};
use crate::scalar::Number;
use std::any::Any;
use std::fmt::Display;
use std::path::Path;

/// A reader that holds the index of a variant, and nothing else.
pub(super) struct VariantAt(pub usize);

macro_rules! answer {
    ($answer:expr => $(fn $method:ident($($parameter:ty),*) -> $output:ty;)*) => {$(
        fn $method(&mut self, $(_: $parameter),*) -> $output {
            $answer
        }
    )*};
}

impl Reader for VariantAt {
    answer! { Err(Invalid(())) =>
        fn text() -> Result<&str, Invalid>;
        fn boolean() -> Result<bool, Invalid>;
        fn value() -> Result<crate::declare::Value, Invalid>;
        fn deferred() -> Result<Box<dyn Any>, Invalid>;
        fn number() -> Result<Number, Invalid>;
        fn items(Each<'_>) -> Result<(), Invalid>;
        fn fields(&mut [&mut dyn Any]) -> Result<(), Invalid>;
        fn variant(Build<'_>) -> Result<(), Invalid>;
    }
    answer! { Ok(()) =>
        fn check(&dyn Any) -> Result<(), Invalid>;
        fn complete(&mut dyn Any, fn(&dyn Any) -> Output) -> Result<(), Invalid>;
    }
    answer! { None =>
        fn first_default(Subject, &mut dyn FnMut() -> Original) -> Option<Original>;
    }
    answer! { Invalid(()) =>
        fn reject(&dyn Display) -> Invalid;
        fn reject_foreign(&dyn Display) -> Invalid;
        fn reject_name(&dyn Display) -> Invalid;
    }

    fn choice(&mut self) -> Result<usize, Invalid> {
        Ok(self.0)
    }

    fn is_none(&self) -> bool {
        false
    }

    #[cfg(feature = "serde")]
    fn lend(&mut self, _: &mut dyn FnMut(&mut dyn Any)) -> Result<(), Invalid> {
        Err(Invalid(()))
    }

    fn item_count(&self) -> usize {
        0
    }

    fn place(&self) -> u32 {
        0
    }
    fn folder(&self) -> Option<&Path> {
        None
    }

    fn exact(&self, _: Subject) -> Option<&Original> {
        None
    }

    fn is_typed(&self) -> bool {
        false
    }
}
