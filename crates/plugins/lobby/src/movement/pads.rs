//! Blocks that throw whoever steps on them.

use std::sync::Arc;

use keyfall_config::{Effect, Node, suggest};
use keyfall_host::clock::now;
use keyfall_host::files::Loader;
use keyfall_host::sessions::{self, Moved};
use keyfall_host::{HostApp, blocks};
use valence::prelude::*;

use super::{Throw, play, read_block, read_list, yaw_of};
use crate::config;

const THROW: Throw = Throw { forward: 1.5, up: 0.7 };
/// A player walks on until their client hears of the launch, and a wide pad should not throw them twice for that.
const REST_TICKS: i64 = 8;
/// How far below the feet the block that carries them is looked for.
const SOLE: f64 = 0.01;
const DIRECTIONS: [(&str, Option<f32>); 5] = [
    ("look", None),
    ("south", Some(0.0)),
    ("west", Some(90.0)),
    ("north", Some(180.0)),
    ("east", Some(-90.0)),
];

pub(super) struct PadsPlugin;

impl Plugin for PadsPlugin {
    fn build(&self, app: &mut App) {
        app.add_config(load).add_hook(notice_step);
    }
}

/// Those at a place come first, so that one can differ from the others of its kind.
#[derive(Resource)]
struct Pads(Vec<(Site, Arc<Pad>)>);

#[derive(Clone, Copy)]
enum Site {
    At(BlockPos),
    Kind { block: BlockKind, on: Option<BlockKind> },
}

struct Pad {
    /// `None` throws a player the way they look.
    yaw: Option<f32>,
    throw: Throw,
    effect: Effect,
}

/// The tick at which a pad last threw a player.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Launched(i64);

fn load(world: &World, loader: &Loader<'_>) -> Pads {
    let read = |part: &Node<'_>| read_list(world, part, read);
    let mut pads = config::part(loader, "launch-pads", read).unwrap_or_default();
    pads.sort_by_key(|(site, _)| match site {
        Site::At(_) => 0,
        Site::Kind { on: Some(_), .. } => 1,
        Site::Kind { on: None, .. } => 2,
    });
    Pads(pads)
}

fn read(entry: &Node<'_>) -> Option<(Site, Arc<Pad>)> {
    let direction = entry.get("direction");
    let is_word = direction.string().is_some_and(|text| text.trim().starts_with(char::is_alphabetic));
    let yaw = if is_word {
        direction.choice(&DIRECTIONS).flatten()
    } else {
        direction.number().map(|yaw| (yaw % 360.0) as f32)
    };
    let pad = Pad { yaw, throw: Throw::read(entry, THROW), effect: Effect::read(entry) };
    let (at, block, on) = (entry.get("at"), entry.get("block"), entry.get("on"));
    let site = match (at.exists(), block.exists(), on.exists()) {
        (true, false, false) => Site::At(read_block(&at)?),
        (false, true, _) => Site::Kind { on: read_kind(&on), block: read_kind(&block)? },
        _ => {
            entry.error("a launch pad needs either \"at\" with its place, or \"block\" with a kind of block and an optional \"on\"");
            return None;
        }
    };
    Some((site, Arc::new(pad)))
}

fn read_kind(node: &Node<'_>) -> Option<BlockKind> {
    let written = node.string()?.trim().to_lowercase();
    let name = written.strip_prefix("minecraft:").unwrap_or(&written);
    let kind = BlockKind::from_str(name).filter(|kind| !kind.to_state().is_air());
    if kind.is_none() {
        let hint = suggest(name, BlockKind::ALL.iter().map(|kind| kind.to_str()));
        node.error(format!("a launch pad takes a block that 1.20.1 has, other than air{hint}"));
    }
    kind
}

fn notice_step(world: &mut World, &Moved { player, to, on_ground, .. }: &Moved) {
    if !on_ground {
        return;
    }
    // A pressure plate is at the feet, and a whole block is under them.
    let touched = [to, to - DVec3::Y * SOLE].map(BlockPos::from_pos);
    let Some(pad) = find(world, touched) else { return };
    let now = now(world);
    if world.get::<Launched>(player).is_some_and(|last| now - last.0 < REST_TICKS) {
        return;
    }
    let yaw = pad.yaw.unwrap_or_else(|| yaw_of(world, player));
    if sessions::launch(world, player, pad.throw.towards(yaw)) {
        world.entity_mut(player).insert(Launched(now));
        play(world, player, &pad.effect);
    }
}

fn find(world: &World, touched: [BlockPos; 2]) -> Option<Arc<Pad>> {
    let kind_at = |position| blocks::at(world, position).to_kind();
    // The world is read only if some pad goes by its kind.
    let mut kinds = None;
    let (_, pad) = world.resource::<Pads>().0.iter().find(|(site, _)| match *site {
        Site::At(position) => touched.contains(&position),
        Site::Kind { block, on } => {
            let mut found = touched.into_iter().zip(*kinds.get_or_insert_with(|| touched.map(kind_at)));
            found.any(|(position, kind)| {
                kind == block && on.is_none_or(|on| on == kind_at(position.get_in_direction(Direction::Down)))
            })
        }
    })?;
    Some(pad.clone())
}
