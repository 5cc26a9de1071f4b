//! Crates that are closed, or open only for a time.

use jiff::{SignedDuration, Timestamp};

use super::*;

const STONE: &str = "stone: { items: [STONE], price: 5 }";

fn hours_from_now(hours: i64) -> Timestamp {
    Timestamp::now() + SignedDuration::from_hours(hours)
}

#[test]
fn a_season_shows_its_time_and_takes_no_key_or_money_outside_it() {
    let (mut early, alex) = at_box(&format!("starts: '{}'", hours_from_now(50)), STONE, 1);
    early.console("eco give Alex 5");
    assert_says(hologram(&early, alex, "Box"), "Opens in 2d 2h");
    assert_says(reply(&mut early, alex, "crate box 1"), "This crate opens in 2d 2h.");
    assert_says(reply(&mut early, alex, "crate box all"), "This crate opens in");
    assert_says(reply(&mut early, alex, "crate box buy stone"), "is not for sale");

    let (mut open, alex) = at_box(&format!("starts: 2020-01-01, ends: '{}'", hours_from_now(72)), STONE, 1);
    assert_says(hologram(&open, alex, "Box"), "1 key\nEnds in 3d");
    open.open(alex, "box", 1);
    assert_eq!(open.account("Alex").keys("box"), 0);
}

#[test]
fn leftover_keys_stay_until_their_owner_exchanges_them() {
    let settings = "ends: 2020-01-06, leftover: { every: 2, keys: { emotes: 1 }, money: 10 }";
    let (mut server, alex) = at_box(settings, STONE, 3);
    server.console("keys item Alex box 2");
    assert_says(hologram(&server, alex, "Box"), "5 keys\nThe season is over");
    server.quit(alex);
    let alex = server.join("Alex");
    server.ticks(3);
    assert_says(
        server.chat(alex).concat(),
        "/crate box exchange turns 4 keys into 2 keys for the Emote Crate + 20 coins.",
    );

    assert_says(reply(&mut server, alex, "crate box exchange"), "You exchanged 4 keys");
    assert_says(reply(&mut server, alex, "crate box exchange"), "no keys of the Box that can be exchanged");
    let books = server.account("Alex");
    assert_eq!((books.keys("box"), books.keys("emotes"), server.audit().len()), (1, 3, 0));
}

#[test]
fn a_closed_crate_says_so_and_an_owners_crate_has_no_collection() {
    let (server, alex) = at_box("enabled: false", STONE, 1);
    assert_eq!(hologram(&server, alex, "Box"), "Box\n1 key\nClosed");
    let (mut server, alex) = at_box("", STONE, 1);
    server.command(alex, "crate box");
    assert_eq!(text_at(&server, alex, 4), "1 key\n1 prize to win");
}
