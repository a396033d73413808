//! Turns an adapter into the [`Codec`] that a field's declaration holds, which is not generic.

use super::adapter::{Adapter, Chosen, Leaf, Own};
use crate::declare::{
    Codec, Input, Invalid, Original, Output, Reader, Receiver, Setting, Subject, mistyped,
};
use std::any::{Any, TypeId};
use std::marker::PhantomData;

/// The codec for the adapter that a closure returns. The closure is never called; it lets a
/// constant use method calls to choose the adapter.
pub const fn codec<T: 'static, A: Adapter<T, D>, D>(
    _choose: fn() -> Chosen<A, D>,
) -> &'static Codec {
    Erased::<T, A, D>::CODEC
}

/// The codec of a type that is known to be a `Setting`.
pub const fn own_codec<T: Setting>() -> &'static Codec {
    Erased::<T, Own, Leaf>::CODEC
}

impl Codec {
    /// Fills an `Option` of the type, and runs the field's checks on the value.
    pub(super) fn read_into(
        &self,
        input: &mut Input<'_>,
        slot: &mut dyn Any,
    ) -> Result<(), Invalid> {
        if let Some(give) = self.copy(input.0) {
            give(Receiver::Slot(slot));
        }
        let value = (self.read)(input, slot)?;
        input.0.check(value)
    }

    /// Gives a value of the type in a box, and leaves the checks of the whole value to the caller.
    pub(super) fn read_into_box(&self, input: &mut Input<'_>) -> Result<Box<dyn Any>, Invalid> {
        match self.copy(input.0).and_then(Receiver::boxed) {
            Some(value) => Ok(value),
            None => (self.read_boxed)(input),
        }
    }

    /// What gives the key's whole value, if that came from code. It takes the place of the text.
    fn copy<'a>(&self, reader: &'a dyn Reader) -> Option<&'a dyn Fn(Receiver<'_>)> {
        match reader.exact(Subject::Value(self.id))? {
            Original::Copy(give) => Some(&**give),
            _ => None,
        }
    }
}

struct Erased<T, A, D>(PhantomData<(T, A, D)>);

// Programs compile these functions for each type of field at every rebuild. So they are written with
// `match`, since each `?`, `map` or `expect` would be one more function for each type.
impl<T: 'static, A: Adapter<T, D>, D> Erased<T, A, D> {
    const CODEC: &'static Codec = &Codec {
        shape: A::SHAPE,
        id: TypeId::of::<T>(),
        read: Self::read,
        read_boxed: Self::read_boxed,
        write: Self::write,
    };

    fn read<'a>(input: &mut Input<'_>, slot: &'a mut dyn Any) -> Result<&'a dyn Any, Invalid> {
        let Some(slot) = slot.downcast_mut::<Option<T>>() else {
            mistyped()
        };
        if slot.is_none() {
            match A::read(input) {
                Ok(value) => *slot = Some(value),
                Err(invalid) => return Err(invalid),
            }
        }
        match slot {
            Some(value) => Ok(value),
            None => mistyped(),
        }
    }

    fn read_boxed(input: &mut Input<'_>) -> Result<Box<dyn Any>, Invalid> {
        match A::read(input) {
            Ok(value) => Ok(Box::new(value)),
            Err(invalid) => Err(invalid),
        }
    }

    fn write(value: &dyn Any) -> Output {
        match value.downcast_ref() {
            Some(value) => A::write(value),
            None => mistyped(),
        }
    }
}
