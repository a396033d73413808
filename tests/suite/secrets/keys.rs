//! A key's name decides whether its text may show at all.

use super::support::{assert_says, keeps, said};
use config_def::{ConfigDef, Secret, with};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[test]
fn keys_that_name_a_credential_are_hidden_in_every_dump() {
    #[derive(ConfigDef)]
    struct Names {
        encryption_key: String,
        db_pass: String,
        authorization: String,
        token_endpoint: String,
    }
    let keys = [
        "encryption_key",
        "db_pass",
        "authorization",
        "token_endpoint",
    ];
    let file = tempfile::Builder::new().suffix(".ini").tempfile().unwrap();
    let write =
        |value: &str| std::fs::write(&file, keys.map(|key| format!("{key}={value}\n")).concat());
    write("rose").unwrap();
    let loader = Names::loader().file(file.path());
    let live = loader.clone().watch().unwrap();
    let (sender, notices) = std::sync::mpsc::channel();
    live.on_change(move |changes| _ = sender.send(changes.to_string()));
    write("tulip").unwrap();
    live.reload().unwrap();

    let resolved = loader.resolve().unwrap();
    for text in [
        resolved.explain().to_string(),
        format!("{resolved:?}"),
        format!("{:?}", resolved.pairs()),
        serde_json::to_string(&loader.validate()).unwrap(),
        notices.recv().unwrap(),
    ] {
        assert_eq!(text.matches("tulip").count(), 1, "{text}");
    }
    assert!(
        resolved
            .explain()
            .to_string()
            .contains("token_endpoint = tulip")
    );
}

/// Whether an invalid value is shown under an entry of this name.
fn shows_under(name: &str) -> bool {
    #[derive(ConfigDef)]
    struct Counts {
        counts: BTreeMap<String, u8>,
    }
    let file = format!("counts = {{ '{name}' = 'tulip' }}");
    let text = said(Counts::loader().text("a.toml", file));
    assert!(text.contains("Invalid value"), "{text}");
    text.contains("tulip")
}

#[test]
fn any_word_of_a_name_may_say_that_it_is_a_credential() {
    let names = "pass db_pwd key auth bearer salt cookie sentry_dsn slack_webhook_url secret_key_base \
        sasl.jaas.config apiKey APIKey PGPASSWORD storepass secretkeybase authheader oauth2Token \
        tokens password2 auth.header vault.secret_id X-Api-Key \
        pw db_pin sas sig nonce private dbPIN DBPin userPATs JWTs";
    for name in names.split(' ') {
        assert!(!shows_under(name), "{name}");
    }
}

#[test]
fn a_harmless_last_word_or_a_chance_likeness_leaves_a_name_plain() {
    let names = "token_endpoint password_file passwordFile passwordfile key.serializer auth_url \
        cookie_name token_ttl_seconds key_files author keyboard monkey bypass passive tokenizer \
        spin SPIN PINNED signal";
    for name in names.split(' ') {
        assert!(shows_under(name), "{name}");
    }
}

#[test]
fn a_name_never_hides_a_valid_choice() {
    #[derive(ConfigDef)]
    struct Tls {
        #[config(default = "required", one_of = ["required", "none"])]
        client_auth: String,
    }
    let explained = Tls::loader().resolve().unwrap().explain().to_string();
    assert!(explained.contains("client_auth = required"), "{explained}");
}

#[test]
fn an_alias_that_names_a_credential_hides_the_value_under_every_name() {
    #[derive(ConfigDef)]
    struct Login {
        #[config(alias = "password")]
        phrase: String,
        #[config(alias = "account")]
        user: String,
    }
    let text = keeps(Login::loader().key_values(["phrase=qzxv", "user=ann"]));
    assert!(text.contains("user = ann"), "{text}");
}

#[test]
fn an_entry_with_the_name_of_a_declared_secret_is_hidden() {
    #[derive(ConfigDef)]
    struct Doors {
        seal: Option<Secret<String>>,
        counts: Option<BTreeMap<String, u8>>,
        lists: Option<BTreeMap<String, Vec<u8>>>,
    }
    for text in ["counts: {seal: qzxv}", "lists: {front_seal: [qzxv]}"] {
        let text = keeps(Doors::loader().text("a.yaml", text));
        assert!(text.contains("Invalid value [hidden]"), "{text}");
    }
}

#[test]
fn under_the_name_of_a_credential_only_what_is_valid_for_the_type_shows() {
    #[derive(ConfigDef)]
    struct Tls {
        key: Option<PathBuf>,
        #[config(none = "off")]
        token: Option<String>,
        pins: Option<Vec<u16>>,
    }
    let weaker = "key: qzxv\ntoken: off\npins: [1, 2]";
    let loader = Tls::loader().text("a.yaml", weaker);
    let text = keeps(loader.key_values(["key=/etc/a.pem", "token=qzxv", "pins=3"]));
    for shown in ["key = /etc/a.pem", "overrides off", "overrides [1, 2]"] {
        assert!(text.contains(shown), "no {shown:?} in {text}");
    }
    let wrong = Tls::loader().text("a.yaml", "pins: [1, qzxv]");
    keeps(wrong.key_values(["pins=3"]));
}

#[test]
fn under_the_name_of_a_credential_a_serde_type_shows_its_numbers_but_no_text() {
    #[derive(ConfigDef)]
    struct Outer {
        #[config(with = with::Serde)]
        inner: Inner,
    }
    #[derive(serde::Deserialize, serde::Serialize)]
    struct Inner {
        pin: String,
        tokens: u32,
        auth: bool,
    }
    let weaker = "inner: {pin: '9731', tokens: 5, auth: false}";
    let stronger = ["inner.pin=8642", "inner.tokens=7", "inner.auth=true"];
    let loader = Outer::loader().text("a.yaml", weaker).key_values(stronger);
    let text = said(loader.clone());
    assert!(!text.contains("9731") && !text.contains("8642"), "{text}");
    for shown in [
        "tokens = 7",
        "overrides 5",
        "auth = true",
        "overrides false",
    ] {
        assert_says(loader.clone(), shown);
    }
}

#[test]
fn a_credential_counts_after_a_word_that_only_looks_like_one() {
    #[derive(ConfigDef)]
    struct Names {
        bypasstoken: String,
        compasspassword: String,
        compass: String,
    }
    let file = "bypasstoken = 'qzxv'\ncompasspassword = 'qzxv'\ncompass = 'north'";
    assert!(keeps(Names::loader().text("app.toml", file)).contains("north"));
}
