//! Where clients believe that a player stands, and the messages that bring them up to date.

use keyfall_wire::Writer;
use keyfall_wire::messages::{Angle, EntityType, Place, Spawn, Step, TurnHead};
use valence::prelude::*;

/// It is rounded as the protocol rounds it, so any number of moves adds up to no error.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pose {
    steps: DVec3,
    /// Yaw and pitch.
    look: [Angle; 2],
    on_ground: bool,
}

impl Pose {
    pub(super) fn new(position: DVec3, look: Look, on_ground: bool) -> Self {
        let look = [look.yaw, look.pitch].map(Angle::from_degrees);
        Self { steps: (position * Step::PARTS).round(), look, on_ground }
    }

    pub(super) fn spawn(self, out: &mut Writer<'_>, id: i32, uuid: Uuid) {
        let (kind, position, velocity) = (EntityType::Player, self.position(), DVec3::ZERO);
        out.write(&Spawn { id, kind, uuid, position, look: self.look, velocity });
        out.write(&TurnHead(id, self.look[0]));
    }

    pub(super) fn move_from(self, old: Self, out: &mut Writer<'_>, id: i32) {
        let (Self { look, on_ground, .. }, way) = (self, self.steps - old.steps);
        if way.abs().max_element() > i16::MAX.into() {
            out.write(&Place { id, position: self.position(), look: look.map(Angle::to_degrees), on_ground });
        } else if self != old {
            let way = way.to_array().map(|steps| steps as i16);
            out.write(&Step { id, way, look: (look != old.look).then_some(look), on_ground });
        }
        if look[0] != old.look[0] {
            out.write(&TurnHead(id, look[0]));
        }
    }

    fn position(self) -> DVec3 {
        self.steps / Step::PARTS
    }
}
