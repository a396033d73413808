//! Copies one graph into another, so that a finished schema can be a part of a new one.

use crate::schema::{DeclarationFault, EnumId, FieldId, Graph, Kind, SectionId, TypeId};
use std::sync::OnceLock;

impl Graph {
    /// Adds all of `other`, and gives the id that its root type has here. Fields and sections keep
    /// their declarations, so their code still runs.
    pub(super) fn append(&mut self, other: &Self) -> TypeId {
        let (types, fields) = (self.types().len() as u32, self.fields().len() as u32);
        let (sections, enums) = (self.sections().len() as u32, self.enums().len() as u32);
        let shift_field = |id: FieldId| FieldId(id.0 + fields);

        for id in other.types() {
            let mut ty = other[id].clone();
            match &mut ty.kind {
                Kind::List(item) | Kind::Set(item) | Kind::Map(item) => item.0 += types,
                Kind::Tuple(items) => items.iter_mut().for_each(|item| item.0 += types),
                Kind::Section(SectionId(id)) => *id += sections,
                Kind::Choice(EnumId(id)) | Kind::Enum(EnumId(id)) => *id += enums,
                _ => {}
            }
            self.add_type(ty);
        }
        for id in other.fields() {
            let mut field = other[id].clone();
            field.ty.0 += types;
            self.add_field(field);
        }
        for id in other.sections() {
            let mut section = other[id].clone();
            section.fields = section.fields.start + fields..section.fields.end + fields;
            section.shorthand = section.shorthand.map(shift_field);
            // Both tables of names hold the old ids of the fields, so they must be built again.
            section.index = OnceLock::new();
            section.usual_names = OnceLock::new();
            self.add_section(section);
        }
        for id in other.enums() {
            let mut of = other[id].clone();
            for variant in &mut of.variants {
                variant.payload = variant.payload.map(shift_field);
            }
            self.add_enum(of);
        }
        self.faults
            .extend(other.faults.iter().map(|fault| DeclarationFault {
                field: shift_field(fault.field),
                reason: fault.reason.clone(),
            }));
        TypeId(other.root_type().0 + types)
    }
}
