//! The one description from which every contender's structs, inputs and expected values come.

mod cell;
mod declare;
mod key;
mod library;

use std::fmt::Debug;

pub use cell::{Cell, Source};
pub use declare::{program_structs, write_load_structs};
pub use library::Library;

/// The numbers of keys that are measured.
pub const SIZES: [usize; 3] = [10, 100, 1000];

/// A loaded struct.
pub trait Values {
    /// The value of each key, in declared order.
    fn values(&self) -> Vec<&dyn Debug>;

    /// The keys that hold lists, for a library that must be told which variables to split.
    fn list_keys() -> &'static [&'static str]
    where
        Self: Sized;
}

/// Builds a loader, loads a text and the process's environment, and lends the result to a callback.
pub type Load = fn(Source, &'static str, &mut dyn FnMut(&dyn Values));

/// The [`Load`] that gives `$module`'s struct of `$keys` keys to the generic function `$load`.
#[macro_export]
macro_rules! load_for {
    ($keys:expr, $module:ident, $load:ident) => {
        match $keys {
            10 => |source, text, lend| lend(&$load::<$module::Keys10>(source, text)),
            100 => |source, text, lend| lend(&$load::<$module::Keys100>(source, text)),
            1000 => |source, text, lend| lend(&$load::<$module::Keys1000>(source, text)),
            keys => panic!("no struct has {keys} keys"),
        }
    };
}
