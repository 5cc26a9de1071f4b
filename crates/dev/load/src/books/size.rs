//! A million accounts and ten million ledger entries, against a tenth of that.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use keyfall_store::{History, RequestId, Store};
use tempfile::TempDir;

use super::fill::{self, FAMILY};
use super::players::{Crate, Player, REELS, expect_prizes};
use super::{median, millis, time, tool};
use crate::run::Run;
use crate::table::Row;

const ACCOUNTS: usize = 1_000_000;

/// How often each kind of request is timed, for another player each time.
const SAMPLES: usize = 2000;

const REQUEST_GROWTH_MAX: f64 = 1.5;

/// Ten times the work, and half as much again for deeper trees and longer sorts.
const TOOL_GROWTH_MAX: f64 = 15.0;
const TOOL_MEGABYTES_MAX: f64 = 100.0;

pub(crate) fn size(run: &Run) -> Result<Vec<Row>> {
    let accounts = run.scaled(ACCOUNTS);
    let books = [Books::new(run, accounts)?, Books::new(run, accounts / 10)?];
    let [big, small] = &books;
    let mut rows = vec![Row::new(
        format!("{accounts} accounts and {} ledger entries, against a tenth", accounts * 10),
        format!("{} MB against {} MB", big.megabytes()?, small.megabytes()?),
    )];
    // The tools go first, since requests would add as much to the small books as to the big.
    rows.push(compare_tool(run, &books, &["audit"])?);
    rows.push(compare_tool(run, &books, &["backup", "backup.db"])?);
    for Books { folder, file, .. } in &books {
        fs::remove_file(folder.path().join("backup.db"))?;
        // Requests are timed with both files in the system's cache, which the backup may have pushed them out of.
        io::copy(&mut File::open(file)?, &mut io::sink())?;
    }

    let (emotes, stores) = (Crate::new()?, [fill::open(&big.file)?, fill::open(&small.file)?]);
    let mut requests = Requests { books: &books, stores, samples: run.scaled(SAMPLES), turn: 0 };
    rows.push(requests.compare("a login", |store, player| {
        let login = store.call(RequestId::random(), emotes.login(player)?)?.outcome;
        ensure!(!login.first, "{} had no account", player.name);
        Ok(())
    })?);
    rows.push(requests.compare("a page of `history`", |store, player| {
        let page = store
            .call(RequestId::random(), History { player: player.name.clone().into(), from: None, page: 0 })?
            .outcome;
        ensure!(page.is_some_and(|page| page.items.len() == 4), "the history of {} is wrong", player.name);
        Ok(())
    })?);
    rows.push(requests.compare("an opening", |store, player| {
        expect_prizes(store.call(RequestId::random(), emotes.open(player, REELS))?.outcome)
    })?);
    Ok(rows)
}

/// A server folder with full books, which goes when this does.
struct Books {
    folder: TempDir,
    file: PathBuf,
    families: usize,
}

impl Books {
    fn new(run: &Run, accounts: usize) -> Result<Self> {
        let (folder, families) = (tempfile::tempdir_in(&run.scratch)?, accounts / FAMILY);
        let file = folder.path().join("data/keyfall.db");
        tool::keyfall(run, folder.path(), &["init"])?;
        fill::fill(&file, families)?;
        Ok(Self { folder, file, families })
    }

    fn megabytes(&self) -> Result<u64> {
        Ok(self.file.metadata()?.len() >> 20)
    }
}

fn compare_tool(run: &Run, books: &[Books; 2], args: &[&str]) -> Result<Row> {
    let [big, small] = books.each_ref().map(|books| tool::keyfall(run, books.folder.path(), args));
    let (big, small) = (big?, small?);
    let growth = big.took.div_duration_f64(small.took);
    let [big_text, small_text] =
        [&big, &small].map(|cost| format!("{:.1} s in {:.0} MB", cost.took.as_secs_f64(), cost.megabytes));
    let is_met = growth <= TOOL_GROWTH_MAX && big.megabytes < TOOL_MEGABYTES_MAX;
    let what = format!("Big books: `{}`", args.first().unwrap_or(&""));
    Ok(Row::new(what, format!("{big_text} against {small_text}: {growth:.1} times as long"))
        .target("Linear (15 times at most), under 100 MB", is_met))
}

/// Times requests one by one, commit included, in the big and the small books by turns.
struct Requests<'a> {
    books: &'a [Books; 2],
    stores: [Store; 2],
    samples: usize,
    turn: usize,
}

impl Requests<'_> {
    fn compare(&mut self, what: &str, request: impl Fn(&Store, &Player) -> Result<()>) -> Result<Row> {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..self.samples {
            self.turn += 1;
            for ((books, store), times) in self.books.iter().zip(&self.stores).zip(&mut times) {
                let player = fill::player(books.families, self.turn)?;
                times.push(time(|| request(store, &player))?);
            }
        }
        let [big, small] = times.map(median);
        Ok(Row::new(format!("Big books: {what}"), format!("{} against {}", millis(big), millis(small)))
            .target("The same (1.5 times at most)", big.div_duration_f64(small) <= REQUEST_GROWTH_MAX))
    }
}
