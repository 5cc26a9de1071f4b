//! The fitting room, and the trim crate's own previews.

use keyfall_testkit::{Kind, Shown};

use super::spatial::{LANDING, texts, wall_in};
use super::trims::{CATALOGUE, SETTINGS, look, seen};
use super::*;

const TIDE: &str = "tide_armor_trim_smithing_template";
const GOLD: &str = "gold_ingot";
const BARE: [&str; 4] = [""; 4];

fn set(trim: &str) -> [String; 4] {
    ["helmet", "chestplate", "leggings", "boots"]
        .map(|piece| format!("diamond_{piece} {trim}").trim().to_owned())
}

fn fitting(files: &[(&str, &str)], commands: &[&str]) -> (TestServer, TestPlayer) {
    let mut server = server_with(files);
    let alex = server.join("Alex");
    commands.iter().for_each(|command| drop(server.console(command)));
    server.chat(alex);
    server.command(alex, "armortrim wardrobe");
    (server, alex)
}

fn mannequin(server: &TestServer, player: TestPlayer) -> &Shown {
    server.view(player).entities.of(Kind::Mannequin).next().expect("a mannequin")
}

fn tried(server: &TestServer, player: TestPlayer) -> [String; 4] {
    mannequin(server, player).equipment.each_ref().map(|item| look(item.as_ref()))
}

fn pick(server: &mut TestServer, player: TestPlayer, materials: &[&str]) {
    for material in materials {
        let shows = |icon: &&Shown| icon.item.as_ref().unwrap().material == *material;
        let icon = server.view(player).entities.of(Kind::Item).find(shows).expect(material).place();
        server.press_at(player, icon);
    }
}

fn balance(server: &mut TestServer, player: TestPlayer) -> String {
    server.chat(player);
    server.command(player, "balance");
    server.chat(player).concat()
}

#[test]
fn anything_can_be_tried_unseen_and_sneaking_discards_it() {
    let (mut server, alex) = fitting(&[], &[]);
    let sam = server.join("Sam");
    assert_eq!(tried(&server, alex), set(""));
    pick(&mut server, alex, &[TIDE, GOLD]);
    assert_eq!(tried(&server, alex), set("tide/gold"));
    assert_says(texts(&server, alex), "Gold Material  Rare  1,500 coins");
    assert!(server.view(sam).entities.is_empty());

    server.turn(alex, 0.0, 0.0);
    assert_readable(&mut server, alex, "wardrobe");
    server.sneak(alex);
    assert!(server.view(alex).entities.is_empty());
    assert_eq!(seen(&mut server, sam, alex), BARE);
}

#[test]
fn every_pattern_and_material_answers_to_its_own_button_from_any_side() {
    let (mut server, alex) = fitting(&[], &[]);
    server.turn(alex, 135.0, 40.0);
    server.sneak(alex);
    server.command(alex, "armortrim wardrobe");
    server.walk(alex, [0.9, 0.0, 0.4]);
    let icons: Vec<_> = server.view(alex).entities.of(Kind::Item).map(Shown::place).take(18 + 11).collect();
    let mut names = std::collections::BTreeSet::new();
    for icon in icons {
        server.press_at(alex, icon);
        let entities = &server.view(alex).entities;
        let about = entities.texts().into_iter().find(|text| text.ends_with("coins") && text.contains("  "));
        let name = about.unwrap().split(' ').next().unwrap().to_owned();
        assert!(
            entities.texts().iter().any(|text| !text.contains("  ") && text.contains(&name)),
            "{name} is on"
        );
        names.insert(name);
    }
    assert_eq!(names.len(), 18 + 11);
}

#[test]
fn save_stores_one_piece_and_the_tools_change_only_the_mannequin() {
    let grants =
        ["pattern:tide", "material:gold"].map(|id| format!("armortrimsadmin unlocks grant Alex {id}"));
    let (mut server, alex) = fitting(&[], &[&grants[0], &grants[1]]);
    let sam = server.join("Sam");
    pick(&mut server, alex, &["diamond_boots", TIDE]);
    server.press_text(alex, "SAVE");
    assert_says(server.chat(alex).concat(), "Your trims are saved");
    assert_eq!(seen(&mut server, sam, alex), ["", "", "", "diamond_boots tide/gold"]);
    assert_says(texts(&server, alex), "SAVED");

    let yaw = mannequin(&server, alex).yaw;
    pick(&mut server, alex, &["shears", "netherite_chestplate", "compass"]);
    assert_eq!(tried(&server, alex)[3], "netherite_boots");
    assert_eq!((yaw, mannequin(&server, alex).yaw), (180.0, 90.0));
    server.press_text(alex, "UNDO");
    assert_eq!(tried(&server, alex)[3], "netherite_boots tide/gold");
    server.press_text(alex, "LEAVE");
    assert!(server.view(alex).entities.is_empty());
    assert_eq!(seen(&mut server, sam, alex)[3], "diamond_boots tide/gold");
}

