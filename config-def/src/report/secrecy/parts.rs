//! Finds the parts of a text that are not plain, by its syntax and by the look of its words.

use super::key::{ends_in_credential, is_plain_key};
use super::random::looks_random;
use super::url;
use crate::sort;
use std::ops::Range;

/// Ranges of a text that must not be shown. They are in order, apart, and not empty.
pub(super) type Parts = Vec<Range<usize>>;

/// The parts of a value that are not plain. Of a value that spans lines it is the whole.
pub(super) fn of_value(text: &str) -> Parts {
    let tails = [
        signed_tail(text),
        assignment(text),
        padded_base64(text),
        after_introduction(text),
    ];
    let tail = tails.into_iter().flatten().min().unwrap_or(text.len());
    let mut parts = user_part(text).into_iter().collect::<Parts>();
    for (start, word) in words(&text[..tail]) {
        let found = [mailbox(word), random_part(word)].into_iter().flatten();
        parts.extend(found.map(|part| start + part.start..start + part.end));
    }
    with_tail(parts, tail..text.len())
}

/// The parts of a name or of a message's word that hold a credential.
///
/// This is gentler than [`of_value`], since a random name of a folder or of a map's entry is what
/// the reader needs in order to find it.
pub(super) fn of_name(text: &str) -> Parts {
    let tail = signed_tail(text).unwrap_or(text.len());
    let mut parts = user_part(text).into_iter().collect::<Parts>();
    for (start, word) in words(&text[..tail]) {
        let path = url::random_path(word).filter(|_| !word.starts_with("file:"));
        parts.extend(path.map(|path| start + path..start + word.len()));
    }
    with_tail(parts, tail..text.len())
}

/// The values in a message that [`of_name`] cannot find word by word, as in `password = a b`,
/// `Password: a` and `"password": "a"`. One that is not in quotes runs to the end of the message.
pub(super) fn of_spaced_assignments(text: &str) -> Parts {
    const QUOTES: [char; 2] = ['"', '\''];
    let mut parts = Parts::new();
    for (at, sign) in text.match_indices(['=', ':']) {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let value = after.trim_start_matches(' ');
        let is_quoted = value.starts_with(QUOTES);
        // A value in a URL ends with that URL.
        let is_in_url = || before.rsplit(' ').next().and_then(url::authority).is_some();
        let is_assignment = match sign {
            "=" => is_quoted || !is_in_url(),
            _ if is_quoted && before.ends_with(QUOTES) => true,
            _ => after.starts_with(' ') && is_label_of_credential(before, value),
        };
        if is_assignment && !is_plain_key(name_before(before)) {
            let length = is_quoted.then(|| quoted_length(value)).flatten();
            let start = text.len() - value.len();
            parts.push(start..start + length.unwrap_or(value.len()));
        }
    }
    with_tail(parts, 0..0)
}

/// Whether a credential may follow the colon between two texts. A sentence has colons too, as in
/// `invalid token: expired`, and so has `/run/secrets/token: not found`.
fn is_label_of_credential(before: &str, after: &str) -> bool {
    let name = name_before(before);
    let Some(lead) = before
        .strip_suffix(name)
        .filter(|lead| !lead.ends_with('/'))
    else {
        return false;
    };
    let is_word = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    let next = after.split([' ', ',', ':']).next().unwrap_or_default();
    let is_prose = lead
        .strip_suffix(' ')
        .is_some_and(|it| it.ends_with(char::is_alphabetic))
        && is_word(name)
        && is_word(&next.trim_end_matches('.').to_ascii_lowercase());
    ends_in_credential(name) && (name.starts_with("pass") || !is_prose)
}

/// The length of the string in quotes that a text starts with, unless it has no closing quote.
fn quoted_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let closes = |&at: &usize| bytes[at] == bytes[0] && bytes[at - 1] != b'\\';
    (1..bytes.len()).find(closes).map(|at| at + 1)
}

