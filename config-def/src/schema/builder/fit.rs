//! Whether the attributes of a defined key fit its type and its place.

use super::Assembly;
use crate::declare::Merge;
use crate::name;
use crate::report::messages::definition::Flaw;
use crate::report::secrecy::Shown;
use crate::scalar::{IntegerType, Number, Numeric};
use crate::schema::{Bounds, Enum, Field, Graph, Kind, SectionId, Tagging};
use std::collections::HashSet;

impl Assembly {
    /// Each flaw with the key that has it.
    pub(super) fn misfits(&self) -> Vec<(String, Flaw)> {
        let (graph, mut found) = (&self.graph, Vec::new());
        let mut add = |key: &str, flaws: Vec<Flaw>| {
            found.extend(flaws.into_iter().map(|flaw| (key.to_owned(), flaw)));
        };
        for (id, key) in &self.fields {
            add(key, attributes_fit_the_type(graph, &graph[*id]));
            add(key, rules_can_be_met(graph, &graph[*id]));
            add(key, names_can_be_typed(graph, &graph[*id]));
        }
        for (id, key) in &self.sections {
            add(key, keys_fit_the_section(graph, *id));
        }
        for (id, key) in &self.enums {
            add(key, variants_fit_the_enum(graph, &graph[*id]));
        }
        found
    }
}

fn attributes_fit_the_type(graph: &Graph, field: &Field) -> Vec<Flaw> {
    let (rules, own) = (field.rules(), field.attributes());
    let (outer, inner) = (&graph[field.ty], &graph[graph.innermost(field.ty)]);
    let is_list = matches!(outer.kind, Kind::List(_) | Kind::Set(_));
    let is_map = matches!(outer.kind, Kind::Map(_));
    let is_text = matches!(inner.kind, Kind::Text | Kind::Parsed(_) | Kind::Address(_));
    let is_enum = matches!(inner.kind, Kind::Choice(_) | Kind::Enum(_));
    let is_section = matches!(outer.kind, Kind::Section(_));
    let has_flag = !own.flags.is_empty() || own.short.is_some();

    let mut flaws = Vec::new();
    let mut check = |attribute, is_given: bool, fits: bool, purpose| {
        flaws.extend((is_given && !fits).then_some(Flaw::Misfit(attribute, purpose)));
    };
    let (given, fits) = (
        rules.length.is_some(),
        is_list || is_map || outer.kind == Kind::Text,
    );
    check("length", given, fits, "text, lists and maps");
    let fits = is_text || matches!(inner.kind, Kind::Number(_) | Kind::Char);
    check("one_of", !rules.one_of.is_empty(), fits, "text and numbers");
    let (given, fits) = (
        rules.ignore_case.is_some(),
        is_enum || !rules.one_of.is_empty(),
    );
    check("ignore_case", given, fits, "enums and `one_of`");
    let fits = is_text || inner.kind == Kind::Path;
    check("pattern", rules.pattern.is_some(), fits, "text and paths");
    let fits = outer.optional || inner.optional;
    check("none", own.none.is_some(), fits, "optional keys");
    let (given, fits) = (
        own.default_doc.is_some(),
        field.default.is_some() || outer.optional,
    );
    check("default_doc", given, fits, "keys with a default");
    check(
        "merge_append",
        own.merge == Some(Merge::Append),
        is_list,
        "lists",
    );
    check(
        "merge_replace",
        own.merge == Some(Merge::Replace),
        is_map,
        "maps",
    );
    let given = own.always_env || !own.variables.is_empty();
    check("env", given, !is_section, "single keys, not sections");
    check("flag", has_flag, !is_section, "single keys, not sections");
    check("bare", own.bare.is_some(), has_flag, "keys with a flag");
    let fits = has_flag && matches!(outer.kind, Kind::Number(Numeric::Integer(_)));
    check("count", own.count, fits, "integers with a flag");
    if field.name.is_empty() {
        check("alias", !own.aliases.is_empty(), false, "keys with a name");
        check("env", given && !is_section, false, "keys with a name");
        check("flag", has_flag && !is_section, false, "keys with a name");
    }
    flaws
}

