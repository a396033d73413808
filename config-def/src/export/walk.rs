//! Lists the keys of a plan.

use super::key::{ANY_ENTRY, ANY_ITEM, Alias, KeyInfo, Place};
use super::preset::Preset;
use super::valid::takes_the_rest;
use crate::declare::{Union, Written};
use crate::name;
use crate::plan::{Body, Node, NodeId, Plan, ROOT, Step};

/// What a loader adds to a struct's own declarations.
pub(crate) struct Context {
    pub env_prefix: Option<String>,
    /// A tool's defaults, as raw text. The last one for a node wins.
    pub defaults: Vec<(NodeId, String)>,
    /// Every flag, with its dashes.
    pub flags: Vec<(NodeId, String)>,
}

impl Context {
    /// The context of a struct that no loader has changed.
    pub fn of(plan: &Plan) -> Self {
        Self {
            env_prefix: plan.env_prefix().map(String::from),
            defaults: Vec::new(),
            flags: plan.flags(),
        }
    }
}

/// A nested section that has something to say of itself.
pub(crate) struct SectionInfo {
    pub name: String,
    pub doc: &'static str,
    pub optional: bool,
    /// The place in the schema of its first key.
    pub first_key: usize,
}

/// The keys and sections of a plan, in declared order.
pub(crate) struct Listing {
    pub plan: &'static Plan,
    pub keys: Vec<KeyInfo>,
    pub sections: Vec<SectionInfo>,
}

/// Where the walk stands.
#[derive(Clone, Default)]
struct Position<'a> {
    key: String,
    aliases: Vec<Alias>,
    dependents: Vec<String>,
    place: Place,
    /// The default that a section or variant above gives to this node.
    default: Option<&'a Written>,
}

struct Walk<'a> {
    listing: Listing,
    context: &'a Context,
}

impl Listing {
    pub fn new(plan: &'static Plan, context: &Context) -> Self {
        let listing = Self {
            plan,
            keys: Vec::new(),
            sections: Vec::new(),
        };
        let mut walk = Walk { listing, context };
        walk.visit(ROOT, Position::default());
        walk.listing
    }
}

