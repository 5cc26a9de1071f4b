//! A player loots a chest, or is paid by a mine.

use std::collections::BTreeMap;
use std::time::Duration;

use keyfall_core::cooldown_left;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::error::{Result, check_text, within};
use crate::gift::Giver;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{Actor, Gift, PlayerId, Request, commands, time};

const SOURCE_CHARS_MAX: usize = 128;
const PRIZES_MAX: usize = 1024;

/// What a chest or a mine pays one player. If a part of it would pass a limit, the request is an error.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spoils {
    /// Who gets it.
    pub player: Uuid,
    /// The id of the chest or mine, in up to 128 characters.
    pub source: String,
    /// Up to 1,024 gifts.
    pub gifts: Vec<Gift>,
    /// Up to 1,024 commands to queue for the player, with `%player%` still in them.
    pub commands: Vec<String>,
}

impl Spoils {
    /// Returns how many ledger entries it took, which is at least one.
    fn pay(&self, tx: &Tx<'_>, holder: &Holder, reason: Reason<'_>) -> Result<u32> {
        check_text("the id of a chest or mine", &self.source, 1..=SOURCE_CHARS_MAX)?;
        within("gifts in one lot of loot", self.gifts.len(), 0..=PRIZES_MAX)?;
        within("commands in one lot of loot", self.commands.len(), 0..=PRIZES_MAX)?;
        let actor = Actor::player(tx.sql, self.player)?;
        let ledger = Ledger::new(tx, &actor).about(&self.source);
        let entries = Giver { tx, ledger: &ledger, holder, reason }.give_all(&self.gifts)?;
        if entries == 0 {
            ledger.credit(holder, Asset::Note, reason)?;
        }
        self.commands.iter().try_for_each(|command| commands::queue(tx, holder, command))?;
        Ok(entries.max(1))
    }
}

/// Starts a player's wait for a chest and pays its loot: both or neither.
#[derive(Clone, Debug)]
pub struct LootChest {
    /// Who loots which chest, and what they find.
    pub spoils: Spoils,
    /// How long ago their last looting of it must be; `None` if they may loot it only once.
    pub cooldown: Option<Duration>,
}

/// What a [`LootChest`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Looting {
    /// Whether the loot was paid. If not, the player has yet to wait, and nothing changed.
    pub paid: bool,
    /// When the wait began, in milliseconds since 1970.
    pub at_ms: i64,
}

impl Request for LootChest {
    type Outcome = Looting;
}

impl Apply<Looting> for LootChest {
    const KIND: &'static str = "loot-chest";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Looting> {
        let (holder, chest) = (tx.account(self.spoils.player)?, self.spoils.source.as_str());
        let (last, cooldown) = (Last::of(tx.sql, &holder, chest)?, self.cooldown.map(time::millis));
        let is_over =
            |at: &i64| self.cooldown.is_some_and(|cooldown| cooldown_left(cooldown, *at, tx.now).is_zero());
        if let Some(at_ms) = last.waits_since.filter(|at| !is_over(at)) {
            return Ok(Looting { paid: false, at_ms });
        }
        let prizes = self.spoils.pay(tx, &holder, Reason::Chest)?;
        tx.sql.execute(
            "INSERT INTO lootings (request_id, uuid, chest, ordinal, at, cooldown, prizes, forgiven)
             VALUES (?1, ?2, ?3, ?4 + 1, ?5, ?6, ?7, 0)",
            params![tx.request_id, holder.as_str(), chest, last.ordinal, tx.now, cooldown, prizes],
        )?;
        Ok(Looting { paid: true, at_ms: tx.now })
    }
}

/// A player's latest looting of a chest.
#[derive(Default)]
struct Last {
    ordinal: i64,
    waits_since: Option<i64>,
}

impl Last {
    fn of(sql: &dyn Sql, holder: &Holder, chest: &str) -> Result<Self> {
        let last = sql.one(
            "SELECT ordinal, at, forgiven FROM lootings WHERE uuid = ?1 AND chest = ?2 ORDER BY ordinal DESC LIMIT 1",
            params![holder.as_str(), chest],
            |row| Ok(Self { ordinal: row.int(0)?, waits_since: (row.int(2)? == 0).then_some(row.int(1)?) }),
        )?;
        Ok(last.unwrap_or_default())
    }
}

/// Reads when a player last looted each of some chests, in milliseconds since 1970. A chest is left out if they
/// never have, or an admin has ended their wait.
#[derive(Clone, Debug)]
pub struct ListLootings {
    /// Whose.
    pub player: Uuid,
    /// The ids of the chests.
    pub chests: Vec<String>,
}

impl Request for ListLootings {
    type Outcome = BTreeMap<String, i64>;
}

impl Apply<BTreeMap<String, i64>> for ListLootings {
    const KIND: &'static str = "list-lootings";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<BTreeMap<String, i64>> {
        super::check_list("chests", &self.chests)?;
        let (holder, mut lootings) = (Holder::account(self.player), BTreeMap::new());
        for chest in &self.chests {
            lootings.extend(Last::of(tx.sql, &holder, chest)?.waits_since.map(|at| (chest.clone(), at)));
        }
        Ok(lootings)
    }
}

/// Lets a player loot a chest again at once. It answers whether they had looted it, or `None` for an unknown
/// player.
#[derive(Clone, Debug)]
pub struct ResetChest {
    /// Who.
    pub player: PlayerId,
    /// The id of the chest.
    pub chest: String,
    /// Who asked.
    pub actor: Actor,
}

impl Request for ResetChest {
    type Outcome = Option<bool>;
}

impl Apply<Option<bool>> for ResetChest {
    const KIND: &'static str = "reset-chest";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<bool>> {
        let holder = tx.player(&self.player)?;
        if !holder.has_account(tx.sql)? {
            return Ok(None);
        }
        let last = Last::of(tx.sql, &holder, &self.chest)?;
        if last.waits_since.is_some() {
            tx.sql.execute(
                "UPDATE lootings SET forgiven = 1 WHERE uuid = ?1 AND chest = ?2 AND ordinal = ?3",
                params![holder.as_str(), self.chest.as_str(), last.ordinal],
            )?;
            Ledger::new(tx, &self.actor).about(&self.chest).credit(
                &holder,
                Asset::Note,
                Reason::ResetChest,
            )?;
        }
        Ok(Some(last.waits_since.is_some()))
    }
}

/// Pays for the blocks that a player has broken in a mine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PayMine(pub Spoils);

impl Request for PayMine {
    type Outcome = ();
}

impl Apply<()> for PayMine {
    const KIND: &'static str = "pay-mine";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let holder = tx.account(self.0.player)?;
        self.0.pay(tx, &holder, Reason::Mine).map(drop)
    }
}
