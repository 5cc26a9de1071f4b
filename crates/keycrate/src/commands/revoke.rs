//! `revoke`: undoes the commands of one order.

use keyfall_config::Values;
use keyfall_core::command_line::unfilled;
use keyfall_core::{Price, RewardId};
use keyfall_host::commands::{Call, Outcome, Reply};
use keyfall_host::files::Phrase;
use keyfall_host::inventory;
use keyfall_host::players::Player;
use keyfall_store::{Gift, Granted, Ref, Revoke, RevokeOutcome, SaveInventory, Undone};
use valence::prelude::*;

use super::phrase;

pub(super) fn revoke(world: &mut World, call: &Call) -> Outcome {
    let written = call.get("ref").unwrap_or_default();
    let id = match written.split_once(':') {
        Some((word, id)) if word.eq_ignore_ascii_case("ref") => id,
        _ => written,
    };
    let values = Values::new().with("ref", id);
    let reference: Ref = id.parse().map_err(|_| call.refusal("bad-ref", Values::new()))?;
    if let Some(placeholder) = unfilled(id) {
        return Err(call.refusal("ref-unfilled", Values::new().with("value", placeholder)));
    }
    let (command, is_program) = (call.sender().order().cloned(), call.sender().is_program());
    call.commit(world, Revoke { reference, actor: call.actor(), command }, move |world, committed| {
        let said: Vec<(Phrase, String)> = match committed.outcome {
            RevokeOutcome::NotOwn => return Err(phrase(world, "ref-not-own", values).into()),
            // A store's commands may overtake each other, but a person has most likely mistyped.
            RevokeOutcome::Unknown if is_program => {
                vec![(
                    phrase(world, "ref-unknown", values),
                    "nothing was given yet, and nothing will be".to_owned(),
                )]
            }
            RevokeOutcome::Unknown => return Err(phrase(world, "ref-unknown", values).into()),
            RevokeOutcome::AlreadyRevoked => {
                vec![(phrase(world, "ref-revoked-already", values), "it was revoked before".to_owned())]
            }
            RevokeOutcome::Revoked(parts) if parts.is_empty() => {
                vec![(phrase(world, "ref-revoked-nothing", values), "it had changed nothing".to_owned())]
            }
            RevokeOutcome::Revoked(parts) => {
                if parts.iter().any(|part| matches!(part, Undone::Items { .. } | Undone::Keys { .. })) {
                    committed.accounts.iter().for_each(|account| read_inventory_again(world, account.uuid));
                }
                parts.iter().map(|part| (describe(world, part, values.clone()), summarise(part))).collect()
            }
        };
        let (lines, summaries): (Vec<_>, Vec<_>) = said.into_iter().unzip();
        Ok(Reply { lines, summary: Some(summaries.join("; ")) })
    })
}

/// The store finds the server's copy out of date, and answers with its own.
fn read_inventory_again(world: &mut World, uuid: Uuid) {
    let Some(player) = Player::with_uuid(world, uuid).map(Player::entity) else { return };
    inventory::when_settled(world, player, move |world| {
        if let Some(inventory) = inventory::of(world, player).cloned() {
            inventory::transact(world, player, SaveInventory { uuid, inventory }, |_, _| {});
        }
    });
}

fn describe(world: &World, part: &Undone, values: Values) -> Phrase {
    let (key, values) = match part {
        Undone::Keys { crate_id, taken, spent } => {
            ("ref-revoked", values.with("id", crate_id.as_str()).with("taken", *taken).with("spent", *spent))
        }
        Undone::Money { currency, taken, spent } => {
            let values = values.with("taken", taken.to_string()).with("spent", spent.to_string());
            ("ref-revoked-money", values.with("currency", currency.as_str()))
        }
        Undone::Items { material, taken, spent } => {
            ("ref-revoked-items", values.with("item", material).with("taken", *taken).with("spent", *spent))
        }
        Undone::Unlock { reward, taken } => (
            if *taken { "ref-revoked-unlock" } else { "ref-revoked-unlock-gone" },
            values.with("name", reward.as_str()),
        ),
        Undone::Grant { what: Granted::Group(name) | Granted::Node(name), taken } => {
            (if *taken { "ref-revoked-grant" } else { "ref-revoked-grant-gone" }, values.with("name", name))
        }
        Undone::Refunds { crate_id, taken } => {
            ("ref-revoked-refunds", values.with("id", crate_id.as_str()).with("taken", *taken))
        }
        Undone::Won { crate_id, rewards } => {
            let rewards: Vec<&str> = rewards.iter().map(RewardId::as_str).collect();
            ("ref-revoked-won", values.with("id", crate_id.as_str()).with("rewards", rewards.join(", ")))
        }
        Undone::Cancelled(count) => ("ref-revoked-waiting", values.with("amount", *count)),
        Undone::Returned(gift) => ("ref-revoked-take", values.with("what", name(gift))),
    };
    phrase(world, key, values)
}

fn name(gift: &Gift) -> String {
    match gift {
        Gift::Keys { crate_id, amount } => format!("{amount} × {crate_id}"),
        Gift::Money(price) => price.to_string(),
        Gift::Unlock { reward, .. } => reward.to_string(),
        Gift::Grant { what: Granted::Group(name) | Granted::Node(name), .. } => name.clone(),
        _ => String::new(),
    }
}

/// For RCON, so in one language, and without any word that an owner or a buyer chose.
fn summarise(part: &Undone) -> String {
    match part {
        Undone::Keys { taken, spent, .. } => format!("keys taken back: {taken}, spent: {spent}"),
        Undone::Money { taken, spent, .. } => format!("money taken back: {taken}, spent: {spent}"),
        Undone::Items { taken, spent, .. } => format!("items taken back: {taken}, spent: {spent}"),
        Undone::Unlock { taken, .. } => format!("unlocks taken back: {}", u8::from(*taken)),
        Undone::Grant { taken, .. } => format!("ranks taken back: {}", u8::from(*taken)),
        Undone::Refunds { taken, .. } => format!("refunded keys taken back: {taken}"),
        Undone::Won { rewards, .. } => format!("prizes already won: {}", rewards.len()),
        Undone::Cancelled(count) => format!("deliveries cancelled: {count}"),
        Undone::Returned(Gift::Keys { amount, .. }) => format!("keys given back: {amount}"),
        Undone::Returned(Gift::Money(Price { amount, .. })) => format!("money given back: {amount}"),
        Undone::Returned(Gift::Unlock { .. }) => "unlocks given back: 1".to_owned(),
        Undone::Returned(_) => "ranks given back: 1".to_owned(),
    }
}
