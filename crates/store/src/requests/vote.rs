//! A vote site reports a vote.

use std::time::Duration;

use keyfall_core::PlayerName;
use serde::{Deserialize, Serialize};

use crate::account::owner_of;
use crate::error::{Result, check_text, within};
use crate::gift::Giver;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{Actor, Gift, Request, commands, time};

const SITE_CHARS_MAX: usize = 256;
const GIFTS_MAX: usize = 256;

/// Stores a vote together with all that it pays. A gift that does not fit is an error, and then nothing is paid.
///
/// Sites strip the dot from a Bedrock name, so `.Name` is paid if no account owns `Name`.
#[derive(Clone, Debug)]
pub struct Vote {
    /// Who voted, in any case.
    pub player: PlayerName,
    /// Where, in any case, in up to 256 characters.
    pub site: String,
    /// For how long after a paid vote another from this player and site is a repeat. With zero, none is.
    pub window: Duration,
    /// What it pays, up to 256 gifts.
    pub gifts: Vec<Gift>,
    /// Up to 256 commands to queue for the player, with `%player%` still in them.
    pub commands: Vec<String>,
}

/// What a [`Vote`] did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VoteOutcome {
    /// An account was paid, which is the first of [`Committed::accounts`](crate::Committed::accounts).
    Paid {
        /// The account's name, as it spells it.
        name: String,
    },
    /// No account goes by the name, so everything waits for it to log in.
    Held,
    /// It is a repeat, so nothing changed.
    Repeat,
}

impl Request for Vote {
    type Outcome = VoteOutcome;
}

impl Apply<VoteOutcome> for Vote {
    const KIND: &'static str = "vote";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<VoteOutcome> {
        let site = self.site.trim();
        check_text("the name of a vote site", site, 0..=SITE_CHARS_MAX)?;
        within("gifts for one vote", self.gifts.len(), 0..=GIFTS_MAX)?;
        within("commands for one vote", self.commands.len(), 0..=GIFTS_MAX)?;
        let holder = self.voter(tx)?;
        if !self.count(tx, &holder, &site.to_lowercase())? {
            return Ok(VoteOutcome::Repeat);
        }

        let ledger = Ledger::new(tx, &Actor::Server).about(site);
        let giver = Giver { tx, ledger: &ledger, holder: &holder, reason: Reason::Vote };
        let mut is_booked = false;
        for gift in &self.gifts {
            is_booked |= giver.give(gift)?;
        }
        if !is_booked {
            ledger.credit(&holder, Asset::Note, Reason::Vote)?;
        }
        self.commands.iter().try_for_each(|command| commands::queue(tx, &holder, command))?;
        Ok(if holder.is_account() {
            VoteOutcome::Paid { name: holder.display_name(tx.sql)? }
        } else {
            VoteOutcome::Held
        })
    }
}

impl Vote {
    fn voter(&self, tx: &mut Tx<'_>) -> Result<Holder> {
        let named = tx.player(&self.player)?;
        match format!(".{}", self.player).parse() {
            Ok(dotted) if !named.is_account() => {
                Ok(Some(tx.player(&dotted)?).filter(Holder::is_account).unwrap_or(named))
            }
            _ => Ok(named),
        }
    }

    /// Remembers the vote unless it is a repeat, and says whether it did.
    fn count(&self, tx: &Tx<'_>, holder: &Holder, site: &str) -> Result<bool> {
        let (name, window) = (Holder::name(self.player.as_str()), time::millis(self.window));
        // The first vote may still be held under the name, if `.Name` has logged in without claiming it.
        let is_repeat = tx.sql.exists(
            "SELECT 1 FROM votes WHERE holder IN (?1, ?2) AND site = ?3 AND ABS(?4 - at) < ?5 LIMIT 1",
            params![holder.as_str(), name.as_str(), site, tx.now, window],
        )?;
        if !is_repeat {
            tx.sql.execute(
                "INSERT INTO votes (holder, site, at, ends_at) VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT (holder, site) DO UPDATE SET at = ?3, ends_at = ?4",
                params![holder.as_str(), site, tx.now, tx.now.saturating_add(window)],
            )?;
        }
        Ok(!is_repeat)
    }
}

/// The name without its dot, if a Bedrock player who logs in is owed what is held under it.
///
/// That takes a name which only vote sites have used. Once an admin or a store has given it anything, it stands
/// for a Java player, whose purchases or op must not go to someone else.
pub(super) fn undotted(tx: &Tx<'_>, name: &PlayerName) -> Result<Option<Holder>> {
    let Some(plain) = name.as_str().strip_prefix('.') else { return Ok(None) };
    let holder = tx.lock(Holder::name(plain))?;
    let only_votes = tx.sql.exists(
        "SELECT COUNT(*) FROM ledger
         WHERE target = ?1 AND NOT EXISTS (SELECT 1 FROM inherited WHERE entry = id)
         HAVING MIN(reason) = 'vote' AND MAX(reason) = 'vote'",
        params![holder.as_str()],
    )?;
    Ok((only_votes && owner_of(tx.sql, plain)?.is_none()).then_some(holder))
}

/// Makes the votes under a name the account's, so that their repeats are still known.
pub(super) fn claim(sql: &dyn Sql, name: &Holder, account: &Holder) -> Result<()> {
    sql.execute(
        "INSERT INTO votes (holder, site, at, ends_at) SELECT ?2, site, at, ends_at FROM votes WHERE holder = ?1
         ON CONFLICT (holder, site) DO UPDATE SET at = excluded.at, ends_at = excluded.ends_at
         WHERE excluded.at > votes.at",
        params![name.as_str(), account.as_str()],
    )?;
    sql.execute("DELETE FROM votes WHERE holder = ?1", params![name.as_str()]).map(drop)
}
