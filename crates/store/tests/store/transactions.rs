use std::thread;
use std::time::Duration;

use keyfall_core::Item;
use keyfall_store::{
    Actor, Funds, Gift, Granted, ListCooldowns, ListSharedRecords, Record, RecordKey, Refused, Reset,
    Transaction,
};

use crate::books::*;
use crate::history::events;
use crate::items::thing;
use crate::money::{pay, price};
use crate::resets::reset;

pub(crate) fn quest() -> Transaction {
    Transaction::new("quests", "quest", ALEX)
}

pub(crate) fn reward() -> Transaction {
    quest().about("five-crates").require_count("opened", 5).once("five-crates").give_keys(emotes(), 1)
}

fn record(books: &Books, name: &str) -> (i64, String) {
    let Record { version, value, .. } = books.account("Alex").record("quests", name).clone();
    (version, value)
}

fn shared(books: &Books, name: &str) -> String {
    books.run(ListSharedRecords { plugin: "quests".into() })[name].value.clone()
}

/// Takes 2 of Alex's 3 keys and 4 of their 10 coins, for an unlock and two kinds of item.
fn bartered(commands: &[&str]) -> Books {
    let books = Books::with_alex(3);
    books.run(pay("Alex", "10 coins"));
    let items = |item: Item| Gift::Item { item, count: 2 };
    let unlock = Gift::Unlock { crate_id: emotes(), reward: "wave".parse().unwrap() };
    let barter =
        quest().take_keys(emotes(), 2).take_money(price("4 coins")).reference("deal".parse().unwrap());
    let barter =
        barter.give_all([unlock, items(thing("coal")), items(thing("flint"))]).run(commands.to_vec());
    books.run(barter.clone()).unwrap();
    assert_eq!(books.run(barter), Err(Refused::RefUsed));
    books
}

#[test]
fn a_quest_counts_and_pays_once_across_restarts_and_races() {
    let mut books = Books::with_alex(0);
    for _ in 0..5 {
        assert_eq!(books.run(reward()), Err(Refused::CountTooLow("opened".into())));
        books.run(quest().add("opened", 1)).unwrap();
        books.restart();
    }
    let paid: Vec<_> = thread::scope(|scope| {
        let tries = [(); 6].map(|()| scope.spawn(|| books.run(reward())));
        tries.into_iter().filter_map(|it| it.join().unwrap().ok()).collect()
    });
    books.restart();
    assert_eq!(books.run(reward()), Err(Refused::AlreadyDone { since_ms: paid[0].at_ms }));
    assert_eq!((paid.len(), books.keys("Alex"), record(&books, "opened")), (1, 1, (5, "5".into())));

    let told: Vec<_> =
        events(&books, "Alex").into_iter().map(|it| (it.actor, it.reason, it.keys, it.note)).collect();
    assert_eq!(told, [("Alex".into(), "quest".into(), 1, "five-crates".into())]);
    assert_eq!(books.select("SELECT plugin FROM ledger"), ["quests"]);
    books.assert_sound();
}

