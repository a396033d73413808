//! What may be passed for a key of a known type.

use crate::types::{RelativePath, Secret};
use std::path::{Path, PathBuf};

/// A value for a key of type `T`.
///
/// It is `T` itself, the value inside an `Option` or a `Secret`, borrowed text or a borrowed path,
/// or an array for a `Vec`. It is narrower than `Into`, so that `5`, `None` and
/// `vec![]` take their type from the key.
#[diagnostic::on_unimplemented(
    message = "this key takes a `{T}`, not a `{Self}`",
    label = "expected `{T}`"
)]
pub trait IntoSetting<T> {
    /// The value, in the key's type.
    fn into_setting(self) -> T;
}

macro_rules! conversions {
    ($([$($generics:tt)*] $from:ty => $to:ty, |$value:ident| $convert:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> IntoSetting<$to> for $from {
            fn into_setting(self) -> $to {
                let $value = self;
                $convert
            }
        }
    )*};
}

macro_rules! borrowed {
    ($($from:ty => $to:ty,)*) => {
        conversions! {$(
            [] $from => $to, |value| value.into();
            [] $from => Option<$to>, |value| Some(value.into());
        )*}
    };
}

conversions! {
    [T] T => T, |value| value;
    [T] T => Option<T>, |value| Some(value);
    [T: 'static] T => Secret<T>, |value| Secret::new(value);
    [T: 'static] T => Option<Secret<T>>, |value| Some(Secret::new(value));
    [T, const N: usize] [T; N] => Vec<T>, |items| items.into();
    [T, const N: usize] [T; N] => Option<Vec<T>>, |items| Some(items.into());
    [const N: usize] [&str; N] => Vec<String>, |items| items.map(String::from).into();
    [const N: usize] [&str; N] => Option<Vec<String>>, |items| Some(items.into_setting());
}

borrowed! {
    &str => String,
    &String => String,
    &str => Secret<String>,
    &str => PathBuf,
    &str => RelativePath,
    &Path => PathBuf,
    &PathBuf => PathBuf,
    &Path => RelativePath,
}
