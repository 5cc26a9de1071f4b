//! Counts open connections, in all and by where they come from.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, PoisonError};

/// The addresses that count as one party. An IPv6 customer gets a whole /64 to pick from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

impl From<IpAddr> for Origin {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & (u128::MAX << 64)).into(),
            v4 => v4,
        })
    }
}

/// A cap on open connections. Clones share one count.
#[derive(Clone, Debug)]
pub struct ConnectionLimit {
    total: usize,
    per_address: usize,
    open: Arc<Mutex<Open>>,
}

#[derive(Debug, Default)]
struct Open {
    total: usize,
    by_origin: HashMap<Origin, usize>,
}

impl ConnectionLimit {
    /// Allows `total` connections at once, and `per_address` of them from one IPv4 address or IPv6 /64.
    pub fn new(total: usize, per_address: usize) -> Self {
        Self { total, per_address, open: Arc::default() }
    }

    /// A slot to hold while the connection is open, or `None` if either cap is reached.
    pub fn admit(&self, ip: IpAddr) -> Option<ConnectionSlot> {
        let origin = Origin::from(ip);
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let from_origin = open.by_origin.get(&origin).copied().unwrap_or(0);
        if open.total >= self.total || from_origin >= self.per_address {
            return None;
        }
        open.total += 1;
        open.by_origin.insert(origin, from_origin + 1);
        Some(ConnectionSlot { origin, open: Arc::clone(&self.open) })
    }
}

/// One connection's share of a [`ConnectionLimit`], given back when dropped.
#[derive(Debug)]
#[must_use = "the connection stops counting once its slot is dropped"]
pub struct ConnectionSlot {
    origin: Origin,
    open: Arc<Mutex<Open>>,
}

impl Drop for ConnectionSlot {
    fn drop(&mut self) {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        open.total -= 1;
        if let Entry::Occupied(mut count) = open.by_origin.entry(self.origin) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admit(limit: &ConnectionLimit, ip: &str) -> Option<ConnectionSlot> {
        limit.admit(ip.parse().unwrap())
    }

    #[test]
    fn both_caps_hold_until_a_slot_is_dropped() {
        let limit = ConnectionLimit::new(2, 1);
        let first = admit(&limit, "192.0.2.1").unwrap();
        assert!(admit(&limit, "192.0.2.1").is_none());
        let _second = admit(&limit.clone(), "192.0.2.2").unwrap();
        assert!(admit(&limit, "192.0.2.3").is_none());
        drop(first);
        assert!(admit(&limit, "192.0.2.1").is_some());
    }

    #[test]
    fn an_ipv6_network_counts_as_one_address() {
        let limit = ConnectionLimit::new(9, 1);
        let _slot = admit(&limit, "2001:db8:0:1::1").unwrap();
        assert!(admit(&limit, "2001:db8:0:1:ffff::2").is_none());
        assert!(admit(&limit, "2001:db8:0:2::1").is_some());
    }

    #[test]
    fn a_mapped_address_counts_as_ipv4() {
        let limit = ConnectionLimit::new(9, 1);
        let _slot = admit(&limit, "::ffff:192.0.2.1").unwrap();
        assert!(admit(&limit, "192.0.2.1").is_none());
        assert!(admit(&limit, "::ffff:192.0.2.2").is_some());
    }

    #[test]
    fn an_address_that_left_is_forgotten() {
        let limit = ConnectionLimit::new(9, 1);
        drop(admit(&limit, "192.0.2.1"));
        assert!(limit.open.lock().unwrap().by_origin.is_empty());
    }
}
