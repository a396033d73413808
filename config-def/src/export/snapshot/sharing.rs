//! Gives the sections and enums of an export their names, one for all that are alike.
//!
//! The names come from what the types hold and where they are first used, never from a graph's ids. So
//! the file does not depend on how the schema was made.

use crate::schema::Json;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

/// A section or an enum as it is written. Each [`link`] in it still holds a place among the definitions.
pub(super) struct Definition {
    /// The name that it gets unless another has that already.
    pub name: String,
    pub body: Json,
}

/// What stands for the name of the definition at `place`. No number or boolean starts with `#`.
pub(super) fn link(place: usize) -> Json {
    Json::Bare(format!("#{place}"))
}

fn replace_links(json: &mut Json, replacement: &mut dyn FnMut(usize) -> Json) {
    match json {
        Json::Bare(text) => {
            if let Some(place) = text.strip_prefix('#').and_then(|place| place.parse().ok()) {
                *json = replacement(place);
            }
        }
        Json::List(items) => items
            .iter_mut()
            .for_each(|item| replace_links(item, replacement)),
        Json::Object(members) => members
            .iter_mut()
            .for_each(|(_, it)| replace_links(it, replacement)),
        Json::Null | Json::Text(_) => {}
    }
}

/// For each item, the place of the first that is equal to it.
fn first_equal<T: Hash + Eq>(items: impl Iterator<Item = T>) -> Vec<usize> {
    let mut first = HashMap::new();
    items
        .enumerate()
        .map(|(place, item)| *first.entry(item).or_insert(place))
        .collect()
}

/// For each definition, the first that says the same and links to definitions that are alike in turn.
fn first_alike(definitions: &[Definition]) -> Vec<usize> {
    let mut links = vec![Vec::new(); definitions.len()];
    let mut alike = first_equal(
        definitions
            .iter()
            .zip(&mut links)
            .map(|(definition, links)| {
                let mut body = definition.body.clone();
                replace_links(&mut body, &mut |place| {
                    links.push(place);
                    Json::Null
                });
                (body.inline(":"), definition.section_name())
            }),
    );
    loop {
        let linked = |place: usize| Vec::from_iter(links[place].iter().map(|&to| alike[to]));
        let finer = first_equal((0..alike.len()).map(|place| (alike[place], linked(place))));
        if finer == alike {
            return alike;
        }
        alike = finer;
    }
}

impl Definition {
    /// A section has a name of its own, while an enum is called after a key that has it.
    fn section_name(&self) -> Option<&str> {
        let is_section = matches!(&self.body, Json::Object(members) if members.iter().any(|(name, _)| name == "keys"));
        is_section.then_some(&self.name)
    }
}

/// Puts names in place of all links. Gives the first definition, and then the others by name.
pub(super) fn name_all(root: &mut Json, definitions: Vec<Definition>) -> Vec<(String, Json)> {
    let alike = first_alike(&definitions);
    let (mut names, mut taken, mut counts) = (Vec::<String>::new(), HashSet::new(), HashMap::new());
    for (place, definition) in definitions.iter().enumerate() {
        let mut name = definition.name.clone();
        while alike[place] == place && !taken.insert(name.clone()) {
            let count = counts.entry(&definition.name).or_insert(1);
            *count += 1;
            name = format!("{} {count}", definition.name);
        }
        names.push(name);
    }
    let mut name_of = |place: usize| Json::text(&names[alike[place]]);
    replace_links(root, &mut name_of);
    let mut named = Vec::new();
    for (place, mut definition) in definitions
        .into_iter()
        .enumerate()
        .filter(|(at, _)| alike[*at] == *at)
    {
        replace_links(&mut definition.body, &mut name_of);
        if let (Some(own), name) = (definition.section_name().map(Json::text), &names[place])
            && *name != definition.name
            && let Json::Object(members) = &mut definition.body
        {
            members.insert(0, ("name".into(), own));
        }
        named.push((names[place].clone(), definition.body));
    }
    if let [_, others @ ..] = &mut named[..] {
        others.sort_by(|a, b| a.0.cmp(&b.0));
    }
    named
}
