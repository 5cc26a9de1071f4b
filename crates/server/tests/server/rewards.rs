//! The daily reward, vote streaks and parties, keys for coins and leaderboards. `tests/rewards.test.js` covers Discord.

use rusqlite::Connection;

use super::cli::{folder, keyfall};
use super::reports::accounts::confirmed;
use super::shop::CONFIRM;
use super::trims::{SENTRY, name_at, seen};
use super::*;

const REWARDS: &str = "config/rewards.yml";
const SERVER: &str = "config/server.yml";
const DAY: i64 = 86_400_000;
const FIRST_DAY: i16 = 19;
const QUARTZ: i16 = 10;
/// Long enough for a vote to be counted and paid.
const SETTLE: u32 = 20;

fn heard(server: &mut TestServer, player: TestPlayer) -> String {
    server.ticks(3);
    server.chat(player).join("\n")
}

fn ask(server: &mut TestServer, player: TestPlayer, command: &str) -> String {
    server.chat(player);
    server.command(player, command);
    heard(server, player)
}

fn database(server: &TestServer) -> Connection {
    Connection::open(server.folder().join("data/keyfall.db")).unwrap()
}

/// Alex comes back after so many days, since every claim so far is moved into the past.
fn return_after(server: &mut TestServer, alex: TestPlayer, days: i64) -> TestPlayer {
    server.quit(alex);
    let (database, query) = (database(server), "SELECT value FROM records WHERE name = 'daily'");
    let stored: String = database.query_row(query, [], |row| row.get(0)).unwrap();
    let mut streak: serde_json::Value = serde_json::from_str(&stored).unwrap();
    for mark in streak["marks"].as_array_mut().unwrap() {
        mark["at"] = (mark["at"].as_i64().unwrap() - days * DAY).into();
    }
    database.execute("UPDATE records SET value = ?1 WHERE name = 'daily'", [streak.to_string()]).unwrap();
    server.join("Alex")
}

/// What `keyfall check` prints for these files, which it must refuse.
fn refusal(files: &[(&str, &str)]) -> String {
    let folder = folder(files);
    let run = keyfall(folder.path(), "check");
    assert_eq!(run.status, 1, "{}", run.out);
    run.out + &run.err
}

#[test]
fn a_new_player_wears_a_trim_within_a_minute_without_any_luck() {
    let mut server = server();
    let alex = server.join("Alex");
    assert_says(heard(&mut server, alex), "Your daily reward is ready");
    server.command(alex, "daily");
    server.click(alex, FIRST_DAY);
    assert_says(heard(&mut server, alex), "a welcome gift: 1,000 coins");
    server.close_window(alex);
    server.command(alex, "armortrim");
    for slot in [SENTRY, CONFIRM, SENTRY, QUARTZ, CONFIRM, QUARTZ] {
        server.ticks(10);
        server.click(alex, slot);
    }
    server.close_window(alex);
    server.ticks(5);
    assert_eq!(seen(&mut server, alex, alex)[1], "diamond_chestplate sentry/quartz");
    assert!(keyfall_host::clock::now(server.world()) < 60 * 20);
}

#[test]
fn a_day_pays_once_through_a_reload_a_restart_and_a_new_time_zone() {
    let mut server = server();
    let alex = server.join("Alex");
    assert_says(ask(&mut server, alex, "daily claim"), "Day 1: you get 100 coins, 1 Trim Crate key");
    for zone in ["Pacific/Kiritimati", "Pacific/Pago_Pago"] {
        server.write(SERVER, &format!("time-zone: {zone}"));
        server.console("reload");
        assert_says(ask(&mut server, alex, "daily claim"), "The next is ready in");
    }
    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    assert!(!heard(&mut server, alex).contains("is ready"));
    assert_says(ask(&mut server, alex, "daily claim"), "The next is ready in");
    assert_eq!((server.account("Alex").keys("armortrims"), server.audit()), (1, vec![]));
}

#[test]
fn a_week_pays_keys_of_every_crate_and_a_missed_day_starts_again() {
    let mut server = server();
    let mut alex = server.join("Alex");
    for day in 1..=8 {
        assert_says(ask(&mut server, alex, "daily claim"), &format!("Day {day}:"));
        alex = return_after(&mut server, alex, 1);
    }
    let keys = ["emotes", "armortrims", "charms", "vote"].map(|id| server.account("Alex").keys(id));
    assert_eq!(keys, [5, 5, 2, 2]);
    server.command(alex, "daily");
    let materials = [0, 1, 2].map(|day| server.window(alex).slots[19 + day].clone().unwrap().material);
    assert_eq!(materials, ["lime_dye", "ender_chest", "chest"]);

    alex = return_after(&mut server, alex, 1);
    let said = ask(&mut server, alex, "daily claim");
    assert!(said.contains("Day 1:") && !said.contains("welcome"), "{said}");
}

