//! Lets a 1.20.1 client tell us of its movement keys while it sees through another entity. Later ones always do.
//!
//! In that state it neither walks nor reports its position, but it still steers a boat that it
//! sits in, and reports that. So the player sits in one, on their own client alone. A boat cannot be made
//! invisible, so it floats too high to be drawn. That also takes their own body out of reach of their clicks.

use keyfall_wire::Writer;
use keyfall_wire::messages::{Angle, Board, Describe, Despawn, EntityType, Field, OWN_ENTITY, Spawn};
use valence::prelude::*;

use super::Cause;
use crate::outgoing;

const ALTITUDE: f64 = 512.0;
/// In blocks a tick. The weakest key adds 0.005.
const SPEED_GAIN_MIN: f64 = 1e-4;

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
        outgoing::compose(world, player, |_, out| {
            // Whoever boards a boat is turned to face its way.
            let look = [look.yaw, 0.0].map(Angle::from_degrees);
            out.write(&Spawn { look, ..Spawn::new(boat, EntityType::Boat, position) });
            out.write(&Describe(boat, &[Field::Inert]));
            out.write(&Board(boat, &[OWN_ENTITY]));
        });
        Self { boat, position, speed: 0.0, jumping: false, sneaking: false }
    }

    /// Each of the four keys speeds the boat up. One that was let go leaves it to slow down.
    pub(super) fn moved(&mut self, position: DVec3) -> Option<Cause> {
        let step = position - std::mem::replace(&mut self.position, position);
        let speed = step.x.hypot(step.z);
        (speed > std::mem::replace(&mut self.speed, speed) + SPEED_GAIN_MIN).then_some(Cause::Move)
    }

    /// A passenger repeats these keys every tick. One that has been down from the start is not a press.
    pub(super) fn pressed(&mut self, jumps: bool, sneaks: bool) -> Option<Cause> {
        let newly = |was: &mut bool, is: bool| !std::mem::replace(was, is) && is;
        let jumped = newly(&mut self.jumping, jumps);
        let sneaked = newly(&mut self.sneaking, sneaks);
        sneaked.then_some(Cause::Sneak).or(jumped.then_some(Cause::Move))
    }

    pub(super) fn remove(self, out: &mut Writer<'_>) {
        out.write(&Board(self.boat, &[]));
        out.write(&Despawn(self.boat));
    }
}
