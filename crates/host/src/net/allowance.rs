//! How much a playing client may make the server read.

use std::time::{Duration, Instant};

const BYTES_PER_SECOND: f64 = 512.0 * 1024.0;
/// A client may spend this many seconds' worth at once: 4 MiB.
const BURST: Duration = Duration::from_secs(8);
/// Even the smallest packet takes time to cut, inflate and look at.
const PACKET_BYTES_MIN: usize = 256;

pub(super) struct Allowance {
    /// When the whole burst is available again.
    rested_at: Instant,
}

impl Allowance {
    pub(super) fn new(now: Instant) -> Self {
        Self { rested_at: now }
    }

    /// Counts one packet, and says whether the client is still within its allowance.
    pub(super) fn spend(&mut self, bytes: usize, now: Instant) -> bool {
        let cost = Duration::from_secs_f64(bytes.max(PACKET_BYTES_MIN) as f64 / BYTES_PER_SECOND);
        self.rested_at = self.rested_at.max(now) + cost;
        self.rested_at - now <= BURST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_runs_out_however_long_the_client_rested_and_a_steady_stream_does_not() {
        let start = Instant::now();
        let packets = |bytes, gap: Duration| {
            let (mut allowance, later) = (Allowance::new(start), start + Duration::from_secs(3600));
            (0..20_000).take_while(|&packet| allowance.spend(bytes, later + gap * packet)).count()
        };
        assert_eq!(packets(256 * 1024, Duration::ZERO), 16);
        assert_eq!(packets(1, Duration::ZERO), 16_384);
        assert_eq!(packets(16 * 1024, Duration::from_millis(50)), 20_000);
    }
}
