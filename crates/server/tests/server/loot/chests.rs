use keyfall::ShippedPlugins;
use keyfall_testkit::{TestPlayer, TestServer};

use super::{CHESTS, arrive, break_ledger, coins, heard, read};
use crate::{EMOTE_BLOCK, assert_says, count, server, server_with};

pub(super) const FLOOR: [i32; 3] = [0, 64, -1];

fn with_chest(settings: &str, loot: &str) -> TestServer {
    let file = format!("chests:\n  Box: {{name: Box, blocks: ['0, 64, -1'], {settings}, loot: [{loot}]}}\n");
    server_with(&[(CHESTS, &file)])
}

pub(super) fn loot(server: &mut TestServer, player: TestPlayer) -> String {
    server.chat(player);
    server.right_click(player, FLOOR);
    server.ticks(6);
    heard(server, player)
}

fn label(server: &mut TestServer, player: TestPlayer, name: &str) -> String {
    server.ticks(11);
    server.view(player).labels.values().find(|label| label.starts_with(name)).cloned().unwrap_or_default()
}

#[test]
fn the_shipped_chest_pays_coins_and_its_label_shows_only_nearby() {
    let mut server = server();
    let alex = server.join("Alex");
    assert_eq!(label(&mut server, alex, "Garden Chest"), "");
    arrive(&mut server, "Alex", "14 65 0");
    assert_says(label(&mut server, alex, "Garden Chest"), "Right-click to loot");
    server.right_click(alex, [16, 66, 0]);
    assert_says(label(&mut server, alex, "Garden Chest"), "Ready in ");
    assert!((40..=80).contains(&coins(&mut server, "Alex")));
    let history = server.console("history Alex");
    assert!(history.contains("found in a chest") && !history.contains("history-reason"), "{history}");
    assert_eq!((server.warnings().to_vec(), server.audit()), (vec![], vec![]));
}

