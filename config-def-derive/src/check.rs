//! The mistakes that show in the tokens. Those that depend on a field's type are found by the
//! runtime's `const` checks.

use crate::attr::Arg;
use crate::errors::{Errors, nearest};
use crate::model::{Body, Field, Item, Section};
use std::collections::{BTreeSet, HashMap};

pub fn item(item: &Item<'_>, errors: &mut Errors) {
    data_needs_one_way_to_pick_a_variant(item, errors);
    variants_have_distinct_names(item, errors);
    a_tuple_field_is_no_key(item, errors);
    for section in item.sections() {
        dependents_are_fields(section, errors);
        for field in &section.skipped {
            a_skipped_field_is_no_key(field, errors);
        }
        for field in &section.fields {
            a_flattened_field_has_no_name(field, errors);
            bare_needs_a_flag(field, errors);
        }
    }
}

fn refuse(args: &[Arg], refused: impl Fn(&str) -> bool, why: &str, errors: &mut Errors) {
    for arg in args.iter().filter(|arg| refused(&arg.name)) {
        errors.add(arg, format!("`{}` does not fit {why}", arg.name));
    }
}

fn data_needs_one_way_to_pick_a_variant(item: &Item<'_>, errors: &mut Errors) {
    let attrs = &item.attrs;
    if attrs.tag.is_some() {
        let why = "an enum with a `tag`. Remove one of the two.";
        refuse(&attrs.args, |name| name == "untagged", why, errors);
    } else if matches!(item.body, Body::Union(_)) && !attrs.untagged && !attrs.broken {
        let message = "An enum with data must say how a variant is picked. Add \
                       `#[config(tag = \"type\")]` for a key that names it, or \
                       `#[config(untagged)]` for the first one that reads the value.";
        errors.add(item.ident, message);
    }
}

fn variants_have_distinct_names(item: &Item<'_>, errors: &mut Errors) {
    let mut owners = HashMap::new();
    for variant in item.variants() {
        for name in std::iter::once(&variant.name).chain(&variant.attrs.aliases) {
            let (owner, ident) = (*owners.entry(name).or_insert(variant.ident), variant.ident);
            if owner != ident {
                let message = format!("`{owner}` and `{ident}` are both written `{name}`.");
                errors.add(ident, message + " Rename one.");
            }
        }
    }
}

fn a_tuple_field_is_no_key(item: &Item<'_>, errors: &mut Errors) {
    if let Body::Transparent(field) = &item.body {
        let why = "a tuple struct, which reads as the type inside it.";
        let on_struct = format!("{why} Remove it, or name the field.");
        let is_refused = |name: &str| !matches!(name, "validate" | "crate");
        refuse(&item.attrs.args, is_refused, &on_struct, errors);
        let on_field = format!("{why} Put it on the fields of type `{}`.", item.ident);
        refuse(&field.attrs.args, |name| name != "with", &on_field, errors);
        return;
    }
    const OF_A_VALUE: &str = "with unit none secret merge range length one_of ignore_case pattern exclude validate \
         validator";
    for field in item.values() {
        let is_refused = |name: &str| !OF_A_VALUE.split(' ').any(|allowed| allowed == name);
        let why = "the field of a tuple variant, which is no key. Remove it, or name the field.";
        refuse(&field.attrs.args, is_refused, why, errors);
    }
}

fn a_skipped_field_is_no_key(field: &Field<'_>, errors: &mut Errors) {
    let is_refused = |name: &str| !matches!(name, "skip" | "default");
    let why = "a field with `skip`, which is no key. Remove one of the two.";
    refuse(&field.attrs.args, is_refused, why, errors);
}

fn a_flattened_field_has_no_name(field: &Field<'_>, errors: &mut Errors) {
    const OF_A_NAME: [&str; 6] = [
        "rename",
        "alias",
        "deprecated_alias",
        "env",
        "flag",
        "short",
    ];
    if field.attrs.flatten {
        let why = "a field with `flatten`, which has no name of its own. Remove one of the two.";
        let is_refused = |name: &str| OF_A_NAME.contains(&name);
        refuse(&field.attrs.args, is_refused, why, errors);
    }
}

fn bare_needs_a_flag(field: &Field<'_>, errors: &mut Errors) {
    let attrs = &field.attrs;
    if let Some(bare) = attrs.arg("bare")
        && attrs.flags.is_empty()
        && attrs.short.is_none()
        && !attrs.broken
    {
        let message = "`bare` is the value of a flag that is typed alone. Add `flag` or `short`.";
        errors.add(bare, message);
    }
}

fn dependents_are_fields(section: &Section<'_>, errors: &mut Errors) {
    let names: BTreeSet<_> = section.fields.iter().map(Field::rust_name).collect();
    for dependent in section.fields.iter().flat_map(|f| &f.attrs.dependents) {
        let Some(name) = dependent.word() else {
            let message = "Write the name of a field without quotes, as in `dependents = [port]`.";
            errors.add(dependent, message);
            continue;
        };
        if names.contains(&name) {
            continue;
        }
        let advice = match nearest(&name, names.iter().map(String::as_str)) {
            Some(near) => format!("Did you mean `{near}`?"),
            None => "Name one of its fields that has no `skip`.".into(),
        };
        let owner = section.ident;
        errors.add(
            dependent,
            format!("`{owner}` has no key `{name}`. {advice}"),
        );
    }
}
