use keyfall_core::{Item, Refusal};
use keyfall_store::{
    Actor, GiveOutcome, Holding, Open, OpenOutcome, Payment, RequestId, VoidBatch, VoidOutcome,
};

use crate::books::*;
use crate::items::*;

fn is_opened(outcome: OpenOutcome) -> bool {
    matches!(outcome, OpenOutcome::Opened { .. })
}

fn has_no_key(outcome: OpenOutcome) -> bool {
    matches!(outcome, OpenOutcome::Refused(Refusal::NoKeys { .. }))
}

#[test]
fn keys_given_before_and_after_the_first_login_stack() {
    let books = Books::new();
    assert_eq!(books.run(give_key_items("ALEX", 2)), GiveOutcome::Held(Holding::Items));
    books.run(login(ALEX, "Alex", 0));
    assert_eq!(books.run(give_key_items("alex", 3)), GiveOutcome::Given(Holding::Items));
    let claimed = books.claim(ALEX);
    assert_eq!((claimed.entries, claimed.keys), (2, vec![(emotes(), 5)]));
    assert_eq!(books.inventory(ALEX).held().unwrap().count, 5);
    books.assert_sound();
}

#[test]
fn a_key_item_is_spent_once_and_its_refund_goes_to_the_account() {
    let mut books = Books::with_key_items(3);
    books.use_key(ALEX);
    let (id, request) = (RequestId::repeatable(), open_by(ALEX, Payment::KeyItem(books.inventory(ALEX))));
    let first = books.store.call(id, request.clone()).unwrap();
    books.restart();
    let repeat = books.store.call(id, request.clone()).unwrap();

    assert_eq!((first.outcome, first.inventory), (repeat.outcome, repeat.inventory));
    assert_eq!(books.run(request), OpenOutcome::Stale);
    assert_eq!((books.key_items(ALEX), books.keys("Alex")), (1, 1));
    assert_eq!(books.issued_and_redeemed(books.batch()), (3, 2));
    books.assert_sound();
}

#[test]
fn nothing_opens_without_this_crates_key_in_the_main_hand() {
    let books = Books::with_key_items(1);
    let in_hand = Payment::KeyItem(books.inventory(ALEX));
    assert!(has_no_key(
        books.run(Open { crate_id: "trims".parse().unwrap(), ..open_by(ALEX, in_hand.clone()) })
    ));
    assert!(has_no_key(books.run(Open { payment: in_hand, ..open(ALEX, &["wave"], 2, 0) })));
    assert!(has_no_key(books.run(open_by(ALEX, Payment::LegacyKey(books.inventory(ALEX))))));

    let mut off_hand = books.inventory(ALEX);
    off_hand.swap_hands();
    assert!(has_no_key(books.run(open_by(ALEX, Payment::KeyItem(off_hand.clone())))));
    assert_eq!(books.inventory(ALEX), off_hand);

    books.conjure(ALEX, 36, Item::thing("tripwire_hook", 64, b"Emote Key".to_vec()), 1);
    assert!(has_no_key(books.use_key(ALEX)));
    assert_eq!((books.key_items(ALEX), books.unlocked("Alex").len()), (1, 0));
}

#[test]
fn a_key_is_kept_when_the_crate_is_empty() {
    let books = Books::with_key_items(1);
    let request = Open { payment: Payment::KeyItem(books.inventory(ALEX)), ..open(ALEX, &[], 1, 0) };
    assert_eq!(books.run(request), OpenOutcome::Refused(Refusal::Empty));
    assert!(is_opened(books.use_key(ALEX)));
}

#[test]
fn copies_open_no_more_than_was_issued_and_the_extra_tries_are_logged_once() {
    let books = Books::with_key_items(2);
    books.conjure(ALEX, 36, Item::Key { crate_id: emotes(), batch: books.batch() }, 64);
    assert_eq!((0..10).filter(|_| is_opened(books.use_key(ALEX))).count(), 2);
    assert_eq!(books.use_key(ALEX), OpenOutcome::KeyUsedUp);
    assert_eq!(books.select("SELECT actor_name FROM ledger WHERE reason = 'key-used-up'"), ["Alex"]);
    books.assert_sound();
}

