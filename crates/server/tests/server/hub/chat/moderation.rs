//! Mutes, the filter, and the pace of chat.

use keyfall::ShippedPlugins;
use keyfall_host::storage;
use keyfall_store::Transaction;

use super::{say, with_players};
use crate::reports::accounts::confirmed;
use crate::{assert_says, reply};

#[test]
fn a_mute_stops_every_way_to_speak_and_outlives_a_restart() {
    let (mut server, [alex, sam]) = with_players("chat: { block-repeats: 0 }", ["Alex", "Sam"]);
    server.console("op Alex");
    assert_eq!(server.console("mute alex 2h too <red>loud"), "Muted Alex for 2h.");
    assert_says(say(&mut server, alex, "hi"), ". too <red>loud");
    for command in ["msg Sam hi", "say hi", "broadcast hi"] {
        assert_says(reply(&mut server, alex, command), "You are muted for ");
    }
    assert_eq!(server.chat(sam), [""; 0]);

    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    assert_says(say(&mut server, alex, "hi"), "You are muted");
    assert_eq!(server.console("unmute Alex"), "Alex is no longer muted.");
    assert_eq!(say(&mut server, alex, "hi"), "Alex: hi");
    assert_eq!(server.console("unmute Alex"), "Alex was not muted.");
    let history = server.console("history Alex");
    assert_says(&history, "muted (console) 2h too <red>loud");
    assert_says(&history, "unmuted (console)");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_player_who_is_away_is_muted_by_uuid_until_the_time_is_over() {
    let (mut server, [alex]) = with_players("", ["Alex"]);
    let entity = server.entity(alex);
    let uuid = keyfall_host::players::Player::get(server.world(), entity).unwrap().account().uuid;
    server.quit(alex);
    assert_eq!(server.console(&format!("mute {uuid} spam and more")), "Muted Alex for good.");
    let alex = server.join("Alex");
    assert_eq!(say(&mut server, alex, "hi"), "You are muted. spam and more");

    let ended = Transaction::new("lobby", "mute", uuid).put("mute", "1000 spam");
    storage::submit(server.world(), ended, |_, _| {});
    server.tick();
    assert_eq!(say(&mut server, alex, "hi"), "Alex: hi");
}

#[test]
fn a_mute_that_cannot_be_meant_is_refused() {
    let (mut server, [moderator, _, alex]) = with_players("", ["Mod", "Owner", "Alex"]);
    for line in ["op Owner", "perm add Mod keyfall.command.mute", "perm add Mod keyfall.command.unmute"] {
        server.console(line);
    }
    let long = format!("mute Alex 1h {}", "a".repeat(101));
    for (command, refusal) in [
        ("mute Nobody", "has never joined"),
        ("mute Alex 10 spam", "is not a time"),
        ("mute Owner", "ranks above you"),
        ("unmute Mod", "yourself"),
        (&long, "100 characters at most"),
    ] {
        server.command(moderator, command);
        server.ticks(3);
        assert_says(server.chat(moderator).join("\n"), refusal);
    }
    assert_says(reply(&mut server, alex, "mute Mod"), "do not have permission");
    assert_eq!(say(&mut server, alex, "hi"), "Alex: hi");
}

#[test]
fn the_filter_and_repeat_blocking_cover_private_messages_and_spare_the_staff() {
    let lobby =
        "chat: { block-repeats: 5s }\nchat-filter: { words: [toast], allowed-domains: [example.com] }";
    let (mut server, [alex, sam]) = with_players(lobby, ["Alex", "Sam"]);
    assert_says(say(&mut server, alex, "T0AST!"), "a word that is not allowed");
    assert_says(reply(&mut server, alex, "msg Sam join other.net"), "links to that address");
    say(&mut server, alex, "see example.com");
    assert_says(say(&mut server, alex, "SEE example.com!!"), "just said that");
    assert_eq!(server.chat(sam), ["Alex: see example.com"]);
    server.ticks(100);
    assert_eq!(say(&mut server, alex, "see example.com"), "Alex: see example.com");

    server.console("perm add Alex keyfall.chat.bypass");
    for _ in 0..2 {
        assert_eq!(say(&mut server, alex, "toast at other.net"), "Alex: toast at other.net");
    }
}

#[test]
fn moderators_slow_lock_and_clear_the_chat() {
    let (mut server, [staff, alex]) = with_players("chat: { slow-mode: 0 }", ["Staff", "Alex"]);
    server.console("op Staff");
    assert_says(reply(&mut server, staff, "chat slow 3s"), "one line every 3s");
    assert_eq!(say(&mut server, alex, "one"), "Alex: one");
    assert_says(say(&mut server, alex, "two"), "Wait 3s");
    server.ticks(60);
    assert_eq!(say(&mut server, alex, "two"), "Alex: two");
    assert_says(server.console("chat slow soon"), "is not a time");
    server.console("chat slow off");

    server.console("chat lock");
    assert_says(say(&mut server, alex, "three"), "Chat is locked");
    assert_says(reply(&mut server, alex, "msg Staff help"), "[You » Staff] help");
    assert_eq!(say(&mut server, staff, "calm down"), "Staff: calm down");
    server.console("chat unlock");
    assert_eq!(say(&mut server, alex, "three"), "Alex: three");

    server.chat(staff);
    assert_eq!(reply(&mut server, staff, "chat clear"), "Staff cleared the chat.");
    assert_eq!(server.chat(alex), [&" \n".repeat(100), "Staff cleared the chat."]);
}

#[test]
fn a_slow_mode_that_the_file_has_replaced_does_not_come_back() {
    let (mut server, [alex]) = with_players("chat: { slow-mode: 0 }", ["Alex"]);
    server.console("chat slow 30s");
    for pause in ["5s", "0"] {
        server.write(super::LOBBY, &format!("chat: {{ slow-mode: {pause} }}"));
        server.console("reload");
    }
    for line in ["one", "two"] {
        assert_eq!(say(&mut server, alex, line), format!("Alex: {line}"));
    }
}

#[test]
fn a_mute_moves_with_its_account_and_is_erased_with_it() {
    let (mut server, [_, sam]) = with_players("", ["Alex", "Sam"]);
    server.console("mute Alex spam");
    confirmed(&mut server, "account transfer Alex Sam");
    server.ticks(20);
    assert_eq!(say(&mut server, sam, "hi"), "You are muted. spam");

    confirmed(&mut server, "account erase Sam");
    server.ticks(20);
    let sam = server.join("Sam");
    assert_eq!(say(&mut server, sam, "hi"), "Sam: hi");
}
