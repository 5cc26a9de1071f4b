//! An admin or a player asks what happened.

use std::ops::ControlFlow;

use keyfall_core::PlayerName;

use crate::error::Result;
use crate::history::{Direction, walk};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Event, Page, Request, page};

/// Reads a page of a player's history, newest first. It answers `None` for a name that nothing is known of.
#[derive(Clone, Debug)]
pub struct History {
    /// Whose, in any case.
    pub player: PlayerName,
    /// Which page, from 0.
    pub page: u32,
}

impl Request for History {
    type Outcome = Option<Page<Event>>;
}

impl Apply<Option<Page<Event>>> for History {
    const KIND: &'static str = "history";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<Page<Event>>> {
        let holder = tx.player(&self.player)?;
        let (mut to_skip, mut events) = (page::offset(self.page), Vec::new());
        let is_known = walk(tx.sql, &holder, Direction::NewestFirst, |event| {
            if to_skip > 0 {
                to_skip -= 1;
            } else {
                events.push(event);
            }
            if events.len() < page::FETCH.into() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(is_known.then(|| Page::of(events)))
    }
}
