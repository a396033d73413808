//! What a half-filled form holds, what is wrong with it, and what it should offer next.

// Each module uses only those above it.
mod advice;
mod key;

mod walk;

#[cfg(feature = "serde")]
mod reply;

pub use key::KeyValidation;

use crate::merge::Tree;
use crate::name;
use crate::report::{Error, Problem, ProblemKind};
use crate::schema::Schema;
use crate::types::Key;
use crate::types::convert::Prober;
use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

/// Every key with its value, its errors and the advice for a form, as
/// [`Loader::validate`](crate::Loader::validate) gives them. It holds no secret.
///
/// With the `serde` feature, it serializes as the reply of Kafka Connect's `config/validate`.
#[derive(Clone)]
pub struct Validation {
    schema: Schema,
    keys: Vec<KeyValidation>,
    /// The places of the keys, in the order of their names.
    by_name: Vec<usize>,
    /// The place of each key under the folded form of its name and of its aliases. It is as large as
    /// all names together, so it is made only when a name is not found as it is written.
    by_spelling: OnceLock<HashMap<String, usize>>,
    report: Error,
    /// The errors that belong to none of the keys.
    others: Vec<Problem>,
}

/// A key to look up in a [`Validation`]: a [`Key`] of any struct, or a name as text.
pub trait KeyName: sealed::HasName {}

mod sealed {
    pub trait HasName {
        fn text(&self) -> &str;
    }
}

impl<Name: sealed::HasName> KeyName for Name {}

impl<Root, T> sealed::HasName for Key<Root, T> {
    fn text(&self) -> &str {
        self.name()
    }
}

impl<Name: AsRef<str> + ?Sized> sealed::HasName for &Name {
    fn text(&self) -> &str {
        (*self).as_ref()
    }
}

impl sealed::HasName for String {
    fn text(&self) -> &str {
        self
    }
}

impl Validation {
    /// `merged` is the tree before the program's types read it, and `tree` the one with their values.
    pub(crate) fn new(schema: Schema, tree: &Tree, merged: &Tree, problems: Vec<Problem>) -> Self {
        let keys = walk::keys(tree, &Prober::new(merged), &schema);
        let report = Error::new(problems);
        let mut by_name: Vec<usize> = (0..keys.len()).collect();
        by_name.sort_by_key(|&place| keys[place].name());
        let mut validation = Self {
            schema,
            by_name,
            by_spelling: OnceLock::new(),
            keys,
            report: report.clone(),
            others: Vec::new(),
        };
        for problem in report.problems() {
            match validation.owner(problem) {
                Some(place) => validation.keys[place].errors.push(problem.clone()),
                None => validation.others.push(problem.clone()),
            }
        }
        validation
    }

    /// Whether [`load`](crate::Loader::load) would succeed. Warnings do not count.
    pub fn is_valid(&self) -> bool {
        self.problems().is_empty()
    }

    /// Every error: those of the keys, and those of none, such as an unknown key, a file that cannot
    /// be read, or the `validate` function of a struct.
    pub fn problems(&self) -> &[Problem] {
        self.report.problems()
    }

    /// The warnings. Nothing has printed them.
    pub fn warnings(&self) -> &[Problem] {
        self.report.warnings()
    }

    /// Every declared key in declared order, those of an absent section too. A list or map is
    /// followed by the keys of the items that it has, and a tag by those of its variant.
    pub fn keys(&self) -> &[KeyValidation] {
        &self.keys
    }

    /// The key of this name or alias. An exact name wins; else case and separators do not matter.
    pub fn get(&self, key: impl KeyName) -> Option<&KeyValidation> {
        Some(&self.keys[self.place(key.text())?])
    }

    /// The schema that the keys belong to.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    fn place(&self, name: &str) -> Option<usize> {
        let name_at = |place: usize| self.keys[place].name();
        let first = self.by_name.partition_point(|&place| name_at(place) < name);
        let exact = self
            .by_name
            .get(first)
            .filter(|&&place| name_at(place) == name);
        let by_spelling = || self.by_spelling.get_or_init(|| spellings(&self.keys));
        exact.or_else(|| by_spelling().get(&fold(name))).copied()
    }

    /// The key that an error is about, or else the nearest list, map or enum around it.
    fn owner(&self, problem: &Problem) -> Option<usize> {
        let key = (problem.key()).filter(|_| problem.kind() != ProblemKind::UnknownKey)?;
        let holds_keys = |&place: &usize| {
            !self.schema.graph()[self.keys[place].info().ty()]
                .kind
                .is_scalar()
        };
        let mut around = (key.rmatch_indices('.')).filter_map(|(end, _)| self.place(&key[..end]));
        self.place(key).or_else(|| around.find(holds_keys))
    }
}

fn spellings(keys: &[KeyValidation]) -> HashMap<String, usize> {
    let mut places = HashMap::default();
    for (place, key) in keys.iter().enumerate() {
        let aliases = [key.info().aliases(), key.info().deprecated_aliases()].concat();
        let aliases = aliases.into_iter().map(|alias| fold(&key.fill_in(alias)));
        for spelling in aliases.chain([fold(&key.name)]) {
            places.entry(spelling).or_insert(place);
        }
    }
    places
}

/// The spelling that `hosts[0].port` and `HOSTS_0_PORT` share.
fn fold(key: &str) -> String {
    name::fold(&key.replace(['[', ']'], "."))
}

impl fmt::Debug for Validation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Validation")
            .field("keys", &self.keys)
            .field("other_problems", &self.others)
            .field("warnings", &self.warnings())
            .finish_non_exhaustive()
    }
}
