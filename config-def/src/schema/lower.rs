//! Turns the derive's `const` declarations into a graph.

use super::{
    Alias, Attributes, Bounds, Check, CheckCode, DeclarationFault, DefaultValue, Enum, EnumId,
    Field, FieldId, Graph, Kind, Pattern, Removed, Rules, Section, SectionId, Str, Tagging, Type,
    TypeId, Variant,
};
use crate::declare;
use crate::scalar::{Numeric, Unit};
use std::collections::VecDeque;
use std::sync::{Arc, PoisonError, RwLock};

/// A section or an enum that has its id, but not yet its fields.
enum Unfilled {
    Section(SectionId, &'static declare::Section),
    Enum(EnumId, &'static [declare::Variant]),
}

#[derive(Default)]
struct Lowering {
    graph: Graph,
    /// The structs and the enums with data so far, by their Rust types.
    declared: Vec<(std::any::TypeId, Kind)>,
    /// The enums without data so far, by the addresses of their variants. They hold no other type,
    /// so it does no harm if one of them is lowered twice.
    choices: Vec<(*const [declare::Variant], EnumId)>,
    unfilled: VecDeque<Unfilled>,
    /// The enums that have a variant for null, each with the number of variants before it.
    with_null: Vec<(EnumId, usize)>,
}

impl Graph {
    /// The graph of a Rust type. It is built on first use, and then shared.
    pub fn of(id: std::any::TypeId, shape: &declare::Shape) -> Arc<Self> {
        // A `static` in a generic impl is shared by all its instances, so the graphs live here.
        static GRAPHS: RwLock<Vec<(std::any::TypeId, Arc<Graph>)>> = RwLock::new(Vec::new());
        let known = GRAPHS.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, graph)) = known.iter().find(|(known, _)| *known == id) {
            return Arc::clone(graph);
        }
        drop(known);
        let graph = Arc::new(Lowering::run(shape));
        GRAPHS
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .push((id, Arc::clone(&graph)));
        graph
    }
}

impl Enum {
    /// An enum with the declared variants, which have no data yet.
    pub fn of_choices(choices: declare::Choices) -> Self {
        let derived = |variant: &declare::Variant| Variant {
            name: variant.name.into(),
            aliases: texts(variant.aliases),
            doc: variant.doc.into(),
            deprecated: variant.deprecated.map(Str::from),
            takes_other_names: variant.takes_other_names,
            is_serde: variant.is_serde,
            payload: None,
        };
        match choices {
            declare::Choices::Derived(variants) => Self {
                variants: variants.iter().map(derived).collect(),
                ..Self::default()
            },
            declare::Choices::Strum { names, index_of } => Self {
                variants: texts(names)
                    .into_iter()
                    .map(|name| Variant {
                        name,
                        ..Variant::default()
                    })
                    .collect(),
                strum: Some(index_of),
                ..Self::default()
            },
        }
    }
}

fn texts(declared: &'static [&'static str]) -> Vec<Str> {
    declared.iter().copied().map(Str::from).collect()
}

impl Lowering {
    fn run(shape: &declare::Shape) -> Graph {
        let mut this = Self::default();
        let root = this.ty(shape);
        this.graph.add_field(Field::new("", root));
        // Lowering a type adds no fields, so the fields of each section end up next to each other.
        while let Some(unfilled) = this.unfilled.pop_front() {
            match unfilled {
                Unfilled::Section(id, declared) => this.fill_section(id, declared),
                Unfilled::Enum(id, declared) => this.fill_enum(id, declared),
            }
        }
        this.settle_flattened_options();
        this.settle_nulls();
        this.graph
    }

    /// Serde gives a null to the first variant that takes it. Where that may be one with data, a null
    /// stays an error.
    fn settle_nulls(&mut self) {
        for &(id, before) in &self.with_null {
            let graph = &self.graph;
            let may_take_null = |data: FieldId| match &graph[graph[data].ty] {
                Type {
                    kind: Kind::Enum(inner),
                    optional: false,
                    ..
                } => graph[*inner].tagging == Tagging::Untagged,
                ty => ty.optional || ty.kind.is_open(),
            };
            let is_shadowed = graph[id].payloads().take(before).any(may_take_null);
            self.graph[id].takes_null = !is_shadowed;
        }
    }

