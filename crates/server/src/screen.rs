//! Where a running server's lines go: replies to stdout, the log to stderr, and both above the prompt when
//! there is one.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use rustyline::ExternalPrinter;

static PROMPT: Mutex<Option<Box<dyn ExternalPrinter + Send>>> = Mutex::new(None);

pub(crate) fn start_logging() {
    tracing_subscriber::fmt().with_target(false).with_writer(|| Log).init();
}

/// From now on, lines go through this printer, which redraws the prompt below them.
pub(crate) fn set_prompt(printer: Option<Box<dyn ExternalPrinter + Send>>) {
    *PROMPT.lock().unwrap_or_else(PoisonError::into_inner) = printer;
}

pub(crate) fn reply(line: &str) {
    print(&format!("{line}\n"), io::stdout());
}

/// A closed pipe is no reason for a server to stop, so failures are dropped.
fn print(text: &str, mut plain: impl Write) {
    match &mut *PROMPT.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(prompt) => drop(prompt.print(text.to_owned())),
        None => drop(plain.write_all(text.as_bytes())),
    }
}

struct Log;

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        print(&String::from_utf8_lossy(bytes), io::stderr());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
