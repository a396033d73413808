//! Reads the outer parts of an export into definitions, which are then assembled as a builder's are.

use super::FORMAT;
use super::document::{Element, Object, Read};
use super::names::{SIMPLE_TYPES, UNKNOWN_KEYS};
use super::read_key::key;
use crate::format::Format;
use crate::report::messages::snapshot::SnapshotMessage;
use crate::report::{Error, Layer};
use crate::schema::{
    Assembly, DefaultValue, EnumDef, Function, KeyDef, Kind, KindDef, LoaderFacts, MappedFlag,
    Removed, Schema, Tagging, TypeDef, VariantDef,
};
use crate::source::contents::{Contents, Label};
use std::sync::Arc;

/// Which keys a load of the imported schema asks for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Required {
    AsDeclared,
    Nothing,
}

pub(super) fn schema(text: &str, required: Required) -> Result<Schema, Error> {
    let mut contents = Contents::new();
    let Some(source) =
        contents.add_document(Layer::File, Label::Fixed("schema"), Format::Json, text)
    else {
        return Err(Error::new(contents.problems.into_vec()));
    };
    let whole = Element {
        contents: &contents,
        entry: contents[source].root,
    };
    let (root, types, facts) = document(whole).map_err(|problem| Error::new(vec![problem]))?;
    // The attributes of a file are not checked against their types, as a builder's are. A compiler has
    // done that, and a later release must open whatever an earlier one has let pass.
    let mut assembly = Assembly::new(&root, &types);
    assembly.check_names();
    if !assembly.problems.is_empty() {
        return Err(Error::new(assembly.problems));
    }
    let mut graph = assembly.graph;
    if required == Required::Nothing {
        for id in graph.fields() {
            let ty = &graph[graph[id].ty];
            let has_name = !graph[id].is_flattened() || matches!(ty.kind, Kind::Enum(_));
            if has_name && !matches!(ty.kind, Kind::Section(_)) {
                graph[id].default.get_or_insert(DefaultValue::Withheld);
            }
        }
    }
    Ok(Schema::new(Arc::new(graph), facts))
}

/// The root, the named types and the loader's facts.
type ImportedParts = (TypeDef, Vec<(String, TypeDef)>, LoaderFacts);

fn document(whole: Element<'_>) -> Read<ImportedParts> {
    // The version comes first, since nothing else of a newer file can be trusted to mean the same.
    let mut members = whole.members().unwrap_or_default().into_iter();
    let Some(format) = members.find(|member| member.name() == "format") else {
        return Err(crate::report::Problem::of(SnapshotMessage::NoSchema));
    };
    match format.bare::<u64>("the number of the format")? {
        0 => return Err(format.expected("a format of 1 or more")),
        found if found > FORMAT.into() => {
            return Err(format.problem(SnapshotMessage::NewerFormat {
                found,
                known: FORMAT,
            }));
        }
        _ => {}
    }
    whole.object(|object| {
        object.optional("format", |_| Ok(()))?;
        let named = |ty: Element<'_>| Ok((ty.name().to_owned(), definition(ty)?));
        Ok((
            object.required("root", type_def)?,
            object.required("types", |types| {
                types.members()?.into_iter().map(named).collect()
            })?,
            object
                .optional("loader", |facts| facts.object(loader))?
                .unwrap_or_default(),
        ))
    })
}

/// The limit on a file's nesting bounds the recursion.
pub(super) fn type_def(element: Element<'_>) -> Read<TypeDef> {
    if !element.is_object() {
        return Ok(TypeDef::new(KindDef::Simple(element.word(SIMPLE_TYPES)?)));
    }
    let [inner] = element.members()?[..] else {
        return Err(element.expected("a type, which is a name or an object with one member"));
    };
    Ok(match inner.name() {
        "ref" => TypeDef::named(inner.string()?),
        "parsed" => TypeDef::parsed(inner.string()?),
        "optional" => TypeDef::optional(type_def(inner)?),
        "secret" => TypeDef::secret(type_def(inner)?),
        "parsed_names" => TypeDef {
            parses_names: true,
            ..type_def(inner)?
        },
        "relative" => TypeDef {
            is_relative: true,
            ..type_def(inner)?
        },
        "checked" => TypeDef {
            check_left_out: true,
            ..type_def(inner)?
        },
        "list" => TypeDef::list(type_def(inner)?),
        "set" => TypeDef::set(type_def(inner)?),
        "map" => TypeDef::map(type_def(inner)?),
        "tuple" => TypeDef::tuple(inner.list(type_def)?),
        _ => {
            return Err(inner.expected(
                "ref, parsed, parsed_names, relative, checked, optional, secret, list, set, map or tuple",
            ));
        }
    })
}

