//! What can be wrong with a value.

use super::Message;
use crate::limits;
use crate::report::secrecy::Shown;
use crate::report::{ProblemKind, Severity};
use crate::scalar::{Misread, list};

pub(crate) enum ValueMessage {
    /// A value does not fit its type or its rules. `value` is `None` if no one text is the value, as
    /// for a section.
    Invalid {
        value: Option<Shown>,
        key: Shown,
        reason: Reason,
        hidden_item: Option<u32>,
    },
    /// A list has an item at `index`, but none at `absent`.
    Gap {
        key: Shown,
        index: usize,
        absent: usize,
    },
    DeprecatedVariant {
        variant: Shown,
        key: Shown,
        why: Shown,
    },
    EscapedComma {
        key: Shown,
    },
    DashWithoutSpace {
        key: Shown,
    },
    /// As `EscapedComma`, among the `name=value` pairs of a map.
    EscapedCommaInPairs {
        key: Shown,
    },
    UnknownTag {
        key: Shown,
    },
    EmptyVariable {
        variable: Shown,
        key: Shown,
        remedy: EmptyValue,
    },
    /// A YAML key with nothing after it, in a map whose entries need a value.
    BareEntry {
        key: Shown,
    },
    BareInBraces {
        key: Shown,
    },
    /// A YAML key with nothing after it, for an optional section that needs none of its keys.
    BareSection {
        key: Shown,
    },
    EmptyMap {
        key: Shown,
    },
    /// What a struct's `validate` or `finish` says. The key of the root is empty.
    Rule {
        key: Shown,
        said: Shown,
    },
    /// As `Rule`, when there are too many messages to search each of them for secrets.
    RuleWithoutText {
        key: Shown,
    },
    TooDeep {
        key: Shown,
    },
    TooManyValues,
    TooLongKeys,
    TooManyProblems(Severity),
}

/// How a variable can empty its key.
pub(crate) enum EmptyValue {
    List,
    Text,
    Null,
    /// No variable can empty a secret, or a list that appends.
    Impossible,
}

/// Why a value is not valid.
pub(crate) enum Reason {
    Misread(Misread),
    NotAVariant {
        valid: Shown,
    },
    NotListed {
        valid: Shown,
    },
    OutOfRange {
        bounds: Shown,
        unit: Option<&'static str>,
    },
    /// The bounds with what they count, such as `at least 1 item`.
    Length(Shown),
    #[cfg(feature = "regex")]
    Pattern(Shown),
    NotOneCharacter,
    NotAnAddress {
        expected: &'static str,
    },
    EmptyPath,
    ControlInPath,
    PathNotUnicode,
    NotUnicode,
    Null,
    /// An entry of a map in a serde type has no value.
    NullEntry,
    /// Serde would not read the value as the type of its key.
    WrongQuoting,
    /// Serde would not read the text, and would make the flattened `Option` around it `None`.
    DroppedBySerde,
    NotSingle,
    NotAList,
    NotASection {
        example: Option<Shown>,
    },
    NotAMap {
        example: Shown,
    },
    TupleLength {
        expected: usize,
        found: usize,
    },
    NotJsonArray(Shown),
    NotJsonObject(Shown),
    VariantHasNoData(Shown),
    /// What each variant of an untagged enum reads.
    NoVariantReads(Vec<Shown>),
    /// A sentence from a field's type, its parser or its validator.
    Said(Shown),
    /// A type that serde reads has got one of its keys under two names. This holds the sentence.
    #[cfg(feature = "serde")]
    TwoNames(Shown),
    /// As `Said`, but the sentence is left out since it may quote a secret. This holds the validator's
    /// description instead.
    Withheld(Option<Shown>),
}

impl Message for ValueMessage {
    fn kind(&self) -> ProblemKind {
        match self {
            #[cfg(feature = "serde")]
            Self::Invalid {
                reason: Reason::TwoNames(_),
                ..
            } => ProblemKind::Conflict,
            Self::Invalid { .. } | Self::Gap { .. } | Self::TooDeep { .. } => {
                ProblemKind::InvalidValue
            }
            Self::DeprecatedVariant { .. } => ProblemKind::Deprecated,
            Self::Rule { .. } | Self::RuleWithoutText { .. } => ProblemKind::Rule,
            Self::TooManyValues | Self::TooLongKeys | Self::TooManyProblems(_) => {
                ProblemKind::Source
            }
            Self::EscapedComma { .. }
            | Self::EscapedCommaInPairs { .. }
            | Self::UnknownTag { .. }
            | Self::EmptyVariable { .. }
            | Self::BareEntry { .. }
            | Self::BareInBraces { .. }
            | Self::DashWithoutSpace { .. }
            | Self::BareSection { .. }
            | Self::EmptyMap { .. } => ProblemKind::Syntax,
        }
    }