#[test]
fn a_player_without_keys_is_told_only_the_ways_that_exist() {
    let mut server = server();
    let alex = server.join("Alex");
    let said = ask(&mut server, alex, "crate vote 1");
    assert_says(&said, "Day 4 of /daily");
    assert!(!said.contains("/keys shop") && !said.contains("/vote"), "{said}");
    assert_says(ask(&mut server, alex, "armortrim crate 1"), "Buy one for 400 coins");
}

#[test]
fn keys_are_sold_for_exactly_their_price() {
    let mut server = server();
    let alex = server.join("Alex");
    server.console("eco set Alex 1799.99");
    assert_says(ask(&mut server, alex, "keys buy charms 3"), "That costs 1,800 coins, and you have 1,799.99");
    assert_says(ask(&mut server, alex, "keys buy Charms 2"), "You bought 2 Charm Crate keys for 1,200 coins");
    assert_says(ask(&mut server, alex, "keys buy vote"), "keys are for sale");
    server.command(alex, "keys shop");
    assert_eq!(name_at(&server, alex, 13), "Trim Crate key");
    server.click(alex, 13);
    assert_says(server.console("balance Alex"), "199.99 coins");
    let keys = ["charms", "armortrims"].map(|id| server.account("Alex").keys(id));
    assert_eq!((keys, server.audit()), ([2, 1], vec![]));
}

#[test]
fn a_key_that_always_pays_more_than_its_price_is_refused() {
    let files = [
        (REWARDS, "key-shop: { bank: { price: 99 } }"),
        ("config/crates/bank.yml", "rewards: { coins: { name: Coins, money: 100 } }"),
    ];
    assert_says(refusal(&files), "sold for 99 coins, which it turns into 100 coins at the least");
}

#[test]
fn the_keys_of_a_crate_that_cannot_be_opened_are_not_sold() {
    for setting in ["enabled: false", "ends: 2020-01-01", "starts: 2999-01-01", "cost: { money: 5 }"] {
        let shut = format!("crate: {{ {setting} }}\nrewards: {{ apple: {{ items: [APPLE] }} }}");
        let files = [(REWARDS, "key-shop: { shut: { price: 10 } }"), ("config/crates/shut.yml", &shut)];
        let mut server = server_with(&files);
        let alex = server.join("Alex");
        server.console("eco set Alex 10");
        assert_says(ask(&mut server, alex, "keys buy shut"), "keys are for sale");
        assert_eq!(server.account("Alex").keys("shut"), 0, "with {setting}");
    }
}

#[test]
fn a_slip_that_would_change_a_payout_is_an_error() {
    for (file, error) in [
        ("daily: { days: [{ keys: { emots: 1 } }] }", "no crate \"emots\""),
        ("daily: { days: [{ money: 5, kees: { emotes: 1 } }] }", "did you mean \"keys\""),
        ("daily: { days: [{ coins: 5, keys: { emotes: 1 } }] }", "coins"),
        ("daily: { days: [{ commands: ['lp user %player% x'] }] }", "this command cannot run"),
        ("votes: { party: { money: 5 } }", "this needs `goal`"),
        ("votes: { links: [{ url: 'javascript:x' }] }", "a link needs a url"),
        ("key-shop: { emotes: { icon: STONE } }", "say what one key costs"),
        ("discord: { faults: nowhere }", "has no \"nowhere\""),
    ] {
        assert_says(refusal(&[(REWARDS, file)]), error);
    }
}

#[test]
fn the_keys_of_a_crate_that_is_off_are_left_out_in_silence() {
    let mut server =
        server_with(&[(SERVER, "plugins: { armortrims: false }"), ("config/crates/README.txt", "")]);
    assert_eq!(server.warnings(), [""; 0]);
    let alex = server.join("Alex");
    assert_says(ask(&mut server, alex, "daily claim"), "you get 100 coins.");
    assert_eq!(server.account("Alex").keys("armortrims"), 0);
}