fn definition(element: Element<'_>) -> Read<TypeDef> {
    element.object(|object| match object.has("variants") {
        true => enumeration(element.name(), object),
        false => section(element.name(), object),
    })
}

fn section(name: &str, object: &mut Object<'_>) -> Read<TypeDef> {
    let mut builder = Schema::builder(object.string("name")?.unwrap_or_else(|| name.into()));
    let section = &mut builder.section;
    section.doc = object.text("doc")?.unwrap_or_default();
    section.env_prefix = object.text("env_prefix")?;
    section.serde_ignores_unknown_keys = object.flag("serde_ignores_unknown_keys")?;
    section.dotted = object.flag("dotted")?;
    for is_finish in object.list("code", |word| {
        word.word(&[("finish", true), ("validate", false)])
    })? {
        match is_finish {
            true => section.finish_left_out = true,
            false => section.checks.push(Function::LeftOut),
        }
    }
    section.removed = object.list("removed", |removed| {
        removed.object(|removed| {
            Ok(Removed {
                key: removed.required("key", Element::text)?,
                advice: removed.required("advice", Element::text)?,
            })
        })
    })?;
    builder.shorthand = object.string("shorthand")?;
    builder.keys = object.required("keys", |keys| keys.list(|key| key.object(named_key)))?;
    Ok(builder.into())
}

fn named_key(object: &mut Object<'_>) -> Read<KeyDef> {
    let mut def = key(object)?;
    match object.flag("flatten")? {
        true => def.attributes.label = object.text("label")?,
        false => def.name = Some(object.required("name", Element::string)?),
    }
    Ok(def)
}

fn enumeration(name: &str, object: &mut Object<'_>) -> Read<TypeDef> {
    let mut def = EnumDef::new(name);
    def.of.tagging = match object.text("tag")? {
        Some(tag) => match object.text("content")? {
            Some(content) => Tagging::Adjacent { tag, content },
            None => Tagging::Internal { tag },
        },
        None if object.flag("untagged")? => Tagging::Untagged,
        None => Tagging::External,
    };
    def.of.takes_null = object.flag("null")?;
    def.of.spellings_left_out = !object
        .list("code", |word| word.word(&[("spellings", ())]))?
        .is_empty();
    def.variants = object.required("variants", |all| all.list(|it| it.object(variant)))?;
    let is_serde = object.flag("serde")?;
    (def.variants.iter_mut()).for_each(|it| it.variant.is_serde = is_serde);
    Ok(def.into())
}

fn variant(object: &mut Object<'_>) -> Read<VariantDef> {
    let mut def = VariantDef::new(object.required("name", Element::string)?);
    def.variant.aliases = object.list("aliases", Element::text)?;
    def.variant.takes_other_names = object.flag("other")?;
    def.variant.deprecated = object.text("deprecated")?;
    def.variant.doc = object.text("doc")?.unwrap_or_default();
    def.data = object.optional("data", |data| data.object(key))?;
    Ok(def)
}

fn loader(object: &mut Object<'_>) -> Read<LoaderFacts> {
    let default = |object: &mut Object<'_>| {
        let key = object.required("key", Element::string)?;
        let value = object.optional("value", |value| Ok(DefaultValue::Literal(value.written())))?;
        Ok((key, value.unwrap_or(DefaultValue::Withheld)))
    };
    Ok(LoaderFacts {
        env_prefix: object.string("env_prefix")?,
        includes: object.string("includes")?,
        profile: object.string("profile")?,
        profile_key: object.string("profile_key")?,
        ignored: object.list("ignore", Element::string)?,
        prefix_overrides: object.list("prefix_overrides", Element::string)?,
        unknown_keys: object.optional("unknown_keys", |word| word.word(UNKNOWN_KEYS))?,
        references: object.flag("references")?,
        defaults: object.list("defaults", |it| it.object(default))?,
        flags: object.list("flags", |flag| flag.object(mapped_flag))?,
    })
}

fn mapped_flag(object: &mut Object<'_>) -> Read<MappedFlag> {
    Ok(MappedFlag {
        key: object.required("key", Element::string)?,
        long: object.string("long")?,
        short: object.optional("short", Element::character)?,
        bare: object.string("bare")?,
        count: object.flag("count")?,
        help: object.string("help")?,
    })
}
