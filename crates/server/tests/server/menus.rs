//! Menus that an owner has edited.

use super::*;

const QUESTION: &str = "menus/emotes/crate.yml";

#[test]
fn no_click_changes_a_menu() {
    let mut server = server();
    let alex = server.join("Alex");
    server.command(alex, "emote crate");
    let before = server.window(alex).clone();
    for (mode, button) in (0..7).flat_map(|mode| [0, 1, 2, 5, 40].map(|button| (mode, button))) {
        for slot in [4, 27, 46, 62, 90, -1, -999] {
            server.click_with(alex, slot, mode, button);
        }
    }
    assert_eq!(server.window(alex), &before);
}

#[test]
fn buttons_follow_click_prefixes_and_conditions() {
    let menu = "
size: 9
items:
  rich: { slot: 0, material: DIAMOND, condition: '%keys% >= 3' }
  poor:
    slot: 0
    material: DIRT
    commands: ['shift_right: console: keys give %player% emotes 2', 'left: keys give %player% emotes 50']
";
    let mut server = server_with(&[(QUESTION, menu)]);
    let alex = server.join("Alex");
    server.command(alex, "emote crate");

    server.click(alex, 0);
    assert_says(server.chat(alex).last().unwrap(), "You do not have permission");
    server.ticks(3);
    server.click_with(alex, 0, 1, 1);
    assert_eq!(server.window(alex).slots[0].as_ref().unwrap().material, "diamond");
    assert_eq!(server.account("Alex").keys("emotes"), 3);
}

#[test]
fn a_short_section_is_paged_and_back_returns_to_its_page() {
    let menu = "
title: 'Page %page% of %pages%'
size: 9
items:
  trims: { slot: 5, material: CHEST, actions: ['armortrim:crate'] }
sections:
  amounts:
    slots: 0-3
    item_template: { material: PAPER }
    navigation:
      next: { slot: 8, material: 'playerhead-Alex' }
";
    let back = "size: 9\nitems:\n  back: { slot: 0, material: ARROW, actions: [back] }";
    let mut server = server_with(&[(QUESTION, menu), ("menus/armortrims/crate.yml", back)]);
    let alex = server.join("Alex");
    server.command(alex, "emote crate");
    assert!(server.window(alex).slots[8].as_ref().unwrap().nbt.contains_key("SkullOwner"));

    for slot in [8, 5, 0] {
        server.click(alex, slot);
    }
    assert_eq!((server.window(alex).title.as_str(), &server.window(alex).slots[8]), ("Page 2 of 2", &None));
}

#[test]
fn a_menu_that_opens_itself_does_not_hang_the_server() {
    let mut server = server_with(&[(QUESTION, "size: 9\nopen-actions: ['emote:crate', 'emote:crate']")]);
    let alex = server.join("Alex");
    server.command(alex, "emote crate");
    assert_eq!(server.window(alex).slots.len(), 9);
}

#[test]
fn a_face_that_shows_the_viewers_keys_is_not_shared() {
    let reels = "sections:\n  reels:\n    slots: 0-41\n    item_template: { material: PAPER, name: '%player% %keys%' }";
    let mut server = server_with(&[("menus/emotes/crate_open.yml", reels), ONLY_WAVE]);
    for name in ["Alex", "Sam"] {
        let player = server.join(name);
        server.open(player, "emotes", 1);
        server.ticks(3);
        assert_eq!(server.window(player).slots[0].as_ref().unwrap().name, format!("{name} 0"));
    }
}

#[test]
fn a_prize_whose_icon_cannot_be_built_is_paid_once() {
    let mut server = server_with(&[(EMOTES, "emotes:\n  wave: { material: NO_SUCH_THING }")]);
    let alex = server.join("Alex");
    server.open(alex, "emotes", 1);
    server.ticks(61);
    assert_eq!(server.window(alex).slots[19].as_ref().unwrap().material, "barrier");
    assert_eq!(server.account("Alex").unlocked("emotes"), ["wave"]);
    server.click(alex, 45);
    assert_eq!(server.window(alex).slots.len(), 27);
}
