use keyfall_core::{Pool, seeded};
use proptest::prelude::*;

use crate::{EMOTES, pool, repeatable, tier};

fn odds(pool: &Pool) -> Vec<f64> {
    (0..pool.len()).map(|index| pool.probability(index)).collect()
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-12
}

#[test]
fn a_million_draws_agree_with_the_odds_shown() {
    let pool = pool(&EMOTES);
    let chi_squared: f64 = (pool.simulate(1_000_000, 1).into_iter().zip(odds(&pool)))
        .map(|(count, chance)| (count as f64 - chance * 1e6).powi(2) / (chance * 1e6))
        .sum();
    // With 67 degrees of freedom, a fair draw passes 108.5 once in a thousand seeds.
    assert!(chi_squared < 108.5, "chi-squared is {chi_squared}");
}

#[test]
fn a_tier_shares_its_odds_equally() {
    assert_eq!(pool(&EMOTES).probability(0), 0.03);
    assert_eq!(odds(&pool(&[("a", 99.0, 2), ("b", 1.0, 2)])), [0.495, 0.495, 0.005, 0.005]);
}

#[test]
fn deleting_a_tier_shares_its_odds_out_in_proportion() {
    let (before, after) = (odds(&pool(&EMOTES)), odds(&pool(&EMOTES[..3])));
    assert!(before.iter().zip(after).all(|(before, after)| close(before / 0.97, after)));
}

#[test]
fn scaling_all_weights_changes_nothing() {
    let original = pool(&EMOTES);
    for factor in [0.1, 1e-300, 2.5e306] {
        let scaled = pool(&EMOTES.map(|(id, weight, size)| (id, weight * factor, size)));
        assert!(odds(&original).into_iter().zip(odds(&scaled)).all(|(a, b)| close(a, b)));
        assert_eq!(original.simulate(2_000, 5), scaled.simulate(2_000, 5));
    }
}

#[test]
fn empty_tiers_and_unusable_weights_take_no_share() {
    let tiers = [("a", 90.0, 0), ("b", -1.0, 1), ("c", f64::NAN, 1), ("d", f64::INFINITY, 1), ("e", 1.0, 1)];
    assert_eq!(odds(&pool(&tiers)), [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(pool(&tiers).simulate(100, 1), [0, 0, 0, 100]);
}

#[test]
fn an_unknown_tier_falls_into_the_first_by_priority_then_id() {
    let tiers = [tier("aaa", 1.0, 2), tier("rare", 1.0, 1), tier("common", 1.0, 1)];
    let pool = Pool::new(tiers, [("wave".parse().unwrap(), "gone".parse().unwrap())]);
    assert_eq!(pool.tier_of(pool.index_of("wave").unwrap()).unwrap().as_str(), "common");
}

#[test]
fn nothing_drops_without_tiers_rewards_or_weight() {
    let no_tiers = Pool::new([], [("wave".parse().unwrap(), "common".parse().unwrap())]);
    for pool in [no_tiers, pool(&[("a", 1.0, 0)]), pool(&[("a", 0.0, 1)])] {
        assert!(!pool.can_draw());
        assert_eq!(pool.draw(&mut seeded(1)), None);
        assert_eq!(pool.probability(0), 0.0);
        assert_eq!(pool.simulate(u64::MAX, 1).iter().sum::<u64>(), 0);
    }
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn any_weights_give_odds_that_add_up(weights in any::<[u64; 3]>(), sizes in [0..3usize, 0..3, 0..3]) {
        let [a, b, c] = weights.map(f64::from_bits);
        let pool = pool(&[("a", a, sizes[0]), ("b", b, sizes[1]), ("c", c, sizes[2])]);
        prop_assert!(close(odds(&pool).iter().sum(), f64::from(pool.can_draw())));
        if let Some(index) = pool.draw(&mut seeded(weights[0])) {
            prop_assert!(pool.probability(index) > 0.0);
        }
    }
}
