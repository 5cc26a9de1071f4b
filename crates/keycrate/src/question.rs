//! The first screen: how many at once?

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Values};
use keyfall_core::{CrateId, REELS_MAX, reel_columns};
use keyfall_host::chat;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

use crate::{Crate, crates, opening, standing};

/// Opens a crate's question screen, or tells the player why not. Returns whether it opened.
pub fn ask(world: &mut World, player: Entity, id: &CrateId) -> bool {
    admit(world, player, id).map(|asked| menus::open(world, player, Arc::new(Question(asked)))).is_some()
}

/// The crate, if the player may see its menus. If not, they are told why.
pub(crate) fn admit(world: &mut World, player: Entity, id: &CrateId) -> Option<Arc<Crate>> {
    let asked = crates::find(world, id)?;
    let access = opening::check_access(Player::get(world, player)?, &asked);
    access.inspect_err(|refusal| chat::tell(world, player, refusal)).ok().map(|()| asked)
}

struct Question(Arc<Crate>);

impl Screen for Question {
    fn menu(&self) -> &Menu {
        &self.0.question
    }

    /// Choice `n` stands in the column where reel `n` will fall.
    fn contents(&self, player: Player<'_>) -> Contents {
        let keys = standing::keys(player, &self.0).get();
        let columns = reel_columns(self.0.settings.max_at_once);
        let rows =
            (1..=REELS_MAX).map(|column| match (1_u32..).zip(columns).find(|(_, at)| **at == column) {
                Some((amount, _)) => {
                    let values =
                        Values::new().with("amount", amount).with("missing", amount.saturating_sub(keys));
                    Row::new(if amount <= keys { "item" } else { "empty" }, values)
                }
                None => Row::new("blank", Values::new()),
            });
        Contents::new(standing::values(player, &self.0)).with_rows("amounts", rows.collect())
    }
}
