//! Lets a schema name the parts of the runtime that it needs.

use super::mistyped;
use std::any::Any;

/// Code that only some schemas need, such as the merging of maps. The runtime reaches it through
/// the schema alone, so other programs do not link it.
#[derive(Clone, Copy)]
pub struct Linked(pub(crate) fn() -> &'static dyn Any);

impl Linked {
    /// The code, as the type that its own module gave it.
    pub(crate) fn get<T: 'static>(self) -> &'static T {
        (self.0)().downcast_ref().unwrap_or_else(|| mistyped())
    }
}
