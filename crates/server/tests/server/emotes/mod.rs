//! Emotes in the game: playing them alone and in pairs, and the collection.

mod collection;
mod duets;
mod playing;
mod refusals;

use keyfall_testkit::{Kind, Shown};
use valence::prelude::*;

use super::*;

const SPAWN: DVec3 = DVec3::new(0.5, 65.0, 0.5);
/// A torso, a head and four limbs of two halves.
const BODY: usize = 10;
/// Longer than the time in which a player's keys and clicks are ignored.
const GRACE: u32 = 7;

const CATALOGUE: (&str, &str) = (
    EMOTES,
    "
categories:
  hello: { name: Hello, material: OAK_SIGN, priority: 2 }
  moves: { name: Moves, material: JUKEBOX, priority: 1 }
  unused: { name: Unused }
emotes:
  wave:
    name: Wave
    category: hello
    effects:
      - '[RAGDOLL] {victim};intact:0;keys:0.5 arm_r=0,0,150 | 0.5 stand'
      - '[SOUND] BLOCK_BELL_USE'
  spin:
    name: Spin
    category: moves
    tier: legendary
    effects:
      - '[RAGDOLL] {victim};intact:0;loop:true;keys:2 turn=~360 ease=linear'
      - '[CAMERA] loop:true;keys:0 distance=3 yaw=180 | 4 yaw=~360 ease=linear'
  bow:
    name: Bow
    category: hello
    tier: rare
    priority: 1
    cooldown: 1m
    effects: ['[RAGDOLL] {victim};intact:0;keys:0.5 bow']
  hug:
    name: Hug
    category: hello
    tier: epic
    kind: duet
    gap: 1
    effects: ['[RAGDOLL] {victim};intact:0;keys:1 hug | 3 stand']
",
);

/// Alex owns every emote of [`CATALOGUE`]. Sam owns none, and stands two blocks to the east.
fn stage(config: &str) -> (TestServer, [TestPlayer; 2]) {
    let mut server = server_with(&[CATALOGUE, (CONFIG, config)]);
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    for emote in ["wave", "spin", "bow", "hug"] {
        server.console(&format!("emotesadmin unlocks grant Alex {emote}"));
    }
    server.walk(sam, [2.0, 0.0, 0.0]);
    server.chat(alex);
    server.chat(sam);
    (server, [alex, sam])
}

fn puppet(server: &TestServer, viewer: TestPlayer) -> Vec<Shown> {
    server.view(viewer).entities.of(Kind::Item).cloned().collect()
}

fn answer(server: &mut TestServer, player: TestPlayer, command: &str) -> String {
    server.chat(player);
    server.command(player, command);
    server.chat(player).join("\n")
}

#[track_caller]
fn assert_restored(server: &mut TestServer, players: &[TestPlayer]) {
    for &viewer in players {
        assert!(
            server.view(viewer).entities.is_empty(),
            "{viewer:?} still has {:?}",
            server.view(viewer).entities
        );
        assert_eq!(server.camera(viewer), None);
        for &other in players.iter().filter(|&&other| other != viewer) {
            assert!(server.sees(viewer, other), "{viewer:?} does not see {other:?}");
        }
    }
}
