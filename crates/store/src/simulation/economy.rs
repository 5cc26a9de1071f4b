//! Votes, money, purchases and commands: who asks for them, and what the model expects of each.

use std::time::Duration;

use keyfall_core::{Currency, Money, Price, RewardId, SeededRng};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::call::Call;
use super::host::{PLAYERS, any_crate, name, uuid};
use super::model::Model;
use super::world::{Good, index, named};
use crate::{
    Actor, DeliveryId, FinishCommand, Gift, Give, Granted, Purchase, PurchaseOutcome, StartCommands, Vote,
    VoteOutcome,
};

const CURRENCIES: [&str; 2] = ["coins", "gems"];

/// A vote site or a shop speaks. Both repeat themselves.
pub(super) fn income(rng: &mut SeededRng) -> Call {
    if rng.random() {
        let gifts = vec![
            Gift::Keys { crate_id: any_crate(rng), amount: 1.into() },
            Gift::Money(any_price(rng)),
            Gift::KeyItems { crate_id: any_crate(rng), count: 1 },
            rank(1),
        ];
        return Call::Vote(Vote {
            player: name(rng.random_range(0..PLAYERS)).into(),
            bedrock: None,
            at_ms: 0,
            reference: None,
            site: ["TopList", "toplist", "Servers"].choose(rng).unwrap().to_string(),
            window: Duration::MAX,
            gifts,
            commands: (0..rng.random_range(0..3)).map(|_| any_command(rng)).collect(),
        });
    }
    // The last of these numbers are also used for keys.
    let order: u8 = rng.random_range(56..80);
    Call::Give(Give {
        player: name(usize::from(order) % PLAYERS).into(),
        gift: Gift::Money(Price {
            currency: CURRENCIES[usize::from(order / 8 % 2)].parse().unwrap(),
            amount: Money::from_hundredths(u64::from(order) * 7).unwrap(),
        }),
        reference: rng.random_bool(0.7).then(|| format!("order-{order}").parse().unwrap()),
        actor: Actor::Console,
    })
}

/// An online player buys something, or has their commands run.
pub(super) fn errand(player: usize, rng: &mut SeededRng) -> Call {
    if rng.random_bool(0.3) {
        return Call::StartCommands(StartCommands { player: uuid(player) });
    }
    let (crate_id, count) = (any_crate(rng), rng.random_range(1..3));
    let item = |_| (format!("reward{}", rng.random_range(0..6)).parse().unwrap(), any_price(rng));
    Call::Purchase(Purchase {
        player: uuid(player),
        crate_id,
        items: (0..count).map(item).collect(),
        choices: Vec::new(),
    })
}

/// One with a ref runs again after a crash, and one without is set aside.
pub(super) fn any_command(rng: &mut SeededRng) -> String {
    if rng.random() { "say %player%" } else { "keys giveall emotes 1 ref:prize-%delivery%" }.to_owned()
}

pub(super) fn any_price(rng: &mut SeededRng) -> Price {
    let amount = Money::from_hundredths(rng.random_range(1..300)).unwrap();
    Price { amount, currency: CURRENCIES.choose(rng).unwrap().parse().unwrap() }
}

pub(super) fn rank(days: u64) -> Gift {
    Gift::Grant { what: Granted::Group("vip".into()), duration: Some(Duration::from_hours(24 * days)) }
}

pub(super) fn hundredths(money: Money) -> u32 {
    money.hundredths().try_into().unwrap()
}

impl Model {
    pub(super) fn vote(&mut self, vote: &Vote, outcome: &VoteOutcome) -> &'static str {
        let player = named(&vote.player.to_string());
        if !self.votes.insert((player, vote.site.to_lowercase())) {
            assert_eq!(*outcome, VoteOutcome::Repeat);
            return "repeated votes";
        }
        let paid = VoteOutcome::Paid { name: vote.player.to_string() };
        assert_eq!(*outcome, if self.started.contains(&player) { paid } else { VoteOutcome::Held });
        self.receive(player, &vote.gifts, &vote.commands);
        "votes"
    }

    pub(super) fn receive(&mut self, player: usize, gifts: &[Gift], commands: &[String]) {
        gifts.iter().for_each(|gift| self.add(player, gift));
        self.world.add(player, Good::Commands("queued".into()), commands.len() as i64);
    }

    pub(super) fn purchase(&mut self, purchase: &Purchase, outcome: &PurchaseOutcome) -> &'static str {
        let player = index(purchase.player);
        let unlock = |reward: &RewardId| Good::Unlock(purchase.crate_id.clone(), reward.clone());
        let mut after = self.world.clone();
        for (reward, Price { amount, currency }) in &purchase.items {
            if after.count(player, unlock(reward)) == 0 {
                after.add(player, unlock(reward), 1);
                after.add(player, Good::Money(currency.clone()), -i64::from(hundredths(*amount)));
            }
        }
        let is_in_debt = |currency: Currency| after.count(player, Good::Money(currency)) < 0;
        if after == self.world {
            assert_eq!(*outcome, PurchaseOutcome::AlreadyOwned);
            "purchases of what was owned"
        } else if CURRENCIES.iter().any(|currency| is_in_debt(currency.parse().unwrap())) {
            assert!(matches!(outcome, PurchaseOutcome::NotEnough { .. }), "{outcome:?}");
            "purchases refused for lack of money"
        } else {
            assert!(matches!(outcome, PurchaseOutcome::Bought { .. }), "{outcome:?}");
            self.world = after;
            "purchases"
        }
    }

    pub(super) fn start(&mut self, start: &StartCommands, started: &[(DeliveryId, String)]) -> &'static str {
        let player = index(start.player);
        assert_eq!(started.len() as i64, self.world.count(player, Good::Commands("queued".into())).min(16));
        for (id, line) in started {
            assert!(self.running.insert(*id, (player, line.contains("ref:"))).is_none());
            self.world.move_command(player, "queued", "started");
        }
        "requests for commands"
    }

    pub(super) fn finish(&mut self, finish: &FinishCommand, finished: bool) -> &'static str {
        assert!(finished);
        self.world.add(self.running.remove(&finish.id).unwrap().0, Good::Commands("started".into()), -1);
        "commands run"
    }
}
