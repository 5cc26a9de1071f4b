//! Walking, flying and being thrown.

use anyhow::Result;
use keyfall_wire::messages::OWN_ENTITY;
use valence::prelude::*;
use valence::protocol::Packet;
use valence::protocol::decode::PacketFrame;
use valence::protocol::packets::play::game_state_change_s2c::GameEventKind;
use valence::protocol::packets::play::*;

use crate::{TestPlayer, TestServer};

/// What a client on 1.20.1 knows of how it moves.
#[derive(Default, Debug)]
#[non_exhaustive]
pub struct Motion {
    /// Whether two presses of the jump key begin a flight.
    pub may_fly: bool,
    /// Whether it is flying.
    pub is_flying: bool,
    /// How fast it would fly. The game's own speed is 0.05.
    pub flying_speed: f32,
    /// Each velocity that it was given, in blocks a tick.
    pub launches: Vec<DVec3>,
}

impl Motion {
    pub(crate) fn apply(&mut self, frame: &PacketFrame) -> Result<()> {
        match frame.id {
            PlayerAbilitiesS2c::ID => {
                let PlayerAbilitiesS2c { flags, flying_speed, .. } = frame.decode()?;
                (self.may_fly, self.is_flying) = (flags.allow_flying(), flags.flying());
                self.flying_speed = flying_speed;
            }
            GameStateChangeS2c::ID => {
                if let GameStateChangeS2c { kind: GameEventKind::ChangeGameMode, value } = frame.decode()? {
                    let is = |mode: GameMode| value as i32 == mode as i32;
                    self.may_fly = is(GameMode::Creative) || is(GameMode::Spectator);
                    self.is_flying = is(GameMode::Spectator) || self.is_flying && self.may_fly;
                }
            }
            EntityVelocityUpdateS2c::ID => {
                let EntityVelocityUpdateS2c { entity_id, velocity } = frame.decode()?;
                if entity_id.0 == OWN_ENTITY {
                    self.launches.push(DVec3::from(velocity.map(f64::from)) / 8000.0);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl TestServer {
    /// Takes one step, and ends it on the ground.
    pub fn step(&mut self, player: TestPlayer, to: [f64; 3]) {
        self.act(player, &PositionAndOnGroundC2s { position: to.into(), on_ground: true });
    }

    /// Takes one step, and ends it in the air.
    pub fn step_in_air(&mut self, player: TestPlayer, to: [f64; 3]) {
        self.act(player, &PositionAndOnGroundC2s { position: to.into(), on_ground: false });
    }

    /// Begins to fly, as two presses of the jump key do, whether or not the player may.
    pub fn start_flying(&mut self, player: TestPlayer) {
        self.clients[player.0].view.motion.is_flying = true;
        self.act(player, &UpdatePlayerAbilitiesC2s::StartFlying);
    }
}
