//! What a load tells its user: problems, where they are, and how they print.

mod error;
mod origin;
mod problem;
mod render;

pub use error::{Error, ErrorKind};
pub use origin::Origin;
pub(crate) use problem::Snippet;
pub use problem::{Problem, ProblemKind};
pub(crate) use render::{Palette, Report};
