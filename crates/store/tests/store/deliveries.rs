use std::sync::Arc;

use keyfall_core::{Drag, Inventory, Item, Keys, Payout, SlotClick, Stack, Tokens};
use keyfall_store::{
    Actor, CancelDelivery, Claim, DropItems, Gift, Identity, ListDeliveries, Open, OpenOutcome, PickUp,
    PickedUp, Request, RequestId, RetryDelivery, ReturnDropped, SaveInventory, Store, StoreError,
};

use crate::books::*;
use crate::items::*;

fn open_for_tokens(payout: Payout, count: u8) -> Open {
    let token = Stack { item: Item::thing("saddle", 1, vec![1]), count: 5 };
    let tokens = Tokens { payout, items: [("wave".parse().unwrap(), token)].into() };
    Open { awards: Arc::new(tokens), ..open(ALEX, &["wave"], count, 0) }
}

#[test]
fn a_five_stack_prize_that_meets_one_free_slot_waits_for_the_rest() {
    let books = Books::with_alex(1);
    books.run(give_item("Alex", "dirt", 35 * 64));
    books.opened(open_for_tokens(Payout::Item, 1));
    assert_eq!(books.claim(ALEX).entries, 2);

    let waiting = books.run(ListDeliveries { player: None, page: 0 }).items;
    assert_eq!((waiting.len(), waiting[0].count, waiting[0].owner.as_str()), (1, 4, "Alex"));
    assert_eq!((books.claim(ALEX).entries, books.unlocked("Alex").len()), (0, 0));
    books.assert_sound();
}

#[test]
fn a_token_waits_while_its_reel_spins_and_survives_a_restart() {
    let mut books = Books::with_alex(2);
    let OpenOutcome::Opened { paid, .. } = books.run(open_for_tokens(Payout::Both, 2)) else { panic!() };
    let (&[token], []) = (&paid[0].deliveries[..], &paid[1].deliveries[..]) else { panic!("{paid:?}") };
    let claim = Claim { uuid: ALEX, inventory: Inventory::default(), except: vec![token] };
    assert_eq!(books.run(claim).unwrap().entries, 0);

    books.restart();
    assert_eq!((books.claim(ALEX).entries, books.unlocked("Alex").len()), (1, 1));
    books.assert_sound();
}

#[test]
fn a_key_that_waits_through_three_logins_is_still_one_key() {
    let books = Books::with_alex(0);
    books.run(give_item("Alex", "dirt", 36 * 64));
    books.run(give_key_items("Alex", 1));
    for _ in 0..3 {
        books.run(login(ALEX, "Alex", 0));
        books.claim(ALEX);
    }
    books.drop_held(ALEX, true);
    books.claim(ALEX);
    assert_eq!((books.key_items(ALEX), books.pending("Alex")), (1, 0));
}

#[test]
fn what_cannot_fit_does_not_block_what_can() {
    let books = Books::with_key_items(1);
    books.run(give_item("Alex", "dirt", 35 * 64));
    for _ in 0..300 {
        books.store.submit(RequestId::random(), give_item("Alex", "stone", 1), drop).unwrap();
    }
    books.run(give_key_items("Alex", 70));
    assert_eq!(books.claim(ALEX).keys, [(emotes(), 63)]);
    assert_eq!(books.pending("Alex"), 301);
}

#[test]
fn a_snapshot_that_disagrees_changes_nothing() {
    let books = Books::with_key_items(2);
    let delivery = books.drop_held(ALEX, false);
    let (uuid, stored, inventory) = (ALEX, books.inventory(ALEX), Inventory::default());
    let too_many = vec![Stack { count: 2, ..stored.held().unwrap().clone() }];

    assert!(!books.run(SaveInventory { uuid, inventory: inventory.clone() }));
    assert_eq!(books.run(DropItems { uuid, inventory: inventory.clone(), stacks: too_many }), None);
    assert_eq!(books.run(PickUp { uuid, inventory: inventory.clone(), delivery }), PickedUp::Stale);
    let claim = books.store.call(RequestId::random(), Claim { uuid, inventory, except: Vec::new() }).unwrap();
    assert_eq!((claim.outcome, claim.inventory), (None, Some(stored)));
    assert!(books.select("SELECT id FROM requests WHERE kind = 'save-inventory'").is_empty());
}

