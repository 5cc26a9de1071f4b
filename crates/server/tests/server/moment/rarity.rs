//! What tells a rare prize from a common one.

use std::collections::HashSet;

use super::*;

#[track_caller]
fn assert_marks(pane: &Item, face: &Item) {
    let expected = match face.material {
        "coal" => ("light_gray_stained_glass_pane", "Common"),
        "diamond" => ("light_blue_stained_glass_pane", "Rare"),
        _ => ("red_stained_glass_pane", "Mythic"),
    };
    assert_eq!((pane.material, pane.name.as_str()), expected, "beside {}", face.material);
}

#[test]
fn a_lone_reel_lights_its_rows_across_the_window_in_every_frame() {
    let (mut server, alex) = with_gems(&[(GEMS, &gems(""))]);
    server.open(alex, "gems", 1);
    for _ in 0..65 {
        for (face, panes) in [(1, 2..5), (10, 11..16), (19, 20..27), (28, 29..34), (37, 38..41), (46, 47..49)]
        {
            panes.for_each(|pane| assert_marks(&slot(&server, alex, pane), &slot(&server, alex, face)));
        }
        server.tick();
    }
    assert_eq!([0, 45].map(|at| slot(&server, alex, at).name), ["9 keys", "Open more"]);
}

#[test]
fn no_pane_ever_shows_anything_but_the_tier_of_the_face_beside_it() {
    let (mut server, alex) = with_gems(&[(GEMS, &gems(""))]);
    server.open(alex, "gems", 4);
    for tick in 0..190 {
        for (reel, row) in (0..4).flat_map(|reel| (0..6).map(move |row| (reel, row))) {
            let [face, pane] = [1, 2].map(|column| slot(&server, alex, 9 * row + 2 * reel + column));
            if row == 2 || tick >= 40 * reel {
                assert_marks(&pane, &face);
            } else {
                assert_eq!(pane.material, "black_stained_glass_pane");
            }
        }
        server.tick();
    }
}

#[test]
fn reels_that_touch_show_the_tier_at_their_foot() {
    let (mut server, alex) = with_gems(&[(GEMS, &gems("max-at-once: 7\n  stagger-seconds: 0"))]);
    server.open(alex, "gems", 7);
    for _ in 0..65 {
        (1..=7).for_each(|column| {
            assert_marks(&slot(&server, alex, 45 + column), &slot(&server, alex, 18 + column))
        });
        server.tick();
    }
}

#[test]
fn the_strip_and_a_turned_card_have_panes_above_and_below() {
    let (mut server, alex) = with_gems(&[(GEMS, &gems("opening: STRIP"))]);
    server.open(alex, "gems", 1);
    for _ in 0..65 {
        for face in 18..27 {
            for pane in [face - 9, face + 9] {
                assert_marks(&slot(&server, alex, pane), &slot(&server, alex, face));
            }
        }
        server.tick();
    }
    server.write(GEMS, &gems("opening: CARDS"));
    server.console("reload");
    server.open(alex, "gems", 1);
    server.click(alex, ON_CARD as i16);
    for pane in [ON_CARD - 9, ON_CARD + 9] {
        assert_marks(&slot(&server, alex, pane), &slot(&server, alex, ON_CARD));
    }
}

#[test]
fn an_owner_can_choose_a_tiers_pane_or_have_none() {
    let only = |settings| {
        format!(
            "crate: {{ {settings} tiers: {{ common: {{ pane: TORCH }} }} }}\nrewards: {{ a: {{ items: [COAL] }} }}"
        )
    };
    for (settings, beside) in [("", "torch"), ("tier-panes: false,", "gray_stained_glass_pane")] {
        let (mut server, alex) = with_gems(&[(GEMS, &only(settings))]);
        server.open(alex, "gems", 1);
        assert_eq!(slot(&server, alex, ON_REEL + 1).material, beside);
    }
}

