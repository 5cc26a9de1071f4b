//! The count towards the next vote party, and the parties that there have been. Votes are known by their numbers in
//! the ledger.

use serde::{Deserialize, Serialize};

/// How many parties are remembered for voters who have not been back since.
const PARTIES_MAX: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Parties {
    /// The votes since the last party.
    pub(crate) votes: u32,
    /// No vote up to this one belongs to a party that is remembered.
    pub(crate) since: i64,
    /// The vote that completed each, oldest first.
    ends: Vec<i64>,
}

impl Parties {
    pub(crate) fn beginning_after(since: i64) -> Self {
        Self { since, ..Self::default() }
    }

    pub(crate) fn count(&mut self, vote: i64, goal: u32) {
        self.votes += 1;
        if self.votes < goal {
            return;
        }
        self.votes = 0;
        self.ends.push(vote);
        if self.ends.len() > PARTIES_MAX {
            self.since = self.ends.remove(0);
        }
    }

    /// The vote that completed the latest party.
    pub(crate) fn latest(&self) -> Option<i64> {
        self.ends.last().copied()
    }

    /// The vote that completed the party which `vote` counted towards. `None` while that party is still to come.
    pub(crate) fn of(&self, vote: i64) -> Option<i64> {
        self.ends.get(self.ends.partition_point(|&end| end < vote)).copied().filter(|_| vote > self.since)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vote_belongs_to_the_party_that_it_counted_towards() {
        let mut parties = Parties::beginning_after(10);
        [11, 15, 16, 20, 30].into_iter().for_each(|vote| parties.count(vote, 2));
        assert_eq!(
            [9, 11, 15, 16, 30].map(|vote| parties.of(vote)),
            [None, Some(15), Some(15), Some(20), None]
        );
        assert_eq!((parties.votes, parties.latest()), (1, Some(20)));
    }

    #[test]
    fn the_votes_of_a_forgotten_party_do_not_fall_to_the_next() {
        let mut parties = Parties::default();
        (1..=1001).for_each(|vote| parties.count(vote, 1));
        assert_eq!([1, 2].map(|vote| parties.of(vote)), [None, Some(2)]);
    }
}
