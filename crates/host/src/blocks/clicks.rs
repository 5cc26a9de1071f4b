//! Turns the several packets of one click into one [`BlockClick`].

use std::time::Instant;

use valence::prelude::*;
use valence::protocol::packets::play::player_action_c2s::PlayerAction;
use valence::protocol::packets::play::{PlayerActionC2s, PlayerInteractBlockC2s};

use super::{Change, change, digging, looked_at, resend, sight};
use crate::app::{now, raise};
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

/// The two ways to click a block.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MouseButton {
    /// Attack.
    Left,
    /// Use, with the main hand.
    Right,
}

#[derive(Component, Default)]
pub(crate) struct Hands {
    last_click: Option<(BlockPos, MouseButton, i64)>,
    /// Until this tick, a swing belongs to something else that the player did.
    swing_explained_until: i64,
}

pub(crate) fn used(world: &mut World, player: Entity, packet: &PlayerInteractBlockC2s) {
    // The client tries the off hand after the main one, for the same click.
    if packet.hand == Hand::Main {
        click(world, player, packet.position, MouseButton::Right);
    }
}

pub(crate) fn dug(world: &mut World, player: Entity, packet: &PlayerActionC2s, arrived: Instant) {
    match packet.action {
        PlayerAction::StartDestroyBlock => {}
        PlayerAction::AbortDestroyBlock => return digging::abort(world, player, arrived),
        PlayerAction::StopDestroyBlock => return digging::finish(world, player, packet.position, arrived),
        _ => return,
    }
    let creative = world.get::<GameMode>(player) == Some(&GameMode::Creative);
    if creative && !prompts::wants_block(world, player) && sight::can_reach(world, player, packet.position) {
        change(world, Change::Break(packet.position));
    }
    click(world, player, packet.position, MouseButton::Left);
    digging::start(world, player, packet.position, arrived);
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
