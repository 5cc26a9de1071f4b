//! Players whom a proxy vouches for.

mod addresses;
pub(crate) mod bungeecord;
pub(crate) mod velocity;

use std::net::IpAddr;

pub use self::addresses::ProxyAddresses;

/// The variable of the environment that may hold the [`Secret`].
pub const SECRET_VARIABLE: &str = "KEYFALL_PROXY_SECRET";

/// What the proxy and this server both know. Never empty.
pub struct Secret(pub String);

/// Why a login that should have come through the proxy is refused, in words for the log.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Distrust {
    #[error("it did not come through the proxy, or the proxy does not forward players; there, set {0}")]
    Direct(&'static str),
    #[error(
        "the proxy's secret is wrong or missing; it has to be the one in proxy.secret-file or {SECRET_VARIABLE}"
    )]
    WrongSecret,
    #[error("what the proxy forwarded cannot be read")]
    Unreadable,
}

impl Distrust {
    /// What the player reads.
    pub(crate) fn reason(&self) -> &'static str {
        match self {
            Self::Direct(_) => "Connect through this network's proxy.",
            Self::WrongSecret | Self::Unreadable => "This server cannot verify the proxy. Its log says why.",
        }
    }
}

/// Java adds the interface to an IPv6 address, as in `fe80::1%eth0`.
fn address(text: &str) -> Option<IpAddr> {
    text.split('%').next()?.trim_matches(['[', ']']).parse().ok()
}

#[cfg(test)]
mod tests;