#[test]
fn a_chest_pays_items_money_and_commands_once_for_each_player_and_cooldown() {
    let lines =
        "'SPLASH:HEALING 2 2 100', 'MONEY 7 7 100', 'COMMAND 100 /keys give %player_name% armortrims 1'";
    let mut server = with_chest("cooldown: 2h", lines);
    let (alex, sam) = (server.join("Alex"), server.join("Sam"));
    assert_says(loot(&mut server, alex), "You looted Box");
    let shown = server.window(alex).slots[10..13].iter().flatten().map(|it| (it.material, it.name.as_str()));
    let expected = [("gold_nugget", "7 coins"), ("splash_potion", ""), ("nether_star", "A surprise")];
    assert_eq!(Vec::from_iter(shown), expected);
    server.click(alex, 11);
    server.close_window(alex);

    assert_says(loot(&mut server, alex), "You can loot Box again in ");
    assert_says(loot(&mut server, sam), "You looted Box");
    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    assert_says(label(&mut server, alex, "Box"), "Ready in ");
    assert_says(loot(&mut server, alex), "You can loot Box again in ");
    assert_eq!(count(&server, alex, "splash_potion"), 2);
    assert_eq!((coins(&mut server, "Alex"), server.account("Alex").keys("armortrims")), (7, 1));
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn what_does_not_fit_waits_and_an_admin_can_end_a_wait() {
    let mut server = with_chest("cooldown: once", "'DIAMOND 100 100 100'");
    let alex = server.join("Alex");
    server.console("give Alex stone 2240");
    server.ticks(3);
    loot(&mut server, alex);
    assert_eq!((count(&server, alex, "diamond"), server.account("Alex").pending()), (64, 1));
    assert_says(loot(&mut server, alex), "You have looted Box already");

    assert_eq!(server.console("lootadmin chest reset BOX alex"), "alex can loot Box now.");
    assert_says(label(&mut server, alex, "Box"), "Right-click to loot");
    assert_says(loot(&mut server, alex), "You looted Box");
    assert_says(server.console("lootadmin chest reset box Nobody"), "Error: Nobody has never joined");
    assert_says(server.console("lootadmin chest reset bag Alex"), "The chests are: box");
}

#[test]
fn a_locked_or_empty_chest_starts_no_wait() {
    let mut server = with_chest("permission: vip.chest", "");
    let alex = server.join("Alex");
    assert_says(loot(&mut server, alex), "Box is locked for you");
    server.console("op Alex");
    assert_says(loot(&mut server, alex), "Box is empty");
    assert_says(label(&mut server, alex, "Box"), "Right-click to loot");
}

#[test]
fn a_chest_that_storage_refuses_pays_nothing_and_can_be_tried_again() {
    let mut server = with_chest("cooldown: once", "'COAL 1 1 100'");
    let alex = server.join("Alex");
    break_ledger(&server, true);
    assert_says(loot(&mut server, alex), "The chest stays shut");
    break_ledger(&server, false);
    assert_says(loot(&mut server, alex), "You looted Box");
    assert_eq!((count(&server, alex, "coal"), server.audit()), (1, vec![]));
}

#[test]
fn a_left_click_shows_the_odds_with_the_forced_line_counted_in() {
    let mut server = with_chest("cooldown: 1h", "'COAL 1 3 10 rare', 'COMMAND 30 /op %player%'");
    let alex = server.join("Alex");
    server.left_click(alex, FLOOR);
    let slot = |slot: usize| server.window(alex).slots[slot].clone().unwrap();
    assert_eq!(
        (slot(10).material, slot(10).lore.join("|").as_str()),
        ("coal", "RARE|Amount: 1-3|Chance: 41.5%")
    );
    assert_eq!(
        (slot(11).name.as_str(), slot(11).lore.join("|").as_str()),
        ("A surprise", "Amount: 1|Chance: 61.5%")
    );
}

#[test]
fn lines_that_cannot_be_paid_warn_and_the_rest_are_paid() {
    let lines = "'MONEY:gem 1 1 100', 'BOW{Damage:} 1 1 100', 'STICK{keyfall:{}} 1 1 100', 'bytes:AAAA 1 1 100', 'MACE 1 1 100'";
    let mut server = with_chest("cooldown: 0", lines);
    let causes = [
        "did you mean \"gems\"?",
        "its data cannot be read",
        "keys are counted",
        "not an item that Paper saved",
    ];
    assert_eq!(server.warnings().len(), causes.len(), "{:?}", server.warnings());
    server.warnings().iter().zip(causes).for_each(|(warning, cause)| assert_says(warning, cause));

    let alex = server.join("Alex");
    loot(&mut server, alex);
    assert_says(server.view(alex).inventory[&36].lore.join(""), "stand-in");
}

#[test]
fn a_chest_is_made_and_unbound_in_the_game_and_the_file_keeps_its_comments() {
    let mut server = server();
    server.console("op Alex");
    let (alex, before) = (server.join("Alex"), read(&server, CHESTS));
    server.look_at(alex, FLOOR);
    server.command(alex, "lootadmin chest bind My-Box");
    assert_says(heard(&mut server, alex), "0, 64, -1 is the new chest my_box");
    assert_eq!(read(&server, CHESTS).replace("  my_box:\n    blocks:\n      - \"0, 64, -1\"\n", ""), before);
    assert_says(loot(&mut server, alex), "my_box is empty");

    let mut server = server.restart(ShippedPlugins);
    assert_says(server.console("lootadmin chest list"), "my_box: 0 lines, at 0, 64, -1");
    let alex = server.join("Alex");
    server.look_at(alex, EMOTE_BLOCK);
    server.command(alex, "lootadmin chest bind my_box");
    assert_says(heard(&mut server, alex), "belongs to a chest, a crate or a mine already");
    server.look_at(alex, FLOOR);
    server.command(alex, "lootadmin chest unbind");
    assert_eq!(loot(&mut server, alex), "");
    assert_says(read(&server, CHESTS), "my_box:\n    blocks: []");
}

#[test]
fn a_file_with_mistakes_names_each_and_changes_nothing() {
    let mut server = server();
    let file =
        "chests:\n  a: {blocks: ['1, 2', '1 2 3'], cooldown: soon}\n  b: {blocks: ['1,2,3']}\n  c d: {}\n";
    server.write(CHESTS, file);
    let reply = server.console("reload");
    for cause in
        ["chests.yml:2:16: error: write a block as", "a time such as", "bound twice", "the id of a chest"]
    {
        assert_says(&reply, cause);
    }
    assert_says(server.console("lootadmin chest list"), "garden: 9 lines");
}
