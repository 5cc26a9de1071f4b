//! The quest, as a player meets it, and through crashes.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use keyfall::ShippedPlugins;
use keyfall_quest::Quest;
use keyfall_testkit::{TestPlayer, TestServer};
use tempfile::TempDir;

const ROUNDS: u64 = 16;
const READY: &str = "about to open the fifth";

/// Opens the emote crate, and watches its reels to the end.
fn open(server: &mut TestServer, player: TestPlayer, name: &str, amount: u8) {
    server.console(&format!("keys give {name} emotes {amount}"));
    server.open(player, "emotes", amount);
    server.ticks(200);
}

/// The trim keys that the quest has paid.
fn paid(server: &mut TestServer, name: &str) -> u32 {
    server.account(name).keys("armortrims")
}

#[test]
fn the_fifth_opening_pays_and_no_later_one() {
    let mut server = TestServer::new((ShippedPlugins, Quest));
    let alex = server.join("Alex");
    open(&mut server, alex, "Alex", 4);
    assert_eq!(paid(&mut server, "Alex"), 0);

    open(&mut server, alex, "Alex", 1);
    assert_eq!(paid(&mut server, "Alex"), 1);
    assert!(server.chat(alex).iter().any(|line| line.starts_with("Quest done")));
    assert!(server.console("history Alex").contains("quest"));

    let mut server = server.restart((ShippedPlugins, Quest));
    let alex = server.join("Alex");
    open(&mut server, alex, "Alex", 4);
    assert_eq!((paid(&mut server, "Alex"), server.audit()), (1, vec![]));
}

#[test]
fn it_pays_exactly_once_however_the_server_is_killed() {
    if let (Ok(folder), Ok(name)) = (env::var("QUEST_FOLDER"), env::var("QUEST_PLAYER")) {
        return play_until_killed(folder, &name);
    }
    let folder = TempDir::new().unwrap();
    let names: Vec<String> = (0..ROUNDS).map(|round| format!("Player{round}")).collect();
    for (round, name) in (0..).zip(&names) {
        kill_at_the_fifth_opening(folder.path(), name, Duration::from_micros(round * round * 150));
    }

    let mut server = TestServer::in_folder((ShippedPlugins, Quest), folder);
    for name in &names {
        let player = server.join(name);
        server.ticks(2);
        let counted = server.account(name).count("quests", "opened");
        println!("{name} had {counted:?} openings");
        assert_eq!(paid(&mut server, name), u32::from(counted == Some(5)));
        open(&mut server, player, name, 2);
        assert_eq!(paid(&mut server, name), 1, "{name}");
    }
    assert_eq!(server.audit(), [""; 0]);
}

/// Runs this test again in a process of its own, which plays.
fn kill_at_the_fifth_opening(folder: &Path, name: &str, delay: Duration) {
    let mut child = Command::new(env::current_exe().unwrap())
        .args(["it_pays_exactly_once", "--nocapture"])
        .env("QUEST_FOLDER", folder)
        .env("QUEST_PLAYER", name)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let is_ready = lines.any(|line| line.unwrap().contains(READY));
    thread::sleep(delay);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(is_ready, "the server ended by itself");
}

fn play_until_killed(folder: String, name: &str) {
    let mut server = TestServer::in_folder((ShippedPlugins, Quest), folder);
    let player = server.join(name);
    open(&mut server, player, name, 4);
    server.console(&format!("keys give {name} emotes 1"));
    println!("{READY}");
    server.open(player, "emotes", 1);
    server.ticks(5);
    thread::sleep(Duration::from_secs(30));
}
