//! The types of the `secrecy` crate, which are read as `Secret` is.

use super::IntoSetting;
use super::adapter::{Adapter, Around, Container, Leaf, Marker, Own, Sensitive};
use super::rules::holds::{Borrowed, Holds, Inside, Visit};
use crate::declare::{Input, Invalid, Output, Setting, Shape};
use secrecy::{ExposeSecret, SecretBox, SecretSlice, SecretString};
use std::any::Any;
use zeroize::Zeroize;

impl<T: Zeroize + ?Sized> Sensitive for SecretBox<T> {}

impl<T: Zeroize> Container for SecretBox<T> {
    type Item = T;
}

impl<T: Zeroize> Marker for SecretBox<T> {}

#[diagnostic::do_not_recommend]
impl<A: Adapter<T, D>, T: Zeroize + 'static, D> Adapter<SecretBox<T>, Around<D>> for A {
    const SHAPE: Shape = A::SHAPE.secret();

    fn read(input: &mut Input<'_>) -> Result<SecretBox<T>, Invalid> {
        let secret = SecretBox::new(Box::new(A::read(input)?));
        input.0.check(secret.expose_secret())?;
        Ok(secret)
    }

    fn write(value: &SecretBox<T>) -> Output {
        A::write(value.expose_secret())
    }
}

impl<T: Setting + Zeroize> Setting for SecretBox<T> {
    const SHAPE: Shape = T::SHAPE.secret();

    fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
        <Own as Adapter<Self, Around<Leaf>>>::read(input)
    }

    fn write(&self) -> Output {
        self.expose_secret().write()
    }
}

impl Setting for SecretString {
    const SHAPE: Shape = <String as Setting>::SHAPE.secret();

    fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
        <String as Setting>::read(input).map(Self::from)
    }

    fn write(&self) -> Output {
        Output::text(self.expose_secret())
    }
}

impl<T: Setting + Zeroize> Setting for SecretSlice<T>
where
    [T]: Zeroize,
{
    const SHAPE: Shape = <Vec<T> as Setting>::SHAPE.secret();

    fn read(input: &mut Input<'_>) -> Result<Self, Invalid> {
        <Vec<T> as Setting>::read(input).map(Self::from)
    }

    fn write(&self) -> Output {
        super::collections::write_list(self.expose_secret().iter().map(T::write).collect())
    }
}

#[diagnostic::do_not_recommend]
impl Holds<str, Borrowed> for SecretString {
    fn recognize(offered: &dyn Any) -> Option<&str> {
        offered.downcast_ref().map(Self::expose_secret)
    }

    fn each<'a>(&'a self, visit: Visit<'_, 'a, str>) -> Result<(), String> {
        visit(self.expose_secret())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Holds<Part, Route> + Zeroize, Part: ?Sized, Route> Holds<Part, Inside<Route>>
    for SecretBox<T>
{
    fn recognize(offered: &dyn Any) -> Option<&Part> {
        T::recognize(offered)
    }

    fn each<'a>(&'a self, visit: Visit<'_, 'a, Part>) -> Result<(), String> {
        self.expose_secret().each(visit)
    }
}

#[diagnostic::do_not_recommend]
impl IntoSetting<SecretString> for &str {
    fn into_setting(self) -> SecretString {
        self.into()
    }
}

#[diagnostic::do_not_recommend]
impl IntoSetting<Option<SecretString>> for &str {
    fn into_setting(self) -> Option<SecretString> {
        Some(self.into())
    }
}
