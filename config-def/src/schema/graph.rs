//! The tables that hold a schema's types, and the ids that link them.

use super::{Enum, Field, Kind, Section, Str, Tagging, Type};

/// All types and fields of one configuration. They refer to each other by id, so a type may hold
/// itself, and a type that many fields have is stored once.
#[derive(Clone, Default)]
pub(crate) struct Graph {
    types: Vec<Type>,
    fields: Vec<Field>,
    sections: Vec<Section>,
    enums: Vec<Enum>,
    /// The mistakes in the schema that the compiler could not see. Every load reports them.
    pub faults: Vec<DeclarationFault>,
    pub(super) secret_names: std::sync::OnceLock<Vec<crate::report::secrecy::SecretName>>,
    pub(super) declares_secrets: std::sync::OnceLock<bool>,
}

/// A mistake in the declaration of a field.
#[derive(Clone)]
pub(crate) struct DeclarationFault {
    pub field: FieldId,
    /// A sentence that says what to change.
    pub reason: Str,
}

/// Declares the id for one table of the graph, and the calls that add to the table and read it.
macro_rules! table {
    ($id:ident, $item:ty, $table:ident, $add:ident) => {
        #[doc = concat!("The place of a [`", stringify!($item), "`] in its [`Graph`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $id(pub(super) u32);

        impl Graph {
            pub fn $add(&mut self, item: $item) -> $id {
                self.$table.push(item);
                $id(self.$table.len() as u32 - 1)
            }

            pub fn $table(&self) -> impl ExactSizeIterator<Item = $id> + use<> {
                (0..self.$table.len() as u32).map($id)
            }
        }

        impl std::ops::Index<$id> for Graph {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$table[id.0 as usize]
            }
        }

        impl std::ops::IndexMut<$id> for Graph {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$table[id.0 as usize]
            }
        }
    };
}

table!(TypeId, Type, types, add_type);
table!(FieldId, Field, fields, add_field);
table!(SectionId, Section, sections, add_section);
table!(EnumId, Enum, enums, add_enum);

impl Graph {
    /// The first field of every graph. It has no name, and its type is the whole configuration.
    pub const ROOT: FieldId = FieldId(0);

    /// The type of the whole configuration.
    pub fn root_type(&self) -> TypeId {
        self[Self::ROOT].ty
    }

    /// The `env_prefix` that the root declares.
    pub fn env_prefix(&self) -> Option<&str> {
        self[self.section_of(self.root_type())?]
            .env_prefix
            .as_deref()
    }

    /// The section that a type is, if it is one.
    pub fn section_of(&self, ty: TypeId) -> Option<SectionId> {
        match self[ty].kind {
            Kind::Section(section) => Some(section),
            _ => None,
        }
    }

    /// The type inside all lists and maps. Rules such as `range` apply to it.
    pub fn innermost(&self, ty: TypeId) -> TypeId {
        match self[ty].kind {
            Kind::List(item) | Kind::Set(item) | Kind::Map(item) => self.innermost(item),
            _ => ty,
        }
    }

    /// Whether a type is a duration, or a list or map of them.
    #[cfg(feature = "schema")]
    pub fn holds_durations(&self, ty: TypeId) -> bool {
        self[self.innermost(ty)].kind == Kind::Number(crate::scalar::Numeric::Duration)
    }

    /// Whether one text can give any value of a type: it is a scalar, or a list, tuple or untagged
    /// enum of such types.
    pub fn is_plain(&self, ty: TypeId) -> bool {
        self.is_plain_within(ty, &mut Vec::new())
    }

    /// `around` holds the enums that the search has entered, since one may hold itself.
    fn is_plain_within(&self, ty: TypeId, around: &mut Vec<EnumId>) -> bool {
        match &self[ty].kind {
            Kind::List(item) | Kind::Set(item) => self.is_plain_within(*item, around),
            Kind::Tuple(items) => items.iter().all(|&item| self.is_plain_within(item, around)),
            Kind::Enum(id) if around.contains(id) => true,
            Kind::Enum(id) if self[*id].tagging == Tagging::Untagged => {
                around.push(*id);
                (self[*id].payloads()).all(|field| self.is_plain_within(self[field].ty, around))
            }
            kind => kind.is_scalar(),
        }
    }

