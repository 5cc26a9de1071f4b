//! Shorthand for moving items, as a host would.

use keyfall_core::{BatchId, Inventory, Item, Stack};
use keyfall_store::{
    Actor, Claim, Claimed, DeliveryId, DropItems, Gift, Give, InspectBatch, ListBatches, Open, OpenOutcome,
    Payment, PickUp, PickedUp, RequestId, Rewrite, RewriteInventory, SaveInventory,
};
use uuid::Uuid;

use crate::books::*;

pub(crate) fn thing(material: &str) -> Item {
    Item::thing(material, 64, Vec::new())
}

pub(crate) fn give_item(player: &str, material: &str, count: u32) -> Give {
    gift(player, Gift::Item { item: thing(material), count })
}

pub(crate) fn give_key_items(player: &str, count: u32) -> Give {
    gift(player, Gift::KeyItems { crate_id: emotes(), count })
}

pub(crate) fn open_by(uuid: Uuid, payment: Payment) -> Open {
    Open { payment, ..open(uuid, &["wave"], 1, 1) }
}

impl Books {
    /// Books in which Alex holds this many key items, and Steve has logged in.
    pub(crate) fn with_key_items(count: u32) -> Self {
        let books = Self::with_alex(0);
        books.run(login(STEVE, "Steve", 0));
        books.run(give_key_items("Alex", count));
        books.claim(ALEX);
        books
    }

    pub(crate) fn inventory(&self, uuid: Uuid) -> Inventory {
        // A stale snapshot is answered with the stored inventory.
        let mut inventory = Inventory::default();
        inventory.add(&thing("barrier"), 1);
        self.store.call(RequestId::random(), SaveInventory { uuid, inventory }).unwrap().inventory.unwrap()
    }

    pub(crate) fn key_items(&self, uuid: Uuid) -> u32 {
        let totals = self.inventory(uuid).totals();
        totals.iter().filter(|(item, _)| matches!(item, Item::Key { .. })).map(|(_, count)| count).sum()
    }

    pub(crate) fn pending(&self, player: &str) -> u32 {
        self.reader().account(player).unwrap().unwrap().pending
    }

    pub(crate) fn claim(&self, uuid: Uuid) -> Claimed {
        self.run(Claim { uuid, inventory: self.inventory(uuid), except: Vec::new() }).unwrap()
    }

    pub(crate) fn drop_held(&self, uuid: Uuid, whole_stack: bool) -> DeliveryId {
        let mut inventory = self.inventory(uuid);
        let stacks = Vec::from_iter(inventory.drop_held(whole_stack));
        self.run(DropItems { uuid, inventory, stacks }).unwrap()[0]
    }

    pub(crate) fn pick_up(&self, uuid: Uuid, delivery: DeliveryId) -> PickedUp {
        self.run(PickUp { uuid, inventory: self.inventory(uuid), delivery })
    }

    pub(crate) fn conjure(&self, uuid: Uuid, slot: usize, item: Item, count: u8) {
        let mut inventory = self.inventory(uuid);
        assert!(inventory.set(slot, Some(Stack { item, count })));
        self.run(RewriteInventory { uuid, inventory, reason: Rewrite::Creative, actor: Actor::Console });
    }

    pub(crate) fn use_key(&self, uuid: Uuid) -> OpenOutcome {
        self.run(open_by(uuid, Payment::KeyItem(self.inventory(uuid))))
    }

    /// The batch that Alex's new keys would join.
    pub(crate) fn batch(&self) -> BatchId {
        self.run(ListBatches { crate_id: emotes(), player: "alex".parse().unwrap() })[0].id
    }

    pub(crate) fn issued_and_redeemed(&self, batch: BatchId) -> (u32, u32) {
        self.run(InspectBatch { batch }).map(|batch| (batch.issued, batch.redeemed)).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_sound(&self) {
        assert_eq!(self.problems(), [""; 0]);
    }
}
