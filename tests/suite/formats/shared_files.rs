//! A file that several tools share is judged only by the part that is ours.

use super::loaded;
use config_def::{ConfigDef, File};

#[derive(Debug, ConfigDef)]
struct Lint {
    #[config(default)]
    strict: bool,
    width: Option<u16>,
    accent: Option<String>,
}

fn below_tool_lint(name: &str, text: &str) -> (Lint, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    loaded(Lint::loader().file(File::new(path).below("tool.lint")))
}

#[test]
fn only_our_part_gives_warnings() {
    for (name, template) in [
        ("a.properties", "tool.@.accent=\"red\""),
        ("a.ini", "[tool.@]\naccent = red ; or blue"),
        ("a.yaml", "tool:\n  @:\n    accent: #12ab34"),
        ("a.yaml", "tool:\n  @:\n    accent: &red"),
        ("a.yaml", "tool:\n  @:\n    accent: !Ref red"),
    ] {
        let warnings = |tool| below_tool_lint(name, &template.replace('@', tool)).1.len();
        assert_eq!(
            [warnings("lint"), warnings("other"), warnings("lint-extra")],
            [1, 0, 0],
            "{template}"
        );
    }
}

#[test]
fn ini_knows_the_types_of_our_keys_and_passes_over_the_others() {
    let text = "[other]\nquick\nwidth = wide ; very\n[tool.lint]\nstrict\nwidth = 80 ; columns";
    let (lint, warnings) = below_tool_lint("setup.ini", text);
    assert_eq!(
        (lint.strict, lint.width, warnings.len()),
        (true, Some(80), 0)
    );
}
