//! Every version of the game in one lobby. The test kit applies the game's own rules to each client.

use std::process::Command;

use keyfall_host::blocks;
use keyfall_testkit::Version;
use valence::prelude::*;

use super::spatial::LANDING;
use super::*;

const SPATIAL: (&str, &str) = (CONFIG, "crate: { opening: SPATIAL }");

/// One player for each version, named after its protocol.
fn gathering(files: &[(&str, &str)]) -> (TestServer, [(TestPlayer, Version); Version::ALL.len()]) {
    let mut server = server_with(files);
    let players = Version::ALL.map(|version| (server.join_with(&name(version), version), version));
    (server, players)
}

fn name(version: Version) -> String {
    format!("Player{}", version.protocol())
}

#[test]
fn every_version_leaves_its_loading_screen_in_daylight_and_sees_the_others() {
    let (mut server, players) = gathering(&[]);
    for (player, version) in players {
        assert!(server.is_lit(player), "{version}");
        assert_says(server.chat(player).concat(), &format!("Welcome, {}!", name(version)));
        assert_eq!(server.entities_seen(player, "player"), players.len() - 1, "{version}");
        server.walk(player, [1.0, 0.0, 0.0]);
        server.turn(player, 90.0, 10.0);
        server.sneak(player);
        server.left_click(player, [0, 64, 0]);
    }
    for x in 0..3 {
        assert!(blocks::place(server.world(), "test", BlockPos::new(x, 70, 0), BlockState::OAK_SIGN));
    }
    for (player, version) in players {
        // Far enough for chunks to be unloaded, and then sent again.
        for place in ["150 65 -40", "0.5 65 0.5"] {
            server.console(&format!("tp {} {place}", name(version)));
            server.ticks(3);
        }
        assert!(server.is_lit(player), "{version}");
        server.console(&format!("kick {} Until next time", name(version)));
        assert_says(server.view(player).kicked.as_ref().unwrap(), "Until next time");
    }
}

