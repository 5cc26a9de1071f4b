//! How much a playing client may make the server read.

use std::time::{Duration, Instant};

const BYTES_PER_SECOND: f64 = 512.0 * 1024.0;
/// A client may spend this many seconds' worth at once: 4 MiB.
const BURST: Duration = Duration::from_secs(8);
/// Even the smallest packet takes time to cut, inflate and look at.
const PACKET_BYTES_MIN: usize = 256;
/// A modern client ends each of its ticks with an empty packet. After a stall, many minutes of them come at once.
const HEARTBEAT_BYTES: usize = 64;
/// An id and the mark of a packet that is not compressed. Anything longer had to be inflated.
const PLAIN_HEARTBEAT_BYTES_MAX: usize = 3;

pub(crate) struct Allowance {
    /// When the whole burst is available again.
    rested_at: Instant,
}

impl Allowance {
    pub(crate) fn new(now: Instant) -> Self {
        Self { rested_at: now }
    }

    /// Counts one packet, and says whether the client is still within its allowance.
    pub(crate) fn spend(&mut self, bytes: usize, is_heartbeat: bool, now: Instant) -> bool {
        let is_cheap = is_heartbeat && bytes <= PLAIN_HEARTBEAT_BYTES_MAX;
        let counted = if is_cheap { HEARTBEAT_BYTES } else { bytes.max(PACKET_BYTES_MIN) };
        let cost = Duration::from_secs_f64(counted as f64 / BYTES_PER_SECOND);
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
            (0..20_000).take_while(|&packet| allowance.spend(bytes, false, later + gap * packet)).count()
        };
        assert_eq!(packets(256 * 1024, Duration::ZERO), 16);
        assert_eq!(packets(1, Duration::ZERO), 16_384);
        assert_eq!(packets(16 * 1024, Duration::from_millis(50)), 20_000);
    }

    #[test]
    fn heartbeats_run_out_too_and_compressed_ones_as_soon_as_any_packet() {
        let start = Instant::now();
        let heartbeats = |bytes| {
            let mut allowance = Allowance::new(start);
            (0..100_000).take_while(|_| allowance.spend(bytes, true, start)).count()
        };
        assert_eq!([heartbeats(2), heartbeats(11)], [65_536, 16_384]);
    }
}