#[test]
fn a_forged_key_opens_nothing() {
    let books = Books::with_key_items(1);
    books.conjure(STEVE, 36, Item::Key { crate_id: emotes(), batch: 1.into() }, 1);
    assert_eq!(books.use_key(STEVE), OpenOutcome::KeyUsedUp);

    let crate_id = "trims".parse::<keyfall_core::CrateId>().unwrap();
    books.conjure(STEVE, 36, Item::Key { crate_id: crate_id.clone(), batch: books.batch() }, 1);
    let request = Open { crate_id, ..open_by(STEVE, Payment::KeyItem(books.inventory(STEVE))) };
    assert_eq!(books.run(request), OpenOutcome::KeyUsedUp);
    books.assert_sound();
}

#[test]
fn a_legacy_key_is_taken_and_marked() {
    let books = Books::with_alex(1);
    books.conjure(ALEX, 36, thing("tripwire_hook"), 2);
    assert!(is_opened(books.run(open_by(ALEX, Payment::LegacyKey(books.inventory(ALEX))))));
    assert_eq!((books.inventory(ALEX).held().unwrap().count, books.keys("Alex")), (1, 1));
    assert_eq!(books.select("SELECT material FROM ledger WHERE reason = 'open-legacy'"), ["tripwire_hook"]);
    books.assert_sound();
}

#[test]
fn a_void_batch_opens_nothing_and_is_reissued_once() {
    let books = Books::with_key_items(3);
    let batch = books.batch();
    let void = |batch, reissue| books.run(VoidBatch { batch, reissue, actor: Actor::Console });
    books.use_key(ALEX);
    books.pick_up(STEVE, books.drop_held(ALEX, true));
    books.run(give_key_items("Alex", 1));

    assert_eq!(void(batch, false), VoidOutcome::Voided { unredeemed: 3 });
    assert_eq!((books.use_key(STEVE), books.pending("Alex")), (OpenOutcome::KeyVoid, 0));
    assert_eq!(void(batch, false), VoidOutcome::AlreadyDone);
    assert_eq!(void(batch, true), VoidOutcome::Reissued { batch: books.batch(), count: 3 });
    assert_eq!((void(batch, true), void(1.into(), true)), (VoidOutcome::AlreadyDone, VoidOutcome::Unknown));

    books.claim(ALEX);
    assert!((0..3).all(|_| is_opened(books.use_key(ALEX))));
    assert!(matches!(void(books.batch(), true), VoidOutcome::Reissued { count: 0, .. }));
    books.assert_sound();
}

#[test]
fn the_database_itself_refuses_to_redeem_more_than_was_issued() {
    let books = Books::with_key_items(1);
    let refusal = books.try_edit("UPDATE batches SET redeemed = 2").unwrap_err();
    assert!(refusal.to_lowercase().contains("check constraint"), "{refusal}");
}

#[test]
fn the_audit_catches_every_edit_to_key_items() {
    for (edit, fault) in [
        (
            r#"UPDATE inventories SET contents = replace(contents, '"count":3', '"count":4')"#,
            "has 6 emotes key items",
        ),
        (r#"UPDATE inventories SET contents = replace(contents, '"count":3', '"count":2')"#, "adds up to 5"),
        ("INSERT INTO inventories SELECT uuid, 'other', contents FROM inventories", "has 8 emotes key items"),
        ("DELETE FROM inventories", "has 2 emotes key items"),
        ("UPDATE inventories SET contents = '{'", "cannot read the inventory on hub"),
        ("DELETE FROM deliveries WHERE state = 'waiting'", "has 3 emotes key items"),
        ("DELETE FROM deliveries WHERE state = 'ground'", "on the ground: has 0"),
        (
            "UPDATE deliveries SET holder = 'name:sam' WHERE state = 'waiting'",
            "sam (held for the name): has 2",
        ),
        ("UPDATE deliveries SET payload = ''", "cannot read delivery"),
        (
            "UPDATE batches SET issued = 9",
            "9 issued and 1 redeemed, but by the ledger it is live with 7 issued",
        ),
        ("UPDATE batches SET redeemed = 0", "7 issued and 0 redeemed, but"),
        ("UPDATE batches SET void = 1", "is void with"),
        ("DELETE FROM batches", "0 issued"),
    ] {
        let books = Books::with_key_items(5);
        books.use_key(ALEX);
        books.drop_held(ALEX, false);
        books.run(give_key_items("Alex", 2));
        books.assert_sound();
        books.edit(edit);
        let problems = books.problems();
        assert!(problems.iter().any(|line| line.contains(fault)), "{edit}: {problems:?}");
    }
}
