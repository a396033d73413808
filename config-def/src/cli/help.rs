//! What `--help` says of each flag, and of the keys that have none.

use super::answer_format::AnswerFormat;
use super::docs_format::DocsFormat;
use super::flag::BuiltinFlag;
use super::flag_set::{FlagRole, FlagSpec, ModernFlag};
use super::keys::{FlagTarget, FlagValueKind};
use crate::report::secrecy::{Raw, Sensitivity, Shown};
use crate::scalar::{Numeric, Unit};
use crate::schema::{KeyInfo, Schema};
use clap::builder::PossibleValue;
use clap::{Arg, Command, ValueHint};

/// Adds the help to a flag's argument. Also gives the values to list and to complete.
pub(super) fn describe(arg: Arg, spec: &FlagSpec, schema: &Schema) -> (Arg, Vec<PossibleValue>) {
    let answer_formats = || AnswerFormat::ALL.map(|(name, _)| name.into()).to_vec();
    let (arg, text, values) = match &spec.role {
        FlagRole::Key(target) => {
            let key = (schema.keys().iter()).find(|key| key.flags().contains(&spec.name));
            return match key {
                Some(key) => describe_key(arg, spec, target, key),
                None => (arg, Vec::new()),
            };
        }
        FlagRole::Builtin(BuiltinFlag::Config) => (
            arg.value_name("FILE").value_hint(ValueHint::FilePath),
            "Read a configuration file. A later one overrides an earlier one",
            Vec::new(),
        ),
        FlagRole::Builtin(BuiltinFlag::NoConfig) => (
            arg,
            "Read no configuration file from the standard places",
            Vec::new(),
        ),
        FlagRole::Builtin(BuiltinFlag::Set) => {
            (arg.value_name("KEY=VALUE"), "Set any key", Vec::new())
        }
        FlagRole::Builtin(BuiltinFlag::CheckConfig) => (
            arg.value_name("FORMAT"),
            "Check the configuration, and exit",
            answer_formats(),
        ),
        FlagRole::Builtin(BuiltinFlag::PrintConfig) => (
            arg.value_name("FORMAT"),
            "Print each key with its value and origin, and exit",
            answer_formats(),
        ),
        FlagRole::Builtin(BuiltinFlag::ConfigDocs) => (
            arg.value_name("FORMAT"),
            "Print a reference of all keys, their JSON Schema or a template file, and exit",
            DocsFormat::all().map(|(name, _)| name.into()).collect(),
        ),
        FlagRole::Modern(modern) => (
            arg.value_name("BOOL"),
            match modern {
                ModernFlag::Deprecated => "Deprecated: it has no effect",
                ModernFlag::Switch => {
                    "Use one order of priority for every key: flags, KEY=VALUE pairs, files, defaults"
                }
            },
            Vec::new(),
        ),
    };
    let text = spec.flag.help.as_deref().unwrap_or(text);
    (arg.help(text.to_owned()), values)
}

