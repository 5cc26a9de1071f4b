//! Two servers on one database.

use std::sync::mpsc;

use keyfall_core::Rules;
use keyfall_store::{
    Claim, Give, GiveOutcome, Identity, Open, OpenError, OpenOutcome, RecordKey, Request, RequestId, Store,
    Transaction,
};
use keyfall_testdb::Cluster;

use super::network;
use crate::books::*;
use crate::items::give_item;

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
        let gift = Give { reference: Some(format!("order-{round}").parse().unwrap()), ..give("Alex", 1) };
        assert!(at_once(&books, &other, gift.clone(), gift).contains(&GiveOutcome::AlreadyApplied));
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
fn a_once_and_a_shared_record_hold_on_two_servers() {
    let Some(cluster) = Cluster::shared() else { return };
    let (books, other) = network(cluster);
    for round in 0..20 {
        let quest = |player| Transaction::new("quests", "quest", player).give_keys(emotes(), 1);
        let once = quest(ALEX).once(&format!("round-{round}"));
        assert_eq!(at_once(&books, &other, once.clone(), once).iter().flatten().count(), 1);
        let winners = || RecordKey::shared("winners");
        let first = |player| quest(player).require_version(winners(), round).add(winners(), 1);
        assert_eq!(at_once(&books, &other, first(ALEX), first(STEVE)).iter().flatten().count(), 1);
    }
    assert_eq!(books.keys("Alex") + books.keys("Steve"), 40);
    books.assert_sound();
}

#[test]
fn two_live_servers_cannot_share_an_id() {
    let Some(cluster) = Cluster::shared() else { return };
    let books = Books::on(Some(cluster.database()));
    let twin = Store::open(options(&books.database, Identity::Online));
    assert!(matches!(twin, Err(OpenError::ServerIdTaken { .. })));
}
