//! The JSON Schema of a value that is not written as a table.
//!
//! A keyword applies only to its own type of value, so one schema bounds the number and gives the
//! pattern of its spelling as text. Every key may be `null`, since that is how a validator sees a
//! YAML key with nothing after it.

use super::pattern::{for_javascript, in_any_case, literally};
use crate::declare::{Merge, anchored};
use crate::scalar::{Number, Numeric, Unit};
use crate::schema::{Choice, FieldId, Graph, Json, Kind, TypeId, Variant};

pub(super) type Keywords = Vec<(&'static str, Json)>;

const BOOLEAN: &str =
    "[01]|[tT][rR][uU][eE]|[fF][aA][lL][sS][eE]|[yY][eE][sS]|[nN][oO]|[oO][nN]|[oO][fF][fF]";
const DECIMAL: &str = r"[0-9_.]+([eE][-+]?[0-9_]+)?";
const PREFIXED: &str = "0[xXoObB][0-9a-fA-F_]+";
const ZERO: &str = "(0[xXoObB])?[0_.]+";
const ISO_DURATION: &str = "[pP][0-9.,a-zA-Z]+";
/// Pairs such as `a=1`, or a JSON object.
const MAP_AS_TEXT: &str = r"=|^\s*\{";
/// A text that means `None` for an optional table.
const BLANK: &str = r"^\s*$";
/// A text with a reference in it may stand for any value.
const REFERENCE: &str = r"\$\{";

/// The ways to write a value of the type `ty` other than as a table, if it has any. `item_schema`
/// gives the schema of an item of a list.
pub(super) fn besides_a_table(
    graph: &Graph,
    field: FieldId,
    ty: TypeId,
    item_schema: &dyn Fn(TypeId) -> Json,
) -> Option<Keywords> {
    let or_none = |keywords: Keywords| {
        let none = none_of(graph, field, ty).map(|none| vec![("const", none)]);
        Some(any_of([keywords].into_iter().chain(none).collect()))
    };
    let text_like = |pattern| or_none(vec![types(&["string"]), ("pattern", Json::Text(pattern))]);
    let is_optional = graph[ty].optional;
    match &graph[ty].kind {
        // The name of a variant alone picks it.
        Kind::Enum(_) if !graph.choices(field, ty).is_empty() => Some(scalar(graph, field, ty)),
        Kind::Section(_) | Kind::Enum(_) if is_optional => text_like(BLANK.into()),
        Kind::Section(_) | Kind::Enum(_) => None,
        Kind::Map(_) if is_optional => text_like(format!("{MAP_AS_TEXT}|{REFERENCE}|{BLANK}")),
        Kind::Map(_) => text_like(format!("{MAP_AS_TEXT}|{REFERENCE}")),
        Kind::List(item) | Kind::Set(item) => {
            or_none(list(graph, field, ty, *item, item_schema(*item)))
        }
        Kind::Tuple(items) => Some(vec![
            types(if items.len() == 1 {
                &["array", "string", "number", "boolean"]
            } else {
                &["array", "string"]
            }),
            (
                "prefixItems",
                Json::List(items.iter().map(|&item| item_schema(item)).collect()),
            ),
            ("minItems", Json::bare(&items.len())),
            ("maxItems", Json::bare(&items.len())),
        ]),
        _ => Some(scalar(graph, field, ty)),
    }
}

/// The schema of a single value, or of the name of a variant.
pub(super) fn scalar(graph: &Graph, field: FieldId, ty: TypeId) -> Keywords {
    let choices = graph.choices(field, ty);
    let none = none_of(graph, field, ty);
    let pattern =
        spelling(graph, field, ty).map(|spelling| Json::Text(whole(graph, field, ty, &spelling)));
    if !choices.is_empty() {
        // Editors offer the names. The pattern lets their other spellings pass.
        let mut names: Vec<_> = choices
            .iter()
            .map(|choice| Json::text(choice.name()))
            .collect();
        let bare = choices.iter().map(|choice| Json::scalar(choice.name()));
        names.extend(bare.filter(|name| matches!(name, Json::Bare(_))));
        names.extend(none);
        let mut spelled = vec![types(&["string"])];
        spelled.extend(pattern.map(|pattern| ("pattern", pattern)));
        return any_of(vec![vec![("enum", Json::List(names))], spelled]);
    }
    let mut alternatives = match graph[ty].kind {
        Kind::Bool => vec![vec![
            types(&["boolean", "string", "integer"]),
            ("minimum", Json::bare(&0)),
            ("maximum", Json::bare(&1)),
        ]],
        Kind::Number(numeric) => vec![number(graph, field, numeric)],
        _ => text(graph, field, ty),
    };
    alternatives[0].extend(pattern.map(|pattern| ("pattern", pattern)));
    alternatives.extend(none.map(|none| vec![("const", none)]));
    any_of(alternatives)
}

/// The value that means `None` for an optional type whose field has `none`.
fn none_of(graph: &Graph, field: FieldId, ty: TypeId) -> Option<Json> {
    let none = graph[field].attributes().none.as_deref();
    none.filter(|_| graph[ty].optional).map(Json::scalar)
}

/// Whether a bare number for a duration counts another unit under one of the key's aliases.
fn has_several_units(graph: &Graph, field: FieldId) -> bool {
    let own = &graph[field];
    let differs = |name: &str| Unit::of_key(name).is_some_and(|unit| Some(unit) != own.unit);
    own.attributes().unit.is_none() && own.names().any(differs)
}

/// The schema of the texts that name one variant.
pub(super) fn variant_name(variant: &Variant) -> Keywords {
    let names: Vec<_> = variant.names().map(in_any_case).collect();
    vec![
        ("type", Json::text("string")),
        ("pattern", Json::Text(format!("^({})$", names.join("|")))),
    ]
}

pub(super) fn any_of(mut alternatives: Vec<Keywords>) -> Keywords {
    if alternatives.len() == 1 {
        return alternatives.remove(0);
    }
    vec![(
        "anyOf",
        Json::List(alternatives.into_iter().map(Json::object).collect()),
    )]
}

pub(super) fn types(names: &[&str]) -> (&'static str, Json) {
    (
        "type",
        Json::List(
            names
                .iter()
                .copied()
                .chain(["null"])
                .map(Json::text)
                .collect(),
        ),
    )
}

fn list(graph: &Graph, field: FieldId, ty: TypeId, item: TypeId, items: Json) -> Keywords {
    let kind = &graph[item].kind;
    let is_text = kind.is_scalar() && !matches!(kind, Kind::Bool | Kind::Number(_));
    let mut keywords = vec![
        types(if is_text {
            &["array", "string", "number", "boolean"]
        } else {
            &["array", "string"]
        }),
        ("items", items.clone()),
    ];
    // Other layers may append what this file lacks, and a set drops what is repeated.
    let (least, most) = graph.length_of(field, ty);
    let least = least.filter(|_| graph[field].attributes().merge != Some(Merge::Append));
    let most = most.filter(|_| matches!(graph[ty].kind, Kind::List(_)));
    keywords.extend(least.map(|count| ("minItems", Json::bare(&count))));
    keywords.extend(most.map(|count| ("maxItems", Json::bare(&count))));
    let takes_one_value = graph.is_plain(item)
        || kind.is_open()
        || matches!(kind, Kind::Enum(_))
        || graph.shorthand_of(item).is_some();
    let as_one_text = match takes_one_value {
        true if !kind.is_scalar() => None,
        true => spelling(graph, field, item)
            .map(|one| format!(r"[\s,]*(({one})[^\S\n]*([,\n][\s,]*|$))*|\[[\s\S]*\]")),
        false => Some(r"|\[[\s\S]*\]".into()),
    };
    keywords.extend(
        as_one_text.map(|joined| ("pattern", Json::Text(whole(graph, field, ty, &joined)))),
    );
    match is_text || !takes_one_value {
        true => keywords,
        // One number alone is a list of one.
        false => any_of(vec![
            keywords,
            vec![
                (
                    "type",
                    Json::List(vec![Json::text("number"), Json::text("boolean")]),
                ),
                ("allOf", Json::List(vec![items])),
            ],
        ]),
    }
}

fn number(graph: &Graph, field: FieldId, numeric: Numeric) -> Keywords {
    let is_integer = matches!(numeric, Numeric::Integer(_));
    let is_duration = matches!(numeric, Numeric::Duration);
    let mut names = vec![if is_integer { "integer" } else { "number" }, "string"];
    // Serde writes a duration as a table of `secs` and `nanos`.
    if is_duration && graph[field].attributes().default_is_fallback {
        names.push("object");
    }
    let mut keywords = vec![types(&names)];
    // All names of a key share one schema, so no bound can be right for each of their units.
    let has_bounds = !(is_duration && has_several_units(graph, field));
    let (mut least, mut most) = match numeric {
        Numeric::Integer(own) => (Some(own.min.to_string()), Some(own.max.to_string())),
        // Without a unit, zero is the only bare number that is a duration.
        Numeric::Duration if has_bounds && graph[field].unit.is_none() => {
            (Some("0".into()), Some("0".into()))
        }
        Numeric::Duration | Numeric::Size => (Some("0".into()), None),
        Numeric::Float32 | Numeric::Float64 => (None, None),
    };
    let mut upper = "maximum";
    if has_bounds && let Some(range) = graph[field].rules().range {
        // A bound that is no whole number of the key's unit is written with a unit of its own.
        let is_number = |text: &String| text.parse::<f64>().is_ok_and(f64::is_finite);
        let write = |bound: Option<Number>| Some(range.write(bound?)).filter(is_number);
        least = write(range.start).or(least);
        if let Some(end) = write(range.end) {
            most = Some(end);
            upper = if range.end_included {
                upper
            } else {
                "exclusiveMaximum"
            };
        }
    }
    keywords.extend(least.map(|least| ("minimum", Json::Bare(least))));
    keywords.extend(most.map(|most| (upper, Json::Bare(most))));
    if matches!(numeric, Numeric::Integer(own) if own.non_zero) {
        keywords.push(("not", Json::object(vec![("const", Json::bare(&0))])));
    }
    keywords
}

/// A source never guesses a type, so `1.10` and `true` are text too.
fn text(graph: &Graph, field: FieldId, ty: TypeId) -> Vec<Keywords> {
    let mut keywords = vec![types(&["string", "number", "boolean"])];
    let (least, most) = graph.length_of(field, ty);
    keywords.extend(least.map(|count| ("minLength", Json::bare(&count))));
    keywords.extend(most.map(|count| ("maxLength", Json::bare(&count))));
    let pattern = graph[field]
        .rules()
        .pattern
        .as_ref()
        .and_then(|pattern| for_javascript(&anchored(&pattern.text)));
    keywords.extend(pattern.map(|pattern| ("pattern", Json::Text(pattern))));
    let reference = vec![
        ("type", Json::text("string")),
        ("pattern", Json::text(REFERENCE)),
    ];
    if keywords.len() > 1 {
        vec![keywords, reference]
    } else {
        vec![keywords]
    }
}

/// The pattern of a whole text: a spelling, what means `None`, or a reference.
fn whole(graph: &Graph, field: FieldId, ty: TypeId, spelling: &str) -> String {
    let none = graph[field]
        .attributes()
        .none
        .as_ref()
        .map(|none| format!("|{}", literally(none)));
    let empty = if graph[ty].optional { "?" } else { "" };
    format!(
        r"^\s*({spelling}{}){empty}\s*$|{REFERENCE}",
        none.unwrap_or_default()
    )
}

/// A pattern for the texts that a type reads. There is none where it may read any.
fn spelling(graph: &Graph, field: FieldId, ty: TypeId) -> Option<String> {
    let (choices, rules) = (graph.choices(field, ty), graph[field].rules());
    // A choice such as `5s` has more spellings than a pattern can list.
    let has_units = matches!(
        graph[ty].kind,
        Kind::Number(Numeric::Duration | Numeric::Size)
    );
    Some(match graph[ty].kind {
        Kind::Choice(id) | Kind::Enum(id)
            if graph[id]
                .variants
                .iter()
                .any(|variant| variant.takes_other_names) =>
        {
            return None;
        }
        _ if !choices.is_empty() && !has_units => {
            let spell = if rules.ignore_case.unwrap_or(rules.one_of.is_empty()) {
                in_any_case
            } else {
                literally
            };
            choices
                .iter()
                .flat_map(Choice::names)
                .map(spell)
                .collect::<Vec<_>>()
                .join("|")
        }
        Kind::Bool => BOOLEAN.into(),
        Kind::Number(Numeric::Integer(_)) => format!("[-+]?({DECIMAL}|{PREFIXED})"),
        Kind::Number(Numeric::Duration) => {
            let bare = if graph[field].unit.is_some() || has_several_units(graph, field) {
                &format!("{DECIMAL}|{PREFIXED}")
            } else {
                ZERO
            };
            format!(r"\+?(({DECIMAL} *[a-zA-Zµμ]+ *)+|{ISO_DURATION}|{bare})")
        }
        Kind::Number(Numeric::Size) => {
            format!(r"\+?({DECIMAL} *([bB]|[a-zA-Z]{{2,}})?|{PREFIXED})")
        }
        Kind::Number(_) => format!(r"[-+]?({DECIMAL}|{PREFIXED}|\.?[iI][nN][fF][a-zA-Z]*)"),
        _ => return None,
    })
}
