//! INI files as Python, git, MySQL and PHP write them.

use super::{clean, loaded, refused, warned};
use config_def::{ConfigDef, Format, Value};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

#[derive(Debug, ConfigDef)]
struct App {
    name: Option<String>,
    server: Server,
    #[config(default)]
    env: BTreeMap<String, String>,
    #[config(default)]
    color: BTreeMap<String, Colors>,
}

#[derive(Debug, ConfigDef)]
struct Server {
    #[config(default)]
    skip_lookup: bool,
    port: Option<u16>,
    bind: Option<SocketAddr>,
    wait: Option<Duration>,
    mode: Option<Mode>,
    motto: Option<String>,
    #[config(default)]
    ports: Vec<u16>,
    #[config(default)]
    hosts: Vec<String>,
}

#[derive(Debug, PartialEq, ConfigDef)]
enum Mode {
    Fast,
    Safe,
}

#[derive(Debug, ConfigDef)]
struct Colors {
    current: String,
}

fn ini(text: &str) -> App {
    clean("app.ini", text)
}

#[test]
fn a_file_as_tools_write_it_loads_with_no_warning() {
    let app = ini(
        "[server]\nskip-lookup\nport = 81 ; web\n[color \"branch\"]\n\tcurrent = \"dark red\"\n",
    );
    assert!(app.server.skip_lookup);
    assert_eq!(app.server.port, Some(81));
    assert_eq!(app.color["branch"].current, "dark red");
}

#[test]
fn a_deeper_line_continues_the_value() {
    let app = ini("[env]\ndeps =\n    alpha>=1.2\n    beta==3\n");
    assert_eq!(
        Vec::from_iter(app.env),
        [("deps".into(), "alpha>=1.2\nbeta==3".into())]
    );

    let text = "[env]\n  a = one\n\n   ; note\n   [two]\n\n  b = three\n";
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let app = ini(&text);
        assert_eq!([&app.env["a"], &app.env["b"]], ["one\n\n[two]", "three"]);
    }
}

#[test]
fn the_lines_of_a_list_are_its_items() {
    let app = ini("[server]\nhosts =\n  alpha\n  skip-lookup\nports = 1, ; one\n  2 # two\n");
    assert_eq!(app.server.hosts, ["alpha", "skip-lookup"]);
    assert_eq!(app.server.ports, [1, 2]);
    assert!(!app.server.skip_lookup);
}

#[test]
fn a_deeper_line_that_names_a_declared_key_or_section_is_no_continuation() {
    let app = ini("name = a\n  [server]\n  motto = b\n    port = 81\n      skip-lookup\n");
    assert_eq!(
        (app.name.unwrap(), app.server.motto.unwrap()),
        ("a".into(), "b".into())
    );
    assert_eq!((app.server.port, app.server.skip_lookup), (Some(81), true));
}

#[test]
fn a_key_alone_is_true_only_for_a_bool() {
    assert!(ini("[server]\nskip_lookup # was: off").server.skip_lookup);
    for text in [
        "[server]\nport",
        "[server]\nmotto",
        "[server]\nsome stray words",
        "= 1",
    ] {
        refused::<App>("app.ini", text, "Write key = value");
    }
}

#[test]
fn an_unknown_key_alone_is_an_unknown_key() {
    let loader = || App::loader().text("app.ini", "[mysqldump]\nquick\n[server]\nport = 1");
    let error = loader().load().unwrap_err();
    assert_eq!(
        error.problems()[0].kind(),
        config_def::ProblemKind::UnknownKey
    );
    assert_eq!(
        loaded(loader().ignore("mysqldump.*")).0.server.port,
        Some(1)
    );
}

#[test]
fn a_name_in_quotes_is_one_entry() {
    for name in ["b.c", "release/1.0", "a]b", " x y"] {
        let app = ini(&format!("[color \"{name}\" ] ; note\ncurrent = red"));
        assert_eq!(Vec::from_iter(app.color.keys()), [name]);
    }
}

