use keyfall_core::{Keys, LongRun, Order, PaidWith, Payout, Pity, Pool, Rules, Standing, seeded};
use proptest::prelude::*;

use crate::{pool, repeatable};

fn with_pity(tier: &str, within: u64) -> Rules {
    let mut rules = Rules::default();
    rules.pity = Some(Pity { tier: tier.parse().unwrap(), within });
    rules
}

/// A crate of three tiers, any of which may be empty or weigh nothing, with pity on the last.
fn crates() -> impl Strategy<Value = (Pool, Rules)> {
    let tier = || (0..100_u8, 0..4_usize);
    ((1..100_u8, 1..4_usize), tier(), tier(), 1..60_u64).prop_map(|(a, b, c, within)| {
        let tiers = [("a", a), ("b", b), ("c", c)].map(|(id, (weight, size))| (id, f64::from(weight), size));
        (pool(&tiers), with_pity("c", within))
    })
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn a_simulation_draws_what_the_servers_openings_would((pool, rules) in crates(), seed: u64) {
        let (mut standing, mut rng) = (Standing::new(&pool, &rules, |_| Payout::Item), seeded(seed));
        let mut counts = vec![0; pool.len()];
        for _ in 0..100 {
            let order = Order { count: 4, refund: Keys::ZERO };
            for prize in standing.decide(&order, 4.into(), PaidWith::Account, 0, &mut rng).unwrap().prizes {
                counts[pool.index_of(prize.reward.as_str()).unwrap()] += 1;
            }
        }
        prop_assert_eq!(LongRun::new(&pool, rules.pity.as_ref()).simulate(400, seed), counts);
    }

    /// Walks the server's own odds through every count of misses, each weighted by how often it is reached.
    #[test]
    fn the_rate_is_the_average_of_the_odds_that_openings_have((pool, rules) in crates()) {
        let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
        let (mut wins, mut draws, mut reached) = (vec![0.0; pool.len()], 0.0, 1.0);
        for misses in 0..rules.pity.as_ref().unwrap().within {
            standing.progress.misses = misses;
            let odds = standing.odds();
            (0..pool.len()).for_each(|index| wins[index] += reached * odds.probability(index));
            draws += reached;
            let misses = (0..pool.len()).filter(|&index| pool.tier_of(index).unwrap().as_str() != "c");
            reached *= misses.map(|index| odds.probability(index)).sum::<f64>();
        }
        let long_run = LongRun::new(&pool, rules.pity.as_ref());
        for (index, wins) in wins.iter().enumerate() {
            prop_assert!((long_run.rate(index) - wins / draws).abs() < 1e-12);
        }
    }
}

#[test]
fn many_draws_come_near_the_rate() {
    let (pool, rules) = (pool(&[("a", 95.0, 1), ("c", 5.0, 1)]), with_pity("c", 30));
    let long_run = LongRun::new(&pool, rules.pity.as_ref());
    assert!((long_run.rate(1) - 0.05 / (1.0 - 0.95_f64.powi(30))).abs() < 1e-15);
    assert!((long_run.simulate(400_000, 1)[1] as f64 / 400_000.0 - long_run.rate(1)).abs() < 0.001);
}

#[test]
fn a_tier_that_hardly_ever_drops_comes_by_pity_alone_and_a_sure_one_always() {
    let rate = |tiers: &[_]| LongRun::new(&pool(tiers), with_pity("c", 50).pity.as_ref()).rate(0);
    assert!((rate(&[("c", 1e-30, 1), ("a", 1.0, 1)]) - 0.02).abs() < 1e-12);
    assert_eq!(rate(&[("c", 1.0, 1)]), 1.0);
}