#[test]
fn a_refusal_or_an_error_changes_nothing_and_uses_nothing_up() {
    let books = Books::with_alex(3);
    books.run(pay("Alex", "1t coins"));
    let before = books.account("Alex");
    let all =
        || quest().once("all").reference("all".parse().unwrap()).put("note", "x").take_keys(emotes(), 2);
    let keys = |count: u8| Refused::NotEnough(Funds::Keys(emotes(), count.into()));
    for (transaction, refusal) in [
        (all().take_keys(emotes(), 2), keys(2)),
        (all().give_keys(emotes(), 1).require_keys(emotes(), 4), keys(4)),
        (all().require_money(price("1 gems")), Refused::NotEnough(Funds::Money(price("1 gems")))),
        (all().require_version("note", 1), Refused::StaleRecord("note".into())),
        (all().add("count", 1).require_count("count", 1), Refused::CountTooLow("count".into())),
        (all().end_cooldown("other"), Refused::NotWaiting),
        (Transaction::new("quests", "quest", STEVE).put("note", "x"), Refused::UnknownPlayer),
    ] {
        assert_eq!(books.run(transaction), Err(refusal));
    }
    for (transaction, why) in [
        (all().give(Gift::Money(price("1 coins"))), "would have more than"),
        (all().add("note", 1), "not a counter"),
        (all().take_keys(emotes(), 0), "more than 0"),
        (all().once("again"), "only one cooldown"),
        (all().unstow("note", 0), "with a ref"),
        (all().put("", "x"), "the name of a record"),
        (all().put("note", "x".repeat(70_000)), "65536"),
        (
            (0..256).fold(all(), |all, number| all.put(number.to_string().as_str(), "x")),
            "records of one plugin",
        ),
        (Transaction::new("quests", "open", ALEX), "Keyfall's own"),
        (Transaction::new("my quests", "quest", ALEX), "cannot contain"),
        (Transaction::for_server("quests").put("note", "x"), "without a player"),
        (Transaction::for_server("quests").give_keys(emotes(), 1), "without a player"),
    ] {
        let found = books.refusal(transaction);
        assert!(found.contains(why), "{found}");
    }
    assert_eq!(books.account("Alex"), before);

    books.run(all().require_keys(emotes(), 3).require_version("note", 0).put("note", "y")).unwrap();
    assert_eq!((books.keys("Alex"), record(&books, "note")), (1, (1, "y".into())));
    books.assert_sound();
}

#[test]
fn records_and_cooldowns_are_kept_apart_by_plugin_and_player() {
    let books = Books::with_alex(0);
    books.run(login(STEVE, "Steve", 0));
    for (plugin, player) in [("quests", ALEX), ("quests", STEVE), ("hats", ALEX)] {
        let first = Transaction::new(plugin, "hello", player).once("hello").require_version("seen", 0);
        books.run(first.add("seen", 1).add(RecordKey::shared("seen"), 1)).unwrap();
    }
    let seen = || RecordKey::shared("seen");
    let double = || Transaction::for_server("quests").require_version(seen(), 2).put(seen(), "4");
    books.run(double()).unwrap();
    assert_eq!(books.run(double()), Err(Refused::StaleRecord(seen())));
    assert_eq!((record(&books, "seen"), shared(&books, "seen")), ((1, "1".into()), "4".into()));
    books.assert_sound();
}

#[test]
fn a_cooldown_says_what_is_left_and_can_be_ended() {
    let books = Books::with_alex(0);
    let hour = Duration::from_secs(3600);
    let daily = || quest().cooldown("daily", hour).give(Gift::KeyItems { crate_id: emotes(), count: 1 });
    let began = books.run(daily()).unwrap().at_ms;
    books.clock.set_ahead(1_800_000);
    let waiting = books.run(daily());
    assert!(
        matches!(waiting, Err(Refused::Waiting { since_ms, left }) if since_ms == began && left <= hour / 2)
    );
    let list = || ListCooldowns {
        plugin: "quests".into(),
        player: ALEX,
        names: vec!["daily".into(), "other".into()],
    };
    assert_eq!(books.run(list()), [("daily".into(), began)].into());

    books.run(quest().end_cooldown("daily").by(Actor::Console)).unwrap();
    assert_eq!((books.run(list()).len(), events(&books, "Alex").pop().unwrap().actor), (0, "console".into()));
    books.run(daily()).unwrap();
    books.assert_sound();
}

#[test]
fn a_revoke_takes_the_gifts_back_and_returns_their_price() {
    let books = bartered(&[]);
    assert_eq!((books.keys("Alex"), books.money("Alex"), books.pending("Alex")), (1, "6 coins".into(), 2));
    books.revoke("deal");
    assert_eq!((books.keys("Alex"), books.money("Alex"), books.pending("Alex")), (3, "10 coins".into(), 0));
    assert_eq!(books.unlocked("Alex"), [""; 0]);
    books.assert_sound();
}

