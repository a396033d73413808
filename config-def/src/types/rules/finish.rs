//! The argument of a struct's `finish` function.

use crate::declare::Hooks;
use crate::types::AsKey;
use std::any::Any;
use std::fmt::{self, Display};
use std::marker::PhantomData;

/// Lets a `finish` function ask which keys of its struct `T` the user set, and report on them.
///
/// The function is a `fn(&mut Self, &mut Finish<Self>)`. It runs once the struct's own keys are
/// valid, after those of the sections inside it.
pub struct Finish<'a, T> {
    hooks: &'a mut dyn Hooks,
    section: PhantomData<fn() -> T>,
}

impl<T> Finish<'_, T> {
    /// Whether a layer above the defaults gave the key, even with a value equal to its default.
    pub fn is_set(&self, key: impl AsKey<T>) -> bool {
        match key.key_path() {
            Some(path) => self.hooks.is_set(path),
            None => self.hooks.is_name_set(key.key_name()),
        }
    }

    /// Fails the load, with a problem under the key.
    pub fn error(&mut self, key: impl AsKey<T>, message: impl Display) {
        self.hooks.error(key.key_name(), message.to_string());
    }

    /// Adds a warning under the key.
    pub fn warn(&mut self, key: impl AsKey<T>, message: impl Display) {
        self.hooks.warn(key.key_name(), message.to_string());
    }
}

impl<T> fmt::Debug for Finish<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finish").finish_non_exhaustive()
    }
}

/// Calls a `finish` function.
pub fn finish<T: 'static>(
    value: &mut dyn Any,
    hooks: &mut dyn Hooks,
    function: fn(&mut T, &mut Finish<'_, T>),
) {
    let value = value.downcast_mut().expect("a value of the struct's type");
    let section = PhantomData;
    function(value, &mut Finish { hooks, section });
}
