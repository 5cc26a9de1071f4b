//! A committed opening as an animation sees it.

use std::sync::Arc;

use keyfall_config::{Effect, Row, Values};
use keyfall_core::{Prize, Reel};
use keyfall_host::players::Player;
use keyfall_host::{Icon, clock, effects};
use valence::prelude::*;

use super::{Face, Pose};
use crate::playback::{self, Won};
use crate::{Crate, standing};

/// The prizes that one player is being shown. Nothing here can change them. Clones are cheap.
///
/// A *reward* is given as its place in the crate's list.
#[derive(Clone)]
pub struct Showing {
    player: Entity,
    pub(crate) won: Arc<Won>,
    /// Choice `n` of the question stood in `columns[n]`.
    pub(crate) columns: &'static [u8],
    began: i64,
}

impl Showing {
    pub(super) fn new(world: &World, player: Entity, won: Arc<Won>, columns: &'static [u8]) -> Self {
        Self { player, won, columns, began: clock::now(world) }
    }

    /// Who has opened the crate.
    pub fn player(&self) -> Entity {
        self.player
    }

    /// The crate as it was then, whatever has been reloaded since.
    pub fn of(&self) -> &Crate {
        &self.won.opened
    }

    /// One to seven, in the order in which they are revealed.
    pub fn prizes(&self) -> &[Prize] {
        &self.won.prizes
    }

    /// The ticks since it began.
    pub fn age(&self, world: &World) -> u32 {
        u32::try_from(clock::now(world) - self.began).unwrap_or(u32::MAX)
    }

    /// How many of the prizes the player has been told of. After a skip, that is all of them.
    pub fn revealed(&self, world: &World) -> usize {
        playback::revealed(world, self.player, &self.won)
    }

    /// Tells the player of those among the first `count` prizes that are new to them, plays their effects and hands
    /// over their items.
    pub fn reveal(&self, world: &mut World, count: usize) {
        playback::reveal(world, self.player, &self.won, count);
    }

    /// The reward that a prize is.
    pub fn reward(&self, prize: &Prize) -> usize {
        self.won.reward(prize)
    }

    /// A reward drawn by the crate's odds, to pass by on the way to a prize.
    pub fn filler(&self) -> usize {
        self.of().pool.draw(&mut rand::rng()).unwrap_or_default()
    }

    /// A menu's row that looks like a reward, and has its placeholders.
    pub fn row(&self, template: &'static str, reward: usize) -> Row {
        self.of().row(template, reward, &Values::new())
    }

    /// How a reward looks, for a scene.
    pub fn icon(&self, reward: usize) -> Icon {
        self.of().icon(reward)
    }

    /// The pane of a reward's tier. `None` if the owner has turned panes off.
    pub fn pane(&self, reward: usize) -> Option<&Icon> {
        self.of().look.panes.get(reward)
    }

    /// The placeholders of the crate's menus, with the openings as `%amount%`. They give no unrevealed prize away.
    pub fn values(&self, player: Player<'_>) -> Values {
        let of = self.of();
        standing::values(player, of)
            .with("amount", self.prizes().len().div_ceil(of.rules.prizes()))
            .with("refunded", standing::refunded(player, of))
            .with("next_step", of.catalogue.next_step(player))
    }

    /// Plays the crate's `on-spin`.
    pub fn play_spin(&self, world: &mut World) {
        let on_spin @ Effect { title, action_bar, boss_bar, .. } = &self.of().look.on_spin;
        // A plain tick needs no values, and working them out is most of the cost of a frame.
        let has_text = title.is_some() || action_bar.is_some() || boss_bar.is_some();
        let reader = has_text.then(|| Player::get(world, self.player)).flatten();
        let values = reader.map(|player| self.values(player)).unwrap_or_default();
        effects::play(world, self.player, on_spin, &values);
    }

    /// A reel that stops on a prize, as the one at `place` among several does.
    pub(crate) fn reel(&self, prize: &Prize, place: usize) -> Reel {
        Reel::new(&self.of().pool, self.reward(prize), place, self.of().look.pacing, &mut rand::rng())
    }

    /// How a prize looks once it has been revealed.
    pub(crate) fn face(&self, prize: &Prize) -> Face {
        Face {
            reward: self.reward(prize),
            pose: if prize.duplicate { Pose::Duplicate } else { Pose::Winner },
        }
    }

    /// The row of the section `again`.
    pub(crate) fn again(&self, world: &World) -> Vec<Row> {
        let is_over = self.revealed(world) == self.prizes().len();
        vec![Row::new(if is_over { "item" } else { "waiting" }, Values::new())]
    }
}
