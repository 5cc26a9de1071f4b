//! Prices and prizes with which players could make money or keys out of nothing.

use super::*;

const SURE: &str = "error: ";
const LIKELY: &str = "warning: ";

/// Loads each file as a crate of its own, in which `@` is its id, and checks how each is reported.
#[track_caller]
fn assert_all(files: &[&str], verdict: Option<&str>) {
    let crates = files
        .iter()
        .zip(0..)
        .map(|(file, n)| (format!("config/crates/box{n}.yml"), file.replace('@', &format!("box{n}"))));
    let crates: Vec<(String, String)> = crates.collect();
    let reported =
        Checker::new().check(&crates.iter().map(|(path, file)| (&**path, &**file)).collect::<Vec<_>>());
    let Some(verdict) = verdict else { return assert_reported(&reported, &[]) };
    let ending = if verdict == SURE { "can profit without end" } else { "may never run out" };
    assert!(reported.iter().all(|said| said.contains(verdict) && said.contains(ending)), "{reported:#?}");
    for (path, file) in &crates {
        assert!(reported.iter().any(|said| said.starts_with(path)), "this passes: {file}");
    }
}

#[test]
fn a_jackpot_that_is_sold_for_less_than_it_pays_is_an_error() {
    let mut checker = Checker::new();
    let priced = |price| format!("{}shop: {{tier-prices: {{legendary: {price}}}}}\n", checker.shipped(VOTE));
    let (cheap, dear) = (priced(500), priced(1001));
    assert_reported(
        &checker.check(&[(VOTE, &cheap)]),
        &["error: \"jackpot\" is sold for 500 coins, which it turns into 1000 coins"],
    );
    assert_reported(&checker.check(&[(VOTE, &dear)]), &[]);
}

#[test]
fn a_sure_profit_is_an_error_however_it_is_written() {
    assert_all(
        &[
            "rewards: {a: {commands: 'keys giveall @ 2'}}",
            "rewards: {a: {price: 10, commands: 'eco set %player% 1000'}}",
            "rewards: {a: {price: 10, commands: ['[console] eco give %player% 11']}}",
            "rewards: {a: {price: 10, money: 10, items: DIAMOND}}",
            "rewards: {a: {price: 10, loot: ['MONEY 11 20 100', 'DIRT 1 1 5']}}",
            "rewards: {a: {price: 10, loot: ['MONEY 11 20 50', 'COMMAND 5 /eco give %player% 12']}}",
            "crate: {enabled: false}\nrewards: {a: {price: 10, money: 11}}",
            "rewards: {a: {commands: ['keys give %player% @ 2']}}",
            "rewards: {a: {key-items: {@: 1}, money: 1}}",
            "rewards: {a: {keys: {@: 2}}, b: {items: DIRT, limit: {player: 3}}, c: {unlocks: {emotes: wave}}}",
            "crate: {milestones: [{every: 2, reward: b}]}\nrewards: {a: {items: DIRT}, b: {keys: {@: 3}, weight: 0}}",
            "crate: {pity: {tier: epic, within: 3}}\nrewards: {a: {items: DIRT}, b: {keys: {@: 4}, tier: epic}}",
        ],
        Some(SURE),
    );
}

#[test]
fn a_sure_profit_is_followed_through_other_crates_and_currencies() {
    let files = [
        (
            BOX,
            "rewards:\n  key: {price: 100, keys: {gems: 1}}\n  cash: {price: {amount: 2, currency: gems}, money: 70}",
        ),
        (
            "config/crates/gems.yml",
            "rewards: {few: {money: {amount: 3, currency: gems}}, again: {keys: {gems: 1}}}",
        ),
    ];
    assert_reported(
        &Checker::new().check(&files),
        &[
            "box.yml:2:3: error: \"key\" is sold for 100 coins, which it turns into 105 coins",
            "box.yml:3:3: error: \"cash\" is sold for 2 gems, which it turns into 2.1 gems",
            "gems.yml:1:1: error: an opening turns one key of this crate into 1.05",
        ],
    );
}

#[test]
fn a_profit_that_needs_luck_warns() {
    assert_all(
        &[
            "rewards: {a: {keys: {@: 3}}, b: {items: DIRT}}",
            "rewards: {a: {price: 10, loot: ['MONEY 5 20 100']}}",
            "crate: {pity: {tier: epic, within: 2}, tiers: {common: {chance: 1}, epic: {chance: 1}}}\n\
             rewards: {a: {items: DIRT}, b: {loot: ['COMMAND 50 /keys give %player% @ 3', 'DIRT 1 1 50'], tier: epic}}",
        ],
        Some(LIKELY),
    );
}

#[test]
fn what_is_limited_or_only_breaks_even_is_no_profit() {
    assert_all(
        &[
            "rewards: {a: {price: 10, money: 10}}",
            "shop: {tier-prices: {common: 1}}\nrewards: {a: {money: 9, limit: {player: 1}}}",
            "shop: {enabled: false}\nrewards: {a: {price: 1, money: 9}}",
            "crate: {cooldown: 1d}\nrewards: {a: {keys: {@: 1}, money: 50}}",
            "crate: {enabled: false}\nrewards: {a: {keys: {@: 2}}}",
            "rewards: {a: {keys: {@: 2}, limit: {server: 5}}}",
            "crate: {milestones: [{at: 1, reward: b}]}\nrewards: {a: {items: DIRT}, b: {keys: {@: 9}, weight: 0}}",
            "rewards: {a: {keys: {@: 1}}, b: {items: DIRT}}",
            "rewards: {a: {price: 10, money: 10, unlocks: {emotes: wave}}}",
        ],
        None,
    );
}

#[test]
fn a_refund_above_one_stays_the_owners_choice() {
    let file = "crate: {duplicate-refund: 2}\nrewards: {a: {unlocks: {emotes: wave}}}";
    assert_reported(
        &Checker::new().check(&[(BOX, file)]),
        &["warning: a refund of 2 lets players mint keys"],
    );
}
