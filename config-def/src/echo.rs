//! Makes text from a source safe to show: no secrets, no control characters, not too long.

use crate::name;
use std::borrow::Cow;

/// What stands for a value that must not be shown.
pub(crate) const HIDDEN: &str = "[hidden]";

/// The most characters shown of a name or a value.
const SHORT: usize = 200;
/// The most characters shown of a message that is not ours.
const LONG: usize = 600;

/// A name or other text that holds no secret, with control characters escaped and its end cut.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    escape_and_cut(text, SHORT)
}

/// A value, without the parts of it that may be secret.
pub(crate) fn value(text: &str) -> Cow<'_, str> {
    match redact(text) {
        Cow::Borrowed(text) => escape(text),
        Cow::Owned(text) => escape(&text).into_owned().into(),
    }
}

/// As [`value`], in quotes if it is empty or has space at an end.
pub(crate) fn quoted(text: &str) -> Cow<'_, str> {
    match value(text) {
        shown if shown != HIDDEN && (text.is_empty() || text.trim() != text) => {
            format!("\"{shown}\"").into()
        }
        shown => shown,
    }
}

/// An error that is not ours, without the parts of it that may be secret.
pub(crate) fn foreign(text: &str) -> String {
    let words = message(text);
    words.split(' ').map(redact).collect::<Vec<_>>().join(" ")
}

/// Whether no part of a value may be secret.
pub(crate) fn is_harmless(text: &str) -> bool {
    matches!(redact(text), Cow::Borrowed(_))
}

/// A message that is not ours.
pub(crate) fn message(text: &str) -> Cow<'_, str> {
    escape_and_cut(text, LONG)
}

/// What a parser or validator says of `value`. `None` if it quotes a part that may be secret.
pub(crate) fn message_about<'a>(text: &'a str, value: &str) -> Option<Cow<'a, str>> {
    let text = message(text);
    let kept = redact(value);
    if let Cow::Owned(kept) = kept {
        let said = text.to_lowercase();
        let mut pieces = value
            .split(|c: char| !c.is_alphanumeric())
            .filter(|p| !p.is_empty());
        // A short piece stands in any sentence, so only a whole word of the message quotes it.
        let quotes = |piece: &str| match piece.to_lowercase() {
            piece if piece.len() > 3 => said.contains(&piece),
            piece => said
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| word == piece),
        };
        let kept = escape(&kept);
        if pieces.any(|piece| quotes(piece) && !kept.contains(piece)) {
            return None;
        }
    }
    Some(text)
}

/// Hides a value that spans lines, a reference's fallback, a URL's user part and query, and what
/// follows the likes of `password=` in a connection string.
fn redact(text: &str) -> Cow<'_, str> {
    if text.trim_end().contains(['\n', '\r']) {
        return Cow::Owned(HIDDEN.into());
    }
    let authority = text.find("://").map(|at| at + 3);
    let fallback = text
        .find("${")
        .and_then(|at| Some(at + text[at..].find(":-")? + 2));
    let query = text
        .find('?')
        .filter(|&at| authority.is_some() || text[at..].contains('='));
    let assigned = text.match_indices('=').map(|(at, _)| at).find(|&at| {
        let before = text[..at].trim_end();
        let name = before
            .rsplit(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c))
            .next();
        name.is_some_and(|name| name::says_secret(name) || name.eq_ignore_ascii_case("pwd"))
    });
    let cut = [fallback, query.map(|at| at + 1), assigned.map(|at| at + 1)]
        .into_iter()
        .flatten()
        .min();
    // A password may hold any character, so the user part runs to the last `@`.
    let user = text.rfind('@').and_then(|end| match authority {
        Some(start) if start <= end => Some(start..end),
        _ => text[..end].contains(':').then_some(0..end),
    });
    match (user, cut) {
        (None, None) => text.into(),
        (None, Some(cut)) => format!("{}{HIDDEN}", &text[..cut]).into(),
        (Some(user), None) => {
            format!("{}{HIDDEN}{}", &text[..user.start], &text[user.end..]).into()
        }
        (Some(user), Some(cut)) if cut > user.end => format!(
            "{}{HIDDEN}{}{HIDDEN}",
            &text[..user.start],
            &text[user.end..cut]
        )
        .into(),
        (Some(user), Some(cut)) => format!("{}{HIDDEN}", &text[..user.start.min(cut)]).into(),
    }
}

fn escape_and_cut(text: &str, most: usize) -> Cow<'_, str> {
    // Besides controls: what breaks a line, has no width, or reorders the text around it.
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(
                c,
                '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            )
            || matches!(c, '\u{a0}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    if text.len() <= most && !text.contains(is_unsafe) {
        return text.into();
    }
    let mut shown = String::new();
    for (count, c) in text.chars().enumerate() {
        if count == most {
            shown.push_str("...");
            break;
        } else if is_unsafe(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// As much of a name as can be shown, so that a long one costs no more than a short one.
pub(crate) fn head(name: &str) -> &str {
    &name[..name.floor_char_boundary(SHORT * 4 + 4)]
}
