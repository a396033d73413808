//! What to tell the user about a mistake. Some of the parser's own messages repeat the input, so
//! none is used.

use crate::format::advice;
use crate::format::entries::SyntaxError;
use crate::report::messages::SyntaxReason;
use granit_parser::{ErrorKind, ScanError};

pub(super) const INVALID: &str = "This is not valid YAML. Write key: value, line up the keys of one \
    map, and put text that has punctuation in quotes.";
const NO_ANCHOR: &str = "A * refers to an anchor that & has named further up, and there is none here. Define \
    the anchor first, or put text that starts with * or & in quotes.";
const BAD_INDENT: &str = "This does not fit the indentation above it. Line up the keys of one map and the \
    dashes of one list, and indent every line of a value further than its key.";
const BAD_BRACKETS: &str = "A comma is missing, or the brackets do not match. Write [a, b] or {key: value}, or \
    put text that starts with a bracket in quotes.";
const BAD_TAG: &str =
    "A ! starts a YAML tag, and this one is not valid. Put text that starts with ! in quotes.";

pub(super) fn explain(error: &ScanError, text: &str) -> SyntaxError {
    use ErrorKind::*;
    let at = text.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
    let message = match error.kind() {
        RecursionLimitExceeded => return SyntaxError::new(SyntaxReason::TooDeep, at),
        TabNotAllowed
        | TabInBlockIndentation
        | TabAtBlockScalarStart
        | TabInIndentation
        | TabInPlainScalar => "YAML does not allow a tab here. Indent with spaces.",
        UnknownQuotedScalarEscape
        | InvalidQuotedScalarHexEscape
        | InvalidLowSurrogateHexEscape
        | InvalidLowSurrogate
        | MissingLowSurrogate
        | UnpairedLowSurrogate
        | InvalidUnicodeEscape => advice::BAD_ESCAPE,
        UnclosedQuotedScalar | DocumentIndicatorInQuotedScalar => advice::UNCLOSED_QUOTE,
        InvalidQuotedScalarIndent => {
            "Quoted text goes on to a line that is not indented enough. Close the quote, or indent \
             the line further than its key."
        }
        InvalidTrailingSingleQuotedScalar | InvalidTrailingDoubleQuotedScalar => {
            "Text follows the closing quote. Put the whole value in one pair of quotes. Inside \
             them, write '' for a single quote or \\\" for a double one."
        }
        MissingAnchorOrAliasName | UnknownAnchor => NO_ANCHOR,
        MappingValueNotAllowed | InvalidColonPlacement => {
            "A colon cannot start a value here. Line this key up with the others of its map, or \
             put text that has a colon and a space in quotes."
        }
        SimpleKeyExpected
        | InvalidSimpleKey
        | InvalidMappingValueWhitespace
        | FlowMappingValueAdjacentCollection => {
            "A key needs a colon and a space after it, on the same line. Write key: value."
        }
        ExpectedBlockMappingKey
        | ExpectedBlockSequenceEntry
        | InvalidIndentation
        | InvalidBlockScalarIndent
        | InvalidFlowScalarIndent => BAD_INDENT,
        BlockSequenceEntryNotAllowed | BlockEntryInFlowCollection | InvalidBlockEntryWhitespace => {
            "A list item cannot start here. Start each on a line of its own with a dash and a \
             space, or put the text in quotes."
        }
        ExpectedFlowMappingSeparator
        | ExpectedFlowSequenceSeparator
        | UnexpectedEofFlowSequence
        | UnexpectedEofFlowMapping
        | UnexpectedEofImplicitFlowMapping
        | MisplacedFlowCollectionEnd
        | MismatchedFlowCollectionEnd { .. }
        | UnclosedFlowCollection { .. } => BAD_BRACKETS,
        InvalidBlockScalarHeader | ZeroBlockScalarIndent => {
            "A | or > starts a block of text. Write that text on the next lines, or put the value in quotes."
        }
        UndeclaredTagHandle
        | ExpectedTagBang
        | InvalidGlobalTagCharacter
        | InvalidTagTerminator
        | MissingTagUri
        | UnclosedVerbatimTag
        | InvalidTagEscape
        | InvalidTagUtf8LeadingByte
        | InvalidTagUtf8TrailingByte
        | InvalidTagUtf8 => BAD_TAG,
        CommentNotSeparated => "A comment needs space before it. Write a space before the #.",
        UnexpectedCharacter { .. } | BomInsideDocument => {
            "YAML does not allow this character here. Put the text in double quotes, and write a \
             control character as an escape."
        }
        _ => INVALID,
    };
    SyntaxError::new(message, at)
}
