//! Writes one key of an export.

use super::names::{IMPORTANCES, MERGES, WIDTHS, name_of};
use super::write::{Members, Writer};
use crate::declare::Written;
use crate::schema::{
    Bounds, COMPUTED, Field, FieldId, Json, Kind, Preset, Rules, Secrecy, ShownDefault, TypeId,
};

impl Writer<'_> {
    /// Adds all that a field declares, but for its name. `secrecy` has entered the field.
    pub fn key(
        &mut self,
        mut members: Members,
        id: FieldId,
        secrecy: &Secrecy,
        usage: &str,
    ) -> Json {
        let (graph, field) = (self.graph, &self.graph[id]);
        let (own, rules) = (field.attributes(), field.rules());
        let ty = self.ty(field.ty, secrecy, usage);
        let value = |value: &Preset| self.value(value, id, field.ty, secrecy);
        let bare = own.bare.clone().map(Written::Text);
        let bare = bare.map(|bare| value(&Preset::Value(bare.clone(), bare)).one_text());
        let alias = |alias: &crate::schema::Alias| match alias.deprecated {
            true => Members::default()
                .text("name", Some(&alias.name))
                .flag("deprecated", true)
                .finish(),
            false => Json::text(&alias.name),
        };
        let long_flag = |name: &str| {
            if name.is_empty() {
                Json::bare(&true)
            } else {
                Json::text(name)
            }
        };
        let excluded = match graph[graph.innermost(field.ty)].kind {
            Kind::Choice(of) => {
                let (of, no_rules) = (&graph[of], Rules::default());
                let valid = of
                    .valid(&no_rules)
                    .iter()
                    .filter(|(index, _)| rules.exclude.contains(index));
                valid.map(|(_, variant)| variant.name.clone()).collect()
            }
            _ => Vec::new(),
        };
        let default = Preset::of_field(field)
            .map(|it| self.value(&it, id, field.ty, &secrecy.with_digests()));
        let may_hold_path =
            graph[graph.innermost(field.ty)].kind == Kind::Path || graph.holds_fields(field.ty);
        let is_misread = |text: &str| text.contains("${") || (text.is_empty() && may_hold_path);
        let needs_mark = default.iter().any(|it| it.has_text(&is_misread));
        members
            .add("type", Some(ty))
            .add("default", default)
            .flag("verbatim", needs_mark && field.has_verbatim_default())
            .text("default_doc", own.default_doc.as_deref())
            .flag("serde", own.default_is_fallback)
            .flag("always_some", own.is_always_some)
            .text("unit", own.unit.as_deref())
            .text("none", own.none.as_deref())
            .add("range", rules.range.map(bounds))
            .add("length", rules.length.map(bounds))
            .texts("one_of", &rules.one_of)
            .add("ignore_case", rules.ignore_case.map(|it| Json::bare(&it)))
            .text(
                "pattern",
                rules.pattern.as_ref().map(|pattern| &*pattern.text),
            )
            .texts("exclude", excluded)
            .list("code", code(field))
            .add("secret", own.secret.map(|it| Json::bare(&it)))
            .text("merge", own.merge.and_then(|it| name_of(MERGES, &it)))
            .add(
                "references",
                own.keeps_references.then(|| Json::bare(&false)),
            )
            .flag("trusted", own.trusted)
            .flag("restart", own.restart)
            .list("aliases", own.aliases.iter().map(alias))
            .text("deprecated", own.deprecated.as_deref())
            .flag("env", own.always_env)
            .texts("variables", &own.variables)
            .list("flags", own.flags.iter().map(|name| long_flag(name)))
            .text("short", own.short.map(String::from).as_deref())
            .text("bare", bare.as_deref())
            .flag("count", own.count)
            .text(
                "importance",
                own.importance.and_then(|it| name_of(IMPORTANCES, &it)),
            )
            .text("group", own.group.as_deref())
            .add("order", own.order.map(|it| Json::bare(&it)))
            .text("width", own.width.and_then(|it| name_of(WIDTHS, &it)))
            .text("display_name", own.display_name.as_deref())
            .flag("internal", own.internal)
            .texts("dependents", &own.dependents)
            .text("since", own.since.as_deref())
            .add(
                "example",
                own.example
                    .as_ref()
                    .map(|it| value(&Preset::of_literal(it))),
            )
            .doc(&field.doc)
            .finish()
    }

    /// A default as the docs show it. That of a section is written key by key, so that one which is
    /// hidden or computed does not take the others with it.
    pub fn value(&self, value: &Preset, field: FieldId, ty: TypeId, secrecy: &Secrecy) -> Json {
        let graph = self.graph;
        let (Some(section), Preset::Value(Written::Section(..), _)) = (graph.section_of(ty), value)
        else {
            return match value.shown(graph, field, ty, secrecy) {
                ShownDefault::Value(shown) => shown.data,
                ShownDefault::Described(_) => Json::text(COMPUTED),
            };
        };
        let mut members = Vec::new();
        for id in graph[section].fields() {
            let (own, Some(part)) = (&graph[id], value.of_member(graph, section, id)) else {
                continue;
            };
            match self.value(&part, id, own.ty, &secrecy.enter_field(graph, id)) {
                Json::Null if own.default.is_none() => {}
                Json::Object(inner) if own.is_flattened() => members.extend(inner),
                _ if own.is_flattened() => {}
                _ if own.attributes().default_doc.is_some() => {
                    members.push((own.name.to_string(), Json::text(COMPUTED)))
                }
                data => members.push((own.name.to_string(), data)),
            }
        }
        Json::Object(members)
    }
}

fn bounds(bounds: Bounds) -> Json {
    let [start, end] =
        [bounds.start, bounds.end].map(|end| Some(Json::scalar(&bounds.write(end?))));
    let end_name = if bounds.end_included { "max" } else { "below" };
    Members::default()
        .add("min", start)
        .add(end_name, end)
        .finish()
}

/// The markers for the code that a field has, which an export cannot hold.
fn code(field: &Field) -> Vec<Json> {
    let checks = field
        .rules()
        .checks
        .iter()
        .map(|check| match &check.description {
            Some(description) => Json::object(vec![("validator", Json::text(description))]),
            None => Json::text("validate"),
        });
    let (own, declared) = (field.attributes(), field.declaration.map(|it| it.extra()));
    let recommends = own.recommend.is_some() || declared.is_some_and(|it| it.recommend.is_some());
    let hides = own.visible.is_some() || declared.is_some_and(|it| it.visible.is_some());
    let advice = [("recommend", recommends), ("visible", hides)]
        .into_iter()
        .filter(|(_, has)| *has);
    checks
        .chain(advice.map(|(name, _)| Json::text(name)))
        .collect()
}
