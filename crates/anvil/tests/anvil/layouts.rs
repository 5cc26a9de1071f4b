//! Chunks as each version lays them out.

use crate::{V1_15, V1_17, V1_21, chunk, nbt, pack, read};

fn palette(length: u16) -> String {
    (0..length).map(|n| format!("{{Name: stone, Properties: {{n: '{n}'}}}}")).collect::<Vec<_>>().join(", ")
}

fn pattern(count: u16, palette: u16) -> Vec<u16> {
    (0..count).map(|at| (at * 7 + at / 16) % palette).collect()
}

#[test]
fn blocks_are_unpacked_at_every_width_in_every_layout() {
    for (length, bits) in
        [(2, 4), (16, 4), (17, 5), (33, 6), (100, 7), (256, 8), (257, 9), (1025, 11), (4096, 12)]
    {
        let (palette, blocks) = (palette(length), pattern(4096, length));
        let old = |version, padded| {
            let section =
                format!("{{Y: 3b, Palette: [{palette}], BlockStates: {}}}", pack(&blocks, bits, padded));
            nbt(&format!("{{DataVersion: {version}, Level: {{Status: full, Sections: [{section}]}}}}"))
        };
        let new =
            format!("{{Y: 3b, block_states: {{palette: [{palette}], data: {}}}}}", pack(&blocks, bits, true));

        for root in [old(V1_15, false), old(V1_17, true), chunk(V1_21, &new, "")] {
            let section = &read(&root).0[0].sections[0];
            assert_eq!((section.y, section.palette.len()), (3, length.into()));
            assert!(section.blocks == blocks, "{bits} bits");
        }
    }
}

#[test]
fn palettes_of_bare_ids_and_lower_case_fields_are_read() {
    let palette = "{'': 'minecraft:dirt'}, {id: 'minecraft:stone_slab', properties: {type: top}}";
    let sections = format!(
        "{{Y: 0b, block_states: {{palette: ['minecraft:stone']}}}}, \
         {{Y: 1b, block_states: {{palette: [{palette}], data: {}}}}}",
        pack(&pattern(4096, 2), 4, true)
    );
    let sections = &read(&chunk(5000, &sections, "")).0[0].sections;
    let names: Vec<_> =
        sections.iter().flat_map(|section| &section.palette).map(|block| &block.name).collect();
    assert_eq!(names, ["stone", "dirt", "stone_slab"]);
    assert_eq!(sections[1].palette[1].properties, [("type".into(), "top".into())]);
}

#[test]
fn sections_with_only_light_or_beyond_the_height_are_left_out() {
    let stone = |y| format!("{{Y: {y}b, block_states: {{palette: [{{Name: stone}}]}}}}");
    let sections =
        [stone(19), stone(20), stone(-5), stone(-4), stone(-4), "{Y: 2b, SkyLight: [B; 1b]}".into()];
    let (chunks, problems) = read(&chunk(V1_21, &sections.join(", "), ""));
    assert_eq!(chunks[0].sections.iter().map(|section| section.y).collect::<Vec<_>>(), [-4, 19]);
    assert!(problems.is_empty());
}

#[test]
fn blocks_that_do_not_fit_their_palette_damage_the_chunk() {
    for data in [pack(&pattern(4096, 4), 4, true), pack(&pattern(100, 3), 4, true)] {
        let section = format!("{{Y: 2b, block_states: {{palette: [{}], data: {data}}}}}", palette(3));
        let (_, problems) = read(&chunk(V1_21, &section, ""));
        assert_eq!(problems, ["left out 1 damaged chunk: chunk 0,0 (the blocks of section 2 are corrupt)"]);
    }
}

#[test]
fn biomes_are_read_and_broken_ones_cost_nothing_else() {
    let section = |data: &str| {
        let biomes =
            format!("{{palette: ['minecraft:plains', 'minecraft:river', 'mod:moor'], data: {data}}}");
        let section = format!("{{Y: 0b, block_states: {{palette: [{{Name: stone}}]}}, biomes: {biomes}}}");
        read(&chunk(V1_21, &section, "")).0.remove(0).sections.remove(0)
    };
    let good = section(&pack(&pattern(64, 3), 2, true));
    assert_eq!(good.biome_palette, ["plains", "river", "moor"]);
    assert!(good.biomes.into_iter().map(u16::from).eq(pattern(64, 3)));

    let broken = section("[L; 1L]");
    assert!(broken.biome_palette.is_empty() && broken.biomes.is_empty());
}

#[test]
fn half_generated_chunks_are_skipped_quietly() {
    assert_eq!(read(&nbt("{Status: 'minecraft:carvers', sections: []}")), (vec![], vec![]));
    assert_eq!(read(&nbt("{Level: {Status: liquid_carved, Sections: []}}")), (vec![], vec![]));
}

#[test]
fn chunks_that_were_converted_but_not_visited_are_read() {
    let deepened = "{Status: empty, below_zero_retrogen: {target_status: heightmaps}, sections: []}";
    assert_eq!(read(&nbt(deepened)).0.len(), 1);
    assert_eq!(read(&nbt("{Level: {Status: mobs_spawned, Sections: []}}")).0.len(), 1);
}

#[test]
fn worlds_before_1_13_are_counted_with_advice() {
    for root in ["{DataVersion: 1343, Level: {}}", "{Level: {Sections: [{Y: 0b, Blocks: [B; 1b]}]}}"] {
        let (chunks, problems) = read(&nbt(root));
        assert!(chunks.is_empty());
        assert!(problems[0].starts_with("left out 1 chunk saved before Minecraft 1.13; open the world once"));
    }
}
