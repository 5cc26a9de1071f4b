//! Daylight everywhere. Valence sends chunks without light, and a client computes none for them.
//!
//! A section's light is 2 KiB, and behind a proxy nothing is compressed. So only the sections that a client
//! keeps light for are lit, and a client gets them no faster than it reads.

use std::collections::{HashMap, VecDeque};

use valence::client::{FlushPacketsSet, UpdateClientsSet};
use valence::prelude::*;
use valence::protocol::{Encode, Packet, VarInt, WritePacket, packet_id};

use super::{FLOOR, HEIGHT, Lobby};
use crate::net::Link;
use crate::packets;

/// Four bits for each block of a section.
static DAYLIGHT: [u8; 2048] = [0xff; 2048];
/// A client is sent more light only while it has less than this left to read.
const BACKLOG_BYTES_MAX: usize = 512 * 1024;

pub(super) struct LightPlugin;

impl Plugin for LightPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<SkyLight>()
            .add_systems(Update, follow_newcomers)
            .add_systems(PostUpdate, send_light.after(UpdateClientsSet).before(FlushPacketsSet));
    }
}

/// The lit sections of each chunk.
#[derive(Resource, Default)]
pub(crate) struct SkyLight(HashMap<ChunkPos, Column>);

#[derive(Default)]
struct Column {
    /// The lowest bit is the section below the world.
    sections: u64,
    /// Empty until someone needs it.
    packet: Vec<u8>,
}

impl SkyLight {
    /// Lights the section of a block and the 26 around it, which is what a client keeps light for. A client that
    /// has the chunk already lights a new section by itself.
    pub(crate) fn add(&mut self, block: BlockPos) {
        if !(FLOOR..FLOOR + HEIGHT as i32).contains(&block.y) {
            return;
        }
        let (middle, sections) = (ChunkPos::from_block_pos(block), 0b111 << ((block.y - FLOOR) / 16));
        for x in middle.x - 1..=middle.x + 1 {
            for z in middle.z - 1..=middle.z + 1 {
                let column = self.0.entry(ChunkPos::new(x, z)).or_default();
                if column.sections & sections != sections {
                    *column = Column { sections: column.sections | sections, packet: Vec::new() };
                }
            }
        }
    }

    fn packet(&mut self, chunk: ChunkPos, threshold: Option<u32>) -> &[u8] {
        let Some(column) = self.0.get_mut(&chunk) else { return &[] };
        if column.packet.is_empty() {
            let packet = SkyLightS2c {
                chunk: [VarInt(chunk.x), VarInt(chunk.z)],
                sections: &[column.sections],
                other_masks: [&[]; 3],
                sky_light: vec![&DAYLIGHT; column.sections.count_ones() as usize],
                block_light: Vec::new(),
            };
            column.packet = packets::encode(&packet, threshold);
        }
        &column.packet
    }
}

/// Valence's own type copies every section, and encodes it byte by byte.
#[derive(Debug, Encode, Packet)]
#[packet(id = packet_id::LIGHT_UPDATE_S2C)]
struct SkyLightS2c<'a> {
    chunk: [VarInt; 2],
    sections: &'a [u64],
    other_masks: [&'a [u64]; 3],
    sky_light: Vec<&'a [u8]>,
    block_light: Vec<&'a [u8]>,
}

/// The chunks that a client was sent, and those of them that still lack their light.
#[derive(Component, Default)]
struct Lighting {
    view: Option<ChunkView>,
    dark: VecDeque<ChunkPos>,
}

fn follow_newcomers(mut commands: Commands, newcomers: Query<Entity, Added<Client>>) {
    for player in &newcomers {
        commands.entity(player).insert(Lighting::default());
    }
}

fn send_light(
    (server, lobby): (Res<Server>, Res<Lobby>),
    mut light: ResMut<SkyLight>,
    layers: Query<&ChunkLayer>,
    mut players: Query<(&mut Client, &mut Lighting, &Link, View)>,
) {
    let Ok(layer) = layers.get(lobby.layer) else { return };
    for (mut client, mut lighting, link, view) in &mut players {
        let view = view.get();
        let old = lighting.view.replace(view);
        if old != Some(view) {
            let is_new = |chunk: &ChunkPos| old.is_none_or(|old| !old.contains(*chunk));
            lighting.dark.retain(|&chunk| view.contains(chunk));
            lighting.dark.extend(view.iter().filter(is_new).filter(|&chunk| layer.chunk(chunk).is_some()));
        }
        if lighting.dark.is_empty() {
            continue;
        }
        let mut backlog = link.backlog();
        while backlog < BACKLOG_BYTES_MAX
            && let Some(chunk) = lighting.dark.pop_front()
        {
            let packet = light.packet(chunk, server.compression_threshold());
            client.write_packet_bytes(packet);
            backlog += packet.len();
        }
    }
}
