//! One account with a million events: what reading its history does to a store's gives.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use keyfall_store::{Actor, Bookmark, Gift, Give, History, HistoryPage, Reader, RequestId, Store};
use rusqlite::Connection;

use super::players::{Crate, Player};
use super::{fill, median, slowest, summary, time};
use crate::run::Run;
use crate::table::Row;

const EVENTS: usize = 1_000_000;
const TICK: Duration = Duration::from_millis(50);

/// A player's command reads this many pages at most, from the newest event or from where their last one stopped.
const REACH: u32 = 100;

/// The last page that staff can name.
const PAGES_MAX: u32 = 10_000;

/// A store's gives come one by one, and each is to meet a read that is under way.
const GIVE_PAUSE: Duration = Duration::from_millis(5);

pub(crate) fn history(run: &Run) -> Result<Vec<Row>> {
    let (folder, events) = (tempfile::tempdir_in(&run.scratch)?, run.scaled(EVENTS));
    let (file, emotes) = (folder.path().join("keyfall.db"), Crate::new()?);
    let (reader, buyer) = (Player::new(1, 0)?, Player::new(1, 1)?);
    let store = fill::open(&file)?;
    for player in [&reader, &buyer] {
        store.call(RequestId::random(), emotes.login(player)?)?;
    }
    store.close();
    add_events(&file, &reader, events)?;

    let store = fill::open(&file)?;
    let shop = Shop { store: &store, emotes: &emotes, buyer: &buyer, length: run.seconds };
    let quiet = shop.sell()?;
    let usual = median(quiet.clone());
    let mut rows = vec![Row::new(format!("A give beside an account with {events} events"), summary(&quiet))];

    let page = |from, page| -> Result<HistoryPage> {
        let found = store
            .call(RequestId::random(), History { player: reader.name.clone().into(), from, page })?
            .outcome;
        found.context("the account has no history")
    };
    let last_page = PAGES_MAX.min((events / 10) as u32) - 1;
    for (who, pages_passed, goes_on) in
        [("a player reads every page", REACH - 1, true), ("staff read the furthest page", last_page, false)]
    {
        let mut from: Option<Bookmark> = None;
        let (gives, reads) = shop.sell_during(|| {
            let found = page(from, pages_passed)?;
            ensure!(!found.items.is_empty() || from.is_some(), "a page is empty");
            from = found.next.filter(|_| goes_on);
            Ok(())
        })?;
        let delay = slowest(&gives).saturating_sub(usual);
        rows.push(
            Row::new(format!("The same while {who}"), summary(&gives))
                .target("No give is a tick later than the usual one", delay <= TICK),
        );
        rows.push(Row::new("Those reads", summary(&reads)));
    }
    store.close();
    let problems = Reader::open(&file)?.audit()?.problems;
    ensure!(problems.is_empty(), "the audit found: {problems:?}");
    Ok(rows)
}

/// Each is a give of one key, in a request of its own.
fn add_events(file: &Path, player: &Player, events: usize) -> Result<()> {
    let (db, params) = (Connection::open(file)?, (player.uuid.to_string(), events as i64));
    db.execute(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?2)
         INSERT INTO ledger (at, server_id, request_id, actor, reason, kind, scope, target, amount)
         SELECT n, 'hub', 'request-' || n, 'console', 'give', 'key', 'emotes', ?1, 1 FROM numbers",
        params.clone(),
    )?;
    db.execute("UPDATE balances SET amount = amount + ?2 WHERE holder = ?1", params)?;
    Ok(())
}

struct Shop<'a> {
    store: &'a Store,
    emotes: &'a Crate,
    buyer: &'a Player,
    length: Duration,
}

impl Shop<'_> {
    /// Times gives with a ref, each until its commit is answered.
    fn sell(&self) -> Result<Vec<Duration>> {
        let (started, mut times) = (Instant::now(), Vec::new());
        while started.elapsed() < self.length {
            let give = Give {
                player: self.buyer.name.clone().into(),
                gift: Gift::Keys { crate_id: self.emotes.id.clone(), amount: 1.into() },
                reference: Some(RequestId::random().to_string().parse()?),
                actor: Actor::Rcon,
            };
            times.push(time(|| Ok(self.store.call(RequestId::random(), give).map(drop)?))?);
            thread::sleep(GIVE_PAUSE);
        }
        Ok(times)
    }

    /// Times gives, and `read`, which another thread repeats without a pause.
    fn sell_during(
        &self,
        mut read: impl FnMut() -> Result<()> + Send,
    ) -> Result<(Vec<Duration>, Vec<Duration>)> {
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            let reading = scope.spawn(|| {
                let mut times = vec![time(&mut read)?];
                while !is_over.load(Ordering::Relaxed) {
                    times.push(time(&mut read)?);
                }
                anyhow::Ok(times)
            });
            let gives = self.sell();
            is_over.store(true, Ordering::Relaxed);
            Ok((gives?, reading.join().map_err(|_| anyhow!("the reader panicked"))??))
        })
    }
}
