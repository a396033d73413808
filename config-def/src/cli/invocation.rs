//! What a user typed, as sources for a load and a request to the program.

use super::answer_format::AnswerFormat;
use super::collisions;
use super::docs_format::DocsFormat;
use super::flag::BuiltinFlag;
use super::flag_set::{FlagRole, FlagSet, FlagSpec, ModernFlag, Negation, bad_declaration};
use super::keys::FlagTarget;
use super::parse::{EarlyEnd, Parsed};
use super::sources::{ConfigFile, FlagValues};
use super::usage::flag_problem;
use crate::name::suggest;
use crate::report::Problem;
use crate::report::messages::cli::{CliMessage, FlagFault};
use crate::report::secrecy::{Raw, Sensitivity, Shown};
use crate::scalar;
use crate::source::contents::Label;
use crate::source::{KeyValues, ReadSource, Reading};
use clap::{ArgMatches, Id};
use std::ffi::{OsStr, OsString};

/// One command line, with the meaning of its flags.
pub(crate) struct Invocation {
    pub flags: FlagSet,
    pub parsed: Parsed,
    /// The value of `--modern`, if it was typed.
    pub modern: Option<bool>,
    pub request: Option<FlagRequest>,
    sources: Vec<Box<dyn ReadSource>>,
    problems: Vec<Problem>,
}

/// What a built-in flag asks for, in place of a run.
pub(crate) enum FlagRequest {
    Check(AnswerFormat),
    Print(AnswerFormat),
    /// The docs need no load, so they fail only if the flag itself is wrong.
    Docs(Result<DocsFormat, Problem>),
}

/// Reads one flag after another from clap's matches.
struct FlagReader<'a> {
    matches: &'a ArgMatches,
    modern: Option<bool>,
    request: Option<FlagRequest>,
    sources: Vec<Box<dyn ReadSource>>,
    problems: Vec<Problem>,
    /// The flags that have set a key, each with the name that was typed.
    setters: Vec<(&'a str, &'a FlagSpec, &'a FlagTarget)>,
}

impl Invocation {
    pub fn new(flags: FlagSet, parsed: Parsed) -> Self {
        let mut reader = FlagReader {
            matches: parsed.flag_matches(),
            modern: None,
            request: None,
            sources: Vec::new(),
            problems: [&flags.faults[..], &parsed.problems].concat(),
            setters: Vec::new(),
        };
        for spec in &flags.specs {
            match &spec.role {
                FlagRole::Key(target) => reader.key_flag(spec, target),
                FlagRole::Builtin(builtin) => reader.builtin(spec, *builtin),
                FlagRole::Modern(modern) => reader.modern(spec, *modern),
            }
        }
        reader.warn_of_overridden_flags();
        Self {
            modern: reader.modern,
            request: reader.request,
            sources: reader.sources,
            problems: reader.problems,
            flags,
            parsed,
        }
    }

    /// Whether a built-in flag that takes no value was typed.
    #[cfg(feature = "discover")]
    pub fn has_switch(&self, builtin: BuiltinFlag) -> bool {
        let spec = self
            .flags
            .name_of(builtin)
            .and_then(|name| self.flags.find(name));
        spec.is_some_and(|spec| {
            matches!(
                self.parsed.flag_matches().try_get_one(&spec.id),
                Ok(Some(true))
            )
        })
    }

    /// The files that `--config` names, weakest first.
    #[cfg(feature = "discover")]
    pub fn config_paths(&self) -> Vec<std::path::PathBuf> {
        let files = self.sources.iter().filter_map(|source| source.file());
        files.map(|file| file.path.clone()).collect()
    }

    /// Adds the sources and problems of the command line to a load.
    pub fn read(&self, into: &mut Reading<'_>) {
        self.sources.iter().for_each(|source| source.read(into));
        into.contents.problems.extend(self.problems.iter().cloned());
        into.contents.unread |= matches!(self.parsed.early_end, Some(EarlyEnd::Problem));
    }
}

