use keyfall::ShippedPlugins;
use keyfall_testkit::{TestPlayer, TestServer};

use super::chests::{FLOOR, loot};
use super::{CHESTS, arrive};
use crate::{assert_says, server, server_with};

const OWN: &str = "config/generators/own.txt";

fn with_relic(item: &str, generator: &str) -> TestServer {
    let chest = "chests:\n  box: {blocks: ['0, 64, -1'], cooldown: 0, loot: ['item:relic 1 1 100']}";
    server_with(&[
        (CHESTS, &format!("items:\n  plain: STICK\n  Relic: {{{item}}}\n{chest}")),
        (OWN, generator),
    ])
}

/// The name and lore of each item that a player carries.
fn texts(server: &TestServer, player: TestPlayer) -> Vec<(String, Vec<String>)> {
    server.view(player).inventory.values().map(|item| (item.name.clone(), item.lore.clone())).collect()
}

fn take(server: &mut TestServer, player: TestPlayer) -> String {
    loot(server, player);
    let found = server.window(player).slots[10].clone().unwrap().name;
    server.close_window(player);
    server.ticks(6);
    found
}

#[test]
fn each_prize_gets_its_own_text_and_keeps_it() {
    let item = "material: MACE, name: '%text.own%', lore: ['Called %text.own%', '&7%text.own.tale%']";
    let mut server = with_relic(item, ";@tpl|main\n<red>No. [d1000000000]\n;@tpl|tale\nOld.\nVery old.");
    let alex = server.join("Alex");
    let found = [take(&mut server, alex), take(&mut server, alex)];
    let relics = texts(&server, alex);
    assert_eq!(relics.len(), 2);
    assert_ne!(found[0], found[1]);
    for ((name, lore), found) in relics.iter().zip(found) {
        assert!(name.starts_with("<red>No. ") && *name == found, "{name}");
        assert_eq!(lore[..3], [&format!("Called {name}"), "Old.", "Very old."]);
        assert_says(&lore[3], "stand-in");
    }

    server.write(OWN, "New\n;tale\nNew.");
    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    assert_eq!(texts(&server, alex), relics);
    assert_eq!(take(&mut server, alex), "New");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_relic_that_waits_for_room_is_the_one_that_was_shown() {
    let mut server = with_relic("material: BOW, name: '%text.own%'", "No. [d1000000000]");
    let alex = server.join("Alex");
    server.console("give Alex stone 2304");
    server.ticks(3);
    let found = take(&mut server, alex);
    assert_eq!(server.account("Alex").pending(), 1);

    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    server.console("clear Alex");
    server.ticks(3);
    server.command(alex, "claim");
    server.ticks(6);
    assert_eq!(texts(&server, alex), [(found, vec![])]);
}

#[test]
fn the_odds_show_the_fallback_and_so_does_a_prize_whose_text_does_not_fit() {
    let item = "material: BOW, name: '%text.own|Old Bow%', lore: '<rainbow>%text.own%'";
    let mut server = with_relic(item, "[x300@>ab]");
    let alex = server.join("Alex");
    server.left_click(alex, FLOOR);
    let shown = server.window(alex).slots[10].clone().unwrap();
    assert_eq!((&*shown.name, &*shown.lore[0]), ("Old Bow", "???"));
    server.close_window(alex);
    server.ticks(6);
    assert_eq!(take(&mut server, alex), "Old Bow");
    assert_eq!(texts(&server, alex), [("Old Bow".to_owned(), vec!["???".to_owned()])]);
}

#[test]
fn the_shipped_chest_offers_relics() {
    let mut server = server();
    let alex = server.join("Alex");
    arrive(&mut server, "Alex", "14 65 0");
    server.left_click(alex, [16, 66, 0]);
    let names: Vec<&str> = server.window(alex).slots.iter().flatten().map(|item| &*item.name).collect();
    assert!(names.contains(&"A sword with a name") && names.contains(&"A charm with a name"), "{names:?}");
}
