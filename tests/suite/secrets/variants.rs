//! Variants that share a key do not mix up its secrecy, or what is inside it.

use config_def::{ConfigDef, Loader, Secret};

#[derive(ConfigDef)]
struct Basic {
    user: String,
}

#[derive(ConfigDef)]
struct Client {
    id: String,
}

#[derive(ConfigDef)]
#[config(tag = "type")]
enum Tagged {
    Open { word: String, login: Basic },
    Closed { word: Secret<String>, login: Client },
    Off,
}

#[derive(ConfigDef)]
#[config(tag = "type", content = "with")]
enum Adjacent {
    Name(String),
    Pin(Secret<String>),
    Users(Vec<Basic>),
    Clients(Vec<Client>),
    Off,
}

#[derive(ConfigDef)]
#[config(untagged)]
enum Untagged {
    Open { word: String, login: Basic },
    Closed { word: Secret<String>, login: Client },
}

#[derive(ConfigDef)]
struct App {
    tagged: Option<Tagged>,
    adjacent: Option<Adjacent>,
    untagged: Option<Untagged>,
}

fn layered(weaker: &str, stronger: &str) -> Loader<App> {
    App::loader()
        .text("weaker.yaml", weaker)
        .text("stronger.yaml", stronger)
}

#[test]
fn a_dropped_secret_stays_hidden_if_an_earlier_variant_has_its_key() {
    for (weaker, stronger) in [
        ("tagged: {type: closed, word: tulip}", "tagged: {type: off}"),
        (
            "adjacent: {type: pin, with: tulip}",
            "adjacent: {type: off}",
        ),
    ] {
        let app = layered(weaker, stronger).resolve().unwrap();
        let said = format!("{}{}", app.explain(), app.to_json());
        assert!(said.contains("drops") && !said.contains("tulip"), "{said}");
    }
}

#[test]
fn a_form_hides_what_may_be_the_secret_of_another_untagged_variant() {
    let form = layered("", "untagged: {word: tulip}").validate();
    assert!(!format!("{form:?}").contains("tulip"));
}

#[test]
fn an_overridden_value_may_have_the_inner_keys_of_a_later_variant() {
    for (weaker, stronger) in [
        (
            "tagged: {type: closed, login: {id: a}}",
            "tagged: {type: off}",
        ),
        ("tagged: {type: closed, login: {id: a}}", "tagged: null"),
        (
            "adjacent: {type: clients, with: [{id: a}]}",
            "adjacent: null",
        ),
        ("untagged: {login: {id: a}}", "untagged: null"),
    ] {
        assert!(layered(weaker, stronger).load().is_ok(), "{weaker}");
    }
    let misspelt = layered("tagged: {type: closed, login: {di: a}}", "tagged: null");
    assert!(misspelt.load().is_err());
}
