//! Which blocks a click with an item sets, and where. It follows the game, whose client has already shown its guess.

use keyfall_host::blocks::{self, AnyBlock, CreativePlace};
use valence::entity::Pose;
use valence::entity::entity::Pose as PoseComponent;
use valence::math::Aabb;
use valence::prelude::*;

use super::facing::{self, Aim};
use super::record::Step;

/// The block that an item places.
pub(super) fn block_of(material: &str) -> Option<AnyBlock> {
    let Some(item) = ItemKind::from_str(material) else { return AnyBlock::parse(material) };
    // A few have another name than their block, such as redstone. A torch has two blocks, and is named after one.
    let block = BlockKind::from_item_kind(item)?;
    AnyBlock::parse(material).or_else(|| AnyBlock::parse(block.to_str()))
}

/// `None` if there is no room.
pub(super) fn plan(world: &World, click: &CreativePlace, block: AnyBlock) -> Option<Step> {
    let step = doubled_slab(world, click, &block).or_else(|| into_free_space(world, click, block))?;
    (!step.iter().any(|(position, block)| hits_body(world, click.player, *position, block))).then_some(step)
}

fn doubled_slab(world: &World, click: &CreativePlace, slab: &AnyBlock) -> Option<Step> {
    let is_high = click.face == Direction::Up || click.face != Direction::Down && click.point.y > 0.5;
    let clicked = (click.against, if is_high { &["bottom"][..] } else { &["top"] });
    let beside = (click.against.get_in_direction(click.face), &["bottom", "top"][..]);
    [clicked, beside].into_iter().filter(|_| slab.name().ends_with("_slab")).find_map(|(position, halves)| {
        let there = AnyBlock::at(world, position);
        let is_half = there.name() == slab.name() && halves.contains(&there.get("type")?);
        is_half.then(|| vec![(position, there.with("type", "double").with("waterlogged", "false"))])
    })
}

fn into_free_space(world: &World, click: &CreativePlace, block: AnyBlock) -> Option<Step> {
    let is_free = |position| {
        let there = AnyBlock::at(world, position);
        (there.state().is_air() || there.state().is_replaceable()) && there.name() != block.name()
    };
    // Grass and the like give way, and then the block stands where they stood.
    let (position, face) = if is_free(click.against) {
        (click.against, Direction::Up)
    } else {
        (click.against.get_in_direction(click.face), click.face)
    };
    let aim = Aim { face, height: click.point.y, look: *world.get::<Look>(click.player)? };
    let mut placed = facing::turn(block.clone(), aim);
    if placed.get("waterlogged").is_some() {
        let is_in_water = blocks::at(world, position) == BlockState::WATER;
        placed = placed.with("waterlogged", if is_in_water { "true" } else { "false" });
    }
    if placed.get("hinge").is_some() {
        // The second door of a pair opens the other way.
        let left = AnyBlock::at(world, position.get_in_direction(facing::left_of(aim.ahead())));
        placed = placed.with("hinge", if left.get("hinge") == Some("left") { "right" } else { "left" });
    }
    let other_half = other_half(position, &placed);
    let step: Step = [(position, placed)].into_iter().chain(other_half).collect();
    step.iter().all(|(position, _)| is_free(*position)).then_some(step)
}

/// The rest of a door, a bed or a tall plant.
pub(super) fn other_half(position: BlockPos, block: &AnyBlock) -> Option<(BlockPos, AnyBlock)> {
    let (direction, property, value) = match (block.get("half"), block.get("part")) {
        (Some("lower"), _) => (Direction::Up, "half", "upper"),
        (Some("upper"), _) => (Direction::Down, "half", "lower"),
        (_, Some("foot")) => (facing::of(block)?, "part", "head"),
        (_, Some("head")) => (facing::opposite(facing::of(block)?), "part", "foot"),
        _ => return None,
    };
    Some((position.get_in_direction(direction), block.clone().with(property, value)))
}

/// A client reports a click that would wall its player in, although it places nothing.
fn hits_body(world: &World, player: Entity, BlockPos { x, y, z }: BlockPos, block: &AnyBlock) -> bool {
    /// A player who leans on a block is not in it.
    const SLACK: f64 = 1e-4;
    let Some(feet) = world.get::<Position>(player) else { return false };
    let is_sneaking = world.get::<PoseComponent>(player).is_some_and(|pose| pose.0 == Pose::Sneaking);
    let feet = feet.0 - DVec3::new(x.into(), y.into(), z.into());
    let low = feet - DVec3::new(0.3, 0.0, 0.3) + SLACK;
    let high = feet + DVec3::new(0.3, if is_sneaking { 1.5 } else { 1.8 }, 0.3) - SLACK;
    block
        .state()
        .collision_shapes()
        .any(|shape: Aabb| shape.min().cmplt(high).all() && shape.max().cmpgt(low).all())
}
