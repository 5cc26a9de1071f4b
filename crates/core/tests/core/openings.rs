use keyfall_core::{CrateAccount, Keys, Opening, Order, Pool, Refusal, decide, seeded};
use proptest::prelude::*;

use crate::{pool, repeatable};

fn open(pool: &Pool, keys: u32, count: u8, refund: u8) -> Result<Opening, Refusal> {
    let account = CrateAccount { keys: Keys::new(keys).unwrap(), unlocked: Vec::new() };
    decide(pool, &Order { count, refund: refund.into() }, &account, &mut seeded(1))
}

fn one_reward() -> Pool {
    pool(&[("common", 1.0, 1)])
}

#[test]
fn the_same_new_prize_twice_is_a_win_then_a_duplicate() {
    let opening = open(&one_reward(), 2, 2, 1).unwrap();
    let prizes: Vec<_> = opening.prizes.iter().map(|prize| (prize.duplicate, prize.refund.get())).collect();
    assert_eq!(prizes, [(false, 0), (true, 1)]);
    assert_eq!(opening.keys_after.get(), 1);
}

#[test]
fn refunds_cannot_pay_for_their_own_opening() {
    assert_eq!(open(&one_reward(), 3, 4, 5), Err(Refusal::NoKeys { cost: 4.into(), held: 3.into() }));
}

#[test]
fn keys_are_checked_before_an_empty_crate() {
    assert!(matches!(open(&pool(&[]), 0, 1, 1), Err(Refusal::NoKeys { .. })));
    assert_eq!(open(&pool(&[]), 1, 1, 1), Err(Refusal::Empty));
}

#[test]
fn an_order_for_nothing_is_refused() {
    assert_eq!(open(&one_reward(), 1, 0, 1), Err(Refusal::Empty));
}

#[test]
fn refunds_that_could_overflow_are_refused_whatever_would_be_drawn() {
    assert_eq!(open(&one_reward(), Keys::MAX.get(), 1, 2), Err(Refusal::TooManyKeys));
    assert!(open(&one_reward(), Keys::MAX.get(), 7, 1).is_ok());
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn every_key_buys_one_win_or_one_refund(count in 1..=7u8, refund in 0..3u8, owned in 0..5usize, seed: u64) {
        let pool = pool(&[("common", 3.0, 3), ("rare", 1.0, 2)]);
        let mut unlocked: Vec<_> = (0..owned).map(|index| pool.reward(index).unwrap().clone()).collect();
        let account = CrateAccount { keys: 7.into(), unlocked: unlocked.clone() };
        let opening = decide(&pool, &Order { count, refund: refund.into() }, &account, &mut seeded(seed)).unwrap();

        prop_assert_eq!(opening.prizes.len(), usize::from(count));
        let mut keys = 7 - count;
        for prize in opening.prizes {
            prop_assert_eq!(prize.duplicate, unlocked.contains(&prize.reward));
            keys += if prize.duplicate { refund } else { 0 };
            unlocked.push(prize.reward);
        }
        prop_assert_eq!(opening.keys_after, keys.into());
    }
}
