//! What `key!` expands to: a look-up in the `const` declarations, and closures that are never called
//! but let the compiler check the fields and infer their types.

#![allow(missing_docs, reason = "public only for generated code")]

use super::Key;
use crate::declare::{Field, Kind, Outline, Setting, same_choice};
use std::marker::PhantomData;

/// Room for a dotted name. A constant cannot allocate, and a generic one cannot size an array.
const LONGEST_NAME: usize = 256;

const NO_SECTION: &str =
    "`key!` enters only structs that derive `ConfigDef`. End the key before this field.";

/// Where a path of `N` idents leads.
pub struct KeyPath<const N: usize> {
    path: [&'static str; N],
    field: &'static Field,
    name: [u8; LONGEST_NAME],
    length: usize,
}

impl<const N: usize> KeyPath<N> {
    /// Each step is the ident of a field, and the outline of the struct that has it.
    #[track_caller]
    pub const fn new(steps: [(&'static str, Outline); N]) -> Self {
        let (mut name, mut length) = ([b'.'; LONGEST_NAME], 0);
        let (mut path, mut step) = ([""; N], 0);
        loop {
            path[step] = steps[step].0;
            if let [b'r', b'#', ..] = path[step].as_bytes() {
                path[step] = path[step].split_at(2).1;
            }
            let field = field_of(steps[step].1, path[step]);
            let start = length + (length > 0 && !field.is_flattened()) as usize;
            length = start + field.name.len();
            assert!(
                length <= LONGEST_NAME,
                "This key is longer than the 256 bytes that `key!` holds. Write it as text."
            );
            let room = name.split_at_mut(length).0.split_at_mut(start).1;
            room.copy_from_slice(field.name.as_bytes());
            step += 1;
            let is_section = matches!(field.codec.shape.kind, Kind::Section(_));
            assert!(step == N || is_section, "{}", NO_SECTION);
            if step == N {
                return Self {
                    path,
                    field,
                    name,
                    length,
                };
            }
        }
    }
}

#[track_caller]
const fn field_of(outline: Outline, ident: &str) -> &'static Field {
    let Outline::Section(section, _) = outline else {
        panic!("{}", NO_SECTION)
    };
    let mut fields = section.fields;
    while let [field, rest @ ..] = fields {
        if field.ident.len() == ident.len() && same_choice(field.ident, ident, false) {
            return field;
        }
        fields = rest;
    }
    panic!("This field has `skip`, so it has no key. Remove `skip`, or use the field directly.")
}

/// The outline of the struct that a closure leads to.
pub const fn outline_of<Root, T: Setting>(_access: fn(&Root) -> &T) -> Outline {
    T::INNERMOST
}

pub const fn key<Root, T>(place: KeyParts, _access: fn(&Root) -> &T) -> Key<Root, T> {
    Key {
        name: place.name,
        path: place.path,
        field: place.field,
        types: PhantomData,
    }
}

/// A [`KeyPath`] of any length.
pub struct KeyParts {
    name: &'static str,
    path: &'static [&'static str],
    field: &'static Field,
}

impl<const N: usize> KeyPath<N> {
    pub const fn parts(&'static self) -> KeyParts {
        let Ok(name) = str::from_utf8(self.name.split_at(self.length).0) else {
            panic!("whole names and dots are UTF-8")
        };
        KeyParts {
            name,
            path: &self.path,
            field: self.field,
        }
    }
}

/// Steps from a field of type `Option` or `Secret` to the struct inside it. Field access sees through
/// `Box` and `Arc` on its own.
pub mod steps {
    use crate::types::Secret;

    /// Takes the reference as it is, so it is tried first.
    pub trait Wrapped<T> {
        fn __config_def_section(&self) -> &T;
    }

    /// Needs one more reference, so it is tried second.
    pub trait Plain: Copy {
        fn __config_def_section(&self) -> Self {
            *self
        }
    }

    impl<T> Wrapped<T> for Option<T> {
        fn __config_def_section(&self) -> &T {
            self.as_ref().expect("the closure of a key is never called")
        }
    }

    impl<T> Wrapped<T> for Secret<T> {
        fn __config_def_section(&self) -> &T {
            self.expose()
        }
    }

    impl<T> Plain for &T {}
}
