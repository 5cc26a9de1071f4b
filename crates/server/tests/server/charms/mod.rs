//! Characters and charms.

mod creating;
mod owning;
mod slow_rules;
mod wearing;

use std::fs;

use keyfall_charms::CharmsPlugin;
use keyfall_host::players::Player;
use keyfall_host::stats::{self, Stat};
use keyfall_testkit::{TestPlayer, TestServer};

const SCHEMA: &str = "config/charms/schemas/adventurer.json";
const SPEED: &str = "config/charms/rules/speed.ts";
const SAVE: i16 = 50;
const WORN: i16 = 21;
/// The stats of a character whose talents are all 8, and of a player without one.
const PLAIN: [u16; 3] = [100, 0, 100];

/// Alex has the form open.
fn newcomer() -> (TestServer, TestPlayer) {
    let mut server = TestServer::new(CharmsPlugin);
    let alex = server.join("Alex");
    server.command(alex, "character edit");
    (server, alex)
}

/// Alex has a character, carries these charms, and has the sheet open.
fn adventurer(charms: &[&str]) -> (TestServer, TestPlayer) {
    let (mut server, alex) = newcomer();
    server.click(alex, SAVE);
    for charm in charms {
        server.console(&format!("charmsadmin give Alex {charm}"));
    }
    server.ticks(3);
    server.chat(alex);
    (server, alex)
}

/// The last slot of the open menu whose name starts so.
#[track_caller]
fn slot(server: &TestServer, player: TestPlayer, name: &str) -> usize {
    let slots = &server.window(player).slots;
    let found = slots.iter().rposition(|item| item.as_ref().is_some_and(|item| item.name.starts_with(name)));
    found.unwrap_or_else(|| panic!("no {name:?} among {:?}", names(server, player)))
}

fn names(server: &TestServer, player: TestPlayer) -> Vec<String> {
    let names = server.window(player).slots.iter().flatten().map(|item| item.name.trim().to_owned());
    names.filter(|name| !name.is_empty()).collect()
}

/// The name and the lore of a button, as one text.
#[track_caller]
fn read(server: &TestServer, player: TestPlayer, name: &str) -> String {
    let item = server.window(player).slots[slot(server, player, name)].as_ref().unwrap();
    format!("{}\n{}", item.name, item.lore.join("\n"))
}

/// Clicks a button, and returns what the player was told.
#[track_caller]
fn press(server: &mut TestServer, player: TestPlayer, name: &str) -> String {
    server.click(player, slot(server, player, name) as i16);
    server.ticks(3);
    server.chat(player).join("\n")
}

/// Speed, Fortune and coins.
fn stats(server: &mut TestServer, player: TestPlayer) -> [u16; 3] {
    let entity = server.entity(player);
    let stats = stats::of(Player::get(server.world(), entity).unwrap());
    [Stat::Speed, Stat::Fortune, Stat::Coins].map(|stat| stats.get(stat))
}

#[track_caller]
fn replace(server: &TestServer, path: &str, old: &str, new: &str) {
    let text = fs::read_to_string(server.folder().join(path)).unwrap();
    assert!(text.contains(old), "{path} has no {old}");
    server.write(path, &text.replace(old, new));
}

fn drop_scenarios(server: &TestServer) {
    fs::remove_dir_all(server.folder().join("config/charms/scenarios")).unwrap();
}

pub(crate) fn edit_database(server: &TestServer, sql: &str) {
    rusqlite::Connection::open(server.folder().join("data/keyfall.db")).unwrap().execute_batch(sql).unwrap();
}
