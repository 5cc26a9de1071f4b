//! Balances, and the commands that move them.

use serde_json::{Value, json};

use super::cli::{folder, keyfall};
use super::*;

const ECONOMY: &str = "config/economy.yml";

#[test]
fn amounts_are_exact_and_each_currency_is_apart() {
    let mut server = server();
    let alex = server.join("Alex");
    for line in ["give Alex 0.10", "give alex 0.2", "give Alex 1.5k", "give Alex 3 GEMS", "take Alex 2 gems"]
    {
        assert_says(server.console(&format!("eco {line}")), "now has");
    }
    assert_says(server.chat(alex).concat(), "You received 1,500 coins.");
    server.command(alex, "balance");
    assert_says(server.chat(alex).concat(), "You have 1,500.30 coins, 1 gem.");

    let account: Value = serde_json::from_str(&keyfall(server.folder(), "account Alex --json").out).unwrap();
    assert_eq!(account["balances"], json!({ "coins": "1500.30", "gems": "1" }));
    assert_says(keyfall(server.folder(), "history Alex").out, "-2 gems");
    assert_says(server.console("eco set Alex 0"), "Alex now has 0 coins.");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_bad_amount_or_currency_changes_nothing_and_says_why() {
    let mut server = server();
    server.join("Alex");
    server.console("eco give Alex 10");
    for amount in ["0", "-5", "1,5", "0.001", "NaN", "1e3", "99999999999999999999"] {
        assert_says(server.console(&format!("eco give Alex {amount}")), "is not an amount from 0.01 to");
    }
    assert_says(
        server.console("eco give Alex 5 gem"),
        "Error: There is no currency \"gem\". Did you mean \"gems\"?",
    );
    assert_says(server.console("eco give Alex 5 doubloons"), "The currencies are: coins, gems.");
    assert_says(server.console("eco take Alex 10.01"), "Error: Alex has only 10 coins");
    assert_says(server.console("eco give Alex 1t"), "cannot hold that much more");
    assert_says(server.console("eco take Nobody 1"), "Error: Nobody has never joined");
    assert_says(server.console("balance Alex"), "Alex has 10 coins, 0 gems.");
}

#[test]
fn a_ref_pays_once_and_a_gift_waits_for_a_first_login() {
    let mut server = server();
    assert_says(server.console("eco give Sam 25 ref:order-1"), "Held for their first login: 25 coins");
    assert_says(server.console("eco give Sam 25 coins ref:order-1"), "applied before");
    assert_says(server.console("eco give Sam 25 gems ref:order-1"), "Error: That ref was used");
    server.join("Sam");
    assert_says(server.console("balance Sam"), "25 coins, 0 gems");
}

#[test]
fn a_player_sees_their_own_money_and_moves_none() {
    let mut server = server();
    let [alex, _] = ["Alex", "Sam"].map(|name| server.join(name));
    for line in ["eco give Alex 5", "balance Sam"] {
        server.command(alex, line);
        assert_says(server.chat(alex).concat(), "Error: You do not have permission");
    }
}

#[test]
fn an_owner_names_their_own_currencies_and_coins_remain() {
    let mut server = server_with(&[(ECONOMY, "currencies:\n  Tokens: { format: '$%amount%' }\n  stars:\n")]);
    server.join("Alex");
    server.console("eco give Alex 2 tokens");
    assert_says(server.console("balance Alex"), "0 coins, $2, 0 stars");

    let check = keyfall(folder(&[(ECONOMY, "currencies:\n  gems: { format: Gems }")]).path(), "check");
    assert_says(check.err, "config/economy.yml:2:19: error: this would hide every price");
}

#[test]
fn a_vote_pays_money_and_trim_items() {
    let rewards = "votifier:\n  enabled: true\n  rewards:\n    default: ['eco give %player% 2 gems', 'armortrimsadmin remover %player%']";
    let mut server = server_with(&[("config/server.yml", rewards)]);
    server.join("Alex");
    server.console("vote test Alex");
    assert_says(server.console("balance Alex"), "0 coins, 2 gems");
    let history = server.console("history Alex");
    let voted = history.lines().find(|line| line.contains("voted") && line.contains("+2 gems"));
    assert_says(voted.expect(&history), "1 blade_pottery_sherd");
}