    fn severity(&self) -> Severity {
        match self {
            Self::DeprecatedVariant { .. }
            | Self::DashWithoutSpace { .. }
            | Self::EscapedComma { .. }
            | Self::EscapedCommaInPairs { .. }
            | Self::UnknownTag { .. }
            | Self::EmptyVariable { .. }
            | Self::BareEntry { .. }
            | Self::BareSection { .. }
            | Self::EmptyMap { .. } => Severity::Warning,
            _ => Severity::Error,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Invalid {
                value: Some(value),
                key,
                reason,
                ..
            } => format!("Invalid value {value} for {key}. {}", reason.text()),
            Self::Invalid {
                value: None,
                key,
                reason,
                ..
            } => format!("Invalid value for {key}. {}", reason.text()),
            Self::Gap { key, index, absent } => format!(
                "Item {index} of {key} leaves a gap: no source gives item {absent}. \
                 Indexes count from 0, and a default list is replaced, not patched."
            ),
            Self::DeprecatedVariant { variant, key, why } => {
                format!("The value {variant} of {key} is deprecated: {why}")
            }
            Self::EscapedComma { key } => format!(
                "The value of {key} has a backslash before a comma, but the list is split there all the same. \
                 For an item with a comma, write the list as a JSON array: [\"a,b\", \"c\"]."
            ),
            Self::DashWithoutSpace { key } => format!(
                "The value of {key} starts with a dash that has no space after it, so it is text and not a YAML list. \
                 Write a space after the dash of each item, or put the text in quotes."
            ),
            Self::EscapedCommaInPairs { key } => format!(
                "The value of {key} has a backslash before a comma, but the next entry starts there all the same. \
                 For a value with a comma, write the map as a JSON object: {{\"name\": \"a,b\"}}."
            ),
            Self::UnknownTag { key } => format!(
                "The value of {key} has a tag, which is ignored: only the name of a variant can be one here. \
                 Remove the tag, or put a text that starts with ! in quotes."
            ),
            Self::EmptyVariable {
                variable,
                key,
                remedy,
            } => format!(
                "{variable} is empty, so it sets nothing and {key} keeps its value. {}",
                match remedy {
                    EmptyValue::List =>
                        "For an empty list, set the variable to []. Otherwise unset it.",
                    EmptyValue::Text =>
                        "For an empty text, set the variable to the two characters \"\". Otherwise unset it.",
                    EmptyValue::Null =>
                        "For no value, set the variable to null. Otherwise unset it.",
                    EmptyValue::Impossible => "Give the variable a value, or unset it.",
                }
            ),
            Self::BareEntry { key } => format!(
                "{key} has nothing after it, so it sets nothing. Give it a value, or write null to remove the entry."
            ),
            Self::BareInBraces { key } => format!(
                "{key} has no value. Inside braces a colon needs a space after it, as in {{a: 1}}, \
                 and a value with a comma needs quotes."
            ),
            Self::BareSection { key } => format!(
                "{key} has nothing after it, so that section stays off. \
                 Write {{}} after it for the section with its defaults, or null to keep it off."
            ),
            Self::EmptyMap { key } => format!(
                "The empty map for {key} removes nothing, so the entries of weaker sources stay. \
                 To remove an entry, set it to null."
            ),
            Self::Rule { key, said } if key.is_empty() => said.to_string(),
            Self::Rule { key, said } => format!("{key}: {said}"),
            Self::RuleWithoutText { key } if key.is_empty() => {
                "There are too many messages to show this one.".into()
            }
            Self::RuleWithoutText { key } => {
                format!("{key}: There are too many messages to show this one.")
            }
            Self::TooDeep { key } => format!(
                "{key} nests more than {} deep. Use fewer levels.",
                limits::NESTING
            ),
            Self::TooManyValues => format!(
                "The configuration passes the limit of {} values, or of {} with the defaults of its items.",
                limits::VALUES,
                limits::MERGED_VALUES
            ),
            Self::TooManyProblems(severity) => format!(
                "There are more than {} {}. The others are left out.",
                limits::KEPT_PROBLEMS,
                match severity {
                    Severity::Error => "errors",
                    Severity::Warning => "warnings",
                }
            ),
            Self::TooLongKeys => format!(
                "Written out in full, the keys of the configuration pass the limit of {} MiB. Give the entries shorter names.",
                limits::MERGED_KEY_BYTES >> 20
            ),
        }
    }

