//! How names compare: ASCII case is ignored, and any run of `.`, `_` and `-` is one separator.

pub(crate) mod glob;
pub(crate) mod suggest;

pub(crate) const fn is_separator(byte: u8) -> bool {
    matches!(byte, b'.' | b'_' | b'-')
}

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

/// Whether a key's name says that its text is a secret.
pub(crate) fn says_secret(key: &str) -> bool {
    const SECRETS: [&str; 7] = [
        "password",
        "passwd",
        "passphrase",
        "secret",
        "token",
        "credential",
        "jaas",
    ];
    const KINDS_OF_KEY: [&str; 3] = ["api", "private", "master"];

    fn before<'a>(text: &'a [u8], suffix: &str) -> Option<&'a [u8]> {
        let (head, tail) = text.split_at(text.len().checked_sub(suffix.len())?);
        tail.eq_ignore_ascii_case(suffix.as_bytes()).then_some(head)
    }
    let ends_in_secret = |text: &[u8]| {
        let text = before(text, "s")
            .filter(|_| before(text, "jaas").is_none())
            .unwrap_or(text);
        let kind = before(text, "key").map(|head| {
            &head[..head
                .iter()
                .rposition(|&byte| !is_separator(byte))
                .map_or(0, |at| at + 1)]
        });
        SECRETS.iter().any(|word| before(text, word).is_some())
            || kind.is_some_and(|head| KINDS_OF_KEY.iter().any(|word| before(head, word).is_some()))
    };
    let bytes = key.as_bytes();
    (1..=bytes.len()).any(|end| {
        let (last, next) = (bytes[end - 1], bytes.get(end).copied().unwrap_or(b'.'));
        let word_ends =
            !next.is_ascii_alphabetic() || (last.is_ascii_lowercase() && next.is_ascii_uppercase());
        word_ends && ends_in_secret(&bytes[..end])
    })
}
