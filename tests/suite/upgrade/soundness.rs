//! Holds the diff to its word: where it says `Compatible`, every input that loaded loads to the same values.

use super::generated::{ATTRIBUTES, Key, Shape, UNTAGGED, Variant};
use config_def::{Impact, Loader, ProblemKind, Schema, Value};
use fastrand::Rng;
use serde_json::Value as Json;
use std::collections::BTreeMap;

/// What a renamed key or variant is called. It keeps its old name as an alias.
const RENAMED: &str = "renamed";

/// What a change does to the result even if it is compatible.
#[derive(Debug, Default)]
struct Effect {
    /// The name that reads as [`RENAMED`] now.
    renamed: Option<&'static str>,
    /// A key is new, and its defaults are new values.
    adds_key: bool,
}

/// Makes one random change at or below a shape.
fn mutate(shape: &mut Shape, random: &mut Rng, effect: &mut Effect) {
    let goes_deeper = random.u8(..3) > 0;
    match shape {
        Shape::List(inner) | Shape::Map(inner) if goes_deeper => mutate(inner, random, effect),
        Shape::Section(keys) if goes_deeper && !keys.is_empty() => {
            let at = random.usize(..keys.len());
            mutate_key(&mut keys[at], random, effect);
        }
        Shape::Section(keys) if random.u8(..8) == 0 => _ = keys.pop(),
        Shape::Section(keys) => {
            effect.adds_key = true;
            let depth = random.usize(..2);
            keys.insert(random.usize(..=keys.len()), Key::random(random, depth));
        }
        Shape::Enum(tagging, variants) => {
            let at = random.usize(..variants.len());
            match (random.u8(..8), &mut variants[at]) {
                (
                    0..3,
                    Variant {
                        data: Some(data), ..
                    },
                ) => mutate(data, random, effect),
                (3, variant) => variant.names.push(Variant::random_name(random)),
                (4, variant) if effect.renamed.is_none() => {
                    effect.renamed = Some(variant.names[0]);
                    variant.names.insert(0, RENAMED);
                }
                (5, _) => variants.reverse(),
                _ => variants.insert(
                    random.usize(..=variants.len()),
                    Variant::random(random, *tagging, 1),
                ),
            }
        }
        _ if random.bool() => *shape = Shape::random(random, 0),
        _ => {
            let old = Variant {
                names: vec!["old"],
                data: Some(shape.clone()),
            };
            *shape = Shape::Enum(UNTAGGED, vec![old, Variant::random(random, UNTAGGED, 1)]);
        }
    }
}

fn mutate_key(key: &mut Key, random: &mut Rng, effect: &mut Effect) {
    match random.u8(..14) {
        0 => key.optional ^= true,
        1 => key.choose_default(random),
        2 => key.attributes.push(random.usize(..ATTRIBUTES)),
        3 => _ = key.attributes.pop(),
        4 if !key.names.is_empty() => key.names.push(Key::random_name(random)),
        // The canonical text of `wait_ms` would change with its unit.
        5 if effect.renamed.is_none()
            && key.names.first().is_some_and(|name| *name != "wait_ms") =>
        {
            effect.renamed = Some(key.names[0]);
            key.names.insert(0, RENAMED);
        }
        _ => mutate(&mut key.shape, random, effect),
    }
}

fn flatten(value: &Json, key: &str, pairs: &mut Vec<(String, String)>) {
    let below = |step: &str| {
        if key.is_empty() {
            step.to_owned()
        } else {
            format!("{key}.{step}")
        }
    };
    match value {
        Json::Object(table) => table
            .iter()
            .for_each(|(name, value)| flatten(value, &below(name), pairs)),
        Json::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(at, item)| flatten(item, &below(&at.to_string()), pairs)),
        Json::String(text) => pairs.push((key.into(), text.clone())),
        Json::Null => {}
        other => pairs.push((key.into(), other.to_string())),
    }
}

