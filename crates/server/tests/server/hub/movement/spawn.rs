//! `/spawn` and `/setspawn`.

use std::fs;

use keyfall::ShippedPlugins;

use super::*;
use crate::{CONFIG, ONLY_WAVE, assert_says, reply, spatial};

const ON: &str = "spawn: { sound: ENTITY_ENDERMAN_TELEPORT }";
const SERVER: &str = "config/server.yml";

fn settings(server: &TestServer) -> String {
    fs::read_to_string(server.folder().join(SERVER)).unwrap()
}

#[test]
fn anyone_goes_to_the_spawn_and_only_staff_send_others_or_move_it() {
    let (mut server, alex) = lobby(ON);
    server.step(alex, [4.5, 65.0, -3.5]);
    server.look_at(alex, [9, 65, -4]);
    assert_says(reply(&mut server, alex, "spawn"), "back at the spawn");
    assert_eq!((position(&mut server, alex), yaw(&mut server, alex)), (SPAWN, 0.0));
    assert_eq!(server.view(alex).sounds, ["entity.enderman.teleport"]);

    let sam = server.join("Sam");
    server.step(sam, [4.5, 65.0, -3.5]);
    assert_says(reply(&mut server, alex, "spawn Sam"), "Error");
    assert_says(reply(&mut server, alex, "setspawn"), "Error");
    assert_ne!(position(&mut server, sam), SPAWN);
    assert_says(server.console("spawn Sam"), "Sent Sam to the spawn");
    server.tick();
    assert_eq!(position(&mut server, sam), SPAWN);

    reload(&mut server, "spawn: { enabled: false }");
    assert_says(reply(&mut server, alex, "spawn"), "turned off");
}

#[test]
fn a_new_spawn_holds_for_joins_falls_reloads_and_restarts_and_the_file_keeps_its_comments() {
    const HERE: [f64; 3] = [4.0, 65.0, -3.25];
    let file =
        "# Mine\r\nauth: offline\r\nworld:\r\n  # Where\r\n  spawn: auto # for now\r\n  time: night\r\n";
    let (mut server, alex) = lobby_with(ON, &[(SERVER, file)]);
    server.console("op Alex");
    server.step(alex, [4.5, 65.0, -3.5]);
    server.look_at(alex, [9, 66, -4]);
    server.step(alex, HERE);
    assert_says(reply(&mut server, alex, "setspawn"), "now at 4.0, 65, -3.25, -90, 1.4");
    assert_eq!(settings(&server).replace(['\'', '"'], ""), file.replace("auto", "4.0, 65, -3.25, -90, 1.4"));

    let sam = server.join("Sam");
    assert_eq!((position(&mut server, sam), yaw(&mut server, sam)), (HERE, -90.0));
    server.console("tp Sam 0 0 0");
    server.ticks(4);
    assert_eq!(position(&mut server, sam), HERE);

    reload(&mut server, ON);
    server.step(sam, SPAWN);
    server.command(sam, "spawn");
    assert_eq!(position(&mut server, sam), HERE);

    let mut server = server.restart(ShippedPlugins);
    let sam = server.join("Sam");
    assert_eq!((position(&mut server, sam), yaw(&mut server, sam)), (HERE, -90.0));
}

#[test]
fn the_spawn_stays_if_there_is_no_ground_or_the_file_is_broken() {
    let (mut server, alex) = lobby(ON);
    server.console("op Alex");
    let before = settings(&server);
    server.console("tp Alex 40 70 0");
    server.ticks(2);
    assert_says(reply(&mut server, alex, "setspawn"), "needs ground");
    assert_eq!(settings(&server), before);

    server.console("tp Alex 4 65 -4");
    server.write(SERVER, "world: [half");
    assert_says(reply(&mut server, alex, "setspawn"), "could not be changed");
    assert_eq!(settings(&server), "world: [half");
    server.command(alex, "spawn");
    assert_eq!(position(&mut server, alex), SPAWN);
}

#[test]
fn going_to_the_spawn_ends_an_emote_and_faces_the_way_of_the_spawn() {
    let (mut server, alex) = lobby_with(ON, &[SPIN]);
    let sam = server.join("Sam");
    server.step(alex, [4.5, 65.0, -3.5]);
    server.look_at(alex, [9, 65, -4]);
    spin(&mut server, alex);
    server.command(alex, "spawn");
    server.ticks(4);
    assert_eq!((position(&mut server, alex), yaw(&mut server, alex)), (SPAWN, 0.0));
    assert!(server.camera(alex).is_none() && server.sees(sam, alex));
}

#[test]
fn going_to_the_spawn_ends_a_3d_opening_and_names_its_prize() {
    let (mut server, alex) =
        lobby_with(ON, &[ONLY_WAVE, (CONFIG, "crate: { opening: SPATIAL, start-keys: 1 }")]);
    server.step(alex, [0.5, 65.0, -3.5]);
    let before = spatial::texts(&server, alex);
    server.open(alex, "emotes", 1);
    server.ticks(20);
    assert_says(spatial::texts(&server, alex), "Sneak to skip");
    assert_says(reply(&mut server, alex, "spawn"), "You won");
    assert_eq!(spatial::texts(&server, alex).matches('|').count(), before.matches('|').count());
    assert_eq!(position(&mut server, alex), SPAWN);
    assert_eq!(server.account("Alex").unlocked("emotes"), ["wave"]);
}
