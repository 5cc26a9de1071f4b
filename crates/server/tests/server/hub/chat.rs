//! Chat's looks, and what the server says by itself.

mod moderation;

use keyfall::ShippedPlugins;
use keyfall_host::placeholders;
use keyfall_host::players::Player;
use keyfall_testkit::{TestPlayer, TestServer};

use crate::{assert_says, reply, server_with};

const LOBBY: &str = "config/lobby.yml";
const LOOKS: &str = "
ranks:
  groups:
    boss: { prefix: '[Boss]', operators: true }
    Moderator: { name: Moderator, prefix: '&a[Mod] ', color: green }
    vip: { prefix: '&6[VIP]' }
    default: { name: Member }
chat: { format: '%rank_prefix%%rank_color%%player% > %message%' }
";
const MARKUP: &str = "%online% <red>a &cb {primary}c %rank% <nl>";

/// A server with this `lobby.yml`, and players who have read all that they were sent.
fn with_players<const N: usize>(lobby: &str, names: [&str; N]) -> (TestServer, [TestPlayer; N]) {
    let mut server = server_with(&[(LOBBY, lobby)]);
    let players = names.map(|name| server.join(name));
    server.ticks(2);
    players.iter().for_each(|&player| drop(server.chat(player)));
    (server, players)
}

/// Types a line of chat, and returns what the player then reads.
fn say(server: &mut TestServer, player: TestPlayer, line: &str) -> String {
    server.chat(player);
    server.say(player, line);
    server.tick();
    server.chat(player).join("\n")
}

fn placeholder(server: &mut TestServer, player: TestPlayer, name: &str) -> String {
    let entity = server.entity(player);
    placeholders::value(Player::get(server.world(), entity).unwrap(), name).unwrap().to_string()
}

#[test]
fn the_first_rank_that_a_player_is_in_or_inherits_counts() {
    let (mut server, [alex]) = with_players(LOOKS, ["Alex"]);
    assert_eq!(say(&mut server, alex, "hi"), "Alex > hi");
    assert_eq!(placeholder(&mut server, alex, "rank"), "Member");
    server.console("rank add Alex vip");
    assert_eq!(say(&mut server, alex, "hi"), "[VIP] Alex > hi");
    server.console("rank add Alex admin");
    assert_eq!(say(&mut server, alex, "hi"), "[Mod] Alex > hi");
    assert_eq!(placeholder(&mut server, alex, "rank_color"), "#55ff55");
    server.console("op Alex");
    assert_eq!(say(&mut server, alex, "hi"), "[Boss] Alex > hi");

    server.write(LOBBY, "");
    server.console("reload");
    assert_eq!(say(&mut server, alex, "hi"), "Alex: hi");
    assert_eq!(placeholder(&mut server, alex, "rank_prefix"), "");
}

#[test]
fn an_owners_own_chat_message_stays_and_can_show_the_rank() {
    let own = ("messages/en/server.yml", "chat: '(%rank%) %player% says %message%'");
    let mut server = server_with(&[(LOBBY, LOOKS), own]);
    let alex = server.join("Alex");
    server.console("rank add Alex moderator");
    assert_eq!(say(&mut server, alex, MARKUP), format!("(Moderator) Alex says {MARKUP}"));
}

#[test]
fn what_a_player_types_stays_text() {
    let (mut server, [alex, sam]) = with_players(LOOKS, ["Alex", "Sam"]);
    assert_eq!(say(&mut server, alex, MARKUP), format!("Alex > {MARKUP}"));
    server.chat(sam);
    assert_eq!(reply(&mut server, alex, &format!("msg Sam {MARKUP}")), format!("[You » Sam] {MARKUP}"));
    assert_eq!(server.chat(sam), [format!("[Alex » you] {MARKUP}")]);
}

#[test]
fn a_private_message_reaches_one_player_who_can_reply() {
    let (mut server, [alex, sam, kim]) = with_players(LOOKS, ["Alex", "Sam", "Kim"]);
    assert_says(reply(&mut server, sam, "r hello?"), "nobody to reply to");
    reply(&mut server, alex, "w sam psst");
    assert_eq!(reply(&mut server, sam, "r what"), "[Alex » you] psst\n[You » Alex] what");
    assert_eq!(server.chat(alex), ["[Sam » you] what"]);
    assert_eq!(server.chat(kim), [""; 0]);
    server.quit(alex);
    assert_says(reply(&mut server, sam, "r gone?"), "Alex is not online");

    server.write(LOBBY, "chat: { private-messages: false }");
    server.console("reload");
    assert_says(reply(&mut server, sam, "tell Kim hi"), "turned off");
}

