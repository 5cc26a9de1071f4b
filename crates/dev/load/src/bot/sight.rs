//! What a client has been sent of the world around it.

use anyhow::{Result, ensure};
use keyfall_wire::{Clientbound, Registry, Version};
use rustc_hash::FxHashSet;
use valence::prelude::*;
use valence::protocol::{Decode, RawBytes, VarInt};

use super::wire::Payload;

const ADD_PLAYER: u8 = 1;

#[derive(Default)]
pub(crate) struct Sight {
    pub(crate) players: FxHashSet<i32>,
    /// Displays, cameras and all else that is no player.
    pub(crate) things: FxHashSet<i32>,
    pub(crate) tab_list: FxHashSet<Uuid>,
}

impl Sight {
    pub(super) fn see(&mut self, version: Version, kind: Clientbound, packet: &Payload<'_>) -> Result<()> {
        match kind {
            Clientbound::AddEntity | Clientbound::AddPlayer => {
                let (VarInt(id), uuid, entity): (_, Uuid, RawBytes<'_>) = packet.decode()?;
                let is_player = kind == Clientbound::AddPlayer
                    || Some(VarInt::decode(&mut &*entity.0)?.0) == version.id(Registry::Entity, "player");
                ensure!(
                    !is_player || self.tab_list.contains(&uuid),
                    "was shown a player without their profile"
                );
                let known = if is_player { &mut self.players } else { &mut self.things };
                ensure!(known.insert(id), "was shown an entity twice");
            }
            Clientbound::RemoveEntities => {
                for VarInt(id) in packet.decode::<Vec<VarInt>>()? {
                    ensure!(
                        self.players.remove(&id) || self.things.remove(&id),
                        "lost an entity it never had"
                    );
                }
            }
            Clientbound::PlayerInfoUpdate => {
                // The server sends one entry a packet.
                let (actions, VarInt(_), uuid): (u8, _, Uuid) = packet.decode()?;
                self.tab_list.extend((actions & ADD_PLAYER != 0).then_some(uuid));
            }
            Clientbound::PlayerInfoRemove => {
                packet.decode::<Vec<Uuid>>()?.iter().for_each(|uuid| _ = self.tab_list.remove(uuid));
            }
            _ => {}
        }
        Ok(())
    }
}
