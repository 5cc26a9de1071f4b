//! What happens while the rules are still at work.

use super::*;
use crate::{assert_says, count};

/// Makes the rule for speed search a long text so many times, where `condition` holds. That takes time but few steps.
fn slow_down(server: &mut TestServer, condition: &str, searches: u32) {
    let delay = format!(
        "if ({condition}) for (let text = 'a'.repeat(1e6), n = 0; n < {searches}; n++) text.indexOf('ab');"
    );
    replace(server, SPEED, "  return", &format!("  {delay}\n  return"));
    drop_scenarios(server);
    assert_says(server.console("reload"), "Reloaded");
}

/// Alex has clicked one of two Hare Feet, and the rules have yet to answer.
fn waiting(searches: u32) -> (TestServer, TestPlayer) {
    let (mut server, alex) = adventurer(&["hare-foot 2"]);
    slow_down(&mut server, "element.var(self, 'mod_speed')", searches);
    server.command(alex, "character");
    server.ticks(20);
    server.wait_for_storage(false);
    server.click_with(alex, slot(&server, alex, "Hare Foot") as i16, 0, 0);
    (server, alex)
}

fn finish(server: &mut TestServer) {
    server.wait_for_storage(true);
    server.ticks(6);
}

#[test]
fn a_slow_rule_does_not_hold_the_tick_and_its_refusal_changes_nothing() {
    let (mut server, alex) = waiting(10_000);
    assert_says(server.console("list"), "Alex");
    assert_eq!(server.chat(alex), [""; 0]);
    finish(&mut server);
    assert_says(server.chat(alex).join("\n"), "rules/speed.ts is broken");
    assert_eq!((count(&server, alex, "rabbit_foot"), stats(&mut server, alex)), (2, PLAIN));
}

#[test]
fn a_second_click_waits_its_turn() {
    let (mut server, alex) = waiting(10);
    server.click(alex, slot(&server, alex, "Hare Foot") as i16);
    finish(&mut server);
    let chat = server.chat(alex);
    assert_eq!(chat.len(), 2, "{chat:?}");
    assert_says(&chat[0], "You put on the Hare Foot");
    assert_eq!((count(&server, alex, "rabbit_foot"), stats(&mut server, alex)), (1, [108, 0, 103]));
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_player_who_leaves_keeps_each_charm_once() {
    let (mut server, alex) = waiting(10);
    server.quit(alex);
    finish(&mut server);
    let alex = server.join("Alex");
    let worn = u32::from(stats(&mut server, alex) != PLAIN);
    assert_eq!((count(&server, alex, "rabbit_foot") + worn, server.audit()), (2, vec![]));
}

#[test]
fn after_a_reload_the_new_rules_decide() {
    let (mut server, alex) = waiting(40);
    replace(&server, SPEED, "n < 40", "n < 0");
    replace(&server, SPEED, "return 100", "return 120");
    assert_says(server.console("reload"), "Reloaded");
    finish(&mut server);
    assert_eq!((count(&server, alex, "rabbit_foot"), stats(&mut server, alex)), (1, [128, 0, 103]));
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_reload_reaches_every_character_however_many_batches_it_takes() {
    let (mut server, alex) = adventurer(&[]);
    let [sam, kim] = ["Sam", "Kim"].map(|name| {
        let player = server.join(name);
        server.command(player, "character edit");
        server.click(player, SAVE);
        player
    });
    replace(&server, SPEED, "return 100", "return 120");
    slow_down(&mut server, "true", 20);
    server.ticks(4);
    assert_eq!([alex, sam, kim].map(|player| stats(&mut server, player)[0]), [120; 3]);
}

#[test]
fn the_scenarios_of_a_reload_do_not_hold_the_tick() {
    let (mut server, alex) = adventurer(&[]);
    server.console("op Alex");
    server.chat(alex);
    fs::remove_file(server.folder().join("config/charms/scenarios/rolled.json")).unwrap();
    replace(
        &server,
        SPEED,
        "  return",
        "  for (const text = 'a'.repeat(1e6); ; ) text.indexOf('ab');\n  return",
    );
    server.wait_for_storage(false);
    server.command(alex, "reload");
    assert_says(server.console("list"), "Alex");
    assert_eq!(server.chat(alex), [""; 0]);
    finish(&mut server);
    assert_says(server.chat(alex).join("\n"), "the rule took too long");
    assert_eq!(stats(&mut server, alex), PLAIN);
}
