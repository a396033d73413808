//! The README and the manual say what the code does. Their snippets are doctests of this package.
#![allow(
    dead_code,
    reason = "the example has a `main`, and fields that only a load touches"
)]

mod getting_started;

include!("../../../examples/producer/main.rs");

use std::path::Path;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(path))
        .unwrap()
        .replace("\r\n", "\n")
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| {
        if path.is_dir() {
            files_in(&path, extension)
        } else {
            vec![path]
        }
    });
    files
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect()
}

#[test]
fn the_readme_shows_the_example_as_it_is() {
    assert!(read("README.md").contains(&format!(
        "```rust,no_run\n{}```",
        read("examples/producer/main.rs")
    )));
}

#[test]
fn the_readme_shows_the_real_report() {
    let name = "examples/producer/mistakes.properties";
    let loader = Producer::loader()
        .text(name, read(name))
        .env_from([("OTHER", "1")])
        .args_from(["producer"]);
    let report = loader.resolve().unwrap_err().to_string();
    assert!(
        read("README.md").contains(&format!("```text\n{report}\n```")),
        "{report}"
    );
}

#[test]
fn the_readme_shows_the_real_table() {
    Producer::schema().assert_readme(root().join("README.md"), "producer");
}

#[test]
fn the_manual_shows_a_real_message_of_the_compiler() {
    let page = read("docs/attributes.md");
    let (shown, _) = page
        .split_once("```text\n")
        .unwrap()
        .1
        .split_once("```")
        .unwrap();
    assert!(read("tests/compile_fail/defaults.stderr").contains(shown));
}

#[test]
fn every_page_with_a_snippet_is_a_doctest() {
    let doctests = read("tests/src/manual.rs");
    for page in files_in(&root().join("docs"), "md") {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(
            !read(&page).contains("```rust") || doctests.contains(name),
            "{name}"
        );
    }
}

#[test]
fn rustdoc_has_every_page_for_users() {
    let modules = read("config-def/src/manual/mod.rs");
    for page in files_in(&root().join("docs"), "md") {
        let name = page.file_name().unwrap().to_str().unwrap();
        // The derive's own page has the attributes, and the architecture is for contributors.
        let is_elsewhere = ["attributes.md", "architecture.md"].contains(&name);
        assert!(is_elsewhere || modules.contains(name), "{name}");
    }
}

#[test]
fn every_link_that_a_page_defines_has_a_target_in_rustdoc() {
    for page in files_in(&root().join("docs"), "md") {
        let targets = if page.ends_with("attributes.md") {
            "config-def-derive/src/lib.rs"
        } else {
            "config-def/src/manual/links.md"
        };
        let (text, defined) = (read(&page), read(targets));
        let parser = pulldown_cmark::Parser::new(&text);
        for (label, _) in parser.reference_definitions().iter() {
            assert!(
                defined.contains(&format!("[{label}]: ")),
                "{page:?}: add {label} to {targets}"
            );
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in files_in(&root().join("docs"), "md")
        .into_iter()
        .chain([root().join("README.md")])
    {
        for event in pulldown_cmark::Parser::new(&read(&page)) {
            use pulldown_cmark::{Event::Start, Tag};
            let Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else {
                continue;
            };
            if dest_url.starts_with("https://") {
                continue;
            }
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let is_heading = |line: &str| {
                let words = line
                    .trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-");
                line.starts_with('#')
                    && words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
                        == anchor
            };
            assert!(
                target.exists() && (anchor.is_empty() || read(&target).lines().any(is_heading)),
                "{page:?}: {dest_url}"
            );
        }
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    let source = root().join("config-def/src");
    let lib = read(source.join("lib.rs"));
    let modules: Vec<&str> = lib
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    for file in files_in(&source, "rs") {
        let top = Path::new(file.strip_prefix(&source).unwrap().iter().next().unwrap())
            .file_stem()
            .unwrap();
        let Some(place) = modules.iter().position(|module| top == *module) else {
            continue;
        };
        let text = read(&file);
        let code: String = text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        for path in code.replace("$crate::", "").split("crate::").skip(1) {
            let names = path
                .strip_prefix('{')
                .map_or(path.split([',', ';']).next(), |group| {
                    group.split('}').next()
                });
            for name in names
                .unwrap()
                .split(',')
                .filter(|name| !name.trim().is_empty())
            {
                let used = name
                    .trim()
                    .split(|c: char| !c.is_alphanumeric() && c != '_')
                    .next()
                    .unwrap();
                assert!(modules[..=place].contains(&used), "{file:?} uses {used}");
            }
        }
    }
}
