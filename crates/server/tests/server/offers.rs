//! Choices, rerolls, costs, and what the preview says of them.

use super::cli::{folder, keyfall};
use super::*;

const GEMS: &str = "ruby: { name: Ruby, items: [REDSTONE] }, jade: { name: Jade, items: [EMERALD] }";
const REROLL: i16 = 22;

#[test]
fn an_offer_waits_through_a_quit_a_restart_and_the_closing_of_its_crate() {
    let (mut server, alex) = at_box("choices: 3", GEMS, 1);
    server.open(alex, "box", 1);
    let names = |server: &TestServer, player| [11, 13, 15].map(|slot| text_at(server, player, slot));
    let offered = names(&server, alex);
    server.write(BOX, &format!("crate: {{ name: Box, enabled: false }}\nrewards: {{ {GEMS} }}"));

    let mut server = server.restart(ShippedPlugins);
    let alex = server.join("Alex");
    assert_says(reply(&mut server, alex, "crate box"), "You have yet to choose a prize of the Box");
    assert_eq!(names(&server, alex), offered);
    server.click(alex, 15);
    server.ticks(3);
    let kept = offered[2].lines().next().unwrap();
    assert_says(server.chat(alex).concat(), &format!("You won {kept}"));
    assert_eq!((carried(&server, alex).len(), server.account("Alex").keys("box")), (1, 0));
    assert_says(reply(&mut server, alex, "crate box"), "This crate is closed");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_reroll_costs_its_price_until_none_is_left() {
    let (mut server, alex) = at_box("rerolls: 1, reroll-price: 25", GEMS, 1);
    server.open(alex, "box", 1);
    assert_says(hologram(&server, alex, "Box"), "Click to choose your prize");
    assert_says(text_at(&server, alex, 22), "Price: 25 coins\nRerolls left: 1");
    server.click(alex, REROLL);
    assert_says(server.chat(alex).concat(), "You lack the money to draw again");
    server.console("eco give Alex 60");
    (0..2).for_each(|_| server.click(alex, REROLL));
    assert_says(server.console("balance Alex"), "35 coins");
    server.click(alex, 13);
    assert_says(server.chat(alex).concat(), "You won");
}

#[test]
fn the_preview_says_what_choices_do_and_how_many_are_left() {
    let rewards =
        "ruby: { name: Ruby, money: 1, limit: { server: 3, player: 2 } }, jade: { name: Jade, money: 1 }";
    let (mut server, alex) = at_box("choices: 2, rerolls: 1", rewards, 0);
    reply(&mut server, alex, "crate box odds");
    assert_says(
        text_at(&server, alex, 4),
        "2 prizes are drawn, each by these odds, and you keep one.\nYou have 1 reroll",
    );
    for part in ["3 left\n2 left for you", "Offered at least once: 93.75 %", "Chance: 50 %"] {
        assert_says(text_at(&server, alex, 10), part);
    }
}

#[test]
fn a_cost_is_shown_before_it_is_taken() {
    let (mut server, alex) = at_box("cost: { keys: 2, money: 50 }", GEMS, 5);
    assert_says(hologram(&server, alex, "Box"), "5 keys\nCosts 2 keys + 50 coins");
    assert_says(
        reply(&mut server, alex, "crate box 2"),
        "That costs 4 keys + 100 coins, and you lack the money",
    );
    server.console("eco give Alex 120");
    server.command(alex, "crate box");
    assert_says(text_at(&server, alex, 12), "Costs 4 keys + 100 coins");
    assert_says(text_at(&server, alex, 14), "You still need 1 key + 30 coins");
    server.click(alex, 12);
    assert_eq!(server.account("Alex").keys("box"), 1);
    assert_says(server.console("balance Alex"), "20 coins");
}

#[test]
fn a_duplicate_can_be_refunded_in_money() {
    let config =
        "crate: { start-keys: 2, spin-frames: 1, stagger-seconds: 0, duplicate-refund: { money: 40 } }";
    let mut server = server_with(&[ONLY_WAVE, (CONFIG, config)]);
    let alex = server.join("Alex");
    server.open(alex, "emotes", 2);
    server.ticks(20);
    assert_says(server.chat(alex).concat(), "You already have Wave: 40 coins back.");
    assert_says(text_at(&server, alex, 21), "Duplicate: 40 coins back");
    assert_says(server.console("balance Alex"), "40 coins");
    assert_eq!((server.account("Alex").keys("emotes"), server.audit().len()), (0, 0));
}

#[test]
fn a_slip_in_a_cost_or_a_season_is_an_error() {
    for (settings, problem) in [
        ("cost: 0", "has to cost something"),
        ("cost: { keys: 1, mony: 5 }", "did you mean"),
        ("cost: 65", "64"),
        ("cost: { money: 3 }", "an opening turns 3 coins into 5"),
        ("duplicate-refund: { keys: 1, money: 1 }", "so players can profit without end"),
        ("choices: 8", "7"),
        ("choises: 3", "did you mean"),
        ("ends: 06/01/2027", "write the year first"),
        ("starts: 2027-02-01, ends: 2027-01-06", "would end before it starts"),
        ("ends: 2027-01-06, leftover: { every: 2 }", "say what the keys become"),
        ("ends: 2027-01-06, leftover: { keys: { emots: 1 } }", "no crate \"emots\""),
        ("ends: 2027-01-06, leftover: { keys: { box: 2 } }", "could be exchanged back"),
    ] {
        let file = format!("crate: {{ {settings} }}\nrewards: {{ a: {{ money: 5 }} }}");
        let run = keyfall(folder(&[(BOX, &file)]).path(), "check");
        assert_eq!(run.status, 1, "{settings}");
        assert_says(run.err, problem);
    }
}

#[test]
fn a_crate_that_pays_for_itself_only_through_its_choices_is_warned_of() {
    let rewards = "low: { money: 1, weight: 19 }, high: { money: 1000 }";
    let with = |choices| at_box(&format!("cost: {{ money: 100 }}, choices: {choices}"), rewards, 0).0;
    assert_eq!(with(1).warnings(), [""; 0]);
    assert_says(with(3).warnings().concat(), "turns 100 coins into 143.48 on average");
}
