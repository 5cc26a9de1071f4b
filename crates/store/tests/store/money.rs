use std::thread;

use keyfall_core::{Currency, Money, Price};
use keyfall_store::{
    Actor, ChangeMoney, Gift, Give, GiveOutcome, Holding, MoneyChange, MoneyOutcome, Purchase,
    PurchaseOutcome, Reset, ResetTotals, RevokeOutcome, Undone,
};

use crate::books::*;
use crate::history::events;

fn amount(text: &str) -> Money {
    text.parse().unwrap()
}

pub(crate) fn price(text: &str) -> Price {
    let (number, currency) = text.split_once(' ').unwrap();
    Price { amount: amount(number), currency: currency.parse().unwrap() }
}

pub(crate) fn money(player: &str, change: MoneyChange) -> ChangeMoney {
    let (player, currency) = (player.parse().unwrap(), Currency::default());
    ChangeMoney { player, currency, change, reference: None, actor: Actor::Console }
}

pub(crate) fn pay(player: &str, text: &str) -> Give {
    gift(player, Gift::Money(price(text)))
}

fn buy(items: &[(&str, &str)]) -> Purchase {
    let items = items.iter().map(|(reward, cost)| (reward.parse().unwrap(), price(cost))).collect();
    Purchase { player: ALEX, crate_id: emotes(), items, choices: Vec::new() }
}

fn with_money(amounts: &[&str]) -> Books {
    let books = Books::with_alex(0);
    for amount in amounts {
        books.run(pay("Alex", amount));
    }
    books
}

