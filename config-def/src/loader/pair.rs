//! The items of the calls that take names with their values.

/// A name with its value: a tuple, or a reference to one. So a map, an array, a slice and an
/// iterator of tuples all serve as pairs.
#[diagnostic::on_unimplemented(message = "expected a tuple of a name and a value, not `{Self}`")]
pub trait AsPair {
    /// The type of the name.
    type Name;
    /// The type of the value.
    type Value;

    /// The name and the value.
    fn as_pair(&self) -> (&Self::Name, &Self::Value);
}

impl<Name, Value> AsPair for (Name, Value) {
    type Name = Name;
    type Value = Value;

    fn as_pair(&self) -> (&Name, &Value) {
        (&self.0, &self.1)
    }
}

impl<Pair: AsPair> AsPair for &Pair {
    type Name = Pair::Name;
    type Value = Pair::Value;

    fn as_pair(&self) -> (&Pair::Name, &Pair::Value) {
        Pair::as_pair(self)
    }
}
