use std::thread;
use std::time::Duration;

use jiff::Timestamp;
use keyfall_core::{Keys, Money};
use keyfall_store::{Gift, Granted, KeyChange, MoneyChange, RequestId, Vote, VoteOutcome};
use uuid::Uuid;

use crate::books::*;
use crate::history::{events, lines};
use crate::items::thing;
use crate::money::{money, price};

const BEDROCK: Uuid = Uuid::from_u128(3);

/// A vote on TopList for one key.
pub(crate) fn vote(player: &str) -> Vote {
    Vote {
        player: player.parse().unwrap(),
        bedrock: format!(".{player}").parse().ok(),
        at_ms: Timestamp::now().as_millisecond(),
        reference: None,
        site: "TopList".into(),
        window: Duration::from_hours(1),
        gifts: vec![Gift::Keys { crate_id: emotes(), amount: 1.into() }],
        commands: Vec::new(),
    }
}

fn vote_for_everything(player: &str) -> Vote {
    let mut vote = Vote { commands: vec!["say %player%".into()], ..vote(player) };
    vote.gifts.extend([
        Gift::Money(price("2.5 coins")),
        Gift::KeyItems { crate_id: emotes(), count: 2 },
        Gift::Item { item: thing("diamond"), count: 3 },
        Gift::Unlock { crate_id: emotes(), reward: "wave".parse().unwrap() },
        Gift::Grant { what: Granted::Group("Voter".into()), duration: Some(Duration::from_hours(24)) },
    ]);
    vote
}

#[track_caller]
fn assert_has_everything_once(books: &Books, player: &str) {
    let account = books.account(player);
    assert_eq!((books.keys(player), account.pending, account.commands), (1, 2, 1));
    assert_eq!((books.unlocked(player), books.money(player)), (vec!["wave".into()], "2.50 coins".into()));
    assert_eq!(books.grants(player), ["group voter 1d"]);
    books.assert_sound();
}

fn paid(name: &str) -> VoteOutcome {
    VoteOutcome::Paid { name: name.into() }
}

#[test]
fn a_vote_in_lower_case_pays_the_account_every_gift() {
    let books = Books::with_alex(0);
    assert_eq!(books.run(vote_for_everything("alex")), paid("Alex"));
    assert_has_everything_once(&books, "Alex");
}

#[test]
fn the_same_vote_three_times_at_once_pays_once() {
    let books = Books::with_alex(0);
    let outcomes = thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| books.run(vote("Alex")))).map(|sender| sender.join().unwrap())
    });
    assert_eq!(outcomes.iter().filter(|&outcome| *outcome == VoteOutcome::Repeat).count(), 2);
    assert_eq!(books.keys("Alex"), 1);
}

#[test]
fn a_held_vote_is_paid_once_through_restarts_logins_and_repeats() {
    let mut books = Books::new();
    assert_eq!(books.run(vote_for_everything("ALEX")), VoteOutcome::Held);
    for _ in 0..3 {
        books.restart();
        assert_eq!(books.run(Vote { site: " toplist".into(), ..vote("alex") }), VoteOutcome::Repeat);
        books.run(login(ALEX, "Alex", 0));
    }
    assert_has_everything_once(&books, "Alex");
}

#[test]
fn another_site_another_player_or_a_later_day_is_no_repeat() {
    let books = Books::with_alex(0);
    books.run(vote("Alex"));
    assert_eq!(books.run(Vote { site: "Other".into(), ..vote("Alex") }), paid("Alex"));
    assert_eq!(books.run(vote("Steve")), VoteOutcome::Held);
    assert_eq!(books.run(Vote { window: Duration::ZERO, ..vote("Alex") }), paid("Alex"));

    // A repeat does not start the window again.
    for expected in [VoteOutcome::Repeat, paid("Alex"), VoteOutcome::Repeat] {
        books.edit("UPDATE votes SET at = at - 40 * 60000");
        assert_eq!(books.run(vote("Alex")), expected);
    }
    assert_eq!(books.keys("Alex"), 4);
}

#[test]
fn the_window_follows_the_account_through_a_rename() {
    let books = Books::with_alex(0);
    books.run(vote("Alex"));
    books.run(login(ALEX, "Alexis", 0));
    books.run(login(STEVE, "Alex", 0));
    assert_eq!([books.run(vote("Alexis")), books.run(vote("Alex"))], [VoteOutcome::Repeat, paid("Alex")]);
    assert_eq!((books.keys("Alexis"), books.keys("Alex")), (1, 1));
}

#[test]
fn a_bedrock_player_is_paid_without_the_dot_until_a_java_player_has_the_name() {
    let books = Books::new();
    books.run(login(BEDROCK, ".Alex", 0));
    assert_eq!([books.run(vote("alex")), books.run(vote(".Alex"))], [paid(".Alex"), VoteOutcome::Repeat]);
    books.run(login(ALEX, "Alex", 0));
    assert_eq!(books.run(vote("alex")), paid("Alex"));
    assert_eq!((books.keys(".Alex"), books.keys("Alex")), (1, 1));
}

