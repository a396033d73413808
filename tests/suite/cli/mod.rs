//! The command line.

mod flags;
mod json;
mod layouts;
mod repeats;
mod verbatim;
