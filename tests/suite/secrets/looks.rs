//! Under a plain key, a value shows as far as its look is plain.

use super::support::{App, Plain, assert_says, from_each_source, keeps, said};
use config_def::{ConfigDef, Layer};

#[test]
fn a_url_loses_its_user_part_and_query() {
    let urls = [
        "pg://ann:qzxv@db/x",
        "pg://qzxv@db/x",
        "pg://ann:a,qzxv@db/x",
        "pg://ann:qzxv,b@db/x",
        "pg://ann:a@qzxv@db/x",
        "pg://ann:a/b?qzxv#qzxv@db/x",
        "pg://ann:qzxv",
        "pg://db/x?sig=qzxv",
        "pg://db/x?qzxv",
        "pg://a:qzxv@one,pg://b:qzxv@two",
        "ann:qzxv@one,pg://b:qzxv@two",
        "ann:qzxv@tcp(db:3306)/x",
        "Server=db;Pwd=qzxv;",
        "jdbc:sqlserver://db:1433;user=ann;password=qzxv",
        "host=db password = qzxv",
        "{\"password\": \"qzxv\"}",
    ];
    for url in urls {
        for key in ["db.url", "port", "ports", "mirrors"] {
            for loader in from_each_source(key, url) {
                keeps(loader.clone());
                keeps(loader.pairs(Layer::Flag, [(key, "1")]));
            }
        }
        keeps(App::loader().text("a.json", format!("{{\"client\": {{{url:?}: 1}}}}")));
    }
    let text = keeps(App::loader().key_values(["db.url=pg://ann:qzxv@db:5432/x?sig=qzxv"]));
    assert!(
        text.contains("db.url = pg://[hidden]@db:5432/x?[hidden]"),
        "{text}"
    );
    keeps(App::loader().file("https://ann:qzxv@example.test/app.toml"));
    let far = format!("{}://ann:qzxv@db/app.toml", "é".repeat(400));
    keeps(App::loader().text(far, "port = 'x'"));
}

#[test]
fn ordinary_values_are_shown() {
    let values = [
        "pg://db:5432/x",
        "PLAINTEXT://:9092,SSL://[::1]:9093",
        "token-service:8080",
        "1@localhost:9093",
        "why?",
    ];
    for value in values {
        for loader in from_each_source("host", value) {
            assert!(
                said(loader).contains(&format!("host = {value} (")),
                "{value}"
            );
        }
        for loader in from_each_source("port", value) {
            assert!(
                said(loader).contains(&format!("Invalid value {value} for port.")),
                "{value}"
            );
        }
    }
}

#[test]
fn a_value_loses_its_secret_parts_and_no_more() {
    for (value, shown) in [
        ("", "\"\""),
        (" a", "\" a\""),
        ("x?a=b", "x?[hidden]"),
        ("pg://db/x?mail=a@b&sig=c", "pg://[hidden]"),
        ("pg://ann:a@db/x?b", "pg://[hidden]@db/x?[hidden]"),
        ("ann:a@one,pg://bob:b@two", "[hidden]@two"),
        ("pg://ann:a", "pg://ann:[hidden]"),
        ("pg://ann:80a", "pg://ann:[hidden]"),
        ("pg://ann:", "pg://ann:"),
        ("${env:Y-abc}", "${env:Y-[hidden]"),
        ("host=db password = a", "host=[hidden]"),
        ("a password = a", "a password =[hidden]"),
        ("Pwd=a", "Pwd=[hidden]"),
        ("{\"token\": 1}", "{\"token\":[hidden]"),
        ("api_key=a", "api_key=[hidden]"),
        ("tokenValue=a", "tokenValue=[hidden]"),
        ("token=8080", "token=[hidden]"),
        ("token:1234567", "token:[hidden]"),
        ("token:8080", "token:8080"),
        ("tokenizer: a", "tokenizer: a"),
        ("realm=x mode=y", "realm=[hidden]"),
        ("ann@example.test", "[hidden]@example.test"),
        (
            "Ann <ann@a.test>, bob@b.test",
            "Ann <[hidden]@a.test>, [hidden]@b.test",
        ),
        ("https://a.test/b#c", "https://a.test/b#[hidden]"),
        (
            "https://a.test:8443/hooks/T0A7/x9Kq7Yz2Lw8Vb3Nf",
            "https://a.test:8443/[hidden]",
        ),
        ("/srv/x9Kq7Yz2Lw8Vb3Nf/a", "/srv/[hidden]"),
        ("use x9Kq7Yz2Lw8Vb3Nf here", "use [hidden] here"),
        ("cGFzcw==", "[hidden]"),
        ("Bearer tulip", "Bearer [hidden]"),
        ("Basic dTpw", "Basic [hidden]"),
        ("X-Api-Key:tulip", "X-Api-Key:[hidden]"),
        ("login --password tulip", "login --password [hidden]"),
        ("curl -u ann:tulip", "curl -u [hidden]"),
        (
            "run -p 80:80 --key-file a.pem",
            "run -p 80:80 --key-file a.pem",
        ),
        ("curl -u ann", "curl -u ann"),
        ("run -u 1000:1000", "run -u 1000:1000"),
        ("login --password --verbose", "login --password --verbose"),
        ("the token expires soon", "the token expires soon"),
        ("Basic HTTP login", "Basic HTTP login"),
        ("token name: tulip", "token name: tulip"),
        ("token.id: tulip", "token.id:[hidden]"),
        ("auth:1.2", "auth:1.2"),
        ("auth:12tulip", "auth:[hidden]"),
        ("auth:.tulip", "auth:[hidden]"),
        ("1@a:9093,2@b:9093", "1@a:9093,2@b:9093"),
        ("ann@db:5432", "[hidden]@db:5432"),
        ("12345@db:5432", "[hidden]@db:5432"),
        ("a door_code=b", "[hidden]"),
        ("a door______code=b", "[hidden]"),
    ] {
        let loader = Plain::loader().defaults([("text", value)]);
        let expected = format!("overrides {shown} (tool default)");
        assert_says(loader.key_values(["text=x"]), &expected);
    }
}

