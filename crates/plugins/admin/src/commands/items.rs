//! `give`, `clear` and `gamemode`.

use keyfall_config::Values;
use keyfall_core::Item;
use keyfall_host::commands::{Call, Fate, Offer, Outcome, Refusal, Status};
use keyfall_host::files::server_phrase;
use keyfall_host::inventory;
use keyfall_host::items::{self, Unwritable};
use keyfall_host::players::Player;
use keyfall_store::{Gift, Rewrite, RewriteInventory};
use valence::prelude::*;

use super::Does::{Give, OnSender};
use super::Form;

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

fn item(call: &Call) -> Result<Item, Refusal> {
    let written = call.get("item").unwrap_or_default();
    items::parse(written).map_err(|problem| {
        let (key, cause) = match problem {
            Unwritable::Unknown => ("unknown-item", String::new()),
            Unwritable::Forged => ("forged-key", String::new()),
            Unwritable::BadData(cause) => ("bad-item-data", cause),
        };
        let material = written.split(['{', '[']).next().unwrap_or_default();
        call.refusal(key, Values::new().with("item", material).with("cause", cause))
    })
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
