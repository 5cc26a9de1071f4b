//! `lootadmin chest`.

use keyfall_config::{Styled, Values};
use keyfall_core::loot::LootType;
use keyfall_host::HostApp;
use keyfall_host::blocks::{self, Claims};
use keyfall_host::commands::{Call, Outcome, Refusal, Status};
use keyfall_host::files::Folder;
use keyfall_host::loot::Editor;
use keyfall_host::players::Player;
use keyfall_store::{Refused, Transaction};
use valence::prelude::*;

use super::config::{BLOCKS_MAX, CHESTS_MAX, PATH};
use super::{CLAIMANT, Chest, Chests, read_waits};
use crate::places::{parse_block, parse_id, write_block};
use crate::waits::Cooldown;
use crate::{ADMIN_NODE, OWNER, admin_command, phrase};

pub(super) fn add(app: &mut App) {
    let ids = |world: &World| world.resource::<Chests>().iter().map(|chest| chest.id.clone()).collect();
    app.add_command(admin_command("chest list", "help-chest-list", list).reports())
        .add_command(
            admin_command("chest edit <chest>", "help-chest-edit", edit).on_sender().suggest("chest", ids),
        )
        .add_command(
            admin_command("chest bind <chest>", "help-chest-bind", bind).on_sender().suggest("chest", ids),
        )
        .add_command(admin_command("chest unbind", "help-chest-unbind", unbind).on_sender())
        .add_command(
            admin_command("chest reset <chest> <player>", "help-chest-reset", reset).suggest("chest", ids),
        );
}

fn named(world: &World, call: &Call) -> Result<Chest, Refusal> {
    let written = call.get("chest").unwrap_or_default();
    let (chests, id) = (world.resource::<Chests>(), parse_id(written));
    chests.iter().find(|chest| Some(&chest.id) == id.as_ref()).cloned().ok_or_else(|| {
        let known: Vec<&str> = chests.iter().map(|chest| chest.id.as_str()).collect();
        phrase(world, "unknown-chest", Values::new().with("id", written).with("known", known.join(", ")))
            .into()
    })
}

fn list(world: &mut World, call: &Call) -> Outcome {
    let describe = |chest: &Chest| {
        let blocks: Vec<String> = chest.blocks.iter().copied().map(write_block).collect();
        let values =
            chest.values().with("lines", chest.table.lines().entries.len()).with("blocks", blocks.join("; "));
        phrase(world, if blocks.is_empty() { "chest-entry-unbound" } else { "chest-entry" }, values)
    };
    let mut lines: Vec<_> = world.resource::<Chests>().iter().map(describe).collect();
    lines.insert(0, phrase(world, "chests-header", Values::new().with("amount", lines.len())));
    lines.iter().for_each(|line| call.sender().reply(world, line));
    Ok(Status::Done)
}

fn edit(world: &mut World, call: &Call) -> Outcome {
    let (player, Chest { id, name, table, .. }) = (call.player()?, named(world, call)?);
    let edited = id.clone();
    let apply = move |world: &mut World, table| {
        if let Some(chest) = world.resource_mut::<Chests>().get_mut(&edited) {
            chest.table = table;
        }
    };
    Editor::new(table, apply)
        .title(name)
        .types(&LootType::ALL)
        .saving_to(PATH, &["chests", &id, "loot"])
        .permission(ADMIN_NODE)
        .open(world, player);
    Ok(Status::Done)
}

/// An id that no chest has makes a new one.
fn bind(world: &mut World, call: &Call) -> Outcome {
    let (block, values) = looked_at(world, call)?;
    let refuse = |world: &World, key| Refusal::from(phrase(world, key, values.clone()));
    let id = parse_id(call.get("chest").unwrap_or_default()).ok_or_else(|| refuse(world, "bad-id"))?;
    let chests = world.resource::<Chests>();
    let old = chests.iter().find(|chest| chest.id == id);
    if chests.at(block).is_some() || world.resource::<Claims>().is_anothers(CLAIMANT, block) {
        return Err(refuse(world, "block-taken"));
    }
    if old.map_or(chests.all.len() >= CHESTS_MAX, |chest| chest.blocks.len() >= BLOCKS_MAX) {
        let limits = values.clone().with("chests", CHESTS_MAX).with("blocks", BLOCKS_MAX);
        return Err(phrase(world, "chests-full", limits).into());
    }
    if old.is_some_and(|chest| !chest.is_here) {
        return Err(refuse(world, "chest-elsewhere"));
    }

    edit_blocks(world, &id, block, true)?;
    let chests = world.resource_mut::<Chests>().into_inner();
    let values = values.with("id", &id);
    let key = if let Some(chest) = chests.get_mut(&id) {
        chest.blocks.push(block);
        "chest-bound"
    } else {
        let (name, table, cooldown) = (Styled::literal(&id), chests.blank.clone(), Cooldown::HOUR);
        chests.all.push(Chest {
            id,
            name,
            is_here: true,
            blocks: vec![block],
            cooldown,
            permission: None,
            table,
        });
        "chest-made"
    };
    call.sender().reply(world, &phrase(world, key, values));
    Ok(Status::Done)
}

fn unbind(world: &mut World, call: &Call) -> Outcome {
    let (block, values) = looked_at(world, call)?;
    let id = world.resource::<Chests>().at(block).map(|chest| chest.id.clone());
    let id = id.ok_or_else(|| phrase(world, "block-unbound", values.clone()))?;
    edit_blocks(world, &id, block, false)?;
    if let Some(chest) = world.resource_mut::<Chests>().get_mut(&id) {
        chest.blocks.retain(|bound| *bound != block);
    }
    call.sender().reply(world, &phrase(world, "chest-unbound", values.with("id", id)));
    Ok(Status::Done)
}

fn looked_at(world: &World, call: &Call) -> Result<(BlockPos, Values), Refusal> {
    let block =
        blocks::looked_at(world, call.player()?).ok_or_else(|| phrase(world, "no-block", Values::new()))?;
    Ok((block, Values::new().with("location", write_block(block))))
}

fn edit_blocks(world: &World, id: &str, block: BlockPos, is_bound: bool) -> Result<(), Refusal> {
    let edited = world.resource::<Folder>().edit_list(PATH, &["chests", id, "blocks"], |list| {
        let entries = list.items().into_iter().filter_map(|entry| entry.string());
        let others = entries.filter(|entry| parse_block(entry) != Some(block));
        Ok::<_, String>(others.chain(is_bound.then(|| write_block(block))).collect())
    });
    edited.map_err(|cause| {
        phrase(world, "file-failed", Values::new().with("file", PATH).with("cause", cause)).into()
    })
}

fn reset(world: &mut World, call: &Call) -> Outcome {
    let (chest, player) = (named(world, call)?, call.player_id("player")?);
    let values = chest.values().with("player", player.to_string());
    let reset = Transaction::new(OWNER, "reset-chest", player).about(&chest.id).end_cooldown(&chest.id);
    call.submit(world, reset.by(call.actor()), move |world, committed| {
        let online = committed.accounts.iter().filter_map(|account| Player::with_uuid(world, account.uuid));
        online.for_each(|player| read_waits(world, player.entity()));
        match committed.outcome {
            Err(Refused::UnknownPlayer) => Err(phrase(world, "unknown-player", values).into()),
            _ => Ok(phrase(world, "chest-reset", values)),
        }
    })
}
