//! Lays a schema out as a plan.

use super::{Body, Name, Node, NodeId, Plan, ROOT, StateId, Step, Trie};
use crate::declare::{Extra, Field, Kind, Lazy, Payload, Rules, Section, Shape, Variant};
use crate::name;
use crate::scalar::{Numeric, Unit};

/// The state that one spelling of a key leads to.
#[derive(Clone, Copy)]
struct Spelling {
    state: StateId,
    deprecated: bool,
    unit: Option<Unit>,
}

struct Layout {
    plan: Plan,
    /// A stack. Its top holds the spellings of the node being added, its own first.
    spellings: Vec<Spelling>,
    /// The key of the node being added.
    key: String,
    /// The names of the secrets, which get `_FILE` once every declared key has its place.
    secrets: Vec<(StateId, Name)>,
}

pub(super) fn plan(shape: &Shape) -> Plan {
    let nodes = count(shape);
    let plan = Plan {
        nodes: Vec::with_capacity(nodes),
        trie: Trie::new(nodes),
        variables: Vec::new(),
        faults: Vec::new(),
        secret_names: std::sync::OnceLock::new(),
    };
    let mut layout = Layout {
        plan,
        spellings: Vec::new(),
        key: String::new(),
        secrets: Vec::new(),
    };
    layout.add_scope(None, Step::Root, *shape);
    // Each scope is laid out whole before the scopes inside it, so that its nodes are one run.
    let mut node = ROOT;
    while node < layout.plan.end() {
        layout.add_inner_scopes(node);
        node += 1;
    }
    layout.add_file_names();
    let mut plan = layout.plan;
    hide_what_holds_secrets(&mut plan);
    let in_root = ROOT..plan[ROOT].end;
    plan.variables = in_root.filter(|&node| plan[node].extra.has_env()).collect();
    plan
}

impl Layout {
    fn add_scope(&mut self, parent: Option<NodeId>, step: Step, shape: Shape) -> NodeId {
        let state = self.plan.trie.add_state();
        self.spellings.clear();
        self.spellings.push(Spelling {
            state,
            deprecated: false,
            unit: None,
        });
        let field = match step {
            Step::Variant(&Variant {
                payload: Payload::Value(field),
                ..
            }) => Some(field),
            _ => None,
        };
        self.add_node(parent, step, field, shape, 0)
    }

    fn add_inner_scopes(&mut self, node: NodeId) {
        let Node { shape, step, .. } = self.plan[node];
        let kind = shape.kind;
        if kind.is_scalar() || matches!(self.plan[node].body, Body::Section(_)) {
            return;
        }
        self.key = self.plan.key_below(ROOT, node);
        let parent = Some(node);
        self.plan[node].body = match kind {
            Kind::List(item) | Kind::Set(item) => {
                Body::List(self.add_scope(parent, Step::Item, *item))
            }
            Kind::Map(item) => Body::Map(self.add_scope(parent, Step::Entry, *item)),
            Kind::Union(union) => {
                let union = union.get();
                let add = |variant| self.add_variant(node, union.tag(), variant);
                Body::Union(union, union.variants.iter().map(add).collect())
            }
            // What a `Value` holds is a `Value` again, so its item is its own item.
            _ if matches!(step, Step::Item) && self.is_in_any(node) => Body::Any(node),
            _ => {
                let item = Shape {
                    optional: false,
                    secret: false,
                    ..shape
                };
                Body::Any(self.add_scope(parent, Step::Item, item))
            }
        };
    }

    fn is_in_any(&self, node: NodeId) -> bool {
        let parent = self.plan[node].parent;
        parent.is_some_and(|parent| matches!(self.plan[parent].shape.kind, Kind::Any | Kind::Serde))
    }

    fn add_variant(
        &mut self,
        union: NodeId,
        tag: Option<&'static str>,
        variant: &'static Variant,
    ) -> NodeId {
        let shape = match variant.payload {
            Payload::Unit => Shape::of(Kind::Bool),
            Payload::Value(field) => field.codec.shape,
            Payload::Fields(_) => Shape::of(Kind::Section(Lazy::of::<()>(|| &Section::NONE))),
        };
        let scope = self.add_scope(Some(union), Step::Variant(variant), shape);
        if let Some(tag) = tag {
            let state = self.plan.trie.insert(self.plan[scope].state, tag);
            self.plan.trie[state].tag_of = Some(union);
            if let Some(Name { node, .. }) = self.plan.trie[state].value {
                self.plan.faults.push((
                    node,
                    "It has the name of its enum's tag. Rename one.".into(),
                ));
            }
        }
        scope
    }

