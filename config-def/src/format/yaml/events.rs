//! The parser's events, as the nodes that the reader needs.

use super::explain::{INVALID, explain};
use super::node::{YamlKind, YamlNode};
use super::tags::YamlTag;
use crate::format::entries::SyntaxError;
use granit_parser::{ErrorKind, Event, Parser, ScanError, StrInput, StructureStyle};
use std::borrow::Cow;

/// Gives the nodes of a text, one after another.
pub(super) struct YamlEvents<'t> {
    text: &'t str,
    parser: Parser<'t, StrInput<'t>>,
    indentation: Indentation,
    /// How many events the parser has given.
    count: usize,
    /// Where the last scalar, alias or bracket ends.
    pub end: usize,
}

/// Whether the lines inside brackets and quotes must be indented, as YAML 1.2 says.
#[derive(Clone, Copy, PartialEq)]
enum Indentation {
    Strict,
    Loose,
}

fn parser(text: &str, indentation: Indentation) -> Parser<'_, StrInput<'_>> {
    let options = granit_parser::options! {
        strict_indentation: indentation == Indentation::Strict,
        emit_comments: false,
    };
    Parser::new_from_str_with_options(text, options)
}

// Inlining `next` and `value` spares a copy of each node. Together with the same in the JSON reader,
// that saves about 4% of the benchmark's mean.
impl<'t> YamlEvents<'t> {
    pub fn new(text: &'t str) -> Self {
        Self {
            text,
            parser: parser(text, Indentation::Strict),
            indentation: Indentation::Strict,
            count: 0,
            end: 0,
        }
    }

    /// The next node of the innermost open list or map, or else the root of the next document.
    /// `None` at the end of that list or map, or of the text.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<YamlNode<'t>>, SyntaxError> {
        loop {
            let (event, span) = match self.parser.next_event() {
                Some(Ok(event)) => event,
                Some(Err(error)) => {
                    self.allow_closing_bracket(&error)?;
                    continue;
                }
                None => return Ok(None),
            };
            self.count += 1;
            let mut at = span.byte_range().unwrap_or(self.end..self.end);
            let nothing = Cow::Borrowed("");
            let (kind, text, anchor, tag) = match event {
                Event::Scalar {
                    style,
                    anchor_id,
                    tag,
                    ..
                } if style.is_omitted() => {
                    // The parser places an omitted value on the colon before it.
                    at.start = at.end;
                    (YamlKind::Plain, nothing, anchor_id, tag)
                }
                Event::Scalar {
                    value,
                    style,
                    anchor_id,
                    tag,
                    ..
                } => match style.is_plain() {
                    true => (YamlKind::Plain, value, anchor_id, tag),
                    false => (YamlKind::Quoted, value, anchor_id, tag),
                },
                Event::Alias { anchor_id, .. } => (YamlKind::Alias, nothing, anchor_id, None),
                Event::SequenceStart { anchor_id, tag, .. } => {
                    (YamlKind::List, nothing, anchor_id, tag)
                }
                Event::MappingStart {
                    style,
                    anchor_id,
                    tag,
                    ..
                } => match style {
                    StructureStyle::Flow => (YamlKind::MapInBraces, nothing, anchor_id, tag),
                    _ => (YamlKind::IndentedMap, nothing, anchor_id, tag),
                },
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    self.pass(&at);
                    return Ok(None);
                }
                _ => continue,
            };
            self.pass(&at);
            return Ok(Some(YamlNode {
                kind,
                tag: tag.map(|tag| YamlTag::of(&tag)),
                anchor: (anchor != 0).then_some(anchor),
                text,
                at,
            }));
        }
    }

    /// The value of the key that was just read. The parser gives one even if none is written.
    #[inline(always)]
    pub fn value(&mut self) -> Result<YamlNode<'t>, SyntaxError> {
        self.next()?
            .ok_or_else(|| SyntaxError::new(INVALID, self.end))
    }

    /// Notes where an event ends. One without text is skipped, since the parser places it at the next
    /// token, which may be many lines further on.
    fn pass(&mut self, at: &std::ops::Range<usize>) {
        if !at.is_empty() {
            self.end = at.end;
        }
    }

    /// YAML 1.2 forbids a closing bracket right under its key, but people write it and other
    /// readers accept it. The parser allows it only together with loose indentation of all that is
    /// in brackets or quotes, so we change to that mode at the first such bracket. Any other error
    /// is returned.
    fn allow_closing_bracket(&mut self, error: &ScanError) -> Result<(), SyntaxError> {
        let explained = explain(error, self.text);
        let at_bracket = *error.kind() == ErrorKind::InvalidIndentation
            && self.text[explained.at..].starts_with([']', '}']);
        if !at_bracket || self.indentation == Indentation::Loose {
            return Err(explained);
        }
        self.indentation = Indentation::Loose;
        self.parser = parser(self.text, self.indentation);
        self.parser.by_ref().take(self.count).for_each(drop);
        Ok(())
    }
}
