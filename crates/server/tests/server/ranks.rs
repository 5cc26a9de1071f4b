//! Groups, nodes, bans and the whitelist.

use keyfall::ShippedPlugins;
use keyfall_host::players::Player;
use keyfall_testkit::{TestPlayer, TestServer};

use crate::{EMOTES, assert_says, server, server_with};

fn owned(server: &mut TestServer, player: TestPlayer) -> String {
    server.command(player, "emote crate");
    server.window(player).slots[4].as_ref().unwrap().lore.join("\n")
}

fn refusal(server: &mut TestServer, name: &str) -> String {
    let player = server.join(name);
    server.view(player).kicked.clone().unwrap()
}

fn is_online(server: &mut TestServer, name: &str) -> bool {
    Player::named(server.world(), name).is_some()
}

#[test]
fn a_rank_lends_a_tier_and_an_unlock_outlives_it() {
    let legends = "emotes:\n  one: { tier: legendary }\n  two: { tier: legendary }\n  three: { tier: rare }";
    let mut server = server_with(&[(EMOTES, legends)]);
    let alex = server.join("Alex");
    assert_says(server.console("rank add Alex VIP 30d"), "Alex has vip until");
    assert_says(owned(&mut server, alex), "2/3");
    server.console("emotesadmin unlocks grant Alex one");
    server.console("rank remove Alex vip");
    assert_says(owned(&mut server, alex), "1/3");
}

#[test]
fn a_group_opens_commands_and_a_players_own_rule_closes_one() {
    let mut server = server();
    server.console("rank add Alex admin");
    let alex = server.join("Alex");
    server.command(alex, "banlist");
    assert_says(server.chat(alex).join("\n"), "No bans");
    assert_says(server.console("perm check Alex keyfall.command.ban"), "of the group moderator");

    server.console("perm add Alex -keyfall.command.*");
    server.command(alex, "banlist");
    assert_says(server.chat(alex).join("\n"), "do not have permission");
    assert_says(server.console("perm check Alex keyfall.command.list"), "their own rule -keyfall.command.*");
}

#[test]
fn a_rank_with_a_ref_is_sold_once_and_can_be_revoked() {
    let mut server = server();
    server.join("Alex");
    server.console("rank add Alex vip 30d ref:order-1");
    let sold = server.console("perm info Alex");
    assert_says(server.console("rank add Alex vip 30d ref:order-1"), "applied before");
    assert_eq!(server.console("perm info Alex"), sold);
    server.console("revoke order-1");
    assert_says(server.console("perm check Alex exyliaemotes.tier.legendary"), "does not hold");
}

#[test]
fn bad_arguments_are_refused_by_name() {
    let mut server = server();
    assert_says(server.console("rank add Alex vpi"), "Error: config/permissions.yml has no group \"vpi\"");
    assert_says(server.console("rank add Alex vip 30"), "Error: \"30\" is not a time");
    assert_says(server.console("perm add Alex a.*.b"), "Error: \"a.*.b\" is not a permission");
}

#[test]
fn a_ban_kicks_lasts_through_a_restart_and_ends_with_a_pardon() {
    let mut server = server();
    server.join("Alex");
    server.console("ban alex Stole a <red>chair");
    server.ticks(2);
    assert!(!is_online(&mut server, "Alex"));
    assert_says(server.console("banlist"), "Alex, for good Stole a <red>chair");

    let mut server = server.restart(ShippedPlugins);
    assert_says(refusal(&mut server, "Alex"), "Stole a <red>chair");
    server.console("pardon Alex");
    server.join("Alex");
    assert!(is_online(&mut server, "Alex"));
}

#[test]
fn the_whitelist_lets_in_those_on_it_and_operators_and_gives_others_nothing() {
    let mut server = server();
    for line in ["whitelist on", "whitelist add alex", "op Sam"] {
        server.console(line);
    }
    assert_says(refusal(&mut server, "Eve"), "not on the whitelist");
    assert_says(server.console("keys check Eve"), "never joined");
    for name in ["Alex", "Sam"] {
        server.join(name);
        assert!(is_online(&mut server, name));
    }
    assert_says(server.console("whitelist list"), "Alex");
}
