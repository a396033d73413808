//! The mistakes in a schema that is built at run time or imported.

use super::Message;
use crate::limits;
use crate::report::ProblemKind;
use crate::report::secrecy::Shown;
use crate::scalar::{Misread, Numeric};

/// A mistake in the definition of a key. The key is empty for the schema as a whole.
pub(crate) struct WrongDefinition {
    pub key: Shown,
    pub flaw: Flaw,
}

/// What is wrong with a definition. A leading `&'static str` names the attribute at fault.
pub(crate) enum Flaw {
    /// The second text says what the attribute is for.
    Misfit(&'static str, &'static str),
    WrongBound(&'static str, Misread),
    ExcludedStart(&'static str),
    EmptyRange(&'static str),
    NoSuchKey(&'static str, Shown),
    /// A default, example or `bare` value is invalid. The text is what a load says of it.
    WrongValue(&'static str, Shown),
    WrongChoice(Shown),
    NoSuchVariant(Shown),
    UnknownUnit(Shown, Numeric),
    NamePromisesUnit,
    EmptyName,
    WrongFlag(Shown),
    WrongVariable(Shown),
    /// Holds "key" or "tag", and the name that came first.
    Collision(&'static str, Shown),
    /// Holds "flag" or "variable", its name, and the key that had it first.
    Shared(&'static str, Shown, Shown),
    NoVariants,
    RepeatedVariant(Shown),
    DataBesideTag(Shown),
    UnknownType(Shown),
    HoldsItself,
    TooDeep,
    TooLarge,
    /// A sentence from another check.
    Other(Shown),
}

impl Message for WrongDefinition {
    fn kind(&self) -> ProblemKind {
        ProblemKind::Schema
    }

    fn text(&self) -> String {
        match &*self.key {
            "" => format!("The schema is wrong. {}", self.flaw.sentence()),
            key => format!("The schema defines {key} wrongly. {}", self.flaw.sentence()),
        }
    }
}

impl Flaw {
    fn sentence(&self) -> String {
        match self {
            Self::Misfit(attribute, purpose) => {
                format!("`{attribute}` is for {purpose}. Remove it.")
            }
            Self::WrongBound(rule, why) => format!("Its {rule} has a wrong bound. {why}"),
            Self::ExcludedStart(rule) => {
                format!("Its {rule} excludes its start. Start it at the first valid value.")
            }
            Self::EmptyRange(rule) => format!(
                "Its {rule} is empty, so no value could pass. Write the smaller bound first, and \
                 `..=` to include the end."
            ),
            Self::NoSuchKey(attribute, name) => {
                format!("`{attribute}` names {name}, which is no key of that section.")
            }
            Self::WrongValue(attribute, why) => format!("Its {attribute} would be refused: {why}"),
            Self::WrongChoice(choice) => format!("The choice {choice} is no value of its type."),
            Self::NoSuchVariant(name) => format!("It excludes {name}, which is no variant."),
            Self::UnknownUnit(unit, Numeric::Duration) => {
                format!("{unit} is not a unit of time. Write ns, us, ms, s, m, h, d or w.")
            }
            Self::UnknownUnit(unit, _) => format!(
                "{unit} is not a unit of size. Write B, KB, MB, GB, TB, KiB, MiB, GiB or TiB."
            ),
            Self::NamePromisesUnit => "Its name promises a unit, but a bare number would count \
                bytes. Add a `unit`, such as MB or MiB."
                .into(),
            Self::EmptyName => "A name needs more than `.`, `_` and `-`.".into(),
            Self::WrongFlag(flag) => {
                format!("`{flag}` cannot be a flag. Write one word, without the leading dashes.")
            }
            Self::WrongVariable(name) => {
                format!("`{name}` cannot be a variable. Write one word, without `=`.")
            }
            Self::Collision(what, first) => format!(
                "It collides with the {what} {first}. Keys ignore case, and take `.`, `_` and `-` \
                 alike. Rename one."
            ),
            Self::Shared(what, name, first) => {
                format!("Its {what} {name} is also that of {first}. Give one of them another.")
            }
            Self::NoVariants => "Its enum has no variant. Add one.".into(),
            Self::RepeatedVariant(name) => {
                format!("Two of its variants are written {name}. Rename one.")
            }
            Self::DataBesideTag(name) => format!(
                "Beside a tag, the variant {name} must hold a section or a map. Give its value a \
                 key, or give the enum a content key."
            ),
            Self::UnknownType(name) => {
                format!("It refers to the type {name}, but no section or enum there has that name.")
            }
            Self::HoldsItself => "It holds itself without end. Put the inner one under a key of \
                its own, and make that optional, a list or a map."
                .into(),
            Self::TooDeep => format!("Its types nest more than {} deep.", limits::SCHEMA_DEPTH),
            Self::TooLarge => format!(
                "With each type written out wherever it is used, it has more than {} keys or {} \
                 MiB of text.",
                limits::SCHEMA_KEYS,
                limits::FILE_BYTES >> 20
            ),
            Self::Other(sentence) => sentence.to_string(),
        }
    }
}
