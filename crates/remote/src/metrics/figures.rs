//! What the server measures.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use tokio::time::Instant;

/// In seconds. A tick has 0.05 to work in, so the bounds are closest below that.
const BUCKETS: [f64; 14] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0];
const STALL_TIME: Duration = Duration::from_secs(5);

/// The server's figures, which any thread may update. Clones share them.
///
/// A new one counts as healthy, and has five seconds to see its first tick.
#[derive(Clone, Debug, Default)]
pub struct Metrics(Arc<Figures>);

#[derive(Debug)]
struct Figures {
    ticks: Histogram,
    commits: Histogram,
    players: Gauge,
    entities: Gauge,
    openings: Family<[(&'static str, String); 1], Counter>,
    queue_depth: Gauge,
    waiting_deliveries: Gauge,
    storage_healthy: Gauge,
    store_polls: Family<[(&'static str, String); 1], Gauge>,
    store_failures: Family<[(&'static str, String); 1], Gauge>,
    last_tick: Mutex<Instant>,
}

impl Default for Figures {
    fn default() -> Self {
        let storage_healthy = Gauge::default();
        storage_healthy.set(1);
        Self {
            ticks: Histogram::new(BUCKETS),
            commits: Histogram::new(BUCKETS),
            players: Gauge::default(),
            entities: Gauge::default(),
            openings: Family::default(),
            queue_depth: Gauge::default(),
            waiting_deliveries: Gauge::default(),
            storage_healthy,
            store_polls: Family::default(),
            store_failures: Family::default(),
            last_tick: Mutex::new(Instant::now()),
        }
    }
}

impl Metrics {
    /// Records the time a tick spent working in `keyfall_tick_seconds`, and marks the server alive.
    pub fn observe_tick(&self, time: Duration) {
        self.0.ticks.observe(time.as_secs_f64());
        *self.0.last_tick.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
    }

    /// Records the time a commit took in `keyfall_commit_seconds`.
    pub fn observe_commit(&self, time: Duration) {
        self.0.commits.observe(time.as_secs_f64());
    }

    /// Sets `keyfall_players`.
    pub fn set_players(&self, players: usize) {
        set(&self.0.players, players);
    }

    /// Sets `keyfall_entities`.
    pub fn set_entities(&self, entities: usize) {
        set(&self.0.entities, entities);
    }

    /// Adds to `keyfall_openings_total`. Each id stays a series for good, so pass only ids of real crates.
    pub fn count_openings(&self, crate_id: &str, reels: u64) {
        self.0.openings.get_or_create(&[("crate", crate_id.into())]).inc_by(reels);
    }

    /// Sets `keyfall_storage_queue_depth`.
    pub fn set_queue_depth(&self, requests: usize) {
        set(&self.0.queue_depth, requests);
    }

    /// Sets `keyfall_deliveries_waiting`.
    pub fn set_waiting_deliveries(&self, deliveries: u64) {
        set(&self.0.waiting_deliveries, deliveries);
    }

    /// Sets `keyfall_storage_healthy`. The health check fails while this is `false`.
    pub fn set_storage_healthy(&self, healthy: bool) {
        set(&self.0.storage_healthy, healthy);
    }

    /// Sets a store's `keyfall_store_last_poll_timestamp_seconds` and `keyfall_store_failing`.
    pub fn set_store(&self, store: &str, polled_at_seconds: i64, is_failing: bool) {
        let label = [("store", store.to_owned())];
        set(&self.0.store_polls.get_or_create(&label), polled_at_seconds);
        set(&self.0.store_failures.get_or_create(&label), is_failing);
    }

    /// Why the server is not healthy, if it is not.
    pub(super) fn trouble(&self) -> Option<String> {
        let silence = self.0.last_tick.lock().unwrap_or_else(PoisonError::into_inner).elapsed();
        if silence >= STALL_TIME {
            Some(format!("no tick for {} seconds", silence.as_secs()))
        } else {
            (self.0.storage_healthy.get() == 0).then(|| "storage is unhealthy".into())
        }
    }

    /// Every figure, in the OpenMetrics text format.
    pub(super) fn page(&self) -> Result<String, fmt::Error> {
        let Figures {
            ticks,
            commits,
            players,
            entities,
            openings,
            queue_depth,
            waiting_deliveries,
            storage_healthy,
            store_polls,
            store_failures,
            ..
        } = &*self.0;
        let mut registry = Registry::with_prefix("keyfall");
        registry.register("tick_seconds", "Time a tick spent working", ticks.clone());
        registry.register("commit_seconds", "Time a commit took", commits.clone());
        registry.register("players", "Players online", players.clone());
        registry.register("entities", "Players, dropped items and parts of scenes", entities.clone());
        registry.register("openings", "Reels opened", openings.clone());
        registry.register("storage_queue_depth", "Requests waiting for storage", queue_depth.clone());
        registry.register("deliveries_waiting", "Deliveries not made yet", waiting_deliveries.clone());
        registry.register("storage_healthy", "1 while storage takes work", storage_healthy.clone());
        registry.register(
            "store_last_poll_timestamp_seconds",
            "When a store was last polled without a failure",
            store_polls.clone(),
        );
        registry.register("store_failing", "1 while the polls of a store fail", store_failures.clone());
        let mut page = String::new();
        encode(&mut page, &registry)?;
        Ok(page)
    }
}

fn set(gauge: &Gauge, value: impl TryInto<i64>) {
    gauge.set(value.try_into().unwrap_or(i64::MAX));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn five_seconds_without_a_tick_are_unhealthy_until_the_next() {
        let metrics = Metrics::default();
        tokio::time::advance(Duration::from_millis(4999)).await;
        assert_eq!(metrics.trouble(), None);
        tokio::time::advance(Duration::from_millis(1)).await;
        assert_eq!(metrics.trouble().unwrap(), "no tick for 5 seconds");
        metrics.observe_tick(Duration::ZERO);
        assert_eq!(metrics.trouble(), None);
    }
}
