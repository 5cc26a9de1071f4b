//! Fences, panes, walls and stairs take their shape from their neighbours.

use keyfall_host::blocks::AnyBlock;
use valence::prelude::*;

use super::facing::{self, SIDES, left_of, name, opposite};
use super::record::Step;

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Fence,
    Pane,
    Wall,
}

/// Fits the blocks of a step to their neighbours, and adds the neighbours that change with them.
pub(super) fn join(world: &World, step: Step) -> Step {
    let planned = |position| step.iter().find(|(at, _)| *at == position).map(|(_, block)| block.clone());
    let at = |position| planned(position).unwrap_or_else(|| AnyBlock::at(world, position));
    let fit = |position: BlockPos, sides: &[Direction]| {
        fitted(at(position), sides, &|side| at(position.get_in_direction(side)))
    };
    let mut joined = Step::new();
    for &(position, _) in &step {
        joined.push((position, fit(position, &SIDES)));
        for side in SIDES {
            // A neighbour's other sides stay as its builder left them.
            let neighbour = position.get_in_direction(side);
            let block = fit(neighbour, &[opposite(side)]);
            if planned(neighbour).is_none() && block != at(neighbour) {
                joined.push((neighbour, block));
            }
        }
    }
    joined
}

fn fitted(mut block: AnyBlock, sides: &[Direction], beside: &dyn Fn(Direction) -> AnyBlock) -> AnyBlock {
    if let Some((facing, _)) = stairs(&block) {
        if !sides.iter().any(|side| [facing, opposite(facing)].contains(side)) {
            return block;
        }
        let shape = corner(&block, facing, beside);
        return block.with("shape", shape);
    }
    let Some(joint) = joint(&block) else { return block };
    let (joined, apart) = if joint == Joint::Wall { ("low", "none") } else { ("true", "false") };
    let before = block.clone();
    for &side in sides {
        let wanted = connects(joint, &beside(side), side);
        if wanted == (block.get(name(side)) == Some(apart)) {
            block = block.with(name(side), if wanted { joined } else { apart });
        }
    }
    if joint == Joint::Wall && block != before {
        let [south, west, north, east] = SIDES.map(|side| block.get(name(side)) != Some(apart));
        let is_straight = south == north && west == east && (south || west);
        block = block.with("up", if is_straight { "false" } else { "true" });
    }
    block
}

fn joint(block: &AnyBlock) -> Option<Joint> {
    match block.name().rsplit('_').next()? {
        "fence" => Some(Joint::Fence),
        "pane" | "bars" => Some(Joint::Pane),
        "wall" => Some(Joint::Wall),
        _ => None,
    }
}

fn connects(own: Joint, other: &AnyBlock, side: Direction) -> bool {
    if let Some(theirs) = joint(other) {
        return (own == Joint::Fence) == (theirs == Joint::Fence);
    }
    if other.name().ends_with("_gate") {
        return own != Joint::Pane
            && facing::of(other).is_some_and(|gate| gate != side && gate != opposite(side));
    }
    let is_cube = other.state().collision_shapes().any(|shape| shape.max() - shape.min() == DVec3::ONE);
    let is_shunned =
        ["leaves", "barrier", "pumpkin", "melon", "shulker_box"].iter().any(|it| other.name().ends_with(it));
    is_cube && !is_shunned || stairs(other).is_some_and(|(facing, _)| facing == opposite(side))
}

/// Their facing and their half.
fn stairs(block: &AnyBlock) -> Option<(Direction, &str)> {
    facing::of(block).zip(block.get("half")).filter(|_| block.name().ends_with("_stairs"))
}

/// Stairs turn a corner where others stand across them, at their high side or at their low one.
fn corner(block: &AnyBlock, facing: Direction, beside: &dyn Fn(Direction) -> AnyBlock) -> &'static str {
    let across = |side| {
        let other = beside(side);
        let (theirs, half) = stairs(&other)?;
        (Some(half) == block.get("half") && theirs != facing && theirs != opposite(facing)).then_some(theirs)
    };
    let ends_row = |side| stairs(&beside(side)) != stairs(block);
    if let Some(theirs) = across(facing).filter(|theirs| ends_row(opposite(*theirs))) {
        return if theirs == left_of(facing) { "outer_left" } else { "outer_right" };
    }
    if let Some(theirs) = across(opposite(facing)).filter(|theirs| ends_row(*theirs)) {
        return if theirs == left_of(facing) { "inner_left" } else { "inner_right" };
    }
    "straight"
}
