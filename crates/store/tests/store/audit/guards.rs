//! The tables that keep something from being paid twice, or lost.

use std::time::Duration;

use keyfall_store::{
    Actor, Ban, ChangeWhitelist, Gift, Granted, Import, ImportKeys, ImportRow, OldBalance, OldOwner, Pardon,
    Payment, Reset, Vote,
};
use uuid::Uuid;

use crate::books::*;
use crate::items::{open_by, thing};
use crate::votes::vote;

const DAY: i64 = 86_400_000;

fn rank(player: &str, group: &str, days: Option<u64>) -> Vote {
    let duration = days.map(|days| Duration::from_hours(24 * days));
    let gifts = vec![Gift::Grant { what: Granted::Group(group.into()), duration }];
    Vote { gifts, window: Duration::ZERO, ..vote(player) }
}

fn ban(player: &str) -> Ban {
    Ban { player: player.parse().unwrap(), reason: String::new(), duration: None, actor: Actor::Console }
}

fn whitelist(player: &str, listed: bool) -> ChangeWhitelist {
    ChangeWhitelist { player: player.parse().unwrap(), listed, actor: Actor::Console }
}

fn order(books: &Books, reference: &str) {
    let mut order = give("Alex", 1);
    order.reference = Some(reference.parse().unwrap());
    books.run(order);
}

/// Some of it was done for Alex's name, before the first login.
fn played() -> Books {
    let books = Books::new();
    books.run(rank("Alex", "vip", Some(30)));
    books.run(whitelist("Alex", true));
    books.run(login(ALEX, "Alex", 1));
    books.opened(open(ALEX, &["wave"], 1, 0));
    books.run(rank("Alex", "mvp", None));
    order(&books, "kept");
    order(&books, "refunded");
    books.revoke("refunded");
    books.run(ban("Sam"));
    books.run(ban("Alex"));
    books.run(Pardon { player: "Alex".parse().unwrap(), actor: Actor::Console });
    books.run(whitelist("Sam", true));
    books.run(whitelist("Sam", false));
    let row = ImportRow { uuid: STEVE, crate_id: emotes(), keys: 2.into(), unlocked: Vec::new() };
    books.run(Import { rows: vec![row], dry_run: false });
    let owner = OldOwner::Uuid(Uuid::from_u128(9));
    let balances = vec![OldBalance { owner, crate_id: emotes(), keys: 1.into(), key_items: 0 }];
    books.run(ImportKeys { source: "old", balances, dry_run: false });
    books.assert_sound();
    books
}

#[test]
fn each_table_that_guards_value_is_missed() {
    for (edit, fault) in [
        ("DELETE FROM refs WHERE id = 'kept'", "the ref kept is in the ledger but not among the refs"),
        ("UPDATE refs SET revoked_at = NULL", "the ref refunded is not marked as revoked"),
        ("DELETE FROM grants WHERE ends_at IS NULL", "lacks the group mvp"),
        ("DELETE FROM grants WHERE ends_at IS NOT NULL", "lacks the group vip"),
        ("DELETE FROM starts", "the start keys of emotes are not marked"),
        ("DELETE FROM imports", "(imported: 2, marked: 1)"),
        ("DELETE FROM refs WHERE arguments = 'import'", "(imported: 2, marked: 1)"),
        ("DELETE FROM bans", "is missing from the ban list"),
        ("DELETE FROM whitelist", "is missing from the whitelist"),
        ("INSERT INTO whitelist VALUES ('name:eve', 1)", "is on the whitelist, which"),
        ("INSERT INTO bans VALUES ('name:eve', 1, 'console', '', NULL)", "is on the ban list, which"),
    ] {
        let books = played();
        books.edit(edit);
        let problems = books.problems();
        assert!(matches!(&problems[..], [problem] if problem.contains(fault)), "{edit}: {problems:?}");
    }
}

#[test]
fn a_ref_that_has_paid_twice_is_caught_even_when_its_row_is_back() {
    let books = Books::with_alex(0);
    order(&books, "a");
    books.edit("DELETE FROM refs");
    order(&books, "a");
    assert_eq!(books.problems(), [format!("Alex ({ALEX}): the ref a was paid 2 times")]);
}

#[test]
fn a_reset_of_a_player_who_had_nothing_left_explains_their_start_keys() {
    let books = Books::with_alex(1);
    books.run(keys("Alex", keyfall_store::KeyChange::Take(1.into())));
    let player = Some("Alex".parse().unwrap());
    books.run(Reset { player, crate_id: None, keep_keys: false, preview: false, actor: Actor::Console });
    books.assert_sound();
    books.edit("DELETE FROM requests");
    books.assert_sound();
}

#[test]
fn ranks_and_bans_that_the_last_release_pruned_are_not_missed() {
    let mut books = Books::with_alex(0);
    books.run(rank("Alex", "vip", Some(1)));
    books.run(Ban { duration: Some(Duration::from_hours(1)), ..ban("Alex") });
    books.store.close();
    let later = books.clock.now() + 40 * DAY;
    books.edit(&format!(
        "DELETE FROM grants; DELETE FROM bans; DELETE FROM settings WHERE name = 'kept-since'; UPDATE requests SET at = {later}"
    ));
    books.assert_sound();
    books.restart();
    books.assert_sound();
}

#[test]
fn the_audit_counts_the_legacy_keys_that_were_used() {
    let books = Books::with_alex(1);
    books.conjure(ALEX, 36, thing("tripwire_hook"), 3);
    books.opened(open(ALEX, &["wave"], 1, 0));
    for _ in 0..2 {
        books.opened(open_by(ALEX, Payment::LegacyKey(books.inventory(ALEX))));
    }
    assert_eq!(books.reader().audit().unwrap().legacy_keys, [("emotes".to_owned(), 2)].into());
}

#[test]
fn a_ban_that_followed_its_name_to_a_uuid_and_a_rank_that_has_not_started_add_up() {
    let books = Books::new();
    books.run(ban("Alex"));
    books.run(keyfall_store::FollowBan { uuid: ALEX, name: "Alex".parse().unwrap() });
    books.run(rank(&STEVE.to_string(), "vip", Some(30)));
    books.assert_sound();
    books.edit("DELETE FROM bans; DELETE FROM grants");
    assert_eq!(books.problems().len(), 2, "{:?}", books.problems());
}
