use keyfall_core::Keys;
use keyfall_store::{
    GiveOutcome, Held, Holding, KeyChange, KeysOutcome, Login, LookUp, OpOutcome, UnlockOutcome,
};

use crate::books::*;

fn look_up(player: &str) -> LookUp {
    LookUp { player: player.parse().unwrap() }
}

#[test]
fn start_keys_are_paid_once_even_after_a_gift() {
    let books = Books::new();
    books.run(give("Alex", 3));
    assert!(books.run(login(ALEX, "Alex", 1)).first);
    assert!(!books.run(login(ALEX, "Alex", 1)).first);
    assert_eq!(books.keys("Alex"), 4);
}

#[test]
fn a_crate_added_later_pays_its_start_keys_at_the_next_login() {
    let books = Books::new();
    books.run(Login { start_keys: Vec::new(), ..login(ALEX, "Alex", 0) });
    books.run(login(ALEX, "Alex", 2));
    assert_eq!(books.keys("Alex"), 2);
}

#[test]
fn raising_the_start_keys_does_not_pay_old_players() {
    let books = Books::with_alex(0);
    books.run(login(ALEX, "Alex", 5));
    assert_eq!(books.keys("Alex"), 0);
}

#[test]
fn gifts_for_a_name_never_seen_are_held_then_paid_once() {
    let books = Books::new();
    books.run(give("alex", 2));
    assert_eq!(books.run(give("ALEX", 1)), GiveOutcome::Held(Holding::Keys(3.into())));
    assert_eq!(books.run(grant("alex", "wave")), GiveOutcome::Held(Holding::Unlock { is_new: true }));
    assert_eq!(books.run(set_op("alex", true)), OpOutcome::Held);
    assert_eq!(
        books.run(look_up("Alex")),
        Held { crates: books.reader().held("Alex").unwrap(), grants: Vec::new(), op: true }
    );

    assert_eq!(books.run(login(ALEX, "Alex", 0)).gifts, [(emotes(), 3.into())]);
    assert_eq!(books.run(login(ALEX, "Alex", 0)).gifts, []);
    assert_eq!((books.keys("Alex"), books.unlocked("Alex")), (3, vec!["wave".to_owned()]));
    assert!(books.reader().account("Alex").unwrap().unwrap().op);
    assert!(books.reader().held("Alex").unwrap().is_empty());
    assert!(books.problems().is_empty());
}

#[test]
fn held_gifts_can_be_taken_back() {
    let books = Books::new();
    books.run(give("Alex", 2));
    books.run(grant("Alex", "wave"));
    books.run(set_op("Alex", true));

    assert_eq!(books.run(keys("Alex", KeyChange::Take(2.into()))), KeysOutcome::Held { total: Keys::ZERO });
    assert_eq!(books.run(lock("Alex", None)), UnlockOutcome::Removed { count: 1 });
    assert_eq!(books.run(set_op("Alex", false)), OpOutcome::Changed);
    assert_eq!(books.run(look_up("Alex")), Held::default());
}

#[test]
fn a_mistyped_name_cannot_be_taken_from() {
    let books = Books::with_alex(1);
    assert_eq!(books.run(keys("Ale", KeyChange::Take(1.into()))), KeysOutcome::UnknownPlayer);
    assert_eq!(books.run(keys("Ale", KeyChange::Set(1.into()))), KeysOutcome::UnknownPlayer);
    assert_eq!(books.run(lock("Ale", None)), UnlockOutcome::UnknownPlayer);
    assert_eq!(books.run(set_op("Ale", false)), OpOutcome::UnknownPlayer);
}

#[test]
fn amounts_that_do_not_fit_are_refused_unchanged() {
    let books = Books::with_alex(2);
    assert_eq!(books.run(keys("Alex", KeyChange::Take(3.into()))), KeysOutcome::NotEnough { held: 2.into() });
    assert_eq!(books.run(give_keys("Alex", Keys::MAX)), GiveOutcome::Full(Holding::Keys(2.into())));
    assert_eq!(books.keys("Alex"), 2);
}

#[test]
fn a_held_gift_that_would_overflow_stays_held() {
    let books = Books::new();
    books.run(give_keys("Alex", Keys::MAX));
    books.run(login(ALEX, "Alex", 5));
    assert_eq!(books.keys("Alex"), Keys::MAX.get());
    assert_eq!(books.reader().held("Alex").unwrap()["emotes"].keys, 5.into());

    books.run(keys("Alex", KeyChange::Set(Keys::ZERO)));
    assert_eq!(books.run(login(ALEX, "Alex", 5)).gifts, [(emotes(), 5.into())]);
    assert!(books.problems().is_empty());
}

#[test]
fn keys_follow_the_uuid_through_a_rename() {
    let books = Books::with_alex(3);
    books.run(login(ALEX, "Sam", 3));
    assert_eq!(books.run(give("Alex", 1)), GiveOutcome::Held(Holding::Keys(1.into())));
    books.run(login(STEVE, "Alex", 0));
    assert_eq!((books.keys("Sam"), books.keys("Alex")), (3, 1));
}

#[test]
fn the_latest_login_owns_a_name() {
    let books = Books::with_alex(3);
    books.run(login(STEVE, "ALEX", 0));
    books.run(give("alex", 1));
    assert_eq!((books.keys(&ALEX.to_string()), books.keys(&STEVE.to_string())), (3, 1));
}

#[test]
fn the_view_shows_exylias_columns_with_unlocks_in_order() {
    let books = Books::with_alex(3);
    books.run(login(STEVE, "Steve", 0));
    for reward in ["wave", "bow", "salute"] {
        books.run(grant("Alex", reward));
    }
    books.run(lock("Alex", Some("bow")));
    books.run(grant("Alex", "bow"));

    assert_eq!(
        books.columns("exylia_crate_players"),
        ["id", "plugin", "uuid", "keys", "unlocked", "created_at", "updated_at"]
    );
    assert_eq!(
        books.select(
            "SELECT concat_ws(' ', id, plugin, keys, COALESCE('''' || unlocked || '''', 'NULL'))
             FROM exylia_crate_players WHERE updated_at >= created_at ORDER BY uuid"
        ),
        [
            format!("ExyliaEmotes:{ALEX} ExyliaEmotes 3 'wave,salute,bow'"),
            format!("ExyliaEmotes:{STEVE} ExyliaEmotes 0 NULL")
        ]
    );
}
