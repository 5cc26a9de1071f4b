//! What a client has been sent of the world around it.

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;
use valence::prelude::*;
use valence::protocol::packets::play::*;
use valence::protocol::{Packet, VarInt};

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
    pub(super) fn see(&mut self, packet: &Payload<'_>) -> Result<()> {
        match packet.id() {
            PlayerSpawnS2c::ID => {
                let (VarInt(id), uuid): (_, Uuid) = packet.decode()?;
                ensure!(self.tab_list.contains(&uuid), "was shown a player without their profile");
                ensure!(self.players.insert(id), "was shown a player twice");
            }
            EntitySpawnS2c::ID => {
                ensure!(self.things.insert(packet.decode::<VarInt>()?.0), "was shown an entity twice");
            }
            EntitiesDestroyS2c::ID => {
                for VarInt(id) in packet.decode::<Vec<VarInt>>()? {
                    ensure!(
                        self.players.remove(&id) || self.things.remove(&id),
                        "lost an entity it never had"
                    );
                }
            }
            PlayerListS2c::ID => {
                // The server sends one entry a packet.
                let (actions, VarInt(_), uuid): (u8, _, Uuid) = packet.decode()?;
                self.tab_list.extend((actions & ADD_PLAYER != 0).then_some(uuid));
            }
            PlayerRemoveS2c::ID => {
                packet.decode::<Vec<Uuid>>()?.iter().for_each(|uuid| _ = self.tab_list.remove(uuid));
            }
            _ => {}
        }
        Ok(())
    }
}
