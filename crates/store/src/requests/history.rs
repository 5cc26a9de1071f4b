//! An admin or a player asks what happened.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::history::{Direction, walk};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Bookmark, Event, PlayerId, Request, page};

/// Reads a page of a player's history, newest first. It answers `None` for a name that nothing is known of.
#[derive(Clone, Debug)]
pub struct History {
    /// Whose.
    pub player: PlayerId,
    /// Where to start counting pages; `None` for the newest event. Getting there costs nothing.
    pub from: Option<Bookmark>,
    /// Which page from there, counted from 0. Those before it have to be read too.
    pub page: u32,
}

/// Up to ten events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HistoryPage {
    /// The events, newest first.
    pub items: Vec<Event>,
    /// Where the next page starts, if there is one.
    pub next: Option<Bookmark>,
}

impl Request for History {
    type Outcome = Option<HistoryPage>;
}

impl Apply<Option<HistoryPage>> for History {
    const KIND: &'static str = "history";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<HistoryPage>> {
        let holder = tx.player(&self.player)?;
        let (mut to_skip, mut found) =
            (page::offset(self.page), HistoryPage { items: Vec::new(), next: None });
        let is_known = walk(tx.sql, &holder, Direction::NewestFirst(self.from), |event, place| {
            if to_skip > 0 {
                to_skip -= 1;
            } else if found.items.len() < page::ITEMS.into() {
                found.items.push(event);
            } else {
                found.next = Some(place);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        Ok(is_known.then_some(found))
    }
}
