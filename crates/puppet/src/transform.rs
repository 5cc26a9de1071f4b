//! Where a part is, and how the client moves it.

use std::f32::consts::PI;

use glam::{Quat, Vec3};

/// The transformation of a display entity: it scales its model, then rotates it, then translates it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// From the stage's origin, in blocks.
    pub translation: Vec3,
    /// The left rotation.
    pub rotation: Quat,
    /// Along the model's own axes.
    pub scale: Vec3,
}

impl Transform {
    pub(crate) const IDENTITY: Self =
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// What the client draws at `progress`, from 0 to 1, on its way to `target`.
    pub(crate) fn towards(self, target: Self, progress: f32) -> Self {
        Self {
            translation: self.translation.lerp(target.translation, progress),
            rotation: self.rotation.slerp(target.rotation, progress).normalize(),
            scale: self.scale.lerp(target.scale, progress),
        }
    }

    /// Where a point of the entity's own space is on the stage.
    pub fn point(self, point: Vec3) -> Vec3 {
        self.translation + self.rotation * (self.scale * point)
    }

    /// A space inside this one, which must be scaled evenly.
    pub(crate) fn child(self, offset: Vec3, rotation: Quat) -> Self {
        Self { translation: self.point(offset), rotation: (self.rotation * rotation).normalize(), ..self }
    }

    pub(crate) fn scaled(self, scale: Vec3) -> Self {
        Self { scale: self.scale * scale, ..self }
    }

    /// An item display turns its model half a turn about Y. Turning it again makes the model face +Z.
    pub(crate) fn half_turned(self) -> Self {
        self.child(Vec3::ZERO, Quat::from_rotation_y(PI))
    }

    /// The farthest that the end of any of the model's axes is from where `other` has it.
    pub(crate) fn distance(self, other: Self) -> f32 {
        let ends = Vec3::AXES.into_iter().flat_map(|axis| [axis * 0.5, axis * -0.5]);
        ends.map(|end| self.point(end).distance_squared(other.point(end))).fold(0.0, f32::max).sqrt()
    }
}

/// The notation's `right,up,forward` on the stage.
pub(crate) fn offset([right, up, forward]: [f32; 3]) -> Vec3 {
    Vec3::new(-right, up, forward)
}

/// The notation's degrees for something upright: forwards, to its left, and tilted to its right.
pub(crate) fn rotation([pitch, yaw, roll]: [f32; 3]) -> Quat {
    Quat::from_euler(glam::EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), roll.to_radians())
}
