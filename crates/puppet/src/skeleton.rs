//! The ten parts of a body, and how a pose places them.
//!
//! Each is an item display. The limbs and the torso are full blocks, stretched: their model is a unit cube
//! around the entity's origin. Translation is interpolated along a chord while rotation follows the arc, so
//! a joint opens in proportion to its distance from that origin; a short part, held by its middle, keeps
//! both its ends close.

use glam::{Quat, Vec3};

use crate::pose::{
    ARM_L, ARM_R, AT, ELBOW_L, ELBOW_R, HEAD, KNEE_L, KNEE_R, LEG_L, LEG_R, PLANT, SHAKE, SIZE, SPIN, TORSO,
    three,
};
use crate::transform::{offset, rotation};
use crate::{Limb, Model, Role, Transform};

/// One pixel of a skin, in blocks: the game draws players at fifteen sixteenths.
const PIXEL: f32 = 0.9375 / 16.0;
const HIP_HEIGHT: f32 = 12.0;
/// The model of a player head is half a block wide, and hangs below the entity's origin.
pub(crate) const SKULL: (Vec3, Vec3) = (Vec3::new(0.0, -0.25, 0.0), Vec3::splat(0.5));
pub(crate) const PARTS: usize = 10;

/// Lengths are in pixels. Parts that overlap differ a little in width, so that no two faces flicker.
struct Bone {
    /// An earlier bone, or the hips.
    parent: Option<usize>,
    /// Where the joint is, from the parent's.
    pivot: [f32; 3],
    joint: Joint,
    /// How far above its joint the middle of the part is.
    middle: f32,
    size: [f32; 3],
    /// The player's head has none.
    item: Option<&'static str>,
}

/// How a bone reads the pose, from the slot that it holds.
#[derive(Clone, Copy)]
enum Joint {
    Upright(usize),
    /// With the sign of X on its side, so that the same numbers mirror.
    Limb(usize, f32),
    /// With 1 for a knee, which bends backwards, and -1 for an elbow.
    Hinge(usize, f32),
}

const fn arm(slot: usize, side: f32) -> Bone {
    let (joint, item) = (Joint::Limb(slot, side), Some("light_blue_concrete"));
    Bone { parent: Some(0), pivot: [5.8 * side, 10.0, 0.0], joint, middle: -1.6, size: [3.8, 6.8, 3.8], item }
}

/// Wood, since no block is everyone's skin.
const fn forearm(arm: usize, slot: usize) -> Bone {
    let (joint, item) = (Joint::Hinge(slot, -1.0), Some("stripped_birch_wood"));
    Bone { parent: Some(arm), pivot: [0.0, -4.0, 0.0], joint, middle: -2.5, size: [3.4, 7.0, 3.4], item }
}

const fn thigh(slot: usize, side: f32) -> Bone {
    let (joint, item) = (Joint::Limb(slot, side), Some("blue_concrete"));
    Bone { parent: None, pivot: [2.0 * side, 0.0, 0.0], joint, middle: -3.0, size: [3.8, 8.0, 3.8], item }
}

const fn shin(thigh: usize, slot: usize) -> Bone {
    let (joint, item) = (Joint::Hinge(slot, 1.0), Some("gray_concrete"));
    Bone { parent: Some(thigh), pivot: [0.0, -6.0, 0.0], joint, middle: -2.5, size: [3.5, 7.0, 3.5], item }
}

/// What each of the [`BONES`] is to a tailor.
pub(crate) const LIMBS: [Option<Limb>; PARTS] = {
    let [torso, arm, thigh, shin] =
        [Some(Limb::Torso), Some(Limb::UpperArm), Some(Limb::Thigh), Some(Limb::Shin)];
    [torso, None, arm, None, arm, None, thigh, shin, thigh, shin]
};

const BONES: [Bone; PARTS] = [
    Bone {
        parent: None,
        pivot: [0.0; 3],
        joint: Joint::Upright(TORSO),
        middle: 6.0,
        size: [7.9, 12.0, 4.0],
        item: Some("cyan_concrete"),
    },
    Bone {
        parent: Some(0),
        pivot: [0.0, 12.0, 0.0],
        joint: Joint::Upright(HEAD),
        middle: 4.0,
        size: [8.0; 3],
        item: None,
    },
    arm(ARM_R, -1.0),
    forearm(2, ELBOW_R),
    arm(ARM_L, 1.0),
    forearm(4, ELBOW_L),
    thigh(LEG_R, -1.0),
    shin(6, KNEE_R),
    thigh(LEG_L, 1.0),
    shin(8, KNEE_L),
];

/// A place on the body that props and particles can follow: a bone or the hips, and an offset in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor(Option<usize>, [f32; 3]);

pub(crate) const ANCHORS: [(&str, Anchor); 8] = [
    ("head", Anchor(Some(1), [0.0, 8.0, 0.0])),
    ("face", Anchor(Some(1), [0.0, 4.0, 4.0])),
    ("chest", Anchor(Some(0), [0.0, 8.0, 0.0])),
    ("hips", Anchor(None, [0.0; 3])),
    ("hand_r", Anchor(Some(3), [0.0, -5.0, 0.0])),
    ("hand_l", Anchor(Some(5), [0.0, -5.0, 0.0])),
    ("foot_r", Anchor(Some(7), [0.0, -6.0, 0.0])),
    ("foot_l", Anchor(Some(9), [0.0, -6.0, 0.0])),
];

