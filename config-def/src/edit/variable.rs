//! Names the variable under which a `.env` file gives a key.

use super::naming::Naming;
use super::path::{FileKey, KeyStep, dotted};
use crate::name;
use crate::report::messages::edit::Obstacle;
use crate::schema::{KeySyntax, Kind};

pub(super) fn variable(naming: &Naming, key: &FileKey) -> Result<String, Obstacle> {
    let (prefix, whole) = (naming.env_prefix.as_deref(), dotted(&key.steps));
    let variable = match key.steps.iter().any(KeyStep::is_chosen) {
        true => prefix.and_then(|prefix| with_chosen_names(naming, prefix, key)),
        false => {
            let field = naming.graph.find_declared(&whole, KeySyntax::Keys);
            let field = field.map(|found| found.field);
            let variables = naming.graph.variables_of(field, &whole, prefix);
            variables.into_iter().next()
        }
    };
    variable.ok_or(Obstacle::NoVariable)
}

/// `None` if a load would not get one of the chosen names back from a variable.
fn with_chosen_names(naming: &Naming, prefix: &str, key: &FileKey) -> Option<String> {
    let has_levels = key.steps.iter().filter(|step| step.is_chosen()).count() > 1;
    let mut variable = String::from(prefix);
    let mut separator = if prefix.is_empty() { "" } else { "_" };
    for step in &key.steps {
        let (text, words) = (step.text(), name::respell(&step.text(), '_'));
        let is_kept = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        let words = match step {
            KeyStep::Declared(_) | KeyStep::Index(_) => words,
            // Capitals, other signs and runs of separators are lost in a variable.
            _ if words.len() != text.len() || !words.chars().all(is_kept) => return None,
            _ if has_dotted_entries(naming, key) => text
                .replace('_', "__")
                .replace('-', "___")
                .replace('.', "_"),
            _ => Some(words).filter(|words| *words == text)?,
        };
        variable.extend([separator, &words.to_ascii_uppercase()]);
        separator = if has_levels && step.is_chosen() {
            "__"
        } else {
            "_"
        };
    }
    Some(variable)
}

/// Whether a key is an entry of a map of plain values in a `"dotted"` struct. The variables of
/// those follow the rule of Kafka's container images.
fn has_dotted_entries(naming: &Naming, key: &FileKey) -> bool {
    let graph = &*naming.graph;
    naming.declaration(key).is_some_and(|(field, item)| {
        let mut sections = graph.sections().map(|section| &graph[section]);
        matches!(graph[graph[field].ty].kind, Kind::Map(own) if own == item)
            && (graph.is_plain(item) || graph[item].kind.is_open())
            && sections.any(|section| section.dotted && section.fields().any(|own| own == field))
    })
}
