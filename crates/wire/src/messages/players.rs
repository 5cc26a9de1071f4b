//! The tab list, and a player's own body.

use uuid::Uuid;
use valence_protocol::{GameMode, Property, VarInt};

use super::OWN_ENTITY;
use crate::fields::{NONE, When};
use crate::{Clientbound, Message, Registry, Writer};

// What a packet about the tab list holds for its one player.
const PROFILE: u8 = 0x01;
const GAME_MODE: u8 = 0x04;
const LISTED: u8 = 0x08;
const PING: u8 = 0x10;
const ONE: VarInt = VarInt(1);

/// The name and skin of a player or a mannequin.
pub struct AddProfile {
    /// Whose.
    pub uuid: Uuid,
    /// Of up to 16 characters.
    pub name: String,
    /// The skin is among them.
    pub properties: Vec<Property>,
    /// Whether the tab list shows it.
    pub is_listed: bool,
}

impl Message for AddProfile {
    fn write(&self, out: &mut Writer<'_>) {
        let Self { uuid, name, properties, is_listed } = self;
        let parts = PROFILE | if *is_listed { LISTED } else { 0 };
        out.packet(
            Clientbound::PlayerInfoUpdate,
            (parts, ONE, uuid, name, properties, When(*is_listed, true)),
        );
    }
}

/// What the tab list says about a player.
#[derive(Clone, Copy, PartialEq)]
pub struct ListStatus {
    /// Whom.
    pub uuid: Uuid,
    /// A spectator is set in italics.
    pub mode: GameMode,
    /// In milliseconds.
    pub ping: i32,
}

impl Message for ListStatus {
    fn write(&self, out: &mut Writer<'_>) {
        let status = (VarInt(self.mode as i32), VarInt(self.ping));
        out.packet(Clientbound::PlayerInfoUpdate, (GAME_MODE | PING, ONE, self.uuid, status));
    }
}

/// Makes a client forget a profile.
pub struct RemoveProfile(pub Uuid);

impl Message for RemoveProfile {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::PlayerInfoRemove, (ONE, self.0));
    }
}

/// Full hearts and a full stomach.
pub struct FullHealth;

impl Message for FullHealth {
    fn write(&self, out: &mut Writer<'_>) {
        out.packet(Clientbound::SetHealth, (20_f32, VarInt(20), 5_f32));
    }
}

/// Whether the player can click an entity that is far from their own eyes. 1.20.1 measures from the camera.
pub struct LongReach(pub bool);

impl Message for LongReach {
    fn write(&self, out: &mut Writer<'_>) {
        const USUAL: f64 = 3.0;
        const LONGEST: f64 = 64.0;
        let version = out.version();
        if let Some(id) =
            version.id(Registry::Attribute, "entity_interaction_range").filter(|_| version.is_modern())
        {
            let blocks = if self.0 { LONGEST } else { USUAL };
            out.packet(Clientbound::UpdateAttributes, (VarInt(OWN_ENTITY), ONE, VarInt(id), blocks, NONE));
        }
    }
}

/// How fast the player walks, in percent of the usual speed.
pub struct WalkingSpeed(pub u16);

impl WalkingSpeed {
    pub(super) fn value(&self) -> f64 {
        const USUAL: f64 = 0.1;
        USUAL * f64::from(self.0) / 100.0
    }
}

impl Message for WalkingSpeed {
    fn write(&self, out: &mut Writer<'_>) {
        let version = out.version();
        let id = VarInt(version.id(Registry::Attribute, "movement_speed").unwrap_or_default());
        let attribute =
            (When(version.is_modern(), id), When(!version.is_modern(), "minecraft:generic.movement_speed"));
        out.packet(Clientbound::UpdateAttributes, (VarInt(OWN_ENTITY), ONE, attribute, self.value(), NONE));
    }
}
