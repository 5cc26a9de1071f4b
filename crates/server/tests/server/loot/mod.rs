//! Loot chests, mines and the table editor.

mod chests;
mod editor;
mod mines;
mod relics;

use std::fs;

use keyfall_testkit::{TestPlayer, TestServer};
use valence::protocol::{Encode, Packet};

const CHESTS: &str = "config/loot/chests.yml";
const MINES: &str = "config/loot/mines.yml";

fn send<P: Packet + Encode>(server: &mut TestServer, player: TestPlayer, packet: &P) {
    let mut body = Vec::new();
    packet.encode(&mut body).unwrap();
    server.send(player, P::ID, body);
}

fn read(server: &TestServer, path: &str) -> String {
    fs::read_to_string(server.folder().join(path)).unwrap()
}

/// What a player was told since the last call, as one text.
fn heard(server: &mut TestServer, player: TestPlayer) -> String {
    server.chat(player).join("\n")
}

fn coins(server: &mut TestServer, name: &str) -> u32 {
    let reply = server.console(&format!("balance {name}")).replace(',', "");
    reply.split(' ').find_map(|word| word.parse().ok()).unwrap()
}

/// Makes every new ledger entry fail, or lets them through again.
fn break_ledger(server: &TestServer, is_broken: bool) {
    let database = rusqlite::Connection::open(server.folder().join("data/keyfall.db")).unwrap();
    let broken = "CREATE TRIGGER broken BEFORE INSERT ON ledger BEGIN SELECT RAISE(ABORT, 'no ink'); END";
    database.execute_batch(if is_broken { broken } else { "DROP TRIGGER broken" }).unwrap();
}

/// Puts a player somewhere, and waits until the server has looked at their surroundings.
fn arrive(server: &mut TestServer, name: &str, place: &str) {
    server.console(&format!("tp {name} {place}"));
    server.ticks(16);
}
