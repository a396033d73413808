//! Tells text that a generator made from text that a person wrote.
//!
//! Each character gets a score from its neighbours: above zero where it is more likely in random
//! text, as `q` after `7` is, and below zero where it is more likely in words, as `h` after `t` is.
//! After a change to a score, run the tests in `secrets/measured.rs`, which count both kinds of error.

/// The fewest characters in a random run. Shorter ones cannot be told from abbreviations.
const SHORTEST: usize = 12;
/// The total score from which a run is random.
const THRESHOLD: i64 = 8;

/// For each letter, those that often follow it in identifiers and in languages with Latin letters
/// (in over 3.5% of cases), and those that sometimes do (in over 0.6%).
const FOLLOWERS: [(&str, &str); 26] = [
    ("bcdilmnrst", "afghkpuvyz"),  // a
    ("aeilorsu", "bcjmty"),        // b
    ("aehiklotu", "crsz"),         // c
    ("aeiosu", "dlnrty"),          // d
    ("acdlmnrst", "befgikpqvwx"),  // e
    ("aefiloru", "cdgmnsty"),      // f
    ("aehilnorsu", "gmt"),         // g
    ("aeiortu", "lmnsy"),          // h
    ("acdelmnorst", "bfgjkpvxz"),  // i
    ("aeiosu", "cdknpy"),          // j
    ("aeilosu", "dhknrtwy"),       // k
    ("aeilouy", "dfkmnpstv"),      // l
    ("abeiopu", "dlmst"),          // m
    ("acdegiost", "fklnuvy"),      // n
    ("cdlmnprstuvw", "abefgiko"),  // o
    ("aeiloprtu", "hsy"),          // p
    ("au", "eioprs"),              // q
    ("aeiost", "bcdfgklmnpruvy"),  // r
    ("acehiopstu", "klmnyz"),      // s
    ("aehiorstu", "cly"),          // t
    ("abceilmnprst", "dfgjkoz"),   // u
    ("aeio", "lnrsuy"),            // v
    ("aehinors", "dlwy"),          // w
    ("aceipt", "bdfhlmosxy"),      // x
    ("aeilmnopst", "bcdfghkruvw"), // y
    ("aeio", "dhlmnstuwyz"),       // z
];

/// Abbreviations that are common in settings, but would score as random letters.
#[rustfmt::skip]
const TERMS: &[&str] = &[
    "aes", "cbc", "ecdh", "ecdsa", "gcm", "grpc", "hhmm", "hmac", "http", "jdbc", "json", "mgf",
    "mmdd", "oaep", "pbkdf", "pkcs", "rsa", "sha", "sql", "ssl", "tls", "xml", "xxx", "yyyy",
];

/// Whether a text without spaces has a long run in it that looks generated.
pub(super) fn looks_random(word: &str) -> bool {
    let bytes = word.as_bytes();
    bytes.len() >= SHORTEST && !is_quantity(word) && (has_long_hex(bytes) || has_high_score(bytes))
}

/// Whether a word is a number, or only digits and units of time as `1h30m15s` and `P1DT12H` are.
fn is_quantity(word: &str) -> bool {
    let has_only = |units: &str| {
        word.chars()
            .all(|c| c.is_ascii_digit() || units.contains(c))
    };
    let is_time = (has_only("ywdhmsun") || has_only("PYMWDTHSZ"))
        && word
            .split(char::is_alphabetic)
            .all(|count| count.len() <= 4);
    is_time || word.parse::<f64>().is_ok()
}

/// Hexadecimal text has too few letters to be told by its score.
fn has_long_hex(word: &[u8]) -> bool {
    // A letter that no digit follows may be a number's unit.
    let is_hex = |run: &[u8], shortest: usize| {
        let mut from_first_letter = run.iter().skip_while(|byte| !byte.is_ascii_alphabetic());
        run.len() >= shortest && from_first_letter.any(u8::is_ascii_digit)
    };
    // A UUID has hyphens between its groups. So has a date with a suffix, which is shorter.
    let mut runs = word.split(|&byte| !byte.is_ascii_hexdigit() && byte != b'-');
    runs.any(|run| {
        is_hex(run, 2 * SHORTEST)
            || run
                .split(|&b| b == b'-')
                .any(|group| is_hex(group, SHORTEST))
    })
}

