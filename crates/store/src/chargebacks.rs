//! What has been revoked, so that a give which arrives afterwards pays nothing.
//!
//! A revoke names a ref, the part of several refs before their `/`, or a store's payment.

use crate::error::Result;
use crate::sql::params;
use crate::support::sealed;
use crate::tx::Tx;
use crate::{Actor, Ref};

/// Blocks the gives under a name: a store's own, or everyone's. Returns when that name was first revoked.
pub(crate) fn block(tx: &Tx<'_>, name: &str, actor: &Actor, at: i64) -> Result<i64> {
    let store = actor.store().unwrap_or_default();
    lock(tx, name)?;
    tx.sql.execute(
        "INSERT INTO chargebacks (name, store, at) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING",
        params![name, store, at],
    )?;
    tx.sql.number("SELECT MIN(at) FROM chargebacks WHERE name = ?1", params![name])
}

/// Whether a give by this actor under this ref has been revoked in advance.
pub(crate) fn is_blocked(tx: &Tx<'_>, reference: &Ref, actor: &Actor) -> Result<bool> {
    let (reference, store) = (reference.as_str(), actor.store().unwrap_or_default());
    let beginnings = reference.match_indices('/').map(|(at, _)| reference[..at].to_owned());
    let mut names: Vec<String> = beginnings.chain([reference.to_owned()]).collect();
    if !store.is_empty() {
        let payments =
            "SELECT payment FROM orders WHERE reference = ?1 AND store = ?2 AND payment IS NOT NULL";
        names.extend(tx.sql.all(payments, params![reference, store], |row| row.parse(0))?);
        // A line without a ref of its own belongs to the order that it was bought with.
        let bought_with = "SELECT DISTINCT reference FROM orders WHERE reference <> id
                           AND payment = (SELECT payment FROM orders WHERE id = ?1 AND reference = id)";
        let others: Vec<String> = tx.sql.all(bought_with, params![reference], |row| row.parse(0))?;
        names.extend(others.iter().filter_map(|other| Some(other.split_once('/')?.0.to_owned())));
    }
    for name in &names {
        lock(tx, name)?;
        let query = "SELECT 1 FROM chargebacks WHERE name IN (?1, ?2) AND store IN ('', ?3) LIMIT 1";
        if tx.sql.exists(query, params![name.as_str(), sealed(name).as_str(), store])? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A revoke and a give on two servers must not miss each other.
fn lock(tx: &Tx<'_>, name: &str) -> Result<()> {
    tx.sql.lock(&format!("ref:{name}"))
}