impl Books {
    pub(crate) fn money(&self, player: &str) -> String {
        let balances = self.account(player).balances;
        balances
            .iter()
            .map(|(currency, amount)| format!("{amount} {currency}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

#[test]
fn money_is_exact_and_each_currency_is_apart() {
    let books = with_money(&["0.1 coins", "0.2 coins", "7 gems"]);
    assert_eq!(books.money("Alex"), "0.30 coins, 7 gems");
    let outcome = books.run(money("alex", MoneyChange::Take(amount("0.3"))));
    assert_eq!(outcome, MoneyOutcome::Changed { before: amount("0.3"), after: Money::ZERO });
    assert_eq!(books.money("Alex"), "7 gems");
    books.assert_sound();
}

#[test]
fn nothing_too_much_or_too_little_is_refused_and_never_adjusted() {
    let (books, held) = (with_money(&["5 coins"]), amount("5"));
    assert_eq!(books.refusal(pay("Alex", "0 coins")), "the money to give must be more than 0");
    assert_eq!(books.run(pay("Alex", "1t coins")), GiveOutcome::Full(Holding::Money(held)));
    assert_eq!(books.run(money("Alex", MoneyChange::Take(amount("5.01")))), MoneyOutcome::NotEnough { held });
    assert_eq!(books.run(money("Sam", MoneyChange::Set(held))), MoneyOutcome::UnknownPlayer);
    assert_eq!(books.money("Alex"), "5 coins");
}

#[test]
fn held_money_is_paid_once_and_what_would_overflow_stays_held() {
    let books = with_money(&["999999999999 coins"]);
    assert_eq!(books.run(pay("Alexis", "4 coins")), GiveOutcome::Held(Holding::Money(amount("4"))));
    assert_eq!(
        books.run(money("Alexis", MoneyChange::Take(amount("1")))),
        MoneyOutcome::Held { total: amount("3") }
    );
    books.run(login(ALEX, "Alexis", 0));
    assert_eq!(books.account("Alexis").balances["coins"], Money::MAX);
    books.run(money("Alexis", MoneyChange::Set(Money::ZERO)));
    books.run(login(ALEX, "Alexis", 0));
    books.run(login(ALEX, "Alexis", 0));
    assert_eq!(books.money("Alexis"), "2 coins");
    books.assert_sound();
}

#[test]
fn a_ref_pays_once_and_a_revoke_takes_what_is_left() {
    let (books, reference) = (Books::new(), Some("order".parse().unwrap()));
    let order = |text| Give { reference: reference.clone(), ..pay("Alex", text) };
    books.run(order("10 emotes"));
    books.run(login(ALEX, "Alex", 0));
    assert_eq!(books.run(order("10.00 emotes")), GiveOutcome::AlreadyApplied);
    assert_eq!(books.run(order("11 emotes")), GiveOutcome::RefConflict);
    assert_eq!(
        books.run(Give { reference: reference.clone(), ..give("Alex", 10) }),
        GiveOutcome::RefConflict
    );

    books.run(buy(&[("wave", "2.5 emotes")]));
    let (currency, taken, spent) = ("emotes".parse().unwrap(), amount("7.5"), amount("2.5"));
    assert_eq!(books.revoke("order"), RevokeOutcome::Revoked(vec![Undone::Money { currency, taken, spent }]));
    assert_eq!((books.revoke("order"), books.money("Alex")), (RevokeOutcome::AlreadyRevoked, String::new()));
    books.assert_sound();
}

#[test]
fn revoking_a_take_gives_the_money_back() {
    let books = with_money(&["5 coins"]);
    books.run(ChangeMoney {
        reference: Some("fine".parse().unwrap()),
        ..money("Alex", MoneyChange::Take(amount("1")))
    });
    assert_eq!(
        books.revoke("fine"),
        RevokeOutcome::Revoked(vec![Undone::Returned(Gift::Money(price("1 coins")))])
    );
    assert_eq!(
        (books.revoke("fine"), books.money("Alex")),
        (RevokeOutcome::AlreadyRevoked, "5 coins".into())
    );
    books.assert_sound();
}

#[test]
fn a_purchase_is_all_or_nothing() {
    let books = with_money(&["15 coins", "0.99 gems"]);
    let basket = || buy(&[("wave", "10 coins"), ("bow", "1 gems"), ("clap", "5 coins")]);
    assert_eq!(
        books.run(basket()),
        PurchaseOutcome::NotEnough { price: price("1 gems"), held: amount("0.99") }
    );
    assert_eq!((books.money("Alex"), books.unlocked("Alex")), ("15 coins, 0.99 gems".into(), vec![]));

    books.run(pay("Alex", "0.01 gems"));
    assert_eq!(
        books.run(basket()),
        PurchaseOutcome::Bought { charged: vec![price("15 coins"), price("1 gems")] }
    );
    assert_eq!(books.money("Alex"), "");
    assert_eq!(books.unlocked("Alex"), ["wave", "bow", "clap"]);
    books.assert_sound();
}

#[test]
fn a_double_click_buys_once() {
    let books = with_money(&["100 coins"]);
    let outcomes = thread::scope(|scope| {
        let click = || books.run(buy(&[("wave", "10 coins")]));
        [scope.spawn(click), scope.spawn(click)].map(|click| click.join().unwrap())
    });
    assert!(outcomes.contains(&PurchaseOutcome::AlreadyOwned));
    assert_eq!(books.money("Alex"), "90 coins");
}

#[test]
fn what_is_owned_or_listed_twice_is_not_charged_again() {
    let books = with_money(&["5 coins"]);
    books.run(grant("Alex", "wave"));
    let outcome = books.run(buy(&[("wave", "10 coins"), ("bow", "5 coins"), ("bow", "5 coins")]));
    assert_eq!(outcome, PurchaseOutcome::Bought { charged: vec![price("5 coins")] });
}

#[test]
fn nothing_is_sold_for_free_or_beyond_the_limits() {
    let books = with_money(&["1t coins"]);
    assert_eq!(books.refusal(buy(&[("wave", "0 coins")])), "the price of wave must be more than 0");
    assert!(books.refusal(buy(&[("wave", "1t coins"), ("bow", "1 coins")])).contains("cannot cost more"));
    assert!(books.refusal(buy(&[])).contains("rewards in one purchase"));
    assert_eq!(books.unlocked("Alex"), [""; 0]);
}

#[test]
fn a_purchase_is_one_event_in_history() {
    let books = with_money(&["20 coins"]);
    books.run(buy(&[("wave", "10 coins"), ("bow", "2.5 coins")]));
    let [gift, purchase] = &events(&books, "Alex")[..] else { panic!() };
    assert_eq!((&*gift.note, &gift.crate_id), ("+20 coins", &None));
    assert_eq!((&*purchase.reason, &*purchase.actor, &*purchase.note), ("purchase", "Alex", "-12.50 coins"));
    assert_eq!((purchase.won.len(), &purchase.crate_id), (2, &Some(emotes())));
}

#[test]
fn the_audit_finds_edited_money_and_a_purchase_without_a_charge() {
    let books = with_money(&["20 coins"]);
    books.run(buy(&[("wave", "7.5 coins")]));
    books.edit("UPDATE balances SET amount = 2000");
    assert_eq!(
        books.problems(),
        [format!("Alex ({ALEX}): the balance of coins is 20, but the ledger adds up to 12.50")]
    );
    books.edit("DELETE FROM ledger WHERE reason = 'purchase' AND kind = 'money'");
    assert!(matches!(&books.problems()[..], [problem] if problem.ends_with("(charges: 0, unlocks: 1)")));
}

#[test]
fn money_is_reset_only_with_the_keys_of_every_crate() {
    let books = with_money(&["20 coins", "1 emotes"]);
    books.run(pay("Sam", "3 coins"));
    let season =
        Reset { player: None, crate_id: None, keep_keys: false, preview: false, actor: Actor::Console };
    for reset in
        [Reset { crate_id: Some(emotes()), ..season.clone() }, Reset { keep_keys: true, ..season.clone() }]
    {
        assert_eq!(books.run(reset), Some(ResetTotals::default()));
    }
    let totals = |accounts, wallets| Some(ResetTotals { accounts, wallets, ..ResetTotals::default() });
    assert_eq!(books.run(Reset { preview: true, ..season.clone() }), totals(2, 3));
    assert_eq!(books.run(Reset { player: Some("Sam".parse().unwrap()), ..season.clone() }), totals(1, 1));
    assert_eq!(books.money("Alex"), "20 coins, 1 emotes");
    assert_eq!((books.run(season), books.money("Alex")), (totals(1, 2), String::new()));
    books.assert_sound();
}

#[test]
fn a_purchase_and_its_choices_are_stored_together_or_not_at_all() {
    let books = Books::with_alex(0);
    let wearing = |key: &str| Purchase {
        choices: vec![(key.into(), Some("wave".into()))],
        ..buy(&[("wave", "5 coins")])
    };
    assert!(matches!(books.run(wearing("first")), PurchaseOutcome::NotEnough { .. }));
    books.run(pay("Alex", "8 coins"));
    let before = books.account("Alex");
    assert!(before.choices.is_empty() && books.refusal(wearing("")).contains("the key of a choice"));
    assert_eq!(books.account("Alex"), before);

    books.run(wearing("first"));
    assert_eq!(
        (books.money("Alex"), &*books.account("Alex").choices["emotes"]["first"]),
        ("3 coins".into(), "wave")
    );
    books.assert_sound();
}
