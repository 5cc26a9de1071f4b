//! Runs a command of the `keyfall` binary, and watches its time and memory.

use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use crate::process;
use crate::run::Run;

const TIME_MAX: Duration = Duration::from_secs(600);
const PAUSE: Duration = Duration::from_millis(5);

pub(super) struct Cost {
    pub(super) took: Duration,
    /// The most that was ever resident.
    pub(super) megabytes: f64,
}

/// Fails unless the command succeeds.
pub(super) fn keyfall(run: &Run, folder: &Path, args: &[&str]) -> Result<Cost> {
    let (started, mut megabytes) = (Instant::now(), 0.0);
    let mut child = Command::new(path::absolute(&run.keyfall)?)
        .current_dir(folder)
        .args(args)
        .stdout(Stdio::null())
        .spawn()?;
    while started.elapsed() < TIME_MAX {
        // The figure goes with the process, so it has to be read while that runs.
        megabytes = process::peak_kb(child.id()).map_or(megabytes, |kilobytes| kilobytes / 1e3);
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "keyfall {} failed: {status}", args.join(" "));
            return Ok(Cost { took: started.elapsed(), megabytes });
        }
        thread::sleep(PAUSE);
    }
    child.kill()?;
    child.wait()?;
    bail!("keyfall {} took more than {TIME_MAX:?}", args.join(" "))
}
