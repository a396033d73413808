//! Makes sure that every walk over a graph ends, and soon.
//!
//! The compiler does this for a derive. A few lines of an imported file, though, can describe a section
//! that always holds itself, or sections that share each other until they have billions of keys.

use crate::limits;
use crate::name;
use crate::report::messages::definition::Flaw;
use crate::schema::{DefaultValue, Field, FieldId, Graph, Kind, Tagging, TypeId};

/// Counts of the steps on the way from the root to a type.
#[derive(Clone, Copy)]
struct Way {
    depth: usize,
    /// How many steps lead to something that need not be there.
    optional_steps: usize,
    /// How many steps use up a part of the written key.
    named_steps: usize,
    /// In how many ways the key can be spelled with aliases.
    spellings: usize,
}

struct Unfolding<'a> {
    graph: &'a Graph,
    key: String,
    /// The sections and enums on the way, each with the way to it.
    around: Vec<(&'a Kind, Way)>,
    keys_left: usize,
    bytes_left: usize,
}

impl Graph {
    /// Follows every way from the root until it comes to a type for the second time. The error has
    /// the key at which that failed.
    pub(super) fn unfold(&self) -> Result<(), (String, Flaw)> {
        let mut unfolding = Unfolding {
            graph: self,
            key: String::new(),
            around: Vec::new(),
            keys_left: limits::SCHEMA_KEYS,
            bytes_left: limits::FILE_BYTES,
        };
        let start = Way {
            depth: 0,
            optional_steps: 0,
            named_steps: 0,
            spellings: 1,
        };
        (unfolding.field(Self::ROOT, start)).map_err(|flaw| match flaw {
            Flaw::HoldsItself => (unfolding.key, flaw),
            _ => (String::new(), flaw),
        })
    }
}

impl Way {
    fn optional(mut self) -> Self {
        self.optional_steps += 1;
        self
    }

    fn named(mut self) -> Self {
        self.named_steps += 1;
        self
    }
}

impl Unfolding<'_> {
    fn field(&mut self, id: FieldId, mut way: Way) -> Result<(), Flaw> {
        let (field, length) = (&self.graph[id], self.key.len());
        name::extend(&mut self.key, &field.name);
        // The index of a section numbers the names of a field in 16 bits.
        let names = u16::try_from(field.names().count()).map_err(|_| Flaw::TooLarge)?;
        way.spellings = way.spellings.saturating_mul(names.into());
        let bytes = way.spellings.saturating_mul(self.key.len());
        self.spend(way.spellings, bytes.saturating_add(text_bytes(field)))?;
        self.ty(
            field.ty,
            if field.name.is_empty() {
                way
            } else {
                way.named()
            },
        )?;
        self.key.truncate(length);
        Ok(())
    }

    fn ty(&mut self, id: TypeId, mut way: Way) -> Result<(), Flaw> {
        let ty = &self.graph[id];
        way.depth += 1;
        way.optional_steps += usize::from(ty.optional);
        if way.depth > limits::SCHEMA_DEPTH {
            return Err(Flaw::TooDeep);
        }
        if let Some((_, first)) = self.around.iter().find(|(kind, _)| **kind == ty.kind) {
            let ends =
                first.optional_steps < way.optional_steps && first.named_steps < way.named_steps;
            return if ends { Ok(()) } else { Err(Flaw::HoldsItself) };
        }
        match &ty.kind {
            Kind::List(item) | Kind::Set(item) | Kind::Map(item) => {
                self.ty(*item, way.optional().named())?;
            }
            Kind::Tuple(items) => {
                self.spend(items.len(), 0)?;
                (items.iter()).try_for_each(|&item| self.ty(item, way.named()))?;
            }
            Kind::Section(section) => {
                let section = &self.graph[*section];
                self.spend(0, section.doc.len())?;
                self.around.push((&ty.kind, way));
                (section.fields()).try_for_each(|field| self.field(field, way))?;
                self.around.pop();
            }
            Kind::Choice(id) | Kind::Enum(id) => {
                let of = &self.graph[*id];
                let texts = (of.variants.iter()).flat_map(|it| it.names().chain([&*it.doc]));
                self.spend(0, texts.map(|text| text.len() + 1).sum())?;
                self.around.push((&ty.kind, way));
                let way = match of.tagging {
                    Tagging::External | Tagging::Adjacent { .. } => way.optional().named(),
                    Tagging::Internal { .. } | Tagging::Untagged => way.optional(),
                };
                of.payloads().try_for_each(|data| self.field(data, way))?;
                self.around.pop();
            }
            _ => {}
        }
        Ok(())
    }

    fn spend(&mut self, keys: usize, bytes: usize) -> Result<(), Flaw> {
        self.keys_left = self.keys_left.checked_sub(keys).ok_or(Flaw::TooLarge)?;
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(Flaw::TooLarge)?;
        Ok(())
    }
}

/// About how much text the docs hold for each place where a field stands.
fn text_bytes(field: &Field) -> usize {
    let (own, rules) = (field.attributes(), field.rules());
    let values = [&field.default, &own.example].map(|value| match value {
        Some(DefaultValue::Literal(written)) => written.text_length(),
        _ => 0,
    });
    let notes = [
        &own.deprecated,
        &own.group,
        &own.display_name,
        &own.since,
        &own.default_doc,
    ];
    let texts = (notes.into_iter().flatten())
        .chain(
            [&rules.one_of, &own.variables, &own.flags, &own.dependents]
                .into_iter()
                .flatten(),
        )
        .chain(own.aliases.iter().map(|alias| &alias.name))
        .chain(rules.checks.iter().flat_map(|check| &check.description))
        .chain(rules.pattern.iter().map(|pattern| &pattern.text))
        .chain([&field.doc]);
    texts.map(|text| text.len() + 1).chain(values).sum()
}
