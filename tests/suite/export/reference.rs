//! The references, and the test that keeps one current in a README.

use super::samples::{Awkward, MARKUP, Proxy};
use super::{Random, assert_golden, random_default};
use config_def::ConfigDef;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::process::Command;

/// The text of each cell of each row below a table's head. It fails on any markup but our own.
fn rows(markdown: &str) -> Vec<Vec<String>> {
    let (mut rows, mut row, mut cell) = (Vec::new(), Vec::new(), String::new());
    for event in Parser::new_ext(markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(text) | Event::Code(text) => cell.push_str(&text),
            Event::InlineHtml(html) if &*html == "<br>" => cell.push('\n'),
            Event::Start(Tag::TableCell) => cell.clear(),
            Event::Start(Tag::TableRow) => row.clear(),
            Event::End(TagEnd::TableCell) => row.push(cell.clone()),
            Event::End(TagEnd::TableRow) => rows.push(row.clone()),
            Event::Start(Tag::Table(_) | Tag::TableHead | Tag::Heading { .. } | Tag::Emphasis)
            | Event::Start(Tag::List(_) | Tag::Item)
            | Event::End(_) => {}
            other => panic!("{other:?} in\n{markdown}"),
        }
    }
    rows
}

#[test]
fn references_are_as_recorded() {
    let schema = Proxy::schema();
    assert_golden("proxy.md", &schema.markdown());
    assert_golden("proxy.html", &schema.html());
    assert_golden("proxy.rst", &schema.rst());
    assert_golden("relay.md", &super::shapes::Relay::schema().markdown());
}

#[test]
fn keys_sort_by_group_order_required_importance_and_name() {
    #[derive(ConfigDef)]
    struct Sorted {
        #[config(group = "Z")]
        g: u8,
        #[config(group = "A", order = 2)]
        h: u8,
        #[config(group = "A", order = 1, default = 0)]
        i: u8,
        #[config(default = 0, importance = low)]
        b: u8,
        #[config(default = 0, importance = low)]
        a: u8,
        #[config(default = 0, importance = high)]
        c: u8,
        #[config(importance = low)]
        d: u8,
        #[config(internal)]
        e: u8,
    }
    let names: Vec<_> = rows(&Sorted::schema().markdown())
        .into_iter()
        .map(|row| row[0].clone())
        .collect();
    assert_eq!(names, ["d", "c", "a", "b", "g", "i", "h"]);
}

#[test]
fn a_bare_number_gets_its_human_form_where_that_helps() {
    #[derive(ConfigDef)]
    #[config(rename_all = "dotted")]
    struct Numbers {
        #[config(default = 300000)]
        a_ms: i64,
        #[config(default = 1048576)]
        b_bytes: i32,
        #[config(default = -1)]
        c_ms: i64,
        #[config(default = 5)]
        d_ms: i64,
        #[config(default = i64::MAX)]
        e_ms: i64,
        #[config(none = "-1")]
        f_ms: Option<u64>,
    }
    let rows = rows(&Numbers::schema().markdown());
    let defaults: Vec<_> = rows.iter().map(|row| &row[3]).collect();
    let max = i64::MAX.to_string();
    assert_eq!(
        defaults,
        [
            "300000 (5 minutes)",
            "1048576 (1 MiB)",
            "-1",
            "5",
            &max,
            "-1"
        ]
    );
}

#[test]
fn markup_in_docs_and_defaults_stays_text_in_its_cell() {
    let rows = rows(&Awkward::schema().markdown());
    let layout = "One paragraph on two lines, with a|bs and <i>.\n- an item\n1. another\nport = `1`\n\
        .. note:: a lone ` and a carriage return follow layout = broken";
    let default = r#""x | y\n<b>z</b>""#;
    assert_eq!(
        rows[0][..5],
        ["a \"b\" | <c>", "", "string", "\"\"", ", *, x_"]
    );
    assert_eq!(
        rows[1],
        ["layout", layout, "string", "`", "", "", "ODD_LAYOUT"]
    );
    assert_eq!(
        rows[2],
        ["markup", MARKUP, "string", default, "", "", "ODD_MARKUP"]
    );
}

#[test]
fn any_default_can_be_read_back_from_its_cell() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let text = random_default(&mut random);
        if text.contains('=') {
            // The right side of `name=` is hidden.
            continue;
        }
        let row = rows(&Random::schema().markdown()).remove(0);
        let is_quoted = serde_json::from_str::<String>(&row[3]).is_ok_and(|read| read == text);
        assert!(row[3] == text || is_quoted, "{text:?} in {row:?}");
        assert_eq!(row[6], "APP_TEXT");
    }
}