#[test]
fn a_bedrock_players_first_login_claims_the_votes_held_without_the_dot() {
    let books = Books::new();
    books.run(vote_for_everything("Alex"));
    books.run(login(BEDROCK, ".Alex", 0));
    assert_eq!(books.run(vote("Alex")), VoteOutcome::Repeat);
    books.run(login(ALEX, "Alex", 0));
    assert_has_everything_once(&books, ".Alex");
    assert_eq!((books.keys("Alex"), books.pending("Alex")), (0, 0));
    assert_eq!(lines(&books, ".Alex")[0], "server vote 1 2");
}

#[test]
fn a_bedrock_player_never_gets_what_an_admin_or_a_store_gave_the_plain_name() {
    let books = Books::new();
    books.run(vote("Alex"));
    books.run(give("Alex", 5));
    books.run(set_op("Alex", true));
    books.run(login(BEDROCK, ".Alex", 0));
    assert_eq!(books.run(vote("Alex")), VoteOutcome::Repeat);
    assert_eq!((books.keys(".Alex"), books.account(".Alex").op), (0, false));
    books.run(login(ALEX, "Alex", 0));
    assert_eq!((books.keys("Alex"), books.account("Alex").op), (6, true));
}

#[test]
fn a_gift_that_does_not_fit_undoes_the_whole_vote_and_says_why() {
    let books = Books::with_alex(0);
    books.run(money("Alex", MoneyChange::Set(Money::MAX)));
    assert_eq!(books.refusal(vote_for_everything("Alex")), "Alex would have more than 1000000000000 coins");
    assert_eq!((books.keys("Alex"), books.account("Alex").commands), (0, 0));

    books.run(keys("Alex", KeyChange::Set(Keys::MAX)));
    assert_eq!(books.refusal(vote("Alex")), "Alex would have more than 1000000000 emotes keys");
    books.run(keys("Alex", KeyChange::Set(Keys::ZERO)));
    assert_eq!(books.run(vote("Alex")), paid("Alex"));
}

#[test]
fn a_vote_outside_the_limits_is_refused_whole() {
    let books = Books::with_alex(0);
    let with = |gift| Vote { gifts: vec![gift], ..vote("Alex") };
    for (bad, why) in [
        (with(Gift::Keys { crate_id: emotes(), amount: Keys::ZERO }), "keys to give"),
        (with(Gift::KeyItems { crate_id: emotes(), count: u32::MAX }), "keys to give"),
        (with(Gift::Money(price("0 coins"))), "more than 0"),
        (Vote { site: "x".repeat(257), ..vote("Alex") }, "vote site"),
        (Vote { commands: vec!["say a\nsay b".into()], ..vote("Alex") }, "a command cannot contain '\\n'"),
        (Vote { commands: vec![" ".into()], ..vote("Alex") }, "characters in a command"),
    ] {
        assert!(books.refusal(bad).contains(why), "{why}");
    }
    assert_eq!(books.run(Vote { window: Duration::MAX, ..vote("Alex") }), paid("Alex"));
    assert_eq!(books.keys("Alex"), 1);
}

#[test]
fn history_shows_each_vote_with_its_site() {
    let books = Books::with_alex(0);
    let mut first = vote("Alex");
    first.gifts.insert(0, Gift::Money(price("5 gems")));
    books.run(first);
    books.run(Vote { site: "Other".into(), gifts: Vec::new(), ..vote("Alex") });
    assert_eq!(lines(&books, "Alex"), ["server vote 1 0", "server vote 0 0"]);
    assert_eq!(
        events(&books, "Alex").iter().map(|it| &it.note).collect::<Vec<_>>(),
        ["TopList, +5 gems", "Other"]
    );
}

#[test]
fn a_repeated_request_gets_the_first_answer() {
    let (books, id) = (Books::with_alex(0), RequestId::repeatable());
    for _ in 0..2 {
        assert_eq!(books.store.call(id, vote("Alex")).unwrap().outcome, paid("Alex"));
    }
    assert_eq!(books.keys("Alex"), 1);
}

#[test]
fn a_vote_that_comes_again_is_never_paid_again_even_if_it_was_a_repeat_at_first() {
    let books = Books::with_alex(0);
    let sent = |digest: &str, window| Vote { reference: digest.parse().ok(), window, ..vote("Alex") };
    assert_eq!(books.run(sent("vote:a", Duration::MAX)), paid("Alex"));
    assert_eq!(books.run(sent("vote:b", Duration::MAX)), VoteOutcome::Repeat);
    for digest in ["vote:a", "vote:b"] {
        assert_eq!(books.run(sent(digest, Duration::ZERO)), VoteOutcome::Repeat);
    }
    assert_eq!((books.run(sent("vote:c", Duration::ZERO)), books.keys("Alex")), (paid("Alex"), 2));
    books.assert_sound();
}

#[test]
fn votes_that_waited_for_storage_count_by_when_they_arrived() {
    let books = Books::with_alex(0);
    for at_ms in [0, 3_600_000, 3_600_001] {
        books.run(Vote { at_ms, ..vote("Alex") });
    }
    assert_eq!(books.keys("Alex"), 2);
}
