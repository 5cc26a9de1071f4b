//! Reads the ways out of a cutscene from a player's packets.

use valence::event_loop::PacketEvent;
use valence::prelude::*;
use valence::protocol::Packet;
use valence::protocol::packets::play::client_command_c2s::ClientCommand;
use valence::protocol::packets::play::player_action_c2s::PlayerAction;
use valence::protocol::packets::play::*;

use super::{Cause, Watching, interrupt};
use crate::app::now;
use crate::inventory;

/// The click or key that started a cutscene may be down for this long without ending it.
const GRACE_TICKS: i64 = 6;
/// A held button repeats every four ticks. It is one click until it has rested this long.
const REPEAT_TICKS: i64 = 6;

const CLICKS: [i32; 4] =
    [HandSwingC2s::ID, PlayerInteractBlockC2s::ID, PlayerInteractEntityC2s::ID, PlayerInteractItemC2s::ID];

/// The tick of the last click that was swallowed. Its repeats must not spend a key on the crate that the
/// player turns out to be facing.
#[derive(Component)]
struct Swallowed(i64);

/// Ends a cutscene if the packet asks for that. Returns whether nothing else may act on it.
pub(crate) fn intercept(world: &mut World, player: Entity, packet: &PacketEvent) -> bool {
    let now = now(world);
    let since = world.get::<Watching>(player).map(|watching| watching.since);
    if since.is_none() && world.get::<Swallowed>(player).is_none_or(|last| now - last.0 >= REPEAT_TICKS) {
        return false;
    }
    let clicked = is_click(packet);
    if clicked {
        world.entity_mut(player).insert(Swallowed(now));
        // The client may have placed or put on what it holds.
        inventory::doubt(world, player);
    }
    let cause = if clicked { Some(Cause::Click) } else { key(world, player, packet) };
    if let Some(cause) = cause.filter(|_| since.is_some_and(|since| now - since >= GRACE_TICKS)) {
        interrupt(world, player, cause);
    }
    clicked
}

fn is_click(packet: &PacketEvent) -> bool {
    CLICKS.contains(&packet.id)
        || packet.decode::<PlayerActionC2s>().is_some_and(|it| it.action == PlayerAction::StartDestroyBlock)
}

fn key(world: &mut World, player: Entity, packet: &PacketEvent) -> Option<Cause> {
    if let Some(ClientCommandC2s { action, .. }) = packet.decode() {
        return match action {
            ClientCommand::StartSneaking => Some(Cause::Sneak),
            ClientCommand::StartSprinting => Some(Cause::Move),
            _ => None,
        };
    }
    let (_, seat) = world.get_mut::<Watching>(player)?.into_inner().outside.as_mut()?;
    match packet.decode() {
        Some(keys) => seat.pressed(&keys),
        None => seat.moved(&packet.decode()?),
    }
}
