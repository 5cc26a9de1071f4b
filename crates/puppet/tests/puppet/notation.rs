//! What the words of a keyframe do to a body.

use super::*;

#[test]
fn limbs_swing_forward_outward_and_away_from_the_body() {
    assert_near(tip(posed("arm_r=90")[FOREARM_R]), [-0.34, 1.29, 0.59]);
    assert_near(tip(posed("arm_r=90,90")[FOREARM_R]), [-0.93, 1.29, 0.0]);
    assert_near(tip(posed("arms=0,0,90")[FOREARM_R]), [-0.93, 1.29, 0.0]);
    assert_near(tip(posed("arms=0,0,90")[FOREARM_L]), [0.93, 1.29, 0.0]);
    assert_near(tip(posed("elbow_l=90")[FOREARM_L]), [0.34, 1.05, 0.35]);
    assert_near(tip(posed("knee_r=90")[SHIN_R]), [-0.12, 0.35, -0.35]);
}

#[test]
fn the_head_and_the_whole_body_bow_turn_left_and_tilt_right() {
    assert_near(face(posed("head=90")[HEAD]), [0.0, 1.17, 0.234]);
    assert_near(face(posed("head=0,90")[HEAD]), [0.234, 1.64, 0.0]);
    assert_near(face(posed("body=0,0,90")[HEAD]), [-0.94, 0.7, 0.234]);
    assert_near(face(posed("turn=90")[HEAD]), [0.234, 1.64, 0.0]);
    assert_near(face(posed("plant=0 flip=90")[HEAD]), [0.0, 0.47, 0.94]);
    assert_near(face(posed("plant=0 lean=90")[HEAD]), [-0.94, 0.7, 0.234]);
    assert_near(face(posed("at=1,2,3")[HEAD]), [-1.0, 3.64, 3.234]);
    assert_near(face(posed("size=2")[HEAD]), [0.0, 3.28, 0.47]);
}

#[test]
fn every_pose_word_is_its_own_and_rests_on_the_floor_unless_it_flies() {
    let words = "stand tpose star cheer reach zombie hug crouch sit kneel lie prone bow pray dab superman \
                 splits float limp fetal swoon heart arabesque";
    let mut seen = Vec::new();
    for word in words.split(' ') {
        let body = posed(word);
        assert_eq!(lowest(&body).abs() < 1e-3, !["superman", "float"].contains(&word), "{word}");
        assert!(!seen.contains(&body), "{word}");
        seen.push(body);
    }
    assert!(lowest(&posed("sit up=-3")).abs() < 1e-3);
}

#[test]
fn a_frame_keeps_what_it_does_not_name_and_a_tilde_adds() {
    let after = |keys| moving(keys).take(0).drawn(99.0);
    assert_eq!(after("1 arm_r=30,20,10 head=5 | 1 arm_r=~60,~,40"), posed("arm_r=90,20,40 head=5"));
    assert_eq!(
        after("1 crouch turn=40 right=1 | 1 tpose arm_l=10"),
        posed("turn=40 right=1 arms=0,0,90 arm_l=10")
    );
}

#[test]
fn a_pose_word_does_not_undo_a_flip() {
    let emote = moving("1 flip=-720 | 1 stand");
    assert!((21..41).all(|tick| emote.take(0).frame(tick).is_none()));
}

#[test]
fn eases_shape_the_way_and_all_arrive() {
    let progress = |ease: &str, time: f32| {
        let emote = moving(&format!("1 forward=1 ease={ease}"));
        emote.take(0).drawn(1.0 + 20.0 * time)[TORSO].translation.z
    };
    let quarter = [("linear", 0.25), ("in", 0.06), ("out", 0.44), ("in_out", 0.15), ("snap", 1.0)];
    for (ease, expected) in quarter {
        assert!((progress(ease, 0.25) - expected).abs() < 0.02, "{ease}");
    }
    assert!(progress("back", 0.6) > 1.05 && progress("elastic", 0.2) > 1.2);
    assert!(progress("anticipate", 0.4) < -0.05);
    assert!(progress("bounce", 0.6) > 0.98 && progress("bounce", 0.8) < 0.9);
    for ease in "in_out in out linear back anticipate elastic bounce snap smooth".split(' ') {
        assert_eq!((progress(ease, 0.0), progress(ease, 1.0)), (0.0, 1.0), "{ease}");
    }
}

