//! The pages whose Rust snippets run as doctests.

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/attributes.md")]
mod attributes {}

#[doc = include_str!("../../docs/command-line.md")]
mod command_line {}

#[doc = include_str!("../../docs/editing.md")]
mod editing {}

#[doc = include_str!("../../docs/errors-and-secrets.md")]
mod errors_and_secrets {}

#[doc = include_str!("../../docs/from-serde.md")]
mod from_serde {}

#[doc = include_str!("../../docs/generated-docs.md")]
mod generated_docs {}

#[doc = include_str!("../../docs/getting-started.md")]
mod getting_started {}

#[doc = include_str!("../../docs/reload.md")]
mod reload {}

#[doc = include_str!("../../docs/sources.md")]
mod sources {}

#[doc = include_str!("../../docs/structures.md")]
mod structures {}

#[doc = include_str!("../../docs/tools.md")]
mod tools {}

#[doc = include_str!("../../docs/types.md")]
mod types {}

#[doc = include_str!("../../docs/validation.md")]
mod validation {}

#[doc = include_str!("../../docs/run-time-schemas.md")]
mod run_time_schemas {}

#[doc = include_str!("../../docs/maintainers.md")]
mod maintainers {}
