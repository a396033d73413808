//! A field of a struct shows as any declared key does, and text in a map stays hidden.

use super::{load, root};
use config_def::{ConfigDef, Secret};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Client {
    #[serde(alias = "server")]
    host: String,
    password: String,
    max_tokens: u32,
    seed: Secret<String>,
    headers: BTreeMap<String, String>,
    peers: BTreeMap<String, std::net::IpAddr>,
    store: Option<Store>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(tag = "type")]
enum Store {
    Bucket {
        region: String,
        labels: BTreeMap<String, String>,
    },
    Vault {
        phrase: Secret<String>,
        port: u16,
    },
}
root!(Settings: Client);

fn explain(toml: &str) -> String {
    let loader = Settings::loader().text("a.toml", toml);
    loader
        .env_from([("APP_IT_MAX_TOKENS", "9")])
        .resolve()
        .unwrap()
        .explain()
}

#[test]
fn explain_shows_plain_fields_with_their_origins() {
    let explained = explain(
        "[it]\nserver = 'db.internal'\nmax_tokens = 1\npassword = 'swordfish'\nseed = 'marlin'\nheaders.x = 'tuna'",
    );
    let expected = "\
it.host = db.internal (file: a.toml:2:10)
it.max_tokens = 9 (environment: APP_IT_MAX_TOKENS)
    overrides 1 (file: a.toml:3:14)
it.password = [hidden] (file: a.toml:4:12)
it.seed = [hidden] (file: a.toml:5:8)
it.headers.x = [hidden] (file: a.toml:6:13)
";
    assert_eq!(explained, expected);
}

#[test]
fn explain_shows_only_the_tag_of_a_tagged_enum() {
    let bucket = explain("[it.store]\ntype = 'Bucket'\nregion = 'north'\nlabels.a = 'tuna'");
    for line in [
        "it.store.type = Bucket",
        "it.store.region = [hidden]",
        "it.store.labels.a = [hidden]",
    ] {
        assert!(bucket.contains(line), "{bucket}");
    }
    let vault = explain("[it.store]\ntype = 'Vault'\nphrase = 'marlin'\nport = 1");
    assert!(vault.contains("it.store.phrase = [hidden]"), "{vault}");
}

#[test]
fn an_error_quotes_a_field_but_no_entry_and_no_secret() {
    let error = |toml| {
        load::<Settings>("a.toml", toml, &[])
            .unwrap_err()
            .to_string()
    };
    assert!(error("it.host = ['north']\nit.store.type = 'Disk'").contains("Disk"));
    for toml in [
        "it.peers.a = 'marlin'",
        "it.seed = ['marlin']",
        "it.password = ['marlin']",
        "it.store = { type = 'Vault', phrase = ['marlin'], port = 1 }",
        "it.store = { type = 'Vault', phrase = 'marlin', port = -1 }",
    ] {
        assert!(!error(toml).contains("marlin"), "{}", error(toml));
    }
}

#[test]
fn a_secret_of_the_secrecy_crate_is_hidden_whatever_its_key() {
    #[derive(Deserialize)]
    struct Wallet {
        words: Option<secrecy::SecretString>,
    }
    #[derive(ConfigDef)]
    #[config(serde)]
    struct Bank {
        wallet: Wallet,
    }
    let resolved = Bank::loader()
        .text("a.toml", "wallet.words = 'marlin'")
        .resolve()
        .unwrap();
    assert!(resolved.wallet.words.is_some());
    assert!(resolved.explain().starts_with("wallet.words = [hidden]"));
}

