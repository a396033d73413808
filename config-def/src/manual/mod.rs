//! The manual. Start with [getting started](getting_started).
//!
//! These modules hold only documentation. Every `#[config(...)]` attribute is on the page of
//! [the derive](macro@crate::ConfigDef).
//!
//! | To | Read |
//! |---|---|
//! | declare settings | [`types`], [`structures`], [`validation`], [`run_time_schemas`] |
//! | load them | [`sources`], [`formats`], [`command_line`], [`tools`], [`reload`] |
//! | help the people who write them | [`errors_and_secrets`], [`generated_docs`], [`editing`] |
//! | change them between releases | [`maintainers`], [`operators`], [`schema_format`] |
//! | move over | [`from_serde`], [`from_other_crates`], [`from_kafka`] |
//! | know what to expect | [`limits`], [`speed`], [`changelog`] |
//!
//! # In the repository
//!
//! Some pages link to whole programs and to samples of generated documents. Those are not part of
//! this package. They are in the repository, in `examples`, `tests/data/docs` and `docs/images`.

/// Makes a module of each page.
///
/// A page defines its links as paths of files. The first definition of a link wins, so those of
/// `links.md` replace them with paths that rustdoc can follow.
macro_rules! pages {
    ($($module:ident: $file:literal,)*) => {$(
        #[doc = include_str!("links.md")]
        #[doc = include_str!(concat!("../../", $file))]
        pub mod $module {}
    )*};
}

pages! {
    changelog: "CHANGELOG.md",
    command_line: "manual/command-line.md",
    editing: "manual/editing.md",
    errors_and_secrets: "manual/errors-and-secrets.md",
    formats: "manual/formats.md",
    from_kafka: "manual/from-kafka.md",
    from_other_crates: "manual/from-other-crates.md",
    from_serde: "manual/from-serde.md",
    generated_docs: "manual/generated-docs.md",
    getting_started: "manual/getting-started.md",
    limits: "manual/limits.md",
    maintainers: "manual/maintainers.md",
    operators: "manual/operators.md",
    reload: "manual/reload.md",
    run_time_schemas: "manual/run-time-schemas.md",
    schema_format: "manual/schema-format.md",
    sources: "manual/sources.md",
    speed: "manual/speed.md",
    structures: "manual/structures.md",
    tools: "manual/tools.md",
    types: "manual/types.md",
    validation: "manual/validation.md",
}
