//! Which defaults the documents show, and how they write them.

use super::documents;
use super::samples::Proxy;
use super::shapes::Relay;
use config_def::{ConfigDef, Secret};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

#[test]
fn no_document_shows_a_secret_default() {
    #[derive(ConfigDef)]
    struct Login {
        user: String,
        pin: Secret<String>,
    }
    fn login() -> Login {
        Login {
            user: "guest".into(),
            pin: Secret::new("opens-sesame".into()),
        }
    }
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Vault {
        #[config(default = login())]
        login: Login,
        #[config(default = vec![login()])]
        logins: Vec<Login>,
        #[config(default = BTreeMap::from([("auth".to_owned(), "opens-sesame".to_owned())]))]
        headers: BTreeMap<String, String>,
        #[config(default = ["opens-sesame"], secret)]
        words: Vec<String>,
        #[config(default = ["https://a", "https://b/?sig=opens-sesame"])]
        mirrors: Vec<String>,
    }
    assert_eq!(
        Vault::schema().get("login.user").unwrap().default(),
        Some("guest")
    );
    assert!(!format!("{:?}", Vault::schema()).contains("sesame"));
    assert!(Vault::schema().get("login.pin").unwrap().is_secret());
    for document in documents(&Vault::schema())
        .into_iter()
        .chain(documents(&Proxy::schema()))
    {
        assert!(!document.contains("sesame"), "{document}");
    }
}

#[test]
fn a_name_hides_text_but_no_valid_number_or_choice() {
    #[derive(ConfigDef)]
    enum Scheme {
        Basic,
    }
    #[derive(ConfigDef)]
    struct Login {
        #[config(default = "opens-sesame")]
        password: String,
        #[config(default = "shown", secret = false)]
        token: String,
        #[config(default = 12)]
        min_password: u8,
        #[config(default = "basic")]
        auth: Scheme,
        #[config(default = "rsa", one_of = ["rsa", "dsa"])]
        key: String,
        #[config(default = "/run/password")]
        password_file: String,
        #[config(default = ["--password", "opens"])]
        arguments: Vec<String>,
    }
    let schema = Login::schema();
    let defaults: Vec<_> = schema
        .keys()
        .iter()
        .map(|key| key.default().unwrap())
        .collect();
    assert_eq!(
        defaults,
        [
            "[hidden]",
            "shown",
            "12",
            "basic",
            "rsa",
            "/run/password",
            "[hidden]"
        ]
    );

    let mistaken = Login::loader()
        .defaults([("min_password", "opens-sesame")])
        .schema();
    assert_eq!(
        mistaken.get("min_password").unwrap().default(),
        Some("[hidden]")
    );
}

#[test]
fn the_names_in_a_secret_map_are_hidden() {
    #[derive(ConfigDef)]
    struct Users {
        #[config(default = BTreeMap::from([("sesame".to_owned(), 1)]), secret)]
        declared: BTreeMap<String, u8>,
        #[config(default = BTreeMap::from([("sesame".to_owned(), Secret::new(1))]))]
        typed: BTreeMap<String, Secret<u8>>,
    }
    for document in documents(&Users::schema()) {
        assert!(!document.contains("sesame"), "{document}");
    }
}

#[test]
fn a_default_that_differs_between_two_calls_is_not_printed() {
    fn next() -> u32 {
        static NEXT: AtomicU32 = AtomicU32::new(7_654_000);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }
    #[derive(ConfigDef)]
    struct Session {
        seed: u32,
        tries: u8,
    }
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Node {
        #[config(default = next())]
        id: u32,
        #[config(default = Session { seed: next(), tries: 5 })]
        session: Session,
    }
    let schema = Node::schema();
    for name in ["id", "session.seed"] {
        let key = schema.get(name).unwrap();
        assert_eq!((key.default(), key.is_required()), (None, false));
        assert_eq!(key.default_doc(), Some("computed when the program starts"));
    }
    assert_eq!(schema.get("session.tries").unwrap().default(), Some("5"));
    for document in documents(&schema) {
        assert!(!document.contains("7654"), "{document}");
    }
}

#[test]
fn default_doc_stands_for_the_value_in_every_document() {
    for document in documents(&Relay::schema()) {
        assert!(
            document.contains("one for each core") && !document.contains("4711"),
            "{document}"
        );
    }
}

#[test]
fn a_nested_list_is_one_json_text() {
    #[derive(ConfigDef)]
    struct Grid {
        #[config(default = vec![vec![vec!["a".to_owned(), "b".to_owned()], vec![]]])]
        cells: Vec<Vec<Vec<String>>>,
    }
    assert_eq!(
        Grid::schema().keys()[0].default(),
        Some(r#"[[["a","b"],[]]]"#)
    );
}

#[test]
fn a_default_that_has_no_text_still_stands_for_the_keys_of_its_section() {
    #[derive(config_def::ConfigDef)]
    struct Sides {
        width: u8,
        height: u8,
    }
    struct Area(u8);
    impl From<Sides> for Area {
        fn from(sides: Sides) -> Self {
            Self(sides.width * sides.height)
        }
    }
    #[derive(config_def::ConfigDef)]
    struct Room {
        #[config(from = Sides, default = Area(6))]
        area: Area,
    }
    let schema = <Room as config_def::ConfigDef>::schema();
    assert!(schema.keys().iter().all(|key| !key.is_required()));
    let room = <Room as config_def::ConfigDef>::loader().load().unwrap();
    assert_eq!(room.area.0, 6);
}
