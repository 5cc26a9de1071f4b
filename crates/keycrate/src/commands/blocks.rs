//! Binding blocks. The list in `config.yml` is the truth, so each command reads it, edits it and writes it.

use std::sync::Arc;

use keyfall_config::{Context, Document, Node, Values};
use keyfall_host::blocks;
use keyfall_host::commands::{Call, Outcome, Refusal, Status};
use keyfall_host::files::Folder;
use valence::prelude::*;

use crate::Crate;
use crate::bound::{self, BLOCKS_MAX, BoundBlocks};

pub(super) fn add(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    let (block, values) = looked_at(world, call, &of)?;
    if let Some(owner) = world.resource::<BoundBlocks>().crate_at(block) {
        return Err(of.phrase("crate-block-already", values.with("id", owner.as_str())).into());
    }
    let mut entries = read(world, &of)?;
    entries.retain(|entry| bound::parse(entry) != Ok(block));
    if entries.len() >= BLOCKS_MAX {
        return Err(of.phrase("crate-blocks-full", values.with("amount", BLOCKS_MAX)).into());
    }
    entries.push(bound::write(block));
    save(world, &of, entries)?;
    call.sender().reply(world, &of.phrase("crate-block-added", values));
    Ok(Status::Done)
}

pub(super) fn remove(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    let (block, values) = looked_at(world, call, &of)?;
    if world.resource::<BoundBlocks>().crate_at(block) != Some(of.id()) {
        return Err(of.phrase("crate-block-missing", values).into());
    }
    let mut entries = read(world, &of)?;
    entries.retain(|entry| bound::parse(entry) != Ok(block));
    save(world, &of, entries)?;
    call.sender().reply(world, &of.phrase("crate-block-removed", values));
    Ok(Status::Done)
}

pub(super) fn list(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    let entries = read(world, &of)?;
    let heading = if entries.is_empty() { "crate-blocks-empty" } else { "crate-blocks-header" };
    call.sender().reply(world, &of.phrase(heading, Values::new().with("amount", entries.len())));
    for entry in entries {
        let location = bound::parse(&entry).map_or(entry, readable);
        call.sender()
            .reply(world, &of.phrase("crate-blocks-entry", Values::new().with("location", location)));
    }
    Ok(Status::Done)
}

pub(super) fn clear(world: &mut World, call: &Call, of: Arc<Crate>) -> Outcome {
    let cleared = read(world, &of)?.len();
    save(world, &of, Vec::new())?;
    call.sender().reply(world, &of.phrase("crate-blocks-cleared", Values::new().with("amount", cleared)));
    Ok(Status::Done)
}

fn looked_at(world: &World, call: &Call, of: &Crate) -> Result<(BlockPos, Values), Refusal> {
    let block = blocks::looked_at(world, call.player()?)
        .ok_or_else(|| of.phrase("crate-block-none", Values::new()))?;
    Ok((block, Values::new().with("location", readable(block))))
}

fn readable(block: BlockPos) -> String {
    format!("{}, {}, {}", block.x, block.y, block.z)
}

/// `crate.blocks` as it is on disk now. Entries that open nothing are kept, since the owner wrote them.
fn read(world: &World, of: &Crate) -> Result<Vec<String>, Refusal> {
    let (path, context, folder) = (of.spec.blocks_path(), Context::default(), world.resource::<Folder>());
    if of.spec.lacks_blocks_file(folder) {
        return Ok(Vec::new());
    }
    let config = Document::parse(&path, &folder.read(&path).map_err(|error| failed(of, &error))?, &context);
    let shipped = Document::parse(&path, folder.shipped(&path).unwrap_or_default().as_bytes(), &context);
    let entries = bound::list(&config, &shipped).items().iter().filter_map(Node::string).collect();
    match context.report.diagnostics().iter().find(|diagnostic| diagnostic.is_error()) {
        Some(error) => Err(failed(of, error)),
        None => Ok(entries),
    }
}

fn save(world: &mut World, of: &Crate, entries: Vec<String>) -> Result<(), Refusal> {
    let blocks: Vec<_> = entries.iter().filter_map(|entry| bound::parse(entry).ok()).collect();
    let (path, folder) = (of.spec.blocks_path(), world.resource::<Folder>());
    if of.spec.lacks_blocks_file(folder) {
        folder.write(&path, b"crate:\n  blocks: []\n").map_err(|error| failed(of, &error))?;
    }
    folder
        .edit_list(&path, &["crate", "blocks"], |_| Ok(entries))
        .map_err(|cause: String| failed(of, &cause))?;
    world.resource_mut::<BoundBlocks>().set(of.id(), blocks);
    Ok(())
}

fn failed(of: &Crate, cause: &dyn std::fmt::Display) -> Refusal {
    of.phrase(
        "crate-blocks-failed",
        Values::new().with("file", of.spec.blocks_path()).with("cause", cause.to_string()),
    )
    .into()
}
