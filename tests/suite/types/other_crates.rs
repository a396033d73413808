//! The types of `secrecy` and `indexmap`, and this crate's types under serde.

use config_def::{ByteSize, ConfigDef, RelativePath, Secret, key};
use indexmap::{IndexMap, IndexSet};
use secrecy::{ExposeSecret, SecretBox, SecretSlice, SecretString};
use serde::Deserialize;
use std::path::Path;

fn no_space(text: &str) -> Result<(), String> {
    match text.contains(' ') {
        true => Err(format!("{text} has a space")),
        false => Ok(()),
    }
}

#[derive(Debug, ConfigDef)]
struct Vault {
    #[config(validate = no_space)]
    word: SecretString,
    pin: Option<SecretBox<u32>>,
    bytes: Option<SecretSlice<u8>>,
}

#[test]
fn the_types_of_secrecy_are_read_and_never_shown() {
    let loader = Vault::loader().key_values(["word=tulip", "pin=4711", "bytes=201,202"]);
    let vault = loader.resolve().unwrap();
    assert_eq!(vault.word.expose_secret(), "tulip");
    assert_eq!(*vault.pin.as_ref().unwrap().expose_secret(), 4711);
    assert_eq!(vault.bytes.as_ref().unwrap().expose_secret(), [201, 202]);
    let dump = vault.explain().to_string();
    assert!(
        ["tulip", "4711", "201"].iter().all(|it| !dump.contains(it)),
        "{dump}"
    );

    let error = loader.set(key!(Vault.word), "red rose").load().unwrap_err();
    assert_eq!(error.problems()[0].key(), Some("word"));
    assert!(!error.to_string().contains("rose"), "{error}");
}

#[derive(Debug, ConfigDef)]
struct Pipeline {
    steps: IndexMap<String, u8>,
    #[config(default = [])]
    tags: IndexSet<String>,
}

#[test]
fn an_entry_keeps_the_place_where_the_weakest_source_has_it() {
    let pipeline = Pipeline::loader()
        .text(
            "app.toml",
            "tags = ['z', 'a', 'z']\nsteps = { z = 1, m = 2, a = 3 }",
        )
        .key_values(["steps.b=4", "steps.z=5"])
        .load()
        .unwrap();
    let steps: Vec<_> = pipeline
        .steps
        .iter()
        .map(|(name, n)| (&**name, *n))
        .collect();
    assert_eq!(steps, [("z", 5), ("m", 2), ("a", 3), ("b", 4)]);
    assert!(pipeline.tags.iter().eq(["z", "a"]));
}

#[derive(Debug, Deserialize)]
struct Plain {
    password: Secret<String>,
    sizes: Vec<ByteSize>,
    cert: RelativePath,
}

#[test]
fn serde_reads_secrets_sizes_and_paths() {
    let text = r#"{"password": "tulip", "sizes": [512, "2KiB"], "cert": "c.pem"}"#;
    let plain: Plain = serde_json::from_str(text).unwrap();
    assert_eq!(plain.password.expose(), "tulip");
    assert_eq!(plain.sizes, [ByteSize::new(512), ByteSize::new(2048)]);
    assert_eq!(&*plain.cert, Path::new("c.pem"));

    assert!(serde_json::from_str::<ByteSize>(r#""2M""#).is_err());
    assert!(serde_json::from_str::<ByteSize>("-1").is_err());
    let error = serde_json::from_str::<Secret<String>>("123456").unwrap_err();
    assert!(!error.to_string().contains("123456"), "{error}");
}

#[test]
fn an_rc_or_a_boxed_slice_holds_a_parsed_type() {
    #[derive(ConfigDef)]
    struct Mirrors {
        #[config(default = "http://a/")]
        main: std::rc::Rc<url::Url>,
        #[config(length = 1..)]
        others: Box<[url::Url]>,
    }
    let loader = Mirrors::loader().key_values(["others=http://b/,http://c/"]);
    let Mirrors { main, others } = loader.load().unwrap();
    assert_eq!(
        [main.as_str(), others[1].as_str()],
        ["http://a/", "http://c/"]
    );
}
