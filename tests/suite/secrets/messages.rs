//! What validators, parsers and rules say is printed without the secrets that it quotes.

use super::support::{Auth, Login, MARK, assert_says, keeps, said};
use config_def::{ConfigDef, Secret, Value, with};
use std::collections::BTreeMap;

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
fn a_rule_loses_each_quote_of_a_secret_and_no_other_word() {
    #[derive(ConfigDef)]
    #[config(validate = repeat)]
    struct Parrot {
        #[config(secret = false)]
        say: String,
        text: Option<String>,
        seal: Option<Secret<String>>,
        token: Option<String>,
        client: Option<BTreeMap<String, String>>,
        keys: Option<BTreeMap<String, Secret<String>>>,
        code: Option<Secret<u32>>,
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
        ("code=0xbeef", "0xbeef or 48879", "[hidden] or [hidden]"),
        ("text=a", "mode=fast", "mode=fast"),
    ] {
        let loader = Parrot::loader().env_prefix("APP").references();
        let loader = loader.env_from([("X", "one-word")]);
        let loader = loader.defaults([("say", say)]).key_values([pair]);
        assert_says(loader, &format!("<{shown}>"));
    }
}

#[test]
fn a_validator_of_a_hidden_list_or_value_cannot_quote_it_in_any_form() {
    #[derive(ConfigDef)]
    struct Checked {
        #[config(validate = reverse_items)]
        tokens: Option<Vec<String>>,
        #[config(validate = reverse_value)]
        extra: Option<Value>,
    }
    fn reverse_items(items: &[String]) -> Result<(), String> {
        Err(items.concat().chars().rev().collect())
    }
    fn reverse_value(value: &Value) -> Result<(), String> {
        reverse_items(&[value.as_str().unwrap().into()])
    }
    for pair in ["tokens=vxzq", "extra=vxzq"] {
        let text = keeps(Checked::loader().key_values([pair]));
        assert!(text.contains("not shown"), "{text}");
    }
}

#[test]
fn a_rule_cannot_quote_a_secret_with_quotes_or_in_another_alphabet() {
    #[derive(Debug, ConfigDef)]
    #[config(validate = quote)]
    struct Account {
        word: Secret<String>,
    }
    fn quote(account: &Account) -> Result<(), String> {
        let word = account.word.expose();
        Err(format!("not {} or {word:?}", word.to_uppercase()))
    }
    for word in ["пароль", "a'b\"c1!d"] {
        let loader = Account::loader().text("app.toml", format!("word = {word:?}"));
        let error = loader.load().unwrap_err();
        let message = error.problems()[0].message();
        assert_eq!(message, "not [hidden] or \"[hidden]\"");
    }
}

#[test]
fn a_source_cannot_show_a_password_in_its_name_or_with_spaces_in_its_error() {
    struct Failing(&'static str);
    impl config_def::Source for Failing {
        fn name(&self) -> String {
            "Server=db;Password=qzxv".into()
        }

        fn load(&self) -> Result<config_def::Value, Box<dyn std::error::Error + Send + Sync>> {
            Err(self.0.into())
        }
    }
    for error in [
        "was refused: password = qzxv",
        "was refused: password=two qzxv",
        "was refused. Password: qzxv",
        "was refused with password: a qzxv",
        "was refused\nAuthorization: Basic qzxv",
        "was refused with token: qzxv42",
        "Password: 'a qzxv' was refused",
        "https://vault/a?token=qzxv was refused",
        "invalid token: it was refused",
        "/run/secrets/db_password: it was refused",
        "password='a qzxv' was refused",
        r#"{"password": "a\" qzxv"} was refused"#,
    ] {
        let loader = super::support::App::loader().source(config_def::Layer::File, Failing(error));
        assert!(keeps(loader).contains("was refused"));
    }
}
