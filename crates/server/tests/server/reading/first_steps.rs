//! What a new player meets: holograms, half a trim, a puppet and a first character.

use keyfall_testkit::{Kind, TestPlayer, TestServer};

use super::{heard, menu_text};
use crate::{ONLY_WAVE, assert_says, server, server_with};

const SCHEMA: &str = "config/charms/schemas/adventurer.json";
const PROSPECTOR: i16 = 13;
const OWN: i16 = 31;
const AGILITY: i16 = 30;
const SAVE: i16 = 50;

fn press(server: &mut TestServer, player: TestPlayer, slot: i16) {
    server.ticks(5);
    server.click(player, slot);
    server.ticks(3);
}

#[test]
fn a_hologram_stands_on_a_panel_that_hides_what_is_behind_it() {
    let mut server = server();
    let alex = server.join("Alex");
    server.ticks(20);
    let view = server.view(alex);
    assert!(!view.labels.is_empty());
    for id in view.labels.keys() {
        let [opacity, color @ ..] = view.entities.shown[id].background.to_be_bytes();
        assert!(opacity >= 0xe0 && color == [0; 3]);
    }
}

#[test]
fn the_first_half_of_a_trim_says_which_half_is_missing() {
    for (drawn, other, lacking) in
        [("patterns", "materials", "material"), ("materials", "patterns", "pattern")]
    {
        let id = |half| if half == "patterns" { "tide" } else { "gold" };
        let trims = format!("{drawn}: {{{}: {{}}}}\n{other}: {{{}: {{weight: 0}}}}", id(drawn), id(other));
        let mut server = server_with(&[("config/armortrims/trims.yml", &trims)]);
        let alex = server.join("Alex");
        server.console("keys give Alex armortrims 1");
        server.open(alex, "armortrims", 1);
        server.ticks(200);
        assert_says(heard(&mut server, alex), &format!("you still need a {lacking}"));
        let reels = menu_text(&server, alex);
        assert_says(&reels, &format!("Win a {lacking} too"));
        assert!(!reels.contains("Click to wear it"), "{reels}");

        server.console(&format!("armortrimsadmin unlocks grant Alex {lacking}:{}", id(other)));
        server.ticks(2);
        assert_says(menu_text(&server, alex), "Click to wear it");
    }
}

#[test]
fn a_puppet_wears_the_colours_of_its_players_armor_and_trim() {
    let mut server = server_with(&[ONLY_WAVE]);
    let alex = server.join("Alex");
    server.console("emotesadmin unlocks grant Alex wave");
    let blocks = |server: &mut TestServer| {
        server.ticks(200);
        server.command(alex, "emote play wave");
        let parts = server.view(alex).entities.of(Kind::Item);
        let blocks: Vec<_> = parts.map(|part| part.item.as_ref().unwrap().material).collect();
        // The torso, an upper arm, a thigh and a shin.
        [0, 2, 6, 7].map(|part| blocks[part])
    };
    assert_eq!(
        blocks(&mut server),
        ["cyan_concrete", "light_blue_concrete", "blue_concrete", "gray_concrete"]
    );

    server.ticks(60);
    for (slot, item) in [(36, "diamond_chestplate"), (37, "leather_boots[dyed_color=16761856]")] {
        server.console(&format!("give Alex {item}"));
        server.ticks(3);
        assert!(server.view(alex).inventory.contains_key(&slot));
    }
    [36, 37].into_iter().for_each(|slot| server.click_with(alex, slot, 1, 0));
    server.console("armortrimsadmin set Alex tide/redstone chestplate");
    assert_eq!(blocks(&mut server), ["diamond_block", "redstone_block", "blue_concrete", "yellow_concrete"]);
}

#[test]
fn a_new_player_takes_a_ready_made_character_with_one_click() {
    let mut server = server();
    let alex = server.join("Alex");
    server.command(alex, "character");
    assert_says(menu_text(&server, alex), "Prospector\nDigs with Fortune\nAgility: 10\nLuck: 14\nWit: 12");
    press(&mut server, alex, PROSPECTOR);
    let told = heard(&mut server, alex);
    assert!(told.contains("Your character is ready") && !told.contains("unspent"), "{told}");
    assert_says(menu_text(&server, alex), "Fortune in the mine: 1");

    let ana = server.join_speaking("Ana", "es_es");
    server.command(ana, "character");
    assert_says(menu_text(&server, ana), "Buscador\nPica con Fortuna\nAgilidad: 10");
}

#[test]
fn a_ready_made_character_has_to_fit_its_pool() {
    let mut server = server();
    let schema = std::fs::read_to_string(server.folder().join(SCHEMA)).unwrap();
    for (slip, fault) in
        [(r#""luck": 15,"#, "pointBuy.budget"), (r#""luck": 14, "method": "roll","#, "roll.preset")]
    {
        server.write(SCHEMA, &schema.replace(r#""luck": 14,"#, slip));
        assert_says(server.console("reload"), fault);
    }
}

#[test]
fn unspent_points_are_pointed_out_before_and_after_saving() {
    let mut server = server();
    let alex = server.join("Alex");
    server.command(alex, "character");
    press(&mut server, alex, OWN);
    press(&mut server, alex, AGILITY);
    assert_says(menu_text(&server, alex), "Create character\nYou have 12 unspent points.");
    press(&mut server, alex, SAVE);
    assert_says(heard(&mut server, alex), "You have 12 unspent points. Spend them with /character edit");
}
