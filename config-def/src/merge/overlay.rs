//! The parts of a source that stand for the whole configuration: profiles, and prefix overrides.
//!
//! They are taken out of their tables before the merge, and come back as claims on the root with a
//! higher rank.

use super::Claim;
use crate::format::entries::{Content, Marks};
use crate::report::Layer;
use crate::schema::{Graph, KeySyntax};
use crate::sort;
use crate::source::contents::{Contents, Style};

#[derive(Default)]
pub(crate) struct Overlays {
    /// What stands below `profiles`. Each key starts with the name of a profile.
    profiles: Vec<Claim>,
    /// What applies over the plain keys.
    applied: Vec<Claim>,
    /// What stands in the profiles that are not chosen.
    unchosen: Vec<Claim>,
}

/// A claim on the root for each source that could be read and holds something.
fn roots(contents: &Contents) -> impl Iterator<Item = Claim> + '_ {
    let sources = contents
        .sources
        .iter()
        .zip(0..)
        .filter(|(source, _)| !source.broken && contents.store[source.root].is_filled_table());
    let mut explicit = 0_u8;
    sources.map(move |(source, id)| {
        let mut claim = Claim::new(source.root, source.layer, id, source.style);
        if source.from_config_flag {
            explicit = explicit.saturating_add(1);
            claim.rank.explicit = explicit;
        }
        claim
    })
}

/// Takes what stands below `prefix` out of its table. A flat key that is declared as it is stays.
fn take(graph: &Graph, contents: &mut Contents, claim: Claim, prefix: &str) -> Vec<Claim> {
    let (mut found, store) = (Vec::new(), &mut contents.store);
    claim.below(store, prefix, &mut found);
    found.retain(|inner| {
        let is_declared = store[inner.entry].parent == Some(claim.entry)
            && graph
                .find_declared(store.key(inner.entry), KeySyntax::Keys)
                .is_some();
        (inner.is_partial(store) && !is_declared) || store[inner.entry].content == Content::Bare
    });
    found
        .iter()
        .for_each(|inner| store[inner.entry].marks.insert(Marks::MOVED));
    found
}

impl Overlays {
    /// All claims on the root that count.
    pub(super) fn claims(&self, contents: &Contents) -> Vec<Claim> {
        roots(contents)
            .chain(self.applied.iter().copied())
            .collect()
    }

    pub(super) fn unchosen(&self) -> &[Claim] {
        &self.unchosen
    }

    /// Takes `profiles` out of the files.
    pub fn take_profiles(&mut self, graph: &Graph, contents: &mut Contents) {
        let files: Vec<Claim> = roots(contents)
            .filter(|root| root.layer == Layer::File)
            .collect();
        for root in files {
            for taken in take(graph, contents, root, "profiles") {
                let store = &mut contents.store;
                let (named, others): (Vec<_>, Vec<_>) = taken.keys(store).partition(|key| {
                    key.key_text(store).contains('.')
                        || matches!(store[key.entry].content, Content::Table | Content::Bare)
                });
                // A value where a profile belongs stays in its table, as an unknown key.
                if !others.is_empty() {
                    store[taken.entry].marks.remove(Marks::MOVED);
                    named
                        .iter()
                        .for_each(|key| store[key.entry].marks.insert(Marks::MOVED));
                }
                self.profiles.extend(named);
            }
        }
    }

    /// Applies one profile, or none. Gives the sorted names of all that the files have.
    pub fn choose(&mut self, contents: &Contents, chosen: Option<&str>) -> Vec<String> {
        let (store, mut names) = (&contents.store, Vec::new());
        for claim in self.profiles.drain(..) {
            let key = claim.key_text(store);
            let is_exact = claim.style == Style::Nested || claim.has(Marks::EXACT_KEY, store);
            let is_one_step = is_exact
                && claim.is_at_own_key(store)
                && store[claim.entry].content != Content::Text;
            let starts_key = |name: &&str| {
                key.strip_prefix(name)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            let name = match is_one_step {
                true => key,
                false => chosen
                    .filter(starts_key)
                    .or(key.split('.').next())
                    .unwrap_or(key),
            };
            let mut inside = claim.advance(name.len() + 1);
            inside.rank.in_profile = true;
            if chosen == Some(name) {
                &mut self.applied
            } else {
                &mut self.unchosen
            }
            .push(inside);
            names.push(name);
        }
        sort::by(&mut names, Ord::cmp);
        names.dedup();
        names.into_iter().map(String::from).collect()
    }

    /// Lets the keys below each prefix beat the plain ones. The first prefix is the strongest.
    pub fn take_prefixes(&mut self, graph: &Graph, contents: &mut Contents, prefixes: &[String]) {
        // A longer prefix takes its keys before one that it starts with.
        let mut ranked: Vec<(&String, u16)> = prefixes.iter().zip((1..=u16::MAX).rev()).collect();
        sort::by_key(&mut ranked, |(prefix, _)| std::cmp::Reverse(prefix.len()));
        let sources: Vec<Claim> = roots(contents).collect();
        // Appends what stands below the prefixes. Gives whether that was the whole claim.
        let mut take_all = |claim: Claim, taken: &mut Vec<Claim>| {
            ranked.iter().any(|&(prefix, strength)| {
                let mut found = take(graph, contents, claim, prefix);
                found
                    .iter_mut()
                    .for_each(|inner| inner.rank.prefix = strength);
                taken.extend(&found);
                found.iter().any(|inner| inner.entry == claim.entry)
            })
        };
        for profile in [&mut self.applied, &mut self.unchosen] {
            let mut taken = Vec::new();
            profile.retain(|&claim| !take_all(claim, &mut taken));
            profile.append(&mut taken);
        }
        sources
            .into_iter()
            .for_each(|source| _ = take_all(source, &mut self.applied));
    }
}