#[test]
fn smooth_frames_are_passed_without_stopping() {
    let emote = moving("1 forward=1 ease=smooth | 1 forward=2 ease=smooth");
    let at = |tick| emote.take(0).drawn(tick)[TORSO].translation.z;
    assert!((at(23.0) - at(19.0) - 0.2).abs() < 0.04);
}

#[test]
fn case_spaces_and_line_breaks_do_not_matter() {
    let plain = "effects: ['[RAGDOLL] {victim};hold:stick;keys:0.5 arm_r=10,20 ease=in_out|1 bow']";
    let loose = "\u{feff}Effects:\r\n- |\r\n  [ragdoll]{VICTIM} ; Hold : minecraft:STICK;; KEYS:\r\n  \
                 .5\tARM-R = 10, +20 Ease=In-Out |\r\n  1.0 BOW |;\r\n";
    let (plain, loose) = (clean(plain), clean(loose));
    assert_eq!(plain.take(0).parts(), loose.take(0).parts());
    assert_eq!(plain.take(0).frames(), loose.take(0).frames());
}

#[test]
fn held_and_worn_items_follow_the_body() {
    let emote =
        clean(&effects(&["[RAGDOLL] {victim};hold:IRON_SWORD;hat:GOLD_BLOCK;keys:1 right=1 arm_r=90"]));
    let (parts, drawn) = (emote.take(0).parts(), emote.take(0).drawn(99.0));
    assert_eq!(parts[10].model, Model::Item("iron_sword".into()));
    // The picture of a sword has its grip at the bottom left and its point at the top right.
    assert_near(on_model(drawn[10], [-0.28, -0.28, 0.0]), [-1.34, 1.29, 0.53]);
    assert_near(on_model(drawn[10], [0.5, 0.5, 0.0]), [-1.34, 2.06, 0.53]);
    assert_near(tip(drawn[11]), [-1.0, 1.875, 0.0]);
}

#[test]
fn a_prop_carries_the_props_that_are_on_it() {
    let emote = clean(&effects(&[
        "[RAGDOLL] {victim};keys:0.5 bow",
        "[PROP] AIR;name:wheel;keys:1 up=2 turn=90 size=2",
        "[PROP] GOLD_BLOCK;on:wheel;shape:0.1,0.2,0.3;keys:0 forward=1",
    ]));
    let take = emote.take(0);
    assert_eq!((take.parts().len(), take.length()), (11, Some(27)));
    assert_near(take.drawn(27.0)[10].translation, [2.0, 2.0, 0.0]);
    assert_near(take.drawn(27.0)[10].scale, [0.2, 0.4, 0.6]);
}

#[test]
fn a_duet_stands_face_to_face_and_the_partner_may_have_a_part() {
    let wave = "[RAGDOLL] {victim};keys:1 arm_r=90";
    let duet = |lines: &[&str]| clean(&format!("kind: Pair\ngap: '2'\n{}", effects(lines)));
    let (same, own) = (duet(&[wave]), duet(&[wave, "[RAGDOLL] {partner};keys:2 arm_l=90"]));
    assert!(same.is_duet() && !moving("1 bow").is_duet());
    assert_eq!(same.take(0).parts()[BODY_PARTS + HEAD].model, Model::Head(Role::Partner));

    let drawn = same.take(0).drawn(99.0);
    assert_near(tip(drawn[FOREARM_R]), [-0.34, 1.29, -0.41]);
    assert_near(tip(drawn[BODY_PARTS + FOREARM_R]), [0.34, 1.29, 0.41]);
    assert_near(tip(own.take(0).drawn(99.0)[BODY_PARTS + FOREARM_L]), [-0.34, 1.29, 0.41]);
    assert_eq!(own.take(0).length(), Some(47));
}
