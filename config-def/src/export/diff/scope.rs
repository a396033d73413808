//! The keys of a section, with those of the sections in it.
//!
//! A user writes `db.port` in the same way whether that is one dotted name, a key of a nested struct
//! or one of a flattened struct. So these all become the same member here.

use super::comparison::Slot;
use crate::name;
use crate::scalar::Unit;
use crate::schema::{ANY_ENTRY, Kind, Preset, SectionId};
use std::collections::{HashMap, HashSet};

pub(super) struct KeyScope<'a> {
    /// The values. A section is among them only where it repeats one around it.
    pub keys: Vec<Member<'a>>,
    /// The sections, each before those in it. The first is the whole scope.
    pub sections: Vec<Member<'a>>,
    by_spelling: HashMap<String, (usize, usize)>,
    /// The folded names of the sections, the repeated ones too.
    section_names: HashSet<String>,
}

#[derive(Clone)]
pub(super) struct Member<'a> {
    pub slot: Slot<'a>,
    /// The full key for people. For a flattened map or enum it ends in `<name>` or in the tag.
    pub label: String,
    /// Each way to write the key, its own first.
    pub spellings: Vec<Spelling>,
    /// The defaults that apply, strongest first: a section's may give one beside the field's own.
    pub defaults: Vec<Preset>,
    /// The place in `sections` of the one that declares the member.
    pub parent: Option<usize>,
    /// The place of the innermost section around that is absent unless a source writes it.
    pub optional_section: Option<usize>,
    pub inherited: Inherited<'a>,
}

#[derive(Clone)]
pub(super) struct Spelling {
    /// The key below the scope, as it is declared.
    pub written: String,
    /// What the old and the new spelling are matched by.
    pub folded: String,
    pub deprecated: bool,
    /// The unit of time that its last word implies.
    pub unit: Option<Unit>,
    /// It is the name of the section whose `shorthand` the key is.
    pub is_shorthand: bool,
}

/// What a field says of itself, or a section of all its keys.
#[derive(Clone, Copy, Default)]
pub(super) struct Inherited<'a> {
    pub trusted: bool,
    pub restart: bool,
    pub keeps_references: bool,
    pub default_is_fallback: bool,
    pub deprecated: Option<&'a str>,
}

impl<'a> KeyScope<'a> {
    /// The scope of a section. Any other value is the one key of its scope, and has no name.
    pub fn new(slot: &Slot<'a>) -> Self {
        let mut scope = Self {
            keys: Vec::new(),
            sections: Vec::new(),
            by_spelling: HashMap::new(),
            section_names: HashSet::new(),
        };
        let whole = Member {
            slot: slot.clone(),
            label: slot.key.clone(),
            spellings: vec![Spelling::new(String::new(), false)],
            defaults: Vec::new(),
            parent: None,
            optional_section: None,
            inherited: Inherited::default(),
        };
        scope.add(whole, &mut Vec::new());
        for (index, key) in scope.keys.iter().enumerate() {
            for (place, spelling) in key.spellings.iter().enumerate() {
                (scope.by_spelling.entry(spelling.folded.clone())).or_insert((index, place));
            }
        }
        scope
    }

    /// The place of the key that has a spelling of the other schema, and its own such spelling.
    pub fn find(&self, spelling: &Spelling) -> Option<(usize, &Spelling)> {
        self.find_folded(&spelling.folded)
    }

    pub fn find_folded(&self, folded: &str) -> Option<(usize, &Spelling)> {
        let &(index, place) = self.by_spelling.get(folded)?;
        Some((index, &self.keys[index].spellings[place]))
    }

    pub fn has_section(&self, folded: &str) -> bool {
        self.section_names.contains(folded)
    }

    /// The sections around a member, innermost first.
    pub fn sections_around(&self, member: &Member<'_>) -> impl Iterator<Item = usize> {
        std::iter::successors(member.parent, |&at| self.sections[at].parent)
    }

