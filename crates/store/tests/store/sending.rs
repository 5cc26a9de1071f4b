use std::time::Duration;

use keyfall_store::{
    Arrived, CountDeliveries, CountElsewhere, DeliveryState, DueTargets, FinishSending, ListDeliveries,
    Outgoing, RetryDelivery, Setback, StartCommands, StartSending, Vote, split_target,
};

use crate::books::*;
use crate::history::events;
use crate::votes::vote;

fn with_commands(commands: &[&str]) -> Books {
    let books = Books::with_alex(0);
    books.run(Vote { commands: commands.iter().map(ToString::to_string).collect(), ..vote("Alex") });
    books
}

/// Only `webhook` ignores repeats.
fn next_for(target: &str) -> StartSending {
    StartSending { target: target.into(), ignores_repeats: target == "webhook", retries_deferred: true }
}

fn start(books: &Books, target: &str) -> Option<Outgoing> {
    books.run(next_for(target))
}

fn finish(books: &Books, sent: &Outgoing, setback: Option<Setback>) -> bool {
    let setback = setback.map(|setback| (setback, "why\nnot".into()));
    books.run(FinishSending { id: sent.id, attempt: sent.attempt, setback })
}

fn due(books: &Books) -> Vec<String> {
    let due = books.run(DueTargets { targets: ["a", "b", "webhook"].map(next_for).into() });
    due.into_iter().filter(|due| due.can_start).map(|due| due.target).collect()
}

fn listed(books: &Books) -> Vec<(DeliveryState, Option<String>)> {
    let page = books.run(ListDeliveries { player: None, page: 0 });
    page.items.into_iter().map(|delivery| (delivery.state, delivery.failure)).collect()
}

fn let_pass(books: &Books, seconds: u32) {
    books.edit(&format!("UPDATE deliveries SET due_at = due_at - {seconds}000 WHERE due_at > 0"));
}

#[test]
fn a_target_is_read_in_any_case_and_with_any_slashes() {
    for line in ["@survival say @a", " /@Survival  /say @a "] {
        assert_eq!(split_target(line), Some(("survival".into(), "say @a")));
    }
    assert_eq!(split_target("say @survival"), None);
}

#[test]
fn a_targets_commands_go_out_one_at_a_time_in_order_and_never_run_on_the_hub() {
    let books = with_commands(&["@A one %player%", "say hi", "@a two", "@b three"]);
    assert_eq!(books.run(StartCommands { player: ALEX }).len(), 1);
    assert_eq!(due(&books), ["a", "b"]);

    let one = start(&books, "a").unwrap();
    assert_eq!((one.command.as_str(), one.player.as_str(), one.uuid), ("one %player%", "Alex", Some(ALEX)));
    assert_eq!((start(&books, "a"), due(&books)), (None, vec!["b".into()]));
    assert!(finish(&books, &one, None) && !finish(&books, &one, None));
    let two = start(&books, "a").unwrap();
    assert_eq!((two.command.as_str(), books.run(CountDeliveries)), ("two", 3));
    assert_ne!(one.message_id, two.message_id);
    books.assert_sound();
}

#[test]
fn a_command_for_a_name_that_never_joined_goes_out_too() {
    let books = Books::new();
    books.run(Vote { commands: vec!["@a hi".into()], ..vote("Sam") });
    assert_eq!(start(&books, "a").map(|sent| (sent.player, sent.uuid)), Some(("sam".into(), None)));
}

#[test]
fn an_unreachable_target_is_tried_ever_less_often_with_the_same_id() {
    let books = with_commands(&["@a one", "@a two", "@b three"]);
    let first = start(&books, "a").unwrap();
    let mut sent = first.clone();
    for pause in [1, 2, 4, 8, 16, 32, 60, 60] {
        finish(&books, &sent, Some(Setback::Unreachable));
        if pause > 16 {
            let_pass(&books, 15);
            assert_eq!(due(&books), ["b"]);
        }
        let_pass(&books, if pause > 16 { pause - 15 } else { pause });
        sent = start(&books, "a").unwrap();
        assert_eq!((sent.id, &sent.message_id), (first.id, &first.message_id));
    }
    finish(&books, &sent, Some(Setback::Unreachable));
    assert_eq!(listed(&books)[0], (DeliveryState::Waiting, Some("why not".into())));
    books.run(RetryDelivery { delivery: first.id });
    assert_eq!(start(&books, "a").unwrap().id, first.id);
}

#[test]
fn a_deferred_command_lets_the_others_pass() {
    let books = with_commands(&["@a one", "@a two"]);
    finish(&books, &start(&books, "a").unwrap(), Some(Setback::Deferred));
    let_pass(&books, 1);
    for command in ["two", "one"] {
        let sent = start(&books, "a").unwrap();
        assert!(sent.command == command && finish(&books, &sent, None));
    }
}

#[test]
fn a_command_that_a_wrong_clock_put_off_for_months_is_due_at_once() {
    let books = with_commands(&["@a one", "@a two"]);
    books.clock.set_ahead(200 * 86_400_000);
    finish(&books, &start(&books, "a").unwrap(), Some(Setback::Deferred));
    books.clock.set_ahead(0);
    finish(&books, &start(&books, "a").unwrap(), Some(Setback::Deferred));
    books.edit("UPDATE deliveries SET due_at = due_at + 60000");
    assert_eq!(start(&books, "a").unwrap().command, "one");
}

