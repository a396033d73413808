//! The type that a format gives a text, by which an untagged enum prefers one variant to another.

use crate::format::entries::Marks;
use crate::merge::{Claim, Merger};
use crate::scalar::Numeric;
use crate::schema::Kind;
use crate::source::contents::Style;

impl Merger<'_> {
    /// Whether the source of a claim tells text from numbers and booleans.
    pub(in crate::merge) fn has_own_types(&self, claim: Claim) -> bool {
        let source = &self.tree.contents[claim.rank.source];
        let is_document_or_json = claim.style == Style::Nested
            && (source.lines.is_some() || source.style != Style::Nested);
        is_document_or_json || claim.has(Marks::QUOTED, &self.tree.contents.store)
    }

    /// Whether reading a text as `kind` changes the type that its format gave it.
    pub(in crate::merge) fn is_conversion(&self, claim: Claim, kind: &Kind, text: &str) -> bool {
        let is_bare = !claim.has(Marks::QUOTED, &self.tree.contents.store);
        self.has_own_types(claim) && !is_own_type(kind, text, is_bare)
    }
}

/// Whether `kind` is the type that a format gives a text. `is_bare` says that it has no quotes.
pub(super) fn is_own_type(kind: &Kind, text: &str, is_bare: bool) -> bool {
    let is_bool =
        is_bare && (text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false"));
    let is_float = is_bare && Numeric::Float64.read(text, None).is_ok();
    // In a hexadecimal number, `e` is a digit.
    let is_integer = (is_bare && text.starts_with("0x"))
        || (is_float && !text.contains(['.', 'e', 'E', 'i', 'I']));
    match kind {
        Kind::Bool => is_bool,
        Kind::Number(Numeric::Integer(_)) => is_integer,
        Kind::Number(Numeric::Float32 | Numeric::Float64) => is_float || is_integer,
        Kind::Number(Numeric::Duration | Numeric::Size) => !is_bool,
        _ => !(is_bool || is_float || is_integer),
    }
}
