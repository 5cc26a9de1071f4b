//! Turns the several packets of one click into one [`BlockClick`].

use std::time::Instant;

use keyfall_wire::Dig;
use valence::prelude::*;

use super::{chips, creative, digging, looked_at, resend, sight};
use crate::clock::now;
use crate::events::{Raised, raise};
use crate::menus;
use crate::prompts::{self, Answer};

/// A held button repeats its click. Within this many ticks it is still the same one.
const REPEAT_TICKS: i64 = 5;

/// Raised when a player clicks a block within their reach, once for each click.
///
/// No block does anything by itself: a barrel does not open, and a lever does not turn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BlockClick {
    /// Who clicked.
    pub player: Entity,
    /// The block they clicked.
    pub block: BlockPos,
    /// Which button they used.
    pub button: MouseButton,
}

impl Raised for BlockClick {}

/// The two ways to click a block.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MouseButton {
    /// Attack.
    Left,
    /// Use, with the main hand.
    Right,
}

#[derive(Component, Default)]
pub(super) struct Hands {
    last_click: Option<(BlockPos, MouseButton, i64)>,
    /// Until this tick, a swing belongs to something else that the player did.
    swing_explained_until: i64,
}

pub(crate) fn used(
    world: &mut World,
    player: Entity,
    hand: Hand,
    (block, face): (BlockPos, Direction),
    point: Vec3,
) {
    if creative::used(world, player, hand, (block, face), point) {
        return;
    }
    // The client tries the off hand after the main one, for the same click.
    if hand == Hand::Main {
        click(world, player, block, MouseButton::Right);
    }
}

pub(crate) fn dug(
    world: &mut World,
    player: Entity,
    stage: Dig,
    (block, face): (BlockPos, Direction),
    arrived: Instant,
) {
    chips::stop(world, player);
    match stage {
        Dig::Start => {}
        Dig::Abort => return digging::abort(world, player, arrived),
        Dig::Finish => return digging::finish(world, player, block, arrived),
    }
    creative::dug(world, player, block);
    click(world, player, block, MouseButton::Left);
    digging::start(world, player, block, arrived);
    if digging::takes_time(world, player, block) {
        chips::start(world, player, block, face);
    }
}

/// In adventure mode a left click is only a swing of the arm, and the server has to find the block.
pub(crate) fn swung(world: &mut World, player: Entity) {
    let explained = world.get::<Hands>(player).is_some_and(|hands| now(world) < hands.swing_explained_until);
    if explained || menus::is_open(world, player) {
        return;
    }
    if let Some(block) = looked_at(world, player) {
        click(world, player, block, MouseButton::Left);
    }
}

/// Using, dropping and attacking swing the arm too.
pub(crate) fn expect_swing(world: &mut World, player: Entity) {
    let until = now(world) + REPEAT_TICKS;
    if let Some(mut hands) = world.get_mut::<Hands>(player) {
        hands.swing_explained_until = until;
    }
}

fn click(world: &mut World, player: Entity, block: BlockPos, button: MouseButton) {
    if !sight::can_reach(world, player, block) {
        return;
    }
    // The client may already have opened the door or broken the block on its own screen.
    resend(world, player, block);

    let now = now(world);
    let Some(mut hands) = world.get_mut::<Hands>(player) else { return };
    if !hands
        .last_click
        .is_some_and(|last| (last.0, last.1) == (block, button) && now - last.2 < REPEAT_TICKS)
    {
        hands.last_click = Some((block, button, now));
        if button == MouseButton::Right || !prompts::answer(world, player, Answer::Block(block)) {
            raise(world, &BlockClick { player, block, button });
        }
    }
}
