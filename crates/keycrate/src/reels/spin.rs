//! The reel screen, as a function of the ticks since the opening began.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Values};
use keyfall_core::{PRIZE_ROW, REEL_ROWS, REELS_MAX, Reel};
use keyfall_host::Icon;
use keyfall_host::menus::Screen;
use keyfall_host::players::Player;
use valence::prelude::*;

use super::faces::{Face, Look};
use crate::playback::Won;
use crate::standing;

/// The section of `crate_open.yml` that holds the reels, column by column from the top left.
pub(crate) const SECTION: &str = "reels";
pub(crate) const CELLS: usize = REELS_MAX as usize * REEL_ROWS;

pub(super) struct Spin {
    pub(super) won: Arc<Won>,
    columns: &'static [u8],
    reels: Vec<Reel>,
    began: i64,
}

impl Spin {
    pub(super) fn new(world: &World, won: Arc<Won>, columns: &'static [u8]) -> Self {
        let (pool, pacing) = (&won.opened.pool, won.opened.look.pacing);
        let reel = |(index, prize)| Reel::new(pool, won.reward(prize), index, pacing, &mut rand::rng());
        let reels = won.prizes.iter().enumerate().map(reel).collect();
        Self { reels, began: world.resource::<Server>().current_tick(), won, columns }
    }

    /// How many reels have stopped.
    pub(super) fn landed(&self, world: &World) -> usize {
        let age = self.age(world);
        self.reels.iter().filter(|reel| reel.landing_tick() <= age).count()
    }

    /// The slots of the reels that moved in this tick, with what they show now.
    pub(super) fn moved_cells(&self, player: Player<'_>) -> Vec<(usize, Icon)> {
        let (age, mut moved) = (self.age(player.world()), Vec::with_capacity(self.reels.len() * REEL_ROWS));
        for (index, (reel, column)) in self.reels.iter().zip(self.columns).enumerate() {
            let frame = reel.frame_at(age);
            if age > 0 && frame != reel.frame_at(age - 1) {
                let slots = self.slots().iter().skip(usize::from(column - 1) * REEL_ROWS);
                let cells = slots.zip(self.faces(index, age));
                moved.extend(cells.map(|(&slot, face)| (slot, self.draw(player, face))));
            }
        }
        moved
    }

    pub(super) fn values(&self, player: Player<'_>) -> Values {
        standing::values(player, &self.won.opened)
            .with("amount", self.won.prizes.len())
            .with("next_step", self.won.opened.catalogue.next_step(player))
    }

    fn age(&self, world: &World) -> u32 {
        u32::try_from(world.resource::<Server>().current_tick() - self.began).unwrap_or(u32::MAX)
    }

    fn slots(&self) -> &[usize] {
        &self.won.opened.faces.slots
    }

    /// `None` in a column where no reel falls.
    fn face(&self, cell: usize, age: u32) -> Option<Face> {
        let column = self.columns.iter().position(|&at| usize::from(at) == cell / REEL_ROWS + 1);
        Some(self.faces(column.filter(|&index| index < self.reels.len())?, age)[cell % REEL_ROWS])
    }

    /// What one of the reels shows, from the top.
    fn faces(&self, index: usize, age: u32) -> [Face; REEL_ROWS] {
        let reel = &self.reels[index];
        let (frame, has_landed) = (reel.frame_at(age), reel.landing_tick() <= age);
        std::array::from_fn(|row| {
            let look = match (has_landed, row == PRIZE_ROW) {
                (false, false) => Look::Item,
                (false, true) => Look::Middle,
                (true, false) => Look::Near,
                (true, true) if self.won.prizes[index].duplicate => Look::Duplicate,
                (true, true) => Look::Winner,
            };
            Face { reward: reel.face(frame, row), look }
        })
    }

    fn draw(&self, player: Player<'_>, face: Face) -> Icon {
        face.icon(&self.won.opened, || self.values(player))
    }
}

impl Screen for Spin {
    fn outlasts_reload(&self) -> bool {
        true
    }

    fn menu(&self) -> &Menu {
        &self.won.opened.reels
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let age = self.age(player.world());
        let cells = (0..CELLS).map(|cell| match self.face(cell, age) {
            Some(face) => Row::new(face.look.template(), face.values(&self.won.opened)),
            None => Row::new(if cell % REEL_ROWS == PRIZE_ROW { "lane" } else { "blank" }, Values::new()),
        });
        let falling = self.landed(player.world()) < self.reels.len();
        let again = Row::new(if falling { "waiting" } else { "item" }, Values::new());
        Contents::new(self.values(player)).with_rows(SECTION, cells.collect()).with_rows("again", vec![again])
    }

    fn icon(&self, player: Player<'_>, slot: usize) -> Option<Icon> {
        let cell = self.slots().iter().position(|&at| at == slot)?;
        Some(self.draw(player, self.face(cell, self.age(player.world()))?))
    }
}
