//! A body as the vanilla client draws it, worked out from the transforms alone.

use super::*;

pub(crate) const TORSO: usize = 0;
pub(crate) const HEAD: usize = 1;
pub(crate) const FOREARM_R: usize = 3;
pub(crate) const FOREARM_L: usize = 5;
pub(crate) const SHIN_R: usize = 7;
pub(crate) const BODY_PARTS: usize = 10;
/// Of a skin, in blocks.
pub(crate) const PIXEL: f32 = 0.9375 / 16.0;

/// The parts that each joint holds together, and where it is on a standing player, in pixels.
const JOINTS: [(usize, usize, [f32; 3]); 9] = [
    (0, 1, [0.0, 24.0, 0.0]),
    (0, 2, [-5.8, 22.0, 0.0]),
    (2, 3, [-5.8, 18.0, 0.0]),
    (0, 4, [5.8, 22.0, 0.0]),
    (4, 5, [5.8, 18.0, 0.0]),
    (6, 7, [-2.0, 6.0, 0.0]),
    (8, 9, [2.0, 6.0, 0.0]),
    (0, 6, [-2.0, 12.0, 0.0]),
    (0, 8, [2.0, 12.0, 0.0]),
];

/// A point of an item's model. The display turns the model half a turn about Y before it transforms it.
pub(crate) fn on_model(part: Transform, [x, y, z]: [f32; 3]) -> Vec3 {
    part.point(Vec3::new(-x, y, -z))
}

/// The far end of a forearm or a shin.
pub(crate) fn tip(part: Transform) -> Vec3 {
    on_model(part, [0.0, -0.5, 0.0])
}

/// The middle of a head's face, which its model has on +Z.
pub(crate) fn face(head: Transform) -> Vec3 {
    on_model(head, [0.0, -0.25, 0.25])
}

/// A block is a unit cube around the origin. A head is half as wide, and hangs from the origin.
pub(crate) fn corners(body: &[Transform], part: usize) -> impl Iterator<Item = Vec3> {
    let (half, drop) = if part == HEAD { (0.25, 0.25) } else { (0.5, 0.0) };
    (0..8).map(move |corner| {
        let [x, y, z] = [1, 2, 4].map(|bit| if corner & bit == 0 { -half } else { half });
        on_model(body[part], [x, y - drop, z])
    })
}

pub(crate) fn lowest(body: &[Transform]) -> f32 {
    (0..BODY_PARTS).flat_map(|part| corners(body, part)).map(|corner| corner.y).fold(f32::MAX, f32::min)
}

/// The ten parts of each player.
pub(crate) fn bodies<'a>(take: &'a Take, drawn: &'a [Transform]) -> impl Iterator<Item = &'a [Transform]> {
    let heads = take.parts().iter().enumerate().filter(|(_, part)| matches!(part.model, Model::Head(_)));
    heads.map(|(head, _)| &drawn[head - HEAD..][..BODY_PARTS])
}

/// How far apart the two sides of the loosest joint are. `standing` is a body at rest.
pub(crate) fn widest_gap(body: &[Transform], standing: &[Transform]) -> f32 {
    let follow = |part: usize, at: Vec3| {
        let Transform { translation, rotation, scale } = standing[part];
        body[part].point(rotation.inverse() * (at * PIXEL - translation) / scale)
    };
    let gap = |&(parent, child, at): &(usize, usize, [f32; 3])| {
        let (at, is_hip) = (Vec3::from(at), parent == TORSO && child >= 6);
        if !is_hip {
            return follow(parent, at).distance(follow(child, at));
        }
        // The torso twists and tilts about the point between the hips, which stay as far from it.
        let width = 2.0 * PIXEL * body[TORSO].scale.y / standing[TORSO].scale.y;
        (follow(TORSO, Vec3::Y * at.y).distance(follow(child, at)) - width).abs()
    };
    JOINTS.iter().map(gap).fold(0.0, f32::max)
}

#[test]
fn a_standing_puppet_is_as_large_as_a_player_and_faces_ahead() {
    let body = posed("stand");
    let all = || (0..BODY_PARTS).flat_map(|part| corners(&body, part));
    assert_near(all().fold(Vec3::ZERO, Vec3::min), [-0.46, 0.0, -0.234]);
    assert_near(all().fold(Vec3::ZERO, Vec3::max), [0.46, 1.875, 0.234]);
    assert_near(face(body[HEAD]), [0.0, 1.64, 0.234]);
    assert_near(tip(body[FOREARM_R]), [-0.34, 0.7, 0.0]);
    assert_near(tip(body[SHIN_R]), [-0.12, 0.0, 0.0]);
}

#[test]
fn a_part_that_leaves_its_joint_is_measured() {
    let (standing, mut body) = (posed("stand"), posed("dab"));
    assert!(widest_gap(&body, &standing) < 1e-4);
    body[FOREARM_L].translation.x += 0.2;
    assert!((widest_gap(&body, &standing) - 0.2).abs() < 1e-4);
}