/// Whether some run of at least [`SHORTEST`] bytes reaches the [`THRESHOLD`].
fn has_high_score(word: &[u8]) -> bool {
    // A run's score is the total at its end less the total at its start. The best start is the one
    // with the lowest total among those that are far enough behind.
    let mut recent_totals = [0; SHORTEST];
    let (mut total, mut lowest) = (0, 0);
    scores(word).zip(1..).any(|(score, length): (i64, usize)| {
        total += score;
        let behind = std::mem::replace(&mut recent_totals[length % SHORTEST], total);
        lowest = behind.min(lowest);
        length >= SHORTEST && total - lowest >= THRESHOLD
    })
}

fn scores(word: &[u8]) -> impl Iterator<Item = i64> {
    let mut term_end = 0;
    (0..word.len()).map(move |at| {
        let before = at.checked_sub(1).map_or(b' ', |before| word[before]);
        let continues_lower_case = before.is_ascii_lowercase() && word[at].is_ascii_lowercase();
        if word[at].is_ascii_alphabetic() && (at == term_end || !continues_lower_case) {
            term_end = term_end.max(at + term_length(&word[at..]));
        }
        if at < term_end {
            -2
        } else {
            score(before, word[at], &word[at + 1..])
        }
    })
}

/// The length of the one of [`TERMS`] that a text starts with, or 0.
fn term_length(text: &[u8]) -> usize {
    let starts_text = |term: &&&str| {
        text.get(..term.len()).is_some_and(|start| {
            // A short term in odd case, such as `sHa`, is more likely chance.
            let is_mixed = start[1..].iter().any(u8::is_ascii_uppercase)
                && start[1..].iter().any(u8::is_ascii_lowercase);
            start.eq_ignore_ascii_case(term.as_bytes()) && (!is_mixed || term.len() > 3)
        })
    };
    TERMS.iter().find(starts_text).map_or(0, |term| term.len())
}

fn score(before: u8, byte: u8, after: &[u8]) -> i64 {
    let joins_two_runs =
        || before.is_ascii_alphanumeric() && after.first().is_some_and(u8::is_ascii_alphanumeric);
    match (before, byte) {
        // A generator seldom repeats itself, as the placeholder `xxxx` does.
        _ if before == byte && after.first() == Some(&byte) => -2,
        // A capital inside a word is ordinary where it starts the next word, as in `maxSize`.
        (b'a'..=b'z', b'A'..=b'Z') => match after {
            [b'a'..=b'z', b'a'..=b'z', ..] => 1,
            _ => 6,
        },
        (b'a'..=b'z' | b'A'..=b'Z', b'a'..=b'z' | b'A'..=b'Z') => score_of_letters(before, byte),
        (b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9') => 3,
        (b'0'..=b'9', b'a'..=b'z' | b'A'..=b'Z') => 5,
        (b'0'..=b'9', b'0'..=b'9') => -2,
        _ if byte.is_ascii_alphanumeric() => 0,
        // Password generators scatter these signs among letters and digits.
        (_, b'+' | b'!' | b'#' | b'$' | b'^' | b'&' | b'*' | b'@' | b'?' | b'~') => {
            if joins_two_runs() {
                4
            } else {
                0
            }
        }
        // Base64 has these too, but seldom.
        (_, b'/' | b'-' | b'_') => -7,
        _ => -10,
    }
}

fn score_of_letters(first: u8, second: u8) -> i64 {
    let (often, sometimes) = FOLLOWERS[usize::from(first.to_ascii_lowercase() - b'a')];
    match second.to_ascii_lowercase() {
        letter if often.as_bytes().contains(&letter) => -2,
        letter if sometimes.as_bytes().contains(&letter) => 1,
        _ => 4,
    }
}
