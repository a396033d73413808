//! Decides from a key's name whether its text may be a credential.

/// Words that name a credential wherever they stand, also inside `PGPASSWORD` or `secretkeybase`.
#[rustfmt::skip]
const CREDENTIALS: &[&str] = &[
    "password", "passwd", "passphrase", "passcode", "secret", "token", "credential", "apikey",
    "authorization", "authorisation", "bearer", "cookie", "jaas", "mnemonic", "webhook",
];

/// Words that start too many others (`keyboard`, `author`), so they count only at a word's end or
/// before one of [`CONTENTS`].
#[rustfmt::skip]
const SHORT_CREDENTIALS: &[&str] = &[
    "pass", "pwd", "pswd", "key", "auth", "salt", "pepper", "dsn", "cred", "psk", "otp", "jwt",
    "hmac", "signature",
];

/// Names that end in `key` and surely mean a credential. `key` alone is too common a word for that.
#[rustfmt::skip]
const KINDS_OF_KEY: &[&str] = &[
    "api_key", "api-key", "api.key", "master_key", "master-key", "master.key", "masterkey",
    "private_key", "private-key", "private.key", "privatekey",
];

/// Words that count only when they stand alone.
const WHOLE_CREDENTIALS: &[&str] = &["pw", "pin", "pat", "sas", "sig", "nonce", "private"];

/// Words for a credential's own content, as in `keydata` or `authheader`.
#[rustfmt::skip]
const CONTENTS: &[&str] = &[
    "base", "code", "data", "hash", "header", "hex", "material", "pair", "pem", "phrase", "string",
    "text", "value",
];

/// The starts of ordinary words that hold a credential's name by chance.
#[rustfmt::skip]
const LOOKALIKES: &[&str] = &[
    "basalt", "bypass", "compass", "donkey", "highpass", "hockey", "hotkey", "lowpass", "monkey",
    "multipass", "sacred", "secretar", "tokenis", "tokeniz", "turkey", "whiskey",
];

/// Last words which say that a key holds a fact about a credential, and not the credential.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "age", "alg", "algorithm", "alias", "attempt", "audience", "backend", "bit", "byte", "claim",
    "class", "column", "converter", "count", "day", "delay", "delimiter", "deserializer", "dir",
    "directory", "disabled", "domain", "driver", "duration", "email", "enable", "enabled",
    "encoding", "env", "expiration", "expiry", "factor", "factory", "field", "file", "filename",
    "folder", "format", "handler", "host", "hostname", "hour", "interval", "issuer", "iteration",
    "kind", "len", "length", "level", "lifetime", "limit", "location", "max", "mechanism",
    "method", "milli", "min", "minute", "mode", "ms", "name", "namespace", "path", "plugin",
    "policy", "port", "prefix", "protocol", "provider", "realm", "region", "required", "retries",
    "samesite", "schema", "scheme", "scope", "sec", "second", "secure", "separator", "serde",
    "serializer", "size", "source", "strategy", "suffix", "table", "timeout", "topic", "ttl",
    "type", "user", "username", "version",
];

/// Last words for an address. They are harmless unless the address is itself the credential.
const ADDRESSES: &[&str] = &["addr", "address", "endpoint", "uri", "url"];

/// Credentials that take the form of an address.
const SECRET_ADDRESSES: &[&str] = &["webhook", "dsn"];

/// Whether a name gives no reason to hide the text under it.
///
/// The name may be a dotted key, a variable or an entry of a map. It is plain if none of its words
/// names a credential, or if its last word is harmless, as in `password_file`.
pub(crate) fn is_plain_key(key: &str) -> bool {
    if !words(key).any(names_credential) {
        return true;
    }
    let last = words(key).last().unwrap_or_default();
    let is_secret_address = |word| ends_in_any(word, SECRET_ADDRESSES);
    last_word_is(last, HARMLESS)
        || (last_word_is(last, ADDRESSES)
            && !words(key).any(is_secret_address)
            && !stems(last, ADDRESSES).any(is_secret_address))
}

/// Whether the last word of a name is a credential's, as in `X-Api-Key` and not in `token-service`.
pub(super) fn ends_in_credential(key: &str) -> bool {
    words(key).last().is_some_and(|word| !is_plain_key(word))
}

/// What follows the first word such as `password` in a key, even with no separator between.
pub(crate) fn after_credential_word(key: &str) -> Option<&str> {
    let end_of = |word: &&str| Some(find(key, word)? + word.len());
    let end = (CREDENTIALS.iter().chain(KINDS_OF_KEY))
        .filter_map(end_of)
        .min()?;
    Some(&key[end..])
}

/// The runs of ASCII letters in a name, split again where `camelCase` or `APIKey` starts a word.
fn words(key: &str) -> impl Iterator<Item = &str> {
    key.split(|c: char| !c.is_ascii_alphabetic())
        .flat_map(super::words::split_at_capitals)
}

fn names_credential(word: &str) -> bool {
    // What follows a lookalike still counts, as in `COMPASSPASSWORD`.
    let after = |start: &&str| {
        let (head, rest) = word.split_at_checked(start.len())?;
        head.eq_ignore_ascii_case(start).then_some(rest)
    };
    let word = LOOKALIKES.iter().find_map(after).unwrap_or(word);
    is_any(word, WHOLE_CREDENTIALS)
        || CREDENTIALS.iter().any(|name| find(word, name).is_some())
        || ends_in_any(word, SHORT_CREDENTIALS)
        || stems(word, CONTENTS).any(|stem| ends_in_any(stem, SHORT_CREDENTIALS))
}

/// Whether a last word is in `list`, alone or run together with a credential as in `passwordfile`.
fn last_word_is(word: &str, list: &[&str]) -> bool {
    let is_credential =
        |stem| ends_in_any(stem, CREDENTIALS) || ends_in_any(stem, SHORT_CREDENTIALS);
    stems(word, list).any(|stem| stem.is_empty() || is_credential(stem))
}

fn is_any(word: &str, list: &[&str]) -> bool {
    stems(word, list).any(str::is_empty)
}

fn ends_in_any(word: &str, list: &[&str]) -> bool {
    stems(word, list).next().is_some()
}

/// What is left of a word without each of the `endings` that it has, in the singular or plural.
fn stems<'a>(word: &'a str, endings: &[&str]) -> impl Iterator<Item = &'a str> {
    let strip = |word: &'a str, ending: &str| {
        let (stem, tail) = word.split_at_checked(word.len().checked_sub(ending.len())?)?;
        tail.eq_ignore_ascii_case(ending).then_some(stem)
    };
    let singular = strip(word, "s");
    (endings.iter())
        .filter_map(move |ending| strip(word, ending).or_else(|| strip(singular?, ending)))
}

/// Where `word` first stands in `text`, in any case.
fn find(text: &str, word: &str) -> Option<usize> {
    (text.as_bytes().windows(word.len()))
        .position(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}
