use keyfall_core::Keys;
use keyfall_store::{
    Actor, ChangeKeys, Gift, Give, GiveAll, GiveAllOutcome, GiveOutcome, KeyChange, KeysOutcome, OpenOutcome,
    Ref, RemoveUnlocks, Revoke, RevokeOutcome, Undone, UnlockOutcome, VoidBatch,
};
use uuid::Uuid;

use crate::books::*;
use crate::items::*;

fn order() -> Option<Ref> {
    "Order-1".parse().ok()
}

fn buy(player: &str, amount: u8) -> Give {
    Give { reference: order(), ..give(player, amount) }
}

fn buy_items(player: &str, count: u32) -> Give {
    Give { reference: order(), ..give_key_items(player, count) }
}

fn revoke() -> Revoke {
    Revoke { reference: order().unwrap(), actor: Actor::Console, command: None }
}

fn revoked(taken: u64, spent: u64) -> RevokeOutcome {
    RevokeOutcome::Revoked(vec![Undone::Keys { crate_id: emotes(), taken, spent }])
}

/// As [`revoked`], where the spent keys won the wave.
fn revoked_after_a_win(taken: u64, spent: u64) -> RevokeOutcome {
    let won = Undone::Won { crate_id: emotes(), rewards: vec!["wave".parse().unwrap()] };
    RevokeOutcome::Revoked(vec![Undone::Keys { crate_id: emotes(), taken, spent }, won])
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
    assert_eq!(books.run(buy("ALEX", 2)), GiveOutcome::AlreadyApplied);
    assert_eq!([books.run(buy("Alex", 3)), books.run(buy("Steve", 2))], [GiveOutcome::RefConflict; 2]);
    assert_eq!(books.run(buy_items("Alex", 2)), GiveOutcome::RefConflict);
    assert_eq!(books.keys("Alex"), 2);
}

#[test]
fn a_refused_give_does_not_use_up_its_ref() {
    let books = Books::with_alex(0);
    books.run(keys("Alex", KeyChange::Set(Keys::MAX)));
    assert!(matches!(books.run(buy("Alex", 2)), GiveOutcome::Full(_)));
    books.run(keys("Alex", KeyChange::Set(Keys::ZERO)));
    assert!(matches!(books.run(buy("Alex", 2)), GiveOutcome::Given(_)));
}

#[test]
fn a_revoke_takes_what_is_left_and_the_give_stays_applied() {
    let books = Books::with_alex(0);
    books.run(buy("Alex", 5));
    books.opened(open(ALEX, &["wave"], 2, 0));
    assert_eq!(
        [books.run(revoke()), books.run(revoke())],
        [revoked_after_a_win(3, 2), RevokeOutcome::AlreadyRevoked]
    );
    assert_eq!((books.run(buy("Alex", 5)), books.keys("Alex")), (GiveOutcome::AlreadyApplied, 0));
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
fn revoked_key_items_that_have_changed_hands_stop_working() {
    let books = Books::with_alex(0);
    books.run(buy_items("Alex", 3));
    books.claim(ALEX);
    books.use_key(ALEX);
    books.run(login(STEVE, "Steve", 0));
    books.pick_up(STEVE, books.drop_held(ALEX, true));
    assert_eq!(books.run(revoke()), revoked_after_a_win(2, 1));
    assert_eq!(books.use_key(STEVE), OpenOutcome::KeyUsedUp);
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
    assert_eq!(books.run(revoke()), revoked_after_a_win(2, 2));
    books.assert_sound();
}

#[test]
fn items_are_given_once_and_revoked_from_the_queue_and_then_the_inventory() {
    let books = Books::with_alex(0);
    let buy = |material| Give { reference: order(), ..give_item("Alex", material, 5) };
    books.run(buy("diamond"));
    books.run(give_item("Alex", "coal", 9));
    books.claim(ALEX);
    books.run(give_item("Alex", "diamond", 1));
    assert_eq!(
        [books.run(buy("diamond")), books.run(buy("coal"))],
        [GiveOutcome::AlreadyApplied, GiveOutcome::RefConflict]
    );

    let taken = Undone::Items { material: "diamond".into(), taken: 5, spent: 0 };
    assert_eq!(books.run(revoke()), RevokeOutcome::Revoked(vec![taken]));
    assert_eq!(books.pending("Alex"), 0);
    assert_eq!(books.inventory(ALEX).totals(), [(thing("diamond"), 1), (thing("coal"), 9)].into());
    books.assert_sound();
}

#[test]
fn a_revoke_takes_an_unlock_only_if_that_give_is_why_the_player_has_it() {
    let unlock =
        |taken| RevokeOutcome::Revoked(vec![Undone::Unlock { reward: "wave".parse().unwrap(), taken }]);
    let buy = |player| Give { reference: order(), ..grant(player, "wave") };

    let books = Books::new();
    books.run(buy("Alex"));
    books.run(login(ALEX, "Alex", 0));
    assert_eq!((books.run(revoke()), books.unlocked("Alex")), (unlock(true), vec![]));
    books.assert_sound();

    for name in ["Alex", "Alexis"] {
        let books = Books::with_alex(1);
        books.opened(open(ALEX, &["wave"], 1, 0));
        books.run(buy(name));
        books.run(login(ALEX, name, 0));
        assert_eq!((books.run(revoke()), books.unlocked(name)), (unlock(false), vec!["wave".into()]));
    }
}

#[test]
fn a_take_with_a_ref_applies_once_and_a_revoke_gives_it_back() {
    let books = Books::with_alex(5);
    let take = ChangeKeys { reference: order(), ..keys("Alex", KeyChange::Take(2.into())) };
    books.run(take.clone());
    assert_eq!((books.run(take), books.keys("Alex")), (KeysOutcome::AlreadyApplied, 3));
    let returned = Undone::Returned(Gift::Keys { crate_id: emotes(), amount: 2.into() });
    assert_eq!((books.run(revoke()), books.keys("Alex")), (RevokeOutcome::Revoked(vec![returned]), 5));

    books.run(grant("Alex", "wave"));
    books.run(grant("Alex", "bow"));
    let clear = RemoveUnlocks { reference: Some("clear".parse().unwrap()), ..lock("Alex", None) };
    books.run(clear.clone());
    books.revoke("clear");
    assert_eq!(books.run(clear), UnlockOutcome::AlreadyApplied);
    assert_eq!(books.unlocked("Alex"), ["wave", "bow"]);
    books.assert_sound();
}
