//! The network addresses of the standard library.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::str::FromStr;

/// A type of address. The derive has a list of parsers in the same order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Address {
    Ip,
    Ipv4,
    Ipv6,
    Socket,
    SocketV4,
    SocketV6,
}

impl Address {
    pub const ALL: [Self; 6] = [
        Self::Ip,
        Self::Ipv4,
        Self::Ipv6,
        Self::Socket,
        Self::SocketV4,
        Self::SocketV6,
    ];

    /// What the docs call the type.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ip => "IP address",
            Self::Ipv4 => "IPv4 address",
            Self::Ipv6 => "IPv6 address",
            Self::Socket => "socket address",
            Self::SocketV4 => "IPv4 socket address",
            Self::SocketV6 => "IPv6 socket address",
        }
    }

    /// The address as the standard library writes it, or `None` if the text is no such address.
    pub fn canonical(self, text: &str) -> Option<String> {
        fn rewrite<A: FromStr + ToString>(text: &str) -> Option<String> {
            Some(text.parse::<A>().ok()?.to_string())
        }
        match self {
            Self::Ip => rewrite::<IpAddr>(text),
            Self::Ipv4 => rewrite::<Ipv4Addr>(text),
            Self::Ipv6 => rewrite::<Ipv6Addr>(text),
            Self::Socket => rewrite::<SocketAddr>(text),
            Self::SocketV4 => rewrite::<SocketAddrV4>(text),
            Self::SocketV6 => rewrite::<SocketAddrV6>(text),
        }
    }

    /// The type with an example, as it stands after "Expected".
    pub const fn expected(self) -> &'static str {
        match self {
            Self::Ip => "an IP address, such as 127.0.0.1 or ::1",
            Self::Ipv4 => "an IPv4 address, such as 127.0.0.1",
            Self::Ipv6 => "an IPv6 address, such as ::1",
            Self::Socket => "an IP address and a port, such as 127.0.0.1:8080 or [::1]:8080",
            Self::SocketV4 => "an IPv4 address and a port, such as 127.0.0.1:8080",
            Self::SocketV6 => "an IPv6 address and a port, such as [::1]:8080",
        }
    }
}