/// Whether the word or item after this one is a credential, as after `--password` or `Bearer`.
pub(super) fn introduces_credential(word: &str, next: &str) -> bool {
    let is_number = |word: &str| word.bytes().all(|b| b.is_ascii_digit() || b == b':');
    let is_word = |word: &str| {
        let mut parts = word.split(['-', '_']);
        parts.all(|part| part.chars().skip(1).all(char::is_lowercase))
    };
    match word {
        // `-p` is as often followed by a port, and `-u` by a user's name without a password.
        "-p" => !is_number(next),
        "-u" | "--user" => next.contains(':') && !is_number(next),
        _ if word.starts_with('-') => {
            !(word.contains('=') || next.starts_with("--") || is_plain_key(word))
        }
        _ if word.eq_ignore_ascii_case("bearer") => true,
        // In a sentence or a list of names, another ordinary word follows.
        _ => {
            let next = next.trim_end_matches(['.', ':', ';', '!', '?', ')']);
            let may_be_credential = next.contains(char::is_lowercase) && !is_word(next);
            may_be_credential
                && word.bytes().all(|byte| byte.is_ascii_alphabetic())
                && (word.eq_ignore_ascii_case("basic") || !is_plain_key(word))
        }
    }
}

/// Adds the last part, and joins those that touch.
fn with_tail(mut parts: Parts, tail: Range<usize>) -> Parts {
    parts.extend((!tail.is_empty()).then_some(tail));
    parts.retain(|part| !part.is_empty());
    sort::by_key(&mut parts, |part| part.start);
    parts.dedup_by(|next, part| {
        let touches = next.start <= part.end;
        if touches {
            part.end = part.end.max(next.end);
        }
        touches
    });
    parts
}

/// The words of a sentence, a command or a list, each with its offset.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next_start = 0;
    text.split([' ', '\t', ',', '"', '\''])
        .filter_map(move |word| {
            let start = next_start;
            next_start += word.len() + 1;
            let bare = word.trim_start_matches('[');
            (!bare.is_empty()).then_some((start + word.len() - bare.len(), bare))
        })
}

/// Where the rest of a text starts to be secret, going by syntax such as a URL's query or `password=`.
/// This applies to names as well as values.
fn signed_tail(text: &str) -> Option<usize> {
    if text.trim_end().contains(['\n', '\r']) {
        return Some(0);
    } else if !text.contains([':', '=']) {
        return None;
    }
    let after_user = user_part(text).map_or(0, |user| user.end);
    let tails = [
        url::query(text),
        url::password_without_host(text, after_user),
        fallback(text),
        assigned_credential(text),
    ];
    tails.into_iter().flatten().min()
}

/// The `user:password` of a URL or a connection string. A password may hold any character, so it
/// runs to the last `@`.
fn user_part(text: &str) -> Option<Range<usize>> {
    let end = text.rfind('@')?;
    match url::authority(text) {
        Some(start) if !text[..start].contains('@') => Some(start..end),
        _ if text.split(',').all(is_numbered_host) => None,
        _ => text[..end].contains(':').then_some(0..end),
    }
}

/// What stands before the `@` in a word that is no URL.
fn mailbox(word: &str) -> Option<Range<usize>> {
    let end = word.rfind('@')?;
    let start = usize::from(word.starts_with('<'));
    (url::authority(word).is_none() && !is_numbered_host(word)).then_some(start..end)
}

/// Whether a word names a member of a cluster, as `1@localhost:9093` does.
fn is_numbered_host(word: &str) -> bool {
    word.trim().split_once('@').is_some_and(|(id, host)| {
        let has_port = (host.rsplit_once(':')).is_some_and(|(_, port)| url::starts_with_port(port));
        id.len() <= 4 && id.bytes().all(|b| b.is_ascii_digit()) && has_port && !host.contains('@')
    })
}