impl Walk<'_> {
    fn visit(&mut self, id: NodeId, at: Position<'_>) {
        let plan = self.listing.plan;
        let node = &plan[id];
        let own_default = node.field.and_then(|field| field.written_default());
        let at = Position {
            default: at.default.or(own_default.as_ref()),
            ..at
        };
        match &node.body {
            Body::Section(_) => self.visit_section(id, at),
            Body::Union(union, variants) => self.visit_union(id, union, variants, &at),
            Body::List(item) => self.visit_collection(id, *item, ANY_ITEM, &at),
            Body::Map(entry) => self.visit_collection(id, *entry, ANY_ENTRY, &at),
            Body::Leaf | Body::Any(_) => _ = self.add(id, &at),
        }
    }

    fn visit_section(&mut self, id: NodeId, mut at: Position<'_>) {
        let plan = self.listing.plan;
        let node = &plan[id];
        let values = match at.default {
            Some(Written::Section(_, values) | Written::Variant(_, _, values)) => values.as_slice(),
            _ => &[],
        };
        let optional = node.shape.optional && values.is_empty();
        if optional {
            let unnamed = node.field.map_or("", |field| field.ident);
            let name = if node.is_flattened() {
                unnamed
            } else {
                &at.key
            };
            at.place.within = Some(name.into());
        }
        if matches!(node.step, Step::Field) && !node.is_flattened() && !at.place.internal {
            self.listing.sections.push(SectionInfo {
                name: at.key.clone(),
                doc: doc_of(node),
                optional,
                first_key: self.listing.keys.len(),
            });
        }
        for (index, child) in plan.children(id).enumerate() {
            let dependents = plan[child].extra.dependents.iter();
            let dependents = dependents.filter_map(|ident| plan.follow(id, &[ident]));
            let below = Position {
                default: values.get(index),
                dependents: dependents
                    .map(|d| name::join(&at.key, plan[d].name()))
                    .collect(),
                ..at.enter_field(plan, child)
            };
            self.visit(child, below);
        }
    }

    fn visit_collection(&mut self, id: NodeId, item: NodeId, step: &str, at: &Position<'_>) {
        let plan = self.listing.plan;
        let mut inside = at.enter(step);
        let has_keys = has_declared_keys(plan, item);
        if takes_the_rest(plan, id) {
            // It has no key of its own, so any entry stands for it.
            inside.place.holder = Some(self.add(id, &inside));
        } else if plan[id].field.is_some() || !has_keys {
            inside.place.holder = Some(self.add(id, at));
        }
        if has_keys {
            inside.place.within = Some(inside.key.clone());
            self.visit(item, inside);
        }
    }

    fn visit_union(
        &mut self,
        id: NodeId,
        union: &'static Union,
        variants: &[NodeId],
        at: &Position<'_>,
    ) {
        let plan = self.listing.plan;
        let picker = Position {
            default: at.default,
            dependents: at.dependents.clone(),
            ..at.enter(union.tag().unwrap_or(""))
        };
        let holder = self.add(id, &picker);
        for (index, (&scope, variant)) in variants.iter().zip(union.variants).enumerate() {
            if !has_declared_keys(plan, scope) && !takes_the_rest(plan, scope) {
                continue;
            }
            let mut inside = at.enter("");
            inside.default = match at.default {
                Some(whole @ Written::Variant(_, picked, values)) if *picked == index => {
                    match plan[scope].field {
                        Some(_) => values.first(),
                        None => Some(whole),
                    }
                }
                _ => None,
            };
            inside.place.holder = Some(holder);
            inside.place.within = Some(variant.name.into());
            inside.place.variant = Some((picker.key.clone(), variant.name));
            inside.place.deprecated = variant.deprecated.or(at.place.deprecated);
            self.visit(scope, inside);
        }
    }

    /// Adds a key, and gives its place in the schema.
    fn add(&mut self, id: NodeId, at: &Position<'_>) -> usize {
        let (plan, context) = (self.listing.plan, self.context);
        let node = &plan[id];
        let of_tool = context.defaults.iter().rfind(|(node, _)| *node == id);
        let of_tool = of_tool.map(|(_, text)| Written::Text(text.clone().into()));
        let default = of_tool.as_ref().or(at.default);
        let takes_the_rest = takes_the_rest(plan, id);
        let written_as = match node.body {
            Body::Map(entry) if !takes_the_rest && !has_declared_keys(plan, entry) => {
                Some(name::join(&at.key, ANY_ENTRY))
            }
            Body::Map(item) | Body::List(item) if has_declared_keys(plan, item) => None,
            _ => Some(at.key.clone()),
        };
        let prefix = context.env_prefix.as_deref();
        let flags = context.flags.iter().filter(|(node, _)| *node == id);
        self.listing.keys.push(KeyInfo {
            plan,
            id,
            name: at.key.clone(),
            place: at.place.clone(),
            default: Preset::new(plan, id, default.unwrap_or(&Written::Null)),
            needs_value: default.is_none() && !node.shape.optional && !takes_the_rest,
            variables: written_as.map_or(Vec::new(), |key| plan.variables_of(id, &key, prefix)),
            flags: flags.map(|(_, flag)| flag.clone()).collect(),
            aliases: at.aliases.clone(),
            dependents: at.dependents.clone(),
        });
        self.listing.keys.len() - 1
    }
}

impl Position<'_> {
    /// The position one step further on, with no default.
    fn enter(&self, step: &str) -> Position<'static> {
        let respelled = |alias: &Alias| Alias {
            key: name::join(&alias.key, step),
            deprecated: alias.deprecated,
        };
        Position {
            key: name::join(&self.key, step),
            aliases: self.aliases.iter().map(respelled).collect(),
            dependents: Vec::new(),
            place: self.place.clone(),
            default: None,
        }
    }

    fn enter_field(&self, plan: &Plan, id: NodeId) -> Position<'static> {
        let extra = plan[id].extra;
        let mut below = self.enter(plan[id].name());
        below
            .aliases
            .extend(extra.aliases.iter().map(|alias| Alias {
                key: name::join(&self.key, alias.name),
                deprecated: alias.deprecated,
            }));
        let place = &mut below.place;
        place.group = extra.group.or(place.group);
        place.importance = extra.importance.or(place.importance);
        place.deprecated = extra.deprecated.or(place.deprecated);
        place.internal |= extra.internal;
        place.restart |= extra.restart;
        below
    }
}

/// The docs of a field. A section with none has those of its struct.
pub(super) fn doc_of(node: &Node) -> &'static str {
    match node.field.map_or("", |field| field.doc) {
        "" => node.section().map_or("", |section| section.doc),
        doc => doc,
    }
}

/// Whether a struct or a tag declares keys somewhere in a node.
pub(super) fn has_declared_keys(plan: &Plan, id: NodeId) -> bool {
    match &plan[id].body {
        Body::Leaf | Body::Any(_) => false,
        Body::Section(section) => section.is_some(),
        Body::Union(union, _) if union.tag().is_some() => true,
        _ => (plan.scopes(id).iter()).any(|&scope| has_declared_keys(plan, scope)),
    }
}
