//! The end of a loader that serves a form.

use super::run::Setup;
use super::{ConfigDef, Loader};
use crate::convert::Changed;
use crate::declare::{Input, Invalid, Output};
use crate::inspect::Record;
use crate::inspect::form::Validation;

impl<T: ConfigDef> Loader<T> {
    /// Checks what the sources give so far, and says of each key what a form needs to know. It never
    /// fails, prints nothing and shows no secret. It does not act on `--help` and the like.
    ///
    /// ```
    /// use config_def::{ConfigDef, Partial, key};
    ///
    /// #[derive(ConfigDef)]
    /// struct Database {
    ///     #[config(one_of = ["postgres", "sqlite"], dependents = [port])]
    ///     engine: String,
    ///     #[config(default = 5432, range = 1.., visible = has_server)]
    ///     port: u16,
    /// }
    ///
    /// fn has_server(form: &Partial<Database>) -> bool {
    ///     form.get(key!(Database.engine)).is_some_and(|engine| engine == "postgres")
    /// }
    ///
    /// let form = Database::loader().key_values(["port=0"]).validate();
    /// assert!(!form.is_valid());
    /// assert_eq!(form.get("engine").unwrap().recommended(), ["postgres", "sqlite"]);
    /// let port = form.get(key!(Database.port)).unwrap();
    /// assert_eq!((port.value(), port.errors().len(), port.visible()), (Some("0"), 1, false));
    /// ```
    pub fn validate(&self) -> Validation {
        self.setup.validate(|input| Ok(T::read(input)?.write()))
    }
}

impl Setup {
    fn validate(&self, read: fn(&mut Input<'_>) -> Result<Output, Invalid>) -> Validation {
        let ((merged, mut problems), mut changed) = (self.merge(), Changed::default());
        let mut value = None;
        let mut keep = |input: &mut Input<'_>| read(input).map(|output| value = Some(output.0));
        // A failure leaves no value, and its reasons are in `problems`.
        let _ = merged.convert(&mut keep, &mut problems, Some(&mut changed));
        let record = Record {
            merged,
            changed,
            warnings: Vec::new(),
        };
        Validation::new(self.schema(), &record, value, problems)
    }
}
