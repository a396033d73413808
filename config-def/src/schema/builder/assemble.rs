//! Turns definitions into a graph.

use super::{EnumDef, KeyDef, KindDef, SchemaBuilder, TypeDef, WrittenRange};
use crate::name;
use crate::report::Problem;
use crate::report::messages::definition::{Flaw, WrongDefinition};
use crate::report::secrecy::Shown;
use crate::scalar::{Numeric, Unit};
use crate::schema::{
    Bounds, EnumId, Field, FieldId, Graph, Kind, Pattern, Section, SectionId, Tagging, Type, TypeId,
};
use std::collections::{HashMap, VecDeque};
use std::ops::Bound;
use std::sync::Arc;

/// A graph that has been made from definitions, with the mistakes that were found so far.
#[derive(Default)]
pub(crate) struct Assembly {
    pub graph: Graph,
    pub problems: Vec<Problem>,
    /// The fields that a `KeyDef` gave, each with the key that problems call it by. The fields of an
    /// appended graph are not among them, since they have been checked before.
    pub fields: Vec<(FieldId, String)>,
    pub(super) sections: Vec<(SectionId, String)>,
    pub(super) enums: Vec<(EnumId, String)>,
}

/// Where a definition stands.
#[derive(Clone, Default)]
struct Site {
    key: String,
    /// The place in `Assembler::enclosing` of the innermost section or enum around it.
    within: Option<usize>,
}

/// A section or an enum that `TypeDef::named` can refer to from inside.
struct Enclosing<'a> {
    name: &'a str,
    kind: Kind,
    outer: Option<usize>,
}

