//! Finds the keys, variables and flags that two fields claim, and the names that two variants do.

use super::Assembly;
use crate::limits;
use crate::name;
use crate::report::messages::definition::Flaw;
use crate::report::secrecy::Shown;
use crate::schema::{Enum, FieldId, Graph, KeySyntax, Kind, Tagging};
use std::collections::{HashMap, HashSet};

/// Lists the keys that fields claim, each in every spelling.
///
/// `unfold` has bounded only the ways from the root. These start at every section, also at one that
/// an imported file defines and never uses, so they have a bound of their own.
struct KeyLister<'a> {
    graph: &'a Graph,
    /// The sections and enums on the way here, so that each is entered once.
    around: Vec<Kind>,
    keys: Vec<String>,
    bytes_left: usize,
}

/// Each collision with the key that comes second.
type Collisions = Vec<(String, Flaw)>;

impl Assembly {
    /// Reports each key that two fields claim, by a name or an alias in any spelling, and each name
    /// that two variants have.
    pub fn check_names(&mut self) {
        match self.colliding_names() {
            Ok(found) => self.report_all(found),
            Err(flaw) => self.report("", flaw),
        }
    }

    /// Reports each flag and each variable that two fields claim.
    pub(super) fn check_flags_and_variables(&mut self) {
        if !self.sections.is_empty() {
            self.report_all(shared_flags_and_variables(&self.graph));
        }
    }

    fn colliding_names(&self) -> Result<Collisions, Flaw> {
        let (graph, mut found) = (&self.graph, Vec::new());
        let mut lister = KeyLister {
            graph,
            around: Vec::new(),
            keys: Vec::new(),
            bytes_left: limits::FILE_BYTES,
        };
        for (id, section_key) in &self.sections {
            // Only collisions between two fields are reported here. One inside a field is found when
            // that field's type is checked.
            let mut owners: HashMap<String, (FieldId, String)> = HashMap::new();
            for field in graph[*id].fields() {
                for key in lister.keys_of(field, Kind::Section(*id), section_key)? {
                    let (owner, first) =
                        (owners.entry(name::fold(&key))).or_insert_with(|| (field, key.clone()));
                    if *owner != field {
                        found.push((key, Flaw::Collision("key", Shown::brief(first))));
                    }
                }
            }
            for removed in &graph[*id].removed {
                let key = lister.join(section_key, &removed.key)?;
                if let Some((_, taken)) = owners.get(&name::fold(&key)) {
                    let flaw = Flaw::Collision("removed key", Shown::brief(&key));
                    found.push((taken.clone(), flaw));
                }
            }
        }
        for (id, enum_key) in &self.enums {
            let repeated = repeated_variant_names(&graph[*id]);
            found.extend(repeated.into_iter().map(|flaw| (enum_key.clone(), flaw)));
            let Tagging::Internal { tag } = &graph[*id].tagging else {
                continue;
            };
            let tag_key = name::fold(&name::join(enum_key, tag));
            for data in graph[*id].payloads() {
                let keys = lister.keys_of(data, Kind::Enum(*id), enum_key)?;
                for key in keys.into_iter().filter(|key| name::fold(key) == tag_key) {
                    found.push((key, Flaw::Collision("tag", Shown::brief(tag))));
                }
            }
        }
        Ok(found)
    }
}

impl KeyLister<'_> {
    /// The keys that a field gives to the section or enum `owner`, whose own key is `prefix`.
    fn keys_of(&mut self, field: FieldId, owner: Kind, prefix: &str) -> Result<Vec<String>, Flaw> {
        self.around = vec![owner];
        self.add_field(field, prefix)?;
        Ok(std::mem::take(&mut self.keys))
    }

    fn add_field(&mut self, id: FieldId, prefix: &str) -> Result<(), Flaw> {
        if self.around.len() > limits::SCHEMA_DEPTH {
            return Err(Flaw::TooDeep);
        }
        let graph = self.graph;
        let kind = &graph[graph[id].ty].kind;
        for name in graph[id].names() {
            let key = self.join(prefix, name)?;
            let inside = self.fields_inside(kind, &key)?;
            self.around.push(kind.clone());
            for field in inside {
                self.add_field(field, &key)?;
            }
            self.around.pop();
            // A section claims no name, so `retries` and `retries.max` can both be keys.
            if !name.is_empty() && !matches!(kind, Kind::Section(_)) {
                self.keys.push(key);
            }
        }
        Ok(())
    }

    /// Adds the keys that a type itself has below `key`, and gives the fields that have theirs there.
    fn fields_inside(&mut self, kind: &Kind, key: &str) -> Result<Vec<FieldId>, Flaw> {
        let graph = self.graph;
        let (steps, fields) = match kind {
            // This stands for all the keys that come again below a section that holds itself.
            Kind::Section(_) if self.around.contains(kind) => (vec!["*"], Vec::new()),
            _ if self.around.contains(kind) => Default::default(),
            Kind::Section(section) => (Vec::new(), graph[*section].fields().collect()),
            Kind::Enum(id) => match &graph[*id].tagging {
                Tagging::Internal { tag } => (vec![&**tag], graph[*id].payloads().collect()),
                Tagging::Untagged => (Vec::new(), graph[*id].payloads().collect()),
                Tagging::Adjacent { tag, content } => (vec![&**tag, &**content], Vec::new()),
                Tagging::External => {
                    let with_data = graph[*id].variants.iter().filter(|it| it.payload.is_some());
                    (with_data.map(|it| &*it.name).collect(), Vec::new())
                }
            },
            _ => Default::default(),
        };
        for step in steps {
            let below = self.join(key, step)?;
            self.keys.push(below);
        }
        Ok(fields)
    }

    /// A key with one more step, which counts against the bound.
    fn join(&mut self, key: &str, step: &str) -> Result<String, Flaw> {
        let bytes = size_of::<String>() + key.len() + step.len();
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Flaw::TooLarge)?;
        Ok(name::join(key, step))
    }
}

fn repeated_variant_names(of: &Enum) -> Vec<Flaw> {
    let (mut taken, mut flaws) = (HashSet::new(), Vec::new());
    for variant in &of.variants {
        let repeated = variant.names().filter(|name| taken.contains(name));
        flaws.extend(repeated.map(|name| Flaw::RepeatedVariant(Shown::brief(name))));
        taken.extend(variant.names());
    }
    flaws
}

fn shared_flags_and_variables(graph: &Graph) -> Collisions {
    let (mut owners, mut found) = (HashMap::new(), Vec::new());
    let mut claim = |what: &'static str, name: String, key: &str| {
        let owner: &mut String = (owners.entry((what, name.clone()))).or_insert(key.to_owned());
        if owner != key {
            let flaw = Flaw::Shared(what, Shown::brief(name), Shown::brief(owner));
            found.push((key.to_owned(), flaw));
        }
    };
    for (declared, flags) in graph.flags() {
        for flag in flags {
            claim("flag", flag, &declared.key);
        }
    }
    let prefix = graph.env_prefix().map(|it| it.trim_end_matches('_'));
    for declared in graph.keys_with_variables() {
        for variable in graph.variables_of(Some(declared.field), &declared.key, prefix) {
            // A name under the prefix already belongs to the key that it spells.
            let below = prefix.and_then(|prefix| name::below_prefix(&variable, prefix));
            let spelled = below.and_then(|key| graph.find_declared(key, KeySyntax::Variables));
            if let Some(other) = spelled.filter(|found| found.field != declared.field) {
                claim("variable", variable.clone(), &graph[other.field].name);
            }
            claim("variable", variable, &declared.key);
        }
    }
    found
}
