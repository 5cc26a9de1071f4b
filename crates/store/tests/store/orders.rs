//! Commands that are fetched from a store, and whose turn it is to fetch them.

use std::time::Duration;

use keyfall_store::support::TransferAccount;
use keyfall_store::{
    Actor, AnyOrderDue, BalanceChange, BeginPoll, ChangeKeys, CountDeliveries, DeliveryState, FinishOrder,
    Give, GiveOutcome, ListFailed, OrderFate, Polled, ReadPolls, Ref, RequestId, RetryDelivery, Revoke,
    RevokeOutcome, SchedulePoll, SettleFailed, Settled, StartOrders, StartedOrder, StoreCommand, TakeOrders,
    Undone, Verdict,
};

use crate::books::*;

fn id(number: u32) -> Ref {
    format!("tebex:1:{number}").parse().unwrap()
}

fn command(number: u32, line: &str) -> StoreCommand {
    StoreCommand {
        id: id(number),
        payment: "tebex:70".parse().ok(),
        player: "Alex".parse().ok(),
        line: line.into(),
        reference: None,
        delay: Duration::ZERO,
        needs_player: false,
        refusal: None,
    }
}

fn take(books: &Books, seen_at_ms: i64, commands: impl Into<Vec<StoreCommand>>) -> Vec<Ref> {
    books.run(TakeOrders { store: "tebex".into(), seen_at_ms, commands: commands.into() })
}

fn finish(books: &Books, order: &StartedOrder, fate: OrderFate) {
    books.run(FinishOrder { order: order.clone(), fate });
}

fn pay(books: &Books, order: &StartedOrder) -> GiveOutcome {
    let outcome = books.run(Give {
        reference: Some(order.id.clone()),
        actor: Actor::Store("tebex".into()),
        ..give("Alex", 5)
    });
    finish(books, order, OrderFate::Done);
    outcome
}

fn chargeback(reference: &str, by: u32) -> Revoke {
    Revoke {
        reference: reference.parse().unwrap(),
        actor: Actor::Store("tebex".into()),
        command: Some(id(by)),
    }
}

#[test]
fn a_payment_is_looked_up_with_what_it_paid_and_what_still_waits() {
    let books = Books::with_alex(0);
    take(&books, 1, [command(1, "keys give Alex emotes 5"), command(2, "say thanks")]);
    books.run(Give { reference: Some(id(1)), actor: Actor::Store("tebex".into()), ..give("Alex", 5) });
    let order = books.reader().order(&"tebex:70".parse().unwrap()).unwrap().unwrap();
    assert_eq!((order.payments.len(), order.payments[0].event.keys, order.is_revoked), (1, 5, false));
    assert!(order.waiting.iter().any(|it| it.command.as_deref() == Some("say thanks")));
}

#[test]
fn a_command_is_stored_once_however_often_it_is_listed() {
    let books = Books::with_alex(0);
    assert_eq!(take(&books, 1, [command(1, "one"), command(1, "one"), command(2, "two")]), []);
    let started = books.run(StartOrders);
    assert_eq!(Vec::from_iter(started.iter().map(|it| &*it.line)), ["one", "two"]);
    started.iter().for_each(|order| finish(&books, order, OrderFate::Done));
    assert_eq!(take(&books, 2, [command(1, "one"), command(2, "other")]), [id(2)]);
    assert_eq!((books.run(AnyOrderDue), books.run(CountDeliveries)), (false, 0));
}

#[test]
fn a_delay_counts_from_the_first_sight_and_outlasts_a_restart() {
    let mut books = Books::with_alex(0);
    let delayed = [StoreCommand { delay: Duration::from_secs(60), ..command(1, "one") }];
    take(&books, 1, delayed.clone());
    books.clock.set_ahead(50_000);
    books.restart();
    take(&books, 2, delayed);
    assert!(!books.run(AnyOrderDue));
    books.clock.set_ahead(60_000);
    assert_eq!(books.run(StartOrders).len(), 1);
}

#[test]
fn a_command_that_was_cut_short_says_so_and_one_that_storage_failed_does_not() {
    let mut books = Books::with_alex(0);
    take(&books, 1, [command(1, "cut"), command(2, "failed")]);
    finish(&books, &books.run(StartOrders)[1], OrderFate::Again);
    books.restart();
    assert_eq!(Vec::from_iter(books.run(StartOrders).iter().map(|it| it.may_have_run)), [true, false]);
}