/// Adds each value as a source: a nested file, a flat file, or variables.
fn with_sources(schema: &Schema, sources: &[(u8, Json)]) -> Loader<Value> {
    sources
        .iter()
        .fold(schema.loader(), |loader, (form, value)| {
            let mut pairs = Vec::new();
            flatten(value, "", &mut pairs);
            let lines = pairs.iter().map(|(key, text)| format!("{key}={text}\n"));
            let variables = pairs.iter().map(|(key, text)| {
                (
                    format!("APP_{}", key.replace('.', "_").to_uppercase()),
                    text,
                )
            });
            match form {
                0 => loader.text("app.json", value.to_string()),
                1 => loader.text("app.properties", String::from_iter(lines)),
                _ => loader.env_from(Vec::from_iter(variables)),
            }
        })
}

/// Each text of a value by the steps that lead to it, with old names in place of new ones.
fn texts(value: &Value, effect: &Effect, path: Vec<String>, found: &mut BTreeMap<String, String>) {
    let old = |text: &str| {
        effect
            .renamed
            .filter(|_| text == RENAMED)
            .unwrap_or(text)
            .to_owned()
    };
    let below = |step: String| {
        path.iter()
            .cloned()
            .chain([step.replace(RENAMED, effect.renamed.unwrap_or(RENAMED))])
            .collect()
    };
    match value {
        Value::Map(entries) => entries
            .iter()
            .for_each(|(name, it)| texts(it, effect, below(name.clone()), found)),
        Value::List(items) => items
            .iter()
            .enumerate()
            .for_each(|(at, it)| texts(it, effect, below(at.to_string()), found)),
        // An integer may have become a float, and a duration may have got seconds as its unit.
        Value::Text(text) => {
            _ = found.insert(
                path.join("."),
                old(text.trim_end_matches(".0").trim_end_matches('s')),
            )
        }
        Value::Null => {}
    }
}

/// Gives how many inputs were compared, or `None` if the diff promises nothing.
fn check(seed: u64) -> Option<usize> {
    let random = &mut Rng::with_seed(seed);
    let old_shape = Shape::section(random, 3);
    let (old, mut new_shape, mut effect) =
        (old_shape.schema()?, old_shape.clone(), Effect::default());
    for _ in 0..random.usize(1..3) {
        mutate(&mut new_shape, random, &mut effect);
    }
    let new = new_shape.schema()?;
    let export = new.export();
    assert_eq!(Schema::import(&export).unwrap().export(), export);
    let diff = old.diff(&new);
    if diff.impact() > Some(Impact::Compatible) || export == old.export() {
        return None;
    }
    let mut compared = 0;
    for _ in 0..40 {
        let sources: Vec<_> = (0..random.usize(1..4))
            .map(|_| (random.u8(..3), old_shape.value(random, &old_shape, 0)))
            .collect();
        // A variable that no key reads only warns, and a new key may well read it.
        let is_whole = |loaded: &config_def::Resolved<Value>| {
            loaded
                .warnings()
                .iter()
                .all(|it| it.kind() != ProblemKind::UnknownKey)
        };
        let Some(before) = with_sources(&old, &sources).resolve().ok().filter(is_whole) else {
            continue;
        };
        let story = || {
            format!(
                "seed {seed}\n{diff}{}{export}{}",
                old.export(),
                serde_json::json!(sources)
            )
        };
        let after = with_sources(&new, &sources)
            .resolve()
            .unwrap_or_else(|error| panic!("{}\n{error}", story()));
        let [mut was, mut is] = [BTreeMap::new(), BTreeMap::new()];
        texts(&before, &effect, Vec::new(), &mut was);
        texts(&after, &effect, Vec::new(), &mut is);
        is.retain(|path, _| was.contains_key(path) || !effect.adds_key);
        assert!(was == is, "{}\n{was:?}\n{is:?}", story());
        compared += 1;
    }
    Some(compared)
}

/// Seeds that give names which overlap in flattened and recursive maps. Few seeds do.
const HARD_SEEDS: [u64; 3] = [58_842, 62_966, 64_471];

#[test]
fn a_compatible_change_keeps_the_values_of_every_input() {
    let compared: Vec<usize> = (0..1500).chain(HARD_SEEDS).filter_map(check).collect();
    let inputs: usize = compared.iter().sum();
    assert!(
        compared.len() > 150 && inputs > 3000,
        "{} changes, {inputs} inputs",
        compared.len()
    );
}
