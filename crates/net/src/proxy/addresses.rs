//! `proxy.addresses`: where the proxy connects from.

use std::net::IpAddr;

use ipnet::IpNet;
use keyfall_config::Node;

/// Addresses and ranges of them. An empty list limits nothing.
#[derive(Clone, Default, PartialEq)]
pub struct ProxyAddresses(Vec<IpNet>);

impl ProxyAddresses {
    /// Reads a list of them.
    pub fn read(list: &Node<'_>) -> Self {
        let read = |node: &Node<'_>| range(&node.string()?).map_err(|problem| node.error(problem)).ok();
        Self(list.items().iter().filter_map(read).collect())
    }

    /// Whether it limits nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn allow(&self, ip: IpAddr) -> bool {
        self.is_empty() || self.0.iter().any(|range| range.contains(&ip.to_canonical()))
    }
}

fn range(written: &str) -> Result<IpNet, String> {
    let text = written.trim();
    let Ok(range) = text.parse().or_else(|_| text.parse().map(|ip: IpAddr| IpNet::from(ip.to_canonical())))
    else {
        return Err(format!("{text:?} is no IP address or range; write it like 10.0.0.2 or 172.18.0.0/16"));
    };
    if range.prefix_len() == 0 {
        return Err(format!("{text} is every address; write the ones that your proxy connects from"));
    }
    Ok(range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_or_a_range_matches_also_on_a_port_that_takes_both_kinds_of_ip() {
        let addresses = ProxyAddresses(["192.0.2.7", " 10.1.0.0/16"].map(|text| range(text).unwrap()).into());
        let allowed = ["192.0.2.7", "::ffff:192.0.2.7", "10.1.9.9", "192.0.2.8", "10.2.0.1", "::1"]
            .map(|ip| addresses.allow(ip.parse().unwrap()));
        assert_eq!(allowed, [true, true, true, false, false, false]);
    }

    #[test]
    fn a_range_that_limits_nothing_is_refused() {
        for text in ["0.0.0.0/0", "::/0", "proxy.example", "10.0.0.2:25565"] {
            assert!(range(text).is_err(), "{text}");
        }
    }
}
