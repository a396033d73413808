//! One load, from the sources to the report. Nothing here is generic.

use super::command_line::{Arguments, CommandLine};
use super::legacy::Legacy;
use super::profile::Profile;
use crate::convert::{Changed, Merged, Read, Ways};
use crate::declare::Written;
use crate::format::Format;
use crate::format::entries::Content;
use crate::inspect::Record;
use crate::merge::{self, Overlays, Policy, Tree};
use crate::plan::{KeySyntax, NodeId, Plan, ROOT};
use crate::report::Layer;
use crate::report::{Error, Problem, ProblemKind, Report};
use crate::schema::{DefaultValue, Graph, LoaderFacts, Schema};
use crate::source::contents::Contents;
#[cfg(feature = "discover")]
use crate::source::discovery::{Discovery, DiscoveryOptions};
use crate::source::disk::Disk;
use crate::source::{ReadSource, Reading};
use std::sync::Arc;

type FindWarnings = fn(&Setup, &mut Merged, &Overlays) -> Vec<Problem>;
type WarningHandler = Arc<dyn Fn(&Problem) + Send + Sync>;

/// All that a loader has been told.
#[derive(Clone)]
pub(super) struct Setup {
    pub plan: &'static Plan,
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
    pub steps: Steps,
    pub on_warning: Option<WarningHandler>,
    /// The mistakes in the calls so far.
    pub mistakes: Vec<Problem>,
}

/// The steps that few loads take. The call that asks for one puts it here, so that other programs
/// do not link it.
#[derive(Clone, Default)]
pub(super) struct Steps {
    pub apply_prefixes: Option<fn(&Setup, &mut Merged, &mut Overlays)>,
    pub warn_of_modern: Option<FindWarnings>,
}

impl Setup {
    pub fn new(plan: &'static Plan, graph: Arc<Graph>) -> Self {
        Self {
            plan,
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
            steps: Steps::default(),
            on_warning: None,
            mistakes: Vec::new(),
        }
    }

    /// The node of a key that a call names. If there is none, the load will say so.
    pub fn node(&mut self, name: &str, path: Option<&[&str]>) -> Option<NodeId> {
        let node = match path {
            Some(path) => self.plan.follow(ROOT, path),
            None => self
                .plan
                .find_declared(self.plan[ROOT].state, name, KeySyntax::Keys),
        };
        if node.is_none() {
            let message = format!(
                "The program's loader names {}, which is no key.",
                crate::report::secrecy::escape(name)
            );
            self.mistakes
                .push(Problem::new(ProblemKind::Schema, message));
        }
        node
    }

    pub fn env_prefix(&self) -> Option<&str> {
        self.env_prefix
            .as_deref()
            .or(self.plan.env_prefix())
            .map(|prefix| prefix.trim_end_matches('_'))
    }

    pub fn load(&self, read: Read<'_>) -> Result<(), Error> {
        let concluded = self.answer().and_then(|()| {
            let (merged, problems) = self.merge();
            conclude(&merged, problems, read, None)
        });
        match concluded {
            Ok(warnings) => {
                self.warn(&warnings);
                Ok(())
            }
            Err(error) => {
                self.hand_over_warnings(&error);
                Err(error)
            }
        }
    }

    /// Loads, and keeps all that the load knows. It does not answer the command line.
    pub fn record(&self, read: Read<'_>) -> Result<Box<Record>, Error> {
        let ((merged, problems), mut changed) = (self.merge(), Changed::default());
        let warnings = conclude(&merged, problems, read, Some(&mut changed))?;
        Ok(Box::new(Record {
            merged,
            changed,
            warnings,
        }))
    }

    /// The error's own report prints its warnings, so only a handler needs them apart.
    pub fn hand_over_warnings(&self, error: &Error) {
        if self.on_warning.is_some() {
            self.warn(error.warnings());
        }
    }

    /// Hands warnings to the program's handler, or prints them.
    pub fn warn(&self, warnings: &[Problem]) {
        match &self.on_warning {
            Some(handle) => warnings.iter().for_each(&**handle),
            None if warnings.is_empty() => {}
            None => Report {
                errors: &[],
                warnings,
            }
            .print(),
        }
    }

