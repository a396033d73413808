//! What a tag means to us, under the `%TAG` directives of its document.

use super::explain::BAD_TAG;
use super::tokens::Tokens;
use crate::format::entries::SyntaxError;
use std::borrow::Cow;
use std::collections::HashMap;

/// What `!!` stands for.
const CORE: &str = "tag:yaml.org,2002:";

#[derive(Clone, PartialEq)]
pub(super) enum Tag {
    /// `!!str`, or `!` alone.
    Text,
    Null,
    /// Another tag of the core schema.
    Core,
    /// `!name`, less its `!`.
    Local(Box<str>),
    Unknown,
}

/// The prefix that each declared handle stands for.
pub(super) type Handles<'t> = HashMap<Cow<'t, str>, Cow<'t, str>>;

impl Tag {
    /// The tag that `tokens` stands at.
    pub fn new(tokens: &Tokens<'_>, handles: &Handles<'_>) -> Result<Self, SyntaxError> {
        let prefix = match (handles.get(&*tokens.handle), &*tokens.handle) {
            (Some(prefix), _) => prefix,
            (None, "!!") => CORE,
            (None, handle @ ("" | "!")) => handle,
            (None, _) => return Err(tokens.error(BAD_TAG)),
        };
        let name = [prefix, &tokens.text].concat();
        Ok(match name.strip_prefix(CORE) {
            Some("str") => Self::Text,
            Some("null") => Self::Null,
            Some("bool" | "int" | "float" | "seq" | "map") => Self::Core,
            None if name == "!" => Self::Text,
            None if name.starts_with('!') => Self::Local(name[1..].into()),
            _ => Self::Unknown,
        })
    }
}
