//! A plugin whose players win charms, wear them and take them off.

use keyfall_core::{Counted, CrateId, Inventory, Item, RewardId, SeededRng};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::call::Call;
use super::host::{PLAYERS, name, uuid};
use crate::{Actor, Gift, Give, Record, Rewrite, RewriteInventory, Transaction};

const RECORD: &str = "character";
const WORN_MAX: usize = 3;

fn crate_id() -> CrateId {
    "charms".parse().unwrap()
}

pub(super) fn charm(reward: RewardId) -> Item {
    Item::thing("emerald", 16, Vec::new()).counted_as(Counted { crate_id: crate_id(), reward })
}

/// An admin gives a charm, perhaps to a name that has not logged in yet.
pub(super) fn gift(rng: &mut SeededRng) -> Call {
    let (player, item) = (name(rng.random_range(0..PLAYERS)), charm("reward0".parse().unwrap()));
    let gift = Gift::Item { item, count: rng.random_range(1..4) };
    Call::Give(Give { player: player.into(), gift, reference: None, actor: Actor::Console })
}

/// A player acts on the character that they last heard of. Now and then that is an older one.
pub(super) fn dress(player: usize, known: &Record, mut inventory: Inventory, rng: &mut SeededRng) -> Call {
    let uuid = uuid(player);
    let version = known.version - i64::from(rng.random_bool(0.1));
    let change = |cause| Transaction::new("charms", cause, uuid).require_version(RECORD, version);
    let holds_a_charm = |&slot: &usize| inventory.slot(slot).is_some_and(|it| it.item.counted().is_some());
    let (slot, worn) = ((0..Inventory::SLOTS).filter(holds_a_charm).choose(rng), known.items.len());
    match (rng.random_range(0..10), slot) {
        (0, Some(slot)) => {
            let conjured = inventory.slot(slot).cloned();
            inventory.set(rng.random_range(9..45), conjured.filter(|_| rng.random()));
            inventory.set(slot, None);
            let (reason, actor) = (Rewrite::Creative, Actor::Console);
            Call::RewriteInventory(RewriteInventory { uuid, inventory, reason, actor })
        }
        (1..=5, Some(slot)) if worn < WORN_MAX => {
            Call::Transaction(change("wear").stow(RECORD, inventory, slot))
        }
        (1..=8, _) if worn > 0 => {
            Call::Transaction(change("take-off").unstow(RECORD, rng.random_range(0..worn)))
        }
        _ => Call::Transaction(change("character").put(RECORD, "rolled")),
    }
}
