use keyfall_core::Keys;
use keyfall_store::{
    Actor, ChangeKeys, GiveAll, GiveAllOutcome, GiveKeyItems, GiveOutcome, KeyChange, KeysOutcome,
    OpenOutcome, Ref, Revoke, RevokeOutcome, VoidBatch,
};
use uuid::Uuid;

use crate::books::*;
use crate::items::*;

fn order() -> Option<Ref> {
    "Order-1".parse().ok()
}

fn buy(player: &str, amount: u8) -> ChangeKeys {
    ChangeKeys { reference: order(), ..give(player, amount) }
}

fn buy_items(player: &str, count: u32) -> GiveKeyItems {
    GiveKeyItems { reference: order(), ..give_key_items(player, count) }
}

fn revoke() -> Revoke {
    Revoke { reference: order().unwrap(), actor: Actor::Console }
}

fn revoked(taken: u64, spent: u64) -> RevokeOutcome {
    RevokeOutcome::Revoked { crate_id: emotes(), taken, spent }
}

#[test]
fn a_ref_is_one_word_of_up_to_64_characters() {
    assert!(["", "a b", "a\n", &"x".repeat(65)].iter().all(|text| text.parse::<Ref>().is_err()));
    assert_ne!("a".parse::<Ref>(), "A".parse());
}

#[test]
fn a_give_with_a_ref_applies_once_even_after_its_request_is_forgotten() {
    let books = Books::with_alex(0);
    books.run(buy("Alex", 2));
    books.edit("DELETE FROM requests");
    assert_eq!(books.run(buy("ALEX", 2)), KeysOutcome::AlreadyApplied);
    assert_eq!([books.run(buy("Alex", 3)), books.run(buy("Steve", 2))], [KeysOutcome::RefConflict; 2]);
    assert_eq!(books.run(buy_items("Alex", 2)), GiveOutcome::RefConflict);
    assert_eq!(books.keys("Alex"), 2);
}

#[test]
fn a_refused_give_does_not_use_up_its_ref() {
    let books = Books::with_alex(0);
    books.run(keys("Alex", KeyChange::Set(Keys::MAX)));
    assert!(matches!(books.run(buy("Alex", 2)), KeysOutcome::Overflow { .. }));
    assert_eq!(books.run(revoke()), RevokeOutcome::Unknown);
    books.run(keys("Alex", KeyChange::Set(Keys::ZERO)));
    assert!(matches!(books.run(buy("Alex", 2)), KeysOutcome::Changed { .. }));
}

#[test]
fn a_revoke_takes_what_is_left_and_the_give_stays_applied() {
    let books = Books::with_alex(0);
    books.run(buy("Alex", 5));
    books.opened(open(ALEX, &["wave"], 2, 0));
    assert_eq!([books.run(revoke()), books.run(revoke())], [revoked(3, 2), RevokeOutcome::AlreadyRevoked]);
    assert_eq!((books.run(buy("Alex", 5)), books.keys("Alex")), (KeysOutcome::AlreadyApplied, 0));
    books.assert_sound();
}

#[test]
fn a_revoke_follows_a_held_gift_to_its_account_through_a_rename() {
    let books = Books::new();
    books.run(buy("Alex", 5));
    books.run(login(ALEX, "Alex", 1));
    books.run(login(ALEX, "Alexis", 1));
    books.run(login(STEVE, "Alex", 7));
    assert_eq!(books.run(revoke()), revoked(5, 0));
    assert_eq!((books.keys("Alexis"), books.keys("Alex")), (1, 7));
}

#[test]
fn a_gift_that_is_still_held_can_be_revoked() {
    let books = Books::new();
    books.run(buy_items("Alex", 5));
    assert_eq!(books.run(revoke()), revoked(5, 0));
    books.run(login(ALEX, "Alex", 0));
    assert_eq!(books.pending("Alex"), 0);
    books.assert_sound();
}

#[test]
fn revoked_key_items_that_are_already_out_stop_working() {
    let books = Books::with_alex(0);
    books.run(buy_items("Alex", 3));
    books.claim(ALEX);
    books.use_key(ALEX);
    assert_eq!(books.run(revoke()), revoked(2, 1));
    assert_eq!(books.use_key(ALEX), OpenOutcome::KeyUsedUp);
    books.assert_sound();
}

#[test]
fn a_revoke_follows_a_reissue() {
    let books = Books::with_key_items(1);
    books.run(buy_items("Alex", 3));
    books.run(VoidBatch { batch: books.batch(), reissue: true, actor: Actor::Console });
    assert_eq!(books.run(revoke()), revoked(3, 0));
    assert_eq!(books.issued_and_redeemed(books.batch()), (1, 0));
    assert_eq!(books.claim(ALEX).keys, [(emotes(), 1)]);
    books.assert_sound();
}

#[test]
fn a_give_to_all_applies_once_whoever_is_online_and_can_be_revoked() {
    let books = Books::with_alex(0);
    books.run(login(STEVE, "Steve", 0));
    let give_all = |players: &[Uuid], keys: u8| {
        let (players, crate_id) = (players.to_vec(), emotes());
        books.run(GiveAll { players, crate_id, keys: keys.into(), reference: order(), actor: Actor::Console })
    };
    assert_eq!(give_all(&[ALEX, STEVE, ALEX, Uuid::max()], 2), GiveAllOutcome::Given { players: 2 });
    assert_eq!(
        [give_all(&[STEVE], 2), give_all(&[STEVE], 3)],
        [GiveAllOutcome::AlreadyApplied, GiveAllOutcome::RefConflict]
    );
    books.opened(open(ALEX, &["wave"], 2, 0));
    assert_eq!(books.run(revoke()), revoked(2, 2));
    books.assert_sound();
}
