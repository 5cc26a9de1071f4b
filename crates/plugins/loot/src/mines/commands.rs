//! `lootadmin mine`.

use keyfall_config::{Styled, Values};
use keyfall_core::loot::LootType;
use keyfall_host::HostApp;
use keyfall_host::commands::{Call, Outcome, Refusal, Status};
use keyfall_host::loot::{Editor, Reading};
use valence::prelude::*;

use super::config::{PATH, block_id};
use super::{Mine, Mines, growth};
use crate::places::{parse_id, write_block};
use crate::{ADMIN_NODE, admin_command, phrase};

pub(super) fn add(app: &mut App) {
    let ids = |world: &World| world.resource::<Mines>().iter().map(|mine| mine.id.clone()).collect();
    let blocks =
        |world: &World| world.resource::<Mines>().iter().flat_map(block_ids).map(str::to_owned).collect();
    let edit = admin_command("mine edit <mine> <block:id>", "help-mine-edit", edit).on_sender();
    app.add_command(admin_command("mine list", "help-mine-list", list).reports())
        .add_command(edit.suggest("mine", ids).suggest("block", blocks))
        .add_command(admin_command("mine refill <mine>", "help-mine-refill", refill).suggest("mine", ids));
}

fn block_ids(mine: &Mine) -> Vec<&'static str> {
    mine.ores.iter().map(|ore| ore.kind.to_str()).collect()
}

fn named<'w>(world: &'w World, call: &Call) -> Result<&'w Mine, Refusal> {
    let written = call.get("mine").unwrap_or_default();
    let (mines, id) = (world.resource::<Mines>(), parse_id(written));
    mines.iter().find(|mine| Some(&mine.id) == id.as_ref()).ok_or_else(|| {
        let known: Vec<&str> = mines.iter().map(|mine| mine.id.as_str()).collect();
        phrase(world, "unknown-mine", Values::new().with("id", written).with("known", known.join(", ")))
            .into()
    })
}

fn list(world: &mut World, call: &Call) -> Outcome {
    let describe = |mine: &Mine| {
        let corners =
            mine.values().with("from", write_block(mine.region.min)).with("to", write_block(mine.region.max));
        phrase(world, "mine-entry", corners.with("blocks", block_ids(mine).join(", ")))
    };
    let mut lines: Vec<_> = world.resource::<Mines>().iter().map(describe).collect();
    lines.insert(0, phrase(world, "mines-header", Values::new().with("amount", lines.len())));
    lines.iter().for_each(|line| call.sender().reply(world, line));
    Ok(Status::Done)
}

fn edit(world: &mut World, call: &Call) -> Outcome {
    let (player, mine, block) =
        (call.player()?, named(world, call)?, block_id(call.get("block").unwrap_or_default()));
    let ore = BlockKind::from_str(&block).and_then(|kind| mine.ore(kind)).ok_or_else(|| {
        phrase(
            world,
            "unknown-block",
            mine.values().with("block", &block).with("known", block_ids(mine).join(", ")),
        )
    })?;
    let (id, kind) = (mine.id.clone(), ore.kind);
    let apply = move |world: &mut World, table| {
        let mines = world.resource_mut::<Mines>().into_inner().all.iter_mut().filter(|mine| mine.id == id);
        if let Some(ore) = mines.flat_map(|mine| &mut mine.ores).find(|ore| ore.kind == kind) {
            ore.table = table;
        }
    };
    Editor::new(ore.table.clone(), apply)
        .title(Styled::literal(&format!("{} {block}", mine.id)))
        .types(&LootType::ALL)
        .reading(Reading::RollOrNothing)
        .saving_to(PATH, &["mines", &mine.id, "blocks", &ore.key, "loot"])
        .permission(ADMIN_NODE)
        .open(world, player);
    Ok(Status::Done)
}

fn refill(world: &mut World, call: &Call) -> Outcome {
    let (region, values) = named(world, call).map(|mine| (mine.region, mine.values()))?;
    growth::refill(world, region);
    call.sender().reply(world, &phrase(world, "mine-refilled", values));
    Ok(Status::Done)
}
