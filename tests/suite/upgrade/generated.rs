//! Random schemas, changes to them, and inputs for them. The names are few, so that they often meet.

use config_def::{EnumDef, KeyDef, Schema, SchemaBuilder, TypeDef, VariantDef};
use fastrand::Rng;
use serde_json::{Value as Json, json};
use std::time::Duration;

const NAMES: &[&str] = &["a", "b", "c", "a_b", "b_a", "b.c", "wait_ms"];
const VARIANTS: &[&str] = &["x", "y", "x_a", "xa", "z"];
const TEXTS: &[&str] = &[
    "x", "X", "XA", "1", "300", "true", "1.5", "2s", "x,y", "a=1",
];

#[derive(Clone, Debug)]
pub enum Shape {
    /// The place of its type in `scalar`.
    Scalar(usize),
    List(Box<Shape>),
    Map(Box<Shape>),
    Section(Vec<Key>),
    /// With the place of its tagging in `enumeration`.
    Enum(usize, Vec<Variant>),
    /// The whole configuration again.
    Root,
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub names: Vec<&'static str>,
    pub data: Option<Shape>,
}

#[derive(Clone, Debug)]
pub struct Key {
    /// The name and the aliases. A flattened key has none.
    pub names: Vec<&'static str>,
    pub shape: Shape,
    pub optional: bool,
    pub default: Option<Json>,
    /// The places of the attributes in `with_attribute`.
    pub attributes: Vec<usize>,
}

const SCALARS: usize = 7;
pub const ATTRIBUTES: usize = 12;
pub const UNTAGGED: usize = 3;

fn scalar(place: usize) -> (TypeDef, Vec<Json>) {
    match place {
        0 => (
            TypeDef::of::<u8>(),
            vec![json!(0), json!(1), json!("7"), json!(200)],
        ),
        1 => (
            TypeDef::of::<i32>(),
            vec![json!(-1), json!(1), json!(300), json!("0x10")],
        ),
        2 => (TypeDef::of::<f64>(), vec![json!(1), json!(1.5), json!(300)]),
        3 => (
            TypeDef::of::<bool>(),
            vec![json!(true), json!("no"), json!(1)],
        ),
        4 => (
            TypeDef::of::<Duration>(),
            vec![json!("2s"), json!("0s"), json!(5)],
        ),
        _ => (
            TypeDef::of::<String>(),
            TEXTS
                .iter()
                .map(|it| json!(it))
                .chain([json!(1), json!(true)])
                .collect(),
        ),
    }
}

fn with_attribute(key: KeyDef, place: usize) -> KeyDef {
    match place {
        0 => key.range(1..),
        1 => key.range(..100),
        2 => key.length(1..),
        3 => key.length(..=2),
        4 => key.one_of(["x", "1"]),
        5 => key.one_of(["X"]),
        6 => key.ignore_case(true),
        7 => key.ignore_case(false),
        8 => key.merge_append(),
        9 => key.merge_replace(),
        10 => key.unit("s"),
        _ => key.none(0),
    }
}

fn pick<T: Copy>(random: &mut Rng, all: &[T]) -> T {
    all[random.usize(..all.len())]
}

impl Shape {
    pub fn random(random: &mut Rng, depth: usize) -> Self {
        let inner = |random: &mut Rng| Box::new(Self::random(random, depth - 1));
        match random.u8(..if depth == 0 { 4 } else { 12 }) {
            0..4 => Self::Scalar(random.usize(..SCALARS)),
            4 => Self::List(inner(random)),
            5 | 6 => Self::Map(inner(random)),
            7 | 8 => Self::section(random, depth - 1),
            9 | 10 => {
                let tagging = random.usize(..=UNTAGGED);
                let variants =
                    (0..random.usize(1..3)).map(|_| Variant::random(random, tagging, depth - 1));
                Self::Enum(tagging, variants.collect())
            }
            _ => Self::Root,
        }
    }

    pub fn section(random: &mut Rng, depth: usize) -> Self {
        Self::Section(
            (0..random.usize(1..4))
                .map(|_| Key::random(random, depth))
                .collect(),
        )
    }

    /// The schema of a section, unless that has a mistake such as two keys of one name.
    pub fn schema(&self) -> Option<Schema> {
        let Self::Section(keys) = self else {
            return None;
        };
        section("Root", keys).env_prefix("APP").build().ok()
    }

    fn def(&self) -> TypeDef {
        match self {
            Self::Scalar(place) => scalar(*place).0,
            Self::List(item) => TypeDef::list(item.def()),
            Self::Map(entry) => TypeDef::map(entry.def()),
            Self::Section(keys) => section("Inner", keys).into(),
            Self::Enum(tagging, variants) => enumeration(*tagging)
                .variants(variants.iter().map(Variant::def))
                .into(),
            Self::Root => TypeDef::named("Root"),
        }
    }

