//! The wall clock jumps, while the server runs or between two runs.

use std::time::Duration;

use keyfall_store::{Actor, Admit, Ban, Gift, Give, Granted, RemoveGrant, RequestId, VoteOutcome};

use crate::books::*;
use crate::votes::vote;

const DAY: i64 = 86_400_000;

/// Runs a test with a clock that is moved under a running store, and with one that is moved between its runs.
fn with_jumps(test: fn(&mut Books, &dyn Fn(&mut Books, i64))) {
    for restarts in [false, true] {
        let jump = |books: &mut Books, days: i64| {
            if restarts {
                books.store.close();
            }
            books.clock.set_ahead(days * DAY);
            if restarts {
                books.restart();
            }
            books.run(give("Steve", 1));
        };
        let mut books = Books::with_alex(0);
        test(&mut books, &jump);
        books.assert_sound();
    }
}

fn buy(books: &Books, group: &str, days: u64) {
    let duration = Some(Duration::from_hours(24 * days));
    books.run(gift("Alex", Gift::Grant { what: Granted::Group(group.into()), duration }));
}

fn ban(books: &Books, days: u64) {
    let duration = Some(Duration::from_hours(24 * days));
    books.run(Ban {
        player: "Alex".parse().unwrap(),
        reason: String::new(),
        duration,
        actor: Actor::Console,
    });
}

/// To the nearest day, by the store's clock.
fn banned_days(books: &Books) -> i64 {
    match books.run(Admit { uuid: ALEX, name: "Alex".parse().unwrap() }) {
        Err(keyfall_store::Denied::Banned { until: Some(until), .. }) => {
            (until.as_millisecond() - books.clock.now() + DAY / 2) / DAY
        }
        Ok(()) => 0,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_clock_that_was_months_off_has_taken_no_rank_ban_vote_or_request_id() {
    with_jumps(|books, jump| {
        let id = RequestId::repeatable();
        books.store.call(id, give("Alex", 1)).unwrap();
        buy(books, "vip", 30);
        ban(books, 10);
        books.run(vote("Alex"));
        for days in [200, -200, 400] {
            jump(books, days);
            jump(books, 0);
            assert_eq!(
                (books.grants("Alex"), banned_days(books)),
                (vec!["group vip 30d".to_owned()], 10),
                "{days}"
            );
            assert_eq!(books.run(vote("Alex")), VoteOutcome::Repeat);
            assert!(books.store.call(id, give("Alex", 1)).unwrap().repeated);
        }
    });
}

#[test]
fn a_ban_outlasts_a_clock_that_is_wrong_one_way_and_then_the_other() {
    with_jumps(|books, jump| {
        ban(books, 10);
        for days in [[200, -200, -200], [-200, 200, 200], [-90, 400, -200], [90, -400, 200]] {
            days.into_iter().chain([0]).for_each(|days| jump(books, days));
            assert_eq!(banned_days(books), 10, "{days:?}");
        }
    });
}

#[test]
fn a_ban_from_a_wrong_clock_lasts_as_long_as_it_was_meant_to() {
    with_jumps(|books, jump| {
        for days in [200, -200] {
            jump(books, days);
            ban(books, 3);
            jump(books, 0);
            assert_eq!(banned_days(books), 3, "{days}");
        }
    });
}

#[test]
fn what_was_bought_while_the_clock_was_behind_is_still_there_when_it_is_put_right() {
    with_jumps(|books, jump| {
        buy(books, "vip", 5);
        jump(books, -200);
        let id = RequestId::repeatable();
        books.store.call(id, give("Alex", 1)).unwrap();
        for group in ["vip", "mvp", "mvp"] {
            buy(books, group, 30);
        }
        jump(books, 0);
        assert_eq!(books.grants("Alex"), ["group mvp 60d", "group vip 35d"]);
        assert!(books.store.call(id, give("Alex", 1)).unwrap().repeated);
    });
}

#[test]
fn a_server_that_was_only_off_gives_no_time_away() {
    with_jumps(|books, jump| {
        jump(books, 200);
        jump(books, 0);
        buy(books, "vip", 30);
        ban(books, 10);
        jump(books, 4);
        assert_eq!(banned_days(books), 6);
        jump(books, 300);
        assert_eq!((books.grants("Alex"), banned_days(books)), (vec!["group vip 30d".to_owned()], 0));
    });
}

#[test]
fn a_ban_that_ended_while_the_server_was_off_stays_over_after_a_wrong_clock() {
    with_jumps(|books, jump| {
        ban(books, 7);
        [60, -340, 60].into_iter().for_each(|days| jump(books, days));
        assert_eq!(banned_days(books), 0);
    });
}

#[test]
fn a_rank_that_is_revoked_or_removed_while_the_clock_is_ahead_does_not_return() {
    with_jumps(|books, jump| {
        let (what, duration) = (Granted::Group("vip".into()), Some(Duration::from_hours(24 * 30)));
        books.run(Give { reference: "order".parse().ok(), ..gift("Alex", Gift::Grant { what, duration }) });
        buy(books, "mvp", 30);
        jump(books, 90);
        books.revoke("order");
        let (player, what) = ("Alex".parse().unwrap(), Granted::Group("mvp".into()));
        books.run(RemoveGrant { player, what, reference: None, actor: Actor::Console });
        jump(books, 0);
        assert_eq!(books.grants("Alex"), [""; 0]);
    });
}

#[test]
fn a_held_rank_that_the_first_release_left_behind_at_its_revoke_is_not_claimed() {
    let books = Books::new();
    let (what, duration) = (Granted::Group("vip".into()), Some(Duration::from_hours(24)));
    books.run(Give { reference: "order".parse().ok(), ..gift("Alex", Gift::Grant { what, duration }) });
    books.edit("UPDATE refs SET revoked_at = at");
    books.run(login(ALEX, "Alex", 0));
    assert_eq!(books.grants("Alex"), [""; 0]);
}
