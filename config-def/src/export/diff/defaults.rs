//! Compares what two keys give when no source sets them.

use super::Impact::{Behaviour, Breaking};
use super::comparison::{Comparison, Pair, Slot, listed};
use super::scope::{KeyScope, Member};
use crate::name;
use crate::scalar::boolean;
use crate::schema::{
    FieldId, Graph, Json, KeySyntax, Kind, Preset, Schema, Secrecy, ShownDefault, Tagging, TypeId,
    count_digests,
};
use std::collections::HashMap;

impl KeyScope<'_> {
    /// Puts a tool's own defaults above the declared ones.
    pub fn add_defaults_of(&mut self, schema: &Schema) {
        let graph = schema.graph();
        let mut defaults = HashMap::<_, Vec<Preset>>::new();
        for (key, value) in &schema.facts().defaults {
            let value = Preset::of_literal(value);
            if let Some(path) = graph.path_of_default(key, &value) {
                let place = (graph.key_of_path(&path), path.last().copied());
                defaults.entry(place).or_default().insert(0, value);
            }
        }
        for member in &mut self.keys {
            let own = defaults.remove(&(member.slot.key.clone(), Some(member.slot.field)));
            member.defaults.splice(..0, own.into_iter().flatten());
        }
    }
}

impl Member<'_> {
    /// The default for a sentence, unless there is none.
    pub fn shown_default(&self) -> Option<String> {
        let slot = &self.slot;
        match self
            .defaults
            .first()?
            .shown(slot.graph, slot.field, slot.ty, &slot.secrecy)
        {
            ShownDefault::Described(words) => Some(format!("\"{words}\"")),
            ShownDefault::Value(value) => match &value.data {
                Json::Null => None,
                data if value.text.is_empty() => Some(listed([data.inline(": ")])),
                _ => Some(listed([value.text])),
            },
        }
    }

    /// The defaults that can show in a result. Of a single value, only the strongest does.
    fn effective_defaults(&self) -> &[Preset] {
        let is_replaced = self.slot.graph.is_plain(self.slot.ty)
            && self.slot.attributes().merge.is_none()
            && !self.inherited.default_is_fallback;
        let count = if is_replaced { 1 } else { usize::MAX };
        let defaults = &self.defaults[..count.min(self.defaults.len())];
        // A default of null changes nothing, since an `Option` is `None` without it.
        let last = defaults.iter().rposition(|default| !default.is_null());
        &defaults[..last.map_or(0, |last| last + 1)]
    }
}

impl<'a> Comparison<'a> {
    pub fn compare_defaults(&mut self, old: &Member<'a>, new: &Member<'a>, pair: &Pair<'a>) {
        let key = &new.label;
        match (old.needs_value(), new.needs_value()) {
            (true, true) => return,
            (false, true) => return self.note(key, Breaking, "It is now required."),
            // A default that is merged with what sources give changes their result too.
            (true, false)
                if is_merged(new)
                    && !new
                        .effective_defaults()
                        .iter()
                        .all(|it| is_empty(&new.slot, it)) => {}
            (true, false) => {
                let default = new
                    .shown_default()
                    .map(|it| format!(", and has the default {it}"));
                let sentence = format!("It is no longer required{}.", default.unwrap_or_default());
                return self.note_wider(key, pair.surroundings, sentence);
            }
            (false, false) => {}
        }
        let (before, after) = (old.effective_defaults(), new.effective_defaults());
        let is_same = |(was, is)| is_same_default(pair, was, is);
        if before.len() != after.len() || !before.iter().zip(after).all(is_same) {
            let sentence = match (old.shown_default(), new.shown_default()) {
                (Some(was), Some(is)) if was != is => {
                    format!("The default changes from {was} to {is}.")
                }
                (Some(was), None) => format!("The default was {was}, and is now no value."),
                (None, Some(is)) => format!("It now has the default {is}."),
                _ => "The default changes.".into(),
            };
            self.note(key, Behaviour, sentence);
        } else if is_verbatim(old) != is_verbatim(new)
            && new.shown_default().is_some_and(|it| it.contains("${"))
        {
            let sentence = "Whether `${...}` in its default is a reference has changed.";
            self.note(key, Behaviour, sentence);
        } else if old.inherited.default_is_fallback != new.inherited.default_is_fallback
            && (old.defaults.len().max(new.defaults.len()) > 1 || takes_part_in_merging(new))
            && !after.iter().all(|it| is_empty(&new.slot, it))
        {
            self.note(
                key,
                Behaviour,
                "Whether its default is merged with what a source gives has changed.",
            );
        }
    }
}

fn is_verbatim(key: &Member<'_>) -> bool {
    key.slot.graph[key.slot.field].has_verbatim_default()
}

/// Whether a source that sets the key leaves some of its default in place.
fn is_merged(key: &Member<'_>) -> bool {
    takes_part_in_merging(key) && !key.inherited.default_is_fallback
}

