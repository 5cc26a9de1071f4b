//! What all players have seen, and what has gone wrong.
//!
//! A sight is a group and a name, such as `play set_time` or `component lore`.

use std::collections::{BTreeMap, BTreeSet};
use std::process::ExitCode;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

/// Longer than the 15 seconds between keep-alives.
pub const PATIENCE: Duration = Duration::from_secs(30);
const PHASES: [&str; 4] = ["status", "login", "configuration", "play"];

struct Tally {
    counts: BTreeMap<String, usize>,
    /// The sights since the latest step began.
    recent: BTreeSet<String>,
    faults: BTreeSet<String>,
}

static TALLY: Mutex<Tally> =
    Mutex::new(Tally { counts: BTreeMap::new(), recent: BTreeSet::new(), faults: BTreeSet::new() });
static CHANGED: Condvar = Condvar::new();

pub fn see(sight: String) {
    let mut tally = TALLY.lock().unwrap();
    *tally.counts.entry(sight.clone()).or_default() += 1;
    tally.recent.insert(sight);
    CHANGED.notify_all();
}

pub fn fault(fault: String) {
    TALLY.lock().unwrap().faults.insert(fault);
}

/// Does something, and waits for a sight that it leads to.
pub fn until(sight: &str, action: impl FnOnce() -> Result<()>) -> Result<()> {
    TALLY.lock().unwrap().recent.clear();
    action()?;
    and(sight)
}

/// As [`until`], for an action that the server may ignore at first.
pub fn repeat_until(sight: &str, action: impl Fn() -> Result<()>) -> Result<()> {
    const PAUSE: Duration = Duration::from_millis(500);
    TALLY.lock().unwrap().recent.clear();
    for _ in 0..PATIENCE.as_millis() / PAUSE.as_millis() {
        action()?;
        if wait(PAUSE, |tally| tally.recent.contains(sight)) {
            return Ok(());
        }
    }
    bail!("tried in vain for: {sight}")
}

/// Waits for another sight that the latest action leads to.
pub fn and(sight: &str) -> Result<()> {
    ensure!(wait(PATIENCE, |tally| tally.recent.contains(sight)), "waited in vain for: {sight}");
    Ok(())
}

/// Waits for a sight, unless it has been seen at any time.
pub fn once(sight: &str) -> Result<()> {
    ensure!(wait(PATIENCE, |tally| tally.counts.contains_key(sight)), "waited in vain for: {sight}");
    Ok(())
}

fn wait(limit: Duration, is_done: impl Fn(&Tally) -> bool) -> bool {
    !CHANGED.wait_timeout_while(TALLY.lock().unwrap(), limit, |tally| !is_done(tally)).unwrap().1.timed_out()
}

pub fn has_seen(sight: &str) -> bool {
    TALLY.lock().unwrap().counts.contains_key(sight)
}

pub fn require(sights: &[String]) {
    for sight in sights.iter().filter(|sight| !has_seen(sight)) {
        fault(format!("Never seen: {sight}"));
    }
}

pub fn report() -> ExitCode {
    let Tally { counts, faults, .. } = &*TALLY.lock().unwrap();
    let is_packet = |sight: &str| sight.split_once(' ').is_some_and(|(group, _)| PHASES.contains(&group));
    let (packets, contents): (Vec<_>, Vec<_>) = counts.iter().partition(|(sight, _)| is_packet(sight));
    for (sight, count) in contents.iter().chain(&packets) {
        println!("{count:>7}  {sight}");
    }
    let total: usize = packets.iter().map(|(_, count)| **count).sum();
    println!("\nRead {total} packets of {} kinds. Faults: {}", packets.len(), faults.len());
    for fault in faults {
        eprintln!("- {fault}");
    }
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
