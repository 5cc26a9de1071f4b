use keyfall_core::Keys;
use keyfall_store::support::{ListDeparted, Obstacle, TransferAccount, TransferPlan};
use keyfall_store::{
    Account, Actor, Gift, Granted, OpenOutcome, Refused, SaveInventory, StartCommands, Transaction,
    VoteOutcome,
};

use super::lifetime::*;
use crate::books::*;
use crate::history::events;
use crate::money::pay;
use crate::stowing::ring;
use crate::votes::vote;

pub(super) fn transfer(from: &str, to: &str) -> TransferAccount {
    let (from, to) = (from.parse().unwrap(), to.parse().unwrap());
    TransferAccount { from, to, replace_records: false, actor: Actor::Console }
}

/// Checks that the preview says what the transfer then does.
#[track_caller]
fn run(books: &Books, transfer: TransferAccount) -> Result<TransferPlan, Obstacle> {
    let preview = books.reader().preview_transfer(&transfer).unwrap();
    assert_eq!(books.run(transfer), preview);
    books.assert_sound();
    preview
}

/// Alex and Steve have each had one start key.
fn two_players() -> Books {
    let books = Books::with_alex(1);
    books.run(login(STEVE, "Steve", 1));
    books
}

#[test]
fn a_new_account_gets_everything_as_it_was() {
    let books = lifetime();
    let (before, inventory) = (books.account("Zelda"), books.inventory(ZELDA));
    let plan = run(&books, transfer("Zelda", &LINK.to_string())).unwrap();
    assert_eq!((plan.moved.keys, plan.to.has_joined), (6, false));

    books.clock.set_ahead(DAY.as_millis() as i64);
    books.run(login(LINK, "Link", 1));
    let mut after: Account = books.account("Link");
    (after.uuid, after.name) = (before.uuid, before.name.clone());
    assert_eq!((after, books.inventory(LINK)), (before, inventory));
    books.assert_sound();
}

#[test]
fn the_old_uuid_stays_only_where_it_guards_or_tells_of_the_past() {
    let books = lifetime();
    books.edit("DELETE FROM records WHERE plugin = 'top'");
    run(&books, transfer("Zelda", &LINK.to_string())).unwrap();
    let guards =
        ["accounts.uuid", "bans.holder", "imports.uuid", "refs.arguments", "requests.receipt", "starts.uuid"];
    let past = ["ledger.actor", "ledger.detail", "ledger.source", "ledger.target"];
    let steves = ["cooldowns.name", "transactions.cooldown"];
    let expected = [&guards[..], &past, &steves].concat().into_iter().map(str::to_owned).collect();
    assert_eq!(columns_with(&books, &[&ZELDA.to_string()]), expected);
    let told: Vec<_> = events(&books, "Zelda").into_iter().map(|event| event.reason).collect();
    assert_eq!(told, ["transfer"]);
}

#[test]
fn the_history_moves_and_says_where_from() {
    let books = lifetime();
    let before = events(&books, "Zelda");
    run(&books, transfer("Zelda", &LINK.to_string())).unwrap();
    let mut after = events(&books, &LINK.to_string());
    let last = after.pop().unwrap();
    assert_eq!((last.reason, last.note), ("transfer".into(), format!("from Zelda ({ZELDA}) to {LINK}")));
    let changes = |events: Vec<keyfall_store::Event>| -> Vec<_> {
        events.into_iter().map(|it| (it.reason, it.keys, it.key_items, it.won)).collect()
    };
    assert_eq!(changes(after), changes(before));
}

#[test]
fn old_refs_pay_nothing_again_and_are_revoked_from_the_new_account() {
    let books = lifetime();
    books.run(login(LINK, "Link", 0));
    run(&books, transfer("Zelda", "Link")).unwrap();
    books.run(ordered("order-1", give("Sheik", 3)));
    for reference in ["order-1", "Zelda-2", "order-3"] {
        books.revoke(reference);
    }
    assert_eq!((books.keys("Link"), books.money("Link")), (3, String::new()));
    assert_eq!(books.grants("Link"), ["node home.zelda"]);
    books.assert_sound();
}

#[test]
fn an_order_that_waits_is_for_the_new_account() {
    let books = lifetime();
    books.run(login(LINK, "Link", 0));
    run(&books, transfer("Zelda", "Link")).unwrap();
    let orders = books.select("SELECT holder || ' ' || payload FROM deliveries WHERE kind = 'order'");
    assert_eq!(orders, [format!("{LINK} keys give Link emotes 1 ref:zelda-4")]);
}

#[test]
fn neither_account_is_paid_start_keys_again() {
    let books = Books::with_alex(2);
    run(&books, transfer("Alex", &STEVE.to_string())).unwrap();
    books.run(login(STEVE, "Steve", 2));
    books.run(login(ALEX, "Alex", 2));
    assert_eq!((books.keys("Alex"), books.keys("Steve")), (0, 2));
}

#[test]
fn two_who_have_played_become_one() {
    let books = two_players();
    for (uuid, name, days) in [(ALEX, "Alex", 10), (STEVE, "Steve", 20)] {
        books.run(counted_opening(uuid));
        books.run(give(name, 2));
        books.run(pay(name, "1.25 coins"));
        books.run(rank(name, days));
        books.run(set_op(name, true));
    }
    books.run(grant("Alex", "bow"));
    books.run(vote("Alex"));
    run(&books, transfer("Alex", "Steve")).unwrap();

    assert_eq!((books.keys("Steve"), books.money("Steve")), (5, "2.50 coins".into()));
    assert_eq!(
        (books.unlocked("Steve"), books.grants("Steve")),
        (vec!["wave".into(), "bow".into()], vec!["group vip 30d".into()])
    );
    let (steve, alex) = (books.account("Steve"), books.account("Alex"));
    assert_eq!(
        (steve.progress["emotes"].wins["wave"], steve.progress["emotes"].misses, steve.op),
        (2, 1, true)
    );
    assert_eq!((alex.crates.len(), alex.balances.len(), alex.grants.len(), alex.op), (0, 0, 0, false));
    assert_eq!(books.run(vote("Steve")), VoteOutcome::Repeat);
    assert_eq!(events(&books, "Steve").iter().map(|event| event.keys).sum::<i64>(), 5);
}

