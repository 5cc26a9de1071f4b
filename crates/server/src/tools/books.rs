//! `account`, `audit` and `backup`. They only read, and work while the server runs.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};
use keyfall_config::Report;
use keyfall_core::{CrateAccount, Currency, Money};
use keyfall_host::Hub;
use keyfall_keycrate::Crates;
use keyfall_store::{Audit, BackupError, Database, OpenError, Reader};
use serde_json::json;

use super::count;
use super::files::refuse_errors;

pub(crate) fn account(mut hub: Hub, player: &str, json: bool) -> Result<()> {
    let reader = reader(&hub)?;
    let Some(account) = reader.account(player)? else {
        let held = reader
            .held(player)?
            .into_iter()
            .map(|(id, held)| format!("; held for that name in {id}: {}", summary(&held)));
        bail!("{player} has never joined{}", held.collect::<String>());
    };
    // A mistake in some menu must not hide an account, so a failed load only costs the empty crates.
    hub.load();
    let configured = hub.world().get_resource::<Crates>().into_iter().flat_map(Crates::iter);
    let mut crates: BTreeMap<_, _> =
        configured.map(|listed| (listed.id().clone(), CrateAccount::default())).collect();
    crates.extend(account.crates);
    // Any other currency is listed once the player holds some.
    let mut balances = BTreeMap::from([(Currency::default(), Money::ZERO)]);
    balances.extend(account.balances);

    let mut out = io::stdout().lock();
    if json {
        let entry = |held: &CrateAccount| json!({ "keys": held.keys, "unlocked": held.unlocked });
        let crates: BTreeMap<_, _> = crates.iter().map(|(id, held)| (id.as_str(), entry(held))).collect();
        let balances: BTreeMap<_, _> =
            balances.iter().map(|(id, held)| (id.as_str(), held.to_string())).collect();
        let (name, uuid) = (account.name, account.uuid);
        let account = json!({ "name": name, "uuid": uuid, "crates": crates, "balances": balances, "pending": account.pending });
        return Ok(writeln!(out, "{account}")?);
    }
    writeln!(out, "{} ({}){}", account.name, account.uuid, if account.op { ", operator" } else { "" })?;
    crates.iter().try_for_each(|(id, held)| writeln!(out, "{id}: {}", summary(held)))?;
    let money: Vec<String> = balances.iter().map(|(id, held)| format!("{held} {id}")).collect();
    writeln!(out, "money: {}", money.join(", "))?;
    Ok(writeln!(out, "deliveries waiting: {}", account.pending)?)
}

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

fn summary(held: &CrateAccount) -> String {
    let unlocked: Vec<&str> = held.unlocked.iter().map(|id| id.as_str()).collect();
    let list = if unlocked.is_empty() { String::new() } else { format!(" ({})", unlocked.join(", ")) };
    format!("{}, {}{list}", count(held.keys.get(), "key"), count(unlocked.len() as u64, "unlock"))
}