/// A body in one pose: the space of each joint, on the stage.
pub(crate) struct Skeleton {
    hips: Transform,
    joints: [Transform; PARTS],
}

impl Skeleton {
    /// Poses a body that started at `spot`. `tick` chooses the direction of its trembling.
    pub(crate) fn new(pose: &[f32], spot: Transform, tick: u32) -> Self {
        let size = pose[SIZE];
        let hips = spot.child(Vec3::ZERO, rotation(three(pose, SPIN))).scaled(Vec3::splat(size));
        let mut skeleton = Self { hips, joints: [hips; PARTS] };
        for (index, bone) in BONES.iter().enumerate() {
            let parent = skeleton.space(bone.parent);
            skeleton.joints[index] = parent.child(pixels(bone.pivot), bone.joint.rotation(pose));
        }

        let (resting, standing) = (skeleton.depth(), HIP_HEIGHT * PIXEL * size);
        let mut shift = offset(three(pose, AT)) + tremble(tick) * pose[SHAKE];
        shift.y = (shift.y + standing + (resting - standing) * pose[PLANT]).max(resting);
        for space in skeleton.joints.iter_mut().chain([&mut skeleton.hips]) {
            space.translation += spot.rotation * shift;
        }
        skeleton
    }

    /// The transform of each display, in the order of [`models`].
    pub(crate) fn parts(&self) -> impl Iterator<Item = Transform> {
        BONES.iter().zip(self.joints).map(|(bone, joint)| bone.display(joint))
    }

    pub(crate) fn anchor(&self, Anchor(bone, at): Anchor) -> Transform {
        self.space(bone).child(pixels(at), Quat::IDENTITY)
    }

    fn space(&self, bone: Option<usize>) -> Transform {
        bone.map_or(self.hips, |bone| self.joints[bone])
    }

    /// How far below the floor the lowest corner is.
    fn depth(&self) -> f32 {
        let depth = |(bone, joint): (&Bone, Transform)| {
            let up = joint.rotation.inverse() * Vec3::Y;
            let half_height = up.abs().dot(joint.scale * pixels(bone.size)) / 2.0;
            half_height - joint.point(pixels([0.0, bone.middle, 0.0])).y
        };
        BONES.iter().zip(self.joints).map(depth).fold(0.0, f32::max)
    }
}

impl Bone {
    fn display(&self, joint: Transform) -> Transform {
        let (middle, size) = if self.item.is_some() { (Vec3::ZERO, Vec3::ONE) } else { SKULL };
        let scale = pixels(self.size) / size;
        let origin = pixels([0.0, self.middle, 0.0]) - middle * scale;
        joint.child(origin, Quat::IDENTITY).scaled(scale).half_turned()
    }

    /// Where `display` has a point that is `at` pixels from this bone's joint.
    fn locate(&self, display: Transform, at: [f32; 3]) -> Vec3 {
        let rest = self.display(Transform::IDENTITY);
        display.point(rest.rotation.inverse() * (pixels(at) - rest.translation) / rest.scale)
    }
}

impl Joint {
    fn rotation(self, pose: &[f32]) -> Quat {
        match self {
            Self::Upright(slot) => rotation(three(pose, slot)),
            Self::Limb(slot, side) => {
                let [pitch, yaw, roll] = three(pose, slot);
                rotation([-pitch, yaw * side, roll * side])
            }
            Self::Hinge(slot, direction) => rotation([pose[slot] * direction, 0.0, 0.0]),
        }
    }
}

pub(crate) fn models(role: Role) -> impl Iterator<Item = Model> {
    BONES.iter().map(move |bone| bone.item.map_or(Model::Head(role), |item| Model::Item(item.to_owned())))
}

/// How far apart the two sides of the loosest joint are, among the displays of one body.
pub(crate) fn widest_gap(displays: &[Transform]) -> f32 {
    let gap = |(bone, display): (&Bone, &Transform)| {
        // The hips have no display, and the torso's joint stands in for them.
        let parent = bone.parent.unwrap_or(0);
        let socket = BONES[parent].locate(displays[parent], [0.0; 3]);
        let ball = bone.locate(*display, [0.0; 3]);
        match bone.parent {
            Some(_) => BONES[parent].locate(displays[parent], bone.pivot).distance(ball),
            None => {
                let size = displays[0].scale.y / (BONES[0].size[1] * PIXEL);
                (socket.distance(ball) - pixels(bone.pivot).length() * size).abs()
            }
        }
    };
    BONES.iter().zip(displays).map(gap).fold(0.0, f32::max)
}

fn pixels(lengths: [f32; 3]) -> Vec3 {
    Vec3::from(lengths) * PIXEL
}

/// Level, and different at each tick.
fn tremble(tick: u32) -> Vec3 {
    Vec3::new((tick as f32 * 2.7).sin(), 0.0, (tick as f32 * 1.9).cos() * 0.5)
}
