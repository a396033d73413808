//! Finds the references in a text.

pub(super) enum Piece<'a> {
    Text(&'a str),
    /// `${word}`, which has no colon.
    Word {
        written: &'a str,
        word: &'a str,
    },
    Reference(Reference<'a>),
}

/// `${provider:body}`.
pub(in crate::source) struct Reference<'a> {
    /// All of it, or only its start if it has no body.
    pub written: &'a str,
    pub provider: &'a str,
    /// `None` if the `}` is missing, or a `${` comes before it.
    pub body: Option<&'a str>,
}

/// The pieces of a text, with `$${` read as a plain `${`.
pub(super) fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?.len_utf8();
        let (length, piece) = if text.starts_with("$${") {
            ("$${".len(), Piece::Text("${"))
        } else if let Some(reference) = reference_at(text) {
            (reference.written.len(), Piece::Reference(reference))
        } else if let Some((word, _)) = after_word(text).filter(|(_, rest)| rest.starts_with('}')) {
            let written = &text[..word.len() + "${}".len()];
            (written.len(), Piece::Word { written, word })
        } else {
            let end = text[first..].find('$').map_or(text.len(), |at| first + at);
            (end, Piece::Text(&text[..end]))
        };
        text = &text[length..];
        Some(piece)
    })
}

/// The one piece that a text is, but for space around it.
pub(super) fn only_piece(text: &str) -> Option<Piece<'_>> {
    let mut pieces = pieces(text.trim());
    pieces.next().filter(|_| pieces.next().is_none())
}

/// The reference that a text starts with.
pub(in crate::source) fn reference_at(text: &str) -> Option<Reference<'_>> {
    let (provider, rest) = after_word(text)?;
    let open = rest
        .strip_prefix(':')
        .map(|_| &rest[..rest.find("${").unwrap_or(rest.len())])?;
    // Braces balance in a fallback only. The body of an own provider may hold a lone `{`.
    let end = open
        .find('}')
        .and_then(|first| match open[..first].find(":-") {
            Some(fallback) => Some(fallback + closing_brace(&open[fallback..])?),
            None => Some(first),
        });
    let length = text.len() - rest.len() + end.unwrap_or(0) + 1;
    Some(Reference {
        written: &text[..length],
        provider,
        body: end.map(|end| &open[1..end]),
    })
}

/// The offset of the `}` that closes a brace which was opened before the text.
pub(in crate::source) fn closing_brace(text: &str) -> Option<usize> {
    let mut open = 1_usize;
    text.bytes().position(|byte| {
        open = open + usize::from(byte == b'{') - usize::from(byte == b'}');
        open == 0
    })
}

/// Whether a name is written as those of variables usually are.
pub(in crate::source) fn is_in_capitals(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    name.chars().all(is_allowed) && name.trim_start_matches('_').starts_with(char::is_uppercase)
}

/// The text that [`pieces`] reads as `text`, with no reference in it.
pub(in crate::source) fn escape(text: &str) -> String {
    text.replace("${", "$${")
}

/// The word after the `${` that starts a text, and the rest.
fn after_word(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix("${")?;
    let end = inside.find(|c: char| !c.is_ascii_alphanumeric() && !"_-.".contains(c));
    Some(inside.split_at(end.unwrap_or(inside.len()))).filter(|(word, _)| !word.is_empty())
}
