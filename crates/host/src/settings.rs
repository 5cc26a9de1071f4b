//! `config/server.yml`.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use keyfall_config::{Node, Styled, Values};
use valence::prelude::*;

use crate::backups::Schedule;

pub(crate) const PATH: &str = "config/server.yml";
const DEFAULT_PORT: u16 = 25565;

/// How the server learns who a player is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Auth {
    Online,
    Offline,
}

#[derive(Resource, Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) bind: SocketAddr,
    pub(crate) auth: Auth,
    pub(crate) session_server: String,
    pub(crate) max_players: usize,
    pub(crate) language: String,
    pub(crate) server_id: String,
    pub(crate) database: PathBuf,
    pub(crate) motd: Styled,
    pub(crate) view_distance: u8,
    pub(crate) backups: Schedule,
}

impl Settings {
    /// A key that `owner` lacks comes from `shipped`, so each default is written once.
    pub(crate) fn read(owner: &Node<'_>, shipped: &Node<'_>) -> Self {
        let get = |key| owner.get(key).or(shipped.get(key));
        let nested = |section, key| owner.get(section).get(key).or(shipped.get(section).get(key));
        let auth = get("auth").choice(&[("online", Auth::Online), ("offline", Auth::Offline)]);
        Self {
            bind: address(&get("bind"), DEFAULT_PORT),
            auth: auth.unwrap_or(Auth::Online),
            session_server: session_server(&get("session-server")),
            max_players: get("max-players").integer_in(0..=100_000).unwrap_or_default() as usize,
            language: word(&get("language")).replace('-', "_"),
            server_id: word(&get("server-id")),
            database: database(&nested("storage", "url")),
            backups: Schedule::read(&nested("backups", "every"), &nested("backups", "keep")),
            motd: get("motd").template().unwrap_or_default().render(&Values::new()),
            view_distance: get("view-distance").integer_clamped(2..=32).unwrap_or(2) as u8,
        }
    }
}

/// Reads `ip:port`, `localhost:port`, a bare address or a bare port.
fn address(node: &Node<'_>, default_port: u16) -> SocketAddr {
    let everywhere = |port| SocketAddr::from((Ipv4Addr::UNSPECIFIED, port));
    let Some(written) = node.string() else { return everywhere(default_port) };
    let text = written.trim().to_lowercase().replace("localhost", "127.0.0.1");
    text.parse()
        .or_else(|_| text.parse().map(|ip| SocketAddr::new(ip, default_port)))
        .or_else(|_| text.trim_start_matches(':').parse().map(everywhere))
        .unwrap_or_else(|_| {
            node.error(format!("{written:?} is no address and port; write it like 0.0.0.0:{default_port}"));
            everywhere(default_port)
        })
}

fn word(node: &Node<'_>) -> String {
    let word = node.string().unwrap_or_default().trim().to_lowercase();
    let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    if !(1..=32).contains(&word.len()) || !word.chars().all(allowed) {
        node.error(format!("{word:?} will not do here; write 1 to 32 letters, digits, - or _"));
    }
    word
}

fn session_server(node: &Node<'_>) -> String {
    let url = node.string().unwrap_or_default();
    if !url.starts_with("https://") && !url.starts_with("http://") {
        node.error(format!("{url:?} is no web address; start it with https://"));
    }
    url.trim_end_matches('/').to_owned()
}

fn database(node: &Node<'_>) -> PathBuf {
    let url = node.string().unwrap_or_default();
    match url.trim().split_once(':') {
        Some((scheme, path)) if scheme.eq_ignore_ascii_case("sqlite") && !path.is_empty() => {
            if path.contains(":memory:") {
                node.error("a database in memory would lose every key; write sqlite:data/keyfall.db");
            }
            path.strip_prefix("//").unwrap_or(path).into()
        }
        _ => {
            // The value is not echoed: a database address may hold a password.
            node.error("this is no SQLite file; write it like sqlite:data/keyfall.db");
            PathBuf::new()
        }
    }
}

/// Set by the `stop` command and by signals.
#[derive(Resource, Clone, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    pub(crate) fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
