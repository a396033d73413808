//! What `--config-docs` can print.

use crate::format::Format;
use crate::schema::Schema;

#[derive(Clone, Copy)]
pub(crate) enum DocsFormat {
    Markdown,
    Html,
    Rst,
    JsonSchema,
    Schema,
    Template(Format),
}

impl DocsFormat {
    /// Every format, with the name that a user types for it.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let references = [
            ("markdown", Self::Markdown),
            ("html", Self::Html),
            ("rst", Self::Rst),
            ("json-schema", Self::JsonSchema),
            ("schema", Self::Schema),
        ];
        let templates = Format::ALL.map(|format| (format.extensions()[0], Self::Template(format)));
        references.into_iter().chain(templates)
    }

    pub fn render(self, schema: &Schema) -> String {
        match self {
            Self::Markdown => schema.markdown(),
            Self::Html => schema.html_page(),
            Self::Rst => schema.rst(),
            Self::JsonSchema => schema.json_schema(),
            Self::Schema => schema.export(),
            Self::Template(format) => schema.template(format),
        }
    }
}
