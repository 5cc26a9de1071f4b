//! What a prize is once it is in the hand, and what the history calls it.

use keyfall_testkit::{Item, TestPlayer, TestServer};
use valence::nbt::{List, Value, compound};

use crate::{ONLY_WAVE, assert_says, server, server_with};

const CONFIRM: i16 = 11;
const SIGNED: &str = "{material: PAPER, name: 'For %player%', lore: ['Won by %player:upper%']}";

/// A crate whose one reward is this item.
fn with_prize(item: &str) -> TestServer {
    let file = format!(
        "crate: {{start-keys: 1, spin-frames: 2, tiers: {{common: {{chance: 100}}}}}}\nshop: {{enabled: true}}\n\
         items:\n  it: {item}\nrewards:\n  it: {{name: Prize, price: 1, items: ['item:it']}}\n"
    );
    server_with(&[("config/crates/box.yml", &file)])
}

fn win(server: &mut TestServer, name: &str) -> Item {
    let player = server.join(name);
    server.open(player, "box", 1);
    server.ticks(40);
    only_item(server, player)
}

fn only_item(server: &mut TestServer, player: TestPlayer) -> Item {
    server.close_window(player);
    server.ticks(6);
    let mut item = server.view(player).inventory.values().next().cloned().expect("an item");
    // The stored bytes travel with some items, for a creative client to hand back.
    item.nbt.remove("keyfall-real");
    item
}

#[test]
fn a_book_stores_its_enchantments_and_a_sword_has_them() {
    let mending =
        Value::from(List::Compound(vec![compound! { "id" => "minecraft:mending", "lvl" => 1_i16 }]));
    for (material, tag) in [("ENCHANTED_BOOK", "StoredEnchantments"), ("IRON_SWORD", "Enchantments")] {
        let won =
            win(&mut with_prize(&format!("{{material: {material}, enchantments: {{mending: 1}}}}")), "Alex");
        assert_eq!(won.nbt, compound! { tag => mending.clone() });
    }
}

#[test]
fn a_book_that_was_stored_with_plain_enchantments_keeps_them() {
    let mut server = server();
    let alex = server.join("Alex");
    server.console(r#"give Alex enchanted_book{Enchantments:[{id:"minecraft:mending",lvl:1s}]}"#);
    server.ticks(3);
    server.quit(alex);
    let alex = server.join("Alex");
    assert_eq!(Vec::from_iter(only_item(&mut server, alex).nbt.keys()), ["Enchantments"]);
}

#[test]
fn color_dyes_leather_and_tints_a_potion_and_warns_on_anything_else() {
    let won =
        |material| win(&mut with_prize(&format!("{{material: {material}, color: '#ffc400'}}")), "Alex").nbt;
    assert_eq!(won("LEATHER_BOOTS"), compound! { "display" => compound! { "color" => 0xff_c400 } });
    assert_eq!(won("SPLASH_POTION"), compound! { "CustomPotionColor" => 0xff_c400 });
    assert_says(
        with_prize("{material: STICK, color: '#ffc400'}").warnings().join("\n"),
        "only for leather and potions",
    );
}

#[test]
fn a_crates_prize_bears_each_winners_name() {
    let mut server = with_prize(SIGNED);
    for (name, upper) in [("Alex", "ALEX"), ("Sam", "SAM")] {
        let won = win(&mut server, name);
        assert_eq!((won.name, won.lore), (format!("For {name}"), vec![format!("Won by {upper}")]));
    }
}

#[test]
fn a_bought_prize_bears_the_buyers_name() {
    let mut server = with_prize(SIGNED);
    let alex = server.join("Alex");
    server.console("eco give Alex 5");
    server.command(alex, "crate box buy it");
    server.ticks(5);
    server.click(alex, CONFIRM);
    server.ticks(5);
    assert_eq!(only_item(&mut server, alex).name, "For Alex");
}

#[test]
fn a_chests_loot_bears_the_finders_name() {
    let chest = "chests:\n  box: {blocks: ['0, 64, -1'], cooldown: 0, loot: ['item:it 1 1 100']}";
    let mut server = server_with(&[("config/loot/chests.yml", &format!("items:\n  it: {SIGNED}\n{chest}"))]);
    let alex = server.join("Alex");
    server.right_click(alex, [0, 64, -1]);
    server.ticks(6);
    assert_eq!(only_item(&mut server, alex).name, "For Alex");
}

#[test]
fn the_history_calls_a_reward_by_its_name_until_it_leaves_the_crate() {
    let mut server = server_with(&[ONLY_WAVE]);
    server.join("Alex");
    server.console("emotesadmin unlocks grant Alex wave");
    assert_says(server.console("history Alex"), "won Wave");
    server.write(ONLY_WAVE.0, &ONLY_WAVE.1.replace("wave:", "greet:"));
    server.console("reload");
    assert_says(server.console("history Alex"), "won wave");
}
