//! Ends a schema's builder. That needs a load, since defaults are checked by merging them.

use crate::report::Error;
use crate::schema::{Assembly, LoaderFacts, Schema, SchemaBuilder};
use std::sync::Arc;

impl SchemaBuilder {
    /// Checks the definitions as the compiler checks a derive, and gives the schema.
    ///
    /// # Errors
    ///
    /// With every mistake: names that collide, an attribute that does not fit its type, a wrong
    /// bound, a default that breaks a rule, or a type that holds itself without end.
    pub fn build(self) -> Result<Schema, Error> {
        let mut assembly = Assembly::new(&self.into(), &[]);
        assembly.check();
        if !assembly.problems.is_empty() {
            return Err(Error::new(assembly.problems));
        }
        Ok(Schema::new(
            Arc::new(assembly.graph),
            LoaderFacts::default(),
        ))
    }
}
