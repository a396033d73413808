//! Text, single characters and network addresses.

use super::adapter::{Leaf, Own, read_checked};
use crate::declare::{Input, Invalid, Kind, Output, Setting, Shape};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::sync::Arc;

/// A type that is written as it displays.
macro_rules! displayed {
    ($type:ty, $kind:expr, |$input:ident| $read:expr) => {
        impl Setting for $type {
            const SHAPE: Shape = Shape::of($kind);

            #[inline]
            fn read($input: &mut Input<'_>) -> Result<Self, Invalid> {
                $read
            }

            fn write(&self) -> Output {
                Output::text(self)
            }
        }
    };
}

displayed!(String, Kind::Text, |input| input.0.text().map(Self::from));
displayed!(Box<str>, Kind::Text, |input| shared_text(input));
displayed!(Arc<str>, Kind::Text, |input| shared_text(input));
displayed!(char, Kind::Char, |input| {
    let text = input.0.text()?;
    let parsed = text.parse().or_else(|_| text.trim().parse());
    parsed.map_err(|_| input.0.reject(&"Expected exactly one character."))
});

/// Goes through a `String`, since that is the type that a check on `&str` is offered.
fn shared_text<T: From<String>>(input: &mut Input<'_>) -> Result<T, Invalid> {
    read_checked::<Own, String, Leaf>(input).map(T::from)
}

macro_rules! addresses {
    ($($type:ty: $name:literal, $reason:literal;)*) => {$(
        displayed!($type, Kind::Parsed($name), |input| {
            let parsed = input.0.text()?.trim().parse();
            parsed.map_err(|_| input.0.reject(&concat!($reason, " A host name will not do.")))
        });
    )*};
}
addresses! {
    IpAddr: "IP address", "Expected an IP address, such as 127.0.0.1 or ::1.";
    Ipv4Addr: "IPv4 address", "Expected an IPv4 address, such as 127.0.0.1.";
    Ipv6Addr: "IPv6 address", "Expected an IPv6 address, such as ::1.";
    SocketAddr: "socket address", "Expected an IP address and a port, such as 127.0.0.1:8080 or [::1]:8080.";
    SocketAddrV4: "IPv4 socket address", "Expected an IPv4 address and a port, such as 127.0.0.1:8080.";
    SocketAddrV6: "IPv6 socket address", "Expected an IPv6 address and a port, such as [::1]:8080.";
}
