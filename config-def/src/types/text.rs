//! Text, single characters and network addresses.

use crate::declare::{Address, Input, Invalid, Kind, Output, Setting, Shape};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::sync::Arc;

/// A type that is written as it displays.
macro_rules! displayed {
    ($type:ty, $kind:expr, |$input:ident| $read:expr) => {
        impl Setting for $type {
            const SHAPE: Shape = Shape::of($kind);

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
displayed!(Box<str>, Kind::Text, |input| input.0.text().map(Self::from));
displayed!(Arc<str>, Kind::Text, |input| input.0.text().map(Self::from));
displayed!(char, Kind::Char, |input| {
    let text = input.0.text()?;
    let parsed = text.parse().or_else(|_| text.trim().parse());
    parsed.map_err(|_| input.0.reject(&"Expected exactly one character."))
});

macro_rules! addresses {
    ($($type:ty: $address:ident,)*) => {$(
        displayed!($type, Kind::Address(Address::$address), |input| {
            let parsed = input.0.text()?.trim().parse();
            parsed.map_err(|_| no_address(input, Address::$address))
        });
    )*};
}
addresses! {
    IpAddr: Ip,
    Ipv4Addr: Ipv4,
    Ipv6Addr: Ipv6,
    SocketAddr: Socket,
    SocketAddrV4: SocketV4,
    SocketAddrV6: SocketV6,
}

fn no_address(input: &mut Input<'_>, address: Address) -> Invalid {
    let expected = address.expected();
    let reason = format_args!("Expected {expected}. A host name will not do.");
    input.0.reject(&reason)
}
