//! Whatever a file holds, reading ends and keeps the promises of the API. `PROPTEST_CASES` asks for more.

use keyfall_anvil::{Chunk, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use valence_nbt::{Compound, List, Value};

use crate::block_entities::lines;
use crate::regions::lz4_chunk;
use crate::{V1_21, V1_21_5, chunk, encode, folder, gzip, known, nbt, pack, read_region, region, stored};

/// A chunk with something for every part of the reader.
fn busy_chunk(version: i32) -> Compound {
    let sections = format!(
        "{{Y: 0b, block_states: {{palette: [{{Name: stone}}, {{Name: tuff_wall, Properties: {{east: low}}}}], \
         data: {}}}, biomes: {{palette: [plains, river], data: [L; 5L]}}}}, {{Y: 1b, Palette: [{{Name: sign}}]}}",
        pack(&[1; 4096], 4, true)
    );
    let entities = r#"
        {id: sign, x: 0, y: 0, z: 0, Text1: '["a",{"translate":"b","with":[1],"font":"c:d"}]',
            back_text: {color: red, messages: [{'': a}, {text: b, bold: 1b, extra: [c]}]}},
        {id: skull, x: 1, y: 0, z: 0, profile: {id: [I; 1, 2, 3, 4], properties: [{name: textures, value: a}]}},
        {id: skull, x: 2, y: 0, z: 0, Owner: {Id: '0-1', Properties: {textures: [{Value: a}]}}},
        {id: banner, x: 3, y: 0, z: 0, patterns: [{pattern: base, color: red}]},
        {id: chest, x: 4, y: 0, z: 0, CustomName: a, Items: [{Slot: 0b, id: bow, count: 1, components: {
            lore: [a], enchantments: {levels: {power: 1}}, custom_model_data: {floats: [1f]},
            custom_data: {display: {a: 1}}, trim: {material: a, pattern: b}, potion_contents: {potion: a}}}]}"#;
    let mut root = chunk(version, &sections, entities);
    root.merge(nbt("{xPos: 0, zPos: 0}"));
    root
}

fn check(file: &[u8]) -> Vec<Chunk> {
    let (chunks, problems) = read_region(file);
    assert!(problems.len() <= 3 && problems.iter().all(|line| line.len() < 600 && !line.contains('\n')));
    for chunk in &chunks {
        for section in &chunk.sections {
            assert!((-4..=19).contains(&section.y));
            assert!(section.palette.iter().all(|block| known(&block.name)));
            assert_eq!(section.blocks.len(), if section.palette.len() == 1 { 0 } else { 4096 });
            assert!(section.blocks.iter().all(|&index| usize::from(index) < section.palette.len()));
            assert_eq!(section.biomes.len(), if section.biome_palette.len() < 2 { 0 } else { 64 });
            assert!(section.biomes.iter().all(|&index| usize::from(index) < section.biome_palette.len()));
        }
        for entity in &chunk.block_entities {
            let [x, y, z] = entity.position;
            assert!([x >> 4, z >> 4] == [chunk.x, chunk.z] && (-64..320).contains(&y));
            Compound::from_binary(&mut encode(&entity.data).as_slice()).unwrap();
            for side in ["front_text", "back_text"].into_iter().filter(|&side| entity.data.contains_key(side))
            {
                lines(&entity.data, side).iter().for_each(check_text);
            }
        }
    }
    chunks
}

fn check_text(text: &serde_json::Value) {
    assert!(["text", "translate", "keybind"].iter().any(|&key| text[key].is_string()), "{text}");
    for children in ["extra", "with"].iter().filter_map(|&key| text.get(key)?.as_array()) {
        assert!(!children.is_empty());
        children.iter().for_each(check_text);
    }
}

fn edits() -> impl Strategy<Value = Vec<(Index, u8)>> {
    vec((any::<Index>(), prop_oneof![any::<u8>(), 0..13_u8, Just(0xff)]), 1..4)
}

/// Leaves long runs of one byte alone; edits in padding and packed blocks would crowd out the rest.
fn edited(mut bytes: Vec<u8>, edits: Vec<(Index, u8)>) -> Vec<u8> {
    let varied = |&at: &usize| bytes[at..].iter().take(5).any(|&byte| byte != bytes[at]);
    let places: Vec<_> = (0..bytes.len()).filter(varied).collect();
    for (place, byte) in edits {
        bytes[*place.get(&places)] = byte;
    }
    bytes
}

fn value() -> impl Strategy<Value = Value> {
    let key = || select(vec!["", "text", "extra", "translate", "with", "Name", "id", "palette", "levels"]);
    let leaf = prop_oneof![
        any::<i8>().prop_map(Value::from),
        prop_oneof![any::<i32>(), select(vec![i32::MIN, -1, 0, i32::MAX])].prop_map(Value::from),
        any::<f32>().prop_map(Value::from),
        vec(any::<i64>(), 0..3).prop_map(Value::from),
        vec(any::<char>(), 0..6).prop_map(|chars| String::from_iter(chars).into()),
        vec(select(vec!["{", "}", "[", "]", ",", "1", "\"text\":", "\"extra\":", "\"a\""]), 0..8)
            .prop_map(|parts| parts.concat().into()),
        Just(List::End.into()),
    ];
    leaf.prop_recursive(4, 16, 3, move |inner| {
        prop_oneof![
            inner.clone().prop_map(|element| List::from(element).into()),
            vec((key().prop_map(String::from), inner), 0..3)
                .prop_map(|fields| Compound::from_iter(fields).into()),
        ]
    })
}

/// Replaces the field that comes `countdown` steps into a walk over the tree.
fn replace(compound: &mut Compound, countdown: &mut i32, new: &Value) {
    for field in compound.values_mut() {
        *countdown -= 1;
        match field {
            _ if *countdown == 0 => *field = new.clone(),
            Value::Compound(inner) => replace(inner, countdown, new),
            Value::List(List::Compound(list)) => {
                list.iter_mut().for_each(|inner| replace(inner, countdown, new))
            }
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_can_be_read(bytes in vec(prop_oneof![any::<u8>(), 0..13_u8], 0..300), method in 0..6_u8) {
        check(&bytes);
        check(&region(&[(method, bytes.clone()), (3, [&[10, 0, 0], bytes.as_slice()].concat())]));
    }

    #[test]
    fn an_edited_region_can_be_read(edits in edits(), cut in proptest::option::of(any::<Index>())) {
        let mut file = edited(region(&[stored(&busy_chunk(V1_21)), lz4_chunk()]), edits);
        file.truncate(cut.map_or(usize::MAX, |cut| cut.index(file.len())));
        check(&file);
    }

    #[test]
    fn edited_nbt_never_costs_the_next_chunk(edits in edits(), version in select(vec![V1_21, V1_21_5])) {
        let chunks = check(&region(&[(3, edited(encode(&busy_chunk(version)), edits)), lz4_chunk()]));
        prop_assert_eq!(chunks.last().map(|chunk| chunk.x), Some(1));
    }

    #[test]
    fn any_value_may_stand_in_any_field(
        replacements in vec((1..90, value()), 1..5),
        version in select(vec![V1_21, V1_21_5]),
    ) {
        let mut root = busy_chunk(version);
        for (mut countdown, new) in replacements {
            replace(&mut root, &mut countdown, &new);
        }
        check(&region(&[(3, encode(&root))]));
    }

    #[test]
    fn an_edited_level_dat_never_gives_a_broken_yaw(edits in edits()) {
        let level = edited(encode(&nbt("{Data: {spawn: {pos: [I; 1, 2, 3], yaw: 3e38f}}}")), edits);
        let folder = folder(&[("region/r.0.0.mca", &[]), ("level.dat", &gzip(&level))]);
        prop_assert!(World::open(folder.path()).unwrap().spawn().is_none_or(|spawn| spawn.yaw.is_finite()));
    }
}
