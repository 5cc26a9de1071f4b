//! A player's own inventory, the ground, and what waits for room.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use valence::protocol::Packet;
use valence::protocol::packets::play::ClickSlotC2s;

use super::*;

fn with_diamonds(amount: u32) -> (TestServer, TestPlayer) {
    let mut server = server();
    let alex = server.join("Alex");
    server.console(&format!("give Alex minecraft:diamond {amount}"));
    (server, alex)
}

#[test]
fn an_arrangement_outlives_a_restart_with_the_cursor_put_back() {
    let (mut server, alex) = with_diamonds(10);
    server.click_with(alex, 36, 0, 1);
    server.click_with(alex, 9, 0, 1);
    server.swap_hands(alex);
    assert_eq!(carried(&server, alex), ["9: 1 diamond", "45: 5 diamond"]);
    assert_eq!(server.view(alex).cursor.as_ref().unwrap().count, 4);

    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    assert_eq!((count(&server, alex, "diamond"), &server.view(alex).cursor), (10, &None));
    assert_eq!(server.view(alex).inventory[&9].count, 1);
}

#[test]
fn the_inventory_shows_below_a_menu_and_no_click_there_moves_it() {
    let (mut server, alex) = with_diamonds(10);
    server.command(alex, "emote crate");
    server.console("give Alex emerald");
    for (slot, mode, button) in
        [(54, 0, 0), (54, 1, 0), (4, 2, 0), (4, 2, 40), (54, 4, 1), (54, 6, 0), (4, 1, 0)]
    {
        server.click_with(alex, slot, mode, button);
    }
    server.close_window(alex);
    assert_eq!(carried(&server, alex), ["36: 10 diamond", "37: 1 emerald"]);
}

#[test]
fn a_dropped_item_goes_to_whoever_walks_over_it() {
    let (mut server, alex) = with_diamonds(2);
    let sam = server.join("Sam");
    server.console("tp Sam 0 65 -5");
    server.drop_one(alex);
    server.ticks(60);
    assert_eq!([alex, sam].map(|player| count(&server, player, "diamond")), [1, 0]);

    server.console("tp Sam 0 65 3");
    server.ticks(2);
    assert_eq!([alex, sam].map(|player| count(&server, player, "diamond")), [1, 1]);
}

#[test]
fn what_lies_on_the_ground_returns_to_its_owner_after_a_restart_or_a_fall() {
    let (mut server, alex) = with_diamonds(2);
    server.drop_one(alex);
    assert_says(server.console("deliveries list"), "Alex: 1 diamond, on the ground");

    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    assert_eq!(count(&server, alex, "diamond"), 2);

    server.console("tp Alex 30 65 30");
    server.drop_one(alex);
    assert_eq!(count(&server, alex, "diamond"), 1);
    server.ticks(70);
    assert_eq!(count(&server, alex, "diamond"), 2);
}

#[test]
fn five_stacks_meet_one_free_slot_and_the_rest_comes_as_room_appears() {
    let (mut server, alex) = with_diamonds(35 * 64);
    server.console("give Alex emerald 320");
    assert_eq!(count(&server, alex, "emerald"), 64);
    assert_says(server.chat(alex).concat(), "Your inventory is full");

    server.click_with(alex, 36, 4, 1);
    server.ticks(25);
    assert_eq!(count(&server, alex, "emerald"), 128);
    assert_says(server.chat(alex).concat(), "waiting reward");
    server.command(alex, "claim");
    assert_says(server.chat(alex).concat(), "until you make room");
}

#[test]
fn an_admin_retries_and_cancels_deliveries() {
    let (mut server, alex) = with_diamonds(1);
    server.drop_one(alex);
    server.console("give Nobody emerald 3");
    let id = |server: &mut TestServer, name: &str| {
        server.console(&format!("deliveries of {name}")).split(['#', ' ']).nth(1).unwrap().to_owned()
    };
    let (dropped, held) = (id(&mut server, "Alex"), id(&mut server, "Nobody"));

    server.console(&format!("deliveries retry {dropped}"));
    assert_says(server.console(&format!("deliveries cancel {held}")), "3 emerald");
    assert_says(server.console(&format!("deliveries cancel {held}")), "Error: There is no delivery");
    server.console("tp Alex 0 65 3");
    server.ticks(50);
    assert_eq!(carried(&server, alex), ["36: 1 diamond"]);
    assert_eq!(server.console("deliveries list"), "No deliveries to show.");
}

#[test]
fn only_a_creative_player_makes_items() {
    let (mut server, alex) = with_diamonds(1);
    let diamond = server.view(alex).inventory[&36].clone();
    server.conjure(alex, 9, Some(&diamond));
    server.click_with(alex, 36, 3, 2);
    assert_eq!(
        (carried(&server, alex), &server.view(alex).cursor),
        (vec!["36: 1 diamond".to_owned()], &None)
    );

    server.console("gamemode creative Alex");
    server.conjure(alex, 9, Some(&diamond));
    assert_says(server.console("clear Alex"), "Removed 2 items");
}

#[test]
fn give_refuses_what_is_no_item_or_would_pass_for_a_key() {
    let mut server = server();
    let deep = format!("stone{}", "{a:".repeat(500));
    for item in [
        "air",
        "diamnod",
        "stone[rarity=huge]",
        "stone[custom_data={keyfall:{}}]",
        "stone{",
        "stone 0",
        "stone 6401",
        "stone{keyfall:{}}",
        &deep,
    ] {
        assert!(server.console(&format!("give Alex {item}")).starts_with("Error: "), "{item}");
    }
}

#[test]
fn no_sequence_of_click_packets_makes_or_destroys_an_item() {
    let (mut server, alex) = with_diamonds(100);
    for give in ["give Alex ender_pearl 20", "give Alex iron_helmet 2", "emotesadmin item key Alex 9"] {
        server.console(give);
    }
    let server = std::cell::RefCell::new(server);
    let slot = prop_oneof![4 => 36..44_i16, 2 => -1..48_i16, 1 => Just(-999), 1 => any::<i16>()];
    let click = (slot, prop_oneof![4 => 0..3_u8, 2 => 0..11_u8, 1 => Just(40)], 0..7_u8, any::<Vec<u8>>());
    let config =
        Config { cases: 16, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() };

    let outcome = TestRunner::new(config).run(&prop::collection::vec(click, 1..60), |clicks| {
        let mut server = server.borrow_mut();
        for (slot, button, mode, claims) in clicks {
            server.send(
                alex,
                ClickSlotC2s::ID,
                [&[0, 0][..], &slot.to_be_bytes(), &[button, mode], &claims].concat(),
            );
        }
        server.ticks(40);
        server.close_window(alex);
        // Whatever was thrown comes back, so that one count sees it all.
        while let Some(id) =
            server.console("deliveries list").lines().find(|line| line.contains("ground")).map(str::to_owned)
        {
            server.console(&format!("deliveries retry {}", id.split(['#', ' ']).nth(1).unwrap()));
        }
        server.ticks(15);
        let counts = ["diamond", "ender_pearl", "iron_helmet", "tripwire_hook"]
            .map(|material| count(&server, alex, material));
        prop_assert_eq!(counts, [100, 20, 2, 9]);
        prop_assert_eq!(
            server.view(alex).inventory.values().map(|item| u32::from(item.count)).sum::<u32>(),
            131
        );
        prop_assert!(server.audit().is_empty());
        Ok(())
    });
    outcome.unwrap();
}
