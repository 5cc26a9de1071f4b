//! An admin bans, pardons or lists the banned.

use std::time::Duration;

use jiff::Timestamp;
use keyfall_core::PlayerName;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::error::{Result, check_text};
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Row, Sql, params};
use crate::tx::Tx;
use crate::{Actor, Page, PlayerId, Request, page, time};

const REASON_CHARS_MAX: usize = 512;

/// Bans a player from every server, in place of any earlier ban. It answers the account, if one owns the name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ban {
    /// Who.
    pub player: PlayerId,
    /// Why, in up to 512 characters.
    pub reason: String,
    /// For how long, up to 100 years; `None` for ever.
    pub duration: Option<Duration>,
    /// Who asked.
    pub actor: Actor,
}

impl Request for Ban {
    type Outcome = Option<Uuid>;
}

impl Apply<Option<Uuid>> for Ban {
    const KIND: &'static str = "ban";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<Uuid>> {
        check_text("the reason for a ban", &self.reason, 0..=REASON_CHARS_MAX)?;
        let ends_at = self.duration.map(time::term).transpose()?.map(|term| tx.now.saturating_add(term));
        let holder = banned_as(tx, &self.player)?;
        let (actor, actor_name) = self.actor.columns();
        tx.sql.execute(
            "INSERT INTO bans (holder, at, actor, reason, ends_at) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT (holder) DO UPDATE SET at = ?2, actor = ?3, reason = ?4, ends_at = ?5",
            params![holder.as_str(), tx.now, &*actor_name.unwrap_or(actor), self.reason.as_str(), ends_at],
        )?;
        Ledger::new(tx, &self.actor).about(&self.reason).credit(&holder, Asset::Note, Reason::Ban)?;
        Ok(holder.uuid())
    }
}

/// Whom a ban on `player` is for. A name that nobody owns means the account that its last ban has followed.
fn banned_as(tx: &mut Tx<'_>, player: &PlayerId) -> Result<Holder> {
    let holder = tx.enrol(player)?;
    if holder.is_name() {
        let was_followed = "SELECT 1 FROM bans, ledger
                            WHERE holder = ?1 AND target = ?1 AND ledger.reason = 'ban' AND ledger.actor = 'server'";
        for namesake in tx.namesakes(player)? {
            if tx.sql.exists(was_followed, params![namesake.as_str()])? {
                return Ok(namesake);
            }
        }
    }
    Ok(holder)
}

/// Moves the ban on a name to the UUID that was turned away under it, so that a new name does not lift it.
#[derive(Clone, Debug)]
pub struct FollowBan {
    /// Who was turned away.
    pub uuid: Uuid,
    /// What they were called.
    pub name: PlayerName,
}

impl Request for FollowBan {
    type Outcome = ();
}

impl Apply<()> for FollowBan {
    const KIND: &'static str = "follow-ban";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let (name, account) = (tx.name(&self.name)?, tx.account(self.uuid)?);
        let query = "SELECT reason FROM bans WHERE holder = ?1";
        let Some(reason) = tx.sql.one(query, params![name.as_str()], |row| row.parse::<String>(0))? else {
            return Ok(());
        };
        tx.create_account(&account, self.name.as_str())?;
        // The list shows the account under this name, and a pardon has to find it by that.
        tx.sql.execute(
            "UPDATE accounts SET name = ?2, owned_name = NULL WHERE uuid = ?1",
            params![account.as_str(), self.name.as_str()],
        )?;
        claim(tx.sql, &name, &account)?;
        Ledger::new(tx, &Actor::Server).about(&reason).credit(&account, Asset::Note, Reason::Ban)
    }
}

/// Lifts the ban that [`ListBans`] shows under a name. It answers whether there was one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pardon {
    /// Who.
    pub player: PlayerId,
    /// Who asked.
    pub actor: Actor,
}

impl Request for Pardon {
    type Outcome = bool;
}

impl Apply<bool> for Pardon {
    const KIND: &'static str = "pardon";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        for holder in tx.namesakes(&self.player)? {
            let lift = "DELETE FROM bans WHERE holder = ?1 AND (ends_at IS NULL OR ends_at > ?2)";
            if tx.sql.execute(lift, params![holder.as_str(), tx.now])? == 1 {
                return Ledger::new(tx, &self.actor)
                    .credit(&holder, Asset::Note, Reason::Pardon)
                    .map(|()| true);
            }
        }
        Ok(false)
    }
}

/// Lists the bans in force, newest first.
#[derive(Clone, Debug)]
pub struct ListBans {
    /// Which page, from 0.
    pub page: u32,
}

/// A ban in force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Banned {
    /// The player's name.
    pub name: String,
    /// Why, which may be empty.
    pub reason: String,
    /// When it ends; `None` if it is permanent.
    #[serde(with = "time::until")]
    pub until: Option<Timestamp>,
    /// Who did it: a player's name, `console`, `rcon` or `server`.
    pub actor: String,
    /// When, in milliseconds since 1970.
    pub at_ms: i64,
}

impl Request for ListBans {
    type Outcome = Page<Banned>;
}

impl Apply<Page<Banned>> for ListBans {
    const KIND: &'static str = "list-bans";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Page<Banned>> {
        let query =
            "SELECT holder, reason, ends_at, actor, at FROM bans WHERE ends_at IS NULL OR ends_at > ?3
                     ORDER BY at DESC, holder LIMIT ?1 OFFSET ?2";
        let bounds = params![u32::from(page::FETCH), page::offset(self.page), tx.now];
        let read = |row: &Row<'_>| {
            Ok(Banned {
                name: row.holder(0)?.display_name(tx.sql)?,
                reason: row.parse(1)?,
                until: row.optional(2, Row::int)?.map(time::timestamp),
                actor: row.parse(3)?,
                at_ms: row.int(4)?,
            })
        };
        tx.sql.all(query, bounds, read).map(Page::of)
    }
}

/// Makes a ban on a name the account's, unless the account's own lasts longer.
pub(super) fn claim(sql: &dyn Sql, name: &Holder, account: &Holder) -> Result<()> {
    sql.execute(
        "INSERT INTO bans (holder, at, actor, reason, ends_at)
         SELECT ?2, at, actor, reason, ends_at FROM bans WHERE holder = ?1
         ON CONFLICT (holder) DO UPDATE
         SET at = excluded.at, actor = excluded.actor, reason = excluded.reason, ends_at = excluded.ends_at
         WHERE excluded.ends_at IS NULL OR excluded.ends_at > bans.ends_at",
        params![name.as_str(), account.as_str()],
    )?;
    sql.execute("DELETE FROM bans WHERE holder = ?1", params![name.as_str()]).map(drop)
}
