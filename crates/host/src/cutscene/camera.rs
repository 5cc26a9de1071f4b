//! The entities that a player sees through, which exist on their client alone.
//!
//! The lens is a display, which glides and turns by exact angles. In 1.20.1 only a living entity glides, so there
//! it is an armor stand. A right click on nothing sends no packet, so a hitbox around the lens catches every click.

use keyfall_wire::messages::{
    Angle, Describe, Despawn, EntityType, Field, LongReach, OWN_ENTITY, Place, SeeThrough, Spawn, TurnHead,
};
use keyfall_wire::{Version, Writer};
use valence::prelude::*;

use crate::outgoing;
use crate::terrain::{Terrain, surface};

/// As long as a living entity takes.
const GLIDE_TICKS: u16 = 3;
/// Enough to hold a lens that trails it by three ticks.
const HITBOX_SIZE: f32 = 3.0;

const DISTANCE_MAX: f64 = 32.0;
/// How finely the line of sight is searched for walls, and how far the camera keeps from one.
const STEP: f64 = 0.25;

/// Where a camera is and what it looks at.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Shot {
    /// Where it is. It goes no further than 32 blocks from the target.
    pub eye: DVec3,
    /// What is in the middle of the picture.
    pub target: DVec3,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pose {
    eye: DVec3,
    /// Yaw and pitch, in degrees.
    look: [f32; 2],
}

impl Shot {
    /// 1.20.1 is sent angles in steps of 1.4 degrees. The eye follows the rounded ones, or the target would shake.
    pub(super) fn pose(self, world: &World, version: Version) -> Pose {
        let mut exact = Look::default();
        exact.set_vec((self.target - self.eye).as_vec3().try_normalize().unwrap_or(Vec3::Z));
        let round = |angle| if version.is_modern() { angle } else { Angle::from_degrees(angle).to_degrees() };
        let look = [exact.yaw, exact.pitch].map(round);
        let back = -Look::new(look[0], look[1]).vec().as_dvec3();

        let wanted = self.eye.distance(self.target).min(DISTANCE_MAX);
        let mut steps =
            (1..).map(|step| f64::from(step) * STEP).take_while(|&distance| distance <= wanted + STEP);
        let wall = steps.find(|&distance| is_blocked(world, self.target + back * distance));
        let distance = wall.map_or(wanted, |wall| (wall - 2.0 * STEP).max(STEP));
        Pose { eye: self.target + back * distance, look }
    }
}

/// A client does not move the entities of a chunk that it lacks.
fn is_blocked(world: &World, point: DVec3) -> bool {
    world.get::<ChunkLayer>(world.resource::<Terrain>().layer).is_some_and(|layer| {
        layer.chunk(ChunkPos::from_pos(point)).is_none() || surface(layer, point).is_some()
    })
}

#[derive(Clone, Copy)]
pub(super) struct Camera {
    lens: i32,
    hitbox: i32,
    pub(super) pose: Pose,
}

impl Camera {
    pub(super) fn new(world: &mut World, player: Entity, shot: Shot) -> Self {
        let [lens, hitbox] = [(); 2].map(|()| world.resource_mut::<EntityManager>().next_id().get());
        let camera = Self { lens, hitbox, pose: shot.pose(world, outgoing::version(world, player)) };
        outgoing::compose(world, player, |_, out| camera.spawn(out));
        camera
    }

    fn spawn(self, out: &mut Writer<'_>) {
        let (Self { lens, hitbox, pose }, is_modern) = (self, out.encoding().version.is_modern());
        let kind = if is_modern { EntityType::ItemDisplay } else { EntityType::ArmorStand };
        out.write(&Spawn { look: pose.look.map(Angle::from_degrees), ..Spawn::new(lens, kind, pose.eye) });
        if is_modern {
            // A spawn has only the rounded angles.
            out.write(&Place { id: lens, position: pose.eye, look: pose.look, on_ground: false });
            out.write(&Describe(lens, &[Field::Travel(GLIDE_TICKS)]));
        } else {
            out.write(&Describe(lens, &[Field::Flags(0, true), Field::Marker]));
        }
        out.write(&Spawn::new(hitbox, EntityType::Interaction, self.hitbox_foot()));
        out.write(&Describe(hitbox, &[Field::Hitbox(HITBOX_SIZE, HITBOX_SIZE)]));
        out.write(&LongReach(true));
        out.write(&SeeThrough(lens));
    }

    pub(super) fn glide(self, out: &mut Writer<'_>) {
        let Pose { eye, look } = self.pose;
        for (id, position) in [(self.lens, eye), (self.hitbox, self.hitbox_foot())] {
            out.write(&Place { id, position, look, on_ground: false });
        }
        // Of an armor stand, it is the head's yaw that a camera takes.
        if !out.encoding().version.is_modern() {
            out.write(&TurnHead(self.lens, Angle::from_degrees(look[0])));
        }
    }

    pub(super) fn remove(self, out: &mut Writer<'_>) {
        out.write(&SeeThrough(OWN_ENTITY));
        out.write(&LongReach(false));
        out.write(&Despawn(self.lens));
        out.write(&Despawn(self.hitbox));
    }

    fn hitbox_foot(self) -> DVec3 {
        self.pose.eye - DVec3::Y * f64::from(HITBOX_SIZE / 2.0)
    }
}
