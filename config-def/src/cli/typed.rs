//! What a user typed, as sources for a load and a request to the program.

use super::clash;
use super::document::Document;
use super::flag::BuiltinFlag;
use super::mistake::given_twice;
use super::parse::{Parsed, Stop};
use super::table::{Role, Row, Table, Takes, Target, declared_twice};
use super::values::{FlagValues, about};
use crate::convert::Ways;
use crate::declare::Merge;
use crate::name::suggest;
use crate::report::Layer;
use crate::report::secrecy;
use crate::report::{Origin, Problem, ProblemKind};
use crate::scalar;
use crate::source::contents::Label;
use crate::source::{File, InLayer, KeyValues, ReadSource, Reading};
use clap::ArgMatches;
use std::ffi::{OsStr, OsString};

pub(crate) struct Typed {
    pub table: Table,
    pub parsed: Parsed,
    pub modern: Option<bool>,
    pub request: Option<Request>,
    sources: Vec<Box<dyn ReadSource>>,
    problems: Vec<Problem>,
}

/// What a built-in flag asks for, in place of a run.
pub(crate) enum Request {
    Check,
    Print,
    /// It needs no load, so only its own mistake stands in its way.
    Docs(Result<Document, Problem>),
}

/// What the flags come to, as they are read.
#[derive(Default)]
struct Collected {
    modern: Option<bool>,
    request: Option<Request>,
    sources: Vec<Box<dyn ReadSource>>,
    problems: Vec<Problem>,
}

impl Typed {
    pub fn new(table: Table, parsed: Parsed) -> Self {
        let mut reading = Collected {
            problems: [&table.mistakes[..], &parsed.mistakes].concat(),
            ..Collected::default()
        };
        let mut setters: Vec<(&Row, &Target)> = Vec::new();
        for row in &table.rows {
            match &row.role {
                Role::Key(target) if reading.key(row, target, &parsed.matches) => {
                    setters.push((row, target))
                }
                Role::Key(_) => {}
                Role::Builtin(builtin) => reading.builtin(row, *builtin, &parsed.matches),
                Role::Modern { deprecated } => reading.modern(row, *deprecated, &parsed.matches),
            }
        }
        reading.warn_of_rivals(&table, setters);
        Self {
            table,
            parsed,
            modern: reading.modern,
            request: reading.request,
            sources: reading.sources,
            problems: reading.problems,
        }
    }

    /// Adds the sources and problems of the command line to a load.
    pub fn read(&self, into: &mut Reading<'_>) {
        self.sources.iter().for_each(|source| source.read(into));
        into.contents.problems.extend_from_slice(&self.problems);
        into.contents.unread |= matches!(self.parsed.stop, Some(Stop::Mistake));
    }

    /// Adds the flags by which a missing key could be given.
    pub fn add_ways(&self, ways: &mut Ways) {
        for row in &self.table.rows {
            if let Role::Key(target) = &row.role {
                ways.flags.push((target.node, row.name.clone()));
            }
        }
        ways.add(Layer::Flag);
        ways.set_flag = self.table.name_of(BuiltinFlag::Set).map(String::from);
        if ways.set_flag.is_some() {
            ways.add(Layer::KeyValue);
        }
        if self.table.name_of(BuiltinFlag::Config).is_some() {
            ways.add(Layer::File);
        }
    }
}

impl Collected {
    /// Gives whether the flag has a value.
    fn key(&mut self, row: &Row, target: &Target, matches: &ArgMatches) -> bool {
        if let Some(name) = clash::lost(matches, &row.id) {
            self.problems.push(declared_twice(&name));
            return false;
        }
        let values = self.values(row, matches);
        if !values.is_empty() {
            let values = FlagValues::new(row, target, &values, &mut self.problems);
            self.sources.push(Box::new(values));
        }
        !values.is_empty()
    }

    /// A value for each time that a flag was typed with one, or has a bare one.
    fn values(&mut self, row: &Row, matches: &ArgMatches) -> Vec<OsString> {
        let bare = row.flag.bare.as_deref().or(row.is_bool().then_some("true"));
        let uses = matches.try_get_raw_occurrences(&row.id).ok().flatten();
        let uses = uses.into_iter().flatten();
        let values: Vec<_> =
            (uses.map(|mut typed| typed.next().or(bare.map(OsStr::new)))).collect();
        if values.contains(&None) {
            let key = match &row.role {
                Role::Key(target) if !target.key.is_empty() => Some(target.key.as_str()),
                _ => None,
            };
            let message = format!(
                "No value specified for option \"{}\" and no default value provided.",
                key.unwrap_or(&row.name)
            );
            let mut problem = about(row, message).with_help(format!("write {}=VALUE", row.name));
            problem.0.key = key.map(String::from);
            self.problems.push(problem);
        }
        values.into_iter().flatten().map(OsStr::to_owned).collect()
    }

