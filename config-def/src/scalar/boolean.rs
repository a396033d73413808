//! `true` and `false`, in the spellings that files and variables use.

use super::Misread;
use super::unit::is_any;

/// Reads a boolean. Space around it is ignored.
pub(crate) const fn boolean(text: &str) -> Result<bool, Misread> {
    let word = super::trim(text).as_bytes();
    if is_any(word, &["true", "yes", "on", "1"]) {
        Ok(true)
    } else if is_any(word, &["false", "no", "off", "0"]) {
        Ok(false)
    } else {
        Err(Misread::Boolean)
    }
}
