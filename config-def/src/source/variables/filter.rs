//! Tells the variables that are ours from all others, and gives each its key.

use crate::name;
use crate::schema::{Fit, Found, Graph, KeySyntax, without_file_suffix};
use crate::source::environment::comparable;

pub(in crate::source) struct Filter<'a> {
    pub graph: &'a Graph,
    prefix: Option<&'a str>,
    overrides: &'a [String],
    named: Vec<NamedVariable>,
}

/// A variable that a field asks for, with `env` or `env = "NAME"`.
struct NamedVariable {
    /// In the form in which names are compared.
    name: String,
    key: String,
    /// Its place among the `env = "NAME"` of its field. A bare `env` has none.
    choice: Option<usize>,
}

/// The key that a variable sets.
#[derive(Clone)]
pub(in crate::source) enum Target {
    /// The key is the variable's name from this offset on.
    Tail(usize),
    /// A field asks for the variable, or for one whose name starts it.
    Named { key: String, choice: Option<usize> },
}

impl Target {
    /// The key, for the variable that has this `name`.
    pub fn key<'a>(&'a self, name: &'a str) -> &'a str {
        match self {
            Self::Tail(offset) => &name[*offset..],
            Self::Named { key, .. } => key,
        }
    }
}

impl<'a> Filter<'a> {
    pub fn new(graph: &'a Graph, prefix: Option<&'a str>, overrides: &'a [String]) -> Self {
        let mut named = Vec::new();
        for declared in graph.keys_with_variables() {
            let attributes = graph[declared.field].attributes();
            let mut add = |name: &str, choice| {
                named.push(NamedVariable {
                    name: comparable(name).into(),
                    key: declared.key.clone(),
                    choice,
                });
            };
            for (choice, name) in attributes.variables.iter().enumerate() {
                add(name, Some(choice));
            }
            if attributes.always_env && prefix.is_none() {
                add(&name::variable("", &declared.key), None);
            }
        }
        Self {
            graph,
            prefix,
            overrides,
            named,
        }
    }

    /// Whether no variable could ever be ours.
    pub fn takes_none(&self) -> bool {
        self.prefix.is_none() && self.named.is_empty()
    }

    /// Whether there is a prefix that marks a variable as meant for this program.
    pub fn has_prefix(&self) -> bool {
        self.prefix.is_some_and(|prefix| !prefix.is_empty())
    }

    /// Whether a variable may be ours, or belong to a Service under our prefix. Its first byte rules out most others.
    pub fn may_matter(&self, name: &[u8]) -> bool {
        let start = self.prefix.and_then(|prefix| prefix.as_bytes().first());
        !self.named.is_empty()
            || start
                .zip(name.first())
                .is_none_or(|(start, first)| start.eq_ignore_ascii_case(first))
    }

    /// Whether a field names exactly this variable with `env = "NAME"`.
    pub fn is_named(&self, name: &str) -> bool {
        let name = comparable(name);
        (self.named.iter()).any(|named| named.choice.is_some() && named.name == name)
    }

    /// The key of a variable, if the variable is ours. Under a prefix, that key may be unknown.
    pub fn target(&self, name: &str) -> Option<Target> {
        if let (Some(prefix), []) = (
            self.prefix.filter(|prefix| !prefix.is_empty()),
            &self.named[..],
        ) {
            return after_prefix(prefix, name);
        }
        let compared = comparable(name);
        if let Some(NamedVariable { key, choice, .. }) =
            self.named.iter().find(|it| it.name == compared)
        {
            return Some(Target::Named {
                key: key.clone(),
                choice: *choice,
            });
        }
        let below_named = || {
            self.named
                .iter()
                .find_map(|named| self.below(named, &compared))
        };
        match self.prefix {
            None => below_named(),
            Some("") if self.is_bare_name(name) => Some(Target::Tail(0)),
            Some("") => below_named(),
            Some(prefix) => below_named().or_else(|| after_prefix(prefix, name)),
        }
    }

    /// What a key from a variable names, also below a prefix override. That of a secret may end in
    /// `_FILE`.
    pub fn find(&self, key: &str) -> Option<Found> {
        let (graph, syntax) = (self.graph, KeySyntax::Variables);
        let key = graph.without_override(key, self.overrides, syntax);
        graph.find(key, syntax).or_else(|| self.secret_of_file(key))
    }

    /// Whether a variable gives an entry of a map of sections as one JSON object. Its key alone looks
    /// like an unknown key inside an entry.
    pub fn gives_whole_entry(&self, key: &str, text: &str) -> bool {
        let (graph, syntax) = (self.graph, KeySyntax::Variables);
        let key = graph.without_override(key, self.overrides, syntax);
        text.trim_start().starts_with('{')
            && graph
                .look_up(Graph::ROOT, graph.root_type(), key, syntax)
                .is_some_and(|found| found.fit == Fit::UnknownInside)
    }

    /// The secret that a key names the file of.
    pub fn secret_of_file(&self, key: &str) -> Option<Found> {
        self.graph.find(
            self.graph.secret_of_file_variable(key)?,
            KeySyntax::Variables,
        )
    }

    /// For `NAME_FILE` that sets nothing since `NAME` is no secret, the `NAME`.
    pub fn unread_file<'n>(&self, name: &'n str) -> Option<&'n str> {
        let stem = without_file_suffix(name)?;
        let find = |name| self.find(self.target(name)?.key(name));
        let is_value = find(stem).is_some_and(|found| !self.graph.has_keys(found.ty));
        (is_value && find(name).is_none()).then_some(stem)
    }

    /// A key with the spelling of its declaration, if it is made of declared names alone.
    pub fn declared_key(&self, key: &str) -> Option<String> {
        Some(self.graph.key_of_path(&self.graph.path_of(key)?))
    }

    /// With an empty prefix a name must be declared, or a flattened map would take every variable.
    fn is_bare_name(&self, name: &str) -> bool {
        let is_key = self
            .find(name)
            .is_some_and(|found| found.fit != Fit::PassedThrough);
        is_key && !name.starts_with('_')
    }

    /// The key of a variable whose name goes on after a named one: that of an item, an entry or a file.
    fn below(&self, named: &NamedVariable, name: &str) -> Option<Target> {
        let rest = name.strip_prefix(&named.name)?.strip_prefix('_')?;
        let key = format!("{}_{rest}", named.key);
        let outer = self.graph.find_declared(&named.key, KeySyntax::Keys)?;
        let inside = self
            .graph
            .look_up(outer.field, outer.ty, rest, KeySyntax::Variables);
        let is_inside = inside.is_some_and(|found| found.is_key()) && !rest.is_empty();
        let is_ours = is_inside
            || self
                .secret_of_file(&key)
                .is_some_and(|found| found.field == outer.field || found.fit == Fit::Inside);
        is_ours.then_some(Target::Named {
            key,
            choice: named.choice,
        })
    }
}

/// The key that a variable sets through a prefix, which is not empty and has no `_` at its end.
fn after_prefix(prefix: &str, name: &str) -> Option<Target> {
    name::below_prefix(name, prefix)?;
    let offset = name::skip_separators(name.as_bytes(), prefix.len());
    (offset < name.len()).then_some(Target::Tail(offset))
}
