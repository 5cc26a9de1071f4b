//! Stand-ins for the game's models and particles, whose textures are not ours to ship.

use std::f32::consts::FRAC_PI_4;

use glam::{Quat, Vec3};
use keyfall_config::Rgb;

use crate::items::{Form, form};
use crate::skeleton::SKULL;
use crate::{Cue, Model, Transform};

pub(super) type Color = [u8; 3];

/// How long a particle is drawn.
pub(super) const SPARK_TICKS: u32 = 8;
const SKIN: Color = [226, 178, 138];
const HAIR: Color = [84, 56, 36];

/// The first entry that has a word of an id gives its colour.
const COLORS: [(&str, Color); 16] = [
    ("pink cherry peony", [240, 140, 175]),
    ("light splash water rain bubble diamond soul", [70, 160, 220]),
    ("white snow snowball snowflake quartz iron cloud poof bone feather", [250, 250, 250]),
    ("black netherite obsidian coal", [45, 42, 50]),
    ("gray stone smoke sweep", [96, 102, 110]),
    ("red poppy rose redstone heart apple angry salmon", [205, 50, 50]),
    ("orange flame lava copper pumpkin tropical magma", [240, 130, 30]),
    (
        "yellow gold golden glowstone dandelion sunflower crit totem blaze wax end star firework",
        [245, 195, 45],
    ),
    ("lime green emerald slime leaves bamboo happy note", [95, 180, 55]),
    ("cyan", [25, 135, 150]),
    ("blue lapis cornflower", [60, 68, 165]),
    ("purple amethyst witch portal enchant", [140, 70, 190]),
    ("magenta allium", [200, 80, 190]),
    ("birch sand cod candle", [222, 200, 145]),
    ("brown oak spruce stick rod barrel leather wooden", [130, 90, 50]),
    ("sea glass ice glow electric", [170, 225, 220]),
];

/// The left, bottom, width and height of each patch of the face, in eighths, and its colour.
const FEATURES: [([f32; 4], Color); 5] = [
    ([1.0, 3.0, 1.0, 1.5], [255; 3]),
    ([2.0, 3.0, 1.0, 1.5], [40, 40, 90]),
    ([5.0, 3.0, 1.0, 1.5], [40, 40, 90]),
    ([6.0, 3.0, 1.0, 1.5], [255; 3]),
    ([2.8, 1.0, 2.4, 0.8], [150, 70, 60]),
];

/// A parallelogram on the stage.
pub(super) struct Face {
    pub(super) corners: [Vec3; 4],
    pub(super) color: Color,
}

/// What the client would draw for an item display, roughly.
pub(super) fn faces(model: &Model, display: Transform) -> Vec<Face> {
    let (mut faces, space) = (Vec::new(), display.half_turned());
    let mut add = |middle: Vec3, size: Vec3, tilt: f32, color: Color| {
        let point = |corner: Vec3| space.point(Quat::from_rotation_z(tilt) * (middle + corner * size / 2.0));
        for [out, across, along] in
            [[0, 1, 2], [1, 2, 0], [2, 0, 1]].map(|it| it.map(|axis| Vec3::AXES[axis]))
        {
            let around = [-across - along, across - along, across + along, along - across];
            faces.extend([out, -out].map(|out| Face { corners: around.map(|it| point(out + it)), color }));
        }
    };
    match model {
        Model::Head(_) => {
            let (middle, size) = SKULL;
            let eighth = size / 8.0;
            add(middle, size, 0.0, SKIN);
            add(middle + eighth * Vec3::new(0.0, 3.1, 0.0), eighth * Vec3::new(8.2, 2.0, 8.2), 0.0, HAIR);
            add(middle + eighth * Vec3::new(0.0, 0.0, -2.6), eighth * Vec3::new(8.2, 6.0, 3.0), 0.0, HAIR);
            for ([left, bottom, width, height], color) in FEATURES {
                let at = Vec3::new(left + width / 2.0 - 4.0, bottom + height / 2.0 - 4.0, 4.0);
                add(middle + eighth * at, eighth * Vec3::new(width, height, 0.1), 0.0, color);
            }
        }
        Model::Item(id) => match form(id) {
            Form::Block => add(Vec3::ZERO, Vec3::ONE, 0.0, color(id)),
            Form::Flat => add(Vec3::ZERO, Vec3::new(0.55, 0.55, 0.06), FRAC_PI_4, color(id)),
            Form::Diagonal => {
                add(Vec3::ZERO, Vec3::new(0.11, 1.3, 0.06), -FRAC_PI_4, color(id));
                if id.ends_with("sword") {
                    add(Vec3::Y * -0.3, Vec3::new(0.42, 0.09, 0.07), -FRAC_PI_4, color(id));
                }
            }
        },
    }
    faces
}

/// The dots for a cue that played at `tick`, `age` ticks ago.
pub(super) fn sparks(cue: &Cue, tick: u32, age: u32) -> Vec<(Vec3, Color)> {
    let (at, count, reach, color) = match cue {
        Cue::Sound(_) => return Vec::new(),
        Cue::Particle(particle, at) => {
            let reach = Vec3::from(particle.spread) * 1.5 + particle.speed.min(0.15) * age as f32;
            (*at, particle.count.clamp(1, 24) as u32, reach, color(&particle.id))
        }
        Cue::Firework(firework, at) => {
            let Rgb(red, green, blue) = firework.colors.first().copied().unwrap_or_default();
            (*at, 60, Vec3::splat(0.2 * (age + 1) as f32), [red, green, blue])
        }
    };
    let scatter = |spark: u32| {
        let seed = (tick % 97 * 61 + spark + 1) as f32;
        (Vec3::new(0.819, 0.671, 0.55) * seed).fract() * 2.0 - 1.0
    };
    (0..count).map(|spark| (at + scatter(spark) * reach, color)).collect()
}

fn color(id: &str) -> Color {
    let has = |words: &str| words.split(' ').any(|word| id == word || id.split('_').any(|part| part == word));
    COLORS.iter().find(|(words, _)| has(words)).map_or([165, 150, 135], |&(_, color)| color)
}
