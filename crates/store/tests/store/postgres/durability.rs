//! What was answered is kept.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use keyfall_store::{Refresh, RequestId, Store, StoreError};
use keyfall_testdb::Cluster;

use super::{PATIENCE, network, wait_until};
use crate::books::*;

/// How long a request waits for a lock or a silent database before it may be refused.
const WAIT: Duration = Duration::from_secs(3);

const PAID_BEFORE_THE_CRASH: usize = 70;

#[test]
fn commits_are_synchronous_even_if_the_database_says_otherwise() {
    let Some(cluster) = Cluster::shared() else { return };
    let postgres = cluster.database();
    cluster.administer(&format!("ALTER DATABASE {} SET synchronous_commit = off", postgres.name()));
    let books = Books::on(Some(postgres));
    assert_eq!(books.select("SHOW synchronous_commit"), ["off"]);
    books.edit(
        "CREATE TABLE seen (setting TEXT);
         CREATE FUNCTION look() RETURNS trigger LANGUAGE plpgsql
         AS $$ BEGIN INSERT INTO seen VALUES (current_setting('synchronous_commit')); RETURN NULL; END $$;
         CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON ledger INITIALLY DEFERRED
         FOR EACH ROW EXECUTE FUNCTION look()",
    );
    books.run(give("Alex", 1));
    books.edit(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
         WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()",
    );
    wait_until(|| books.store.call(RequestId::random(), give("Alex", 1)).is_ok());
    assert_eq!(books.select("SELECT setting FROM seen"), ["on", "on"]);
}

#[test]
fn a_crash_of_postgresql_under_load_loses_nothing_that_was_answered() {
    let Some(cluster) = Cluster::start("") else { return };
    let (books, other) = network(&cluster);
    let (answer, answers) = mpsc::channel();
    // Opposite orders, which would deadlock if a group waited for its locks.
    let gives = [(&books.store, "Alex"), (&books.store, "Steve"), (&other, "Steve"), (&other, "Alex")];
    let mut gives = gives.into_iter().cycle();
    let mut submit = || {
        let (store, name) = gives.next().unwrap();
        wait_until(|| {
            let (answer, submitted) = (answer.clone(), Instant::now());
            let done = move |result: Result<_, _>| drop(answer.send((result.map(drop), submitted.elapsed())));
            store.submit(RequestId::random(), give(name, 1), done).is_ok()
        });
    };
    (0..400).for_each(|_| submit());
    let (started, mut paid) = (Instant::now(), 0);
    while paid < PAID_BEFORE_THE_CRASH {
        match answers.recv_timeout(PATIENCE).unwrap() {
            (Ok(()), _) => paid += 1,
            // A slow machine can use up the wait. The sum at the end shows that such a request wrote nothing.
            (Err(StoreError::Locked), waited) if waited >= WAIT && started.elapsed() < PATIENCE => submit(),
            (Err(StoreError::Unreachable(_)), _) if (WAIT..PATIENCE).contains(&started.elapsed()) => submit(),
            (Err(error), waited) => panic!("refused after {waited:?}: {error}"),
        }
    }
    drop(answer);

    cluster.kill();
    let is_refusing = |store: &Store| {
        let submitted = store.submit(RequestId::random(), Refresh { players: Vec::new() }, drop);
        matches!(submitted, Err(StoreError::Unreachable(_))) && !store.is_healthy()
    };
    wait_until(|| is_refusing(&books.store) && is_refusing(&other));
    assert!(other.call(RequestId::random(), give("Alex", 1)).is_err());
    cluster.restart();

    paid += answers.iter().filter(|(result, _)| result.is_ok()).count();
    for store in [&books.store, &other] {
        wait_until(|| store.call(RequestId::random(), give("Alex", 1)).is_ok());
        wait_until(|| store.is_healthy());
    }
    assert_eq!((books.keys("Alex") + books.keys("Steve")) as usize, paid + 2);
    books.assert_sound();
}
