//! A value that is never printed.

use std::any::Any;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, mem};
use zeroize::Zeroize;

/// A value that no error, dump or `Debug` shows. It is read as a `T` is.
///
/// Text, bytes and paths are wiped on drop, and so are a `Vec`, an `Option` and the values of a
/// map of `String`s. Copies in the environment or in a parser's buffers are out of its reach.
///
/// ```
/// let password = config_def::Secret::new(String::from("hunter2"));
/// assert_eq!(format!("{password} {password:?}"), "[hidden] [hidden]");
/// assert_eq!(password.expose(), "hunter2");
/// ```
#[derive(Clone)]
pub struct Secret<T> {
    value: T,
    /// Chosen where `T: 'static` is known, so that the struct needs no bound.
    wipe: fn(&mut T),
}

impl<T: 'static> Secret<T> {
    /// Hides a value.
    pub const fn new(value: T) -> Self {
        Self {
            value,
            wipe: |value| wipe(value),
        }
    }
}

impl<T> Secret<T> {
    /// The value itself.
    pub const fn expose(&self) -> &T {
        &self.value
    }
}

fn wipe(value: &mut dyn Any) {
    fn as_a<T: 'static>(value: &mut dyn Any, wipe: fn(&mut T)) {
        if let Some(value) = value.downcast_mut() {
            wipe(value);
        }
    }
    as_a(value, String::zeroize);
    as_a(value, <Box<str>>::zeroize);
    as_a(value, <Vec<u8>>::zeroize);
    as_a(value, <Vec<String>>::zeroize);
    as_a(value, <Option<String>>::zeroize);
    as_a::<Arc<str>>(value, |text| {
        Arc::get_mut(text).into_iter().for_each(str::zeroize)
    });
    as_a::<PathBuf>(value, |path| {
        mem::take(path)
            .into_os_string()
            .into_encoded_bytes()
            .zeroize()
    });
    as_a::<BTreeMap<String, String>>(value, |map| map.values_mut().for_each(String::zeroize));
    as_a::<HashMap<String, String>>(value, |map| map.values_mut().for_each(String::zeroize));
}

impl<T> Drop for Secret<T> {
    fn drop(&mut self) {
        (self.wipe)(&mut self.value);
    }
}

impl<T: 'static> From<T> for Secret<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl From<&str> for Secret<String> {
    fn from(text: &str) -> Self {
        Self::new(text.to_owned())
    }
}

impl<T: Default + 'static> Default for Secret<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

/// As `T` compares, which is seldom in constant time.
impl<T: PartialEq> PartialEq for Secret<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Secret<T> {}

impl<T> fmt::Display for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(crate::report::secrecy::HIDDEN)
    }
}

impl<T> fmt::Debug for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
