//! Pays miners. A transaction for every block would bury the ledger, so steady digging is paid in lots.

use std::collections::BTreeMap;

use keyfall_config::Values;
use keyfall_host::loot::Haul;
use keyfall_host::money::{self, Currencies};
use keyfall_host::players::{Player, Quitting};
use keyfall_host::{effects, storage};
use keyfall_store::{PayMine, StoreError};
use valence::prelude::*;

use super::Mines;
use crate::{now, spoils, tell};

/// Three seconds. It is the most digging that a crash can leave unpaid.
const PAYDAY_TICKS: i64 = 60;
/// A lot with this many commands or kinds of item is paid at once, to stay within what storage takes.
const LOT_MAX: usize = 256;
/// With this many deliveries waiting for room, a mine adds no more.
const WAITING_MAX: u32 = 64;

#[derive(Component, Default)]
pub(super) struct Earnings {
    /// By the id of the mine.
    unpaid: BTreeMap<String, Haul>,
    payday: i64,
    /// Storage has refused what is unpaid.
    is_stuck: bool,
    was_told_full: bool,
}

/// Whether the player has to wait for storage before they dig any more.
pub(super) fn is_stuck(world: &World, player: Entity) -> bool {
    world.get::<Earnings>(player).is_some_and(|earnings| earnings.is_stuck)
}

pub(super) fn earn(world: &mut World, player: Entity, mine: String, mut haul: Haul) {
    let Some(is_full) = Player::get(world, player).map(|miner| miner.account().pending >= WAITING_MAX) else {
        return;
    };
    let mut earnings = world.entity_mut(player).take::<Earnings>().unwrap_or_default();
    let is_news = is_full && !earnings.was_told_full;
    earnings.was_told_full = is_full;
    if is_full {
        haul.items.clear();
    }
    let lot = earnings.unpaid.entry(mine).or_default();
    lot.merge(haul);
    let is_due = lot.items.len().max(lot.commands.len()) >= LOT_MAX || earnings.payday <= now(world);
    world.entity_mut(player).insert(earnings);
    if is_news {
        tell(world, player, "mine-full", Values::new());
    }
    if is_due {
        pay(world, player);
    }
}

pub(super) fn pay_due(world: &mut World, miners: &mut QueryState<(Entity, &Earnings)>) {
    let due = miners.iter(world).filter(|(_, it)| !it.unpaid.is_empty() && it.payday <= now(world));
    for player in due.map(|(player, _)| player).collect::<Vec<_>>() {
        pay(world, player);
    }
}

pub(super) fn pay_leaver(world: &mut World, quitting: &Quitting) {
    pay(world, quitting.player);
}

fn pay(world: &mut World, player: Entity) {
    let payday = now(world) + PAYDAY_TICKS;
    let Some(mut earnings) = world.get_mut::<Earnings>(player) else { return };
    let lots: Vec<_> =
        std::mem::take(&mut earnings.unpaid).into_iter().filter(|(_, haul)| !haul.is_empty()).collect();
    if !lots.is_empty() {
        earnings.payday = payday;
    }
    let Some(miner) = Player::get(world, player) else { return };
    for (mine, haul) in lots {
        let name = miner.name().to_owned();
        storage::submit(world, PayMine(spoils(miner, &mine, &haul)), move |world, result| match result {
            Ok(_) => announce(world, player, &haul),
            Err(error) => keep(world, (player, &name), (mine, haul), &error),
        });
    }
}

fn announce(world: &mut World, player: Entity, haul: &Haul) {
    if let Some(mut earnings) = world.get_mut::<Earnings>(player) {
        earnings.is_stuck = false;
    }
    let Some(miner) = Player::get(world, player).filter(|_| !haul.money.is_empty()) else { return };
    let currencies = world.resource::<Currencies>();
    let balances: Vec<_> =
        haul.money.iter().map(|price| money::balance(miner.account(), &price.currency)).collect();
    let values =
        Values::new().with("money", currencies.show(&haul.money)).with("balance", currencies.show(&balances));
    let effect = world.resource::<Mines>().on_pay.clone();
    effects::play(world, player, &effect, &values);
}

/// Nothing was written, so the lot is tried again, unless it could never be paid.
fn keep(world: &mut World, (player, name): (Entity, &str), (mine, haul): (String, Haul), error: &StoreError) {
    let values = Values::new().with("cause", error.to_string());
    let will_retry = Player::get(world, player).is_some() && !matches!(error, StoreError::Invalid(_));
    let Some(mut earnings) = world.get_mut::<Earnings>(player).filter(|_| will_retry) else {
        tracing::warn!("The mine \"{mine}\" could not pay {name} for their last blocks: {error}");
        if let Some(mut earnings) = world.get_mut::<Earnings>(player) {
            earnings.is_stuck = false;
        }
        return tell(world, player, "mine-unpaid", values);
    };
    earnings.unpaid.entry(mine).or_default().merge(haul);
    if !std::mem::replace(&mut earnings.is_stuck, true) {
        tell(world, player, "mine-failed", values);
    }
}
