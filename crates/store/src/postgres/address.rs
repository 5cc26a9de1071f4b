//! Where a PostgreSQL database is, and how to log in to it.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fmt, fs};

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::Host;

use super::link::describe;
use super::tls::Tls;
use crate::database::BackEnd;
use crate::{Database, UrlError};

const CONNECT_WAIT: Duration = Duration::from_secs(5);

/// A parsed `postgres://` URL. It has no `Debug`, so that the password cannot get into a log.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Address {
    pub(crate) config: Config,
    pub(crate) password_file: Option<PathBuf>,
    pub(super) tls: Tls,
}

impl Address {
    /// Reads what follows `postgres://`.
    pub(crate) fn parse(url: &str) -> Result<Self, UrlError> {
        // Were a password to end early, its tail would be taken for the host and shown in messages.
        let (login, rest) = url.rsplit_once('@').unwrap_or(("", url));
        if login.contains(['/', '?']) {
            return Err(UrlError(
                "write / as %2F and ? as %3F in a user or password, and @ as %40 after the host".into(),
            ));
        }
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (mut mode, mut root, mut others) = (None, None, Vec::new());
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let decoded = |value| Some(percent_decode_str(value).decode_utf8_lossy());
            match pair.split_once('=') {
                Some(("sslmode", value)) => mode = decoded(value),
                Some(("sslrootcert", value)) => root = decoded(value),
                _ => others.push(pair),
            }
        }
        let url = format!("postgres://{}@{place}?{}", login.replace('@', "%40"), others.join("&"));
        let mut config: Config = url.parse().map_err(|error| UrlError(describe(&error)))?;

        let has_host = config.get_hosts().iter().any(|host| *host != Host::Tcp(String::new()));
        let has_user = config.get_user().is_some_and(|user| !user.is_empty());
        for (part, is_there) in
            [("host", has_host), ("user", has_user), ("database", config.get_dbname().is_some())]
        {
            if !is_there {
                return Err(UrlError(format!(
                    "the {part} is missing; write it like postgres://user@host/database"
                )));
            }
        }
        let tls = Tls::new(mode.as_deref(), root.as_deref(), is_local(&config))?;
        config.ssl_mode(tls.mode());
        Ok(Self { config, password_file: None, tls })
    }

    pub(crate) fn files(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.password_file.iter_mut().chain(&mut self.tls.root)
    }

    /// The settings for one connection, with the password as it is now.
    pub(super) fn login(&self) -> Result<Config, String> {
        let mut config = self.config.clone();
        if let Some(file) = &self.password_file {
            let text = fs::read_to_string(file)
                .map_err(|error| format!("cannot read the password file {}: {error}", file.display()))?;
            match text.trim_start_matches('\u{feff}').lines().next() {
                None | Some("") => {
                    return Err(format!("the first line of the password file {} is empty", file.display()));
                }
                Some(password) => config.password(password),
            };
        } else if let (None, Ok(password)) = (config.get_password(), env::var("PGPASSWORD")) {
            config.password(password);
        }
        if config.get_application_name().is_none() {
            config.application_name("keyfall");
        }
        if config.get_connect_timeout().is_none() {
            config.connect_timeout(CONNECT_WAIT);
        }
        Ok(config)
    }
}

/// Whether every connection would stay on this machine.
fn is_local(config: &Config) -> bool {
    let is_local_host = |host: &Host| match host {
        Host::Tcp(name) => {
            name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    };
    config.get_hosts().iter().all(is_local_host) && config.get_hostaddrs().iter().all(IpAddr::is_loopback)
}

impl From<&Address> for Database {
    fn from(address: &Address) -> Self {
        Self(BackEnd::Postgres(Box::new(address.clone())))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let config = &self.config;
        write!(f, "postgres://{}@", config.get_user().unwrap_or_default())?;
        for (index, host) in config.get_hosts().iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            match host {
                Host::Tcp(name) if name.contains(':') => write!(f, "[{name}]")?,
                Host::Tcp(name) => f.write_str(name)?,
                #[cfg(unix)]
                Host::Unix(folder) => folder.display().fmt(f)?,
            }
            config.get_ports().get(index).map_or(Ok(()), |port| write!(f, ":{port}"))?;
        }
        write!(f, "/{}", config.get_dbname().unwrap_or_default())
    }
}
