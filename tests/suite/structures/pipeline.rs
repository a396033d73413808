//! The plugin host in `examples/pipeline`.

#[path = "../../../examples/pipeline/host.rs"]
mod host;
#[path = "../../../examples/pipeline/plugins.rs"]
mod plugins;

use super::support::*;
use config_def::ConfigDef;

fn build(file: &str, variables: &[(&str, &str)]) -> Result<host::Pipeline, Vec<String>> {
    let path = format!("{}/../examples/pipeline/{file}", env!("CARGO_MANIFEST_DIR"));
    let settings = host::Settings::loader()
        .file(path)
        .env_from(variables.iter().copied())
        .resolve()
        .unwrap();
    assert_eq!(settings.warnings(), []);
    plugins::registry().build(&settings)
}

#[test]
fn lines_pass_through_the_components_whose_conditions_hold() {
    let pipeline = build(
        "pipeline.yaml",
        &[("PIPELINE_COMPONENTS_SHORTEN_MAX_CHARS", "10")],
    )
    .unwrap();
    let lines = ["", "DEBUG tick", "DEBUG disk", "ERROR disk is full"];
    let passed = Vec::from_iter(
        lines
            .into_iter()
            .filter_map(|line| pipeline.run(line.into())),
    );
    assert_eq!(passed, ["DEBUG disk", "!!! disk i..."]);
}

#[test]
fn each_mistake_has_its_file_line_and_full_key() {
    let reports = build("mistakes.yaml", &[]).err().unwrap();
    assert_has(
        &reports[0],
        &[
            "components.archive.plugin",
            "discard, replace, truncate",
            "mistakes.yaml:3:13",
        ],
    );
    assert_has(
        &reports[1],
        &["components.shorten.max_chars", "mistakes.yaml:6:16"],
    );
    assert_has(
        &reports[2],
        &["did you mean components.shout.from", "mistakes.yaml:9:5"],
    );
}
