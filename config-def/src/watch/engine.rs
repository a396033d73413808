//! Runs the reloads of one watch, one at a time. Nothing here is generic.

use super::changes::{Changes, Listing};
use super::files::Files;
use super::journal::{Claims, Findings, Journal};
use super::listeners::{Callback, Listener, Listeners};
use super::lock;
use crate::report::secrecy;
use crate::report::{Error, Problem, ProblemKind};
use crate::source::Trigger;
use crate::source::disk::Observer;
use std::collections::HashSet;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

/// A valid configuration that readers do not see yet.
pub(crate) struct Candidate {
    pub listing: Listing,
    pub publish: Box<dyn FnOnce()>,
}

/// What a watch needs of its loader.
pub(crate) struct Wiring {
    /// Takes the notes of each load.
    pub journal: Arc<Journal>,
    pub claims: Claims,
    pub warn: Callback<[Problem]>,
    pub closer: Closer,
}

/// Closes the watch when it is dropped.
pub(crate) struct Closer(pub Trigger);

pub(super) struct Engine {
    load: Box<dyn Fn() -> Result<Candidate, Error> + Send + Sync>,
    journal: Arc<Journal>,
    trigger: Trigger,
    /// Held for the whole of a reload, so that an older value never replaces a newer one.
    state: Mutex<State>,
    pub listeners: Mutex<Listeners>,
}

/// The last good load.
struct State {
    listing: Listing,
    findings: Findings,
    warned: HashSet<Gist>,
    files: Files,
}

/// A warning less its position, which an edit further up moves.
type Gist = (String, Option<String>);

/// One load, before it is judged.
struct Attempt {
    loaded: Result<Candidate, Error>,
    findings: Findings,
    warnings: Vec<Problem>,
}

impl Engine {
    /// Starts to watch what the first load read.
    pub fn start(
        listing: Listing,
        load: Box<dyn Fn() -> Result<Candidate, Error> + Send + Sync>,
        wiring: Wiring,
    ) -> Result<(Arc<Self>, Closer), Error> {
        let Wiring {
            journal,
            claims,
            mut warn,
            closer,
        } = wiring;
        let (trigger, findings) = (closer.0.clone(), journal.take());
        let mut files = Files::new(trigger.clone(), claims).map_err(cannot_start)?;
        let mut warnings = files.follow(journal.base(), &findings, &Findings::default());
        warnings.extend_from_slice(&listing.record.warnings);
        warn(&warnings);
        let warn = Listener::start(Box::new(move |problems: &Vec<_>| warn(problems)));
        let engine = Arc::new(Self {
            load,
            journal,
            trigger,
            state: Mutex::new(State {
                listing,
                findings,
                warned: warnings.iter().map(gist).collect(),
                files,
            }),
            listeners: Mutex::new(Listeners {
                changes: Vec::new(),
                errors: Vec::new(),
                warnings: warn.map_err(cannot_start)?,
            }),
        });
        let (thread, own) = (std::thread::Builder::new(), Arc::clone(&engine));
        let started = thread.name("config-reload".into()).spawn(move || own.run());
        started.map_err(cannot_start)?;
        Ok((engine, closer))
    }

    fn run(&self) {
        while self.trigger.wait_due() {
            let mut state = lock(&self.state);
            let attempt = self.attempt(&mut state);
            // A write that began during the load may be half done. Its own reload follows.
            if !self.trigger.is_overtaken() {
                // The listeners have heard of a refusal.
                let _ = self.settle(&mut state, attempt);
            }
        }
    }

    pub fn reload(&self) -> Result<Changes, Error> {
        let mut state = lock(&self.state);
        let attempt = self.attempt(&mut state);
        self.settle(&mut state, attempt)
    }

    fn attempt(&self, state: &mut State) -> Attempt {
        let loaded = catch_unwind(AssertUnwindSafe(&self.load)).unwrap_or_else(|_| {
            let message = "The program panicked in a source, a provider or a rule of its own.";
            Err(Error::new(vec![Problem::new(ProblemKind::Schema, message)]))
        });
        let (base, findings) = (self.journal.base(), self.journal.take());
        Attempt {
            loaded,
            warnings: state.files.follow(base, &findings, &state.findings),
            findings,
        }
    }

    fn settle(&self, state: &mut State, attempt: Attempt) -> Result<Changes, Error> {
        let Attempt {
            loaded,
            findings,
            mut warnings,
        } = attempt;
        let (Candidate { listing, publish }, changes) = state
            .judge(loaded, &findings)
            .inspect_err(|error| lock(&self.listeners).refused(error))?;
        publish();
        warnings.extend_from_slice(&listing.record.warnings);
        let given = std::mem::replace(&mut state.warned, warnings.iter().map(gist).collect());
        warnings.retain(|warning| !given.contains(&gist(warning)));
        (state.listing, state.findings) = (listing, findings);
        let listeners = lock(&self.listeners);
        listeners.warn(warnings);
        listeners.changed(&changes);
        Ok(changes)
    }
}

impl State {
    /// Whether a load may replace the last good one.
    fn judge(
        &self,
        loaded: Result<Candidate, Error>,
        findings: &Findings,
    ) -> Result<(Candidate, Changes), Error> {
        let mut problems = self.findings.losses(findings);
        match loaded {
            Ok(candidate) => {
                // What a lost file seems to change is not what the user means.
                if problems.is_empty() {
                    match Changes::between(&self.listing, &candidate.listing) {
                        Ok(changes) => return Ok((candidate, changes)),
                        Err(refusals) => problems = refusals,
                    }
                }
                problems.extend_from_slice(&candidate.listing.record.warnings);
            }
            Err(error) => {
                let unread = error
                    .problems()
                    .iter()
                    .filter(|it| it.kind() == ProblemKind::Source);
                let unread: HashSet<_> = unread.filter_map(source).collect();
                problems.retain(|loss| source(loss).is_none_or(|file| !unread.contains(file)));
                problems.extend(error.problems().iter().chain(error.warnings()).cloned());
            }
        }
        Err(Error::new(problems))
    }
}

impl Drop for Closer {
    fn drop(&mut self) {
        self.0.close();
    }
}

fn source(problem: &Problem) -> Option<&str> {
    Some(problem.origin()?.source())
}

fn gist(warning: &Problem) -> Gist {
    (warning.message().into(), source(warning).map(Into::into))
}

fn cannot_start(error: impl Display) -> Error {
    let message = format!(
        "Cannot watch for changes. The system says: {}.",
        secrecy::message(&error.to_string())
    );
    Error::new(vec![Problem::new(ProblemKind::Source, message)])
}
