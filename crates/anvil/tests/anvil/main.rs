//! Worlds as owners bring them, built byte by byte in temporary folders.

#![cfg(test)]

mod block_entities;
mod blocks;
mod folders;
mod fuzz;
mod layouts;
mod regions;
mod schematics;

use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use keyfall_anvil::{Area, Chunk, World};
use tempfile::TempDir;
use valence_nbt::snbt::from_snbt_str;
use valence_nbt::{Compound, List, Value};

const V1_13: i32 = 1631;
const V1_15: i32 = 2230;
const V1_17: i32 = 2730;
const V1_20_1: i32 = 3465;
const V1_21: i32 = 3953;
const V1_21_5: i32 = 4325;

const EVERYWHERE: Area = Area { center: [0, 0], radius: u32::MAX };

/// The blocks of 1.20.1 that these tests need.
const KNOWN: &str = "air stone dirt grass dirt_path chain oak_sign oak_wall_sign birch_stairs birch_wall_sign \
    andesite_wall polished_andesite_slab stone_stairs stone_slab smooth_stone_slab cobblestone_wall oak_door \
    oak_trapdoor warped_door waxed_exposed_cut_copper lantern wall_torch oak_leaves potted_fern fern \
    moss_carpet cauldron water_cauldron red_sandstone_stairs";

fn known(name: &str) -> bool {
    KNOWN.split(' ').any(|block| block == name)
}

fn nbt(snbt: &str) -> Compound {
    // The parser predates mixed lists and refuses their empty key, so that travels under another name.
    match from_snbt_str(&snbt.replace("{'':", "{EMPTY:")) {
        Ok(Value::Compound(mut compound)) => {
            restore_empty_keys(&mut compound);
            compound
        }
        other => panic!("{snbt}: {other:?}"),
    }
}

fn restore_empty_keys(compound: &mut Compound) {
    if let Some(element) = compound.remove("EMPTY") {
        compound.insert("", element);
    }
    for field in compound.values_mut() {
        match field {
            Value::Compound(inner) => restore_empty_keys(inner),
            Value::List(List::Compound(list)) => list.iter_mut().for_each(restore_empty_keys),
            _ => {}
        }
    }
}

/// A finished chunk in the layout of 1.18 and later.
fn chunk(version: i32, sections: &str, block_entities: &str) -> Compound {
    nbt(&format!(
        "{{DataVersion: {version}, Status: 'minecraft:full', sections: [{sections}], \
         block_entities: [{block_entities}]}}"
    ))
}

fn stone_chunk() -> Compound {
    chunk(V1_20_1, "{Y: 0b, block_states: {palette: [{Name: 'minecraft:stone'}]}}", "")
}

fn encode(root: &Compound) -> Vec<u8> {
    let mut bytes = Vec::new();
    root.to_binary(&mut bytes, "").unwrap();
    bytes
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A compression type and the bytes that follow it.
type Stored = (u8, Vec<u8>);

fn stored(root: &Compound) -> Stored {
    (2, zlib(&encode(root)))
}

/// A region file whose slots are filled from the first, so that chunk `n` lies at `n,0`.
fn region(chunks: &[Stored]) -> Vec<u8> {
    let mut file = vec![0; 8192];
    for (slot, (method, bytes)) in chunks.iter().enumerate() {
        let location = ((file.len() / 4096) << 8) | (bytes.len() + 5).div_ceil(4096).min(255);
        file[slot * 4..][..4].copy_from_slice(&(location as u32).to_be_bytes());
        file.extend((bytes.len() as u32 + 1).to_be_bytes());
        file.push(*method);
        file.extend(bytes);
        file.resize(file.len().next_multiple_of(4096), 0);
    }
    file
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// The chunks that were handed over, and the lines for the owner.
fn read_folder(folder: &Path, area: Area) -> (Vec<Chunk>, Vec<String>) {
    let mut chunks = Vec::new();
    let summary = World::open(folder).unwrap().read(area, &known, &mut |chunk| chunks.push(chunk));
    assert_eq!(summary.chunks, chunks.len());
    (chunks, summary.problems())
}

fn read_region(file: &[u8]) -> (Vec<Chunk>, Vec<String>) {
    read_folder(folder(&[("region/r.0.0.mca", file)]).path(), EVERYWHERE)
}

fn read(root: &Compound) -> (Vec<Chunk>, Vec<String>) {
    read_region(&region(&[stored(root)]))
}

/// Packs indices bit by bit into an SNBT long array, `padded` as since 1.16 or tightly as before.
fn pack(indices: &[u16], bits: usize, padded: bool) -> String {
    let mut stream = Vec::new();
    for index in indices {
        if padded && stream.len() % 64 + bits > 64 {
            stream.resize(stream.len().next_multiple_of(64), 0);
        }
        stream.extend((0..bits).map(|bit| i64::from((index >> bit) & 1)));
    }
    let word = |bits: &[i64]| format!("{}L", bits.iter().rev().fold(0, |word, bit| (word << 1) | bit));
    format!("[L; {}]", stream.chunks(64).map(word).collect::<Vec<_>>().join(", "))
}
