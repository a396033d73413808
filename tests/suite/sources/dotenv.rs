//! `.env` files: their expansion, and the lines that are meant for other programs.

use super::{clean, refused, warned, write};
use config_def::{ConfigDef, Loader, ProblemKind, Secret};
use fastrand::Rng;
use std::collections::BTreeMap;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    text: Option<String>,
    #[config(default = 1)]
    port: u16,
    #[config(default = "west")]
    region: String,
    seal: Option<Secret<String>>,
    #[config(default)]
    client: BTreeMap<String, String>,
}

fn dotenv(text: &str) -> Loader<App> {
    let variables = [
        ("SET", "env"),
        ("EMPTY", ""),
        ("DB_PASSWORD", "tulip"),
        ("TRAP", "${env:SET} ${SET} $${SET} $SET"),
    ];
    App::loader().env_from(variables).text(".env", text)
}

fn with_text(written: &str) -> Loader<App> {
    dotenv(&format!(
        "BASE=/srv\nSET=file\nAPP_TEXT={written}\nLATER=x\n"
    ))
}

#[test]
fn a_name_is_expanded_from_the_environment_and_then_from_earlier_lines() {
    for (written, right) in [
        ("${BASE}/logs", "/srv/logs"),
        ("\"${BASE}\\t${SET}\"", "/srv\tenv"),
        ("<${EMPTY}>", "<>"),
        ("${NONE:-x} ${EMPTY:-x} ${SET:-x}", "x x env"),
        ("${NONE-x}|${EMPTY-x}|${SET-x}", "x||env"),
        ("${NONE:+x}|${EMPTY:+x}|${SET:+x}|${EMPTY+x}", "||x|x"),
        ("${SET:?why}${EMPTY?why}", "env"),
        ("${NONE:-${OTHER:-${BASE}}}", "/srv"),
        ("${SET:-${NONE}}", "env"),
        ("${NONE:-/a/{id}/b}", "/a/{id}/b"),
        ("${LATER:-early}", "early"),
        ("${lower:-x}", "x"),
    ] {
        for loader in [with_text(written), with_text(written).references()] {
            assert_eq!(clean(loader).text.unwrap(), right, "{written}");
        }
    }
}

