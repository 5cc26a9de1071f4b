//! Whatever is written, nothing panics, and what plays is a whole body of finite numbers.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

fn word(words: &'static str) -> impl Strategy<Value = String> {
    let known = select(words.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned);
    prop_oneof![15 => known, 1 => "[^'\\p{C}]{0,5}"]
}

fn number() -> impl Strategy<Value = String> {
    word("0 0.001 0.05 0.3 1 2 -1 45 -170 180 ~360 ~-1e9 ~ 1e38 1e99 -0 NaN inf 0.5-2 true")
}

fn keys() -> impl Strategy<Value = String> {
    let names = "at up flip turn lean size shake plant head body arms leg_l knees elbow_r distance yaw pitch";
    let channel = (word(names), prop::collection::vec(number(), 1..3))
        .prop_map(|(name, numbers)| format!("{name}={}", numbers.join(",")));
    let other = word("stand lie fetal rewind top ease=smooth ease=elastic ease=snap ease=back = , ~");
    let frame = (word("0 0.001 0.02 0.1 0.5 1 99"), prop::collection::vec(prop_oneof![channel, other], 0..4))
        .prop_map(|(seconds, words)| format!("{seconds} {}", words.join(" ")));
    prop::collection::vec(frame, 0..5).prop_map(|frames| frames.join("|"))
}

fn line(starts: &'static str) -> impl Strategy<Value = String> {
    let key = word("loop loop loop_from tempo repeat every points radius shape at y count hold_size hat_y");
    let field = (key, number()).prop_map(|(key, value)| format!("{key}:{value}"));
    let other = word("loop:true name:a on:a on:head hold:stick hat:stick");
    (word(starts), prop::collection::vec(prop_oneof![field, other], 0..4), keys())
        .prop_map(|(start, fields, keys)| format!("{start};{};keys:{keys}", fields.join(";")))
}

fn emote() -> impl Strategy<Value = String> {
    let starts = "[RAGDOLL]{partner} [PROP]stick [PROP]air [CAMERA] [DELAY]0.4 [CIRCLE]flame [FIREWORK] [ ]";
    let lines = (line("[RAGDOLL]{victim}"), prop::collection::vec(line(starts), 0..5));
    (select(&["solo", "duet"]), lines).prop_map(|(kind, (body, rest))| {
        let lines: Vec<&str> = [&body].into_iter().chain(&rest).map(String::as_str).collect();
        format!("kind: {kind}\n{}", effects(&lines))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_emote_compiles_to_finite_frames_that_hold_together(yaml in emote()) {
        let standing = posed("stand");
        for take in compile(&yaml).0.iter().flat_map(Choreography::takes) {
            for ticks in moments(take).step_by(2).take(200).chain([u32::MAX as f32]) {
                let drawn = take.drawn(ticks);
                let is_sound = |it: &Transform| {
                    it.translation.is_finite() && it.rotation.is_normalized() && it.scale.min_element() >= 0.0
                };
                prop_assert!(drawn.iter().all(is_sound));
                prop_assert!(bodies(take, &drawn).all(|body| widest_gap(body, &standing) < 2.0 * PIXEL));
                prop_assert!(take.camera(Role::Partner, ticks as u32).eye.is_finite());
                let is_lost = |cue: &Cue| matches!(cue, Cue::Particle(_, at) if !at.is_finite());
                prop_assert!(!take.cues(ticks as u32).any(is_lost));
            }
        }
    }
}
