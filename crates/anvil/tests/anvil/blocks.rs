//! Renamed blocks and stand-ins.

use keyfall_anvil::BlockSpec;

use crate::{V1_13, V1_15, V1_21_5, chunk, pack, read};

fn block(version: i32, name: &str, properties: &str) -> (BlockSpec, Vec<String>) {
    let section =
        format!("{{Y: 0b, block_states: {{palette: [{{Name: '{name}', Properties: {{{properties}}}}}]}}}}");
    let (mut chunks, problems) = read(&chunk(version, &section, ""));
    (chunks.remove(0).sections.remove(0).palette.remove(0), problems)
}

fn problems(names: impl Iterator<Item = String>) -> Vec<String> {
    let palette: Vec<_> = names.map(|name| format!("{{Name: '{name}'}}")).collect();
    let bits = palette.len().next_power_of_two().ilog2().max(4) as usize;
    let states = format!("{{palette: [{}], data: {}}}", palette.join(", "), pack(&[0; 4096], bits, true));
    read(&chunk(V1_21_5, &format!("{{Y: 0b, block_states: {states}}}"), "")).1
}

#[test]
fn renamed_blocks_are_mapped_without_a_word() {
    for (version, saved, ours) in [
        (V1_21_5, "short_grass", "grass"),
        (V1_21_5, "iron_chain", "chain"),
        (V1_15, "grass_path", "dirt_path"),
        (V1_13, "sign", "oak_sign"),
        (V1_13, "wall_sign", "oak_wall_sign"),
        (V1_13, "stone_slab", "smooth_stone_slab"),
        (V1_15, "stone_slab", "stone_slab"),
    ] {
        let (block, problems) = block(version, &format!("minecraft:{saved}"), "");
        assert_eq!((block.name.as_str(), problems), (ours, vec![]));
    }
}

#[test]
fn old_walls_stay_connected_and_old_cauldrons_stay_full() {
    let (wall, _) = block(V1_15, "cobblestone_wall", "east: 'true', up: 'true', west: 'false'");
    assert_eq!(wall.properties.iter().map(|(_, value)| value).collect::<Vec<_>>(), ["low", "true", "none"]);
    assert_eq!(block(V1_15, "cauldron", "level: '2'").0.name, "water_cauldron");
    assert_eq!(block(V1_15, "cauldron", "level: '0'").0.name, "cauldron");
}

#[test]
fn unknown_blocks_keep_their_shape_and_state() {
    for (saved, stand_in) in [
        ("pale_oak_stairs", "birch_stairs"),
        ("pale_oak_wall_sign", "birch_wall_sign"),
        ("pale_moss_carpet", "moss_carpet"),
        ("polished_tuff_slab", "polished_andesite_slab"),
        ("polished_tuff_wall", "andesite_wall"),
        ("resin_brick_stairs", "red_sandstone_stairs"),
        ("waxed_exposed_copper_bulb", "waxed_exposed_cut_copper"),
        ("waxed_oxidized_copper_door", "warped_door"),
        ("exposed_copper_lantern", "lantern"),
        ("copper_wall_torch", "wall_torch"),
        ("potted_open_eyeblossom", "potted_fern"),
        ("firefly_bush", "fern"),
        ("mod:dirt", "dirt"),
        ("mod:fir_trapdoor", "oak_trapdoor"),
        ("mod:fir_leaves", "oak_leaves"),
        ("mod:marble_stairs", "stone_stairs"),
        ("mod:chair", "stone"),
    ] {
        let (block, problems) = block(V1_21_5, saved, "facing: east");
        assert_eq!(
            block,
            BlockSpec {
                original: Some(saved.into()),
                name: stand_in.into(),
                properties: vec![("facing".into(), "east".into())]
            }
        );
        assert_eq!(problems, [format!("replaced 1 unknown block type: {saved} as {stand_in}")]);
    }
}

#[test]
fn all_unknown_blocks_share_one_line() {
    assert_eq!(
        problems("abcdefga".chars().map(String::from)),
        [
            "replaced 7 unknown block types: a as stone, b as stone, c as stone, d as stone, e as stone and 2 more"
        ]
    );
}

#[test]
fn block_names_cannot_flood_or_forge_the_log() {
    let lines = problems((0..2000).map(|n| format!("\n\u{1b}[2J{n}{}", "x".repeat(200))));
    assert!(lines[0].starts_with("replaced at least 1000 unknown block types: ??[2J"));
    assert!(lines[0].len() < 500 && !lines[0].contains(char::is_control));
}
