//! Tells a name that somebody chose from a piece of a secret.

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

/// Splits a run of letters where a capital starts a word: `maxHTTPSize` has three words.
pub(super) fn split_at_capitals(mut letters: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let bytes = letters.as_bytes();
        let starts_word = |&at: &usize| {
            // The last letter of `JWTs` is a plural, and no word.
            let has_small_after =
                bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase) && &bytes[at + 1..] != b"s";
            bytes[at].is_ascii_uppercase()
                && (bytes[at - 1].is_ascii_lowercase() || has_small_after)
        };
        let end = (1..bytes.len()).find(starts_word).unwrap_or(bytes.len());
        let word;
        (word, letters) = letters.split_at(end);
        (!word.is_empty()).then_some(word)
    })
}

/// Whether a text is empty, or what the end of a Base64 text leaves when it is read as a key.
pub(crate) fn is_padding(text: &str) -> bool {
    let text = text.strip_suffix([';', ',']).unwrap_or(text);
    matches!(text.strip_suffix(['"', '\'']).unwrap_or(text), "" | "=")
}
