//! Which runs of characters count as random, and how much of a word such a run takes with it.

use super::support::Plain;
use config_def::ConfigDef;

/// What a dump shows of a value under a plain key.
fn shown(value: &str) -> String {
    let resolved = Plain::loader()
        .defaults([("text", value)])
        .resolve()
        .unwrap();
    let dump = format!("{:?}", resolved.pairs());
    let dump: serde_json::Value = serde_json::from_str(&dump).unwrap();
    dump["text"].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_all_show(values: &[&str]) {
    assert_eq!(Vec::from_iter(values.iter().map(|it| shown(it))), values);
}

#[test]
fn numbers_and_times_of_any_length_show() {
    assert_all_show(&[
        "1y2w3d4h5m6s7ms",
        "P1Y2M3W4DT5H6M7S",
        "1234567890123e10",
        "1099511627776b",
        "2024-01-15-a1-b2",
    ]);
}

#[test]
fn a_word_of_under_twelve_characters_shows() {
    assert_eq!(shown("x9Kq7Yz2Lw8"), "x9Kq7Yz2Lw8");
    assert_eq!(shown("x9Kq7Yz2Lw8V"), "[hidden]");
}

#[test]
fn names_made_of_abbreviations_show() {
    assert_all_show(&[
        "PBKDF2WithHmacSHA512",
        "pbkdf2sha256hmac",
        "RSA/ECB/OAEPWithSHA-256AndMGF1Padding",
        "aes256gcmsha384",
        "yyyyMMddHHmmss",
        "grpcJsonXmlHttp",
        "sk-xxxxxxxxxxxxxxxx",
    ]);
}

#[test]
fn hexadecimal_text_is_hidden_even_if_it_reads_like_words_and_numbers() {
    for value in [
        "decade123456",
        "v1-decade123456",
        "00000000-0000-4000-a000-000000000000",
    ] {
        assert_eq!(shown(value), "[hidden]", "{value}");
    }
}

#[test]
fn a_random_label_shows_only_in_a_domain_name() {
    for (value, expected) in [
        ("x9kq7yz2lw8vb3nf.eu.example.test", None),
        ("db-1.x9kq7yz2lw8vb3nf.example.test:5432", None),
        ("x9kq7yz2lw8vb3nf.test", Some("[hidden]")),
        ("a.x9kq7yz2lw8vb3nf.b7", Some("[hidden]")),
        ("a.b.xqkqzyzjlwqvbxnf", Some("[hidden]")),
        ("x9kq7yz2lw8vb3nf.example.test!", Some("[hidden]")),
        (
            "a.example.test/x9Kq7Yz2Lw8Vb3Nf",
            Some("a.example.test[hidden]"),
        ),
        ("x9Kq7Yz2Lw8Vb3Nf@db", Some("[hidden]@db")),
        ("x9Kq7Yz2Lw8Vb3Nf@db:5432", Some("[hidden]@db:5432")),
        ("x9Kq7Yz2Lw8Vb3Nf@d", Some("[hidden]")),
        ("x9Kq7Yz2Lw8Vb3Nf@dbQ7", Some("[hidden]")),
        (
            "pg://ann@x9kq7yz2lw8vb3nf/a",
            Some("pg://[hidden]@x9kq7yz2lw8vb3nf/a"),
        ),
    ] {
        assert_eq!(shown(value), expected.unwrap_or(value), "{value}");
    }
}

#[test]
fn only_a_file_path_keeps_the_steps_before_a_random_one() {
    for (value, expected) in [
        ("~/keys/x9Kq7Yz2Lw8Vb3Nf", "~/keys/[hidden]"),
        (r"C:\keys\x9Kq7Yz2Lw8Vb3Nf", r"C:\keys\[hidden]"),
        ("keys/x9Kq7Yz2Lw8Vb3Nf", "[hidden]"),
        ("/ab/x9Kq7Yz2+Lw8Vb3Nf", "[hidden]"),
    ] {
        assert_eq!(shown(value), expected, "{value}");
    }
}

/// The shortest runs are the hardest to tell, so a worse score shows here first.
#[test]
fn most_random_words_of_twelve_characters_are_hidden() {
    let lower = "abcdefghijklmnopqrstuvwxyz";
    let letters = format!("{lower}{}", lower.to_uppercase());
    for (alphabet, least) in [
        (lower.to_owned(), 825),
        (letters.clone(), 955),
        (format!("{lower}0123456789"), 950),
        (format!("{letters}0123456789-_"), 925),
        (format!("{letters}0123456789!#^&*"), 988),
    ] {
        let mut random = fastrand::Rng::with_seed(12);
        let mut letter = |_| char::from(*random.choice(alphabet.as_bytes()).unwrap());
        let words = (0..1_000).map(|_| (0..12).map(&mut letter).collect::<String>());
        let hidden = words.filter(|word| shown(word) == "[hidden]").count();
        assert!(hidden >= least, "{hidden} of 1,000 from {alphabet}");
    }
}