#[test]
fn another_server_runs_a_command_only_when_its_own_has_left_it_lying() {
    let books = Books::with_alex(0);
    let other = books.other_server();
    let start = || other.call(RequestId::random(), StartOrders).unwrap().outcome.len();
    take(&books, 1, [command(1, "one")]);
    assert_eq!(start(), 0);
    books.edit("UPDATE deliveries SET at = at - 31000");
    assert_eq!((start(), books.run(StartOrders).len()), (1, 0));
}

#[test]
fn refused_commands_are_retried_or_cancelled_together_but_never_one_that_may_have_run() {
    let books = Books::with_alex(0);
    let sams = StoreCommand { player: None, ..command(4, "sam") };
    take(&books, 1, [command(1, "mail a@example.org"), command(2, "cut"), command(3, "two\nlines"), sams]);
    let refused = || OrderFate::Refused("no a@example.org".into());
    let fates = [refused(), OrderFate::Unknown, refused()];
    books.run(StartOrders).iter().zip(fates).for_each(|(order, fate)| finish(&books, order, fate));
    books.assert_sound();
    let failed = books.run(ListFailed { player: "Alex".parse().ok(), page: 0 }).items;
    let states = [DeliveryState::Failed, DeliveryState::Interrupted, DeliveryState::Failed];
    assert_eq!(Vec::from_iter(failed.iter().map(|it| it.state)), states);
    assert_eq!(
        (failed[0].command.as_deref(), failed[0].failure.as_deref()),
        (Some("mail [hidden]"), Some("no [hidden]"))
    );
    assert!(books.refusal(RetryDelivery { delivery: failed[2].id }).contains("cannot run as it is"));

    let settle = |player: &str, verdict| books.run(SettleFailed { player: player.parse().ok(), verdict });
    assert_eq!(settle("Alex", Verdict::Retry), Settled { done: 1, left: 2 });
    assert_eq!(settle("", Verdict::Cancel(Actor::Console)), Settled { done: 2, left: 1 });
    assert_eq!(Vec::from_iter(books.run(StartOrders).into_iter().map(|it| it.line)), ["mail a@example.org"]);
    books.assert_sound();
}

#[test]
fn a_chargeback_covers_its_payment_but_not_the_commands_that_came_with_it() {
    let books = Books::with_alex(0);
    let delayed = StoreCommand { delay: Duration::from_secs(60), ..command(2, "later") };
    let unrelated = StoreCommand { payment: "tebex:71".parse().ok(), ..command(4, "keys") };
    take(&books, 1, [command(1, "keys"), delayed, command(3, "@survival rank add"), unrelated]);
    let started = books.run(StartOrders);
    pay(&books, &started[0]);
    finish(&books, &started[1], OrderFate::Queued(started[1].line.clone()));
    pay(&books, &started[2]);

    take(&books, 2, [command(5, "@survival rank remove"), command(6, "revoke tbx-1")]);
    let undone = vec![Undone::Keys { crate_id: emotes(), taken: 5, spent: 0 }, Undone::Cancelled(2)];
    assert_eq!(books.run(chargeback("tbx-1", 6)), RevokeOutcome::Revoked(undone));
    assert_eq!(books.run(chargeback("tbx-1", 6)), RevokeOutcome::AlreadyRevoked);
    assert_eq!((books.keys("Alex"), books.run(CountDeliveries)), (5, 2));
    books.assert_sound();
}

#[test]
fn a_chargeback_does_not_give_back_what_an_expiry_has_taken() {
    let books = Books::with_alex(0);
    take(&books, 1, [command(1, "keys give"), command(2, "keys take")]);
    let started = books.run(StartOrders);
    pay(&books, &started[0]);
    books.run(ChangeKeys {
        player: ALEX.into(),
        crate_id: emotes(),
        change: BalanceChange::Take(5.into()),
        reference: Some(id(2)),
        actor: Actor::Store("tebex".into()),
    });
    finish(&books, &started[1], OrderFate::Done);
    take(&books, 2, [command(3, "revoke tbx-1")]);
    books.run(chargeback("tbx-1", 3));
    assert_eq!(books.keys("Alex"), 0);
}