fn describe_key(
    arg: Arg,
    spec: &FlagSpec,
    target: &FlagTarget,
    key: &KeyInfo,
) -> (Arg, Vec<PossibleValue>) {
    let doc = spec.flag.help.as_deref().unwrap_or(key.doc());
    let hidden = spec.may_take_secret();
    let mut facts = vec![format!("[key: {}]", key.name())];
    if let Some(bare) = spec
        .flag
        .bare
        .as_ref()
        .filter(|_| !spec.needs_equals() && !hidden)
    {
        facts.push(format!("[alone: {}]", quoted(bare)));
    }
    if spec.flag.count {
        facts.push("[repeat it to count up]".into());
    }
    // A flag's name may give a bare number another unit than the key's name does.
    let unit = target.implied_unit;
    let own_unit = Unit::of_key(&spec.name);
    let unit_name = unit.map(|unit| unit.name(Numeric::Duration).to_string());
    let differs = own_unit.is_some() && own_unit != unit;
    facts.extend(facts_of(key, unit_name.as_deref().filter(|_| differs)));
    if let (Some(name), None) = (unit_name, own_unit) {
        facts.push(format!("[unit: {name}]"));
    }
    let choices = key.choices();
    let valid = key.valid_values();
    if choices.is_empty() && !valid.is_empty() && !spec.needs_equals() {
        facts.push(format!("[valid: {valid}]"));
    }
    let kind = key.type_name();
    let kind = match choices.is_empty() {
        true => kind.rsplit(' ').next().unwrap_or("").to_uppercase(),
        false => "VALUE".into(),
    };
    let arg = arg
        .help(join(&summary(doc), " ", &facts.join(" ")))
        .long_help(join(doc.trim(), "\n\n", &facts.join("\n")))
        .hide(key.is_internal())
        .value_name(match target.kind {
            FlagValueKind::Bool => "BOOL".into(),
            FlagValueKind::List => format!("{kind},..."),
            FlagValueKind::Map => format!("NAME={kind}"),
            FlagValueKind::Number | FlagValueKind::Text | FlagValueKind::Section => kind.clone(),
        });
    let arg = match kind == "PATH" {
        true => arg.value_hint(ValueHint::AnyPath),
        false => arg,
    };
    let values = choices.iter().map(|choice| {
        let value = PossibleValue::new(choice.name().to_owned());
        let value = value.hide(choice.deprecated().is_some());
        match summary(choice.doc()) {
            doc if doc.is_empty() => value,
            doc => value.help(doc),
        }
    });
    (arg, values.collect())
}

/// Gives a command the struct's documentation and the keys that have no flag, unless the program
/// has text of its own for those places.
pub(super) fn describe_command(mut command: Command, schema: &Schema) -> Command {
    if command.get_about().is_none() && !schema.doc().is_empty() {
        command = command.about(summary(schema.doc()));
        if command.get_long_about().is_none() {
            command = command.long_about(schema.doc().trim().to_owned());
        }
    }
    let keys = schema.keys().iter();
    let mut keys = keys.filter(|key| key.flags().is_empty() && !key.is_internal());
    let has_own = command.get_after_help().is_some() || command.get_after_long_help().is_some();
    let Some(first) = keys.next().filter(|_| !has_own) else {
        return command;
    };
    let mut text = String::from("Keys without a flag:");
    for key in std::iter::once(first).chain(keys) {
        let mut facts = facts_of(key, None);
        let valid = key.valid_values();
        facts.extend((!valid.is_empty()).then(|| format!("[valid: {valid}]")));
        text += &format!("\n  {} <{}>", key.name(), key.type_name());
        for line in [summary(key.doc()), facts.join(" ")] {
            if !line.is_empty() {
                text += &format!("\n          {line}");
            }
        }
    }
    command.after_long_help(text)
}

/// The bracketed notes on a key. `unit` is added to a default that is a bare number.
fn facts_of(key: &KeyInfo, unit: Option<&str>) -> Vec<String> {
    let default = key.default().map(|text| {
        let unit = unit.filter(|_| text.ends_with(|c: char| c.is_ascii_digit()));
        join(&quoted(text), " ", unit.unwrap_or(""))
    });
    let default = default.or(key.default_doc().map(String::from));
    let variables = key.variables().join(", ");
    let facts = [
        key.is_required().then(|| "[required]".into()),
        default.map(|default| format!("[default: {default}]")),
        (!variables.is_empty()).then(|| format!("[env: {variables}]")),
        (key.deprecated()).map(|why| format!("[{}]", join("deprecated", ": ", why))),
    ];
    facts.into_iter().flatten().collect()
}

fn quoted(text: &str) -> Shown {
    Shown::quoted(Raw::new(text), Sensitivity::ByLook)
}

/// The first paragraph, on one line.
fn summary(doc: &str) -> String {
    let lines = doc.trim().lines().map(str::trim);
    let lines: Vec<&str> = lines.take_while(|line| !line.is_empty()).collect();
    lines.join(" ")
}

/// Joins two texts, leaving out the separator if one of them is empty.
fn join(first: &str, between: &str, second: &str) -> String {
    match first.is_empty() || second.is_empty() {
        true => [first, second].concat(),
        false => [first, between, second].concat(),
    }
}
