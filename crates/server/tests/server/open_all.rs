//! Opening every key in one go.

use super::*;

const ORES: &str =
    "coal: { name: Coal, money: 1, weight: 9 }, gem: { name: Gem, money: 100, tier: legendary }";
const OPEN_ALL: i16 = 18;

fn coins(server: &mut TestServer) -> String {
    server.console("balance Alex")
}

#[test]
fn it_wins_what_opening_one_by_one_wins() {
    let settings =
        "test-seed: 5, pity: { tier: legendary, within: 7 }, milestones: [{ every: 50, reward: gem }]";
    let ((mut all, alex), (mut one_by_one, twin)) =
        (at_box(settings, ORES, 120), at_box(settings, ORES, 120));
    assert_says(
        reply(&mut all, alex, "crate box all"),
        "120 openings of the Box: 122 prizes and 0 duplicates.",
    );
    for _ in 0..120 {
        one_by_one.open(twin, "box", 1);
        one_by_one.close_window(twin);
        one_by_one.ticks(10);
    }
    assert_eq!((coins(&mut all), one_by_one.account("Alex").keys("box")), (coins(&mut one_by_one), 0));
    assert_eq!(all.audit(), [""; 0]);
}

#[test]
fn one_click_opens_key_items_too_and_shows_one_summary_with_the_rarest_first() {
    let (mut server, alex) = at_box("pity: { tier: legendary, within: 5 }", ORES, 990);
    server.console("keys item Alex box 10");
    server.command(alex, "crate box");
    server.click(alex, OPEN_ALL);
    server.ticks(12);
    assert_says(text_at(&server, alex, 4), "1000 openings");
    assert!(text_at(&server, alex, 10).starts_with("Gem") && text_at(&server, alex, 11).starts_with("Coal"));
    assert_eq!((server.account("Alex").keys("box"), carried(&server, alex).len()), (0, 0));
    assert!(!server.chat(alex).concat().contains("You won"));
}

#[test]
fn it_stops_when_the_collection_is_complete_and_everything_then_says_so() {
    let mut server = server_with(&[ONLY_WAVE]);
    let alex = server.join("Alex");
    server.console("keys set Alex emotes 9");
    assert_says(
        reply(&mut server, alex, "emote crate all"),
        "Nothing new is left to win, so you keep 8 keys.",
    );
    assert_says(hologram(&server, alex, "Emote Crate"), "Collection complete");
    assert_says(reply(&mut server, alex, "emote crate"), "nothing new can be won");
}

#[test]
fn it_refuses_a_crate_that_costs_only_money() {
    let (mut server, alex) = at_box("cost: { money: 500 }", ORES, 0);
    server.console("eco give Alex 1200");
    assert_says(reply(&mut server, alex, "crate box all"), "cannot open all your keys");
    assert_says(coins(&mut server), "1,200");
}

#[test]
fn it_refuses_a_crate_in_which_one_prize_can_bar_the_next() {
    let once = "once: { money: 1000, commands: ['perm add %player% box.won'], barred-by: [box.won] }";
    let (mut server, alex) = at_box("", &format!("{once}, {ORES}"), 60);
    assert_says(reply(&mut server, alex, "crate box all"), "cannot open all your keys");
    assert_eq!(server.account("Alex").keys("box"), 60);
}
