//! Values that the program gives for a field that serde reads.

use config_def::{ConfigDef, key};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Login {
    #[serde(alias = "name")]
    user: String,
    #[serde(skip_serializing, default)]
    attempts: u8,
    steps: IndexMap<String, u8>,
}

/// Has no `Serialize`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
struct Limits {
    most: u8,
}

#[derive(Debug, ConfigDef)]
struct Settings {
    #[config(with = config_def::with::Serde, default = login("guest", 0))]
    login: Login,
    #[config(with = config_def::with::Serde, default)]
    limits: Limits,
}

fn login(user: &str, attempts: u8) -> Login {
    let (user, steps) = (user.into(), [("z".into(), 1), ("a".into(), 2)].into());
    Login {
        user,
        attempts,
        steps,
    }
}

#[test]
fn set_keeps_a_field_that_is_not_serialized_and_a_type_that_cannot_be() {
    let loader = Settings::loader().set(key!(Settings.login), login("app", 3));
    let settings = loader
        .set(key!(Settings.limits), Limits { most: 7 })
        .load()
        .unwrap();
    assert_eq!((settings.login, settings.limits.most), (login("app", 3), 7));
}

#[test]
fn an_alias_overrides_one_key_of_a_default_and_the_rest_keeps_its_order() {
    let resolved = Settings::loader()
        .text("a.toml", "login.name = 'app'")
        .resolve()
        .unwrap();
    assert_eq!(resolved.login.user, "app");
    assert_eq!(resolved.login.steps.keys().collect::<Vec<_>>(), ["z", "a"]);
    let explained = resolved.explain();
    assert!(
        explained.contains("login.user = app (file: a.toml:1"),
        "{explained}"
    );
    assert!(
        explained.contains("overrides guest (default)"),
        "{explained}"
    );
}

#[test]
fn a_file_replaces_a_default_that_has_no_text() {
    let settings = Settings::loader().text("a.toml", "limits.most = 2").load();
    assert_eq!(settings.unwrap().limits.most, 2);
}

#[test]
fn explain_shows_a_default_and_never_says_that_one_without_text_is_no_value() {
    let explained = Settings::loader().resolve().unwrap().explain();
    assert!(
        explained.contains("login.user = guest (default)"),
        "{explained}"
    );
    assert!(
        explained.contains("limits = [hidden] (default)"),
        "{explained}"
    );
}

#[test]
fn a_reload_notices_a_field_that_is_not_serialized_or_is_written_as_a_placeholder() {
    fn redact<S: serde::Serializer>(_: &str, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str("redacted")
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Remote {
        #[serde(skip_serializing)]
        token: String,
        #[serde(serialize_with = "redact")]
        password: String,
    }
    #[derive(ConfigDef)]
    #[config(serde)]
    struct Tool {
        remote: Remote,
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    let write = |token, password| {
        std::fs::write(
            &path,
            format!("remote = {{ token = '{token}', password = '{password}' }}"),
        )
        .unwrap()
    };
    write("a", "a");
    let live = Tool::loader().file(&path).watch().unwrap();
    for (token, password) in [("b", "a"), ("b", "b")] {
        write(token, password);
        live.reload().unwrap();
        let remote = live.get().remote.clone();
        assert_eq!((&*remote.token, &*remote.password), (token, password));
    }
}
