//! From a slot to its full key, and back.

use super::{At, Place, Tree};
use crate::name;
use crate::plan::{KeySyntax, index_at, start_of_step};
use crate::report::secrecy;
use crate::source::contents::Contents;

impl Tree {
    /// The entries of a map, each with its name as written.
    pub fn entries<'a>(
        &'a self,
        map: At,
        contents: &'a Contents,
    ) -> impl Iterator<Item = (&'a str, At)> {
        self.inside(map)
            .iter()
            .filter_map(|entry| match entry.place {
                Place::Name(_, name, _) => Some((&contents.store[name], entry.at)),
                _ => None,
            })
    }

    /// The full key of a slot, safe to print. An item of a list of plain values has the list's.
    pub fn key(&self, at: At, contents: &Contents) -> String {
        let instance = self.instance_of(at);
        let mut key = match instance.place {
            Place::Root => String::new(),
            Place::Index(list, _) if self.plan.is_plain(at.node) && at == instance.at => {
                self.key(list, contents)
            }
            Place::Index(list, index) => name::join(&self.key(list, contents), &index.to_string()),
            Place::Name(map, _, entry) if contents.may_be_stray(entry) => {
                name::join(&self.key(map, contents), secrecy::HIDDEN)
            }
            Place::Name(map, name, _) => name::join(
                &self.key(map, contents),
                &secrecy::Shown::name(&contents.store[name]),
            ),
            Place::Variant(union) => self.key(union, contents),
        };
        name::extend(&mut key, &self.plan.key_below(instance.at.node, at.node));
        key
    }

    /// The slot of a dotted key below a slot. For a tag, that is its enum's.
    pub fn find(&self, from: At, key: &str, contents: &Contents) -> Option<At> {
        let state = self.plan[from.node].state;
        if key.is_empty() {
            return Some(from);
        } else if let Some(node) = self.plan.find_declared(state, key, KeySyntax::Keys) {
            return match self.instance_of(from).place {
                Place::Variant(union) if union.node == node => Some(union),
                _ => Some(from.to(node)),
            };
        }
        let catch = self.plan.catch(state, key, KeySyntax::Keys)?;
        let rest = &key[catch.rest..];
        self.inside(from.to(catch.node))
            .iter()
            .find_map(|instance| {
                let after = match instance.place {
                    Place::Index(_, index) => index_at(rest, 0).filter(|found| found.0 == index)?.1,
                    Place::Name(_, name, _) => {
                        let after = rest.strip_prefix(&contents.store[name])?;
                        let ends = after.is_empty() || after.starts_with(['.', '[']);
                        start_of_step(rest, ends.then_some(name.len())?, KeySyntax::Keys)
                    }
                    Place::Root | Place::Variant(_) => 0,
                };
                self.find(instance.at, &rest[after..], contents)
            })
    }
}
