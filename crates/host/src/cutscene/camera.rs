//! The entities that a player sees through, which exist on their client alone.
//!
//! In 1.20.1 a display jumps from place to place and a living entity glides, so the lens is an armor stand. A
//! right click on nothing sends no packet, so a hitbox around the lens catches every click.

use valence::prelude::*;
use valence::protocol::packets::play::{EntityPositionS2c, EntitySetHeadYawS2c, SetCameraEntityS2c};
use valence::protocol::{ByteAngle, VarInt, WritePacket};

use super::{FLAGS, INVISIBLE};
use crate::blocks;
use crate::lobby::Lobby;
use crate::packets::{self, Metadata, OWN_ENTITY};

const STAND_FLAGS: u8 = 15;
/// A marker has no size, so its eyes are at its position, and no physics.
const MARKER: u8 = 0x10;
const HITBOX_WIDTH: u8 = 8;
const HITBOX_HEIGHT: u8 = 9;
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
    angles: [ByteAngle; 2],
}

impl Shot {
    /// Angles are sent in steps of 1.4 degrees. The eye follows the rounded ones, or the target would shake.
    pub(super) fn pose(self, world: &World) -> Pose {
        let mut look = Look::default();
        look.set_vec((self.target - self.eye).as_vec3().try_normalize().unwrap_or(Vec3::Z));
        let angles = [look.yaw, look.pitch].map(ByteAngle::from_degrees);
        let back = -Look::new(angles[0].to_degrees(), angles[1].to_degrees()).vec().as_dvec3();

        let wanted = self.eye.distance(self.target).min(DISTANCE_MAX);
        let mut steps =
            (1..).map(|step| f64::from(step) * STEP).take_while(|&distance| distance <= wanted + STEP);
        let wall = steps.find(|&distance| is_blocked(world, self.target + back * distance));
        let distance = wall.map_or(wanted, |wall| (wall - 2.0 * STEP).max(STEP));
        Pose { eye: self.target + back * distance, angles }
    }
}

/// A client does not move the entities of a chunk that it lacks.
fn is_blocked(world: &World, point: DVec3) -> bool {
    world.get::<ChunkLayer>(world.resource::<Lobby>().layer).is_some_and(|layer| {
        layer.chunk(ChunkPos::from_pos(point)).is_none() || blocks::surface(layer, point).is_some()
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
        let camera = Self { lens, hitbox, pose: shot.pose(world) };
        let Some(client) = world.get_mut::<Client>(player).map(Mut::into_inner) else { return camera };
        packets::spawn_facing(client, lens, EntityKind::ARMOR_STAND, camera.pose.eye, camera.pose.angles);
        Metadata::default().byte(FLAGS, INVISIBLE).byte(STAND_FLAGS, MARKER).send(client, lens);
        packets::spawn_private(client, hitbox, EntityKind::INTERACTION, camera.hitbox_foot());
        Metadata::default()
            .float(HITBOX_WIDTH, HITBOX_SIZE)
            .float(HITBOX_HEIGHT, HITBOX_SIZE)
            .send(client, hitbox);
        client.write_packet(&SetCameraEntityS2c { entity_id: VarInt(lens) });
        camera
    }

    pub(super) fn glide(self, client: &mut Client) {
        let [yaw, pitch] = self.pose.angles;
        for (id, position) in [(self.lens, self.pose.eye), (self.hitbox, self.hitbox_foot())] {
            client.write_packet(&EntityPositionS2c {
                entity_id: VarInt(id),
                position,
                yaw,
                pitch,
                on_ground: false,
            });
        }
        // It is the head's yaw that a camera takes.
        client.write_packet(&EntitySetHeadYawS2c { entity_id: VarInt(self.lens), head_yaw: yaw });
    }

    pub(super) fn remove(self, client: &mut Client) {
        client.write_packet(&SetCameraEntityS2c { entity_id: VarInt(OWN_ENTITY) });
        packets::despawn_private(client, self.lens);
        packets::despawn_private(client, self.hitbox);
    }

    fn hitbox_foot(self) -> DVec3 {
        self.pose.eye - DVec3::Y * f64::from(HITBOX_SIZE / 2.0)
    }
}
