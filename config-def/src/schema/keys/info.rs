//! What the docs know of one key.

use super::{Choice, KeyType};
use crate::declare::{Importance, Width};
use crate::scalar::{Number, Numeric, Unit};
use crate::schema::{
    Attributes, FieldId, Graph, Kind, ShownDefault, ShownValue, Str, Tagging, TypeId,
};
use std::fmt;
use std::ops::Bound;
use std::sync::Arc;

/// One key of a [`Schema`](crate::Schema), with all that the docs and a form need of it.
#[derive(Clone)]
pub struct KeyInfo {
    pub(super) graph: Arc<Graph>,
    pub(super) field: FieldId,
    pub(super) ty: TypeId,
    pub(super) name: String,
    pub(super) inherited: KeyContext,
    pub(super) default: Option<ShownDefault>,
    pub(super) example: Option<ShownValue>,
    pub(super) needs_value: bool,
    pub(super) secret: bool,
    /// The type is a map without a name, and the key is that of any of its entries.
    pub(super) stands_for_entries: bool,
    pub(super) repeats: Option<String>,
    pub(super) shorthand_of: Option<String>,
    pub(super) variables: Vec<String>,
    pub(super) flags: Vec<String>,
    pub(super) aliases: Vec<OtherName>,
    pub(super) dependents: Vec<String>,
}

/// What a key takes over from the sections, collections and variants around it.
#[derive(Clone, Default)]
pub(super) struct KeyContext {
    /// The index of the key of the nearest list, map or enum around it.
    pub holder: Option<usize>,
    /// The nearest optional section, item, entry or variant: what need not be there.
    pub within: Option<String>,
    /// The key that picks the nearest variant, and that variant's name.
    pub variant: Option<(String, Str)>,
    /// That variant is picked by the shape of its value, and not by its name.
    pub is_untagged: bool,
    pub group: Option<Str>,
    pub importance: Option<Importance>,
    pub deprecated: Option<Str>,
    pub since: Option<Str>,
    pub internal: bool,
    pub restart: bool,
    pub trusted: bool,
}

/// A full key that sets the same value as another.
#[derive(Clone)]
pub(super) struct OtherName {
    pub key: String,
    pub deprecated: bool,
}

impl KeyContext {
    /// Takes in the attributes of one more field on the way.
    pub fn enter(&mut self, own: &Attributes) {
        self.group = own.group.clone().or(self.group.take());
        self.importance = own.importance.or(self.importance);
        self.deprecated = own.deprecated.clone().or(self.deprecated.take());
        self.since = own.since.clone().or(self.since.take());
        self.internal |= own.internal;
        self.restart |= own.restart;
        self.trusted |= own.trusted;
    }
}

impl KeyInfo {
    /// The field of the key, or the one whose list or map holds it.
    pub(crate) fn field(&self) -> FieldId {
        self.field
    }

    /// The type of the key. For a tag it is that of the enum, and for `<name>` beside declared keys
    /// that of the flattened map.
    pub(crate) fn ty(&self) -> TypeId {
        self.ty
    }

    /// The index among the schema's keys of the nearest list, map or enum around this one.
    pub(crate) fn holder(&self) -> Option<usize> {
        self.inherited.holder
    }

    /// Whether the key is in a variant that users never name.
    pub(crate) fn is_in_untagged_variant(&self) -> bool {
        self.inherited.is_untagged
    }

    pub(crate) fn shown_default(&self) -> Option<&ShownDefault> {
        self.default.as_ref()
    }

    pub(crate) fn shown_example(&self) -> Option<&ShownValue> {
        self.example.as_ref()
    }

    /// The type of a key that is one number, and what a bare number counts.
    pub(crate) fn numeric(&self) -> Option<(Numeric, Option<Unit>)> {
        match self.graph[self.ty].kind {
            Kind::Number(numeric) => Some((numeric, self.graph[self.field].unit)),
            _ => None,
        }
    }

