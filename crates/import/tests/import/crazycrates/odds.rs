use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A crate with these keys, and a prize for each entry of `prizes`.
fn with(keys: &str, prizes: &[impl AsRef<str>]) -> Converted {
    let prize = |(id, keys): (usize, &str)| format!("{id}: {{ DisplayItem: stone, {keys} }}");
    let prizes: Vec<_> = prizes.iter().map(AsRef::as_ref).enumerate().map(prize).collect();
    convert(&format!("Prizes: {{ {} }}, {keys}", prizes.join(", ")))
}

/// Checks the old odds, the new ones, and the weights in the text.
#[track_caller]
fn assert_odds(converted: &Converted, expected: &[f64]) {
    let file = yaml(&converted.text);
    let weights: Vec<_> =
        file["rewards"].as_mapping().unwrap().values().map(|it| it["weight"].as_f64().unwrap()).collect();
    let (sum, paid) = (weights.iter().sum::<f64>(), expected.iter().sum::<f64>());
    assert_eq!(converted.odds.len(), expected.len());
    for ((odds, weight), expected) in converted.odds.iter().zip(weights).zip(expected) {
        for found in [odds.old, odds.new * paid, weight / sum * paid] {
            assert!((found - expected).abs() <= expected * 1e-10, "{odds:?} is not {expected}");
        }
    }
}

/// Goes through every set of prizes that can pass together.
fn by_enumeration(trials: &[f64]) -> Vec<f64> {
    let mut chances = vec![0.0; trials.len()];
    for set in 1_u32..1 << trials.len() {
        let has = |at: usize| set >> at & 1 == 1;
        let chance: f64 =
            trials.iter().enumerate().map(|(at, p)| if has(at) { *p } else { 1.0 - p }).product();
        (0..trials.len())
            .filter(|at| has(*at))
            .for_each(|at| chances[at] += chance / f64::from(set.count_ones()));
    }
    let sum: f64 = chances.iter().sum();
    chances.iter().map(|chance| chance / sum).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn old_chances_are_trials_and_not_weights(numbers in prop::collection::vec((1..120_u32, prop::sample::select(vec![100_u32, 1_000_000])), 1..11)) {
        let prizes: Vec<_> = numbers.iter().map(|(chance, range)| format!("Chance: {chance}, MaxRange: {range}")).collect();
        let trials: Vec<_> = numbers.iter().map(|&(chance, range)| (f64::from(chance) / f64::from(range)).min(1.0)).collect();
        assert_odds(&with("", &prizes), &by_enumeration(&trials));
    }
}

#[test]
fn a_rare_prize_among_hundreds_keeps_its_chance() {
    let mut prizes = vec!["Chance: 100"; 300];
    prizes.push("Chance: 1, MaxRange: 100000");
    let rare = 1e-5 / 301.0;
    assert_odds(&with("", &prizes), &[vec![(1.0 - rare) / 300.0; 300], vec![rare]].concat());
}

#[test]
fn a_chance_below_one_never_dropped() {
    let converted = with("", &["Chance: 0.5", "Chance: 10"]);
    assert_odds(&converted, &[0.0, 1.0]);
    assert_notes(
        &converted.notes,
        &["prize 0: CrazyCrates read its Chance of 0.5 as 0", "prize 0: it could never be won"],
    );
}

#[test]
fn a_prize_without_a_chance_always_passed() {
    // The second passes half of the time, and is then picked half of the time.
    let converted = with("", &["MaxRange: 100", "Chance: 50"]);
    assert_odds(&converted, &[0.75, 0.25]);
    assert_notes(&converted.notes, &["prize 0: it has no Chance, which counts as 100"]);
}

#[test]
fn a_weight_wins_over_a_chance_and_without_one_nothing_drops() {
    let prizes = ["Weight: 1.5, Chance: 90", "Weight: '4.5'", "Weight: -1", "Weight: 0", "Chance: 50"];
    assert_odds(&with("", &prizes), &[0.25, 0.75, 0.0, 0.0, 0.0]);
}

const TIERED: [&str; 3] =
    ["Weight: 1, Tiers: [low]", "Weight: 3, Tiers: [Low, High]", "Weight: 1, Tiers: [High]"];
const TIERS: &str = "Tiers: { Low: { Weight: 80 }, High: { Weight: 20 } }";

#[test]
fn tiers_are_flattened_and_count_only_in_the_types_that_have_them() {
    let cosmic = with(&format!("CrateType: Cosmic, RequiredKeys: 2, {TIERS}"), &TIERED);
    assert_odds(&cosmic, &[0.2, 0.75, 0.05]);
    let settings = &yaml(&cosmic.text)["crate"];
    assert_eq!([&settings["prizes"], &settings["cost"]["keys"]], [4, 2]);
    assert_odds(&with(&format!("CrateType: CSGO, {TIERS}"), &TIERED), &[0.2, 0.6, 0.2]);
}

#[test]
fn old_tiers_are_tried_in_file_order() {
    let tiers = "CrateType: Cosmic, Tiers: { Low: { Chance: 50, MaxRange: 100 }, High: { Chance: 50, MaxRange: 100 } }";
    assert_odds(
        &with(tiers, &["Chance: 5, Tiers: [Low]", "Chance: 90, Tiers: [High]"]),
        &[2.0 / 3.0, 1.0 / 3.0],
    );
}

#[test]
fn a_casino_follows_its_rows() {
    let casino = |random: &str| with(&format!("CrateType: Casino, {TIERS}, {random}"), &TIERED);
    assert_odds(&casino(""), &[0.2, 0.75, 0.05]);
    assert_odds(&casino("random: { toggle: true }"), &[0.125, 0.75, 0.125]);
    let rows = "random: { toggle: false, types: { row-1: Low, row-2: High, row-3: High } }";
    assert_odds(&casino(rows), &[1.0 / 12.0, 0.75, 1.0 / 6.0]);
}

#[test]
fn an_empty_tier_shows_as_a_difference() {
    let converted = with(&format!("CrateType: Cosmic, {TIERS}"), &["Weight: 1, Tiers: [Low]"]);
    assert_odds(&converted, &[0.8]);
    assert_notes(&converted.notes, &["the tier \"High\" had nothing to win"]);
}
