//! Whole orders, what their keys went on to win, and revokes that come first.

use std::sync::Arc;

use keyfall_core::{Award, RewardId, Rules, SeededRng};
use keyfall_store::{
    Actor, Awards, Bundle, CountDeliveries, Gift, Give, GiveAll, GiveAllOutcome, GiveOutcome, Open, OpenAll,
    Payment, Revoke, RevokeOutcome, StartSending, Undone,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::books::*;
use crate::history::events;
use crate::items::*;

fn tebex() -> Actor {
    Actor::Store("tebex".into())
}

fn sell(actor: Actor, reference: &str, keys: u8) -> Give {
    Give { reference: reference.parse().ok(), actor, ..give("Alex", keys) }
}

fn revoke(actor: Actor, reference: &str) -> Revoke {
    Revoke { reference: reference.parse().unwrap(), actor, command: None }
}

fn taken(taken: u64, spent: u64) -> Undone {
    Undone::Keys { crate_id: emotes(), taken, spent }
}

fn won(rewards: &[&str]) -> Undone {
    Undone::Won { crate_id: emotes(), rewards: rewards.iter().map(|it| it.parse().unwrap()).collect() }
}

/// Every reward is an item for the hub and a command for another server.
#[derive(Debug)]
struct Parcels;

impl Awards for Parcels {
    fn award(&self, _: &RewardId) -> Award<'_> {
        Award::Bundle { only_unlocks: &[] }
    }

    fn draw(&self, reward: &RewardId, _: &str, _: &mut SeededRng) -> Bundle {
        let item = keyfall_core::Item::thing("diamond", 64, Vec::new());
        Bundle {
            gifts: vec![Gift::Item { item, count: 1 }],
            commands: vec![format!("@survival give {reward}")],
        }
    }
}

fn win(reward: &str, count: u8) -> Open {
    Open { awards: Arc::new(Parcels), ..open(ALEX, &[reward], count, 0) }
}

#[test]
fn an_order_is_every_ref_that_begins_with_it_and_a_slash() {
    let books = Books::with_alex(0);
    for (reference, keys) in [("tbx-1/a", 1), ("tbx-1/b", 2), ("tbx-1", 4), ("tbx-10/a", 8), ("tbx-1-c", 16)]
    {
        books.run(sell(tebex(), reference, keys));
    }
    assert_eq!(books.run(revoke(tebex(), "tbx-1/b")), RevokeOutcome::Revoked(vec![taken(2, 0)]));
    assert_eq!(books.run(revoke(tebex(), "tbx-1")), RevokeOutcome::Revoked(vec![taken(5, 0)]));
    assert_eq!(books.run(revoke(tebex(), "tbx-1")), RevokeOutcome::AlreadyRevoked);
    assert_eq!(books.keys("Alex"), 24);
    books.assert_sound();
}

#[test]
fn a_store_revokes_and_blocks_only_its_own_gives() {
    let (books, other) = (Books::with_alex(0), || Actor::Store("rcon".into()));
    books.run(sell(Actor::Console, "gift", 1));
    books.run(sell(other(), "order/theirs", 2));
    books.run(sell(tebex(), "order/ours", 4));
    assert_eq!(books.run(revoke(tebex(), "gift")), RevokeOutcome::NotOwn);
    assert_eq!(books.run(revoke(tebex(), "order")), RevokeOutcome::Revoked(vec![taken(4, 0)]));
    assert!(matches!(books.run(sell(other(), "order/later", 8)), GiveOutcome::Given(_)));
    assert_eq!(books.run(revoke(Actor::Console, "order")), RevokeOutcome::Revoked(vec![taken(10, 0)]));
    assert_eq!(books.keys("Alex"), 1);
}

#[test]
fn a_revoke_that_comes_first_blocks_its_gives_for_good() {
    let mut books = Books::with_alex(0);
    assert_eq!(books.run(revoke(tebex(), "tbx-1")), RevokeOutcome::Unknown);
    books.restart();
    for reference in ["tbx-1", "tbx-1/keys", "tbx-1/keys"] {
        assert_eq!(books.run(sell(tebex(), reference, 5)), GiveOutcome::Blocked);
    }
    let party = GiveAll {
        players: vec![ALEX],
        crate_id: emotes(),
        keys: 1.into(),
        reference: "tbx-1/party".parse().ok(),
        actor: tebex(),
    };
    assert_eq!((books.run(party), books.keys("Alex")), (GiveAllOutcome::Blocked, 0));
    let last = events(&books, "Alex").pop().unwrap();
    assert_eq!((&*last.reason, &*last.actor, &*last.note), ("blocked", "tebex", "tbx-1/keys"));
    books.assert_sound();
}