    /// A value that is likely to be valid. `root` is what [`Self::Root`] stands for.
    pub fn value(&self, random: &mut Rng, root: &Self, depth: usize) -> Json {
        let count = if depth > 4 { 0 } else { random.usize(..3) };
        match self {
            Self::Scalar(place) => random.choice(scalar(*place).1).unwrap(),
            Self::List(item) => (0..count)
                .map(|_| item.value(random, root, depth + 1))
                .collect(),
            Self::Map(entry) => (0..count)
                .map(|_| (pick(random, NAMES), entry.value(random, root, depth + 1)))
                .collect(),
            Self::Root if depth > 6 => Json::Null,
            Self::Root => root.value(random, root, depth + 1),
            Self::Section(keys) => {
                let mut table = serde_json::Map::new();
                for key in keys {
                    let may_be_absent = key.optional || key.default.is_some();
                    if random.u8(..8) < if may_be_absent { 4 } else { 1 } {
                        continue;
                    }
                    let is_null = key.optional && random.u8(..8) == 0;
                    match (
                        random.choice(&key.names),
                        key.shape.value(random, root, depth + 1),
                    ) {
                        (None, Json::Object(inner)) => table.extend(inner),
                        (None, _) => {}
                        (Some(name), value) => {
                            _ = table
                                .insert(name.to_string(), if is_null { Json::Null } else { value })
                        }
                    }
                }
                table.into()
            }
            Self::Enum(tagging, variants) => {
                let variant = random.choice(variants).unwrap();
                let name = pick(random, &variant.names);
                let name = if random.bool() {
                    name.to_uppercase()
                } else {
                    name.into()
                };
                match (
                    *tagging,
                    variant
                        .data
                        .as_ref()
                        .map(|data| data.value(random, root, depth + 1)),
                ) {
                    (0 | UNTAGGED, None) => json!(name),
                    (0, Some(data)) => json!({name: data}),
                    (UNTAGGED, Some(data)) => data,
                    // Another layer may give the tag.
                    (1, Some(data)) if random.u8(..4) == 0 => data,
                    (1, Some(Json::Object(mut keys))) => {
                        keys.insert("type".into(), json!(name));
                        keys.into()
                    }
                    (2, Some(data)) => json!({"type": name, "with": data}),
                    _ => json!({"type": name}),
                }
            }
        }
    }
}

fn enumeration(tagging: usize) -> EnumDef {
    let def = EnumDef::new("Enum");
    match tagging {
        0 => def,
        1 => def.tag("type"),
        2 => def.tag_and_content("type", "with"),
        _ => def.untagged(),
    }
}

fn section(name: &str, keys: &[Key]) -> SchemaBuilder {
    keys.iter().fold(Schema::builder(name), |builder, key| {
        builder.define(key.def())
    })
}

impl Variant {
    pub fn random(random: &mut Rng, tagging: usize, depth: usize) -> Self {
        let data = (random.u8(..4) > 0).then(|| match tagging {
            1 => Shape::section(random, depth),
            _ => Shape::random(random, depth),
        });
        Self {
            names: vec![Self::random_name(random)],
            data,
        }
    }

    pub fn random_name(random: &mut Rng) -> &'static str {
        pick(random, VARIANTS)
    }

    fn def(&self) -> VariantDef {
        let def = self.names[1..]
            .iter()
            .fold(VariantDef::new(self.names[0]), |def, alias| {
                def.alias(*alias)
            });
        self.data.iter().fold(def, |def, data| def.data(data.def()))
    }
}

impl Key {
    pub fn random(random: &mut Rng, depth: usize) -> Self {
        let shape = Shape::random(random, depth);
        let can_flatten = matches!(
            shape,
            Shape::Section(_) | Shape::Map(_) | Shape::Enum(1 | 2, _)
        );
        let is_flattened = can_flatten && random.u8(..4) == 0;
        let mut key = Self {
            names: Vec::from_iter((!is_flattened).then(|| Self::random_name(random))),
            optional: matches!(shape, Shape::Root) || random.bool(),
            shape,
            default: None,
            attributes: Vec::new(),
        };
        if random.u8(..4) == 0 {
            key.choose_default(random);
        }
        // Most attributes do not fit the type, so a few are tried.
        for _ in 0..random.usize(..5) {
            key.attributes.push(random.usize(..ATTRIBUTES));
            if Shape::Section(vec![key.clone()]).schema().is_none() {
                key.attributes.pop();
            }
        }
        key
    }

    pub fn random_name(random: &mut Rng) -> &'static str {
        pick(random, NAMES)
    }

    pub fn choose_default(&mut self, random: &mut Rng) {
        self.default = Some(self.shape.value(random, &Shape::Section(Vec::new()), 0))
            .filter(|_| !holds_root(&self.shape));
    }

    fn def(&self) -> KeyDef {
        let ty = if self.optional {
            TypeDef::optional(self.shape.def())
        } else {
            self.shape.def()
        };
        let mut def = match &self.names[..] {
            [] => KeyDef::flattened(ty),
            [name, aliases @ ..] => aliases
                .iter()
                .fold(KeyDef::new(*name, ty), |def, alias| def.alias(*alias)),
        };
        if let Some(default) = &self.default {
            def = def.default_value(
                config_def::Value::parse(config_def::Format::Json, &default.to_string()).unwrap(),
            );
        }
        self.attributes
            .iter()
            .fold(def, |def, &place| with_attribute(def, place))
    }
}

fn holds_root(shape: &Shape) -> bool {
    format!("{shape:?}").contains("Root")
}