    /// Whether a value of a type is written as declared keys: it is a section or an enum with a tag.
    pub fn has_keys(&self, ty: TypeId) -> bool {
        match self[ty].kind {
            Kind::Section(_) => true,
            Kind::Enum(id) => self[id].tagging.tag().is_some(),
            _ => false,
        }
    }

    /// For a section that may be written as one value: the field that takes that value.
    pub fn shorthand_of(&self, ty: TypeId) -> Option<FieldId> {
        self[self.section_of(ty)?].shorthand
    }

    /// Whether a value of a type may hold fields, each of which has rules of its own.
    pub fn holds_fields(&self, ty: TypeId) -> bool {
        match &self[self.innermost(ty)].kind {
            Kind::Section(_) | Kind::Enum(_) => true,
            Kind::Tuple(items) => items.iter().any(|&item| self.holds_fields(item)),
            _ => false,
        }
    }

    /// Whether a value of the type can hold, at any depth, a section for which `test` is true.
    pub fn holds_section(&self, ty: TypeId, test: &dyn Fn(&Section) -> bool) -> bool {
        let (mut left, mut seen) = (vec![ty], Vec::new());
        while let Some(ty) = left.pop() {
            let kind = &self[self.innermost(ty)].kind;
            if !self.holds_fields(ty) || seen.contains(&kind) {
                continue;
            }
            seen.push(kind);
            match kind {
                Kind::Section(id) if test(&self[*id]) => return true,
                Kind::Section(id) => left.extend(self[*id].fields().map(|field| self[field].ty)),
                Kind::Enum(id) => left.extend(self[*id].payloads().map(|field| self[field].ty)),
                Kind::Tuple(items) => left.extend(items),
                _ => {}
            }
        }
        false
    }

    /// This graph, with the code that reads its root as a Rust type.
    pub fn with_root_codec(mut self, codec: &'static crate::declare::Codec) -> Self {
        let root = self.root_type();
        self[root].codec = Some(codec);
        self
    }

    /// Whether the program's own code may still refuse a value that has passed the declared rules.
    pub fn runs_code(&self, field: FieldId, ty: TypeId) -> bool {
        let has_rule_across_keys =
            |section: &Section| !section.checks.is_empty() || section.has_hooks();
        // A derived field of any kind may have a hand-written `Setting`, which can refuse a value.
        self[field].declaration.is_some()
            || self[ty].codec.is_some()
            || !self[field].rules().checks.is_empty()
            || self
                .section_of(ty)
                .is_some_and(|section| has_rule_across_keys(&self[section]))
    }

    /// The dotted key that some fields spell, from the root down.
    pub fn key_of_path(&self, path: &[FieldId]) -> String {
        path.iter().fold(String::new(), |key, &field| {
            crate::name::join(&key, &self[field].name)
        })
    }

    /// A key by which a program's author can find a field: its first full key, or else its own name.
    pub fn key_of(&self, field: FieldId) -> String {
        let declared = self
            .keys_below(self.root_type())
            .into_iter()
            .find(|declared| declared.field == field);
        declared.map_or_else(|| self[field].ident().into(), |declared| declared.key)
    }

    /// The fields that the identifiers of a typed key lead through, from a section down.
    pub fn follow(&self, mut from: TypeId, idents: &[&str]) -> Option<Vec<FieldId>> {
        let step = |ident: &&str| {
            let mut fields = self[self.section_of(from)?].fields();
            let field = fields.find(|&field| self[field].ident() == *ident)?;
            from = self[field].ty;
            Some(field)
        };
        idents.iter().map(step).collect()
    }
}
