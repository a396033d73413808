//! The reStructuredText, as docutils reads it.

use crate::samples::{Awkward, MARKUP, Proxy};
use config_def::{ConfigDef, Schema};
use config_def_tests::kafka::Broker;
use std::process::Command;

/// The body of the HTML that docutils makes. Even its mildest remark is a failure.
fn through_docutils(schema: &Schema) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, schema.rst()).unwrap();
    let strict = [
        "--strict",
        "--input-encoding=utf-8",
        "--output-encoding=utf-8",
    ];
    let html = crate::output_of(Command::new("rst2html").args(strict).arg(file.path()));
    html.split_once("<body>").unwrap().1.to_owned()
}

#[test]
fn each_key_is_a_row() {
    for schema in [Proxy::schema(), Broker::schema()] {
        let html = through_docutils(&schema);
        let shown = schema.keys().iter().filter(|key| !key.is_internal());
        assert_eq!(html.matches("<tr><td>").count(), shown.count());
    }
}

#[test]
fn markup_in_docs_stays_text() {
    let html = through_docutils(&Awkward::schema());
    let escapes = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("@", "&#64;")];
    let text = (escapes.iter()).fold(MARKUP.to_owned(), |text, (from, to)| text.replace(from, to));
    assert!(
        html.contains(&format!("<div class=\"line\">{text}</div>")),
        "{html}"
    );
    for markup in ["<a ", "<em>", "<img", "<ul", "admonition"] {
        assert!(!html.contains(markup), "{markup} in {html}");
    }
}
