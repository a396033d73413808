//! Small inputs that trip configuration libraries, each in every source that it can occur in.

use config_def::{
    ByteSize, ConfigDef, Error, File, Layer, Loader, ProblemKind, RelativePath, Secret, with,
};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = 8080)]
    port: u16,
    db: Db,
    #[config(default)]
    listener: BTreeMap<String, Listener>,
    #[config(rename = "branch.code")]
    code: Option<String>,
    trace: Option<Trace>,
    seed: Option<u64>,
    #[config(rename = "frame.max.bytes")]
    frame: Option<u32>,
    ports: Option<Vec<u16>>,
    #[config(default = ["seed:1"])]
    peers: Vec<String>,
    #[config(default)]
    quota: BTreeMap<String, u32>,
    retries: Option<u32>,
    #[config(rename = "retries.max")]
    retries_max: Option<u32>,
    zone: Option<String>,
    #[config(default = 4)]
    workers: u32,
    #[config(default = "west")]
    region: String,
    cache: Cache,
    #[config(default = 10, flag)]
    batch: u32,
    #[config(flag)]
    color: Option<String>,
    tls: Option<Tls>,
    audit: Option<bool>,
    token: Option<Secret<String>>,
    #[config(default)]
    client: BTreeMap<String, String>,
    cert: Option<RelativePath>,
    buffer: Option<ByteSize>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Db {
    pool_size: Option<u32>,
    password: Option<Secret<String>>,
    #[config(with = with::Parse)]
    url: Option<url::Url>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Listener {
    port: u16,
}

#[derive(Debug, PartialEq, ConfigDef)]
enum Trace {
    Off,
    Brief,
    Full,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Cache {
    #[config(default = 8)]
    size: u32,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Tls {
    cert: PathBuf,
    key: PathBuf,
}

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct Login {
    #[config(flag)]
    user: String,
    token: Option<Secret<String>>,
}

fn variable(key: &str) -> String {
    format!("APP_{}", key.replace('.', "_").to_uppercase())
}

/// The pairs in each format of keys. A value has no quotes wherever the syntax allows that.
fn files(pairs: &[(&str, &str)]) -> Vec<(&'static str, String)> {
    let lines = |line: &dyn Fn(&str, &str) -> String| -> String {
        pairs
            .iter()
            .map(|(key, text)| line(key, text) + "\n")
            .collect()
    };
    let literal = |text: &str| match serde_json::from_str::<f64>(text) {
        Ok(_) => text.to_owned(),
        Err(_) => serde_json::to_string(text).unwrap(),
    };
    let plain = |text: &str| match text.is_empty() || text.starts_with('[') {
        true => literal(text),
        false => text.to_owned(),
    };
    let json = lines(&|key, text| format!("\"{key}\": {},", literal(text)));
    vec![
        ("a.properties", lines(&|key, text| format!("{key}={text}"))),
        ("a.ini", lines(&|key, text| format!("{key} = {text}"))),
        (
            "a.toml",
            lines(&|key, text| format!("\"{key}\" = {}", literal(text))),
        ),
        ("a.json", format!("{{\n{json}}}\n")),
        (
            "a.yaml",
            lines(&|key, text| format!("{key}: {}", plain(text))),
        ),
    ]
}

fn dotenv(pairs: &[(&str, &str)]) -> String {
    let lines = pairs
        .iter()
        .map(|(key, text)| format!("{}={text}\n", variable(key)));
    lines.collect()
}

fn variables<T: ConfigDef>(pairs: &[(&str, &str)]) -> Vec<Loader<T>> {
    vec![
        T::loader().env_from(pairs.iter().map(|(key, text)| (variable(key), text))),
        T::loader().text(".env", dotenv(pairs)),
    ]
}

/// The sources that keep the spelling of keys.
fn keyed<T: ConfigDef>(pairs: &[(&str, &str)]) -> Vec<Loader<T>> {
    let texts = || pairs.iter().map(|(key, text)| format!("{key}={text}"));
    let arguments = texts().flat_map(|pair| ["--set".to_owned(), pair]);
    let mut loaders = vec![
        T::loader().key_values(texts()),
        T::loader().args_from(["app".to_owned()].into_iter().chain(arguments)),
        T::loader().serialized(
            Layer::File,
            "map",
            &BTreeMap::from_iter(pairs.iter().copied()),
        ),
    ];
    let files = files(pairs).into_iter();
    loaders.extend(files.map(|(name, text)| T::loader().text(name, text)));
    loaders
}

fn everywhere<T: ConfigDef>(pairs: &[(&str, &str)]) -> Vec<Loader<T>> {
    keyed(pairs).into_iter().chain(variables(pairs)).collect()
}

/// What every source, a directory included, makes of the pairs. They must agree, with no warning.
#[track_caller]
fn load(pairs: &[(&str, &str)]) -> App {
    let folder = tempfile::tempdir().unwrap();
    for (key, text) in pairs {
        std::fs::write(folder.path().join(key), format!("{text}\n")).unwrap();
    }
    let app = App::loader().directory(folder.path()).load().unwrap();
    for loader in everywhere::<App>(pairs) {
        let resolved = loader.resolve().unwrap();
        assert_eq!((&*resolved, resolved.warnings()), (&app, &[][..]));
    }
    app
}

#[track_caller]
fn in_file(name: &str, text: &str) -> (App, Vec<String>) {
    let resolved = App::loader().text(name, text).resolve().unwrap();
    let warnings = resolved
        .warnings()
        .iter()
        .map(ToString::to_string)
        .collect();
    (resolved.into_inner(), warnings)
}

fn keys(error: &Error) -> Vec<&str> {
    error
        .problems()
        .iter()
        .filter_map(|problem| problem.key())
        .collect()
}

#[test]
fn an_underscore_in_a_field_is_no_level() {
    assert_eq!(load(&[("db.pool_size", "12")]).db.pool_size, Some(12));
}

#[test]
fn the_name_of_a_map_entry_may_have_an_underscore() {
    assert_eq!(
        load(&[("listener.edge_tls.port", "7443")]).listener["edge_tls"].port,
        7443
    );
    for loader in variables::<App>(&[("listener.edge__tls.port", "7443")]) {
        assert_eq!(loader.load().unwrap().listener["edge_tls"].port, 7443);
    }
}

#[test]
fn service_links_are_skipped_with_one_warning() {
    for loader in variables::<App>(&[
        ("port", "tcp://192.0.2.7:8080"),
        ("service_host", "192.0.2.7"),
        ("service_port", "8080"),
        ("port_8080_tcp", "tcp://192.0.2.7:8080"),
    ]) {
        let app = loader.resolve().unwrap();
        assert_eq!((app.port, app.warnings().len()), (8080, 1));
        assert!(
            app.warnings()[0]
                .message()
                .contains("Kubernetes service links")
        );
    }
}

#[test]
fn the_variables_of_other_tools_are_ignored() {
    let (app, warnings) = in_file(".env", "OTHER_TOOL_MODE=fast\nAPP_PORT=7000\n");
    assert_eq!((app.port, warnings.len()), (7000, 0));
    let loader = App::loader().env_from([("OTHER_TOOL_MODE", "fast"), ("APPLE", "1")]);
    assert_eq!(loader.resolve().unwrap().warnings(), []);
}

#[test]
fn text_arrives_as_it_is_written() {
    for text in [
        "482913",
        "0017",
        "1.10",
        "off",
        "no",
        "12e3456",
        "ab$cd9",
        "realm=x mode=y",
        "京都",
    ] {
        let app = load(&[("branch.code", text), ("db.password", text)]);
        assert_eq!(app.code.as_deref(), Some(text));
        assert_eq!(app.db.password.unwrap().expose(), text);
    }
    assert_eq!(
        in_file("a.yaml", "branch:\n  code: 0017\n").0.code.unwrap(),
        "0017"
    );
    assert_eq!(
        in_file(".env", "APP_TOKEN=\"ab$cd9\"\n")
            .0
            .token
            .unwrap()
            .expose(),
        "ab$cd9"
    );
}

#[test]
fn off_reaches_an_enum() {
    assert_eq!(load(&[("trace", "off")]).trace, Some(Trace::Off));
}

#[test]
fn an_integer_has_its_whole_range_and_may_have_an_exponent() {
    let app = load(&[
        ("seed", "18446744073709551615"),
        ("frame.max.bytes", "3.145728e+06"),
    ]);
    assert_eq!((app.seed, app.frame), (Some(u64::MAX), Some(3_145_728)));
}

#[test]
fn text_makes_a_list() {
    assert_eq!(load(&[("ports", "81,82")]).ports.unwrap(), [81, 82]);
    assert_eq!(load(&[("peers", "[]")]).peers, [""; 0]);
    assert_eq!(
        load(&[("peers", "north:1, south:2")]).peers,
        ["north:1", "south:2"]
    );
    assert_eq!(
        load(&[("peers", r#"["read","write"]"#)]).peers,
        ["read", "write"]
    );
}

#[test]
fn the_names_in_a_map_keep_their_case() {
    let right = BTreeMap::from([("TeamA".into(), 1), ("teama".into(), 2)]);
    for loader in keyed::<App>(&[("quota.TeamA", "1"), ("quota.teama", "2")]) {
        assert_eq!(loader.load().unwrap().quota, right);
    }
    assert_eq!(
        in_file("a.json", r#"{"quota":{"TeamA":1,"teama":2}}"#)
            .0
            .quota,
        right
    );
}

#[test]
fn a_key_may_be_the_start_of_another() {
    let app = load(&[("retries", "2"), ("retries.max", "9")]);
    assert_eq!((app.retries, app.retries_max), (Some(2), Some(9)));
}

#[test]
fn a_repeated_key_gives_both_lines() {
    let pairs = [("zone", "a"), ("zone", "b")];
    let all = files(&pairs).into_iter().chain([(".env", dotenv(&pairs))]);
    for (name, text) in all {
        let first = if name == "a.json" { 2 } else { 1 };
        let problem = match App::loader().text(name, text).resolve() {
            Ok(app) => {
                assert!(["a.properties", "a.ini", ".env"].contains(&name));
                assert_eq!(app.zone.as_deref(), Some("b"));
                app.warnings()[0].clone()
            }
            Err(error) => {
                assert!(["a.toml", "a.json", "a.yaml"].contains(&name));
                error.problems()[0].clone()
            }
        };
        assert!(
            problem.message().contains(&format!("line {first}")),
            "{problem}"
        );
        assert_eq!(problem.origin().unwrap().line(), Some(first + 1));
    }
}

#[test]
fn an_empty_variable_sets_nothing() {
    for loader in variables::<App>(&[("workers", ""), ("region", ""), ("zone", ""), ("token", "")])
    {
        let app = loader.load().unwrap();
        assert_eq!(
            (app.workers, &*app.region, app.zone, app.token),
            (4, "west", None, None)
        );
    }
    for loader in variables::<Login>(&[("user", "")]) {
        assert_eq!(
            loader.load().unwrap_err().problems()[0].kind(),
            ProblemKind::MissingKey
        );
    }
}

#[test]
fn null_is_none_and_not_empty_text() {
    for (name, text) in [
        ("a.yaml", "zone: ~\n"),
        ("a.yaml", "zone: null"),
        ("a.json", "{\"zone\": null}"),
    ] {
        let loader = App::loader().defaults([("zone", "a")]).text(name, text);
        assert_eq!(loader.load().unwrap().zone, None);
    }
}

#[test]
fn what_is_commented_out_leaves_the_defaults() {
    for (name, text) in [
        ("a.yaml", "cache:\n  # size: 99\n"),
        ("a.toml", "[cache]\n# size = 99\n"),
        ("a.ini", "[cache]\n; size = 99\n"),
        ("a.json", "{\"cache\": {\n// \"size\": 99\n}}"),
        ("a.yaml", "# port: 1\n"),
        ("a.toml", "# port = 1\n"),
        ("a.json", "// {\"port\": 1}\n"),
        ("a.ini", "# port = 1\n"),
        ("a.properties", "# port=1\n"),
        (".env", "# APP_PORT=1\n"),
    ] {
        let (app, warnings) = in_file(name, text);
        assert_eq!((app.port, app.cache.size, warnings.len()), (8080, 8, 0));
    }
    assert_eq!(load(&[]).cache.size, 8);
}

#[test]
fn a_flag_that_was_not_typed_adds_nothing() {
    assert_eq!(load(&[("batch", "50")]).batch, 50);
    let pairs = [("batch", "50"), ("color", "teal")];
    let texts = files(&pairs)
        .into_iter()
        .map(|(name, text)| App::loader().text(name, text));
    for loader in texts.chain(variables(&pairs)) {
        let app = loader.args_from(["app"]).load().unwrap();
        assert_eq!((app.batch, app.color.as_deref()), (50, Some("teal")));
    }
    for (name, text) in files(&[("user", "one")]) {
        assert_eq!(
            Login::loader()
                .text(name, text)
                .args_from(["app"])
                .load()
                .unwrap()
                .user,
            "one"
        );
    }
}

#[test]
fn a_half_filled_section_names_the_key_that_made_it_present() {
    let nested = App::loader().text("a.yaml", "tls:\n  cert: c.pem\n");
    for loader in everywhere(&[("tls.cert", "c.pem")])
        .into_iter()
        .chain([nested])
    {
        let error = loader.load().unwrap_err();
        assert_eq!(keys(&error), ["tls.key"]);
        assert!(
            error
                .to_string()
                .contains("tls.key is required because tls.cert is set")
        );
    }
    assert_eq!(load(&[]).tls, None);
}

#[test]
fn the_end_of_a_line_is_no_part_of_a_value() {
    let pairs = [("zone", "east"), ("audit", "true")];
    for (name, text) in files(&pairs).into_iter().chain([(".env", dotenv(&pairs))]) {
        for end in ["\r\n", " \n", "\t\r\n"] {
            let (app, _) = in_file(name, &text.replace('\n', end));
            assert_eq!((app.zone.as_deref(), app.audit), (Some("east"), Some(true)));
        }
    }
    assert_eq!(load(&[("audit", "true ")]).audit, Some(true));
}

#[test]
fn latin_1_is_an_error_unless_the_file_names_it() {
    let (folder, pairs) = (
        tempfile::tempdir().unwrap(),
        [("port", "1"), ("zone", "Málaga")],
    );
    for (name, text) in files(&pairs).into_iter().chain([(".env", dotenv(&pairs))]) {
        let path = folder.path().join(name);
        std::fs::write(&path, text.chars().map(|c| c as u8).collect::<Vec<_>>()).unwrap();
        let error = App::loader().file(&path).load().unwrap_err();
        let line = if name == "a.json" { 3 } else { 2 };
        assert!(
            error.to_string().contains(&format!("{name}:{line}:")),
            "{error}"
        );
        assert!(
            error.to_string().contains("Save the file as UTF-8"),
            "{error}"
        );
        let app = App::loader()
            .file(File::new(path).encoding("latin1"))
            .load()
            .unwrap();
        assert_eq!(app.zone.unwrap(), "Málaga");
    }
}

#[test]
fn a_dropped_backslash_warns_without_the_value() {
    let (app, warnings) = in_file("a.properties", "db.password=ab\\{cd\n");
    assert_eq!(app.db.password.unwrap().expose(), "ab{cd");
    assert!(
        warnings[0].contains("db.password has a backslash"),
        "{warnings:?}"
    );
    assert!(!warnings[0].contains("cd"), "{warnings:?}");
}

#[test]
fn comments_and_quotes_that_are_data_give_a_warning() {
    for (name, text, word) in [
        ("a.properties", "alpha # primary", "comment"),
        ("a.properties", "\"alpha:1\"", "quotes"),
        ("a.ini", "alpha # primary", "comment"),
        ("a.ini", "\"alpha\" \"beta\"", "quotes"),
    ] {
        let (app, warnings) = in_file(name, &format!("zone={text}\n"));
        assert_eq!((app.zone.as_deref(), warnings.len()), (Some(text), 1));
        assert!(
            warnings[0].contains("zone") && warnings[0].contains(word),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_secret_file_loses_one_final_newline() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("db.password");
    let reference = format!("${{directory:{}:db.password}}", folder.path().display());
    for (text, right) in [
        ("tulip\n", "tulip"),
        ("tulip\r\n", "tulip"),
        (" tulip\n\n", " tulip\n"),
    ] {
        std::fs::write(&path, text).unwrap();
        for loader in [
            App::loader().directory(folder.path()),
            App::loader().env_from([("APP_DB_PASSWORD_FILE", &path)]),
            App::loader().text(".env", format!("APP_DB_PASSWORD_FILE={}", path.display())),
            App::loader()
                .references()
                .defaults([("db.password", &reference)]),
        ] {
            assert_eq!(loader.load().unwrap().db.password.unwrap().expose(), right);
        }
    }
}

#[test]
fn a_secret_is_not_in_the_error_of_another_key() {
    for loader in everywhere::<Login>(&[("token", "canary-one")]) {
        let error = loader.load().unwrap_err();
        assert_eq!(keys(&error), ["user"]);
        assert!(!format!("{error} {error:?}").contains("canary"));
    }
}

#[test]
fn a_dump_hides_the_text_in_a_map() {
    for loader in everywhere::<App>(&[("client.sasl.password", "canary-three")]) {
        let dump = loader.resolve().unwrap().explain();
        assert!(
            dump.contains("password = [hidden]") && !dump.contains("canary"),
            "{dump}"
        );
    }
}

#[test]
fn a_reference_is_resolved_before_its_value_is_checked() {
    for loader in everywhere::<App>(&[("db.url", "${env:DB_URL}")]) {
        let loader = loader.env_from([("DB_URL", "pg://db.example.test/x")]);
        assert_eq!(keys(&loader.load().unwrap_err()), ["db.url"]);
        let url = loader.references().load().unwrap().db.url.unwrap();
        assert_eq!(url.as_str(), "pg://db.example.test/x");
    }
}

#[test]
fn an_unknown_provider_is_named_with_its_key() {
    for loader in everywhere::<App>(&[("zone", "${nosuch:a:b}")]) {
        let error = loader.references().load().unwrap_err();
        assert_eq!(keys(&error), ["zone"]);
        assert!(error.to_string().contains("no provider nosuch"), "{error}");
    }
}

#[test]
fn a_relative_path_starts_at_the_file_that_set_it() {
    let (folder, pairs) = (tempfile::tempdir().unwrap(), [("cert", "c.pem")]);
    for (name, text) in files(&pairs).into_iter().chain([(".env", dotenv(&pairs))]) {
        std::fs::write(folder.path().join(name), text).unwrap();
        let app = App::loader().file(folder.path().join(name)).load().unwrap();
        assert_eq!(*app.cert.unwrap(), folder.path().join("c.pem"));
    }
}

#[test]
fn a_named_file_must_exist() {
    for loader in [
        App::loader().args_from(["app", "--config", "absent.toml"]),
        App::loader().file("absent.toml"),
        App::loader().directory("absent.toml"),
    ] {
        let error = loader.load().unwrap_err().to_string();
        assert!(
            error.contains("Cannot read absent.toml. It does not exist."),
            "{error}"
        );
    }
}

#[test]
fn mb_and_mib_differ() {
    assert_eq!(
        load(&[("buffer", "2MB")]).buffer,
        Some(ByteSize::new(2_000_000))
    );
    assert_eq!(
        load(&[("buffer", "2MiB")]).buffer,
        Some(ByteSize::new(2_097_152))
    );
}
