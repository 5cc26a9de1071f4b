//! Charms: who wins, wears and takes them off, and what the model expects of each.

use keyfall_core::{Counted, CrateId, Inventory, Item, RewardId, SeededRng};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::call::Call;
use super::host::{PLAYERS, name, uuid};
use super::model::Model;
use super::world::{Good, index};
use crate::{Actor, Character, Gift, Give, Rewrite, RewriteInventory, SaveCharacter, TakeOff, Wear};

const WORN_MAX: usize = 3;

pub(super) fn crate_id() -> CrateId {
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
pub(super) fn dress(player: usize, known: &Character, mut inventory: Inventory, rng: &mut SeededRng) -> Call {
    let (uuid, crate_id) = (uuid(player), crate_id());
    let version = known.version - i64::from(rng.random_bool(0.1));
    let holds_a_charm = |&slot: &usize| inventory.slot(slot).is_some_and(|it| it.item.counted().is_some());
    let (slot, worn) = ((0..Inventory::SLOTS).filter(holds_a_charm).choose(rng), known.worn.len());
    match (rng.random_range(0..10), slot) {
        (0, Some(slot)) => {
            let conjured = inventory.slot(slot).cloned();
            inventory.set(rng.random_range(9..45), conjured.filter(|_| rng.random()));
            inventory.set(slot, None);
            let (reason, actor) = (Rewrite::Creative, Actor::Console);
            Call::RewriteInventory(RewriteInventory { uuid, inventory, reason, actor })
        }
        (1..=5, Some(slot)) if worn < WORN_MAX => {
            Call::Wear(Wear { uuid, crate_id, version, inventory, slot })
        }
        (1..=8, _) if worn > 0 => {
            Call::TakeOff(TakeOff { uuid, crate_id, version, index: rng.random_range(0..worn) })
        }
        _ => Call::SaveCharacter(SaveCharacter { uuid, crate_id, version, sheet: "rolled".into() }),
    }
}

impl Model {
    /// Whether a change to a character has to go ahead. If so, it makes a new version.
    fn revise(&mut self, player: usize, version: i64, done: bool) -> bool {
        assert_eq!(
            done,
            version == self.world.count(player, Good::Version("character".into())),
            "the database and the model differ"
        );
        self.world.add(player, Good::Version("character".into()), done);
        done
    }

    pub(super) fn save_character(&mut self, save: &SaveCharacter, done: bool) -> &'static str {
        if self.revise(index(save.uuid), save.version, done) {
            "characters saved"
        } else {
            "stale characters"
        }
    }

    pub(super) fn wear(&mut self, wear: &Wear, done: bool) -> &'static str {
        let player = index(wear.uuid);
        if !self.revise(player, wear.version, done) {
            return "stale characters";
        }
        let item = &wear.inventory.slot(wear.slot).unwrap().item;
        self.world.add(player, item, -1);
        self.world.stowed[player].push(item.clone());
        "charms worn"
    }

    pub(super) fn take_off(&mut self, take_off: &TakeOff, done: bool) -> &'static str {
        let player = index(take_off.uuid);
        if !self.revise(player, take_off.version, done) {
            return "stale characters";
        }
        let item = self.world.stowed[player].remove(take_off.index);
        self.world.add(player, &item, 1);
        "charms taken off"
    }
}
