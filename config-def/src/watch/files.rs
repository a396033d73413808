//! Keeps the system's watches on the paths that the loads name.

use super::interest::{Interest, Need, replaces};
use super::journal::{Claims, Findings};
use super::lock;
use crate::report::secrecy;
use crate::report::{Problem, ProblemKind};
use crate::source::Trigger;
use notify::{Config, ErrorKind, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(super) struct Files {
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
    filter: Arc<Mutex<Filter>>,
    claims: Claims,
    trigger: Trigger,
}

/// What the thread of the events shares with the reloads.
#[derive(Default)]
struct Filter {
    interest: Interest,
    /// A watch follows its file or folder, so those at and below these paths are in the wrong place.
    replaced: BTreeSet<PathBuf>,
}

impl Files {
    pub fn new(trigger: Trigger, claims: Claims) -> notify::Result<Self> {
        let filter = Arc::<Mutex<Filter>>::default();
        let shared = (Arc::clone(&filter), Arc::clone(&claims), trigger.clone());
        let hear = move |event: notify::Result<Event>| {
            let (filter, claims, trigger) = &shared;
            if lock(filter).admits(event.ok(), claims) {
                trigger.stir();
            }
        };
        // This leaves out opening and reading, which each reload does itself.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        Ok(Self {
            watcher: RecommendedWatcher::new(hear, config)?,
            watched: BTreeSet::new(),
            filter,
            claims,
            trigger,
        })
    }

    /// Watches what the latest load and the last good one named, and asks for a reload if any of it
    /// changed before the watch was in place. Gives a warning for each folder that has no watch.
    pub fn follow(&mut self, base: &Path, latest: &Findings, good: &Findings) -> Vec<Problem> {
        let survey = || {
            let mut interest = Interest::default();
            for (path, is_listed) in latest.paths().chain(good.paths()) {
                interest.add(&base.join(path), is_listed);
            }
            interest
        };
        let interest = survey();
        let filter = Filter {
            interest: interest.clone(),
            replaced: BTreeSet::new(),
        };
        // The lock is free again before the watcher is called, which waits for the events' thread.
        let replaced = std::mem::replace(&mut *lock(&self.filter), filter).replaced;
        self.watched.retain(|path| {
            let stays = interest.watches.contains_key(path)
                && !path.ancestors().any(|above| replaced.contains(above));
            if !stays {
                // The watch of a deleted path is gone already.
                let _ = self.watcher.unwatch(path);
            }
            stays
        });
        let mut warnings = Vec::new();
        for (path, need) in &interest.watches {
            if self.watched.contains(path) {
                continue;
            }
            match self.watcher.watch(path, RecursiveMode::NonRecursive) {
                Ok(()) => _ = self.watched.insert(path.clone()),
                Err(_) if *need == Need::Extra => {}
                Err(error) if matches!(error.kind, ErrorKind::PathNotFound) => self.trigger.stir(),
                Err(error) => warnings.push(unwatched(path, error)),
            }
        }
        if latest.are_stale(base, &self.claims) || survey() != interest {
            self.trigger.stir();
        }
        warnings
    }
}

impl Filter {
    /// Whether an event calls for a reload. With none, the system may have lost any.
    fn admits(&mut self, event: Option<Event>, claims: &Claims) -> bool {
        let Self { interest, replaced } = self;
        let Some(Event {
            kind, mut paths, ..
        }) = event.filter(|event| !event.need_rescan())
        else {
            replaced.extend(interest.watches.keys().cloned());
            return true;
        };
        paths.retain(|path| interest.covers(path, kind, claims));
        let is_covered = !paths.is_empty();
        if replaces(kind) {
            replaced.extend(paths);
        }
        is_covered
    }
}

fn unwatched(folder: &Path, error: notify::Error) -> Problem {
    let message = format!(
        "Cannot watch {}, so an edit there may go unnoticed. The system says: {}.",
        secrecy::message(&folder.to_string_lossy()),
        secrecy::message(&error.set_paths(Vec::new()).to_string())
    );
    Problem::new(ProblemKind::Source, message).warning()
}
