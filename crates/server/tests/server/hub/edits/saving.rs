//! The file of edits, and taking them back.

use std::fs;

use valence::nbt::compound;
use valence::prelude::Direction::Up;

use super::*;

const FILE: &str = "data/edits/island.txt";
const GROUND: [i32; 3] = [2, 64, -2];

#[test]
fn edits_outlive_a_restart_and_can_be_reset_after_it() {
    let mut builder = Builder::new();
    let ground = builder.at(GROUND);
    builder.place("pale_oak_log", POST, Up);
    builder.server.console("tp Alex 0 65 -2");
    builder.hit(GROUND);

    let mut server = builder.server.restart(ShippedPlugins);
    let written = fs::read_to_string(server.folder().join(FILE)).unwrap();
    assert!(written.ends_with("\n0 101 0 pale_oak_log[axis=y]\n2 64 -2 air\n"), "{written}");
    assert_eq!([at(&mut server, ON_POST), at(&mut server, GROUND)], ["pale_oak_log[axis=y]", "air"]);
    let sam = server.join("Sam");
    server.ticks(25);
    assert!(server.is_lit(sam));

    assert_says(server.console("edits undo"), "Error: There is no click");
    assert_says(server.console("edits reset"), "Error: This puts 2 blocks back for good");
    assert_says(server.console("edits reset confirm"), "Put 2 blocks back");
    assert_eq!(at(&mut server, GROUND), ground);
    assert_eq!(at(&mut server.restart(ShippedPlugins), ON_POST), "air");
}

#[test]
fn undo_takes_back_whole_clicks_from_the_latest() {
    let mut builder = Builder::new();
    builder.place("oak_door", POST, Up);
    builder.hit(ON_POST);
    builder.place("dirt", POST, Up);
    assert_says(builder.server.console("edits undo 2"), "Took back 2 clicks");
    assert_says(builder.at(ON_POST), "oak_door");
    assert_says(builder.server.console("edits"), "2 blocks are edited, of 10");
    assert_says(builder.server.console("edits undo 9"), "Took back 1 click");
    assert_says(builder.server.console("edits"), "0 blocks");
}

#[test]
fn a_placed_block_that_became_a_crate_stays() {
    let mut builder = Builder::new();
    builder.place("barrel", POST, Up);
    builder.server.look_at(builder.alex, ON_POST);
    builder.server.command(builder.alex, "emotesadmin crate block add");
    let mut server = builder.server.restart(ShippedPlugins);
    server.ticks(2);
    assert_says(server.console("edits reset confirm"), "1 block stays");
    assert_says(at(&mut server, ON_POST), "barrel");
}

#[test]
fn turning_edits_off_hides_them_and_keeps_the_file() {
    let saved = "\u{feff}# mine\r\n0 101 0  Minecraft:Oak_Log[axis=x] # a beam\r\n";
    let mut server = server_with(&[(LOBBY, ON), (FILE, saved)]);
    for (config, block) in [("edits: { enabled: false }", "air"), (ON, "oak_log[axis=x]")] {
        server.write(LOBBY, config);
        server.console("reload");
        assert_eq!(at(&mut server, ON_POST), block);
    }
    assert_eq!(fs::read_to_string(server.folder().join(FILE)).unwrap(), saved);
}

#[test]
fn a_damaged_file_is_an_error_and_is_left_alone() {
    let mut server = server();
    server.write(LOBBY, ON);
    let too_many: String = (0..=10_000).map(|x| format!("{x} 0 0 air\n")).collect();
    let cases = [
        ("1 2 3 stone\n1 2 stone", "line 2 does not begin with three whole numbers"),
        ("1 2 3 marble", "line 1 has no block of the game: \"marble\""),
        ("1 2 3 oak_log[axis=w]", "line 1 has no block"),
        ("1 2 3 oak_log[ax", "line 1 has no block"),
        (&too_many, "more than 10000 blocks"),
    ];
    for (contents, fault) in cases {
        server.write(FILE, contents);
        assert_says(server.console("reload"), fault);
        assert_eq!(fs::read_to_string(server.folder().join(FILE)).unwrap(), contents);
    }
}

#[test]
fn a_file_that_changed_under_the_server_is_kept() {
    let mut builder = Builder::new();
    builder.server.write(FILE, "by hand");
    builder.place("dirt", POST, Up);
    let mut server = builder.server.restart(ShippedPlugins);
    assert_eq!(fs::read_to_string(server.folder().join("data/edits/island.1.bak")).unwrap(), "by hand");
    assert_eq!(at(&mut server, ON_POST), "dirt");
}

#[test]
fn past_the_limit_a_block_is_refused() {
    let full: String = (0..10_000).map(|x| format!("{} 0 0 air\n", x + 1000)).collect();
    let mut builder = Builder::on(server_with(&[(LOBBY, ON), (FILE, &full)]));
    builder.place("dirt", POST, Up);
    assert_says(builder.heard(), "its limit of 10");
    assert_eq!(builder.at(ON_POST), "air");
}

#[test]
fn the_edits_of_the_island_stay_out_of_the_owners_lobby() {
    let schematic = compound! {
        "Version" => 2, "Width" => 1_i16, "Height" => 1_i16, "Length" => 1_i16,
        "Palette" => compound! { "sand" => 0 }, "BlockData" => vec![0_i8],
    };
    let server = server_with(&[(LOBBY, ON), (FILE, "0 101 0 dirt")]);
    let mut server = server.restart_after(ShippedPlugins, |folder| {
        fs::create_dir(folder.join("data/world")).unwrap();
        schematic.to_binary(fs::File::create(folder.join("data/world/Hub.SCHEM")).unwrap(), "").unwrap();
    });
    assert_eq!([at(&mut server, [0; 3]), at(&mut server, ON_POST)], ["sand", "air"]);
    assert_says(server.console("edits"), "data/edits/schematic-");

    let mut server =
        server.restart_after(ShippedPlugins, |folder| fs::remove_dir_all(folder.join("data/world")).unwrap());
    assert_eq!(at(&mut server, ON_POST), "dirt");
}
