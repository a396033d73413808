//! Which types lie inside a field's type, so that a rule can name any of them.

use crate::types::{RelativePath, Secret};
use std::any::Any;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub type Visit<'v, 'a, Part> = &'v mut dyn FnMut(&'a Part) -> Result<(), String>;

/// A value of this type is a `Part`, or has some inside. The compiler infers `Route`, which keeps
/// the impls apart.
#[diagnostic::on_unimplemented(
    message = "this rule is for a `{Part}`, but the field is a `{Self}`",
    label = "does not fit the field",
    note = "a rule takes the field's type, or a type inside it such as the item of a list"
)]
pub trait Holds<Part: ?Sized, Route>: 'static {
    /// The value as a `Part`, if it is one. The runtime offers a field's value and each value inside
    /// it.
    fn recognize(offered: &dyn Any) -> Option<&Part>;

    /// Visits each part, until one fails.
    fn each<'a>(&'a self, visit: Visit<'_, 'a, Part>) -> Result<(), String>;
}

/// The part is the value.
pub struct Itself;
/// The part is what the value dereferences to.
pub struct Borrowed;
/// The part is in the items of the value.
pub struct Inside<Route>(PhantomData<Route>);

macro_rules! are {
    ($([$($generics:tt)*] $whole:ty => $part:ty, $route:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Holds<$part, $route> for $whole {
            fn recognize(offered: &dyn Any) -> Option<&$part> {
                let whole: &Self = offered.downcast_ref()?;
                Some(whole)
            }

            fn each<'a>(&'a self, visit: Visit<'_, 'a, $part>) -> Result<(), String> {
                visit(self)
            }
        }
    )*};
}

are! {
    [T: 'static] T => T, Itself;
    [T: 'static] Vec<T> => [T], Borrowed;
    [] String => str, Borrowed;
    [] Box<str> => str, Borrowed;
    [] Arc<str> => str, Borrowed;
    [] PathBuf => Path, Borrowed;
    [] RelativePath => Path, Borrowed;
}

macro_rules! contain {
    ($([$($generics:tt)*] $container:ty, |$this:ident| $inner:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T, Part, Route, $($generics)*> Holds<Part, Inside<Route>> for $container
        where
            T: Holds<Part, Route>,
            Part: ?Sized,
        {
            fn recognize(offered: &dyn Any) -> Option<&Part> {
                T::recognize(offered)
            }

            fn each<'a>(&'a self, visit: Visit<'_, 'a, Part>) -> Result<(), String> {
                let $this = self;
                $inner.into_iter().try_for_each(|inner| T::each(inner, visit))
            }
        }
    )*};
}

contain! {
    [] Option<T>, |option| option;
    [] Secret<T>, |secret| [secret.expose()];
    [] Box<T>, |pointer| [&**pointer];
    [] Arc<T>, |pointer| [&**pointer];
    [] Rc<T>, |pointer| [&**pointer];
    [] Vec<T>, |list| list;
    [] Box<[T]>, |list| list;
    [const N: usize] [T; N], |array| array;
    [] VecDeque<T>, |list| list;
    [] BTreeSet<T>, |set| set;
    [S: 'static] HashSet<T, S>, |set| set;
    [K: 'static] BTreeMap<K, T>, |map| map.values();
    [K: 'static, S: 'static] HashMap<K, T, S>, |map| map.values();
}

#[cfg(feature = "indexmap")]
contain! {
    [S: 'static] indexmap::IndexSet<T, S>, |set| set;
    [K: 'static, S: 'static] indexmap::IndexMap<K, T, S>, |map| map.values();
}
