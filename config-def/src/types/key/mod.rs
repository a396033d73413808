//! A key that the compiler has checked.

mod into_setting;
pub mod lookup;

pub use into_setting::IntoSetting;

use crate::declare::Field;
use crate::report::Origin;
use std::fmt;
use std::marker::PhantomData;

/// The key of a field of type `T`, somewhere below the struct `Root`. [`key!`](crate::key) makes one.
pub struct Key<Root, T> {
    name: &'static str,
    /// The idents from the root down to the field, without `r#`.
    pub(crate) path: &'static [&'static str],
    pub(crate) field: &'static Field,
    types: PhantomData<fn() -> (Root, T)>,
}

impl<Root, T> Key<Root, T> {
    /// The key as a user writes it, such as `ssl.keystore.location`.
    pub const fn name(&self) -> &'static str {
        self.name
    }
}

impl<Root, T> Clone for Key<Root, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Root, T> Copy for Key<Root, T> {}

impl<Root, T> fmt::Debug for Key<Root, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Key").field(&self.name).finish()
    }
}

impl<Root, T> fmt::Display for Key<Root, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A key of `Root`, for a call that only looks it up: a [`Key`], or its name as text. Text also
/// reaches into lists, maps and variants, as in `"hosts.0.port"`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a key of `{Root}`",
    label = "write `key!({Root}.field)`, or the key's name as text"
)]
pub trait AsKey<Root>: sealed::Sealed {
    /// What [`Resolved::origin`](crate::Resolved::origin) gives for this kind of key: an [`Origin`] for a
    /// typed key, and an `Option` of one for a name as text.
    type Origin;

    #[doc(hidden)]
    fn origin(found: Option<Origin>) -> Self::Origin;

    #[doc(hidden)]
    fn key_name(&self) -> &str;

    /// The idents of a typed key.
    #[doc(hidden)]
    fn key_path(&self) -> Option<&'static [&'static str]> {
        None
    }
}

mod sealed {
    pub trait Sealed {}
}

impl<Root, T> sealed::Sealed for Key<Root, T> {}

impl<Root, T> AsKey<Root> for Key<Root, T> {
    type Origin = Origin;

    fn origin(found: Option<Origin>) -> Origin {
        found.unwrap_or_else(Origin::of_default)
    }

    fn key_name(&self) -> &str {
        self.name
    }

    fn key_path(&self) -> Option<&'static [&'static str]> {
        Some(self.path)
    }
}

macro_rules! names {
    ($($text:ty),*) => {$(
        impl sealed::Sealed for $text {}

        impl<Root> AsKey<Root> for $text {
            type Origin = Option<Origin>;

            fn origin(found: Option<Origin>) -> Option<Origin> {
                found
            }

            fn key_name(&self) -> &str {
                self
            }
        }
    )*};
}
names!(&str, String, &String);

/// The typed, `const` [`Key`] of a field.
///
/// It follows renames, flattening and optional sections with plain dots. It does not enter lists,
/// maps or variants. A misspelt field does not compile.
///
/// ```
/// use config_def::{ConfigDef, Key, key};
///
/// #[derive(ConfigDef)]
/// struct Server {
///     tls: Option<Tls>,
/// }
///
/// #[derive(ConfigDef)]
/// #[config(rename_all = "dotted")]
/// struct Tls {
///     session_count: u32,
/// }
///
/// const SESSIONS: Key<Server, u32> = key!(Server.tls.session_count);
/// assert_eq!(SESSIONS.name(), "tls.session.count");
/// ```
#[macro_export]
macro_rules! key {
    ($($root_and_fields:tt)+) => {
        $crate::__key!([] $($root_and_fields)+)
    };
}

/// Moves tokens to the root until the first dot, since no `ty` fragment may stand before one.
#[doc(hidden)]
#[macro_export]
macro_rules! __key {
    ([$($root:tt)+] $(. $field:ident)+) => {
        $crate::__key_path!([$($root)+] [] [] $($field)+)
    };
    ([$($root:tt)*] $(. $($rest:tt)*)?) => {
        ::core::compile_error!(
            "Write a struct and its fields with dots between them, as in `key!(Server.tls.port)`. \
             A key inside a list, a map or a variant is written as text: \"hosts.0.port\"."
        )
    };
    ([$($root:tt)*] $next:tt $($rest:tt)*) => {
        $crate::__key!([$($root)* $next] $($rest)*)
    };
}

/// Goes down the fields, and notes for each its ident and the outline of the struct that has it.
#[doc(hidden)]
#[macro_export]
macro_rules! __key_path {
    ([$root:ty] [$($step:tt)*] [$($above:ident)*] $field:ident $($below:ident)*) => {
        $crate::__key_path!(
            [$root]
            [$($step)* (
                ::core::stringify!($field),
                $crate::__private::outline_of(|root: &$root| {
                    $(let root = $crate::__key_path!(root.$above);)*
                    root
                }),
            )]
            [$($above)* $field]
            $($below)*
        )
    };
    ([$root:ty] [$($step:tt)*] [$first:ident $($rest:ident)*]) => {
        const {
            $crate::__private::key::<$root, _>(
                const { $crate::__private::KeyPath::new([$($step),*]) }.parts(),
                |root| {
                    let field = &root.$first;
                    $(let field = &$crate::__key_path!(*field).$rest;)*
                    field
                },
            )
        }
    };
    ($section:ident . $field:ident) => {
        $crate::__key_path!(*&$section.$field)
    };
    (* $field:expr) => {{
        use $crate::__private::steps::*;
        $field.__config_def_section()
    }};
}
