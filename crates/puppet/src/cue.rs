//! Sounds, particles and fireworks.

use glam::Vec3;
use keyfall_config::{Firework, FireworkShape, Particle, Rgb, Sound, SoundCategory, quoted};

use crate::Transform;
use crate::notation::{Line, REACH_MAX, SECONDS_MAX};
use crate::prop::{Mount, Prop};
use crate::transform::{offset, rotation};

const REPEAT_MAX: f32 = 1000.0;
const POINTS_MAX: f32 = 64.0;
const PARTICLES_MAX: f32 = 200.0;

/// Something that is heard or seen at one tick, besides the puppet.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    /// A sound at the stage's origin.
    Sound(Sound),
    /// A puff of particles, and its place on the stage.
    Particle(Particle, Vec3),
    /// A harmless burst, and its place on the stage.
    Firework(Firework, Vec3),
}

/// A line that makes cues.
pub(crate) struct CueLine {
    cue: Cue,
    pub(crate) mount: Mount,
    at: Vec3,
    /// A lone cue is a ring of one point and no radius.
    ring: Ring,
    /// The `[DELAY]`s before it.
    pub(crate) start: f32,
    repeat: usize,
    every: f32,
    /// Whether it plays again in each cycle of the body's loop.
    pub(crate) loops: bool,
}

struct Ring {
    radius: f32,
    points: usize,
    turn_each: f32,
}

impl CueLine {
    pub(crate) const TOKENS: [&str; 4] = ["SOUND", "PARTICLE", "CIRCLE", "FIREWORK"];

    /// Reads a line whose token is one of [`Self::TOKENS`].
    pub(crate) fn read(line: &Line<'_>, start: f32, props: &[Prop]) -> Option<Self> {
        let (cue, height) = match line.token.as_str() {
            "SOUND" => (sound(line), None),
            "FIREWORK" => (Some(firework(line)), Some(4.0)),
            _ => (particle(line), Some(0.0)),
        };
        let place = |height| {
            let at = line.triple("at", -REACH_MAX..=REACH_MAX).map(offset);
            let y =
                line.number("y", -REACH_MAX..=REACH_MAX).unwrap_or(if at.is_some() { 0.0 } else { height });
            (Mount::read(line, props), at.unwrap_or_default() + Vec3::Y * y)
        };
        let (mount, at) = height.map_or((Mount::Floor, Vec3::ZERO), place);
        Some(Self {
            mount,
            at,
            ring: Ring::read(line),
            start,
            repeat: line.number("repeat", 1.0..=REPEAT_MAX).unwrap_or(1.0) as usize,
            every: line.number("every", 0.05..=SECONDS_MAX).unwrap_or(0.15),
            loops: line.flag("loop"),
            cue: cue?,
        })
    }

    /// How many cues it makes.
    pub(crate) fn count(&self) -> usize {
        self.repeat * self.ring.points
    }

    /// The seconds at which it plays.
    pub(crate) fn beats(&self) -> impl Iterator<Item = f32> {
        (0..self.repeat).map(|beat| self.start + beat as f32 * self.every)
    }

    /// The cues of one beat, for a mount that is at `space`.
    pub(crate) fn cues(&self, beat: usize, space: Transform) -> impl Iterator<Item = Cue> {
        let Ring { radius, points, turn_each } = self.ring;
        (0..points).map(move |point| {
            let degrees = 360.0 * point as f32 / points as f32 + turn_each * beat as f32;
            let mut cue = self.cue.clone();
            if let Cue::Particle(_, at) | Cue::Firework(_, at) = &mut cue {
                *at = space.point(self.at + rotation([0.0, degrees, 0.0]) * Vec3::Z * radius);
            }
            cue
        })
    }
}

impl Ring {
    fn read(line: &Line<'_>) -> Self {
        if line.token != "CIRCLE" {
            return Self { radius: 0.0, points: 1, turn_each: 0.0 };
        }
        Self {
            radius: line.number("radius", 0.0..=REACH_MAX).unwrap_or(1.0),
            points: line.number("points", 1.0..=POINTS_MAX).unwrap_or(16.0) as usize,
            turn_each: line.number("turn_each", -360.0..=360.0).unwrap_or(0.0),
        }
    }
}

fn sound(line: &Line<'_>) -> Option<Cue> {
    let number = |key, place, max| {
        let text = line.text(key).or(line.positional(place));
        text.and_then(|text| line.number_in(key, text, 0.0..=max)).unwrap_or(1.0)
    };
    // More volume would only carry the sound to players who cannot see the emote.
    let (volume, pitch) = (number("volume", 1, f32::MAX).min(1.0), number("pitch", 2, 2.0));
    let (name, names) = (line.positional(0).unwrap_or_default(), &line.context().names);
    let Some(id) = names.sound(name) else {
        line.warn(|| format!("no sound {}, so none plays{}", quoted(name), names.suggest_sound(name)));
        return None;
    };
    let mut sound = Sound::new(id, volume, pitch);
    sound.category = SoundCategory::Player;
    Some(Cue::Sound(sound))
}

fn particle(line: &Line<'_>) -> Option<Cue> {
    let count = line.number("count", 0.0..=PARTICLES_MAX).unwrap_or(1.0) as i32;
    let spread = line.triple("offset", -REACH_MAX..=REACH_MAX).unwrap_or_default();
    let speed = line.number("speed", 0.0..=REACH_MAX).unwrap_or(0.0);
    let (name, names) = (line.positional(0).unwrap_or_default(), &line.context().names);
    let Some(id) = names.particle(name) else {
        line.warn(|| format!("no particle {}, so none shows{}", quoted(name), names.suggest_particle(name)));
        return None;
    };
    Some(Cue::Particle(Particle::new(id, count, spread, speed), Vec3::ZERO))
}

fn firework(line: &Line<'_>) -> Cue {
    let color = |key| {
        line.parsed(key, "a colour such as red or #ff9500", |text| Rgb::parse(text, &line.context().theme))
    };
    let shape = line.parsed("type", "ball, ball_large, star, creeper or burst", FireworkShape::parse);
    let mut firework =
        Firework::new(vec![color("color").unwrap_or(Rgb(255, 255, 255))], shape.unwrap_or_default());
    firework.fades.extend(color("fade"));
    firework.flicker = line.flag("flicker");
    firework.trail = line.flag("trail");
    Cue::Firework(firework, Vec3::ZERO)
}
