//! Chooses the profile whose keys beat the plain ones among the files.

use super::run::Setup;
use super::{ConfigDef, Loader};
use crate::convert::Merged;
use crate::format::entries::EntryId;
use crate::merge::{self, At, Overlays, Tree};
use crate::name::suggest;
use crate::plan::{KeySyntax, NodeId, ROOT};
use crate::report::secrecy;
use crate::report::{Problem, ProblemKind};
use crate::types::AsKey;

/// How a loader chooses its profile.
#[derive(Clone, Default)]
pub(super) struct Profile {
    name: Option<String>,
    /// The key that chooses, with the way to ask it, which only `profile_from` links.
    key: Option<(NodeId, AskKey)>,
}

impl Profile {
    /// The profile that the program names, and the key that chooses one.
    pub fn facts(&self, plan: &crate::plan::Plan) -> (Option<String>, Option<String>) {
        (
            self.name.clone(),
            self.key.map(|(node, _)| plan.key_below(ROOT, node)),
        )
    }
}

type AskKey = fn(&Setup, NodeId, &mut Merged, &Overlays) -> Option<Choice>;

struct Choice {
    name: Option<String>,
    /// It is no mere default, so some file must have the profile.
    is_asked_for: bool,
    /// The entry that gives the name, and its key.
    entry: Option<(EntryId, String)>,
}

impl<T: ConfigDef> Loader<T> {
    /// Makes `profiles.NAME.KEY` beat `KEY` among the files. Some file must have the profile.
    /// The other profiles are checked for unknown keys, and not applied.
    pub fn profile(mut self, name: impl AsRef<str>) -> Self {
        self.setup.profile.name = Some(name.as_ref().into());
        self
    }

    /// Lets the value of a key choose the [profile](Self::profile), from any layer. When the key is
    /// not set, a profile that the program names beats the key's default.
    pub fn profile_from(mut self, key: impl AsKey<T>) -> Self {
        let node = self.setup.node(key.key_name(), key.key_path());
        self.setup.profile.key = node.map(|node| (node, Setup::ask_key as AskKey));
        self
    }
}

impl Setup {
    /// What the key chooses, unless the program's own choice beats its default.
    fn ask_key(&self, node: NodeId, merged: &mut Merged, overlays: &Overlays) -> Option<Choice> {
        // What is wrong with the key shows again in the whole merge.
        let (tree, orders) = (Tree::new(self.plan), merged.ways.orders.as_ref());
        (merged.tree, _) = merge::merge(
            tree,
            &mut merged.contents,
            &self.policy,
            overlays,
            orders,
            node,
        );
        let (at, tree) = (At::ROOT.to(node), &merged.tree);
        let row = merged.rows_of_field(at).and_then(|mut rows| rows.pop());
        (tree.is_set(at) || self.profile.name.is_none()).then(|| Choice {
            name: row.and_then(|row| row.text).filter(|name| !name.is_empty()),
            is_asked_for: tree.is_set(at),
            entry: (tree.winner(at)).map(|winner| (winner.entry, tree.key(at, &merged.contents))),
        })
    }

    pub(super) fn apply_profile(&self, merged: &mut Merged, overlays: &mut Overlays) {
        let Profile { name, key } = &self.profile;
        // A program may call `profile` only when it has one, so files have profiles without the
        // call too, unless the schema has a use for such keys.
        let is_free = || {
            self.plan
                .find(self.plan[ROOT].state, "profiles.a", KeySyntax::Keys)
                .is_none()
                && self
                    .plan
                    .trie
                    .walk(self.plan[ROOT].state, b"profiles")
                    .is_none()
        };
        let may_have_profiles =
            || merged.contents.store.all_text().contains("profiles") && is_free();
        if name.is_none() && key.is_none() && !may_have_profiles() {
            return;
        }
        overlays.take_profiles(self.plan, &mut merged.contents);
        let asked = key.and_then(|(node, ask)| ask(self, node, merged, overlays));
        let Choice {
            name: chosen,
            is_asked_for,
            entry,
        } = asked.unwrap_or_else(|| Choice {
            name: name.clone(),
            is_asked_for: name.is_some(),
            entry: None,
        });
        let contents = &mut merged.contents;
        let known = overlays.choose(contents, chosen.as_deref());
        let Some(chosen) = chosen.filter(|chosen| {
            is_asked_for && !known.contains(chosen) && !contents.may_have_lost(chosen)
        }) else {
            return;
        };
        let hidden = entry
            .as_ref()
            .is_some_and(|(entry, _)| contents.hides(*entry));
        let shown = if hidden {
            secrecy::HIDDEN.into()
        } else {
            secrecy::value(&chosen)
        };
        let names: Vec<&str> = known.iter().map(String::as_str).collect();
        let message = match names[..] {
            [] => format!(
                "No file has the profile {shown}, or any other. A profile's keys stand below profiles.NAME."
            ),
            _ => format!(
                "No file has the profile {shown}. The profiles are: {}",
                secrecy::message(&names.join(", "))
            ),
        };
        let nearest = suggest::nearest(&chosen, names.into_iter())
            .filter(|_| !hidden)
            .map(secrecy::escape);
        let problem = Problem::new(ProblemKind::InvalidValue, message).with_suggestion(nearest);
        contents.problems.push(match entry {
            Some((entry, key)) => contents.at_value(problem.with_key(key), entry, false),
            None => problem,
        });
    }
}
