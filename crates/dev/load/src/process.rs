//! What Linux says about a process.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};

/// The memory that a process has in use, in kilobytes.
pub(crate) fn resident_kb(process: u32) -> Result<f64> {
    kilobytes(process, "VmRSS:")
}

/// The most that it has had in use.
pub(crate) fn peak_kb(process: u32) -> Result<f64> {
    kilobytes(process, "VmHWM:")
}

fn kilobytes(process: u32, field: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let line = status.lines().find_map(|line| line.strip_prefix(field)).context("the process has ended")?;
    Ok(line.trim_end_matches("kB").trim().parse()?)
}

/// The processor time of all threads of a process, the kernel's share included.
pub(crate) fn processor_time(process: u32) -> Result<Duration> {
    time_in(&format!("/proc/{process}/stat"))
}

/// The same for the calling thread.
pub(crate) fn own_processor_time() -> Result<Duration> {
    time_in("/proc/thread-self/stat")
}

fn time_in(path: &str) -> Result<Duration> {
    let stat = fs::read_to_string(path)?;
    let (_, fields) = stat.rsplit_once(')').context("no process name")?;
    // User and system time, in hundredths of a second.
    let times = fields.split_whitespace().skip(11).take(2).map(str::parse::<u64>);
    Ok(Duration::from_millis(10 * times.sum::<Result<u64, _>>()?))
}
