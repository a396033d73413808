//! Files that tools share, such as `pyproject.toml`.

use super::{clean, warned, write};
use config_def::{ConfigDef, File, Loader};

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct Neat {
    #[config(default, rename = "lint.select")]
    select: Vec<String>,
}

fn below(
    prefix: &str,
    name: &str,
    text: &str,
    check: impl FnOnce(Loader<Neat>) -> Neat,
) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let file = File::new(write(folder.path(), name, text)).below(prefix);
    check(Neat::loader().file(file)).select
}

#[test]
fn below_matches_whole_steps() {
    for (name, text) in [
        ("a.toml", "[tool.neat-lint]\nselect = ['X']"),
        ("a.toml", "[tool-neat]\nlint.select = ['X']"),
        ("a.yaml", "tool:\n  neat_lint:\n    select: [X]"),
        ("a.ini", "[tool.neat-lint]\nselect = X"),
        ("a.properties", "tool.neat-lint.select=X"),
    ] {
        assert_eq!(below("tool.neat", name, text, clean), [""; 0], "{text}");
    }
}

#[test]
fn a_step_may_be_spelled_as_any_key_may() {
    for (name, text) in [
        ("a.toml", "[Tool.very_neat.lint]\nselect = ['X']"),
        ("a.env", "APP_TOOL_VERY_NEAT_LINT_SELECT=X"),
    ] {
        assert_eq!(below("tool.very-neat", name, text, clean), ["X"]);
    }
}

#[test]
fn only_our_own_table_gives_warnings() {
    let theirs = "other.name=\"a\"\nneat.lint.select=X\nother.host=a # b\n";
    assert_eq!(below("neat", "a.properties", theirs, clean), ["X"]);
    let ours = "other.name=\"a\"\nneat.lint.select=X # b\n";
    below("neat", "a.properties", ours, |loader| {
        warned(loader, "a.properties:2")
    });
}

#[test]
fn the_search_passes_over_a_shared_file_that_lacks_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, text| write(folder.path(), &format!("{name}/neat-shared.toml"), text);
    let nearest = put("a/b/c", "[tool.neat-lint]\nselect = ['X']");
    let loader = Neat::loader().file(File::new(nearest).search_parents().below("tool.neat"));
    assert_eq!(clean(loader.clone()).select, [""; 0]);
    put("a", "[tool.neat]\nlint.select = ['A']");
    assert_eq!(clean(loader.clone()).select, ["A"]);
    put("a/b", "[tool.neat]");
    assert_eq!(clean(loader).select, [""; 0]);
}

#[test]
fn a_list_directly_in_the_table_keeps_its_items() {
    #[derive(ConfigDef)]
    struct Lint {
        select: Vec<String>,
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("a.toml", "[tool.lint]\nselect = ['E', 'F']"),
        ("a.yaml", "tool.lint.select: [E, F]"),
        ("a.json", r#"{"tool": {"lint": {"select": ["E", "F"]}}}"#),
    ] {
        let file = File::new(write(folder.path(), name, text)).below("tool.lint");
        assert_eq!(clean(Lint::loader().file(file)).select, ["E", "F"]);
    }
}