    /// The text of a flag that takes one value.
    fn text(&mut self, row: &Row, matches: &ArgMatches) -> Option<String> {
        let values = self.values(row, matches);
        if values.len() > 1 {
            self.problems.push(about(row, given_twice(&row.name)));
        }
        values.last().map(|value| value.to_string_lossy().into())
    }

    fn builtin(&mut self, row: &Row, builtin: BuiltinFlag, matches: &ArgMatches) {
        let is_on = || matches!(matches.try_get_one(&row.id), Ok(Some(true)));
        match builtin {
            BuiltinFlag::Config => {
                for path in self.values(row, matches) {
                    (self.sources).push(Box::new(InLayer(Layer::File, File::new(path))));
                }
            }
            BuiltinFlag::Set => self.set(row, matches),
            BuiltinFlag::CheckConfig if is_on() => _ = self.request.get_or_insert(Request::Check),
            BuiltinFlag::PrintConfig if is_on() => {
                if !matches!(self.request, Some(Request::Docs(_))) {
                    self.request = Some(Request::Print);
                }
            }
            BuiltinFlag::CheckConfig | BuiltinFlag::PrintConfig => {}
            BuiltinFlag::ConfigDocs => self.docs(row, matches),
        }
    }

    fn set(&mut self, row: &Row, matches: &ArgMatches) {
        let mut texts = Vec::new();
        for (value, number) in self.values(row, matches).iter().zip(1..) {
            if value.to_str().is_none() {
                let message = format!("Pair number {number} is not valid Unicode.");
                self.problems.push(about(row, message));
            }
            texts.push(value.to_string_lossy().into_owned());
        }
        if !texts.is_empty() {
            let name = Label::Own(row.name.as_str().into());
            self.sources.push(Box::new(KeyValues { name, texts }));
        }
    }

    fn docs(&mut self, row: &Row, matches: &ArgMatches) {
        let before = self.problems.len();
        let text = self.text(row, matches);
        let names: Vec<&str> = Document::all().map(|(name, _)| name).collect();
        let answer = match (self.problems.get(before), text) {
            (None, None) => return,
            (Some(problem), _) => Err(problem.clone()),
            (None, Some(text)) => Document::all()
                .find_map(|(name, document)| name.eq_ignore_ascii_case(&text).then_some(document))
                .ok_or_else(|| not_one_of(row, &text, &names)),
        };
        self.request = Some(Request::Docs(answer));
    }

    fn modern(&mut self, row: &Row, deprecated: bool, matches: &ArgMatches) {
        let Some(text) = self.text(row, matches) else {
            return;
        };
        self.modern = scalar::boolean(&text).ok();
        if self.modern.is_none() {
            (self.problems).push(not_one_of(row, &text, &["false", "true"]));
        } else if deprecated {
            let message = "--modern is deprecated: the modern order always holds. Leave it out.";
            self.warn(row, ProblemKind::Deprecated, message.into());
        }
    }

    /// Warns of each flag that loses to a later one for its key.
    fn warn_of_rivals(&mut self, table: &Table, mut setters: Vec<(&Row, &Target)>) {
        setters.sort_by_key(|(_, target)| target.node);
        for rivals in setters.chunk_by(|a, b| a.1.node == b.1.node) {
            let (winner, target) = rivals[rivals.len() - 1];
            let combine = match table.plan[target.node].extra.merge {
                Some(merge) => merge == Merge::Append,
                None => target.takes == Takes::Entries,
            };
            for (loser, _) in rivals[..rivals.len() - 1].iter().filter(|_| !combine) {
                let (loser_name, winner, key) = (&loser.name, &winner.name, &target.key);
                let message = format!("{loser_name} and {winner} both set {key}. {winner} wins.");
                self.warn(loser, ProblemKind::Override, message).0.key = Some(key.clone());
            }
        }
    }

    fn warn(&mut self, row: &Row, kind: ProblemKind, message: String) -> &mut Problem {
        let problem = Problem::new(kind, message)
            .with_origin(Origin::new(Layer::Flag, &row.name))
            .warning();
        let at = self.problems.len();
        self.problems.push(problem);
        &mut self.problems[at]
    }
}

fn not_one_of(row: &Row, text: &str, names: &[&str]) -> Problem {
    let message = format!(
        "Invalid value {} for {}. Valid values are: {}",
        secrecy::quoted(text),
        row.name,
        names.join(", ")
    );
    about(row, message).with_suggestion(suggest::nearest(text, names.iter().copied()))
}
