//! Unlocks without a crate: for reward plugins, support tickets and new seasons.

use std::sync::Arc;

use keyfall_config::{Values, closest};
use keyfall_core::RewardId;
use keyfall_host::commands::{Call, Refusal};
use keyfall_store::{ChangeUnlocks, Gift, UnlockChange, UnlockOutcome};
use valence::prelude::*;

use crate::Crate;

pub(super) fn grant(world: &mut World, call: &Call, of: Arc<Crate>) -> Result<(), Refusal> {
    let reward = in_catalogue(call, &of)?;
    change(world, call, of, UnlockChange::Grant(reward))
}

pub(super) fn gift(call: &Call, of: &Crate) -> Result<Gift, Refusal> {
    Ok(Gift::Unlock { crate_id: of.id().clone(), reward: in_catalogue(call, of)? })
}

/// Takes any id, since an unlock outlives its place in the catalogue.
pub(super) fn revoke(world: &mut World, call: &Call, of: Arc<Crate>) -> Result<(), Refusal> {
    let reward = reward(call, &of)?;
    change(world, call, of, UnlockChange::Revoke(reward))
}

pub(super) fn clear(world: &mut World, call: &Call, of: Arc<Crate>) -> Result<(), Refusal> {
    change(world, call, of, UnlockChange::Clear)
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

fn change(world: &World, call: &Call, of: Arc<Crate>, change: UnlockChange) -> Result<(), Refusal> {
    let player = call.name("player")?;
    let mut values = Values::new().with("player", player.as_str());
    if let UnlockChange::Grant(id) | UnlockChange::Revoke(id) = &change {
        ["reward"].into_iter().chain(of.spec.alias).for_each(|word| values.set(word, id.as_str()));
        of.pool.index_of(id.as_str()).inspect(|&index| values.extend(&of.reward_values[index]));
    }
    let request = ChangeUnlocks { player, crate_id: of.id().clone(), change, actor: call.actor() };
    call.submit(world, request, move |_, committed| match committed.outcome {
        UnlockOutcome::Granted => Ok(of.phrase("unlock-granted", values)),
        UnlockOutcome::AlreadyOwned => Ok(of.phrase("unlock-already", values)),
        UnlockOutcome::Held => Ok(of.phrase("unlock-held", values)),
        UnlockOutcome::Revoked => Ok(of.phrase("unlock-revoked", values)),
        UnlockOutcome::Cleared { count } => Ok(of.phrase("unlocks-cleared", values.with("amount", count))),
        UnlockOutcome::NotOwned => Err(of.phrase("unlock-missing", values).into()),
        UnlockOutcome::UnknownPlayer => Err(of.phrase("unknown-player", values).into()),
    });
    Ok(())
}
