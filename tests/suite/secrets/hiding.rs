//! No secret reaches a report, a dump or a `Debug`, and ordinary mistakes stay easy to find.

use config_def::{ByteSize, ConfigDef, Format, Layer, Loader, Secret, Unknown, Value, with};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// Every secret here has this in it.
const MARK: &str = "qzxv";

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    port: Option<u16>,
    host: Option<String>,
    ports: Option<Vec<u16>>,
    db: Db,
    pin: Option<Secret<u32>>,
    #[config(secret)]
    wait: Option<Duration>,
    size: Option<Secret<ByteSize>>,
    #[config(secret, one_of = ["alpha", "beta"])]
    word: Option<String>,
    seal: Option<Secret<String>>,
    codes: Option<Vec<Secret<u16>>>,
    #[config(length = ..3)]
    api_key: Option<String>,
    #[config(rename = "sasl.jaas.config")]
    jaas: Option<String>,
    #[config(default)]
    client: BTreeMap<String, String>,
    #[config(default)]
    users: BTreeMap<String, Db>,
    extra: Option<Value>,
    auth: Option<Auth>,
    login: Option<Login>,
    #[config(default)]
    mirrors: BTreeSet<String>,
}

#[derive(ConfigDef)]
struct Db {
    password: Option<Secret<String>>,
    url: Option<String>,
    pool: Option<u8>,
}

#[derive(ConfigDef)]
#[config(tag = "type")]
enum Auth {
    Basic { phrase: Secret<String> },
    Code { code: Secret<u32> },
}

#[derive(ConfigDef)]
#[config(untagged)]
enum Login {
    Id(u8),
    Code(Secret<u64>),
}

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
struct Open {
    #[config(flatten)]
    app: App,
    #[config(flatten)]
    rest: BTreeMap<String, String>,
}

/// All the text that a loader can be made to give.
fn said<T: ConfigDef>(loader: Loader<T>) -> String {
    let validation = loader.validate();
    let reply = serde_json::to_value(&validation).unwrap();
    format!("{validation:?}\n{reply}\n{}", printed(loader))
}

/// The part of it that is meant for a terminal or a log.
fn printed<T: ConfigDef>(loader: Loader<T>) -> String {
    let loader = loader.warn_overrides();
    let mut text = format!("{loader:?}\n");
    let problems = match loader.resolve() {
        Ok(resolved) => {
            text += &format!("{resolved:?}\n{:?}\n", resolved.pairs());
            resolved.warnings().to_vec()
        }
        Err(error) => {
            text += &format!("{error}\n{error:?}\n");
            [error.problems(), error.warnings()].concat()
        }
    };
    for problem in problems {
        text += &format!("{problem:?} {:?} {:?}\n", problem.key(), problem.origin());
    }
    text
}

fn leaks(text: &str) -> bool {
    text.to_lowercase().contains(MARK)
}

#[track_caller]
fn keeps<T: ConfigDef>(loader: Loader<T>) -> String {
    let text = said(loader);
    assert!(!leaks(&text), "{text}");
    text
}

/// Loads a file in each way that an unknown key can go.
#[track_caller]
fn keeps_in_file(name: &str, text: &str) {
    keeps(App::loader().text(name, text));
    keeps(App::loader().text(name, text).unknown_keys(Unknown::Warn));
    keeps(Open::loader().text(name, text));
}

/// One key from each kind of source.
fn from_each_source(key: &str, value: &str) -> Vec<Loader<App>> {
    let variable = format!("APP_{}", key.replace('.', "_").to_uppercase());
    let quoted = serde_json::to_string(value).unwrap();
    vec![
        App::loader().text("a.properties", format!("{key}={value}")),
        App::loader().text("a.ini", format!("{key} = {value}")),
        App::loader().text("a.toml", format!("{key} = {quoted}")),
        App::loader().text("a.json", format!("{{\"{key}\": {quoted}}}")),
        App::loader().text("a.yaml", format!("{key}: {quoted}")),
        App::loader().text("a.env", format!("{variable}={quoted}")),
        App::loader().env_from([(variable, value)]),
        App::loader().key_values([format!("{key}={value}")]),
        App::loader().args_from(["app", "--set", &format!("{key}={value}")]),
        App::loader().defaults([(key, value)]),
    ]
}

#[test]
fn a_wrong_secret_is_reported_without_its_value() {
    let keys = [
        "pin", "wait", "size", "word", "codes", "api_key", "login", "db", "auth", "client",
    ];
    for key in keys {
        for loader in from_each_source(key, "1,qzxv") {
            let text = keeps(loader);
            assert!(
                text.contains(&format!("Invalid value [hidden] for {key}")),
                "{text}"
            );
        }
    }
}

