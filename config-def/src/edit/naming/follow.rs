//! Follows one written key through the schema, step by step.

use super::{Naming, PROFILES, Writing};
use crate::edit::path::{FileKey, KeyStep, KeyTarget};
use crate::name;
use crate::schema::{
    EnumId, FieldId, Fit, Found, Graph, KeySyntax, Kind, Route, SectionId, Start, Tagging, TypeId,
    bracketed_name, end_of_name, index_at, name_ends, start_of_step,
};

impl Naming {
    /// The path of an item of a list.
    pub(in crate::edit) fn item(&self, list: &FileKey, index: usize) -> FileKey {
        let mut path = list.clone();
        path.is_deprecated = false;
        self.enter_item(&mut path, index);
        path
    }

    /// Where a written key leads from the table that it stands in.
    pub(in crate::edit) fn follow(&self, from: &FileKey, key: &str, writing: Writing) -> FileKey {
        let mut path = from.clone();
        let whole = name::join(&std::mem::take(&mut path.unfinished), key);
        path.is_deprecated = false;
        let mut rest = &whole[..];
        // A step that reads nothing enters a flattened field or a variant, so there are few in a row.
        for _ in 0..whole.len() + usize::from(crate::limits::NESTING) {
            let writing = match rest.len() == key.len() {
                true => writing,
                false => writing.of_a_part(),
            };
            let steps = path.steps.len();
            match self.step(&mut path, rest, writing) {
                Some(read) if read < rest.len() => rest = &rest[read..],
                // An empty key is a step like any other.
                Some(0) if path.steps.len() == steps => {}
                Some(_) => return path,
                None => break,
            }
        }
        path.steps.push(KeyStep::Declared(name::fold(rest)));
        path.names = KeyTarget::Unknown;
        path
    }

    /// Moves a path on by the start of a key, and gives how much of the key that took.
    fn step(&self, path: &mut FileKey, key: &str, writing: Writing) -> Option<usize> {
        let syntax = writing.syntax();
        let after = |name: &str| {
            let end = end_of_name(key, name)?;
            let ends_step = writing == Writing::Variable || !key[end..].starts_with(['_', '-']);
            ends_step.then(|| start_of_step(key, end, syntax))
        };
        let starts = |name: &str| end_of_name(name, key).is_some();
        let root = KeyTarget::Value(Graph::ROOT, self.graph.root_type());
        match path.names {
            KeyTarget::Outside => match after(&self.below) {
                Some(read) => {
                    *path = self.top();
                    Some(read)
                }
                None => starts(&self.below).then(|| wait(path, key)),
            },
            KeyTarget::Top => {
                let profiles = self.has_profiles.then_some((PROFILES, KeyTarget::Profiles));
                let includes = self
                    .include_key
                    .as_deref()
                    .map(|key| (key, KeyTarget::Includes));
                let overrides = self.prefix_overrides.iter().map(|name| (&**name, root));
                for (name, target) in profiles.into_iter().chain(includes).chain(overrides) {
                    if let Some(read) = after(name) {
                        path.steps.push(KeyStep::Declared(name.into()));
                        path.names = target;
                        return Some(read);
                    }
                    if starts(name) && writing.holds_keys() {
                        return Some(wait(path, key));
                    }
                }
                path.names = root;
                Some(0)
            }
            KeyTarget::Profiles => {
                path.names = root;
                let end = key.find('.').filter(|_| writing != Writing::Table);
                Some(choose(path, key, end, writing))
            }
            KeyTarget::Includes => Some(choose(path, key, key.find('.'), writing)),
            KeyTarget::Value(field, ty) => self.step_inside(path, (field, ty), key, writing),
            KeyTarget::Content(id) => self.enter_payload(path, id, key, syntax),
            KeyTarget::Tag | KeyTarget::Unknown => None,
        }
    }

    fn step_inside(
        &self,
        path: &mut FileKey,
        (field, ty): (FieldId, TypeId),
        key: &str,
        writing: Writing,
    ) -> Option<usize> {
        let (graph, syntax) = (&*self.graph, writing.syntax());
        match &graph[ty].kind {
            Kind::Section(section) => self.enter_field(path, *section, key, writing),
            Kind::Enum(id) => self.enter_variant(path, *id, key, syntax),
            // In a map of plain values, nested tables spell one dotted name.
            Kind::Map(item) if writing.holds_keys() && graph.is_plain(*item) => {
                Some(wait(path, key))
            }
            Kind::Map(item) => {
                let splits: Vec<_> = graph.entry_splits(field, *item, key, syntax).collect();
                // In a variable, `__` divides the names of several levels.
                let divides = |(end, found): &&(usize, Found)| {
                    writing == Writing::Variable
                        && found.chosen_names > 0
                        && key[*end..].starts_with("__")
                };
                let split = splits.iter().find(divides).or(splits.first());
                let end = split
                    .map(|(end, _)| *end)
                    .filter(|_| writing != Writing::Table);
                self.enter_type(path, field, *item);
                path.is_optional = false;
                Some(choose(path, key, end, writing))
            }
            kind if kind.is_open() => {
                let end = match writing {
                    Writing::Nested | Writing::Table => None,
                    Writing::Variable => key.find("__"),
                    // Nothing but brackets divides the keys of a flat file here.
                    _ if self.format.is_flat() => key.find('[').filter(|&at| at > 0),
                    _ => name_ends(key, syntax).next(),
                };
                Some(choose(path, key, end, writing))
            }
            kind => {
                let (index, read) =
                    index_at(key).filter(|&(index, _)| kind.item(index).is_some())?;
                self.enter_item(path, index);
                Some(read)
            }
        }
    }