impl<'a> FlagReader<'a> {
    fn key_flag(&mut self, spec: &'a FlagSpec, target: &'a FlagTarget) {
        if let Some(spelling) = collisions::lost_spelling(self.matches, &spec.id) {
            let problem = bad_declaration(&spelling, FlagFault::DeclaredTwice);
            return self.problems.push(problem);
        }
        let negation = spec.negation.as_ref();
        let negation = negation.filter(|negation| self.is_negated(spec, negation));
        let source = if let Some(negation) = negation {
            let alone = spec.flag.bare.as_deref().map(scalar::boolean);
            let opposite = matches!(alone, Some(Ok(false))).to_string();
            Some(FlagValues::single(
                &negation.name,
                target,
                opposite.as_ref(),
            ))
        } else if spec.flag.count {
            let count = self.count(spec);
            count.map(|count| FlagValues::single(&spec.name, target, &count))
        } else {
            let values = self.values(spec);
            FlagValues::new(spec, target, &values, &mut self.problems)
        };
        if let Some(source) = source {
            self.sources.push(Box::new(source));
            let name = negation.map_or(&spec.name, |negation| &negation.name);
            self.setters.push((name, spec, target));
        }
    }

    /// Whether `--no-NAME` was typed, and `--NAME` not after it.
    fn is_negated(&self, spec: &FlagSpec, negation: &Negation) -> bool {
        if !self.is_on(&negation.id) {
            return false;
        }
        // clap keeps both forms only if they are global and stand on either side of a subcommand.
        // The group is not global, so it ends in the form that came before the subcommand.
        let group = self.matches.try_get_many::<Id>(&negation.pair_id);
        let earlier = group.ok().flatten().and_then(|mut ids| ids.next_back());
        self.uses(spec).next().is_none() || earlier.is_none_or(|id| *id != negation.id)
    }

    fn is_on(&self, id: &str) -> bool {
        matches!(self.matches.try_get_one(id), Ok(Some(true)))
    }

    /// For each time that a flag was typed, the value that was typed with it.
    fn uses(&self, spec: &FlagSpec) -> impl Iterator<Item = Option<&'a OsStr>> + use<'a> {
        let uses = self.matches.try_get_raw_occurrences(&spec.id);
        (uses.ok().flatten().into_iter().flatten()).map(|mut values| values.next())
    }

    /// The value of a counting flag. `--verbose=2` starts the count again at 2.
    fn count(&self, spec: &FlagSpec) -> Option<OsString> {
        self.uses(spec).fold(None, |count, typed| {
            let count = count.unwrap_or_else(|| "0".into());
            let number = count.to_str().and_then(|text| text.parse::<i128>().ok());
            Some(match (typed, number) {
                (Some(typed), _) => typed.to_owned(),
                (None, Some(number)) => number.saturating_add(1).to_string().into(),
                // The load reports a value that is no number.
                (None, None) => count,
            })
        })
    }

    /// A value for each time that a flag was typed. A use that lacks its value is reported.
    fn values(&mut self, spec: &FlagSpec) -> Vec<OsString> {
        let alone = (spec.flag.bare.as_deref()).or(spec.needs_equals().then_some("true"));
        let uses = self.uses(spec);
        let values: Vec<_> = uses.map(|typed| typed.or(alone.map(OsStr::new))).collect();
        if values.contains(&None) {
            let key = spec.target().map(|target| &target.key);
            let message = CliMessage::NoValue {
                flag: Shown::own(&spec.name),
                subject: Shown::own(key.filter(|key| !key.is_empty()).unwrap_or(&spec.name)),
            };
            self.problems.push(flag_problem(spec, message));
        }
        values.into_iter().flatten().map(OsStr::to_owned).collect()
    }

    fn last_value(&mut self, spec: &FlagSpec) -> Option<String> {
        Some(self.values(spec).last()?.to_string_lossy().into_owned())
    }

