//! How names compare: ASCII case is ignored, and any run of `.`, `_` and `-` is one separator.

pub(crate) mod glob;
pub(crate) mod suggest;

pub(crate) const fn is_separator(byte: u8) -> bool {
    matches!(byte, b'.' | b'_' | b'-')
}

/// Each byte as names compare it: in lower case, and with a dot for any separator. It is a table
/// because the compiler's checks use it, and a call is slow while a constant is evaluated.
pub(crate) const FOLDED: &[u8; 256] = &{
    let (mut folded, mut byte) = ([b'.'; 256], 0);
    while byte < 256 {
        if !is_separator(byte as u8) {
            folded[byte] = (byte as u8).to_ascii_lowercase();
        }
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
    name.split(['.', '_', '-']).filter(|word| !word.is_empty())
}

/// The one spelling that all spellings of a name share: lower-case words, joined by dots.
pub(crate) fn fold(name: &str) -> String {
    respell(name, '.').to_ascii_lowercase()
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
