//! Reports the keys that the schema does not have, or that their source may not set.

use super::nearest::{Near, Nearest};
use super::{Claim, Merger, NodeId, Step};
use crate::format::entries::{EntryId, Marks};
use crate::limits::PRINTED_PROBLEMS;
use crate::name::{self, suggest};
use crate::report::Problem;
use crate::report::messages::{KeyMessage, UnknownHint};
use crate::report::secrecy::{Shown, head};
use crate::schema::{Fit, KeySyntax, Tagging, Unknown, end_of_name};
use crate::source::contents::Style;

/// A key that no field took, called a stray. It becomes a problem once the tree is complete.
#[derive(Clone)]
pub(super) struct Stray {
    /// The node at which the claim stopped. What is left of its key is not known there.
    node: NodeId,
    claim: Claim,
    fate: StrayKind,
    /// The nearest key below the node, where only the node's type knows its keys.
    near: Option<Near>,
}

#[derive(Clone, PartialEq)]
enum StrayKind {
    Unknown,
    /// A flattened map took the key. It is reported only if it is nearly a declared one.
    PassedThrough,
    /// The field is `trusted`, and the source is a project's file.
    Untrusted,
    /// The claim is from a project's file, and removes a value with a `trusted` key in it.
    Removal,
}

impl Stray {
    pub fn unknown(node: NodeId, claim: Claim) -> Self {
        Self {
            node,
            claim,
            fate: StrayKind::Unknown,
            near: None,
        }
    }

    #[cfg(feature = "serde")]
    pub fn near(self, near: Option<Near>) -> Self {
        Self { near, ..self }
    }

    pub fn passed_through(node: NodeId, claim: Claim) -> Self {
        Self {
            node,
            claim,
            fate: StrayKind::PassedThrough,
            near: None,
        }
    }

    pub fn untrusted(node: NodeId, claim: Claim) -> Self {
        Self {
            node,
            claim,
            fate: StrayKind::Untrusted,
            near: None,
        }
    }

    pub fn removal(node: NodeId, claim: Claim) -> Self {
        Self {
            fate: StrayKind::Removal,
            ..Self::unknown(node, claim)
        }
    }

    /// The entry of a [`Self::removal`].
    pub fn remover(&self) -> Option<EntryId> {
        (self.fate == StrayKind::Removal).then_some(self.claim.entry)
    }
}

