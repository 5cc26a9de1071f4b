use keyfall_store::{
    Actor, CancelDelivery, CountDeliveries, DeliveryId, DeliveryState, FinishCommand, Identity,
    ListDeliveries, RequestId, RetryDelivery, StartCommands, Store, Vote,
};

use crate::books::*;
use crate::history::events;
use crate::items::give_item;
use crate::votes::vote;

/// Books in which `say 0 %player%` and so on wait for Alex.
fn with_commands(count: usize) -> Books {
    let books = Books::with_alex(0);
    books.run(Vote { commands: (0..count).map(|n| format!("say {n} %player%")).collect(), ..vote("Alex") });
    books
}

fn start(books: &Books) -> Vec<(DeliveryId, String)> {
    books.run(StartCommands { player: ALEX })
}

fn states(books: &Books) -> Vec<DeliveryState> {
    books.run(ListDeliveries { player: None, page: 0 }).items.iter().map(|it| it.state).collect()
}

#[test]
fn commands_are_handed_out_once_in_order_and_sixteen_at_a_time() {
    let books = with_commands(20);
    let first = start(&books);
    assert_eq!((first.len(), books.account("Alex").commands), (16, 4));
    let all = [first, start(&books), start(&books)].concat();
    assert!(all.iter().map(|(_, text)| text.clone()).eq((0..20).map(|n| format!("say {n} %player%"))));

    assert!(all.iter().all(|&(id, _)| books.run(FinishCommand { id, failure: None })));
    assert!(!books.run(FinishCommand { id: all[0].0, failure: None }));
    assert_eq!(books.run(CountDeliveries), 0);
}

#[test]
fn a_command_is_not_an_item() {
    let books = with_commands(1);
    books.run(give_item("Alex", "stone", 2));
    assert_eq!((books.pending("Alex"), books.run(CountDeliveries)), (1, 2));
    assert_eq!(books.claim(ALEX).entries, 1);
    books.drop_held(ALEX, false);
    assert_eq!(states(&books), [DeliveryState::Waiting, DeliveryState::OnGround]);
    assert_eq!((books.account("Alex").commands, books.run(CountDeliveries)), (1, 1));
    books.assert_sound();
}

#[test]
fn a_failed_command_waits_for_an_admin_to_retry_it() {
    let books = with_commands(1);
    let id = start(&books)[0].0;
    assert_eq!(
        books.refusal(RetryDelivery { delivery: id }),
        format!("delivery {id} is a command that is running")
    );
    assert!(books.run(FinishCommand { id, failure: Some(format!("no\n{}", "é".repeat(600))) }));
    assert_eq!(start(&books), []);

    let listed = &books.run(ListDeliveries { player: Some("alex".parse().unwrap()), page: 0 }).items[0];
    assert_eq!((listed.state, listed.command.as_deref()), (DeliveryState::Failed, Some("say 0 %player%")));
    assert_eq!(listed.failure, Some(format!("no {}", "é".repeat(509))));
    assert!(books.run(RetryDelivery { delivery: id }));
    assert_eq!(start(&books)[0].0, id);
}

#[test]
fn a_command_found_started_after_a_restart_is_never_run_again_unasked() {
    let mut books = with_commands(2);
    let started = start(&books);
    books.restart();
    assert_eq!((start(&books), states(&books)), (vec![], vec![DeliveryState::Interrupted; 2]));

    let cancelled = books.run(CancelDelivery { delivery: started[0].0, actor: Actor::Console }).unwrap();
    assert_eq!(cancelled.command, events(&books, "Alex").pop().map(|event| event.note));
    books.run(RetryDelivery { delivery: started[1].0 });
    assert_eq!(start(&books), started[1..]);
    books.assert_sound();
}

#[test]
fn tools_and_other_servers_leave_a_running_command_alone() {
    let books = with_commands(1);
    let id = start(&books)[0].0;
    Store::open(options(&books.database, Identity::Online).without_recovery()).unwrap();
    let other = books.other_server();
    assert!(!other.call(RequestId::random(), FinishCommand { id, failure: None }).unwrap().outcome);
    assert_eq!(states(&books), [DeliveryState::Started]);
}
