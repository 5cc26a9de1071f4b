//! Bound blocks and their labels.

use keyfall_host::blocks::{Change, at, change};
use valence::prelude::*;

use super::*;

#[test]
fn either_click_asks_once_and_spends_nothing() {
    let mut server = server();
    let alex = server.join("Alex");
    server.right_click(alex, EMOTE_BLOCK);
    assert_eq!(server.window(alex).title, "Emote Crate");
    assert_eq!(server.view(alex).sounds, ["block.ender_chest.open"]);

    server.close_window(alex);
    server.left_click(alex, TRIM_BLOCK);
    assert_eq!(server.window(alex).title, "Trim Crate");
    assert_eq!(server.account("Alex").keys("emotes"), 1);
}

#[test]
fn one_right_click_on_a_closed_crate_is_one_message() {
    let config = "crate: { enabled: false }";
    let mut server = server_with(&[(CONFIG, config)]);
    let alex = server.join("Alex");
    server.look_at(alex, EMOTE_BLOCK);
    server.chat(alex);
    server.right_click(alex, EMOTE_BLOCK);
    assert_eq!(server.chat(alex).len(), 1);
}

#[test]
fn a_block_out_of_reach_does_nothing() {
    let mut server = server();
    let alex = server.join("Alex");
    server.console("tp Alex 3 65 -4");
    server.right_click(alex, EMOTE_BLOCK);
    server.left_click(alex, EMOTE_BLOCK);
    assert_eq!(server.view(alex).window, None);
}

#[test]
fn each_viewer_sees_their_own_keys_over_the_crate() {
    let mut server = server();
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    server.console("keys set Sam emotes 12");
    let labels = |player| server.view(player).labels.values().cloned().collect::<Vec<_>>();
    assert_eq!(
        labels(alex),
        ["Trim Crate\n0 keys", "Charm Crate\n0 keys", "Emote Crate\n1 key"]
            .map(|it| format!("{it}\nClick to open"))
    );
    assert_eq!(labels(sam)[2], "Emote Crate\n12 keys\nClick to open");
}

#[test]
fn a_label_follows_a_reload_though_its_values_stay_the_same() {
    let mut server = server();
    let alex = server.join("Alex");
    let mut labels_after = |label: &str| {
        server.write("messages/en/emotes.yml", &format!("crate: {{label: '{label}'}}"));
        server.console("reload");
        server.ticks(2);
        server.view(alex).labels.values().cloned().collect::<Vec<_>>()
    };
    assert!(labels_after("Try %crate_id%").contains(&"Try emotes".to_owned()));
    assert_eq!(labels_after("").len(), 2);
}

#[test]
fn a_bound_block_survives_breaking_blasting_and_pushing() {
    let mut server = server();
    let (world, chest, pedestal) = (server.world(), BlockPos::from(EMOTE_BLOCK), BlockPos::new(3, 65, 4));
    assert_eq!(change(world, Change::Break(chest)), 0);
    assert_eq!(change(world, Change::Push(chest, Direction::East)), 0);
    assert_eq!(change(world, Change::Push(pedestal, Direction::Up)), 0);

    assert_eq!(change(world, Change::Push(pedestal, Direction::East)), 1);
    assert_eq!(at(world, BlockPos::new(4, 65, 4)), BlockState::CHISELED_POLISHED_BLACKSTONE);
    assert!(change(world, Change::Explosion(chest, 3)) > 9);
    assert!(at(world, BlockPos::new(4, 65, 4)).is_air());
    assert_eq!(at(world, chest).to_kind(), BlockKind::EnderChest);
}

#[test]
fn binding_a_block_edits_only_the_list_and_lasts() {
    let config = "# My crate\r\ncrate:\r\n  blocks: []   # set in game\r\n  start-keys: 2 # generous\r\n";
    let floor = [1, 64, 1];
    let mut server = server_with(&[(CONFIG, config)]);
    let alex = server.join("Alex");
    server.console("op Alex");
    server.command(alex, "tp 1 65 1");
    server.look_at(alex, floor);
    server.command(alex, "emotesadmin crate block add");
    server.command(alex, "armortrimsadmin crate block add");
    assert_says(
        server.chat(alex).last().unwrap(),
        "Error: The block at 1, 64, 1 already opens the crate \"emotes\"",
    );

    let written = std::fs::read_to_string(server.folder().join(CONFIG)).unwrap();
    for part in [
        "# My crate\r\n",
        "# set in game\r\n",
        "  start-keys: 2 # generous\r\n",
        "-,world,1.0,64.0,1.0,0.0,0.0",
    ] {
        assert_says(&written, part);
    }

    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    server.right_click(alex, floor);
    assert_eq!(server.window(alex).title, "Emote Crate");
    server.close_window(alex);
    assert_says(server.console("emotesadmin crate block clear"), "Unbound 1 block");
    server.right_click(alex, floor);
    assert_eq!((&server.view(alex).window, server.view(alex).labels.len()), (&None, 2));
}

#[test]
fn a_config_that_no_longer_parses_is_not_rewritten() {
    let mut server = server();
    server.write(CONFIG, "crate:\n  name: 'unclosed\n");
    assert_says(
        server.console("emotesadmin crate block clear"),
        "Error: config/emotes/config.yml was left as it is",
    );
    assert_eq!(std::fs::read_to_string(server.folder().join(CONFIG)).unwrap(), "crate:\n  name: 'unclosed\n");
}
