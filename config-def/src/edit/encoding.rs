//! Turns text back into the bytes that a file had it in.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The encoding of a file, and whether a byte-order mark says so.
#[derive(Clone, Copy)]
pub(super) struct FileEncoding {
    encoding: &'static Encoding,
    has_mark: bool,
}

impl FileEncoding {
    /// The encoding of a file with these bytes. A byte-order mark overrides the one that is `named`.
    pub fn of(bytes: &[u8], named: &'static Encoding) -> Self {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        Self {
            encoding: marked.unwrap_or(named),
            has_mark: marked.is_some(),
        }
    }

    pub fn name(self) -> &'static str {
        self.encoding.name()
    }

    /// The bytes of a text, unless the encoding lacks one of its characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        let units = mark.encode_utf16().chain(text.encode_utf16());
        // encoding_rs only decodes UTF-16.
        if self.encoding == UTF_16LE {
            Some(units.flat_map(u16::to_le_bytes).collect())
        } else if self.encoding == UTF_16BE {
            Some(units.flat_map(u16::to_be_bytes).collect())
        } else if self.encoding == UTF_8 {
            Some([mark, text].concat().into_bytes())
        } else {
            let (bytes, _, lacks_characters) = self.encoding.encode(text);
            (!lacks_characters).then(|| bytes.into_owned())
        }
    }

    /// A properties file with Java's `\u` escapes for the characters that the encoding lacks.
    pub fn escape_for_properties(self, text: &str) -> String {
        let spell =
            |c: char| match c.is_ascii() || self.encode(c.encode_utf8(&mut [0; 4])).is_some() {
                true => c.to_string(),
                false => (c.encode_utf16(&mut [0; 2]).iter())
                    .map(|unit| format!("\\u{unit:04x}"))
                    .collect(),
            };
        text.chars().map(spell).collect()
    }
}
