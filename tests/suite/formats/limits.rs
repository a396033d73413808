//! The limit on the values of one load.

use super::refused;
use config_def::{ConfigDef, Value};

#[derive(Debug, ConfigDef)]
struct App {
    a: Option<Value>,
}

const LIMIT: &str = "limit of 1000000 values";

#[test]
fn a_file_with_more_than_a_million_values_is_refused() {
    let items = "1,".repeat(1_000_001);
    refused::<App>("a.json", &format!("{{\"a\": [{items}]}}"), LIMIT);
    refused::<App>("a.toml", &format!("a = [{items}]"), LIMIT);
    refused::<App>("a.properties", &"a=1\n".repeat(1_000_001), LIMIT);
}

#[test]
fn the_values_of_all_files_count_together() {
    let text = format!("{{\"a\": [{}]}}", "1,".repeat(600_000));
    let error = App::loader()
        .text("a.json", &text)
        .text("b.json", &text)
        .load()
        .unwrap_err();
    let message = error.problems()[0].message();
    assert!(
        message.contains("b.json") && message.contains(LIMIT),
        "{message}"
    );
}
