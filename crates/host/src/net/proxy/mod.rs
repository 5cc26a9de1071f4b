//! Players whom a proxy vouches for.

mod addresses;
pub(super) mod bungeecord;
pub(super) mod velocity;

use std::net::{IpAddr, SocketAddr};
use std::path::Path;

pub(super) use self::addresses::ProxyAddresses;
use crate::StartError;
use crate::settings::{Auth, SecretSource, Section};

const SECRET_VARIABLE: &str = "KEYFALL_PROXY_SECRET";

/// `proxy` in `config/server.yml`.
#[derive(Clone, PartialEq)]
pub(crate) struct ProxySettings {
    secret: SecretSource,
    pub(crate) online_mode: bool,
    pub(super) addresses: ProxyAddresses,
}

/// What the proxy and this server both know. Never empty.
pub(super) struct Secret(String);

impl ProxySettings {
    pub(crate) fn read(proxy: &Section<'_>, auth: Auth) -> Self {
        let mut addresses = ProxyAddresses::read(&proxy.get("addresses"));
        if !auth.is_proxy() && !addresses.is_empty() {
            proxy.get("addresses").warn("this does nothing unless `auth` is velocity or bungeecord");
            addresses = ProxyAddresses::default();
        }
        Self {
            secret: SecretSource::new(SECRET_VARIABLE, &proxy.get("secret-file")),
            online_mode: proxy.get("online-mode").bool().unwrap_or(true),
            addresses,
        }
    }

    /// The secret in the environment, or else in the file. `None` if there is neither.
    pub(super) fn secret(&self, folder: &Path) -> Result<Option<Secret>, StartError> {
        Ok(self.secret.read(folder).map_err(StartError::Secret)?.map(Secret))
    }

    /// BungeeCord signs nothing, so without a secret only the proxy may be able to reach the port.
    pub(super) fn bungeecord_secret(
        &self,
        folder: &Path,
        bind: SocketAddr,
    ) -> Result<Option<Secret>, StartError> {
        let secret = self.secret(folder)?;
        if secret.is_none() && self.addresses.is_empty() && !bind.ip().to_canonical().is_loopback() {
            return Err(StartError::Secret(format!(
                "with `auth: bungeecord` and no secret, anyone who can reach {bind} could join as an operator; \
                 in config/server.yml, bind to 127.0.0.1 or list your proxy under proxy.addresses, \
                 or else put BungeeGuard's token in {} or {SECRET_VARIABLE}",
                self.secret.file.display()
            )));
        }
        Ok(secret)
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