/// A section or an enum that has its id, but not yet its fields.
enum UnfilledDef<'a> {
    Section(SectionId, &'a SchemaBuilder),
    Enum(EnumId, &'a EnumDef),
}

#[derive(Default)]
struct Assembler<'a> {
    done: Assembly,
    enclosing: Vec<Enclosing<'a>>,
    /// The types that a name finds from anywhere.
    shared: HashMap<&'a str, Kind>,
    appended: HashMap<*const Graph, TypeId>,
    unfilled: VecDeque<(UnfilledDef<'a>, Site)>,
}

impl Assembly {
    /// Assembles `root`, in which [`TypeDef::named`] also finds the sections and enums of `shared`.
    /// The graph is safe to walk only if this gives no problems.
    pub fn new(root: &TypeDef, shared: &[(String, TypeDef)]) -> Self {
        let mut assembler = Assembler::default();
        assembler.done.graph.add_field(Field::new("", TypeId(0)));
        for (name, ty) in shared {
            let site = Site {
                key: name.clone(),
                within: None,
            };
            let kind = assembler.kind(ty, &site).kind;
            assembler.shared.insert(name, kind);
        }
        assembler.done.graph[Graph::ROOT].ty = assembler.ty(root, &Site::default());
        while let Some((unfilled, site)) = assembler.unfilled.pop_front() {
            match unfilled {
                UnfilledDef::Section(id, section) => assembler.fill_section(id, section, site),
                UnfilledDef::Enum(id, variants) => assembler.fill_enum(id, variants, site),
            }
        }
        let mut done = assembler.done;
        if let Err((key, flaw)) = done.graph.unfold() {
            done.report(&key, flaw);
            // The later checks would walk this graph without end, so they get no fields to check.
            done.fields.clear();
            done.sections.clear();
            done.enums.clear();
        }
        done
    }

    /// Adds the mistakes that the compiler finds in a derive.
    pub fn check(&mut self) {
        self.report_all(self.misfits());
        self.check_names();
        self.check_flags_and_variables();
        let faults = self.graph.faults.iter().map(|fault| {
            let key = self.graph[fault.field].name.to_string();
            (key, Flaw::Other(Shown::own(&fault.reason)))
        });
        self.report_all(faults.collect());
    }

    pub(super) fn report_all(&mut self, found: Vec<(String, Flaw)>) {
        for (key, flaw) in found {
            self.report(&key, flaw);
        }
    }

    pub fn report(&mut self, key: &str, flaw: Flaw) {
        let key = Shown::brief(key);
        let problem = Problem::of(WrongDefinition {
            key: key.clone(),
            flaw,
        });
        self.problems.push(match key.is_empty() {
            true => problem,
            false => problem.about(&key),
        });
    }
}

impl Graph {
    /// Makes one field the whole configuration, so that a merge looks at nothing else.
    pub fn isolate(&mut self, field: FieldId) {
        let section = self.add_section(Section {
            fields: field.0..field.0 + 1,
            ..Section::default()
        });
        self[Self::ROOT].ty = self.add_type(Type::of(Kind::Section(section)));
    }
}

impl Site {
    fn step(&self, step: &str) -> Self {
        Self {
            key: name::join(&self.key, step),
            within: self.within,
        }
    }
}

impl<'a> Assembler<'a> {
    fn ty(&mut self, def: &'a TypeDef, site: &Site) -> TypeId {
        let mut ty = self.kind(def, site);
        ty.optional |= def.optional;
        ty.secret |= def.secret;
        ty.parses_names |= def.parses_names;
        ty.is_relative |= def.is_relative;
        ty.check_left_out |= def.check_left_out;
        ty.codec = def.codec.or(ty.codec);
        self.done.graph.add_type(ty)
    }

    /// The type, without the `optional` and `secret` of `def` itself.
    fn kind(&mut self, def: &'a TypeDef, site: &Site) -> Type {
        Type::of(match &def.kind {
            KindDef::Simple(kind) => kind.clone(),
            KindDef::List(item) => Kind::List(self.ty(item, &site.step("<n>"))),
            KindDef::Set(item) => Kind::Set(self.ty(item, &site.step("<n>"))),
            KindDef::Map(entry) => Kind::Map(self.ty(entry, &site.step("<name>"))),
            KindDef::Tuple(items) => {
                let item =
                    |(index, item): (usize, _)| self.ty(item, &site.step(&index.to_string()));
                Kind::Tuple(items.iter().enumerate().map(item).collect())
            }
            KindDef::Section(builder) => {
                let id = self.done.graph.add_section(builder.section.clone());
                let unfilled = UnfilledDef::Section(id, builder);
                self.enclose(&builder.section.name, Kind::Section(id), unfilled, site)
            }
            KindDef::Enum(def) => self.enumeration(def, site),
            KindDef::Graph(graph) => {
                let root = self.appended.entry(Arc::as_ptr(graph));
                let root = *root.or_insert_with(|| self.done.graph.append(graph));
                return self.done.graph[root].clone();
            }
            KindDef::Named(name) => self.named(name, site).unwrap_or_else(|| {
                let flaw = Flaw::UnknownType(Shown::brief(name));
                self.done.report(&site.key, flaw);
                Kind::Any
            }),
        })
    }

    fn enumeration(&mut self, def: &'a EnumDef, site: &Site) -> Kind {
        let mut of = def.of.clone();
        of.variants = def.variants.iter().map(|it| it.variant.clone()).collect();
        let id = self.done.graph.add_enum(of);
        let has_data = def.variants.iter().any(|variant| variant.data.is_some());
        let kind = match def.of.tagging {
            Tagging::External if !has_data => Kind::Choice(id),
            _ => Kind::Enum(id),
        };
        self.enclose(&def.name, kind, UnfilledDef::Enum(id, def), site)
    }

    fn enclose(
        &mut self,
        name: &'a str,
        kind: Kind,
        unfilled: UnfilledDef<'a>,
        site: &Site,
    ) -> Kind {
        let inside = Site {
            key: site.key.clone(),
            within: Some(self.enclosing.len()),
        };
        self.enclosing.push(Enclosing {
            name,
            kind: kind.clone(),
            outer: site.within,
        });
        self.unfilled.push_back((unfilled, inside));
        kind
    }

    fn named(&self, name: &str, site: &Site) -> Option<Kind> {
        let places = std::iter::successors(site.within, |&at| self.enclosing[at].outer);
        let mut around = places.map(|at| &self.enclosing[at]);
        let nearest = || Some(&around.find(|it| it.name == name)?.kind);
        self.shared.get(name).or_else(nearest).cloned()
    }

    fn fill_section(&mut self, id: SectionId, builder: &'a SchemaBuilder, site: Site) {
        // Appending a graph adds fields, so all types are made before the first field is added.
        let typed = builder.keys.iter().map(|key| {
            let site = site.step(key.name.as_deref().unwrap_or_default());
            (key, self.ty(&key.ty, &site), site.key)
        });
        let typed: Vec<_> = typed.collect();
        let start = self.done.graph.fields().len() as u32;
        for (def, ty, key) in typed {
            self.field(def, ty, key);
        }
        let graph = &mut self.done.graph;
        graph[id].fields = start..graph.fields().len() as u32;
        if let Some(name) = &builder.shorthand {
            let is_named = |&field: &FieldId| !name.is_empty() && graph[field].name == **name;
            graph[id].shorthand = graph[id].fields().find(is_named);
            if graph[id].shorthand.is_none() {
                let flaw = Flaw::NoSuchKey("shorthand", Shown::brief(name));
                self.done.report(&site.key, flaw);
            }
        }
        self.done.sections.push((id, site.key));
    }

    fn fill_enum(&mut self, id: EnumId, def: &'a EnumDef, site: Site) {
        for (index, variant) in def.variants.iter().enumerate() {
            let Some(data) = &variant.data else { continue };
            let site = site.step(match &def.of.tagging {
                Tagging::External => &variant.variant.name,
                Tagging::Adjacent { content, .. } => content,
                Tagging::Internal { .. } | Tagging::Untagged => "",
            });
            let ty = self.ty(&data.ty, &site);
            self.done.graph[id].variants[index].payload = Some(self.field(data, ty, site.key));
        }
        self.done.enums.push((id, site.key));
    }

    fn field(&mut self, def: &KeyDef, ty: TypeId, key: String) -> FieldId {
        let graph = &self.done.graph;
        let name = def.name.clone().unwrap_or_default();
        let mut flaws = Vec::new();
        let aliases = def.attributes.aliases.iter().map(|alias| &*alias.name);
        for name in def.name.as_deref().into_iter().chain(aliases) {
            if name::words(name).next().is_none() {
                flaws.push(Flaw::EmptyName);
            }
        }
        let kind = &graph[graph.innermost(ty)].kind;
        let unit = unit(def, kind).map_err(|flaw| flaws.push(flaw));
        let mut rules = def.rules.clone();
        match (&def.range, kind, unit) {
            (Some(range), Kind::Number(numeric), Ok(unit)) => {
                let bounds = bounds("range", range, *numeric, unit);
                rules.range = bounds.map_err(|flaw| flaws.push(flaw)).ok();
            }
            (Some(_), _, Ok(_)) => {
                flaws.push(Flaw::Misfit("range", "numbers, durations and sizes"))
            }
            _ => {}
        }
        if let Some(length) = &def.length {
            let bounds = bounds("length", length, Numeric::COUNT, None);
            rules.length = bounds.map_err(|flaw| flaws.push(flaw)).ok();
        }
        if let Some(pattern) = &def.pattern {
            let wrong = |reason| flaws.push(Flaw::Other(Shown::brief(reason)));
            rules.pattern = Pattern::new(pattern.clone().into()).map_err(wrong).ok();
        }
        for name in &def.exclude {
            let Kind::Choice(id) = kind else {
                flaws.push(Flaw::Misfit("exclude", "enums without data"));
                break;
            };
            match graph[*id].find(name, true) {
                Some(index) => rules.exclude.push(index),
                None => flaws.push(Flaw::NoSuchVariant(Shown::brief(name))),
            }
        }
        let mut attributes = def.attributes.clone();
        if let (None, Some(section)) = (&def.name, graph.section_of(ty)) {
            attributes
                .label
                .get_or_insert_with(|| graph[section].name.clone());
        }
        let id = self.done.graph.add_field(Field {
            doc: def.doc.clone().into(),
            default: def.default.clone(),
            unit: unit.ok().flatten(),
            rules: Some(rules),
            attributes: Some(attributes),
            ..Field::new(name, ty)
        });
        for flaw in flaws {
            self.done.report(&key, flaw);
        }
        self.done.fields.push((id, key));
        id
    }
}

/// The unit of a number that is written without one, for a key whose innermost type is of this kind.
fn unit(def: &KeyDef, kind: &Kind) -> Result<Option<Unit>, Flaw> {
    match (kind, &def.attributes.unit) {
        (Kind::Number(numeric @ (Numeric::Duration | Numeric::Size)), Some(name)) => {
            let unit = Unit::named(*numeric, name).map(Some);
            unit.ok_or_else(|| Flaw::UnknownUnit(Shown::brief(name), *numeric))
        }
        (_, Some(_)) => Err(Flaw::Misfit("unit", "durations and sizes")),
        (Kind::Number(Numeric::Duration), None) => Ok(def.name.as_deref().and_then(Unit::of_key)),
        (_, None) => Ok(None),
    }
}

fn bounds(
    rule: &'static str,
    range: &WrittenRange,
    numeric: Numeric,
    unit: Option<Unit>,
) -> Result<Bounds, Flaw> {
    if matches!(range[0], Bound::Excluded(_)) {
        return Err(Flaw::ExcludedStart(rule));
    }
    let ends = range.each_ref().map(|bound| match bound {
        Bound::Included(text) | Bound::Excluded(text) => Some(&**text),
        Bound::Unbounded => None,
    });
    let end_included = matches!(range[1], Bound::Included(_));
    Bounds::parse(ends, end_included, numeric, unit).map_err(|why| Flaw::WrongBound(rule, why))
}
