//! Finds the pieces of a URL in text that need not be a valid one.
//!
//! A URL parser would not do: the text may be a list of URLs, a JDBC string, or a URL that is
//! reported because it is broken.

use super::random::looks_random;

/// Where the first URL goes on after its `://`.
pub(super) fn authority(text: &str) -> Option<usize> {
    text.find("://").map(|at| at + 3)
}

/// Where a query, a fragment or the value of a parameter such as `;user=` starts.
pub(super) fn query(text: &str) -> Option<usize> {
    let sign = match authority(text) {
        Some(start) => text[start..].find(['?', '#', '=']).map(|at| start + at),
        None => text.find('?').filter(|&at| text[at..].contains('=')),
    };
    sign.map(|at| at + 1)
}

/// Where the password starts in a URL that has lost its `@`, which leaves a `:` with no port.
pub(super) fn password_without_host(text: &str, from: usize) -> Option<usize> {
    text[from..].match_indices("://").find_map(|(at, _)| {
        let start = from + at + 3;
        let colon = start + text[start..].find([':', '/', '[', ',', ' '])?;
        let after = text[colon..].strip_prefix(':')?;
        (!after.is_empty() && !starts_with_port(after)).then_some(colon + 1)
    })
}

/// Where the path of a URL starts, if it has a random run as that of a webhook has.
pub(super) fn random_path(word: &str) -> Option<usize> {
    let authority = authority(word)?;
    let host = word
        .rfind('@')
        .map_or(authority, |at| authority.max(at + 1));
    let is_in_host = |c: char| c.is_alphanumeric() || ".-_:[]".contains(c);
    let path = word[host..].trim_start_matches(is_in_host);
    let path = path.strip_prefix('/').unwrap_or(path);
    looks_random(path).then_some(word.len() - path.len())
}

pub(super) fn starts_with_port(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (1..=6).contains(&(text.len() - rest.len()))
        && (rest.is_empty() || rest.starts_with(['/', ',', ';', '?', ' ', '"', '\'', ')', ']']))
}

/// Whether a text starts with a host's name in lower case.
pub(super) fn starts_with_host(text: &str) -> bool {
    let rest = text.trim_start_matches(is_in_host_name);
    text.len() - rest.len() >= 2 && (rest.is_empty() || rest.starts_with([':', '/', '(', '>']))
}

/// The length of the domain name that a text starts with, or 0. Cloud providers put random labels
/// into such names, which are no secret.
pub(super) fn domain_length(text: &str) -> usize {
    let host = &text[..text.len() - text.trim_start_matches(is_in_host_name).len()];
    let is_domain = host.rsplit_once('.').is_some_and(|(labels, top)| {
        labels.contains('.')
            && (2..=8).contains(&top.len())
            && top.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    if is_domain && starts_with_host(text) {
        host.len()
    } else {
        0
    }
}

fn is_in_host_name(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '.' | '-' | '_')
}
