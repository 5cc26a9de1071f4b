//! Who may ban or kick whom, and whom a ban follows.

use crate::{assert_says, server};

#[test]
fn nobody_bans_or_kicks_someone_who_outranks_them() {
    let mut server = server();
    let moderator = server.join("Mod");
    for name in ["Owner", "Admin", "Peer", "Vip"] {
        server.join(name);
    }
    let away = server.join("Away");
    server.quit(away);
    for line in
        ["rank add Mod moderator", "rank add Peer moderator", "rank add Admin admin", "rank add Vip vip"]
    {
        server.console(line);
    }
    for name in ["Owner", "Away", "Future"] {
        server.console(&format!("op {name}"));
    }

    let mut try_to = |line: &str| {
        server.chat(moderator);
        server.command(moderator, line);
        server.ticks(8);
        server.chat(moderator).join("\n")
    };
    for line in ["ban Owner", "kick Owner", "tempban Admin 1h", "kick Admin", "ban Away", "ban Future"] {
        assert_says(try_to(line), "ranks above you");
    }
    assert_says(try_to("ban Vip"), "Banned Vip");
    assert_says(try_to("kick Peer"), "Kicked Peer");
    assert_says(server.console("list"), "Admin, Mod, Owner");
    assert_says(server.console("ban Owner"), "Banned Owner");
}
