//! Which players a client has, and what it sees through.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use keyfall_wire::messages::OWN_ENTITY;
use valence::entity::EntityId;
use valence::prelude::*;
use valence::protocol::Packet;
use valence::protocol::decode::PacketFrame;
use valence::protocol::packets::play::*;

use crate::{TestPlayer, TestServer};

#[derive(Default, Debug)]
pub(crate) struct Presence {
    /// By entity id.
    players: BTreeSet<i32>,
    /// The armor stands, which is what a camera is.
    lenses: BTreeMap<i32, (DVec3, Look)>,
    /// `None` for the player's own eyes.
    camera: Option<i32>,
}

impl Presence {
    pub(crate) fn apply(&mut self, frame: &PacketFrame) -> Result<()> {
        match frame.id {
            PlayerSpawnS2c::ID => {
                self.players.insert(frame.decode::<PlayerSpawnS2c>()?.entity_id.0);
            }
            EntitySpawnS2c::ID => {
                let spawn: EntitySpawnS2c = frame.decode()?;
                if spawn.kind.0 == EntityKind::ARMOR_STAND.get() {
                    let look = Look::new(spawn.head_yaw.to_degrees(), spawn.pitch.to_degrees());
                    self.lenses.insert(spawn.entity_id.0, (spawn.position, look));
                }
            }
            EntityPositionS2c::ID => {
                let moved: EntityPositionS2c = frame.decode()?;
                if let Some((position, look)) = self.lenses.get_mut(&moved.entity_id.0) {
                    (*position, look.pitch) = (moved.position, moved.pitch.to_degrees());
                }
            }
            EntitySetHeadYawS2c::ID => {
                let turned: EntitySetHeadYawS2c = frame.decode()?;
                if let Some((_, look)) = self.lenses.get_mut(&turned.entity_id.0) {
                    look.yaw = turned.head_yaw.to_degrees();
                }
            }
            SetCameraEntityS2c::ID => {
                self.camera =
                    Some(frame.decode::<SetCameraEntityS2c>()?.entity_id.0).filter(|&id| id != OWN_ENTITY);
            }
            EntitiesDestroyS2c::ID => {
                for id in frame.decode::<EntitiesDestroyS2c<'_>>()?.entity_ids.iter() {
                    self.players.remove(&id.0);
                    self.lenses.remove(&id.0);
                }
            }
            _ => {}
        }
        // A vanilla client would be left staring from a spot that nothing can move.
        self.camera.map_or(Ok(()), |id| self.lenses.get(&id).map(drop).context("the camera is no entity"))
    }
}

impl TestServer {
    /// Whether a viewer's client has another player in its world.
    pub fn sees(&mut self, viewer: TestPlayer, player: TestPlayer) -> bool {
        let id = self.entity_id(player);
        self.view(viewer).presence.players.contains(&id)
    }

    /// Where a player watches from, unless that is their own eyes.
    pub fn camera(&self, player: TestPlayer) -> Option<(DVec3, Look)> {
        let presence = &self.view(player).presence;
        presence.lenses.get(&presence.camera?).copied()
    }

    /// The id by which other clients know a player.
    pub fn entity_id(&mut self, player: TestPlayer) -> i32 {
        let entity = self.entity(player);
        self.world().get::<EntityId>(entity).expect("a player has an id").get()
    }
}
