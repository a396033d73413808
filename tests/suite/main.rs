//! Every test of the library, through its public API. They build as one program, with a folder for
//! each topic.

mod builder;
mod cli;
pub mod derive;
mod edit;
mod export;
mod formats;
mod kafka;
mod manual;
mod merging;
mod reload;
mod rules;
mod secrets;
mod serde_adapter;
mod sources;
mod structures;
mod types;
mod upgrade;
