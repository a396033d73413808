//! The documents that a schema gives. `.ci/check-docs` hands them to outside tools as well.

mod defaults;
mod keys;
mod reference;
mod repeats;
pub mod samples;
mod shapes;
mod templates;
mod uncomment;

use config_def::ConfigDef;
use std::cell::RefCell;

thread_local! {
    static TEXT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Its defaults are whatever [`random_default`] last chose.
#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct Random {
    #[config(default = TEXT.with_borrow(String::clone), secret = false)]
    text: String,
    #[config(default = vec![TEXT.with_borrow(String::clone), "x".to_owned()], secret = false)]
    texts: Vec<String>,
}

/// Gives [`Random`] a default that is made of the characters that some output treats specially.
fn random_default(random: &mut fastrand::Rng) -> String {
    let pieces: Vec<_> = "|\\`*_<>&[](){}#;!=:,$~\"' \t\n\r\u{85}\u{2028}aé0-"
        .chars()
        .collect();
    let text: String = (0..random.usize(..7))
        .map(|_| pieces[random.usize(..pieces.len())])
        .collect();
    TEXT.set(text.clone());
    text
}

/// Compares a document with the file of this name, which `CONFIG_DEF_UPDATE=1` rewrites.
#[track_caller]
fn assert_golden(name: &str, document: &str) {
    let path = config_def_tests::data("docs").join(name);
    if std::env::var_os("CONFIG_DEF_UPDATE").is_some() {
        std::fs::write(&path, document).unwrap();
    }
    let golden = std::fs::read_to_string(&path)
        .unwrap()
        .replace("\r\n", "\n");
    assert!(
        golden == document,
        "{name} differs. The code gives:\n{document}"
    );
}

/// Every document that a schema gives.
fn documents(schema: &config_def::Schema) -> Vec<String> {
    let mut documents = vec![
        schema.markdown(),
        schema.html_page(),
        schema.rst(),
        schema.json_schema(),
    ];
    documents.extend(uncomment::FORMATS.map(|(format, _)| schema.template(format)));
    documents
}
