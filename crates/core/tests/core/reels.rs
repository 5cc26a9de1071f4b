use keyfall_core::{PRIZE_ROW, Pacing, REEL_ROWS, Reel, reel_columns, seeded};
use proptest::prelude::*;

use crate::{EMOTES, pool, repeatable};

#[test]
fn reels_stand_in_these_columns() {
    let columns: [&[u8]; 7] = [
        &[4],
        &[3, 5],
        &[2, 4, 6],
        &[1, 3, 5, 7],
        &[2, 3, 4, 5, 6],
        &[2, 3, 4, 5, 6, 7],
        &[1, 2, 3, 4, 5, 6, 7],
    ];
    assert_eq!([1, 2, 3, 4, 5, 6, 7].map(reel_columns), columns);
    assert_eq!(reel_columns(200), reel_columns(7));
}

#[test]
fn default_reels_land_two_seconds_apart() {
    assert_eq!([0, 1, 2, 3].map(|reel| Pacing::default().landing_tick(reel)), [61, 101, 141, 181]);
}

#[test]
fn pacing_out_of_range_is_clamped() {
    assert_eq!(Pacing::new(u32::MAX, -1.0).landing_tick(6), 227);
    assert_eq!(Pacing::new(0, f64::NAN).landing_tick(6), 9);
    assert_eq!(Pacing::new(34, f64::INFINITY).landing_tick(1), 61 + 1200);
}

#[test]
fn a_reel_slows_down_before_it_lands() {
    let reel = Reel::new(&pool(&EMOTES), 0, 0, Pacing::new(10, 0.0), &mut seeded(1));
    let frames: Vec<_> = (0..reel.landing_tick()).map(|tick| reel.frame_at(tick)).collect();
    let ticks_in_view: Vec<_> = frames.chunk_by(PartialEq::eq).map(<[u32]>::len).collect();
    assert_eq!(ticks_in_view, [1, 1, 2, 2, 3, 3, 4, 5, 7, 9]);
}

#[test]
fn no_near_miss_is_staged() {
    let pool = pool(&[("common", 97.0, 1), ("legendary", 3.0, 1)]);
    let mut rng = seeded(1);
    let near_misses: usize = (0..2_000)
        .map(|_| Reel::new(&pool, 0, 0, Pacing::new(1, 0.0), &mut rng))
        .map(|reel| reel.face(1, PRIZE_ROW - 1) + reel.face(1, PRIZE_ROW + 1))
        .sum();
    assert!((85..155).contains(&near_misses), "{near_misses} legendary faces in 4,000");
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn landings_are_evenly_spaced(frames in 0..20u32, ticks in 0..100u32, reel in 1..7usize) {
        let pacing = Pacing::new(frames, f64::from(ticks) / 20.0);
        prop_assert_eq!(pacing.landing_tick(reel) - pacing.landing_tick(reel - 1), ticks);
    }

    #[test]
    fn faces_fall_until_the_prize_lands(frames in 0..220u32, stagger in 0.0..3.0, index in 0..7usize, prize in 0..68usize) {
        let reel = Reel::new(&pool(&EMOTES), prize, index, Pacing::new(frames, stagger), &mut seeded(1));
        let last = reel.frame_at(reel.landing_tick());

        prop_assert_eq!(reel.frame_at(reel.landing_tick() - 1), last - 1);
        prop_assert_eq!(reel.frame_at(u32::MAX), last);
        prop_assert_eq!(reel.face(last, PRIZE_ROW), prize);
        for frame in 0..last {
            for row in 0..REEL_ROWS - 1 {
                prop_assert_eq!(reel.face(frame, row), reel.face(frame + 1, row + 1));
            }
        }
    }
}
