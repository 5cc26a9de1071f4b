//! Where a stage can stand without a block in the way.

use valence::math::Quat;
use valence::prelude::*;

use crate::terrain::{Terrain, surface};

/// Walls pull a stage in to this many blocks. Any nearer, and a mannequin's feet would be out of view.
const DISTANCE_MIN: f32 = 2.6;
/// In degrees from where the player faces, in order of preference.
const TURNS: [f32; 12] = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 120.0, -120.0, 150.0, -150.0, 180.0];
/// How far parts may stand out behind the plane.
const DEPTH: f32 = 0.5;
/// Lines of sight are traced to a grid of so many steps each way, and each is tried at [`SAMPLES`] points.
const GRID: u8 = 8;
const SAMPLES: u8 = 12;

/// The space that a stage needs, in its own coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// How far ahead of the eyes its plane stands, in blocks.
    pub distance: f32,
    /// Its lower left corner.
    pub min: Vec2,
    /// Its upper right corner.
    pub max: Vec2,
}

impl Room {
    /// The yaw towards a free place, and the share of `distance` at which it is.
    pub(super) fn find(self, world: &World, eye: DVec3, ahead: f32) -> Option<(f32, f32)> {
        let layer = world.get::<ChunkLayer>(world.resource::<Terrain>().layer)?;
        let least = (DISTANCE_MIN / self.distance).min(1.0);
        let zooms = [1.0, f32::midpoint(1.0, least), least];
        // A client may report any yaw, and one that is large has no precision left for a turn.
        let mut places = zooms.into_iter().flat_map(|zoom| TURNS.map(|turn| (ahead % 360.0 + turn, zoom)));
        places.find(|&(yaw, zoom)| {
            let turn = Quat::from_rotation_y(-(yaw + 180.0).to_radians());
            self.lines_of_sight().all(|line| is_clear(layer, eye, turn * line * zoom))
        })
    }

    fn lines_of_sight(self) -> impl Iterator<Item = Vec3> {
        let steps = || (0..=GRID).map(|step| f32::from(step) / f32::from(GRID));
        let grid = steps()
            .flat_map(move |x| steps().map(move |y| self.min + (self.max - self.min) * Vec2::new(x, y)));
        grid.flat_map(move |point| [0.0, DEPTH].map(|behind| point.extend(-self.distance - behind)))
    }
}

fn is_clear(layer: &ChunkLayer, eye: DVec3, line: Vec3) -> bool {
    let point = |sample| eye + line.as_dvec3() * f64::from(sample) / f64::from(SAMPLES);
    (1..=SAMPLES).all(|sample| surface(layer, point(sample)).is_none())
}
