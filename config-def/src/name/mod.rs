//! How keys are spelled and compared.
//!
//! A key has many spellings: `db.pool_size`, `db.pool-size` and `DB_POOL_SIZE` are one key. ASCII
//! case is ignored, any run of `.`, `_` and `-` is one separator, and separators at either end do
//! not count. To fold a name is to bring it to the one spelling that all of these share.

pub(crate) mod glob;
pub(crate) mod suggest;

/// What every separator is folded to.
const SEPARATOR: u8 = b'.';

/// A byte as names compare it: in lower case, and with a dot for any separator.
pub(crate) const fn fold_byte(byte: u8) -> u8 {
    match byte {
        b'_' | b'-' => SEPARATOR,
        _ => byte.to_ascii_lowercase(),
    }
}

/// Whether a byte stands between the words of a name.
pub(crate) const fn is_separator(byte: u8) -> bool {
    fold_byte(byte) == SEPARATOR
}

/// [`fold_byte`] as a table for the compiler's checks, where each call is slow to evaluate.
pub(crate) const FOLDED: &[u8; 256] = &{
    let (mut folded, mut byte) = ([0; 256], 0);
    while byte < 256 {
        folded[byte] = fold_byte(byte as u8);
        byte += 1;
    }
    folded
};

/// The offset of the first byte at or after `at` that is no separator.
pub(crate) const fn skip_separators(name: &[u8], mut at: usize) -> usize {
    while at < name.len() && is_separator(name[at]) {
        at += 1;
    }
    at
}

/// The words of a name.
pub(crate) fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(|c| u8::try_from(c).is_ok_and(is_separator))
        .filter(|word| !word.is_empty())
}

/// The one spelling that all spellings of a name share: lower-case words, joined by dots.
pub(crate) fn fold(name: &str) -> String {
    let mut folded = respell(name, SEPARATOR.into());
    folded.make_ascii_lowercase();
    folded
}

/// The words of a name, joined by `separator`.
pub(crate) fn respell(name: &str, separator: char) -> String {
    let mut spelled = String::with_capacity(name.len());
    for word in words(name) {
        if !spelled.is_empty() {
            spelled.push(separator);
        }
        spelled.push_str(word);
    }
    spelled
}

/// The variable that sets `key`. The prefix may be empty.
pub(crate) fn variable(prefix: &str, key: &str) -> String {
    let name = respell(key, '_').to_ascii_uppercase();
    if prefix.is_empty() {
        name
    } else {
        format!("{prefix}_{name}")
    }
}

/// Adds a step to a dotted key. Either may be empty.
pub(crate) fn extend(key: &mut String, step: &str) {
    if !key.is_empty() && !step.is_empty() {
        key.push('.');
    }
    key.push_str(step);
}

/// A dotted key with one more step.
pub(crate) fn join(key: &str, step: &str) -> String {
    let mut joined = String::with_capacity(key.len() + step.len() + 1);
    joined.push_str(key);
    extend(&mut joined, step);
    joined
}

/// Where the last word of a name starts. A capital after a small letter starts a word too.
pub(crate) const fn last_word_start(name: &str) -> usize {
    let bytes = name.as_bytes();
    let mut at = bytes.len();
    while at > 0 && !is_separator(bytes[at - 1]) {
        at -= 1;
        if at > 0 && bytes[at].is_ascii_uppercase() && bytes[at - 1].is_ascii_lowercase() {
            break;
        }
    }
    at
}

/// What is left of a key and of the steps when one of the two runs out. `None` if they differ
/// before that. Each of `separators` ends a step of the key.
pub(crate) fn skip_steps<'k, 's>(
    mut key: &'k str,
    mut steps: &'s [&'s str],
    separators: &[char],
) -> Option<(&'k str, &'s [&'s str])> {
    while let ([step, later @ ..], false) = (steps, key.is_empty()) {
        let (first, rest) = key.split_once(separators).unwrap_or((key, ""));
        if fold(first) != fold(step) {
            return None;
        }
        (key, steps) = (rest.trim_start_matches(separators), later);
    }
    Some((key, steps))
}

/// The key that a variable would set through a prefix.
pub(crate) const fn below_prefix<'a>(variable: &'a str, prefix: &str) -> Option<&'a str> {
    let Some((head, key)) = variable.split_at_checked(prefix.len()) else {
        return None;
    };
    let is_divided =
        matches!(prefix.as_bytes(), [] | [.., b'_']) || matches!(key.as_bytes(), [b'_', ..]);
    if is_divided && head.eq_ignore_ascii_case(prefix) {
        Some(key)
    } else {
        None
    }
}
