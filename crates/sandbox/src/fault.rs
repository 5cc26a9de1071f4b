//! Why code was stopped.

use std::fmt;
use std::time::Duration;

/// What stopped a script, and where. It displays as `plugins/quests.ts:12: threw Error: no luck`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What it did.
    pub cause: Cause,
    /// The name that it was compiled under.
    pub file: String,
    /// The line of the TypeScript, from 1. There is none if no statement had run.
    pub line: Option<u32>,
}

/// What code did wrong. A number is the limit that it passed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// Nothing caught this, which includes calls that nest too deep.
    #[error("threw {0}")]
    Threw(String),
    /// A promise was rejected with this, as when an `async` function throws, and nothing handled it.
    #[error("did not catch {0}")]
    Rejected(String),
    /// One message took too long, in a loop or inside a built-in.
    #[error("ran for more than {} ms at once; look for a loop that never ends, or give it less to do", .0.as_millis())]
    Time(Duration),
    /// Its messages together took too long.
    #[error("ran for more than {} ms in {} seconds; give it less to do", .0.as_millis(), crate::Limits::WINDOW.as_secs())]
    Share(Duration),
    /// It used up its steps, which it does on every machine alike.
    #[error("took more than {0} steps; look for a loop that never ends")]
    Steps(u32),
    /// It ran out of memory.
    #[error("needs more than {} MiB of memory", .0 >> 20)]
    Memory(usize),
    /// Messages came faster than it took them.
    #[error("fell behind: more events waited for it than its queue holds")]
    Backlog,
    /// It sent too many messages.
    #[error("made more than {0} requests in a second")]
    Flood(u32),
    /// It sent too long a message.
    #[error("made a request of more than {} KiB", .0 >> 10)]
    Oversized(usize),
    /// Too many abandoned threads are still inside a built-in.
    #[error(
        "was not started, because earlier runs are still stuck; mend what was stopped, or restart the server"
    )]
    Stuck,
    /// The engine or its thread failed.
    #[error("could not be run: {0}")]
    Unavailable(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Fault {}
