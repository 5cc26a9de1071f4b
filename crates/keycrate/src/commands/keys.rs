//! Account keys, for players who are online, offline or not yet known.

use std::collections::BTreeMap;
use std::sync::Arc;

use keyfall_config::Values;
use keyfall_core::{CrateAccount, CrateId, Keys};
use keyfall_host::commands::{Call, Fate, Offer, Outcome, Received, Refusal, Status, named, storage_failed};
use keyfall_host::files::server_phrase;
use keyfall_host::players::{Joined, Player};
use keyfall_host::{chat, storage};
use keyfall_store::{
    ChangeKeys, CountKeyItems, Gift, GiveAll, GiveAllOutcome, Holding, KeyChange, KeysOutcome, LookUp,
    PlayerId,
};
use valence::prelude::*;

use crate::settings::KEYS_AT_ONCE_MAX;
use crate::{Crate, Crates, crates};

pub(super) fn give(call: &Call, of: Arc<Crate>) -> Result<Offer, Refusal> {
    let amount = amount(call, 1)?;
    Ok(Offer::new(Gift::Keys { crate_id: of.id().clone(), amount }, move |_, receipt| {
        let total = if let Holding::Keys(total) = receipt.holding { total } else { amount };
        let key = match receipt.fate {
            Fate::Given => "keys-given",
            Fate::Held => "keys-held",
            Fate::Full => "keys-overflow",
        };
        of.phrase(key, receipt.values.with("amount", total.get()))
    }))
}

pub(super) fn take(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    change(world, call, of, KeyChange::Take(amount(call, 1)?))
}

pub(super) fn set(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    change(world, call, of, KeyChange::Set(amount(call, 0)?))
}

/// Gives to everyone who is online, in one transaction.
pub(super) fn give_all(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    let (keys, players) =
        (amount(call, 1)?, Player::all(world).map(|player| player.account().uuid).collect());
    let request = GiveAll {
        players,
        crate_id: of.id().clone(),
        keys,
        reference: call.reference()?,
        actor: call.actor(),
    };
    call.commit(world, request, move |world, committed| match committed.outcome {
        GiveAllOutcome::Given { players } => {
            committed.accounts.iter().for_each(|account| notify(world, account.uuid, &of, Keys::ZERO, keys));
            Ok(of.phrase("keys-given-all", Values::new().with("amount", keys.get()).with("players", players)))
        }
        GiveAllOutcome::AlreadyApplied => Ok(of.phrase("ref-repeated", Values::new())),
        GiveAllOutcome::Blocked => Ok(server_phrase(world, "ref-blocked", Values::new())),
        GiveAllOutcome::RefConflict => Err(of.phrase("ref-conflict", Values::new()).into()),
    })
}

pub(super) fn amount(call: &Call, least: u32) -> Result<Keys, Refusal> {
    Ok(Keys::new(call.amount("amount", least..=KEYS_AT_ONCE_MAX)?.unwrap_or(1)).unwrap_or(Keys::MAX))
}

fn change(world: &World, call: &Call, of: Arc<Crate>, change: KeyChange) -> Outcome {
    let player = call.player_id("player")?;
    let request = ChangeKeys {
        player: player.clone(),
        crate_id: of.id().clone(),
        change,
        reference: call.reference()?,
        actor: call.actor(),
    };
    call.commit(world, request, move |world, committed| {
        let values = named(&player, &committed.accounts);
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
            KeysOutcome::UnknownPlayer => Err(phrase("unknown-player", Keys::ZERO).into()),
        }
    })
}

fn notify(world: &mut World, uuid: Uuid, of: &Crate, before: Keys, after: Keys) {
    let Some(player) = Player::with_uuid(world, uuid).filter(|_| before != after) else { return };
    let key = if after > before { "keys-received" } else { "keys-taken" };
    let values = Values::new().with("amount", after.get().abs_diff(before.get()));
    chat::tell(world, player.entity(), &of.phrase(key, values));
}

/// Shows the keys of one crate, or of all: those on the account, those held for the name, and key items.
pub(super) fn check(world: &mut World, call: &Call, only: Option<Arc<Crate>>) -> Outcome {
    let player = call.player_id("player")?;
    let look_up = call.clone();
    storage::submit(world, CountKeyItems { player: player.clone() }, move |world, result| {
        let outcome = result.map_err(|error| storage_failed(world, &error));
        let outcome = outcome.and_then(|items| show(world, &look_up, player, only, items.outcome));
        look_up.sender().resume(world, outcome);
    });
    Ok(Status::Pending)
}

fn show(
    world: &World,
    call: &Call,
    player: PlayerId,
    only: Option<Arc<Crate>>,
    items: BTreeMap<CrateId, u32>,
) -> Outcome {
    call.submit(world, LookUp { player: player.clone() }, move |world, committed| {
        let (crates, values) = (world.resource::<Crates>(), named(&player, &committed.accounts));
        let shown: Vec<_> = only.map_or_else(|| crates.iter().cloned().collect(), |only| vec![only]);
        let (account, held) = (committed.accounts.first(), &committed.outcome.crates);
        let mut lines = Vec::new();
        for of in &shown {
            let line = |key, has: Option<&CrateAccount>| {
                let (keys, unlocks) = has.map_or((0, 0), |has| (has.keys.get(), has.unlocked.len()));
                of.phrase(key, values.clone().with("amount", keys).with("unlocked_count", unlocks))
            };
            match (account, held.get(of.id())) {
                (None, _) if held.is_empty() => {}
                (None, waiting) => lines.push(line("keys-held", waiting)),
                (Some(account), waiting) => {
                    lines.push(line("keys-check", account.crates.get(of.id())));
                    lines.extend(waiting.map(|_| line("keys-held-for-name", waiting)));
                }
            }
            lines.extend(
                items
                    .get(of.id())
                    .map(|count| of.phrase("keys-check-items", values.clone().with("amount", *count))),
            );
        }
        if lines.is_empty() {
            Err(crates.messages.phrase("unknown-player", values).into())
        } else {
            Ok(lines)
        }
    })
}

pub(super) fn announce(world: &mut World, received: &Received) {
    if let Gift::Keys { crate_id, amount } = &received.gift {
        tell_received(world, received.player, crate_id, *amount);
    }
}

/// Tells a player about the keys that were waiting for their first login.
pub(super) fn announce_gifts(world: &mut World, joined: &Joined) {
    for (id, keys) in &joined.login.gifts {
        tell_received(world, joined.player, id, *keys);
    }
}

fn tell_received(world: &mut World, player: Entity, id: &CrateId, keys: Keys) {
    if let Some(of) = crates::find(world, id) {
        chat::tell(world, player, &of.phrase("keys-received", Values::new().with("amount", keys.get())));
    }
}
