//! What a vote earns. `tests/votes.test.js` covers the socket.

use keyfall::ShippedPlugins;
use keyfall_testkit::TestServer;

use crate::{assert_says, count, server, server_with};

fn rewarding(rewards: &str) -> TestServer {
    server_with(&[("config/server.yml", &format!("votifier:\n  enabled: true\n  rewards:\n    {rewards}"))])
}

#[test]
fn a_vote_in_lower_case_reaches_the_account_and_thanks_the_player() {
    let mut server = server();
    let alex = server.join("AlexB");
    assert_says(server.console("vote test alexb Top Sites"), "Rewarded the vote of AlexB from top_sites");
    assert_eq!(server.account("AlexB").keys("emotes"), 2);
    assert_says(server.chat(alex).join("\n"), "Thank you for voting");
    assert_says(server.console("history AlexB"), "top_sites");
}

#[test]
fn an_offline_vote_is_paid_once_through_repeats_reloads_and_a_restart() {
    let mut server = server();
    assert_says(server.console("vote test Alex"), "held for their first login");
    for _ in 0..3 {
        server.console("reload");
        assert_says(server.console("vote test ALEX"), "Ignored a repeated vote");
    }
    let mut server = server.restart(ShippedPlugins);
    server.join("Alex");
    assert_says(server.console("vote test Alex"), "Ignored a repeated vote");
    assert_eq!(server.account("Alex").keys("emotes"), 2);
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_bedrock_player_gets_the_vote_that_lost_its_dot() {
    let mut server = server();
    let alex = server.join(".Alex");
    server.console("vote test Alex one");
    server.quit(alex);
    server.console("vote test Alex two");
    assert_eq!(server.account(".Alex").keys("emotes"), 3);
}

#[test]
fn a_site_has_its_own_rewards_and_the_others_have_the_default() {
    let mut server = rewarding(
        "Big.List: ['keys give %player% armortrims 3', 'give %player% diamond 2', 'rank add %player% vip 1h']",
    );
    assert_eq!(server.warnings(), [""; 0]);
    let alex = server.join("Alex");
    server.console("vote test Alex big.list");
    server.console("vote test Alex small.list");
    server.ticks(4);
    let account = server.account("Alex");
    assert_eq!((account.keys("armortrims"), account.keys("emotes")), (3, 2));
    assert_eq!(count(&server, alex, "diamond"), 2);
    assert_says(server.console("perm info Alex"), "Group vip, until");
}

#[test]
fn another_command_waits_for_the_voter_and_runs_once() {
    let mut server = rewarding("default: ['say %player% voted on %site%']");
    let sam = server.join("Sam");
    server.console("vote test alex x %player% ref:1");
    assert_says(server.console("deliveries list"), "say %player% voted on x__player__ref_1");
    for _ in 0..2 {
        let alex = server.join("Alex");
        server.quit(alex);
    }
    let said: Vec<_> = server.chat(sam).into_iter().filter(|line| line.contains("voted")).collect();
    assert_eq!(said, ["[Server] Alex voted on x__player__ref_1"]);
    assert_says(server.console("deliveries list"), "No deliveries");
}

#[test]
fn a_reward_that_cannot_run_is_an_error_while_votes_are_taken() {
    let mut server = server();
    server.write("config/server.yml", "votifier:\n  rewards:\n    default: ['rank add %player% voter']");
    assert_says(server.console("reload"), "config/server.yml:3:15: warning: this command cannot run");

    let mut server = rewarding("default: []");
    server.write(
        "config/server.yml",
        "votifier:\n  enabled: true\n  rewards: {default: ['rank add %player% voter']}",
    );
    let reply = server.console("reload");
    assert!(reply.starts_with("Error: ") && reply.contains("no group \"voter\""), "{reply}");
}

#[test]
fn a_reward_that_is_refused_when_it_runs_is_kept_for_a_retry() {
    let mut server = rewarding("default: ['keys take %player% armortrims 1', 'keys give %player% emotes 1']");
    server.join("Alex");
    server.console("vote test Alex");
    server.ticks(3);
    assert_eq!(server.account("Alex").keys("emotes"), 2);
    let listed = server.console("deliveries list");
    assert_says(&listed, "has only 0 keys");

    server.console("keys give Alex armortrims 3");
    server.console(&format!("deliveries retry {}", listed[1..].split(' ').next().unwrap()));
    server.ticks(3);
    assert_eq!(server.account("Alex").keys("armortrims"), 2);
}