#[test]
fn what_duplicates_refunded_goes_back_too() {
    let books = Books::with_alex(0);
    books.run(sell(tebex(), "order", 3));
    books.opened(open(ALEX, &["wave"], 3, 4));
    books.run(give("Alex", 2));
    let refunds = Undone::Refunds { crate_id: emotes(), taken: 5 };
    assert_eq!(books.revoke("order"), RevokeOutcome::Revoked(vec![taken(3, 0), refunds, won(&["wave"])]));
    assert_eq!(books.keys("Alex"), 2);
    books.assert_sound();
}

#[test]
fn key_items_leave_the_inventory_and_their_refunds_the_account() {
    let books = Books::with_alex(1);
    books.run(Give { reference: "order".parse().ok(), ..give_key_items("Alex", 5) });
    books.claim(ALEX);
    books.opened(Open { payment: Payment::KeyItem(books.inventory(ALEX)), ..open(ALEX, &["wave"], 3, 1) });
    let refunds = Undone::Refunds { crate_id: emotes(), taken: 2 };
    assert_eq!(books.revoke("order"), RevokeOutcome::Revoked(vec![taken(2, 3), refunds, won(&["wave"])]));
    assert_eq!((books.key_items(ALEX), books.keys("Alex")), (0, 1));
    books.assert_sound();
}

#[test]
fn only_the_prizes_that_the_orders_keys_won_are_cancelled() {
    let books = Books::with_alex(2);
    books.opened(win("before", 1));
    books.run(sell(tebex(), "order", 3));
    // The player's own key pays for the first of these.
    books.opened(win("mixed", 2));
    books.opened(win("bought", 1));
    let undone = vec![taken(1, 2), won(&["mixed", "bought"]), Undone::Cancelled(4)];
    assert_eq!(books.revoke("order"), RevokeOutcome::Revoked(undone));
    let left = books.select("SELECT payload FROM deliveries WHERE kind = 'command' ORDER BY id");
    assert_eq!(
        (left, books.account("Alex").pending),
        (["before", "mixed"].map(|it| format!("@survival give {it}")).into(), 2)
    );
    books.assert_sound();
}

#[test]
fn a_prize_stays_if_another_key_is_taken_for_it_or_if_it_may_have_arrived() {
    let books = Books::with_alex(0);
    books.run(sell(tebex(), "order", 2));
    books.opened(win("first", 1));
    books.opened(win("second", 1));
    books.run(give("Alex", 1));
    books.edit("UPDATE deliveries SET due_at = -1 WHERE payload LIKE '%second'");
    books.run(StartSending { target: "survival".into(), ignores_repeats: false, retries_deferred: true });
    assert_eq!(
        books.revoke("order"),
        RevokeOutcome::Revoked(vec![taken(1, 1), won(&["second"]), Undone::Cancelled(1)])
    );
    assert_eq!(books.run(CountDeliveries), 3);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Whatever the order of purchases, openings and chargebacks, a player who charges everything back is left with
    /// as many keys and waiting prizes as they got for free.
    #[test]
    fn charging_back_leaves_exactly_what_was_free(steps in prop::collection::vec((0..3, 1..4_u8), 1..10), back_to_front: bool) {
        let (books, mut free, mut orders) = (Books::with_alex(0), 0, Vec::new());
        for (index, (kind, count)) in steps.into_iter().enumerate() {
            match kind {
                0 => {
                    books.run(give("Alex", count));
                    free += u32::from(count);
                }
                1 => {
                    books.run(sell(tebex(), &format!("order-{index}"), count));
                    orders.push(index);
                }
                _ => drop(books.run(win("prize", count))),
            }
        }
        if back_to_front {
            orders.reverse();
        }
        for index in orders {
            books.revoke(&format!("order-{index}"));
        }
        prop_assert_eq!(books.keys("Alex") + books.account("Alex").pending, free);
        books.assert_sound();
    }
}

fn win_three(reward: &str, count: u8) -> Open {
    let mut rules = Rules::default();
    rules.extra_prizes = 2;
    Open { rules: Arc::new(rules), ..win(reward, count) }
}

#[test]
fn every_prize_of_a_key_goes_with_that_key() {
    let books = Books::with_alex(1);
    books.run(sell(tebex(), "order", 4));
    // The player's own key pays for the first three of these.
    books.opened(win_three("mixed", 2));
    books.run(OpenAll {
        open: win_three("all", 1),
        inventory: books.inventory(ALEX),
        slots: vec![],
        most: 2,
    });
    // A later key makes up for the first that was spent, with all that it won.
    books.run(give("Alex", 1));
    let undone = vec![taken(2, 2), won(&["all"; 6]), Undone::Cancelled(12)];
    assert_eq!(books.revoke("order"), RevokeOutcome::Revoked(undone));
    books.assert_sound();
}
