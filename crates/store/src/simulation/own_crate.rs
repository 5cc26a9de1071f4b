//! A crate that pays bundles, at times two for a key, under a limit and a milestone.

use std::sync::Arc;

use keyfall_core::{
    Award, CrateId, Item, Milestone, Opening, Order, Pool, Price, RewardId, Rules, SeededRng, TierWeight,
};
use rand::RngExt;

use super::economy::rank;
use super::host::{any_crate, uuid};
use super::model::Model;
use crate::{Awards, Bundle, Gift, Open, Payment};

const JACKPOTS_MAX: u64 = 1;

#[derive(Debug)]
struct Fixed;

impl Awards for Fixed {
    fn draw(&self, reward: &RewardId, _: &str, _: &mut SeededRng) -> Bundle {
        bundle(reward)
    }

    fn award(&self, _: &RewardId) -> Award<'_> {
        Award::Bundle { only_unlocks: &[] }
    }
}

fn bundle(reward: &RewardId) -> Bundle {
    let crate_id = id();
    let coins = Gift::Money(Price { amount: 2.into(), currency: Default::default() });
    let gifts = match reward.as_str() {
        "jackpot" => vec![
            Gift::KeyItems { crate_id: crate_id.clone(), count: 2 },
            Gift::Keys { crate_id, amount: 1.into() },
        ],
        "goods" => vec![Gift::Item { item: Item::thing("coal", 64, Vec::new()), count: 70 }, coins],
        _ => return Bundle { gifts: vec![rank(3)], commands: vec!["say %player%".into()] },
    };
    Bundle { gifts, commands: Vec::new() }
}

/// It takes the keys of one of the usual crates, as if a reload had replaced that one.
pub(super) fn id() -> CrateId {
    any_crate(&mut keyfall_core::seeded(0))
}

pub(super) fn opening(player: usize, rng: &mut SeededRng) -> Open {
    let tier = TierWeight { id: "common".parse().unwrap(), weight: 1.0, priority: 1 };
    let rewards =
        ["jackpot", "goods", "fame"].map(|reward| (reward.parse::<RewardId>().unwrap(), tier.id.clone()));
    let mut rules = Rules::default();
    rules.server_limits.insert(rewards[0].0.clone(), JACKPOTS_MAX);
    rules.milestones.push(Milestone { at: 2, repeats: true, reward: rewards[1].0.clone() });
    // Every other opening, as if a reload had changed `prizes`.
    let (count, seed): (u8, u64) = (rng.random_range(1..3), rng.random());
    rules.extra_prizes = (seed % 2) as u8;
    Open {
        uuid: uuid(player),
        crate_id: id(),
        pool: Arc::new(Pool::new([tier], rewards)),
        order: Order { count, refund: 1.into() },
        seed,
        payment: Payment::Account,
        awards: Arc::new(Fixed),
        rules: Arc::new(rules),
        barred: Vec::new(),
    }
}

impl Model {
    pub(super) fn has_run_out(&self, reward: &RewardId) -> bool {
        reward.as_str() == "jackpot" && self.jackpots == JACKPOTS_MAX
    }

    pub(super) fn pay_bundles(&mut self, player: usize, opening: &Opening) -> &'static str {
        let before = self.jackpots;
        for prize in opening.prizes.iter().chain(&opening.milestones) {
            let Bundle { gifts, commands } = bundle(&prize.reward);
            self.receive(player, &gifts, &commands);
            self.jackpots += u64::from(prize.reward.as_str() == "jackpot");
        }
        assert!(self.jackpots <= JACKPOTS_MAX, "the limit was passed");
        if before < self.jackpots && self.jackpots == JACKPOTS_MAX {
            "last copies of a limited prize"
        } else {
            "openings that pay bundles"
        }
    }
}
