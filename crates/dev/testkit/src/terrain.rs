//! The game's rules for chunks, light and the loading screen. Most test clients forgive what breaks them.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use keyfall_wire::{Clientbound, Version};
use valence::nbt::{List, Value};
use valence::prelude::*;
use valence::protocol::packets::play::GameJoinS2c;
use valence::protocol::{Decode, VarInt};

use crate::{TestPlayer, TestServer, sections};

/// The game keeps chunks this much farther from its centre than the view distance.
const MARGIN: i32 = 3;
/// The game event without which a modern client never leaves its loading screen.
const WAIT_FOR_CHUNKS: u8 = 13;
/// How long light may trail its chunk.
const DARK_TICKS_MAX: u32 = 20;
/// From 26.1, ViaVersion gives dimension types of these names the game's own ambient light.
const VANILLA_DIMENSIONS: [&str; 3] = ["minecraft:overworld", "minecraft:the_nether", "minecraft:the_end"];

#[derive(Default, Debug)]
pub(crate) struct Terrain {
    /// It is 0, 0 until the server names another.
    centre: ChunkPos,
    view_distance: i32,
    /// For each chunk that the client has, the sections that need daylight and lack it. The lowest bit is the
    /// section below the world.
    chunks: HashMap<ChunkPos, u64>,
    dark_ticks: u32,
    has_joined: bool,
    /// The chunk of the spawn, and whether it has arrived.
    spawn: Option<ChunkPos>,
    has_ground: bool,
    has_border: bool,
    waits_for_chunks: bool,
}

impl Terrain {
    pub(crate) fn apply(&mut self, version: Version, kind: Clientbound, mut body: &[u8]) -> Result<()> {
        let body = &mut body;
        match kind {
            Clientbound::Login if version.is_modern() => {
                let (_id, _is_hardcore, _worlds, [_players, view]) =
                    <(i32, bool, Vec<&str>, [VarInt; 2])>::decode(body)?;
                (self.has_joined, self.view_distance) = (true, view.0);
            }
            Clientbound::Login => self.join(&Decode::decode(body)?)?,
            Clientbound::GameEvent => {
                self.waits_for_chunks |= self.has_joined && u8::decode(body)? == WAIT_FOR_CHUNKS
            }
            Clientbound::SetDefaultSpawnPosition => {
                let _world = version.is_modern().then(|| <&str>::decode(body)).transpose()?;
                self.spawn = Some(ChunkPos::from_block_pos(Decode::decode(body)?));
            }
            Clientbound::InitializeBorder => self.has_border = self.has_joined,
            Clientbound::SetChunkCacheRadius => self.view_distance = VarInt::decode(body)?.0,
            Clientbound::SetChunkCacheCenter => {
                let [VarInt(x), VarInt(z)] = Decode::decode(body)?;
                self.centre = ChunkPos::new(x, z);
            }
            Clientbound::LevelChunkWithLight => self.load(version, body)?,
            Clientbound::LightUpdate => self.light(version, body)?,
            Clientbound::ForgetLevelChunk => {
                let [first, second] = Decode::decode(body)?;
                let (x, z) = if version.is_modern() { (second, first) } else { (first, second) };
                ensure!(
                    self.chunks.remove(&ChunkPos::new(x, z)).is_some(),
                    "a chunk that was never sent is unloaded"
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// Call it once a tick, after that tick's packets.
    pub(crate) fn check(&mut self) -> Result<()> {
        if !self.has_joined {
            return Ok(());
        }
        let spawn = self.spawn.context("the loading screen stays: no spawn position was sent")?;
        self.has_ground |= self.chunks.contains_key(&spawn);
        ensure!(self.has_ground, "the loading screen stays: the chunk underfoot is missing");
        ensure!(
            self.waits_for_chunks,
            "the loading screen stays: the client was not told to wait for chunks"
        );
        ensure!(self.has_border, "behind ViaVersion the loading screen stays: no world border was sent");
        let Some((chunk, _)) = self.chunks.iter().find(|(_, dark)| **dark != 0) else {
            self.dark_ticks = 0;
            return Ok(());
        };
        self.dark_ticks += 1;
        ensure!(self.dark_ticks <= DARK_TICKS_MAX, "{chunk:?} has blocks without daylight");
        Ok(())
    }

    fn join(&mut self, join: &GameJoinS2c<'_>) -> Result<()> {
        let name = join.dimension_type_name.as_str();
        ensure!(!VANILLA_DIMENSIONS.contains(&name), "behind ViaVersion, {name} loses its ambient light");
        let ambient =
            ambient_light(&join.registry_codec, name).context("the dimension type is not in the registry")?;
        ensure!(ambient == &Value::Float(1.0), "{name} is dark at night");
        (self.has_joined, self.waits_for_chunks, self.view_distance) = (true, true, join.view_distance.0);
        Ok(())
    }

    fn load(&mut self, version: Version, body: &mut &[u8]) -> Result<()> {
        let (at, centre) = (ChunkPos::decode(body)?, self.centre);
        let distance = (at.x - centre.x).abs().max((at.z - centre.z).abs());
        ensure!(
            distance <= self.view_distance.max(2) + MARGIN,
            "the game drops {at:?}: its centre is {centre:?}"
        );
        if version.is_modern() {
            let _heightmaps = Vec::<(VarInt, Vec<u64>)>::decode(body)?;
        } else {
            let _heightmaps = Compound::decode(body)?;
        }
        self.chunks.insert(at, sections::needing_light(version, Decode::decode(body)?)?);
        Ok(())
    }

    /// Valence's own type reads the light byte by byte, which is too slow to do at every join.
    fn light(&mut self, version: Version, body: &mut &[u8]) -> Result<()> {
        let [x, z] = <[VarInt; 2]>::decode(body)?;
        let sections = if version >= Version::V26_3 {
            <[&[u8]; 4]>::decode(body)?[0].iter().rfold(0, |mask, byte| mask << 8 | u64::from(*byte))
        } else {
            <[Vec<u64>; 4]>::decode(body)?[0].first().copied().unwrap_or(0)
        };
        let [sky, _from_blocks] = <[Vec<&[u8]>; 2]>::decode(body)?;
        ensure!(body.is_empty(), "light with {} bytes too many", body.len());
        ensure!(sky.len() == sections.count_ones() as usize, "the light does not match its mask");
        ensure!(sky.iter().all(|light| *light == [0xff; 2048]), "a section is not in full daylight");
        *self.chunks.get_mut(&ChunkPos::new(x.0, z.0)).context("light came before its chunk")? &= !sections;
        Ok(())
    }
}

impl TestServer {
    /// Whether a player has chunks, and daylight for all the blocks in them.
    pub fn is_lit(&self, player: TestPlayer) -> bool {
        let chunks = &self.clients[player.0].terrain.chunks;
        !chunks.is_empty() && chunks.values().all(|dark| *dark == 0)
    }
}

fn ambient_light<'a>(registries: &'a Compound, dimension: &str) -> Option<&'a Value> {
    let Value::Compound(registry) = registries.get("minecraft:dimension_type")? else { return None };
    let Value::List(List::Compound(entries)) = registry.get("value")? else { return None };
    let entry = entries.iter().find(|entry| entry.get("name") == Some(&dimension.into()))?;
    let Value::Compound(element) = entry.get("element")? else { return None };
    element.get("ambient_light")
}
