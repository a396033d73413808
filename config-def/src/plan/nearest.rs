//! Finds the declared key that an unknown one was meant to be.

use super::{Body, KeySyntax, NodeId, Plan, Step};
use crate::name;
use crate::name::suggest;
use std::collections::HashMap;
use std::rc::Rc;

/// Keeps the keys of the sections that it has searched.
pub(crate) struct Nearest {
    plan: &'static Plan,
    keys: HashMap<NodeId, Rc<[Declared]>>,
}

struct Declared {
    node: NodeId,
    key: String,
    folded: String,
}

/// The most words tried as the name of a map entry.
const ENTRY_WORDS: usize = 4;

impl Nearest {
    pub fn new(plan: &'static Plan) -> Self {
        Self {
            plan,
            keys: HashMap::default(),
        }
    }

    /// The keys below a node, within its scope. A variant has its enum's tag too.
    fn declared(&mut self, from: NodeId) -> Rc<[Declared]> {
        let plan = self.plan;
        let declare = |node: NodeId, key: String| Declared {
            node,
            folded: name::fold(&key),
            key,
        };
        let list = || {
            let nodes =
                (from..plan[from].end).filter(|&node| !matches!(plan[node].body, Body::Section(_)));
            let tag = match (
                plan[from].step,
                plan[from].parent.map(|parent| &plan[parent].body),
            ) {
                (Step::Variant(..), Some(Body::Union(union, _))) => union.tag(),
                _ => None,
            };
            let keys = nodes.map(|node| declare(node, plan.key_below(from, node)));
            keys.chain(tag.map(|tag| declare(from, tag.into())))
                .collect()
        };
        Rc::clone(self.keys.entry(from).or_insert_with(list))
    }

    /// The key below `from` that is fewest edits away from `path`, and at `most` that many.
    pub fn key(&mut self, from: NodeId, path: &str, most: usize) -> Option<(usize, String)> {
        let path = name::fold(path);
        let mut best: Option<(usize, String)> = None;
        for declared in self.declared(from).iter() {
            let most = best
                .as_ref()
                .map_or(most, |(edits, _)| edits.saturating_sub(1));
            let edits = suggest::edits(&path, &declared.folded, most)
                .filter(|&edits| edits < declared.folded.len());
            let found = edits
                .map(|edits| (edits, declared.key.clone()))
                .or_else(|| self.inside(declared, &path, most));
            best = found.or(best);
        }
        best
    }

    /// As `key`, for a path that goes on inside a list, map or enum.
    fn inside(&mut self, declared: &Declared, path: &str, most: usize) -> Option<(usize, String)> {
        let (plan, node) = (self.plan, declared.node);
        if plan.scopes(node).is_empty() {
            return None;
        }
        let (head, rest) = match name::words(&declared.folded).count() {
            0 => ("", path),
            words => split_after(path, words)?,
        };
        let edits = suggest::edits(head, &declared.folded, most.min(suggest::tolerance(head)))?;
        let steps = match plan[node].body {
            Body::Union(..) => 0..=0,
            Body::List(_) => 1..=1,
            _ => 1..=ENTRY_WORDS,
        };
        let fits = || plan.find_inside(node, rest, KeySyntax::Keys).is_some();
        let mut best = (edits > 0 && fits()).then(|| (edits, rest.to_owned()));
        for (&scope, words) in plan
            .scopes(node)
            .iter()
            .flat_map(|scope| steps.clone().map(move |words| (scope, words)))
        {
            let split = if words == 0 {
                Some(("", rest))
            } else {
                split_after(rest, words)
            };
            if let Some((step, key)) = split.filter(|_| !matches!(plan[scope].body, Body::Any(_)))
                && let Some((more, key)) =
                    self.key(scope, key, (most - edits).min(suggest::tolerance(key)))
                && best.as_ref().is_none_or(|(least, _)| edits + more < *least)
            {
                best = Some((edits + more, name::join(step, &key)));
            }
        }
        best.filter(|(edits, _)| *edits > 0)
            .map(|(edits, rest)| (edits, name::join(&declared.key, &rest)))
    }

    /// The one key that has the last words of `path`, or all of them at its end: it stands in the
    /// wrong section.
    pub fn misplaced(&mut self, from: NodeId, path: &str) -> Option<String> {
        let (path, plan) = (format!(".{}", name::fold(path)), self.plan);
        let declared = self.declared(from);
        let mut found = declared.iter().filter(|declared| {
            let own = name::fold(plan[declared.node].name());
            !own.is_empty()
                && (path.ends_with(&format!(".{own}")) || declared.folded.ends_with(&path))
        });
        found
            .next()
            .filter(|_| found.next().is_none())
            .map(|declared| declared.key.clone())
    }
}

/// A folded key, split after so many words.
fn split_after(key: &str, words: usize) -> Option<(&str, &str)> {
    let (dot, _) = key.match_indices('.').nth(words - 1)?;
    Some((&key[..dot], &key[dot + 1..]))
}
