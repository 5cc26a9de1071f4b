//! Whether a player flies.

use valence_protocol::GameMode;

use super::WalkingSpeed;
use crate::{Clientbound, Message, Writer};

const INVULNERABLE: u8 = 0x01;
pub(crate) const FLYING: u8 = 0x02;
const MAY_FLY: u8 = 0x04;
const BUILDS_AT_ONCE: u8 = 0x08;
const FLYING_SPEED: f32 = 0.05;

/// What a player can do. At a change of game mode a client works out anew whether it flies, but keeps the speeds.
pub struct Abilities {
    /// The mode that they are in, whose own abilities this would otherwise take away.
    pub mode: GameMode,
    /// Whether they fly.
    pub flight: FlightState,
    /// A client widens its view when it is fast, unless it is told to expect that.
    pub walking_speed: WalkingSpeed,
}

/// What two quick presses of the jump key do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlightState {
    /// Nothing.
    Grounded,
    /// The client reports a flight, which has no speed.
    Reporting,
    /// They begin a flight.
    Ready,
    /// They end the flight that is under way.
    Flying,
}

impl Message for Abilities {
    fn write(&self, out: &mut Writer<'_>) {
        let (flags, flying_speed) = match self.flight {
            FlightState::Grounded => (0, FLYING_SPEED),
            FlightState::Reporting => (MAY_FLY, 0.0),
            FlightState::Ready => (MAY_FLY, FLYING_SPEED),
            FlightState::Flying => (MAY_FLY | FLYING, FLYING_SPEED),
        };
        let of_mode = match self.mode {
            GameMode::Creative => INVULNERABLE | BUILDS_AT_ONCE,
            GameMode::Spectator => INVULNERABLE,
            GameMode::Survival | GameMode::Adventure => 0,
        };
        let speeds = [flying_speed, self.walking_speed.value() as f32];
        out.packet(Clientbound::PlayerAbilities, (flags | of_mode, speeds));
    }
}
