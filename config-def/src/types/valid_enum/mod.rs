//! Checks and recommends the values of an enum that arrive without a struct.

mod variant_at;

use crate::declare::{Input, Invalid, Kind, Output, Setting};
use crate::limits::PRINTED_PROBLEMS;
use crate::report::secrecy::{Raw, Sensitivity, Shown};
use crate::schema::{self, Rules, ValidVariants};
use crate::types::Validator;
use crate::types::with::{Own, Strum};
use crate::types::{Adapter, Leaf, items_of};
use std::fmt;
use std::str::FromStr;
use strum::VariantNames;
use variant_at::VariantAt;

/// The valid values of an enum. It reads text as a field of the enum does, and displays the sorted
/// names.
///
/// The enum derives `ConfigDef`, or strum's `EnumString` and `VariantNames`. For one with both,
/// say which counts: `ValidEnum::<E>::all::<with::Own>()`.
///
/// ```
/// use config_def::{ConfigDef, ValidEnum};
///
/// #[derive(Debug, PartialEq, ConfigDef)]
/// enum Codec { Zstd, Gzip, Snappy }
///
/// let valid = ValidEnum::of([Codec::Snappy]);
/// assert_eq!(valid.parse("ZSTD"), Ok(Codec::Zstd));
/// assert_eq!(valid.to_string(), "gzip, zstd");
/// assert_eq!(valid.recommended(), ["zstd", "gzip"]);
/// ```
pub struct ValidEnum<E> {
    variants: schema::Enum,
    /// Only `exclude` is used of these rules.
    rules: Rules,
    read: fn(&mut Input<'_>) -> Result<E, Invalid>,
    write: fn(&E) -> Output,
}

/// Recommends the values of an enum. What it recommends is what is valid, so one type does both.
pub type EnumRecommender<E> = ValidEnum<E>;

/// Why a text is not a valid value of an enum. Its `Display` and `Debug` name each bad item.
#[derive(Clone, PartialEq, Eq)]
pub struct ParseEnumError(String);

/// An enum that the adapter `A` reads. The compiler infers `A`.
#[diagnostic::on_unimplemented(
    message = "the variants of `{Self}` are not known",
    note = "derive `ConfigDef` for it, or strum's `EnumString` and `VariantNames`"
)]
pub trait ListsVariants<A> {}

impl<E: Setting> ListsVariants<Own> for E {}

impl<E: FromStr + VariantNames> ListsVariants<Strum> for E {}

impl<E> ValidEnum<E> {
    /// Every variant.
    pub fn all<A: Adapter<E, Leaf>>() -> Self
    where
        E: ListsVariants<A>,
    {
        let choices = const {
            match A::SHAPE.kind {
                Kind::Enum(choices) if !A::SHAPE.optional && !A::SHAPE.secret => choices,
                _ => panic!("`ValidEnum` takes an enum whose variants hold no data"),
            }
        };
        Self {
            variants: schema::Enum::of_choices(choices),
            rules: Rules::default(),
            read: A::read,
            write: A::write,
        }
    }

    /// Every variant but the excluded ones.
    pub fn of<A: Adapter<E, Leaf>>(excluded: impl IntoIterator<Item = E>) -> Self
    where
        E: ListsVariants<A>,
    {
        let mut this = Self::all();
        for value in excluded {
            let index = this.valid().find(&this.name(&value));
            this.rules.exclude.extend(index);
        }
        this
    }

    /// Reads one name. Case, `-`, `_` and the space around it are ignored.
    ///
    /// # Errors
    ///
    /// When the text names no variant, or an excluded one.
    pub fn parse(&self, text: &str) -> Result<E, ParseEnumError> {
        self.value(text).ok_or_else(|| refusal(self.valid(), text))
    }

    /// Reads names with commas between them, or a JSON array of names.
    ///
    /// # Errors
    ///
    /// When any item is wrong.
    pub fn parse_list(&self, text: &str) -> Result<Vec<E>, ParseEnumError> {
        let items = items_of(text).map_err(|reason| invalid(text, reason))?;
        let names = || {
            items
                .iter()
                .map(|item| item.as_text().unwrap_or("(no text)"))
        };
        let values: Option<Vec<E>> = names().map(|name| self.value(name)).collect();
        values.ok_or_else(|| {
            let mut wrong = names().filter(|name| self.valid().find(name).is_none());
            let shown = wrong.by_ref().take(PRINTED_PROBLEMS);
            let mut lines: Vec<_> = shown.map(|name| refusal(self.valid(), name).0).collect();
            if let more @ 1.. = wrong.count() {
                lines.push(format!("More items are wrong: {more}."));
            }
            ParseEnumError(lines.join("\n"))
        })
    }

    /// The valid names, in declared order.
    pub fn recommended(&self) -> Vec<String> {
        self.valid().names().map(String::from).collect()
    }

    fn valid(&self) -> ValidVariants<'_> {
        self.variants.valid(&self.rules)
    }

    fn value(&self, name: &str) -> Option<E> {
        (self.read)(&mut Input(&mut VariantAt(self.valid().find(name)?))).ok()
    }

    fn name(&self, value: &E) -> String {
        (self.write)(value).0.into_text().unwrap_or_default().into()
    }
}

fn invalid(text: &str, reason: &str) -> ParseEnumError {
    ParseEnumError(format!(
        "Invalid value {}. {reason}",
        Shown::value(Raw::new(text), Sensitivity::ByLook)
    ))
}

fn reason(valid: ValidVariants<'_>) -> String {
    crate::report::messages::Reason::NotAVariant {
        valid: Shown::own(valid),
    }
    .text()
}

fn refusal(valid: ValidVariants<'_>, text: &str) -> ParseEnumError {
    let nearest = valid
        .nearest(text)
        .map(|name| format!("\nDid you mean {name}?"));
    invalid(text, &(reason(valid) + &nearest.unwrap_or_default()))
}

impl<E> Validator<E> for ValidEnum<E> {
    fn validate(&self, value: &E) -> Result<(), String> {
        let index = self.valid().find(&self.name(value));
        index.map(drop).ok_or_else(|| reason(self.valid()))
    }

    fn describe(&self) -> String {
        self.to_string()
    }
}

impl<E> Clone for ValidEnum<E> {
    fn clone(&self) -> Self {
        Self {
            variants: self.variants.clone(),
            rules: self.rules.clone(),
            ..*self
        }
    }
}

impl<E> fmt::Display for ValidEnum<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.valid().fmt(f)
    }
}

impl<E> fmt::Debug for ValidEnum<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ValidEnum")
            .field(&self.recommended())
            .finish()
    }
}

impl fmt::Display for ParseEnumError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParseEnumError {}

impl fmt::Debug for ParseEnumError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
