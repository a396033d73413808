//! Turns a value that a type has written into plain data and canonical text.

use super::digest::with_digest;
use super::{Json, Secrecy};
use crate::declare::Written;
use crate::report::secrecy::{HIDDEN, Raw, Sensitivity, reveal};
use crate::scalar::{Numeric, list};
use crate::schema::{Enum, FieldId, Graph, KeySyntax, Kind, SectionId, Tagging, TypeId};

/// A value, less all that must not be shown.
#[derive(Clone, PartialEq)]
pub(crate) struct ShownValue {
    /// The value as a file would give it. A part that is hidden is the text `[hidden]`.
    pub data: Json,
    /// The value as one text. If an item or entry is wholly hidden, so is this text.
    pub text: String,
}

struct DataWriter<'a> {
    graph: &'a Graph,
    hiding: Hiding,
}

#[derive(Clone, Copy, PartialEq)]
enum Hiding {
    On,
    /// Nothing is hidden, so the caller must do that before it prints the result.
    Off,
}

impl ShownValue {
    pub fn new(data: Json) -> Self {
        let text = if data.has_text(&|text| text == HIDDEN) {
            HIDDEN.into()
        } else {
            data.one_text()
        };
        Self { data, text }
    }

    /// The data, if nothing of it is hidden.
    pub fn whole(&self) -> Option<&Json> {
        (!self.text.contains(HIDDEN)).then_some(&self.data)
    }
}

impl Graph {
    /// A value of the type `ty`, which is that of `field` or of an item in it, as people may see it.
    /// `secrecy` has entered the field.
    pub fn shown_value(
        &self,
        field: FieldId,
        ty: TypeId,
        value: &Written,
        secrecy: &Secrecy,
    ) -> ShownValue {
        let writer = DataWriter {
            graph: self,
            hiding: Hiding::On,
        };
        ShownValue::new(writer.convert(field, ty, value, secrecy))
    }

    /// The one text that reads back as a value, with numbers in the key's unit. A `None` has a text
    /// only if its field has `none`. Nothing is hidden, so the caller must ask `reveal`.
    pub fn canonical_text(&self, field: FieldId, ty: TypeId, value: &Written) -> Option<String> {
        let data = self.whole_data(field, ty, value);
        (data != Json::Null).then(|| data.one_text())
    }

    /// A value as a file would give it, with nothing hidden.
    pub(super) fn whole_data(&self, field: FieldId, ty: TypeId, value: &Written) -> Json {
        let writer = DataWriter {
            graph: self,
            hiding: Hiding::Off,
        };
        writer.convert(field, ty, value, &Secrecy::default())
    }

    /// The value of a variant's data. A variant with named or several fields is its own data.
    pub(super) fn payload_value<'v>(&self, payload: FieldId, variant: &'v Written) -> &'v Written {
        match (variant, self[payload].declaration) {
            (Written::Variant(_, _, values), Some(_)) => values.first().unwrap_or(variant),
            _ => variant,
        }
    }
}

