//! Edits generated files of every format. The key gets its new value, every other key keeps its old
//! one, and every line that does not hold the key keeps its bytes.

mod writer;

use super::Scratch;
use config_def::{ConfigDef, Format};
use fastrand::Rng;
use std::collections::BTreeMap;
use writer::{Line, Writer};

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
struct Settings {
    title: Option<String>,
    line_count: Option<u32>,
    db: Part,
    cache: Part,
    #[config(default)]
    labels: BTreeMap<String, String>,
}

#[derive(ConfigDef)]
struct Part {
    host_name: Option<String>,
    note: Option<String>,
    port: Option<u32>,
}

/// The keys of each section. The first section is the top of the file.
const SECTIONS: [(&str, &[&str]); 4] = [
    ("", &["title", "line_count"]),
    ("db", &["host_name", "note", "port"]),
    ("cache", &["host_name", "note", "port"]),
    ("labels", &["red", "green", "blue"]),
];

#[rustfmt::skip]
const AWKWARD: [&str; 36] = [
    "plain", "two words", " padded ", "007", "1.10", "true", "no", "~", "a#b", "a #b", "#fff", "a ;b",
    "a=b", "=a", "a: b", ":", "- a", "*a", "&a", "!a", "[a]", "{a}", "a,b", "it's", "\"quoted\"",
    "'both' \"kinds\"", "C:\\new\\", "$HOME", "${HOME}", "line\nbreak", "tab\there", "é☃😀", "\u{1b}[0m",
    "%", "2027-01-02", "//",
];

const FILES: [(Format, &str); 6] = [
    (Format::Toml, "app.toml"),
    (Format::Json, "app.json"),
    (Format::Yaml, "app.yaml"),
    (Format::Ini, "app.ini"),
    (Format::Properties, "app.properties"),
    (Format::Dotenv, ".env"),
];

fn is_number(name: &str) -> bool {
    matches!(name, "line_count" | "port")
}

fn full_key(section: &str, name: &str) -> String {
    format!("{section}.{name}").trim_start_matches('.').into()
}

fn values(file: &Scratch) -> BTreeMap<String, String> {
    let resolved = Settings::loader().file(&file.path).resolve();
    let resolved = resolved.unwrap_or_else(|error| panic!("{error}\n{}", file.text()));
    resolved.pairs().into_iter().collect()
}

/// Checks that the lines which do not hold `key` are all there, in order and with their line ends.
fn assert_other_lines_stay(old: &[Line], new: &str, key: &str, end: &str, case: &str) {
    // A comma comes or goes with the member after it.
    let without_commas = |line: &str| line.replace(',', "");
    let mut new_lines = new.split(end).map(without_commas);
    let others = old.iter().filter(|line| !line.holds(key));
    for line in others.clone() {
        let wanted = without_commas(&line.text);
        assert!(
            new_lines.any(|new| new == wanted),
            "{case}\nlost {wanted:?}\n{new}"
        );
    }
    let most = old.len() + ["blank", "header", "key", "second line", "end of file"].len();
    assert!(new.split(end).count() <= most, "{case}\n{new}");
    assert_eq!(
        new.matches('\n').count(),
        new.matches(end).count(),
        "{case}\n{new:?}"
    );
}

/// Makes one edit of one file, and gives whether it was carried out.
fn edit_once(format: Format, name: &str, seed: u64) -> bool {
    let mut rng = Rng::with_seed(seed);
    let lines = Writer::new(format, rng.fork()).document();
    let end = if rng.bool() && lines.len() > 1 {
        "\r\n"
    } else {
        "\n"
    };
    let texts: Vec<&str> = lines.iter().map(|line| &*line.text).collect();
    let text = texts.join(end) + if rng.u8(..4) == 0 { "" } else { end };
    let file = Scratch::new(name, &text);
    let mut expected = values(&file);

    let (section, names) = rng.choice(SECTIONS).unwrap();
    let name = rng.choice(names).unwrap();
    let key = full_key(section, name);
    let value = (rng.u8(..3) > 0).then(|| match is_number(name) {
        true => rng.u32(..).to_string(),
        false => rng.choice(AWKWARD).unwrap().into(),
    });
    let case = format!("{format}, seed {seed}: {key} = {value:?} in\n{text}\n");
    let mut editor = file.editor::<Settings>();
    let result = match &value {
        Some(value) => editor.set(&key, value),
        None => editor.unset(&key),
    };
    if let Err(error) = result.and_then(|()| editor.save()) {
        let report = error.to_string();
        let is_shared = text.contains("&shared") && report.contains("anchor");
        let is_unwritable = value.is_some_and(|value| value.contains('\u{1b}'))
            && matches!(format, Format::Ini | Format::Dotenv);
        assert!(is_shared || is_unwritable, "{case}{report}");
        assert_eq!(file.text(), text, "{case}");
        return false;
    }
    match value {
        Some(value) => expected.insert(key.clone(), value),
        None => expected.remove(&key),
    };
    assert_eq!(values(&file), expected, "{case}\n{}", file.text());
    assert_other_lines_stay(&lines, &file.text(), &key, end, &case);
    true
}

#[test]
fn an_edit_changes_its_key_and_nothing_else() {
    let seeds = std::env::var("CONFIG_DEF_SEEDS").map_or(150, |seeds| seeds.parse().unwrap());
    for (format, name) in FILES {
        let made = (0..seeds)
            .filter(|&seed| edit_once(format, name, seed))
            .count();
        println!("{format}: {made} of {seeds} edits were made, and the rest refused");
        assert!(
            made as u64 > seeds * 3 / 4,
            "{format}: only {made} of {seeds} edits were made"
        );
    }
}
