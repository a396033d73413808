//! Exported schemas. An input is one, and may go on with a line `%` and a YAML file to load with it.

#![no_main]

use config_def::{Format, Schema};
use config_def_fuzz::check;

libfuzzer_sys::fuzz_target!(|input: &str| {
    if check::shows_secret(input) {
        return;
    }
    let (text, file) = input.split_once("\n%\n").unwrap_or((input, ""));
    let Ok(schema) = Schema::import(text).inspect_err(check::error) else {
        return;
    };
    let exported = schema.export();
    let again = Schema::import(&exported).unwrap();
    assert_eq!(again.export(), exported);
    let diff = schema.diff(&again);
    assert!(diff.is_empty(), "{diff}");

    let _ = (schema.markdown(), schema.html(), schema.rst());
    serde_json::from_str::<serde::de::IgnoredAny>(&schema.json_schema()).unwrap();
    for format in [Format::Toml, Format::Yaml, Format::Properties] {
        let _ = schema.template(format);
    }

    // A schema that turns references or includes on would let the fuzzer name a path.
    if !exported.contains("\"references\"") && !exported.contains("\"includes\"") {
        let _ = check::load(&schema.loader().text("app.yaml", file));
    }
});
