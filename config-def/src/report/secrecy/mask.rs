//! Takes known secrets out of a message that is not ours.

use super::{HIDDEN, LONG, Shown, head_for, parts};

/// A shorter word of a message is not taken for a piece of a secret, since it may match by chance.
const SHORTEST_PIECE: usize = 4;
/// A shorter secret is hidden only where it is a whole word, since many words may contain it.
const SHORTEST_INSIDE_WORD: usize = 6;
/// A secret is found by this many of its first bytes, since a message may quote only its start.
const START: usize = 12;

/// A message, and the bytes of it that must not be shown.
pub(crate) struct Mask<'a> {
    message: &'a str,
    lower: String,
    hidden: Vec<bool>,
    /// The message may hold a URL that a parser has encoded anew, so that its secret parts no
    /// longer match the source's text.
    may_quote_url: bool,
}

impl<'a> Mask<'a> {
    pub fn new(message: &'a str) -> Self {
        let message = head_for(message, LONG + START);
        Self {
            message,
            lower: message.to_ascii_lowercase(),
            hidden: vec![false; message.len()],
            may_quote_url: false,
        }
    }

    /// Hides a text in any case, as it is and as `Debug` writes it.
    pub fn hide(&mut self, text: &str) {
        let text = text.trim();
        let text = &text[..text.floor_char_boundary(self.message.len())];
        if text.is_empty() {
            return;
        }
        let escaped = text.escape_debug().to_string();
        let mut forms = vec![text.to_owned()];
        // Unlike `escape_debug`, the `Debug` of a string leaves a single quote as it is.
        forms.extend(text.contains('\'').then(|| escaped.replace("\\'", "'")));
        forms.push(escaped);
        if !text.is_ascii() {
            forms.extend([text.to_uppercase(), text.to_lowercase()]);
        }
        for form in forms {
            self.hide_exactly(&form.to_ascii_lowercase());
        }
    }

    /// Hides a secret, and each word that is a piece of it.
    pub fn hide_pieces(&mut self, secret: &str) {
        self.hide(secret);
        let secret = secret.to_ascii_lowercase();
        // A JAAS configuration or a PEM block has words that any sentence may have too.
        let has_prose = secret.trim().contains(' ');
        let mut start = 0;
        for run in self.message.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = run.trim_end_matches(|c: char| !c.is_alphanumeric());
            let range = start..start + word.len();
            start += run.len();
            let is_prose = has_prose && word.bytes().all(|byte| byte.is_ascii_lowercase());
            let is_name =
                word.bytes().all(|b| b.is_ascii_alphabetic()) && !super::is_plain_key(word);
            if word.len() >= SHORTEST_PIECE
                && !(is_prose || is_name)
                && secret.contains(&self.lower[range.clone()])
            {
                self.hidden[range].fill(true);
            }
        }
    }

    /// Hides the parts of an ordinary value that may be secret.
    pub fn hide_parts(&mut self, value: &str) {
        for part in parts::of_value(value) {
            self.may_quote_url = true;
            self.hide_pieces(&value[part.clone()]);
            if let Some((_, password)) = value[part].split_once([':', '=']) {
                self.hide(password);
            }
        }
    }

    fn hide_exactly(&mut self, text: &str) {
        let bytes = self.lower.as_bytes();
        let is_in_word = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
        let start = &text[..text.floor_char_boundary(START)];
        for (at, _) in self.lower.match_indices(start) {
            let same = bytes[at..].iter().zip(text.bytes());
            let end = at + same.take_while(|(a, b)| *a == b).count();
            if text.len() >= SHORTEST_INSIDE_WORD
                || !(is_in_word(at.wrapping_sub(1)) || is_in_word(end))
            {
                self.hidden[at..end].fill(true);
            }
        }
    }

    /// The message, safe to print.
    pub fn finish(self) -> Shown {
        let mut shown = String::new();
        for (at, c) in self.message.char_indices() {
            if !self.hidden[at] {
                shown.push(c);
            } else if !shown.ends_with(HIDDEN) {
                shown.push_str(HIDDEN);
            }
        }
        match self.may_quote_url {
            true => Shown::foreign(&shown),
            false => Shown::brief(shown),
        }
    }
}
