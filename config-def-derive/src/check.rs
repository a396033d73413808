//! The mistakes that show in the tokens. Those that depend on a field's type are found by the
//! runtime's `const` checks.

use crate::attr::{Arg, Origin, SerdeMode, Value};
use crate::errors::{Errors, nearest};
use crate::model::{Body, Field, Item, Section};
use std::collections::HashMap;

pub fn item(item: &Item<'_>, errors: &mut Errors) {
    an_enum_has_one_tagging(item, errors);
    the_shorthand_is_a_field(item, errors);
    variants_have_distinct_names(item, errors);
    a_tuple_field_is_no_key(item, errors);
    a_type_that_reads_as_another_has_no_keys(item, errors);
    defaults_come_from_one_side(item, errors);
    serde_attributes_are_repeated(item, errors);
    for section in item.sections() {
        dependents_are_fields(section, errors);
        for field in &section.skipped {
            a_skipped_field_is_no_key(field, errors);
        }
        for field in &section.fields {
            a_flattened_field_has_no_name(field, errors);
            bare_and_count_need_a_flag(field, errors);
        }
    }
}

fn refuse<'a>(
    args: impl IntoIterator<Item = &'a Arg>,
    refused: impl Fn(&str) -> bool,
    why: &str,
    errors: &mut Errors,
) {
    for arg in args.into_iter().filter(|arg| refused(&arg.name)) {
        errors.add(arg, format!("`{}` does not fit {why}", arg.ident));
    }
}

