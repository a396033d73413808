//! What holds for every load, whatever its input.

use crate::{PHRASE, SECRET};
use config_def::{ConfigDef, Error, ErrorKind, Loader, Problem, Resolved};

/// Whether a text holds the planted phrase, or either half of the planted secret, in any case.
///
/// The targets skip an input that does, since the fuzzer can learn it from a comparison.
pub fn shows_secret(text: &str) -> bool {
    let (text, secret) = (text.to_ascii_lowercase(), SECRET.to_ascii_lowercase());
    let (start, end) = secret.split_at(secret.len() / 2);
    text.contains(start) || text.contains(end) || text.contains(PHRASE)
}

/// Text of many lines that a program may print.
#[track_caller]
pub fn printable(text: &str) {
    assert!(!shows_secret(text), "the secret is shown in {text:?}");
    let is_unsafe = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
    assert!(
        !text.contains(is_unsafe),
        "a control character is in {text:?}"
    );
}

/// Every way in which an error shows itself.
pub fn error(error: &Error) {
    printable(&error.to_string());
    if error.kind() == ErrorKind::Invalid {
        assert!(!error.problems().is_empty(), "no problem in {error}");
    }
    error
        .problems()
        .iter()
        .chain(error.warnings())
        .for_each(problem);
}

/// Every way in which a problem shows itself.
pub fn problem(problem: &Problem) {
    printable(&format!("{problem}\n{problem:?}"));
    for line in [Some(problem.message()), problem.key(), problem.suggestion()] {
        let line = line.unwrap_or_default();
        printable(line);
        assert!(!line.contains('\n'), "input starts a line in {line:?}");
    }
    if let Some(origin) = problem.origin() {
        assert!(origin.line() != Some(0) && origin.column() != Some(0));
    }
}

/// Ends a loader in each way, and checks all that they show and that they agree.
pub fn load<T: ConfigDef>(loader: &Loader<T>) -> Result<Resolved<T>, Error> {
    let (result, validation) = (loader.resolve(), loader.validate());
    printable(&format!("{validation:?}"));
    let reply = serde_json::to_string(&validation).unwrap();
    assert!(!shows_secret(&reply), "the secret is shown in {reply}");
    match &result {
        Ok(resolved) => {
            assert!(validation.is_valid(), "only validate fails: {validation:?}");
            resolved.warnings().iter().for_each(problem);
            printable(&resolved.explain());
            let pairs = resolved.pairs();
            printable(&format!("{pairs:?}"));
            for origin in pairs.iter().filter_map(|(key, _)| resolved.origin(key)) {
                printable(&format!("{origin} {origin:?}"));
            }
        }
        Err(failure) => {
            error(failure);
            if failure.kind() == ErrorKind::Invalid {
                assert!(!validation.is_valid(), "only resolve fails: {failure}");
            }
        }
    }
    result
}
