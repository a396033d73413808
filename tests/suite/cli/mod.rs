//! The command line.

mod flags;
