//! The short digest that an exported schema has beside a hidden text, so that a change of it shows.

const START: &str = " [digest ";

/// What may be shown of `text`, followed by its digest: the 32-bit FNV-1a hash, folded to 16 bits.
pub(super) fn with_digest(shown: &str, text: &str) -> String {
    let hash = text.bytes().fold(0x811c_9dc5_u32, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    });
    format!("{shown}{START}{:04x}]", (hash >> 16) ^ (hash & 0xffff))
}

/// A text of an exported schema as people see it.
#[cfg(feature = "schema")]
pub(super) fn without_digest(text: &str) -> &str {
    match text.rsplit_once(START) {
        Some((shown, _)) if shown.contains(crate::report::secrecy::HIDDEN) => shown,
        _ => text,
    }
}

/// How many texts and names in a value have a digest.
#[cfg(feature = "schema")]
pub(crate) fn count_digests(data: &super::Json) -> usize {
    data.inline(":").matches(START).count()
}
