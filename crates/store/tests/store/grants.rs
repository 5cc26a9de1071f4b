use std::time::Duration;

use jiff::Timestamp;
use keyfall_store::{
    Actor, Gift, Give, GiveOutcome, GrantOutcome, Granted, Holding, RemoveGrant, RequestId, RevokeOutcome,
    Undone, Vote,
};

use crate::books::*;
use crate::history::events;
use crate::votes::vote;

const DAY: i64 = 86_400_000;

fn vip() -> Granted {
    Granted::Group("vip".into())
}

fn add(player: &str, what: Granted, days: Option<u64>) -> Give {
    gift(player, Gift::Grant { what, duration: days.map(|days| Duration::from_hours(24 * days)) })
}

fn remove(player: &str, what: Granted) -> RemoveGrant {
    RemoveGrant { player: player.parse().unwrap(), what, reference: None, actor: Actor::Console }
}

fn node(player: &str, node: &str) -> Give {
    add(player, Granted::Node(node.into()), None)
}

fn order(reference: &str, days: Option<u64>) -> Give {
    Give { reference: Some(reference.parse().unwrap()), ..add("Alex", vip(), days) }
}

fn revoked(taken: bool) -> RevokeOutcome {
    RevokeOutcome::Revoked(vec![Undone::Grant { what: vip(), taken }])
}

impl Books {
    /// Each grant, with the days that it has left to the nearest one.
    pub(crate) fn grants(&self, player: &str) -> Vec<String> {
        let left =
            |until: Timestamp| (until.as_millisecond() - Timestamp::now().as_millisecond() + DAY / 2) / DAY;
        let days =
            |until: Option<Timestamp>| until.map_or(String::new(), |until| format!(" {}d", left(until)));
        self.account(player)
            .grants
            .iter()
            .map(|grant| format!("{}{}", grant.what, days(grant.until)))
            .collect()
    }

    fn let_days_pass(&self, days: i64) {
        self.edit(&format!(
            "UPDATE grants SET starts_at = starts_at - {0}, ends_at = ends_at - {0}",
            days * DAY
        ));
    }
}

#[test]
fn a_timed_grant_extends_a_running_one_and_then_expires() {
    let books = Books::with_alex(0);
    books.run(add("alex", Granted::Group("VIP".into()), Some(30)));
    books.let_days_pass(10);
    let outcome = books.run(add("Alex", vip(), Some(30)));
    assert_eq!(outcome, GiveOutcome::Given(Holding::Until(books.account("Alex").grants[0].until)));
    assert_eq!(books.grants("Alex"), ["group vip 50d"]);

    books.let_days_pass(55);
    assert_eq!(books.grants("Alex"), [""; 0]);
    assert_eq!(books.run(remove("Alex", vip())), GrantOutcome::NotHeld);
    books.run(add("Alex", vip(), Some(7)));
    assert_eq!(books.grants("Alex"), ["group vip 7d"]);
    books.assert_sound();
}

#[test]
fn a_permanent_grant_stays_permanent_until_it_is_removed() {
    let books = Books::with_alex(0);
    books.run(add("Alex", vip(), None));
    assert_eq!(books.run(add("Alex", vip(), Some(1))), GiveOutcome::Given(Holding::Until(None)));
    assert_eq!(books.run(remove("Alex", vip())), GrantOutcome::Removed);
    assert_eq!(books.grants("Alex"), [""; 0]);
}

#[test]
fn a_node_and_its_denial_replace_each_other() {
    let books = Books::with_alex(0);
    books.run(add("Alex", Granted::Group("fly".into()), None));
    for name in ["fly", "-fly", "fly"] {
        books.run(node("Alex", name));
        assert_eq!(books.grants("Alex"), ["group fly".to_owned(), format!("node {name}")]);
    }
}

#[test]
fn held_grants_merge_with_the_accounts_own() {
    let books = Books::with_alex(0);
    books.run(add("Alex", vip(), Some(10)));
    books.run(node("Alex", "fly"));
    assert!(matches!(books.run(add("Alexis", vip(), Some(30))), GiveOutcome::Held(_)));
    books.run(node("Alexis", "-fly"));
    books.let_days_pass(5);
    books.run(login(ALEX, "Alexis", 0));
    books.run(login(ALEX, "Alexis", 0));
    books.run(login(STEVE, "Alex", 0));
    assert_eq!(books.grants("Alexis"), ["group vip 35d", "node -fly"]);
    assert_eq!(books.grants("Alex"), [""; 0]);
    books.assert_sound();
}

#[test]
fn a_ref_grants_once() {
    let books = Books::with_alex(0);
    books.run(order("a", Some(30)));
    assert_eq!(books.run(order("a", Some(30))), GiveOutcome::AlreadyApplied);
    assert_eq!(books.run(order("a", None)), GiveOutcome::RefConflict);
    assert_eq!(books.grants("Alex"), ["group vip 30d"]);
}

#[test]
fn a_revoke_takes_only_the_time_that_its_purchase_has_left() {
    let books = Books::new();
    for reference in ["a", "b", "c", "d"] {
        books.run(order(reference, Some(30)));
    }
    books.run(login(ALEX, "Alex", 0));
    books.let_days_pass(40);
    for (reference, taken, left) in [("a", false, 80), ("b", true, 60), ("d", true, 30)] {
        assert_eq!(books.revoke(reference), revoked(taken));
        assert_eq!(books.grants("Alex"), [format!("group vip {left}d")]);
    }
    assert_eq!(books.revoke("b"), RevokeOutcome::AlreadyRevoked);
    assert_eq!(books.run(order("b", Some(30))), GiveOutcome::AlreadyApplied);
    books.assert_sound();
}

