//! Facts about an entry that its key and its text do not tell.

bitflags::bitflags! {
    /// Facts about an entry, as a set.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct Marks: u16 {
        /// The format gave the text in quotes or as a block, so it is no number, boolean or null.
        const QUOTED = 1;
        /// No `=` or `:` follows the key, so it may be a stray piece of a value.
        const LOOSE = 1 << 1;
        /// The value has a YAML anchor that an alias uses.
        const ANCHORED = 1 << 2;
        /// The text must not be shown, whichever key it is for.
        const HIDDEN = 1 << 3;
        /// The text is final: references in it are resolved, or are not to be.
        const RESOLVED = 1 << 4;
        /// The entry is no part of its table. A profile or a prefix override took it, or it sets
        /// nothing, as an include key or a withdrawn variable does.
        const MOVED = 1 << 5;
        /// `key_at` is the name of a flag or variable that stands for `key`.
        const RENAMED = 1 << 6;
        /// The text was not valid Unicode.
        const GARBLED = 1 << 7;
        /// The program gave the value in the key's own type.
        const TYPED = 1 << 8;
        /// The entry is a YAML key with nothing after it inside braces, which is what `{a:1}` is.
        const IN_BRACES = 1 << 9;
        /// The key is one step, dots and all, as `b.c` is in the INI header `[a "b.c"]`.
        const EXACT_KEY = 1 << 10;
        /// The value has a local YAML tag, whose name [`Store::tag`](super::Store::tag) gives.
        const TAGGED = 1 << 11;
        /// The program gave a value that has no text. Only its original can be read.
        const OPAQUE = 1 << 12;
        /// The program gave the entry as a field of a struct that serde wrote.
        const FIELD = 1 << 15;
    }
}

impl Marks {
    /// These marks if `condition` holds, and else none.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}
