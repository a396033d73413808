//! The calls in a derived `read` and `write`.

#![allow(missing_docs, reason = "public only for generated code")]

use crate::declare::{
    Check, DefaultValue, Field, Input, Invalid, Kind, Output, Section, Setting, Shape, Union,
    Written,
};
use crate::types::Pick;
use std::any::Any;

pub fn fields(input: &mut Input<'_>, slots: &mut [&mut dyn Any]) -> Result<(), Invalid> {
    input.0.fields(slots)
}

/// The value in a slot that a successful read has filled.
pub fn take<T>(slot: &mut Option<T>) -> T {
    match slot.take() {
        Some(value) => value,
        None => crate::declare::mistyped(),
    }
}

/// Runs the `finish` and `validate` functions of a struct.
pub fn complete<T: Setting>(input: &mut Input<'_>, mut value: T) -> Result<T, Invalid> {
    input.0.complete(&mut value, |value| {
        T::write(value.downcast_ref().expect("a value of the struct's type"))
    })?;
    Ok(value)
}

/// Reads the one field of a tuple struct.
pub fn read_inner<T: 'static>(input: &mut Input<'_>, field: &Field) -> Result<T, Invalid> {
    let mut slot = None::<T>;
    (field.codec.read)(input, &mut slot)?;
    Ok(take(&mut slot))
}

/// Runs the `validate` function of a tuple struct.
pub fn check_wrapper(input: &mut Input<'_>, value: &dyn Any, check: Check) -> Result<(), Invalid> {
    match (check.run)(value) {
        Some(Err(reason)) => Err(input.reject(reason)),
        _ => Ok(()),
    }
}

pub fn choice(input: &mut Input<'_>, shape: &Shape) -> Result<usize, Invalid> {
    let Kind::Enum(choices) = shape.kind else {
        unreachable!("only a plain enum reads a choice")
    };
    input.0.choice(choices)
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
    Output(Written::Section(section, write_all(section.fields, values)))
}

pub fn write_variant(shape: &Shape, index: usize, values: &[&dyn Any]) -> Output {
    Output(match shape.kind {
        Kind::Enum(choices) => Written::Text(choices.name(index).into()),
        Kind::Union(union) => {
            let union = union.get();
            let fields = union.variants[index].payload.fields();
            Written::Variant(union, index, write_all(fields, values))
        }
        _ => unreachable!("only an enum writes a variant"),
    })
}

/// The items of a tuple struct or tuple variant that has several.
pub fn write_tuple(items: &[Field], values: &[&dyn Any]) -> Output {
    Output(Written::List(write_all(items, values)))
}

/// As [`write_variant`], for a variant whose data [`write_tuple`] has written.
pub fn write_tuple_variant(union: &'static Union, index: usize, tuple: Output) -> Output {
    Output(Written::Variant(union, index, vec![tuple.0]))
}

fn write_all(fields: &[Field], values: &[&dyn Any]) -> Vec<Written> {
    let write = |(field, value): (&Field, &&dyn Any)| (field.codec.write)(*value).0;
    fields.iter().zip(values).map(write).collect()
}

/// Takes the place of a field whose attributes are wrong. The build has already failed; this keeps
/// `key!` and the checks of the other fields from failing because of it.
pub const fn stand_in(ident: &'static str) -> Field {
    Field {
        ident,
        name: "",
        doc: "",
        codec: Pick::<String>::WAY.codec(),
        default: DefaultValue::None,
        rules: None,
        extra: None,
    }
}