    /// Of several requests, the docs win, and then `--print-config`.
    fn builtin(&mut self, spec: &FlagSpec, builtin: BuiltinFlag) {
        match builtin {
            BuiltinFlag::Config => {
                for path in self.values(spec) {
                    self.sources.push(Box::new(ConfigFile::new(&path)));
                }
            }
            // The search for files asks for this flag, since it runs before the flags are read.
            BuiltinFlag::NoConfig => {}
            BuiltinFlag::Set => self.set(spec),
            BuiltinFlag::CheckConfig => {
                let check = self.answer_format(spec).map(FlagRequest::Check);
                self.request = self.request.take().or(check);
            }
            BuiltinFlag::PrintConfig if matches!(self.request, Some(FlagRequest::Docs(_))) => {}
            BuiltinFlag::PrintConfig => {
                let print = self.answer_format(spec).map(FlagRequest::Print);
                self.request = print.or(self.request.take());
            }
            BuiltinFlag::ConfigDocs => self.docs(spec),
        }
    }

    /// The format that a flag asks for, if it was typed. An unknown one is reported, and counts as text.
    fn answer_format(&mut self, spec: &FlagSpec) -> Option<AnswerFormat> {
        let Some(typed) = self.uses(spec).last()? else {
            return Some(AnswerFormat::Text);
        };
        let mut formats = AnswerFormat::ALL.into_iter();
        let named = formats.find(|(name, _)| typed.eq_ignore_ascii_case(name));
        if named.is_none() {
            let flag = Shown::own(&spec.name);
            let message = CliMessage::UnknownAnswerFormat { flag };
            self.problems.push(flag_problem(spec, message));
        }
        Some(named.map_or(AnswerFormat::Text, |(_, format)| format))
    }

    fn set(&mut self, spec: &FlagSpec) {
        let mut texts = Vec::new();
        for (value, number) in self.values(spec).iter().zip(1..) {
            if value.to_str().is_none() {
                let message = CliMessage::PairNotUnicode { number };
                self.problems.push(flag_problem(spec, message));
            }
            texts.push(value.to_string_lossy().into_owned());
        }
        if !texts.is_empty() {
            let name = Label::Own(spec.name.as_str().into());
            self.sources.push(Box::new(KeyValues { name, texts }));
        }
    }

    fn docs(&mut self, spec: &FlagSpec) {
        let earlier_problems = self.problems.len();
        let text = self.last_value(spec);
        let format = match (self.problems.get(earlier_problems), text) {
            (None, None) => return,
            (Some(problem), _) => Err(problem.clone()),
            (None, Some(text)) => DocsFormat::all()
                .find_map(|(name, format)| name.eq_ignore_ascii_case(&text).then_some(format))
                .ok_or_else(|| {
                    let names = DocsFormat::all().map(|(name, _)| name);
                    not_one_of(spec, &text, names.collect())
                }),
        };
        self.request = Some(FlagRequest::Docs(format));
    }

    fn modern(&mut self, spec: &FlagSpec, flag: ModernFlag) {
        let Some(text) = self.last_value(spec) else {
            return;
        };
        self.modern = scalar::boolean(&text).ok();
        if self.modern.is_none() {
            (self.problems).push(not_one_of(spec, &text, vec!["false", "true"]));
        } else if flag == ModernFlag::Deprecated {
            (self.problems).push(flag_problem(spec, CliMessage::ModernIsDeprecated));
        }
    }

    /// Warns of each flag that loses to another one for the same key, which is declared later.
    fn warn_of_overridden_flags(&mut self) {
        self.setters.sort_by_key(|(_, _, target)| &target.key);
        for same_key in self.setters.chunk_by(|a, b| a.2.key == b.2.key) {
            let [losers @ .., (winner, _, target)] = same_key else {
                continue;
            };
            for (loser, spec, _) in losers.iter().filter(|_| !target.adds_up) {
                let message = CliMessage::TwoFlagsForOneKey {
                    loser: Shown::own(loser),
                    winner: Shown::own(winner),
                    key: Shown::own(&target.key),
                };
                self.problems.push(flag_problem(spec, message));
            }
        }
    }
}

fn not_one_of(spec: &FlagSpec, text: &str, valid: Vec<&'static str>) -> Problem {
    let nearest = suggest::nearest(text, valid.iter().copied()).map(Shown::from);
    let message = CliMessage::NotOneOf {
        flag: Shown::own(&spec.name),
        value: Shown::quoted(Raw::new(text), Sensitivity::ByLook),
        valid,
    };
    flag_problem(spec, message).suggesting(nearest)
}