#[test]
#[expect(dead_code, reason = "only loaded")]
fn a_secret_that_serde_copies_or_a_newtype_wraps_is_hidden() {
    use secrecy::{SecretBox, SecretString};
    #[derive(Deserialize)]
    struct Words {
        words: SecretString,
        number: Option<SecretBox<u32>>,
    }
    #[derive(Deserialize)]
    #[serde(tag = "type")]
    enum Tagged {
        Paper(Words),
    }
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Short(SecretString),
        List(Vec<SecretString>),
        Long(Words),
    }
    #[derive(Deserialize)]
    struct Flattening {
        #[serde(flatten)]
        inner: Words,
    }
    #[derive(Deserialize)]
    struct Newtype(SecretString);
    #[derive(Deserialize)]
    struct Wallet {
        name: Option<Box<str>>,
        tagged: Option<Tagged>,
        untagged: Option<Untagged>,
        flat: Option<Flattening>,
        wrapped: Option<Newtype>,
    }
    #[derive(ConfigDef)]
    #[config(serde)]
    struct Bank {
        wallet: Wallet,
    }
    for line in [
        "tagged = { type = 'Paper', words = 'marlin', number = 4711 }",
        "untagged = 'marlin'",
        "untagged = ['marlin']",
        "untagged.words = 'marlin'",
        "flat.words = 'marlin'",
        "wrapped = 'marlin'",
    ] {
        let toml = format!("[wallet]\nname = 'tuna'\n{line}");
        let loader = Bank::loader().text("a.toml", &toml).text("b.toml", &toml);
        let resolved = loader.resolve().unwrap();
        let shown = format!(
            "{resolved:?} {:?} {:?}",
            resolved.pairs(),
            loader.validate()
        );
        assert!(shown.contains("wallet.name = tuna"), "{shown}");
        assert!(
            !shown.contains("marlin") && !shown.contains("4711"),
            "{shown}"
        );
    }
}

#[test]
fn the_names_in_a_secret_map_are_hidden_too() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Access {
        users: Secret<BTreeMap<String, String>>,
    }
    root!(Gate: Access);
    let loader = Gate::loader().text("a.toml", "it.users.tulip = 'ann'");
    let explained = loader.resolve().unwrap().explain();
    assert!(explained.starts_with("it.users.[hidden] = "), "{explained}");
}

#[test]
fn no_origin_shows_the_names_of_a_secret_map() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Access {
        users: Secret<BTreeMap<String, u8>>,
    }
    root!(Gate: Access);
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(tag = "type")]
    enum Buffered {
        Open(Access),
    }
    root!(Door: Buffered);
    let door = |value| {
        Door::loader().text(
            "a.toml",
            format!("it.type = 'Open'\nit.users.tulip = {value}"),
        )
    };
    let from_variable = |value| Gate::loader().env_from([("APP_IT_USERS_TULIP", value)]);
    let from_file = |text| Gate::loader().text("a.toml", text);
    let failure = |loader: config_def::Loader<Gate>| loader.load().unwrap_err().to_string();
    let explained = from_variable("1").resolve().unwrap().explain();
    assert!(explained.contains("APP_IT_USERS_[hidden]"), "{explained}");
    for shown in [
        explained,
        door("1").resolve().unwrap().explain(),
        door("'x'").load().unwrap_err().to_string(),
        failure(from_variable("x")),
        failure(from_file("[it.users]\ntulip = 'x'")),
        failure(from_file("it.users.tulip = 'x'")),
        failure(Gate::loader().text("a.properties", "it.users.tulip = x")),
    ] {
        assert!(!shown.to_lowercase().contains("tulip"), "{shown}");
    }
}

#[test]
fn text_in_place_of_a_table_is_hidden() {
    root!(Root: Client);
    for variable in [
        ("APP_IT", "tulip"),
        ("APP_IT", r#"{"seed":tulip}"#),
        ("APP_IT_HEADERS", "tulip"),
    ] {
        let error = load::<Root>("a.toml", "", &[variable]).unwrap_err();
        assert!(!error.to_string().contains("tulip"), "{error}");
    }
}

#[test]
fn a_newtype_around_a_secret_map_hides_its_names_in_a_buffer() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Users(BTreeMap<String, u8>);
    #[derive(Debug, PartialEq, Deserialize)]
    struct Word(String);
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(tag = "type")]
    enum Access {
        Listed { users: Secret<Users> },
        Shared { word: Secret<Word> },
    }
    root!(Root: Access);
    let explain = |text| {
        Root::loader()
            .text("a.yaml", text)
            .resolve()
            .unwrap()
            .explain()
    };
    let listed = explain("it: {type: Listed, users: {tulip: 1}}");
    assert!(!listed.contains("tulip"), "{listed}");
    let shared = explain("it: {type: Shared, word: tulip}");
    assert!(
        shared.contains("it.word") && !shared.contains("tulip"),
        "{shared}"
    );
}
