//! `servers` in `config/lobby.yml`.

use std::ops::RangeInclusive;
use std::time::Duration;

use keyfall_config::Node;
use keyfall_host::files::Loader;
use keyfall_host::sessions::Address;
use valence::prelude::*;

use crate::config;

const SERVERS_MAX: usize = 64;
const NAME_CHARS_MAX: usize = 64;
const REFRESH_SECONDS: RangeInclusive<f64> = 1.0..=3600.0;
const DEFAULT_REFRESH_SECONDS: f64 = 5.0;

#[derive(Resource, Default)]
pub(super) struct Servers {
    pub(super) list: Vec<Listed>,
    pub(super) refresh: Duration,
}

pub(super) struct Listed {
    pub(super) name: String,
    /// Where the hub pings it.
    pub(super) address: Option<Address>,
    /// Where a transfer sends players.
    pub(super) public_address: Option<Address>,
}

impl Servers {
    pub(super) fn load(loader: &Loader<'_>) -> Self {
        config::part(loader, "servers", Self::read).unwrap_or_default()
    }

    fn read(node: &Node<'_>) -> Self {
        let entries = node.get("list").entries();
        if let Some((_, extra)) = entries.get(SERVERS_MAX) {
            extra.error(format!("there can be at most {SERVERS_MAX} servers; remove some"));
        }
        let mut seconds = node.get("refresh").seconds().unwrap_or(DEFAULT_REFRESH_SECONDS);
        if !REFRESH_SECONDS.contains(&seconds) {
            node.get("refresh").error("refresh is a time from 1s to 1h");
            seconds = DEFAULT_REFRESH_SECONDS;
        }
        let list = entries.iter().map(|(name, entry)| Listed::read(name, entry)).collect();
        Self { list, refresh: Duration::from_secs_f64(seconds) }
    }

    /// Proxies ignore the letter case too.
    pub(super) fn find(&self, name: &str) -> Option<&Listed> {
        self.list.iter().find(|server| server.name.eq_ignore_ascii_case(name))
    }
}

impl Listed {
    fn read(name: &str, entry: &Node<'_>) -> Self {
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
        if !is_word || !(1..=NAME_CHARS_MAX).contains(&name.len()) {
            entry.error(format!(
                "a server's name is up to {NAME_CHARS_MAX} letters from a to z, digits, _, - and ."
            ));
        }
        let address = read_address(&entry.get("address"));
        let public_address = read_address(&entry.get("public-address")).or_else(|| address.clone());
        Self { name: name.to_owned(), address, public_address }
    }
}

fn read_address(node: &Node<'_>) -> Option<Address> {
    let text = node.string().filter(|text| !text.trim().is_empty())?;
    text.parse().map_err(|advice| node.error(format!("{text:?} is no server address; {advice}"))).ok()
}
