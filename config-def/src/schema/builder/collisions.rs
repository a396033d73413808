//! Finds the keys, variables and flags that two fields claim.

use super::Assembly;
use crate::name;
use crate::report::messages::definition::Flaw;
use crate::report::secrecy::Shown;
use crate::schema::{FieldId, Graph, KeySyntax, Kind, SectionId, Tagging};
use std::collections::{HashMap, HashSet};

impl Assembly {
    /// Reports each name that two values of one section have, which no release has let pass.
    pub fn check_repeated_names(&mut self) {
        let mut repeated = Vec::new();
        for (id, section_key) in &self.sections {
            let (graph, mut names) = (&self.graph, HashSet::new());
            for field in graph[*id].fields().map(|field| &graph[field]) {
                let is_value = !field.is_flattened() && graph.section_of(field.ty).is_none();
                if is_value && !names.insert(&*field.name) {
                    repeated.push(name::join(section_key, &field.name));
                }
            }
        }
        for key in repeated {
            self.report(&key, Flaw::Collision("key", Shown::brief(&key)));
        }
    }

    /// Each collision with the key that comes second.
    pub(super) fn collisions(&self) -> Vec<(String, Flaw)> {
        let (graph, mut found) = (&self.graph, Vec::new());
        for (id, section_key) in &self.sections {
            // Only collisions between two fields are reported here. One inside a field is found when
            // that field's type is checked.
            let mut owners: HashMap<String, (FieldId, String)> = HashMap::new();
            for field in graph[*id].fields() {
                for key in claimed_keys(graph, field, *id) {
                    let key = name::join(section_key, &key);
                    let (owner, first) =
                        (owners.entry(name::fold(&key))).or_insert_with(|| (field, key.clone()));
                    if *owner != field {
                        found.push((key, Flaw::Collision("key", Shown::brief(first))));
                    }
                }
            }
        }
        for (id, enum_key) in &self.enums {
            let Tagging::Internal { tag } = &graph[*id].tagging else {
                continue;
            };
            let mut keys = Vec::new();
            for data in graph[*id].payloads() {
                claim(graph, data, "", &mut vec![Kind::Enum(*id)], &mut keys);
            }
            for key in keys.iter().filter(|key| name::fold(key) == name::fold(tag)) {
                let flaw = Flaw::Collision("tag", Shown::brief(tag));
                found.push((name::join(enum_key, key), flaw));
            }
        }
        if !self.sections.is_empty() {
            found.extend(shared_flags_and_variables(graph));
        }
        found
    }
}

/// Every spelling of every key that a field of `section` gives it.
fn claimed_keys(graph: &Graph, field: FieldId, section: SectionId) -> Vec<String> {
    let mut keys = Vec::new();
    claim(
        graph,
        field,
        "",
        &mut vec![Kind::Section(section)],
        &mut keys,
    );
    keys
}

/// `around` holds the sections and enums on the way here, so that each is entered once.
fn claim(graph: &Graph, id: FieldId, prefix: &str, around: &mut Vec<Kind>, keys: &mut Vec<String>) {
    let kind = &graph[graph[id].ty].kind;
    for name in graph[id].names() {
        let key = name::join(prefix, name);
        let inside: Vec<FieldId> = match kind {
            // This stands for all the keys that come again below a section that holds itself.
            Kind::Section(_) if around.contains(kind) => {
                keys.push(name::join(&key, "*"));
                Vec::new()
            }
            _ if around.contains(kind) => Vec::new(),
            Kind::Section(section) => graph[*section].fields().collect(),
            Kind::Enum(id) => {
                keys.extend(graph[*id].tagging.tag().map(|tag| name::join(&key, tag)));
                match &graph[*id].tagging {
                    Tagging::Internal { .. } | Tagging::Untagged => graph[*id].payloads().collect(),
                    Tagging::Adjacent { content, .. } => {
                        keys.push(name::join(&key, content));
                        Vec::new()
                    }
                    Tagging::External => Vec::new(),
                }
            }
            _ => Vec::new(),
        };
        around.push(kind.clone());
        for field in inside {
            claim(graph, field, &key, around, keys);
        }
        around.pop();
        // A section claims no name, so `retries` and `retries.max` can both be keys.
        if !name.is_empty() && !matches!(kind, Kind::Section(_)) {
            keys.push(key);
        }
    }
}

fn shared_flags_and_variables(graph: &Graph) -> Vec<(String, Flaw)> {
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
