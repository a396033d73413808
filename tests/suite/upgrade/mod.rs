//! Exported schemas, and what changes between two releases.

mod damaged;
mod diff;
mod export;
mod kafka;
