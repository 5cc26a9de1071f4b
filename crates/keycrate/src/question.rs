//! The first screen: how many at once?

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Values};
use keyfall_core::{CrateId, REELS_MAX, reel_columns};
use keyfall_host::chat;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

use crate::{Crate, crates, opening, standing};

/// Opens a crate's question screen, or the offer that waits there, or tells the player why not. Returns whether
/// anything opened.
pub fn ask(world: &mut World, player: Entity, id: &CrateId) -> bool {
    if crates::find(world, id).is_some_and(|asked| opening::resume(world, player, &asked)) {
        return true;
    }
    let Some(asked) = admit(world, player, id) else { return false };
    if Player::get(world, player).is_some_and(|asker| standing::is_complete(asker, &asked)) {
        chat::tell(world, player, &asked.phrase("crate-complete", Values::new()));
    }
    menus::open(world, player, Arc::new(Question(asked)));
    true
}

/// The crate, if the player may see its menus. If not, they are told why.
pub(crate) fn admit(world: &mut World, player: Entity, id: &CrateId) -> Option<Arc<Crate>> {
    let asked = crates::find(world, id)?;
    if let Err(refusal) = opening::check_access(Player::get(world, player)?, &asked) {
        chat::tell(world, player, &refusal);
        return None;
    }
    Some(asked)
}

struct Question(Arc<Crate>);

impl Question {
    fn choice(&self, player: Player<'_>, amount: u8) -> Row {
        let (of, lack) = (&self.0, opening::lack(player, &self.0, amount));
        let values = Values::new()
            .with("amount", u32::from(amount))
            .with("cost", standing::in_words(player, of, &of.rules.cost.times(amount)))
            .with("missing", lack.as_ref().map_or(0, |lack| lack.keys.get()));
        match lack {
            Some(lack) => Row::new("empty", values.with("lacking", standing::in_words(player, of, &lack))),
            None => Row::new("item", values),
        }
    }
}

impl Screen for Question {
    fn menu(&self) -> &Menu {
        &self.0.question
    }

    /// Choice `n` stands in the column where reel `n` will fall.
    fn contents(&self, player: Player<'_>) -> Contents {
        let of = &*self.0;
        let (columns, blank) = (reel_columns(of.settings.max_at_once), || Row::new("blank", Values::new()));
        let rows = (1..=REELS_MAX).map(|column| match (1..).zip(columns).find(|(_, at)| **at == column) {
            Some((amount, _)) => self.choice(player, amount),
            None => blank(),
        });
        let (items, button) = (standing::key_items(player, of), || Row::new("item", Values::new()));
        let has_many =
            of.opens_all() && standing::keys(player, of).get() + items >= 2 * of.rules.cost.keys.get();
        let values = standing::values(player, of).with("status", standing::status(player, of));
        Contents::new(values)
            .with_rows("amounts", rows.collect())
            .with_rows("all", vec![if has_many { button() } else { blank() }])
            .with_rows("deposit", vec![if items > 0 { button() } else { blank() }])
    }
}
