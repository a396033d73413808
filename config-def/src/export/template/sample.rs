//! Makes up a value that a key accepts, for a key that has neither a default nor an example to show.

use crate::name;
use crate::scalar::{Number, Numeric};
use crate::schema::{Address, EnumId, FieldId, Graph, Json, Kind, Tagging, TypeId};

/// The name of a sample entry, and the text of a sample string.
pub(super) const WORD: &str = "example";

const URL: &str = "https://example.com";

/// The texts to try for a string, until its rules accept one.
const TEXTS: [&str; 7] = [
    WORD,
    "EXAMPLE",
    "1",
    "example.com",
    "example.com:8080",
    URL,
    "name@example.com",
];

/// A sample is never longer than this, whatever its `length` asks for.
const LONGEST: usize = 256;

/// A value of the type `ty`, which is in `field` and declares no keys. There is none where only the
/// program's own code knows what is valid.
pub(super) fn sample(graph: &Graph, field: FieldId, ty: TypeId) -> Option<Json> {
    sample_within(graph, field, ty, &mut Vec::new())
}

/// `tried` holds the untagged enums that are being tried or have no sample, since one may hold itself.
fn sample_within(
    graph: &Graph,
    field: FieldId,
    ty: TypeId,
    tried: &mut Vec<EnumId>,
) -> Option<Json> {
    let kind = &graph[ty].kind;
    let choices = graph.choices(field, ty);
    let choice = choices
        .iter()
        .find(|choice| choice.deprecated().is_none())
        .or(choices.first());
    let (least, most) = graph.length_of(field, ty);
    let count = |usual: usize| {
        usual
            .min(most.unwrap_or(usize::MAX))
            .max(least.unwrap_or(0))
            .min(LONGEST)
    };
    if let Some(choice) = choice.filter(|_| graph.innermost(ty) == ty) {
        return Some(Json::text(choice.name()));
    }
    Some(match kind {
        Kind::Bool => Json::bare(&true),
        Kind::Number(numeric) => number(graph, field, *numeric)?,
        Kind::Text if graph[ty].is_checked() => return None,
        Kind::Text | Kind::Any => {
            let of_length = |word: &str| word.chars().cycle().take(count(word.len())).collect();
            let mut candidates = TEXTS.into_iter().map(of_length);
            Json::Text(candidates.find(|text: &String| is_accepted(graph, field, text))?)
        }
        // The schema does not know what such a type reads, but its key may say so.
        Kind::Parsed(_) if names_a_url(&graph[field].name) && is_accepted(graph, field, URL) => {
            Json::text(URL)
        }
        Kind::Char => Json::text("x"),
        Kind::Path => {
            let mut candidates = ["/path/to/example", "."].into_iter();
            Json::text(candidates.find(|text| is_accepted(graph, field, text))?)
        }
        Kind::Address(address) => Json::text(match address {
            Address::Ip | Address::Ipv4 => "127.0.0.1",
            Address::Ipv6 => "::1",
            Address::Socket | Address::SocketV4 => "127.0.0.1:8080",
            Address::SocketV6 => "[::1]:8080",
        }),
        Kind::Set(_) | Kind::Map(_) if count(1) > 1 => return None,
        Kind::List(item) | Kind::Set(item) => {
            Json::List(vec![sample_within(graph, field, *item, tried)?; count(1)])
        }
        Kind::Tuple(items) => {
            let items = items
                .iter()
                .map(|&item| sample_within(graph, field, item, tried));
            Json::List(items.collect::<Option<_>>()?)
        }
        Kind::Map(item) => Json::object(vec![(WORD, sample_within(graph, field, *item, tried)?)]),
        Kind::Enum(id) if graph[*id].tagging == Tagging::Untagged && !tried.contains(id) => {
            tried.push(*id);
            let mut payloads = graph[*id].payloads();
            let found = payloads
                .find_map(|payload| sample_within(graph, payload, graph[payload].ty, tried))?;
            tried.retain(|own| own != id);
            found
        }
        _ => return None,
    })
}

/// Whether a text surely passes the field's rules. Code is never asked, since an imported schema lacks
/// it and must give the same template.
#[cfg_attr(
    not(feature = "regex"),
    allow(unused_variables, reason = "only a pattern looks at the text")
)]
fn is_accepted(graph: &Graph, field: FieldId, text: &str) -> bool {
    let rules = graph[field].rules();
    #[cfg(feature = "regex")]
    if rules
        .pattern
        .as_ref()
        .is_some_and(|pattern| !pattern.matches(text))
    {
        return false;
    }
    rules.checks.is_empty()
}

fn names_a_url(key: &str) -> bool {
    let last_word = &key[name::last_word_start(key)..];
    ["url", "urls", "uri", "uris"]
        .iter()
        .any(|word| last_word.eq_ignore_ascii_case(word))
}

/// A round number if the range has it, and else one of the range's ends.
fn number(graph: &Graph, field: FieldId, numeric: Numeric) -> Option<Json> {
    let (range, unit) = (graph[field].rules().range, graph[field].unit);
    let usual = match numeric {
        Numeric::Integer(_) => "1",
        Numeric::Float32 | Numeric::Float64 => "1.0",
        Numeric::Duration => "30s",
        Numeric::Size => "1MiB",
    };
    let ends = range
        .iter()
        .flat_map(|range| [range.start, range.end])
        .flatten();
    let ends = ends.map(|end| numeric.write(end, unit));
    let is_valid = |number: Number| range.is_none_or(|range| range.contains(number));
    let mut candidates = [usual.to_owned()]
        .into_iter()
        .chain(ends)
        .chain(["0".into(), "-1".into()]);
    let found = candidates.find(|text| numeric.read(text, unit).is_ok_and(is_valid))?;
    Some(Json::scalar(&found))
}
