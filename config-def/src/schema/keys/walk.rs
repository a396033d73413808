//! Lists the keys of a graph.
//!
//! A type that holds itself is listed once, and a key says where it comes again. Types that share
//! sections can have exponentially many keys, so beyond a limit every type is listed only once.

use super::place::ListingPlace;
use super::{ANY_ENTRY, ANY_ITEM, KeyInfo, ListedPart, Listing, SectionPresence};
use crate::declare::Written;
use crate::name;
use crate::schema::{
    EnumId, Graph, Json, Kind, LoaderFacts, Preset, SectionId, ShownDefault, Tagging, TypeId,
};
use std::collections::HashMap;
use std::sync::Arc;

/// The most fields that a listing visits, beyond those that the graph has, before it starts again and
/// lists every type once.
const MOST_REPEATED_FIELDS: usize = 10_000;

/// From this depth on, no type is listed twice, not even one that is flattened into itself.
const DEEPEST: usize = 200;

struct Lister<'a> {
    graph: &'a Arc<Graph>,
    facts: &'a LoaderFacts,
    flags: &'a HashMap<String, Vec<String>>,
    keys: Vec<KeyInfo>,
    /// The sections and enums that are not listed again, each with its key: those around the walk, and
    /// those that lead back to one of these.
    listed: Vec<(Kind, String)>,
    /// The lowest index in `listed` of a type that occurs again inside the current one.
    earliest_repeat: usize,
    /// How many more fields the walk may visit. It is `None` when every type is listed only once.
    fields_left: Option<usize>,
}

impl Listing {
    pub fn new(graph: &Arc<Graph>, facts: &LoaderFacts) -> Self {
        let mut flags = HashMap::<_, Vec<_>>::new();
        for (declared, spellings) in graph.flags() {
            flags.entry(declared.key).or_default().extend(spellings);
        }
        for flag in &facts.flags {
            flags
                .entry(flag.key.clone())
                .or_default()
                .extend(flag.spellings());
        }
        let list = |fields_left| {
            let (keys, listed) = (Vec::new(), Vec::new());
            let mut walk = Lister {
                graph,
                facts,
                flags: &flags,
                keys,
                listed,
                earliest_repeat: 0,
                fields_left,
            };
            let root = walk.visit(ListingPlace::root(graph));
            (
                walk.fields_left,
                Self {
                    keys: walk.keys,
                    root,
                },
            )
        };
        match list(Some(graph.fields().len() + MOST_REPEATED_FIELDS)) {
            (Some(0), _) => list(None).1,
            (_, listing) => listing,
        }
    }
}

