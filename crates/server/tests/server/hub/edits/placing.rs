//! What a click makes of an item.

use valence::prelude::Direction::{Down, East, North, Up};

use super::*;

#[test]
fn a_block_is_turned_as_in_the_game() {
    let cases = [
        ("oak_log", East, "oak_log[axis=x]"),
        ("oak_stairs", Up, "oak_stairs[facing=south,half=bottom,shape=straight,waterlogged=false]"),
        ("oak_stairs", North, "oak_stairs[facing=south,half=top,"),
        ("oak_slab", Down, "oak_slab[type=top,"),
        ("oak_trapdoor", East, "oak_trapdoor[facing=east,half=top,"),
        ("chest", Up, "chest[facing=north,type=single,"),
        ("torch", Up, "torch"),
        ("soul_torch", East, "soul_wall_torch[facing=east]"),
        ("oak_sign", Up, "oak_sign[rotation=8,"),
        ("oak_sign", North, "oak_wall_sign[facing=north,"),
        ("player_head", Up, "player_head[rotation=0]"),
        ("lantern", Down, "lantern[hanging=true,"),
        ("stone_button", East, "stone_button[face=wall,facing=east,"),
        ("end_rod", Down, "end_rod[facing=down]"),
        ("vine", East, "vine[east=false,north=false,south=false,up=false,west=true]"),
        ("tube_coral", Up, "tube_coral[waterlogged=false]"),
        ("redstone", Up, "redstone_wire["),
        ("pale_oak_log", North, "pale_oak_log[axis=z]"),
        ("copper_torch", East, "copper_wall_torch[facing=east]"),
        ("oak_shelf", Up, "oak_shelf[facing=north]"),
        ("apple", Up, "air"),
    ];
    let mut builder = Builder::new();
    for (item, face, expected) in cases {
        let BlockPos { x, y, z } = BlockPos::from(POST).get_in_direction(face);
        builder.place(item, POST, face);
        let placed = builder.at([x, y, z]);
        assert!(placed.starts_with(expected), "{item} on {face:?} is {placed}");
        builder.hit([x, y, z]);
    }
    assert_says(builder.server.console("edits"), "0 blocks are edited");
}

#[test]
fn doors_beds_and_tall_plants_come_and_go_whole() {
    let mut builder = Builder::new();
    let halves = [
        ("oak_door", [0, 102, 0], "half=upper"),
        ("lilac", [0, 102, 0], "half=upper"),
        ("red_bed", [0, 101, 1], "part=head"),
    ];
    for (item, other, property) in halves {
        builder.place(item, POST, Up);
        assert_says(builder.at(other), property);
        builder.hit(other);
        assert_eq!(builder.at(ON_POST), "air");
    }
}

#[test]
fn a_second_slab_fills_the_block_and_grass_gives_way() {
    let mut builder = Builder::new();
    builder.place("short_grass", POST, Up);
    builder.place("tuff_slab", ON_POST, East);
    assert_says(builder.at(ON_POST), "tuff_slab[type=bottom");
    builder.click(ON_POST, Up);
    assert_says(builder.at(ON_POST), "tuff_slab[type=double");
}

#[test]
fn fences_and_stairs_join_their_neighbours() {
    let mut builder = Builder::new();
    builder.place("oak_fence", POST, East);
    builder.click([1, 100, 0], East);
    assert_eq!(
        builder.at([1, 100, 0]),
        "oak_fence[east=true,north=false,south=false,waterlogged=false,west=true]"
    );
    builder.hit(POST);
    assert_says(builder.at([1, 100, 0]), "west=false");

    builder.place("oak_stairs", [1, 100, 0], Up);
    builder.server.turn(builder.alex, -90.0, 0.0);
    builder.click([1, 101, 0], Direction::South);
    assert_says(builder.at([1, 101, 1]), "facing=east,half=top");
    assert_says(builder.at([1, 101, 0]), "shape=straight");
    builder.hit([1, 101, 1]);
    builder.click([1, 101, 1], Up);
    assert_says(builder.at([1, 101, 0]), "shape=outer_left");
}

#[test]
fn a_player_cannot_wall_themselves_in_or_dig_with_a_sword() {
    let mut builder = Builder::new();
    builder.server.console("tp Alex 0 101 0");
    builder.place("dirt", POST, Up);
    builder.hold("iron_sword");
    builder.hit(POST);
    assert_eq!([builder.at(POST), builder.at(ON_POST)], ["stone", "air"]);
}
