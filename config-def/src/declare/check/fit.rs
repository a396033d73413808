//! Whether an attribute fits the type of its field.

use super::bounds::Scale;
use super::message::{Sentence, Verdict, pass, say};
use super::value;
use crate::declare::{Bound, DefaultValue, Field, Kind, Merge, same_choice};
use crate::name;
use crate::scalar::{Numeric, Unit};

/// The start of a message: what the attribute is for, and what the field is instead.
pub(super) const fn misfit(field: &Field, purpose: &str) -> Sentence {
    let start = say(purpose).and(", but this field is ");
    start.shape(&field.codec.shape).and(". ")
}

pub(super) const fn item_kind(field: &Field) -> Kind {
    field.codec.shape.innermost().kind
}

pub(super) const fn one_of(field: &Field) -> Verdict {
    let advice = match item_kind(field) {
        _ if field.rules().one_of.is_empty() => return None,
        Kind::Text | Kind::Parsed(_) | Kind::Address(_) | Kind::Number(_) | Kind::Char => {
            return choices(field);
        }
        Kind::Enum(_) => "Name the variants that are not allowed with `exclude = [...]`.",
        _ => "Remove it, or check the value with `validate = function`.",
    };
    Some(misfit(field, "`one_of` is for text and numbers").and(advice))
}

const fn choices(field: &Field) -> Verdict {
    let mut rest = field.rules().one_of;
    while let [choice, later @ ..] = rest {
        pass!(match (Scale::of(field), item_kind(field)) {
            (Some(scale), _) => scale.fault("The choice ", choice),
            (_, Kind::Char) => value::character("The choice ", choice),
            _ => None,
        });
        rest = later;
    }
    None
}

pub(super) const fn ignore_case(field: &Field) -> Verdict {
    let is_enum = matches!(item_kind(field), Kind::Enum(_) | Kind::Union(_));
    if field.rules().ignore_case.is_none() || is_enum || !field.rules().one_of.is_empty() {
        return None;
    }
    let purpose = "`ignore_case` is for enums and for `one_of`";
    Some(misfit(field, purpose).and("Remove it, or add `one_of = [...]`."))
}

pub(super) const fn pattern(field: &Field) -> Verdict {
    pass!(pattern_type(field));
    if field.rules().pattern.is_none() || cfg!(feature = "regex") {
        return None;
    }
    Some(say(
        "`pattern` needs the `regex` feature. Run `cargo add config-def --features regex`.",
    ))
}

pub(super) const fn pattern_type(field: &Field) -> Verdict {
    let is_text = matches!(
        item_kind(field),
        Kind::Text | Kind::Path | Kind::Parsed(_) | Kind::Address(_)
    );
    if field.rules().pattern.is_none() || is_text {
        return None;
    }
    let advice = "Remove it, or check the value with `validate = function`.";
    Some(misfit(field, "`pattern` is for text and paths").and(advice))
}

pub(super) const fn exclude(field: &Field) -> Verdict {
    let mut rest = field.rules().exclude;
    while let [excluded, later @ ..] = rest {
        let Kind::Enum(choices) = item_kind(field) else {
            let advice = "Use `one_of` or `validate = function` instead.";
            return Some(misfit(field, "`exclude` is for enums without data").and(advice));
        };
        if let Bound::Literal(text) = excluded
            && choices.find_declared(text, true).is_none()
        {
            let start = say("The excluded value ").quote(text);
            return Some(value::no_variant(start, choices));
        }
        rest = later;
    }
    None
}

pub(super) const fn unit(field: &Field) -> Verdict {
    let Some(unit) = field.extra().unit else {
        return None;
    };
    let units = match item_kind(field) {
        Kind::Number(numeric) if Unit::named(numeric, unit).is_some() => return None,
        Kind::Number(Numeric::Duration) => "time. Write ns, us, ms, s, m, h, d or w.",
        Kind::Number(Numeric::Size) => "size. Write B, KB, MB, GB, TB, KiB, MiB, GiB or TiB.",
        _ => {
            let advice = "Remove it, or make the field a `Duration` or a `ByteSize`.";
            return Some(misfit(field, "`unit` is for durations and sizes").and(advice));
        }
    };
    Some(say("").quote(unit).and(" is not a unit of ").and(units))
}

