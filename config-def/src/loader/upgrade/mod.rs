//! What an upgrade does to one deployment.
//!
//! The loader's sources are merged once by each schema, and the two trees are compared. So the answer
//! follows from the real rules of merging, and is not guessed from the diff. Only the new release's code
//! runs, to say what it refuses, since an imported schema has none to compare it with.

mod pins;
mod report;
mod values;

pub use report::{ChangedValue, Upgrade};

use super::run::Setup;
use super::{ConfigDef, Loader};
use crate::declare::Input;
use crate::format::entries::Marks;
use crate::merge::{Claim, ComputedDefaults, Tree};
use crate::report::{Layer, Problem, ProblemKind};
use crate::schema::{LoaderFacts, Schema};
use crate::source::decode::ReadError;
use crate::source::disk::{self, Disk, NameFilter, Observer, ReadFile};
use crate::types::convert::{Purpose, ReadRoot};
use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

impl<T: ConfigDef> Loader<T> {
    /// Says what changes for the sources of this loader, coming from the release that had the schema
    /// `old`: the settings that are now refused, and the keys that get another value.
    ///
    /// It never fails and prints nothing. Changes that do not touch these sources are left out.
    ///
    /// ```
    /// use config_def::{ConfigDef, KeyDef, Schema};
    ///
    /// #[derive(ConfigDef)]
    /// struct Server {
    ///     #[config(default = 8)]
    ///     workers: u8,
    /// }
    ///
    /// // A program would import the file that its last release exported.
    /// let old = Schema::builder("Server").define(KeyDef::of::<u8>("workers").default(4)).build()?;
    ///
    /// let upgrade = Server::loader().text("server.properties", "").upgrade_from(&old);
    /// assert_eq!(upgrade.changed()[0].pin(), Some("workers=4"));
    /// assert!(Server::loader().key_values(["workers=2"]).upgrade_from(&old).is_empty());
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn upgrade_from(&self, old: &Schema) -> Upgrade {
        self.setup
            .upgrade_from(old, &mut |input: &mut Input<'_>| T::read(input).map(drop))
    }
}

impl Setup {
    fn upgrade_from(&self, old: &Schema, read: ReadRoot<'_>) -> Upgrade {
        // The arguments are parsed now, so that both releases get the same ones.
        self.arguments();
        let mut new = self.clone();
        new.disk = Disk(Some(Arc::new(ReadOnce::default())));
        new.policy.computed_defaults = Some(ComputedDefaults::default());
        let (old_tree, old_problems) = new.as_release(old).merge();
        // What the old release kept secret stays so, even if the new one does not declare it.
        let secrets = secret_texts(&old_tree);
        let (new_tree, problems) =
            new.merge_after(&|contents| contents.store.mark_texts(&secrets, Marks::HIDDEN));
        let (_, _, mut refused) = new.convert(new_tree.clone(), problems, read, Purpose::Value);

        // A key that both releases require comes from a source which this loader does not have.
        let is_missing = |problem: &&Problem| problem.kind() == ProblemKind::MissingKey;
        let was_missing: HashSet<_> = old_problems
            .iter()
            .filter(is_missing)
            .map(Problem::key)
            .collect();
        refused.retain(|problem| {
            !(problem.is_warning()
                || (is_missing(&problem) && was_missing.contains(&problem.key())))
        });
        Problem::sort(&mut refused);

        let differences =
            values::differences(&old_tree, &new_tree, &old.diff(&new.schema()), &refused);
        let pins = pins::find(&new, &old_tree, &new_tree, &differences);
        let has_sections = pins::file_has_sections(&new, &new_tree);
        let changed = differences.iter().zip(pins);
        Upgrade {
            changed: changed
                .map(|(difference, pin)| difference.shown(&old_tree, &new_tree, pin, has_sections))
                .collect(),
            refused,
        }
    }

    /// This loader as the release with the schema `old` had it.
    ///
    /// A schema that comes from a struct alone says nothing of a prefix, profiles and the like. Those of
    /// this loader then stay, since the deployment is written for them.
    fn as_release(&self, old: &Schema) -> Self {
        let (had, has) = (old.facts().clone(), self.schema());
        let (prefix, has) = (old.env_prefix().or(has.env_prefix()), has.facts().clone());
        let or_own = |had: Vec<String>, has| if had.is_empty() { has } else { had };
        let facts = LoaderFacts {
            env_prefix: prefix.map(String::from),
            includes: had.includes.or(has.includes),
            profile: has.profile.or(had.profile),
            profile_key: had.profile_key.or(has.profile_key),
            ignored: or_own(had.ignored, has.ignored),
            prefix_overrides: or_own(had.prefix_overrides, has.prefix_overrides),
            references: had.references || has.references,
            flags: Vec::new(),
            ..had
        };
        let mut setup = self.clone();
        setup.graph = Arc::clone(old.graph());
        setup.policy.computed_defaults = Some(ComputedDefaults::default());
        setup.sources.retain(|source| source.layer() != Layer::Tool);
        setup.legacy.translate(&self.graph, old.graph());
        setup.restore(&facts);
        setup
    }
}

/// The texts that the sources give to declared secrets.
fn secret_texts(tree: &Tree) -> HashSet<&str> {
    let mut texts = HashSet::new();
    tree.each_node(Tree::ROOT, &mut |node| {
        if tree.is_declared_secret(node) {
            let text = |claim: Claim| tree.contents.store.text(claim.entry).expose();
            texts.extend(tree.claims(node).map(text).filter(|text| !text.is_empty()));
        }
    });
    texts
}

/// Gives every merge the same text for a file. A pipe could not be read a second time.
#[derive(Default)]
struct ReadOnce(Mutex<HashMap<PathBuf, String>>);

impl Observer for ReadOnce {
    fn base(&self) -> &Path {
        Path::new("")
    }

    fn file(&self, path: &Path, read: ReadFile<'_>) -> Result<String, ReadError> {
        let mut texts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !texts.contains_key(path) {
            texts.insert(path.into(), read()?);
        }
        Ok(texts[path].clone())
    }

    fn folder(&self, path: &Path, wanted: &NameFilter) -> io::Result<Vec<String>> {
        disk::list(path, wanted)
    }

    fn denied(&self, _: &Path) {}
}
