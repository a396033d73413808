//! Finds the references in a text.

pub(super) enum Piece<'a> {
    Text(&'a str),
    /// `${provider:body}`. There is no body if the `}` is missing, or a `${` comes before it.
    Reference {
        written: &'a str,
        provider: &'a str,
        body: Option<&'a str>,
    },
}

fn word_length(text: &str) -> usize {
    text.bytes()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(byte))
        .count()
}

/// Whether a text is `${word}` and nothing else.
pub(super) fn is_placeholder(text: &str) -> bool {
    let word = text
        .trim()
        .strip_prefix("${")
        .and_then(|rest| rest.strip_suffix('}'));
    word.is_some_and(|word| !word.is_empty() && word_length(word) == word.len())
}

/// The pieces of a text, with `$${` read as a plain `${`.
pub(super) fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?.len_utf8();
        let inner = text.strip_prefix("${").unwrap_or("");
        let (provider, after) = inner.split_at(word_length(inner));
        let piece;
        (piece, text) = if let Some(rest) = text.strip_prefix("$${") {
            (Piece::Text("${"), rest)
        } else if let Some(rest) = after.strip_prefix(':').filter(|_| !provider.is_empty()) {
            let open = &rest[..rest.find("${").unwrap_or(rest.len())];
            let body = open.split_once('}').map(|(body, _)| body);
            let rest = &rest[body.map_or(0, |body| body.len() + 1)..];
            let written = &text[..text.len() - rest.len()];
            (
                Piece::Reference {
                    written,
                    provider,
                    body,
                },
                rest,
            )
        } else {
            let (plain, rest) =
                text.split_at(text[first..].find('$').map_or(text.len(), |at| first + at));
            (Piece::Text(plain), rest)
        };
        Some(piece)
    })
}