#[test]
fn single_quotes_and_escapes_keep_a_dollar() {
    for (written, right) in [
        (
            "'${BASE} $BASE $$ $${BASE} ${'",
            "${BASE} $BASE $$ $${BASE} ${",
        ),
        ("$${BASE}", "${BASE}"),
        (r#""\${BASE} \$BASE \\${BASE}""#, r"${BASE} $BASE \/srv"),
        ("ab$cd9 5$", "ab$cd9 5$"),
    ] {
        for loader in [with_text(written), with_text(written).references()] {
            assert_eq!(clean(loader).text.unwrap(), right, "{written}");
        }
    }
    assert_eq!(
        clean(dotenv("APP_SEAL='${X}'")).seal.unwrap().expose(),
        "${X}"
    );
}

#[test]
fn what_other_readers_would_replace_stays_with_a_warning() {
    for (written, advice) in [
        ("a$$b", "write a single $"),
        ("$BASE/logs", "write ${BASE}"),
        ("$EMPTY", "write ${EMPTY}"),
    ] {
        assert_eq!(warned(with_text(written), advice).text.unwrap(), written);
    }
    let app = warned(
        dotenv("A=$SET/x\nAPP_TEXT=${A}"),
        "the earlier line that sets A",
    );
    assert_eq!(app.text.unwrap(), "$SET/x");
}

#[test]
fn an_unset_name_or_a_malformed_brace_is_an_error_that_offers_single_quotes() {
    for written in [
        "${NONE}",
        "${LATER}",
        "${",
        "${}",
        "${SET",
        "${A B}",
        "${1}",
        "${SET:=x}",
        "${SET:x}",
        "${NONE:-{}",
        "${env:SET",
    ] {
        let problem = refused(with_text(written), "single quotes");
        assert_eq!(
            (
                problem.kind(),
                problem.key(),
                problem.origin().unwrap().line()
            ),
            (ProblemKind::Reference, Some("text"), Some(3))
        );
    }
    refused(
        with_text("${EMPTY:?ask the admin}"),
        "requires one: ask the admin",
    );
    refused(dotenv("FAR=${NONE}\nAPP_PORT=${FAR}"), "NONE is not set");
}

#[test]
fn a_required_key_that_fails_to_expand_is_not_also_missing() {
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Needy {
        _port: u16,
    }
    let loader = Needy::loader().env_from([("A", "1")]);
    refused(loader.text(".env", "APP_PORT=${NONE}"), "NONE is not set");
}

#[test]
fn an_error_shows_no_piece_of_a_password() {
    for line in [
        "APP_SEAL=ab${qzxv}",
        "APP_SEAL=${qzxv:?qzxv}",
        "APP_TEXT=pg://u:a${qzxv}@h",
    ] {
        assert!(
            !refused(dotenv(line), "Cannot resolve")
                .to_string()
                .contains("qzxv")
        );
    }
}

#[test]
fn confine_variables_limits_the_environment_but_not_the_file() {
    let confined = |written| with_text(written).confine_variables(["EMP*"]);
    assert_eq!(
        clean(confined("${BASE}${EMPTY}${SET}")).text.unwrap(),
        "/srvfile"
    );
    for written in ["${DB_PASSWORD}", "${NONE:-x}"] {
        refused(confined(written), "does not let references read");
    }
}

#[test]
fn the_result_is_hidden_if_it_used_a_name_that_is_not_plain_or_a_hidden_key() {
    for text in [
        "APP_TEXT=a ${DB_PASSWORD}",
        "MIDDLE=${DB_PASSWORD}\nAPP_TEXT=${MIDDLE}",
        "APP_TEXT=${API_TOKEN:-tulip}",
        "APP_SEAL=tulip\nAPP_TEXT=${APP_SEAL}",
        "APP_CLIENT_A=tulip\nAPP_TEXT=${APP_CLIENT_A}",
    ] {
        let app = dotenv(text).resolve().unwrap();
        assert!(app.text.as_ref().unwrap().contains("tulip"));
        assert!(!app.explain().contains("tulip"), "{}", app.explain());
    }
    let app = with_text("${BASE}/logs").resolve().unwrap();
    assert!(app.explain().contains("text = /srv/logs"));
}

#[test]
fn references_work_beside_the_expansion_and_nothing_is_expanded_twice() {
    let trap = "${env:SET} ${SET} $${SET} $SET";
    for (written, right) in [
        ("${env:SET}", "env".to_owned()),
        ("'${env:SET} ${SET}'", "env ${SET}".to_owned()),
        ("'$${env:SET}'", "${env:SET}".to_owned()),
        ("${BASE}/${own:a}", "/srv/a".to_owned()),
        ("${TRAP}", trap.to_owned()),
        ("${TRAP} ${env:SET}", format!("{trap} env")),
    ] {
        let own = |body: &str| Ok::<_, String>(body.to_owned());
        let loader = with_text(written).references().provider("own", own);
        assert_eq!(clean(loader).text.unwrap(), right, "{written}");
    }
    assert_eq!(clean(with_text("${TRAP}")).text.unwrap(), trap);
    refused(with_text("${env:SET}"), ".references()");
    refused(
        with_text(r#""\$${env:SET}""#).references(),
        "right before a reference",
    );
    let app = clean(dotenv("APP_CLIENT_A=${vault:a}"));
    assert_eq!(app.client["a"], "${vault:a}");
}

#[test]
fn a_file_reference_reads_the_expanded_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(folder.path(), "a.env", "DEBUG\nFAR=${NONE}\nA=1\nB=${A}2\n");
    let pair = format!("port=${{file:{}:B}}", path.display());
    assert_eq!(clean(dotenv("").references().key_values([pair])).port, 12);
}

#[test]
fn a_line_that_compose_accepts_and_is_not_ours_never_fails_the_load() {
    for line in [
        "DEBUG",
        "export DEBUG",
        "OTHER: x",
        "OTHER : \"two\nAPP_TEXT=lines\"",
        r"NOTE='it\'s'",
        "FAR=${UNSET}",
        "FAR=${UNSET:?why} $$ $SET",
        "A=\"x\" B=1",
        "A=“curly”",
        "A=1\nA=2",
    ] {
        let app = clean(dotenv(&format!("{line}\nAPP_PORT=7\n")));
        assert_eq!((app.port, app.text), (7, None), "{line}");
    }
    assert_eq!(
        clean(dotenv("APP_JAVA_OPTS\nAPP_PORT=7").ignore("APP_*_OPTS")).port,
        7
    );
}

#[test]
fn our_own_lines_are_read_as_compose_reads_them_or_refused() {
    for (line, right) in [
        ("APP_TEXT: x", "x"),
        (r"APP_TEXT='it\'s'", "it's"),
        (r"APP_TEXT='a \' # b'", "a ' # b"),
        (r"APP_TEXT='C:\dir\' # it's here", r"C:\dir\"),
    ] {
        assert_eq!(
            clean(dotenv(&format!("{line}\nB='x'"))).text.unwrap(),
            right
        );
    }
    refused(dotenv("APP_PORT"), "NAME=value");
    refused(dotenv("APP_TEXT='x'y"), "closing quote");
    refused(dotenv("two words"), "NAME=value");
}

#[test]
fn the_last_line_of_a_name_wins_also_when_it_is_empty() {
    let app = warned(dotenv("APP_PORT=7\n\nAPP_PORT=\n"), "on line 1 and line 3");
    assert_eq!(app.port, 1);
    assert_eq!(
        warned(dotenv("APP_PORT=${NONE}\nAPP_PORT=8"), "twice").port,
        8
    );
}

#[test]
fn a_no_break_space_around_a_name_or_a_value_is_space() {
    for line in [
        "~APP_TEXT~=~a b~",
        "export~APP_TEXT=a b~# c",
        "~# c\nAPP_TEXT=~'a b'~",
    ] {
        assert_eq!(
            clean(dotenv(&line.replace('~', "\u{a0}"))).text.unwrap(),
            "a b"
        );
    }
}

#[test]
fn two_quotes_are_the_empty_text() {
    assert_eq!(clean(dotenv("APP_REGION=\"\"")).region, "");
    assert_eq!(clean(dotenv("APP_PORT=\"${NONE:-}\"")).port, 1);
}

#[test]
fn a_folder_named_dot_env_counts_as_absent() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), ".env/pyvenv.cfg", "");
    assert_eq!(
        clean(App::loader().dotenv(folder.path().join(".env"))).port,
        1
    );
    refused(App::loader().dotenv(folder.path()), "It is a folder");
}

