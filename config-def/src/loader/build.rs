//! `SchemaBuilder::build`. It lives here because it checks each default by merging it, as a load would.

use super::run::Setup;
use crate::declare::Written;
use crate::report::messages::definition::Flaw;
use crate::report::secrecy::Shown;
use crate::report::{Error, Problem, ProblemKind};
use crate::schema::{Assembly, DefaultValue, LoaderFacts, Schema, SchemaBuilder};
use std::collections::HashSet;
use std::sync::Arc;

impl SchemaBuilder {
    /// Checks the definitions as the compiler checks a derive, and gives the schema.
    ///
    /// # Errors
    ///
    /// With every mistake: names that collide, an attribute that does not fit its type, a wrong
    /// bound, a default that breaks a declared rule, or a type that holds itself without end.
    pub fn build(self) -> Result<Schema, Error> {
        let mut assembly = Assembly::new(&self.into(), &[]);
        assembly.check();
        check_values(&mut assembly);
        if !assembly.problems.is_empty() {
            return Err(Error::new(assembly.problems));
        }
        Ok(Schema::new(
            Arc::new(assembly.graph),
            LoaderFacts::default(),
        ))
    }
}

/// Merges each default, example and `bare` value alone, as if it were the default of the only key.
fn check_values(assembly: &mut Assembly) {
    let flawed: HashSet<String> = assembly
        .problems
        .iter()
        .filter_map(Problem::key)
        .map(String::from)
        .collect();
    let mut setup = Setup::new(Arc::new(assembly.graph.clone()));
    for (id, key) in std::mem::take(&mut assembly.fields) {
        let field = assembly.graph[id].clone();
        let bare = (field.attributes().bare.clone())
            .map(|text| DefaultValue::Literal(Written::Text(text)));
        let values = [
            ("default", field.default.clone()),
            ("example", field.attributes().example.clone()),
            ("`bare` value", bare),
        ];
        for (attribute, value) in values
            .into_iter()
            .filter(|(_, value)| value.is_some() && !flawed.contains(&key))
        {
            let graph = Arc::make_mut(&mut setup.graph);
            graph.isolate(id);
            graph[id].default = value;
            let (_, problems) = setup.merge();
            Arc::make_mut(&mut setup.graph)[id]
                .default
                .clone_from(&field.default);
            // Sources may give what a section's default lacks, and only a load can resolve a reference.
            let is_wrong = |problem: &&Problem| {
                !problem.is_warning()
                    && !matches!(
                        problem.kind(),
                        ProblemKind::MissingKey | ProblemKind::Reference | ProblemKind::Schema
                    )
            };
            for problem in problems.iter().filter(is_wrong) {
                assembly.report(
                    &key,
                    Flaw::WrongValue(attribute, Shown::own(problem.message())),
                );
            }
        }
    }
}
