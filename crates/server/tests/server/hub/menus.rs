//! The owner's own menus, messages and commands.

use keyfall::ShippedPlugins;
use keyfall_testkit::TestServer;

use crate::{assert_says, reply, server, server_with};

const LOBBY: &str = "config/lobby.yml";
const RANKS: (&str, &str) = (
    "menus/info/Ranks.yml",
    "title: Ranks\nsize: 9\nitems:\n  a: { slot: 0, actions: [keyfall:message hi, keyfall:open rules] }",
);
const OWN: &str = "
commands:
  /Ranks: { aliases: [rangos], description: See the ranks, menu: info/ranks }
  staff: { permission: hub.staff, message: 'For %player%' }
messages:
  hi: ['Hello', '%player%']
";

#[test]
fn a_command_opens_the_owners_menu_whose_buttons_lead_on() {
    let mut server = server_with(&[(LOBBY, OWN), RANKS, ("menus/spare.yml", "size: 9")]);
    assert_eq!(server.warnings(), [""; 0]);
    let alex = server.join("Alex");
    assert_says(reply(&mut server, alex, "help ranks"), "See the ranks");
    server.command(alex, "rangos");
    assert_eq!(server.window(alex).title, "Ranks");
    server.click(alex, 0);
    assert_eq!(server.chat(alex), ["Hello\nAlex"]);
    assert_eq!(server.window(alex).title, "Rules");

    assert_says(reply(&mut server, alex, "staff"), "permission");
    server.console("perm add Alex hub.staff");
    server.chat(alex);
    assert_eq!(reply(&mut server, alex, "staff"), "For Alex");
}

#[test]
fn commands_come_and_go_at_a_reload_and_outlast_one_that_fails() {
    let mut server = server();
    let alex = server.join("Alex");
    server.chat(alex);
    server.write(LOBBY, "commands: { site: { message: Here } }");
    for _ in 0..2 {
        server.console("reload");
        assert_eq!(reply(&mut server, alex, "site"), "Here");
    }
    server.write(LOBBY, "commands: { site: {} }");
    assert_says(server.console("reload"), "this command does nothing");
    assert_eq!(reply(&mut server, alex, "site"), "Here");
    server.write(LOBBY, "commands: { enabled: false, site: { message: Here } }");
    server.console("reload");
    assert_says(reply(&mut server, alex, "site"), "There is no command");
}

#[test]
fn what_cannot_work_is_named_at_load() {
    let mut server = server_with(&[("menus/list.yml", "pagination: { slots: 1-3, item_template: STONE }")]);
    for (command, problem) in [
        ("Help: { message: x }", "/help is a built-in command"),
        ("a: { aliases: [crate], message: x }", "/crate is a built-in command"),
        ("a: { aliases: [A], message: x }", "/a is declared twice"),
        ("'a <b>': { message: x }", "one word"),
        ("a: { menu: rulez }", "no menu menus/rulez.yml; did you mean"),
        ("a: { menu: ../config/nothing }", "no menu"),
        ("a: { menu: preview }", "only that plugin can fill it"),
        ("a: { menu: list }", "only a plugin can fill"),
        ("a: { actions: [keyfall:open gone] }", "no menu menus/gone.yml"),
        ("a: { actions: [keyfall:message gone] }", "no message \"gone\""),
        ("a: { actions: [keyfall:message Hello there] }", "takes one name"),
    ] {
        server.write(LOBBY, &format!("commands: {{ {command} }}"));
        assert_says(server.console("reload"), problem);
    }
}

#[test]
fn the_rules_are_shipped_and_the_store_waits_for_its_address() {
    let mut server = TestServer::furnished(ShippedPlugins, &[]);
    assert_eq!(server.warnings(), [""; 0]);
    let ana = server.join_speaking("Ana", "es_es");
    assert_says(reply(&mut server, ana, "help rules"), "Lee las reglas");
    assert!(!reply(&mut server, ana, "store").contains("example"));
    server.command(ana, "rules");
    assert_eq!(server.window(ana).title, "Reglas");
}
