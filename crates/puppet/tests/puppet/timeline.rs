//! When frames, cues and the camera are due.

use super::*;

const LOOP: &str =
    "[RAGDOLL] {victim};intact:0;loop:true;loop_from:0.5;keys:0.5 tpose | 0.5 bow | 0.5 rewind";
const BELL: &str = "[SOUND] BLOCK_NOTE_BLOCK_BELL";

fn cue_ticks(take: &Take) -> Vec<u32> {
    (0..80).flat_map(|tick| take.cues(tick).map(move |_| tick)).collect()
}

#[test]
fn only_what_moves_is_sent_and_a_straight_move_is_left_to_the_client() {
    let emote = moving("1 | 1 forward=2 ease=linear | 1 head=30");
    let take = emote.take(0);
    let sent = |ticks: std::ops::Range<u32>| ticks.filter_map(|tick| take.frame(tick)).collect::<Vec<_>>();
    assert!(sent(0..21).is_empty());
    assert_eq!(sent(21..41).iter().map(|frame| frame.ticks).collect::<Vec<_>>(), [5; 4]);
    assert!(sent(41..61).iter().all(|frame| matches!(frame.moves[..], [(HEAD, _)])));
    assert_eq!((take.length(), take.frame(61)), (Some(61), None));
}

#[test]
fn a_move_too_fast_to_interpolate_is_a_cut() {
    let emote = moving("1 flip=180 ease=snap");
    assert_eq!(emote.take(0).frames().iter().map(|frame| frame.ticks).collect::<Vec<_>>(), [0]);
}

#[test]
fn a_loop_plays_its_entry_once() {
    let emote = clean(&effects(&[LOOP]));
    let take = emote.take(0);
    assert_eq!((take.length(), take.cycle()), (None, Some(11..31)));
    assert!((11..31).all(|tick| take.frame(tick) == take.frame(tick + 2000)));
    assert_eq!(take.drawn(2011.0), posed("tpose"));
    assert_eq!(take.frame(u32::MAX), take.frame(15));
}

#[test]
fn a_range_of_tempos_gives_takes_whose_sounds_keep_the_beat() {
    let emote = clean(&effects(&[&format!("{LOOP};tempo:0.5-2"), "[DELAY] 1", BELL]));
    let cycles: Vec<_> = emote.takes().iter().map(|take| take.cycle().unwrap()).collect();
    assert_eq!(cycles, [21..61, 9..25, 6..16]);
    assert_eq!([0, 1, 5].map(|roll| cue_ticks(emote.take(roll))), [[41], [17], [11]]);
}

#[test]
fn delays_add_up_and_a_cue_repeats_or_loops() {
    let with = |cue: String| cue_ticks(clean(&effects(&[LOOP, "[DELAY] 0.25", "[DELAY] 0.5", &cue])).take(0));
    assert_eq!(with(format!("{BELL};repeat:3;every:0.6")), [16, 28, 40]);
    assert_eq!(with(format!("{BELL};loop:true")), [16, 36, 56, 76]);
}

#[test]
fn cues_carry_their_settings_and_places() {
    let emote = clean(&effects(&[
        "[RAGDOLL] {victim};keys:0 arm_r=90 | 1",
        "[SOUND] minecraft:block.note_block.bell;3;1.5",
        "[PARTICLE] HEART;count:4;offset:0.1,0.2,0.3;on:hand_r",
        "[FIREWORK] color:#ff0000;type:STAR;trail:yes",
        "[CIRCLE] FLAME;radius:2;points:2;y:1",
    ]));
    let cues: Vec<_> = emote.take(0).cues(1).collect();
    let [
        Cue::Sound(bell),
        Cue::Particle(hearts, hand),
        Cue::Firework(star, sky),
        _,
        Cue::Particle(_, behind),
    ] = cues[..]
    else {
        panic!("{cues:?}")
    };
    assert_eq!((bell.id.as_str(), bell.volume, bell.pitch), ("block.note_block.bell", 1.0, 1.5));
    assert_eq!((hearts.id.as_str(), hearts.count, hearts.spread), ("heart", 4, [0.1, 0.2, 0.3]));
    assert_eq!(format!("{} {:?} {}", star.colors[0], star.shape, star.trail), "#ff0000 Star true");
    assert_near(*hand, [-0.34, 1.29, 0.53]);
    assert_near(*sky, [0.0, 4.0, 0.0]);
    assert_near(*behind, [0.0, 1.0, -2.0]);
}

#[test]
fn the_camera_orbits_from_behind_past_the_left_shoulder() {
    let orbit = "[CAMERA] loop:true;keys:0 distance=3 yaw=0 pitch=0 height=1 | 4 yaw=~360 ease=linear";
    let emote = clean(&effects(&[LOOP, orbit]));
    let eye = |role, tick| emote.take(0).camera(role, tick).eye;
    assert_near(eye(Role::Performer, 0), [0.0, 1.0, -3.0]);
    assert_near(eye(Role::Performer, 21), [3.0, 1.0, 0.0]);
    assert_near(eye(Role::Performer, 121), [0.0, 1.0, 3.0]);
    assert_near(eye(Role::Partner, 21), [-3.0, 1.0, 0.0]);

    let shot = moving("1 bow").take(0).camera(Role::Performer, 5);
    assert_near(shot.eye, [-1.72, 1.71, 2.99]);
    assert_near(shot.target, [0.0, 1.1, 0.0]);
}