    /// Serde makes a flattened `Option` `Some` whenever the type inside it can be read, so one that
    /// needs no key is always there.
    fn settle_flattened_options(&mut self) {
        for section in self.graph.sections() {
            for field in self.graph[section].fields() {
                let (own, ty) = (&self.graph[field], self.graph[field].ty);
                if own.is_flattened()
                    && own.attributes().default_is_fallback
                    && self.graph[ty].optional
                    && self.needs_no_key(ty)
                {
                    self.graph[field]
                        .attributes
                        .get_or_insert_default()
                        .is_always_some = true;
                    self.graph[ty].optional = false;
                }
            }
        }
    }

    /// Whether serde reads a flattened type from an empty table.
    fn needs_no_key(&self, ty: TypeId) -> bool {
        let graph = &self.graph;
        let may_be_absent = |field: &Field| {
            field.default.is_some()
                || graph[field.ty].optional
                || (field.is_flattened() && self.needs_no_key(field.ty))
        };
        match graph[ty].kind {
            Kind::Section(id) => graph[id].fields().all(|field| may_be_absent(&graph[field])),
            Kind::Map(_) => true,
            _ => false,
        }
    }

    fn ty(&mut self, shape: &declare::Shape) -> TypeId {
        let kind = match shape.kind {
            declare::Kind::Bool => Kind::Bool,
            declare::Kind::Number(numeric) => Kind::Number(numeric),
            declare::Kind::Text => Kind::Text,
            declare::Kind::Char => Kind::Char,
            declare::Kind::Path => Kind::Path,
            declare::Kind::Address(address) => Kind::Address(address),
            declare::Kind::Parsed(name) => Kind::Parsed(name.into()),
            declare::Kind::Enum(declare::Choices::Derived(variants)) => {
                Kind::Choice(self.choices(variants))
            }
            declare::Kind::Enum(strum) => {
                Kind::Choice(self.graph.add_enum(Enum::of_choices(strum)))
            }
            declare::Kind::List(item) => Kind::List(self.ty(item)),
            declare::Kind::Set(item) => Kind::Set(self.ty(item)),
            declare::Kind::Tuple(items) => {
                Kind::Tuple(items.iter().map(|item| self.ty(item)).collect())
            }
            declare::Kind::Map(item, _) => Kind::Map(self.ty(item)),
            declare::Kind::Section(lazy) => {
                self.once(lazy, |this, section| Kind::Section(this.section(section)))
            }
            declare::Kind::Union(lazy) => self.once(lazy, |this, union| {
                let id = this.enumeration(tagging(union.tagging), union.variants);
                this.graph[id].rust_type = Some(union.id);
                this.with_null
                    .extend(union.null_after.map(|before| (id, before)));
                Kind::Enum(id)
            }),
            declare::Kind::Any => Kind::Any,
            declare::Kind::Deferred => Kind::Deferred,
            declare::Kind::Serde => Kind::Serde,
        };
        self.graph.add_type(Type {
            kind,
            optional: shape.optional,
            secret: shape.secret,
            has_check: shape.has_check,
            is_relative: shape.is_relative,
            check_left_out: false,
            parses_names: matches!(shape.kind, declare::Kind::Map(_, name) if *name != std::any::TypeId::of::<String>()),
            has_integer_names: matches!(shape.kind, declare::Kind::Map(_, name) if is_integer(name)),
            codec: None,
        })
    }

