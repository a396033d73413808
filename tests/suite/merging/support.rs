//! Ways to give the same keys through many sources, and to say what a load must come to.

use config_def::{ConfigDef, Layer, Loader, Problem, Resolved};

/// The variable of a key under the prefix `APP`.
pub fn variable(key: &str) -> String {
    format!("APP_{}", key.replace('.', "_").to_uppercase())
}

/// A loader with each text as a YAML file, weakest first.
pub fn yaml<T: ConfigDef>(texts: &[&str]) -> Loader<T> {
    let add =
        |loader: Loader<T>, (n, text): (usize, &&str)| loader.text(format!("{n}.yaml"), *text);
    texts.iter().enumerate().fold(T::loader(), add)
}

/// The loader with the pairs added as variables, and as lines of a `.env` file.
pub fn as_variables<T: ConfigDef>(base: &Loader<T>, pairs: &[(&str, &str)]) -> Vec<Loader<T>> {
    let variables = || pairs.iter().map(|(key, text)| (variable(key), *text));
    let lines: String = variables()
        .map(|(name, text)| format!("{name}={text}\n"))
        .collect();
    vec![
        base.clone().env_from(variables()),
        base.clone().text(".env", lines),
    ]
}

/// The loader with the pairs added in each way that a command line or a program gives them.
pub fn as_pairs<T: ConfigDef>(base: &Loader<T>, pairs: &[(&str, &str)]) -> Vec<Loader<T>> {
    let texts = || pairs.iter().map(|(key, text)| format!("{key}={text}"));
    let arguments = texts().flat_map(|pair| ["--set".to_owned(), pair]);
    vec![
        base.clone().key_values(texts()),
        base.clone()
            .args_from(["app".to_owned()].into_iter().chain(arguments)),
        base.clone().pairs(Layer::Code, pairs.iter().copied()),
    ]
}

/// Both [`as_variables`] and [`as_pairs`].
pub fn as_typed<T: ConfigDef>(base: &Loader<T>, pairs: &[(&str, &str)]) -> Vec<Loader<T>> {
    let mut loaders = as_variables(base, pairs);
    loaders.extend(as_pairs(base, pairs));
    loaders
}

#[track_caller]
fn assert_says(problems: &[Problem], words: &[&str]) {
    let says = |(problem, words): (&Problem, &&str)| problem.to_string().contains(words);
    assert!(
        problems.len() == words.len() && problems.iter().zip(words).all(says),
        "expected {words:?} in {problems:#?}"
    );
}

/// A load that has one warning for each of `words`, which holds those words.
#[track_caller]
pub fn warned<T: ConfigDef>(loader: Loader<T>, words: &[&str]) -> Resolved<T> {
    let resolved = match loader.resolve() {
        Ok(resolved) => resolved,
        Err(error) => panic!("{error}"),
    };
    assert_says(resolved.warnings(), words);
    resolved
}

/// A load that has no problem at all.
#[track_caller]
pub fn clean<T: ConfigDef>(loader: Loader<T>) -> Resolved<T> {
    warned(loader, &[])
}

/// Asserts that a load has one error for each of `words`, which holds those words.
#[track_caller]
pub fn refused<T: ConfigDef>(loader: Loader<T>, words: &[&str]) {
    match loader.resolve() {
        Ok(resolved) => panic!(
            "expected {words:?}, but got {resolved:?} {:?}",
            resolved.warnings()
        ),
        Err(error) => assert_says(error.problems(), words),
    }
}

/// The pairs below a key as `name=text`, with spaces between them.
pub fn below<T>(resolved: &Resolved<T>, key: &str) -> String {
    let (pairs, prefix) = (resolved.pairs(), format!("{key}."));
    let row = |(key, text): (&str, &str)| Some(format!("{}={text}", key.strip_prefix(&prefix)?));
    let mut rows: Vec<String> = pairs.iter().filter_map(row).collect();
    rows.sort();
    rows.join(" ")
}
