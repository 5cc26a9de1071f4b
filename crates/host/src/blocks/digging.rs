//! Digging by players who are not in creative mode, at the speed that their tool allows.
//!
//! In adventure mode a client digs only the blocks that its held item lists. The list is
//! drawn onto a player's tools while a plugin lets them dig, and is never stored.

use std::time::Instant;

use keyfall_core::Item;
use keyfall_core::loot::{Hardness, Tool};
use keyfall_wire::messages::BreakBlock;
use valence::nbt::{List, Value};
use valence::prelude::*;

use super::{at, resend, sight};
use crate::clock::now;
use crate::events::{Raised, raise};
use crate::inventory::looks::Drawing;
use crate::players::Player;
use crate::terrain::Terrain;
use crate::{crowd, inventory, items};

/// How far a player may get ahead of honest digging in all, since packets bunch up on their way.
const GRACE_TICKS: f64 = 4.0;
const TICKS_PER_SECOND: f64 = 20.0;
const SIDES: [Direction; 6] =
    [Direction::Down, Direction::Up, Direction::North, Direction::South, Direction::West, Direction::East];

/// Raised when a player has dug at a block for as long as it takes. The block stays unless a hook
/// [`place`](super::place)s air there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlockDug {
    /// Who dug.
    pub player: Entity,
    /// Where. The block is within their reach, has an open side, and is of a kind that they may dig.
    pub block: BlockPos,
    /// What it is.
    pub kind: BlockKind,
    /// What they hold, if that is a tool.
    pub tool: Option<Tool>,
}

impl Raised for BlockDug {}

/// When a packet was read, and when it arrived.
#[derive(Clone, Copy)]
struct Moment(i64, Instant);

impl Moment {
    /// A client keeps digging while the server lags, so the clock counts if it is ahead of the ticks.
    fn ticks_since(self, earlier: Self) -> f64 {
        let by_clock = self.1.saturating_duration_since(earlier.1).as_secs_f64() * TICKS_PER_SECOND;
        by_clock.max((self.0 - earlier.0) as f64)
    }
}

/// The block that a client last started on. With the button held it digs there again without saying so: after it
/// has looked away, and when the block has grown back.
#[derive(Clone, Copy)]
struct Target {
    block: BlockPos,
    kind: BlockKind,
    /// The earliest that the present dig can have begun.
    since: Moment,
}

#[derive(Component, Default)]
pub(super) struct Digger {
    kinds: Vec<BlockKind>,
    target: Option<Target>,
    /// When they last broke a block, and how many ticks early they then were.
    ahead: Option<(Moment, f64)>,
}

/// Makes `kinds` the blocks that a player's tools can dig. Nobody can dig any at first.
pub fn allow_digging(world: &mut World, player: Entity, kinds: Vec<BlockKind>) {
    if Player::get(world, player).is_some()
        && kinds != world.get::<Digger>(player).map_or(&[][..], |digger| &digger.kinds)
    {
        let digger = world.entity_mut(player).take::<Digger>().unwrap_or_default();
        world.entity_mut(player).insert(Digger { kinds, ..digger });
        inventory::doubt(world, player);
    }
}

/// An item as a tool with its enchantments, if it is a pickaxe, shovel, axe or hoe.
pub fn as_tool(item: &Item) -> Option<Tool> {
    let Item::Thing(thing) = item else { return None };
    let mut tool = Tool::of(&thing.material)?;
    let data = items::data(item).unwrap_or_default();
    let Some(Value::List(List::Compound(enchantments))) = data.get("Enchantments") else { return Some(tool) };
    let level = |wanted: &str| {
        let is_wanted =
            |id: &Value| matches!(id, Value::String(id) if id.trim_start_matches("minecraft:") == wanted);
        let level = match enchantments.iter().find(|it| it.get("id").is_some_and(is_wanted))?.get("lvl")? {
            Value::Byte(level) => i32::from(*level),
            Value::Short(level) => i32::from(*level),
            Value::Int(level) => *level,
            _ => 0,
        };
        Some(level.clamp(0, u8::MAX.into()) as u8)
    };
    let [efficiency, fortune, silk_touch] =
        ["efficiency", "fortune", "silk_touch"].map(|id| level(id).unwrap_or(0));
    (tool.efficiency, tool.fortune, tool.silk_touch) = (efficiency, fortune, silk_touch > 0);
    Some(tool)
}

pub(super) fn mark_tools(player: Player<'_>, drawing: &mut Drawing<'_>) {
    let Some(digger) = player.world().get::<Digger>(player.entity()).filter(|it| !it.kinds.is_empty()) else {
        return;
    };
    if drawing.real().is_some_and(|stack| as_tool(&stack.item).is_some())
        && let Some(tool) = drawing.item()
    {
        tool.allow_digging(digger.kinds.iter().map(|kind| kind.to_str()));
    }
}

/// Whether a player may dig a block, and it is still there after their first touch.
pub(super) fn takes_time(world: &World, player: Entity, block: BlockPos) -> bool {
    world.get::<Digger>(player).is_some_and(|digger| digger.kinds.contains(&at(world, block).to_kind()))
}