    /// Readies `contents` for the sources to be read into.
    pub fn reading<'a>(
        &'a self,
        contents: &'a mut Contents,
        arguments: Option<&dyn Arguments>,
    ) -> Reading<'a> {
        contents.plan = Some(self.plan);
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
            ),
        }
    }

    fn gather(&self, wanted: impl Fn(Layer) -> bool, typed: Option<&dyn Arguments>) -> Contents {
        let mut contents = Contents::new();
        let mut reading = self.reading(&mut contents, typed);
        self.sources
            .iter()
            .filter(|source| wanted(source.layer()))
            .for_each(|source| source.read(&mut reading));
        typed.inspect(|typed| typed.read(&mut reading));
        contents
    }

    /// Reads and merges the sources. Gives the errors and warnings so far.
    pub fn merge(&self) -> (Merged, Vec<Problem>) {
        let mut ways = Ways::new(self.env_prefix().map(Arc::from), self.orders());
        self.sources
            .iter()
            .for_each(|source| ways.add(source.layer()));
        let typed = self.arguments().inspect(|typed| typed.add_ways(&mut ways));
        // Made first: a large allocation after the scan of the environment would make the allocator
        // merge the small blocks that the scan has freed, which the values can use as they are.
        let tree = Tree::new(self.plan);
        let mut merged = Merged {
            contents: self.gather(|_| true, typed),
            tree: Tree::empty(self.plan),
            ways,
        };
        let mut overlays = Overlays::default();
        self.apply_profile(&mut merged, &mut overlays);
        if let Some(apply) = self.steps.apply_prefixes {
            apply(self, &mut merged, &mut overlays);
        }
        let (orders, mut problems) = (
            merged.ways.orders.as_ref(),
            std::mem::take(&mut merged.contents.problems),
        );
        let (tree, mut found) = merge::merge(
            tree,
            &mut merged.contents,
            &self.policy,
            &overlays,
            orders,
            ROOT,
        );
        merged.tree = tree;
        problems.append(&mut found);
        for source in &mut merged.contents.sources {
            for (key, problem) in source.unless_set.drain(..) {
                let node = self
                    .plan
                    .find_declared(self.plan[ROOT].state, &key, KeySyntax::Keys);
                let is_set = node.is_some_and(|node| merged.tree.is_set(merge::At::ROOT.to(node)));
                problems.extend((!is_set).then_some(problem));
            }
        }
        if let Some(warn) = self
            .steps
            .warn_of_modern
            .filter(|_| merged.ways.orders.is_some())
        {
            problems.append(&mut warn(self, &mut merged, &overlays));
        }
        problems.extend_from_slice(&self.mistakes);
        problems.extend(self.plan.faults.iter().map(|(node, fault)| {
            let key = self.plan.key_below(ROOT, *node);
            Problem::new(
                ProblemKind::Schema,
                format!("The program declares {key} wrongly. {fault}"),
            )
            .with_key(key)
        }));
        (merged, problems)
    }

    pub fn schema(&self) -> Schema {
        let contents = self.gather(|layer| layer == Layer::Tool, None);
        let store = &contents.store;
        let mut facts = LoaderFacts {
            env_prefix: self.env_prefix.as_deref().map(String::from),
            ignored: self.policy.unknown.ignored.clone(),
            prefix_overrides: self.prefix_overrides.clone(),
            unknown_keys: self.policy.unknown.action,
            references: self.policy.references.builtin,
            #[cfg(feature = "discover")]
            includes: self.discovery.include_key.clone(),
            ..LoaderFacts::default()
        };
        (facts.profile, facts.profile_key) = self.profile.facts(self.plan);
        #[cfg(feature = "cli")]
        for (flag, target) in &self.command_line.flags.mapped {
            facts
                .flags
                .push(flag.mapped_to(self.plan.key_below(ROOT, target.node)));
        }
        for given in contents
            .sources
            .iter()
            .filter(|given| given.layer == Layer::Tool)
        {
            store.each_leaf(given.root, &mut String::new(), &mut |key, entry| {
                let node = self
                    .plan
                    .find_declared(self.plan[ROOT].state, key, KeySyntax::Keys);
                let node = node.filter(|_| store[entry].content == Content::Text);
                let text = || Written::Text(store.text(entry).to_owned().into());
                let default = |node| {
                    (
                        self.plan.key_below(ROOT, node),
                        DefaultValue::Literal(text()),
                    )
                };
                facts.defaults.extend(node.map(default));
            });
        }
        Schema::new(Arc::clone(&self.graph), facts)
    }
}

/// Converts what was merged. Gives the warnings, or an error with every problem.
fn conclude(
    merged: &Merged,
    mut problems: Vec<Problem>,
    read: Read<'_>,
    changed: Option<&mut Changed>,
) -> Result<Vec<Problem>, Error> {
    let converted = merged.convert(read, &mut problems, changed);
    if converted.is_err() || !problems.iter().all(Problem::is_warning) {
        // A key that was typed without its value needs no second error for being missing.
        let misused = problems.iter().filter(|p| p.kind() == ProblemKind::Usage);
        let misused: Vec<_> = misused.filter_map(|p| p.0.key.clone()).collect();
        problems.retain(|p| {
            p.kind() != ProblemKind::MissingKey || !misused.iter().any(|key| p.key() == Some(key))
        });
        return Err(Error::new(problems));
    }
    Problem::sort(&mut problems);
    Ok(problems)
}
