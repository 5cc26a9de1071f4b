//! The host asks whether a player may come in.

use jiff::Timestamp;
use keyfall_core::PlayerName;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::whitelist;
use crate::error::Result;
use crate::holder::Holder;
use crate::request::Apply;
use crate::sql::{Row, params};
use crate::tx::Tx;
use crate::{Request, time};

/// Checks bans and the whitelist before a [`Login`](crate::Login), and changes nothing.
///
/// What is held for the name counts as the account's, since the login would claim it. Operators pass the
/// whitelist, but not a ban.
#[derive(Clone, Debug)]
pub struct Admit {
    /// Who the player is.
    pub uuid: Uuid,
    /// What they are called now.
    pub name: PlayerName,
}

/// Why a player may not come in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Denied {
    /// They are banned.
    Banned {
        /// Why, which may be empty.
        reason: String,
        /// When the ban ends; `None` if it is permanent.
        #[serde(with = "time::until")]
        until: Option<Timestamp>,
        /// Whether it is on their name and not yet their UUID. Follow it with a [`FollowBan`](crate::FollowBan).
        is_on_name: bool,
    },
    /// This server enforces the whitelist, and they are not on it.
    NotWhitelisted,
}

impl Request for Admit {
    type Outcome = Result<(), Denied>;
}

impl Apply<Result<(), Denied>> for Admit {
    const KIND: &'static str = "admit";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Result<(), Denied>> {
        let (account, name) = (Holder::account(self.uuid), Holder::name(self.name.as_str()));
        let longest_ban = tx.sql.one(
            "SELECT reason, ends_at, holder FROM bans WHERE holder IN (?1, ?2) AND (ends_at IS NULL OR ends_at > ?3)
             ORDER BY ends_at DESC NULLS FIRST LIMIT 1",
            params![account.as_str(), name.as_str(), tx.now],
            |row| {
                let until = row.optional(1, Row::int)?.map(time::timestamp);
                Ok(Denied::Banned { reason: row.parse(0)?, until, is_on_name: row.holder(2)? == name })
            },
        )?;
        if let Some(banned) = longest_ban {
            return Ok(Err(banned));
        }
        let passes = !whitelist::is_enforced(tx)?
            || tx.sql.exists(
                "SELECT 1 FROM whitelist WHERE holder IN (?1, ?2)
                 UNION SELECT 1 FROM operators WHERE holder IN (?1, ?2)",
                params![account.as_str(), name.as_str()],
            )?;
        Ok(if passes { Ok(()) } else { Err(Denied::NotWhitelisted) })
    }
}
