//! All that one player has, and where it is.

use std::collections::BTreeMap;

use keyfall_core::{BatchId, CrateAccount, CrateId, Currency, Inventory, Item, Money};

use super::{holder_of, is_known};
use crate::account::owner_of;
use crate::error::Result;
use crate::holder::Holder;
use crate::requests::deliveries::describe;
use crate::sql::{Row, Sql, params};
use crate::{Account, Delivery, DeliveryId, Granted, PlayerId, Reader, grants, time};

/// An account together with what is held for its name, or a name alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// What to call them.
    pub name: String,
    /// `None` for a name that nobody has logged in with.
    pub account: Option<Account>,
    /// When they last logged in, if they ever did.
    pub last_login_ms: Option<i64>,
    /// What whoever next logs in with the name will get.
    pub for_name: ForName,
    /// Their key items, by place.
    pub key_items: Vec<KeyItems>,
    /// What waits for them: first what needs an admin, and then the oldest.
    pub deliveries: Vec<Delivery>,
    /// How many deliveries there are, listed or not.
    pub delivery_count: u64,
}

/// What is held for a name, besides deliveries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ForName {
    /// Keys and unlocks.
    pub crates: BTreeMap<CrateId, CrateAccount>,
    /// Money.
    pub balances: BTreeMap<Currency, Money>,
    /// Groups and nodes.
    pub grants: Vec<Granted>,
}

/// The key items of one batch in one place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyItems {
    /// The crate that they open.
    pub crate_id: CrateId,
    /// The batch that counts them.
    pub batch: BatchId,
    /// Where they are.
    pub place: Place,
    /// How many there are.
    pub count: u64,
    /// How many more openings their batch pays for. Any others are void, revoked or copies.
    pub openings_left: u64,
}

/// Where an item is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// In the inventory on the server with this id.
    Inventory(String),
    /// Among the deliveries.
    Waiting,
    /// On the ground.
    Ground,
}

impl Reader {
    /// A player with up to `deliveries_max` of their deliveries. `None` if nothing is known of them.
    pub fn profile(&self, player: &PlayerId, deliveries_max: u32) -> Result<Option<Profile>> {
        self.sql.snapshot(|sql| {
            let holder = holder_of(sql, player)?;
            let account =
                holder.uuid().map(|uuid| Account::load(sql, uuid, time::now())).transpose()?.flatten();
            let name = account.as_ref().map_or_else(|| player.to_string(), |account| account.name.clone());
            let mut profile = Profile { name, account, ..Profile::default() };

            // What waits for a name is no concern of an account that has lost it.
            let has_name = holder.is_name() || owner_of(sql, &profile.name)? == holder.uuid();
            let name = if has_name { Holder::name(&profile.name) } else { holder.clone() };
            if has_name {
                profile.for_name = for_name(sql, &name)?;
            }
            let both = params![holder.as_str(), name.as_str(), deliveries_max];
            let listed = "SELECT id FROM deliveries WHERE holder IN (?1, ?2)
                          ORDER BY state IN ('failed', 'interrupted') DESC, id LIMIT ?3";
            let listed = sql.all(listed, both, |row| describe(sql, DeliveryId(row.int(0)?)))?;
            profile.deliveries = listed.into_iter().flatten().collect();
            profile.delivery_count = sql
                .number("SELECT COUNT(*) FROM deliveries WHERE holder IN (?1, ?2)", &both[..2])?
                .unsigned_abs();
            profile.key_items = key_items(sql, &holder, &name)?;
            let last_login = sql.number("SELECT last_login_at FROM accounts WHERE uuid = ?1", &both[..1])?;
            profile.last_login_ms = Some(last_login).filter(|at| *at != 0);
            Ok((profile.delivery_count > 0 || is_known(sql, &holder)?).then_some(profile))
        })
    }
}

fn for_name(sql: &dyn Sql, name: &Holder) -> Result<ForName> {
    let grants = grants::of(sql, name, grants::NOT_STARTED)?.into_iter().map(|grant| grant.what).collect();
    Ok(ForName { crates: name.crates(sql)?, balances: name.balances(sql)?, grants })
}

fn key_items(sql: &dyn Sql, holder: &Holder, name: &Holder) -> Result<Vec<KeyItems>> {
    let mut items = Vec::new();
    let carried = "SELECT server_id, contents FROM inventories WHERE uuid = ?1 ORDER BY server_id";
    sql.for_each(carried, params![holder.as_str()], &mut |row| {
        let (place, totals) = (Place::Inventory(row.parse(0)?), row.json::<Inventory>(1)?.totals());
        items.extend(totals.into_iter().map(|(item, count)| (item, place.clone(), u64::from(count))));
        Ok(())
    })?;
    let apart = r#"SELECT payload, state, CAST(SUM(amount) AS BIGINT) FROM deliveries
                   WHERE holder IN (?1, ?2) AND kind = 'item' AND payload LIKE '{"key"%'
                   GROUP BY payload, state ORDER BY payload, state"#;
    items.extend(sql.all(apart, params![holder.as_str(), name.as_str()], |row: &Row<'_>| {
        let place = if row.text(1)? == "ground" { Place::Ground } else { Place::Waiting };
        Ok((row.json(0)?, place, row.int(2)?.unsigned_abs()))
    })?);

    let mut keys = Vec::new();
    for (item, place, count) in items {
        let Item::Key { crate_id, batch } = item else { continue };
        let left = "SELECT issued - redeemed FROM batches WHERE id = ?1 AND void = 0";
        let openings_left = sql.number(left, params![batch.to_string().as_str()])?.unsigned_abs();
        keys.push(KeyItems { crate_id, batch, place, count, openings_left });
    }
    Ok(keys)
}
