//! The first page of the manual shows its example, and what that example really prints.

include!("../../../examples/getting_started/main.rs");

use super::read;

/// The language and the text of each block of code on the page.
fn blocks() -> Vec<(String, String)> {
    let page = read("docs/getting-started.md");
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .map(|block| block.split_once('\n').unwrap())
        .map(|(language, text)| (language.into(), text.into()))
        .collect()
}

/// What the example prints for `NAME=value cargo run -q -- ARGUMENTS`, given this `shop.toml`.
fn run(command: &str, file: &str) -> String {
    let (variables, arguments) = command.split_once("cargo run -q").unwrap();
    let variables = variables.split(' ').filter_map(|word| word.split_once('='));
    let arguments = arguments.split_whitespace().skip(1);
    let loader = Settings::loader()
        .text("shop.toml", file)
        .env_from(variables)
        .args_from(["shop"].into_iter().chain(arguments));
    match loader.load() {
        Ok(settings) => format!("{settings:?}"),
        Err(answer) => answer.to_string(),
    }
}

#[test]
fn the_page_shows_the_example_as_it_is() {
    let example = read("examples/getting_started/main.rs");
    assert!(blocks().iter().any(|(_, text)| *text == example));
}

#[test]
fn each_command_prints_what_the_page_shows() {
    let mut file = String::new();
    let mut commands = 0;
    for (language, text) in blocks() {
        if language == "toml" {
            file = text;
        } else if language == "console" {
            let (command, shown) = text.split_once('\n').unwrap();
            assert_eq!(run(command, &file).trim_end(), shown.trim_end());
            commands += 1;
        }
    }
    assert_eq!(commands, 4);
}
