//! The log, for which no thread ever waits.

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};

/// Past this many unwritten lines, new ones are dropped.
const LINES_MAX: usize = 4096;

/// Dropping this writes the lines that still wait.
pub(crate) struct Log(Option<WorkerGuard>);

impl Log {
    pub(crate) fn start() -> Self {
        let dropped = Arc::new(OnceLock::new());
        let (queue, guard) = NonBlockingBuilder::default()
            .buffered_lines_limit(LINES_MAX)
            .thread_name("log")
            .finish(Writer { dropped: Arc::clone(&dropped), reported: 0 });
        dropped.get_or_init(|| queue.error_counter());
        tracing_subscriber::fmt().with_target(false).with_writer(queue).init();
        Self(Some(guard))
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let guard = self.0.take();
        // With a full queue the guard complains on stdout, which may be just as stuck.
        super::wait_a_while(|| drop(guard));
    }
}

struct Writer {
    dropped: Arc<OnceLock<ErrorCounter>>,
    reported: usize,
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        super::print(&String::from_utf8_lossy(bytes), io::stderr());
        Ok(bytes.len())
    }

    /// This is called whenever the queue has run empty, so there is room for the warning.
    fn flush(&mut self) -> io::Result<()> {
        let dropped = self.dropped.get().map_or(0, ErrorCounter::dropped_lines);
        if dropped > self.reported {
            tracing::warn!("Dropped {} lines of the log, because nothing read it", dropped - self.reported);
            self.reported = dropped;
        }
        Ok(())
    }
}
