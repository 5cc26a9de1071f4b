//! Account keys, for players who are online, offline or not yet known.

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_core::Keys;
use keyfall_host::chat;
use keyfall_host::commands::{Call, Refusal};
use keyfall_host::players::{Joined, Player};
use keyfall_store::{
    ChangeKeys, Found, Gift, GiveAll, GiveAllOutcome, Granted, KeyChange, KeysOutcome, LookUp, Revoke,
    RevokeOutcome,
};
use valence::prelude::*;

use super::phrase;
use crate::settings::KEYS_AT_ONCE_MAX;
use crate::{Crate, Crates, crates};

pub(super) fn give(world: &mut World, call: &Call, of: Arc<Crate>) -> Result<(), Refusal> {
    change(world, call, of, KeyChange::Give(amount(call, 1)?))
}

pub(super) fn gift(call: &Call, of: &Crate) -> Result<Gift, Refusal> {
    Ok(Gift::Keys { crate_id: of.id().clone(), amount: amount(call, 1)? })
}

pub(super) fn take(world: &mut World, call: &Call, of: Arc<Crate>) -> Result<(), Refusal> {
    change(world, call, of, KeyChange::Take(amount(call, 1)?))
}

pub(super) fn set(world: &mut World, call: &Call, of: Arc<Crate>) -> Result<(), Refusal> {
    change(world, call, of, KeyChange::Set(amount(call, 0)?))
}

/// Gives to everyone who is online, in one transaction.
pub(super) fn give_all(world: &mut World, call: &Call, of: Arc<Crate>) -> Result<(), Refusal> {
    let (keys, players) =
        (amount(call, 1)?, Player::all(world).map(|player| player.account().uuid).collect());
    let request = GiveAll {
        players,
        crate_id: of.id().clone(),
        keys,
        reference: call.reference()?,
        actor: call.actor(),
    };
    call.submit(world, request, move |world, committed| match committed.outcome {
        GiveAllOutcome::Given { players } => {
            committed.accounts.iter().for_each(|account| notify(world, account.uuid, &of, Keys::ZERO, keys));
            Ok(of.phrase("keys-given-all", Values::new().with("amount", keys.get()).with("players", players)))
        }
        GiveAllOutcome::AlreadyApplied => Ok(of.phrase("ref-repeated", Values::new())),
        GiveAllOutcome::RefConflict => Err(of.phrase("ref-conflict", Values::new()).into()),
    });
    Ok(())
}

/// Takes back what is left of the give that carried a ref.
pub(super) fn revoke(world: &mut World, call: &Call) -> Result<(), Refusal> {
    let Some(reference) = call.reference()? else { return Ok(()) };
    let values = Values::new().with("ref", reference.to_string());
    call.submit(world, Revoke { reference, actor: call.actor() }, move |world, committed| {
        match committed.outcome {
            RevokeOutcome::Revoked { crate_id, taken, spent } => Ok(phrase(
                world,
                "ref-revoked",
                values.with("id", crate_id.as_str()).with("taken", taken).with("spent", spent),
            )),
            RevokeOutcome::RevokedMoney { currency, taken, spent } => {
                let values = values.with("taken", taken.to_string()).with("spent", spent.to_string());
                Ok(phrase(world, "ref-revoked-money", values.with("currency", currency.as_str())))
            }
            RevokeOutcome::RevokedGrant { what: Granted::Group(name) | Granted::Node(name), taken } => {
                let key = if taken { "ref-revoked-grant" } else { "ref-revoked-grant-gone" };
                Ok(phrase(world, key, values.with("name", name)))
            }
            RevokeOutcome::AlreadyRevoked => Ok(phrase(world, "ref-revoked-already", values)),
            RevokeOutcome::Unknown => Err(phrase(world, "ref-unknown", values).into()),
        }
    });
    Ok(())
}

fn amount(call: &Call, least: u32) -> Result<Keys, Refusal> {
    Ok(Keys::new(call.integer("amount", least..=KEYS_AT_ONCE_MAX)?.unwrap_or(1)).unwrap_or_default())
}

fn change(world: &World, call: &Call, of: Arc<Crate>, change: KeyChange) -> Result<(), Refusal> {
    let player = call.name("player")?;
    let values = Values::new().with("player", player.as_str());
    let request = ChangeKeys {
        player,
        crate_id: of.id().clone(),
        change,
        reference: call.reference()?,
        actor: call.actor(),
    };
    call.submit(world, request, move |world, committed| {
        let phrase = |key, keys: Keys| of.phrase(key, values.with("amount", keys.get()));
        match committed.outcome {
            KeysOutcome::Changed { before, after } => {
                committed.accounts.iter().for_each(|account| notify(world, account.uuid, &of, before, after));
                Ok(phrase("keys-given", after))
            }
            KeysOutcome::AlreadyApplied => Ok(phrase("ref-repeated", Keys::ZERO)),
            KeysOutcome::RefConflict => Err(phrase("ref-conflict", Keys::ZERO).into()),
            KeysOutcome::Held { total } => Ok(phrase("keys-held", total)),
            KeysOutcome::NotEnough { held } => Err(phrase("keys-not-enough", held).into()),
            KeysOutcome::Overflow { held } => Err(phrase("keys-overflow", held).into()),
            KeysOutcome::UnknownPlayer => Err(phrase("unknown-player", Keys::ZERO).into()),
        }
    });
    Ok(())
}

fn notify(world: &mut World, uuid: Uuid, of: &Crate, before: Keys, after: Keys) {
    let Some(player) = Player::with_uuid(world, uuid).filter(|_| before != after) else { return };
    let key = if after > before { "keys-received" } else { "keys-taken" };
    let values = Values::new().with("amount", after.get().abs_diff(before.get()));
    chat::tell(world, player.entity(), &of.phrase(key, values));
}

/// Shows the keys of one crate, or of all.
pub(super) fn check(world: &mut World, call: &Call, only: Option<Arc<Crate>>) -> Result<(), Refusal> {
    let (player, sender) = (call.name("player")?, call.sender().clone());
    let values = Values::new().with("player", player.as_str());
    call.submit(world, LookUp { player }, move |world, committed| {
        let crates = world.resource::<Crates>();
        let unknown = crates.messages.phrase("unknown-player", values.clone());
        let (key, held) = match committed.outcome {
            Found::Account => {
                ("keys-check", committed.accounts.into_iter().flat_map(|account| account.crates).collect())
            }
            Found::Held(held) => ("keys-held", held),
            Found::Nothing => return Err(unknown.into()),
        };
        let shown = only.map_or_else(|| crates.iter().cloned().collect(), |of| vec![of]);
        let mut lines: Vec<_> = shown
            .iter()
            .map(|of| {
                let (keys, unlocks) =
                    held.get(of.id()).map_or((0, 0), |held| (held.keys.get(), held.unlocked.len()));
                of.phrase(key, values.clone().with("amount", keys).with("unlocked_count", unlocks))
            })
            .collect();
        let last = lines.pop().ok_or(unknown)?;
        lines.iter().for_each(|line| sender.reply(world, line));
        Ok(last)
    });
    Ok(())
}

/// Tells a player about the keys that were waiting for their first login.
pub(super) fn announce_gifts(world: &mut World, joined: &Joined) {
    for (id, keys) in &joined.login.gifts {
        if let Some(of) = crates::find(world, id) {
            chat::tell(
                world,
                joined.player,
                &of.phrase("keys-received", Values::new().with("amount", keys.get())),
            );
        }
    }
}
