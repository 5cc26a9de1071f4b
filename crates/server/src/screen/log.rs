//! The log, for which a running server never waits.

use std::io::{self, Write};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tracing_appender::non_blocking::{ErrorCounter, NonBlocking, NonBlockingBuilder, WorkerGuard};

/// Past this many unwritten lines, new ones are dropped.
const LINES_MAX: usize = 4096;
/// Goes through the queue like a line, and is not written.
const MARK: &[u8] = b"\0";

/// Dropping this writes the lines that still wait.
pub(crate) struct Log {
    guard: Option<WorkerGuard>,
    queue: NonBlocking,
    marks: flume::Receiver<()>,
}

impl Log {
    pub(crate) fn start() -> Self {
        let dropped = Arc::new(OnceLock::new());
        let (marked, marks) = flume::unbounded();
        let (queue, guard) = NonBlockingBuilder::default()
            .buffered_lines_limit(LINES_MAX)
            .thread_name("log")
            .finish(Writer { dropped: Arc::clone(&dropped), reported: 0, marked });
        dropped.get_or_init(|| queue.error_counter());
        tracing_subscriber::fmt().with_target(false).with_writer(queue.clone()).init();
        Self { guard: Some(guard), queue, marks }
    }

    /// Waits a moment for the lines so far to be written, so that what is printed next comes after them.
    pub(crate) fn catch_up(&mut self) {
        if self.queue.write_all(MARK).is_ok() {
            let _ = self.marks.recv_timeout(Duration::from_secs(1));
        }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let guard = self.guard.take();
        // With a full queue the guard complains on stdout, which may be just as stuck.
        super::wait_a_while(|| drop(guard));
    }
}

struct Writer {
    dropped: Arc<OnceLock<ErrorCounter>>,
    reported: usize,
    marked: flume::Sender<()>,
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes == MARK {
            let _ = self.marked.send(());
        } else {
            super::print(&String::from_utf8_lossy(bytes), io::stderr());
        }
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
