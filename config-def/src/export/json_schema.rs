//! The JSON Schema of a file.
//!
//! Each table accepts every dotted path that leads down from it, so flat, nested and mixed keys
//! all pass. The paths refer to shared definitions, which keeps the size in bounds.

use super::json::Json;
use super::json_tree::{Branch, BranchId, Step, Tree, reference};
use super::json_value::{Keywords, any_of, literally};
use super::key::KeyInfo;
use super::prose::Prose;
use super::reference::description;
use super::walk::{Listing, doc_of};
use crate::name;

/// The way from a table down to a key in it.
#[derive(Clone, Default)]
struct Path {
    /// There is none past an item or an entry.
    name: Option<String>,
    pattern: String,
}

/// The keys that one table accepts.
#[derive(Default)]
struct Accepted {
    properties: Vec<(String, Json)>,
    patterns: Vec<(String, Json)>,
}

struct Writer<'a> {
    listing: &'a Listing,
    tree: Tree,
}

pub(super) fn render(listing: &Listing, title: &str, doc: &str) -> String {
    let mut tree = Tree::new(listing.plan);
    spread_rests(&mut tree, 0);
    let writer = Writer { listing, tree };
    let dialect = Json::text("https://json-schema.org/draft/2020-12/schema");
    let mut root = vec![("$schema", dialect), ("title", Json::text(title))];
    root.extend(described(Prose::default().doc(doc)));

    let mut accepted = writer.accepted(0);
    let own_schema = Json::object(vec![("type", Json::text("string"))]);
    accepted.properties.push(("$schema".into(), own_schema));
    if !(writer.tree.branches[0].children.iter()).any(|(step, _)| *step == Step::Word("profiles")) {
        let profile = Json::object(vec![("$ref", Json::text("#"))]);
        let profiles = Json::object(vec![("additionalProperties", profile)]);
        accepted.patterns.push(("^profiles$".into(), profiles));
        accepted
            .patterns
            .push((r"^profiles\.".into(), Json::bare(&true)));
    }
    root.extend(writer.table(0, accepted));

    let define = |id: BranchId| (id.to_string(), Json::object(writer.definition(id)));
    let definitions = (1..writer.tree.branches.len()).map(define);
    root.push(("$defs", Json::Object(definitions.collect())));
    Json::object(root).spread(2) + "\n"
}

/// What a flattened map takes below a section, it takes below the declared keys in that too.
fn spread_rests(tree: &mut Tree, from: BranchId) {
    for (_, child) in tree.branches[from].children.clone() {
        if tree.branches[child].rest.is_none() {
            tree.branches[child].rest = tree.branches[from].rest.clone();
        }
        spread_rests(tree, child);
    }
}

fn described(prose: &Prose) -> Option<(&'static str, Json)> {
    let text = prose.plain().join("\n");
    (!text.is_empty()).then(|| ("description", Json::text(text.trim_end())))
}

impl Writer<'_> {
    fn definition(&self, id: BranchId) -> Keywords {
        let branch = &self.tree.branches[id];
        let mut alternatives = branch.values.clone();
        if branch.is_table || branch.rest.is_some() || !branch.children.is_empty() {
            alternatives.push(self.table(id, self.accepted(id)));
        }
        let mut keywords = self.annotations(branch);
        keywords.extend(any_of(alternatives));
        keywords
    }

    fn annotations(&self, branch: &Branch) -> Keywords {
        let plan = self.listing.plan;
        let is_here = |key: &&KeyInfo| branch.nodes.contains(&key.id);
        let Some(key) = self.listing.keys.iter().find(is_here) else {
            let doc = branch.nodes.first().map_or("", |&id| doc_of(&plan[id]));
            return described(Prose::default().doc(doc)).into_iter().collect();
        };
        let mut prose = description(key);
        let valid = key.valid_values();
        if !valid.is_empty() {
            prose.line().text("Valid values: ").text(&valid);
        }
        let mut keywords = Keywords::from_iter(described(&prose));
        let default = key
            .default
            .as_ref()
            .and_then(|default| default.value.clone());
        keywords.extend(default.map(|default| ("default", default)));
        keywords.extend(key.deprecated().map(|_| ("deprecated", Json::bare(&true))));
        keywords
    }

    /// YAML reads a table whose keys are all commented out as null.
    fn table(&self, id: BranchId, accepted: Accepted) -> Keywords {
        let branch = &self.tree.branches[id];
        let mut keywords = vec![(
            "type",
            Json::List(vec![Json::text("object"), Json::text("null")]),
        )];
        for (keyword, entries) in [
            ("properties", accepted.properties),
            ("patternProperties", accepted.patterns),
        ] {
            keywords.extend((!entries.is_empty()).then_some((keyword, Json::Object(entries))));
        }
        // This also takes the entries whose names have dots.
        let entry = branch
            .children
            .iter()
            .find(|(step, _)| *step == Step::Entry);
        let entry = entry.map(|&(_, entry)| Json::object(reference(entry)));
        let other = entry.or(branch.rest.clone()).unwrap_or(Json::bare(&false));
        keywords.push(("additionalProperties", other));
        keywords
    }

    fn accepted(&self, table: BranchId) -> Accepted {
        let mut accepted = Accepted::default();
        let start = Path {
            name: Some(String::new()),
            pattern: String::new(),
        };
        self.accept_below(table, &start, &mut accepted);
        accepted
    }

    fn accept_below(&self, from: BranchId, above: &Path, accepted: &mut Accepted) {
        let branches = &self.tree.branches;
        for &(step, id) in &branches[from].children {
            let (branch, path) = (&branches[id], above.then(step));
            let schema = Json::object(reference(id));
            match path.name.clone().filter(|_| branch.is_offered) {
                Some(name) => accepted.properties.push((name, schema)),
                None => accepted
                    .patterns
                    .push((format!("^{}$", path.pattern), schema)),
            }
            if let Some(rest) = branch.rest.as_ref()
                && branch.rest != branches[from].rest
            {
                // Every pattern that matches applies, so this one must let declared keys pass.
                let is_alone = branch.children.is_empty();
                let rest = if is_alone {
                    rest.clone()
                } else {
                    Json::bare(&true)
                };
                accepted
                    .patterns
                    .push((format!(r"^{}\.", path.pattern), rest));
            }
            self.accept_below(id, &path, accepted);
        }
    }
}

impl Path {
    fn then(&self, step: Step) -> Self {
        let dot = if self.pattern.is_empty() { "" } else { r"\." };
        let (name, pattern) = match step {
            Step::Word(word) => (
                self.name.as_ref().map(|name| name::join(name, word)),
                format!("{dot}{}", literally(word)),
            ),
            Step::Item => (None, format!(r"({dot}[0-9]+|\[[0-9]+\])")),
            Step::Entry => (None, format!("{dot}[^.]+")),
        };
        Self {
            name,
            pattern: format!("{}{pattern}", self.pattern),
        }
    }
}
