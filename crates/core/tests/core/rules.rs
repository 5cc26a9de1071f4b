mod prizes;

use std::time::Duration;

use keyfall_core::{
    Milestone, Opening, Order, PaidWith, Payout, Pity, Pool, Refusal, RewardId, Rules, Standing, TierWeight,
    seeded,
};

fn id(reward: &str) -> RewardId {
    reward.parse().unwrap()
}

/// Tiers at 99:1, each with two rewards at 1:2.
fn pool() -> Pool {
    let tier = |id: &str, weight| TierWeight { id: id.parse().unwrap(), weight, priority: 1 };
    let rewards = [("a", "common", 1.0), ("b", "common", 2.0), ("c", "rare", 1.0), ("d", "rare", 2.0)];
    let rewards = rewards.map(|(reward, tier, weight)| (id(reward), tier.parse().unwrap(), weight));
    Pool::weighted([tier("common", 99.0), tier("rare", 1.0)], rewards)
}

fn rules(change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::default();
    change(&mut rules);
    rules
}

fn pity(within: u64) -> Option<Pity> {
    Some(Pity { tier: "rare".parse().unwrap(), within })
}

fn open(standing: &mut Standing<'_>, count: u8, now_ms: u64, seed: u64) -> Result<Opening, Refusal> {
    let order = Order { count, refund: 1.into() };
    standing.decide(&order, 100.into(), PaidWith::Account, now_ms, &mut seeded(seed))
}

/// Checks the percentages that a preview would show, and that draws agree with them.
#[track_caller]
fn assert_odds(standing: &Standing<'_>, expected: [f64; 4]) {
    const DRAWS: u32 = 100_000;
    let (odds, mut rng, mut counts) = (standing.odds(), seeded(1), [0.0; 4]);
    (0..DRAWS).for_each(|_| counts[odds.draw(&mut rng).unwrap()] += 1.0);
    for (index, percent) in expected.into_iter().enumerate() {
        assert!(
            (odds.probability(index) * 100.0 - percent).abs() < 0.005,
            "{index}: {}",
            odds.probability(index)
        );
        let due = odds.probability(index) * f64::from(DRAWS);
        assert!((counts[index] - due).abs() <= 4.0 * due.sqrt(), "{index}: {counts:?}");
    }
}

#[test]
fn weights_count_within_their_tier() {
    assert_odds(&Standing::new(&pool(), &Rules::default(), |_| Payout::Item), [33.0, 66.0, 0.33, 0.67]);
}

#[test]
fn the_weight_of_a_barred_or_exhausted_reward_is_shared_out() {
    let (pool, [a, b]) = (pool(), ["a", "b"].map(id));
    let rules = rules(|rules| rules.server_limits = [(b.clone(), 3)].into());
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    standing.server_wins.insert(b, 3);
    assert_odds(&standing, [99.0, 0.0, 0.33, 0.67]);
    standing.barred.insert(&a);
    assert_odds(&standing, [0.0, 0.0, 33.33, 66.67]);
}

#[test]
fn pity_never_lets_the_tier_stay_away_and_shows_in_the_odds() {
    let (pool, rules) = (pool(), rules(|rules| rules.pity = pity(5)));
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    let prizes: Vec<_> = (0..200).flat_map(|seed| open(&mut standing, 7, 0, seed).unwrap().prizes).collect();
    let longest = prizes.split(|prize| prize.reward.as_str() >= "c").map(<[_]>::len).max();
    assert_eq!(longest, Some(4));
    standing.progress.misses = 4;
    assert_odds(&standing, [0.0, 0.0, 33.33, 66.67]);
}

#[test]
fn pity_gives_something_new_or_steps_aside() {
    let (pool, rules, [c, d]) = (pool(), rules(|rules| rules.pity = pity(1)), ["c", "d"].map(id));
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Unlock);
    standing.owned.insert(&d);
    assert_odds(&standing, [0.0, 0.0, 100.0, 0.0]);
    standing.owned.insert(&c);
    assert_odds(&standing, [33.0, 66.0, 0.33, 0.67]);
}

