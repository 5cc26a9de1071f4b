//! Players whom a proxy vouches for.

pub(super) mod bungeecord;
pub(super) mod velocity;

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::StartError;
use crate::settings::Section;

const SECRET_VARIABLE: &str = "KEYFALL_PROXY_SECRET";

/// `proxy` in `config/server.yml`.
#[derive(Clone, PartialEq)]
pub(crate) struct ProxySettings {
    secret_file: PathBuf,
    pub(crate) online_mode: bool,
}

/// What the proxy and this server both know. Never empty.
pub(super) struct Secret(String);

impl ProxySettings {
    pub(crate) fn read(proxy: &Section<'_>) -> Self {
        Self {
            secret_file: proxy.get("secret-file").string().unwrap_or_default().trim().into(),
            online_mode: proxy.get("online-mode").bool().unwrap_or(true),
        }
    }

    /// The secret in the environment, or else in the file. `None` if there is neither.
    pub(super) fn secret(&self, folder: &Path) -> Result<Option<Secret>, StartError> {
        let unusable = |problem| StartError::Secret(format!("{}: {problem}", self.secret_file.display()));
        if let Some(secret) = env::var(SECRET_VARIABLE).ok().and_then(|text| Secret::new(&text)) {
            return Ok(Some(secret));
        }
        match fs::read_to_string(folder.join(&self.secret_file)) {
            Ok(text) => Secret::new(&text)
                .map(Some)
                .ok_or_else(|| unusable("empty; copy the proxy's secret into it".into())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(unusable(format!("cannot read the proxy's secret: {error}"))),
        }
    }

    pub(super) fn missing_secret(&self) -> StartError {
        StartError::Secret(format!(
            "`auth: velocity` needs the proxy's secret; copy its forwarding.secret to {}, or set {SECRET_VARIABLE}",
            self.secret_file.display()
        ))
    }
}

impl Secret {
    fn new(text: &str) -> Option<Self> {
        Some(Self(text.trim_start_matches('\u{feff}').trim().to_owned()))
            .filter(|secret| !secret.0.is_empty())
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
