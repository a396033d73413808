//! Writes down as much of a configuration as can be read, when the whole of it cannot.

use crate::convert::{Depth, Merged};
use crate::declare::Written;
use crate::merge::{At, Outcome};
use crate::plan::Body;
use crate::report::Problem;
use std::collections::HashSet;

/// What stands for a missing or unreadable value. A null would read as the field's `none` text.
pub(super) const UNREADABLE: Written = Written::Map(Vec::new());

/// The root's value, with [`UNREADABLE`] for each part that does not fit its type.
pub(super) fn draft(merged: &Merged, problems: &[Problem]) -> Written {
    let errors = problems.iter().filter(|problem| !problem.is_warning());
    let faulty = errors.filter_map(Problem::key).collect();
    Draft { merged, faulty }.value(At::ROOT)
}

struct Draft<'a> {
    merged: &'a Merged,
    /// The keys that have an error.
    faulty: HashSet<&'a str>,
}

impl Draft<'_> {
    fn value(&self, at: At) -> Written {
        // The rules come first: they settle the spelling of a choice, and an untagged variant.
        (self.merged.probe_written(at, Depth::Rules))
            .or_else(|| self.keys(at))
            .or_else(|| self.merged.probe_written(at, Depth::Type))
            .or_else(|| self.items(at))
            .unwrap_or(UNREADABLE)
    }

    /// A value that is written as declared keys, each of which is read on its own.
    fn keys(&self, at: At) -> Option<Written> {
        let (tree, plan) = (&self.merged.tree, self.merged.tree.plan);
        match (tree[at].outcome, &plan[at.node].body) {
            (Outcome::Section, Body::Section(section)) => {
                Some(Written::Section((*section)?, self.fields(at)))
            }
            (Outcome::Variant(run), Body::Union(union, scopes)) => {
                let variant = tree[run][0].at;
                let index = scopes.iter().position(|&scope| scope == variant.node)?;
                let values = match plan[variant.node].field {
                    Some(_) => vec![self.value(variant)],
                    None => self.fields(variant),
                };
                Some(Written::Variant(union, index, values))
            }
            (_, Body::List(item) | Body::Map(item)) if plan.has_keys(*item) => self.items(at),
            _ => None,
        }
    }

    fn fields(&self, section: At) -> Vec<Written> {
        let children = self.merged.tree.plan.children(section.node);
        children
            .map(|child| self.value(section.to(child)))
            .collect()
    }

    /// A list or map whose items are keys of their own, or one such item.
    fn items(&self, at: At) -> Option<Written> {
        let Merged { tree, contents, .. } = self.merged;
        // An item has no reader apart from its map's, so it stays as it was written.
        let is_sound_item = || {
            tree.plan[at.node].field.is_none() && !self.faulty.contains(&*tree.key(at, contents))
        };
        let inside = tree.inside(at).iter();
        match tree[at].outcome {
            Outcome::List(_) if !tree.plan.is_plain(at.node) || is_sound_item() => Some(
                Written::List(inside.map(|item| self.value(item.at)).collect()),
            ),
            Outcome::Map(_) => {
                let entries = tree.entries(at, contents);
                let entries = entries.map(|(name, entry)| (name.to_owned(), self.value(entry)));
                Some(Written::Map(entries.collect()))
            }
            Outcome::Text(_) | Outcome::Attempts(_) if is_sound_item() => {
                let whole = tree.winner(at)?;
                let text = contents.store.text(whole.entry).to_owned();
                (!text.is_empty() || matches!(tree[at].outcome, Outcome::Text(_)))
                    .then(|| Written::Text(text.into()))
            }
            _ => None,
        }
    }
}
