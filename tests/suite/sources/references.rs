//! References such as `${env:NAME}`, their providers and their confinement.

use config_def::{ConfigDef, Loader, ProblemKind, Secret, Value, key};
use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    text: Option<String>,
    #[config(range = 1..)]
    port: Option<u16>,
    ports: Option<Vec<u16>>,
    password: Option<Secret<String>>,
    #[config(default)]
    client: BTreeMap<String, String>,
    extra: Option<Value>,
    storage: Option<Storage>,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "type")]
enum Storage {
    Disk { path: String },
}

fn off(pair: &str) -> Loader<App> {
    let variables = [
        ("A", "1"),
        ("B", "2"),
        ("EMPTY", ""),
        ("LOOP", "${env:A}"),
        ("LIST", "1, 2"),
        ("KIND", "disk"),
    ];
    App::loader().env_from(variables).key_values([pair])
}

fn on(pair: &str) -> Loader<App> {
    off(pair).references()
}

#[track_caller]
fn text(loader: Loader<App>) -> String {
    loader.load().unwrap().text.unwrap()
}

/// The message of the one problem, which is about a reference.
#[track_caller]
fn refusal(loader: Loader<App>) -> String {
    let error = loader.load().unwrap_err();
    let kinds: Vec<_> = error
        .problems()
        .iter()
        .map(|problem| problem.kind())
        .collect();
    assert_eq!(kinds, [ProblemKind::Reference], "{error}");
    error.problems()[0].message().to_owned()
}

#[test]
fn a_reference_is_replaced_once_and_the_rest_stays() {
    for (written, right) in [
        ("${env:A}", "1"),
        ("a${env:A}-${env:B}é", "a1-2é"),
        ("${env:NONE:-x:y}", "x:y"),
        ("${env:NONE:-}", ""),
        ("${env:A:-x}", "1"),
        ("${env:EMPTY}", ""),
        ("${env:EMPTY:-x}", "x"),
        ("${env:LOOP}", "${env:A}"),
        ("$${env:A} ${env:A}", "${env:A} 1"),
        ("${word} $A $$ ${ ${}", "${word} $A $$ ${ ${}"),
    ] {
        assert_eq!(text(on(&format!("text={written}"))), right);
    }
}

#[test]
fn the_result_is_read_by_the_type_and_checked_by_the_rules() {
    assert_eq!(on("port=${env:A}${env:B}").load().unwrap().port, Some(12));
    assert_eq!(
        on("ports=${env:LIST},3").load().unwrap().ports.unwrap(),
        [1, 2, 3]
    );
    let error = on("port=${env:NONE:-0}").load().unwrap_err();
    assert!(
        error
            .to_string()
            .contains("Invalid value [hidden] for port."),
        "{error}"
    );

    let yaml = "ports: ['${env:B}']\nclient: {a: '${env:A}'}\nextra: ['${env:A}']\n\
                storage: {type: '${env:KIND}', path: '/${env:A}'}";
    let app = on("text=").text("a.yaml", yaml).load().unwrap();
    assert_eq!((app.ports.unwrap(), &*app.client["a"]), (vec![2], "1"));
    assert_eq!(app.extra, Some(Value::List(vec!["1".into()])));
    assert_eq!(app.storage, Some(Storage::Disk { path: "/1".into() }));
}

#[test]
fn a_result_is_never_parsed_as_part_of_the_file() {
    let loader = App::loader()
        .references()
        .env_from([("X", "a\"\nport = 1")]);
    let app = loader.text("a.toml", "text = \"${env:X}\"").load().unwrap();
    assert_eq!(
        (app.text.unwrap(), app.port),
        ("a\"\nport = 1".into(), None)
    );
}

#[test]
fn only_winning_values_are_resolved() {
    let calls = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&calls);
    let counting =
        move |_: &str| Ok::<_, String>(count.fetch_add(1, Ordering::Relaxed).to_string());
    let loader = on("text=${n:}").provider("n", counting);
    let loader = loader.text("a.ini", "text=${n:} ${env:NONE}");
    assert_eq!(
        (text(loader), calls.load(Ordering::Relaxed)),
        ("0".into(), 1)
    );
}

#[test]
fn a_value_from_code_is_final() {
    assert_eq!(
        text(on("port=1").set(key!(App.text), Some("${env:A}".to_owned()))),
        "${env:A}"
    );
}

#[test]
fn env_reads_what_env_from_gave_or_else_the_process() {
    let pair = "text=${env:CARGO_PKG_NAME}";
    assert_eq!(
        text(App::loader().references().key_values([pair])),
        env!("CARGO_PKG_NAME")
    );
    assert!(refusal(on(pair)).contains("CARGO_PKG_NAME is not set"));
    assert_eq!(
        text(on("text=${env:A}${env:B}").env_from([("A", "8"), ("A", "9")])),
        "92"
    );
}

