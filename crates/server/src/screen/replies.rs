//! The console's replies. A slow reader gets them all, and holds back the next commands. One that has stopped reading
//! loses them, so that commands such as `stop` still run.

use std::io;
use std::thread::{self, JoinHandle};

use super::{PATIENCE, reply, wait_a_while};

const LINES_MAX: usize = 4096;

pub(crate) struct ReplyPrinter {
    lines: flume::Sender<String>,
    writer: JoinHandle<()>,
    /// Since the last line that found room.
    dropped: u64,
}

impl ReplyPrinter {
    pub(crate) fn start() -> io::Result<Self> {
        let (lines, queued) = flume::bounded::<String>(LINES_MAX);
        let write = move || queued.iter().for_each(|line| reply(&line));
        Ok(Self { lines, writer: thread::Builder::new().name("stdout".into()).spawn(write)?, dropped: 0 })
    }

    pub(crate) fn print(&mut self, line: String) {
        let is_queued = if self.dropped == 0 {
            self.lines.send_timeout(line, PATIENCE).is_ok()
        } else {
            self.lines.try_send(line).is_ok()
        };
        if is_queued {
            return self.report();
        }
        if self.dropped == 0 {
            tracing::warn!(
                "Nothing reads the console's replies. Commands still run, and their replies are dropped"
            );
        }
        self.dropped += 1;
    }

    pub(crate) fn finish(mut self) {
        self.report();
        let Self { lines, writer, .. } = self;
        drop(lines);
        wait_a_while(|| drop(writer.join()));
    }

    fn report(&mut self) {
        if self.dropped > 0 {
            tracing::warn!("Dropped {} lines of the console's replies", self.dropped);
            self.dropped = 0;
        }
    }
}
