//! What the docs know of one key.

use super::preset::Preset;
use super::valid::{self, Choice};
use crate::declare::{Importance, Kind, Width};
use crate::plan::{Node, NodeId, Plan};
use crate::scalar::Numeric;
use std::fmt;
use std::ops::Bound;

/// The step that stands for the index of any item of a list.
pub(crate) const ANY_ITEM: &str = "<n>";
/// The step that stands for the name of any entry of a map.
pub(crate) const ANY_ENTRY: &str = "<name>";

/// One key of a [`Schema`](crate::Schema), with all that the docs and a form need of it.
#[derive(Clone)]
pub struct KeyInfo {
    pub(super) plan: &'static Plan,
    pub(super) id: NodeId,
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) default: Option<Preset>,
    pub(super) needs_value: bool,
    pub(super) variables: Vec<String>,
    pub(super) flags: Vec<String>,
    pub(super) aliases: Vec<Alias>,
    pub(super) dependents: Vec<String>,
}

/// What a key takes over from the sections, collections and variants around it.
#[derive(Clone, Default)]
pub(super) struct Place {
    /// The place in the schema of the nearest list, map or enum that holds the key.
    pub holder: Option<usize>,
    /// The nearest optional section, item, entry or variant: what need not be there.
    pub within: Option<String>,
    /// The key that picks the nearest variant, and that variant's name.
    pub variant: Option<(String, &'static str)>,
    pub group: Option<&'static str>,
    pub importance: Option<Importance>,
    pub deprecated: Option<&'static str>,
    pub internal: bool,
    pub restart: bool,
}

#[derive(Clone)]
pub(super) struct Alias {
    pub key: String,
    pub deprecated: bool,
}

impl KeyInfo {
    pub(super) fn node(&self) -> &'static Node {
        &self.plan[self.id]
    }

    pub(crate) fn node_id(&self) -> NodeId {
        self.id
    }

    /// The full dotted key. `<n>` stands for the index in a list, and `<name>` for the name in a map.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The `///` comment of the field.
    pub fn doc(&self) -> &str {
        self.node().field.map_or("", |field| field.doc)
    }

    /// The type in a user's words, such as `integer`, `duration` or `list of string`.
    pub fn type_name(&self) -> String {
        valid::type_name(self.plan, self.id)
    }

    /// The default, as a user would write it. One that must not be shown reads `[hidden]`.
    pub fn default(&self) -> Option<&str> {
        self.default.as_ref().map(|default| default.text.as_str())
    }

    /// Whether every load needs a source to give the key.
    pub fn is_required(&self) -> bool {
        self.needs_value && self.place.within.is_none()
    }

    /// The optional section, item, entry or variant that needs the key whenever it is there.
    pub fn required_in(&self) -> Option<&str> {
        self.place.within.as_deref().filter(|_| self.needs_value)
    }

    /// For a key of a variant: the key that picks the variant, and the variant's name.
    pub fn variant(&self) -> Option<(&str, &str)> {
        let (key, name) = self.place.variant.as_ref()?;
        Some((key, name))
    }

    /// The choices, bounds and other rules in words. It is empty when the type says it all.
    pub fn valid_values(&self) -> String {
        valid::in_words(self.plan, self.id)
    }

    /// The values of an enum or of `one_of`, in declared order, less the excluded ones. For a list
    /// or map they are those of each item.
    pub fn choices(&self) -> Vec<Choice> {
        let inner = valid::innermost(self.plan, self.id);
        // The tag of an item is a key of its own.
        match inner == self.id || self.plan.is_plain(inner) {
            true => valid::choices(self.plan, inner),
            false => Vec::new(),
        }
    }

    /// The declared `range`, in the key's unit. For a list or map it bounds each item.
    pub fn range(&self) -> (Bound<String>, Bound<String>) {
        valid::range(&self.plan[valid::innermost(self.plan, self.id)])
    }

    /// The least and the greatest `length`: characters of a text, or items of a list or map.
    pub fn length(&self) -> (Option<usize>, Option<usize>) {
        valid::length(self.node())
    }

    /// The least and the greatest value that an integer key's Rust type can hold.
    pub fn integer_limits(&self) -> Option<(i128, u128)> {
        match self.node().shape.innermost().kind {
            Kind::Number(Numeric::Integer(limits)) => Some((limits.min, limits.max)),
            _ => None,
        }
    }

    /// The regular expression that a value must match.
    pub fn pattern(&self) -> Option<&str> {
        self.node().rules.pattern
    }

    /// The importance of the field, or of the nearest section that has one.
    pub fn importance(&self) -> Option<Importance> {
        self.place.importance
    }

    /// The group of the field, or of the nearest section that has one.
    pub fn group(&self) -> Option<&str> {
        self.place.group
    }

    /// The key's place within its group.
    pub fn order(&self) -> Option<i32> {
        self.node().extra.order
    }

    /// How wide a form should draw the input.
    pub fn width(&self) -> Option<Width> {
        self.node().extra.width
    }

    /// The label for a form: `display_name`, or else the key.
    pub fn display_name(&self) -> &str {
        self.node().extra.display_name.unwrap_or(&self.name)
    }

    /// The full keys whose recommended values or visibility depend on this one.
    pub fn dependents(&self) -> &[String] {
        &self.dependents
    }

    /// The environment variable that sets the key.
    pub fn variable(&self) -> Option<&str> {
        self.variables.first().map(String::as_str)
    }

    /// Every variable that sets the key: the one from `env = "NAME"`, then the prefixed one.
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
        self.place.deprecated
    }

    /// Whether the value is kept out of all output, by its type, its attribute or its name.
    pub fn is_secret(&self) -> bool {
        let node = self.node();
        node.secret || (node.hidden && !node.free_form && self.plan.is_plain(self.id))
    }

    /// Whether the key is left out of references and templates.
    pub fn is_internal(&self) -> bool {
        self.place.internal
    }

    /// Whether a reload refuses a change to the key.
    pub fn needs_restart(&self) -> bool {
        self.place.restart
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