#[test]
fn the_item_after_a_flag_for_a_credential_is_hidden() {
    #[derive(ConfigDef)]
    struct Job {
        command: Vec<String>,
    }
    for list in [
        r#"["login", "--password", "qzxv"]"#,
        r#"["login", "--api-key", "qzxv, or so"]"#,
        r#"["login", "-p", "qzxv"]"#,
        r#"["login", "-H", "Authorization: qzxv"]"#,
    ] {
        let loader = Job::loader().text("a.toml", format!("command = {list}"));
        assert!(keeps(loader.clone()).contains("login"));
        assert!(keeps(loader.key_values(["command=other"])).contains("login"));
    }
}

#[test]
fn a_random_name_of_a_file_a_key_or_an_entry_is_shown() {
    let id = "3f2a9c1e-7b4d-4e8a-9f60-c2d81b5a7e34";
    let file = format!("/srv/{id}/a.toml");
    assert_says(App::loader().text(&file, "port = 'x'"), &file);
    let entry = format!("users.{id}.pool");
    assert_says(
        App::loader().defaults([(&entry, "x")]),
        &format!("for {entry}."),
    );
    let unknown = App::loader().text("a.toml", format!("{id} = 1"));
    assert_says(unknown, &format!("Unknown key {id}."));
}

#[test]
fn a_name_loses_the_credentials_of_a_url_however_long_they_are() {
    keeps(App::loader().file("https://a.test/hooks/qzxv9Kq7Yz2Lw8Vb/app.toml"));
    let url = format!("https://{}@a.test/app.toml", "qzxv".repeat(2_000));
    keeps(App::loader().text(&url, "port = 'x'"));
    keeps(App::loader().text("a.json", format!("{{{url:?}: 1}}")));
    keeps(App::loader().env_from([(format!("APP_CLIENT_{url}"), "1")]));
}

#[test]
fn the_name_of_a_source_keeps_all_of_a_url_but_its_credentials() {
    let folder = "a/".repeat(350);
    for (name, shown) in [
        ("https://a.test/app.toml", "https://a.test/app.toml"),
        (
            "https://ann:qzxv@a.test/app.toml",
            "https://[hidden]@a.test/app.toml",
        ),
        (
            "at https://a.test/qzxv9Kq7Yz2Lw8Vb/app.toml",
            "at https://a.test/[hidden]",
        ),
        (
            &format!("https://a.test/{folder}app.toml"),
            "https://a.test/a/a/",
        ),
    ] {
        assert_says(App::loader().text(name, "port = 'x'"), shown);
    }
}

#[test]
fn the_items_of_a_list_that_says_it_is_no_secret_all_show() {
    #[derive(ConfigDef)]
    struct Job {
        #[config(secret = false)]
        options: Vec<String>,
    }
    let loader = Job::loader().key_values(["options=a=1,b=2"]);
    assert_says(loader, "options = a=1,b=2");
}
