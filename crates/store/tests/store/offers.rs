//! Openings that cost more than a key, and those in which the player chooses.

use std::sync::Arc;

use keyfall_core::{Cost, Offers, Price, Refusal, Rules};
use keyfall_store::{
    Answer, AnswerOffer, Answered, Give, Offer, Open, OpenOutcome, Payment, RevokeOutcome, Undone,
};
use uuid::Uuid;

use crate::books::*;
use crate::history::events;
use crate::money::pay;

const REWARDS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

fn coins(amount: u32) -> Option<Price> {
    Some(Price { amount: amount.into(), currency: Default::default() })
}

fn purse(books: &Books) -> (u32, String) {
    (books.keys("Alex"), books.account("Alex").balances.values().map(ToString::to_string).collect())
}

fn with_rules(open: Open, change: impl FnOnce(&mut Rules)) -> Open {
    let mut rules = Rules::clone(&open.rules);
    change(&mut rules);
    Open { rules: Arc::new(rules), ..open }
}

pub(crate) fn choosing(uuid: Uuid, rewards: &[&str], rerolls: u8) -> Open {
    with_rules(open(uuid, rewards, 1, 1), |rules| {
        (rules.offers, rules.skip_duplicates) =
            (Some(Offers { choices: 3, rerolls, reroll_price: coins(4) }), true);
    })
}

fn waiting(books: &Books, player: &str) -> Offer {
    books.account(player).offers.remove("emotes").unwrap()
}

fn answer(books: &Books, open: &Open, offer: &Offer, answer: Answer) -> Answered {
    books.run(AnswerOffer { open: Open { seed: 2, ..open.clone() }, offer: offer.clone(), answer })
}

#[test]
fn an_opening_takes_its_whole_cost_or_nothing() {
    let books = Books::with_alex(7);
    let costly = |count| {
        with_rules(open(ALEX, &["a"], count, 0), |rules| {
            (rules.cost, rules.refund_money) = (Cost { keys: 3.into(), money: coins(10) }, coins(4));
        })
    };
    assert_eq!(books.run(costly(2)), OpenOutcome::Refused(Refusal::NoMoney));
    books.run(pay("Alex", "30 coins"));
    assert_eq!(
        books.run(costly(3)),
        OpenOutcome::Refused(Refusal::NoKeys { cost: 9.into(), held: 7.into() })
    );
    books.opened(costly(2));
    assert_eq!(purse(&books), (1, "14".into()));
    assert_eq!(events(&books, "Alex").pop().map(|last| (last.reason, last.keys)), Some(("open".into(), -6)));
    books.assert_sound();
}

#[test]
fn an_opening_can_cost_only_money_or_several_key_items() {
    let books = Books::with_key_items(5);
    let costing = |keys: u8, money| {
        with_rules(open(ALEX, &REWARDS, 1, 0), |rules| rules.cost = Cost { keys: keys.into(), money })
    };
    books.run(pay("Alex", "5 coins"));
    books.opened(costing(0, coins(5)));
    books.opened(Open { payment: Payment::KeyItem(books.inventory(ALEX)), ..costing(3, None) });
    assert_eq!((books.key_items(ALEX), purse(&books)), (2, (0, String::new())));
    assert_eq!(books.issued_and_redeemed(books.batch()), (5, 3));
    books.assert_sound();
}

#[test]
fn an_offer_is_paid_once_outlasts_a_restart_and_is_answered_once() {
    let (mut books, opening) = (Books::with_alex(2), choosing(ALEX, &REWARDS, 0));
    let OpenOutcome::Offered(offer) = books.run(opening.clone()) else { panic!() };
    books.restart();
    assert_eq!(books.run(Open { seed: 9, ..opening.clone() }), OpenOutcome::Offered(offer.clone()));
    assert_eq!((books.keys("Alex"), books.unlocked("Alex").len(), offer.rewards.len()), (1, 0, 3));
    books.assert_sound();

    assert_eq!(
        [Answer::Keep(3), Answer::Reroll].map(|it| answer(&books, &opening, &offer, it)),
        [Answered::Stale, Answered::Stale]
    );
    assert!(matches!(answer(&books, &opening, &offer, Answer::Keep(2)), Answered::Won { .. }));
    assert_eq!(answer(&books, &opening, &offer, Answer::Keep(0)), Answered::Stale);
    assert_eq!((books.keys("Alex"), books.unlocked("Alex")), (1, vec![offer.rewards[2].to_string()]));
    books.assert_sound();
}

