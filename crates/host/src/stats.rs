//! Numbers that one plugin gives a player and others act on, so that neither has to know the other.
//!
//! The host applies the walking speed itself. No crate reads any of them: a stat never changes the odds.

use std::ops::RangeInclusive;

use keyfall_wire::messages::WalkingSpeed;
use valence::client::{FlushPacketsSet, UpdateClientsSet};
use valence::prelude::*;

use crate::outgoing::Recipient;
use crate::players::Player;

pub(crate) struct StatsPlugin;

impl Plugin for StatsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, send_speed.after(UpdateClientsSet).before(FlushPacketsSet));
    }
}

/// One number that a player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stat {
    /// Walking speed, in percent of the usual: from 50 to 200.
    Speed,
    /// Levels of Fortune on top of the tool's: from 0 to 10.
    Fortune,
    /// The money that digging pays, in percent of the usual: from 0 to 1,000.
    Coins,
}

impl Stat {
    /// The values that it can have.
    fn range(self) -> RangeInclusive<u16> {
        match self {
            Self::Speed => 50..=200,
            Self::Fortune => 0..=10,
            Self::Coins => 0..=1000,
        }
    }

    /// The nearest value that it can have.
    pub fn nearest(self, value: f64) -> u16 {
        (value.round() as u16).clamp(*self.range().start(), *self.range().end())
    }
}

/// A value for each [`Stat`]. The default changes nothing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats([u16; 3]);

impl Default for Stats {
    fn default() -> Self {
        Self([100, 0, 100])
    }
}

impl Stats {
    /// The value of one stat.
    pub fn get(self, stat: Stat) -> u16 {
        self.0[stat as usize]
    }

    /// The same, with one stat at the [nearest](Stat::nearest) to `value`.
    #[must_use]
    pub fn with(mut self, stat: Stat, value: f64) -> Self {
        self.0[stat as usize] = stat.nearest(value);
        self
    }
}

/// A player's stats.
pub fn of(player: Player<'_>) -> Stats {
    player.world().get(player.entity()).copied().unwrap_or_default()
}

/// Replaces a player's stats, until they leave.
pub fn set(world: &mut World, player: Entity, stats: Stats) {
    if Player::get(world, player).is_some_and(|player| of(player) != stats) {
        world.entity_mut(player).insert(stats);
    }
}

type Outdated = Or<(Changed<Stats>, Changed<GameMode>)>;

fn send_speed(mut players: Query<(Recipient, &Stats), Outdated>) {
    for (mut player, stats) in &mut players {
        player.send(&WalkingSpeed(stats.get(Stat::Speed)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stat_stays_within_its_range() {
        let speed = |value| Stats::default().with(Stat::Speed, value).get(Stat::Speed);
        assert_eq!([f64::NAN, -1.0, 112.6, 1e300].map(speed), [50, 50, 113, 200]);
    }
}