#[test]
fn an_order_with_refs_covers_the_lines_of_its_payment_that_have_none() {
    let books = Books::with_alex(0);
    let with_ref = StoreCommand { reference: "tbx-1/vip".parse().ok(), ..command(1, "rank") };
    let unrelated = StoreCommand { payment: "tebex:71".parse().ok(), ..command(4, "keys") };
    take(&books, 1, [with_ref, command(2, "keys"), command(3, "@survival kit"), unrelated]);
    let started = books.run(StartOrders);
    finish(&books, &started[0], OrderFate::Done);
    pay(&books, &started[1]);
    finish(&books, &started[2], OrderFate::Queued(started[2].line.clone()));
    pay(&books, &started[3]);

    take(&books, 2, [command(5, "revoke tbx-1")]);
    let undone = vec![Undone::Keys { crate_id: emotes(), taken: 5, spent: 0 }, Undone::Cancelled(1)];
    assert_eq!(books.run(chargeback("tbx-1", 5)), RevokeOutcome::Revoked(undone));
    take(&books, 3, [command(6, "keys, late")]);
    assert_eq!(pay(&books, &books.run(StartOrders)[1]), GiveOutcome::Blocked);
    assert_eq!(books.keys("Alex"), 5);
    books.assert_sound();
}

#[test]
fn a_command_for_a_target_that_starts_together_with_its_chargeback_is_not_sent() {
    let books = Books::with_alex(0);
    take(&books, 1, [command(1, "@survival kit")]);
    take(&books, 2, [command(2, "revoke tbx-1")]);
    let started = books.run(StartOrders);
    assert_eq!(books.run(chargeback("tbx-1", 2)), RevokeOutcome::Revoked(vec![Undone::Cancelled(1)]));
    finish(&books, &started[1], OrderFate::Done);
    finish(&books, &started[0], OrderFate::Queued(started[0].line.clone()));
    assert_eq!(books.run(CountDeliveries), 0);
}

#[test]
fn a_chargeback_that_overtakes_its_purchase_blocks_it() {
    let books = Books::with_alex(0);
    take(&books, 1, [command(2, "revoke tbx-1")]);
    assert_eq!(books.run(chargeback("tbx-1", 2)), RevokeOutcome::Unknown);
    take(&books, 2, [command(1, "keys")]);
    assert_eq!(pay(&books, &books.run(StartOrders)[1]), GiveOutcome::Blocked);
}

#[test]
fn the_revoke_of_one_package_leaves_the_rest_of_its_payment() {
    let books = Books::with_alex(0);
    take(&books, 1, [command(1, "keys"), command(2, "revoke tbx-1/vip")]);
    pay(&books, &books.run(StartOrders)[0]);
    assert_eq!((books.run(chargeback("tbx-1/vip", 2)), books.keys("Alex")), (RevokeOutcome::Unknown, 5));
}

#[test]
fn a_command_that_waits_for_its_target_follows_a_transfer() {
    let books = Books::with_alex(0);
    books.run(login(STEVE, "Steve", 0));
    take(&books, 1, [command(1, "@survival give Alex diamond")]);
    let order = books.run(StartOrders).remove(0);
    finish(&books, &order, OrderFate::Queued(order.line.clone()));
    let (from, to, actor) = (ALEX.into(), STEVE.into(), Actor::Console);
    books.run(TransferAccount { from, to, replace_records: false, actor }).unwrap();
    assert_eq!(books.select("SELECT payload FROM deliveries"), ["@survival give Steve diamond"]);
}

#[test]
fn one_server_polls_and_no_restart_makes_it_poll_sooner() {
    let mut books = Books::new();
    let polled = Polled::new("tebex", "secret");
    let begin = BeginPoll { polled: polled.clone(), is_forced: false };
    assert!(books.run(begin.clone()).is_some());
    books.run(SchedulePoll {
        polled: polled.clone(),
        pause: Duration::from_secs(90),
        result: Some(Err("down".into())),
    });
    books.restart();
    let other = books.other_server();
    let other_begins = || other.call(RequestId::random(), begin.clone()).unwrap().outcome.is_some();
    assert!(books.run(begin.clone()).is_none() && !other_begins());
    let (polls, is_due) = books.run(ReadPolls(Polled::new("tebex", "new secret")));
    assert_eq!((polls.unwrap().failure.as_deref(), is_due), (Some("down"), true));

    books.edit("UPDATE polls SET due_at = due_at - 91000");
    assert!(!other_begins() && books.run(ReadPolls(polled.clone())).1);
    books.edit("UPDATE polls SET due_at = due_at - 30000");
    assert!(other_begins());
    assert_eq!(books.run(ReadPolls(polled)).0.unwrap().server_id, "other");
}