#[test]
fn what_was_on_the_cursor_is_back_at_the_next_login() {
    let books = Books::with_key_items(2);
    let mut inventory = books.inventory(ALEX);
    inventory.click(&mut Drag::default(), SlotClick { mode: 0, button: 0, slot: 36 }, false);
    books.run(SaveInventory { uuid: ALEX, inventory });
    books.run(give_item("Alex", "dirt", 36 * 64));
    books.claim(ALEX);

    let back = books.store.call(RequestId::random(), login(ALEX, "Alex", 0)).unwrap();
    assert_eq!((back.inventory.unwrap().cursor(), back.accounts[0].pending), (None, 1));
    books.assert_sound();
}

#[test]
fn a_dropped_stack_is_picked_up_once_as_far_as_it_fits() {
    let books = Books::with_key_items(5);
    books.conjure(STEVE, 36, books.inventory(ALEX).held().unwrap().item.clone(), 62);
    books.run(give_item("Steve", "dirt", 35 * 64));
    books.claim(STEVE);
    let delivery = books.drop_held(ALEX, true);

    assert_eq!((books.pending("Alex"), books.claim(ALEX).entries), (0, 0));
    assert_eq!(books.pick_up(STEVE, delivery), PickedUp::Taken { count: 2, left: 3 });
    assert_eq!(books.pick_up(ALEX, delivery), PickedUp::Taken { count: 3, left: 0 });
    assert_eq!(books.pick_up(ALEX, delivery), PickedUp::Gone);
    assert_ne!(books.drop_held(ALEX, true), delivery);
    books.assert_sound();
}

#[test]
fn dropped_items_return_on_despawn_and_on_their_own_servers_restart() {
    let mut books = Books::with_key_items(3);
    let [despawned, retried, _] = [(); 3].map(|()| books.drop_held(ALEX, false));
    assert_eq!(books.run(ReturnDropped { deliveries: vec![despawned, despawned] }), 1);
    assert_eq!(books.pick_up(STEVE, despawned), PickedUp::Gone);
    let retry = books.store.call(RequestId::random(), RetryDelivery { delivery: retried }).unwrap();
    assert_eq!((retry.outcome, retry.accounts[0].pending), (true, 2));

    Store::open(options(&books.database, Identity::Online).without_recovery()).unwrap();
    let other = books.other_server();
    assert_eq!(other.call(RequestId::random(), login(ALEX, "Alex", 0)).unwrap().accounts[0].pending, 2);
    books.restart();
    assert_eq!(books.claim(ALEX).keys, [(emotes(), 3)]);
    books.assert_sound();
}

#[test]
fn deliveries_are_listed_by_the_page_and_cancelled_once() {
    let books = Books::with_alex(0);
    (1..=11).for_each(|count| _ = books.run(give_key_items("Sam", count)));
    books.run(give_item("Alex", "dirt", 1));
    let page = |page| books.run(ListDeliveries { player: Some("SAM".parse().unwrap()), page });
    assert_eq!(
        [0, 1, u32::MAX].map(page).map(|page| (page.items.len(), page.more)),
        [(10, true), (1, false), (0, false)]
    );

    let last = page(1).items.remove(0);
    let cancel = CancelDelivery { delivery: last.id.to_string().parse().unwrap(), actor: Actor::Console };
    assert_eq!((books.run(cancel.clone()), books.run(cancel)), (Some(last.clone()), None));
    assert!(!books.run(RetryDelivery { delivery: last.id }) && !page(0).more);
    books.assert_sound();
}

#[test]
fn amounts_out_of_range_and_uncounted_keys_are_refused() {
    fn is_invalid(books: &Books, request: impl Request) -> bool {
        matches!(books.store.call(RequestId::random(), request), Err(StoreError::Invalid(_)))
    }
    let books = Books::with_alex(0);
    for count in [0, 100_001, Keys::MAX.get(), u32::MAX] {
        assert!(is_invalid(&books, give_item("Alex", "dirt", count)));
        assert!(is_invalid(&books, give_key_items("Alex", count)));
    }
    let item = Item::Key { crate_id: emotes(), batch: 1.into() };
    assert!(is_invalid(&books, gift("Alex", Gift::Item { item, count: 1 })));
    assert!(is_invalid(&books, give("Alex", 0)));
    assert_eq!(books.reader().audit().unwrap().entries, 0);
}
