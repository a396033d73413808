//! Files that include others.

use super::super::{clean, refused};
use super::{Machine, Settings, seen};
use config_def::{ConfigDef, Loader, key};
use fastrand::Rng;

/// A loader for the one file `name`, which has this text.
fn main(machine: &Machine, name: &str, text: &str) -> Loader<Settings> {
    let home = ["HOME", "USERPROFILE"].map(|name| (name, machine.path("home")));
    Settings::loader()
        .includes("include")
        .env_from(home)
        .file(machine.write(name, text))
}

#[test]
fn includes_are_off_until_their_key_is_named() {
    refused(
        Settings::loader().text("a.toml", "include = 'b.toml'"),
        "Unknown key include",
    );
}

#[test]
fn a_later_include_beats_an_earlier_one_and_the_including_file_beats_all() {
    let machine = Machine::new();
    machine.write(
        "sub/a.yaml",
        "include: deeper/c.json\nseen: [a]\njobs: 1\nname: a",
    );
    machine.write("sub/deeper/c.json", r#"{"seen": ["c"]}"#);
    machine.write("b.properties", "seen=b\njobs=2\nname=b");
    let text = "name = 'main'\nseen = ['main']\ninclude = ['sub/a.yaml', 'b.properties']";
    let settings = clean(main(&machine, "main.toml", text));
    assert_eq!(
        (
            settings.seen.join(" "),
            settings.jobs,
            settings.name.unwrap()
        ),
        ("c a b main".into(), 2, "main".into())
    );
}

#[test]
fn every_format_can_name_paths_and_optional_ones() {
    let machine = Machine::new();
    machine.mark("a.toml", "a");
    machine.mark("b.toml", "b");
    for (name, text) in [
        (
            "m.toml",
            "include = ['a.toml', { path = 'no.toml', optional = true }, { path = 'b.toml' }]",
        ),
        (
            "m.toml",
            "[[include]]\npath = 'a.toml'\n[[include]]\npath = './b.toml'\noptional = false",
        ),
        (
            "m.yaml",
            "include:\n  - a.toml\n  - {path: 'no/*.toml', optional: true}\n  - b.toml",
        ),
        ("m.json", r#"{"include": ["a.toml", "b.toml"]}"#),
        ("m.properties", "include = a.toml, b.toml"),
        (
            "m.ini",
            "[include]\npath = a.toml\npath = no.toml\npath = b.toml\noptional = true",
        ),
    ] {
        assert_eq!(seen(main(&machine, name, text)), "a b", "{text}");
    }
    let nested =
        main(&machine, "m.toml", "[general]\nimport = ['a.toml']").includes("general.import");
    assert_eq!(seen(nested), "a");
}

#[test]
fn a_path_may_start_at_home_and_end_in_a_star() {
    let machine = Machine::new();
    machine.mark("home/mine.toml", "home");
    for name in ["2.toml", "1.toml", "1.toml.bak", ".3.toml", "4.yaml"] {
        machine.mark(name, name);
    }
    let loader = main(
        &machine,
        "main.toml",
        "include = ['~/mine.toml', '*.toml', 'none*']",
    );
    assert_eq!(seen(loader), "home 1.toml 2.toml");
}

#[test]
fn what_cannot_be_included_is_an_error_at_its_line() {
    let machine = Machine::new();
    for (value, words) in [
        ("'gone.toml'", "gone.toml. It does not exist."),
        ("'gone/*.toml'", "It does not exist."),
        ("'work'", "It is a folder"),
        ("'https://example.test/a.toml'", "Cannot include a URL"),
        (
            "{ path = '${env:A}/a.toml', optional = true }",
            "takes no reference",
        ),
        ("'*/a.toml'", "only in the name of the file"),
        ("''", "This is no include"),
        ("[['a.toml']]", "This is no include"),
        ("{ pth = 'a.toml' }", "This is no include"),
        (
            "{ path = 'a.toml', optional = 'maybe' }",
            "This is no include",
        ),
    ] {
        let problem = refused(
            main(
                &machine,
                "main.toml",
                &format!("jobs = 1\ninclude = {value}"),
            ),
            words,
        );
        assert_eq!(problem.origin().unwrap().line(), Some(2));
    }
}

#[test]
fn a_cycle_is_an_error_that_shows_its_chain() {
    let machine = Machine::new();
    let a = machine.write("a.toml", "include = 'b.toml'");
    let b = machine.write("b.toml", "include = 'a.toml'");
    let (a, b) = (a.display(), b.display());
    refused(
        main(&machine, "main.toml", "include = 'a.toml'"),
        &format!("cycle: {a} -> {b} -> {a}."),
    );
    refused(
        main(&machine, "main.toml", "include = 'work/../main.toml'"),
        "cycle",
    );
}

#[test]
fn origins_reports_and_explain_show_the_chain() {
    let machine = Machine::new();
    let middle = machine.write("middle.toml", "\ninclude = 'base.toml'");
    let loader = main(&machine, "main.toml", "include = 'middle.toml'");
    let base = machine.write("base.toml", "jobs = 7");
    let chain = format!(
        ", included from {}:2:11, included from {}:1:11",
        middle.display(),
        machine.path("main.toml").display()
    );

    let settings = loader.resolve().unwrap();
    let origin = settings.origin(key!(Settings.jobs));
    assert_eq!(origin.source(), base.to_str().unwrap());
    assert_eq!(
        origin.included_by().unwrap().source(),
        middle.to_str().unwrap()
    );
    assert!(
        settings
            .explain()
            .contains(&format!("base.toml:1:8{chain}")),
        "{}",
        settings.explain()
    );
    for text in [
        "jobs = 'many'",
        "jbos = 1",
        "jobs = ",
        "include = 'gone.toml'",
    ] {
        machine.write("base.toml", text);
        refused(loader.clone(), &chain);
    }
}

#[test]
fn files_that_include_each_other_many_times_over_count_once() {
    let machine = Machine::new();
    for level in 0..60 {
        let next = format!("'{}.toml'", level + 1);
        machine.write(
            &format!("{level}.toml"),
            &format!("include = [{next}, {next}]\nseen = ['x']"),
        );
    }
    machine.mark("60.toml", "x");
    assert_eq!(
        clean(main(&machine, "main.toml", "include = '0.toml'"))
            .seen
            .len(),
        61
    );
}

#[test]
fn depth_and_number_have_limits() {
    let machine = Machine::new();
    for level in 1..=64 {
        machine.write(
            &format!("{level}.toml"),
            &format!("include = '{}.toml'", level + 1),
        );
    }
    machine.mark("65.toml", "last");
    assert_eq!(
        seen(main(&machine, "main.toml", "include = '2.toml'")),
        "last"
    );
    refused(
        main(&machine, "main.toml", "include = '1.toml'"),
        "limit of 64",
    );
    let many = |count| format!("include = [{}]", "'65.toml',".repeat(count));
    assert_eq!(seen(main(&machine, "main.toml", &many(10_000))), "last");
    refused(main(&machine, "main.toml", &many(10_005)), "limit of 10000");
}

#[test]
fn any_graph_without_a_cycle_is_read_depth_first_and_each_file_once() {
    fn visit(file: usize, graph: &[Vec<usize>], order: &mut Vec<String>) {
        if !order.contains(&file.to_string()) {
            graph[file]
                .iter()
                .for_each(|&next| visit(next, graph, order));
            order.push(file.to_string());
        }
    }
    let (machine, mut rng) = (Machine::new(), Rng::with_seed(15));
    for _ in 0..50 {
        let later = |file: usize| {
            (0..rng.usize(..4))
                .map(|_| rng.usize(..8))
                .filter(|&next| next > file)
                .collect()
        };
        let graph: Vec<Vec<usize>> = (0..8).map(later).collect();
        for (file, includes) in graph.iter().enumerate() {
            let paths: Vec<String> = includes.iter().map(|next| format!("{next}.yaml")).collect();
            machine.write(
                &format!("{file}.yaml"),
                &format!("seen: [{file}]\ninclude: {paths:?}"),
            );
        }
        let mut order = Vec::new();
        visit(0, &graph, &mut order);
        assert_eq!(
            clean(main(&machine, "main.toml", "include = '0.yaml'")).seen,
            order
        );
    }
}

#[test]
fn a_flat_file_may_list_its_includes_as_a_json_array() {
    let machine = Machine::new();
    machine.mark("a,b.toml", "first");
    machine.mark("c.toml", "second");
    let both = r#"include=["a,b.toml", "c.toml"]"#;
    assert_eq!(seen(main(&machine, "m.properties", both)), "first second");
    assert_eq!(seen(main(&machine, "m.ini", "include = []")), "");
}
