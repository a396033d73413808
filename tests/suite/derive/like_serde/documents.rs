//! Generates documents from a description of what a type accepts.

use fastrand::Rng;
use serde_json::{Map, Value, json};

#[derive(Clone)]
pub enum Form {
    /// One of these values.
    OneOf(Vec<Value>),
    List(Box<Form>),
    /// A table whose names users choose.
    Entries(Box<Form>),
    /// A table with most of these keys. A key may list several names, with `|` between them.
    Keys(Vec<(&'static str, Form)>),
    Tuple(Vec<Form>),
    Either(Vec<Form>),
}

pub fn words(words: &str) -> Form {
    Form::OneOf(words.split('|').map(Value::from).collect())
}

pub fn text() -> Form {
    words("plain|007|true|1.50|| padded |a,b|null|5s")
}

pub fn number() -> Form {
    Form::OneOf(vec![json!(0), json!(1), json!(42), json!(255)])
}

pub fn float() -> Form {
    Form::OneOf(vec![json!(0.5), json!(-2.25), json!(3)])
}

pub fn boolean() -> Form {
    Form::OneOf(vec![json!(true), json!(false)])
}

pub fn list(item: Form) -> Form {
    Form::List(Box::new(item))
}

pub fn entries(value: Form) -> Form {
    Form::Entries(Box::new(value))
}

pub fn keys<const N: usize>(keys: [(&'static str, Form); N]) -> Form {
    Form::Keys(keys.into())
}

pub fn either<const N: usize>(forms: [Form; N]) -> Form {
    Form::Either(forms.into())
}

pub fn or_null(form: Form) -> Form {
    either([form.clone(), form, Form::OneOf(vec![Value::Null])])
}

impl Form {
    /// A document with known keys only, and values of the right types.
    pub fn generate(&self, rng: &mut Rng) -> Value {
        match self {
            Self::OneOf(values) => rng.choice(values).unwrap().clone(),
            Self::List(item) => (0..rng.u8(..3)).map(|_| item.generate(rng)).collect(),
            Self::Tuple(items) => items.iter().map(|item| item.generate(rng)).collect(),
            Self::Either(forms) => rng.choice(forms).unwrap().generate(rng),
            Self::Entries(value) => {
                let names = &["north", "South", "x.y"][..rng.usize(..4)];
                names
                    .iter()
                    .map(|&name| (name, value.generate(rng)))
                    .collect()
            }
            Self::Keys(keys) => {
                let mut table = Map::new();
                for (names, form) in keys {
                    if rng.u8(..6) > 0 {
                        let name = rng.choice(names.split('|').collect::<Vec<_>>()).unwrap();
                        table.insert(name.into(), form.generate(rng));
                    }
                }
                Value::Object(table)
            }
        }
    }
}

/// Makes one mistake somewhere in a document.
pub fn spoil(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Array(items) if !items.is_empty() && rng.u8(..4) > 0 => {
            let index = rng.usize(..items.len());
            spoil(&mut items[index], rng);
        }
        Value::Object(table) if !table.is_empty() && rng.u8(..8) > 0 => {
            let key = rng.choice(table.keys()).unwrap().clone();
            match rng.u8(..6) {
                0 => _ = table.insert("stray".into(), json!(1)),
                1 => {
                    let value = table.remove(&key).unwrap();
                    table.insert(respelled(&key, rng), value);
                }
                _ => spoil(&mut table[&key], rng),
            }
        }
        Value::String(text) if rng.bool() => *text = respelled(text, rng),
        Value::Number(_) | Value::Bool(_) if rng.bool() => *value = json!(value.to_string()),
        _ => {
            let others = json!([null, "", "a", 7, 1.5, true, [], [1], ["a"], {}, { "a": 1 }]);
            *value = rng.choice(others.as_array().unwrap()).unwrap().clone();
        }
    }
}

fn respelled(name: &str, rng: &mut Rng) -> String {
    match rng.u8(..4) {
        0 => name.to_uppercase(),
        1 => name.to_lowercase(),
        2 => name.replace('-', "_"),
        _ => name.replace('_', "-"),
    }
}
