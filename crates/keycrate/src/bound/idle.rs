//! The particles that circle a crate's block.

use std::f64::consts::TAU;

use keyfall_config::{Node, Particle};
use keyfall_host::{clock, effects, menus};
use valence::prelude::*;

use super::{BoundBlocks, Onlookers, middle, near};
use crate::crates;
use crate::settings::first_of;

/// Particles linger, so a few points at a time draw the whole shape.
const STEP_TICKS: i64 = 4;
const STEPS_PER_TURN: i64 = 16;
const SIGHT: f64 = 16.0;
const RADIUS_MIN: f64 = 0.25;
const RADIUS_MAX: f64 = 4.0;
const COUNT_MAX: i32 = 16;

#[derive(Clone, Copy)]
enum Shape {
    Ring,
    Spiral,
    Halo,
    Fountain,
}

const SHAPES: [(&str, Option<Shape>); 5] = [
    ("RING", Some(Shape::Ring)),
    ("SPIRAL", Some(Shape::Spiral)),
    ("HALO", Some(Shape::Halo)),
    ("FOUNTAIN", Some(Shape::Fountain)),
    ("NONE", None),
];

/// `crate.idle`.
pub(crate) struct Idle {
    shape: Shape,
    particle: Particle,
    radius: f64,
}

impl Idle {
    /// `None` if there is nothing to show.
    pub(crate) fn read(layers: &[Node<'_>; 3]) -> Option<Self> {
        let get = |key| first_of(layers.each_ref().map(|root| root.get("crate").get("idle").get(key)));
        let (shape, particle) = (get("shape").choice(&SHAPES).flatten(), Particle::read(&get("particle")));
        let radius = get("radius").number().unwrap_or(1.0);
        if !(RADIUS_MIN..=RADIUS_MAX).contains(&radius) {
            get("radius").warn(format!("this is held between {RADIUS_MIN} and {RADIUS_MAX} blocks"));
        }
        let mut particle = particle?;
        if particle.count > COUNT_MAX {
            get("particle").warn(format!("an idle particle's count is held at {COUNT_MAX}"));
            particle.count = COUNT_MAX;
        }
        Some(Self { shape: shape?, particle, radius: radius.clamp(RADIUS_MIN, RADIUS_MAX) })
    }

    /// Two points on opposite sides, from the middle of the block.
    fn points(&self, step: i64) -> [DVec3; 2] {
        let share = |steps: i64| step.rem_euclid(steps) as f64 / steps as f64;
        let (reach, height) = match self.shape {
            Shape::Ring => (1.0, 0.0),
            Shape::Halo => (0.6, 0.8),
            Shape::Spiral => (1.0, 2.0 * share(STEPS_PER_TURN) - 0.5),
            Shape::Fountain => {
                // Out of the lid and down to the floor. Five steps do not divide a turn, so each arc falls elsewhere.
                let flown = share(5) + 0.2;
                (flown, 0.5 + 4.0 * flown - 5.0 * flown * flown)
            }
        };
        let (sin, cos) = (TAU * share(STEPS_PER_TURN)).sin_cos();
        [1.0, -1.0].map(|side| DVec3::new(cos, 0.0, sin) * side * reach * self.radius + DVec3::Y * height)
    }
}

pub(super) fn show_particles(world: &mut World, players: &mut Onlookers) {
    let now = clock::now(world);
    // Blocks take turns, so that no tick has them all.
    let due = world.resource::<BoundBlocks>().0.iter().skip(now.rem_euclid(STEP_TICKS) as usize);
    let due: Vec<_> = due
        .step_by(STEP_TICKS as usize)
        .filter_map(|(block, id)| Some((*block, crates::find(world, id)?)))
        .collect();
    for (block, of) in due {
        let Some(idle) = &of.look.idle else { continue };
        let viewers: Vec<_> =
            near(world, players, block, SIGHT).filter(|&player| !menus::is_open(world, player)).collect();
        let points = idle.points(now / STEP_TICKS).map(|point| middle(block) + point);
        effects::show_particles(world, &viewers, &idle.particle, &points);
    }
}
