//! Tells a name that somebody chose from a piece of a secret.

use crate::name;

/// Whether a text is made of words as keys are, such as `hosts[0].maxRetries` or `s3_bucket`.
pub(crate) fn reads_as_name(text: &str) -> bool {
    text.split(['.', '_', '-', '[', ']']).all(reads_as_word)
}

fn reads_as_word(word: &str) -> bool {
    if !word.chars().all(char::is_alphanumeric) {
        return false;
    }
    if word.len() <= 4 && !(word.contains(char::is_uppercase) && word.contains(char::is_lowercase))
    {
        return true;
    }
    // Random text changes between digits, small letters and capitals more often than words do.
    let chars: Vec<char> = word.chars().collect();
    let is_capital = |at: usize| chars.get(at).is_some_and(|c| c.is_uppercase());
    let is_small = |at: usize| chars.get(at).is_some_and(|c| c.is_alphabetic()) && !is_capital(at);
    (1..chars.len()).all(|at| match chars[at - 1].is_numeric() {
        true => chars[at].is_numeric() || (is_capital(at) && is_small(at + 1) && is_small(at + 2)),
        false if is_small(at - 1) && is_capital(at) => match is_small(at + 1) {
            true => !is_capital(at + 2),
            false => is_capital(at + 1) && !is_small(at + 2),
        },
        false => true,
    })
}

/// What follows the first word such as `password` in a key, even with no separator between.
pub(crate) fn after_secret_word(key: &str) -> Option<&str> {
    // Each of those words ends in one of these letters, and none is longer than this.
    const LONGEST: usize = "private_key".len();
    let ends = key.match_indices(|c: char| "detnlsy".contains(c.to_ascii_lowercase()));
    let end = ends.map(|(at, _)| at + 1).find(|&end| {
        name::says_secret(&key[key.floor_char_boundary(end.saturating_sub(LONGEST))..end])
    })?;
    Some(&key[end..])
}

/// Whether a text is empty, or what the end of a Base64 text leaves when it is read as a key.
pub(crate) fn is_padding(text: &str) -> bool {
    let text = text.strip_suffix([';', ',']).unwrap_or(text);
    matches!(text.strip_suffix(['"', '\'']).unwrap_or(text), "" | "=")
}
