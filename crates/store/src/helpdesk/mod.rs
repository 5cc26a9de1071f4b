//! What a [`Reader`] tells someone who answers a ticket. No answer takes longer because the ledger is long.

mod draws;
mod order;
mod profile;
mod search;

use std::ops::ControlFlow;
use std::time::Duration;

pub use self::draws::Draws;
pub use self::order::{Order, Payment};
pub use self::profile::{ForName, KeyItems, Place, Profile};
pub use self::search::Found;
use crate::account::owner_of;
use crate::error::Result;
pub use crate::history::Filter;
use crate::history::{Direction, walk};
use crate::holder::Holder;
use crate::sql::Sql;
use crate::{Bookmark, HistoryPage, PlayerId, Reader};

impl Reader {
    /// Up to `count` of a player's events that match, newest first. A page that takes longer than `patience` ends
    /// early, perhaps empty, and says where the next one starts.
    pub fn filtered_history(
        &self,
        player: &PlayerId,
        filter: &Filter,
        from: Option<Bookmark>,
        count: usize,
        patience: Duration,
    ) -> Result<HistoryPage> {
        self.sql.snapshot(|sql| filter.page(sql, &holder_of(sql, player)?, from, count, patience))
    }
}

/// The account with the UUID or that owns the name, or else the name itself.
fn holder_of(sql: &dyn Sql, player: &PlayerId) -> Result<Holder> {
    Ok(match player {
        PlayerId::Uuid(uuid) => Holder::account(*uuid),
        PlayerId::Name(name) => {
            owner_of(sql, name.as_str())?.map_or_else(|| Holder::name(name.as_str()), Holder::account)
        }
    })
}

/// Whether it is an account, or a name under which something has happened since any account had it.
fn is_known(sql: &dyn Sql, holder: &Holder) -> Result<bool> {
    let stop = |_, _| ControlFlow::Break(());
    Ok(holder.has_account(sql)? || walk(sql, holder, Direction::OldestFirst, stop)?)
}
