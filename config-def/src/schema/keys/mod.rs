//! The keys of a schema, as the docs and forms list them.

mod info;
mod key_type;
mod place;
mod valid;
mod walk;

pub use info::KeyInfo;
pub use key_type::KeyType;
pub use valid::Choice;

use super::{FieldId, Graph, Kind, Section, Tagging, TypeId};

/// The step that stands for the index of any item of a list.
pub(crate) const ANY_ITEM: &str = "<n>";
/// The step that stands for the name of any entry of a map.
pub(crate) const ANY_ENTRY: &str = "<name>";

/// The keys of a schema in declared order, and how they nest.
pub(crate) struct Listing {
    pub keys: Vec<KeyInfo>,
    pub root: ListedPart,
}

/// A field, item, entry or variant of a [`Listing`].
pub(crate) struct ListedPart {
    /// The full key.
    pub key: String,
    /// What the key has after that of the part around it. It is empty for a flattened field.
    pub step: String,
    /// The field, or the one whose list or map holds the part.
    pub field: FieldId,
    pub ty: TypeId,
    /// The index of the part's [`KeyInfo`]. A section has none, unless it repeats another.
    pub info: Option<usize>,
    pub presence: SectionPresence,
    pub internal: bool,
    /// The fields of a section, the items of a tuple, the data of each variant that has some, or the
    /// item of a list or map. A value in which nothing declares keys has none.
    pub parts: Vec<ListedPart>,
}

/// Whether a section is there when no source writes it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SectionPresence {
    /// The section is always there, and an empty table for it changes nothing.
    Always,
    /// It is an `Option` without a default.
    Optional,
    /// It depends on what is around the section, or writing the section has an effect of its own.
    Conditional,
}

impl ListedPart {
    /// The sections in this part, itself included, whose keys are listed here. They are in declared
    /// order.
    pub fn sections<'a>(&'a self, graph: &'a Graph) -> Vec<(&'a Self, &'a Section)> {
        let own = graph.section_of(self.ty).filter(|_| self.info.is_none());
        let below = self.parts.iter().flat_map(|part| part.sections(graph));
        own.map(|id| (self, &graph[id]))
            .into_iter()
            .chain(below)
            .collect()
    }
}

impl Graph {
    /// Whether a struct or an enum declares keys somewhere in a value of a type.
    pub fn declares_keys(&self, ty: TypeId) -> bool {
        let (mut pending, mut seen) = (vec![ty], Vec::new());
        while let Some(ty) = pending.pop() {
            match &self[self.innermost(ty)].kind {
                Kind::Section(_) => return true,
                Kind::Enum(id) if self[*id].tagging != Tagging::Untagged => return true,
                Kind::Enum(id) if !seen.contains(id) => {
                    seen.push(*id);
                    pending.extend(self[*id].payloads().map(|payload| self[payload].ty));
                }
                Kind::Tuple(items) => pending.extend(items),
                _ => {}
            }
        }
        false
    }

    /// The docs of a field. A section with none has those of its struct.
    pub fn doc_of(&self, field: FieldId) -> &str {
        match (&*self[field].doc, self.section_of(self[field].ty)) {
            ("", Some(section)) => &self[section].doc,
            (doc, _) => doc,
        }
    }
}