#[test]
fn what_was_refused_or_may_have_arrived_waits_for_an_admin() {
    let mut books = with_commands(&["@a one", "@a two", "@a three"]);
    finish(&books, &start(&books, "a").unwrap(), Some(Setback::Refused));
    finish(&books, &start(&books, "a").unwrap(), Some(Setback::Unknown));
    let cut_short = start(&books, "a").unwrap();
    books.restart();
    let_pass(&books, 3600);
    let states: Vec<_> = listed(&books).into_iter().map(|(state, _)| state).collect();
    assert_eq!(states, [DeliveryState::Failed, DeliveryState::Interrupted, DeliveryState::Interrupted]);
    assert_eq!(start(&books, "a"), None);

    books.run(RetryDelivery { delivery: cut_short.id });
    assert_eq!(start(&books, "a").unwrap().message_id, cut_short.message_id);
    assert!(!finish(&books, &cut_short, None));
}

#[test]
fn a_silent_sender_holds_its_target_for_thirty_seconds_and_may_still_report() {
    let books = with_commands(&["@a one", "@a two"]);
    let one = start(&books, "a").unwrap();
    let_pass(&books, 30);
    assert_eq!((start(&books, "a"), listed(&books)[0].0), (None, DeliveryState::Interrupted));
    assert_eq!(start(&books, "a").unwrap().command, "two");
    assert!(finish(&books, &one, None));
    assert_eq!(books.run(CountDeliveries), 1);
}

#[test]
fn a_target_that_ignores_repeats_is_sent_again_what_a_crash_cut_short() {
    let mut books = with_commands(&["@webhook one", "@webhook two"]);
    let first = start(&books, "webhook").unwrap();
    books.restart();
    assert_eq!(due(&books), ["webhook"]);
    assert_eq!(start(&books, "webhook").unwrap().message_id, first.message_id);

    let_pass(&books, 30);
    assert_eq!(start(&books, "webhook"), None);
    let third = start(&books, "webhook").unwrap();
    assert_eq!((&third.message_id, third.attempt), (&first.message_id, 3));
    assert!(!finish(&books, &first, None) && finish(&books, &third, None));
    assert_eq!(start(&books, "webhook").unwrap().command, "two");
}

#[test]
fn a_target_gets_the_pause_that_it_asks_for_up_to_an_hour() {
    let books = with_commands(&["@webhook one", "@webhook two"]);
    let mut sent = start(&books, "webhook").unwrap();
    for (asked, given) in [(900, 900), (u64::MAX, 3600)] {
        finish(&books, &sent, Some(Setback::Throttled(Duration::from_secs(asked))));
        assert_eq!(start(&books, "webhook"), None);
        let_pass(&books, given - 60);
        assert_eq!(start(&books, "webhook"), None);
        let_pass(&books, 60);
        sent = start(&books, "webhook").unwrap();
        assert_eq!(sent.command, "one");
    }
}

#[test]
fn an_arrival_puts_that_players_deferred_commands_first() {
    let books = with_commands(&["@a gift", "@b gift"]);
    books.run(Vote { commands: vec!["@a sams".into()], ..vote("Sam") });
    for target in ["a", "a", "b"] {
        finish(&books, &start(&books, target).unwrap(), Some(Setback::Deferred));
    }
    books.run(Vote { commands: vec!["@a new".into()], ..vote("Bo") });
    let arrive = |name: &str| books.run(Arrived { target: "a".into(), players: vec![name.parse().unwrap()] });
    assert!(!arrive("Steve") && arrive("ALEX"));
    assert_eq!(books.run(CountElsewhere { player: ALEX }), [("a".into(), 1), ("b".into(), 1)]);

    let next = || {
        let sent = books.run(StartSending { retries_deferred: false, ..next_for("a") })?;
        finish(&books, &sent, None).then_some(sent.command)
    };
    let_pass(&books, 300);
    assert_eq!(Vec::from_iter(std::iter::from_fn(next)), ["gift", "new"]);
    assert!(arrive("Sam"));
    assert_eq!(next().unwrap(), "sams");
}

#[test]
fn an_arrival_waits_neither_for_the_pause_after_an_outage_nor_for_those_who_won_meanwhile() {
    let books = with_commands(&["@a first", "@a absent"]);
    books.run(Vote { commands: vec!["@a sams".into()], ..vote("Sam") });
    finish(&books, &start(&books, "a").unwrap(), Some(Setback::Unreachable));
    books.edit("UPDATE deliveries SET due_at = due_at + 59000 WHERE state = 'unreachable'");
    let waiting = books.run(DueTargets { targets: vec![next_for("a")] });
    assert!(!waiting[0].can_start && waiting[0].awaits_arrival);

    assert!(books.run(Arrived { target: "a".into(), players: vec!["Sam".parse().unwrap()] }));
    let next = || start(&books, "a").and_then(|sent| finish(&books, &sent, None).then_some(sent.command));
    assert_eq!(Vec::from_iter(std::iter::from_fn(next)), ["first", "sams", "absent"]);
}

#[test]
fn the_history_says_what_arrived() {
    let books = with_commands(&["@a minecraft:give %player% bow[custom_name='A ] b'] 2"]);
    finish(&books, &start(&books, "a").unwrap(), None);
    let last = events(&books, "Alex").pop().unwrap();
    assert_eq!((&*last.reason, &*last.note), ("delivered", "@a minecraft:give bow 2"));
    books.assert_sound();
}
