//! Keeps strangers from flooding the log or forging lines in it.

use std::collections::VecDeque;
use std::fmt::{self, Write};
use std::mem;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const LINES_MAX: usize = 20;
const WINDOW: Duration = Duration::from_secs(60);
const LINE_BYTES_MAX: usize = 400;

/// A log for warnings that anyone on the network can cause.
///
/// ```
/// use keyfall_remote::LogLimit;
///
/// static LOG: LogLimit = LogLimit::new();
/// LOG.warn(format_args!("refused {}", "a name\nwith a forged line"));
/// ```
#[derive(Debug, Default)]
pub struct LogLimit(Mutex<Recent>);

#[derive(Debug, Default)]
struct Recent {
    logged: VecDeque<Instant>,
    left_out: u64,
}

impl LogLimit {
    /// A log with its whole allowance left.
    pub const fn new() -> Self {
        Self(Mutex::new(Recent { logged: VecDeque::new(), left_out: 0 }))
    }

    /// Logs `line`, escaped and cut to 400 bytes, unless 20 lines were logged in the last minute.
    /// The next line that is logged says how many were left out.
    pub fn warn(&self, line: fmt::Arguments) {
        match self.admit(Instant::now()) {
            None => {}
            Some(0) => tracing::warn!("{}", printable(line)),
            Some(left_out) => tracing::warn!("{} ({left_out} earlier warnings left out)", printable(line)),
        }
    }

    /// If a line may be logged, the number left out since the last one.
    fn admit(&self, now: Instant) -> Option<u64> {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        recent.logged.retain(|&then| now.duration_since(then) < WINDOW);
        if recent.logged.len() >= LINES_MAX {
            recent.left_out += 1;
            return None;
        }
        recent.logged.push_back(now);
        Some(mem::take(&mut recent.left_out))
    }
}

fn printable(line: fmt::Arguments) -> String {
    let mut text = Escaped(String::new());
    if text.write_fmt(line).is_err() {
        text.0.push_str("...");
    }
    text.0
}

/// Fails once it is full, so that the rest of a huge argument is never formatted.
struct Escaped(String);

impl Write for Escaped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let before = self.0.len();
            match character {
                '"' | '\'' | '\\' => self.0.push(character),
                _ => self.0.extend(character.escape_debug()),
            }
            if self.0.len() > LINE_BYTES_MAX {
                self.0.truncate(before);
                return Err(fmt::Error);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_left_out_and_counted() {
        let (log, start) = (LogLimit::new(), Instant::now());
        assert_eq!((0..100).filter_map(|_| log.admit(start)).count(), 20);
        assert_eq!(log.admit(start + WINDOW / 2), None);
        assert_eq!(log.admit(start + WINDOW), Some(81));
        assert_eq!(log.admit(start + WINDOW), Some(0));
    }

    #[test]
    fn text_cannot_start_a_line_or_steer_a_terminal() {
        let name = "\"Iñigo\"\r\n\x1b[2J\u{202e}";
        assert_eq!(printable(format_args!("{name}")), r#""Iñigo"\r\n\u{1b}[2J\u{202e}"#);
    }

    #[test]
    fn long_text_is_cut() {
        assert_eq!(printable(format_args!("{}", "ñ".repeat(9000))), "ñ".repeat(200) + "...");
    }
}
