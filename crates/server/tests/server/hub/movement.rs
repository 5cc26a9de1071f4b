//! Moving about the lobby.

mod flight;
mod pads;
mod portals;
mod spawn;

use keyfall_testkit::{TestPlayer, TestServer};
use valence::prelude::{DVec3, Look, Position};

use crate::server_with;

const LOBBY: &str = "config/lobby.yml";
const SPAWN: [f64; 3] = [0.5, 65.0, 0.5];

/// A server with this `config/lobby.yml`, and Alex at its spawn.
fn lobby(file: &str) -> (TestServer, TestPlayer) {
    lobby_with(file, &[])
}

fn lobby_with(file: &str, others: &[(&str, &str)]) -> (TestServer, TestPlayer) {
    let mut server = server_with(&[&[(LOBBY, file)], others].concat());
    let alex = server.join("Alex");
    server.ticks(2);
    server.chat(alex);
    (server, alex)
}

/// What `reload` says to this `config/lobby.yml`.
fn reload(server: &mut TestServer, file: &str) -> String {
    server.write(LOBBY, file);
    let answer = server.console("reload");
    server.ticks(2);
    answer
}

/// To the nearest thousandth of a block.
fn rounded(vector: DVec3) -> [f64; 3] {
    ((vector * 1000.0).round() / 1000.0).to_array()
}

fn position(server: &mut TestServer, player: TestPlayer) -> [f64; 3] {
    let entity = server.entity(player);
    rounded(server.world().get::<Position>(entity).unwrap().0)
}

fn yaw(server: &mut TestServer, player: TestPlayer) -> f32 {
    let entity = server.entity(player);
    server.world().get::<Look>(entity).unwrap().yaw
}

fn launches(server: &TestServer, player: TestPlayer) -> Vec<[f64; 3]> {
    server.view(player).motion.launches.iter().copied().map(rounded).collect()
}

/// A catalogue with one endless emote, which is watched from a camera.
const SPIN: (&str, &str) = (
    crate::EMOTES,
    "emotes: { spin: { name: Spin, effects: ['[RAGDOLL] {victim};intact:0;loop:true;keys:2 turn=~360', \
     '[CAMERA] loop:true;keys:0 distance=3 yaw=180 | 4 yaw=~360'] } }",
);

fn spin(server: &mut TestServer, alex: TestPlayer) {
    server.console("emotesadmin unlocks grant Alex spin");
    server.command(alex, "emote play spin");
    server.ticks(8);
    assert!(server.camera(alex).is_some());
}