    /// Lowers a struct or enum when it is first met, and gives the same kind from then on.
    fn once<T>(&mut self, lazy: declare::Lazy<T>, add: fn(&mut Self, &'static T) -> Kind) -> Kind {
        if let Some((_, kind)) = self.declared.iter().find(|(id, _)| *id == lazy.id) {
            return kind.clone();
        }
        let kind = add(self, lazy.get());
        self.declared.push((lazy.id, kind.clone()));
        kind
    }

    fn choices(&mut self, declared: &'static [declare::Variant]) -> EnumId {
        let mut known = self.choices.iter();
        if let Some(&(_, id)) = known.find(|(known, _)| std::ptr::eq(*known, declared)) {
            return id;
        }
        let id = self.enumeration(Tagging::External, declared);
        self.choices.push((declared, id));
        id
    }

    fn section(&mut self, declared: &'static declare::Section) -> SectionId {
        let removed = |removed: &declare::Removed| Removed {
            key: removed.key.into(),
            advice: removed.advice.into(),
        };
        let id = self.graph.add_section(Section {
            name: declared.ident.into(),
            doc: declared.doc.into(),
            env_prefix: declared.env_prefix.map(Str::from),
            dotted: declared.dotted,
            serde_ignores_unknown_keys: declared.serde_ignores_unknown_keys,
            removed: declared.removed.iter().map(removed).collect(),
            declaration: Some(declared),
            ..Section::default()
        });
        self.unfilled.push_back(Unfilled::Section(id, declared));
        id
    }

    fn enumeration(&mut self, tagging: Tagging, declared: &'static [declare::Variant]) -> EnumId {
        let id = self.graph.add_enum(Enum {
            tagging,
            ..Enum::of_choices(declare::Choices::Derived(declared))
        });
        self.unfilled.push_back(Unfilled::Enum(id, declared));
        id
    }

    fn fill_section(&mut self, id: SectionId, declared: &'static declare::Section) {
        let start = self.graph.fields().len() as u32;
        for field in declared.fields {
            let added = self.field(field, declared.fields);
            let faults = declared.late_check.iter().flat_map(|check| check(field));
            self.graph
                .faults
                .extend(faults.map(|reason| DeclarationFault {
                    field: added,
                    reason: reason.into(),
                }));
        }
        self.graph[id].fields = start..self.graph.fields().len() as u32;
        self.graph[id].shorthand = (declared.shorthand).map(|place| FieldId(start + place as u32));
        // The compiler has compared the names of every section that is not generic.
        if declared.late_check.is_some() {
            let reason = "Another key has this name, but for case or separators. Rename one.";
            let colliding = self.graph.colliding_fields(id).into_iter();
            self.graph
                .faults
                .extend(colliding.map(|field| DeclarationFault {
                    field,
                    reason: reason.into(),
                }));
        }
    }

    fn fill_enum(&mut self, id: EnumId, declared: &'static [declare::Variant]) {
        for (index, variant) in declared.iter().enumerate() {
            self.graph[id].variants[index].payload = match variant.payload {
                declare::Payload::Unit => None,
                declare::Payload::Value(field) => Some(self.field(field, &[])),
                declare::Payload::Fields(section) => {
                    let kind = Kind::Section(self.section(section));
                    let ty = self.graph.add_type(Type::of(kind));
                    Some(self.graph.add_field(Field::new("", ty)))
                }
            };
        }
    }

    fn field(
        &mut self,
        declared: &'static declare::Field,
        siblings: &'static [declare::Field],
    ) -> FieldId {
        let ty = self.ty(&declared.codec.shape);
        let unit = match (
            &self.graph[self.graph.innermost(ty)].kind,
            declared.extra().unit,
        ) {
            (Kind::Number(numeric), Some(unit)) => Unit::named(*numeric, unit),
            (Kind::Number(Numeric::Duration), None) => Unit::of_key(declared.name),
            _ => None,
        };
        let id = self.graph.add_field(Field {
            doc: declared.doc.into(),
            default: match declared.default {
                declare::DefaultValue::None => None,
                declare::DefaultValue::Literal(_) => {
                    declared.written_default().map(DefaultValue::Literal)
                }
                declare::DefaultValue::Expression(_) => Some(DefaultValue::Computed),
            },
            unit,
            attributes: attributes(declared, siblings),
            declaration: Some(declared),
            ..Field::new(declared.name, ty)
        });
        if let Some(rules) = declared.rules {
            self.graph[id].rules = Some(Box::new(self.rules(id, rules)));
        }
        id
    }

    fn rules(&mut self, field: FieldId, declared: &'static declare::Rules) -> Rules {
        let kind = self.graph[self.graph.innermost(self.graph[field].ty)]
            .kind
            .clone();
        let range = match (&declared.range, &kind) {
            (Some(range), Kind::Number(numeric)) => self.bounds(field, "range", range, *numeric),
            _ => None,
        };
        let length = declared
            .length
            .as_ref()
            .and_then(|length| self.bounds(field, "length", length, Numeric::COUNT));
        let pattern = declared.pattern.and_then(|pattern| {
            Pattern::new(pattern.into())
                .map_err(|reason| self.graph.faults.push(DeclarationFault { field, reason }))
                .ok()
        });
        let excluded = |bound: &declare::Bound| match kind {
            Kind::Choice(id) => self.graph[id].find(&bound.text(), true),
            _ => None,
        };
        let check = |check: &declare::Check| Check {
            description: check.describe.map(|describe| describe().into()),
            code: CheckCode::Typed(check.run),
        };
        Rules {
            range,
            length,
            one_of: texts(declared.one_of),
            ignore_case: declared.ignore_case,
            pattern,
            exclude: declared.exclude.iter().filter_map(excluded).collect(),
            checks: declared.checks.iter().map(check).collect(),
        }
    }

    fn bounds(
        &mut self,
        field: FieldId,
        rule: &str,
        range: &declare::Range,
        numeric: Numeric,
    ) -> Option<Bounds> {
        let ends = [range.start, range.end].map(|bound| bound.map(declare::Bound::text));
        let unit = self.graph[field].unit.filter(|_| numeric != Numeric::COUNT);
        Bounds::parse(
            ends.each_ref().map(Option::as_deref),
            range.end_included,
            numeric,
            unit,
        )
        .map_err(|why| {
            let reason = format!("Its {rule} has a wrong bound. {why}").into();
            self.graph.faults.push(DeclarationFault { field, reason });
        })
        .ok()
    }
}

fn tagging(declared: declare::Tagging) -> Tagging {
    match declared {
        declare::Tagging::External => Tagging::External,
        declare::Tagging::Internal { tag } => Tagging::Internal { tag: tag.into() },
        declare::Tagging::Adjacent { tag, content } => Tagging::Adjacent {
            tag: tag.into(),
            content: content.into(),
        },
        declare::Tagging::Untagged => Tagging::Untagged,
    }
}

fn attributes(field: &declare::Field, siblings: &[declare::Field]) -> Option<Box<Attributes>> {
    let declared = field.extra?;
    let text = |text: Option<&'static str>| text.map(Str::from);
    let alias = |alias: &declare::Alias| Alias {
        name: alias.name.into(),
        deprecated: alias.deprecated,
    };
    let name_of = |ident: &&str| {
        siblings
            .iter()
            .find(|field| field.ident == *ident)
            .map(|field| field.name.into())
    };
    Some(Box::new(Attributes {
        aliases: declared.aliases.iter().map(alias).collect(),
        deprecated: text(declared.deprecated),
        always_env: declared.always_env,
        variables: texts(declared.variables),
        unit: text(declared.unit),
        none: text(declared.none),
        secret: declared.secret,
        merge: declared.merge,
        default_is_fallback: declared.default_is_fallback,
        keeps_references: declared.keeps_references,
        trusted: declared.trusted,
        restart: declared.restart,
        importance: declared.importance,
        group: text(declared.group),
        order: declared.order,
        width: declared.width,
        display_name: text(declared.display_name),
        internal: declared.internal,
        since: text(declared.since),
        example: field.written_example().map(DefaultValue::Literal),
        default_doc: text(declared.default_doc),
        dependents: declared.dependents.iter().filter_map(name_of).collect(),
        flags: texts(declared.flags),
        short: declared.short,
        bare: text(declared.bare),
        count: declared.count,
        ..Attributes::default()
    }))
}

fn is_integer(rust_type: &std::any::TypeId) -> bool {
    macro_rules! ids {
        ($($integer:ty)*) => { [$(std::any::TypeId::of::<$integer>()),*] };
    }
    ids!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize).contains(rust_type)
}
