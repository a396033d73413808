//! One load, from the sources to the report. Nothing here is generic.

use super::command_line::{Arguments, CommandLine};
use super::legacy::Legacy;
use super::profile::Profile;
use crate::declare::Invalid;
use crate::format::Format;
use crate::inspect::Record;
use crate::merge::{Inputs, MergeJob, Overlays, Policy, Tree, WarningHandler};
use crate::report::messages::ProgramMessage;
use crate::report::secrecy::Shown;
use crate::report::{Error, Layer, Problem, ProblemKind, Report};
use crate::schema::{FieldId, Graph, KeySyntax};
use crate::source::contents::Contents;
#[cfg(feature = "discover")]
use crate::source::discovery::{Discovery, DiscoveryOptions};
use crate::source::disk::Disk;
use crate::source::{ReadSource, Reading};
use crate::types::convert::{Converter, Purpose, ReadRoot};
use std::sync::Arc;

type RunCode = fn(&mut Converter<'_>) -> Result<(), Invalid>;

/// The sources and options of a loader, without the type that it loads.
#[derive(Clone)]
pub(super) struct Setup {
    pub graph: Arc<Graph>,
    pub sources: Vec<Arc<dyn ReadSource>>,
    pub disk: Disk,
    pub policy: Policy,
    pub env_prefix: Option<Arc<str>>,
    pub default_format: Option<Format>,
    pub prefix_overrides: Vec<String>,
    #[cfg(feature = "discover")]
    pub discovery: DiscoveryOptions,
    pub legacy: Legacy,
    pub profile: Profile,
    pub command_line: CommandLine,
    /// For a loader without a struct: runs the code of its schema, before the root is read as a `Value`.
    pub run_code: Option<RunCode>,
    /// The program's mistakes in its calls on the loader. Every load reports them.
    pub mistakes: Vec<Problem>,
}

impl Setup {
    pub fn new(graph: Arc<Graph>) -> Self {
        Self {
            graph,
            sources: Vec::new(),
            disk: Disk::default(),
            policy: Policy::default(),
            env_prefix: None,
            default_format: None,
            prefix_overrides: Vec::new(),
            #[cfg(feature = "discover")]
            discovery: DiscoveryOptions::default(),
            legacy: Legacy::default(),
            profile: Profile::default(),
            command_line: CommandLine::default(),
            run_code: None,
            mistakes: Vec::new(),
        }
    }

    /// The fields that lead to a key that a call names. If there is no such key, the load will say so.
    pub fn path_of(&mut self, name: &str, idents: Option<&[&str]>) -> Option<Vec<FieldId>> {
        let path = match idents {
            Some(idents) => self.graph.follow(self.graph.root_type(), idents),
            None => self.graph.path_of(name),
        };
        if path.is_none() {
            self.mistakes
                .push(Problem::of(ProgramMessage::NoSuchKey(Shown::brief(name))));
        }
        path
    }

    /// The prefix of the variables, without a `_` at its end.
    pub fn env_prefix(&self) -> Option<&str> {
        self.env_prefix
            .as_deref()
            .or(self.graph.env_prefix())
            .map(|prefix| prefix.trim_end_matches('_'))
    }

    /// Loads and hands over the warnings. If the command line asks for something like `--help`, it
    /// gives the answer as an error instead.
    pub fn load(&self, read: ReadRoot<'_>) -> Result<(), Error> {
        match self.answer().and_then(|()| self.run(read, Purpose::Value)) {
            Ok(record) => {
                self.warn(&record.warnings);
                Ok(())
            }
            Err(error) => {
                self.hand_over_warnings(&error);
                Err(error)
            }
        }
    }

    /// Loads, and keeps all that the load knows. It does not answer the command line.
    pub fn run(&self, read: ReadRoot<'_>, purpose: Purpose) -> Result<Record, Error> {
        let (tree, problems) = self.merge();
        let (converted, tree, problems) = self.convert(tree, problems, read, purpose);
        let ((), warnings) = conclude(converted, problems)?;
        Ok(Record { tree, warnings })
    }

    /// Lets the root's type read a tree. Gives the tree back, with the problems of both steps.
    pub fn convert(
        &self,
        tree: Tree,
        problems: Vec<Problem>,
        read: ReadRoot<'_>,
        purpose: Purpose,
    ) -> (Result<(), Invalid>, Tree, Vec<Problem>) {
        let mut converter = Converter::new(tree, problems, purpose);
        let checked = self
            .run_code
            .map_or(Ok(()), |run_code| run_code(&mut converter));
        let converted = checked.and_then(|()| converter.read_root(read));
        let (tree, problems) = converter.finish();
        (converted, tree, problems)
    }

    /// Gives the warnings of a failed load to the program's handler. Without a handler nothing is
    /// printed here, since the error's report has them.
    pub fn hand_over_warnings(&self, error: &Error) {
        if self.policy.on_warning.is_some() {
            self.warn(error.warnings());
        }
    }

    pub fn warn(&self, warnings: &[Problem]) {
        print_warnings(self.policy.on_warning.as_ref(), warnings);
    }

    /// Readies `contents` for the sources to be read into.
    pub fn reading<'a>(
        &'a self,
        contents: &'a mut Contents,
        arguments: Option<&dyn Arguments>,
    ) -> Reading<'a> {
        contents.graph = Some(Arc::clone(&self.graph));
        contents.prefix_overrides.clone_from(&self.prefix_overrides);
        contents.disk = self.disk.clone();
        #[cfg(not(feature = "discover"))]
        let _ = arguments;
        Reading {
            contents,
            graph: &self.graph,
            references: &self.policy.references,
            unknown: &self.policy.unknown,
            env_prefix: self.env_prefix(),
            default_format: self.default_format,
            prefix_overrides: &self.prefix_overrides,
            #[cfg(feature = "discover")]
            discovery: Discovery::new(
                &self.discovery,
                arguments.is_some_and(Arguments::turns_discovery_off),
                arguments.map(Arguments::config_paths).unwrap_or_default(),
            ),
        }
    }

    /// Reads the sources of the wanted layers, and then the command line.
    pub fn read(
        &self,
        is_wanted: impl Fn(Layer) -> bool,
        arguments: Option<&dyn Arguments>,
    ) -> Contents {
        let mut contents = Contents::new();
        let mut reading = self.reading(&mut contents, arguments);
        self.sources
            .iter()
            .filter(|source| is_wanted(source.layer()))
            .for_each(|source| source.read(&mut reading));
        arguments.inspect(|arguments| arguments.read(&mut reading));
        contents
    }

    /// Reads and merges the sources. Gives the errors and warnings so far.
    pub fn merge(&self) -> (Tree, Vec<Problem>) {
        self.merge_after(&|_| {})
    }

    /// As [`Self::merge`], but `prepare` first gets what the sources gave.
    pub fn merge_after(&self, prepare: &dyn Fn(&mut Contents)) -> (Tree, Vec<Problem>) {
        let mut inputs = Inputs {
            layers: self.sources.iter().map(|source| source.layer()).collect(),
            env_prefix: self.env_prefix().map(String::from),
            ..Inputs::default()
        };
        let arguments = self
            .arguments()
            .inspect(|arguments| arguments.add_inputs(&mut inputs));
        let merge = MergeJob {
            graph: &self.graph,
            policy: &self.policy,
            inputs: &inputs,
            orders: self.legacy_orders(),
            only: &[],
        };
        let mut overlays = Overlays::default();
        let mut contents = self.read(|_| true, arguments);
        prepare(&mut contents);
        let mut contents = self.profile.apply(&merge, contents, &mut overlays);
        if !self.prefix_overrides.is_empty() {
            overlays.take_prefixes(&self.graph, &mut contents, &self.prefix_overrides);
        }
        let mut problems = std::mem::take(&mut contents.problems).into_vec();
        let (tree, mut found) = merge.run(contents, &overlays);
        problems.append(&mut found);
        for (key, problem) in tree
            .contents
            .sources
            .iter()
            .flat_map(|source| &source.unless_set)
        {
            let find = |syntax| tree.find(Tree::ROOT, key, syntax);
            let node = find(KeySyntax::Keys).or_else(|| find(KeySyntax::Variables));
            problems.extend(
                node.is_none_or(|node| !tree.is_set(node))
                    .then(|| problem.clone()),
            );
        }
        if !merge.orders.is_empty() {
            problems.append(&mut super::legacy::warn_of_modern(&merge, &tree, &overlays));
        }
        problems.extend_from_slice(&self.mistakes);
        (tree, problems)
    }
}

/// Hands warnings to the program's handler, or else prints them.
pub(super) fn print_warnings(handler: Option<&WarningHandler>, warnings: &[Problem]) {
    match handler {
        Some(handle) => warnings.iter().for_each(&**handle),
        None => Report {
            errors: &[],
            warnings,
        }
        .print(),
    }
}

/// The value with its warnings, or else an error with every problem.
pub(super) fn conclude<T>(
    value: Result<T, Invalid>,
    mut problems: Vec<Problem>,
) -> Result<(T, Vec<Problem>), Error> {
    if let (Ok(value), true) = (value, problems.iter().all(Problem::is_warning)) {
        Problem::sort(&mut problems);
        return Ok((value, problems));
    }
    // A flag that was typed without its value needs no second error for being missing.
    let misused = problems
        .iter()
        .filter(|problem| problem.kind() == ProblemKind::Usage);
    let misused: Vec<String> = misused
        .filter_map(|problem| problem.key().map(String::from))
        .collect();
    problems.retain(|problem| {
        problem.kind() != ProblemKind::MissingKey
            || !misused.iter().any(|key| problem.key() == Some(key))
    });
    Err(Error::new(problems))
}
