//! A piece of a secret that a typing mistake turns into a key is not named, and other keys are.

use super::support::{App, Db, Login, assert_says, keeps, keeps_in_file, said};
use config_def::{ConfigDef, Secret};
use std::collections::BTreeMap;

#[test]
fn a_block_pasted_over_several_lines_stays_hidden() {
    let blocks = [
        "-----BEGIN KEY-----\nMIIqzxv+/A\nqzxvAB==\n-----END KEY-----",
        "-----BEGIN KEY-----\nMIIqzxv+/A\nqzxv=\n-----END KEY-----",
        "\nqzxv",
        "\nqzxv=",
        "one\nqzxv two\nqzxv three",
        "a\nx9qzxv7Y=z",
        "a\nqzxv!:z",
        "a\nqzxv:z",
        "a.b.Module required\n  username=\"ann\"\n  password=\"qzxv\";",
        "a.b.Module required \\\n  username=\"ann\" \\ \n  password=\n\"qzxv\";",
    ];
    for block in blocks {
        for key in ["seal", "sasl.jaas.config", "client.ssl.password"] {
            let variable = key.replace('.', "_").to_uppercase();
            for quote in ["", "\""] {
                let block = format!("{quote}{block}{quote}");
                keeps_in_file("a.properties", &format!("{key}={block}\n"));
                keeps_in_file("a.ini", &format!("{key}={block}\n"));
                keeps_in_file("a.toml", &format!("{key}={block}\n"));
                keeps_in_file("a.env", &format!("APP_{variable}={block}\n"));
                keeps_in_file("a.json", &format!("{{\"{key}\":{block}}}\n"));
                keeps_in_file("a.yaml", &format!("{key}: {block}\n"));
                keeps_in_file(
                    "a.yaml",
                    &format!("{key}: {}\n", block.replace('\n', "\n  ")),
                );
            }
        }
    }
    keeps_in_file("a.yaml", "port: |\n  one\n  qzxv\nhost: >\n  one\n  qzxv\n");
    keeps_in_file("a.properties", "host=one\\\nqzxv\n");
}

#[test]
fn a_lost_separator_or_line_break_leaks_nothing() {
    for line in [
        "sealqzxv",
        "sealqzxv=x",
        "db.passwordqzxv=x",
        "db.password-qzxv",
        "db.passwordqzxv==",
        "db.paswordqzxv!",
        "clint.sasl.passwordqzxv",
        "client.sasl.passwordqzxv",
        "client.sasl.passwordqzxv!=x",
        "users.ann.passwordqzxv",
        "db.url=pg://ann:\nqzxv@db/x?a=b",
        "port=80seal=qzxv",
        "host=a seal: qzxv",
        "ports=1,2seal=a,qzxv",
        "port=80client.password: qzxv",
    ] {
        keeps_in_file("a.properties", line);
        keeps_in_file("a.properties", &format!("{line}\n{line}"));
        keeps(App::loader().key_values([line]));
    }
    keeps_in_file("a.ini", "[db]\npasswordqzxv=x");
    keeps_in_file("a.env", "APP_DB_PASSWORDqzxv==");
    keeps_in_file("a.yaml", "db:\n  password:qzxv\n");
    keeps_in_file("a.yaml", "db:\n  password qzxv: x\n");
    keeps_in_file(
        "a.yaml",
        "{seal:qzxv, db: {password: a,qzxv}, extra: {password: a,qzxv}}",
    );
    keeps(App::loader().key_values(["seal=a", "qzxv", "qzxv=="]));
}

#[test]
fn an_ordinary_unknown_key_is_named_even_after_a_secret() {
    let keys = [
        "colour",
        "maxRetries",
        "s3_bucket",
        "größe",
        "MAX_IDLE",
        "log.level",
        "hosts[0].name",
        "token_ttl",
        "db.password_hint",
        "useSSL",
        "oauth2ClientId",
    ];
    for key in keys {
        for (name, text) in [
            ("a.properties", format!("seal=qzxv\n{key}=1")),
            ("a.ini", format!("seal=qzxv\n{key}=1")),
            ("a.yaml", format!("seal: qzxv\n{key}: 1")),
            ("a.json", format!("{{\"seal\": \"qzxv\", \"{key}\": 1}}")),
        ] {
            let text = keeps(App::loader().text(name, text));
            assert!(text.contains(&format!("Unknown key {key}.")), "{text}");
        }
    }
    for (text, key) in [
        ("log.level info", "log.level"),
        ("colour red", "colour"),
        ("seal=qzxv\nlog.level=", "log.level"),
        ("seal=qzxv\nprot", "prot"),
        ("db.passwords=qzxv", "db.passwords"),
    ] {
        let text = keeps(App::loader().text("a.properties", text));
        assert!(text.contains(&format!("Unknown key {key}.")), "{text}");
    }
}

