//! A form for any configuration. It knows only what `validate()` and the schema tell it.

use config_def::{ConfigDef, KeyValidation, Layer, Loader};
use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

/// Asks for each visible key, and again for each that is wrong. Gives the loader with the answers.
pub fn fill_in<T: ConfigDef>(loader: &Loader<T>) -> io::Result<Loader<T>> {
    println!("{}", loader.schema().doc());
    println!("Enter alone keeps the default.");
    let mut answers = BTreeMap::<String, String>::new();
    loop {
        let given = answers.iter().filter(|(_, answer)| !answer.is_empty());
        let loader = loader.clone().pairs(Layer::KeyValue, given);
        let form = loader.validate();
        let is_open = |key: &&KeyValidation| {
            !key.errors().is_empty() || (key.visible() && !answers.contains_key(key.name()))
        };
        let Some(key) = form.keys().iter().find(is_open) else {
            return Ok(loader);
        };
        if answers.contains_key(key.name()) {
            for error in key.errors() {
                println!("  ! {}", error.message());
            }
        } else {
            introduce(key);
        }
        answers.insert(key.name().into(), ask(key)?);
    }
}

fn introduce(key: &KeyValidation) {
    println!("\n{}", key.info().doc());
    let offer = match key.recommended() {
        [] => key.info().valid_values(),
        values => values.join(" | "),
    };
    if !offer.is_empty() {
        println!("  {offer}");
    }
}

fn ask(key: &KeyValidation) -> io::Result<String> {
    match key.info().default() {
        Some(default) => print!("{} [{default}]: ", key.name()),
        None => print!("{}: ", key.name()),
    }
    io::stdout().flush()?;
    // Only a terminal echoes what is typed.
    if key.info().is_secret() && io::stdin().is_terminal() {
        return rpassword::read_password();
    }
    let line = io::stdin().lines().next();
    Ok(line.ok_or(io::ErrorKind::UnexpectedEof)??.trim().into())
}
