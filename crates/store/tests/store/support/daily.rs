use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use keyfall_store::support::DailySums;
use keyfall_store::{AuditStep, FinishCommand, Reader, StartCommands, Vote};
use keyfall_testdb::Cluster;

use super::lifetime::lifetime;
use crate::books::*;
use crate::votes::vote;

/// Reads at most `step` entries at a time.
fn catch_up(sums: &mut DailySums, reader: &Reader, step: i64) {
    let end = reader.settled_end().unwrap();
    while sums.read_to() < end {
        sums.add(reader.stretch(sums.zone(), sums.read_to(), end.min(sums.read_to() + step)).unwrap());
    }
}

#[test]
fn sums_that_follow_the_ledger_piece_by_piece_agree_with_sales_and_stats() {
    let books = lifetime();
    let (reader, mut sums) = (books.reader(), DailySums::new(TimeZone::UTC));
    for step in [3, 1000] {
        catch_up(&mut sums, &reader, step);
        assert_eq!(sums.sales(None), reader.sales(&TimeZone::UTC, None).unwrap());
        assert_eq!(sums.draws(&emotes(), None), reader.draws(&emotes(), 0).unwrap());
        assert!(!sums.draws(&emotes(), None).is_empty());
        books.run(give("Steve", 3));
        books.opened(open(STEVE, &["wave"], 3, 1));
    }
}

#[test]
fn a_player_counts_once_on_each_day_of_the_time_zone_even_if_a_clock_is_behind() {
    let books = Books::with_alex(100);
    books.run(login(STEVE, "Steve", 100));
    // In Kathmandu, a day begins at 18:15 UTC.
    for (time, player, count) in [
        ("01T12:00", ALEX, 1),
        ("01T18:10", STEVE, 2),
        ("01T18:20", ALEX, 4),
        ("01T18:14", ALEX, 1),
        ("02T10:00", ALEX, 3),
    ] {
        let time: Timestamp = format!("2030-03-{time}Z").parse().unwrap();
        books.clock.set_ahead(time.as_millisecond() - Timestamp::now().as_millisecond());
        books.opened(open(player, &["wave"], count, 0));
    }
    let zone = TimeZone::fixed(Offset::from_seconds((5 * 60 + 45) * 60).unwrap());
    let mut sums = DailySums::new(zone.clone());
    catch_up(&mut sums, &books.reader(), 2);

    let days = sums.activity(None).map(|(day, it)| (day.day(), it.openings["emotes"], it.players));
    assert_eq!(days.collect::<Vec<_>>(), [(1, 4, 2), (2, 7, 1)]);
    let since = Some("2030-03-02".parse().unwrap());
    assert_eq!(sums.activity(since).count(), 1);
    assert_eq!(sums.draws(&emotes(), since)["wave"], 7);
    assert_eq!(sums.sales(since), books.reader().sales(&zone, since).unwrap());
}

#[test]
fn an_entry_that_another_server_commits_late_is_not_missed() {
    let Some(cluster) = Cluster::shared() else { return };
    let books = Books::on(Some(cluster.database()));
    books.run(login(ALEX, "Alex", 1));
    let (postgres, reader) = (books.postgres.as_ref().unwrap(), books.reader());
    let slow_writer = format!(
        "SELECT pg_advisory_xact_lock_shared({});
         INSERT INTO ledger (at, server_id, request_id, actor, reason, kind, scope, target, amount)
         VALUES (1, 'other', 'late', 'console', 'give', 'key', 'emotes', '{ALEX}', 10);
         SELECT pg_sleep(2)",
        0x4B45_5946_0000_0001_i64
    );
    let last_id = || books.select("SELECT last_value FROM ledger_id_seq");
    let (before, mut sums) = (last_id(), DailySums::new(TimeZone::UTC));
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| postgres.query(&slow_writer).unwrap());
        while last_id() == before && !writer.is_finished() {}
        books.run(give("Alex", 100));
        catch_up(&mut sums, &reader, 1000);
    });
    assert_eq!(sums.sales(None).totals["emotes"].given, 111);
}

#[test]
fn failed_deliveries_are_all_counted_and_the_newest_are_listed() {
    let books = Books::with_alex(0);
    books.run(Vote { commands: (0..4).map(|n| format!("say {n}")).collect(), ..vote("Alex") });
    for (id, _) in books.run(StartCommands { player: ALEX }).into_iter().take(3) {
        books.run(FinishCommand { id, failure: Some("no".into()) });
    }
    let (count, newest) = books.reader().failed_deliveries(2).unwrap();
    let commands: Vec<_> = newest.iter().filter_map(|it| it.command.as_deref()).collect();
    assert_eq!((count, commands), (3, vec!["say 2", "say 1"]));
}

#[test]
fn an_audit_tells_of_every_step_in_order() {
    let mut steps = Vec::new();
    Books::with_alex(1).reader().audit_with(|step| steps.push(step.done)).unwrap();
    assert_eq!(steps, Vec::from_iter(0..AuditStep::COUNT));
}