#[test]
fn a_few_lines_cannot_give_any_amount_of_text_or_depth() {
    let doubling: String = (0..40).map(|_| "A=${A}${A}\n").collect();
    refused(
        dotenv(&format!("A=x\n{doubling}APP_TEXT=${{A}}")),
        "limit of 64 MiB",
    );
    let nested = format!("{}x{}", "${NONE:-".repeat(10_000), "}".repeat(10_000));
    refused(with_text(&nested), "more than 64 deep");
    refused(dotenv(&"A\n".repeat(1_000_001)), "limit of 1000000 values");
}

#[test]
fn any_text_survives_quoting_and_a_trip_through_another_line() {
    const PIECES: [&str; 14] = [
        "$", "{", "}", "${", "SET", ":-", "\\", "\"", "'", "#", " ", "\n", "é", "env:",
    ];
    let mut rng = Rng::with_seed(12);
    for _ in 0..2000 {
        let text: String = (0..rng.usize(1..9))
            .map(|_| PIECES[rng.usize(..PIECES.len())])
            .collect();
        let quoted = text
            .replace('\\', r"\\")
            .replace('"', "\\\"")
            .replace('$', r"\$");
        let loader = dotenv(&format!("A=\"{quoted}\"\nAPP_TEXT=\"<${{A}}${{env:SET}}\""));
        match loader.references().resolve() {
            Ok(app) => assert_eq!(app.text, Some(format!("<{text}env"))),
            Err(error) => assert!(text.ends_with('$'), "{text:?}: {error}"),
        }
    }
}

#[test]
fn a_section_without_references_keeps_the_text_of_its_keys() {
    #[derive(config_def::ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Runner {
        #[config(references = false)]
        shell: Shell,
    }
    #[derive(config_def::ConfigDef)]
    struct Shell {
        line: String,
    }
    let loader = <Runner as config_def::ConfigDef>::loader().references();
    let loader = loader.text("a.env", "APP_SHELL_LINE='${env:X} ${Y}'");
    assert_eq!(loader.load().unwrap().shell.line, "${env:X} ${Y}");
}
