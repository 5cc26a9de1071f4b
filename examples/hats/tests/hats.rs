//! The hat crate, as a player meets it.

use keyfall_testkit::TestServer;

#[test]
fn a_key_wins_a_hat() {
    let mut server = TestServer::new((keyfall::ShippedPlugins, keyfall_hats::plugin()));
    let alex = server.join("Alex");
    server.console("hatsadmin keys give Alex 1");

    server.command(alex, "hats crate");
    server.click(alex, 10);
    server.ticks(62);

    let account = server.account("Alex");
    assert_eq!((account.keys("hats"), account.unlocked("hats").len()), (0, 1));
    assert!(server.chat(alex).last().unwrap().contains("You won"));
}

#[test]
fn the_files_it_gets_by_default_load_without_a_warning() {
    assert_eq!(TestServer::new(keyfall_hats::plugin()).warnings(), [""; 0]);
}

/// Opens twice on a catalogue of one hat, and returns the keys, unlocks and hats that are left.
fn open_twice(reward: &str, tier: &str) -> (u32, usize, usize) {
    let config = format!("crate: {{ reward: {reward}, start-keys: 2, spin-frames: 1, stagger-seconds: 0 }}");
    let hats = format!("hats: {{ cap: {{ name: Cap, icon: LEATHER_HELMET, tier: {tier} }} }}");
    let files = [("config/hats/config.yml", &*config), ("config/hats/hats.yml", &*hats)];
    let mut server = TestServer::with_files(keyfall_hats::plugin(), &files);
    let alex = server.join("Alex");
    server.open(alex, "hats", 2);
    server.ticks(20);

    let hats = server.view(alex).inventory.values().filter(|item| item.name == "Cap").count();
    let account = server.account("Alex");
    (account.keys("hats"), account.unlocked("hats").len(), hats)
}

#[test]
fn the_reward_setting_chooses_between_unlock_and_item() {
    assert_eq!(open_twice("UNLOCK", "common"), (1, 1, 0));
    assert_eq!(open_twice("ITEM", "common"), (0, 0, 2));
    assert_eq!(open_twice("BOTH", "common"), (1, 1, 1));
}

#[test]
fn a_hat_without_an_item_is_unlocked_instead() {
    assert_eq!(open_twice("ITEM", "legendary"), (1, 1, 0));
}

fn item_crate() -> TestServer {
    let hats = "hats: { cap: { name: Cap, icon: LEATHER_HELMET } }";
    let files = [
        ("config/hats/config.yml", "crate: { reward: ITEM, start-keys: 1 }"),
        ("config/hats/hats.yml", hats),
    ];
    TestServer::with_files(keyfall_hats::plugin(), &files)
}

#[test]
fn the_item_arrives_when_its_reel_lands_and_not_before() {
    let mut server = item_crate();
    let alex = server.join("Alex");
    server.open(alex, "hats", 1);
    server.command(alex, "claim");
    server.ticks(55);
    assert_eq!(server.view(alex).inventory.len(), 0);
    server.ticks(8);
    assert_eq!(server.view(alex).inventory[&36].name, "Cap");
}

#[test]
fn an_item_won_by_a_player_who_quit_arrives_at_their_next_login() {
    let mut server = item_crate();
    let alex = server.join("Alex");
    server.open(alex, "hats", 1);
    server.quit(alex);

    let alex = server.join("Alex");
    assert_eq!(server.view(alex).inventory.len(), 1);
    assert!(server.chat(alex).concat().contains("You received 1 waiting reward"));
}

#[test]
fn an_item_waits_if_the_inventory_fills_during_the_spin() {
    let mut server = item_crate();
    let alex = server.join("Alex");
    server.open(alex, "hats", 1);
    server.console("give Alex stone 2304");
    server.ticks(70);
    assert_eq!(server.account("Alex").pending(), 1);

    server.console("clear Alex");
    server.ticks(12);
    assert_eq!(server.view(alex).inventory[&36].name, "Cap");
}
