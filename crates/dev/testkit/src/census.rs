//! The game's rules for entities and their ids, in every version.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};
use keyfall_wire::{Clientbound, Registry, Version};
use valence::prelude::*;
use valence::protocol::{Decode, VarInt};

use crate::{TestPlayer, TestServer};

const ADD_PROFILE: u8 = 1;

#[derive(Default, Debug)]
pub(crate) struct Census {
    own: i32,
    /// The type of each entity that the client has, by its id.
    entities: BTreeMap<i32, &'static str>,
    profiles: HashSet<Uuid>,
    camera: i32,
}

impl Census {
    pub(crate) fn apply(&mut self, version: Version, kind: Clientbound, mut body: &[u8]) -> Result<()> {
        use Clientbound::*;
        let body = &mut body;
        match kind {
            Login => {
                self.own = i32::decode(body)?;
                self.camera = self.own;
                self.add(self.own, "player")?;
            }
            AddEntity | AddPlayer => {
                let (VarInt(id), uuid) = Decode::decode(body)?;
                let name = match kind {
                    AddPlayer => "player",
                    _ => version
                        .name(Registry::Entity, VarInt::decode(body)?.0)
                        .context("no such type of entity")?,
                };
                ensure!(
                    name != "player" || self.profiles.contains(&uuid),
                    "a player came before their profile"
                );
                self.add(id, name)?;
            }
            RemoveEntities => {
                for VarInt(id) in Vec::decode(body)? {
                    ensure!(id != self.camera, "the entity that the player sees through was removed");
                    self.entities.remove(&id).context("an entity that the client lacks was removed")?;
                }
            }
            PlayerInfoUpdate => {
                let (parts, VarInt(_), uuid) = <(u8, _, Uuid)>::decode(body)?;
                self.profiles.extend((parts & ADD_PROFILE != 0).then_some(uuid));
            }
            PlayerInfoRemove => {
                Vec::<Uuid>::decode(body)?.iter().for_each(|uuid| _ = self.profiles.remove(uuid))
            }
            SetCamera => self.camera = self.known(kind, VarInt::decode(body)?.0)?,
            EntityEvent => _ = self.known(kind, i32::decode(body)?)?,
            TakeItemEntity => _ = self.known(kind, <[VarInt; 2]>::decode(body)?[1].0)?,
            Animate | EntityPositionSync | MoveEntityPos | MoveEntityPosRot | RotateHead | SetEntityData
            | SetEntityMotion | SetEquipment | SetPassengers | SwingAnimation | UpdateAttributes => {
                self.known(kind, VarInt::decode(body)?.0)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, id: i32, name: &'static str) -> Result<()> {
        ensure!(id != 0, "from 26.2 on, the game refuses the entity id 0");
        ensure!(self.entities.insert(id, name).is_none(), "the entity {id} was shown twice");
        Ok(())
    }

    fn known(&self, kind: Clientbound, id: i32) -> Result<i32> {
        ensure!(self.entities.contains_key(&id), "{kind:?} names the entity {id}, which the client lacks");
        Ok(id)
    }
}

impl TestServer {
    /// How many entities of a type, like `item_display`, a player's client has beside the player's own.
    pub fn entities_seen(&self, player: TestPlayer, name: &str) -> usize {
        let Census { own, entities, .. } = &self.clients[player.0].census;
        entities.iter().filter(|(id, kind)| *id != own && **kind == name).count()
    }

    /// The type of the entity that a player sees through, which is `player` for their own eyes.
    pub fn sees_through(&self, player: TestPlayer) -> &'static str {
        let Census { entities, camera, .. } = &self.clients[player.0].census;
        entities[camera]
    }
}
