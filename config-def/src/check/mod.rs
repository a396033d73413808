//! The checks of a schema. The compiler runs them; for a generic type, the first load does.

use crate::schema::Field;

/// The mistakes in one field, each as a sentence.
pub(crate) fn faults(_field: &Field) -> Vec<String> {
    todo!()
}
