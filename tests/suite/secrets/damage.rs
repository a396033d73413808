//! Random damage to a valid file never uncovers its secrets.

use super::support::{App, MARK, Open, leaks, said};
use config_def::{ConfigDef, Unknown};
use std::collections::BTreeMap;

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
