//! Whom an erasure is about: where their things are booked, and the words that identify them.

use std::collections::BTreeSet;

use keyfall_core::PlayerName;
use uuid::Uuid;

use super::words::Words;
use crate::account::owner_of;
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params};
use crate::support::Obstacle;
use crate::{PlayerId, history};

/// Every name that the books have for an account: its latest, those that it acted under, those whose gifts it
/// claimed, and those that it was given something by.
const NAMES: &str = "
    SELECT name FROM accounts WHERE uuid = ?1
    UNION SELECT actor_name FROM ledger WHERE actor = ?1 AND actor_name IS NOT NULL
    UNION SELECT SUBSTR(target, 6) FROM inherited JOIN ledger ON id = entry WHERE uuid = ?1 AND target LIKE 'name:%'";
const GIVES: &str = "
    SELECT DISTINCT arguments FROM ledger JOIN refs ON refs.id = reference
    WHERE target = ?1 AND reason = 'give' AND arguments NOT LIKE 'give-all %'";

pub(super) struct Person {
    /// Their account if they have one, and then their name unless that is another account's by now.
    pub(super) holders: Vec<Holder>,
    /// The random UUID that takes the place of theirs.
    pub(super) stand_in: Uuid,
    /// Their UUID and all of their names.
    own: Words,
    /// For the text of others: as `as_player`, or the UUID alone if mentions are kept.
    as_mention: Words,
    /// For where only a player can stand: their UUID, and the names that nobody else has had.
    pub(super) as_player: Words,
}

impl Person {
    pub(super) fn find(
        sql: &dyn Sql,
        player: &PlayerId,
        keep_mentions: bool,
    ) -> Result<Result<Self, Obstacle>> {
        let main = match locate(sql, player)? {
            Ok(main) => main,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        let (uuid, latest) = (main.uuid(), main.display_name(sql)?.to_ascii_lowercase());
        let names = if main.is_account() { names_of(sql, &main)? } else { BTreeSet::from([latest.clone()]) };
        let mut holders = vec![main.clone()];
        if main.is_account()
            && names.contains(&latest)
            && owner_of(sql, &latest)?.is_none_or(|it| Some(it) == uuid)
        {
            holders.push(Holder::name(&latest));
        }
        let mut unshared = BTreeSet::new();
        for name in &names {
            if !is_shared(sql, name, &holders)? {
                unshared.insert(name.clone());
            }
        }
        let (stand_in, none) = (Uuid::new_v4(), BTreeSet::new());
        let words = |names| Words::new(uuid, stand_in, names);
        let as_mention = words(if keep_mentions { &none } else { &unshared })?;
        Ok(Ok(Self { holders, stand_in, own: words(&names)?, as_mention, as_player: words(&unshared)? }))
    }

    /// Their account, or else their name.
    pub(super) fn main(&self) -> &Holder {
        &self.holders[0]
    }

    pub(super) fn is(&self, holder: &str) -> bool {
        self.holders.iter().any(|own| own.as_str() == holder)
    }

    /// What to remove from a text of their own, or from someone else's.
    pub(super) fn words(&self, is_own: bool) -> &Words {
        if is_own { &self.own } else { &self.as_mention }
    }
}

fn locate(sql: &dyn Sql, player: &PlayerId) -> Result<Result<Holder, Obstacle>> {
    let unknown = Obstacle::UnknownPlayer(player.to_string());
    let name = match player {
        PlayerId::Uuid(uuid) => {
            let account = Holder::account(*uuid);
            return Ok(account.has_account(sql)?.then_some(account).ok_or(unknown));
        }
        PlayerId::Name(name) => name.as_str().to_ascii_lowercase(),
    };
    if let Some(owner) = owner_of(sql, &name)? {
        return Ok(Ok(Holder::account(owner)));
    }
    let former = "SELECT uuid FROM accounts WHERE owned_name IS NULL AND LOWER(name) = ?1";
    Ok(match sql.all(former, params![name.as_str()], |row| row.holder(0))?.as_slice() {
        [] => is_unclaimed(sql, &Holder::name(&name))?.then(|| Holder::name(&name)).ok_or(unknown),
        [only] => Ok(only.clone()),
        _ => Err(Obstacle::AmbiguousName(player.to_string())),
    })
}

fn names_of(sql: &dyn Sql, account: &Holder) -> Result<BTreeSet<String>> {
    let mut names = sql.all(NAMES, params![account.as_str()], |row| row.parse::<String>(0))?;
    let second_word = |arguments: &str| arguments.split(' ').nth(1).unwrap_or_default().to_owned();
    names.extend(sql.all(GIVES, params![account.as_str()], |row| row.text(0).map(second_word))?);
    names.retain(|name| name.parse::<PlayerName>().is_ok());
    Ok(names.iter().map(|name| name.to_ascii_lowercase()).collect())
}

/// Whether anything was booked or queued for a name since an account last logged in with it.
fn is_unclaimed(sql: &dyn Sql, name: &Holder) -> Result<bool> {
    sql.exists(
        "SELECT 1 WHERE EXISTS (SELECT 1 FROM ledger WHERE target = ?1 AND id > ?2)
                     OR EXISTS (SELECT 1 FROM deliveries WHERE holder = ?1)",
        params![name.as_str(), history::last_inherited(sql, name)?],
    )
}

/// Whether someone else has this name, has claimed gifts under it, or is expected under it.
fn is_shared(sql: &dyn Sql, name: &str, own: &[Holder]) -> Result<bool> {
    let held = Holder::name(name);
    let others = "
        SELECT 1 WHERE EXISTS (SELECT 1 FROM accounts WHERE owned_name = ?1 AND uuid <> ?3)
            OR EXISTS (SELECT 1 FROM accounts WHERE owned_name IS NULL AND LOWER(name) = ?1 AND uuid <> ?3)
            OR EXISTS (SELECT 1 FROM ledger JOIN inherited ON entry = id WHERE target = ?2 AND uuid <> ?3)";
    let account = own.first().map_or("", Holder::as_str);
    Ok(sql.exists(others, params![name, held.as_str(), account])?
        || (!own.contains(&held) && is_unclaimed(sql, &held)?))
}
