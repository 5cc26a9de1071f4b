//! `import crazycrates`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use keyfall_core::CrateId;
use keyfall_host::files::Folder;
use keyfall_host::{Hub, commands, items};
use keyfall_import::crazycrates::{Balance, Converted, Owner, Server};
use keyfall_keycrate::Crates;
use keyfall_keycrate::reports::percent;
use keyfall_store::{ImportKeys, ImportedKeys, OldBalance, OldOwner, OpenError, Reader, RequestId};

use super::count;
use super::files::refuse_errors;

const FOLDER: &str = "config/crates";
/// How far a loaded chance may be from the one worked out, as a part of it.
const TOLERANCE: f64 = 1e-9;

pub(crate) fn import_crazycrates(mut hub: Hub, path: &Path, dry_run: bool) -> Result<()> {
    let report = hub.load();
    if report.has_errors() {
        return refuse_errors(&report);
    }
    let existing = own_files(&hub);
    let can_run = |command: &str| commands::plan(hub.world(), command).map(drop);
    let import = match keyfall_import::crazycrates::read(path, &describe(&hub, &existing), &can_run) {
        Ok(import) => import,
        Err(report) => return refuse_errors(&report).context("nothing was imported"),
    };
    let new: Vec<_> = import.crates.iter().filter(|it| !existing.contains_key(&it.id)).collect();
    try_out(&mut hub, &new)?;

    // The store comes first, so that a running server refuses the import before any file is written.
    let balances = import.balances.into_iter().map(old_balance).collect();
    let request = ImportKeys { source: "crazycrates", balances, dry_run };
    let is_missing = |database| matches!(Reader::open(database), Err(OpenError::Missing));
    let is_first_look = dry_run && hub.database().is_ok_and(is_missing);
    let store = (!request.balances.is_empty() && !is_first_look).then(|| hub.open_store()).transpose()?;
    for converted in new.iter().filter(|_| !dry_run) {
        let (folder, file) = (hub.world().resource::<Folder>(), file_of(&converted.id));
        folder
            .write(&file, converted.text.as_bytes())
            .or_else(|error| bail!("cannot write {file}: {error}"))?;
    }
    let keys = match store {
        Some(store) => {
            store
                .call(RequestId::random(), request)
                .or_else(|error| bail!("no keys were imported: {error}"))?
                .outcome
        }
        None => request.totals(),
    };

    let out = &mut io::stdout().lock();
    for converted in &import.crates {
        let (id, source) = (&converted.id, &converted.source);
        match existing.get(id) {
            Some(file) => writeln!(out, "Kept {file}, which exists; its keys are those of {source}.")?,
            None if dry_run => writeln!(out, "Would write {} from {source}.", file_of(id))?,
            None => writeln!(out, "Wrote {} from {source}.", file_of(id))?,
        }
        print_odds(out, &hub, converted)?;
        print_notes(
            out,
            if existing.contains_key(id) {
                "A fresh import would leave out or change"
            } else {
                "Left out or changed"
            },
            &converted.notes,
        )?;
    }
    print_notes(out, "Apart from the crates", &import.notes)?;
    Ok(print_totals(out, &new, keys, dry_run)?)
}

fn file_of(id: &CrateId) -> String {
    format!("{FOLDER}/{id}.yml")
}

/// The path of each crate file on disk, however its name is spelled.
fn own_files(hub: &Hub) -> HashMap<CrateId, String> {
    let entries = fs::read_dir(hub.world().resource::<Folder>().path().join(FOLDER)).into_iter().flatten();
    let read = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let lower = name.to_ascii_lowercase();
        let stem = lower.strip_suffix(".yml").or(lower.strip_suffix(".yaml"))?;
        Some((stem.parse().ok()?, format!("{FOLDER}/{name}")))
    };
    entries.flatten().filter_map(read).collect()
}

