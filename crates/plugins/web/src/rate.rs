//! How often each of many parties may do something.

use std::hash::Hash;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use quick_cache::unsync::Cache;

use crate::mutex::lock;

/// Strangers choose their addresses, so only this many parties are remembered.
const PARTIES_MAX: usize = 4096;

/// Allows each party a burst, and then one more for each interval that passes.
pub(crate) struct Rate<Party> {
    interval: Duration,
    burst: u32,
    /// When each party has its whole burst again.
    rested_at: Mutex<Cache<Party, Instant>>,
}

impl<Party: Eq + Hash> Rate<Party> {
    pub(crate) fn new(interval: Duration, burst: u32) -> Self {
        Self { interval, burst, rested_at: Mutex::new(Cache::new(PARTIES_MAX)) }
    }

    /// Counts one, or says how long the party has to wait. A refusal does not count.
    pub(crate) fn spend(&self, party: Party, now: Instant) -> Result<(), Duration> {
        let mut all = lock(&self.rested_at);
        let rested_at = all.get(&party).map_or(now, |&at| at.max(now)) + self.interval;
        let wait = (rested_at - now).saturating_sub(self.interval * self.burst);
        if !wait.is_zero() {
            return Err(wait);
        }
        all.insert(party, rested_at);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn allowed(rate: &Rate<&str>, party: &'static str, now: Instant) -> usize {
        (0..100).filter(|_| rate.spend(party, now).is_ok()).count()
    }

    #[test]
    fn after_its_burst_a_party_gets_one_for_each_interval() {
        let (rate, start) = (Rate::new(SECOND, 5), Instant::now());
        assert_eq!(allowed(&rate, "shop", start), 5);
        assert_eq!(rate.spend("shop", start + SECOND / 4), Err(SECOND * 3 / 4));
        assert_eq!(allowed(&rate, "shop", start + SECOND * 2), 2);
    }

    #[test]
    fn a_long_rest_earns_no_more_than_the_burst() {
        let (rate, start) = (Rate::new(SECOND, 5), Instant::now());
        allowed(&rate, "shop", start);
        assert_eq!(allowed(&rate, "shop", start + SECOND * 1000), 5);
    }

    #[test]
    fn one_party_does_not_spend_for_another() {
        let (rate, start) = (Rate::new(SECOND, 5), Instant::now());
        assert_eq!([allowed(&rate, "shop", start), allowed(&rate, "bot", start)], [5, 5]);
    }
}
