//! Reads one key of an export.

use super::document::{Element, Object, Read};
use super::names::{IMPORTANCES, MERGES, WIDTHS};
use super::read::type_def;
use crate::declare::Written;
use crate::schema::{
    Alias, Attributes, Check, CheckCode, DefaultValue, Function, KeyDef, Str, WrittenRange,
    known_part,
};
use std::ops::Bound;

/// Reads all that a field declares, but for its name.
pub(super) fn key(object: &mut Object<'_>) -> Read<KeyDef> {
    let mut def = KeyDef::flattened(object.required("type", type_def)?);
    def.doc = object.string("doc")?.unwrap_or_default();
    *def.attributes = attributes(object)?;
    def.default = (def.attributes.shown_default.as_ref()).map(|shown| match known_part(shown) {
        Written::Opaque => DefaultValue::Withheld,
        known => DefaultValue::Literal(known),
    });
    def.range = object.optional("range", |range| range.object(bounds))?;
    def.length = object.optional("length", |range| range.object(bounds))?;
    def.pattern = object.string("pattern")?;
    def.exclude = object.list("exclude", Element::string)?;
    def.rules.one_of = object.list("one_of", Element::text)?;
    def.rules.ignore_case = object.optional("ignore_case", Element::boolean)?;
    for code in object.list("code", code)? {
        match code {
            Code::Rule(description) => def.rules.checks.push(Check {
                description,
                code: CheckCode::Untyped(Function::LeftOut),
            }),
            Code::Recommend => def.attributes.recommend = Some(Function::LeftOut),
            Code::Visible => def.attributes.visible = Some(Function::LeftOut),
        }
    }
    Ok(def)
}

fn attributes(object: &mut Object<'_>) -> Read<Attributes> {
    let long_flag = |flag: Element<'_>| match flag.boolean() {
        Ok(true) => Ok(Str::default()),
        _ => flag.text(),
    };
    Ok(Attributes {
        shown_default: object.optional("default", |value| Ok(value.written()))?,
        default_is_verbatim: object.flag("verbatim")?,
        default_doc: object.text("default_doc")?,
        default_is_fallback: object.flag("serde")?,
        is_always_some: object.flag("always_some")?,
        unit: object.text("unit")?,
        none: object.text("none")?,
        secret: object.optional("secret", Element::boolean)?,
        merge: object.optional("merge", |word| word.word(MERGES))?,
        keeps_references: object.optional("references", Element::boolean)? == Some(false),
        trusted: object.flag("trusted")?,
        restart: object.flag("restart")?,
        aliases: object.list("aliases", alias)?,
        deprecated: object.text("deprecated")?,
        always_env: object.flag("env")?,
        variables: object.list("variables", Element::text)?,
        flags: object.list("flags", long_flag)?,
        short: object.optional("short", Element::character)?,
        bare: object.text("bare")?,
        count: object.flag("count")?,
        importance: object.optional("importance", |word| word.word(IMPORTANCES))?,
        group: object.text("group")?,
        order: object.optional("order", |order| order.bare("a whole number"))?,
        width: object.optional("width", |word| word.word(WIDTHS))?,
        display_name: object.text("display_name")?,
        internal: object.flag("internal")?,
        dependents: object.list("dependents", Element::text)?,
        since: object.text("since")?,
        example: object.optional("example", |value| {
            Ok(DefaultValue::Literal(value.written()))
        })?,
        label: None,
        recommend: None,
        visible: None,
    })
}

fn alias(element: Element<'_>) -> Read<Alias> {
    if !element.is_object() {
        return Ok(Alias {
            name: element.text()?,
            deprecated: false,
        });
    }
    element.object(|object| {
        Ok(Alias {
            name: object.required("name", Element::text)?,
            deprecated: object.flag("deprecated")?,
        })
    })
}

fn bounds(object: &mut Object<'_>) -> Read<WrittenRange> {
    let mut end = |name| object.optional(name, |end| end.scalar().map(String::from));
    let start = end("min")?.map_or(Bound::Unbounded, Bound::Included);
    Ok(match end("max")? {
        Some(max) => [start, Bound::Included(max)],
        None => [
            start,
            end("below")?.map_or(Bound::Unbounded, Bound::Excluded),
        ],
    })
}

/// Code that the original schema had.
#[derive(Clone)]
enum Code {
    /// A `validate` function, or a validator with its description.
    Rule(Option<Str>),
    Recommend,
    Visible,
}

fn code(element: Element<'_>) -> Read<Code> {
    if element.is_object() {
        return element.object(|object| {
            Ok(Code::Rule(Some(
                object.required("validator", Element::text)?,
            )))
        });
    }
    element.word(&[
        ("validate", Code::Rule(None)),
        ("recommend", Code::Recommend),
        ("visible", Code::Visible),
    ])
}
