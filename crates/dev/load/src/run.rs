//! What every scenario is given.

use std::path::PathBuf;
use std::time::Duration;

use keyfall_wire::Version;

pub(crate) struct Run {
    /// The server's binary.
    pub(crate) keyfall: PathBuf,
    /// A folder on a real disk, which goes when the run ends.
    pub(crate) scratch: PathBuf,
    /// How long one measurement lasts.
    pub(crate) seconds: Duration,
    /// Whether the run only has to show that the scenarios work.
    pub(crate) quick: bool,
    /// The URL of an empty PostgreSQL database.
    pub(crate) postgres: Option<String>,
}

impl Run {
    /// What a scenario's players speak. A quick run has to show that it works on every version.
    pub(crate) fn versions(&self) -> &'static [Version] {
        if self.quick { &Version::ALL } else { &[Version::V1_20_1] }
    }

    /// A scenario's number of players or rows, as this run takes it.
    pub(crate) fn scaled(&self, count: usize) -> usize {
        if self.quick { count.div_ceil(50) } else { count }
    }
}
