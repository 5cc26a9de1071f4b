//! The crate itself: a body and a hinged lid, with bands and a latch.

use keyfall_host::scene::{Part, Stage};
use valence::math::Quat;
use valence::prelude::*;

use super::style::Chest;

/// The name of its parts.
pub(super) const CHEST: &str = "chest";
const DEPTH: f32 = 0.7;
const LID_HEIGHT: f32 = 0.3;
/// How far bands stand out, as a share of the width.
const RELIEF: f32 = 0.015;
const OPEN_DEGREES: f32 = -105.0;
const GLIDE_TICKS: u16 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pose {
    /// Without size, from which it grows and to which it shrinks.
    Gone,
    Shut,
    Open,
}

impl Chest {
    pub(super) fn draw(&self, stage: &Stage, pose: Pose) {
        let (width, depth, relief) = (self.width, self.width * DEPTH, self.width * RELIEF);
        let lid = self.height * LID_HEIGHT;
        let angle = if pose == Pose::Open { OPEN_DEGREES } else { 0.0 };
        let grown = if pose == Pose::Gone { 0.0 } else { 1.0 };
        // A block turns about its lowest corner at the back, so each one of the lid starts on the hinge.
        let halves = [(self.body, 0.0, self.height, 0.0), (self.lid, self.height, lid, angle)];
        let mut index = 0;
        let mut put = |block, corner: Vec3, size: Vec3, degrees: f32| {
            let part = Part::block(block).at(Vec3::Y * self.up + corner * grown).scaled(size * grown);
            stage.set(
                (CHEST, index),
                part.turned(Quat::from_rotation_x(degrees.to_radians())).over(GLIDE_TICKS),
            );
            index += 1;
        };
        for (block, y, height, degrees) in halves {
            put(block, Vec3::new(-width / 2.0, y, -depth / 2.0), Vec3::new(width, height, depth), degrees);
            for x in [-0.38, 0.28] {
                let band = Vec3::new(width * 0.1, height + relief, depth + relief);
                put(
                    self.trim,
                    Vec3::new(width * x, y - relief / 2.0, -(depth + relief / 2.0) / 2.0),
                    band,
                    degrees,
                );
            }
        }
        let latch = Vec3::new(width * 0.14, self.height * 0.3, 3.0 * relief);
        put(self.trim, Vec3::new(-latch.x / 2.0, self.height - latch.y - relief, depth / 2.0), latch, 0.0);
    }

    /// The middle of its opening.
    pub(super) fn mouth(&self) -> Vec3 {
        Vec3::Y * (self.up + self.height)
    }
}
