//! `reload`.

use crate::{CONFIG, EMOTES, ONLY_WAVE, assert_says, carried, server, server_with};

#[test]
fn a_reload_applies_configs_menus_messages_and_groups() {
    let mut server = server();
    let alex = server.join("Alex");
    server.write(CONFIG, "crate:\n  name: Gestures\n");
    server.write("menus/servers.yml", "title: Elsewhere\nsize: 9\n");
    server.write("messages/en/server.yml", "no-permission: Not you\n");
    server.write("config/permissions.yml", "groups:\n  default:\n    permissions: [-keyfall.command.list]\n");
    assert_eq!(server.console("emotesadmin reload"), "Reloaded every file, with 0 warnings.");

    server.command(alex, "emote crate");
    assert_eq!(server.window(alex).title, "Gestures");
    server.command(alex, "servers");
    assert_eq!(server.window(alex).title, "Elsewhere");
    server.command(alex, "list");
    assert_eq!(server.chat(alex).last().unwrap(), "Error: Not you");
}

#[test]
fn a_stray_quote_in_one_file_is_named_and_no_file_is_applied() {
    let mut server = server();
    let alex = server.join("Alex");
    server.write(CONFIG, "crate:\n  name: Gestures\n");
    server.write("messages/es/server.yml", "chat: 'ok'\nsay: 'it's'\n");
    let reply = server.console("reload");
    assert_says(&reply, "Error: Nothing was reloaded");
    assert_says(&reply, "\nmessages/es/server.yml:2:");
    server.command(alex, "emote crate");
    assert_ne!(server.window(alex).title, "Gestures");
}

#[test]
fn a_spin_keeps_its_prize_and_its_window_when_the_prize_leaves_the_catalogue() {
    let mut server = server_with(&[ONLY_WAVE]);
    let alex = server.join("Alex");
    server.command(alex, "emote crate 1");
    server.write(EMOTES, "emotes:\n  bow: { name: Bow }\n");
    server.console("reload");
    assert!(server.view(alex).window.is_some());
    server.ticks(200);
    assert_says(server.chat(alex).join("\n"), "Wave");
    assert_eq!(server.account("Alex").unlocked("emotes"), ["wave"]);
}

#[test]
fn an_open_menu_closes_and_a_late_click_on_it_takes_nothing() {
    let mut server = server();
    let alex = server.join("Alex");
    server.command(alex, "emote crate");
    server.console("reload");
    assert!(server.view(alex).window.is_none());
    server.click(alex, 10);
    assert_eq!((carried(&server, alex), server.account("Alex").keys("emotes")), (vec![], 1));
}

#[test]
fn a_setting_that_needs_a_restart_says_so_each_time_and_the_rest_applies() {
    let mut server = server();
    server.write("config/server.yml", "max-players: 7\nserver-id: other\n");
    for _ in 0..2 {
        assert_says(
            server.console("reload"),
            "server.yml:2:12: warning: the change to server-id takes effect at",
        );
    }
    assert_says(server.console("list"), "max of 7");
}