/// The part of a word that holds a random run. It is wider than the run, since the rest of a
/// credential may look like words by chance.
fn random_part(word: &str) -> Option<Range<usize>> {
    let start = if let Some(authority) = url::authority(word) {
        if looks_random(&word[..authority]) {
            0
        } else {
            url::random_path(word)?
        }
    } else if is_file_path(word) {
        let mut steps = word.split_inclusive(['/', '\\']);
        let step = steps.find(|step| looks_random(step.trim_end_matches(['/', '\\'])))?;
        word.len() - step.len() - steps.map(str::len).sum::<usize>()
    } else {
        // What stands before a host's `@` is hidden whatever its look.
        let host = word.rfind('@').map(|at| at + 1);
        let start = host
            .filter(|&at| url::starts_with_host(&word[at..]))
            .unwrap_or(0);
        let start = start + url::domain_length(&word[start..]);
        looks_random(&word[start..]).then_some(start)?
    };
    Some(start..word.len())
}

fn is_file_path(word: &str) -> bool {
    let starts = ["/", "./", "../", "~/", "\\\\"];
    let is_on_drive = word.get(1..3) == Some(":\\");
    // One Base64 text in 64 starts with a slash.
    let may_be_base64 = word.contains('+') || word.ends_with('=');
    is_on_drive || (starts.iter().any(|start| word.starts_with(start)) && !may_be_base64)
}

/// Where a reference's fallback starts, also if it has lost a bracket, the `:` or the `-`.
fn fallback(text: &str) -> Option<usize> {
    let whole = text.find(":-").map(|at| at + 2);
    let whole = whole.filter(|&at| text.contains("${") || text[..at].contains("env:"));
    let after_name = text.match_indices("${env:").find_map(|(at, start)| {
        let rest =
            text[at + start.len()..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let rest = rest.strip_prefix(":-").or(rest.strip_prefix([':', '-']))?;
        Some(text.len() - rest.len())
    });
    whole.into_iter().chain(after_name).min()
}

/// Where the value starts in `password=value`, `X-Api-Key: value` or `"password": value`.
fn assigned_credential(text: &str) -> Option<usize> {
    let is_assignment = |&(at, sign): &(usize, &str)| {
        let (name, after) = (name_before(&text[..at]), &text[at + 1..]);
        if sign == "=" || after.starts_with([' ', '"', '\'']) {
            return !is_plain_key(name);
        }
        // In `token:8080` the name is a host, in `auth:1.2` an image, and in `auth://` a scheme.
        let after_number = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_version =
            (1..=3).contains(&(after.len() - after_number.len())) && after_number.starts_with('.');
        !(url::starts_with_port(after) || is_version || after.starts_with("//"))
            && ends_in_credential(name)
    };
    let (at, _) = text.match_indices(['=', ':']).find(is_assignment)?;
    Some(at + 1)
}

/// Where the right side of the first `name=` starts. A value may hold any character, so there is no
/// telling where it ends.
fn assignment(text: &str) -> Option<usize> {
    let has_name = |&(at, _): &(usize, &str)| !name_before(&text[..at]).is_empty();
    let (at, _) = text.match_indices('=').find(has_name)?;
    Some(at + 1)
}

/// Where a Base64 text starts whose padding ends the value. It may be too short to look random.
fn padded_base64(text: &str) -> Option<usize> {
    let unpadded = text.strip_suffix('=')?.trim_end_matches('=');
    let before = unpadded.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "+/".contains(c));
    (!super::reads_as_name(&unpadded[before.len()..])).then_some(before.len())
}

/// The name that a text ends in, which may be in quotes or before spaces.
fn name_before(text: &str) -> &str {
    let text = text.trim_end().trim_end_matches(['"', '\'']);
    let before = text.trim_end_matches(|c: char| c.is_alphanumeric() || "._-".contains(c));
    &text[before.len()..]
}

/// Where the first word starts that the word before it introduces as a credential.
fn after_introduction(text: &str) -> Option<usize> {
    let mut pairs = words(text).zip(words(text).skip(1));
    let (_, (start, _)) = pairs.find(|((_, word), (_, next))| introduces_credential(word, next))?;
    Some(start)
}