    fn enter_field(
        &self,
        path: &mut FileKey,
        section: SectionId,
        key: &str,
        writing: Writing,
    ) -> Option<usize> {
        let route = |is_table| self.graph.route(section, key, writing.syntax(), is_table);
        let Start { field, alias, rest } = match route(writing.holds_keys()) {
            Route::Field(start) => start,
            Route::Shared => return Some(wait(path, key)),
            Route::Unknown => return None,
        };
        let declared = &self.graph[field];
        if !declared.is_flattened() {
            path.steps
                .push(KeyStep::Declared(declared.name.to_string()));
        }
        let alias = alias.map(|alias| &declared.attributes().aliases[usize::from(alias)]);
        path.is_deprecated |= alias.is_some_and(|alias| alias.deprecated);
        path.unit = alias.map_or(declared.unit, |alias| self.unit_under(field, &alias.name));
        self.enter_type(path, field, declared.ty);
        Some(rest)
    }

    fn enter_variant(
        &self,
        path: &mut FileKey,
        id: EnumId,
        key: &str,
        syntax: KeySyntax,
    ) -> Option<usize> {
        let of = &self.graph[id];
        match &of.tagging {
            Tagging::Internal { tag } | Tagging::Adjacent { tag, .. }
                if end_of_name(key, tag) == Some(key.len()) =>
            {
                path.steps.push(KeyStep::Declared(tag.to_string()));
                path.names = KeyTarget::Tag;
                Some(key.len())
            }
            Tagging::Internal { tag } | Tagging::Adjacent { tag, .. }
                if end_of_name(tag, key).is_some() =>
            {
                Some(wait(path, key))
            }
            Tagging::Internal { .. } | Tagging::Untagged => {
                self.enter_payload(path, id, key, syntax)
            }
            Tagging::Adjacent { content, .. } => {
                let end = end_of_name(key, content)?;
                path.steps.push(KeyStep::Declared(content.to_string()));
                path.names = KeyTarget::Content(id);
                Some(start_of_step(key, end, syntax))
            }
            Tagging::External => {
                let (index, read) = self.graph.variant_at(of, key, syntax)?;
                let (variant, payload) = (&of.variants[index], of.variants[index].payload?);
                path.steps.push(KeyStep::Declared(variant.name.to_string()));
                self.enter_type(path, payload, self.graph[payload].ty);
                Some(read)
            }
        }
    }

    /// Enters the data of the variant in which a key fits best.
    fn enter_payload(
        &self,
        path: &mut FileKey,
        id: EnumId,
        key: &str,
        syntax: KeySyntax,
    ) -> Option<usize> {
        let graph = &*self.graph;
        let fits = graph[id].payloads().filter_map(|payload| {
            let found = graph.look_up(payload, graph[payload].ty, key, syntax)?;
            Some((payload, found.fit))
        });
        match fits.min_by_key(|&(_, fit)| std::cmp::Reverse(fit))? {
            (_, Fit::Prefix) => Some(wait(path, key)),
            (payload, _) => {
                self.enter_type(path, payload, graph[payload].ty);
                Some(0)
            }
        }
    }

    fn enter_item(&self, path: &mut FileKey, index: usize) {
        let is_open =
            path.names == KeyTarget::Includes || self.kind(path).is_some_and(Kind::is_open);
        let item = self.declaration(path).and_then(|(field, ty)| {
            let kind = &self.graph[ty].kind;
            let takes_any = kind.is_open() || matches!(kind, Kind::Enum(_));
            Some((field, kind.item(index).or(takes_any.then_some(ty))?))
        });
        match item {
            Some((field, item)) => self.enter_type(path, field, item),
            None if is_open => {}
            None => path.names = KeyTarget::Unknown,
        }
        path.is_optional = false;
        // In a key below a `Value`, nothing tells an index from a name.
        path.steps.push(match is_open {
            true => KeyStep::Chosen(index.to_string()),
            false => KeyStep::Index(index),
        });
    }

    fn enter_type(&self, path: &mut FileKey, field: FieldId, ty: TypeId) {
        let attributes = self.graph[field].attributes();
        path.names = KeyTarget::Value(field, ty);
        path.is_optional |= self.graph[ty].optional;
        path.is_secret |= self.graph[ty].secret || attributes.secret == Some(true);
        path.is_trusted |= attributes.trusted;
    }
}

/// Leaves a key for the table below it to finish.
fn wait(path: &mut FileKey, key: &str) -> usize {
    path.unfinished = key.into();
    key.len()
}

/// Takes the name that a key starts with. Unless it is in brackets, it ends at `end` or with the key.
fn choose(path: &mut FileKey, key: &str, end: Option<usize>, writing: Writing) -> usize {
    let end = end.unwrap_or(key.len());
    let (name, read) = match bracketed_name(key) {
        Some(bracketed) if matches!(writing, Writing::Flat | Writing::Header) => bracketed,
        _ => (&key[..end], start_of_step(key, end, writing.syntax())),
    };
    path.steps.push(KeyStep::Chosen(match writing {
        Writing::Variable => name::respell(name, '_').to_ascii_lowercase(),
        _ => name.into(),
    }));
    read
}
