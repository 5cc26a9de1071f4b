//! How much a script may use.

use std::time::Duration;

/// What an instance may use. On Linux, time is the processor time of its thread, so a busy machine stops no sound
/// script. Elsewhere it is the time on the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// For the top level or one message, with the promise jobs that follow from it.
    pub time: Duration,
    /// For all messages that arrive within one [`Self::WINDOW`].
    pub share: Duration,
    /// Bytes of the engine's memory. The messages that wait may take as much again.
    pub memory: usize,
    /// Bytes of stack.
    pub stack: usize,
    /// Messages that wait for the script.
    pub queued: usize,
    /// Messages from the script in a second.
    pub sent_per_second: u32,
    /// Bytes in one message from the script.
    pub sent_bytes: usize,
}

impl Limits {
    /// The span over which [`Self::share`] is counted.
    pub const WINDOW: Duration = Duration::from_secs(5);
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_millis(500),
            share: Duration::from_millis(2500),
            memory: 32 << 20,
            stack: 512 << 10,
            queued: 10_000,
            sent_per_second: 10_000,
            sent_bytes: 256 << 10,
        }
    }
}
