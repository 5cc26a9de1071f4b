//! What is left for one player to draw, and what stands in for a reward that is kept from them.

use super::Standing;
use crate::{Payout, RewardId, Rules, Wins};

impl Standing<'_> {
    pub(super) fn is_unrestricted(&self) -> bool {
        let Rules { skip_duplicates, player_limits, server_limits, .. } = self.rules;
        !skip_duplicates && player_limits.is_empty() && server_limits.is_empty() && self.barred.is_empty()
    }

    pub(super) fn droppable(&self) -> impl Iterator<Item = usize> {
        (0..self.pool.len()).filter(|&index| self.pool.probability(index) > 0.0)
    }

    /// How many openings in a row could be paid in full, whatever they draw.
    pub(super) fn openings_left(&self) -> u64 {
        let draws = match self.is_unrestricted() {
            true if self.pool.can_draw() => u64::MAX,
            _ => self.droppable().map(|index| self.draws_left(index)).fold(0, u64::saturating_add),
        };
        draws / self.rules.prizes() as u64
    }

    /// Whether a reward can be drawn, and what that pays would be no duplicate.
    pub(super) fn gives_something_new(&self, index: usize) -> bool {
        self.draws_left(index) > 0
            && self.pool.reward(self.paid_for(index)).is_some_and(|paid| !self.is_duplicate(paid))
    }

    /// What a draw of a reward would pay now.
    pub(super) fn paid_for(&self, index: usize) -> usize {
        self.stand_in(index).unwrap_or(index)
    }

    /// A reward's alternative, if a bar or the player's own limit keeps them from it.
    pub(super) fn stand_in(&self, index: usize) -> Option<usize> {
        let reward = self.pool.reward(index)?;
        self.alternative(reward).filter(|_| self.left_for_player(reward) == 0)
    }

    /// How many more times in a row a draw could land on a reward, whether it or its alternative is then paid.
    pub(super) fn draws_left(&self, index: usize) -> u64 {
        let (Some(reward), supply) = (self.pool.reward(index), self.supply(index)) else { return 0 };
        let own = self.left_for_player(reward);
        // One that the server runs out of leaves the draw for everyone.
        let ends_in_alternative =
            self.alternative(reward).is_some() && own <= supply && own < self.left_for_server(reward);
        if ends_in_alternative { u64::MAX } else { supply }
    }

    /// How many more times in a row this player could be paid a reward itself.
    pub(super) fn supply(&self, index: usize) -> u64 {
        let Some(reward) = self.pool.reward(index) else { return 0 };
        let left = self.left_for_player(reward).min(self.left_for_server(reward));
        match ((self.payout)(reward), self.owned.contains(reward)) {
            (Payout::Item, _) => left,
            (_, owned) if self.rules.skip_duplicates => left.min((!owned).into()),
            // A duplicate is no copy, so it uses up no limit.
            (_, owned) if left > u64::from(!owned) => u64::MAX,
            _ => left,
        }
    }

    fn alternative(&self, reward: &RewardId) -> Option<usize> {
        self.pool.index_of(self.rules.alternatives.get(reward)?.as_str())
    }

    fn left_for_player(&self, reward: &RewardId) -> u64 {
        if self.barred.contains(reward) {
            0
        } else {
            left(reward, &self.rules.player_limits, &self.progress.wins)
        }
    }

    fn left_for_server(&self, reward: &RewardId) -> u64 {
        left(reward, &self.rules.server_limits, &self.server_wins)
    }
}

fn left(reward: &RewardId, limits: &Wins, wins: &Wins) -> u64 {
    limits.get(reward).map_or(u64::MAX, |limit| limit.saturating_sub(wins.get(reward).copied().unwrap_or(0)))
}
