//! What a load tells its user: problems, where they are, and how they print.

mod error;
mod layer;
pub(crate) mod messages;
mod origin;
mod palette;
mod problem;
mod problem_list;
mod render;
pub(crate) mod secrecy;

#[cfg(all(feature = "cli", feature = "edit"))]
pub(crate) use error::write_answer;
pub use error::{Error, ErrorKind};
pub use layer::Layer;
pub use origin::Origin;
pub(crate) use problem::Snippet;
pub use problem::{Problem, ProblemKind, Severity};
pub(crate) use problem_list::ProblemList;
pub(crate) use render::Report;
