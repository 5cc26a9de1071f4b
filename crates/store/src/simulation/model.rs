//! What everyone should have, worked out from requests and their answers without the ledger.

use std::collections::{BTreeMap, HashMap, HashSet};

use keyfall_core::{BatchId, CrateId, Inventory, Item, Payout, Refusal, RewardId};
use rusqlite::{Connection, Row};
use uuid::Uuid;

use super::call::Done;
use super::host::{PLAYERS, forged};
use crate::{DeliveryId, GiveOutcome, KeyChange, KeysOutcome, Open, OpenOutcome, Payment, PickedUp, Ref};

/// Something a player can have. Items count whether they are held or awaited.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Good {
    Keys(CrateId),
    Unlock(CrateId, RewardId),
    KeyItems(CrateId),
    Thing(Item),
}

impl From<&Item> for Good {
    fn from(item: &Item) -> Self {
        match item {
            Item::Key { crate_id, .. } => Self::KeyItems(crate_id.clone()),
            Item::Thing(_) => Self::Thing(item.clone()),
        }
    }
}

#[derive(Debug, Default, PartialEq)]
struct World {
    goods: BTreeMap<(usize, Good), i64>,
    /// Who dropped what, and how many.
    ground: BTreeMap<DeliveryId, (usize, Item, u32)>,
}

impl World {
    fn count(&self, player: usize, good: Good) -> i64 {
        self.goods.get(&(player, good)).copied().unwrap_or(0)
    }

    fn add(&mut self, player: usize, good: impl Into<Good>, change: impl Into<i64>) {
        let good = good.into();
        match self.count(player, good.clone()) + change.into() {
            0 => self.goods.remove(&(player, good)),
            count => self.goods.insert((player, good), count),
        };
    }

    fn add_all(&mut self, player: usize, inventory: &Inventory, sign: i64) {
        inventory.totals().iter().for_each(|(item, &count)| self.add(player, item, sign * i64::from(count)));
    }

    fn give_back(&mut self, id: DeliveryId) -> bool {
        self.ground.remove(&id).map(|(owner, item, count)| self.add(owner, &item, count)).is_some()
    }
}

#[derive(Default)]
pub(super) struct Model {
    world: World,
    started: HashSet<usize>,
    refs: HashMap<Ref, String>,
    /// The openings left on the key items that were first given to each player.
    allowances: HashMap<(usize, CrateId), u32>,
    /// These two are read from the database, because no answer tells them.
    recipients: HashMap<BatchId, usize>,
    pub(super) stored: [Inventory; PLAYERS],
}

/// How a give with a ref has to end.
#[derive(Debug, PartialEq)]
enum Verdict {
    New,
    Repeat,
    Conflict,
}

