//! What every scenario is given.

use std::path::PathBuf;
use std::time::Duration;

pub(crate) struct Run {
    /// The server's binary.
    pub(crate) keyfall: PathBuf,
    /// A folder on a real disk, which goes when the run ends.
    pub(crate) scratch: PathBuf,
    /// How long one measurement lasts.
    pub(crate) seconds: Duration,
    /// Whether the run only has to show that the scenarios work.
    pub(crate) quick: bool,
}

impl Run {
    /// A scenario's number of players or rows, as this run takes it.
    pub(crate) fn scaled(&self, count: usize) -> usize {
        if self.quick { count.div_ceil(50) } else { count }
    }
}