#[test]
fn quotes_around_a_value_are_dropped() {
    for (written, value) in [
        (r#"" a ""#, " a "),
        ("'a'", "a"),
        (r#""""#, ""),
        (r#""it's""#, "it's"),
        (r#""C:\new\""#, r"C:\new\"),
        (r#""a ; b""#, "a ; b"),
        (r#""a" ; b"#, "a"),
        (r##""""#a"b;""""##, "#a\"b;"),
        ("'''a\n  b'''", "a\nb"),
        ("5\" disk", "5\" disk"),
        ("\"a\" or b", "\"a\" or b"),
    ] {
        assert_eq!(
            ini(&format!("name = {written}")).name.as_deref(),
            Some(value)
        );
    }
}

#[test]
fn quotes_with_more_inside_stay_and_warn() {
    for written in [r#""a", "b""#, r#""a\"b""#, "'a' ; 'b'", "“a”"] {
        let app: App = warned("app.ini", &format!("name = {written}"), "quotes");
        assert_eq!(app.name.as_deref(), Some(written));
    }
}

#[test]
fn a_comment_after_a_value_that_is_not_text_is_a_comment() {
    let text = "[server]\nbind = [::1]:80 ; a\nwait = 1h 5m # b\nmode = safe\t;c\nport = \"1\" # d\nskip_lookup = on ; e";
    let server = ini(text).server;
    assert_eq!(server.bind, "[::1]:80".parse().ok());
    assert_eq!(server.wait, Some(Duration::from_secs(3900)));
    assert_eq!(
        (server.mode, server.port, server.skip_lookup),
        (Some(Mode::Safe), Some(1), true)
    );
    refused::<App>("app.ini", "[server]\nports = 1;2", "Invalid value 1;2");
}

#[test]
fn a_comment_after_text_stays_and_warns() {
    let app: App = warned("app.ini", "name = this ; that", "starts no comment");
    assert_eq!(app.name.unwrap(), "this ; that");
    assert_eq!(ini("name = #fff").name.unwrap(), "#fff");
}

#[test]
fn the_keys_of_a_profile_follow_the_same_rules() {
    let text = "[profiles.prod.server]\nskip-lookup\nport = 81 ; web";
    let (app, warnings) = loaded(App::loader().text("app.ini", text).profile("prod"));
    assert_eq!(
        (app.server.skip_lookup, app.server.port, warnings.len()),
        (true, Some(81), 0)
    );
}

#[test]
fn unicode_space_around_keys_and_values_is_trimmed() {
    let app = ini("name\u{a0}=\u{3000}a\u{a0}b\u{2003}\n\u{a0}\n[server]\u{a0}\nport =\u{a0}81");
    assert_eq!(
        (app.name.as_deref(), app.server.port),
        (Some("a\u{a0}b"), Some(81))
    );
}

#[test]
fn without_a_schema_every_deeper_line_continues() {
    let value = Value::parse(Format::Ini, "[a]\nb = 1\n  c = 2").unwrap();
    assert_eq!(value.get("a.b").and_then(Value::as_str), Some("1\nc = 2"));
}

#[test]
fn any_mix_of_signs_gives_a_value_or_an_error_with_a_place() {
    let pieces = [
        "name",
        "port",
        "server",
        "skip-lookup",
        "env",
        "[",
        "]",
        "\"",
        "'''",
        "=",
        ":",
        ";",
        "#",
        " ",
        "\u{a0}",
        "é",
        "1",
        "\n",
        "\n ",
        "\r",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..5000 {
        let text: String = (0..random.usize(..12))
            .filter_map(|_| random.choice(pieces))
            .collect();
        if let Err(error) = App::loader().text("app.ini", &text).load() {
            let is_placed = |problem: &config_def::Problem| {
                problem.origin().is_some_and(|at| at.line().is_some())
            };
            assert!(error.problems().iter().all(is_placed), "{text:?}: {error}");
        }
    }
}

#[test]
fn the_keys_below_a_prefix_override_are_read_as_the_plain_ones_are() {
    let file = "[inner.server]\nmotto = onward\n  port = 81 ; web\nskip-lookup";
    let loader = App::loader().prefix_override(["inner"]);
    let server = loader.text("app.ini", file).load().unwrap().server;
    assert_eq!(server.motto.as_deref(), Some("onward"));
    assert_eq!((server.port, server.skip_lookup), (Some(81), true));
}

#[test]
fn a_comment_may_follow_a_tag_and_the_number_of_a_shorthand() {
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(tag = "type")]
    enum Store {
        Disk { size: u8 },
    }
    #[derive(Debug, ConfigDef)]
    #[config(shorthand = tries)]
    struct Retry {
        tries: u8,
    }
    #[derive(Debug, ConfigDef)]
    struct Job {
        retry: Retry,
        store: Store,
    }
    let file = "retry = 3 ; few\n[store]\ntype = disk ; local\nsize = 1";
    let job = Job::loader().text("job.ini", file).load().unwrap();
    assert_eq!((job.retry.tries, job.store), (3, Store::Disk { size: 1 }));
}
