//! Chests and mines: who uses them, and what the model expects of each.

use std::time::Duration;

use keyfall_core::{Item, SeededRng};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::call::Call;
use super::economy::{any_command, any_price, rank};
use super::host::{any_crate, name, uuid};
use super::model::Model;
use super::world::{Good, index, named};
use crate::{Actor, Gift, LootChest, Looting, PayMine, ResetChest, Spoils};

/// No cooldown here depends on the clock: one is never over, and one always is.
const CHESTS: [(&str, Option<Duration>); 3] =
    [("once", None), ("slow", Some(Duration::MAX)), ("free", Some(Duration::ZERO))];

/// An online player loots or mines, or an admin ends their wait.
pub(super) fn outing(player: usize, rng: &mut SeededRng) -> Call {
    let &(chest, cooldown) = CHESTS.choose(rng).unwrap();
    let coal = Gift::Item { item: Item::thing("coal", 64, Vec::new()), count: rng.random_range(1..9) };
    let mut gifts = vec![coal, Gift::Money(any_price(rng))];
    gifts.retain(|_| rng.random_bool(0.8));
    // What the commands of a table come to.
    let planned = [
        Gift::Keys { crate_id: any_crate(rng), amount: 1.into() },
        Gift::Unlock { crate_id: any_crate(rng), reward: "reward1".parse().unwrap() },
        Gift::KeyItems { crate_id: any_crate(rng), count: 1 },
        rank(2),
    ];
    gifts.extend(planned.into_iter().filter(|_| rng.random_bool(0.2)));
    let commands = Vec::from_iter(rng.random_bool(0.2).then(|| any_command(rng)));
    let spoils = |source: &str| Spoils { player: uuid(player), source: source.into(), gifts, commands };
    match rng.random_range(0..10) {
        0 => Call::ResetChest(ResetChest {
            player: name(player).into(),
            chest: chest.into(),
            actor: Actor::Console,
        }),
        1..=3 => Call::PayMine(PayMine(spoils("quarry"))),
        _ => Call::LootChest(LootChest { spoils: spoils(chest), cooldown }),
    }
}

impl Model {
    pub(super) fn loot(&mut self, loot: &LootChest, looting: Looting) -> &'static str {
        let (player, wait) = (index(loot.spoils.player), Good::Wait(loot.spoils.source.clone()));
        let waits = self.world.count(player, wait.clone()) > 0;
        assert_eq!(looting.paid, !waits || loot.cooldown == Some(Duration::ZERO));
        if !looting.paid {
            return "chests refused within the cooldown";
        }
        self.world.add(player, wait, !waits);
        self.receive(player, &loot.spoils.gifts, &loot.spoils.commands);
        "chests looted"
    }

    pub(super) fn reset_chest(&mut self, reset: &ResetChest, waited: Option<bool>) -> &'static str {
        let (player, wait) = (named(&reset.player.to_string()), Good::Wait(reset.chest.clone()));
        let waits = self.world.count(player, wait.clone());
        assert_eq!(waited, Some(waits > 0));
        self.world.add(player, wait, -waits);
        "chests reset"
    }

    pub(super) fn mine(&mut self, PayMine(spoils): &PayMine) -> &'static str {
        self.receive(index(spoils.player), &spoils.gifts, &spoils.commands);
        "payments by a mine"
    }
}
