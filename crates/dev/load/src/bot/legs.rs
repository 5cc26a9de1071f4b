//! Where a player stands or walks in the built-in lobby.

use anyhow::Result;
use keyfall_wire::{Serverbound, Version};
use rand::RngExt;
use rand::rngs::StdRng;
use valence::prelude::*;
use valence::protocol::VarInt;

use super::wire::{Payload, Wire};

/// In blocks a tick, as in vanilla.
const WALKING_SPEED: f64 = 0.216;
/// To their first spot, at the most that the server allows.
const ARRIVING_SPEED: f64 = 8.0;

/// What a player does with their feet.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Legs {
    /// Stands somewhere on the island.
    Standing,
    /// Stands in the open, on the plaza.
    OnThePlaza,
    /// Crosses the island from one random spot to the next.
    Walking,
}

pub(super) struct Walker {
    legs: Legs,
    /// `None` until the server has said.
    position: Option<DVec3>,
    goal: DVec3,
    yaw: f32,
    pub(super) has_arrived: bool,
}

impl Walker {
    pub(super) fn new(legs: Legs, rng: &mut StdRng) -> Self {
        Self { legs, position: None, goal: spot(legs, rng), yaw: 0.0, has_arrived: false }
    }

    pub(super) fn teleport(&mut self, packet: &Payload<'_>, wire: &mut Wire) -> Result<()> {
        const X_IS_RELATIVE: u32 = 1;
        let (id, position, look, flags) = if wire.version.is_modern() {
            let (id, [position, _velocity], look, flags): (VarInt, [DVec3; 2], [f32; 2], u32) =
                packet.decode()?;
            (id, position, look, flags)
        } else {
            let (position, look, flags, id): (_, _, u8, _) = packet.decode()?;
            (id, position, look, flags.into())
        };
        if flags & X_IS_RELATIVE == 0 {
            self.position = Some(position);
        }
        if wire.version >= Version::V26_3 {
            wire.send(Serverbound::AcceptTeleportation, (id, position, look))
        } else {
            wire.send(Serverbound::AcceptTeleportation, id)
        }
    }

    /// A vanilla client reports every step, and its place once a second when it stands still.
    pub(super) fn step(&mut self, round: u32, wire: &mut Wire, rng: &mut StdRng) -> Result<()> {
        let Some(position) = &mut self.position else { return Ok(()) };
        let way = (self.goal - *position) * DVec3::new(1.0, 0.0, 1.0);
        if way.length() > WALKING_SPEED {
            *position += way.clamp_length_max(if self.has_arrived { WALKING_SPEED } else { ARRIVING_SPEED });
            self.yaw = (-way.x).atan2(way.z).to_degrees() as f32;
        } else {
            self.has_arrived = true;
            if self.legs == Legs::Walking {
                self.goal = spot(self.legs, rng);
            } else if !round.is_multiple_of(20) {
                return Ok(());
            }
        }
        let (pitch, on_ground) = (0_f32, true);
        wire.send(Serverbound::MovePlayerPosRot, (*position, self.yaw, pitch, on_ground))
    }
}

fn spot(legs: Legs, rng: &mut StdRng) -> DVec3 {
    let (x, z) = if legs == Legs::OnThePlaza { (-5.0..5.0, -5.0..1.0) } else { (-14.0..14.0, -14.0..14.0) };
    DVec3::new(rng.random_range(x), 0.0, rng.random_range(z))
}
