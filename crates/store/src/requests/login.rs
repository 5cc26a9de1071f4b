//! A player arrives.

use keyfall_core::{BedrockPrefix, CrateId, Keys, Money, PlayerName};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{bans, missed, vote, whitelist};
use crate::deliveries::{Parcel, State, select_parcels};
use crate::error::Result;
use crate::grants::Grants;
use crate::holder::Holder;
use crate::inventories::StoredInventory;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{Actor, Gift, Request, history};

/// Creates or renames an account, and pays it its start keys and whatever was held under its name.
///
/// The inventory comes back with its cursor and grid stowed; what does not fit waits as a delivery.
///
/// The latest login owns a name. The previous owner keeps its account, which can then be found by UUID only.
#[derive(Clone, Debug)]
pub struct Login {
    /// Who the player is.
    pub uuid: Uuid,
    /// What they are called now.
    pub name: PlayerName,
    /// What begins the name of a Bedrock player, who may be owed the votes for their gamertag.
    pub bedrock_prefix: BedrockPrefix,
    /// Each crate's start keys, which are paid at the first login that lists the crate.
    pub start_keys: Vec<(CrateId, Keys)>,
}

/// What a login did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoggedIn {
    /// Whether this is the account's first login.
    pub first: bool,
    /// The held keys that were paid now. Any that would overflow the balance stay held.
    pub gifts: Vec<(CrateId, Keys)>,
    /// The other keys, and the groups, that the player was given and has not been told of. No later login repeats them.
    #[serde(default)]
    pub missed: Vec<Gift>,
}

impl Request for Login {
    type Outcome = LoggedIn;
}

impl Apply<LoggedIn> for Login {
    const KIND: &'static str = "login";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<LoggedIn> {
        let unprefixed = vote::unprefixed(tx, &self.name, &self.bedrock_prefix)?;
        let name = tx.name(&self.name)?;
        let account = tx.account(self.uuid)?;
        let ledger = Ledger::new(tx, &Actor::Server);

        let mut missed = missed::by_account(tx, &account)?;
        let first = self.take_name(tx, &account)?;
        for (crate_id, keys) in &self.start_keys {
            pay_start_keys(tx.sql, &ledger, &account, crate_id, *keys)?;
        }
        let grants = Grants::of(tx, &ledger, &account)?;
        if first {
            grants.start()?;
        }
        let mut gifts = Vec::new();
        for name in [name].iter().chain(&unprefixed) {
            missed.extend(missed::by_name(tx, name)?);
            gifts.extend(claim(tx.sql, &ledger, name, &account)?);
            claim_items(tx.sql, &ledger, name, &account)?;
            grants.claim(name)?;
            vote::claim(tx.sql, name, &account)?;
            bans::claim(tx.sql, name, &account)?;
            whitelist::claim(tx, name, &account)?;
            history::inherit(tx.sql, name, &account)?;
        }
        stow(tx, self.uuid)?;
        missed::mark(tx.sql, &account)?;
        Ok(LoggedIn { first, gifts, missed })
    }
}

impl Login {
    /// Makes the account the owner of the name, and says whether this is its first login.
    fn take_name(&self, tx: &Tx<'_>, account: &Holder) -> Result<bool> {
        let (uuid, owned_name) = (account.as_str(), self.name.as_str().to_ascii_lowercase());
        let first = !account.has_joined(tx.sql)?;
        tx.sql.execute(
            "UPDATE accounts SET owned_name = NULL WHERE owned_name = ?1 AND uuid <> ?2",
            params![owned_name.as_str(), uuid],
        )?;
        tx.sql.execute(
            "INSERT INTO accounts (uuid, name, owned_name, created_at, last_login_at) VALUES (?1, ?2, ?3, ?4, ?4)
             ON CONFLICT (uuid) DO UPDATE SET name = ?2, owned_name = ?3, last_login_at = ?4",
            params![uuid, self.name.as_str(), owned_name.as_str(), tx.now],
        )?;
        Ok(first)
    }
}

fn pay_start_keys(
    sql: &dyn Sql,
    ledger: &Ledger<'_>,
    account: &Holder,
    crate_id: &CrateId,
    keys: Keys,
) -> Result<()> {
    // Start keys that do not fit wait for a login at which they do.
    if account.keys(sql, crate_id)?.checked_add(keys).is_none() {
        return Ok(());
    }
    let mark = "INSERT INTO starts (uuid, crate_id) VALUES (?1, ?2) ON CONFLICT DO NOTHING";
    let is_due = sql.execute(mark, params![account.as_str(), crate_id.as_str()])? == 1;
    if is_due && keys > Keys::ZERO {
        ledger.credit(account, Asset::Keys(crate_id, keys), Reason::Start)?;
    }
    Ok(())
}

/// Moves the keys, unlocks, money and op held under the name to the account, and lists the keys.
fn claim(
    sql: &dyn Sql,
    ledger: &Ledger<'_>,
    name: &Holder,
    account: &Holder,
) -> Result<Vec<(CrateId, Keys)>> {
    let hand_over = |asset: Asset<'_>, already_owned: bool| {
        if already_owned {
            ledger.debit(name, asset, Reason::Claim)
        } else {
            ledger.transfer(name, account, asset, Reason::Claim)
        }
    };

    let mut gifts = Vec::new();
    for (crate_id, held) in name.crates(sql)? {
        let owned = account.in_crate(sql, &crate_id)?;
        for reward in &held.unlocked {
            hand_over(Asset::Unlock(&crate_id, reward), owned.unlocked.contains(reward))?;
        }
        let keys = held.keys.min(Keys::MAX.saturating_sub(owned.keys));
        if keys > Keys::ZERO {
            ledger.transfer(name, account, Asset::Keys(&crate_id, keys), Reason::Claim)?;
            gifts.push((crate_id, keys));
        }
    }
    for (currency, held) in name.balances(sql)? {
        let money = held.min(Money::MAX.saturating_sub(account.money(sql, &currency)?));
        if money > Money::ZERO {
            ledger.transfer(name, account, Asset::Money(&currency, money), Reason::Claim)?;
        }
    }
    if name.is_op(sql)? {
        hand_over(Asset::Op, account.is_op(sql)?)?;
    }
    Ok(gifts)
}

/// Makes the deliveries and batches of the name the account's.
fn claim_items(sql: &dyn Sql, ledger: &Ledger<'_>, name: &Holder, account: &Holder) -> Result<()> {
    sql.for_each(select_parcels!("AND holder = ?1"), params![name.as_str()], &mut |row| match Parcel::read(
        row,
    )? {
        Parcel { item, count, .. } if item.is_audited() => {
            ledger.transfer(name, account, Asset::items(&item, count), Reason::Claim)
        }
        _ => Ok(()),
    })?;
    let pair = params![name.as_str(), account.as_str()];
    sql.execute("UPDATE deliveries SET holder = ?2 WHERE holder = ?1", pair)?;
    let batches = "SELECT id FROM batches WHERE recipient = ?1";
    sql.for_each(batches, params![name.as_str()], &mut |row| sql.lock(row.text(0)?))?;
    sql.execute("UPDATE batches SET recipient = ?2 WHERE recipient = ?1", pair)?;
    Ok(())
}

/// Closes the window that the player had open when they left.
fn stow(tx: &mut Tx<'_>, uuid: Uuid) -> Result<()> {
    let stored = StoredInventory::open(tx, uuid)?;
    let mut inventory = stored.contents.clone();
    for stack in inventory.stow() {
        Parcel::queue(tx, &stored.owner, State::Waiting, &stack.item, stack.count.into())?;
    }
    stored.save(tx, &inventory)
}
