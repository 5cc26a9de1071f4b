//! Where the performer watches from.

use glam::Vec3;

use crate::notation::Unit::{Angle, Within};
use crate::notation::{Channel, Keyframes, Line, REACH_MAX, SECONDS_MAX, Vocabulary};
use crate::transform::rotation;

static CAMERA: Vocabulary = Vocabulary {
    slots: 4,
    channels: &[
        Channel("distance", &[0], 1, Within(0.6, 24.0)),
        Channel("yaw", &[1], 1, Angle),
        Channel("pitch", &[2], 1, Within(-85.0, 85.0)),
        Channel("height", &[3], 1, Within(-REACH_MAX, REACH_MAX)),
    ],
    start: "distance=3.5 yaw=210 pitch=10 height=1.1",
    reset: "distance=3.5 yaw=180 pitch=10 height=1.1",
    words: &[
        ("behind", "yaw=0"),
        ("front", ""),
        ("side", "yaw=90"),
        ("over", "distance=2.2 yaw=25 pitch=18 height=1.5"),
        ("low", "yaw=160 pitch=-10"),
        ("close", "distance=2 yaw=165 pitch=5 height=1.4"),
        ("wide", "distance=6.5 yaw=150 pitch=18"),
        ("top", "distance=5 pitch=80 height=0.5"),
    ],
};

/// The camera at one tick, on the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Where it is. It is never below the floor, but knows nothing of walls.
    pub eye: Vec3,
    /// What it looks at.
    pub target: Vec3,
}

#[derive(Debug)]
pub(crate) struct Camera {
    keys: Keyframes,
    /// The `[DELAY]`s before it.
    start: f32,
    loop_from: Option<f32>,
}

impl Camera {
    pub(crate) fn read(line: &Line<'_>, start: f32) -> Self {
        let from = line.number("loop_from", 0.0..=SECONDS_MAX).unwrap_or(0.0);
        let loop_from = line.flag("loop").then_some(from);
        let keys = Keyframes::read(line.text("keys").unwrap_or_default(), &CAMERA, loop_from, line);
        Self { loop_from: loop_from.filter(|from| *from < keys.seconds()), keys, start }
    }

    /// For an emote that has no `[CAMERA]`. From the front, one player of a duet would hide the other.
    pub(crate) fn still(line: &Line<'_>, is_duet: bool) -> Self {
        let keys = Keyframes::read(if is_duet { "0 distance=4 yaw=255" } else { "" }, &CAMERA, None, line);
        Self { keys, start: 0.0, loop_from: None }
    }

    pub(crate) fn shot(&self, seconds: f32) -> Shot {
        let seconds = match (seconds - self.start, self.loop_from) {
            (seconds, Some(from)) if seconds > from => from + (seconds - from) % (self.keys.seconds() - from),
            (seconds, _) => seconds,
        };
        let values = self.keys.at(seconds.max(0.0));
        let (distance, yaw, pitch, target) = (values[0], values[1], values[2], Vec3::Y * values[3]);
        let eye = target + rotation([pitch, -yaw, 0.0]) * Vec3::NEG_Z * distance;
        Shot { eye: Vec3 { y: eye.y.max(0.2), ..eye }, target }
    }
}
