//! WorldEdit's schematics.

use keyfall_anvil::{Area, BlockSpec, Chunk, Schematic};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use valence_nbt::Compound;

use crate::block_entities::lines;
use crate::{EVERYWHERE, encode, folder, gzip, known, nbt};

/// Three wide, two high and two long: a floor, and on it a sign and stairs. The stairs' number takes two bytes.
const SIZE: &str = "Width: 3s, Height: 2s, Length: 2s, DataVersion: 3953";
const PALETTE: &str = "{'minecraft:air': 0, 'minecraft:stone': 1, 'minecraft:oak_sign[rotation=4]': 2, \
    'minecraft:pale_oak_stairs[facing=east,half=top]': 300, 'mod:unused': 7}";
const CELLS: &str = "[B; 1b, 1b, 1b, 1b, 1b, 1b, 0b, 0b, 2b, -84b, 2b, 0b, 0b]";
const SIGN: &str = r#"front_text: {messages: ['"Hello"']}"#;

/// Both were copied from -17 63 30 by a builder who stood at -16 64 31.
fn version_2() -> Compound {
    nbt(&format!(
        "{{Version: 2, {SIZE}, Palette: {PALETTE}, BlockData: {CELLS}, Offset: [I; -17, 63, 30], \
         Metadata: {{WEOffsetX: -1, WEOffsetY: -1, WEOffsetZ: -1}}, \
         BlockEntities: [{{Id: 'minecraft:sign', Pos: [I; 2, 1, 0], {SIGN}}}, {{Id: sign, Pos: [I; 3, 0, 0]}}], \
         BiomePalette: {{'minecraft:desert': 0}}, BiomeData: [B; 0b, 0b, 0b, 0b, 0b, 0b]}}"
    ))
}

fn version_3() -> Compound {
    nbt(&format!(
        "{{Schematic: {{Version: 3, {SIZE}, Offset: [I; -1, -1, -1], \
         Metadata: {{WorldEdit: {{Origin: [I; -16, 64, 31]}}}}, Blocks: {{Palette: {PALETTE}, Data: {CELLS}, \
         BlockEntities: [{{Id: 'minecraft:sign', Pos: [I; 2, 1, 0], Data: {{{SIGN}}}}}]}}, \
         Biomes: {{Palette: {{'minecraft:desert': 0}}, Data: [B; {}]}}}}}}",
        ["0b"; 12].join(", ")
    ))
}

/// Version 2 with some fields replaced.
fn changed(fields: &str) -> Vec<u8> {
    let mut root = version_2();
    root.extend(nbt(&format!("{{{fields}}}")));
    gzip(&encode(&root))
}

fn open(file: &[u8]) -> Result<Schematic, String> {
    Schematic::open(&folder(&[("lobby.schem", file)]).path().join("lobby.schem")).map_err(|it| it.to_string())
}

fn read(schematic: &Schematic, area: Area) -> (Vec<Chunk>, Vec<String>) {
    let mut chunks = Vec::new();
    let problems = schematic.read(area, &known, &mut |chunk| chunks.push(chunk)).problems();
    (chunks, problems)
}

fn block(chunks: &[Chunk], [x, y, z]: [i32; 3]) -> &BlockSpec {
    let chunk = chunks.iter().find(|chunk| [chunk.x, chunk.z] == [x >> 4, z >> 4]).unwrap();
    let section = chunk.sections.iter().find(|section| section.y == y >> 4).unwrap();
    let index = (x & 15) + 16 * (z & 15) + 256 * (y & 15);
    &section.palette[section.blocks.get(index as usize).map_or(0, |entry| usize::from(*entry))]
}

#[test]
fn each_version_stands_where_it_was_copied() {
    for file in [gzip(&encode(&version_2())), gzip(&encode(&version_3())), encode(&version_3())] {
        let schematic = open(&file).unwrap();
        assert_eq!(schematic.spawn().position, [-16, 64, 31]);
        let (chunks, problems) = read(&schematic, EVERYWHERE);
        assert_eq!(problems, ["replaced 1 unknown block type: pale_oak_stairs as birch_stairs"]);
        let names = [[-17, 63, 30], [-15, 63, 31], [-14, 63, 31], [-17, 62, 30], [-15, 64, 30]];
        assert_eq!(names.map(|at| &*block(&chunks, at).name), ["stone", "stone", "air", "air", "oak_sign"]);
        let stairs = block(&chunks, [-17, 64, 31]);
        assert_eq!(stairs.original.as_deref(), Some("pale_oak_stairs"));
        assert_eq!(stairs.properties, [("facing".into(), "east".into()), ("half".into(), "top".into())]);

        let [sign] = &chunks.iter().flat_map(|chunk| &chunk.block_entities).collect::<Vec<_>>()[..] else {
            panic!("there is one sign inside the box")
        };
        assert_eq!(sign.position, [-15, 64, 30]);
        assert!(lines(&sign.data, "front_text")[0].to_string().contains("Hello"));
        assert_eq!(chunks[0].sections[0].biome_palette, ["desert"]);
    }
}

