//! How a keyframe is reached.

use std::f32::consts::{PI, TAU};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Ease {
    #[default]
    InOut,
    In,
    Out,
    Linear,
    Back,
    Anticipate,
    Elastic,
    Bounce,
    Snap,
    /// A curve through the neighbouring keyframes. Alone, it is linear.
    Smooth,
}

pub(super) const EASES: [(&str, Ease); 10] = [
    ("in_out", Ease::InOut),
    ("in", Ease::In),
    ("out", Ease::Out),
    ("linear", Ease::Linear),
    ("back", Ease::Back),
    ("anticipate", Ease::Anticipate),
    ("elastic", Ease::Elastic),
    ("bounce", Ease::Bounce),
    ("snap", Ease::Snap),
    ("smooth", Ease::Smooth),
];

impl Ease {
    /// How much of the way is done after `time`, from 0 to 1.
    pub(super) fn progress(self, time: f32) -> f32 {
        let left = 1.0 - time;
        match self {
            Self::InOut => (1.0 - (PI * time).cos()) / 2.0,
            // Parabolas, so that `out` then `in` is a jump.
            Self::In => time * time,
            Self::Out => 1.0 - left * left,
            Self::Linear | Self::Smooth => time,
            Self::Back => 1.0 - Self::Anticipate.progress(left),
            Self::Anticipate => time * time * (2.7 * time - 1.7),
            Self::Elastic => 1.0 - left.powi(3) * (2.5 * TAU * time).cos(),
            Self::Bounce if time < 0.6 => Self::In.progress(time / 0.6),
            Self::Bounce => 1.0 - 4.0 * (time - 0.6) * left,
            Self::Snap => f32::from(time > 0.0),
        }
    }
}

/// The speed at a keyframe between two stretches of these speeds. It never carries the curve past a keyframe.
pub(super) fn speed_between(before: f32, after: f32) -> f32 {
    if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
}

/// A cubic from 0 to `change` that leaves and arrives at these speeds, for `time` from 0 to 1.
pub(super) fn curve(change: f32, [leaving, arriving]: [f32; 2], time: f32) -> f32 {
    let left = 1.0 - time;
    change * time * time * (3.0 - 2.0 * time) + time * left * (leaving * left - arriving * time)
}
