//! Chooses the profile whose keys beat the plain ones among the files.

use super::{ConfigDef, Loader};
use crate::format::entries::EntryId;
use crate::merge::{MergeJob, Outcome, Overlays, Tree};
use crate::name::suggest;
use crate::report::Problem;
use crate::report::messages::KeyMessage;
use crate::report::secrecy::{Raw, Sensitivity, Shown};
use crate::schema::{FieldId, Graph, KeySyntax};
use crate::source::contents::Contents;
use crate::types::AsKey;

/// How a loader chooses its profile.
#[derive(Clone, Default)]
pub(super) struct Profile {
    /// The profile that the program names.
    pub name: Option<String>,
    /// The fields that lead to the key whose value chooses.
    pub key: Option<Vec<FieldId>>,
}

struct ChosenProfile {
    name: Option<String>,
    /// A source or the program asked for the profile, so some file must have it. That is not so for a
    /// key's default.
    is_asked_for: bool,
    /// The entry that gives the name, with its key and how much of it may be shown.
    given_by: Option<(EntryId, Shown, Sensitivity)>,
}

impl<T: ConfigDef> Loader<T> {
    /// Makes `profiles.NAME.KEY` beat `KEY` among the files. Some file must have the profile.
    /// The other profiles are checked for unknown keys, and not applied.
    ///
    /// ```
    /// use config_def::ConfigDef;
    ///
    /// #[derive(Debug, ConfigDef)]
    /// struct App {
    ///     workers: u8,
    /// }
    ///
    /// let loader = App::loader().text("app.properties", "workers=1\nprofiles.prod.workers=16");
    /// assert_eq!(loader.profile("prod").load()?.workers, 16);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn profile(mut self, name: impl AsRef<str>) -> Self {
        self.setup.profile.name = Some(name.as_ref().into());
        self
    }

    /// Lets the value of a key choose the [profile](Self::profile), from any layer. When the key is
    /// not set, a profile that the program names beats the key's default.
    ///
    /// ```
    /// use config_def::{ConfigDef, key};
    ///
    /// #[derive(Debug, ConfigDef)]
    /// #[config(env_prefix = "APP")]
    /// struct App {
    ///     profile: Option<String>,
    ///     workers: u8,
    /// }
    ///
    /// let app = App::loader()
    ///     .text("app.properties", "workers=1\nprofiles.prod.workers=16")
    ///     .profile_from(key!(App.profile))
    ///     .env_from([("APP_PROFILE", "prod")])
    ///     .load()?;
    /// assert_eq!(app.workers, 16);
    /// # Ok::<(), config_def::Error>(())
    /// ```
    pub fn profile_from(mut self, key: impl AsKey<T>) -> Self {
        self.setup.profile.key = self.setup.path_of(key.key_name(), key.key_path());
        self
    }
}

impl Profile {
    /// Takes the profiles out of the files, and makes the chosen one an overlay.
    pub fn apply(
        &self,
        merge: &MergeJob<'_>,
        mut contents: Contents,
        overlays: &mut Overlays,
    ) -> Contents {
        // A program may call `profile` only when it has one, so files may have profiles without the call
        // too, unless the schema has a use for such keys.
        let graph = merge.graph;
        let is_free = |key| {
            graph
                .look_up(Graph::ROOT, graph.root_type(), key, KeySyntax::Keys)
                .is_none()
        };
        let may_have_profiles = || {
            contents.store.all_text().contains("profiles")
                && is_free("profiles")
                && is_free("profiles.a")
        };
        if self.name.is_none() && self.key.is_none() && !may_have_profiles() {
            return contents;
        }
        overlays.take_profiles(graph, &mut contents);
        let mut choice = ChosenProfile {
            name: self.name.clone(),
            is_asked_for: self.name.is_some(),
            given_by: None,
        };
        if let Some(path) = &self.key {
            // The problems are dropped, since the full merge finds them again.
            let (tree, _) = MergeJob {
                only: path,
                ..*merge
            }
            .run(contents, overlays);
            choice = self.choice_of_key(&tree, path).unwrap_or(choice);
            contents = tree.contents;
        }
        let known = overlays.choose(&contents, choice.name.as_deref());
        let problem = choice.problem(&contents, &known);
        contents.problems.extend(problem);
        contents
    }

    /// What the key chooses, unless the program's own choice beats the key's default.
    fn choice_of_key(&self, tree: &Tree, path: &[FieldId]) -> Option<ChosenProfile> {
        let node = tree
            .follow(Tree::ROOT, path)
            .filter(|&node| tree.is_set(node) || self.name.is_none())?;
        let name = match tree[node].outcome {
            Outcome::Computed => tree
                .field(node)
                .written_default()
                .and_then(|default| Some(default.as_text()?.to_owned())),
            Outcome::Null | Outcome::Absent => None,
            _ => tree.text(node).map(String::from),
        };
        Some(ChosenProfile {
            name: name.filter(|name| !name.is_empty()),
            is_asked_for: tree.is_set(node),
            given_by: tree
                .winner(node)
                .map(|winner| (winner.entry, tree.key(node), tree.sensitivity(node))),
        })
    }
}

impl ChosenProfile {
    /// The problem of a profile that somebody has asked for and no file has.
    fn problem(self, contents: &Contents, known: &[String]) -> Option<Problem> {
        let chosen = self.name.filter(|name| {
            self.is_asked_for && !known.contains(name) && !contents.may_have_lost(name)
        })?;
        let sensitivity = self
            .given_by
            .as_ref()
            .map_or(Sensitivity::ByLook, |(_, _, sensitivity)| *sensitivity);
        let name = Shown::value(Raw::new(&chosen), sensitivity);
        let nearest = suggest::nearest(&chosen, known.iter().map(String::as_str))
            .filter(|_| name != Shown::HIDDEN);
        let listed: Vec<String> = known.iter().map(|name| Shown::name(name).into()).collect();
        let message = KeyMessage::UnknownProfile {
            name,
            known: (!known.is_empty()).then(|| Shown::brief(listed.join(", "))),
        };
        let problem = Problem::of(message).suggesting(nearest.map(Shown::name));
        Some(match self.given_by {
            Some((entry, key, sensitivity)) => {
                contents.at_value(problem.about(&key), entry, sensitivity)
            }
            None => problem,
        })
    }
}
