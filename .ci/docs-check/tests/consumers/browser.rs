//! The HTML page, as Chromium shows it.

use crate::samples::{Awkward, MARKUP, Proxy};
use config_def::{ConfigDef, Schema};
use config_def_tests::kafka::Broker;
use serde_json::{Value, json};
use std::os::unix::fs::MetadataExt;
use std::process::Command;

const QUIET: [&str; 7] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/// The value of a script expression, once the page has loaded in a frame of this width.
fn evaluate(schema: &Schema, width: u32, flags: &[&str], expression: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let page = schema
        .html_page()
        .replace('&', "&amp;")
        .replace('"', "&quot;");
    let host = include_str!("host.html")
        .replace("WIDTH", &width.to_string())
        .replace("EXPRESSION", expression)
        .replace("PAGE", &page);
    let file = folder.path().join("host.html");
    std::fs::write(&file, host).unwrap();

    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    // Chromium's sandbox refuses to start as root.
    if file.metadata().unwrap().uid() == 0 {
        chromium.arg("--no-sandbox");
    }
    let profile = format!(
        "--user-data-dir={}",
        folder.path().join("profile").display()
    );
    let dom = crate::output_of(
        chromium
            .args(QUIET)
            .args(flags)
            .args([&profile, "--dump-dom"])
            .arg(file),
    );
    let result = dom
        .split_once("<pre>")
        .and_then(|(_, rest)| rest.split_once("</pre>"));
    let result = result.expect("the expression gives a value").0;
    serde_json::from_str(
        &result
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&amp;", "&"),
    )
    .unwrap()
}

#[test]
fn the_filter_leaves_the_keys_that_have_every_word() {
    let schema = Broker::schema();
    let typed = r#"["", "keystore.loc ZooKeeper", "no such key", ""].map(shownAfterTyping)"#;
    let shown = evaluate(&schema, 1400, &[], typed);
    let all = schema
        .keys()
        .iter()
        .filter(|key| !key.is_internal())
        .count();
    assert_eq!(shown[0].as_array().unwrap().len(), all);
    assert_eq!(shown[1], json!(["zookeeper.ssl.keystore.location"]));
    assert_eq!(shown[2], json!([]));
    assert_eq!(shown[3], shown[0]);
}

#[test]
fn markup_in_docs_stays_text() {
    let seen = "[view.ran ?? false, all('script, img, b').length, all('#markup td')[1].innerText]";
    assert_eq!(
        evaluate(&Awkward::schema(), 1400, &[], seen),
        json!([false, 1, MARKUP])
    );
}

#[test]
fn each_link_leads_to_its_own_row() {
    let leads_home =
        "all('tbody a').map(a => view.document.getElementById(a.hash.slice(1)).contains(a))";
    let schema = Proxy::schema();
    let shown = schema.keys().iter().filter(|key| !key.is_internal());
    assert_eq!(
        evaluate(&schema, 1400, &[], leads_home),
        json!(vec![true; shown.count()])
    );
}

#[test]
fn a_phone_needs_no_sideways_scrolling() {
    let overflow = "all('html')[0].scrollWidth - all('html')[0].clientWidth";
    assert_eq!(evaluate(&Broker::schema(), 360, &[], overflow), 0);
}

#[test]
fn the_theme_follows_the_reader() {
    let background = "view.getComputedStyle(view.document.body).backgroundColor";
    let in_scheme = |flag| evaluate(&Proxy::schema(), 1400, &[flag], background);
    assert_eq!(
        in_scheme("--blink-settings=preferredColorScheme=1"),
        "rgb(255, 255, 255)"
    );
    assert_eq!(
        in_scheme("--blink-settings=preferredColorScheme=0"),
        "rgb(18, 22, 28)"
    );
}

#[test]
fn a_long_number_stays_on_one_line() {
    let lines_of_each = "all('.number').map(number => { const range = view.document.createRange(); \
        range.selectNodeContents(number); return range.getClientRects().length })";
    for width in [360, 1200, 1400] {
        let lines = evaluate(&Broker::schema(), width, &[], lines_of_each);
        let lines = lines.as_array().unwrap();
        assert!(
            lines.len() > 20 && lines.iter().all(|count| count == 1),
            "{lines:?}"
        );
    }
}
