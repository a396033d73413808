//! The forms in which `--check-config` and `--print-config` can answer.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AnswerFormat {
    Text,
    Json,
}

impl AnswerFormat {
    /// Every format, with the name that a user types for it.
    pub(super) const ALL: [(&str, Self); 2] = [("text", Self::Text), ("json", Self::Json)];
}
