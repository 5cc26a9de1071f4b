//! Imports another plugin's crates and keys, whichever plugin it is.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use keyfall_config::Report;
use keyfall_core::CrateId;
use keyfall_host::commands::Targets;
use keyfall_host::files::Folder;
use keyfall_host::{Hub, commands, items};
use keyfall_import::crates::{Balance, CanGive, CanRun, Converted, Import, Owner, Server};
use keyfall_keycrate::Crates;
use keyfall_keycrate::reports::percent;
use keyfall_store::{ImportKeys, OldBalance, OldOwner, OpenError, Reader, RequestId};

use super::count;
use super::crates_report::Outcome;
use super::files::refuse_errors;
use crate::cli::ImportCrates;

pub(super) const FOLDER: &str = "config/crates";
/// Those that ship with a label of their own, which would otherwise win over the hologram.
const LANGUAGES: [&str; 2] = ["en", "es"];
/// How far a loaded chance may be from the one worked out, as a part of it.
const TOLERANCE: f64 = 1e-9;

/// `source` marks each balance as imported, so another word would pay them all again.
pub(crate) fn import_crates(
    mut hub: Hub,
    source: &'static str,
    arguments: &ImportCrates,
    read: impl FnOnce(&Path, &Server, &CanRun<'_>) -> Result<Import, Report>,
) -> Result<()> {
    let &ImportCrates { ref path, ref target, dry_run } = arguments;
    let report = hub.load();
    if report.has_errors() {
        return refuse_errors(&report);
    }
    let existing = own_files(&hub);
    let target = target.as_deref().map(|name| find_target(&hub, name)).transpose()?;
    let server = Server {
        can_give: target.as_deref().and_then(|name| can_give(&hub, name)),
        target,
        stored: imported_before(&mut hub)?,
        ..describe(&hub, &existing)
    };
    eprintln!("Reading {}", path.display());
    let can_run = |command: &str| commands::plan(hub.world(), command).map(drop);
    let mut import = match read(path, &server, &can_run) {
        Ok(import) => import,
        Err(report) => return refuse_errors(&report).context("nothing was imported"),
    };
    let balances: Vec<_> = import.balances.drain(..).map(old_balance).collect();
    let mut new: Vec<_> = import.crates.iter_mut().filter(|it| !existing.contains_key(&it.id)).collect();
    eprintln!("Checking {}", count(new.len() as u64, "new crate"));
    try_out(&mut hub, &mut new)?;
    let files = new.iter().flat_map(|it| files_of(&hub, it)).collect::<Vec<_>>();

    // The store comes first, so that a running server refuses the import before any file is written.
    let request = ImportKeys { source, balances, dry_run };
    let is_missing = |database| matches!(Reader::open(database), Err(OpenError::Missing));
    let is_first_look = dry_run && hub.database().is_ok_and(is_missing);
    let store = (!request.balances.is_empty() && !is_first_look).then(|| hub.open_store()).transpose()?;
    for (file, text) in files.iter().filter(|_| !dry_run) {
        let written = hub.world().resource::<Folder>().write(file, text.as_bytes());
        written.or_else(|error| bail!("cannot write {file}: {error}"))?;
    }
    let keys = match store {
        Some(store) => {
            eprintln!("Going through {}", count(request.balances.len() as u64, "balance"));
            store
                .call(RequestId::random(), request)
                .or_else(|error| bail!("no keys were imported: {error}"))?
                .outcome
        }
        None => request.totals(),
    };

    let mut out = BufWriter::new(io::stdout().lock());
    Outcome { import: &import, existing: &existing, keys, dry_run }.print(&mut out, &hub)?;
    Ok(out.flush()?)
}

/// The crates whose keys an earlier import brought.
fn imported_before(hub: &mut Hub) -> Result<HashSet<CrateId>> {
    let Ok(database) = hub.database() else { bail!("config/server.yml names no usable database") };
    let reader = match Reader::open(database.clone()) {
        Ok(reader) => reader,
        Err(OpenError::Missing) => return Ok(HashSet::new()),
        // A reader does not upgrade the database of an earlier release.
        Err(_) => {
            drop(hub.open_store()?);
            Reader::open(database)?
        }
    };
    Ok(reader.imported_crates()?)
}

fn find_target(hub: &Hub, name: &str) -> Result<String> {
    let found = hub.world().resource::<Targets>().find(name).map(|_| name.to_lowercase());
    found.or_else(|why| bail!("--target: {why}; nothing was imported"))
}

fn can_give(hub: &Hub, target: &str) -> Option<Arc<CanGive>> {
    let target = hub.world().resource::<Targets>().get(target)?.clone();
    Some(Arc::new(move |picture| {
        items::from_picture(picture).map_or(Ok(()), |stack| target.give_items(&stack.item, 1).map(drop))
    }))
}

pub(super) fn file_of(id: &CrateId) -> String {
    format!("{FOLDER}/{id}.yml")
}

/// The path and the text of each file that a new crate needs. Messages that the owner has are kept.
fn files_of<'a>(hub: &Hub, converted: &'a Converted) -> Vec<(String, &'a str)> {
    let folder = hub.world().resource::<Folder>().path();
    let paths = LANGUAGES.map(|language| format!("messages/{language}/crates/{}.yml", converted.id));
    let messages = paths.into_iter().filter(|path| !folder.join(path).exists());
    let messages = messages.filter_map(|path| Some((path, converted.messages.as_deref()?)));
    let rejected = converted.rejected.as_deref().map(|text| (file_of(&converted.id) + ".rejected", text));
    // The crate's own file comes last, because a crate that has one is not converted again.
    messages.chain(rejected).chain([(file_of(&converted.id), converted.text.as_str())]).collect()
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
    Server {
        names: items::names(),
        reserved: of_plugins.chain(shipped).collect(),
        crates,
        ..Server::default()
    }
}

/// Loads the folder as if the new files were in it, and checks the odds that the server would roll.
fn try_out(hub: &mut Hub, new: &mut [&mut Converted]) -> Result<()> {
    // Some errors show only once others are gone.
    let report = loop {
        for converted in new.iter() {
            for (file, text) in files_of(hub, converted) {
                hub.world_mut().resource_mut::<Folder>().ship(&file, text.to_owned().into());
            }
        }
        let report = hub.load();
        if !set_aside(new, &report) {
            break report;
        }
    };
    refuse_errors(&report).context("the converted files would not load, so nothing was imported")?;
    for Converted { id, odds, .. } in new.iter().map(|it| &**it).filter(|it| it.rejected.is_none()) {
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

/// Closes each crate whose own file has an error. Returns whether there was one.
fn set_aside(new: &mut [&mut Converted], report: &Report) -> bool {
    let errors: Vec<_> =
        report.diagnostics().iter().filter(|it| it.is_error()).map(|it| it.to_string()).collect();
    let mut found = false;
    for converted in new.iter_mut().filter(|it| it.rejected.is_none()) {
        let place = file_of(&converted.id) + ":";
        let own: Vec<_> = errors.iter().filter(|error| error.starts_with(&place)).cloned().collect();
        if !own.is_empty() {
            converted.set_aside(&own);
            found = true;
        }
    }
    found
}

pub(super) fn loaded_chance(hub: &Hub, id: &CrateId, reward: &str) -> Option<f64> {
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