#[test]
fn version_1_has_the_blocks_of_1_13() {
    let file =
        nbt("{Version: 1, Width: 1s, Height: 1s, Length: 1s, Palette: {stone_slab: 0}, BlockData: [B; 0b]}");
    let (chunks, _) = read(&open(&gzip(&encode(&file))).unwrap(), EVERYWHERE);
    assert_eq!(block(&chunks, [0; 3]).name, "smooth_stone_slab");
}

#[test]
fn a_builder_who_stood_beside_it_leaves_the_spawn_in_its_middle() {
    let beside = open(&changed("Metadata: {WEOffsetX: 9, WEOffsetY: -20, WEOffsetZ: 0}")).unwrap();
    assert_eq!(beside.spawn().position, [-16, 64, 31]);
}

#[test]
fn one_that_would_not_fit_into_the_world_is_moved() {
    let far = open(&changed("Offset: [I; 2147483647, 319, -2147483648]")).unwrap();
    assert_eq!(block(&read(&far, EVERYWHERE).0, [2, 319, 0]).name, "oak_sign");
}

#[test]
fn what_lies_outside_the_area_is_counted() {
    let (chunks, problems) = read(&open(&changed("")).unwrap(), Area { center: [-1, 1], radius: 0 });
    assert_eq!((chunks.len(), &*problems[1]), (1, "left out 1 chunk outside the loaded area"));
}

#[test]
fn the_same_selection_saved_again_is_the_same_lobby() {
    let fingerprint = |file: &[u8]| open(file).unwrap().fingerprint();
    assert_eq!(fingerprint(&changed("")), fingerprint(&encode(&version_3())));
    assert_ne!(fingerprint(&changed("")), fingerprint(&changed("Offset: [I; 0, 63, 30]")));
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let (whole, packed) = (changed(""), |snbt| gzip(&encode(&nbt(snbt))));
    let cases = [
        (packed("{Materials: Alpha, Width: 1s, Blocks: [B; 1b]}"), "an MCEdit schematic"),
        (packed("{Version: 6, Regions: {}}"), "a Litematica file"),
        (packed("{size: [1, 1, 1], blocks: []}"), "a structure block's file"),
        (packed("{Data: {}}"), "not a WorldEdit schematic"),
        (b"<html>Not found".to_vec(), "not a WorldEdit schematic"),
        (Vec::new(), "not a WorldEdit schematic"),
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (gzip(&vec![0; (128 << 20) + 1]), "more than 128 MiB"),
        (changed("Version: 4"), "version 4"),
        (changed("Width: -1s"), "is 65535 by 2 by 2 blocks"),
        (changed("Height: 0s"), "is 3 by 0 by 2 blocks"),
        (changed("Width: 2000s, Height: 300s, Length: 2000s"), "64 million"),
        (changed("Width: 2000s, Length: 2000s"), "does not hold the 8000000 blocks"),
        (changed("Height: 1s"), "does not hold the 6 blocks"),
        (changed("Palette: {stone: 0}"), "block number 1"),
        (changed("Palette: {stone: 0, dirt: 0}"), "a different number"),
        (changed("Palette: {stone: 2000000000}"), "a different number"),
        (changed("Width: 1s, Height: 1s, Length: 1s, BlockData: [B; 0b]"), "nothing but air"),
    ];
    for (file, reason) in cases {
        let error = open(&file).unwrap_err();
        assert!(error.contains(reason), "expected {reason:?} in {error:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_damage_gives_an_error_or_sound_chunks(is_new: bool, damage in vec(any::<(Index, u8)>(), 1..4)) {
        let mut file = encode(&if is_new { version_3() } else { version_2() });
        for (index, byte) in damage {
            *index.get_mut(&mut file) = byte;
        }
        match open(&file) {
            Err(error) => assert!(error.len() < 300 && !error.contains('\n')),
            Ok(schematic) => {
                for section in read(&schematic, EVERYWHERE).0.iter().flat_map(|chunk| &chunk.sections) {
                    assert!((-4..=19).contains(&section.y));
                    assert!(section.palette.iter().all(|block| known(&block.name)));
                    assert!(section.blocks.iter().all(|&entry| usize::from(entry) < section.palette.len()));
                    assert!(section.biomes.iter().all(|&entry| usize::from(entry) < section.biome_palette.len()));
                }
            }
        }
    }
}
