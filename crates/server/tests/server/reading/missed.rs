//! The notice of what was given while a player was away.

use keyfall::ShippedPlugins;
use keyfall_testkit::TestServer;

use super::heard;
use crate::charms::edit_database;
use crate::{assert_says, server};

const AWAY: &str = "While you were away";

/// What Alex reads during a short visit.
fn visit(server: &mut TestServer) -> String {
    let alex = server.join("Alex");
    let text = heard(server, alex);
    server.quit(alex);
    text
}

#[test]
fn keys_and_a_rank_that_were_bought_offline_are_told_once() {
    let mut server = server();
    assert!(!visit(&mut server).contains(AWAY));
    for line in ["keys give Alex emotes 2 ref:a", "keys give Alex emotes 3 ref:b", "rank add Alex vip 30d"] {
        server.console(line);
    }
    let text = visit(&mut server);
    [AWAY, "You received 5 keys", "the rank vip"].iter().for_each(|part| assert_says(&text, part));

    let text = visit(&mut server.restart(ShippedPlugins));
    assert!(!text.contains(AWAY) && !text.contains("received"), "{text}");
}

#[test]
fn what_came_while_online_or_was_taken_back_is_no_news() {
    let mut server = server();
    let alex = server.join("Alex");
    for line in ["keys give Alex emotes 2", "rank add Alex vip", "keys giveall emotes 4"] {
        server.console(line);
    }
    assert_says(heard(&mut server, alex), "You received 4 keys");
    server.quit(alex);
    for line in
        ["keys give Alex emotes 7 ref:c", "revoke c", "rank add Alex moderator", "rank remove Alex moderator"]
    {
        server.console(line);
    }
    let text = visit(&mut server);
    assert!(!text.contains(AWAY), "{text}");
}

#[test]
fn a_rank_that_waited_for_a_first_login_is_told_with_its_keys() {
    let mut server = server();
    server.console("rank add Alex vip 30d");
    server.console("keys give Alex emotes 2");
    let text = visit(&mut server);
    assert_says(&text, "the rank vip");
    assert_eq!(text.matches("You received 2 keys").count(), 1, "{text}");
    assert!(!visit(&mut server).contains(AWAY));
}

#[test]
fn an_account_of_an_earlier_release_is_told_only_what_came_since_its_last_login() {
    let mut server = server();
    visit(&mut server);
    server.console("keys give Alex emotes 2");
    edit_database(
        &server,
        "DELETE FROM settings WHERE name LIKE 'told:%'; UPDATE ledger SET at = at - 9000;
         UPDATE accounts SET last_login_at = (SELECT MAX(at) + 1 FROM ledger)",
    );
    server.console("keys give Alex emotes 3");
    assert_says(visit(&mut server), "You received 3 keys");
}