#[test]
fn an_unlock_that_both_had_survives_the_revoke_of_one() {
    let books = two_players();
    books.run(ordered("order-1", grant("Alex", "wave")));
    books.opened(open(STEVE, &["wave"], 1, 0));
    run(&books, transfer("Alex", "Steve")).unwrap();
    books.revoke("order-1");
    assert_eq!(books.unlocked("Steve"), ["wave"]);
}

#[test]
fn the_cooldown_that_ends_later_holds() {
    for (first, second) in [(ALEX, STEVE), (STEVE, ALEX)] {
        let books = two_players();
        let chest = |uuid| Transaction::new("loot", "chest", uuid).cooldown("chest", DAY);
        let at_hour = |hours: i64| books.clock.set_ahead(hours * 3_600_000);
        books.run(chest(first)).unwrap();
        at_hour(12);
        books.run(chest(second)).unwrap();
        run(&books, transfer("Alex", "Steve")).unwrap();
        at_hour(30);
        assert!(matches!(books.run(chest(STEVE)), Err(Refused::Waiting { .. })));
        at_hour(37);
        books.run(chest(STEVE)).unwrap();
        books.assert_sound();
    }
}

#[test]
fn a_server_that_still_shows_either_player_copies_nothing() {
    let books = Books::with_key_items(3);
    books.run(gift("Steve", Gift::Item { item: ring(), count: 1 }));
    books.claim(STEVE);
    let (old, new) = (books.inventory(ALEX), books.inventory(STEVE));
    run(&books, transfer("Alex", "Steve")).unwrap();
    assert_eq!(books.run(ListDeparted { players: vec![ALEX, STEVE] }), [ALEX]);

    let payment = keyfall_store::Payment::KeyItem(old.clone());
    assert_eq!(books.run(crate::items::open_by(ALEX, payment)), OpenOutcome::Stale);
    assert!(!books.run(SaveInventory { uuid: ALEX, inventory: old }));
    assert!(books.run(SaveInventory { uuid: STEVE, inventory: new }));
    books.claim(STEVE);
    assert_eq!((books.key_items(ALEX), books.key_items(STEVE)), (0, 3));
    books.assert_sound();

    books.clock.set_ahead(1000);
    books.run(login(ALEX, "Alex", 0));
    assert!(books.run(ListDeparted { players: vec![ALEX] }).is_empty());
}

#[test]
fn a_record_that_both_have_is_replaced_only_on_request_and_keeps_its_items() {
    let books = two_players();
    for (uuid, name) in [(ALEX, "Alex"), (STEVE, "Steve")] {
        books.run(gift(name, Gift::Item { item: ring(), count: 1 }));
        books.claim(uuid);
        let wear = Transaction::new("charms", "wear", uuid).put("character", name);
        books.run(wear.stow("character", books.inventory(uuid), 36)).unwrap();
    }
    let clash = Obstacle::BothHaveRecord { plugin: "charms".into(), name: "character".into() };
    assert_eq!(run(&books, transfer("Alex", "Steve")), Err(clash));
    run(&books, TransferAccount { replace_records: true, ..transfer("Alex", "Steve") }).unwrap();
    let steve = books.account("Steve");
    let character = steve.record("charms", "character");
    assert_eq!(
        (character.value.as_str(), character.items.len(), character.version, steve.pending),
        ("Alex", 1, 2, 1)
    );
}

#[test]
fn what_cannot_be_merged_is_refused_with_its_cause() {
    let books = two_players();
    let refusal = |from, to| run(&books, transfer(from, to)).unwrap_err();
    assert_eq!(refusal("Nobody", "Steve"), Obstacle::UnknownPlayer("Nobody".into()));
    assert_eq!(refusal("Alex", "Nobody"), Obstacle::UnknownDestination("Nobody".into()));
    assert_eq!(refusal("Alex", "alex"), Obstacle::SameAccount);
    books.run(node("Alex", "fly"));
    books.run(node("Steve", "-fly"));
    assert_eq!(refusal("Alex", "Steve"), Obstacle::OppositeNodes(Granted::Node("fly".into())));
    books.run(give_keys("Steve", Keys::MAX.saturating_sub(1.into())));
    assert_eq!(refusal("Alex", "Steve"), Obstacle::TooMuch("emotes".into()));
    books.run(Transaction::new("quests", "quest", ALEX).run(["say hi"])).unwrap();
    books.run(StartCommands { player: ALEX });
    assert!(matches!(refusal("Alex", "Steve"), Obstacle::CommandRunning(_)));
    assert_eq!(books.keys("Alex"), 1);
}

#[test]
fn an_account_can_go_on_to_a_third_and_back() {
    let books = lifetime();
    run(&books, transfer("Zelda", &LINK.to_string())).unwrap();
    run(&books, transfer(&LINK.to_string(), "Steve")).unwrap();
    run(&books, transfer("Steve", "Zelda")).unwrap();
    assert_eq!((books.keys("Zelda"), books.keys("Steve"), books.keys(&LINK.to_string())), (8, 0, 0));
}
