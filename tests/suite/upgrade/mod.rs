//! Exported schemas, and what changes between two releases.

mod damaged;
mod deployment;
mod diff;
mod digests;
mod export;
mod generated;
mod imported;
mod kafka;
mod soundness;
mod tool_defaults;
