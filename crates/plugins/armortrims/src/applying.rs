//! Clicking a trim item or a remover onto armor. Both items change in one transaction, or neither does.

use keyfall_config::Values;
use keyfall_core::{Inventory, Item, Stack};
use keyfall_host::inventory::looks::Piece;
use keyfall_host::inventory::{self, CursorClick};
use keyfall_host::players::Player;
use keyfall_host::{chat, effects};
use keyfall_keycrate::Crate;
use keyfall_store::Craft;
use valence::prelude::*;

use crate::settings::{Mode, Settings};
use crate::tags::{self, Tool};
use crate::trim::Trim;
use crate::{catalogue, wearing};

/// The inventory afterwards and the trim that went on or came off, or else the key of the refusal.
type Plan = Result<(Inventory, Trim), &'static str>;

pub(crate) fn on_click(world: &mut World, click: &CursorClick) {
    let (player, slot) = (click.player, click.slot);
    let (Some(before), Some(user)) = (inventory::of(world, player), Player::get(world, player)) else {
        return;
    };
    let Some(tool) = before.cursor().and_then(|stack| Tool::of(&stack.item)) else { return };
    let armor = before.slot(slot).map(|stack| &stack.item).filter(|item| Piece::of(item).is_some());
    // Anywhere else the click only moves the item.
    if armor.is_none() && Piece::in_slot(slot).is_none() || !click.take() {
        return;
    }

    let (of, settings) = (catalogue::live(world), world.resource::<Settings>());
    let plan = match (&tool, armor) {
        _ if settings.mode == Mode::Menu => Err("items-disabled"),
        (_, None) => Err("not-armor"),
        (Tool::Trim(trim), Some(armor)) => apply(&of, settings, before.clone(), slot, armor, trim),
        (Tool::Remover, Some(armor)) => remove(&of, settings, before.clone(), slot, armor),
    };
    let (after, trim) = match plan {
        Ok(planned) => planned,
        Err(key) => {
            let trim = if let Tool::Trim(trim) = &tool { trim.to_string() } else { String::new() };
            return chat::tell(world, player, &of.phrase(key, Values::new().with("trim", trim)));
        }
    };
    let (key, effect) = match tool {
        Tool::Trim(_) if wearing::shows(user, &of, &trim) => ("applied", settings.on_apply.clone()),
        Tool::Trim(_) => ("applied-hidden", settings.on_apply.clone()),
        Tool::Remover => ("removed", settings.on_remove.clone()),
    };
    let request = Craft { uuid: user.account().uuid, before: before.clone(), after };
    inventory::transact(world, player, request, move |world, result| {
        let values = Values::new().with("trim", catalogue::name(&of, &trim));
        if result.is_ok_and(|committed| committed.outcome) {
            effects::play(world, player, &effect, &values);
            chat::tell(world, player, &of.phrase(key, values));
        } else {
            chat::tell(world, player, &of.phrase("trim-failed", values));
        }
    });
}

fn apply(
    of: &Crate,
    settings: &Settings,
    mut after: Inventory,
    slot: usize,
    armor: &Item,
    trim: &Trim,
) -> Plan {
    if tags::on_armor(armor).is_some() {
        return Err("already-trimmed");
    }
    if !catalogue::lists(of, trim) {
        return Err("unknown-trim");
    }
    retrim(&mut after, slot, armor, Some(trim))?;
    if settings.consume_trim_item {
        after.take_from_cursor();
    }
    Ok((after, trim.clone()))
}

fn remove(of: &Crate, settings: &Settings, mut after: Inventory, slot: usize, armor: &Item) -> Plan {
    let trim = tags::on_armor(armor).ok_or("no-trim")?;
    retrim(&mut after, slot, armor, None)?;
    if settings.consume_remover {
        after.take_from_cursor();
    }
    // Where applying a trim item keeps it, handing one back would make two of one.
    if settings.consume_trim_item {
        let item = Tool::Trim(trim.clone()).to_item(of, settings).ok_or("trim-failed")?;
        if after.add(&item, 1) > 0 {
            return Err("inventory-full");
        }
    }
    Ok((after, trim))
}

fn retrim(
    inventory: &mut Inventory,
    slot: usize,
    armor: &Item,
    trim: Option<&Trim>,
) -> Result<(), &'static str> {
    let changed =
        tags::retrimmed(armor, trim).is_some_and(|item| inventory.set(slot, Some(Stack { item, count: 1 })));
    if changed { Ok(()) } else { Err("trim-failed") }
}
