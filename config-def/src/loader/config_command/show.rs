//! The subcommands that only read.

use super::request::Secrets;
use super::terminal::{answer, note};
use super::{Ending, Run};
use crate::edit::unknown_key;
use crate::inspect::{Record, Row};
use crate::loader::args::ALL_IS_VALID;
use crate::merge::{NodeId, Outcome, Tree};
use crate::name;
use crate::report::messages::config_command::CommandMessage;
use crate::report::secrecy::Shown;
use crate::report::{Error, Layer, ProblemKind};
use crate::scalar::{self, Numeric, Unit};
use crate::schema::KeySyntax;
use crate::source::discovery::Location;
use crate::source::shown_path;
use std::io::IsTerminal;

pub(super) fn get(run: &Run<'_>, key: &str, secrets: Secrets) -> Result<Ending, Error> {
    let Some(found) = run.setup.graph.find(key, KeySyntax::Keys) else {
        return Err(match run.setup.undeclared_include_key() == Some(key) {
            true => CommandMessage::IncludesAreNoValue(Shown::name(key)).into(),
            false => unknown_key(run.setup.report_unknown(key), key),
        });
    };
    let tree = load(run)?.tree;
    let node = tree.find(Tree::ROOT, key, KeySyntax::Keys);
    let mut rows = node.map_or(Vec::new(), |node| rows_with_values(run, &tree, node));
    // A tag leads to the node of its whole enum.
    let names_tag = |tag: &str| {
        // The name of the enum may end in that of its tag, as `store_type` does in `type`.
        let below = tree.graph.find(&name::join(key, tag), KeySyntax::Keys);
        name::fold(key).ends_with(&name::fold(tag)) && below.is_none_or(|it| it.ty != found.ty)
    };
    if tree.graph.tag_of(found.ty).is_some_and(names_tag) {
        rows.retain(|row| row.is_tag() && Some(row.node) == node);
    }
    let unit = Unit::of_key(key).filter(|_| found.ends_in_name);
    let is_empty_map = |node: NodeId| {
        matches!(tree[node].outcome, Outcome::Map(entries) if entries.len() == 0)
            && (run.request.file.is_none() || tree.is_set(node))
    };
    let text = match &rows[..] {
        [] if node.is_some_and(is_empty_map) => "{}\n".into(),
        [] => {
            note(format!("{} has no value.", Shown::name(key)));
            return Ok(Ending::Undone);
        }
        [row] if Some(row.node) == node => match value_in_unit(&tree, row, secrets, unit) {
            // A script gets the value as it is, and a terminal gets no control characters.
            value if std::io::stdout().is_terminal() => format!("{}\n", Shown::own(value)),
            value => format!("{value}\n"),
        },
        rows => lines(&tree, rows, secrets),
    };
    let ending = answer(&text)?;
    let is_cut = |row: &Row| value(&tree, row, secrets) != value(&tree, row, Secrets::Revealed);
    if rows.iter().any(is_cut) {
        note("Add --reveal to see what is hidden.");
    }
    Ok(ending)
}

pub(super) fn list(run: &Run<'_>, secrets: Secrets) -> Result<Ending, Error> {
    let tree = load(run)?.tree;
    answer(&lines(
        &tree,
        &rows_with_values(run, &tree, Tree::ROOT),
        secrets,
    ))
}

pub(super) fn explain(run: &Run<'_>) -> Result<Ending, Error> {
    answer(&load(run)?.explain())
}

pub(super) fn check(run: &Run<'_>) -> Result<Ending, Error> {
    run.setup.warn(&(run.load)(run.setup)?.warnings);
    answer(ALL_IS_VALID)
}

pub(super) fn path(run: &Run<'_>) -> Result<Ending, Error> {
    if let Some(path) = run.chosen_path()? {
        return answer(&format!("{}\n", Shown::own(path.display())));
    }
    let line = |location: &Location| {
        let notes = [
            location.table().map(|table| format!("table {table}")),
            (!location.exists()).then(|| "does not exist".into()),
            location
                .included_by()
                .map(|place| format!("included by {place}")),
        ];
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        let (scope, path) = (location.scope(), shown_path(location.path()));
        match notes.is_empty() {
            true => format!("{scope:7}  {path}\n"),
            false => format!("{scope:7}  {path} ({})\n", notes.join(", ")),
        }
    };
    let named = run.named_paths().into_iter();
    match run.setup.locations() {
        none if none.is_empty() => answer(&String::from_iter(
            named.map(|path| format!("{}\n", shown_path(&path))),
        )),
        locations => answer(&String::from_iter(locations.iter().map(line))),
    }
}

/// Loads all sources, or the one file that a flag picks. Keys that are missing do not stop it, since
/// that is when people ask what they have.
fn load(run: &Run<'_>) -> Result<Box<Record>, Error> {
    let mut setup = run.setup.clone();
    if let Some(path) = run.chosen_path()? {
        let file = run.file_at(&path)?;
        setup = setup.up_to(Layer::Tool);
        setup.sources.push(file.source(&file.read()?.1));
    }
    (run.load)(&setup).or_else(|error| {
        // When one file is read alone, a rule across keys may fail only because the other files are
        // left out.
        let is_harmless = |kind| {
            kind == ProblemKind::MissingKey
                || (kind == ProblemKind::Rule && run.request.file.is_some())
        };
        match error
            .problems()
            .iter()
            .all(|problem| is_harmless(problem.kind()))
        {
            true => Ok(Box::new(Record {
                tree: setup.merge().0,
                warnings: Vec::new(),
            })),
            false => Err(error),
        }
    })
}

/// For one file, defaults do not count as its values.
fn rows_with_values(run: &Run<'_>, tree: &Tree, node: NodeId) -> Vec<Row> {
    let mut rows = Row::all(tree, node);
    rows.retain(|row| {
        row.text().is_some() && (run.request.file.is_none() || tree.is_set(row.node))
    });
    rows
}

fn value(tree: &Tree, row: &Row, secrets: Secrets) -> String {
    let text = match secrets {
        Secrets::Hidden => row.revealed(tree),
        Secrets::Revealed => row.text().map(|text| text.expose().into()),
    };
    text.unwrap_or_default()
}

/// As [`value`], under a name that ends in a unit. An alias may count another one than its key.
fn value_in_unit(tree: &Tree, row: &Row, secrets: Secrets, unit: Option<Unit>) -> String {
    let text = value(tree, row, secrets);
    if unit.is_none()
        || tree.field(row.node).attributes().unit.is_some()
        || !tree.graph.holds_durations(tree[row.node].ty)
    {
        return text;
    }
    let durations = scalar::list::items(&text).map(|at| {
        let duration = &text[at];
        let recounted = Numeric::Duration.recount(duration, tree.unit(row.node), unit);
        recounted.unwrap_or_else(|| duration.to_owned())
    });
    durations.collect::<Vec<_>>().join(",")
}

fn lines(tree: &Tree, rows: &[Row], secrets: Secrets) -> String {
    let line = |row: &Row| {
        let key = match secrets {
            Secrets::Hidden => row.shown_key(tree),
            Secrets::Revealed => Shown::own(&row.key),
        };
        match value(tree, row, secrets) {
            value if value.is_empty() || value.trim() != value => {
                format!("{key} = \"{}\"\n", Shown::own(value))
            }
            value => format!("{key} = {}\n", Shown::own(value)),
        }
    };
    rows.iter().map(line).collect()
}
