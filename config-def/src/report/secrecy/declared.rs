//! Finds the names of a schema's secrets in text where a typing mistake has run words together.

use crate::name;

/// The name of a key whose value is hidden, in lower case and without separators.
#[derive(Clone)]
pub(crate) struct SecretName {
    /// The name of its field, or an alias.
    own: String,
    /// As `own`, after the names of the sections around it.
    full: String,
}

impl SecretName {
    /// `section` is the dotted key of the section that holds the field, and may be empty.
    pub fn new(section: &str, field: &str) -> Self {
        let letters = |key| name::words(key).collect::<String>().to_ascii_lowercase();
        let own = letters(field);
        Self {
            full: letters(section) + &own,
            own,
        }
    }

    /// Where the field's name starts, if `text` ends in it.
    pub fn start_in(&self, text: &str) -> Option<usize> {
        start_of_suffix(text, &self.own)
    }

    /// Whether `text` ends in the names of the sections and the field.
    pub fn ends_in_full(&self, text: &str) -> bool {
        start_of_suffix(text, &self.full).is_some()
    }
}

/// Where `letters` start, if the text ends in them but for case and separators.
fn start_of_suffix(text: &str, letters: &str) -> Option<usize> {
    // The bound keeps a long run of separators from being searched again and again.
    let mut written = text.bytes().enumerate().rev().take(letters.len() * 4);
    let mut start = text.len();
    for letter in letters.bytes().rev() {
        let is_inside = start < text.len();
        let (at, byte) = written.find(|&(_, byte)| !(is_inside && name::is_separator(byte)))?;
        start = (name::fold_byte(byte) == letter).then_some(at)?;
    }
    Some(start)
}
