//! Patterns in which `*` stands for any text.

/// Whether `text` fits `pattern`.
pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    let Some((head, pattern)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, tail) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let inner = text
        .strip_prefix(head)
        .and_then(|text| text.strip_suffix(tail));
    let rest = |text| {
        middle
            .split('*')
            .try_fold(text, |text: &str, piece| Some(text.split_once(piece)?.1))
    };
    inner.and_then(rest).is_some()
}
