//! What someone who answers a ticket can look up.

use std::time::Duration;

use keyfall_store::helpdesk::{Filter, Place};
use keyfall_store::{Actor, Event, Give, VoidBatch};

use crate::books::*;
use crate::history::events;

fn order(player: &str, reference: &str) -> Give {
    Give { reference: reference.parse().ok(), ..give(player, 2) }
}

/// Every page of Alex's history, oldest event first, and how many pages that took.
fn read_all(books: &Books, filter: &Filter, patience: Duration) -> (Vec<Event>, usize) {
    let (reader, mut all, mut from, mut pages) = (books.reader(), Vec::new(), None, 0);
    while pages == 0 || from.is_some() {
        let page = reader.filtered_history(&ALEX.into(), filter, from, 7, patience).unwrap();
        all.extend(page.items);
        (from, pages) = (page.next, pages + 1);
    }
    all.reverse();
    (all, pages)
}

#[test]
fn players_are_found_by_the_beginning_of_a_name_or_a_uuid() {
    let books = Books::with_alex(0);
    books.run(login(STEVE, ".Alfie", 0));
    books.run(give("Alba", 1));
    books.run(order("Alma", "gone"));
    books.revoke("gone");
    let names = |text: &str, count| -> Vec<String> {
        books.reader().find_players(text, count).unwrap().into_iter().map(|it| it.name).collect()
    };
    assert_eq!(names("AL", 9), ["alba", "Alex", ".Alfie"]);
    assert_eq!(names("al", 2), ["alba", "Alex"]);
    assert_eq!(names("alma", 9), ["alma"]);
    assert_eq!(names(&ALEX.simple().to_string(), 9), ["Alex"]);
    assert!(names(&ALEX.to_string()[..13], 9).contains(&"Alex".to_owned()));
    assert!(["", "%", "a_", "a\0"].into_iter().all(|text| names(text, 9).is_empty()));
}

#[test]
fn an_order_says_what_it_paid_and_to_whom() {
    let books = Books::with_alex(0);
    for (player, reference) in [("Alex", "order-7/a"), ("Sam", "order-7/b"), ("Alex", "order-70")] {
        books.run(order(player, reference));
    }
    let find = |reference: &str| books.reader().order(&reference.parse().unwrap()).unwrap();
    let paid = find("order-7").unwrap();
    let lines: Vec<_> = paid.payments.iter().map(|it| (it.name.as_str(), it.event.keys)).collect();
    assert_eq!((lines, paid.is_revoked, paid.has_more), (vec![("Alex", 2), ("sam", 2)], false, false));

    books.revoke("order-7");
    let revoked = find("order-7/a").unwrap();
    assert_eq!((revoked.payments[1].event.keys, revoked.is_revoked), (-2, true));
    assert_eq!(find("order"), None);
}

#[test]
fn a_profile_says_where_key_items_are_and_whether_they_work() {
    let books = Books::with_key_items(4);
    books.drop_held(ALEX, false);
    books.run(give("Sam", 3));
    let profile = |player: &str| books.reader().profile(&player.parse().unwrap(), 10).unwrap();
    let alex = profile("alex").unwrap();
    let [carried, dropped] = &alex.key_items[..] else { panic!("{alex:?}") };
    assert!(matches!(carried.place, Place::Inventory(_)));
    assert_eq!(
        (carried.count, carried.openings_left, &dropped.place, dropped.count),
        (3, 4, &Place::Ground, 1)
    );
    assert_eq!((alex.deliveries.len(), alex.delivery_count), (1, 1));

    books.run(VoidBatch { batch: books.batch(), reissue: false, actor: Actor::Console });
    assert_eq!(profile("Alex").unwrap().key_items[0].openings_left, 0);
    assert_eq!(profile("Sam").unwrap().for_name.crates[&emotes()].keys.get(), 3);
    assert_eq!(profile("Nobody"), None);
}

#[test]
fn a_filter_finds_the_same_events_however_often_it_runs_out_of_time() {
    let books = Books::new();
    books.run(order("Alex", "held/1"));
    books.run(login(ALEX, "Alex", 200));
    for round in 0..80 {
        books.opened(open(ALEX, &["wave"], 2, 0));
        if round == 40 {
            books.run(order("Alex", "order-7"));
            books.run(set_op("Alex", true));
        }
    }
    // More than the database skips at once.
    books.edit(&format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)
         INSERT INTO ledger (at, server_id, request_id, actor, reason, kind, scope, target, amount)
         SELECT 5, 'hub', 'filler-' || (i / 100), 'server', 'vote', 'key', 'other', '{ALEX}', 1 FROM n"
    ));
    let all = events(&books, "Alex");
    let by_reason = |reason: &str| Filter { reasons: vec![reason.into()], ..Filter::default() };
    let by_ref = |reference: &str| Filter { reference: reference.parse().ok(), ..Filter::default() };
    for (filter, count) in [
        (by_reason("open"), 80),
        (by_reason("op"), 1),
        (Filter { crate_id: Some(emotes()), ..by_reason("give") }, 2),
        (by_ref("held"), 1),
        (by_ref("order"), 0),
        (Filter { before_ms: Some(6), ..Filter::default() }, 51),
        (Filter { since_ms: Some(6), ..by_reason("vote") }, 0),
    ] {
        let wanted: Vec<_> = all.iter().filter(|event| filter.matches(event)).cloned().collect();
        assert_eq!(wanted.len(), count, "{filter:?}");
        assert_eq!(read_all(&books, &filter, Duration::MAX), (wanted.clone(), count.div_ceil(7).max(1)));
        assert_eq!(read_all(&books, &filter, Duration::ZERO).0, wanted, "{filter:?}");
    }
}

#[test]
fn the_latest_draws_say_when_older_ones_are_left_out() {
    let books = Books::with_alex(9);
    books.opened(open(ALEX, &["wave"], 5, 0));
    let (reader, alex) = (books.reader(), ALEX.into());
    let all = reader.latest_draws(&alex, 0, 100).unwrap();
    assert_eq!(
        (all.wins.get(&emotes()), all.cut_at_ms),
        (reader.draws_of("Alex", &emotes(), 0).unwrap().as_ref(), None)
    );
    let latest = reader.latest_draws(&alex, 0, 3).unwrap();
    assert_eq!((latest.wins[&emotes()].values().sum::<u64>(), latest.cut_at_ms.is_some()), (3, true));
    assert_eq!(reader.latest_draws(&alex, i64::MAX, 3).unwrap(), Default::default());
}
