//! Makes the [`Original`] of a value that may lose data as text, and reads the value back from it.

use super::adapter::{Adapter, Leaf};
use super::derived::take;
use crate::declare::{
    Input, Invalid, Original, Output, Receiver, Shape, Subject, Written, mistyped,
};
use std::any::TypeId;
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::marker::PhantomData;
use std::sync::Arc;

const CHANGED: &str = "The program set this value in code, and it cannot be passed on unchanged. \
    Derive `Clone` for its type, and for the types of its skipped fields. They must also be `Send` \
    and `Sync`.";

/// A way to make the original of a `T`.
pub trait Keeper<T> {
    fn original(value: &T) -> Original;
}

/// Keeps a clone.
pub struct ByClone;

/// Keeps a hash of the `Debug` text, which is enough to notice that a value has changed.
pub struct ByDebug;

/// Keeps nothing, so reading the value back is an error.
pub struct ByNothing;

impl<T: Clone + Send + Sync + 'static> Keeper<T> for ByClone {
    fn original(value: &T) -> Original {
        let value = value.clone();
        Original::Copy(Arc::new(move |receiver| receiver.give(value.clone())))
    }
}

impl<T: Debug + 'static> Keeper<T> for ByDebug {
    fn original(value: &T) -> Original {
        Original::Fingerprint {
            hash: fingerprint(value),
            of: |other| fingerprint(other.downcast_ref::<T>().unwrap_or_else(|| mistyped())),
        }
    }
}

impl<T> Keeper<T> for ByNothing {
    fn original(_: &T) -> Original {
        Original::Lost
    }
}

/// The order of the lines does not count, since equal hash maps list their entries differently.
fn fingerprint(value: &dyn Debug) -> u64 {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let text = format!("{value:#?}");
    let hashes = text.lines().map(|line| hasher.hash_one(line));
    hashes.fold(0, u64::wrapping_add)
}

/// The adapter `A`, made exact for values from code by the [`Keeper`] `K`.
pub struct Exact<A, K>(PhantomData<(A, K)>);

impl<T: 'static, A: Adapter<T, Leaf>, K: Keeper<T>> Adapter<T, Leaf> for Exact<A, K> {
    const SHAPE: Shape = A::SHAPE;

    fn read(input: &mut Input<'_>) -> Result<T, Invalid> {
        read_exact(input, A::read)
    }

    fn write(value: &T) -> Output {
        with_original::<T>(A::write(value), K::original(value))
    }
}

/// Adds the original of a whole `T` to what it wrote.
pub(super) fn with_original<T: 'static>(mut output: Output, original: Original) -> Output {
    let original = match (&output.0, original) {
        // Without text, there is nothing to read back and compare.
        (Written::Opaque, Original::Fingerprint { .. }) => Original::Lost,
        (_, original) => original,
    };
    output.1.keep(Subject::Value(TypeId::of::<T>()), original);
    output
}

/// Gives the `T` that the program set here, or else what `read` makes of the text.
pub fn read_exact<T: 'static>(
    input: &mut Input<'_>,
    read: fn(&mut Input<'_>) -> Result<T, Invalid>,
) -> Result<T, Invalid> {
    original_or(input, Subject::Value(TypeId::of::<T>()), read)
}

pub(super) fn original_or<T: 'static>(
    input: &mut Input<'_>,
    subject: Subject,
    otherwise: impl FnOnce(&mut Input<'_>) -> Result<T, Invalid>,
) -> Result<T, Invalid> {
    match input.0.exact(subject) {
        None | Some(Original::Variant(_) | Original::InOwner(_)) => otherwise(input),
        Some(Original::Copy(give)) => {
            let mut slot = None;
            give(Receiver::Slot(&mut slot));
            Ok(take(&mut slot))
        }
        Some(&Original::Fingerprint { hash, of }) => match otherwise(input)? {
            value if of(&value) == hash => Ok(value),
            _ => Err(input.0.reject(&CHANGED)),
        },
        Some(Original::Lost) => Err(input.0.reject(&CHANGED)),
    }
}
