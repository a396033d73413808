//! Edits every key of Kafka's stock files and of the valid documents of the formats' test suites.

use super::Scratch;
use config_def::{ConfigDef, Format, Value};
use config_def_tests::{rows, shared};
use std::collections::BTreeMap;

#[derive(ConfigDef)]
struct Anything {
    #[config(flatten)]
    all: BTreeMap<String, Value>,
}

/// The files that were edited, and how the edits ended.
#[derive(Debug, Default)]
struct Counts {
    files: usize,
    made: usize,
    refused: BTreeMap<String, usize>,
}

/// Each single value of a file, by the steps that lead to it.
type Leaves = BTreeMap<Vec<String>, Option<String>>;

fn leaves(format: Format, text: &str) -> Leaves {
    fn collect(value: Value, steps: Vec<String>, leaves: &mut Leaves) {
        let below = |step: String| [&steps[..], &[step]].concat();
        match value {
            Value::List(items) => (items.into_iter().enumerate())
                .for_each(|(index, item)| collect(item, below(format!("[{index}]")), leaves)),
            Value::Map(entries) => (entries.into_iter())
                .for_each(|(name, value)| collect(value, below(format!("[{name}]")), leaves)),
            value => _ = leaves.insert(steps, value.as_str().map(String::from)),
        }
    }
    let mut found = Leaves::new();
    collect(Value::parse(format, text).unwrap(), Vec::new(), &mut found);
    found.retain(|_, text| text.is_some());
    found
}

/// Whether brackets can name the steps: one that is empty or has brackets of its own has no key.
fn has_key(steps: &[String]) -> bool {
    steps
        .iter()
        .all(|step| step.len() > 2 && !step[1..step.len() - 1].contains(['[', ']', '=']))
}

/// How many lines of `old` are not in `new`, commas aside.
fn lost_lines(old: &str, new: &str) -> usize {
    let plain = |text: &str| -> Vec<String> {
        text.split('\n')
            .map(|line| line.replace([',', '\r'], ""))
            .collect()
    };
    let (old, new) = (plain(old), plain(new));
    let same_start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let ends = old[same_start..]
        .iter()
        .rev()
        .zip(new[same_start..].iter().rev());
    old.len() - same_start - ends.take_while(|(a, b)| a == b).count()
}

/// Changes each value, removes each key, and adds a key to the top of the file.
fn edit_all(id: &str, (format, name): (Format, &str), text: &str, counts: &mut Counts) {
    let old = leaves(format, text);
    counts.files += 1;
    let added = vec!["[added]".to_owned()];
    let keys = old.keys().filter(|steps| has_key(steps));
    let is_item = |steps: &[String]| {
        steps[steps.len() - 1]
            .trim_matches(['[', ']'])
            .parse::<usize>()
            .is_ok()
    };
    let removals = keys
        .clone()
        .filter(|steps| !steps.iter().any(|step| is_item(std::slice::from_ref(step))));
    let changes = keys.chain([&added]).map(|steps| (steps, Some("new: #1")));
    for (steps, value) in changes.chain(removals.map(|steps| (steps, None))) {
        let (file, mut expected) = (Scratch::new(name, text), old.clone());
        let edit = steps.concat() + &value.map_or(String::new(), |value| format!("={value}"));
        if let Err(error) = file.apply::<Anything>(&[&edit]) {
            assert_eq!(file.text(), text, "{id}: {edit}");
            let message = error.problems()[0].message();
            let reason = message
                .split_once(&format!("{name}. "))
                .map_or(message, |(_, why)| why);
            println!("{id}: {edit}: {reason}");
            *counts.refused.entry(reason.into()).or_default() += 1;
            continue;
        }
        match value {
            Some(value) => expected.insert(steps.clone(), Some(value.into())),
            None => expected.remove(steps),
        };
        assert_eq!(
            leaves(format, &file.text()),
            expected,
            "{id}: {edit}\n{}",
            file.text()
        );
        // A key in braces joins a line, and any other gets one of its own.
        assert!(
            *steps != added || lost_lines(text, &file.text()) <= 1,
            "{id}\n{}",
            file.text()
        );
        counts.made += 1;
    }
}

#[test]
#[ignore = "needs CONFIG_DEF_SHARED"]
fn the_stock_files_of_kafka_take_every_edit() {
    let mut counts = Counts::default();
    for entry in std::fs::read_dir(shared("kafka/stock")).unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        edit_all(
            &path.to_string_lossy(),
            (Format::Properties, "stock.properties"),
            &text,
            &mut counts,
        );
    }
    println!("Kafka: {counts:#?}");
    assert!(counts.files > 0 && counts.refused.is_empty(), "{counts:#?}");
}

#[test]
#[ignore = "needs CONFIG_DEF_SHARED"]
fn the_valid_documents_of_the_suites_are_edited_rightly_or_not_at_all() {
    for (format, extension) in [
        (Format::Toml, "toml"),
        (Format::Json, "json"),
        (Format::Yaml, "yaml"),
    ] {
        let mut counts = Counts::default();
        for row in rows(shared(&format!("suites/{extension}.jsonl"))) {
            if let (Some(text), true) = (row["text"].as_str(), row["value"].is_object()) {
                edit_all(
                    &row["id"].to_string(),
                    (format, &format!("case.{extension}")),
                    text,
                    &mut counts,
                );
            }
        }
        println!("{extension}: {counts:#?}");
        assert!(
            counts.refused.values().sum::<usize>() * 10 < counts.made,
            "{counts:#?}"
        );
    }
}
