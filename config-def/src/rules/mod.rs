//! The declared rules: what each lets through, and how it describes itself.

mod choices;
mod range;

pub(crate) use choices::ValidChoices;
pub(crate) use range::Limits;