fn takes_part_in_merging(key: &Member<'_>) -> bool {
    use crate::declare::Merge::{Append, Replace};
    match key.slot.attributes().merge {
        Some(Append) => true,
        Some(Replace) => false,
        None => !key.slot.kind().is_list() && !key.slot.graph.is_plain(key.slot.ty),
    }
}

/// Whether a default has no item, entry or key that could be merged.
fn is_empty(slot: &Slot<'_>, default: &Preset) -> bool {
    let shown = default.shown(slot.graph, slot.field, slot.ty, &slot.secrecy);
    match (shown.value().map(|value| &value.data), slot.kind()) {
        (Some(Json::List(items)), _) => items.is_empty(),
        (Some(Json::Object(entries)), _) => entries.is_empty(),
        (Some(Json::Text(text)), Kind::Enum(id)) => slot.graph[*id].find(text, true).is_some(),
        (Some(Json::Text(text)), _) => matches!(&**text, "" | "[]" | "{}"),
        _ => false,
    }
}

fn is_same_default(pair: &Pair<'_>, old: &Preset, new: &Preset) -> bool {
    let (before, after) = (&pair.old, &pair.new);
    // Two live schemas can compare what an exported one has had to hide.
    let data = match (
        old.steady_data(before.graph, before.field, before.ty),
        new.steady_data(after.graph, after.field, after.ty),
    ) {
        (Some(was), Some(is)) => (was, is),
        _ => {
            let shown = |secrecy: fn(&Secrecy) -> Secrecy| {
                [(before, old), (after, new)].map(|(slot, default)| {
                    default.shown(slot.graph, slot.field, slot.ty, &secrecy(&slot.secrecy))
                })
            };
            // A part that is a declared secret on one side only has no digest to compare.
            let mut sides = shown(Secrecy::with_digests);
            let [was, is] =
                (sides.each_ref()).map(|it| it.value().map(|it| count_digests(&it.data)));
            if was != is {
                sides = shown(Secrecy::clone);
            }
            match sides {
                [ShownDefault::Value(was), ShownDefault::Value(is)] => (was.data, is.data),
                [was, is] => return was == is,
            }
        }
    };
    let read = |slot: &Slot<'_>, data| meaning(slot.graph, slot.field, slot.ty, data);
    // The new type also knows the old name of a renamed variant, and an integer that became a duration.
    let [was_unit, is_unit] = [before, after].map(|slot| slot.graph[slot.field].unit);
    let reads_alike = was_unit == is_unit
        || matches!(
            before.kind(),
            Kind::Number(crate::scalar::Numeric::Integer(_))
        );
    let wanted = read(after, &data.1);
    read(before, &data.0) == wanted || (reads_alike && read(after, &data.0) == wanted)
}

/// A value in one form for all the ways to write it.
fn meaning(graph: &Graph, field: FieldId, ty: TypeId, data: &Json) -> Json {
    let kind = &graph[ty].kind;
    match data {
        Json::Null => Json::Null,
        Json::Bare(text) | Json::Text(text) => {
            if graph[ty].optional && graph[field].attributes().none.as_deref() == Some(text) {
                return Json::Null;
            }
            let canonical = match kind {
                Kind::Bool => boolean(text).ok().map(|it| it.to_string()),
                Kind::Number(numeric) => numeric
                    .read(text, graph[field].unit)
                    .ok()
                    .map(|it| numeric.write(it, None)),
                Kind::Address(address) => address.canonical(text.trim()),
                // Which variant reads the text depends on its case and on its quotes.
                Kind::Enum(id) if graph[*id].tagging == Tagging::Untagged => return data.clone(),
                Kind::Choice(id) | Kind::Enum(id) => {
                    let of = &graph[*id];
                    let name = of
                        .find(text.trim(), true)
                        .map(|index| Json::text(&of.variants[index].name));
                    return match (name, of.tagging.tag()) {
                        (Some(name), Some(tag)) => Json::Object(vec![(name::fold(tag), name)]),
                        (name, _) => name.unwrap_or_else(|| data.clone()),
                    };
                }
                Kind::Map(_) if matches!(&**text, "" | "{}") => return Json::Object(Vec::new()),
                _ if kind.is_list() && text == "[]" => return Json::List(Vec::new()),
                _ => None,
            };
            Json::Text(canonical.unwrap_or_else(|| text.clone()))
        }
        Json::List(items) => {
            let item = |(index, item)| meaning(graph, field, kind.item(index).unwrap_or(ty), item);
            Json::List(items.iter().enumerate().map(item).collect())
        }
        Json::Object(entries) => {
            let entry = |(name, value): &(String, Json)| match kind {
                Kind::Map(item) => (name.clone(), meaning(graph, field, *item, value)),
                Kind::Section(_) | Kind::Enum(_) => {
                    match graph.look_up(field, ty, name, KeySyntax::Keys) {
                        Some(found) if found.ty != ty => (
                            name::fold(name),
                            meaning(graph, found.field, found.ty, value),
                        ),
                        _ => (name::fold(name), value.clone()),
                    }
                }
                _ => (name.clone(), value.clone()),
            };
            let mut entries: Vec<_> = entries.iter().map(entry).collect();
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            Json::Object(entries)
        }
    }
}