#[test]
fn buying_needs_a_confirmation_and_the_money_and_happens_once() {
    let (mut server, alex) = fitting(&[], &["eco give Alex 2999"]);
    pick(&mut server, alex, &[TIDE, GOLD]);
    assert_says(texts(&server, alex), "Total: 3,000 coins");
    server.press_text(alex, "BUY & SAVE");
    server.press_text(alex, "CONFIRM");
    assert_says(server.chat(alex).concat(), "2,999 coins");

    server.console("eco give Alex 3001");
    server.press_text(alex, "BUY & SAVE");
    let boxes = server.view(alex).entities.shown.iter().filter(|(_, shown)| shown.kind == Kind::Hitbox);
    let button = *boxes.map(|(id, _)| id).next_back().unwrap();
    server.hit_entity(alex, button);
    server.ticks(2);
    assert_eq!(server.account("Alex").unlocked("armortrims"), [""; 0], "a double click confirms nothing");

    server.ticks(10);
    (0..4).for_each(|_| server.hit_entity(alex, button));
    assert_eq!(server.account("Alex").unlocked("armortrims"), ["pattern:tide", "material:gold"]);
    assert_eq!(seen(&mut server, alex, alex), set("tide/gold"));
    assert_says(balance(&mut server, alex), "3,000 coins");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_look_that_cannot_be_saved_is_not_paid_for() {
    let (mut server, alex) = fitting(&[], &["eco give Alex 9000"]);
    let fail = "CREATE TRIGGER full BEFORE INSERT ON choices BEGIN SELECT RAISE(ABORT, 'no ink'); END";
    crate::charms::edit_database(&server, fail);
    pick(&mut server, alex, &[TIDE, GOLD]);
    server.press_text(alex, "BUY & SAVE");
    server.ticks(10);
    server.press_text(alex, "CONFIRM");
    assert_eq!(server.account("Alex").unlocked("armortrims"), [""; 0]);
    assert_says(balance(&mut server, alex), "9,000 coins");

    crate::charms::edit_database(&server, "DROP TRIGGER full");
    server.press_text(alex, "BUY & SAVE");
    server.ticks(10);
    server.press_text(alex, "CONFIRM");
    assert_eq!(seen(&mut server, alex, alex), set("tide/gold"));
    assert_says(balance(&mut server, alex), "6,000 coins");
}

#[test]
fn another_pick_withdraws_the_offer() {
    let (mut server, alex) = fitting(&[], &["eco give Alex 9000"]);
    pick(&mut server, alex, &[TIDE]);
    server.press_text(alex, "BUY & SAVE");
    pick(&mut server, alex, &[GOLD]);
    server.press_text(alex, "BUY & SAVE");
    assert_says(texts(&server, alex), "Total: 3,000 coins");
    assert_says(balance(&mut server, alex), "9,000 coins");
}

#[test]
fn what_is_not_for_sale_is_locked_and_the_crate_icon_asks_how_many() {
    let (mut server, alex) = fitting(&[(SETTINGS, "shop: { enabled: false }")], &["eco give Alex 9000"]);
    pick(&mut server, alex, &[TIDE]);
    server.press_text(alex, "LOCKED");
    assert_says(server.chat(alex).concat(), "Tide Pattern");
    assert_eq!(seen(&mut server, alex, alex), BARE);

    pick(&mut server, alex, &["chest"]);
    assert_eq!(server.window(alex).title, "Trim Crate");
    assert!(server.view(alex).entities.is_empty());
}

#[test]
fn a_reload_or_a_teleport_ends_it_and_it_opens_only_once() {
    let (mut server, alex) = fitting(&[(SETTINGS, "behaviour: { menu-style: spatial }")], &[]);
    for command in ["reload", "tp Alex 0 65 -1"] {
        server.command(alex, "armortrim");
        assert_eq!(server.view(alex).entities.of(Kind::Mannequin).count(), 1);
        server.console(command);
        server.ticks(2);
        assert!(server.view(alex).entities.is_empty(), "{command}");
    }
}

#[test]
fn each_refusal_says_why_and_without_room_the_menu_opens() {
    for (file, refusal) in
        [((SETTINGS, "behaviour: { mode: item }"), "trim items"), ((CATALOGUE, "{}"), "no trims")]
    {
        let (mut server, alex) = fitting(&[file], &[]);
        assert_says(server.chat(alex).concat(), refusal);
        assert!(server.view(alex).entities.is_empty());
    }

    let mut server = server();
    let alex = server.join_speaking("Alex", "es_es");
    wall_in(&mut server, 3);
    server.command(alex, "armortrim wardrobe");
    pick(&mut server, alex, &[TIDE]);
    server.turn(alex, 0.0, 0.0);
    assert_says(texts(&server, alex), "COMPRAR Y GUARDAR");
    assert_readable(&mut server, alex, "wardrobe-pulled-in");

    wall_in(&mut server, 2);
    server.command(alex, "armortrim wardrobe");
    assert!(server.view(alex).entities.is_empty() && server.view(alex).window.is_some());
}

#[test]
fn a_won_pattern_is_shown_as_a_set_in_the_first_material_to_its_winner_alone() {
    let catalogue =
        "patterns: { tide: { name: Tide } }\nmaterials: { lapis: { tier: never }, gold: { tier: never } }";
    let config =
        "crate: { opening: SPATIAL, start-keys: 2, tiers: { common: { chance: 1 }, never: { chance: 0 } } }";
    let mut server = server_with(&[(CATALOGUE, catalogue), (SETTINGS, config)]);
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    server.open(alex, "armortrims", 1);
    server.ticks(LANDING + 20);
    assert_eq!([tried(&server, alex), seen(&mut server, alex, alex)], [(); 2].map(|()| set("tide/lapis")));
    assert_eq!(seen(&mut server, sam, alex), BARE);
    assert_readable(&mut server, alex, "opening-pattern");

    server.sneak(alex);
    assert!(server.view(alex).entities.is_empty());
    assert_eq!(seen(&mut server, alex, alex), BARE);
}