/// Checks the name of a size. A size without a unit is in bytes, so a name such as `cache_mb` would
/// mislead.
pub(super) const fn name(field: &Field) -> Verdict {
    if !matches!(item_kind(field), Kind::Number(Numeric::Size)) || field.extra().unit.is_some() {
        return None;
    }
    let word = field.name.split_at(name::last_word_start(field.name)).1;
    let mut prefixes: &[_] = &[("kb", "K"), ("mb", "M"), ("gb", "G")];
    while let [(ending, prefix), later @ ..] = prefixes {
        if same_choice(word, ending, true) {
            let start = say("The name ").quote(field.name);
            let start = start.and(" promises a unit, but a bare number would count bytes. ");
            let decimal = start.and("Add `unit = \"").and(prefix).and("B\"` or ");
            return Some(decimal.and("`unit = \"").and(prefix).and("iB\"`."));
        }
        prefixes = later;
    }
    None
}

pub(super) const fn none(field: &Field) -> Verdict {
    let shape = &field.codec.shape;
    if field.extra().none.is_none() || shape.optional || shape.innermost().optional {
        return None;
    }
    let purpose = "`none` names the text that means `None`";
    Some(misfit(field, purpose).and("Remove it, or make the field an `Option`."))
}

pub(super) const fn merge(field: &Field) -> Verdict {
    let (purpose, advice) = match (field.extra().merge, field.codec.shape.kind) {
        (None, _)
        | (Some(Merge::Append), Kind::List(_) | Kind::Set(_))
        | (Some(Merge::Replace), Kind::Map(..)) => {
            return None;
        }
        (Some(Merge::Append), Kind::Map(..)) => (
            "`merge = append` is for lists",
            "Remove it: a map keeps the entries of weaker layers as it is.",
        ),
        (Some(Merge::Replace), Kind::List(_) | Kind::Set(_)) => (
            "`merge = replace` is for maps",
            "Remove it: a list is replaced as it is.",
        ),
        (Some(Merge::Append), _) => ("`merge = append` is for lists", "Remove it."),
        (Some(Merge::Replace), _) => ("`merge = replace` is for maps", "Remove it."),
    };
    Some(misfit(field, purpose).and(advice))
}

/// Whether the field's value can be a table, whose keys could stand among those of another.
const fn has_keys(field: &Field) -> bool {
    matches!(
        field.codec.shape.kind,
        Kind::Section(_) | Kind::Map(..) | Kind::Union(_) | Kind::Serde | Kind::Deferred
    )
}

pub(super) const fn flatten(field: &Field) -> Verdict {
    match field.codec.shape.kind {
        _ if has_keys(field) => None,
        _ if !field.is_flattened() => None,
        _ => {
            let purpose = "`flatten` is for sections, maps and enums with data";
            Some(misfit(field, purpose).and("Remove it."))
        }
    }
}

pub(super) const fn payload(field: &Field) -> Verdict {
    if has_keys(field) {
        return None;
    }
    let purpose = "Beside a `tag`, a tuple variant must hold a section or a map";
    let advice =
        "Name the field, as in `Variant { name: Type }`, or give the enum a `content` key.";
    Some(misfit(field, purpose).and(advice))
}

pub(super) const fn env(field: &Field) -> Verdict {
    if !field.extra().has_env() {
        return None;
    }
    one_key(field, "A variable sets one key")
}

pub(super) const fn flag(field: &Field) -> Verdict {
    if field.extra().flags.is_empty() && field.extra().short.is_none() {
        return None;
    }
    one_key(field, "A flag sets one key")
}

pub(super) const fn count(field: &Field) -> Verdict {
    let is_integer = matches!(field.codec.shape.kind, Kind::Number(Numeric::Integer(_)));
    if !field.extra().count || is_integer {
        return None;
    }
    let advice = "Remove it, or make the field an integer such as `u8`.";
    Some(misfit(field, "`count` is for integers").and(advice))
}

pub(super) const fn default_doc(field: &Field) -> Verdict {
    let is_required = matches!(field.default, DefaultValue::None) && !field.codec.shape.optional;
    if field.extra().default_doc.is_none() || !is_required {
        return None;
    }
    Some(say(
        "`default_doc` describes a default, but this key has none. Add `default = ...`.",
    ))
}

const fn one_key(field: &Field, purpose: &str) -> Verdict {
    match field.codec.shape.kind {
        Kind::Section(_) if !field.is_flattened() => {
            Some(misfit(field, purpose).and("Put the attribute on one of its fields."))
        }
        _ => None,
    }
}
