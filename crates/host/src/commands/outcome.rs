//! How a command ends.

use crate::files::Phrase;

/// What a command's handler returns: done, pending, or refused.
pub type Outcome = Result<Status, Refusal>;

/// How far a command that was not refused has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Status {
    /// It has finished, and has said all that it has to say.
    Done,
    /// It waits, usually for storage, and ends with [`Sender::conclude`](super::Sender::conclude).
    Pending,
}

/// Why a command did nothing. The sender reads it after `Error:`.
pub struct Refusal(pub(super) Phrase);

impl From<Phrase> for Refusal {
    fn from(reason: Phrase) -> Self {
        Self(reason)
    }
}

/// The last words of a command that had to wait.
pub struct Reply {
    /// What its sender reads.
    pub lines: Vec<Phrase>,
    /// What follows `OK` over RCON. It must hold no name, ref or id: a store takes "Terror" for an error.
    pub summary: Option<String>,
}

impl From<Phrase> for Reply {
    fn from(line: Phrase) -> Self {
        Self { lines: vec![line], summary: None }
    }
}

impl From<Vec<Phrase>> for Reply {
    fn from(lines: Vec<Phrase>) -> Self {
        Self { lines, summary: None }
    }
}
