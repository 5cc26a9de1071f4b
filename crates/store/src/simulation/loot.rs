//! A plugin with chests and mines.

use std::time::Duration;

use keyfall_core::{Item, SeededRng};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::call::Call;
use super::economy::{any_command, any_price, rank};
use super::host::{any_crate, name, uuid};
use crate::{Actor, Gift, Transaction};

/// No cooldown here runs out as time passes: one is too long for that, and one is always over.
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
    let spoils = |cause| Transaction::new("loot", cause, uuid(player)).give_all(gifts).run(commands);
    Call::Transaction(match (rng.random_range(0..10), cooldown) {
        (0, _) => {
            Transaction::new("loot", "reset-chest", name(player)).end_cooldown(chest).by(Actor::Console)
        }
        (1..=3, _) => spoils("mine"),
        (_, Some(cooldown)) => spoils("chest").cooldown(chest, cooldown),
        (_, None) => spoils("chest").once(chest),
    })
}
