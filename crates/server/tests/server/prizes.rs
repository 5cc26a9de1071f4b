//! Several prizes for one key, and alternatives.

use super::*;
use crate::cli::{folder, keyfall};

const COAL: &str = "coal: { name: Coal, money: 1 }";
const CROWN: &str = "crown: { name: Crown, money: 100, barred-by: [box.king], alternative: Tip }, \
                     tip: { name: Tip, money: 7, weight: 0 }";

#[test]
fn every_way_of_opening_shows_all_the_prizes_of_a_key() {
    for opening in ["INVENTORY", "CARDS", "STRIP", "SPATIAL"] {
        let settings = format!("prizes: 3, opening: {opening}, card-seconds: 0, stagger-seconds: 0");
        let (mut server, alex) = at_box(&settings, COAL, 3);
        server.command(alex, "crate box 2");
        server.ticks(1500);
        assert_eq!(server.chat(alex).concat().matches("You won Coal").count(), 6, "{opening}");
        assert_eq!(server.account("Alex").keys("box"), 1);
        assert_eq!(server.audit(), [""; 0]);
    }
}

#[test]
fn more_than_seven_prizes_come_as_a_summary_and_opening_all_counts_keys() {
    let (mut server, alex) = at_box("prizes: 64", COAL, 2);
    assert_says(reply(&mut server, alex, "crate box 1"), "1 opening of the Box: 64 prizes");
    assert_says(text_at(&server, alex, 10), "Times won: 64");
    server.console("keys item Alex box 2");
    server.ticks(3);
    server.command(alex, "crate box all");
    server.ticks(12);
    assert_says(server.chat(alex).concat(), "3 openings of the Box: 192 prizes");
    assert_says(server.console("balance Alex"), "256");
    assert_eq!(server.audit(), [""; 0]);
}

#[test]
fn a_barred_player_is_shown_the_alternative_and_paid_it() {
    let (mut server, alex) = at_box("prizes: 2, stagger-seconds: 0", CROWN, 1);
    assert_eq!(server.warnings(), [""; 0]);
    server.console("perm add Alex box.king");
    reply(&mut server, alex, "crate box odds");
    assert_says(text_at(&server, alex, 4), "Each opening pays 2 prizes");
    assert_says(text_at(&server, alex, 10), "you get Tip instead");
    assert_says(text_at(&server, alex, 11), "Chance: 100 %");
    server.command(alex, "crate box 1");
    server.ticks(60);
    assert_says(server.console("balance Alex"), "14");

    assert_says(server.console("odds box"), "tip stands in for crown");
    assert_says(keyfall(server.folder(), "odds box").out, "One opening pays 2 prizes");
    let page = keyfall(server.folder(), "odds box --markdown").out;
    assert_says(&page, "One spin pays 2 prizes");
    assert_says(&page, "Crown is replaced by Tip for players with certain ranks");
}

#[test]
fn a_slip_or_a_combination_without_meaning_is_an_error() {
    let unlock = "a: { unlocks: { emotes: wave } }";
    let instead =
        |other: &str| format!("a: {{ money: 1, barred-by: x.y, alternative: b }}, b: {{ {other} }}");
    for (settings, rewards, problem) in [
        ("prizes: 65", COAL, "64"),
        ("prises: 3", COAL, "did you mean"),
        ("prizes: 2, rerolls: 1", COAL, "a player keeps one prize"),
        ("prizes: 3, cost: { money: 2 }", COAL, "an opening turns 2 coins into 3"),
        ("prizes: 2", "a: { keys: { box: 1 } }", "one key of this crate into 2"),
        ("prizes: 2", unlock, "refund keys that were paid only once"),
        ("prizes: 2, cost: { money: 10 }, duplicate-refund: { money: 5 }", unlock, "would pay back all"),
        ("", "a: { money: 1, barred-by: x.y, alternativ: a }", "did you mean"),
        ("", "a: { money: 1, barred-by: x.y, alternative: a }", "has to be another reward"),
        ("", "a: { money: 1, barred-by: x.y, alternative: b }", "no such reward"),
        ("", &instead("money: 1, limit: { server: 1 }"), "has to be open to everyone"),
        ("", &instead("weight: 0, keys: { box: 2 }"), "one key of this crate into 2"),
        ("duplicates: skip", &instead("unlocks: { emotes: wave }"), "can be unlocked only once"),
    ] {
        let file = format!("crate: {{ {settings} }}\nrewards: {{ {rewards} }}");
        let run = keyfall(folder(&[(BOX, &file)]).path(), "check");
        assert_eq!(run.status, 1, "{file}");
        assert_says(run.err, problem);
    }
}
