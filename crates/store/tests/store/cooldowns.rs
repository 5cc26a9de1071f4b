use std::thread;
use std::time::Duration;

use keyfall_core::Money;
use keyfall_store::{Actor, Gift, ListCooldowns, PlayerId, Refused, Transaction};
use uuid::Uuid;

use crate::books::*;
use crate::history::events;
use crate::items::thing;
use crate::money::{pay, price};

const HOUR: Duration = Duration::from_secs(3600);

fn spoils(player: Uuid, cause: &str, source: &str) -> Transaction {
    let gifts = [Gift::Item { item: thing("coal"), count: 3 }, Gift::Money(price("5 coins"))];
    Transaction::new("loot", cause, player).about(source).give_all(gifts).run(["say %player%"])
}

fn chest(id: &str, cooldown: Option<Duration>) -> Transaction {
    let loot = spoils(ALEX, "chest", id);
    match cooldown {
        Some(length) => loot.cooldown(id, length),
        None => loot.once(id),
    }
}

/// Coins, waiting items and waiting commands.
fn gains(books: &Books) -> (String, u32, u32) {
    let alex = books.account("Alex");
    (alex.balances.get("coins").unwrap_or(&Money::ZERO).to_string(), alex.pending, alex.commands)
}

#[test]
fn a_chest_pays_once_for_each_cooldown_and_a_restart_changes_nothing() {
    let mut books = Books::with_alex(0);
    let first = books.run(chest("garden", Some(HOUR))).unwrap();
    books.restart();
    let second = books.run(chest("garden", Some(HOUR)));
    assert!(matches!(second, Err(Refused::Waiting { since_ms, .. }) if since_ms == first.at_ms));
    assert_eq!(gains(&books), ("5".into(), 1, 1));

    let list =
        ListCooldowns { plugin: "loot".into(), player: ALEX, names: vec!["garden".into(), "cellar".into()] };
    assert_eq!(books.run(list), [("garden".into(), first.at_ms)].into());
    books.edit("UPDATE cooldowns SET at = at - 3600000");
    assert!(books.run(chest("garden", None)).is_err());
    assert!(books.run(chest("garden", Some(HOUR))).is_ok());
    assert_eq!(gains(&books), ("10".into(), 2, 2));
    books.assert_sound();
}

#[test]
fn each_player_and_chest_has_a_wait_of_its_own() {
    let books = Books::with_alex(0);
    books.run(login(STEVE, "Steve", 0));
    let steves = spoils(STEVE, "chest", "garden").once("garden");
    assert!(
        [chest("garden", None), chest("cellar", None), steves].map(|it| books.run(it).is_ok()) == [true; 3]
    );
}

#[test]
fn of_many_tries_at_once_one_is_paid() {
    let books = Books::with_alex(0);
    let paid = thread::scope(|scope| {
        let tries = [(); 6].map(|()| scope.spawn(|| books.run(chest("garden", Some(HOUR))).is_ok()));
        tries.map(|it| it.join().unwrap()).into_iter().filter(|&paid| paid).count()
    });
    assert_eq!((paid, gains(&books)), (1, ("5".into(), 1, 1)));
}

#[test]
fn loot_that_cannot_be_paid_starts_no_wait() {
    let books = Books::with_alex(0);
    books.run(pay("Alex", "1t coins"));
    assert!(books.refusal(chest("garden", None)).contains("would have more than"));
    assert_eq!((books.pending("Alex"), books.select("SELECT name FROM cooldowns")), (0, vec![]));
}

#[test]
fn an_admin_ends_a_wait_and_history_shows_it_all() {
    let books = Books::with_alex(0);
    let reset = |player: &str| {
        let reset = Transaction::new("loot", "reset-chest", player.parse::<PlayerId>().unwrap());
        books.run(reset.about("garden").end_cooldown("garden").by(Actor::Console)).err()
    };
    books.run(chest("garden", None)).unwrap();
    assert_eq!(
        [reset("alex"), reset("Alex"), reset("Nobody")],
        [None, Some(Refused::NotWaiting), Some(Refused::UnknownPlayer)]
    );
    assert!(books.run(chest("garden", None)).is_ok());
    books.run(spoils(ALEX, "mine", "quarry")).unwrap();

    let history: Vec<_> =
        events(&books, "Alex").iter().map(|it| format!("{}: {}", it.reason, it.note)).collect();
    let looted = "chest: garden, 3 coal, +5 coins";
    assert_eq!(history, [looted, "reset-chest: garden", looted, "mine: quarry, 3 coal, +5 coins"]);
    books.assert_sound();
}

#[test]
fn the_audit_finds_a_skipped_cooldown_a_lost_prize_and_unearned_coins() {
    for (damage, problem) in [
        ("UPDATE cooldowns SET length = 3600000", "came within its cooldown"),
        ("DELETE FROM cooldowns WHERE ordinal = 2", "has lost its cooldown garden"),
        (
            "DELETE FROM ledger WHERE id = (SELECT MIN(id) FROM ledger WHERE kind = 'item')",
            "(written: 2, found: 1)",
        ),
        (
            "DELETE FROM ledger WHERE reason = 'mine'; DELETE FROM transactions WHERE cooldown IS NULL",
            "coins is 15, but the ledger adds up to 10",
        ),
    ] {
        let books = Books::with_alex(0);
        (0..2).for_each(|_| assert!(books.run(chest("garden", Some(Duration::ZERO))).is_ok()));
        books.run(spoils(ALEX, "mine", "quarry")).unwrap();
        books.edit(damage);
        let problems = books.problems();
        assert!(matches!(&problems[..], [only] if only.contains(problem)), "{damage}: {problems:?}");
    }
}

#[test]
fn a_chest_that_was_looted_by_a_clock_months_ahead_can_be_looted_once_more_and_then_waits() {
    let books = Books::with_alex(0);
    let loot_at = |minutes_ahead: i64| {
        books.clock.set_ahead(minutes_ahead * 60_000);
        books.run(chest("garden", Some(HOUR))).is_ok()
    };
    assert_eq!([200 * 24 * 60, 0, 0, -30, 61].map(loot_at), [true, true, false, false, true]);
    books.assert_sound();
}