    fn add(&mut self, mut member: Member<'a>, around: &mut Vec<SectionId>) {
        let graph = member.slot.graph;
        if matches!(member.slot.kind(), Kind::Section(_))
            && member.is_declared()
            && !member.is_flattened()
        {
            (self.section_names).extend(member.spellings.iter().map(|it| it.folded.clone()));
        }
        let Some(id) = (graph.section_of(member.slot.ty)).filter(|id| !around.contains(id)) else {
            member.mark_unless_value();
            return self.keys.push(member);
        };
        let place = self.sections.len();
        self.sections.push(member.clone());
        around.push(id);
        for field in graph[id].fields() {
            let (own, mut inherited) = (graph[field].attributes(), member.inherited);
            inherited.trusted |= own.trusted;
            inherited.restart |= own.restart;
            inherited.keeps_references |= own.keeps_references;
            inherited.default_is_fallback |=
                own.default_is_fallback && graph[field].default.is_some();
            inherited.deprecated = own.deprecated.as_deref().or(inherited.deprecated);

            let aliases = own.aliases.iter().map(|it| (&*it.name, it.deprecated));
            let names = std::iter::once((&*graph[field].name, false)).chain(aliases);
            let mut spellings = Vec::new();
            for outer in &member.spellings {
                spellings.extend(names.clone().map(|(name, deprecated)| {
                    Spelling::new(
                        name::join(&outer.written, name),
                        deprecated || outer.deprecated,
                    )
                }));
            }
            if graph[id].shorthand == Some(field) {
                let unit = spellings[0].unit;
                spellings.extend(member.spellings.iter().map(|outer| Spelling {
                    unit,
                    is_shorthand: true,
                    ..outer.clone()
                }));
            }
            let given = member.defaults.iter().filter(|_| own.default_doc.is_none());
            let given = given.filter_map(|default| default.of_member(graph, id, field));
            let slot = member.slot.enter(field, &graph[field].name);
            let inner = Member {
                label: slot.key.clone(),
                slot,
                spellings,
                defaults: given.chain(Preset::of_field(&graph[field])).collect(),
                parent: Some(place),
                optional_section: member
                    .is_optional_section()
                    .then_some(place)
                    .or(member.optional_section),
                inherited,
            };
            self.add(inner, around);
        }
        around.pop();
    }
}

impl Member<'_> {
    /// Whether a field of the scope declares the member. The scope itself may be an item of a list.
    pub fn is_declared(&self) -> bool {
        self.parent.is_some()
    }

    pub fn is_flattened(&self) -> bool {
        self.is_declared() && self.slot.graph[self.slot.field].is_flattened()
    }

    pub fn is_optional_section(&self) -> bool {
        self.is_declared()
            && self.slot.get().optional
            && self.defaults.first().is_none_or(Preset::is_null)
    }

    /// Whether a load fails without the key, once its section is there.
    pub fn needs_value(&self) -> bool {
        let may_be_empty = self.is_flattened()
            && matches!(self.slot.kind(), Kind::Map(_))
            && (self.slot.rules().length).is_none_or(|length| length.contains_length(0));
        self.defaults.is_empty() && !self.slot.get().optional && !may_be_empty
    }

    /// Tells a repeated section, and a flattened map or enum, apart from a value of the same name.
    fn mark_unless_value(&mut self) {
        if matches!(self.slot.kind(), Kind::Section(_)) {
            return (self.spellings.iter_mut()).for_each(|spelling| spelling.folded.push(' '));
        } else if !self.is_flattened() {
            return;
        }
        let step = match self.slot.kind() {
            Kind::Enum(id) => self.slot.graph[*id].tagging.tag().unwrap_or(ANY_ENTRY),
            _ => ANY_ENTRY,
        };
        self.label = name::join(&self.label, step);
        for spelling in &mut self.spellings {
            spelling.folded = format!("{} {}", spelling.folded, name::fold(step));
        }
    }
}

impl Spelling {
    fn new(written: String, deprecated: bool) -> Self {
        Self {
            folded: name::fold(&written),
            unit: Unit::of_key(&written),
            is_shorthand: false,
            written,
            deprecated,
        }
    }
}