#[test]
fn an_unresolved_reference_names_the_key_and_the_cause() {
    for (written, cause) in [
        ("${env:NONE}", "The variable NONE is not set."),
        ("${env:}", "Write it as ${env:NAME}"),
        ("${env:A", "no closing }"),
        ("${env:NONE:-${env:A}}", "holds another reference"),
        ("${file:only}", "Write it as ${file:PATH:NAME}."),
        (
            "${file:absent.ini:a}",
            "Cannot read absent.ini. It does not exist.",
        ),
        ("${directory:absent:a}", "It does not exist."),
        (
            "${nosuch:a}",
            "There is no provider nosuch. The providers are: env, file, directory.",
        ),
    ] {
        let message = refusal(on(&format!("text={written}")));
        assert!(
            message.starts_with("Cannot resolve text.") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn while_references_are_off_a_built_in_one_is_an_error_but_in_a_map_or_value() {
    let own = |body: &str| Ok::<_, String>(body.to_owned());
    for written in ["${env:A}", "a ${file:a:b}", "${directory:a:b}"] {
        for loader in [off("port=1"), off("port=1").provider("own", own)] {
            let message = refusal(loader.clone().key_values([format!("text={written}")]));
            assert!(message.contains(".references()"), "{message}");
            let pairs = [format!("client.a={written}"), format!("extra={written}")];
            let app = loader.key_values(pairs).load().unwrap();
            assert_eq!(
                (&*app.client["a"], app.extra),
                (written, Some(written.into()))
            );
        }
    }
    assert_eq!(text(off("text=${other:a}")), "${other:a}");
}

#[test]
fn a_placeholder_is_an_error_only_as_the_whole_of_a_secret() {
    for loader in [
        on("password=${db.password}"),
        off("password=${DB_PASSWORD}"),
    ] {
        assert!(refusal(loader).contains("placeholder"));
    }
    assert_eq!(
        on("password=a${b}")
            .load()
            .unwrap()
            .password
            .unwrap()
            .expose(),
        "a${b}"
    );
    assert_eq!(text(off("text=${DB_PASSWORD}")), "${DB_PASSWORD}");
}

#[test]
fn file_reads_one_key_of_any_format_and_splits_at_the_last_colon() {
    let folder = tempfile::tempdir().unwrap();
    let reference = |name: &str, key| {
        on(&format!(
            "text=${{file:{}:{key}}}",
            folder.path().join(name).display()
        ))
    };
    for (name, content) in [
        ("secrets", "db.user=ann"),
        ("c:d.properties", "db.user=ann"),
        ("a.toml", "[db]\nuser = 'ann'"),
        ("a.yaml", "db: {user: ann}"),
    ] {
        fs::write(folder.path().join(name), content).unwrap();
        assert_eq!(text(reference(name, "db.user")), "ann");
        assert!(refusal(reference(name, "db.name")).contains("has no key db.name."));
    }
    fs::write(folder.path().join("bad.toml"), "a = 1\nb = canary").unwrap();
    let message = refusal(reference("bad.toml", "a"));
    assert!(
        message.contains("line 2") && !message.contains("canary"),
        "{message}"
    );
}

#[cfg(unix)]
#[test]
fn confined_references_read_only_what_really_lies_in_the_folders() {
    let root = tempfile::tempdir().unwrap();
    let path = |name: &str| root.path().join(name);
    for folder in ["in", "in/deep", "inside", "out"] {
        fs::create_dir(path(folder)).unwrap();
        fs::write(path(folder).join("f"), "a=1").unwrap();
    }
    for (target, link) in [
        ("out", "in/away"),
        ("out/f", "in/g"),
        ("in/f", "in/h"),
        ("in", "mount"),
    ] {
        std::os::unix::fs::symlink(path(target), path(link)).unwrap();
    }
    let both = |folder: &str, name: &str| {
        let folder = path(folder).display().to_string();
        [
            format!("text=${{file:{folder}/{name}:a}}"),
            format!("text=${{directory:{folder}:{name}}}"),
        ]
        .map(|pair| on(&pair).confine_folders([path("mount")]))
    };
    for (folder, name) in [
        ("in", "f"),
        ("in/deep", "f"),
        ("in/deep/..", "f"),
        ("in", "h"),
        ("mount", "f"),
    ] {
        assert_eq!(both(folder, name).map(text), ["1", "a=1"]);
    }
    for (folder, name) in [
        ("out", "f"),
        ("in/../out", "f"),
        ("in/away", "f"),
        ("in", "g"),
        ("inside", "f"),
        ("out", "absent"),
    ] {
        for message in both(folder, name).map(refusal) {
            assert!(message.contains("lets references read"), "{message}");
        }
    }
    let climbing = format!("text=${{directory:{}:../out/f}}", path("in").display());
    assert!(refusal(on(&climbing)).contains("with no folder"));
}

#[test]
fn confined_references_read_only_the_named_variables() {
    assert_eq!(
        text(on("text=${env:A}${env:LIST}").confine_variables(["A", "L*"])),
        "11, 2"
    );
    for written in ["${env:B}", "${env:B:-x}", "${env:NONE}", "${env:a}"] {
        let message = refusal(on(&format!("text={written}")).confine_variables(["A", "L*"]));
        assert!(
            message.contains("does not let references read"),
            "{message}"
        );
    }
}

#[test]
fn an_own_provider_gets_the_body_and_its_error_is_reported() {
    let vault = |body: &str| match body {
        "db:user" => Ok("${env:A}".to_owned()),
        _ => Err(format!("no {body} at https://ann:canary@vault.test/v1")),
    };
    assert_eq!(
        text(on("text=${vault:db:user}").provider("vault", vault)),
        "${env:A}"
    );
    assert_eq!(
        text(on("text=${env:db:user}").provider("env", vault)),
        "${env:A}"
    );
    assert_eq!(
        refusal(off("text=${vault:x}").provider("vault", vault)),
        "Cannot resolve text. The provider vault says: no x at https://[hidden]@vault.test/v1"
    );
}

#[test]
fn references_cannot_give_more_text_than_a_file_holds() {
    let loader = App::loader()
        .references()
        .env_from([("M", "x".repeat(1 << 20))]);
    let message = refusal(loader.defaults([("text", "${env:M}".repeat(100_000))]));
    assert!(message.contains("limit of 64 MiB"), "{message}");
}

#[test]
fn a_literal_default_may_hold_the_only_reference() {
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Home {
        #[config(default = "${env:A}")]
        home: String,
    }
    let loader = Home::loader().env_from([("A", "1")]).references();
    assert_eq!(loader.load().unwrap().home, "1");
}
