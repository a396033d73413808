//! The valid values of an enum.

use crate::declare::{Choices, Rules};
use crate::name::suggest;
use std::fmt;

/// The variants of an enum, less the excluded ones. It displays their sorted names.
#[derive(Clone)]
pub(crate) struct ValidChoices {
    pub choices: Choices,
    /// Indexes of variants.
    pub excluded: Vec<usize>,
    /// Whether case, `-` and `_` are ignored.
    pub loosely: bool,
}

impl ValidChoices {
    /// The variants that a field's rules allow.
    pub fn new(choices: Choices, rules: &Rules) -> Self {
        let excluded = rules
            .exclude
            .iter()
            .filter_map(|name| choices.find(&name.text(), true));
        Self {
            choices,
            excluded: excluded.collect(),
            loosely: rules.ignore_case != Some(false),
        }
    }

    /// The index of the valid variant that `text` names. Space around it is ignored.
    pub fn find(&self, text: &str) -> Option<usize> {
        self.choices
            .find(text.trim(), self.loosely)
            .filter(|index| !self.excluded.contains(index))
    }

    /// The indexes of the valid variants, in declared order.
    pub fn indexes(&self) -> impl Iterator<Item = usize> + '_ {
        self.choices
            .enabled()
            .filter(|index| !self.excluded.contains(index))
    }

    /// The valid names, in declared order.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.indexes().map(|index| self.choices.name(index))
    }

    /// Why a text that [`Self::find`] refuses is wrong.
    pub fn reason(&self) -> String {
        format!("Enum value not found. Valid values are: {self}")
    }

    /// The valid name that `text` may be a misspelling of. An excluded name is no misspelling.
    pub fn nearest(&self, text: &str) -> Option<&'static str> {
        let is_excluded = self.choices.find(text.trim(), self.loosely).is_some();
        suggest::nearest(text.trim(), self.names()).filter(|_| !is_excluded)
    }
}

impl fmt::Display for ValidChoices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&suggest::sorted(self.names().collect()))
    }
}
