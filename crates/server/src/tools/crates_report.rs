//! What an import of crates prints: first what needs the owner's hand, then each crate, then the totals.

use std::collections::HashMap;
use std::io::{self, Write};

use keyfall_core::CrateId;
use keyfall_host::Hub;
use keyfall_import::crates::{Converted, Import};
use keyfall_keycrate::reports::percent;
use keyfall_store::ImportedKeys;

use super::count;
use super::crates::{file_of, loaded_chance};

pub(super) struct Outcome<'a> {
    pub(super) import: &'a Import,
    /// The crate files that were there before.
    pub(super) existing: &'a HashMap<CrateId, String>,
    pub(super) keys: ImportedKeys,
    pub(super) dry_run: bool,
}

impl Outcome<'_> {
    pub(super) fn print(&self, out: &mut impl Write, hub: &Hub) -> io::Result<()> {
        let of_crates =
            self.written().flat_map(|it| it.to_do.iter().map(|line| format!("{}: {line}", it.id)));
        print_list(
            out,
            "Needs your hand",
            &self.import.to_do.iter().cloned().chain(of_crates).collect::<Vec<_>>(),
        )?;
        for converted in &self.import.crates {
            let (id, source, kept) = (&converted.id, &converted.source, self.existing.get(&converted.id));
            match kept {
                Some(file) => writeln!(out, "Kept {file}, which exists; its keys are those of {source}.")?,
                None if self.dry_run => writeln!(out, "Would write {} from {source}.", file_of(id))?,
                None => writeln!(out, "Wrote {} from {source}.", file_of(id))?,
            }
            self.print_odds(out, hub, converted)?;
            match kept {
                Some(_) => print_list(out, "A fresh import would leave out or change", &converted.notes)?,
                None => print_list(out, "Left out or changed", &converted.notes[converted.to_do.len()..])?,
            }
        }
        print_list(out, "Apart from the crates", &self.import.notes)?;
        self.print_totals(out)
    }

    fn written(&self) -> impl Iterator<Item = &Converted> {
        self.import.crates.iter().filter(|it| !self.existing.contains_key(&it.id))
    }

    /// The second column is what the server loaded, so for a file that was kept it shows the owner's edits.
    fn print_odds(&self, out: &mut impl Write, hub: &Hub, converted: &Converted) -> io::Result<()> {
        let width =
            converted.odds.iter().map(|odds| odds.reward.as_str().chars().count()).fold(6, usize::max);
        let plugin = self.import.plugin;
        writeln!(out, "\n  {:width$}  {plugin} {:>11}  Name", "Reward", "Keyfall")?;
        for odds in &converted.odds {
            let new = loaded_chance(hub, &converted.id, odds.reward.as_str()).map_or("-".to_owned(), percent);
            let old = format!("{:>1$}", percent(odds.old), plugin.len());
            writeln!(out, "  {:width$}  {old} {new:>11}  {}", odds.reward, odds.name)?;
        }
        writeln!(out)
    }

    fn print_totals(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "{} {} and {}: {} and {}. Balances imported before, and skipped: {}.",
            if self.dry_run { "Would import" } else { "Imported" },
            count(self.written().count() as u64, "crate"),
            count(self.keys.balances, "balance"),
            count(self.keys.keys, "key"),
            count(self.keys.key_items, "key item"),
            self.keys.already
        )?;
        let closed: Vec<_> = self.written().filter(|it| !it.enabled).map(|it| it.id.as_str()).collect();
        if !closed.is_empty() {
            writeln!(out, "Closed, for the reasons at the top: {}.", closed.join(", "))?;
            writeln!(out, "To convert a crate again, such as with --target, delete its file first.")?;
        }
        Ok(())
    }
}

fn print_list(out: &mut impl Write, heading: &str, lines: &[String]) -> io::Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    writeln!(out, "{heading}:")?;
    lines.iter().try_for_each(|line| writeln!(out, "  - {line}"))?;
    writeln!(out)
}
