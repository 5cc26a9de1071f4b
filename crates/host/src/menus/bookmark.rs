//! A way back into a menu that had to close for a while.

use valence::prelude::*;

use super::{OpenMenu, Visit, enter, is_open, replace_inventory};

/// A menu on the pages that it was left at. It keeps the files it was made from, so drop it at a reload.
pub struct Bookmark {
    visit: Visit,
    history: Vec<Visit>,
}

impl Bookmark {
    /// The menu that a player has open, if any.
    pub fn of(world: &World, player: Entity) -> Option<Self> {
        let menu = world.get::<OpenMenu>(player)?;
        Some(Self { visit: menu.visit.clone(), history: menu.history.clone() })
    }

    /// Shows the menu again, unless the player has opened another meanwhile.
    pub fn reopen(self, world: &mut World, player: Entity) {
        if !is_open(world, player) {
            replace_inventory(world, player, &*self.visit.screen);
            enter(world, player, self.visit, self.history, true);
        }
    }
}