impl Lister<'_> {
    fn visit(&mut self, at: ListingPlace) -> ListedPart {
        let graph = self.graph;
        match &graph[at.ty].kind {
            Kind::Section(id) => self.unless_listed(at, |walk, at| walk.visit_section(*id, at)),
            Kind::Enum(id) if graph.declares_keys(at.ty) => {
                self.unless_listed(at, |walk, at| walk.visit_enum(*id, at))
            }
            Kind::List(item) | Kind::Set(item) => self.visit_collection(*item, ANY_ITEM, at),
            Kind::Map(item) => self.visit_collection(*item, ANY_ENTRY, at),
            Kind::Tuple(items) if graph.declares_keys(at.ty) => self.visit_tuple(items, at),
            // A flattened value of an unknown shape has no key of its own, so any name stands for it.
            kind if kind.is_open() && at.step.is_empty() => {
                let info = self.add(&at.enter_item(graph, at.ty, ANY_ENTRY));
                self.keys[info].needs_value = false;
                at.into_part(Some(info), Vec::new())
            }
            _ => {
                let info = self.add(&at);
                at.into_part(Some(info), Vec::new())
            }
        }
    }

    /// Lists a section or an enum through `list`, or else adds a key that says where it is listed.
    fn unless_listed(
        &mut self,
        at: ListingPlace,
        list: impl FnOnce(&mut Self, ListingPlace) -> ListedPart,
    ) -> ListedPart {
        let kind = &self.graph[at.ty].kind;
        // A section that is flattened, or is a variant, has no key at which to say that it repeats.
        // If it holds itself, it does so through a named field or an enum, which ends the listing.
        let is_unnamed =
            at.step.is_empty() && matches!(kind, Kind::Section(_)) && at.depth < DEEPEST;
        let first = self.listed.iter().position(|(listed, _)| listed == kind);
        if let Some(first) = first.filter(|_| !is_unnamed) {
            self.earliest_repeat = self.earliest_repeat.min(first);
            let info = self.add(&at);
            let key = &mut self.keys[info];
            (key.repeats, key.variables) = (Some(self.listed[first].1.clone()), Vec::new());
            key.needs_value &= at.ty == self.graph[at.field].ty;
            return at.into_part(Some(info), Vec::new());
        }
        let place = self.listed.len();
        let outer_repeat = std::mem::replace(&mut self.earliest_repeat, place);
        self.listed.push((kind.clone(), at.key.clone()));
        let part = list(self, at);
        if self.earliest_repeat == place && self.fields_left.is_some() {
            self.listed.truncate(place);
        }
        self.earliest_repeat = self.earliest_repeat.min(outer_repeat);
        part
    }

    fn visit_section(&mut self, section: SectionId, mut at: ListingPlace) -> ListedPart {
        let graph = self.graph;
        if graph[at.ty].optional && at.default.as_ref().is_none_or(Preset::is_null) {
            let name = if at.step.is_empty() {
                graph[at.field].ident()
            } else {
                &at.key
            };
            at.inherited.within = Some(name.into());
            at.presence = SectionPresence::Optional;
        }
        let mut parts = Vec::new();
        for field in graph[section].fields() {
            match &mut self.fields_left {
                Some(0) => break,
                Some(left) => *left -= 1,
                None => {}
            }
            let given = at
                .default
                .as_ref()
                .and_then(|default| default.of_member(graph, section, field));
            let mut below = at.enter_field(graph, field, &graph[field].name, given);
            let dependents = graph[field].attributes().dependents.iter();
            below.dependents = dependents.map(|name| name::join(&at.key, name)).collect();
            let part = self.visit(below);
            if let Some(info) = part
                .info
                .filter(|_| graph[section].shorthand == Some(field) && !at.key.is_empty())
            {
                self.keys[info].shorthand_of = Some(at.key.clone());
            }
            parts.push(part);
        }
        at.into_part(None, parts)
    }

    fn visit_collection(&mut self, item: TypeId, step: &str, at: ListingPlace) -> ListedPart {
        let graph = self.graph;
        let has_keys = graph.declares_keys(item);
        let mut inside = at.enter_item(graph, item, step);
        let info = if at.takes_other_keys(graph) {
            // The map has no key of its own, so any entry stands for it.
            let info = self.add(&ListingPlace {
                ty: at.ty,
                secrecy: at.secrecy.clone(),
                ..inside.clone()
            });
            (
                self.keys[info].stands_for_entries,
                self.keys[info].needs_value,
            ) = (true, false);
            self.keys[info].variables = self.variables(&inside, &inside.key, item);
            Some(info)
        } else {
            (at.ty == graph[at.field].ty || !has_keys).then(|| self.add(&at))
        };
        inside.inherited.holder = info.or(at.inherited.holder);
        inside.inherited.within = Some(inside.key.clone());
        let parts = has_keys.then(|| self.visit(inside));
        at.into_part(info, parts.into_iter().collect())
    }

    fn visit_tuple(&mut self, items: &[TypeId], at: ListingPlace) -> ListedPart {
        let info = self.add(&at);
        let mut parts = Vec::new();
        // The items of an array are all alike, so one stands for them.
        let is_array = items.len() > 1
            && items
                .iter()
                .all(|&item| self.graph[item].kind == self.graph[items[0]].kind);
        for (index, &item) in items
            .iter()
            .enumerate()
            .take(if is_array { 1 } else { items.len() })
        {
            let step = if is_array {
                ANY_ITEM.into()
            } else {
                index.to_string()
            };
            let mut inside = at.enter_item(self.graph, item, &step);
            inside.default = at
                .default
                .as_ref()
                .filter(|_| !is_array)
                .and_then(|default| default.of_item(index));
            inside.inherited.holder = Some(info);
            inside.inherited.within = Some(at.key.clone());
            parts.push(self.visit(inside));
        }
        at.into_part(Some(info), parts)
    }

    fn visit_enum(&mut self, id: EnumId, at: ListingPlace) -> ListedPart {
        let (graph, of) = (self.graph, &self.graph[id]);
        let tag = of.tagging.tag();
        let picker = ListingPlace {
            default: at
                .default
                .clone()
                .map(|whole| whole.of_tag(graph, at.ty).unwrap_or(whole)),
            dependents: at.dependents.clone(),
            ..at.enter(tag.unwrap_or(""))
        };
        // A flattened enum without a tag has no key but those of its variants.
        let info = (tag.is_some() || !at.step.is_empty()).then(|| self.add(&picker));
        if let Some(info) = info {
            self.keys[info].flags = self.flags_of(&at, &[&at.key, &picker.key]);
            self.keys[info].variables = self.variables(&at, &picker.key, at.ty);
        }
        let mut parts = Vec::new();
        for (index, variant) in of.valid(graph[at.field].rules()).iter() {
            let Some(payload) = variant.payload else {
                continue;
            };
            let given = at
                .default
                .as_ref()
                .and_then(|default| default.of_payload(graph, of, index));
            let mut inside = at.enter_field(graph, payload, of.payload_step(index), given);
            (inside.is_declared, inside.presence) = (false, SectionPresence::Conditional);
            let inherited = &mut inside.inherited;
            inherited.holder = info.or(at.inherited.holder);
            inherited.within = Some(variant.name.to_string());
            inherited.is_untagged = of.tagging == Tagging::Untagged;
            inherited.variant = Some((picker.key.clone(), variant.name.clone()));
            inherited.deprecated = variant.deprecated.clone().or(inherited.deprecated.take());
            // The key of an untagged enum says all there is to say of its plain variants.
            parts.push(
                match of.tagging != Tagging::Untagged || graph.declares_keys(inside.ty) {
                    true => self.visit(inside),
                    false => inside.into_part(None, Vec::new()),
                },
            );
        }
        at.into_part(info, parts)
    }

    /// Adds a key, and gives its index.
    fn add(&mut self, at: &ListingPlace) -> usize {
        let graph = self.graph;
        let of_tool = self.facts.defaults.iter();
        let default = of_tool
            .filter(|(key, _)| at.is_declared && *key == at.key)
            .fold(at.default.clone(), |weaker, (_, value)| {
                Some(Preset::of_literal(value).above(weaker, graph, at.field))
            });
        let shown = |preset: &Preset| {
            let shown = preset.shown(graph, at.field, at.ty, &at.secrecy);
            shown
                .value()
                .is_none_or(|value| value.data != Json::Null)
                .then_some(shown)
        };
        let is_whole_field = at.ty == graph[at.field].ty;
        let example = graph[at.field]
            .attributes()
            .example
            .as_ref()
            .filter(|_| is_whole_field);
        let example = example.and_then(|example| shown(&Preset::of_literal(example)));
        self.keys.push(KeyInfo {
            graph: Arc::clone(graph),
            field: at.field,
            ty: at.ty,
            name: at.key.clone(),
            inherited: at.inherited.clone(),
            // An `Option` without a default is `None`, for which its field may have a text.
            default: shown(
                default
                    .as_ref()
                    .unwrap_or(&Preset::Value(Written::Null, Written::Null)),
            ),
            example: example.as_ref().and_then(ShownDefault::value).cloned(),
            // The schema of a plugin says what its settings need.
            needs_value: default.is_none()
                && !graph[at.ty].optional
                && graph[at.ty].kind != Kind::Deferred,
            secret: at.secrecy.hides_all(graph, at.field, at.ty),
            stands_for_entries: false,
            repeats: None,
            shorthand_of: None,
            variables: self.variables(at, &at.key, at.ty),
            flags: self.flags_of(at, &[&at.key]),
            aliases: at.aliases.clone(),
            dependents: at.dependents.clone(),
        });
        self.keys.len() - 1
    }

    fn flags_of(&self, at: &ListingPlace, keys: &[&String]) -> Vec<String> {
        let mut keys = keys.to_vec();
        keys.dedup();
        let flags = keys
            .into_iter()
            .filter_map(|key| self.flags.get(key).filter(|_| at.is_declared));
        flags.flatten().cloned().collect()
    }

    /// The variables that set `key`. A list or map with declared keys is set through those keys.
    fn variables(&self, at: &ListingPlace, key: &str, ty: TypeId) -> Vec<String> {
        let graph = self.graph;
        let key = match graph[ty].kind {
            Kind::Section(_) => return Vec::new(),
            Kind::Enum(_) | Kind::Tuple(_) => key.into(),
            _ if graph.declares_keys(ty) => return Vec::new(),
            _ => {
                let entry = |&ty: &TypeId| match graph[ty].kind {
                    Kind::Map(entry) => Some(entry),
                    _ => None,
                };
                let levels = std::iter::successors(entry(&ty), entry);
                levels.fold(key.into(), |key: String, _| name::join(&key, ANY_ENTRY))
            }
        };
        let prefix = self.facts.env_prefix.as_deref().or(graph.env_prefix());
        let prefix = prefix.map(|prefix| prefix.trim_end_matches('_'));
        let variables = graph.variables_of(at.is_declared.then_some(at.field), &key, prefix);
        // Where one name that users choose follows another, `__` divides them. The first pass skips
        // every other gap, since its matches cannot overlap.
        let divide = |name: &str| name.replace("<NAME>_<NAME>", "<NAME>__<NAME>");
        variables.iter().map(|name| divide(&divide(name))).collect()
    }
}