    /// Adds a node whose spellings are those of the stack from `spelled` on.
    fn add_node(
        &mut self,
        parent: Option<NodeId>,
        step: Step,
        field: Option<&'static Field>,
        shape: Shape,
        spelled: usize,
    ) -> NodeId {
        let id = self.plan.end();
        let node = self.describe(parent, step, field, shape, self.spellings[spelled].state);
        let section = node.section();
        self.plan.nodes.push(node);
        self.compile_pattern(id);
        for at in spelled..self.spellings.len() {
            self.enter(id, self.spellings[at], at == spelled);
        }
        if let Some(section) = section {
            self.add_fields(id, section, spelled);
        }
        self.plan[id].end = self.plan.end();
        id
    }

    fn describe(
        &self,
        parent: Option<NodeId>,
        step: Step,
        field: Option<&'static Field>,
        shape: Shape,
        state: StateId,
    ) -> Node {
        let above = parent.map(|parent| &self.plan[parent]);
        let is_item = matches!(step, Step::Item | Step::Entry);
        let (rules, extra) = match (field, above) {
            (Some(field), _) => (field.rules(), field.extra()),
            (_, Some(above)) if is_item => (above.rules, above.extra),
            _ => (&Rules::NONE, &Extra::NONE),
        };
        let body = match (step, shape.kind) {
            (Step::Variant(variant), _) if matches!(variant.payload, Payload::Unit) => {
                Body::Section(None)
            }
            (
                Step::Variant(&Variant {
                    payload: Payload::Fields(section),
                    ..
                }),
                _,
            ) => Body::Section(Some(section)),
            (_, Kind::Section(section)) => Body::Section(Some(section.get())),
            _ => Body::Leaf,
        };
        let is_field = matches!(step, Step::Field);
        let inherited = above.filter(|_| !is_field);
        let free_form = matches!(step, Step::Entry)
            || matches!(shape.kind, Kind::Any)
            || inherited
                .is_some_and(|above| above.free_form || matches!(above.shape.kind, Kind::Serde));
        let secret = shape.secret || extra.secret == Some(true) || above.is_some_and(|a| a.secret);
        let is_text = matches!(
            shape.kind,
            Kind::Text | Kind::Parsed(_) | Kind::Address(_) | Kind::Any | Kind::Serde
        );
        let suspect = is_text
            && extra.secret.is_none()
            && rules.one_of.is_empty()
            && (free_form
                || !crate::report::secrecy::is_plain_key(&self.key)
                || extra
                    .aliases
                    .iter()
                    .any(|alias| !crate::report::secrecy::is_plain_key(alias.name)));
        let declared_unit = match (shape.innermost().kind, extra.unit) {
            (Kind::Number(numeric), Some(unit)) => Unit::named(numeric, unit),
            _ => None,
        };
        Node {
            shape,
            step,
            field,
            rules,
            has_rules: !rules.is_empty(),
            extra,
            parent,
            end: 0,
            state,
            unit: declared_unit.or_else(|| unit_of_name(&shape, &self.key)),
            secret,
            hidden: secret || suspect,
            free_form,
            dotted: match body {
                Body::Section(Some(section)) => section.dotted,
                _ => above.is_some_and(|above| above.dotted),
            },
            body,
            #[cfg(feature = "regex")]
            pattern: None,
        }
    }

    /// Enters one spelling of a node in the index.
    fn enter(&mut self, id: NodeId, spelling: Spelling, is_own: bool) {
        let node = &self.plan.nodes[id as usize];
        let state = &mut self.plan.trie[spelling.state];
        if matches!(node.body, Body::Section(_)) {
            state.section.get_or_insert(id);
        } else if node.is_flattened() {
            state.rest.push(id);
        } else {
            let unit = if is_own || node.extra.unit.is_some() {
                node.unit
            } else {
                None
            };
            let unit = spelling.unit.or(unit);
            let name = Name {
                node: id,
                unit,
                deprecated: spelling.deprecated,
                file: false,
            };
            if state.value.get_or_insert(name).node != id {
                let fault = "Another key has this name, but for case or separators. Rename one.";
                self.plan.faults.push((id, fault.into()));
            } else if node.secret || (node.hidden && !node.free_form) {
                self.secrets.push((spelling.state, name));
            }
        }
    }