#[test]
fn a_revoke_returns_no_price_for_what_it_cannot_take_back() {
    let (traded, commanded) = (bartered(&[]), bartered(&["say %player%"]));
    traded.claim(ALEX);
    traded.run(login(STEVE, "Steve", 0));
    traded.pick_up(STEVE, traded.drop_held(ALEX, true));
    for books in [traded, commanded] {
        books.revoke("deal");
        assert_eq!(
            (books.keys("Alex"), books.money("Alex"), books.unlocked("Alex").len()),
            (1, "6 coins".into(), 0)
        );
        books.assert_sound();
    }
}

#[test]
fn a_revoke_returns_no_price_for_a_record_or_for_time() {
    let rank = Gift::Grant { what: Granted::Group("vip".into()), duration: Some(Duration::from_secs(3600)) };
    for deal in [quest().add("homes", 1), quest().put("title", "Sir"), quest().give(rank)] {
        let books = Books::with_alex(3);
        books.run(deal.take_keys(emotes(), 2).reference("deal".parse().unwrap())).unwrap();
        books.revoke("deal");
        assert_eq!(books.keys("Alex"), 1);
        books.assert_sound();
    }
}

#[test]
fn nobody_pays_for_an_unlock_that_they_have() {
    let books = Books::with_alex(3);
    let gift = || quest().give(Gift::Unlock { crate_id: emotes(), reward: "wave".parse().unwrap() });
    books.run(gift().take_keys(emotes(), 1)).unwrap();
    assert_eq!(books.run(gift().take_keys(emotes(), 1)), Err(Refused::AlreadyOwned("wave".parse().unwrap())));
    books.run(gift()).unwrap();
    assert_eq!(books.keys("Alex"), 2);
}

#[test]
fn a_reset_starts_again_only_what_asked_for_it() {
    let books = Books::with_alex(0);
    let seasonal =
        || quest().resets_with(emotes()).once("season").add("opened", 1).add(RecordKey::shared("all"), 1);
    books.run(seasonal()).unwrap();
    books.run(quest().once("ever").put("title", "Sir")).unwrap();
    books.run(Reset { crate_id: Some("trims".parse().unwrap()), ..reset(None) });
    books.run(Reset { preview: true, ..reset(None) });
    assert!(books.run(seasonal()).is_err());

    books.run(reset(Some("Alex")));
    assert_eq!((record(&books, "opened"), shared(&books, "all")), ((2, String::new()), "1".into()));
    books.run(seasonal()).unwrap();
    books.run(Reset { crate_id: Some(emotes()), ..reset(None) });
    assert_eq!((record(&books, "opened"), shared(&books, "all")), ((4, String::new()), String::new()));
    assert!(books.run(seasonal()).is_ok() && books.run(quest().once("ever")).is_err());
    assert_eq!(record(&books, "title"), (1, "Sir".into()));
    books.assert_sound();
}

#[test]
fn the_audit_finds_half_a_transaction_and_a_mark_that_is_gone() {
    for (damage, problem) in [
        ("DELETE FROM ledger WHERE kind = 'item'", "does not match its entries (written: 5, found: 3)"),
        ("DELETE FROM transactions WHERE cooldown IS NULL", "(written: 0, found: 5)"),
        ("DELETE FROM cooldowns", "has lost its cooldown hello"),
        ("UPDATE transactions SET cooldown = NULL", "which no transaction explains"),
        ("DELETE FROM refs", "so it could pay again"),
        ("UPDATE records SET holder = 'nobody'", "has no account"),
    ] {
        let books = bartered(&[]);
        books.run(quest().once("hello").put("note", "x")).unwrap();
        books.edit(damage);
        let problems = books.problems();
        assert!(matches!(&problems[..], [only] if only.contains(problem)), "{damage}: {problems:?}");
    }
}
