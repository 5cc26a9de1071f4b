use keyfall::ShippedPlugins;
use keyfall_host::storage;
use rand::RngExt;
use valence::protocol::Packet;
use valence::protocol::packets::play::ClickSlotC2s;

use super::*;
use crate::{assert_says, count};

#[test]
fn a_charm_moves_to_the_character_and_the_very_same_item_comes_back() {
    let (mut server, alex) = adventurer(&["hare-foot 2"]);
    let carried = server.view(alex).inventory.clone();
    assert_eq!(carried[&36].lore, ["Trinket", "+8 Swiftness, +3 Wealth", "Wear it with /character"]);
    assert_says(press(&mut server, alex, "Hare Foot"), "You put on the Hare Foot");
    assert_eq!((count(&server, alex, "rabbit_foot"), stats(&mut server, alex)), (1, [108, 0, 103]));
    assert_says(read(&server, alex, "Walking speed: 108%"), "Agility: 8\nSwiftness: +8\n  Hare Foot +8");

    server.click(alex, WORN);
    server.ticks(3);
    assert_eq!((server.view(alex).inventory.clone(), stats(&mut server, alex)), (carried, PLAIN));
    let history = server.console("history Alex");
    ["put on", "taken off", "1 charms:hare-foot"].iter().for_each(|part| assert_says(&history, part));
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn each_refusal_is_explained_in_the_players_language_and_keeps_the_charm() {
    let (mut server, alex) =
        adventurer(&["copper-ring", "reed-ring", "bent-penny 2", "gull-feather", "hare-foot"]);
    let tries = ["Copper Ring", "Reed Ring", "Bent Penny", "Bent Penny", "Gull Feather", "Hare Foot"];
    let told = tries.map(|charm| press(&mut server, alex, charm));
    assert_says(&told[1], "Rings: you can wear only 1 at a time. Take one off to wear the Reed Ring.");
    assert_says(&told[3], "You are wearing a Bent Penny already");
    assert_says(&told[5], "You can wear only 3 charms");
    assert_eq!((server.view(alex).inventory.len(), stats(&mut server, alex)), (3, [104, 0, 109]));

    server.quit(alex);
    let alex = server.join_speaking("Alex", "es_mx");
    server.command(alex, "character");
    assert_says(press(&mut server, alex, "Reed Ring"), "solo puedes llevar 1 a la vez");
    assert_eq!((stats(&mut server, alex), server.audit()), ([104, 0, 109], vec![]));
}

#[test]
fn a_charm_that_is_taken_off_waits_for_room() {
    let (mut server, alex) = adventurer(&["copper-ring"]);
    press(&mut server, alex, "Copper Ring");
    server.console("give Alex stone 2304");
    server.ticks(3);
    press(&mut server, alex, "Copper Ring");
    assert_eq!((count(&server, alex, "raw_copper"), server.account("Alex").pending()), (0, 1));
    server.console("clear Alex");
    server.ticks(15);
    assert_eq!((count(&server, alex, "raw_copper"), server.audit()), (1, vec![]));
}

#[test]
fn a_charm_is_traded_and_stays_counted_in_creative_mode_but_a_lookalike_is_no_charm() {
    let (mut server, alex) = adventurer(&["merchant-seal"]);
    let seal = server.view(alex).inventory[&36].clone();
    server.close_window(alex);
    server.look_at(alex, [0, 64, 0]);
    server.drop_one(alex);
    server.console("tp Alex 0.5 65 -6");
    let sam = server.join("Sam");
    server.ticks(60);
    assert_eq!(server.view(sam).inventory.get(&36), Some(&seal));

    server.console("gamemode creative Alex");
    server.conjure(alex, 9, Some(&seal));
    let mut lookalike = seal.clone();
    lookalike.nbt.remove("keyfall");
    server.conjure(alex, 10, Some(&lookalike));
    server.command(alex, "character");
    assert_eq!(names(&server, alex).iter().filter(|name| *name == "Merchant Seal").count(), 1);
    assert_says(server.console("history Alex").lines().nth(1).unwrap(), "1 charms:merchant-seal");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn no_sequence_of_clicks_copies_or_loses_a_charm() {
    let (mut server, alex) = adventurer(&["copper-ring 2", "reed-ring", "bent-penny 2", "hare-foot"]);
    let mut rng = keyfall_core::seeded(9);
    for _ in 0..150 {
        // Several in one tick, so that some arrive while another's request is in flight.
        for _ in 0..rng.random_range(1..4) {
            let slot = [21, 22, 23, 37, 38, 39, 40, 81, 82][rng.random_range(0..9)];
            let body = vec![1, 0, 0, slot, 0, [0, 0, 0, 1, 2, 4, 6][rng.random_range(0..7)]];
            server.send(alex, ClickSlotC2s::ID, body);
        }
        server.ticks(rng.random_range(1..4));
    }
    assert!(server.console("history Alex").contains("taken off"));
    (0..3).for_each(|_| server.click(alex, WORN));
    server.ticks(3);
    let counts =
        ["raw_copper", "sugar_cane", "iron_nugget", "rabbit_foot"].map(|it| count(&server, alex, it));
    assert_eq!((counts, stats(&mut server, alex), server.audit()), ([2, 1, 2, 1], PLAIN, vec![]));
}

#[test]
fn a_change_by_another_hub_refuses_a_stale_click_and_reaches_the_stats() {
    let (mut server, alex) = adventurer(&["copper-ring"]);
    let elsewhere = |from: u8, to: u8| {
        format!(r#"UPDATE records SET version = version + 1, value = replace(value, 'y":{from}', 'y":{to}')"#)
    };
    edit_database(&server, &elsewhere(8, 9));
    assert_says(press(&mut server, alex, "Copper Ring"), "changed meanwhile");
    assert_eq!((count(&server, alex, "raw_copper"), stats(&mut server, alex)), (1, [102, 0, 100]));

    edit_database(&server, &elsewhere(9, 10));
    storage::refresh_everyone(server.world());
    server.ticks(2);
    assert_eq!(stats(&mut server, alex), [104, 0, 100]);
}

#[test]
fn nothing_that_is_worn_changes_the_odds_shown_or_the_prizes_drawn() {
    let play = |charms: &[&str]| {
        let config = "crate: { test-seed: 7, start-keys: 4, spin-frames: 1, stagger-seconds: 0 }";
        let files = ["config/charms/config.yml", "config/emotes/config.yml"].map(|path| (path, config));
        let mut server = TestServer::with_files(ShippedPlugins, &files);
        let alex = server.join("Alex");
        server.command(alex, "character set method standardArray");
        press(&mut server, alex, "Create character");
        for charm in charms {
            server.console(&format!("charmsadmin give Alex {}", charm.replace(' ', "-")));
            server.ticks(3);
            press(&mut server, alex, charm);
        }
        let seen = ["charms", "emotes"].map(|crate_id| {
            server.command(alex, &format!("crate {crate_id} odds"));
            let lore = server.window(alex).slots.iter().flatten().flat_map(|item| item.lore.clone());
            let odds: Vec<String> = lore.filter(|line| line.contains('%')).collect();
            server.open(alex, crate_id, 4);
            server.ticks(30);
            let prizes = server.chat(alex);
            assert!(odds.len() >= 16 && prizes.len() >= 4, "{odds:?} {prizes:?}");
            (odds, prizes)
        });
        (stats(&mut server, alex), seen)
    };
    let (bare, dressed) = (play(&[]), play(&["Ring of the Deep Seam", "Comet Amulet", "Sunken Crown"]));
    assert_eq!((bare.0, dressed.0), ([112, 0, 110], [137, 2, 175]));
    assert_eq!(bare.1, dressed.1);
}
