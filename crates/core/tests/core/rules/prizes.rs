//! Several prizes for one opening, and alternatives.

use super::*;

fn won(opening: &Opening) -> Vec<&str> {
    opening.prizes.iter().map(|prize| prize.reward.as_str()).collect()
}

#[test]
fn an_opening_is_charged_and_counted_once_however_many_prizes_it_pays() {
    let pool = pool();
    let rules = rules(|rules| {
        rules.extra_prizes = 2;
        rules.milestones = vec![Milestone { at: 2, repeats: true, reward: id("d") }];
    });
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    let opening = open(&mut standing, 4, 0, 1).unwrap();
    assert_eq!((opening.prizes.len(), opening.milestones.len(), opening.keys_after.get()), (12, 2, 96));
    assert_eq!(standing.progress.openings, 4);
}

#[test]
fn an_offer_from_before_the_crate_had_several_prizes_pays_one() {
    let (pool, rules) = (pool(), rules(|rules| rules.extra_prizes = 2));
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    assert_eq!(won(&standing.accept(&id("d"), 0.into(), 0.into(), 1).unwrap()), ["d"]);
}

#[test]
fn pity_keeps_its_promise_in_openings() {
    let (pool, rules) = (pool(), rules(|rules| (rules.extra_prizes, rules.pity) = (2, pity(4))));
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    let is_hit =
        |seed| won(&open(&mut standing, 1, 0, seed).unwrap()).iter().any(|id| ["c", "d"].contains(id));
    let hits: Vec<bool> = (0..2000).map(is_hit).collect();
    assert_eq!(hits.split(|hit| *hit).map(<[bool]>::len).max(), Some(3));
}

#[test]
fn an_opening_that_could_not_be_paid_in_full_is_refused() {
    let (pool, rules) = (pool(), rules(|rules| (rules.extra_prizes, rules.skip_duplicates) = (2, true)));
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Unlock);
    assert_eq!(open(&mut standing, 2, 0, 1), Err(Refusal::AtMost(1)));
    assert!(open(&mut standing, 1, 0, 1).unwrap().prizes.iter().all(|prize| prize.unlocked));
    assert_eq!(open(&mut standing, 1, 0, 1), Err(Refusal::Empty));
}

#[test]
fn an_alternative_takes_the_whole_chance_until_the_server_runs_out() {
    let (pool, a) = (pool(), id("a"));
    let rules = rules(|rules| {
        rules.alternatives = [(id("a"), id("c"))].into();
        rules.server_limits = [(id("a"), 1)].into();
    });
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    assert_odds(&standing, [33.0, 66.0, 0.33, 0.67]);
    standing.barred.insert(&a);
    assert_odds(&standing, [0.0, 66.0, 33.33, 0.67]);
    assert!(!standing.can_win(&a), "an offer that was made before the bar");
    standing.server_wins.insert(id("a"), 1);
    assert_odds(&standing, [0.0, 99.0, 0.33, 0.67]);
}

#[test]
fn a_limit_that_is_reached_within_an_opening_brings_the_alternative() {
    let tier = TierWeight { id: "common".parse().unwrap(), weight: 1.0, priority: 1 };
    let rewards = [("crown", 1.0), ("coins", 0.0)].map(|(it, weight)| (id(it), tier.id.clone(), weight));
    let pool = Pool::weighted([tier], rewards);
    let rules = rules(|rules| {
        rules.extra_prizes = 3;
        rules.player_limits = [(id("crown"), 2)].into();
        rules.alternatives = [(id("crown"), id("coins"))].into();
    });
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    assert_eq!(won(&open(&mut standing, 1, 0, 1).unwrap()), ["crown", "crown", "coins", "coins"]);
    assert_eq!(standing.progress.wins, [(id("crown"), 2)].into());
}

#[test]
fn pity_is_not_spent_on_an_alternative_from_another_tier() {
    let (pool, c) = (pool(), id("c"));
    let rules = rules(|rules| (rules.pity, rules.alternatives) = (pity(1), [(id("c"), id("a"))].into()));
    let mut standing = Standing::new(&pool, &rules, |_| Payout::Item);
    standing.barred.insert(&c);
    assert_odds(&standing, [0.0, 0.0, 0.0, 100.0]);
}
