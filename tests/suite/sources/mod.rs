//! Files, variables, directories and references.

mod cases;
mod files;
mod references;
