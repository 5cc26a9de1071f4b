//! The 3D opening.

use keyfall_testkit::Kind;
use valence::prelude::{BlockState, ChunkLayer};

use super::*;

const SPATIAL: (&str, &str) =
    (CONFIG, "crate: { opening: SPATIAL, start-keys: 5, blocks: ['-,world,3,66,4,0,0'] }");
const STYLE: &str = "menus/emotes/spatial/crate.yml";
/// With the shipped style: the lead-in, the reel and its pause.
pub(crate) const LANDING: u32 = 10 + 92 + 12;

fn opening(files: &[(&str, &str)], count: u8) -> (TestServer, TestPlayer) {
    let mut server = server_with(&[&[SPATIAL], files].concat());
    let alex = server.join("Alex");
    server.chat(alex);
    server.open(alex, "emotes", count);
    (server, alex)
}

pub(crate) fn texts(server: &TestServer, player: TestPlayer) -> String {
    server.view(player).entities.texts().join("|")
}

fn prizes(server: &mut TestServer, player: TestPlayer) -> Vec<String> {
    let lines = server.chat(player).into_iter();
    lines.filter(|line| line.contains("You won") || line.contains("You already")).collect()
}

/// Walls the spawn in, with this many free blocks on each side.
pub(crate) fn wall_in(server: &mut TestServer, free: i32) {
    let world = server.world();
    let mut layer = world.query::<&mut ChunkLayer>().single_mut(world);
    let span = || -free - 1..=free + 1;
    for (x, z) in
        span().flat_map(|x| span().map(move |z| (x, z))).filter(|(x, z)| x.abs().max(z.abs()) > free)
    {
        (65..70).for_each(|y| _ = layer.set_block([x, y, z], BlockState::STONE));
    }
}

#[test]
fn the_prize_is_stored_first_revealed_at_the_landing_and_nothing_stays() {
    let (mut server, alex) = opening(&[ONLY_WAVE], 1);
    let sam = server.join("Sam");
    assert_eq!(server.account("Alex").unlocked("emotes"), ["wave"]);
    assert_eq!((&server.view(alex).window, server.view(alex).labels.len()), (&None, 0));
    server.ticks(LANDING - 10);
    assert_eq!(prizes(&mut server, alex), [""; 0]);
    assert!(!texts(&server, alex).contains("Wave"));

    server.ticks(10);
    assert_eq!(prizes(&mut server, alex).len(), 1);
    assert_says(texts(&server, alex), "Wave|Common  New!");
    assert!(server.view(alex).sounds.contains(&"block.ender_chest.open".to_owned()));
    assert!(server.view(sam).entities.is_empty() && server.view(sam).sounds.is_empty());

    server.ticks(125);
    assert!(server.view(alex).entities.is_empty());
    assert_eq!((server.view(alex).labels.len(), prizes(&mut server, alex).len()), (3, 0));
}

#[test]
fn the_reel_glides_left_slows_and_stops_with_the_prize_in_the_middle() {
    let (mut server, alex) = opening(&[], 1);
    let (mut before, mut speeds) = (server.view(alex).entities.shown.clone(), Vec::new());
    for _ in 0..(LANDING - 6) / 2 {
        server.ticks(2);
        let now = server.view(alex).entities.shown.clone();
        let mut speed = 0.0_f64;
        for (id, face) in now.iter().filter(|(_, shown)| shown.kind == Kind::Item) {
            let Some(was) = before.get(id) else {
                assert_eq!(face.scale.x, 0.0, "a face enters without size");
                continue;
            };
            // Facing south, left is east.
            let step = face.place().x - was.place().x;
            assert!(step > -1e-5 && (step < 1e-5 || (face.glides, face.glide_ticks) == (was.glides + 1, 2)));
            speed = speed.max(step);
        }
        speeds.extend((speed > 1e-5).then_some(speed));
        before = now;
    }
    assert!(speeds.len() > 40 && speeds.is_sorted_by(|earlier, later| earlier > later), "{speeds:?}");

    let middle =
        before.values().find(|shown| shown.kind == Kind::Item && (shown.place().x - 0.5).abs() < 1e-3);
    let stopped_on = middle.unwrap().item.clone();
    server.ticks(10);
    let left: Vec<_> = server.view(alex).entities.of(Kind::Item).map(|shown| shown.item.clone()).collect();
    assert_eq!(left, [stopped_on]);
    let won = server.account("Alex").unlocked("emotes")[0].to_owned();
    let crates = server.world().resource::<keyfall_keycrate::Crates>();
    let icon = &crates.get("emotes").unwrap().reward(&won).unwrap().icon;
    assert_eq!(left[0].as_ref().unwrap().material, keyfall_host::items::picture(icon).material);
}

#[test]
fn several_crates_play_in_turn_and_the_buttons_lead_on() {
    let (mut server, alex) = opening(&[ONLY_WAVE], 3);
    server.ticks(40);
    assert_readable(&mut server, alex, "opening-spin");
    server.ticks(LANDING - 20);
    assert_eq!(prizes(&mut server, alex).len(), 1);
    server.press_text(alex, "NEXT");
    assert_says(texts(&server, alex), "Crate 2 of 3");

    server.ticks(2 * LANDING + 70 + 20);
    assert_eq!(prizes(&mut server, alex).len(), 2);
    assert_says(texts(&server, alex), "Duplicate: 1 key back");
    server.turn(alex, 0.0, 0.0);
    assert_readable(&mut server, alex, "opening-icon");

    server.press_text(alex, "OPEN ANOTHER");
    assert!(!texts(&server, alex).contains("Wave"));
    server.ticks(LANDING + 20);
    server.press_text(alex, "DONE");
    assert!(server.view(alex).entities.is_empty());
    assert_eq!((prizes(&mut server, alex).len(), server.account("Alex").keys("emotes")), (1, 4));
}

