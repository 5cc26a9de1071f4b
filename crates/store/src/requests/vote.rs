//! A vote site reports a vote.

use std::time::Duration;

use keyfall_core::{BedrockPrefix, PlayerName};
use serde::{Deserialize, Serialize};

use crate::account::owner_of;
use crate::error::{Result, check_text, within};
use crate::gift::Giver;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::refs::Once;
use crate::request::Apply;
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{Actor, Gift, PlayerId, Ref, Request, commands, history, time};

const SITE_CHARS_MAX: usize = 256;
const GIFTS_MAX: usize = 256;

/// Stores a vote together with all that it pays. A gift that does not fit is an error, and then nothing is paid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vote {
    /// Who voted.
    pub player: PlayerId,
    /// The Bedrock name that it may stand for, since sites strip the prefix. That account is paid if `player` has none.
    pub bedrock: Option<PlayerId>,
    /// When it arrived, in milliseconds since 1970.
    pub at_ms: i64,
    /// What tells this vote from every other. One that comes again is a repeat, however much later.
    pub reference: Option<Ref>,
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
    /// Everything waits for the next login under that name or UUID.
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
        let once = Once::new(self.reference.as_ref(), "vote");
        if once.earlier(tx)?.is_some() {
            return Ok(VoteOutcome::Repeat);
        }
        once.remember(tx, None)?;
        let (voter, owner) = self.voter(tx)?;
        if !self.count(tx, &owner, &site.to_lowercase())? {
            return Ok(VoteOutcome::Repeat);
        }

        let holder = tx.recipient(voter, &owner)?;
        let ledger = Ledger::new(tx, &Actor::Server).about(site).citing(self.reference.as_ref());
        if (Giver { tx, ledger: &ledger, holder: &holder, reason: Reason::Vote }).give_all(&self.gifts)? == 0
        {
            ledger.credit(&holder, Asset::Note, Reason::Vote)?;
        }
        self.commands.iter().try_for_each(|command| commands::queue(tx, &holder, command))?;
        Ok(if holder.has_joined(tx.sql)? {
            VoteOutcome::Paid { name: holder.display_name(tx.sql)? }
        } else {
            VoteOutcome::Held
        })
    }
}

impl Vote {
    /// Which of its two names the vote is for, and where that leads.
    fn voter(&self, tx: &mut Tx<'_>) -> Result<(&PlayerId, Holder)> {
        let named = tx.enrol(&self.player)?;
        if let Some(bedrock) = self.bedrock.as_ref().filter(|_| !named.is_account()) {
            let owner = tx.player(bedrock)?;
            if owner.is_account() {
                return Ok((bedrock, owner));
            }
        }
        Ok((&self.player, named))
    }

    /// Remembers the vote unless it is a repeat, and says whether it did.
    fn count(&self, tx: &Tx<'_>, holder: &Holder, site: &str) -> Result<bool> {
        let (name, window) = (Holder::name(&self.player.to_string()), time::millis(self.window));
        // The first vote may still be held under the name, if `.Name` has logged in without claiming it.
        let is_repeat = tx.sql.exists(
            "SELECT 1 FROM votes WHERE holder IN (?1, ?2) AND site = ?3 AND ABS(?4 - at) < ?5 LIMIT 1",
            params![holder.as_str(), name.as_str(), site, self.at_ms, window],
        )?;
        if !is_repeat {
            tx.sql.execute(
                "INSERT INTO votes (holder, site, at, ends_at) VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT (holder, site) DO UPDATE SET at = ?3, ends_at = ?4",
                params![holder.as_str(), site, self.at_ms, self.at_ms.saturating_add(window)],
            )?;
        }
        Ok(!is_repeat)
    }
}

/// The name without its prefix, if a Bedrock player who logs in is owed what is held under it.
///
/// That takes a name which only vote sites have used. Once an admin or a store has given it anything, it stands
/// for a Java player, whose purchases or op must not go to someone else.
pub(super) fn unprefixed(tx: &Tx<'_>, name: &PlayerName, prefix: &BedrockPrefix) -> Result<Option<Holder>> {
    let Some(plain) = prefix.gamertag_of(name) else { return Ok(None) };
    let holder = tx.lock(Holder::name(plain))?;
    if owner_of(tx.sql, plain)?.is_some() {
        return Ok(None);
    }
    // Every login asks, so it reads only what nobody has claimed, and stops at the first entry that decides.
    let unclaimed = params![holder.as_str(), history::last_inherited(tx.sql, &holder)?];
    let any = "SELECT 1 FROM ledger WHERE target = ?1 AND id > ?2 LIMIT 1";
    let other = "SELECT 1 FROM ledger WHERE target = ?1 AND id > ?2 AND reason <> 'vote' LIMIT 1";
    let only_votes = tx.sql.exists(any, unclaimed)? && !tx.sql.exists(other, unclaimed)?;
    Ok(only_votes.then_some(holder))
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