#[test]
fn the_page_holds_the_fragment_and_needs_no_other_file() {
    let schema = Proxy::schema();
    let page = schema.html_page();
    assert!(page.contains(&schema.html()));
    assert!(
        ["src=", "<link", "url(", "http:"]
            .iter()
            .all(|outside| !page.contains(outside))
    );
    assert_eq!(Awkward::schema().html_page().matches("<script").count(), 1);
}

#[test]
fn the_json_schema_is_json_that_leaves_out_what_is_internal() {
    let schema: serde_json::Value = serde_json::from_str(&Proxy::schema().json_schema()).unwrap();
    let offered = schema["properties"].as_object().unwrap();
    for key in ["tls", "tls.key", "tls.key.file", "timeout.ms", "$schema"] {
        assert!(offered.contains_key(key), "{key}");
    }
    assert!(!offered.contains_key("fault.rate") && !offered.contains_key("deadline.ms"));
    let target = offered["retries"]["$ref"].as_str().unwrap();
    assert_eq!(schema.pointer(&target[1..]).unwrap()["default"], 3);
}

/// The manual shows this table. Another test runs this one on a file of its own.
#[test]
fn the_manual_has_the_current_reference() {
    /// Settings of a server.
    #[derive(ConfigDef)]
    #[config(rename_all = "dotted", env_prefix = "APP")]
    struct Server {
        /// The port to listen on.
        #[config(range = 1.., importance = high)]
        port: u16,
        /// How long a quiet connection stays open.
        #[config(default = "5m")]
        idle_timeout_ms: std::time::Duration,
    }
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/generated-docs.md");
    let path = std::env::var_os("MANUAL").unwrap_or(manual.into());
    Server::schema().assert_readme(path, "server");
}

#[test]
fn a_stale_readme_fails_until_it_is_rewritten() {
    let readme = tempfile::NamedTempFile::new().unwrap();
    // The variable that asks for a rewrite can only be set safely for a new process.
    let check = |update| {
        let output = Command::new(std::env::current_exe().unwrap())
            .args([
                "--exact",
                "export::reference::the_manual_has_the_current_reference",
                "--no-capture",
            ])
            .env("MANUAL", readme.path())
            .env("CONFIG_DEF_UPDATE", update)
            .output()
            .unwrap();
        (
            output.status.success(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    let (passed, message) = check("1");
    assert!(
        !passed && message.contains("Add a line `<!-- server -->`"),
        "{message}"
    );

    let stale = "above\r\n<!-- server -->\r\n\r\nold\r\n<!-- /server -->\r\nbelow";
    std::fs::write(&readme, stale).unwrap();
    let (passed, message) = check("");
    assert!(!passed && message.contains("from line 4 on. Run this test with CONFIG_DEF_UPDATE=1"));
    assert_eq!(std::fs::read_to_string(&readme).unwrap(), stale);

    assert!(check("1").0 && check("").0);
    let current = std::fs::read_to_string(&readme).unwrap();
    assert!(current.starts_with("above\r\n<!-- server -->\r\n\r\n| Name |"));
    assert!(current.ends_with("`APP_IDLE_TIMEOUT_MS` |\r\n\r\n<!-- /server -->\r\nbelow"));
}

#[test]
fn markup_in_the_words_for_a_default_stays_text() {
    #[derive(ConfigDef)]
    struct Pool {
        #[config(default = 1, default_doc = "2 * cores, or <home>/*.d")]
        size: u8,
    }
    let rows = rows(&Pool::schema().markdown());
    assert_eq!(rows[0][3], "2 * cores, or <home>/*.d");
    assert!(
        Pool::schema()
            .rst()
            .contains(r"*2 \* cores, or <home>/\*.d*")
    );
}

#[test]
fn the_json_schema_bounds_no_number_whose_unit_depends_on_its_name() {
    #[derive(ConfigDef)]
    struct Timer {
        #[config(range = "1s"..="10s", alias = "wait_secs")]
        wait_ms: std::time::Duration,
    }
    let schema: serde_json::Value = serde_json::from_str(&Timer::schema().json_schema()).unwrap();
    let key = &schema["$defs"]["key0"];
    assert!(key["minimum"] == 0 && key["maximum"].is_null(), "{key}");
}
