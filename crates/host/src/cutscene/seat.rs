//! Lets a client tell us of its movement keys while it sees through another entity.
//!
//! In that state a 1.20.1 client neither walks nor reports its position, but it still steers a boat that it
//! sits in, and reports that. So the player sits in one, on their own client alone. A boat cannot be made
//! invisible, so it floats too high to be drawn. That also takes their own body out of reach of their clicks.

use valence::prelude::*;
use valence::protocol::packets::play::{EntityPassengersSetS2c, PlayerInputC2s};
use valence::protocol::{ByteAngle, Decode, Packet, VarInt, WritePacket};

use super::Cause;
use crate::packets::{self, Metadata, OWN_ENTITY};

const ALTITUDE: f64 = 512.0;
const SILENT: u8 = 4;
const NO_GRAVITY: u8 = 5;
/// In blocks a tick. The weakest key adds 0.005.
const SPEED_GAIN_MIN: f64 = 1e-4;

/// The protocol's "move vehicle", under an id that Valence does not know: it would move the player there.
#[derive(Debug, Decode, Packet)]
#[packet(id = -1)]
pub(crate) struct SeatMovedC2s {
    position: DVec3,
    _yaw: f32,
    _pitch: f32,
}

pub(super) struct Seat {
    boat: i32,
    position: DVec3,
    speed: f64,
    jumping: bool,
    sneaking: bool,
}

impl Seat {
    pub(super) fn new(world: &mut World, player: Entity, spot: DVec3, look: Look) -> Self {
        let (boat, position) =
            (world.resource_mut::<EntityManager>().next_id().get(), spot + DVec3::Y * ALTITUDE);
        if let Some(client) = world.get_mut::<Client>(player).map(Mut::into_inner) {
            // Whoever boards a boat is turned to face its way.
            let angles = [ByteAngle::from_degrees(look.yaw), ByteAngle(0)];
            packets::spawn_facing(client, boat, EntityKind::BOAT, position, angles);
            Metadata::default().boolean(SILENT, true).boolean(NO_GRAVITY, true).send(client, boat);
            client.write_packet(&EntityPassengersSetS2c {
                entity_id: VarInt(boat),
                passengers: vec![VarInt(OWN_ENTITY)],
            });
        }
        Self { boat, position, speed: 0.0, jumping: false, sneaking: false }
    }

    /// Each of the four keys speeds the boat up. One that was let go leaves it to slow down.
    pub(super) fn moved(&mut self, packet: &SeatMovedC2s) -> Option<Cause> {
        let step = packet.position - std::mem::replace(&mut self.position, packet.position);
        let speed = step.x.hypot(step.z);
        (speed > std::mem::replace(&mut self.speed, speed) + SPEED_GAIN_MIN).then_some(Cause::Move)
    }

    /// A passenger repeats these keys every tick. One that has been down from the start is not a press.
    pub(super) fn pressed(&mut self, packet: &PlayerInputC2s) -> Option<Cause> {
        let newly = |was: &mut bool, is: bool| !std::mem::replace(was, is) && is;
        let jumped = newly(&mut self.jumping, packet.flags.jump());
        let sneaked = newly(&mut self.sneaking, packet.flags.unmount());
        sneaked.then_some(Cause::Sneak).or(jumped.then_some(Cause::Move))
    }

    pub(super) fn remove(self, client: &mut Client) {
        client.write_packet(&EntityPassengersSetS2c { entity_id: VarInt(self.boat), passengers: Vec::new() });
        packets::despawn_private(client, self.boat);
    }
}
