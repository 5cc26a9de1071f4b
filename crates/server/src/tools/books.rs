//! `audit` and `backup`. They only read, and work while the server runs.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};
use keyfall_config::Report;
use keyfall_host::Hub;
use keyfall_store::{Audit, BackupError, Database, OpenError, Reader};

use super::count;
use super::files::refuse_errors;

pub(crate) fn audit(hub: &Hub) -> Result<()> {
    conclude(&reader(hub)?.audit()?, "The books add up")
}

/// Prints `sound` with the totals, or else the problems, and fails.
pub(super) fn conclude(audit: &Audit, sound: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    if audit.problems.is_empty() {
        let (accounts, entries) = (count(audit.accounts, "account"), count(audit.entries, "ledger line"));
        writeln!(out, "{sound}: {accounts}, {entries}.")?;
        return Ok(tell_of_legacy_keys(&mut out, audit)?);
    }
    // The verdict has to reach the exit status even if nobody reads the list.
    let _ = audit.problems.iter().try_for_each(|problem| writeln!(out, "{problem}"));
    let _ = tell_of_legacy_keys(&mut out, audit);
    bail!("the books do not add up: {}", count(audit.problems.len() as u64 + audit.unlisted, "problem"))
}

fn tell_of_legacy_keys(out: &mut impl Write, audit: &Audit) -> io::Result<()> {
    audit.legacy_keys.iter().try_for_each(|(crate_id, used)| {
        let keys = count(*used, "legacy key");
        writeln!(
            out,
            "{keys} used on {crate_id}. Keyfall did not issue those, so it cannot tell if they were copied."
        )
    })
}

pub(crate) fn backup(hub: &Hub, file: &Path) -> Result<()> {
    let database = hub.database().map_err(unloadable)?;
    database.back_up(file).map_err(|error| match error {
        BackupError::Open(error) => explain(*error, &database),
        error => error.into(),
    })?;
    Ok(writeln!(io::stdout(), "Wrote and verified {}", file.display())?)
}

pub(super) fn reader(hub: &Hub) -> Result<Reader> {
    let database = hub.database().map_err(unloadable)?;
    Reader::open(&database).map_err(|error| explain(error, &database))
}

pub(super) fn unloadable(report: Report) -> Error {
    refuse_errors(&report).err().unwrap_or_else(|| anyhow!("config/server.yml does not load"))
}

/// Names the database that is missing.
pub(super) fn explain(error: OpenError, database: &Database) -> Error {
    match error {
        OpenError::Missing => {
            anyhow!(
                "there is no database at {database}; the server makes it when it first runs, and `keyfall restore FILE` brings a lost one back"
            )
        }
        error => error.into(),
    }
}
