//! Finds the parts of an ordinary value that may be secret.

use std::ops::Range;

/// Whether a text has one of the signs that every kind of secret part needs. Most have none.
#[inline]
pub(crate) fn has_signs(text: &str) -> bool {
    const IS_SIGN: [bool; 256] = {
        let (mut is_sign, mut byte) = ([false; 256], 0);
        while byte < is_sign.len() {
            is_sign[byte] = matches!(byte as u8, b':' | b'=' | b'@' | b'\n' | b'\r');
            byte += 1;
        }
        is_sign
    };
    text.bytes()
        .fold(false, |found, byte| found | IS_SIGN[usize::from(byte)])
}

/// In order and apart: a URL's user part, and all from a URL's query, a reference's fallback or
/// the likes of `password=` on. Of a value that spans lines it is the whole.
pub(super) fn secret_parts(text: &str) -> [Option<Range<usize>>; 2] {
    if !has_signs(text) {
        return [None, None];
    }
    if text.trim_end().contains(['\n', '\r']) {
        return [None, Some(0..text.len())];
    }
    let authority = text.find("://").map(|at| at + 3);
    let query = match authority {
        Some(start) => text[start..].find(['?', '=']).map(|at| start + at),
        None => text.find('?').filter(|&at| text[at..].contains('=')),
    };
    let user = user_part(text, authority);
    let after_user = user.as_ref().map_or(0, |user| user.end);
    let cuts = [
        query.map(|at| at + 1),
        fallback(text),
        assigned_secret(text),
        cut_off_password(text, after_user),
    ];
    match (user, cuts.into_iter().flatten().min()) {
        (Some(user), Some(cut)) if cut <= user.end => [None, Some(user.start.min(cut)..text.len())],
        (user, cut) => [user, cut.map(|cut| cut..text.len())],
    }
}

/// A password may hold any character, so the user part runs to the last `@`.
fn user_part(text: &str, authority: Option<usize>) -> Option<Range<usize>> {
    let end = text.rfind('@')?;
    match authority {
        Some(start) if !text[..start].contains('@') => Some(start..end),
        _ => text[..end].contains(':').then_some(0..end),
    }
}

/// Where a fallback starts, also in a reference that has lost a bracket, the `:` or the `-`.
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

/// Where the value starts in `password=value` or `"password": value`.
fn assigned_secret(text: &str) -> Option<usize> {
    let is_assignment = |&(at, sign): &(usize, &str)| {
        let (before, after) = (text[..at].trim_end(), &text[at + 1..]);
        let mut names = before
            .trim_end_matches(['"', '\''])
            .rsplit(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c));
        let name = names.next().unwrap_or("");
        // In `token-service:8080` the name is a host.
        let is_host = sign == ":" && starts_with_port(after);
        !is_host && !super::is_plain_key(name)
    };
    let (at, _) = text.match_indices(['=', ':']).find(is_assignment)?;
    Some(at + 1)
}

/// Where the password starts in a URL that has lost its `@`: after a `:` with no port.
fn cut_off_password(text: &str, from: usize) -> Option<usize> {
    text[from..].match_indices("://").find_map(|(at, _)| {
        let start = from + at + 3;
        let colon = start + text[start..].find([':', '/', '[', ',', ' '])?;
        let after = text[colon..].strip_prefix(':')?;
        (!after.is_empty() && !starts_with_port(after)).then_some(colon + 1)
    })
}

fn starts_with_port(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (1..=6).contains(&(text.len() - rest.len()))
        && (rest.is_empty() || rest.starts_with(['/', ',', ';', '?', ' ', '"', '\'', ')', ']']))
}
