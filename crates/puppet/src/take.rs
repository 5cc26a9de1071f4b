//! A compiled emote: what to send at each tick.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use crate::camera::Camera;
use crate::clock::Clock;
use crate::{Cue, Shot, Transform, skeleton};

/// One of the players in an emote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Who started it.
    Performer,
    /// Who accepted a duet, and stands on the stage's +Z side.
    Partner,
}

/// The item that a part shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Model {
    /// A `player_head` with that player's skin.
    Head(Role),
    /// An item id, without a namespace.
    Item(String),
}

/// A part of the body that clothes can cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limb {
    /// The chest and the belly.
    Torso,
    /// From a shoulder to the elbow.
    UpperArm,
    /// From a hip to the knee.
    Thigh,
    /// From a knee to the foot.
    Shin,
}

/// One item display.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// What it shows.
    pub model: Model,
    /// Its transform when it is spawned.
    pub start: Transform,
}

/// What is sent at one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// When it is first sent.
    pub tick: u32,
    /// The interpolation duration; 0 is a cut. It is over when the next frame is due.
    pub ticks: u32,
    /// Each part that moves, as its index in [`Take::parts`], and where to.
    pub moves: Vec<(usize, Transform)>,
}

/// An emote at one tempo. Ticks count from the spawn and keep counting through loops.
#[derive(Debug)]
pub struct Take {
    pub(crate) clock: Clock,
    pub(crate) parts: Vec<Part>,
    pub(crate) frames: Vec<Frame>,
    pub(crate) cues: BTreeMap<u32, Vec<Cue>>,
    /// By their tick in the loop's first pass.
    pub(crate) looped_cues: BTreeMap<u32, Vec<Cue>>,
    pub(crate) camera: Arc<Camera>,
}

impl Take {
    /// The displays of the performer, then those of a duet's partner.
    ///
    /// Each player has a torso, a head, the upper and lower halves of the right arm, the left arm, the right
    /// leg and the left leg, and then their props.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Whose limb the part at `index` is, and which. `None` for a head, a forearm or a prop.
    pub fn limb(&self, index: usize) -> Option<(Role, Limb)> {
        self.parts.iter().enumerate().find_map(|(head, part)| {
            let Model::Head(role) = part.model else { return None };
            // A body begins with its torso, just before its head.
            let limb = skeleton::LIMBS.get((index + 1).checked_sub(head)?)?;
            Some((role, (*limb)?))
        })
    }

    /// The tick at which the last pose is reached and the emote ends, or `None` if it loops.
    pub fn length(&self) -> Option<u32> {
        self.cycle().is_none().then_some(self.clock.end)
    }

    /// The ticks of the loop's first pass, if it loops.
    pub fn cycle(&self) -> Option<Range<u32>> {
        self.clock.cycle()
    }

    /// Every frame once, in order, for a caller that encodes them ahead of time.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// What to send at `tick`, if anything.
    pub fn frame(&self, tick: u32) -> Option<&Frame> {
        let index = self.frames.binary_search_by_key(&self.clock.wrap(tick), |frame| frame.tick).ok()?;
        self.frames.get(index)
    }

    /// The sounds, particles and fireworks of `tick`.
    pub fn cues(&self, tick: u32) -> impl Iterator<Item = &Cue> {
        self.cues.get(&tick).into_iter().chain(self.looped_cues.get(&self.clock.wrap(tick))).flatten()
    }

    /// Where a player watches from at `tick`. The partner has the same shot from their own side.
    pub fn camera(&self, role: Role, tick: u32) -> Shot {
        let shot = self.camera.shot(self.clock.seconds(tick));
        match role {
            Role::Performer => shot,
            Role::Partner => Shot { eye: shot.eye * Vec3::new(-1.0, 1.0, -1.0), ..shot },
        }
    }

    /// What a client draws of each part at a moment, which may lie between two ticks.
    pub fn drawn(&self, ticks: f32) -> Vec<Transform> {
        let now = self.clock.wrap(ticks as u32) as f32 + ticks.fract();
        let mut parts: Vec<Transform> = self.parts.iter().map(|part| part.start).collect();
        for frame in self.frames.iter().take_while(|frame| frame.tick as f32 <= now) {
            let (elapsed, span) = (now - frame.tick as f32, frame.ticks as f32);
            for &(part, target) in &frame.moves {
                parts[part] =
                    if elapsed < span { parts[part].towards(target, elapsed / span) } else { target };
            }
        }
        parts
    }
}
