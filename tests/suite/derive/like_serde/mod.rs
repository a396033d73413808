//! A type with `#[config(serde)]` gives the value that serde gives, or an error.

mod documents;
mod dropping;
mod enums;
mod structs;

use config_def::ConfigDef;
use documents::{Form, spoil};
use fastrand::Rng;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::fmt::Debug;

const DOCUMENTS: u64 = 200;

/// The document in each format that can hold it, with what serde reads from that.
fn renderings<T: DeserializeOwned>(document: &Value) -> Vec<(&'static str, String, Option<T>)> {
    let (json, yaml) = (
        document.to_string(),
        serde_yaml::to_string(document).unwrap(),
    );
    let mut all = vec![
        ("a.json", json.clone(), serde_json::from_str(&json).ok()),
        ("a.yaml", yaml.clone(), serde_yaml::from_str(&yaml).ok()),
    ];
    if let Ok(toml) = toml::to_string(document) {
        all.push(("a.toml", toml.clone(), toml::from_str(&toml).ok()));
    }
    all
}

/// Compares the two readers on generated documents, and on the same documents with mistakes.
#[track_caller]
fn agrees<T: ConfigDef + DeserializeOwned + PartialEq + Debug>(form: &Form) {
    let mut compared = 0;
    for seed in 0..DOCUMENTS {
        let rng = &mut Rng::with_seed(seed);
        let mut document = form.generate(rng);
        for mistakes in 0..3 {
            let mut texts = renderings::<T>(&document);
            if mistakes > 0 {
                let bare = texts[1].1.replace(": null\n", ":\n");
                texts.push(("a.yaml", bare.clone(), serde_yaml::from_str(&bare).ok()));
            }
            for (name, text, expected) in texts {
                let Some(expected) = expected else { continue };
                match T::loader().text(name, &text).on_warning(|_| ()).load() {
                    Ok(loaded) => assert_eq!(loaded, expected, "seed {seed}, {name}:\n{text}"),
                    Err(error) => assert!(mistakes > 0, "seed {seed}, {name}:\n{text}\n{error}"),
                }
                compared += u64::from(mistakes == 0);
            }
            spoil(&mut document, rng);
        }
    }
    assert!(
        compared > DOCUMENTS / 2,
        "serde read only {compared} documents"
    );
}

/// Declares types that both readers read.
macro_rules! both {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Deserialize, config_def::ConfigDef)]
        #[config(serde)]
        $item
    )*};
}
use both;