    /// The variants, with data or without, that have docs or are deprecated.
    pub(crate) fn documented_choices(&self) -> Vec<Choice> {
        let mut choices = match self.graph[self.ty].kind {
            Kind::Enum(id)
                if self.graph[id].tagging == Tagging::External && self.repeats.is_none() =>
            {
                self.graph[id]
                    .variants
                    .iter()
                    .map(Choice::of_variant)
                    .collect()
            }
            _ => self.choices(),
        };
        choices.retain(|choice| !choice.doc().is_empty() || choice.deprecated().is_some());
        choices
    }

    fn attributes(&self) -> &Attributes {
        self.graph[self.field].attributes()
    }

    /// The full dotted key. `<n>` stands for the index in a list, and `<name>` for the name in a map.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The `///` comment of the field.
    pub fn doc(&self) -> &str {
        match self.ty == self.graph[self.field].ty {
            true => &self.graph[self.field].doc,
            false => "",
        }
    }

    /// The type in a user's words, such as `integer`, `duration` or `list of string`.
    pub fn type_name(&self) -> String {
        self.key_type().to_string()
    }

    /// The type as data.
    pub fn key_type(&self) -> KeyType {
        match (
            self.graph.key_type(self.field, self.ty),
            self.graph.tag_of(self.ty),
        ) {
            (KeyType::Map(entry), _) if self.stands_for_entries => *entry,
            (_, Some(_)) if self.repeats.is_none() => KeyType::Enum(
                self.choices()
                    .iter()
                    .map(|choice| choice.name().into())
                    .collect(),
            ),
            (key_type, _) => key_type,
        }
    }

    /// Whether the type is an `Option`.
    pub fn is_optional(&self) -> bool {
        self.graph[self.ty].optional
    }

    /// Where a type comes again, as in a section that holds itself: the key at which its keys are
    /// listed. That is the empty text for the whole configuration.
    pub fn repeats(&self) -> Option<&str> {
        self.repeats.as_deref()
    }

    /// The default, as a user would write it. One that must not be shown reads `[hidden]`.
    /// One that is not always the same has a [`default_doc`](Self::default_doc) instead.
    pub fn default(&self) -> Option<&str> {
        Some(&self.default.as_ref()?.value()?.text)
    }

    /// The words that stand for a default which is not always the same: those of `default_doc`, or
    /// a general phrase for an expression that gave two different values.
    pub fn default_doc(&self) -> Option<&str> {
        match self.default.as_ref()? {
            ShownDefault::Described(words) => Some(words),
            ShownDefault::Value(_) => None,
        }
    }

    /// The section whose `shorthand` this key is: a single value for that section sets this key.
    pub fn shorthand_of(&self) -> Option<&str> {
        self.shorthand_of.as_deref()
    }

    /// The value of `example`, as a user would write it.
    pub fn example(&self) -> Option<&str> {
        Some(&self.example.as_ref()?.text)
    }

    /// The release that added the key, or the nearest section around it that names one.
    pub fn since(&self) -> Option<&str> {
        self.inherited.since.as_deref()
    }

    /// Whether every load needs a source to give the key.
    pub fn is_required(&self) -> bool {
        self.needs_value && self.inherited.within.is_none()
    }

    /// The optional section, item, entry or variant that needs the key whenever it is there.
    pub fn required_in(&self) -> Option<&str> {
        self.inherited
            .within
            .as_deref()
            .filter(|_| self.needs_value)
    }

    /// For a key of a variant: the key that picks the variant, and the variant's name.
    pub fn variant(&self) -> Option<(&str, &str)> {
        let (key, name) = self.inherited.variant.as_ref()?;
        Some((key, name))
    }

    /// The choices, bounds and other rules in words. It is empty when the type says it all.
    pub fn valid_values(&self) -> String {
        match self.repeats {
            Some(_) => String::new(),
            None => self.graph.valid_values(self.field, self.ty),
        }
    }

    /// The values of an enum or of `one_of`, in declared order, less the excluded ones. For a list
    /// or map they are those of each item.
    pub fn choices(&self) -> Vec<Choice> {
        let inner = self.graph.innermost(self.ty);
        // The tag of an item is a key of its own.
        match self.repeats.is_none() && (inner == self.ty || self.graph.is_plain(inner)) {
            true => self.graph.choices(self.field, inner),
            false => Vec::new(),
        }
    }

