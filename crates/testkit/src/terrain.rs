//! The game's rules for chunks, light and the loading screen. Most test clients forgive what breaks them.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use valence::nbt::{List, Value};
use valence::prelude::*;
use valence::protocol::decode::PacketFrame;
use valence::protocol::packets::play::*;
use valence::protocol::{Decode, Packet, VarInt};

use crate::{TestPlayer, TestServer};

/// The game keeps chunks this much farther from its centre than the view distance.
const MARGIN: i32 = 3;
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
}

impl Terrain {
    pub(crate) fn apply(&mut self, frame: &PacketFrame) -> Result<()> {
        match frame.id {
            GameJoinS2c::ID => self.join(&frame.decode()?)?,
            PlayerSpawnPositionS2c::ID => {
                self.spawn =
                    Some(ChunkPos::from_block_pos(frame.decode::<PlayerSpawnPositionS2c>()?.position));
            }
            WorldBorderInitializeS2c::ID => self.has_border = self.has_joined,
            ChunkLoadDistanceS2c::ID => {
                self.view_distance = frame.decode::<ChunkLoadDistanceS2c>()?.view_distance.0
            }
            ChunkRenderDistanceCenterS2c::ID => {
                let ChunkRenderDistanceCenterS2c { chunk_x, chunk_z } = frame.decode()?;
                self.centre = ChunkPos::new(chunk_x.0, chunk_z.0);
            }
            ChunkDataS2c::ID => self.load(&frame.decode()?)?,
            LightUpdateS2c::ID => self.light(&frame.body)?,
            UnloadChunkS2c::ID => _ = self.chunks.remove(&frame.decode::<UnloadChunkS2c>()?.pos),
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
        (self.has_joined, self.view_distance) = (true, join.view_distance.0);
        Ok(())
    }

    fn load(&mut self, chunk: &ChunkDataS2c<'_>) -> Result<()> {
        let (at, centre) = (chunk.pos, self.centre);
        let distance = (at.x - centre.x).abs().max((at.z - centre.z).abs());
        ensure!(
            distance <= self.view_distance.max(2) + MARGIN,
            "the game drops {at:?}: its centre is {centre:?}"
        );
        let (mut rest, mut dark, mut around) = (chunk.blocks_and_biomes, 0, 0b111);
        while !rest.is_empty() {
            if u16::decode(&mut rest)? > 0 {
                dark |= around;
            }
            skip_container(&mut rest, 8)?;
            skip_container(&mut rest, 3)?;
            around <<= 1;
        }
        self.chunks.insert(at, dark);
        Ok(())
    }

    /// Valence's own type reads the light byte by byte, which is too slow to do at every join.
    fn light(&mut self, mut body: &[u8]) -> Result<()> {
        let (x, z, [sections, ..], sky) = <(VarInt, VarInt, [Vec<u64>; 4], Vec<&[u8]>)>::decode(&mut body)?;
        let sections = sections.first().copied().unwrap_or(0);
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

/// Skips a section's blocks or biomes, which have a palette up to this many bits.
fn skip_container(rest: &mut &[u8], palette_bits_max: u8) -> Result<()> {
    match u8::decode(rest)? {
        0 => _ = VarInt::decode(rest)?,
        bits if bits <= palette_bits_max => _ = Vec::<VarInt>::decode(rest)?,
        _ => {}
    }
    let longs = usize::try_from(VarInt::decode(rest)?.0)?;
    *rest = rest.get(8 * longs..).context("a section is cut short")?;
    Ok(())
}
