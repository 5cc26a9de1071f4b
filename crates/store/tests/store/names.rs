//! Who a name or a UUID leads to.

use keyfall_store::{
    Actor, Give, GiveOutcome, Holding, Identity, KeyChange, KeysOutcome, Login, LookUp, OpOutcome, RequestId,
    SetOp, Store, StoreError, VoteOutcome,
};

use crate::books::*;
use crate::votes::vote;

fn let_days_pass(books: &Books, days: i64) {
    books.edit(&format!("UPDATE accounts SET last_login_at = last_login_at - {}", days * 86_400_000));
}

#[test]
fn a_uuid_is_taken_with_or_without_dashes_even_if_it_has_never_joined() {
    let books = Books::with_alex(0);
    assert_eq!(books.run(give(&ALEX.simple().to_string(), 2)), GiveOutcome::Given(Holding::Keys(2.into())));

    let steve = STEVE.to_string();
    assert_eq!(books.run(keys(&steve, KeyChange::Take(1.into()))), KeysOutcome::UnknownPlayer);
    let order = |player: &str| Give { reference: Some("order".parse().unwrap()), ..give(player, 3) };
    assert_eq!(books.run(order(&steve)), GiveOutcome::Held(Holding::Keys(3.into())));
    assert_eq!(books.run(order(&STEVE.simple().to_string())), GiveOutcome::AlreadyApplied);
    books.assert_sound();

    assert!(books.run(login(STEVE, "Steve", 1)).first);
    assert_eq!((books.keys("Alex"), books.keys("Steve")), (2, 4));
    books.assert_sound();
}

#[test]
fn a_gift_for_a_name_unseen_for_30_days_goes_to_whoever_next_logs_in_with_it() {
    for (uuid, former_owner) in [(STEVE, 2), (ALEX, 8)] {
        let books = Books::with_alex(0);
        let_days_pass(&books, 29);
        assert!(matches!(books.run(give("Alex", 1)), GiveOutcome::Given(_)));
        let_days_pass(&books, 2);
        assert!(matches!(books.run(give(&ALEX.to_string(), 1)), GiveOutcome::Given(_)));
        assert_eq!(books.run(give("alex", 5)), GiveOutcome::HeldForName);
        assert_eq!(
            [books.run(vote("Alex")), books.run(vote("Alex"))],
            [VoteOutcome::Held, VoteOutcome::Repeat]
        );
        assert_eq!(books.run(LookUp { player: "Alex".parse().unwrap() }).crates["emotes"].keys, 6.into());

        assert_eq!(books.run(login(uuid, "Alex", 0)).gifts, [(emotes(), 6.into())]);
        assert_eq!(books.keys(&ALEX.to_string()), former_owner);
        books.assert_sound();
    }
}

#[test]
fn a_mistaken_gift_that_is_held_for_an_old_name_can_be_taken_back() {
    let books = Books::with_alex(9);
    let_days_pass(&books, 40);
    books.run(give("Alex", 5));
    assert_eq!(books.run(keys("Alex", KeyChange::Take(5.into()))), KeysOutcome::Held { total: 0.into() });
    assert_eq!(books.keys("Alex"), 9);
}

#[test]
fn in_offline_mode_a_name_never_changes_hands() {
    let mut books = Books::new();
    books.store.close();
    books.store = Store::open(options(&books.database, Identity::Offline)).unwrap();
    books.store.call(RequestId::random(), login(ALEX, "Alex", 0)).unwrap();
    let_days_pass(&books, 400);
    assert!(matches!(books.run(give("Alex", 1)), GiveOutcome::Given(_)));

    let refused = books.store.call(RequestId::random(), give("0f9e6c1a-3b2d-4c5e-8a7f-1d2c3b4a5e6f", 1));
    assert!(matches!(refused, Err(StoreError::Invalid(cause)) if cause.contains("offline-mode")));
}

#[test]
fn op_for_a_name_unseen_for_30_days_does_not_reach_its_former_owner() {
    let books = Books::with_alex(0);
    let_days_pass(&books, 40);
    let set = |op| books.run(SetOp { player: "Alex".parse().unwrap(), op, actor: Actor::Console });
    assert_eq!([set(true), set(false), set(true)], [OpOutcome::Held, OpOutcome::Changed, OpOutcome::Held]);
    let is_op =
        |uuid, name| books.store.call(RequestId::random(), login(uuid, name, 0)).unwrap().accounts[0].op;
    assert_eq!([is_op(STEVE, "Alex"), is_op(ALEX, "Renamed")], [true, false]);
    books.assert_sound();
}

#[test]
fn a_held_vote_reaches_a_bedrock_player_whose_prefix_is_letters() {
    let books = Books::new();
    books.run(vote("Mira"));
    let login = Login { bedrock_prefix: "BE_".parse().unwrap(), ..login(ALEX, "BE_Mira", 0) };
    assert_eq!(books.run(login).gifts, [(emotes(), 1.into())]);
}