#[test]
fn vote_shows_the_links_and_the_party_or_says_that_there_are_none() {
    let mut server = server();
    let alex = server.join("Alex");
    assert_says(ask(&mut server, alex, "vote"), "no vote links yet");
    server.write(
        REWARDS,
        "votes: { links: [{ name: List, url: 'https://example.org/v' }], party: { goal: 9, money: 5 } }",
    );
    server.console("reload");
    server.console("vote test Sam");
    server.ticks(SETTLE);
    let said = ask(&mut server, alex, "vote");
    assert_says(&said, "List https://example.org/v");
    assert_says(&said, "Vote party: 1/9");
}

#[test]
fn votes_that_the_plugin_never_heard_of_pay_their_streak_and_their_party_once() {
    let rewards =
        "votes: { streaks: [{ every: 3, keys: { charms: 1 } }], party: { goal: 4, keys: { vote: 1 } } }";
    let mut server = server_with(&[(REWARDS, rewards)]);
    server.ticks(SETTLE);
    let two_gifts = "votifier: { rewards: { default: ['eco give %player% 1', 'eco give %player% 1 gems'] } }";
    server.write(SERVER, &format!("plugins: {{ rewards: false }}\n{two_gifts}"));
    let mut server = server.restart(ShippedPlugins);
    for (name, site, days_ago) in
        [("Alex", "a", 2), ("Alex", "b", 1), ("Alex", "c", 0), ("Sam", "a", 0), ("Kai", "a", 0)]
    {
        server.console(&format!("vote test {name} {site}"));
        database(&server)
            .execute("UPDATE ledger SET at = at - ?1 WHERE detail = ?2", (days_ago * DAY, site))
            .unwrap();
    }
    server.write(SERVER, "");
    for _ in 0..2 {
        server = server.restart(ShippedPlugins);
        let paid = ["Alex", "Sam", "Kai"].map(|name| {
            server.join(name);
            server.ticks(SETTLE);
            ["charms", "vote"].map(|id| server.account(name).keys(id))
        });
        assert_eq!(paid, [[1, 1], [0, 1], [0, 0]]);
    }
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn leaderboards_rank_by_period_and_are_kept_until_their_refresh() {
    let mut server = server_with(&[ONLY_WAVE, (REWARDS, "top: { refresh: 5s }")]);
    let [alex, sam] = ["Alex", "Sam"].map(|name| server.join(name));
    server.console("vote test Alex old");
    database(&server).execute("UPDATE ledger SET at = at - ?1 WHERE detail = 'old'", [40 * DAY]).unwrap();
    server.console("vote test Sam a");
    // The second is a duplicate that gives its key back.
    server.open(sam, "emotes", 2);
    assert_says(server.console("top openings month"), "1. Sam 1");
    assert_says(server.console("top collections"), "1. Sam 1");
    assert_says(server.console("top votes all"), "1. Alex 1\n2. Sam 1");
    assert!(!server.console("top votes week").contains("Alex"));

    server.console("vote test Sam b");
    server.command(alex, "top votes all");
    server.ticks(2);
    assert_eq!([13, 40].map(|slot| name_at(&server, alex, slot)), ["#1 Alex", "You are #1"]);
    server.ticks(100);
    assert_says(server.console("top votes all"), "1. Sam 2");
    server.click(alex, 2);
    server.ticks(2);
    assert_eq!(server.window(alex).title, "Openings all time");
}

#[test]
fn a_key_whose_duplicate_refunds_more_than_its_price_is_refused() {
    let files = [(CONFIG, "crate: { duplicate-refund: { money: 5000 } }")];
    assert_says(refusal(&files), "which it turns into 5000 coins at the least");
}

#[test]
fn a_transfer_pays_no_vote_bonus_again() {
    let mut server = server_with(&[(REWARDS, "votes: { party: { goal: 1, keys: { vote: 1 } } }")]);
    let players = ["Alex", "Bob"].map(|name| server.join(name));
    for vote in ["Alex a", "Bob a", "Bob b"] {
        server.console(&format!("vote test {vote}"));
        server.ticks(SETTLE);
    }
    players.into_iter().for_each(|player| server.quit(player));
    let before = server.account("Alex").keys("vote") + server.account("Bob").keys("vote");
    confirmed(&mut server, "account transfer Alex Bob replace-records");
    server.join("Bob");
    server.ticks(SETTLE);
    assert_eq!((before, server.account("Bob").keys("vote")), (3, 3));
}
