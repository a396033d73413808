//! The JSON Schema of a value that holds no declared keys.
//!
//! A keyword applies only to its own type of value, so one schema bounds the number and gives the
//! pattern of its spelling as text.

use super::json::Json;
use super::valid::{self, Choice};
use crate::declare::{Kind, Merge, anchored};
use crate::plan::{Body, Node, NodeId, Plan};
use crate::scalar::{Number, Numeric};

pub(super) type Keywords = Vec<(&'static str, Json)>;

const BOOLEAN: &str =
    "[01]|[tT][rR][uU][eE]|[fF][aA][lL][sS][eE]|[yY][eE][sS]|[nN][oO]|[oO][nN]|[oO][fF][fF]";
const DECIMAL: &str = r"[0-9_.]+([eE][-+]?[0-9]+)?";
const PREFIXED: &str = "0[xXoObB][0-9a-fA-F_]+";

/// The schema of a leaf, or of the tag of an enum.
pub(super) fn leaf(plan: &Plan, id: NodeId) -> Keywords {
    let node = &plan[id];
    let choices = valid::choices(plan, id);
    let pattern = spelling(plan, id).map(|spelling| whole(node, &spelling));
    if let Some(pattern) = pattern.as_ref().filter(|_| !choices.is_empty()) {
        // Editors offer the names. The pattern lets their other spellings pass.
        let mut names: Vec<_> = choices
            .iter()
            .map(|choice| Json::text(choice.name))
            .collect();
        let bare = choices.iter().map(|choice| Json::scalar(choice.name));
        names.extend(bare.filter(|name| matches!(name, Json::Bare(_))));
        names.extend(node.extra.none.map(Json::scalar));
        names.extend(node.shape.optional.then_some(Json::Null));
        let spelled = vec![
            ("type", Json::text("string")),
            ("pattern", Json::text(pattern)),
        ];
        return any_of(vec![vec![("enum", Json::List(names))], spelled]);
    }
    let mut keywords = match node.shape.kind {
        Kind::Bool => vec![
            types(node, &["boolean", "string", "integer"]),
            ("minimum", Json::bare(&0)),
            ("maximum", Json::bare(&1)),
        ],
        Kind::Number(numeric) => number(node, numeric),
        _ => text(node),
    };
    keywords.extend(pattern.map(|pattern| ("pattern", Json::Text(pattern))));
    match node.extra.none.map(Json::scalar) {
        Some(none) if node.shape.optional => any_of(vec![keywords, vec![("const", none)]]),
        _ => keywords,
    }
}

/// The schema of a list, given that of its items.
pub(super) fn list(plan: &Plan, id: NodeId, item: NodeId, items: Json) -> Keywords {
    let node = &plan[id];
    let mut keywords = vec![types(node, &["array", "string"]), ("items", items)];
    // Other layers may append what this file lacks.
    let (least, most) = valid::length(node);
    let least = least.filter(|_| node.extra.merge != Some(Merge::Append));
    keywords.extend(least.map(|count| ("minItems", Json::bare(&count))));
    keywords.extend(most.map(|count| ("maxItems", Json::bare(&count))));
    let joined = match plan.is_plain(item) {
        true if !matches!(plan[item].body, Body::Leaf) => None,
        true => spelling(plan, item).map(|one| format!(r"[\s,]*(({one})\s*(,[\s,]*|$))*|\[.*\]")),
        false => Some(r"|\[[\s\S]*\]".into()),
    };
    keywords.extend(joined.map(|joined| ("pattern", Json::Text(whole(node, &joined)))));
    match (&plan[item].body, plan[item].shape.kind) {
        (Body::Leaf, Kind::Bool | Kind::Number(_)) => any_of(vec![keywords, leaf(plan, item)]),
        (Body::Leaf, _) => {
            keywords[0] = types(node, &["array", "string", "number", "boolean"]);
            keywords
        }
        _ => keywords,
    }
}

pub(super) fn any_of(mut alternatives: Vec<Keywords>) -> Keywords {
    if alternatives.len() == 1 {
        return alternatives.remove(0);
    }
    let alternatives = alternatives.into_iter().map(Json::object);
    vec![("anyOf", Json::List(alternatives.collect()))]
}

fn types(node: &Node, names: &[&str]) -> (&'static str, Json) {
    let names = names
        .iter()
        .copied()
        .chain(node.shape.optional.then_some("null"));
    ("type", Json::List(names.map(Json::text).collect()))
}

fn number(node: &Node, numeric: Numeric) -> Keywords {
    let mut keywords = vec![match numeric {
        Numeric::Integer(_) => types(node, &["integer", "string"]),
        Numeric::Duration if node.unit.is_none() => return vec![types(node, &["string"])],
        _ => types(node, &["number", "string"]),
    }];
    let (mut least, mut most) = match numeric {
        Numeric::Integer(own) => (Some(own.min.to_string()), Some(own.max.to_string())),
        Numeric::Duration | Numeric::Size => (Some("0".into()), None),
        Numeric::Float32 | Numeric::Float64 => (None, None),
    };
    let mut upper = "maximum";
    if let Some(limits) = valid::limits(node) {
        // A bound that is no whole number of the key's unit is written with a unit of its own.
        let is_number = |text: &String| text.parse::<f64>().is_ok_and(f64::is_finite);
        let write = |bound: Option<Number>| Some(limits.write(bound?)).filter(is_number);
        least = write(limits.start).or(least);
        if let Some(end) = write(limits.end) {
            most = Some(end);
            upper = if limits.end_included {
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
fn text(node: &Node) -> Keywords {
    let mut keywords = vec![types(node, &["string", "number", "boolean"])];
    let (least, most) = valid::length(node);
    keywords.extend(least.map(|count| ("minLength", Json::bare(&count))));
    keywords.extend(most.map(|count| ("maxLength", Json::bare(&count))));
    // Flags and these classes and anchors are not in the dialect that JSON Schema uses.
    let is_portable = |pattern: &&str| {
        let pattern = pattern.replace("(?:", "");
        !["(?", "[:", r"\A", r"\z", r"\x{"]
            .iter()
            .any(|odd| pattern.contains(odd))
    };
    let pattern = node.rules.pattern.filter(is_portable);
    keywords.extend(pattern.map(|pattern| ("pattern", Json::Text(anchored(pattern)))));
    keywords
}

/// The pattern of a whole text: a spelling, what means `None`, or a reference.
fn whole(node: &Node, spelling: &str) -> String {
    let none = node.extra.none.map(|none| format!("|{}", literally(none)));
    let empty = if node.shape.optional { "?" } else { "" };
    format!(
        r"^\s*({spelling}{}){empty}\s*$|\$\{{",
        none.unwrap_or_default()
    )
}

/// A pattern for the texts that a node reads. There is none where it may read any.
fn spelling(plan: &Plan, id: NodeId) -> Option<String> {
    let node = &plan[id];
    let choices = valid::choices(plan, id);
    if !choices.is_empty() {
        let is_enum = node.rules.one_of.is_empty();
        let loosely = node.rules.ignore_case.unwrap_or(is_enum);
        let names = |choice: &Choice| choice.aliases.iter().copied().chain([choice.name]);
        let spell = |name| {
            if loosely {
                in_any_case(name)
            } else {
                literally(name)
            }
        };
        let spellings: Vec<_> = choices.iter().flat_map(names).map(spell).collect();
        return Some(spellings.join("|"));
    }
    Some(match node.shape.kind {
        Kind::Bool => BOOLEAN.into(),
        Kind::Number(Numeric::Integer(_)) => format!("[-+]?({DECIMAL}|{PREFIXED})"),
        Kind::Number(Numeric::Duration) => {
            let bare = node.unit.map(|_| format!("|{DECIMAL}"));
            format!(r"({DECIMAL} *[a-zA-Zµμ]+ *)+{}", bare.unwrap_or_default())
        }
        Kind::Number(Numeric::Size) => format!("{DECIMAL} *([bB]|[a-zA-Z]{{2,}})?|{PREFIXED}"),
        Kind::Number(_) => format!(r"[-+]?({DECIMAL}|\.?[iI][nN][fF][a-zA-Z]*)"),
        _ => return None,
    })
}

/// A pattern for just this text.
pub(super) fn literally(text: &str) -> String {
    let mut pattern = String::new();
    for c in text.chars() {
        if r"\^$.|?*+()[]{}".contains(c) {
            pattern.push('\\');
        }
        pattern.push(c);
    }
    pattern
}

/// A pattern for a name in any case, with or without `-` or `_` between its words.
fn in_any_case(name: &str) -> String {
    let mut pattern = String::new();
    for (at, c) in name.char_indices() {
        if c.is_ascii_uppercase() && name[..at].ends_with(|c: char| c.is_ascii_lowercase()) {
            pattern.push_str("[-_]?");
        }
        match c {
            '-' | '_' if at > 0 => pattern.push_str("[-_]?"),
            'a'..='z' | 'A'..='Z' => {
                pattern.extend(['[', c.to_ascii_lowercase(), c.to_ascii_uppercase(), ']']);
            }
            _ => pattern.push_str(&literally(c.encode_utf8(&mut [0; 4]))),
        }
    }
    pattern
}