    fn help(&self) -> Option<String> {
        match self {
            Self::Invalid {
                hidden_item: Some(index),
                ..
            } => Some(format!("it is item {index} of the list, counted from 0")),
            _ => None,
        }
    }
}

impl Reason {
    pub fn text(&self) -> String {
        match self {
            Self::Misread(misread) => misread.to_string(),
            Self::NotAVariant { valid } => {
                format!("Enum value not found. Valid values are: {valid}")
            }
            Self::NotListed { valid } => format!("Valid values are: {valid}"),
            Self::OutOfRange {
                bounds,
                unit: Some(unit),
            } => format!("It must be {bounds} ({unit})."),
            Self::OutOfRange { bounds, unit: None } => format!("It must be {bounds}."),
            Self::Length(bounds) => format!("It must have {bounds}."),
            #[cfg(feature = "regex")]
            Self::Pattern(pattern) => format!("It must match the pattern {pattern}"),
            Self::NotOneCharacter => "Expected exactly one character.".into(),
            Self::NotAnAddress { expected } => {
                format!("Expected {expected}. A host name will not do.")
            }
            Self::EmptyPath => "Expected a path. Write . for the current folder.".into(),
            Self::ControlInPath => {
                "A path cannot hold a control character. A backslash starts an escape in a \
                properties file and in double quotes, so write C:\\\\temp or C:/temp there."
                    .into()
            }
            Self::PathNotUnicode => {
                "A path must be valid Unicode. Rename the file, or link to it.".into()
            }
            Self::NotUnicode => "It is not valid Unicode.".into(),
            Self::Null => {
                "It is not optional, so it cannot be null. Give a value, or remove the key.".into()
            }
            Self::NullEntry => "An entry has no value. Give it one, or remove it.".into(),
            Self::WrongQuoting => {
                "Write text in quotes, and a number or a boolean without them.".into()
            }
            Self::DroppedBySerde => {
                "Serde cannot read this spelling, and would drop the keys beside it too. \
                Write a name exactly, and a duration as a table of secs and nanos."
                    .into()
            }
            Self::NotSingle => "Expected a single value, not a list or a table.".into(),
            Self::NotAList => "Expected a list, not a table.".into(),
            Self::NotASection { example: Some(key) } => {
                format!("Expected a section, with keys such as {key}.")
            }
            Self::NotASection { example: None } => "Expected a section.".into(),
            Self::NotAMap { example } => format!("Expected a map, with entries such as {example}."),
            Self::TupleLength { expected: 1, found } => {
                format!("Expected 1 item, but found {found}.")
            }
            Self::TupleLength { expected, found } => {
                format!("Expected {expected} items, but found {found}.")
            }
            Self::NotJsonArray(why) => format!("{} {why}", list::NOT_JSON),
            Self::NotJsonObject(why) => {
                format!("Text in braces must be a JSON object, such as {{\"a\": 1}}. {why}")
            }
            Self::VariantHasNoData(name) => {
                format!("The variant {name} has no data. Write its name alone.")
            }
            Self::NoVariantReads(expected) => {
                let expected: Vec<&str> = expected.iter().map(|one| &**one).collect();
                format!("Expected {}.", expected.join(", or "))
            }
            Self::Said(said) => said.to_string(),
            #[cfg(feature = "serde")]
            Self::TwoNames(said) => said.to_string(),
            Self::Withheld(Some(description)) => format!("Expected: {description}"),
            Self::Withheld(None) => {
                "It is rejected for a reason that is not shown, since it could quote a secret."
                    .into()
            }
        }
    }
}
