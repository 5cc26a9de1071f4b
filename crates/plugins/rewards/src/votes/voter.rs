//! Pays a player what their stored votes have earned since they were last looked at.

use keyfall_config::Values;
use keyfall_host::loot::Haul;
use keyfall_host::players::Player;
use keyfall_host::storage;
use keyfall_store::{ListVotes, Refused, StoreError, Transaction};
use serde::{Deserialize, Serialize};
use valence::prelude::*;

use super::Parties;
use crate::calendar::Moment;
use crate::reward::{Reward, paying};
use crate::streak::Streak;
use crate::{PLUGIN, config, decode, encode, feed, tell};

const RECORD: &str = "votes";
/// Keeps a long absence within the limits of one transaction. The rest follows in the next.
const VOTES_AT_ONCE_MAX: usize = 4;

/// Votes are known by their numbers in the ledger.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Voter {
    streak: Streak,
    /// The last vote that the streak has seen.
    counted: i64,
    /// The vote that completed the last party that was paid.
    partied: i64,
}

fn stored(player: Player<'_>) -> Voter {
    decode(player.account().record(PLUGIN, RECORD))
}

pub(super) fn streak(player: Player<'_>) -> Streak {
    stored(player).streak
}

/// Safe to call at any time: it pays only what the player's record does not show as paid.
pub(crate) fn catch_up(world: &World, entity: Entity) {
    // Until the parties are known there is nothing to go by. Everyone catches up when they are.
    let Some((player, parties)) = Player::get(world, entity).zip(feed::parties(world)) else { return };
    let voter = stored(player);
    let paid = if config(world).votes.party.is_some() { voter.partied.max(parties.since) } else { i64::MAX };
    let after = voter.counted.min(paid).max(feed::beginning(world));
    storage::submit(world, ListVotes { player: player.account().uuid, after }, move |world, result| {
        match result {
            Ok(committed) => pay(world, entity, &committed.outcome),
            Err(_) => storage::postpone(world, move |world| catch_up(world, entity)),
        }
    });
}

fn pay(world: &World, entity: Entity, votes: &[(i64, i64)]) {
    let Some((player, parties)) = Player::get(world, entity).zip(feed::parties(world)) else { return };
    let (mut voter, mut haul, mut news) = (stored(player), Haul::default(), Vec::new());
    let mut votes = votes.iter();
    let mut paid_votes = 0;
    while paid_votes < VOTES_AT_ONCE_MAX
        && let Some(&vote) = votes.next()
    {
        let earned = voter.count(world, parties, vote);
        paid_votes += usize::from(!earned.is_empty());
        for (key, values, reward) in earned {
            reward.add_to(&mut haul, world);
            news.push((key, values.with("reward", reward.describe(player, ", "))));
        }
    }
    if voter == stored(player) {
        return;
    }
    let (account, has_more) = (player.account(), votes.len() > 0);
    let transaction = Transaction::new(PLUGIN, "vote-bonus", account.uuid)
        .require_version(RECORD, account.record(PLUGIN, RECORD).version)
        .put(RECORD, encode(&voter));
    let name = account.name.clone();
    storage::submit(world, paying(transaction, &haul), move |world, result| {
        match result.map(|committed| committed.outcome) {
            Ok(Ok(_)) if Player::get(world, entity).is_none() => {}
            Ok(Ok(_)) => {
                news.into_iter().for_each(|(key, values)| tell(world, entity, key, values));
                haul.announce(world, entity);
                if has_more {
                    catch_up(world, entity);
                }
            }
            Ok(Err(Refused::StaleRecord(_))) => catch_up(world, entity),
            Ok(Err(refused)) => tracing::warn!("The vote bonus of {name} was refused: {refused:?}"),
            Err(StoreError::Invalid(why)) => tracing::warn!("The vote bonus of {name} has to wait: {why}"),
            Err(_) => storage::postpone(world, move |world| catch_up(world, entity)),
        }
    });
}

impl Voter {
    /// What a vote earns that has not been paid, each with its message.
    fn count<'w>(
        &mut self,
        world: &'w World,
        parties: &Parties,
        (vote, at): (i64, i64),
    ) -> Vec<(&'static str, Values, &'w Reward)> {
        let (votes, mut earned) = (&config(world).votes, Vec::new());
        if vote > self.counted {
            self.counted = vote;
            if let Some(length) = self.streak.count(Moment::now(world).with_time(at)) {
                let values = Values::new().with("streak", length);
                earned
                    .extend(votes.earned(length).map(|reward| ("vote-streak-paid", values.clone(), reward)));
            }
        }
        if let Some((party, end)) = votes.party.as_ref().zip(parties.of(vote))
            && end > self.partied
        {
            self.partied = end;
            earned.push(("vote-party-paid", Values::new(), &party.reward));
        }
        earned
    }
}