/// Whether the report names the unknown key that starts the last line of a file.
fn names_last_key(name: &str, text: &str) -> bool {
    let line = text.lines().last().unwrap();
    let key = line.split([' ', '=', ':']).next().unwrap();
    let text = said(App::loader().text(name, text));
    let is_named = text.contains(&format!("Unknown key {}.", key.trim_matches('\'')));
    assert!(is_named || text.contains("It is not shown"), "{text}");
    is_named
}

#[test]
fn a_key_after_a_secret_is_named_if_it_reads_as_words() {
    let is_named = |key: &str| names_last_key("a.properties", &format!("seal=a\n{key}=1"));
    for key in ["a1b", "A1B", "sha256", "ipv4Only", "useSSL", "maxAge"] {
        assert!(is_named(key), "{key}");
    }
    for key in [
        "a1B", "ab1cd", "ab1Cd", "ab1cde", "ab1CDe", "abcdE", "abcdEFg", "abcdEfGH",
    ] {
        assert!(!is_named(key), "{key}");
    }
}

#[test]
fn a_line_that_may_be_the_rest_of_a_secret_is_not_named() {
    for text in [
        "colour",
        "x!.y",
        "x!y red",
        "x!y=",
        "colour==",
        "sealant=1",
        "seal=a\nlog.level",
        "seal=a\nlog.level red",
        "seal=a\ncolour=",
        "seal=a\ncolour:red",
        "seal=a\n\"x\"=1",
        "log.a b\ncolour red",
        "log.a b\ncolour=",
        "codes.0=1\nx!y=1",
        "client.token=a\nx!y=1",
        "other.seal=a\nx!y=1",
        "host=pg://a:b@c\nx!y=1",
        "host=pg://a:\nx!y=1",
    ] {
        assert!(!names_last_key("a.properties", text), "{text}");
    }
}

#[test]
fn an_odd_line_that_no_secret_explains_is_named() {
    for text in [
        "log.level",
        "colour=",
        "x!y=1",
        "tokenizer=1",
        "seal:a\ncolour:red",
        "seal=a\ncolour: red",
        "log.a b\nlog.level red",
        "host=a\nx!y=1",
        "host=a:\nx!y=1",
        "host=pg://a\nx!y=1",
        "client.a=b\nx!y=1",
        "extra=b\ncolour=1",
    ] {
        assert!(names_last_key("a.properties", text), "{text}");
    }
    for text in ["sealant: 1", "seal: a\n'x!y': 1", "seal: a\nx!y: [1]"] {
        assert!(names_last_key("a.yaml", text), "{text}");
    }
    let loader = App::loader().env_from([("APP_SEAL_X!Y", "1")]);
    assert_says(loader, "Unknown variable APP_SEAL_X!Y.");
}

#[test]
fn a_key_runs_on_from_a_secret_only_where_that_secret_can_stand() {
    #[derive(ConfigDef)]
    struct Service {
        db: Db,
    }
    for (text, expected) in [
        ("db.passwordless=1", "It is not shown"),
        ("[db]\npasswordless=1", "It is not shown"),
        ("passwordless=1", "Unknown key passwordless."),
        ("[db]\nmy.passwordless=1", "Unknown key db.my.passwordless."),
    ] {
        assert_says(Service::loader().text("a.ini", text), expected);
    }
}

#[test]
fn two_spellings_of_a_key_are_named_unless_one_may_be_stray() {
    for (text, names) in [
        ("host=a\nport=1\nPORT=2", ", as port and as PORT"),
        ("seal=a\nport 1\nPORT=2", ""),
        ("\nport=1\nPORT", ""),
    ] {
        let expected = format!("with different values{names} on line 2 and line 3.");
        assert_says(App::loader().text("a.properties", text), &expected);
    }
}

#[test]
fn a_secret_in_a_list_a_map_or_an_enum_is_found_in_the_text_of_another_key() {
    #[derive(ConfigDef)]
    struct House {
        text: String,
        doors: Option<Vec<Door>>,
        gates: Option<BTreeMap<String, Gate>>,
        seals: Option<BTreeMap<String, Secret<String>>>,
        login: Option<Login>,
    }
    #[derive(ConfigDef)]
    struct Door {
        latch: Secret<String>,
    }
    #[derive(ConfigDef)]
    struct Gate {
        bolt: Secret<String>,
    }
    let with = |name: &str| House::loader().text("a.ini", format!("text = a {name}: qzxv"));
    for name in ["latch", "bolt", "seals", "login"] {
        keeps(with(name));
    }
    assert_says(with("doors"), "text = a doors: qzxv");
}
