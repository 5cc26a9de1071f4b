//! Key items that go on the account, and keys that go to a friend.

use keyfall_store::{CountKeyItems, DepositKeys, Give, RevokeOutcome, SendKeys, Sent, Undone};
use uuid::Uuid;

use crate::books::*;
use crate::items::*;

fn deposit(books: &Books) -> u32 {
    let request = DepositKeys { uuid: ALEX, inventory: books.inventory(ALEX), crates: vec![emotes()] };
    books.run(request).unwrap().into_values().sum()
}

fn send(books: &Books, from: Uuid, to: &str, keys: u8) -> Sent {
    books.run(SendKeys { from, to: to.parse().unwrap(), crate_id: emotes(), keys: keys.into() })
}

fn revoked(taken: u64, spent: u64) -> RevokeOutcome {
    RevokeOutcome::Revoked(vec![Undone::Keys { crate_id: emotes(), taken, spent }])
}

#[test]
fn only_keys_that_were_issued_reach_the_account() {
    let books = Books::with_key_items(3);
    books.conjure(ALEX, 10, books.inventory(ALEX).held().unwrap().item.clone(), 60);
    books.run(give_key_items("Alex", 1));
    assert_eq!(books.run(CountKeyItems { player: ALEX.into() })["emotes"], 64);
    assert_eq!((deposit(&books), deposit(&books), books.keys("Alex")), (4, 0, 4));
    books.assert_sound();
}

#[test]
fn keys_go_only_to_another_player_who_has_joined() {
    let books = Books::with_alex(3);
    assert_eq!(
        [send(&books, ALEX, "Steve", 1), send(&books, ALEX, "alex", 1)],
        [Sent::UnknownPlayer, Sent::ToSelf]
    );
    books.run(login(STEVE, "Steve", 0));
    assert_eq!(
        [send(&books, ALEX, "Steve", 4), send(&books, ALEX, "steve", 2)],
        [Sent::NotEnough(3.into()), Sent::To(STEVE)]
    );
    assert_eq!((books.keys("Alex"), books.keys("Steve")), (1, 2));
    books.assert_sound();
}

#[test]
fn a_chargeback_follows_keys_to_the_account_and_through_friends() {
    let (books, sam) = (Books::with_alex(0), Uuid::from_u128(3));
    books.run(login(STEVE, "Steve", 1));
    books.run(login(sam, "Sam", 2));
    books.run(Give { reference: "order".parse().ok(), ..give_key_items("Alex", 5) });
    books.claim(ALEX);
    deposit(&books);
    send(&books, ALEX, "Steve", 3);
    send(&books, ALEX, "Steve", 1);
    send(&books, STEVE, "Sam", 4);
    assert_eq!(books.revoke("order"), revoked(5, 0));
    assert_eq!(["Alex", "Steve", "Sam"].map(|name| books.keys(name)), [0, 0, 3]);
    books.assert_sound();
}

#[test]
fn a_chargeback_follows_keys_that_went_back_and_forth() {
    let (books, sam) = (Books::with_alex(0), Uuid::from_u128(3));
    books.run(login(STEVE, "Steve", 0));
    books.run(login(sam, "Sam", 0));
    books.run(Give { reference: "order".parse().ok(), ..give_key_items("Alex", 10) });
    books.claim(ALEX);
    deposit(&books);
    for _ in 0..20 {
        send(&books, ALEX, "Steve", 10);
        send(&books, STEVE, "Alex", 10);
    }
    send(&books, ALEX, "Sam", 10);
    assert_eq!((books.revoke("order"), books.keys("Sam")), (revoked(10, 0), 0));
    books.assert_sound();
}

#[test]
fn a_friend_keeps_their_keys_if_the_buyer_has_enough_others() {
    let books = Books::with_alex(0);
    books.run(login(STEVE, "Steve", 0));
    books.run(Give { reference: "order".parse().ok(), ..give("Alex", 2) });
    send(&books, ALEX, "Steve", 2);
    books.run(give("Alex", 2));
    assert_eq!((books.revoke("order"), books.keys("Steve")), (revoked(2, 0), 2));
}
