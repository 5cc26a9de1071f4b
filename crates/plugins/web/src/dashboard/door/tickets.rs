//! Secrets that each stand for something for a while. Only their digests are kept, and only in memory.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use keyfall_store::tokens::{Digest, Secret};

use crate::mutex::lock;

/// Past this many, the oldest ends.
const TICKETS_MAX: usize = 256;

pub(super) struct Tickets<T> {
    life: Duration,
    /// Oldest first.
    issued: Mutex<VecDeque<Ticket<T>>>,
}

struct Ticket<T> {
    digest: Digest,
    ends: Instant,
    value: T,
}

impl<T> Tickets<T> {
    pub(super) fn new(life: Duration) -> Self {
        Self { life, issued: Mutex::default() }
    }

    pub(super) fn issue(&self, value: T, now: Instant) -> Secret {
        let (secret, mut live) = (Secret::random(), self.live(now));
        if live.len() == TICKETS_MAX {
            live.pop_front();
        }
        live.push_back(Ticket { digest: secret.digest(), ends: now + self.life, value });
        secret
    }

    /// Ends a ticket, and returns what it stood for.
    pub(super) fn take(&self, digest: &Digest, now: Instant) -> Option<T> {
        let mut live = self.live(now);
        let index = live.iter().position(|ticket| ticket.digest == *digest)?;
        live.remove(index).map(|ticket| ticket.value)
    }

    pub(super) fn with<U>(&self, digest: &Digest, now: Instant, read: impl FnOnce(&mut T) -> U) -> Option<U> {
        self.live(now)
            .iter_mut()
            .find(|ticket| ticket.digest == *digest)
            .map(|ticket| read(&mut ticket.value))
    }

    fn live(&self, now: Instant) -> MutexGuard<'_, VecDeque<Ticket<T>>> {
        let mut issued = lock(&self.issued);
        issued.retain(|ticket| ticket.ends > now);
        issued
    }
}

#[cfg(test)]
mod tests {
    use super::super::LINK_TIME;
    use super::*;

    #[test]
    fn a_link_works_once_and_for_five_minutes() {
        let (links, start) = (Tickets::new(LINK_TIME), Instant::now());
        let [early, late] = ["early", "late"].map(|it| links.issue(it, start).digest());
        let after = |seconds| start + Duration::from_secs(seconds);
        assert_eq!(links.take(&early, after(299)), Some("early"));
        assert_eq!([links.take(&early, after(299)), links.take(&late, after(300))], [None, None]);
    }

    #[test]
    fn the_oldest_gives_way_to_one_too_many() {
        let (links, now) = (Tickets::new(LINK_TIME), Instant::now());
        let all: Vec<_> = (0..=TICKETS_MAX).map(|index| links.issue(index, now).digest()).collect();
        assert_eq!([links.take(&all[0], now), links.take(&all[1], now)], [None, Some(1)]);
    }
}
