//! A chunk, with its sections and the data of its signs, heads and banners.

use std::ops::Range;

use anyhow::Result;
use keyfall_anvil::Fields;
use valence_nbt::{Compound, List, Value, compound};
use valence_protocol::block::BlockEntityKind;
use valence_protocol::packets::play::chunk_data_s2c::{ChunkDataBlockEntity, ChunkDataS2c};
use valence_protocol::{BlockState, Decode, Encode, VarInt};

use super::palette::{BIOMES, BLOCKS};
use super::{Scenery, packets};
use crate::fields::{NONE, When, counted};
use crate::item::{banner_layers, profile};
use crate::nbt::Nameless;
use crate::tables::State;
use crate::{Clientbound, Registry, Version, Writer, text};

/// The lobby is as high as the overworld.
const SECTIONS: Range<i32> = -4..20;

/// Its place in the chunk, its kind and its data.
type BlockEntity = (i8, i16, i32, Compound);

pub(super) fn rewrite(chunk: &ChunkDataS2c<'_>, scenery: &Scenery, out: &mut Writer<'_>) -> Result<()> {
    let version = out.version();
    let entity = |old: &ChunkDataBlockEntity<'_>| {
        let (kind, data) = block_entity(version, old.kind.0, &old.data)?;
        Some((old.packed_xz, old.y, kind, data))
    };
    let mut entities: Vec<BlockEntity> = chunk.block_entities.iter().filter_map(entity).collect();

    let (mut rest, mut sections) = (chunk.blocks_and_biomes, Vec::new());
    for y in SECTIONS {
        i16::decode(&mut rest)?;
        let old: Vec<BlockState> =
            BLOCKS.read(&mut rest)?.into_iter().map(|id| packets::state(id.into())).collect();
        let states = states(version, scenery, [chunk.pos.x, y, chunk.pos.z], &old, &mut entities);
        let count = |is_counted: fn(&&State) -> bool| {
            (states.iter().filter(is_counted).count() * BLOCKS.length / states.len()) as i16
        };
        (count(|it| it.is_solid), When(version >= Version::V26_1, count(|it| it.has_fluid)))
            .encode(&mut sections)?;
        let ids: Vec<u32> = states.iter().map(|state| state.id).collect();
        BLOCKS.write(&ids, version.tables().blocks.count, &mut sections)?;
        let biomes: Vec<u32> =
            BIOMES.read(&mut rest)?.into_iter().map(|id| scenery.biome(version, id)).collect();
        BIOMES.write(&biomes, version.count(Registry::Biome), &mut sections)?;
    }

    let entities = entities.iter().map(|(xz, y, kind, data)| (xz, y, VarInt(*kind), Nameless(data)));
    // The client works the heights out, and the light follows in a packet of its own.
    let (heightmaps, light) = (NONE, [NONE; 6]);
    out.packet(
        Clientbound::LevelChunkWithLight,
        (chunk.pos, heightmaps, &sections[..], counted(entities), light),
    );
    Ok(())
}

/// A section's blocks as this version has them. Adds the block entities that only the originals of stand-ins have.
fn states(
    version: Version,
    scenery: &Scenery,
    section: [i32; 3],
    old: &[BlockState],
    entities: &mut Vec<BlockEntity>,
) -> Vec<State> {
    let blocks = &version.tables().blocks;
    let Some(originals) = scenery.originals_in(section) else {
        return old.iter().map(|state| blocks.of(*state)).collect();
    };
    let state = |(index, &old): (usize, &BlockState)| {
        let Some(original) = originals.at(version, index, old) else { return blocks.of(old) };
        if let Some(kind) = original.block_entity.filter(|_| old.block_entity_kind().is_none()) {
            let (xz, y) = ((index % 16) << 4 | (index / 16 % 16), section[1] * 16 + (index / 256) as i32);
            entities.push((xz as i8, y as i16, kind, Compound::new()));
        }
        original.state
    };
    old.iter().cycle().take(BLOCKS.length).enumerate().map(state).collect()
}

/// A block entity's kind and data in this version, if it still has that kind.
pub(super) fn block_entity(version: Version, kind: i32, old: &Compound) -> Option<(i32, Compound)> {
    let name = BlockEntityKind::from_id(kind.try_into().ok()?)?.ident();
    let parts = [
        ("front_text", old.compound("front_text").map(sign_side)),
        ("back_text", old.compound("back_text").map(sign_side)),
        ("is_waxed", old.get("is_waxed").cloned()),
        ("profile", old.get("SkullOwner").and_then(profile).map(Value::from)),
        ("patterns", banner_layers(old).map(Value::from)),
    ];
    let data = parts.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
    Some((version.id(Registry::BlockEntity, name.as_str())?, data))
}

fn sign_side(old: &Compound) -> Value {
    let (messages, blank) = (old.elements("messages"), Value::from(""));
    let lines = (0..4).map(|line| text::of_stored(messages.get(line).unwrap_or(&blank)));
    Value::Compound(compound! {
        "messages" => List::Compound(lines.collect()),
        "color" => old.string("color").unwrap_or("black"),
        "has_glowing_text" => old.int("has_glowing_text") == Some(1),
    })
}
