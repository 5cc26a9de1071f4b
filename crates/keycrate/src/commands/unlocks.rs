//! Unlocks without a crate: for reward plugins, support tickets and new seasons.

use std::sync::Arc;

use keyfall_config::{Values, closest};
use keyfall_core::RewardId;
use keyfall_host::commands::{Call, Fate, Offer, Outcome, Refusal, named};
use keyfall_store::{Gift, Holding, RemoveUnlocks, UnlockOutcome};
use valence::prelude::*;

use crate::Crate;

pub(super) fn grant(call: &Call, of: Arc<Crate>) -> Result<Offer, Refusal> {
    let reward = in_catalogue(call, &of)?;
    Ok(Offer::new(Gift::Unlock { crate_id: of.id().clone(), reward: reward.clone() }, move |_, receipt| {
        let key = match receipt.holding {
            _ if receipt.fate == Fate::Held => "unlock-held",
            Holding::Unlock { is_new: false } => "unlock-already",
            _ => "unlock-granted",
        };
        of.phrase(key, describe(&of, &reward, receipt.values))
    }))
}

/// Takes any id, since an unlock outlives its place in the catalogue.
pub(super) fn revoke(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    let reward = reward(call, &of)?;
    remove(world, call, of, Some(reward))
}

pub(super) fn clear(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    remove(world, call, of, None)
}

fn reward(call: &Call, of: &Crate) -> Result<RewardId, Refusal> {
    let written = call.get("reward").unwrap_or_default();
    written.parse().map_err(|_| unknown(of, written))
}

fn in_catalogue(call: &Call, of: &Crate) -> Result<RewardId, Refusal> {
    let reward = reward(call, of)?;
    if of.pool.index_of(reward.as_str()).is_some() { Ok(reward) } else { Err(unknown(of, reward.as_str())) }
}

fn unknown(of: &Crate, id: &str) -> Refusal {
    let values = Values::new().with("id", id);
    match closest(id, of.rewards.iter().map(|reward| reward.id.as_str())) {
        Some(near) => of.phrase("unknown-reward-near", values.with("suggestion", near)).into(),
        None => of.phrase("unknown-reward", values).into(),
    }
}

fn describe(of: &Crate, id: &RewardId, mut values: Values) -> Values {
    ["reward"].into_iter().chain(of.spec.alias).for_each(|word| values.set(word, id.as_str()));
    of.pool.index_of(id.as_str()).inspect(|&index| values.extend(&of.reward_values[index]));
    values
}

fn remove(world: &World, call: &Call, of: Arc<Crate>, reward: Option<RewardId>) -> Outcome {
    let player = call.player_id("player")?;
    let request = RemoveUnlocks {
        player: player.clone(),
        crate_id: of.id().clone(),
        reward: reward.clone(),
        reference: call.reference()?,
        actor: call.actor(),
    };
    call.commit(world, request, move |_, committed| {
        let mut values = named(&player, &committed.accounts);
        if let Some(reward) = &reward {
            values = describe(&of, reward, values);
        }
        match committed.outcome {
            UnlockOutcome::Removed { .. } if reward.is_some() => Ok(of.phrase("unlock-revoked", values)),
            UnlockOutcome::Removed { count } => {
                Ok(of.phrase("unlocks-cleared", values.with("amount", count)))
            }
            UnlockOutcome::AlreadyApplied => Ok(of.phrase("ref-repeated", values)),
            UnlockOutcome::RefConflict => Err(of.phrase("ref-conflict", values).into()),
            UnlockOutcome::NotOwned => Err(of.phrase("unlock-missing", values).into()),
            UnlockOutcome::UnknownPlayer => Err(of.phrase("unknown-player", values).into()),
        }
    })
}
