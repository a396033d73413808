//! The checks of a schema. The compiler runs them; for a generic type, the first load does.
//!
//! Each `assert_` function tracks its caller, so the compiler shows its panic on the attribute
//! that the derive put the call under, and not in this crate.

#![allow(missing_docs, reason = "public only for generated code")]

mod bounds;
mod claims;
mod clash;
mod fit;
mod message;
mod required;
mod text;
mod value;

pub use claims::{clashes, room};
pub use clash::Clash;
pub use value::Hints;

use crate::declare::{DefaultValue, Field, Kind, Literal, Outline};
use message::Verdict;

/// What a check is about. It passes if the field does not have that attribute.
#[derive(Clone, Copy)]
pub enum Topic {
    Range,
    Length,
    OneOf,
    IgnoreCase,
    Pattern,
    Exclude,
    Unit,
    None,
    Merge,
    Flatten,
    Env,
    Flag,
    Count,
    DefaultDoc,
    Default(Hints),
    Example(Hints),
    Bare(Hints),
    /// The field's name.
    Name,
    /// The field of a tuple variant in an enum with a tag.
    Payload,
}

const fn fault(field: &Field, topic: Topic) -> Verdict {
    match topic {
        Topic::Range => bounds::range(field),
        Topic::Length => bounds::length(field),
        Topic::OneOf => fit::one_of(field),
        Topic::IgnoreCase => fit::ignore_case(field),
        Topic::Pattern => fit::pattern(field),
        Topic::Exclude => fit::exclude(field),
        Topic::Unit => fit::unit(field),
        Topic::None => fit::none(field),
        Topic::Merge => fit::merge(field),
        Topic::Flatten => fit::flatten(field),
        Topic::Env => fit::env(field),
        Topic::Flag => fit::flag(field),
        Topic::Count => fit::count(field),
        Topic::DefaultDoc => fit::default_doc(field),
        Topic::Default(hints) => value::check(field, "The default ", field.default, &hints),
        Topic::Example(hints) => value::check(field, "The example ", field.extra().example, &hints),
        Topic::Bare(hints) => {
            let Some(text) = field.extra().bare else {
                return None;
            };
            let bare = DefaultValue::Literal(Literal::Text(text));
            value::check(field, "The `bare` value ", bare, &hints)
        }
        Topic::Name => fit::name(field),
        Topic::Payload => fit::payload(field),
    }
}

#[track_caller]
pub const fn assert_field(field: &Field, topic: Topic) {
    if let Some(message) = fault(field, topic) {
        panic!("{}", message.as_str());
    }
}

#[track_caller]
pub const fn assert_name(field: &Field, clash: &Option<Clash>) {
    match clash {
        Some(clash) => panic!("{}", clash.message().as_str()),
        None => assert_field(field, Topic::Name),
    }
}

#[track_caller]
pub const fn assert_default(field: &'static Field, outline: &Outline) {
    if let Some(message) = required::has_default(field, outline) {
        panic!("{}", message.as_str());
    }
}

/// The mistakes in one field of a section, each as a sentence.
pub fn faults(field: &Field) -> Vec<String> {
    let outline = match field.codec.shape.innermost().kind {
        Kind::Section(section) => Outline::Section(section.get(), &[]),
        Kind::Union(union) => Outline::Union(union.get(), &[]),
        _ => Outline::None,
    };
    let hints = Hints {
        outline,
        ..Hints::NONE
    };
    let topics = [
        Topic::Name,
        Topic::Flatten,
        Topic::Unit,
        Topic::None,
        Topic::Merge,
        Topic::Range,
        Topic::Length,
        Topic::OneOf,
        Topic::IgnoreCase,
        Topic::Exclude,
        Topic::Env,
        Topic::Flag,
        Topic::Count,
        Topic::DefaultDoc,
        Topic::Default(hints),
        Topic::Example(hints),
        Topic::Bare(hints),
    ];
    let messages = topics.into_iter().filter_map(|topic| fault(field, topic));
    // The schema itself reports a missing `regex` feature.
    let messages = messages.chain(fit::pattern_type(field));
    messages.map(|message| message.as_str().into()).collect()
}
