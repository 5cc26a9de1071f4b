//! Durable openings a second: committed in groups, against one transaction for each.

use std::io::{Seek, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use keyfall_store::{Database, Identity, Options, Reader, RequestId, Store};
use keyfall_testdb::Cluster;

use super::players::{Crate, Pace, Player, REELS};
use super::{median, millis, time};
use crate::run::Run;
use crate::table::Row;

const PLAYERS: usize = 2000;

/// The two ways take turns, so that both meet the same disk and equally full accounts.
const TURNS: u32 = 4;

const GAIN_MIN: f64 = 5.0;

pub(crate) fn openings(run: &Run) -> Result<Vec<Row>> {
    let folder = tempfile::tempdir_in(&run.scratch)?;
    let mut rows = vec![
        Row::new("The disk: writing 4 KB and syncing it", millis(sync_time(run, folder.path())?)),
        compare(run, "SQLite", &folder.path().join("keyfall.db").into(), 1)?,
    ];
    let Some(cluster) = Cluster::start("fsync = on") else {
        rows.push(Row::new("PostgreSQL", "Not measured, since it is not installed"));
        return Ok(rows);
    };
    for (name, stores) in [("PostgreSQL", 1), ("PostgreSQL, two stores together", 2)] {
        let database = cluster.database();
        rows.push(compare(run, name, &database.url().parse()?, stores)?);
    }
    Ok(rows)
}

/// What a commit cannot do without, and so all that a group can save.
fn sync_time(run: &Run, folder: &Path) -> Result<Duration> {
    let mut file = tempfile::tempfile_in(folder)?;
    let mut sync = || {
        file.rewind()?;
        file.write_all(&[1; 4096])?;
        Ok(file.sync_all()?)
    };
    Ok(median((0..run.scaled(500)).map(|_| time(&mut sync)).collect::<Result<_>>()?))
}

/// A store, and the players who are on its server.
struct Server {
    store: Store,
    players: Vec<Player>,
}

fn compare(run: &Run, name: &str, database: &Database, stores: usize) -> Result<Row> {
    let (emotes, each) = (Crate::new()?, run.scaled(PLAYERS) / stores);
    let start = |number: usize| {
        let store = Store::open(Options::new(database, Identity::Offline, format!("hub-{number}")))?;
        let players = (0..each).map(|family| Player::new(Player::tag(number * each + family), 0));
        let players = players.collect::<Result<Vec<_>>>()?;
        for player in &players {
            store.submit(RequestId::random(), emotes.login(player)?, drop)?;
        }
        store.flush();
        Ok(Server { store, players })
    };
    let servers = (0..stores).map(start).collect::<Result<Vec<_>>>()?;

    let (mut grouped, mut singly) = (Pace::default(), Pace::default());
    for _ in 0..TURNS {
        // A writer groups whatever waits, so with one request at a time each has a transaction of its own.
        for (total, at_once) in [(&mut grouped, each), (&mut singly, 1)] {
            total.took += time(|| {
                total.openings += rush(&servers, &emotes, at_once, run.seconds / TURNS)?;
                Ok(())
            })?;
        }
    }

    let audit = Reader::open(database)?.audit()?;
    ensure!(audit.problems.is_empty(), "the books do not add up: {:?}", audit.problems.first());
    let entries = each * stores + (grouped.openings + singly.openings) * (1 + usize::from(REELS));
    ensure!(audit.entries == entries as u64, "the ledger has {} entries, not {entries}", audit.entries);

    let (grouped, singly) = (grouped.a_second(), singly.a_second());
    let gain = grouped / singly;
    let measured = format!("{grouped:.0} in groups, {singly:.0} with a transaction each: {gain:.1} times");
    Ok(Row::new(format!("Durable openings a second: {name}"), measured).target("5 times", gain >= GAIN_MIN))
}

/// Rushes all servers at the same time, and counts the openings.
fn rush(servers: &[Server], emotes: &Crate, at_once: usize, length: Duration) -> Result<usize> {
    thread::scope(|scope| {
        let rushes: Vec<_> = servers
            .iter()
            .map(|Server { store, players }| {
                scope.spawn(move || emotes.rush(store, players.iter().cycle(), at_once, length))
            })
            .collect();
        rushes
            .into_iter()
            .map(|rush| Ok(rush.join().map_err(|_| anyhow!("a rush panicked"))??.openings))
            .sum()
    })
}
