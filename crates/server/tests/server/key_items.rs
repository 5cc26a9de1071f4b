//! Keys in the hand.

use super::*;

const KEY: &str = "tripwire_hook";
const QUICK: (&str, &str) =
    (CONFIG, "crate: { start-keys: 0, spin-frames: 1, duplicate-refund: 0, blocks: ['world,3,66,4,0,0'] }");

fn with_keys(amount: u32) -> (TestServer, TestPlayer) {
    let mut server = server_with(&[QUICK]);
    let alex = server.join("Alex");
    server.console(&format!("emotesadmin item key Alex {amount}"));
    server.chat(alex);
    (server, alex)
}

/// Right-clicks the emote crate, waits for any reel, and returns what the player was told.
fn use_key(server: &mut TestServer, player: TestPlayer) -> String {
    server.right_click(player, EMOTE_BLOCK);
    server.ticks(12);
    server.close_window(player);
    server.chat(player).concat()
}

fn batch(server: &mut TestServer) -> String {
    server.console("batch list Alex emotes").split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn keys_stack_and_a_right_click_opens_one_reel_in_the_middle() {
    let (mut server, alex) = with_keys(2);
    server.console("emotesadmin item key alex");
    assert_says(server.chat(alex).concat(), "You were handed 1 key");
    assert_eq!(carried(&server, alex), ["36: 3 tripwire_hook"]);
    assert_eq!(server.view(alex).inventory[&36].name, "Emote Crate Key");

    server.right_click(alex, EMOTE_BLOCK);
    server.ticks(9);
    assert_eq!(server.window(alex).slots[22].as_ref().unwrap().lore.last().unwrap(), "Unlocked!");
    assert_eq!((count(&server, alex, KEY), server.account("Alex").unlocked("emotes").len()), (2, 1));
    assert_says(server.console("batch list Alex emotes"), "3 issued, 1 redeemed");
}

#[test]
fn a_left_click_the_off_hand_and_a_renamed_item_open_nothing() {
    let (mut server, alex) = with_keys(1);
    server.left_click(alex, EMOTE_BLOCK);
    assert_eq!(server.window(alex).slots.len(), 27);
    server.close_window(alex);

    server.swap_hands(alex);
    use_key(&mut server, alex);
    server.console(r#"give Alex tripwire_hook{display:{Name:'"Emote\\u0020Crate\\u0020Key"'}}"#);
    assert_eq!(server.view(alex).inventory[&36].name, server.view(alex).inventory[&45].name);
    use_key(&mut server, alex);
    assert_eq!((count(&server, alex, KEY), server.account("Alex").unlocked("emotes").len()), (2, 0));
}

#[test]
fn the_key_that_is_spent_is_the_one_in_the_selected_slot() {
    let (mut server, alex) = with_keys(64);
    server.console("emotesadmin item key Alex 2");
    server.click_with(alex, 37, 2, 8);
    server.select(alex, 8);
    let said = [(); 3].map(|()| use_key(&mut server, alex));
    assert_eq!(said.map(|line| !line.is_empty()), [true, true, false]);
    assert_eq!(carried(&server, alex), ["36: 64 tripwire_hook"]);
}

#[test]
fn a_key_for_another_crate_says_so() {
    let (mut server, alex) = with_keys(1);
    server.right_click(alex, TRIM_BLOCK);
    assert_eq!(server.chat(alex).len(), 1);
    server.right_click(alex, TRIM_BLOCK);
    assert_says(server.chat(alex).concat(), "That key opens the Emote Crate, not this one.");
    assert_eq!((count(&server, alex, KEY), &server.view(alex).window), (1, &None));
}

#[test]
fn a_key_is_redrawn_from_the_config_and_still_opens() {
    let (server, _) = with_keys(1);
    server.write(
        CONFIG,
        &format!("{}\nkey-item: {{ material: NAME_TAG, name: Ticket, glow: false }}", QUICK.1),
    );
    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    let key = &server.view(alex).inventory[&36];
    assert_eq!(
        (key.material, key.name.as_str(), key.nbt.contains_key("Enchantments")),
        ("name_tag", "Ticket", false)
    );
    assert_says(use_key(&mut server, alex), "You won");
}

#[test]
fn a_key_that_waits_through_three_logins_is_one_key() {
    let mut server = server();
    let mut alex = server.join("Alex");
    server.console("give Alex stone 2304");
    server.console("emotesadmin item key Alex");
    for _ in 0..3 {
        server.quit(alex);
        alex = server.join("Alex");
    }
    server.console("clear Alex");
    server.ticks(12);
    assert_eq!(carried(&server, alex), ["36: 1 tripwire_hook"]);
    assert_eq!((server.account("Alex").pending(), server.audit().len()), (0, 0));
}

#[test]
fn keys_for_someone_offline_arrive_with_the_crates_own_message() {
    let mut server =
        server_with(&[("messages/en/emotes.yml", "crate: { rewards-claimed: 'Post: %amount%' }")]);
    server.console("emotesadmin item key Alex 5");
    let alex = server.join("Alex");
    assert_eq!((count(&server, alex, KEY), server.chat(alex).pop().unwrap()), (5, "Post: 1".to_owned()));
}

#[test]
fn a_cloned_key_opens_nothing_and_the_try_is_recorded() {
    let (mut server, alex) = with_keys(1);
    let key = server.view(alex).inventory[&36].clone();
    server.console("gamemode creative Alex");
    assert_says(use_key(&mut server, alex), "You won");
    server.conjure(alex, 36, Some(&key));

    assert_says(use_key(&mut server, alex), "That key is a copy");
    assert_eq!(server.account("Alex").unlocked("emotes").len(), 1);
    assert_says(server.console("history Alex").lines().nth(1).unwrap(), "copied or revoked");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_reissued_batch_replaces_the_keys_that_are_out() {
    let (mut server, alex) = with_keys(3);
    use_key(&mut server, alex);
    let old = batch(&mut server);
    assert_says(server.console(&format!("batch void {old}")), "2 unused keys");
    assert_says(use_key(&mut server, alex), "voided");

    assert_says(server.console(&format!("batch reissue {old}")), "gets 2 keys");
    assert_says(server.console(&format!("batch reissue {old}")), "Error: ");
    assert_says(server.console(&format!("batch info {old}")), "3 issued, 1 redeemed, void");
    server.select(alex, 1);
    use_key(&mut server, alex);
    assert_eq!(carried(&server, alex), ["36: 2 tripwire_hook", "37: 1 tripwire_hook"]);
}

#[test]
fn an_older_plugins_key_opens_by_its_tag() {
    let mut server = server_with(&[QUICK]);
    let alex = server.join("Alex");
    for (tag, opens) in [
        ("crate_key\":1b", true),
        ("item\":\"key\"", true),
        ("crate_key\":0b", false),
        ("item\":\"hat\"", false),
    ] {
        server.console("clear Alex");
        server.console(&format!("give Alex paper{{PublicBukkitValues:{{\"exyliaemotes:{tag}}}}}"));
        use_key(&mut server, alex);
        assert_eq!(count(&server, alex, "paper"), u32::from(!opens), "{tag}");
    }
    assert_eq!(server.console("history Alex").matches("legacy").count(), 2);
}

#[test]
fn a_key_survives_a_locked_database() {
    let (mut server, alex) = with_keys(1);
    let other = rusqlite::Connection::open(server.folder().join("data/keyfall.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_says(use_key(&mut server, alex), "You keep your keys");
    server.drop_one(alex);
    server.ticks(3);
    assert_eq!(count(&server, alex, KEY), 1);

    drop(other);
    assert_says(use_key(&mut server, alex), "You won");
}
