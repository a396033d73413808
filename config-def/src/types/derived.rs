//! The calls in a derived `read` and `write`.

#![allow(missing_docs, reason = "public only for generated code")]

use super::exact::{original_or, with_original};
use super::{collections, own_codec};
use crate::declare::{
    Check, DefaultValue, Field, Input, Invalid, Original, Output, Receiver, Section, Setting,
    Subject, Tagging, Union, Written, mistyped, struct_default,
};
use std::any::{Any, TypeId};

pub fn fields(input: &mut Input<'_>, slots: &mut [&mut dyn Any]) -> Result<(), Invalid> {
    input.0.fields(slots)
}

/// The value in a slot that a successful read has filled.
pub fn take<T>(slot: &mut Option<T>) -> T {
    match slot.take() {
        Some(value) => value,
        None => mistyped(),
    }
}

/// The value of a skipped field of `Owner`: the one that the program set, or else its default. A
/// default that is an expression comes with `keep`, through which a watch gives it again.
pub fn skipped<Owner: 'static, T: 'static>(
    input: &mut Input<'_>,
    number: usize,
    place: fn(&mut Owner) -> Option<&mut T>,
    default: impl Fn() -> T,
    keep: Option<fn(&T) -> Original>,
) -> Result<T, Invalid> {
    let subject = Subject::Skipped(TypeId::of::<Owner>(), number);
    if let Some(&Original::InOwner(make)) = input.0.exact(subject) {
        let mut owner = None;
        make(Receiver::Slot(&mut owner));
        let other = struct_default::in_section(input.0.place(), default);
        return Ok(match owner.as_mut().and_then(place) {
            Some(field) => std::mem::replace(field, other),
            None => other,
        });
    }
    original_or(input, subject, |input| {
        let (section, mut value) = (input.0.place(), None);
        let compute = || struct_default::in_section(section, &default);
        let first = keep.and_then(|keep| {
            (input.0).first_default(subject, &mut || keep(value.insert(compute())))
        });
        if let (None, Some(Original::Copy(give))) = (&value, first) {
            give(Receiver::Slot(&mut value));
        }
        Ok(value.unwrap_or_else(compute))
    })
}

/// Adds the original of a skipped field of `Owner` to what the other fields wrote.
pub fn keep_skipped<Owner: 'static>(output: &mut Output, number: usize, original: Original) {
    let subject = Subject::Skipped(TypeId::of::<Owner>(), number);
    output.1.keep(subject, original);
}

/// Runs the `finish` and `validate` functions of a struct.
pub fn complete<T: Setting>(input: &mut Input<'_>, mut value: T) -> Result<T, Invalid> {
    input.0.complete(&mut value, |value| {
        T::write(value.downcast_ref().unwrap_or_else(|| mistyped()))
    })?;
    Ok(value)
}

/// Reads the one field of a tuple struct, and offers it to the checks of the key.
pub fn read_inner<T: 'static>(input: &mut Input<'_>, field: &Field) -> Result<T, Invalid> {
    let mut slot = None::<T>;
    field.codec.read_into(input, &mut slot)?;
    Ok(take(&mut slot))
}

/// Reads a type with `from` or `try_from`. The caller offers it to the checks of the key.
pub fn read_converted<T: 'static>(input: &mut Input<'_>, field: &Field) -> Result<T, Invalid> {
    let value = field.codec.read_into_box(input)?;
    Ok(*value.downcast().unwrap_or_else(|_| mistyped()))
}

/// Runs the `validate` function of a type that reads as another.
pub fn check_wrapper(input: &mut Input<'_>, value: &dyn Any, check: Check) -> Result<(), Invalid> {
    match (check.run)(value) {
        Some(Err(reason)) => Err(input.reject(reason)),
        _ => Ok(()),
    }
}

/// Whether an enum has the null for which it has a variant.
pub fn is_null(input: &Input<'_>) -> bool {
    input.0.is_none()
}

pub fn choice(input: &mut Input<'_>) -> Result<usize, Invalid> {
    input.0.choice()
}

pub fn variant<T>(
    input: &mut Input<'_>,
    build: fn(&mut Input<'_>, usize) -> Result<T, Invalid>,
) -> Result<T, Invalid> {
    let mut slot = None;
    input.0.variant(&mut |input, index| {
        slot = Some(build(input, index)?);
        Ok(())
    })?;
    Ok(take(&mut slot))
}

pub fn write_section(section: &'static Section, values: &[&dyn Any]) -> Output {
    let parts = write_all(section.fields, values);
    Output::of_parts(parts, |values| Written::Section(section, values))
}

pub fn write_choice(name: &'static str) -> Output {
    Output::of(Written::Text(name.into()))
}

pub fn write_variant(union: &'static Union, index: usize, values: &[&dyn Any]) -> Output {
    let parts = write_all(union.variants[index].payload.fields(), values);
    variant_of_parts(union, index, parts)
}

/// The items of a tuple struct or tuple variant that has several.
pub fn write_tuple(items: &[Field], values: &[&dyn Any]) -> Output {
    collections::write_list(write_all(items, values))
}

/// As [`write_variant`], for a variant whose data [`write_tuple`] has written.
pub fn write_tuple_variant(union: &'static Union, index: usize, tuple: Output) -> Output {
    variant_of_parts(union, index, vec![tuple])
}

fn variant_of_parts(union: &'static Union, index: usize, parts: Vec<Output>) -> Output {
    let mut output = Output::of_parts(parts, |values| Written::Variant(union, index, values));
    if union.tagging == Tagging::Untagged {
        output
            .1
            .keep(Subject::Variant(union.id), Original::Variant(index));
    }
    output
}

/// A variant of the enum `T` that no source can name.
pub fn write_skipped_variant<T: 'static>(original: Original) -> Output {
    with_original::<T>(Output::of(Written::Opaque), original)
}

fn write_all(fields: &[Field], values: &[&dyn Any]) -> Vec<Output> {
    let write = |(field, value): (&Field, &&dyn Any)| (field.codec.write)(*value);
    fields.iter().zip(values).map(write).collect()
}

/// Takes the place of a field whose attributes are wrong. The build has already failed; this keeps
/// `key!` and the checks of the other fields from failing because of it.
pub const fn stand_in(ident: &'static str) -> Field {
    Field {
        ident,
        name: "",
        doc: "",
        codec: own_codec::<String>(),
        default: DefaultValue::None,
        rules: None,
        extra: None,
    }
}