#[test]
fn every_version_wins_on_the_reels_and_plays_its_prize_for_the_others() {
    let (mut server, players) = gathering(&[ONLY_WAVE]);
    for (player, _) in players {
        server.open(player, "emotes", 1);
        assert_eq!(server.window(player).title, "Emote Crate");
    }
    server.ticks(100);
    for (player, version) in players {
        assert_says(server.chat(player).concat(), "You won the emote Wave");
        server.command(player, "emote play wave");
        let (lens, boats) = if version.is_modern() { ("item_display", 0) } else { ("armor_stand", 1) };
        assert_eq!(server.sees_through(player), lens);
        assert_eq!(server.entities_seen(player, "boat") + server.entities_seen(player, "oak_boat"), boats);
        assert!(players.iter().all(|(viewer, _)| server.entities_seen(*viewer, "item_display") >= 10));
        server.ticks(40);
        assert_eq!(
            (server.sees_through(player), server.entities_seen(player, "item_display")),
            ("player", 0)
        );
    }
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn every_version_gets_the_3d_opening_and_the_fitting_room() {
    let (mut server, players) = gathering(&[SPATIAL, ONLY_WAVE]);
    players.iter().for_each(|(player, _)| server.open(*player, "emotes", 1));
    server.ticks(LANDING);
    for (player, version) in players {
        assert!(server.view(player).window.is_none() && server.entities_seen(player, "item_display") > 0);
        assert_says(server.chat(player).concat(), "You won the emote Wave");
        server.command(player, "armortrim wardrobe");
        assert_eq!(server.entities_seen(player, "player"), players.len(), "a mannequin on {version}");
        server.sneak(player);
        assert_eq!(server.entities_seen(player, "player"), players.len() - 1);
    }
}

#[test]
fn a_bedrock_player_gets_the_reels_and_the_trim_menu() {
    let mut server = server_with(&[SPATIAL, ONLY_WAVE]);
    let player = server.join_with(".Alex", Version::NEWEST);
    server.open(player, "emotes", 1);
    assert_eq!(
        (server.window(player).title.as_str(), server.entities_seen(player, "item_display")),
        ("Emote Crate", 0)
    );
    server.ticks(100);
    assert_says(server.chat(player).concat(), "You won the emote Wave");
    server.command(player, "armortrim wardrobe");
    assert_says(&server.window(player).title, "Trim");
    assert_eq!(server.chat(player), [""; 0]);
}

#[test]
fn a_mace_passes_through_every_version_and_only_the_oldest_sees_a_stand_in() {
    let (mut server, players) = gathering(&[]);
    for (player, version) in players {
        server.console(&format!("tp {} {} 65 -2.5", name(version), 3 * (version as i32) - 6));
        server.turn(player, 0.0, 90.0);
    }
    let (mut holder, _) = players[players.len() - 1];
    server.console(&format!("give {} mace[rarity=epic, custom_name='Big one']", name(Version::NEWEST)));
    server.ticks(3);
    for (next, version) in players.into_iter().rev().skip(1) {
        server.drop_one(holder);
        assert!(players.iter().all(|(viewer, _)| server.entities_seen(*viewer, "item") == 1));
        server.walk(holder, [0.0, 0.0, 3.0]);
        server.console(&format!("tp {} 6 65 -2.5", name(version)));
        server.ticks(45);
        let entity = server.entity(next);
        let held = keyfall_host::inventory::of(server.world(), entity).unwrap().held().cloned();
        assert!(
            matches!(held.unwrap().item, keyfall_core::Item::Thing(it) if it.material == "mace"),
            "{version}"
        );
        assert!(players.iter().all(|(viewer, _)| server.entities_seen(*viewer, "item") == 0));
        holder = next;
    }
    let shown = &server.view(holder).inventory[&36];
    assert_eq!((shown.material.ends_with("_axe"), shown.name.as_str()), (true, "Big one"));
    assert_says(shown.lore.concat(), "stand-in");
}

#[test]
fn a_stand_in_that_a_creative_client_hands_back_is_the_real_item_again() {
    let mut server = server();
    let alex = server.join("Alex");
    server.console("gamemode creative Alex");
    server.console("give Alex mace[rarity=epic]");
    server.ticks(3);
    let entity = server.entity(alex);
    let stored = |server: &mut TestServer, slot| {
        keyfall_host::inventory::of(server.world(), entity)?.slot(slot).cloned()
    };
    let (before, mut shown) = (stored(&mut server, 36), server.view(alex).inventory[&36].clone());
    // As the game does to any tool.
    shown.nbt.insert("Damage", 0);
    server.conjure(alex, 36, None);
    server.conjure(alex, 20, Some(&shown));
    assert_eq!([stored(&mut server, 36), stored(&mut server, 20)], [None, before]);
}

#[test]
fn a_creative_stack_that_is_higher_than_the_item_allows_loses_nothing() {
    let mut server = server();
    let alex = server.join("Alex");
    server.console("gamemode creative Alex");
    server.console("give Alex stone[max_stack_size=16] 32");
    server.ticks(3);
    let mut merged = server.view(alex).inventory[&36].clone();
    merged.count = 32;
    server.conjure(alex, 37, None);
    server.conjure(alex, 36, Some(&merged));
    assert_eq!(carried(&server, alex), ["36: 16 stone", "37: 16 stone"]);
}

#[test]
fn picking_a_block_holds_its_item_and_only_creative_mode_makes_one() {
    let mut server = server();
    let alex = server.join("Alex");
    server.console("give Alex diamond");
    let held = |server: &mut TestServer| {
        let entity = server.entity(alex);
        keyfall_host::inventory::of(server.world(), entity).unwrap().selected()
    };
    server.pick_block(alex, EMOTE_BLOCK);
    assert_eq!((carried(&server, alex), held(&mut server)), (vec!["36: 1 diamond".to_owned()], 0));

    server.console("gamemode creative Alex");
    for _ in 0..2 {
        server.select(alex, 0);
        server.pick_block(alex, EMOTE_BLOCK);
        assert_eq!(carried(&server, alex), ["36: 1 diamond", "37: 1 ender_chest"]);
        assert_eq!(held(&mut server), 1);
    }
}

/// The tables belong to the process, so this runs in one of its own.
#[test]
fn a_version_that_nobody_uses_is_never_unpacked() {
    const ALONE: &str = "KEYFALL_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let mut again = Command::new(std::env::current_exe().unwrap());
        let output = again.args([std::thread::current().name().unwrap(), "--exact"]).env(ALONE, "1").output();
        return assert_says(String::from_utf8(output.unwrap().stdout).unwrap(), "ok. 1 passed");
    }
    let mut server = server();
    assert_eq!(Version::ALL.map(Version::is_prepared), [false; _]);
    let alex = server.join_with("Alex", Version::V26_1);
    server.console("give Alex mace[rarity=epic]");
    server.open(alex, "emotes", 1);
    server.ticks(100);
    assert_eq!(Version::ALL.map(Version::is_prepared), Version::ALL.map(|version| version == Version::V26_1));
}
