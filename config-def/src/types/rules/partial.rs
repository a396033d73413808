//! The argument of `recommend` and `visible` functions.

use crate::declare::Values;
use crate::types::Key;
use std::fmt;
use std::marker::PhantomData;

/// What a half-filled form holds of the struct `T`: each value that is valid on its own.
pub struct Partial<'a, T> {
    values: &'a dyn Values,
    section: PhantomData<fn() -> T>,
}

impl<'a, T> Partial<'a, T> {
    /// The key's value, given or default. `None` if it is missing or wrong.
    pub fn get<V: 'static>(&self, key: Key<T, V>) -> Option<&'a V> {
        self.values.get(key.path)?.downcast_ref()
    }
}

impl<T> fmt::Debug for Partial<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Partial").finish_non_exhaustive()
    }
}

/// Calls a `recommend` or `visible` function.
pub fn advise<T, Advice>(values: &dyn Values, function: fn(&Partial<'_, T>) -> Advice) -> Advice {
    let section = PhantomData;
    function(&Partial { values, section })
}
