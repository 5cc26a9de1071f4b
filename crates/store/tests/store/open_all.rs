//! Opening every key in one go.

use std::sync::Arc;

use keyfall_core::{Milestone, Pity, Pool, Refusal, Rules, TierWeight};
use keyfall_store::{Give, Open, OpenAll, OpenOutcome, OpenedAll, RevokeOutcome, Stop, Undone};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::books::*;

fn open_all(books: &Books, open: Open, slots: &[usize], most: usize) -> OpenedAll {
    books.run(OpenAll { open, inventory: books.inventory(ALEX), slots: slots.to_vec(), most })
}

/// Thirty rewards in two tiers, under every rule that counts.
fn ruled(seed: u64, refund: u8, within: u64) -> Open {
    let tier = |id: &str, weight| TierWeight { id: id.parse().unwrap(), weight, priority: 1 };
    let rewards =
        (0..30).map(|n| (format!("r{n}").parse().unwrap(), ["common", "rare"][n % 2].parse().unwrap()));
    let mut rules = Rules::default();
    rules.pity = Some(Pity { tier: "rare".parse().unwrap(), within });
    rules.milestones = vec![Milestone { at: 4, repeats: true, reward: "r0".parse().unwrap() }];
    rules.server_limits.insert("r1".parse().unwrap(), 0);
    rules.player_limits.insert("r2".parse().unwrap(), 1);
    let pool = Arc::new(Pool::new([tier("common", 20.0), tier("rare", 1.0)], rewards));
    Open { pool, seed, rules: Arc::new(rules), ..open(ALEX, &[], 1, refund) }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn opening_all_equals_opening_one_by_one(seed in 0..1_000_u64, keys in 1..25_u8, refund in 0..2_u8, within in 2..6_u64) {
        let [all, one_by_one] = [(); 2].map(|()| Books::with_alex(keys));
        let opened = open_all(&all, ruled(seed, refund, within), &[], 60);
        prop_assert!(!opened.openings.is_empty());
        for (seed, (opening, paid)) in (seed..).zip(opened.openings) {
            prop_assert_eq!(one_by_one.run(ruled(seed, refund, within)), OpenOutcome::Opened { opening, paid });
        }
        prop_assert_eq!(all.account("Alex"), one_by_one.account("Alex"));
        all.assert_sound();
    }
}

#[test]
fn it_stops_when_nothing_new_can_be_won() {
    let books = Books::with_alex(50);
    let opened = open_all(&books, open(ALEX, &["a", "b", "c"], 1, 0), &[], 100);
    assert_eq!((opened.stop, books.unlocked("Alex").len()), (Stop::Refused(Refusal::Empty), 3));
    assert!(opened.openings.last().unwrap().0.prizes[0].unlocked);
    assert_eq!(books.keys("Alex") as usize, 50 - opened.openings.len());
}

#[test]
fn it_spends_key_items_and_then_the_account_and_a_chargeback_finds_its_share() {
    let books = Books::with_key_items(2);
    books.run(Give { reference: "order".parse().ok(), ..give("Alex", 3) });
    let rewards: Vec<String> = (0..5000).map(|n| format!("r{n}")).collect();
    let slot = books.inventory(ALEX).held_slot();
    let opened =
        open_all(&books, open(ALEX, &Vec::from_iter(rewards.iter().map(|it| &**it)), 1, 0), &[slot], 100);
    assert_eq!((opened.openings.len(), books.key_items(ALEX), books.keys("Alex")), (5, 0, 0));

    let rewards = opened.openings[2..].iter().map(|(opening, _)| opening.prizes[0].reward.clone()).collect();
    let undone = vec![
        Undone::Keys { crate_id: emotes(), taken: 0, spent: 3 },
        Undone::Won { crate_id: emotes(), rewards },
    ];
    assert_eq!(books.revoke("order"), RevokeOutcome::Revoked(undone));
    books.assert_sound();
}