#[test]
fn no_suggestion_gives_a_secret_away() {
    let loader = App::loader().key_values(["size=7654M", "word=alphx"]);
    let text = said(loader);
    assert!(
        !text.contains("7654") && !text.contains("did you mean"),
        "{text}"
    );
}

#[test]
fn an_enum_that_is_or_may_be_a_secret_gives_no_hint_of_its_value() {
    #[derive(ConfigDef)]
    struct Gate {
        #[config(secret)]
        auth: Option<Auth>,
        pass: Option<Pass>,
    }
    #[derive(ConfigDef)]
    #[config(untagged)]
    enum Pass {
        Digits(#[config(length = ..2)] Vec<u8>),
        Code(Secret<u64>),
    }
    let text = said(Gate::loader().text("a.yaml", "auth.type: basix\npass: [7, 6]"));
    for expected in ["[hidden] for auth.type", "[...] for pass"] {
        assert!(
            text.contains(&format!("Invalid value {expected}")),
            "{text}"
        );
    }
    assert!(!text.contains("did you mean"), "{text}");
}

#[test]
fn a_right_secret_is_in_no_dump_and_neither_is_what_it_overrode() {
    let keys = [
        "seal",
        "db.password",
        "sasl.jaas.config",
        "client.any",
        "users.ann.password",
        "extra",
        "extra.deep.er",
    ];
    for key in keys {
        for loader in from_each_source(key, "qzxv-1") {
            let loader = loader.pairs(Layer::Flag, [(key, "qzxv-2")]);
            assert_eq!(loader.resolve().unwrap().pairs().get(key), Some("qzxv-2"));
            assert!(keeps(loader).contains(&format!("{key} = [hidden]")));
        }
    }
    let weaker =
        "auth = { type = 'basic', phrase = 'qzxv' }\nlogin = 'qzxv'\ncodes = ['qzxv']\ndb = 'qzxv'";
    let stronger = [
        "auth.type=code",
        "auth.code=1",
        "login=1",
        "codes=1",
        "db.pool=1",
    ];
    keeps(App::loader().text("a.toml", weaker).key_values(stronger));
}

#[test]
fn the_value_of_an_unknown_key_is_hidden() {
    for key in ["db.pasword", "nothing", "auth.phrase"] {
        for loader in from_each_source(key, "qzxv") {
            keeps(loader.key_values(["auth.type=code"]));
        }
    }
}

#[test]
fn a_url_loses_its_user_part_and_query() {
    let urls = [
        "pg://ann:qzxv@db/x",
        "pg://qzxv@db/x",
        "pg://ann:a,qzxv@db/x",
        "pg://ann:qzxv,b@db/x",
        "pg://ann:a@qzxv@db/x",
        "pg://ann:a/b?qzxv#qzxv@db/x",
        "pg://ann:qzxv",
        "pg://db/x?sig=qzxv",
        "pg://db/x?qzxv",
        "pg://a:qzxv@one,pg://b:qzxv@two",
        "ann:qzxv@one,pg://b:qzxv@two",
        "ann:qzxv@tcp(db:3306)/x",
        "Server=db;Pwd=qzxv;",
        "jdbc:sqlserver://db:1433;user=ann;password=qzxv",
        "host=db password = qzxv",
        "{\"password\": \"qzxv\"}",
    ];
    for url in urls {
        for key in ["db.url", "port", "ports", "mirrors"] {
            for loader in from_each_source(key, url) {
                keeps(loader.clone());
                keeps(loader.pairs(Layer::Flag, [(key, "1")]));
            }
        }
        keeps(App::loader().text("a.json", format!("{{\"client\": {{{url:?}: 1}}}}")));
    }
    let text = keeps(App::loader().key_values(["db.url=pg://ann:qzxv@db:5432/x?sig=qzxv"]));
    assert!(
        text.contains("db.url = pg://[hidden]@db:5432/x?[hidden]"),
        "{text}"
    );
    keeps(App::loader().file("https://ann:qzxv@example.test/app.toml"));
    let far = format!("{}://ann:qzxv@db/app.toml", "é".repeat(400));
    keeps(App::loader().text(far, "port = 'x'"));
}

#[test]
fn ordinary_values_are_shown() {
    let values = [
        "pg://db:5432/x",
        "PLAINTEXT://:9092,SSL://[::1]:9093",
        "token-service:8080",
        "ann@example.test",
        "realm=x mode=y",
        "why?",
    ];
    for value in values {
        for loader in from_each_source("host", value) {
            assert!(
                said(loader).contains(&format!("host = {value} (")),
                "{value}"
            );
        }
        for loader in from_each_source("port", value) {
            assert!(
                said(loader).contains(&format!("Invalid value {value} for port.")),
                "{value}"
            );
        }
    }
}

fn shout(text: &str) -> Result<(), String> {
    Err(format!(
        "{} or {:?} will not do",
        text.to_uppercase(),
        &text[..text.len() - 1]
    ))
}

#[test]
fn a_validator_or_parser_cannot_quote_a_secret() {
    #[derive(ConfigDef)]
    struct Checked {
        #[config(secret, validate = shout)]
        marked: Option<String>,
        #[config(validate = shout)]
        token: Option<String>,
        #[config(validate = shout)]
        url: Option<String>,
        #[config(with = with::Parse, validate = quote_url)]
        parsed: Option<url::Url>,
        #[config(with = with::Serde)]
        numbers: Option<BTreeMap<String, u8>>,
        #[config(default, validate = quote_map)]
        map: BTreeMap<String, String>,
        #[config(default, validate = reverse)]
        keys: BTreeMap<String, Secret<String>>,
    }
    fn quote_url(url: &url::Url) -> Result<(), String> {
        Err(format!("{url} is too far"))
    }
    fn quote_map(map: &BTreeMap<String, String>) -> Result<(), String> {
        map.is_empty()
            .then_some(())
            .ok_or(format!("{map:?} is too much"))
    }
    fn reverse(keys: &BTreeMap<String, Secret<String>>) -> Result<(), String> {
        keys.values()
            .try_for_each(|key| Err(key.expose().chars().rev().collect()))
    }
    for (pair, reason) in [
        ("marked=qzxv-1", "not shown"),
        ("token=qzxv-1", "not shown"),
        ("url=pg://ann:qzxv-1@db/x?qzxv-2", "will not do"),
        ("parsed=pg://ann:a^qzxv@db/x", "is too far"),
        ("numbers.a=qzxv", "numbers"),
        ("map.a=a\"qzxv", "is too much"),
        ("keys.a=vxzq", "not shown"),
    ] {
        let text = keeps(Checked::loader().key_values([pair]));
        assert!(
            text.contains("Invalid value") && text.contains(reason),
            "{text}"
        );
    }
    let text = said(Checked::loader().key_values(["url=plain"]));
    assert!(text.contains("PLAIN or \"plai\" will not do"), "{text}");
}

#[test]
fn a_rule_of_a_struct_keeps_its_words_but_not_the_secret() {
    #[derive(ConfigDef)]
    #[config(validate = check)]
    struct Account {
        user: String,
        password: Secret<String>,
    }
    fn check(account: &Account) -> Result<(), String> {
        let said = shout(account.password.expose()).unwrap_err();
        Err(format!("the password of {}: {said}", account.user))
    }
    for password in ["qzxv1", "password-qzxv-1", "a\"b\\qzxv\nqzxv."] {
        let text = keeps(Account::loader().defaults([("user", "ann"), ("password", password)]));
        assert!(
            text.contains("the password of ann: ") && text.contains("will not do"),
            "{text}"
        );
    }
}

#[test]
fn a_rule_cannot_quote_a_secret_that_a_default_expression_made() {
    #[derive(ConfigDef)]
    struct Made {
        #[config(default = String::from("ann"))]
        user: String,
        #[config(default = Secret::new("qzxv1".into()))]
        seal: Secret<String>,
        #[config(default = vec![Secret::new("qzxv2".into()), Secret::new("k7".into())])]
        seals: Vec<Secret<String>>,
        #[config(default = BTreeMap::from([("a".into(), vec!["qzxv3".into()])]))]
        client: BTreeMap<String, Vec<String>>,
        #[config(default = Some("pg://ann:qzxv4@db/x".into()))]
        url: Option<String>,
        #[config(default = Login::Code(Secret::new(765)))]
        login: Login,
        #[config(default = "qzxv5")]
        token: String,
    }
    #[derive(ConfigDef)]
    struct OnField {
        #[config(validate = quote)]
        made: Made,
    }
    #[derive(ConfigDef)]
    #[config(validate = quote_inner)]
    struct OnStruct {
        made: Made,
    }
    fn quote(made: &Made) -> Result<(), String> {
        let Login::Code(code) = &made.login else {
            return Ok(());
        };
        let seals: Vec<_> = made.seals.iter().map(Secret::expose).collect();
        let (seal, code) = (made.seal.expose(), code.expose());
        let (user, client, url, token) = (&made.user, &made.client, &made.url, &made.token);
        Err(format!(
            "{user} {seal} {seals:?} {client:?} {url:?} {code} {token}"
        ))
    }
    fn quote_inner(outer: &OnStruct) -> Result<(), String> {
        quote(&outer.made)
    }
    let expected = r#"ann [hidden] ["[hidden]", "[hidden]"] {"a": ["[hidden]"]} Some("pg://[hidden]@db/x") [hidden] [hidden]"#;
    for text in [keeps(OnField::loader()), keeps(OnStruct::loader())] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn a_rule_cannot_quote_a_secret_that_is_random_or_that_finish_made() {
    #[derive(ConfigDef)]
    #[config(finish = fill, validate = refuse)]
    struct Session {
        #[config(default = Secret::new(fastrand::u64(1 << 60..)))]
        seed: Secret<u64>,
        auth: Option<Auth>,
    }
    fn quote(session: &Session) -> String {
        let Some(Auth::Basic { phrase }) = &session.auth else {
            return String::new();
        };
        format!("<{}> <{}>", session.seed.expose(), phrase.expose())
    }
    fn fill(session: &mut Session, finish: &mut config_def::Finish<Session>) {
        let phrase = Secret::new(MARK.into());
        session.auth = Some(Auth::Basic { phrase });
        finish.warn("auth", format!("made {}", quote(session)));
    }
    fn refuse(session: &Session) -> Result<(), String> {
        Err(format!("refused {}", quote(session)))
    }
    let text = keeps(Session::loader());
    for verb in ["made", "refused"] {
        assert!(
            text.contains(&format!("{verb} <[hidden]> <[hidden]>")),
            "{text}"
        );
    }
}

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
fn a_block_pasted_over_several_lines_stays_hidden() {
    let blocks = [
        "-----BEGIN KEY-----\nMIIqzxv+/A\nqzxvAB==\n-----END KEY-----",
        "-----BEGIN KEY-----\nMIIqzxv+/A\nqzxv=\n-----END KEY-----",
        "\nqzxv",
        "\nqzxv=",
        "one\nqzxv two\nqzxv three",
        "a\nx9qzxv7Y=z",
        "a\nqzxv!:z",
        "a\nqzxv:z",
        "a.b.Module required\n  username=\"ann\"\n  password=\"qzxv\";",
        "a.b.Module required \\\n  username=\"ann\" \\ \n  password=\n\"qzxv\";",
    ];
    for block in blocks {
        for key in ["seal", "sasl.jaas.config", "client.ssl.password"] {
            let variable = key.replace('.', "_").to_uppercase();
            for quote in ["", "\""] {
                let block = format!("{quote}{block}{quote}");
                keeps_in_file("a.properties", &format!("{key}={block}\n"));
                keeps_in_file("a.ini", &format!("{key}={block}\n"));
                keeps_in_file("a.toml", &format!("{key}={block}\n"));
                keeps_in_file("a.env", &format!("APP_{variable}={block}\n"));
                keeps_in_file("a.json", &format!("{{\"{key}\":{block}}}\n"));
                keeps_in_file("a.yaml", &format!("{key}: {block}\n"));
                keeps_in_file(
                    "a.yaml",
                    &format!("{key}: {}\n", block.replace('\n', "\n  ")),
                );
            }
        }
    }
    keeps_in_file("a.yaml", "port: |\n  one\n  qzxv\nhost: >\n  one\n  qzxv\n");
    keeps_in_file("a.properties", "host=one\\\nqzxv\n");
}

#[test]
fn a_lost_separator_or_line_break_leaks_nothing() {
    for line in [
        "sealqzxv",
        "sealqzxv=x",
        "db.passwordqzxv=x",
        "db.password-qzxv",
        "db.passwordqzxv==",
        "db.paswordqzxv!",
        "clint.sasl.passwordqzxv",
        "client.sasl.passwordqzxv",
        "client.sasl.passwordqzxv!=x",
        "users.ann.passwordqzxv",
        "db.url=pg://ann:\nqzxv@db/x?a=b",
        "port=80seal=qzxv",
        "host=a seal: qzxv",
        "ports=1,2seal=a,qzxv",
        "port=80client.password: qzxv",
    ] {
        keeps_in_file("a.properties", line);
        keeps_in_file("a.properties", &format!("{line}\n{line}"));
        keeps(App::loader().key_values([line]));
    }
    keeps_in_file("a.ini", "[db]\npasswordqzxv=x");
    keeps_in_file("a.env", "APP_DB_PASSWORDqzxv==");
    keeps_in_file("a.yaml", "db:\n  password:qzxv\n");
    keeps_in_file("a.yaml", "db:\n  password qzxv: x\n");
    keeps_in_file(
        "a.yaml",
        "{seal:qzxv, db: {password: a,qzxv}, extra: {password: a,qzxv}}",
    );
    keeps(App::loader().key_values(["seal=a", "qzxv", "qzxv=="]));
}

#[test]
fn an_alias_of_a_secret_is_hidden_under_any_key() {
    keeps_in_file("a.yaml", "seal: &s qzxv\nport: *s\n");
    keeps_in_file("a.yaml", "host: &s qzxv\nseal: *s\n");
    keeps_in_file(
        "a.yaml",
        "base: &b {password: qzxv, pool: x}\ndb: {<<: *b}\nusers: {ann: *b}\nport: *b",
    );
    let text = said(App::loader().text("a.yaml", "host: &h alpha\nport: *h\nseal: x"));
    assert!(text.contains("Invalid value alpha for port"), "{text}");
}

#[test]
fn an_ordinary_unknown_key_is_named_even_after_a_secret() {
    let keys = [
        "colour",
        "maxRetries",
        "s3_bucket",
        "größe",
        "MAX_IDLE",
        "log.level",
        "hosts[0].name",
        "token_ttl",
        "db.password_hint",
        "useSSL",
        "oauth2ClientId",
    ];
    for key in keys {
        for (name, text) in [
            ("a.properties", format!("seal=qzxv\n{key}=1")),
            ("a.ini", format!("seal=qzxv\n{key}=1")),
            ("a.yaml", format!("seal: qzxv\n{key}: 1")),
            ("a.json", format!("{{\"seal\": \"qzxv\", \"{key}\": 1}}")),
        ] {
            let text = keeps(App::loader().text(name, text));
            assert!(text.contains(&format!("Unknown key {key}.")), "{text}");
        }
    }
    for (text, key) in [
        ("log.level info", "log.level"),
        ("colour red", "colour"),
        ("seal=qzxv\nlog.level=", "log.level"),
        ("seal=qzxv\nprot", "prot"),
        ("db.passwords=qzxv", "db.passwords"),
    ] {
        let text = keeps(App::loader().text("a.properties", text));
        assert!(text.contains(&format!("Unknown key {key}.")), "{text}");
    }
}

#[test]
fn mounted_files_and_references_are_hidden_under_any_key() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["host", "port", "ports", "pin"] {
        let path = folder.path().join(name);
        std::fs::write(&path, "1,qzxv\n").unwrap();
        keeps(App::loader().directory(folder.path()));
        keeps(App::loader().env_from([("APP_PIN_FILE", &path)]));
        for reference in [
            "${env:X}",
            "${env:Y:-qzxv}",
            "${env:Y-qzxv}",
            "${env:Y:qzxv}",
            "${env:Y:-qzxv",
            "$env:Y:-qzxv}",
            "${vault:y:-qzxv}",
            "${nosuch:y:-qzxv}",
            "${file:y:-qzxv}",
        ] {
            let loader = App::loader().env_from([("X", "1,qzxv")]);
            let loader = loader.text("a.ini", format!("{name}={reference}"));
            keeps(loader.clone());
            keeps(loader.clone().key_values([format!("{name}=1")]));
            let fail = |body: &str| Err::<String, _>(format!("no {body}"));
            keeps(loader.references().provider("vault", fail));
        }
    }
    keeps(App::loader().env_from([("APP_SEAL_FILE", "qzxv")]));
}

#[test]
fn the_debug_of_a_value_hides_text_and_stray_lines() {
    let text = "user=qzxv\npassword=a\nqzxv\nqzxv==\ntokenqzxv!=x";
    let shown = format!("{:?}", Value::parse(Format::Properties, text).unwrap());
    assert!(
        !leaks(&shown) && shown.contains("\"user\": Text([hidden])"),
        "{shown}"
    );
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

/// No name here says that it is a secret.
#[derive(ConfigDef)]
struct Plain {
    text: Option<String>,
    door_code: Option<Secret<String>>,
}

#[track_caller]
fn assert_says<T: ConfigDef>(loader: Loader<T>, expected: &str) {
    let text = said(loader);
    assert!(text.contains(expected), "no {expected:?} in {text}");
}

#[test]
fn a_value_loses_its_secret_parts_and_no_more() {
    for (value, shown) in [
        ("", "\"\""),
        (" a", "\" a\""),
        ("x?a=b", "x?[hidden]"),
        ("pg://db/x?mail=a@b&sig=c", "pg://[hidden]"),
        ("pg://ann:a@db/x?b", "pg://[hidden]@db/x?[hidden]"),
        ("ann:a@one,pg://bob:b@two", "[hidden]@two"),
        ("pg://ann:a", "pg://ann:[hidden]"),
        ("pg://ann:80a", "pg://ann:[hidden]"),
        ("pg://ann:", "pg://ann:"),
        ("${env:Y-abc}", "${env:Y-[hidden]"),
        ("host=db password = a", "host=db password =[hidden]"),
        ("Pwd=a", "Pwd=[hidden]"),
        ("{\"token\": 1}", "{\"token\":[hidden]"),
        ("api_key=a", "api_key=[hidden]"),
        ("tokenValue=a", "tokenValue=[hidden]"),
        ("token=8080", "token=[hidden]"),
        ("token:1234567", "token:[hidden]"),
        ("token:8080", "token:8080"),
        ("token size=1", "token size=1"),
        ("tokenizer=a", "tokenizer=a"),
        ("a door_code=b", "[hidden]"),
        ("a door______code=b", "[hidden]"),
    ] {
        let loader = Plain::loader().defaults([("text", value)]);
        let expected = format!("overrides {shown} (tool default)");
        assert_says(loader.key_values(["text=x"]), &expected);
    }
}

#[test]
fn a_rule_loses_each_quote_of_a_secret_and_no_other_word() {
    #[derive(ConfigDef)]
    #[config(validate = repeat)]
    struct Parrot {
        say: String,
        text: Option<String>,
        seal: Option<Secret<String>>,
        token: Option<String>,
        client: Option<BTreeMap<String, String>>,
        keys: Option<BTreeMap<String, Secret<String>>>,
    }
    fn repeat(parrot: &Parrot) -> Result<(), String> {
        Err(format!("<{}>", parrot.say))
    }
    for (pair, say, shown) in [
        ("seal=k7", "k7 ak7 k7b", "[hidden] ak7 k7b"),
        ("seal=abcdef", "xabcdefx", "x[hidden]x"),
        ("seal=one-word", "a word", "a [hidden]"),
        ("token=one-word", "a word", "a [hidden]"),
        ("keys.a=one-word", "a word", "a [hidden]"),
        ("text=${env:X}", "a word", "a [hidden]"),
        ("client.a=one-word", "a word, one-word", "a word, [hidden]"),
        ("text=one-word", "one-word", "one-word"),
    ] {
        let loader = Parrot::loader().env_prefix("APP").references();
        let loader = loader.env_from([("X", "one-word")]);
        let loader = loader.defaults([("say", say)]).key_values([pair]);
        assert_says(loader, &format!("<{shown}>"));
    }
}

/// Whether the report names the unknown key that starts the last line of a file.
fn names_last_key(name: &str, text: &str) -> bool {
    let line = text.lines().last().unwrap();
    let key = line.split([' ', '=', ':']).next().unwrap();
    let text = said(App::loader().text(name, text));
    let is_named = text.contains(&format!("Unknown key {}.", key.trim_matches('\'')));
    assert!(is_named || text.contains("It is not shown"), "{text}");
    is_named
}

#[test]
fn a_key_after_a_secret_is_named_if_it_reads_as_words() {
    let is_named = |key: &str| names_last_key("a.properties", &format!("seal=a\n{key}=1"));
    for key in ["a1b", "A1B", "sha256", "ipv4Only", "useSSL", "maxAge"] {
        assert!(is_named(key), "{key}");
    }
    for key in [
        "a1B", "ab1cd", "ab1Cd", "ab1cde", "ab1CDe", "abcdE", "abcdEFg", "abcdEfGH",
    ] {
        assert!(!is_named(key), "{key}");
    }
}

#[test]
fn a_line_that_may_be_the_rest_of_a_secret_is_not_named() {
    for text in [
        "colour",
        "x!.y",
        "x!y red",
        "x!y=",
        "colour==",
        "sealant=1",
        "seal=a\nlog.level",
        "seal=a\nlog.level red",
        "seal=a\ncolour=",
        "seal=a\ncolour:red",
        "seal=a\n\"x\"=1",
        "log.a b\ncolour red",
        "log.a b\ncolour=",
        "codes.0=1\nx!y=1",
        "client.token=a\nx!y=1",
        "other.seal=a\nx!y=1",
        "host=pg://a:b@c\nx!y=1",
        "host=pg://a:\nx!y=1",
    ] {
        assert!(!names_last_key("a.properties", text), "{text}");
    }
}

#[test]
fn an_odd_line_that_no_secret_explains_is_named() {
    for text in [
        "log.level",
        "colour=",
        "x!y=1",
        "tokenizer=1",
        "seal:a\ncolour:red",
        "seal=a\ncolour: red",
        "log.a b\nlog.level red",
        "host=a\nx!y=1",
        "host=a:\nx!y=1",
        "host=pg://a\nx!y=1",
        "client.a=b\nx!y=1",
        "extra=b\ncolour=1",
    ] {
        assert!(names_last_key("a.properties", text), "{text}");
    }
    for text in ["sealant: 1", "seal: a\n'x!y': 1", "seal: a\nx!y: [1]"] {
        assert!(names_last_key("a.yaml", text), "{text}");
    }
    let loader = App::loader().env_from([("APP_SEAL_X!Y", "1")]);
    assert_says(loader, "Unknown variable APP_SEAL_X!Y.");
}

#[test]
fn a_key_runs_on_from_a_secret_only_where_that_secret_can_stand() {
    #[derive(ConfigDef)]
    struct Service {
        db: Db,
    }
    for (text, expected) in [
        ("db.passwordless=1", "It is not shown"),
        ("[db]\npasswordless=1", "It is not shown"),
        ("passwordless=1", "Unknown key passwordless."),
        ("[db]\nmy.passwordless=1", "Unknown key db.my.passwordless."),
    ] {
        assert_says(Service::loader().text("a.ini", text), expected);
    }
}

#[test]
fn two_spellings_of_a_key_are_named_unless_one_may_be_stray() {
    for (text, names) in [
        ("host=a\nport=1\nPORT=2", ", as port and as PORT"),
        ("seal=a\nport 1\nPORT=2", ""),
        ("\nport=1\nPORT", ""),
    ] {
        let expected = format!("with different values{names} on line 2 and line 3.");
        assert_says(App::loader().text("a.properties", text), &expected);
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
fn a_hidden_item_is_named_by_its_index() {
    #[derive(ConfigDef)]
    struct Doors {
        doors: Vec<Door>,
    }
    #[derive(ConfigDef)]
    struct Door {
        pin: Secret<u32>,
    }
    assert_says(App::loader().key_values(["codes=1,x"]), "it is item 1 of");
    for text in [
        said(App::loader().key_values(["ports=1,x"])),
        said(Doors::loader().key_values(["doors.0.pin=x"])),
    ] {
        assert!(
            text.contains("Invalid value") && !text.contains("it is item"),
            "{text}"
        );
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

#[test]
fn what_a_reference_gives_stays_hidden_as_items_and_as_a_tag() {
    for (pair, value) in [("ports", "[1, \"qzxv\"]"), ("auth.type", "qzxv")] {
        let loader = App::loader().references().env_from([("X", value)]);
        let text = keeps(loader.key_values([format!("{pair}=${{env:X}}")]));
        assert!(text.contains("Invalid value [hidden]"), "{text}");
    }
}

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
struct Hidden {
    token: Option<String>,
    client: Option<BTreeMap<String, String>>,
    keys: Option<BTreeMap<String, Secret<String>>>,
    extra: Option<Value>,
}

#[test]
fn a_secret_by_name_or_in_a_map_may_come_from_a_file_but_free_text_may_not() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "inside\n").unwrap();
    let variables = ["TOKEN", "KEYS_A", "CLIENT_A", "EXTRA"];
    let variables = variables.map(|name| (format!("APP_{name}_FILE"), file.path()));
    let pairs = Hidden::loader()
        .env_from(variables)
        .resolve()
        .unwrap()
        .pairs();
    let (inside, path) = (Some("inside"), file.path().to_str());
    assert_eq!(
        ["token", "keys.a", "client.a_file", "extra.file"].map(|key| pairs.get(key)),
        [inside, inside, path, path]
    );
}

#[test]
fn a_placeholder_is_an_error_for_a_secret_but_not_for_free_text() {
    let loads = |key: &str| Hidden::loader().defaults([(key, "${word}")]).load().is_ok();
    assert_eq!(
        ["token", "keys.a", "client.a", "extra"].map(loads),
        [false, false, true, true]
    );
}

#[test]
fn pairs_count_their_keys_and_their_debug_shows_all_but_the_secrets() {
    assert!(Plain::loader().resolve().unwrap().pairs().is_empty());
    let loader = Plain::loader().key_values(["text=a", "door_code=qzxv"]);
    let pairs = loader.resolve().unwrap().pairs();
    assert_eq!((pairs.len(), pairs.is_empty()), (2, false));
    assert_eq!(pairs.iter().size_hint(), (2, Some(2)));
    assert_eq!(
        format!("{pairs:?} {:?}", pairs.iter()),
        r#"{"text": "a", "door_code": "[hidden]"} PairsIter { .. }"#
    );
}

/// A file in each format. `§` stands for a secret.
const SAMPLES: [(&str, &str); 7] = [
    (
        "a.properties",
        "port=80\nseal=§\nhost=alpha\ndb.password = §\ndb.pool=3\ndb.url=pg://ann:§@db/x?sig=§\n\
         ports=1,2\nclient.sasl.password=§\nsasl.jaas.config=a.Module required \\\n  password=\"§\";\n",
    ),
    (
        "a.ini",
        "port = 80\nseal=§\nhost: alpha\n[db]\npassword = §\npool = 3\nurl = pg://ann:§@db/x\n\
         [client]\nsasl.password: §\n[auth]\ntype = basic\nphrase = §\n",
    ),
    (
        "a.env",
        "APP_PORT=80\nAPP_SEAL=§\nAPP_HOST='alpha'\nexport APP_DB_PASSWORD=\"§\"\nAPP_DB_POOL=3 # few\n\
         APP_DB_URL=pg://ann:§@db/x\nAPP_CLIENT_SASL_PASSWORD=§\n",
    ),
    (
        "a.toml",
        "port = 80\nseal = \"§\"\nhost = 'alpha'\nauth = { type = \"basic\", phrase = \"§\" }\n[db]\n\
         password = '''§'''\npool = 3\nurl = \"pg://ann:§@db/x\"\n[client]\n\"sasl.password\" = \"§\"\n",
    ),
    (
        "a.json",
        "{\"port\": 80, \"seal\": \"§\", \"host\": \"alpha\",\n\"db\": {\"password\": \"§\", \"pool\": 3,\n\
         \"url\": \"pg://ann:§@db/x\"},\n\"ports\": [1, 2],\n\"client\": {\"sasl.password\": \"§\"}}\n",
    ),
    (
        "a.yaml",
        "port: 80\nseal: §\nhost: alpha\ndb:\n  password: \"§\"\n  pool: 3\n  url: pg://ann:§@db/x\n\
         ports:\n  - 1\nclient:\n  sasl.password: §\nsasl.jaas.config: |\n  a.Module\n  password=\"§\";\n",
    ),
    (
        "a.yaml",
        "auth: {type: basic, phrase: §}\nusers: {ann: &a {pool: 3, password: §}, bob: *a}\n\
         db: {<<: *a, url: 'pg://ann:§@db/x'}\nextra: {token: §, b: [c]}\n",
    ),
];

/// Drops a character, cuts a line, or misspells a word.
fn damage(text: &str, random: &mut fastrand::Rng) -> String {
    let at = random.usize(..text.len());
    let (head, tail) = text.split_at(at);
    let line_end = tail.find('\n').unwrap_or(tail.len());
    match random.u8(..6) {
        0 | 1 => format!("{head}{}", &tail[1..]),
        2 => format!("{head}{}", &tail[line_end..]),
        3 => head.to_owned(),
        4 if tail.starts_with(char::is_alphabetic) => {
            format!("{head}{}{}", random.lowercase(), &tail[random.usize(..2)..])
        }
        _ => {
            let line_start = head.rfind('\n').map_or(0, |at| at + 1);
            format!(
                "{head}{}{}",
                &tail[..line_end],
                &text[line_start.saturating_sub(1)..]
            )
        }
    }
}

/// `CONFIG_DEF_ROUNDS` asks for more rounds.
#[test]
fn random_damage_never_uncovers_a_secret() {
    let rounds = std::env::var("CONFIG_DEF_ROUNDS").map_or(1_000, |count| count.parse().unwrap());
    let secrets = [
        "qzxv",
        "Qzxv7aB9",
        "qzxv-tree",
        "8qzxv+/Z==",
        "qzxv!=x",
        "p4$qzxv:w",
    ];
    let (mut random, mut leaked) = (fastrand::Rng::with_seed(7), BTreeMap::new());
    for _ in 0..rounds {
        let (name, sample) = random.choice(SAMPLES).unwrap();
        let clean = sample.replace('§', random.choice(secrets).unwrap());
        let text = damage(&clean, &mut random);
        let loader = App::loader().text(name, &text);
        let all = [
            said(loader.clone().unknown_keys(Unknown::Warn)),
            said(loader),
            said(Open::loader().text(name, &text)),
        ];
        let mut lines = all.iter().flat_map(|said| said.lines());
        if let Some(line) = lines.find(|line| leaks(line)) {
            leaked.insert(format!("{name}: {line:.110}"), text);
        }
    }
    assert!(leaked.is_empty(), "{leaked:#?}");
}

#[test]
fn the_samples_load_before_they_are_damaged() {
    for (name, sample) in SAMPLES {
        let app = App::loader()
            .text(name, sample.replace('§', MARK))
            .load()
            .unwrap();
        assert_eq!(app.db.password.unwrap().expose(), MARK);
    }
}