    fn add_fields(&mut self, id: NodeId, section: &'static Section, spelled: usize) {
        let (top, key_length) = (self.spellings.len(), self.key.len());
        for field in section.fields {
            self.spell(field, spelled..top);
            name::extend(&mut self.key, field.name);
            let child = self.add_node(Some(id), Step::Field, Some(field), field.codec.shape, top);
            if let Some(faults) = section.late_check {
                self.plan
                    .faults
                    .extend(faults(field).into_iter().map(|f| (child, f)));
            }
            self.spellings.truncate(top);
            self.key.truncate(key_length);
        }
    }

    /// Pushes each name of a field under each spelling of its section.
    fn spell(&mut self, field: &'static Field, section: std::ops::Range<usize>) {
        let shape = &field.codec.shape;
        let unit = |name| unit_of_name(shape, name).filter(|_| field.extra().unit.is_none());
        for at in section {
            let above = self.spellings[at];
            let state = self.plan.trie.insert(above.state, field.name);
            self.spellings.push(Spelling {
                state,
                deprecated: above.deprecated,
                unit: unit(field.name),
            });
            for alias in field.extra().aliases {
                self.spellings.push(Spelling {
                    state: self.plan.trie.insert(above.state, alias.name),
                    deprecated: above.deprecated || alias.deprecated,
                    unit: unit(alias.name),
                });
            }
        }
    }

    fn add_file_names(&mut self) {
        for &(state, name) in &self.secrets {
            let trie = &mut self.plan.trie;
            let had_keys = trie[state].has_keys;
            let file = trie.insert(state, "file");
            trie[state].has_keys = had_keys;
            trie[file].value.get_or_insert(Name { file: true, ..name });
        }
    }

    #[cfg(feature = "regex")]
    fn compile_pattern(&mut self, id: NodeId) {
        let node = &mut self.plan[id];
        if node.shape.kind.is_scalar()
            && let Some(pattern) = node.rules.pattern
        {
            match regex_lite::Regex::new(&crate::declare::anchored(pattern)) {
                Ok(regex) => node.pattern = Some(regex),
                Err(error) => self
                    .plan
                    .faults
                    .push((id, format!("Its pattern is wrong: {error}."))),
            }
        }
    }

    #[cfg(not(feature = "regex"))]
    fn compile_pattern(&mut self, id: NodeId) {
        if self.plan[id]
            .field
            .is_some_and(|field| field.rules().pattern.is_some())
        {
            let fault = "`pattern` needs the `regex` feature of config-def.";
            self.plan.faults.push((id, fault.into()));
        }
    }
}

/// How many nodes a shape takes, but for those inside enums and `Value`s.
fn count(shape: &Shape) -> usize {
    1 + match shape.kind {
        Kind::Section(section) => section
            .get()
            .fields
            .iter()
            .map(|field| count(&field.codec.shape))
            .sum(),
        Kind::List(item) | Kind::Set(item) | Kind::Map(item) => count(item),
        _ => 0,
    }
}

/// The unit that a name gives to a duration.
fn unit_of_name(shape: &Shape, name: &str) -> Option<Unit> {
    match shape.innermost().kind {
        Kind::Number(Numeric::Duration) => Unit::of_key(name),
        _ => None,
    }
}

/// A list that is written as one text shows its items. A text for an untagged enum may be meant
/// for any of its variants.
fn hide_what_holds_secrets(plan: &mut Plan) {
    for id in (ROOT..plan.end()).rev() {
        if !matches!(plan[id].body, Body::Map(_) | Body::Any(_)) {
            plan[id].hidden |= plan.scopes(id).iter().any(|&scope| plan[scope].hidden);
        }
    }
    for id in ROOT..plan.end() {
        if let (Step::Variant(..), Some(union)) = (plan[id].step, plan[id].parent) {
            plan[id].hidden |= plan[union].hidden;
        }
    }
}
