//! Daylight everywhere. Valence sends chunks without light, and a client computes none for them.
//!
//! A section's light is 2 KiB, and behind a proxy nothing is compressed. So only the sections that a client
//! keeps light for are lit, and a client gets them no faster than it reads.

use std::collections::{HashMap, VecDeque};

use keyfall_net::Link;
use keyfall_wire::Shared;
use keyfall_wire::messages::Daylight;
use valence::client::{FlushPacketsSet, UpdateClientsSet};
use valence::prelude::*;

use super::{FLOOR, HEIGHT, Terrain};
use crate::outgoing::Recipient;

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
pub(crate) struct SkyLight(HashMap<ChunkPos, Shared<Daylight>>);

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
                let chunk = ChunkPos::new(x, z);
                let column = self.0.entry(chunk).or_default();
                let lit = column.message().sections;
                if lit & sections != sections {
                    *column = Shared::new(Daylight { chunk, sections: lit | sections });
                }
            }
        }
    }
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
    (terrain, light): (Res<Terrain>, Res<SkyLight>),
    layers: Query<&ChunkLayer>,
    mut players: Query<(Recipient, &mut Lighting, &Link, View)>,
) {
    let Ok(layer) = layers.get(terrain.layer) else { return };
    for (mut player, mut lighting, link, view) in &mut players {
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
            let frames = light.0.get(&chunk).map_or(&[][..], |column| column.frames(player.encoding()));
            player.append(frames);
            backlog += frames.len();
        }
    }
}
