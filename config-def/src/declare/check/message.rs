//! Sentences that a constant can build.

use crate::declare::{Kind, Shape};
use crate::scalar::Numeric;

const ROOM: usize = 600;

/// The longest piece of the author's text that is quoted, so that the advice after it has room.
const LONGEST_QUOTE: usize = 80;

/// What is wrong, if anything is.
pub(super) type Verdict = Option<Sentence>;

#[derive(Clone, Copy)]
pub(super) struct Sentence {
    bytes: [u8; ROOM],
    length: usize,
}

/// Returns the fault, if there is one. A `const fn` has no `?`.
macro_rules! pass {
    ($fault:expr) => {
        if let Some(message) = $fault {
            return Some(message);
        }
    };
}
pub(super) use pass;

pub(super) const fn say(text: &str) -> Sentence {
    let empty = Sentence {
        bytes: [0; ROOM],
        length: 0,
    };
    empty.and(text)
}

impl Sentence {
    /// Adds as much of `text` as there is room for.
    pub const fn and(mut self, text: &str) -> Self {
        let text = cut(text, ROOM - self.length).as_bytes();
        let free = self.bytes.split_at_mut(self.length).1;
        free.split_at_mut(text.len()).0.copy_from_slice(text);
        self.length += text.len();
        self
    }

    pub const fn quote(self, text: &str) -> Self {
        let end = if text.len() > LONGEST_QUOTE {
            "...`"
        } else {
            "`"
        };
        self.and("`").and(cut(text, LONGEST_QUOTE)).and(end)
    }

    /// Adds the item at `index` of a list with commas.
    pub const fn item(self, index: usize, text: &str) -> Self {
        self.and(if index == 0 { "" } else { ", " }).and(text)
    }

    pub const fn number(self, number: u128) -> Self {
        let head = match number / 10 {
            0 => self,
            tens => self.number(tens),
        };
        let digits = "0123456789".split_at((number % 10) as usize).1;
        head.and(digits.split_at(1).0)
    }

    pub const fn signed(self, number: i128) -> Self {
        let sign = if number < 0 { "-" } else { "" };
        self.and(sign).number(number.unsigned_abs())
    }

    /// Adds what a value of this shape is, such as `a list, where each item is text`.
    pub const fn shape(self, shape: &Shape) -> Self {
        self.and(match shape.kind {
            Kind::List(item) | Kind::Set(item) => {
                return self.and("a list, where each item is ").shape(item);
            }
            Kind::Map(item, _) => return self.and("a map, where each value is ").shape(item),
            Kind::Bool => "a `bool`",
            Kind::Number(Numeric::Integer(_)) => "an integer",
            Kind::Number(Numeric::Float32 | Numeric::Float64) => "a float",
            Kind::Number(Numeric::Duration) => "a duration",
            Kind::Number(Numeric::Size) => "a size",
            Kind::Text => "text",
            Kind::Char => "a character",
            Kind::Path => "a path",
            Kind::Tuple(_) => "a tuple or an array",
            Kind::Address(_) => "a network address",
            Kind::Parsed(_) => "a type that parses itself",
            Kind::Enum(_) => "an enum",
            Kind::Union(_) => "an enum with data",
            Kind::Section(_) => "a section",
            Kind::Any => "a `Value`",
            Kind::Deferred => "a `Deferred`",
            Kind::Serde => "a type that serde reads",
        })
    }

    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => panic!("a message is cut between characters"),
        }
    }
}

const fn cut(text: &str, longest: usize) -> &str {
    text.split_at(text.floor_char_boundary(longest)).0
}