impl DataWriter<'_> {
    fn convert(&self, field: FieldId, ty: TypeId, value: &Written, secrecy: &Secrecy) -> Json {
        let graph = self.graph;
        let (kind, secrecy) = (&graph[ty].kind, &secrecy.clone().enter_type(graph, ty));
        match (value, kind) {
            (Written::Null, _) => {
                let none = graph[field].attributes().none.as_deref();
                none.filter(|_| graph[ty].optional)
                    .map_or(Json::Null, Json::scalar)
            }
            _ if self.hides(secrecy.is_declared()) => Json::text(HIDDEN),
            (Written::Text(text), Kind::List(_) | Kind::Set(_) | Kind::Tuple(_))
                if splits(text) =>
            {
                let item = |range| Written::Text(String::from(&text[range] as &str).into());
                self.list(
                    field,
                    ty,
                    &list::items(text).map(item).collect::<Vec<_>>(),
                    secrecy,
                )
            }
            (Written::Text(text), _) => self.text(field, ty, text, secrecy),
            (Written::Quoted(text), _) => {
                let sensitivity = secrecy.of_text(graph, field, ty, text);
                Json::Text(self.revealed(text, sensitivity, self.may_digest(ty, secrecy)))
            }
            (Written::List(items), _) | (Written::Variant(_, _, items), Kind::Tuple(_)) => {
                self.list(field, ty, items, secrecy)
            }
            (
                Written::Map(entries),
                Kind::Section(_) | Kind::Enum(_) | Kind::List(_) | Kind::Set(_) | Kind::Tuple(_),
            ) => self.keys(field, ty, entries, secrecy),
            (Written::Map(entries) | Written::Struct(entries), _) => {
                self.map(field, ty, entries, secrecy)
            }
            (Written::Variant(_, index, _), Kind::Enum(id) | Kind::Choice(id)) => {
                self.variant(&graph[*id], *index, value, secrecy)
            }
            (Written::Section(_, values) | Written::Variant(_, _, values), Kind::Section(id)) => {
                self.section(*id, values, secrecy)
            }
            (Written::Opaque, _) => Json::text(HIDDEN),
            // A type wrote something other than its shape says, so nothing tells what is secret.
            (Written::Section(..) | Written::Variant(..), _) => Json::text(HIDDEN),
        }
    }

    fn text(&self, field: FieldId, ty: TypeId, text: &str, secrecy: &Secrecy) -> Json {
        let (graph, unit) = (self.graph, self.graph[field].unit);
        let kind = &graph[ty].kind;
        if let Kind::Number(numeric @ (Numeric::Duration | Numeric::Size)) = kind
            && let Ok(number) = numeric.read(text, unit)
        {
            return Json::scalar(&numeric.write(number, unit));
        }
        if let Some(inner) = graph.shorthand_of(ty) {
            let (value, secrecy) = (
                Written::Text(text.to_owned().into()),
                secrecy.enter_field(graph, inner),
            );
            if !graph.has_keys(graph[inner].ty) {
                return self.convert(inner, graph[inner].ty, &value, &secrecy);
            }
        }
        let is_none = graph[ty].optional && graph[field].attributes().none.as_deref() == Some(text);
        let sensitivity = if is_none {
            Sensitivity::Public
        } else {
            secrecy.of_text(graph, field, ty, text)
        };
        let shown = self.revealed(text, sensitivity, self.may_digest(ty, secrecy));
        match kind {
            Kind::Bool | Kind::Number(_) | Kind::Enum(_) | Kind::Serde => Json::scalar(&shown),
            _ => Json::Text(shown),
        }
    }

    fn list(&self, field: FieldId, ty: TypeId, items: &[Written], secrecy: &Secrecy) -> Json {
        // A `Value` or a serde type has no item type, so its items have its own type.
        let item_type = |index| self.graph[ty].kind.item(index).unwrap_or(ty);
        let item = |(index, item): (usize, &Written)| {
            let previous = index
                .checked_sub(1)
                .and_then(|before| items[before].as_text());
            let inside = secrecy.clone().enter_item(previous.zip(item.as_text()));
            match item.as_text() {
                // Only the item before it makes this one a secret.
                Some(text) if inside.is_declared() && self.may_digest(ty, secrecy) => {
                    Json::Text(with_digest(HIDDEN, text))
                }
                _ => self.convert(field, item_type(index), item, &inside),
            }
        };
        Json::List(items.iter().enumerate().map(item).collect())
    }

    fn map(
        &self,
        field: FieldId,
        ty: TypeId,
        entries: &[(String, Written)],
        secrecy: &Secrecy,
    ) -> Json {
        let item = match self.graph[ty].kind {
            Kind::Map(item) => item,
            _ => ty,
        };
        // The names in a map of secrets are hidden with their values.
        if self.hides(self.graph[self.graph.innermost(item)].secret && !entries.is_empty()) {
            return Json::text(HIDDEN);
        }
        let inside = secrecy.clone().enter_map();
        let entry = |(name, value): &(String, Written)| {
            // A dotted name may go on to a key inside the entry.
            let found = self.graph.look_up(field, ty, name, KeySyntax::Keys);
            match found
                .filter(|found| found.is_key() && found.ty != item && value.as_text().is_some())
            {
                Some(_) => self.key(field, ty, name, value, secrecy),
                None => (
                    self.revealed(name, inside.of_entry_name(), self.may_digest(ty, secrecy)),
                    self.convert(field, item, value, &inside),
                ),
            }
        };
        Json::Object(entries.iter().map(entry).collect())
    }

    /// A section, enum or list that is written by its keys, as in a schema that is not derived.
    fn keys(
        &self,
        field: FieldId,
        ty: TypeId,
        entries: &[(String, Written)],
        secrecy: &Secrecy,
    ) -> Json {
        let entry = |(name, value): &(String, Written)| self.key(field, ty, name, value, secrecy);
        Json::Object(entries.iter().map(entry).collect())
    }

    /// A key below a value of the type `ty`, with what it is set to.
    fn key(
        &self,
        field: FieldId,
        ty: TypeId,
        name: &str,
        value: &Written,
        secrecy: &Secrecy,
    ) -> (String, Json) {
        let graph = self.graph;
        let shown_name = self.revealed(name, secrecy.of_entry_name(), self.may_digest(ty, secrecy));
        let found = graph.look_up(field, ty, name, KeySyntax::Keys);
        let Some(found) = found.filter(|found| found.is_key()) else {
            return (shown_name, Json::text(HIDDEN));
        };
        let names_a_secret = found.secret && found.chosen_names > 0 && !found.ends_in_name;
        if self.hides(found.has_secret_name || names_a_secret) {
            return (HIDDEN.into(), Json::text(HIDDEN));
        }
        let below = (secrecy.enter_named(graph, found.field, name)).secret_if(found.secret);
        let below = match found.ends_in_name {
            true => below,
            false => below.enter_map(),
        };
        (
            shown_name,
            self.convert(found.field, found.ty, value, &below),
        )
    }

    fn section(&self, section: SectionId, values: &[Written], secrecy: &Secrecy) -> Json {
        let (graph, mut entries) = (self.graph, Vec::new());
        for (id, value) in graph[section].fields().zip(values) {
            let field = &graph[id];
            match self.convert(id, field.ty, value, &secrecy.enter_field(graph, id)) {
                Json::Null if field.default.is_none() => {}
                Json::Object(inner) if field.is_flattened() => entries.extend(inner),
                data => entries.push((field.name.to_string(), data)),
            }
        }
        Json::Object(entries)
    }

    fn variant(&self, of: &Enum, index: usize, value: &Written, secrecy: &Secrecy) -> Json {
        let (graph, variant) = (self.graph, &of.variants[index]);
        let (name, step) = (Json::text(&variant.name), of.payload_step(index));
        let data = variant.payload.map(|payload| {
            let secrecy = secrecy.enter_named(graph, payload, step);
            self.convert(
                payload,
                graph[payload].ty,
                graph.payload_value(payload, value),
                &secrecy,
            )
        });
        let mut entries =
            Vec::from_iter(of.tagging.tag().map(|tag| (tag.to_owned(), name.clone())));
        match data {
            None if entries.is_empty() => return name,
            None => {}
            Some(data) if of.tagging == Tagging::Untagged => return data,
            Some(Json::Object(inner)) if step.is_empty() => entries.extend(inner),
            Some(data) => entries.push((step.to_owned(), data)),
        }
        Json::Object(entries)
    }

    fn hides(&self, is_secret: bool) -> bool {
        is_secret && self.hiding == Hiding::On
    }

    /// Whether a hidden text in a value of the type `ty` gets a digest. None of a declared secret does,
    /// nor of a type that may declare one which the schema cannot see.
    fn may_digest(&self, ty: TypeId, secrecy: &Secrecy) -> bool {
        let graph = self.graph;
        secrecy.has_digests
            && !secrecy.is_declared()
            && !graph.may_hold_secret(ty)
            && !matches!(
                graph[graph.innermost(ty)].kind,
                Kind::Serde | Kind::Deferred
            )
    }

    fn revealed(&self, text: &str, sensitivity: Sensitivity, has_digest: bool) -> String {
        // `reveal` hides a value that spans lines, since it may have run into other settings. That
        // cannot happen to a default, so it shows if each of its lines would.
        let is_plain = |line| reveal(Raw::new(line), sensitivity) == line;
        match self.hiding == Hiding::Off || text.split(['\n', '\r']).all(is_plain) {
            true => text.into(),
            false if has_digest => with_digest(&reveal(Raw::new(text), sensitivity), text),
            false => reveal(Raw::new(text), sensitivity).into_owned(),
        }
    }
}

/// Whether the items of a list can be told from its text. A reference may stand for several.
fn splits(text: &str) -> bool {
    !list::is_array(text) && !text.contains("${")
}
