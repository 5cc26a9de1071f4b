//! Double jump and `/fly`.

use keyfall_host::stats::{self, Stat, Stats};
use valence::protocol::Packet;
use valence::protocol::packets::play::ClientCommandC2s;

use super::*;
use crate::{assert_says, reply};

const ON: &str = "double-jump: { forward: 0.5, up: 0.75 }\nfly: { enabled: true }";
const JUMP: [f64; 3] = [0.0, 0.75, 0.5];

/// Whether the client may fly, whether it does, and how fast it would.
fn wings(server: &TestServer, player: TestPlayer) -> (bool, bool, f32) {
    let motion = &server.view(player).motion;
    (motion.may_fly, motion.is_flying, motion.flying_speed)
}

const GROUNDED: (bool, bool, f32) = (false, false, 0.05);
const HAS_JUMP: (bool, bool, f32) = (true, false, 0.0);
const MAY_FLY: (bool, bool, f32) = (true, false, 0.05);
const FLYING: (bool, bool, f32) = (true, true, 0.05);

fn press_twice(server: &mut TestServer, player: TestPlayer) {
    server.step_in_air(player, [0.5, 66.1, 0.5]);
    server.start_flying(player);
}

#[test]
fn a_double_jump_is_no_flight_and_comes_back_only_on_real_ground() {
    let (mut server, alex) = lobby(ON);
    assert_eq!(wings(&server, alex), HAS_JUMP);
    press_twice(&mut server, alex);
    assert_eq!((wings(&server, alex), launches(&server, alex)), (GROUNDED, vec![JUMP]));

    server.step(alex, [0.5, 69.0, 0.5]);
    reload(&mut server, ON);
    server.start_flying(alex);
    assert_eq!((wings(&server, alex), launches(&server, alex)), (GROUNDED, vec![JUMP]));

    server.step(alex, SPAWN);
    assert_eq!(wings(&server, alex), HAS_JUMP);
    press_twice(&mut server, alex);
    assert_eq!(launches(&server, alex), [JUMP; 2]);
}

#[test]
fn a_client_that_flies_without_leave_is_told_to_stop() {
    let (mut server, alex) = lobby("");
    press_twice(&mut server, alex);
    assert_eq!((wings(&server, alex), launches(&server, alex)), (GROUNDED, vec![]));
}

#[test]
fn the_double_jump_follows_its_node_and_the_file() {
    let (mut server, alex) = lobby("");
    reload(&mut server, ON);
    assert_eq!(wings(&server, alex), HAS_JUMP);
    reload(&mut server, "double-jump: { enabled: false }");
    assert_eq!(wings(&server, alex), GROUNDED);
    reload(&mut server, ON);
    server.console("perm add Alex -keyfall.doublejump");
    press_twice(&mut server, alex);
    assert_eq!((wings(&server, alex), launches(&server, alex)), (GROUNDED, vec![]));
}

#[test]
fn creative_and_spectator_fly_at_the_games_speed_and_the_jump_returns_after_them() {
    let (mut server, alex) = lobby(ON);
    for mode in ["creative", "spectator"] {
        server.console(&format!("gamemode {mode} Alex"));
        press_twice(&mut server, alex);
        assert_eq!(wings(&server, alex), FLYING, "{mode}");
        server.console("gamemode adventure Alex");
        server.tick();
        assert_eq!((wings(&server, alex), launches(&server, alex)), (HAS_JUMP, vec![]), "{mode}");
    }
}

#[test]
fn there_is_no_double_jump_during_an_emote_or_a_glide() {
    let (mut server, alex) = lobby_with(ON, &[SPIN]);
    spin(&mut server, alex);
    server.start_flying(alex);
    assert_eq!((wings(&server, alex), launches(&server, alex)), (HAS_JUMP, vec![]));

    let sam = server.join("Sam");
    server.console("give Sam elytra");
    server.ticks(5);
    server.click_with(sam, 36, 1, 0);
    server.step_in_air(sam, [0.5, 70.0, 0.5]);
    const START_GLIDING: u8 = 8;
    server.send(sam, ClientCommandC2s::ID, vec![0, START_GLIDING, 0]);
    server.ticks(2);
    assert_eq!(wings(&server, sam), GROUNDED);
    server.start_flying(sam);
    assert_eq!((wings(&server, sam), launches(&server, sam)), (GROUNDED, vec![]));
    server.step(sam, SPAWN);
    server.step(sam, SPAWN);
    assert_eq!(wings(&server, sam), HAS_JUMP);
}

#[test]
fn a_flight_outlasts_a_new_speed_mode_or_reload_and_ends_with_its_permission() {
    let (mut server, alex) = lobby(ON);
    assert_says(reply(&mut server, alex, "fly"), "Error");
    server.console("perm add Alex keyfall.command.fly");
    assert_says(reply(&mut server, alex, "fly"), "You can fly");
    assert_eq!(wings(&server, alex), MAY_FLY);
    press_twice(&mut server, alex);

    let entity = server.entity(alex);
    stats::set(server.world(), entity, Stats::default().with(Stat::Speed, 150.0));
    server.tick();
    assert_eq!(wings(&server, alex), FLYING);
    server.console("gamemode survival Alex");
    reload(&mut server, ON);
    assert_eq!((wings(&server, alex), launches(&server, alex)), (FLYING, vec![]));

    server.console("perm remove Alex keyfall.command.fly");
    server.ticks(2);
    assert_says(server.chat(alex).join("\n"), "can no longer fly");
    assert_eq!(wings(&server, alex), HAS_JUMP);
}

#[test]
fn a_flight_ends_at_a_second_command_and_when_the_owner_turns_it_off() {
    let (mut server, alex) = lobby("fly: { enabled: true }");
    server.console("op Alex");
    server.command(alex, "fly");
    press_twice(&mut server, alex);
    assert_says(reply(&mut server, alex, "fly"), "Flying is off");
    assert_eq!(wings(&server, alex), GROUNDED);

    server.command(alex, "fly");
    assert_eq!(wings(&server, alex), MAY_FLY);
    reload(&mut server, "");
    assert_eq!(wings(&server, alex), GROUNDED);
    assert_says(reply(&mut server, alex, "fly"), "turned off");
}
