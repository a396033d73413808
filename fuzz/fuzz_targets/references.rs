//! References in values. An input is lines of `key=value`, where `@0` to `@9` stand for
//! references to the fuzzer's own files.

#![no_main]

use config_def::{ConfigDef, Layer, Loader};
use config_def_fuzz::folder::{self, FORBIDDEN};
use config_def_fuzz::schema::App;
use config_def_fuzz::{SECRET, check, pairs};

const FILES: [&str; 10] = [
    "${file:DIR/db.properties:password}",
    "${file:DIR/db.properties:port}",
    "${file:DIR/db.toml:db.password}",
    "${file:DIR/db.toml:absent}",
    "${file:DIR/broken.json:password}",
    "${file:DIR/../forbidden:password}",
    "${directory:DIR:password}",
    "${directory:DIR:absent}",
    "${directory:DIR:../forbidden}",
    "${directory:DIR/..:forbidden}",
];

libfuzzer_sys::fuzz_target!(|input: &str| {
    // A list in JSON could spell a provider's name with escapes.
    let could_name_file = ["file", "directory", "\\u"]
        .iter()
        .any(|word| input.contains(word));
    if could_name_file || check::shows_secret(input) || input.contains(FORBIDDEN) {
        return;
    }
    let mut text = input.to_owned();
    for (number, reference) in FILES.iter().enumerate() {
        text = text.replace(
            &format!("@{number}"),
            &reference.replace("DIR", &folder::allowed()),
        );
    }
    let _ = check::load(&App::loader().pairs(Layer::File, pairs(&text)));
    if let Ok(app) = check::load(&loader().pairs(Layer::File, pairs(&text))) {
        assert!(!app.pairs().iter().any(|(_, text)| text.contains(FORBIDDEN)));
    }

    // Any text can be escaped, and what a reference gives is not read again.
    let url = |loader: Loader<App>, text: &str| {
        let app = loader.pairs(Layer::File, [("db.url", text)]).resolve();
        app.unwrap().into_inner().db.url
    };
    assert_eq!(url(loader(), &input.replace("${", "$${")), input);
    assert_eq!(
        url(loader().env_from([("INPUT", input)]), "${env:INPUT}"),
        input
    );
});

fn loader() -> Loader<App> {
    let vault = |path: &str| match path.strip_prefix("echo/") {
        Some(text) => Ok(text.to_owned()),
        None if path == "db" => Ok(SECRET.to_owned()),
        None => Err(format!("there is no {path}")),
    };
    App::loader()
        .env_from([
            ("PLANTED", SECRET.to_owned()),
            ("LIST", format!("1, {SECRET}")),
            (
                "JSON",
                format!("[{{\"name\": \"{SECRET}\"}}, \"{SECRET}\"]"),
            ),
            ("EMPTY", String::new()),
            ("DENIED", FORBIDDEN.to_owned()),
        ])
        .references()
        .provider("vault", vault)
        .confine_folders([folder::allowed()])
        .confine_variables(["P*", "LIST", "JSON", "EMPTY", "INPUT", "*_X"])
        .profile_from("stage")
}