pub(super) fn start(world: &mut World, player: Entity, block: BlockPos, arrived: Instant) {
    let (kind, since) = (at(world, block).to_kind(), Moment(now(world), arrived));
    let Some(mut digger) = world.get_mut::<Digger>(player) else { return };
    let earlier = digger.target.replace(Target { block, kind, since });
    // For a block that breaks at a touch, the client sends nothing more, and keeps its earlier target.
    if Hardness::of(kind.to_str()).is_some_and(|it| it.ticks(held_tool(world, player).as_ref()) == 1) {
        finish(world, player, block, arrived);
        if let (Some(earlier), Some(mut digger)) = (earlier, world.get_mut::<Digger>(player)) {
            digger.target = Some(Target { since, ..earlier });
        }
    }
}

pub(super) fn abort(world: &mut World, player: Entity, arrived: Instant) {
    let moment = Moment(now(world), arrived);
    if let Some(target) =
        world.get_mut::<Digger>(player).and_then(|digger| digger.into_inner().target.as_mut())
    {
        target.since = moment;
    }
}

/// A block cannot be dug before it is there.
pub(super) fn notice_regrowth(
    (server, terrain): (Res<Server>, Res<Terrain>),
    layers: Query<&ChunkLayer>,
    mut diggers: Query<&mut Digger>,
) {
    let Ok(layer) = layers.get(terrain.layer) else { return };
    for target in diggers.iter_mut().filter_map(|digger| digger.into_inner().target.as_mut()) {
        let kind = layer.block(target.block).map_or(BlockKind::Air, |block| block.state.to_kind());
        if kind != target.kind {
            (target.kind, target.since) = (kind, Moment(server.current_tick(), Instant::now()));
        }
    }
}

pub(super) fn finish(world: &mut World, player: Entity, block: BlockPos, arrived: Instant) {
    if !sight::can_reach(world, player, block) {
        return;
    }
    let (state, tool) = (at(world, block), held_tool(world, player));
    let (kind, moment) = (state.to_kind(), Moment(now(world), arrived));
    let has_open_side = SIDES.iter().any(|&side| !at(world, block.get_in_direction(side)).is_opaque());
    let may_dig =
        matches!(world.get(player), Some(GameMode::Adventure | GameMode::Survival)) && has_open_side;
    let ticks = Hardness::of(kind.to_str()).filter(|_| may_dig).map(|it| it.ticks(tool.as_ref()));
    if let Some((mut digger, ticks)) = world.get_mut::<Digger>(player).zip(ticks)
        && digger.has_dug(block, kind, ticks, moment)
    {
        raise(world, &BlockDug { player, block, kind, tool });
        if at(world, block) != state {
            // The digger's own client has played it already.
            crowd::show_deed(world, player, BreakBlock(block, state));
        }
    }
    resend(world, player, block);
}

impl Digger {
    fn has_dug(&mut self, block: BlockPos, kind: BlockKind, ticks: u32, now: Moment) -> bool {
        let Some(target) = self.target.as_mut().filter(|target| target.block == block) else { return false };
        let started = std::mem::replace(&mut target.since, now);
        if target.kind != kind || !self.kinds.contains(&kind) {
            return false;
        }
        let left_over = self.ahead.map_or(0.0, |(then, ahead)| (ahead - started.ticks_since(then)).max(0.0));
        let ahead = left_over + f64::from(ticks) - now.ticks_since(started);
        if ahead <= GRACE_TICKS {
            self.ahead = Some((now, ahead));
        }
        ahead <= GRACE_TICKS
    }
}

fn held_tool(world: &World, player: Entity) -> Option<Tool> {
    as_tool(&inventory::of(world, player)?.held()?.item)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// Whether each dig counts. Each is its start and its end, in ticks and in milliseconds.
    fn judge(ticks: u32, digs: &[[(i64, u64); 2]]) -> Vec<bool> {
        let (epoch, block, kind) = (Instant::now(), BlockPos::default(), BlockKind::Stone);
        let moment = |(tick, millis)| Moment(tick, epoch + Duration::from_millis(millis));
        let mut digger = Digger { kinds: vec![kind], ..Digger::default() };
        let mut dig = |[start, end]: [(i64, u64); 2]| {
            digger.target = Some(Target { block, kind, since: moment(start) });
            digger.has_dug(block, kind, ticks, moment(end))
        };
        digs.iter().map(|&times| dig(times)).collect()
    }

    #[test]
    fn the_grace_is_spent_once_and_comes_back_with_a_pause() {
        let digs = [(0, 4), (4, 8), (8, 12), (12, 16), (24, 28)].map(|(start, end)| [(start, 0), (end, 0)]);
        assert_eq!(judge(8, &digs), [true, false, true, false, true]);
        assert_eq!(judge(1, &[[(0, 0); 2]; 6]), [true, true, true, true, false, false]);
    }

    #[test]
    fn a_server_that_lags_refuses_no_honest_dig() {
        assert_eq!(judge(15, &[[(0, 0), (1, 750)], [(1, 1000), (1, 1100)]]), [true, false]);
    }
}