#[test]
fn a_reroll_is_charged_and_counted_and_ends_the_old_offer() {
    let (books, opening) = (Books::with_alex(1), choosing(ALEX, &REWARDS, 1));
    books.run(opening.clone());
    let first = waiting(&books, "Alex");
    assert_eq!(answer(&books, &opening, &first, Answer::Reroll), Answered::Refused(Refusal::NoMoney));
    books.run(pay("Alex", "9 coins"));
    assert_eq!(answer(&books, &opening, &first, Answer::Reroll), Answered::Rerolled);
    let second = waiting(&books, "Alex");
    assert_ne!(first.rewards, second.rewards);
    assert_eq!(answer(&books, &opening, &first, Answer::Keep(0)), Answered::Stale);
    assert_eq!(
        (answer(&books, &opening, &second, Answer::Reroll), purse(&books)),
        (Answered::Stale, (0, "5".into()))
    );
    books.assert_sound();
}

#[test]
fn the_last_of_a_limited_reward_goes_to_one_player_and_the_other_gets_another_or_their_key() {
    let books = Books::with_alex(1);
    books.run(login(STEVE, "Steve", 1));
    books.run(login(Uuid::from_u128(3), "Sam", 1));
    let limited = |uuid, rewards| {
        with_rules(choosing(uuid, rewards, 0), |rules| {
            rules.server_limits = [("a".parse().unwrap(), 1)].into()
        })
    };
    let players =
        [(ALEX, "Alex", &["a"][..]), (STEVE, "Steve", &["a"]), (Uuid::from_u128(3), "Sam", &["a", "b"])];
    players.iter().for_each(|(uuid, ..)| drop(books.run(limited(*uuid, &["a"]))));
    let answers = players.map(|(uuid, name, now)| {
        answer(&books, &limited(uuid, now), &waiting(&books, name), Answer::Keep(0))
    });
    assert!(
        matches!(answers, [Answered::Won { .. }, Answered::Withdrawn, Answered::Replaced]),
        "{answers:?}"
    );
    assert_eq!((books.keys("Steve"), waiting(&books, "Sam").rewards[0].as_str()), (1, "b"));
    books.assert_sound();
}

#[test]
fn a_chargeback_withdraws_an_offer_and_lists_a_choice() {
    let (books, opening) = (Books::with_alex(0), choosing(ALEX, &REWARDS, 0));
    books.run(Give { reference: "order".parse().ok(), ..give("Alex", 2) });
    books.run(opening.clone());
    let chosen = waiting(&books, "Alex");
    books.run(pay("Alex", "1 coins"));
    answer(&books, &opening, &chosen, Answer::Keep(1));
    books.run(opening);
    let undone = vec![
        Undone::Keys { crate_id: emotes(), taken: 0, spent: 2 },
        Undone::Won { crate_id: emotes(), rewards: vec![chosen.rewards[1].clone()] },
        Undone::Cancelled(1),
    ];
    assert_eq!(
        (books.revoke("order"), books.account("Alex").offers.len()),
        (RevokeOutcome::Revoked(undone), 0)
    );
    books.assert_sound();
}

#[test]
fn the_audit_finds_a_lost_offer() {
    let books = Books::with_alex(1);
    books.run(choosing(ALEX, &REWARDS, 0));
    books.edit("DELETE FROM offers");
    assert!(
        books.problems().concat().contains("has 0 emotes offers to choose from, but the ledger adds up to 1")
    );
}