fn describe(hub: &Hub, existing: &HashMap<CrateId, String>) -> Server {
    let loaded = hub.world().get_resource::<Crates>().into_iter().flat_map(Crates::iter);
    let crates: HashSet<_> = loaded.map(|known| known.id().clone()).collect();
    let of_plugins = crates.iter().filter(|id| !existing.contains_key(*id)).cloned();
    // A deleted crate keeps its id, or a second import would pay the same keys under another.
    let shipped = (hub.world().resource::<Folder>().shipped_paths())
        .filter_map(|path| path.strip_prefix(FOLDER)?.strip_prefix('/')?.strip_suffix(".yml")?.parse().ok());
    Server { names: items::names(), reserved: of_plugins.chain(shipped).collect(), crates }
}

/// Loads the folder as if the new files were in it, and checks the odds that the server would roll.
fn try_out(hub: &mut Hub, new: &[&Converted]) -> Result<()> {
    for converted in new {
        let mut folder = hub.world_mut().resource_mut::<Folder>();
        folder.ship(&file_of(&converted.id), converted.text.clone().into());
    }
    super::load(hub).context("the converted files would not load, so nothing was imported")?;
    for Converted { id, odds, .. } in new {
        for odds in odds {
            let loaded = loaded_chance(hub, id, odds.reward.as_str());
            ensure!(
                loaded.is_some_and(|chance| (chance - odds.new).abs() <= odds.new * TOLERANCE),
                "this server would not draw \"{}\" of {} at {}, so nothing was imported",
                odds.reward,
                file_of(id),
                percent(odds.new)
            );
        }
    }
    Ok(())
}

fn loaded_chance(hub: &Hub, id: &CrateId, reward: &str) -> Option<f64> {
    let pool = hub.world().get_resource::<Crates>()?.get(id.as_str())?.pool();
    Some(pool.probability(pool.index_of(reward)?))
}

fn old_balance(Balance { owner, crate_id, keys, key_items, .. }: Balance) -> OldBalance {
    let owner = match owner {
        Owner::Uuid(uuid) => OldOwner::Uuid(uuid),
        Owner::Name(name) => OldOwner::Name(name),
    };
    OldBalance { owner, crate_id, keys, key_items }
}

/// The second column is what the server loaded, so for a file that was kept it shows the owner's edits.
fn print_odds(out: &mut impl Write, hub: &Hub, converted: &Converted) -> io::Result<()> {
    let width = converted.odds.iter().map(|odds| odds.reward.as_str().chars().count()).fold(6, usize::max);
    writeln!(out, "\n  {:width$}  {:>11} {:>11}  Name", "Reward", "CrazyCrates", "Keyfall")?;
    for odds in &converted.odds {
        let new = loaded_chance(hub, &converted.id, odds.reward.as_str()).map_or("-".to_owned(), percent);
        writeln!(out, "  {:width$}  {:>11} {new:>11}  {}", odds.reward, percent(odds.old), odds.name)?;
    }
    writeln!(out)
}

fn print_notes(out: &mut impl Write, heading: &str, notes: &[String]) -> io::Result<()> {
    if notes.is_empty() {
        return Ok(());
    }
    writeln!(out, "{heading}:")?;
    notes.iter().try_for_each(|note| writeln!(out, "  - {note}"))?;
    writeln!(out)
}

fn print_totals(
    out: &mut impl Write,
    new: &[&Converted],
    keys: ImportedKeys,
    dry_run: bool,
) -> io::Result<()> {
    writeln!(
        out,
        "{} {} and {}: {} and {}. Balances imported before, and skipped: {}.",
        if dry_run { "Would import" } else { "Imported" },
        count(new.len() as u64, "crate"),
        count(keys.balances, "balance"),
        count(keys.keys, "key"),
        count(keys.key_items, "key item"),
        keys.already
    )?;
    let closed: Vec<_> = new.iter().filter(|it| !it.enabled).map(|it| it.id.as_str()).collect();
    if !closed.is_empty() {
        writeln!(out, "Closed, because a prize is NOT PAID in full: {}.", closed.join(", "))?;
    }
    Ok(())
}
