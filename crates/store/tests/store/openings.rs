use keyfall_core::Refusal;
use keyfall_store::{Open, OpenOutcome, RequestId};

use crate::books::*;

#[test]
fn prizes_are_owned_after_a_restart() {
    let mut books = Books::with_alex(3);
    let opening = books.opened(open(ALEX, &["wave"], 2, 1));
    books.restart();
    assert_eq!(opening.keys_after, 2.into());
    assert_eq!((books.keys("Alex"), books.unlocked("Alex")), (2, vec!["wave".to_owned()]));
}

#[test]
fn a_refusal_costs_nothing() {
    let books = Books::with_alex(1);
    assert_eq!(
        books.run(open(ALEX, &["wave"], 2, 1)),
        OpenOutcome::Refused(Refusal::NoKeys { cost: 2.into(), held: 1.into() })
    );
    assert_eq!(books.run(open(ALEX, &[], 1, 1)), OpenOutcome::Refused(Refusal::Empty));
    assert!(matches!(books.run(open(STEVE, &["wave"], 1, 1)), OpenOutcome::Refused(Refusal::NoKeys { .. })));
    assert_eq!((books.keys("Alex"), books.reader().audit().unwrap().entries), (1, 1));
}

#[test]
fn a_repeated_opening_returns_the_same_prizes_and_a_fresh_account() {
    let mut books = Books::with_alex(5);
    let (id, request) = (RequestId::repeatable(), open(ALEX, &["wave", "bow", "salute"], 3, 0));
    let first = books.store.call(id, request.clone()).unwrap();
    books.run(give("Alex", 10));
    books.restart();

    let second = books.store.call(id, Open { seed: 2, ..request }).unwrap();
    assert_eq!((first.repeated, second.repeated), (false, true));
    assert_eq!(first.outcome, second.outcome);
    assert_eq!(first.accounts[0].crates["emotes"].keys, 2.into());
    assert_eq!(second.accounts[0].crates["emotes"].keys, 12.into());
}

#[test]
fn the_ledger_tells_who_paid_what_and_what_was_won() {
    let books = Books::with_alex(2);
    books.opened(open(ALEX, &["wave"], 2, 0));
    assert_eq!(
        books.select(
            "SELECT concat_ws(' ', server_id, COALESCE(actor_name, actor), reason, kind, scope, reward, tier,
                              CASE WHEN source IS NULL THEN amount ELSE -amount END)
             FROM ledger ORDER BY id"
        ),
        [
            "hub server start key emotes 2",
            "hub Alex open key emotes -2",
            "hub Alex win unlock emotes wave common 1",
            "hub Alex duplicate key emotes wave common 0",
        ]
    );
}
