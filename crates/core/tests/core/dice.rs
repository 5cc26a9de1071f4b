use keyfall_core::{Dice, DiceError, seeded};
use proptest::prelude::*;

use crate::repeatable;

const ROLLS: u32 = 36_000;

/// Each total, from the lowest, must come up within four standard deviations of its share of the `ways`.
fn assert_falls(dice: &str, ways: &[u32]) {
    let (dice, mut rng) = (dice.parse::<Dice>().unwrap(), seeded(1));
    let mut seen = vec![0.0; dice.totals().count()];
    for _ in 0..ROLLS {
        seen[(dice.roll(&mut rng) - dice.totals().start()) as usize] += 1.0;
    }
    assert_eq!(seen.len(), ways.len());
    for (seen, &share) in seen.iter().zip(ways) {
        let expected = f64::from(ROLLS * share) / f64::from(ways.iter().sum::<u32>());
        assert!((seen - expected).abs() < 4.0 * expected.sqrt(), "{dice:?}: {seen} for {expected}");
    }
}

#[test]
fn every_face_is_as_likely_as_the_next() {
    assert_falls("d6", &[1; 6]);
    assert_falls("2d6", &[1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
    assert_falls("0d6", &[1]);
}

#[test]
fn a_suffix_keeps_the_highest_or_the_lowest() {
    assert_falls("2d4kh1", &[1, 3, 5, 7]);
    assert_falls("2d4dl1", &[1, 3, 5, 7]);
    assert_falls("2d4kl1", &[7, 5, 3, 1]);
    assert_falls("3d2dh1", &[4, 3, 1]);
    assert_falls("2d2kh2", &[1, 2, 1]);
}

#[test]
fn bad_dice_say_what_is_wrong() {
    let refused = [
        (DiceError::Notation, &["", "d", "2d", "2D6", "2d8x3", "+2d6", "2d6kh", "2 d6", "2d6kñ1"][..]),
        (DiceError::Count, &["1001d6", "99999999999999999999d6"]),
        (DiceError::Sides, &["d0", "d1000000001"]),
        (DiceError::Kept, &["2d6kh3", "2d6kl0", "2d6dl2"]),
    ];
    for (error, texts) in refused {
        texts.iter().for_each(|text| assert_eq!(text.parse::<Dice>(), Err(error), "{text}"));
    }
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn whatever_parses_rolls_within_its_totals(text in "[0-9]{0,3}d[0-9]{0,10}([kd][hl][0-9]{0,2})?", seed: u64) {
        if let Ok(dice) = text.parse::<Dice>() {
            prop_assert!(dice.totals().contains(&dice.roll(&mut seeded(seed))));
        }
    }
}
