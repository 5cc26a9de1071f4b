//! How many connections one address may have to the game port.

use std::net::IpAddr;

use keyfall_config::Node;
use keyfall_remote::{ConnectionLimit, ConnectionSlot};

use crate::settings::{Section, Settings};

/// `limits` in `config/server.yml`.
#[derive(Clone, PartialEq)]
pub(crate) struct AddressLimit {
    connections: usize,
    exempt: Vec<IpAddr>,
}

impl AddressLimit {
    pub(crate) fn read(limits: &Section<'_>) -> Self {
        let address = |node: &Node<'_>| {
            let text = node.string()?;
            let problem = |_: &_| node.error(format!("{text:?} is no IP address; write it like 192.0.2.7"));
            text.trim().parse().inspect_err(problem).ok()
        };
        Self {
            connections: limits.get("connections-per-address").integer_in(1..=100_000).unwrap_or(1) as usize,
            exempt: limits.get("exempt").items().iter().filter_map(address).collect(),
        }
    }
}

pub(super) struct Addresses {
    /// `None` behind a proxy, where everyone comes from one address.
    limit: Option<ConnectionLimit>,
    exempt: Vec<IpAddr>,
}

pub(super) struct TooMany;

impl Addresses {
    pub(super) fn new(settings: &Settings) -> Self {
        let AddressLimit { connections, exempt } = settings.limits.clone();
        Self {
            limit: (!settings.auth.is_proxy()).then(|| ConnectionLimit::new(usize::MAX, connections)),
            exempt,
        }
    }

    /// A slot to hold while the connection is open, if its address is counted.
    pub(super) fn admit(&self, ip: IpAddr) -> Result<Option<ConnectionSlot>, TooMany> {
        let limit = self.limit.as_ref().filter(|_| !self.exempt.contains(&ip.to_canonical()));
        limit.map(|limit| limit.admit(ip).ok_or(TooMany)).transpose()
    }
}
