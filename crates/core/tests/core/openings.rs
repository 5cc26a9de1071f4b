use keyfall_core::{
    CrateAccount, CrateId, Item, Keys, Opening, Order, PaidWith, Payout, Pool, Refusal, RewardId, Rules,
    Stack, Standing, Tokens, decide, seeded,
};
use proptest::prelude::*;

use crate::{pool, repeatable};

fn open(pool: &Pool, keys: u32, count: u8, refund: u8) -> Result<Opening, Refusal> {
    let account = CrateAccount { keys: Keys::new(keys).unwrap(), unlocked: Vec::new() };
    decide(pool, &Order { count, refund: refund.into() }, &account, &mut seeded(1))
}

fn one_reward() -> Pool {
    pool(&[("common", 1.0, 1)])
}

fn decide_with(
    order: &Order,
    account: &CrateAccount,
    paid_with: PaidWith,
    payout: Payout,
) -> Result<Opening, Refusal> {
    let (pool, rules) = (one_reward(), Rules::default());
    let mut standing = Standing::new(&pool, &rules, move |_| payout);
    standing.owned.extend(&account.unlocked);
    standing.decide(order, account.keys, paid_with, 0, &mut seeded(1))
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

/// `(unlocked, token, duplicate)` for two draws of the only reward.
fn draw_twice(payout: Payout, has_token: bool, owned: bool) -> Vec<(bool, bool, bool)> {
    let (reward, own): (RewardId, CrateId) = ("common0".parse().unwrap(), "hats".parse().unwrap());
    let token = (reward.clone(), Stack { item: Item::thing("saddle", 1, Vec::new()), count: 1 });
    let tokens = Tokens { payout, items: has_token.then_some(token).into_iter().collect() };
    let account = CrateAccount { keys: 2.into(), unlocked: owned.then_some(reward).into_iter().collect() };
    let (pool, rules, crates) = (one_reward(), Rules::default(), [(own.clone(), account)].into());
    let mut standing = Standing::holding(&pool, &rules, |reward| tokens.award(reward), &own, &crates);
    let order = Order { count: 2, refund: 1.into() };
    let opening = standing.decide(&order, 2.into(), PaidWith::Account, 0, &mut seeded(1));
    opening.unwrap().prizes.iter().map(|prize| (prize.unlocked, prize.token, prize.duplicate)).collect()
}

const UNLOCK: (bool, bool, bool) = (true, false, false);
const TOKEN: (bool, bool, bool) = (false, true, false);
const DUPLICATE: (bool, bool, bool) = (false, false, true);

#[test]
fn an_item_payout_is_never_a_duplicate() {
    assert_eq!(draw_twice(Payout::Item, true, false), [TOKEN, TOKEN]);
    assert_eq!(draw_twice(Payout::Item, true, true), [TOKEN, TOKEN]);
}

#[test]
fn a_duplicate_gets_no_token() {
    assert_eq!(draw_twice(Payout::Both, true, false), [(true, true, false), DUPLICATE]);
    assert_eq!(draw_twice(Payout::Unlock, true, false), [UNLOCK, DUPLICATE]);
}

#[test]
fn a_reward_without_a_token_is_unlocked_instead() {
    assert_eq!(draw_twice(Payout::Item, false, false), [UNLOCK, DUPLICATE]);
    assert_eq!(draw_twice(Payout::Both, false, true), [DUPLICATE, DUPLICATE]);
}

#[test]
fn key_items_pay_instead_of_the_account_which_still_gets_the_refund() {
    let order = Order { count: 2, refund: 1.into() };
    let account = CrateAccount { keys: 5.into(), unlocked: Vec::new() };
    let open = |held| decide_with(&order, &account, PaidWith::KeyItems { held }, Payout::Unlock);
    assert_eq!(open(2).unwrap().keys_after, 6.into());
    assert_eq!(open(1), Err(Refusal::NoKeys { cost: 2.into(), held: 1.into() }));
}