#[test]
fn a_broadcast_has_colours_but_the_values_in_it_do_not() {
    let votes = "votifier: { rewards: { default: ['broadcast &6<%player%> voted on {%site%}'] } }";
    let menu = "title: T\nsize: 9\nitems: { a: { slot: 0, material: STONE, commands: ['console: bc &a<%player%> &%player%'] } }";
    let mut server = server_with(&[("config/server.yml", votes), ("menus/servers.yml", menu)]);
    let red = server.join("red");
    server.console("broadcast &cBig <bold>sale</bold> {primary}today");
    assert_eq!(server.chat(red).last().unwrap(), "Big sale today");

    server.console("vote test red primary");
    server.ticks(5);
    assert_says(server.chat(red).join("\n"), "<red> voted on {primary}");
    server.command(red, "servers");
    server.click(red, 0);
    server.tick();
    assert_eq!(server.chat(red), ["<red> &red"]);
    assert_says(server.console(&format!("broadcast {}", "a".repeat(1025))), "1024 characters at most");
}

#[test]
fn joins_and_quits_are_told_up_to_a_rate_and_a_crowd() {
    let lobby =
        "join-messages: { join: '+%player%', first-join: 'new %player%', quit: '-%player%', max-online: 2 }";
    let (mut server, [alex]) = with_players(lobby, ["Alex"]);
    for _ in 0..10 {
        let sam = server.join("Sam");
        server.quit(sam);
        server.tick();
    }
    let told = server.chat(alex);
    assert_eq!(told[..4], ["new Sam", "-Sam", "+Sam", "-Sam"]);
    assert_eq!(told.len(), 9, "Alex's own was the first of ten");

    server.ticks(200);
    server.join("Sam");
    server.join("Third");
    server.tick();
    assert_eq!(server.chat(alex), ["+Sam"]);
}

#[test]
fn announcements_take_turns_in_each_readers_language() {
    let lobby = "announcements: { every: 2s, messages: ['Hello %player%', 'Second'] }";
    let spanish = ("messages/es/menus.yml", "'Hello %player%': 'Hola %player%'");
    let mut server = server_with(&[(LOBBY, lobby), spanish]);
    let (alex, ana) = (server.join("Alex"), server.join_speaking("Ana", "es_mx"));
    server.ticks(10);
    server.chat(alex);
    server.chat(ana);
    server.ticks(115);
    assert_eq!(server.chat(alex), ["Hello Alex", "Second", "Hello Alex"]);
    assert_eq!(server.chat(ana), ["Hola Ana", "Second", "Hola Ana"]);

    server.write(LOBBY, &lobby.replace("every", "enabled: false, every"));
    server.console("reload");
    server.ticks(100);
    assert_eq!(server.chat(alex), [""; 0]);
}

#[test]
fn the_shipped_file_shows_ranks_and_loads_cleanly() {
    let mut server = TestServer::furnished(ShippedPlugins, &[]);
    assert_eq!(server.warnings(), [""; 0]);
    let alex = server.join("Alex");
    server.console("rank add Alex vip");
    assert_eq!(say(&mut server, alex, "hi"), "[VIP] Alex: hi");
}

#[test]
fn a_slip_in_the_file_is_named() {
    let mut server = server_with(&[]);
    for (lobby, problem) in [
        ("ranks: { groups: { moderater: { name: M } } }", "has no group \"moderater\""),
        ("ranks: { groups: { vip: { prefix: 'a<nl>b' } } }", "a prefix is one line"),
        ("chat: { format: '%player%' }", "needs %message%"),
        ("chat: { slow-mode: 2d }", "a day at most"),
        ("chat-filter: { words: ['*'] }", "a filtered word has"),
        ("chat-filter: { allowed-domains: [a.com/b] }", "a domain alone"),
        ("announcements: { every: 0 }", "at least a second apart"),
    ] {
        server.write(LOBBY, lobby);
        assert_says(server.console("reload"), problem);
    }
}
