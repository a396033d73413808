//! A key's name decides whether its text may show at all.

use super::support::said;
use config_def::ConfigDef;
use std::collections::BTreeMap;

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
        tokens password2 auth.header vault.secret_id X-Api-Key";
    for name in names.split(' ') {
        assert!(!shows_under(name), "{name}");
    }
}

#[test]
fn a_harmless_last_word_or_a_chance_likeness_leaves_a_name_plain() {
    let names = "token_endpoint password_file passwordFile passwordfile key.serializer auth_url \
        cookie_name token_ttl_seconds key_files author keyboard monkey bypass passive tokenizer";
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
