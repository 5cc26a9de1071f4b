//! Two servers on one database.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use keyfall_core::Rules;
use keyfall_store::{
    ChangeKeys, Changes, Claim, Identity, KeysOutcome, Open, OpenError, OpenOutcome, Request, RequestId,
    Store,
};
use keyfall_testdb::Cluster;

use crate::books::*;
use crate::items::give_item;

const PATIENCE: Duration = Duration::from_secs(60);

fn network(cluster: &Cluster) -> (Books, Store) {
    let books = Books::on(Some(cluster.database()));
    books.run(login(ALEX, "Alex", 0));
    books.run(login(STEVE, "Steve", 0));
    let other = books.other_server();
    (books, other)
}

fn at_once<R: Request>(books: &Books, other: &Store, here: R, there: R) -> [R::Outcome; 2] {
    let (answer, answered) = mpsc::channel();
    other.submit(RequestId::random(), there, move |result| drop(answer.send(result))).unwrap();
    [books.run(here), answered.recv().unwrap().unwrap().outcome]
}

fn opened(outcomes: [OpenOutcome; 2]) -> usize {
    outcomes.iter().filter(|outcome| matches!(outcome, OpenOutcome::Opened { .. })).count()
}

#[test]
fn one_ref_one_key_one_delivery_and_a_limit_hold_on_two_servers() {
    let Some(cluster) = Cluster::shared() else { return };
    let (books, other) = network(cluster);
    for round in 0..20 {
        let gift =
            ChangeKeys { reference: Some(format!("order-{round}").parse().unwrap()), ..give("Alex", 1) };
        assert!(at_once(&books, &other, gift.clone(), gift).contains(&KeysOutcome::AlreadyApplied));
        let opening = open(ALEX, &["wave"], 1, 0);
        assert_eq!(opened(at_once(&books, &other, opening.clone(), opening)), 1);
    }

    books.run(give_item("Steve", "stone", 1));
    let claim = Claim { uuid: STEVE, inventory: Default::default(), except: Vec::new() };
    let claimed = at_once(&books, &other, claim.clone(), claim);
    assert_eq!(claimed.map(|it| it.unwrap().entries).iter().sum::<u32>(), 1);

    at_once(&books, &other, give("Alex", 1), give("Steve", 1));
    let mut rules = Rules::default();
    rules.server_limits.insert("bow".parse().unwrap(), 1);
    let last = |uuid| Open { rules: rules.clone().into(), ..open(uuid, &["bow"], 1, 0) };
    assert_eq!(opened(at_once(&books, &other, last(ALEX), last(STEVE))), 1);
    books.assert_sound();
}

#[test]
fn a_server_hears_of_the_other_and_not_of_itself() {
    let Some(cluster) = Cluster::shared() else { return };
    let (books, other) = network(cluster);
    let (tell, told) = mpsc::channel();
    books.store.on_change(move |changes| drop(tell.send(changes.clone())));
    books.run(give("Alex", 1));
    other.call(RequestId::random(), give("Steve", 1)).unwrap();
    assert_eq!(
        told.recv_timeout(PATIENCE),
        Ok(Changes::Only { accounts: [STEVE].into(), limits: [].into() })
    );
}

#[test]
fn two_live_servers_cannot_share_an_id() {
    let Some(cluster) = Cluster::shared() else { return };
    let books = Books::on(Some(cluster.database()));
    let twin = Store::open(options(&books.database, Identity::Online));
    assert!(matches!(twin, Err(OpenError::ServerIdTaken { .. })));
}

#[test]
fn a_crash_of_postgresql_under_load_loses_nothing_that_was_answered() {
    let Some(cluster) = Cluster::start("") else { return };
    let (books, other) = network(&cluster);
    let (answer, answers) = mpsc::channel();
    // Opposite orders, which would deadlock if a group waited for its locks.
    for _ in 0..100 {
        for (store, name) in
            [(&books.store, "Alex"), (&books.store, "Steve"), (&other, "Steve"), (&other, "Alex")]
        {
            let answer = answer.clone();
            let done = move |result: Result<_, _>| drop(answer.send(result.map(drop)));
            store.submit(RequestId::random(), give(name, 1), done).unwrap();
        }
    }
    drop(answer);
    answers.iter().take(70).for_each(Result::unwrap);
    let wait_until = |healthy| {
        let started = Instant::now();
        while [&books.store, &other].iter().any(|store| store.is_healthy() != healthy) {
            assert!(started.elapsed() < PATIENCE);
            thread::sleep(Duration::from_millis(20));
        }
    };
    cluster.kill();
    wait_until(false);
    assert!(other.call(RequestId::random(), give("Alex", 1)).is_err());
    cluster.restart();
    wait_until(true);

    let paid = 70 + answers.iter().filter(Result::is_ok).count();
    other.call(RequestId::random(), give("Alex", 1)).unwrap();
    assert_eq!((books.keys("Alex") + books.keys("Steve")) as usize, paid + 1);
    books.assert_sound();
}
