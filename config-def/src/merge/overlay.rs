//! Parts of a source that stand for the whole configuration: profiles, and prefix overrides.

use super::cursor::Cursor;
use super::rank::Rank;
use super::tree::Place;
use super::{At, Claim, Merger};
use crate::format::entries::{Content, Marks};
use crate::plan::{KeySyntax, Plan, ROOT};
use crate::report::Layer;
use crate::source::contents::{Contents, Style};

/// The entries that profiles and prefixes have taken out of their tables.
#[derive(Default)]
pub(crate) struct Overlays {
    /// What stands below `profiles`, starting with a profile's name.
    profiles: Vec<Claim>,
    /// What applies over the plain keys.
    applied: Vec<Claim>,
    /// What stands in the profiles that are not chosen.
    unchosen: Vec<Claim>,
}

/// A claim on the root for each source that could be read.
fn roots(contents: &Contents) -> impl Iterator<Item = Claim> + '_ {
    let sources = contents
        .sources
        .iter()
        .zip(0..)
        .skip(1)
        .filter(|(given, _)| !given.broken);
    sources.map(|(given, source)| {
        let (cursor, rank) = (Cursor::at_value(given.root), Rank::new(given.layer, source));
        Claim {
            cursor,
            rank,
            layer: given.layer,
            style: given.style,
            name: 0,
        }
    })
}

/// Takes what stands below `prefix` out of its table. A flat key that is declared as it is stays.
fn take(plan: &Plan, contents: &mut Contents, claim: Claim, prefix: &str) -> Vec<Claim> {
    let (mut found, store) = (Vec::new(), &mut contents.store);
    claim.below(store, prefix, &mut found);
    found.retain(|cursor| {
        let is_declared = plan
            .find_declared(plan[ROOT].state, store.key(cursor.entry), KeySyntax::Keys)
            .is_some();
        cursor.is_partial(store)
            && !(is_declared && store[cursor.entry].parent == Some(claim.entry))
            || store[cursor.entry].content == Content::Bare
    });
    for cursor in &found {
        store[cursor.entry].marks.insert(Marks::MOVED);
    }
    found.into_iter().map(|cursor| claim.at(cursor)).collect()
}

impl Overlays {
    /// Takes `profiles` out of the files.
    pub fn take_profiles(&mut self, plan: &Plan, contents: &mut Contents) {
        let files: Vec<Claim> = roots(contents)
            .filter(|root| root.layer == Layer::File)
            .collect();
        for root in files {
            for taken in take(plan, contents, root, "profiles") {
                let store = &mut contents.store;
                let keys: Vec<Cursor> = taken.keys(store).collect();
                let (named, others): (Vec<_>, Vec<_>) = keys.into_iter().partition(|key| {
                    let is_dotted = key.rest_text(store).contains('.');
                    is_dotted || matches!(store[key.entry].content, Content::Table | Content::Bare)
                });
                // A value where a profile belongs stays in its table, as an unknown key.
                if !others.is_empty() {
                    store[taken.entry].marks.remove(Marks::MOVED);
                    named
                        .iter()
                        .for_each(|key| store[key.entry].marks.insert(Marks::MOVED));
                }
                self.profiles
                    .extend(named.into_iter().map(|key| taken.at(key)));
            }
        }
    }

    /// Applies one profile, or none. Gives the sorted names of all that the files have.
    pub fn choose(&mut self, contents: &Contents, chosen: Option<&str>) -> Vec<String> {
        let (store, mut names) = (&contents.store, Vec::new());
        for claim in self.profiles.drain(..) {
            let key = claim.rest_text(store);
            let is_one_step = claim.style == Style::Nested
                && claim.is_at_key()
                && store[claim.entry].content != Content::Text;
            let starts = |name: &&str| {
                key.strip_prefix(name)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            let name = if is_one_step {
                key
            } else {
                chosen
                    .filter(starts)
                    .or(key.split('.').next())
                    .unwrap_or(key)
            };
            let inside = claim.at(claim.advance(name.len() + 1, store));
            if chosen == Some(name) {
                self.applied.push(Claim {
                    rank: claim.rank.in_profile(),
                    ..inside
                });
            } else {
                self.unchosen.push(inside);
            }
            names.push(name);
        }
        names.sort();
        names.dedup();
        names.into_iter().map(String::from).collect()
    }

    /// Lets the keys below each prefix, strongest first, beat the plain ones.
    pub fn take_prefixes(&mut self, plan: &Plan, contents: &mut Contents, prefixes: &[String]) {
        // A longer prefix takes its keys before one that it starts with.
        let mut ranked: Vec<(&String, u16)> = prefixes.iter().zip((1..=u16::MAX).rev()).collect();
        ranked.sort_by_key(|(prefix, _)| std::cmp::Reverse(prefix.len()));
        let mut plain: Vec<Claim> = roots(contents).collect();
        let (sources, chosen) = (plain.len(), self.applied.len());
        plain.append(&mut self.applied);
        plain.append(&mut self.unchosen);
        for (index, claim) in plain.into_iter().enumerate() {
            let target = if index < sources + chosen {
                &mut self.applied
            } else {
                &mut self.unchosen
            };
            let mut is_taken = false;
            for &(prefix, strength) in &ranked {
                for taken in if is_taken {
                    Vec::new()
                } else {
                    take(plan, contents, claim, prefix)
                } {
                    is_taken |= taken.entry == claim.entry;
                    target.push(Claim {
                        rank: taken.rank.under_prefix(strength),
                        ..taken
                    });
                }
            }
            target.extend((index >= sources && !is_taken).then_some(claim));
        }
    }
}

impl Merger<'_> {
    pub(super) fn route_sources(&mut self, root: At, overlays: &Overlays) {
        let mut claims = self.spare.pop().unwrap_or_default();
        claims.extend(
            roots(self.contents).filter(|claim| self.contents.store[claim.entry].is_filled_table()),
        );
        for &claim in claims.iter().chain(&overlays.applied) {
            self.route(root, claim);
        }
        claims.clear();
        self.spare.push(claims);
        self.audit_scope(ROOT, Place::Root, &overlays.unchosen);
    }
}
