//! What the game's own client does and expects. The test kit applies its rules for terrain in every test.

use keyfall_host::{blocks, inventory};
use keyfall_testkit::Item;
use valence::nbt::Value;
use valence::prelude::*;
use valence::protocol::Packet;
use valence::protocol::packets::play::CreativeInventoryActionC2s;

use super::*;

const LEGACY_KEY: &str = r#"paper{PublicBukkitValues:{"exyliaemotes:crate_key":1b}}"#;

fn holding(server: &mut TestServer, player: TestPlayer, item: &str) -> Item {
    server.console(&format!("give Alex {item}"));
    server.ticks(5);
    server.view(player).inventory[&36].clone()
}

#[test]
fn a_keep_alive_may_be_held_back_for_fifteen_seconds_and_then_the_player_is_told_why() {
    let mut server = server();
    let alex = server.join("Alex");
    let hold_back_the_next = |server: &mut TestServer| {
        let asked = server.view(alex).keep_alives;
        server.hold_back_keep_alives(alex, true);
        let arrived = (0..=300).any(|_| {
            server.tick();
            server.view(alex).keep_alives > asked
        });
        server.ticks(298);
        assert_eq!((arrived, &server.view(alex).kicked), (true, &None));
    };
    hold_back_the_next(&mut server);
    server.hold_back_keep_alives(alex, false);
    hold_back_the_next(&mut server);
    server.ticks(2);
    assert_says(server.view(alex).kicked.as_ref().unwrap(), "Timed out");
}

#[test]
fn a_spawn_that_lies_far_out_is_seen_and_lit() {
    let mut server = server_with(&[("config/server.yml", "world: { spawn: '8000, 65, -8000' }")]);
    let world = server.world();
    world.query::<&mut ChunkLayer>().single_mut(world).insert_chunk([500, -500], UnloadedChunk::new());
    assert!(blocks::place(world, "test", BlockPos::new(8000, 64, -8000), BlockState::STONE));
    server.tick();
    let alex = server.join("Alex");
    assert!(server.is_lit(alex));
}

#[test]
fn a_block_that_is_placed_high_in_the_air_is_lit_for_whoever_joins_later() {
    let mut server = server();
    server.join("Alex");
    assert!(blocks::place(server.world(), "test", BlockPos::new(3, 200, 3), BlockState::STONE));
    let sam = server.join("Sam");
    assert!(server.is_lit(sam));
}

#[test]
fn light_that_is_too_much_for_one_tick_follows_in_the_next() {
    // Behind a proxy nothing is compressed, and these pillars need almost 2 MiB.
    let mut server = server_with(&[("config/server.yml", "auth: bungeecord\nproxy: { online-mode: false }")]);
    for y in (-64..320).step_by(16) {
        for (x, z) in [(-24, -24), (-24, 24), (24, -24), (24, 24)] {
            assert!(blocks::place(server.world(), "test", BlockPos::new(x, y, z), BlockState::STONE));
        }
    }
    let alex = server.join("Alex");
    server.ticks(4);
    assert!(server.is_lit(alex));
}

#[test]
fn a_head_names_its_owner_in_the_one_way_that_makes_the_game_look_up_the_skin() {
    let menu = "size: 9\nitems:\n  head: { slot: 0, material: playerhead-Notch }";
    let mut server = server_with(&[("menus/emotes/crate.yml", menu)]);
    let alex = server.join("Alex");
    let stored = holding(&mut server, alex, "player_head{SkullOwner:{Name:Notch}}");
    server.command(alex, "emote crate");
    for head in [&stored, server.window(alex).slots[0].as_ref().unwrap()] {
        assert_eq!(head.nbt.get("SkullOwner"), Some(&Value::from("Notch")));
    }
}

#[test]
fn creative_mode_cannot_make_copy_or_lose_a_legacy_key() {
    let mut server = server();
    let alex = server.join("Alex");
    let key = holding(&mut server, alex, LEGACY_KEY);
    server.console("gamemode creative Alex");
    let (mut stone, mut more) = (key.clone(), key.clone());
    (stone.material, more.count) = ("stone", 64);

    for (slot, item) in
        [(37, Some(&stone)), (37, Some(&key)), (36, Some(&more)), (-1, Some(&key)), (36, None)]
    {
        server.chat(alex);
        server.conjure(alex, slot, item);
        assert_says(server.chat(alex).concat(), "Creative mode cannot");
        assert_eq!(carried(&server, alex), ["36: 1 paper"]);
    }
    // A middle click, which copies a stack onto the cursor.
    server.click_with(alex, 36, 3, 2);
    assert_says(server.chat(alex).concat(), "Creative mode cannot");
    assert_eq!(server.view(alex).cursor, None);

    stone.nbt.clear();
    server.conjure(alex, 37, Some(&stone));
    server.quit(alex);
    let alex = server.join("Alex");
    assert_eq!(carried(&server, alex), ["36: 1 paper", "37: 1 stone"]);
}

#[test]
fn a_creative_item_that_is_cut_short_or_nested_too_deep_changes_nothing() {
    let mut server = server();
    let alex = server.join("Alex");
    holding(&mut server, alex, "apple");
    server.console("gamemode creative Alex");
    // Slot 36, one stone, and a compound that holds a list.
    let stone = |list: &[u8]| [&[0, 36, 1, 1, 1, 10, 0, 0, 9, 0, 0][..], list, &[0]].concat();
    let nested = |depth: usize| [[9, 0, 0, 0, 1].repeat(depth), vec![0; 5]].concat();
    let mut held_after = |body| {
        server.send(alex, CreativeInventoryActionC2s::ID, body);
        server.ticks(6);
        let player = server.entity(alex);
        format!("{:?}", inventory::of(server.world(), player).unwrap().held())
    };
    for body in [vec![0, 36], stone(&[9, 0, 0, 0, 2]), stone(&nested(200))] {
        assert_says(held_after(body), "apple");
    }
    assert_says(held_after(stone(&nested(100))), "stone");
}