#[test]
fn every_way_out_hands_over_the_rest_and_removes_the_scene() {
    let ways: [fn(&mut TestServer, TestPlayer); 5] = [
        |server, alex| server.sneak(alex),
        |server, alex| server.walk(alex, [0.0, 0.0, -2.0]),
        |server, _| drop(server.console("tp Alex 1 65 0")),
        |server, alex| server.command(alex, "armortrim crate"),
        |server, _| drop(server.console("reload")),
    ];
    let mut server = server_with(&[SPATIAL, ONLY_WAVE]);
    let alex = server.join("Alex");
    for (way, leave) in ways.into_iter().enumerate() {
        server.open(alex, "emotes", 3);
        server.ticks(20);
        assert!(!server.view(alex).entities.is_empty() && prizes(&mut server, alex).is_empty(), "way {way}");
        leave(&mut server, alex);
        server.ticks(2);
        assert!(server.view(alex).entities.is_empty(), "way {way}");
        assert_eq!(prizes(&mut server, alex).len(), 3, "way {way}");
    }
    assert_eq!((server.account("Alex").keys("emotes"), server.audit().len()), (4, 0));
}

#[test]
fn quitting_keeps_the_prize_and_frees_the_player() {
    let (mut server, alex) = opening(&[ONLY_WAVE], 2);
    server.quit(alex);
    let alex = server.join("Alex");
    assert!(server.view(alex).entities.is_empty());
    assert_eq!(server.account("Alex").unlocked("emotes"), ["wave"]);
    server.open(alex, "emotes", 1);
    assert_says(texts(&server, alex), "Sneak to skip");
}

#[test]
fn the_same_seed_gives_the_same_prizes_under_both_openings() {
    let [reels, scene] = ["INVENTORY", "SPATIAL"].map(|opening| {
        let config =
            format!("crate: {{ opening: {opening}, start-keys: 20, test-seed: 7, stagger-seconds: 0 }}");
        let mut server = server_with(&[(CONFIG, &config)]);
        assert_says(server.warnings().concat(), "makes every prize predictable");
        let alex = server.join("Alex");
        for _ in 0..5 {
            server.open(alex, "emotes", 4);
            assert_eq!(server.view(alex).window.is_some(), opening == "INVENTORY");
            server.sneak(alex);
            server.ticks(61);
        }
        let account = server.account("Alex");
        (prizes(&mut server, alex), account.keys("emotes"), account.unlocked("emotes").join(" "))
    });
    assert_eq!(reels.0.len(), 20);
    assert_eq!(reels, scene);
}

#[test]
fn a_key_on_the_crates_own_block_plays_beside_it() {
    let mut server = server_with(&[(
        CONFIG,
        "crate: { opening: SPATIAL, start-keys: 0, duplicate-refund: 0, blocks: ['-,world,3,66,4,0,0'] }",
    )]);
    let alex = server.join("Alex");
    server.console("emotesadmin item key Alex 2");
    server.console("tp Alex 3 65 2");
    server.look_at(alex, EMOTE_BLOCK);
    server.right_click(alex, EMOTE_BLOCK);
    server.ticks(LANDING + 20);
    assert_readable(&mut server, alex, "opening-at-the-block");

    server.press_text(alex, "OPEN ANOTHER");
    server.ticks(LANDING + 20);
    assert_eq!((prizes(&mut server, alex).len(), carried(&server, alex).len()), (2, 0));
    assert!(!texts(&server, alex).contains("OPEN ANOTHER"));
}

#[test]
fn walls_pull_the_scene_in_and_without_room_the_reels_play() {
    let mut server = server_with(&[SPATIAL]);
    let alex = server.join("Alex");
    wall_in(&mut server, 3);
    server.open(alex, "emotes", 1);
    server.ticks(LANDING + 20);
    assert!(server.view(alex).entities.of(Kind::Text).all(|text| text.place().z < 0.5 + 3.0));
    assert_readable(&mut server, alex, "opening-pulled-in");
    server.press_text(alex, "DONE");

    wall_in(&mut server, 2);
    server.open(alex, "emotes", 1);
    assert!(server.view(alex).entities.is_empty());
    assert_eq!(server.window(alex).slots.len(), 54);
    server.ticks(61);
    assert_eq!(prizes(&mut server, alex).len(), 2);
}

#[test]
fn an_owners_style_is_used_and_its_mistakes_are_named() {
    let style = "\u{feff}header: { title: Loot, hint: '' }\r\nfreeze: true\r\n\
                 reel: { slots: '4', seconds: 99 }\r\ncrate: { body: 'minecraft:OAK_PLANKS', lid: STONE_BRIKS }\r\n";
    let (server, alex) = opening(&[(STYLE, style)], 1);
    let warnings = server.warnings().join("\n");
    assert_eq!(server.warnings().len(), 3, "{warnings}");
    for warning in
        ["crate.yml:2:9: warning: this has no effect", "between 1 and 12", "did you mean \"stone_bricks\""]
    {
        assert_says(&warnings, warning);
    }
    let entities = &server.view(alex).entities;
    assert_eq!(entities.texts(), ["Loot", "▼", "▲"]);
    assert_eq!(entities.of(Kind::Item).filter(|face| face.scale.x > 0.0).count(), 5);
    assert!(entities.of(Kind::Block).any(|part| part.block == BlockState::OAK_PLANKS));
}
