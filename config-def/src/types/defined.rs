//! Lets a schema that is built at run time have Rust types and validators.

use super::{Validator, own_codec};
use crate::declare::Setting;
use crate::schema::{Graph, KeyDef, KindDef, TypeDef};

impl TypeDef {
    /// The type that a field of type `T` has, such as `u16`, `Option<Duration>`, `Secret<String>`,
    /// `Vec<SocketAddr>`, `Value`, `Deferred` or a derived struct or enum.
    pub fn of<T: Setting>() -> Self {
        let graph = Graph::of(std::any::TypeId::of::<T>(), &T::SHAPE);
        Self {
            codec: Some(own_codec::<T>()),
            ..Self::new(KindDef::Graph(graph))
        }
    }
}

impl KeyDef {
    /// A key of the type that a field of type `T` has.
    pub fn of<T: Setting>(name: impl Into<String>) -> Self {
        Self::new(name, TypeDef::of::<T>())
    }

    /// As [`validate_each`](Self::validate_each), with a rule that also describes itself in the docs.
    pub fn validator(self, validator: impl Validator<str> + Send + Sync + 'static) -> Self {
        self.check_each(Some(validator.describe()), move |text| {
            validator.validate(text)
        })
    }
}
