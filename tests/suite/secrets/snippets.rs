//! A report quotes no more of a source than it must, and nothing that upsets a terminal.

use super::support::{App, assert_says, keeps, keeps_in_file, printed};
use config_def::ConfigDef;

#[test]
fn a_snippet_leaves_out_the_neighbours_on_its_line() {
    for (name, text) in [
        (
            "a.json",
            r#"{"seal":"qzxv","port":"x","db":{"password":"qzxv"},"prot":1,"api_key":"qzxv"}"#,
        ),
        (
            "a.toml",
            "db = { password = 'qzxv', pool = 'x', url = 'pg://a:qzxv@b' } # qzxv",
        ),
        (
            "a.yaml",
            "{seal: qzxv, port: x, db: {password: qzxv}} # qzxv",
        ),
        ("a.env", "APP_PORT=x # qzxv"),
    ] {
        assert!(keeps(App::loader().text(name, text)).contains("Invalid value x for"));
    }
    keeps_in_file(
        "a.yaml",
        "port: {password: qzxv}\nhost: [{password: qzxv}]\nports: [[{a: qzxv}]]",
    );
}

#[test]
fn a_syntax_error_is_named_by_its_position() {
    for (name, text, line) in [
        ("a.toml", "port = 1\nseal = qzxv", 2),
        ("a.toml", "seal = \"qzxv", 1),
        ("a.json", "{\n\"seal\": qzxv}", 2),
        ("a.yaml", "seal: *qzxv", 1),
        ("a.yaml", "seal: !qzxv!x y", 1),
        ("a.yaml", "port: 1\nseal: qzxv: qzxv", 2),
        ("a.properties", "seal=\\uqzxv", 1),
        ("a.env", "APP_SEAL=\"a\"qzxv", 1),
        ("a.ini", "seal qzxv", 1),
    ] {
        let text = keeps(App::loader().text(name, text));
        assert!(text.contains(&format!("{name}:{line}:")), "{text}");
    }
}

#[test]
fn control_characters_are_escaped_and_long_text_is_cut() {
    let odd = format!("\u{1b}[2J\u{202e}\u{7}{}", "é".repeat(50_000));
    let quoted = serde_json::to_string(&odd).unwrap();
    for text in [
        format!("{{\"port\": {quoted}, \"ports\": [{quoted}], \"auth\": {{\"type\": {quoted}}}}}"),
        format!("{{\"host\": {quoted}, \"client\": {{{quoted}: 1}}}}"),
        format!(
            "{{{quoted}: {{{quoted}: 1}}, \"users\": {{{quoted}: {{\"pool\": \"x\", \"a\": 1}}}}}}"
        ),
        format!("{{{quoted}: 1, {quoted}: 2}}"),
        format!(
            "{{\"host\": {}}}",
            quoted.replace("[2J", "${env:").replace("é\"", "}\"")
        ),
    ] {
        let text = printed(App::loader().references().text(format!("{odd}.json"), text));
        assert!(!text.contains(['\u{1b}', '\u{202e}', '\u{7}']), "{text}");
        assert!(
            text.contains("\\u{1b}[2J") && !text.contains(&"é".repeat(601)),
            "{text}"
        );
    }
}

#[test]
fn a_snippet_has_the_key_and_the_value_as_written_and_in_their_column() {
    let snippet = |name: &str, text: &str| {
        let report = App::loader().text(name, text).load().err().unwrap();
        let report = report.to_string();
        let mut lines = report.lines();
        lines.find_map(|line| {
            Some(
                line.strip_prefix(['1', '2'])?
                    .strip_prefix(" | ")?
                    .to_owned(),
            )
        })
    };
    for (name, text, shown) in [
        ("a.properties", "  port = x", "  port = x"),
        ("a.toml", "port = 'x'", "port = 'x'"),
        ("a.toml", "pin = 'x'", "pin = [hidden]"),
        ("a.yaml", "{seal: a, port: x}", "          port: x"),
        ("a.yaml", "{seal: a, prot: x}", "          prot"),
        ("a.yaml", "ports: [1, x]", "           x"),
    ] {
        assert_eq!(snippet(name, text).as_deref(), Some(shown));
    }
    assert_eq!(snippet("a.yaml", "auth: {type: basic}"), None);
    let far = |gap: usize| format!("port={:gap$}x", "");
    let after_comment = |gap| snippet("a.ini", &format!("#{:99}\n{}", "", far(gap)));
    assert_eq!(after_comment(154), Some(far(154)));
    assert_eq!(after_comment(155), Some(format!("{:32}x", "")));
}

#[test]
fn a_list_shows_its_first_items_unless_they_are_secret() {
    for (key, list, shown) in [
        ("ports", "[1, [2]]", "[1, ...]"),
        ("ports", "[1,2,3,4,5,6,7,8]", "[1, 2, 3, 4, 5, 6, 7, 8]"),
        (
            "ports",
            "[1,2,3,4,5,6,7,8,9,10]",
            "[1, 2, 3, 4, 5, 6, 7, 8, ...]",
        ),
        ("codes", "[1]", "[...]"),
    ] {
        let loader = App::loader().text("a.yaml", format!("{key}: {list}"));
        let loader = loader.key_values([format!("{key}=1")]);
        assert_says(loader, &format!("overrides {shown} (file"));
    }
}

#[test]
fn a_long_value_or_key_is_cut_at_200_characters() {
    let loader = App::loader().defaults([("host", "a".repeat(201))]);
    assert_says(loader, &format!("host = {}... (", "a".repeat(200)));
    let unknown = |key: &str| App::loader().text("a.toml", format!("{key} = 1"));
    let whole = "a".repeat(200);
    assert_says(unknown(&whole), &format!("Unknown key {whole}."));
    let wide = format!("'{}'", "𝒜".repeat(300));
    assert_says(unknown(&wide), &format!("{}...", "𝒜".repeat(200)));
    let deep = |steps: usize| vec!["abcdefgh"; steps].join(".");
    assert_says(
        unknown(&deep(30)),
        &format!("Unknown key ...{}.\n", deep(23)),
    );
}