impl Merger<'_> {
    pub(super) fn report_strays(&mut self) {
        let mut nearest = Nearest::new(self.graph);
        for stray in std::mem::take(&mut self.found.strays) {
            let problem = match stray.fate {
                StrayKind::Untrusted | StrayKind::Removal => {
                    let key = self.tree.key(stray.node);
                    let message = match stray.fate {
                        StrayKind::Removal => KeyMessage::UntrustedRemoval { key },
                        _ => KeyMessage::Untrusted { key },
                    };
                    Some(
                        self.tree
                            .problem_at_key(stray.node, stray.claim.entry, message),
                    )
                }
                StrayKind::PassedThrough => self
                    .removed_below(&stray, "", stray.claim.entry)
                    .or_else(|| self.near_miss(&stray, &mut nearest)),
                StrayKind::Unknown => self.of_other_variant(&stray).or_else(|| {
                    self.report_below(&stray, &mut String::new(), stray.claim.entry, &mut nearest);
                    None
                }),
            };
            self.found.problems.extend(problem);
        }
    }

    /// Reports an entry that lies at `below` inside a stray, or each key in it if it is a table.
    fn report_below(
        &mut self,
        stray: &Stray,
        below: &mut String,
        entry: EntryId,
        nearest: &mut Nearest<'_>,
    ) {
        if self.is_skipped(stray, below, entry) {
            return;
        } else if let Some(problem) = self.removed(stray, below, entry) {
            return self.found.problems.push(problem);
        } else if !self.tree.contents.store[entry].is_filled_table() {
            let problem = (self.job.policy.unknown.action != Some(Unknown::Ignore))
                .then(|| self.unknown(stray, below, entry, nearest));
            return self.found.problems.extend(problem);
        }
        let (length, mut next) = (below.len(), self.tree.contents.store[entry].first);
        while let Some(child) = next {
            name::extend(below, head(self.tree.contents.store.key(child)));
            below.truncate(head(below).len());
            self.report_below(stray, below, child, nearest);
            below.truncate(length);
            next = self.tree.contents.store[child].next;
        }
    }

    /// How many of these strays are unknown keys of a section, which speaks against the variant of
    /// an untagged enum that holds it. Those that serde would ignore do not count.
    pub(super) fn count_unknown_keys(&self, strays: &[Stray]) -> usize {
        let counts = |stray: &&Stray| {
            let section = self.graph.section_of(self.tree[stray.node].ty);
            let is_noticed = section.is_some_and(|id| {
                !(self.graph[id].serde_ignores_unknown_keys && self.is_from_document(stray.claim))
            });
            is_noticed
                && stray.fate == StrayKind::Unknown
                && !self.is_skipped(stray, "", stray.claim.entry)
        };
        strays.iter().filter(counts).count()
    }

    /// Whether a key is meant for somebody else.
    pub(super) fn is_skipped(&self, stray: &Stray, below: &str, entry: EntryId) -> bool {
        let (rules, store) = (&self.job.policy.unknown, &self.tree.contents.store);
        let marks = store[entry].marks;
        stray.claim.style == (Style::Variables { prefixed: false })
            // An anchor excuses only a key that nothing takes.
            || (marks.contains(Marks::ANCHORED) && stray.fate == StrayKind::Unknown)
            // An entry that a profile or a prefix took is judged where it went.
            || (marks.contains(Marks::MOVED) && entry != stray.claim.entry)
            || (stray.claim.key_text(store) == "$schema" && self.path(stray, self.tree.scope(stray.node), "") == "$schema")
            || (!rules.ignored.is_empty() && self.is_ignored(stray, below, entry))
    }

    /// Whether a pattern of `.ignore` covers a key, as it is written or as the schema spells it.
    fn is_ignored(&self, stray: &Stray, below: &str, entry: EntryId) -> bool {
        let rules = &self.job.policy.unknown;
        rules.ignores(&self.full_key(stray, below))
            || (self.is_named_as_written(stray)
                && rules.ignores(&self.tree.contents.key_to_compare(entry)))
    }

    /// The dotted key of a stray below one of the nodes around it.
    fn path(&self, stray: &Stray, from: NodeId, below: &str) -> String {
        let mut path = self.tree.key_below(from, stray.node);
        name::extend(
            &mut path,
            head(stray.claim.key_text(&self.tree.contents.store)),
        );
        name::extend(&mut path, below);
        path
    }

    fn full_key(&self, stray: &Stray, below: &str) -> Shown {
        self.tree
            .key(stray.node)
            .join(&Shown::name(&self.path(stray, stray.node, below)))
    }

    /// Whether a report takes a key's name from its source. Inside a list, only the merge knows the index.
    fn is_named_as_written(&self, stray: &Stray) -> bool {
        let is_top_level =
            self.tree[self.tree.scope(stray.node)].step == Step::Root && self.tree.outer.is_none();
        is_top_level || stray.claim.style.is_variables()
    }

    /// The name that a report has for a key.
    fn written(&self, stray: &Stray, below: &str, entry: EntryId) -> Shown {
        match self.is_named_as_written(stray) {
            true => self.tree.contents.written_key(entry),
            false => self.full_key(stray, below),
        }
    }

    /// As [`Self::removed`], for an entry or the first such key in its table.
    fn removed_below(&self, stray: &Stray, below: &str, entry: EntryId) -> Option<Problem> {
        let (graph, store) = (self.graph, &self.tree.contents.store);
        let mut sections = self
            .tree
            .ancestors(stray.node)
            .filter_map(|node| graph.section_of(self.tree[node].ty));
        if sections.all(|section| graph[section].removed.is_empty()) {
            return None;
        }
        let in_child = |child| {
            self.removed_below(
                stray,
                head(&name::join(below, head(store.key(child)))),
                child,
            )
        };
        self.removed(stray, below, entry)
            .or_else(|| store.children(entry).find_map(in_child))
    }

    /// The problem of a key that a section around the stray lists as `removed`.
    fn removed(&self, stray: &Stray, below: &str, entry: EntryId) -> Option<Problem> {
        let advice = self.tree.ancestors(stray.node).find_map(|node| {
            let removed = &self.graph[self.graph.section_of(self.tree[node].ty)?].removed;
            removed.iter().find(|removed| {
                let path = self.path(stray, node, below);
                end_of_name(&path, &removed.key).is_some_and(|end| {
                    end == path.len()
                        || stray.claim.style.is_variables()
                        || path[end..].starts_with(['.', '['])
                })
            })
        })?;
        let written = match self.tree.contents.may_be_stray(entry) {
            true => Shown::own(&advice.key),
            false => self.written(stray, below, entry),
        };
        let problem = Problem::of(KeyMessage::Removed {
            written: written.clone(),
            advice: Shown::own(&advice.advice),
        });
        Some(self.tree.contents.at_key(problem.about(&written), entry))
    }

    /// The nearest declared key, and the node that it stands below. The search starts at the stray's
    /// scope, since the misspelt word may be the name of a section. It also starts at the stray's own
    /// node, which a listing from the scope does not reach inside a type that holds itself.
    fn nearest(
        &self,
        stray: &Stray,
        below: &str,
        most: impl Fn(&str) -> usize,
        nearest: &mut Nearest<'_>,
    ) -> Option<(NodeId, Near)> {
        let scope = self.tree.scope(stray.node);
        // The tag of an enum stands beside the keys of its variant.
        let tagged = self.tree.parent(scope).filter(|&outer| {
            self.tree.variant_index(scope).is_some()
                && self
                    .tree
                    .enum_of(outer)
                    .is_some_and(|of| of.tagging.tag().is_some())
        });
        let starts = [
            Some(scope),
            Some(stray.node).filter(|&node| node != scope),
            tagged,
        ]
        .into_iter()
        .flatten();
        let found = starts.filter_map(|from| {
            let path = self.path(stray, from, below);
            let near = nearest.key(self.tree[from].ty, &path, most(&path))?;
            let is_of_other_variant = Some(from) == tagged
                && self.tree.enum_of(from).and_then(|of| of.tagging.tag()) != Some(&near.key);
            (!is_of_other_variant).then_some((from, near))
        });
        let of_type = stray.near.clone().map(|near| (stray.node, near));
        of_type
            .into_iter()
            .chain(found)
            .min_by_key(|(_, near)| near.edits)
    }

    fn unknown(
        &self,
        stray: &Stray,
        below: &str,
        entry: EntryId,
        nearest: &mut Nearest<'_>,
    ) -> Problem {
        let (tree, contents, scope) =
            (&self.tree, &self.tree.contents, self.tree.scope(stray.node));
        let is_variable = stray.claim.style.is_variables();
        // Beyond the problems that a report prints, only a variable needs the search: it is an error if
        // it is one edit from a real one.
        let is_printed = self.found.problems.len() < PRINTED_PROBLEMS;
        let near = match (is_printed, is_variable) {
            (true, _) => self.nearest(stray, below, suggest::tolerance, nearest),
            (false, true) => self.nearest(stray, below, |_| 1, nearest),
            (false, false) => None,
        };
        // A suggestion inside a list or a map repeats part of the written key, which may be a secret.
        let may_be_secret = contents.may_be_stray(entry);
        let is_declared = |(from, near): &(NodeId, Near)| {
            self.graph
                .look_up(
                    tree[*from].field,
                    tree[*from].ty,
                    &near.key,
                    KeySyntax::Keys,
                )
                .is_some_and(|found| found.fit == Fit::Declared)
        };
        let near = near.filter(|near| !may_be_secret || is_declared(near));
        let is_one_edit_away = near.as_ref().is_some_and(|(_, near)| near.edits <= 1);
        let written =
            (!may_be_secret || is_one_edit_away).then(|| self.written(stray, below, entry));
        let near = near.filter(|near| is_declared(near) || contents.may_quote_key(entry));
        let near = near.map(|(from, near)| (from, near.key)).or_else(|| {
            // A key beside the tag of an adjacently tagged enum may belong in its content.
            let from = tree.enum_of(stray.node).map_or(scope, |_| stray.node);
            let misplaced = || nearest.misplaced(tree[from].ty, &self.path(stray, from, below));
            Some((from, is_printed.then(misplaced)??))
        });
        // Nothing is suggested for a key inside a list, nor the key that the unknown one stands in.
        let is_around =
            |(from, key): &(NodeId, String)| *tree.key_below(*from, stray.node) == **key;
        let near = near.filter(|near| !tree.kind(stray.node).is_list() && !is_around(near));
        let own = contents.store.key(entry);
        let is_header =
            own.starts_with('[') && own.ends_with(']') && stray.claim.style == Style::Flat;
        let in_profile = written
            .as_ref()
            .and_then(|written| written.strip_prefix("profile."))
            .filter(|_| near.is_some());
        let suggestion = match in_profile {
            _ if is_header => None,
            Some(rest) => Some(Shown::own(format_args!("profiles.{rest}"))),
            None => near.map(|(from, key)| self.respell(stray, entry, from, &key)),
        };
        let hint = match &suggestion {
            _ if is_header => Some(UnknownHint::HeaderInProperties),
            Some(near) if **near == *own => Some(UnknownHint::BelongsAtTheTop(near.clone())),
            None if tree.kind(stray.node).is_list() => Some(UnknownHint::BelongsInAnItem {
                list: tree.key(stray.node),
            }),
            _ => written.is_none().then_some(UnknownHint::BrokenLine),
        };
        let problem = Problem::of(KeyMessage::Unknown {
            written: written.clone(),
            is_variable,
            hint,
        })
        .suggesting(suggestion);
        let is_error = self
            .job
            .policy
            .unknown
            .action
            .map_or(!is_variable || is_one_edit_away, |action| {
                action == Unknown::Error
            });
        let problem = if is_error { problem } else { problem.warning() };
        match written {
            Some(written) => contents.at_key(problem.about(&written), entry),
            None => contents.near_key(problem, entry),
        }
    }

    /// A key below the node `from`, in full and as the stray's source would spell it.
    fn respell(&self, stray: &Stray, entry: EntryId, from: NodeId, key: &str) -> Shown {
        let (store, key) = (
            &self.tree.contents.store,
            self.tree.key(from).join(&Shown::name(key)),
        );
        if !stray.claim.style.is_variables() || key.contains(&*Shown::HIDDEN) {
            return key;
        }
        let (variable, tail) = (&store[store[entry].key_at], store.key(entry));
        let prefix = variable.strip_suffix(tail).unwrap_or("");
        Shown::name(&format!("{prefix}{}", name::variable("", &key)))
    }

    fn near_miss(&self, stray: &Stray, nearest: &mut Nearest<'_>) -> Option<Problem> {
        let entry = stray.claim.entry;
        let is_worth_a_search = self.job.policy.unknown.action != Some(Unknown::Ignore)
            && !self.tree.is_declared_secret(stray.node);
        let (from, near) = is_worth_a_search
            .then(|| self.nearest(stray, "", |path| (path.len() / 4).clamp(1, 2), nearest))??;
        (!self.tree.contents.may_be_stray(entry)).then(|| {
            let (written, near) = (
                self.written(stray, "", entry),
                self.respell(stray, entry, from, &near.key),
            );
            let problem = Problem::of(KeyMessage::NearMiss {
                written: written.clone(),
                near: near.clone(),
            });
            self.tree
                .contents
                .at_key(problem.about(&written).suggesting(Some(near)), entry)
        })
    }

    /// The problem of a key that its own variant lacks and another one has.
    fn of_other_variant(&self, stray: &Stray) -> Option<Problem> {
        let (tree, scope) = (&self.tree, self.tree.scope(stray.node));
        let (own, node) = (tree.variant_index(scope)?, tree.parent(scope)?);
        let of = tree
            .enum_of(node)
            .filter(|of| of.tagging != Tagging::External)?;
        let path = self.path(stray, scope, "");
        let has_key = |payload| {
            self.graph
                .look_up(
                    payload,
                    self.graph[payload].ty,
                    &path,
                    stray.claim.style.syntax(),
                )
                .is_some()
        };
        let (_, owner) = of
            .variants
            .iter()
            .enumerate()
            .find(|&(index, variant)| index != own && variant.payload.is_some_and(has_key))?;
        let key = self.written(stray, "", stray.claim.entry);
        let message = KeyMessage::OfOtherVariant {
            key: key.clone(),
            owner: Shown::own(&owner.name),
            tag: tree.key_to_set(node),
            chosen: Shown::own(&of.variants[own].name),
        };
        (!tree.contents.may_be_stray(stray.claim.entry)).then(|| {
            tree.contents
                .at_key(Problem::of(message).about(&key), stray.claim.entry)
        })
    }
}