fn an_enum_has_one_tagging(item: &Item<'_>, errors: &mut Errors) {
    let attrs = &item.attrs;
    if let Some(tag) = &attrs.tag {
        let why = "an enum with a `tag`. Remove one of the two.";
        refuse(&attrs.args, |name| name == "untagged", why, errors);
        if attrs.content.as_ref() == Some(tag) {
            let why = "a `tag` of the same name. Rename one.";
            refuse(&attrs.args, |name| name == "content", why, errors);
        }
    } else if !attrs.broken {
        let why =
            "an enum without a `tag`. Add `tag = \"type\"` for the key that names the variant.";
        refuse(&attrs.args, |name| name == "content", why, errors);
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

/// The attributes that say how a value is read.
const OF_READING: [&str; 5] = ["with", "parse", "from", "try_from", "deserialize_with"];

/// The other attributes that concern a value and not its key.
const OF_A_VALUE: [&str; 13] = [
    "unit",
    "none",
    "secret",
    "merge",
    "references",
    "range",
    "length",
    "one_of",
    "ignore_case",
    "pattern",
    "exclude",
    "validate",
    "validator",
];

fn a_tuple_field_is_no_key(item: &Item<'_>, errors: &mut Errors) {
    let is_of_key = |name: &str| !OF_READING.contains(&name);
    for field in item.values() {
        for field in &field.items {
            let why = "an item of a tuple, which is no key. Remove it, or name the fields.";
            refuse(&field.attrs.args, is_of_key, why, errors);
        }
        if let Body::Transparent(..) = item.body {
            let why = format!(
                "a struct that reads as the type inside it. Put it on the fields of type `{}`.",
                item.ident
            );
            refuse(&field.attrs.args, is_of_key, &why, errors);
        } else {
            let is_refused = |name: &str| is_of_key(name) && !OF_A_VALUE.contains(&name);
            let why =
                "the field of a tuple variant, which is no key. Remove it, or name the field.";
            refuse(&field.attrs.args, is_refused, why, errors);
        }
    }
}

fn a_type_that_reads_as_another_has_no_keys(item: &Item<'_>, errors: &mut Errors) {
    let why = match item.body {
        Body::Transparent(..) => {
            "a struct that reads as the type inside it. Remove it, or name the field."
        }
        Body::Converted(_) => "a type that is read as another. Put it on that type.",
        _ => return,
    };
    let fits = ["validate", "crate", "serde", "from", "try_from"];
    // Serde's own attributes are then for writing.
    let of_config = item
        .attrs
        .args
        .iter()
        .filter(|it| it.origin == Origin::Config);
    refuse(of_config, |name| !fits.contains(&name), why, errors);
}

fn defaults_come_from_one_side(item: &Item<'_>, errors: &mut Errors) {
    if item.attrs.impl_default {
        let why =
            "`impl_default`: each would take its values from the other. Remove one of the two.";
        let is_bare = |arg: &&Arg| arg.value.is_none();
        refuse(
            item.attrs.args.iter().filter(is_bare),
            |name| name == "default",
            why,
            errors,
        );
    }
}

/// Otherwise a file would mean one thing to serde and another to a load. All of them have one fix,
/// so only the first is reported.
fn serde_attributes_are_repeated(item: &Item<'_>, errors: &mut Errors) {
    if item.attrs.serde != SerdeMode::Unstated || item.attrs.broken {
        return;
    }
    let is_tuple = item.values().iter().all(|field| field.ident.is_none());
    // These two say what holds in any case.
    let is_moot = |name: &str| name == "deny_unknown_fields" || (is_tuple && name == "transparent");
    let of_type = item.attrs.args.iter().filter(|arg| !is_moot(&arg.name));
    let variants = item.variants().iter().chain(&item.skipped_variants);
    let fields = item.fields().chain(item.skipped_fields());
    let of_fields = fields.flat_map(|field| {
        // An `Option` is `None` by default in any case.
        let is_optional = field
            .ty
            .clone()
            .into_iter()
            .next()
            .is_some_and(|it| it.to_string() == "Option");
        let is_moot = move |arg: &&Arg| is_optional && arg.name == "default" && arg.value.is_none();
        field.attrs.args.iter().filter(move |arg| !is_moot(arg))
    });
    let mut all = (of_type.chain(variants.flat_map(|it| &it.attrs.args))).chain(of_fields);
    if let Some(arg) = all.find(|arg| arg.origin == Origin::Serde) {
        let message = format!(
            "`#[serde({})]` changes how serde reads this type, and `#[config]` does not repeat it. \
             Add `#[config(serde)]` to the type to follow its serde attributes, or \
             `#[config(serde = false)]` to ignore them.",
            arg.ident
        );
        errors.add(arg, message);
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

fn bare_and_count_need_a_flag(field: &Field<'_>, errors: &mut Errors) {
    let attrs = &field.attrs;
    if attrs.flags.is_empty() && attrs.short.is_none() && !attrs.broken {
        if let Some(bare) = attrs.arg("bare") {
            let message =
                "`bare` is the value of a flag that is typed alone. Add `flag` or `short`.";
            errors.add(bare, message);
        }
        if let Some(count) = attrs.arg("count") {
            let message = "`count` counts how often a flag is typed. Add `flag` or `short`.";
            errors.add(count, message);
        }
    } else if attrs.count {
        let why = "a flag with `count`, which takes no value. Remove one of the two.";
        refuse(&attrs.args, |name| name == "bare", why, errors);
    }
}

fn the_shorthand_is_a_field(item: &Item<'_>, errors: &mut Errors) {
    if let (Body::Section(section), Some(name)) = (&item.body, &item.attrs.shorthand)
        && let Some(field) = named_field(section, name, "shorthand = url", errors)
        && field.attrs.flatten
    {
        let message = "A field with `flatten` has no key that a single value could be for. Name \
                       another field.";
        errors.add(name, message);
    }
}

fn dependents_are_fields(section: &Section<'_>, errors: &mut Errors) {
    for dependent in section.fields.iter().flat_map(|f| &f.attrs.dependents) {
        named_field(section, dependent, "dependents = [port]", errors);
    }
}

/// The field that an attribute names. If there is none, an error says so.
fn named_field<'s, 'a>(
    section: &'s Section<'a>,
    given: &Value,
    example: &str,
    errors: &mut Errors,
) -> Option<&'s Field<'a>> {
    if let Some(place) = section.position(given) {
        return Some(&section.fields[place]);
    }
    let Some(name) = given.word() else {
        let message = format!("Write the name of a field without quotes, as in `{example}`.");
        errors.add(given, message);
        return None;
    };
    let names: Vec<_> = section.fields.iter().map(Field::rust_name).collect();
    let advice = match nearest(&name, names.iter().map(String::as_str)) {
        Some(near) => format!("Did you mean `{near}`?"),
        None => "Name one of its fields that has no `skip`.".into(),
    };
    let owner = section.ident;
    errors.add(given, format!("`{owner}` has no key `{name}`. {advice}"));
    None
}
