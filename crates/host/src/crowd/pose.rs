//! Where clients believe that a player stands, and the packets that bring them up to date.

use valence::prelude::*;
use valence::protocol::packets::play::*;
use valence::protocol::{ByteAngle, VarInt, WritePacket};

/// A relative move counts in these parts of a block.
const STEPS_PER_BLOCK: f64 = 4096.0;

/// It is rounded as the protocol rounds it, so any number of moves adds up to no error.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pose {
    steps: DVec3,
    yaw: ByteAngle,
    pitch: ByteAngle,
    on_ground: bool,
}

impl Pose {
    pub(super) fn new(position: DVec3, look: Look, on_ground: bool) -> Self {
        let [yaw, pitch] = [look.yaw, look.pitch].map(ByteAngle::from_degrees);
        Self { steps: (position * STEPS_PER_BLOCK).round(), yaw, pitch, on_ground }
    }

    pub(super) fn spawn(self, out: &mut impl WritePacket, entity_id: VarInt, player_uuid: Uuid) {
        let Self { yaw, pitch, .. } = self;
        out.write_packet(&PlayerSpawnS2c { entity_id, player_uuid, position: self.position(), yaw, pitch });
        out.write_packet(&EntitySetHeadYawS2c { entity_id, head_yaw: yaw });
    }

    pub(super) fn move_from(self, old: Self, out: &mut impl WritePacket, entity_id: VarInt) {
        let (Self { yaw, pitch, on_ground, .. }, way) = (self, self.steps - old.steps);
        let delta = way.to_array().map(|steps| steps as i16);
        if way.abs().max_element() > i16::MAX.into() {
            out.write_packet(&EntityPositionS2c {
                entity_id,
                position: self.position(),
                yaw,
                pitch,
                on_ground,
            });
        } else if (yaw, pitch) != (old.yaw, old.pitch) {
            out.write_packet(&RotateAndMoveRelativeS2c { entity_id, delta, yaw, pitch, on_ground });
        } else if self != old {
            out.write_packet(&MoveRelativeS2c { entity_id, delta, on_ground });
        }
        if yaw != old.yaw {
            out.write_packet(&EntitySetHeadYawS2c { entity_id, head_yaw: yaw });
        }
    }

    fn position(self) -> DVec3 {
        self.steps / STEPS_PER_BLOCK
    }
}
