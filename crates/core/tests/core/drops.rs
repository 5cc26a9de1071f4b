//! Weighted picks, Fortune, multipliers and break times.

use keyfall_core::loot::{Boost, Fortune, Hardness, Multipliers, Tool, Weighted};
use keyfall_core::{Item, Stack, seeded};

use crate::loot::{DRAWS, assert_near, table};

/// How often each number from 0 to `max` is drawn.
fn spread(max: usize, mut draw: impl FnMut() -> u32) -> Vec<f64> {
    let mut rates = vec![0.0; max + 1];
    (0..DRAWS).for_each(|_| rates[draw() as usize] += 1.0 / DRAWS as f64);
    rates
}

#[test]
fn weighted_skips_what_has_no_weight_unless_nothing_has_any() {
    let mut rng = seeded(1);
    let mut rates = |weights: [f64; 3]| {
        spread(2, || *Weighted::pick(&[0, 1, 2], |&index| weights[index as usize], &mut rng).unwrap())
    };
    assert_near(&rates([1.0, -5.0, 3.0]), &[0.25, 0.0, 0.75], 0.012);
    assert_near(&rates([0.0, -1.0, f64::NAN]), &[1.0 / 3.0; 3], 0.012);
    assert_eq!(Weighted::pick(&[1.0; 0], |&weight| weight, &mut rng), None);
}

#[test]
fn fortune_three_turns_one_into_one_to_four() {
    let mut rng = seeded(1);
    assert_near(
        &spread(4, || Fortune::Vanilla.apply(1, 3, 0.0, &mut rng)),
        &[0.0, 0.4, 0.2, 0.2, 0.2],
        0.012,
    );
    assert_near(
        &spread(4, || Fortune::Linear.apply(2, 3, 0.25, &mut rng)),
        &[0.0, 0.0, 0.0, 0.5, 0.5],
        0.012,
    );
    for (mode, level) in
        [(Fortune::Off, 3), (Fortune::Chance, 3), (Fortune::Vanilla, 0), (Fortune::Linear, 0)]
    {
        assert_eq!((mode.apply(5, level, 0.5, &mut rng), mode.factor(level, 0.5, &mut rng)), (5, 1.0));
    }
    assert_eq!([0.5, -1.0].map(|each| Fortune::Linear.factor(2, each, &mut rng)), [2.0, 1.0]);
}

#[test]
fn fortune_three_raises_half_a_percent_to_0_8() {
    assert_near(&[Fortune::chance(0.5, 3, 0.2)], &[0.8], 1e-12);
    assert_eq!(
        [(80.0, 3, 0.2), (150.0, 0, 0.2), (5.0, 3, -1.0)].map(|(a, b, c)| Fortune::chance(a, b, c)),
        [100.0, 150.0, 5.0]
    );
}

#[test]
fn a_limit_caps_fortune_and_strips_silk_touch_on_a_copy() {
    let mut tool = Tool::of("diamond_pickaxe").unwrap();
    (tool.fortune, tool.silk_touch) = (3, true);
    let limited =
        |max, silk| Some(Fortune::limit(&tool, max, silk)).map(|it| (it.fortune, it.silk_touch)).unwrap();
    assert_eq!(
        [limited(Some(2), false), limited(None, true), limited(Some(0), true)],
        [(2, false), (3, true), (0, true)]
    );
    assert_eq!((Fortune::level(Some(&tool)), Fortune::level(None)), (3, 0));
}

#[test]
fn three_times_1_2_averages_3_6() {
    let mut rng = seeded(1);
    assert_near(&spread(4, || Multipliers::scale(3, 1.2, &mut rng)), &[0.0, 0.0, 0.0, 0.4, 0.6], 0.012);
    let extremes = [1.0, -2.0, f64::NAN, f64::INFINITY].map(|factor| Multipliers::scale(3, factor, &mut rng));
    assert_eq!(extremes, [3, 0, 0, u32::MAX]);
    assert_eq!([1.0, 1.5, 1.005, 2.344].map(Multipliers::format), ["1", "1.5", "1.01", "2.34"]);
}

#[test]
fn scaled_stacks_split_at_their_limit_and_vanish_at_nothing() {
    let pearls = [Stack { item: Item::thing("ender_pearl", 16, Vec::new()), count: 10 }];
    let counts = |factor| {
        Vec::from_iter(Multipliers::scale_stacks(&pearls, factor, &mut seeded(1)).iter().map(|it| it.count))
    };
    assert_eq!([counts(3.5), counts(0.0)], [vec![16, 16, 3], vec![]]);
}

#[test]
fn drops_gain_from_fortune_and_multipliers_and_a_command_runs_once() {
    let (table, mut rng) = (table(&["COAL 1 1 100", "MONEY 3 3 100", "COMMAND 10 /say hi"]), seeded(1));
    let mut means = |boost: Boost| {
        let drops: Vec<_> = (0..DRAWS).flat_map(|_| table.roll_drops(&boost, &mut rng)).collect();
        let total =
            |line| drops.iter().filter(|(entry, _)| *entry == line).map(|it| f64::from(it.1)).sum::<f64>();
        Vec::from_iter(table.entries.iter().map(|line| total(line) / DRAWS as f64))
    };
    assert_near(&means(Boost { money: 1.2, ..Boost::default() }), &[1.0, 3.6, 0.1], 0.012);
    assert_near(&means(Boost { level: 3, items: 2.0, ..Boost::default() }), &[4.4, 6.6, 0.1], 0.06);
    let lucky = Boost { mode: Fortune::Chance, level: 3, per_level: 0.2, ..Boost::default() };
    assert_near(&means(lucky), &[1.0, 3.0, 0.16], 0.012);
}

#[test]
fn blocks_take_as_long_as_in_the_game() {
    for (block, tool, efficiency, ticks, drops) in [
        ("stone", "stick", 0, 150, false),
        ("stone", "wooden_pickaxe", 0, 23, true),
        ("stone", "iron_pickaxe", 0, 8, true),
        ("stone", "iron_shovel", 5, 150, false),
        ("diamond_ore", "stone_pickaxe", 0, 75, false),
        ("diamond_ore", "iron_pickaxe", 0, 15, true),
        ("obsidian", "diamond_pickaxe", 0, 188, true),
        ("netherrack", "diamond_pickaxe", 2, 1, true),
        ("dirt", "stick", 0, 15, true),
    ] {
        let (hardness, mut tool) = (Hardness::of(block).unwrap(), Tool::of(tool));
        tool.iter_mut().for_each(|tool| tool.efficiency = efficiency);
        assert_eq!(
            (hardness.ticks(tool.as_ref()), hardness.yields_to(tool.as_ref())),
            (ticks, drops),
            "{block} {tool:?}"
        );
    }
    assert_eq!([Hardness::of("bedrock"), Hardness::of("torch")], [None, None]);
}