#[test]
fn the_top_tier_of_every_shipped_crate_has_a_fanfare_and_a_broadcast() {
    for (id, path) in [
        ("emotes", CONFIG),
        ("armortrims", "config/armortrims/config.yml"),
        ("charms", "config/charms/config.yml"),
        ("vote", "config/crates/vote.yml"),
    ] {
        let mut server = server();
        let shipped = std::fs::read_to_string(server.folder().join(path)).unwrap();
        let certain = ["chance: 3.0\n", "chance: 5\n"]
            .iter()
            .fold(shipped, |file, rare| file.replace(rare, "chance: 1e12\n"));
        server.write(path, &certain);
        server.console("reload");
        let (alex, sam) = (server.join("Alex"), server.join("Sam"));
        server.console(&format!("keys give Alex {id} 1"));
        server.open(alex, id, 1);
        server.ticks(60);
        let is_told = |server: &mut TestServer| server.chat(sam).iter().any(|line| line.contains("Alex won"));
        let has_fanfare =
            |server: &TestServer| server.view(alex).sounds.iter().any(|id| id.contains("challenge"));
        assert!(!is_told(&mut server) && !has_fanfare(&server), "{id} gave it away");
        server.tick();
        assert!(is_told(&mut server) && has_fanfare(&server), "{id}");
    }
}

#[test]
fn a_tier_without_effects_has_the_shipped_ones_until_it_says_otherwise() {
    for (effects, expected) in [
        ("", &["entity.player.levelup", "ui.toast.challenge_complete"][..]),
        ("effect: { sound: BLOCK_BELL_USE }", &["entity.player.levelup", "block.bell.use"]),
        ("effect: {}", &["entity.player.levelup"]),
    ] {
        let file = format!(
            "crate: {{ tiers: {{ legendary: {{ chance: 1, {effects} }} }} }}\nrewards: {{ a: {{ tier: legendary, money: 1 }} }}"
        );
        let (mut server, alex) = with_gems(&[(GEMS, &file)]);
        server.open(alex, "gems", 1);
        server.close_window(alex);
        let heard = server.view(alex).sounds.len();
        server.ticks(61);
        assert_eq!(server.view(alex).sounds[heard..], *expected);
    }
}

#[test]
fn every_trim_pattern_has_a_picture_of_its_own() {
    let trims = "patterns: { tide: {}, vex: {}, wild: { icon: WILD_ARMOR_TRIM_SMITHING_TEMPLATE } }";
    let mut server = server_with(&[("config/armortrims/trims.yml", trims)]);
    let alex = server.join("Alex");
    let listed: Vec<_> = preview(&mut server, alex, "armortrims").iter().map(|item| item.material).collect();
    assert_eq!(listed, ["tide", "vex", "wild"].map(|id| format!("{id}_armor_trim_smithing_template")));

    server.console("keys give Alex armortrims 1");
    server.open(alex, "armortrims", 1);
    let mut faces = HashSet::new();
    for _ in 0..61 {
        let face = slot(&server, alex, ON_REEL);
        assert!(face.material.starts_with(&face.name[..3].to_lowercase()), "{face:?}");
        faces.insert(face.material);
        server.tick();
    }
    assert!(faces.len() > 1);
}

#[test]
fn a_setting_out_of_range_is_reported() {
    let settings = "card-seconds: 90\n  idle: { radius: 9, particle: 'FLAME|99' }";
    let (mut server, _) = with_gems(&[(GEMS, &gems(settings))]);
    for part in ["between 0 and 60 seconds", "between 0.25 and 4 blocks", "held at 16"] {
        assert_says(server.warnings().concat(), part);
    }
    server.write(GEMS, &gems("opening: CARD\n  idle: { shape: CUBE }"));
    let refusal = server.console("reload");
    assert_says(&refusal, "one of INVENTORY, SPATIAL, CARDS, STRIP");
    assert_says(&refusal, "one of RING, SPIRAL, HALO, FOUNTAIN, NONE");
}
