//! `give`, `clear` and `gamemode`.

use keyfall_config::Values;
use keyfall_core::Item;
use keyfall_store::{Gift, Rewrite, RewriteInventory};
use keyfall_wire::item::{ShownItem, parse_data};
use keyfall_wire::names::NAMES;
use valence::prelude::*;

use super::Does::{Give, OnSender};
use super::Form;
use crate::commands::{Call, Fate, Offer, Outcome, Refusal, Status};
use crate::files::server_phrase;
use crate::players::Player;
use crate::{inventory, items};

pub(super) const FORMS: &[Form] = &[
    ("give <player> <item:item> [count:integer]", "help-give", Give(give)),
    ("clear [player]", "help-clear", OnSender(clear)),
    ("gamemode <mode> [player]", "help-gamemode", OnSender(gamemode)),
];

pub(super) const MODES: [(&str, GameMode); 4] = [
    ("survival", GameMode::Survival),
    ("creative", GameMode::Creative),
    ("adventure", GameMode::Adventure),
    ("spectator", GameMode::Spectator),
];

/// A hundred full stacks, as in vanilla.
const COUNT_MAX: u32 = 6400;

fn give(_: &World, call: &Call) -> Result<Offer, Refusal> {
    let (item, count) = (item(call)?, call.amount("count", 1..=COUNT_MAX)?.unwrap_or(1));
    let what = items::describe(&item);
    Ok(Offer::new(Gift::Item { item, count }, move |world, receipt| {
        let key = if receipt.fate == Fate::Held { "item-held" } else { "item-given" };
        server_phrase(world, key, receipt.values.with("amount", count).with("item", what))
    }))
}

/// Reads `diamond_sword`, `diamond_sword[damage=3]` or `diamond_sword{Damage:3}`.
fn item(call: &Call) -> Result<Item, Refusal> {
    let written = call.get("item").unwrap_or_default();
    let (material, data) = written.split_at(written.find(['{', '[']).unwrap_or(written.len()));
    let refuse =
        |key, cause: String| call.refusal(key, Values::new().with("item", material).with("cause", cause));
    let id = NAMES
        .item(material)
        .filter(|id| *id != "air")
        .ok_or_else(|| refuse("unknown-item", String::new()))?;

    let data = (!data.is_empty()).then(|| parse_data(data));
    let data = data.transpose().map_err(|cause| refuse("bad-item-data", cause))?.unwrap_or_default();
    if data.contains_key(items::KEY_TAG) {
        return Err(refuse("forged-key", String::new()));
    }
    let stack = items::from_client(&ShownItem::new(id, 1, data));
    Ok(stack
        .ok_or_else(|| refuse("bad-item-data", format!("more than {} bytes", items::DATA_BYTES_MAX)))?
        .item)
}

fn clear(world: &mut World, call: &Call) -> Outcome {
    let (player, waiting) = (call.online_or_self(world, "player")?, call.clone());
    let accepted = inventory::when_settled(world, player, move |world| {
        let Some((uuid, mut inventory)) = inventory::snapshot(world, player) else { return };
        let values = named(world, player).with("amount", inventory.clear());
        let request = RewriteInventory { uuid, inventory, reason: Rewrite::Clear, actor: waiting.actor() };
        inventory::transact(
            world,
            player,
            request,
            waiting.answer(|world, _| Ok(server_phrase(world, "cleared", values))),
        );
        inventory::expect_deliveries(world, player);
    });
    if accepted { Ok(Status::Pending) } else { Err(call.refusal("inventory-failed", Values::new())) }
}

pub(super) fn mode(call: &Call) -> Result<(&'static str, GameMode), Refusal> {
    let written = call.get("mode").unwrap_or_default();
    let known = MODES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
    known.ok_or_else(|| call.refusal("unknown-mode", Values::new().with("mode", written)))
}

fn gamemode(world: &mut World, call: &Call) -> Outcome {
    let (name, mode) = mode(call)?;
    let player = call.online_or_self(world, "player")?;
    world.entity_mut(player).insert(mode);
    call.reply(world, "mode-set", named(world, player).with("mode", name));
    Ok(Status::Done)
}

fn named(world: &World, player: Entity) -> Values {
    Values::new().with("player", Player::get(world, player).map_or("", Player::name))
}