    /// The declared `range`, in the key's unit. For a list or map it bounds each item.
    pub fn range(&self) -> (Bound<String>, Bound<String>) {
        let Some(range) = self.graph[self.field].rules().range else {
            return (Bound::Unbounded, Bound::Unbounded);
        };
        let bound = |number: Option<Number>, included| match number {
            None => Bound::Unbounded,
            Some(number) if included => Bound::Included(range.write(number)),
            Some(number) => Bound::Excluded(range.write(number)),
        };
        (
            bound(range.start, true),
            bound(range.end, range.end_included),
        )
    }

    /// The least and the greatest `length`: characters of a text, or items of a list or map.
    pub fn length(&self) -> (Option<usize>, Option<usize>) {
        self.graph.length_of(self.field, self.ty)
    }

    /// The least and the greatest value that an integer key's Rust type can hold.
    pub fn integer_limits(&self) -> Option<(i128, u128)> {
        match self.graph[self.graph.innermost(self.ty)].kind {
            Kind::Number(Numeric::Integer(limits)) => Some((limits.min, limits.max)),
            _ => None,
        }
    }

    /// The regular expression that a value must match.
    pub fn pattern(&self) -> Option<&str> {
        Some(&self.graph[self.field].rules().pattern.as_ref()?.text)
    }

    /// The importance of the field, or of the nearest section that has one.
    pub fn importance(&self) -> Option<Importance> {
        self.inherited.importance
    }

    /// The group of the field, or of the nearest section that has one.
    pub fn group(&self) -> Option<&str> {
        self.inherited.group.as_deref()
    }

    /// The key's place within its group.
    pub fn order(&self) -> Option<i32> {
        self.attributes().order
    }

    /// How wide a form should draw the input.
    pub fn width(&self) -> Option<Width> {
        self.attributes().width
    }

    /// The label for a form: `display_name`, or else the key.
    pub fn display_name(&self) -> &str {
        self.attributes()
            .display_name
            .as_deref()
            .unwrap_or(&self.name)
    }

    /// The full keys whose recommended values or visibility depend on this one.
    pub fn dependents(&self) -> &[String] {
        &self.dependents
    }

    /// The environment variable that sets the key.
    pub fn variable(&self) -> Option<&str> {
        self.variables.first().map(String::as_str)
    }

    /// Every variable that sets the key: those from `env = "NAME"`, then the prefixed one.
    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// The flags that set the key, with their dashes.
    pub fn flags(&self) -> &[String] {
        &self.flags
    }

    /// The other full keys that set this one.
    pub fn aliases(&self) -> Vec<&str> {
        self.aliases_that(false)
    }

    /// The former full keys, which still set this one, with a warning.
    pub fn deprecated_aliases(&self) -> Vec<&str> {
        self.aliases_that(true)
    }

    fn aliases_that(&self, deprecated: bool) -> Vec<&str> {
        let aliases = self.aliases.iter().filter(|a| a.deprecated == deprecated);
        aliases.map(|alias| alias.key.as_str()).collect()
    }

    /// Why the key should no longer be used.
    pub fn deprecated(&self) -> Option<&str> {
        self.inherited.deprecated.as_deref()
    }

    /// Whether the value is kept out of all output, by its type, its attribute or its name.
    pub fn is_secret(&self) -> bool {
        self.secret
    }

    /// Whether a project's files may not set the key.
    pub fn is_trusted(&self) -> bool {
        self.inherited.trusted
    }

    /// Whether the key is left out of references and templates.
    pub fn is_internal(&self) -> bool {
        self.inherited.internal
    }

    /// Whether a reload refuses a change to the key.
    pub fn needs_restart(&self) -> bool {
        self.inherited.restart
    }
}

impl fmt::Debug for KeyInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyInfo")
            .field("name", &self.name)
            .field("type_name", &self.type_name())
            .field("default", &self.default())
            .finish_non_exhaustive()
    }
}
