//! Portals.

use super::*;
use crate::assert_says;

/// One block thick, across the way south from the spawn.
fn gate(rest: &str) -> String {
    format!("portals: {{ list: {{ gate: {{ from: '1, 68, 3', to: [-1, 65, 3], {rest} }} }} }}")
}

const SAYS: &str = "commands: ['console: say %player% came']";
const INSIDE: [f64; 3] = [0.5, 65.0, 3.5];

#[test]
fn a_portal_acts_once_for_each_entry_and_rests_in_between() {
    let (mut server, alex) = lobby(&gate(SAYS));
    server.step(alex, [0.5, 65.0, 2.99]);
    assert_eq!(server.chat(alex), [""; 0]);
    server.step(alex, INSIDE);
    assert_eq!(server.chat(alex), ["[Server] Alex came"]);

    for to in [SPAWN, INSIDE, SPAWN, INSIDE] {
        server.step(alex, to);
    }
    server.ticks(60);
    server.step(alex, [1.5, 65.0, 3.5]);
    server.step(alex, SPAWN);
    assert_eq!(server.chat(alex), [""; 0]);
    server.step(alex, INSIDE);
    assert_eq!(server.chat(alex), ["[Server] Alex came"]);
}

#[test]
fn a_step_through_a_portal_counts_unless_it_passes_by_or_is_refused() {
    let (mut server, alex) = lobby(&gate(SAYS));
    server.step(alex, [0.5, 65.0, 11.5]);
    assert_eq!(position(&mut server, alex), SPAWN);
    for to in [[5.5, 65.0, 4.5], [5.5, 69.0, 0.5], [0.5, 69.0, 0.5], [0.5, 69.0, 6.5]] {
        server.step_in_air(alex, to);
    }
    assert_eq!(server.chat(alex), [""; 0]);
    server.step_in_air(alex, [0.5, 66.0, 0.5]);
    assert_eq!(server.chat(alex), ["[Server] Alex came"]);
}

#[test]
fn joining_in_a_portal_or_being_sent_into_one_does_nothing() {
    let file = "portals: { list: {
        home: { from: '0 65 0', to: '0 65 0', teleport: '0, 65, -5, 90' },
        away: { from: '0 65 -5', to: '0 65 -5', teleport: SPAWN } } }";
    let (mut server, alex) = lobby(file);
    server.step(alex, [0.5, 65.0, 1.5]);
    assert_eq!(position(&mut server, alex), [0.5, 65.0, 1.5]);
    // A teleport does not rest.
    for _ in 0..2 {
        server.step(alex, SPAWN);
        server.ticks(2);
        assert_eq!((position(&mut server, alex), yaw(&mut server, alex)), ([0.5, 65.0, -4.5], 90.0));
        server.step(alex, [0.5, 65.0, -2.5]);
    }
    server.step(alex, [0.5, 65.0, -4.5]);
    assert_eq!((position(&mut server, alex), yaw(&mut server, alex)), (SPAWN, 0.0));
}

#[test]
fn a_portal_that_fails_or_is_closed_says_so_once_and_lets_the_player_walk_on() {
    for (rest, answer) in [
        ("actions: ['connect survival']", "not connected to other servers"),
        ("permission: hub.vip, teleport: spawn", "not open to you"),
    ] {
        let (mut server, alex) = lobby(&gate(&format!("sound: BLOCK_BELL_USE, {rest}")));
        for to in [INSIDE, SPAWN, INSIDE, [0.5, 65.0, 5.5]] {
            server.step(alex, to);
        }
        let chat = server.chat(alex);
        assert_eq!((chat.len(), position(&mut server, alex)), (1, [0.5, 65.0, 5.5]), "{chat:?}");
        assert_says(&chat[0], answer);
        assert_eq!(server.view(alex).sounds, [""; 0]);
    }
}

#[test]
fn a_reload_adds_and_removes_portals_and_names_what_is_wrong() {
    let (mut server, alex) = lobby("");
    reload(&mut server, &gate("teleport: spawn"));
    let many: Vec<_> = (0..201).map(|n| format!("p{n}: {{}}")).collect();
    for (file, problem) in [
        (gate("teleport: home"), "write x, y, z"),
        ("portals: { list: { a: { from: '1, 2', teleport: spawn } } }".to_owned(), "needs \"to\""),
        (format!("portals: {{ list: {{ {} }} }}", many.join(", ")), "200 is the most"),
    ] {
        assert_says(reload(&mut server, &file), problem);
    }
    server.step(alex, INSIDE);
    assert_eq!(position(&mut server, alex), SPAWN);

    assert_says(reload(&mut server, &gate("sound: BLOCK_BELL_USE")), "leads nowhere");
    reload(&mut server, &gate("teleport: spawn").replace("list:", "enabled: false, list:"));
    server.step(alex, INSIDE);
    assert_eq!(position(&mut server, alex), INSIDE);
}

#[test]
fn the_shipped_portal_answers_a_player_whom_a_pane_keeps_off_its_portal_blocks() {
    let mut server = keyfall_testkit::TestServer::furnished(keyfall::ShippedPlugins, &[]);
    let alex = server.join("Alex");
    let row =
        [18, 19].map(|z| keyfall_host::blocks::at(server.world(), [0, 65, z].into()).to_kind().to_str());
    assert_eq!(row, ["purple_stained_glass_pane", "nether_portal"]);
    for z in [5.5, 11.5, 17.5] {
        server.step(alex, [0.5, 65.0, z]);
    }
    server.chat(alex);
    server.step(alex, [0.5, 65.0, 18.1375]);
    assert_eq!(server.chat(alex), ["This hub is not connected to other servers."]);
}
