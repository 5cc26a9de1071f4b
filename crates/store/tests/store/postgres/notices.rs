//! What one server hears of another.

use std::sync::mpsc;
use std::thread;

use keyfall_core::Rules;
use keyfall_store::{Changes, Open, RequestId, Store};
use keyfall_testdb::Cluster;

use super::{PATIENCE, network, wait_until};
use crate::books::*;
use crate::resets::reset;

/// Each call of the result waits for the next news.
fn listen(store: &Store) -> impl Fn() -> Changes + use<> {
    let (tell, told) = mpsc::channel();
    store.on_change(move |changes| drop(tell.send(changes.clone())));
    move || told.recv_timeout(PATIENCE).unwrap()
}

fn only_steve() -> Changes {
    Changes::Only { accounts: [STEVE].into(), limits: [].into() }
}

#[test]
fn a_server_hears_of_the_others_gives_limited_wins_and_resets_and_not_of_its_own() {
    let Some(cluster) = Cluster::shared() else { return };
    let (books, other) = network(cluster);
    let next = listen(&books.store);
    books.run(give("Alex", 1));
    other.call(RequestId::random(), give("Steve", 1)).unwrap();
    assert_eq!(next(), only_steve());

    let mut rules = Rules::default();
    rules.server_limits.insert("bow".parse().unwrap(), 1);
    other.call(RequestId::random(), Open { rules: rules.into(), ..open(STEVE, &["bow"], 1, 0) }).unwrap();
    assert_eq!(next(), Changes::Only { accounts: [STEVE].into(), limits: [emotes()].into() });

    other.call(RequestId::random(), reset(None)).unwrap();
    assert_eq!(next(), Changes::Everything);
}

#[test]
fn anything_may_have_changed_while_either_connection_was_lost() {
    let Some(cluster) = Cluster::shared() else { return };
    let books = Books::on(Some(cluster.database()));
    books.run(login(STEVE, "Steve", 0));
    let (next, name) = (listen(&books.store), books.postgres.as_ref().unwrap().name());
    let cut = |which: &str| {
        cluster.administer(&format!(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
             WHERE datname = '{name}' AND pid {which} (SELECT pid FROM pg_locks WHERE locktype = 'advisory')"
        ));
    };
    let admit = |admits| cluster.administer(&format!("ALTER DATABASE {name} ALLOW_CONNECTIONS {admits}"));

    // The listener is the connection that holds no lock.
    cut("NOT IN");
    assert_eq!(next(), Changes::Everything);

    admit(false);
    cut("IN");
    wait_until(|| !books.store.is_healthy());
    admit(true);
    assert_eq!(next(), Changes::Everything);

    books.other_server().call(RequestId::random(), give("Steve", 1)).unwrap();
    assert_eq!(next(), only_steve());
}

#[test]
fn a_commit_waits_for_its_turn_to_notify() {
    let settings = "synchronous_standby_names = 'absent'\nsynchronous_commit = local";
    let Some(cluster) = Cluster::start(settings) else { return };
    let books = Books::on(Some(cluster.database()));
    books.run(login(ALEX, "Alex", 0));
    let postgres = books.postgres.as_ref().unwrap();
    let finds = |query| !postgres.query(query).unwrap().is_empty();
    thread::scope(|scope| {
        // This commit keeps the turn while it waits for a standby that never comes.
        scope.spawn(|| postgres.query("SET synchronous_commit = on; CREATE TABLE slow (); NOTIFY slow"));
        wait_until(|| finds("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'SyncRep'"));
        let giving = scope.spawn(|| books.run(give("Alex", 1)));
        let has_waited = "SELECT 1 FROM pg_locks WHERE waitstart < now() - interval '300 ms'";
        wait_until(|| giving.is_finished() || finds(has_waited));
        cluster
            .administer("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
    });
    assert_eq!(books.keys("Alex"), 1);
}
