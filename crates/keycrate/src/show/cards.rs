//! The opening `CARDS`: one face-down card for each prize, which the player turns over.
//!
//! The first card to be turned is the first prize, whichever it is. There are no other cards to have picked.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use keyfall_config::{Contents, Menu, Row, Styled, Values};
use keyfall_core::{REELS_MAX, reel_columns};
use keyfall_host::Icon;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

use super::{Animation, Face, Opening, OpeningFiles, Showing};

const PLACES: usize = REELS_MAX as usize;

pub(crate) struct Cards {
    menu: Menu,
}

impl Opening for Cards {
    fn read(files: &OpeningFiles<'_>) -> Self {
        Self { menu: files.menu_with_slots("cards", &[("cards", PLACES)]) }
    }

    fn start(self: Arc<Self>, world: &mut World, showing: &Showing) -> Option<Box<dyn Animation>> {
        let places = reel_columns(showing.prizes().len() as u8).iter().map(|&column| usize::from(column) - 1);
        let table =
            Arc::new(Table { style: self, showing: showing.clone(), order: Mutex::new(places.collect()) });
        menus::open(world, showing.player(), table.clone());
        Some(Box::new(Waiting { table, revealed: 0, since: 0 }))
    }
}

/// The action `crates:turn <card>`.
pub(crate) fn turn(world: &mut World, player: Entity, arguments: &[String]) -> bool {
    let Some(table) = menus::showing::<Table>(world, player) else { return false };
    let Some(card) = arguments.first().and_then(|card| card.parse::<usize>().ok()) else { return false };
    let revealed = table.showing.revealed(world);
    {
        let face_down = &mut table.order()[revealed..];
        let Some(chosen) = face_down.iter().position(|place| place + 1 == card) else { return false };
        face_down[..=chosen].rotate_right(1);
    }
    table.showing.reveal(world, revealed + 1);
    true
}

/// Turns a card for a player who does not.
struct Waiting {
    table: Arc<Table>,
    revealed: usize,
    /// When the last card was turned.
    since: u32,
}

impl Animation for Waiting {
    fn tick(&mut self, world: &mut World, showing: &Showing) -> bool {
        let (age, revealed) = (showing.age(world), showing.revealed(world));
        if revealed != self.revealed {
            (self.revealed, self.since) = (revealed, age);
        }
        if age - self.since >= showing.of().look.card_ticks {
            showing.reveal(world, revealed + 1);
        }
        revealed < showing.prizes().len() && menus::is_showing(world, showing.player(), &self.table)
    }
}

struct Table {
    style: Arc<Cards>,
    showing: Showing,
    /// The place of each prize's card: those that were turned, and then the others from the left.
    order: Mutex<Vec<usize>>,
}

impl Table {
    fn order(&self) -> MutexGuard<'_, Vec<usize>> {
        self.order.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the card in a place shows, if it has been turned.
    fn face(&self, world: &World, place: usize) -> Option<Face> {
        let index = self.order().iter().take(self.showing.revealed(world)).position(|&at| at == place)?;
        Some(self.showing.face(&self.showing.prizes()[index]))
    }
}

impl Screen for Table {
    fn outlasts_reload(&self) -> bool {
        true
    }

    fn menu(&self) -> &Menu {
        &self.style.menu
    }

    fn stand_in_note(&self, _: Player<'_>) -> Styled {
        self.showing.of().stand_in_note()
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let has_card = |place| self.order().contains(&place);
        let card = |place| match self.face(player.world(), place) {
            Some(face) => face.row(self.showing.of()),
            None => Row::new(
                if has_card(place) { "back" } else { "blank" },
                Values::new().with("card", place + 1),
            ),
        };
        let edge = |cell| Row::new(if has_card(cell % PLACES) { "item" } else { "blank" }, Values::new());
        Contents::new(self.showing.values(player))
            .with_rows("cards", (0..PLACES).map(card).collect())
            .with_rows("edges", (0..2 * PLACES).map(edge).collect())
            .with_rows("again", self.showing.again(player.world()))
    }

    fn icon(&self, player: Player<'_>, slot: usize) -> Option<Icon> {
        let edge = self.menu().section("edges")?.slots().iter().position(|&at| at == slot)?;
        self.showing.pane(self.face(player.world(), edge % PLACES)?.reward).cloned()
    }
}
