//! The command line.

mod flags;
mod layouts;
mod repeats;
mod verbatim;
