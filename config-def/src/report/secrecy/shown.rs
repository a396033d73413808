//! [`Raw`] text from a source, [`Shown`] text that is safe to print, and [`reveal`], which leads from
//! the first to the second.

use super::{HIDDEN, LONG, SHORT, escape_and_cut, parts, redact};
use std::borrow::Cow;
use std::fmt;

/// A value as a source gave it. It has neither `Display` nor `Debug`, so it cannot be printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Raw<'a>(&'a str);

/// Text that is safe to print: it holds no secret and no control character, and is not too long.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shown(Cow<'static, str>);

/// How much of a value may be shown, judging by its key and its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sensitivity {
    /// All of it: the program says `secret = false`, or it is a valid number or choice.
    Public,
    /// The parts that look plain.
    ByLook,
    /// None of it.
    Secret,
}

/// The part of a value that people may see. Every output that has values in it asks this function.
///
/// The result is neither escaped nor cut, since a form sends its values back. For a terminal or a
/// log, use [`Shown::value`].
pub(crate) fn reveal(text: Raw<'_>, sensitivity: Sensitivity) -> Cow<'_, str> {
    match sensitivity {
        Sensitivity::Public => text.0.into(),
        Sensitivity::ByLook => redact(text.0, parts::of_value(text.0)),
        Sensitivity::Secret => HIDDEN.into(),
    }
}

impl Sensitivity {
    /// The order of the rules on hiding, for loaded values and for the defaults in documents alike.
    ///
    /// 1. `is_secret`: a declaration or the source makes the value a secret, and nothing undoes that.
    /// 2. `is_harmless`: the field has `secret = false`, or the text is a valid number, boolean or choice.
    /// 3. `may_be_credential`: the key's name or place, such as in a map, suggests a credential.
    ///
    /// If none holds, the look of the text decides.
    pub fn decide(
        is_secret: bool,
        is_harmless: impl FnOnce() -> bool,
        may_be_credential: impl FnOnce() -> bool,
    ) -> Self {
        if is_secret {
            Self::Secret
        } else if is_harmless() {
            Self::Public
        } else if may_be_credential() {
            Self::Secret
        } else {
            Self::ByLook
        }
    }

    /// The sensitivity of one item of a list, given the item before it.
    pub fn of_item(self, previous: Raw<'_>, item: Raw<'_>) -> Self {
        if self == Self::ByLook && parts::introduces_credential(previous.0, item.0) {
            Self::Secret
        } else {
            self
        }
    }
}

impl<'a> Raw<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text)
    }

    /// The text itself, for a parser or for the program. It must not go into a message.
    pub fn expose(self) -> &'a str {
        self.0
    }
}

impl Shown {
    pub const HIDDEN: Self = Self(Cow::Borrowed(HIDDEN));

    /// A value, less what [`reveal`] hides.
    pub fn value(text: Raw<'_>, sensitivity: Sensitivity) -> Self {
        Self::cut(&reveal(text, sensitivity), SHORT)
    }

    /// As [`Self::value`], but in quotes if the value is empty or has space at an end.
    pub fn quoted(text: Raw<'_>, sensitivity: Sensitivity) -> Self {
        let shown = Self::value(text, sensitivity);
        if shown != Self::HIDDEN && (text.0.is_empty() || text.0.trim() != text.0) {
            return Self(format!("\"{shown}\"").into());
        }
        shown
    }

    /// A name that a user chose: a key, an entry of a map, a profile or a variable. It shows even
    /// if it looks random, but not with the credentials of a URL.
    pub fn name(name: &str) -> Self {
        Self(super::name_without_credentials(name, SHORT).into())
    }

    /// The name of a file or of another source, which may be a URL.
    pub fn place(name: &str) -> Self {
        Self(super::place(name).into_owned().into())
    }

    /// An error from other people's code, less the parts that look secret.
    pub fn foreign(error: &str) -> Self {
        Self(super::foreign(error).into())
    }

    /// Text that the program's author or this crate wrote, such as a declared key or a bound. It
    /// must hold nothing from a source, unless that is `Shown` already.
    pub fn own(text: impl fmt::Display) -> Self {
        Self(
            super::escape_and_cut(&text.to_string(), usize::MAX)
                .into_owned()
                .into(),
        )
    }

    /// As [`Self::own`], for a text that may be of any length.
    pub fn brief(text: impl fmt::Display) -> Self {
        Self::cut(&text.to_string(), LONG)
    }

    /// This dotted key with one more step. Either may be empty.
    pub fn join(&self, step: &Self) -> Self {
        Self(crate::name::join(&self.0, &step.0).into())
    }

    fn cut(text: &str, most: usize) -> Self {
        Self(escape_and_cut(text, most).into_owned().into())
    }
}

/// A constant cannot hold text from a source.
impl From<&'static str> for Shown {
    fn from(text: &'static str) -> Self {
        Self(text.into())
    }
}

impl From<Shown> for String {
    fn from(shown: Shown) -> Self {
        shown.0.into_owned()
    }
}

impl std::ops::Deref for Shown {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}
