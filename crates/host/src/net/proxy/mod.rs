//! Players whom a proxy vouches for.

pub(super) mod bungeecord;
pub(super) mod velocity;

use std::net::IpAddr;
use std::path::Path;

use crate::StartError;
use crate::settings::{SecretSource, Section};

const SECRET_VARIABLE: &str = "KEYFALL_PROXY_SECRET";

/// `proxy` in `config/server.yml`.
#[derive(Clone, PartialEq)]
pub(crate) struct ProxySettings {
    secret: SecretSource,
    pub(crate) online_mode: bool,
}

/// What the proxy and this server both know. Never empty.
pub(super) struct Secret(String);

impl ProxySettings {
    pub(crate) fn read(proxy: &Section<'_>) -> Self {
        Self {
            secret: SecretSource::new(SECRET_VARIABLE, &proxy.get("secret-file")),
            online_mode: proxy.get("online-mode").bool().unwrap_or(true),
        }
    }

    /// The secret in the environment, or else in the file. `None` if there is neither.
    pub(super) fn secret(&self, folder: &Path) -> Result<Option<Secret>, StartError> {
        Ok(self.secret.read(folder).map_err(StartError::Secret)?.map(Secret))
    }

    pub(super) fn missing_secret(&self) -> StartError {
        StartError::Secret(format!(
            "`auth: velocity` needs the proxy's secret; copy its forwarding.secret to {}, or set {SECRET_VARIABLE}",
            self.secret.file.display()
        ))
    }
}

/// Why a login that should have come through the proxy is refused, in words for the log.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Distrust {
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
    pub(super) fn reason(&self) -> &'static str {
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