fn rules_can_be_met(graph: &Graph, field: &Field) -> Vec<Flaw> {
    let (rules, kind) = (field.rules(), &graph[graph.innermost(field.ty)].kind);
    let is_unsigned = matches!(
        kind,
        Kind::Number(
            Numeric::Duration | Numeric::Size | Numeric::Integer(IntegerType { min: 0, .. })
        )
    );
    let zero = Some(Number::Unsigned(0));
    let is_empty = |bounds: Bounds, least: Option<Number>| {
        (bounds.start.or(least)).is_some_and(|start| !bounds.contains(start))
    };
    let mut flaws = Vec::new();
    if (rules.range).is_some_and(|range| is_empty(range, zero.filter(|_| is_unsigned))) {
        flaws.push(Flaw::EmptyRange("range"));
    }
    if rules.length.is_some_and(|length| is_empty(length, zero)) {
        flaws.push(Flaw::EmptyRange("length"));
    }
    let is_wrong = |choice: &str| match kind {
        Kind::Number(numeric) => numeric.read(choice, field.unit).is_err(),
        Kind::Address(address) => address.canonical(choice).is_none(),
        Kind::Char => choice.parse::<char>().is_err(),
        _ => false,
    };
    let wrong = rules.one_of.iter().filter(|choice| is_wrong(choice));
    flaws.extend(wrong.map(|choice| Flaw::WrongChoice(Shown::brief(choice))));
    flaws
}

fn names_can_be_typed(graph: &Graph, field: &Field) -> Vec<Flaw> {
    let own = field.attributes();
    let is_one_word = |name: &str| !name.contains(|c: char| c == '=' || c.is_whitespace());
    let flags = (own.flags.iter()).filter(|flag| !is_one_word(flag) || flag.starts_with('-'));
    let variables = (own.variables.iter()).filter(|name| !is_one_word(name) || name.is_empty());
    let mut flaws: Vec<_> = flags.map(|it| Flaw::WrongFlag(Shown::brief(it))).collect();
    flaws.extend(variables.map(|name| Flaw::WrongVariable(Shown::brief(name))));
    let short = own.short.filter(|short| !short.is_alphanumeric());
    flaws.extend(short.map(|short| Flaw::WrongFlag(Shown::brief(short))));

    let mut names = HashSet::new();
    let repeated = field.names().filter(|it| !names.insert(name::fold(it)));
    flaws.extend(repeated.map(|it| Flaw::Collision("key", Shown::brief(it))));

    // A size without a unit is in bytes, so a name such as `cache_mb` would mislead.
    let last_word = field.name[name::last_word_start(&field.name)..].to_ascii_lowercase();
    if graph[graph.innermost(field.ty)].kind == Kind::Number(Numeric::Size)
        && own.unit.is_none()
        && matches!(&*last_word, "kb" | "mb" | "gb")
    {
        flaws.push(Flaw::NamePromisesUnit);
    }
    flaws
}

fn keys_fit_the_section(graph: &Graph, id: SectionId) -> Vec<Flaw> {
    let fields = graph[id].fields().map(|field| &graph[field]);
    let names: HashSet<&str> = fields.clone().map(|field| &*field.name).collect();
    let mut flaws = Vec::new();
    for field in fields {
        let is_map = matches!(graph[field.ty].kind, Kind::Map(_));
        if field.is_flattened() && !is_map && !graph.has_keys(field.ty) {
            flaws.push(Flaw::Misfit(
                "flatten",
                "sections, maps and enums with a tag",
            ));
        }
        let dependents = field.attributes().dependents.iter();
        let unknown = dependents.filter(|name| !names.contains(&***name));
        flaws.extend(unknown.map(|name| Flaw::NoSuchKey("dependents", Shown::brief(name))));
    }
    flaws
}

fn variants_fit_the_enum(graph: &Graph, of: &Enum) -> Vec<Flaw> {
    let mut flaws = Vec::from_iter(of.variants.is_empty().then_some(Flaw::NoVariants));
    for variant in &of.variants {
        let Some(data) = variant.payload.map(|data| &graph[data]) else {
            continue;
        };
        let has_keys = matches!(graph[data.ty].kind, Kind::Section(_) | Kind::Map(_));
        if matches!(of.tagging, Tagging::Internal { .. }) && !has_keys {
            flaws.push(Flaw::DataBesideTag(Shown::brief(&variant.name)));
        }
        if data.default.is_some() {
            flaws.push(Flaw::Misfit("default", "keys, not the data of a variant"));
        }
        if variant.takes_other_names {
            flaws.push(Flaw::Misfit("other", "variants without data"));
        }
    }
    if let Tagging::Adjacent { tag, content } = &of.tagging {
        flaws.extend(
            name::words(content)
                .next()
                .is_none()
                .then_some(Flaw::EmptyName),
        );
        if name::fold(tag) == name::fold(content) {
            flaws.push(Flaw::Collision("key", Shown::brief(content)));
        }
    }
    if (of.tagging.tag()).is_some_and(|tag| name::words(tag).next().is_none()) {
        flaws.push(Flaw::EmptyName);
    }
    flaws
}