#[test]
fn a_refunded_duplicate_advances_nothing() {
    let (pool, all) = (pool(), ["a", "b", "c", "d"].map(id));
    let rules = rules(|rules| {
        (rules.pity, rules.cooldown) = (pity(9), Duration::from_secs(9));
        rules.milestones.push(Milestone { at: 1, repeats: true, reward: id("d") });
        rules.server_limits = all.iter().map(|reward| (reward.clone(), 1)).collect();
    });
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Unlock);
    standing.owned.extend(&all);
    for seed in 0..20 {
        assert_eq!(open(&mut standing, 1, 5, seed).unwrap().milestones, []);
    }
    assert_eq!((standing.progress, standing.server_wins), Default::default());
}

#[test]
fn milestones_pay_once_or_at_every_multiple_also_within_one_order() {
    let milestone = |at, repeats, reward| Milestone { at, repeats, reward: id(reward) };
    let rules = rules(|rules| rules.milestones = vec![milestone(2, false, "c"), milestone(3, true, "d")]);
    let pool = pool();
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    let mut paid = |count| {
        let milestones = open(&mut standing, count, 0, 1).unwrap().milestones;
        milestones.iter().map(|prize| prize.reward.as_str()).collect::<String>()
    };
    assert_eq!([paid(1), paid(7), paid(1)], ["", "cdd", "d"]);
}

#[test]
fn a_cooldown_holds_against_bulk_orders_and_a_clock_that_is_set_back() {
    let (pool, rules) = (pool(), rules(|rules| rules.cooldown = Duration::from_secs(10)));
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    assert_eq!(open(&mut standing, 2, 50_000, 1), Err(Refusal::AtMost(1)));
    assert!(open(&mut standing, 1, 50_000, 1).is_ok());
    assert_eq!(open(&mut standing, 1, 59_000, 1), Err(Refusal::Cooldown(Duration::from_secs(1))));
    assert_eq!(open(&mut standing, 1, 9, 1), Err(Refusal::Cooldown(Duration::from_secs(10))));
    assert!(open(&mut standing, 1, 60_000, 1).is_ok());
}

#[test]
fn a_cooldown_that_a_clock_began_months_ahead_is_over_once_and_then_holds_again() {
    const DAY: u64 = 86_400_000;
    let (pool, rules) = (pool(), rules(|rules| rules.cooldown = Duration::from_hours(24)));
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    assert!(open(&mut standing, 1, 200 * DAY, 1).is_ok());
    assert!(open(&mut standing, 1, 10 * DAY, 1).is_ok());
    assert_eq!(open(&mut standing, 1, 10 * DAY, 1), Err(Refusal::Cooldown(Duration::from_hours(24))));
}

#[test]
fn limits_and_skipping_hold_within_one_order_and_refuse_before_the_draw() {
    let pool = pool();
    let limited =
        rules(|rules| rules.player_limits = ["a", "b", "c", "d"].map(|reward| (id(reward), 1)).into());
    let skipping = rules(|rules| rules.skip_duplicates = true);
    for (rules, payout) in [(&limited, Payout::Item), (&limited, Payout::Unlock), (&skipping, Payout::Both)] {
        for seed in 0..20 {
            let mut standing = Standing::new(&pool, rules, move |_| payout);
            assert_eq!(open(&mut standing, 5, 0, seed), Err(Refusal::AtMost(4)));
            let mut won: Vec<_> = open(&mut standing, 4, 0, seed).unwrap().prizes;
            won.sort_by(|a, b| a.reward.cmp(&b.reward));
            assert_eq!(won.iter().map(|prize| prize.reward.as_str()).collect::<String>(), "abcd");
            assert_eq!(open(&mut standing, 1, 0, seed), Err(Refusal::Empty));
        }
    }
}

#[test]
fn the_draws_to_a_full_collection_are_the_coupon_collectors() {
    let tier = TierWeight { id: "common".parse().unwrap(), weight: 1.0, priority: 1 };
    let of = |weights: &[f64]| {
        let rewards =
            weights.iter().enumerate().map(|(n, weight)| (id(&format!("r{n}")), tier.id.clone(), *weight));
        Pool::weighted([tier.clone()], rewards).odds().draws_to_collect()
    };
    assert!((of(&[1.0; 6]) - 14.7).abs() < 1e-6);
    assert!((of(&[1.0, 999.0, 0.0]) - (1000.0 + 1000.0 / 999.0 - 1.0)).abs() < 1e-4);
}
