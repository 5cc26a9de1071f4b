//! What players find when they look for their keys, and what they can do with them.

use super::*;

const STONE: &str = "stone: { items: [STONE] }";

#[test]
fn key_items_are_counted_everywhere_and_can_go_on_the_account() {
    let (mut server, alex) = at_box("", STONE, 0);
    server.console("keys item Alex box 3");
    server.ticks(2);
    assert_says(hologram(&server, alex, "Box"), "3 keys");
    assert_says(server.console("keys check Alex"), "Alex also has 3 key items for the Box.");
    assert_says(reply(&mut server, alex, "keys"), "Box: 3 keys (3 in your inventory: /keys deposit)");
    server.command(alex, "crate box");
    assert_says(text_at(&server, alex, 4), "3 keys");
    server.click(alex, 0);
    assert_says(server.chat(alex).concat(), "You put 3 keys for the Box on your account.");
    assert_eq!((server.account("Alex").keys("box"), carried(&server, alex).len()), (3, 0));
    assert_says(reply(&mut server, alex, "keys deposit"), "You carry no keys");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn the_menu_pays_with_key_items_when_the_account_cannot() {
    let (mut server, alex) = at_box("", STONE, 1);
    server.console("keys item Alex box 2");
    assert_says(reply(&mut server, alex, "crate box 3"), "Use /keys deposit to put them together");
    server.open(alex, "box", 2);
    assert_eq!((server.account("Alex").keys("box"), count(&server, alex, "tripwire_hook")), (1, 0));
}

#[test]
fn keys_can_be_sent_to_a_friend() {
    let (mut server, alex) = at_box("", STONE, 3);
    assert_says(reply(&mut server, alex, "keys send Sam box 1"), "Nobody called Sam has played here");
    let sam = server.join("Sam");
    assert_says(reply(&mut server, alex, "keys send sam box 4"), "Your account has only 3 keys");
    assert_says(reply(&mut server, alex, "keys send Sam box 2"), "You sent 2 keys for the Box to Sam.");
    assert_says(server.chat(sam).concat(), "Alex sent you 2 keys for the Box.");
    assert_eq!(["Alex", "Sam"].map(|name| server.account(name).keys("box")), [1, 5]);
    assert_says(reply(&mut server, alex, "keys give Alex box 9"), "permission");
}

#[test]
fn a_command_on_its_own_leads_to_what_the_player_was_looking_for() {
    let mut server = server();
    let alex = server.join("Alex");
    for command in ["crate", "crates"] {
        server.command(alex, command);
        let slot =
            (10..17).find(|&slot| text_at(&server, alex, slot).starts_with("Emote Crate\n1 key")).unwrap();
        server.click(alex, slot as i16);
        assert_eq!(server.window(alex).title, "Emote Crate");
    }
    assert_says(reply(&mut server, alex, "emote shop"), "are not for sale. They are won with keys.");
    assert_says(&server.window(alex).title, "odds");
    let help = reply(&mut server, alex, "help");
    assert!(help.contains("armortrim shop") && !help.contains("emote shop"), "{help}");
}

#[test]
fn claim_tells_of_a_command_that_is_still_owed() {
    let (mut server, alex) = at_box("", "kick: { commands: ['kick Nobody'] }", 1);
    server.open(alex, "box", 1);
    server.ticks(20);
    assert_says(reply(&mut server, alex, "claim"), "1 prize is still on the way to you");
}