#[test]
fn revoking_a_permanent_purchase_leaves_what_others_paid_for() {
    let books = Books::with_alex(0);
    for (reference, days) in [("a", Some(10)), ("b", None), ("c", None), ("d", Some(5))] {
        books.run(order(reference, days));
    }
    assert_eq!((books.revoke("b"), books.grants("Alex")), (revoked(true), vec!["group vip".into()]));
    assert_eq!((books.revoke("c"), books.grants("Alex")), (revoked(true), vec!["group vip 15d".into()]));
}

#[test]
fn a_player_has_256_grants_and_the_rest_are_refused_or_stay_held() {
    let books = Books::with_alex(0);
    let grant = |n| Gift::Grant { what: Granted::Node(format!("n{n}")), duration: None };
    books.run(Vote { gifts: (0..256).map(grant).collect(), ..vote("Alex") });
    assert_eq!(books.run(order("a", None)), GiveOutcome::Full(Holding::Until(None)));
    let one_more = Vote { gifts: vec![grant(256)], site: "Other".into(), ..vote("Alex") };
    assert_eq!(books.refusal(one_more), "Alex would have more than 256 groups and nodes");
    for name in ["n1", "-n2"] {
        assert!(matches!(books.run(node("Alex", name)), GiveOutcome::Given(_)));
    }

    books.run(add("Alexis", vip(), None));
    books.run(login(ALEX, "Alexis", 0));
    assert_eq!(books.grants("Alexis").len(), 256);
    books.run(remove("Alexis", Granted::Node("n0".into())));
    books.run(login(ALEX, "Alexis", 0));
    assert_eq!(books.grants("Alexis")[0], "group vip");
}

#[test]
fn names_and_durations_outside_the_limits_are_refused() {
    let books = Books::with_alex(0);
    for bad in [node("Alex", ""), node("Alex", &"x".repeat(201)), node("Alex", "a\0b")] {
        assert!(books.refusal(bad).contains("a group or node"));
    }
    for days in [0, 36_526] {
        assert!(books.refusal(add("Alex", vip(), Some(days))).contains("at most 100 years"));
    }
}

#[test]
fn a_repeated_request_gets_the_same_end() {
    let (books, id) = (Books::with_alex(0), RequestId::repeatable());
    let [first, again] = [(); 2].map(|()| books.store.call(id, add("Alex", vip(), Some(3))).unwrap().outcome);
    assert_eq!((first, books.grants("Alex")), (again, vec!["group vip 3d".into()]));
}

#[test]
fn history_shows_grants() {
    let books = Books::with_alex(0);
    books.run(order("a", Some(30)));
    books.run(order("b", Some(2)));
    books.revoke("b");
    books.run(node("Alex", "fly"));
    books.run(node("Alex", "-fly"));
    let lines: Vec<_> =
        events(&books, "Alex").iter().map(|it| format!("{}: {}", it.reason, it.note)).collect();
    assert_eq!(
        lines,
        [
            "give: group vip added for 30d",
            "give: group vip added for 2d",
            "revoke: group vip shortened by 2d",
            "give: node fly added",
            "give: node fly removed, node -fly added",
        ]
    );
}

#[test]
fn the_audit_finds_a_rank_that_was_edited_by_hand() {
    for edit in ["subject = 'group admin'", "ends_at = NULL", "ends_at = ends_at + 1", "entry = 99"] {
        let books = Books::with_alex(0);
        books.run(order("a", Some(30)));
        books.edit(&format!("UPDATE grants SET {edit}"));
        assert!(books.problems()[0].ends_with("which the ledger does not explain"), "{edit}");
    }
}

#[test]
fn a_rank_bought_before_the_first_login_starts_at_that_login() {
    for buyer in ["Alex".to_owned(), ALEX.to_string()] {
        let books = Books::new();
        for (reference, days) in [("a", 30), ("b", 7), ("c", 5)] {
            books.run(Give { reference: reference.parse().ok(), ..add(&buyer, vip(), Some(days)) });
            books.let_days_pass(100);
        }
        assert_eq!(books.revoke("b"), revoked(true));
        books.run(login(ALEX, "Alex", 0));
        assert_eq!(books.grants("Alex"), ["group vip 35d"], "{buyer}");
        books.let_days_pass(10);
        books.run(login(ALEX, "Alex", 0));
        assert_eq!(books.grants("Alex"), ["group vip 25d"], "{buyer}");
        books.assert_sound();
    }
}

#[test]
fn a_rank_that_a_first_login_starts_while_the_clock_is_behind_keeps_its_time() {
    let books = Books::new();
    books.run(order("a", Some(30)));
    books.clock.set_ahead(-200 * DAY);
    books.run(login(ALEX, "Alex", 0));
    books.clock.set_ahead(0);
    books.run(give("Alex", 1));
    assert_eq!(books.grants("Alex"), ["group vip 30d"]);
}

#[test]
fn a_removal_that_is_sent_again_spares_a_later_purchase_and_a_revoke_returns_its_time() {
    let books = Books::with_alex(0);
    books.run(order("a", Some(30)));
    books.let_days_pass(10);
    let expiry = RemoveGrant { reference: "expiry".parse().ok(), ..remove("Alex", vip()) };
    assert_eq!(books.run(expiry.clone()), GrantOutcome::Removed);
    books.run(order("b", Some(7)));
    assert_eq!(books.run(expiry), GrantOutcome::AlreadyApplied);
    books.revoke("expiry");
    assert_eq!(books.grants("Alex"), ["group vip 27d"]);
    books.assert_sound();
}
