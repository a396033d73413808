//! Generates credentials in their usual looks, and puts them into the values where they occur.

use fastrand::Rng;

const HEX: &str = "0123456789abcdef";
const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DIGITS: &str = "0123456789";

/// The places of a credential in a text. `§` stands for it.
const TEXTS: &[&str] = &[
    "§",
    "§",
    "§",
    "§",
    "postgres://app:§@db.example.test:5432/shop",
    "https://§@git.example.test/team/repo.git",
    "https://hooks.example.test/services/§",
    "https://api.example.test/v2/§/events",
    "https://api.example.test/v2/items?page=1&s=§",
    "Server=db;Database=shop;Uid=app;Pwd=§;",
    "Endpoint=sb://bus.example.test/;Shared=§",
    "app:§@tcp(db:3306)/shop",
    "app:§",
    "Authorization: Bearer §",
    "X-Tenant: §",
    "backup --password § --verbose",
    "backup --login=§",
    "backup run §",
];

/// The places of a credential among the items of a list.
const LISTS: &[&[&str]] = &[
    &["backup", "--password", "§"],
    &["curl", "-H", "X-Tenant: §"],
    &["first", "§", "last"],
];

pub struct Credential {
    /// The random text that must not show.
    pub secret: String,
    /// The text that holds it, or the items of the list that does.
    pub value: serde_json::Value,
}

impl Credential {
    pub fn generate(random: &mut Rng) -> Self {
        let (prefix, secret) = generate_secret(random);
        let fill = |place: &&str| place.replace('§', &format!("{prefix}{secret}"));
        let value = match TEXTS.get(random.usize(..TEXTS.len() + LISTS.len())) {
            Some(text) => fill(text).into(),
            None => random.choice(LISTS).unwrap().iter().map(fill).collect(),
        };
        Self { secret, value }
    }

    /// Whether `output` has as much as eight characters in a row of the secret.
    pub fn shows_in(&self, output: &str) -> bool {
        (8..=self.secret.len()).any(|end| output.contains(&self.secret[end - 8..end]))
    }
}

/// A well-known prefix, which may be empty, and the random text after it.
fn generate_secret(random: &mut Rng) -> (&'static str, String) {
    let alphanumeric = [LOWER, UPPER, DIGITS].concat();
    let (base64, base64_url) = (alphanumeric.clone() + "+/", alphanumeric.clone() + "-_");
    let (look, length) = (random.u8(..11), random.usize(12..=40));
    let prefix = random
        .choice(["sk_live_", "tok-", "acme_pat_", "v1."])
        .unwrap();
    let mut text = |alphabet: &str, length: usize| -> String {
        let letter = |_| char::from(*random.choice(alphabet.as_bytes()).unwrap());
        (0..length).map(letter).collect()
    };
    match look {
        0 => ("", text(HEX, length + 4)),
        1 => ("", text(HEX, 32).to_uppercase()),
        2 => (
            "",
            text(&base64, length + 4) + &"=".repeat((4 - length % 4) % 3),
        ),
        3 => ("", text(&base64_url, length + 4)),
        4 => (
            "eyJhbGciOiJIUzI1NiJ9.eyJ",
            [60, 43].map(|n| text(&base64_url, n)).join("."),
        ),
        5 => ("", [8, 4, 4, 4, 12].map(|n| text(HEX, n)).join("-")),
        6 => (prefix, text(&alphanumeric, length + 8)),
        7 => ("AKIA", text(&[UPPER, "234567"].concat(), 16)),
        8 => ("", text(&[LOWER, DIGITS].concat(), length)),
        9 => ("", text(&(alphanumeric + "!#%^&*"), length)),
        _ => ("", text(&alphanumeric, length)),
    }
}