impl Model {
    /// Checks an outcome against what the model expects, applies it, and says what kind of event it was.
    pub(super) fn book(&mut self, done: &Done) -> &'static str {
        match done {
            Done::Login(login, logged_in) => {
                let player = index(login.uuid);
                assert_eq!(self.started.insert(player), logged_in.first);
                for (crate_id, keys) in login.start_keys.iter().filter(|_| logged_in.first) {
                    self.world.add(player, Good::Keys(crate_id.clone()), keys.get());
                }
                "logins"
            }
            Done::ChangeKeys(give, outcome) => {
                let KeyChange::Give(keys) = give.change else { unreachable!() };
                let verdict = match outcome {
                    KeysOutcome::AlreadyApplied => Verdict::Repeat,
                    KeysOutcome::RefConflict => Verdict::Conflict,
                    _ => Verdict::New,
                };
                let good = Good::Keys(give.crate_id.clone());
                self.give(named(give.player.as_str()), good, keys.get(), give.reference.as_ref(), verdict)
            }
            Done::GiveKeyItems(give, outcome) => {
                let verdict = match outcome {
                    GiveOutcome::AlreadyApplied => Verdict::Repeat,
                    GiveOutcome::RefConflict => Verdict::Conflict,
                    GiveOutcome::Queued | GiveOutcome::Held => Verdict::New,
                };
                let good = Good::KeyItems(give.crate_id.clone());
                self.give(named(give.player.as_str()), good, give.count, give.reference.as_ref(), verdict)
            }
            Done::GiveItem(give, outcome) => {
                let player = named(give.player.as_str());
                assert_eq!(*outcome == GiveOutcome::Queued, self.started.contains(&player));
                self.give(player, (&give.item).into(), give.count, None, Verdict::New)
            }
            Done::Open(open, outcome) => self.open(open, outcome),
            Done::SaveInventory(save, saved) => {
                assert!(saved, "the snapshot of {} was stale", save.uuid);
                "saves"
            }
            Done::RewriteInventory(rewrite, ()) => {
                let player = index(rewrite.uuid);
                self.world.add_all(player, &self.stored[player], -1);
                self.world.add_all(player, &rewrite.inventory, 1);
                "creative copies"
            }
            Done::DropItems(drop, deliveries) => {
                let (player, deliveries) = (index(drop.uuid), deliveries.as_ref().expect("a stale drop"));
                for (stack, &id) in drop.stacks.iter().zip(deliveries) {
                    self.world.add(player, &stack.item, -i64::from(stack.count));
                    assert!(
                        self.world
                            .ground
                            .insert(id, (player, stack.item.clone(), stack.count.into()))
                            .is_none()
                    );
                }
                "drops"
            }
            Done::PickUp(pick_up, outcome) => {
                let Some((owner, item, lying)) = self.world.ground.remove(&pick_up.delivery) else {
                    assert_eq!(*outcome, PickedUp::Gone);
                    return "pickups that came too late";
                };
                let (player, count) = (index(pick_up.uuid), lying.min(pick_up.inventory.room_for(&item)));
                assert_eq!(*outcome, PickedUp::Taken { count, left: lying - count });
                self.world.add(player, &item, count);
                if count < lying {
                    self.world.ground.insert(pick_up.delivery, (owner, item, lying - count));
                }
                if owner != player && count > 0 { "trades" } else { "other pickups" }
            }
            Done::ReturnDropped(despawn, returned) => {
                let expected = despawn.deliveries.iter().filter(|&&id| self.world.give_back(id)).count();
                assert_eq!(*returned as usize, expected);
                "despawns"
            }
            Done::Claim(claim, claimed) => {
                assert_eq!(claimed.is_none(), claim.inventory.totals().contains_key(&forged()));
                if claimed.is_some() { "claims" } else { "stale snapshots" }
            }
        }
    }

    fn give(
        &mut self,
        player: usize,
        good: Good,
        count: u32,
        reference: Option<&Ref>,
        verdict: Verdict,
    ) -> &'static str {
        let arguments = format!("{player} {good:?} {count}");
        if let Some(earlier) = reference.and_then(|reference| self.refs.get(reference)) {
            assert_eq!(verdict, if *earlier == arguments { Verdict::Repeat } else { Verdict::Conflict });
            return "repeated refs";
        }
        assert_eq!(verdict, Verdict::New);
        self.refs.extend(reference.map(|reference| (reference.clone(), arguments)));
        if let Good::KeyItems(crate_id) = &good {
            *self.allowances.entry((player, crate_id.clone())).or_default() += count;
        }
        self.world.add(player, good, count);
        "gives"
    }

    fn open(&mut self, open: &Open, outcome: &OpenOutcome) -> &'static str {
        let (player, crate_id) = (index(open.uuid), &open.crate_id);
        let (keys, cost) = (Good::Keys(crate_id.clone()), i64::from(open.order.count));
        let event = if let Payment::KeyItem(inventory) = &open.payment {
            let key @ Item::Key { batch, .. } = &inventory.held().unwrap().item else { unreachable!() };
            let allowance = self.allowances.get_mut(&(self.recipients[batch], crate_id.clone())).unwrap();
            if *allowance == 0 {
                assert_eq!(*outcome, OpenOutcome::KeyUsedUp);
                return "copied keys refused";
            }
            *allowance -= 1;
            self.world.add(player, key, -cost);
            "openings by key item"
        } else {
            if self.world.count(player, keys.clone()) < cost {
                assert!(matches!(outcome, OpenOutcome::Refused(Refusal::NoKeys { .. })));
                return "openings refused for lack of keys";
            }
            self.world.add(player, keys.clone(), -cost);
            "openings by account"
        };

        let OpenOutcome::Opened { opening, .. } = outcome else { panic!("a good key gave {outcome:?}") };
        assert_eq!(opening.prizes.len(), usize::from(open.order.count));
        for prize in &opening.prizes {
            let unlock = Good::Unlock(crate_id.clone(), prize.reward.clone());
            let token = open.tokens.get(&prize.reward).filter(|_| open.order.payout != Payout::Unlock);
            let unlocks = token.is_none() || open.order.payout == Payout::Both;
            if unlocks && self.world.count(player, unlock.clone()) > 0 {
                self.world.add(player, keys.clone(), open.order.refund.get());
            } else {
                self.world.add(player, unlock, unlocks);
                token.into_iter().for_each(|token| self.world.add(player, &token.item, token.count));
            }
        }
        event
    }

    pub(super) fn restart(&mut self) {
        while let Some(&id) = self.world.ground.keys().next() {
            self.world.give_back(id);
        }
    }

    /// Reads the tables directly, so that a fault in the store's own reading cannot hide one in its writing.
    pub(super) fn compare(&mut self, database: &Connection) {
        let mut found = World::default();
        each_row(database, "SELECT holder, scope, amount FROM balances", |player, row| {
            found.add(player, Good::Keys(text(row, 1).parse().unwrap()), row.get_unwrap::<_, i64>(2));
        });
        each_row(database, "SELECT holder, crate_id, reward FROM unlocks", |player, row| {
            found.add(player, Good::Unlock(text(row, 1).parse().unwrap(), text(row, 2).parse().unwrap()), 1);
        });
        each_row(database, "SELECT uuid, contents FROM inventories", |player, row| {
            self.stored[player] = serde_json::from_str(text(row, 1)).unwrap();
            found.add_all(player, &self.stored[player], 1);
        });
        each_row(
            database,
            "SELECT holder, CAST(id AS TEXT), state, payload, amount FROM deliveries",
            |player, row| {
                let (item, count): (Item, u32) =
                    (serde_json::from_str(text(row, 3)).unwrap(), row.get_unwrap(4));
                if text(row, 2) == "ground" {
                    found.ground.insert(text(row, 1).parse().unwrap(), (player, item, count));
                } else {
                    found.add(player, &item, count);
                }
            },
        );
        each_row(database, "SELECT recipient, id FROM batches", |player, row| {
            self.recipients.insert(text(row, 1).parse().unwrap(), player);
        });
        assert_eq!(found, self.world, "the database and the model differ");
    }
}

/// Visits the rows of a query whose first column is a holder.
fn each_row(database: &Connection, query: &str, mut visit: impl FnMut(usize, &Row<'_>)) {
    let mut query = database.prepare_cached(query).unwrap();
    let mut rows = query.query([]).unwrap();
    while let Some(row) = rows.next().unwrap() {
        let holder = text(row, 0);
        visit(holder.parse().map_or_else(|_| named(holder), index), row);
    }
}

fn text<'a>(row: &'a Row<'_>, column: usize) -> &'a str {
    row.get_ref_unwrap(column).as_str().unwrap()
}

fn index(uuid: Uuid) -> usize {
    uuid.as_u128() as usize
}

fn named(name: &str) -> usize {
    name.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()
}
