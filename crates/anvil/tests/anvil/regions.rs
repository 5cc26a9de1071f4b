//! Compression, damage and limits.

use std::thread;

use valence_nbt::{Compound, List, compound};

use crate::{
    EVERYWHERE, Stored, V1_20_1, chunk, encode, folder, gzip, read_folder, read_region, region, stone_chunk,
    stored, zlib,
};

/// Two sections of stone as lz4-java 1.8 wrote them: a compressed block, a raw one and the end mark.
pub(crate) fn lz4_chunk() -> Stored {
    let hex = "\
        4c5a34426c6f636b20600000008000000000954800f0220a000009000873656374696f6e730a0000000201000159000a\
        000c626c6f636b5f73746174657309000770616c657474652300f00d010800044e616d65000f6d696e6563726166743a\
        73746f6e650000003e001f013e001250000f6d696e4c5a34426c6f636b101000000010000000ce460d00656372616674\
        3a73746f6e65000000004c5a34426c6f636b10000000000000000000000000";
    (4, (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect())
}

/// Why a chunk between two good ones was left out.
fn cause(bad: Stored) -> String {
    let good = stored(&stone_chunk());
    let (chunks, problems) = read_region(&region(&[good.clone(), bad, good]));
    assert_eq!(chunks.iter().map(|chunk| chunk.x).collect::<Vec<_>>(), [0, 2]);
    let [line] = problems.as_slice() else { panic!("{problems:?}") };
    line.strip_prefix("left out 1 damaged chunk: chunk 1,0 (").unwrap().trim_end_matches(')').to_owned()
}

#[test]
fn every_compression_type_is_read() {
    let plain = encode(&stone_chunk());
    let (chunks, problems) =
        read_region(&region(&[(1, gzip(&plain)), (2, zlib(&plain)), (3, plain), lz4_chunk()]));
    assert_eq!((chunks.len(), problems), (4, vec![]));
    assert!(chunks.iter().all(|chunk| chunk.sections[0].palette[0].name == "stone"));
}

#[test]
fn a_huge_chunk_is_read_from_its_own_file() {
    let (method, bytes) = stored(&stone_chunk());
    let file = region(&[(method | 0x80, vec![])]);
    let folder = folder(&[("region/r.-1.2.mca", &file), ("region/c.-32.64.mcc", &bytes)]);
    assert_eq!(read_folder(folder.path(), EVERYWHERE).0.len(), 1);
}

#[test]
fn an_empty_region_file_is_no_problem() {
    assert_eq!(read_region(&[]), (vec![], vec![]));
    assert_eq!(read_region(&region(&[])), (vec![], vec![]));
}

#[test]
fn a_truncated_region_file_keeps_the_chunks_before_the_cut() {
    let file = region(&vec![stored(&stone_chunk()); 2]);
    let (chunks, problems) = read_region(&file[..3 * 4096 + 20]);
    assert_eq!(chunks.len(), 1);
    assert_eq!(problems, ["left out 1 damaged chunk: chunk 1,0 (the region file is cut short)"]);
}

#[test]
fn a_damaged_chunk_costs_only_itself() {
    assert_eq!(cause((2, b"noise".to_vec())), "its compressed data is corrupt");
    assert_eq!(cause((127, vec![])), "unknown compression type 127");
    assert_eq!(cause((0x82, vec![])), "its .mcc file is missing");
    assert_eq!(cause((3, vec![10, 0, 0, 99])), "its NBT is corrupt");
    assert_eq!(cause(stored(&Compound::new())), "it holds no list of sections");
}

#[test]
fn a_flipped_bit_in_lz4_is_noticed() {
    let (method, mut bytes) = lz4_chunk();
    let in_the_raw_block = bytes.len() - 26;
    bytes[in_the_raw_block] ^= 1;
    assert_eq!(cause((method, bytes)), "its compressed data is corrupt");
}

#[test]
fn many_damaged_chunks_make_one_short_line() {
    let (_, problems) = read_region(&region(&vec![(9, vec![]); 100]));
    assert_eq!(problems.len(), 1);
    assert!(problems[0].starts_with("left out 100 damaged chunks: chunk 0,0 ("));
    assert!(problems[0].ends_with("chunk 4,0 (unknown compression type 9) and 95 more"));
}

#[test]
fn a_chunk_may_not_inflate_without_end() {
    assert_eq!(cause((2, zlib(&vec![0; 17 << 20]))), "larger than 16 MiB");
    let (method, mut bytes) = lz4_chunk();
    bytes[13..17].fill(0xff);
    assert_eq!(cause((method, bytes)), "larger than 16 MiB");
}

#[test]
fn a_small_chunk_may_not_decode_into_millions_of_values() {
    let root = compound! { "sections" => List::Compound(vec![Compound::new(); 500_000]) };
    assert_eq!(cause(stored(&root)), "its NBT holds more than 500000 values");
}

#[test]
fn the_deepest_allowed_nbt_fits_a_small_stack() {
    let nested = |levels| {
        let text = (0..levels)
            .fold(Compound::new(), |inner, _| compound! { "extra" => List::Compound(vec![inner]) });
        let sign = compound! { "id" => "sign", "x" => 0, "y" => 0, "z" => 0, "Text1" => text };
        let mut root = stone_chunk();
        root.insert("block_entities", List::Compound(vec![sign]));
        stored(&root)
    };
    let deepest = region(&[nested(62)]);
    let reader = thread::Builder::new().stack_size(1 << 20).spawn(move || read_region(&deepest).0.len());
    assert_eq!(reader.unwrap().join().unwrap(), 1);
    assert_eq!(cause(nested(63)), "its NBT is nested more than 128 deep");
}

#[test]
fn half_an_emoji_does_not_cost_the_chunk() {
    let mut bytes = encode(&chunk(V1_20_1, "", "{id: sign, x: 0, y: 0, z: 0, Text1: 'Hi ###'}"));
    let at = bytes.windows(3).position(|window| window == b"###").unwrap();
    bytes[at..at + 3].copy_from_slice(&[0xed, 0xa0, 0xbd]);
    let (chunks, _) = read_region(&region(&[(3, bytes)]));
    assert!(format!("{:?}", chunks[0].block_entities).contains("Hi ???"));
}
