//! Hands each packet to the module that answers it, in the order the player sent them.

use valence::ecs::event::ManualEventReader;
use valence::event_loop::PacketEvent;
use valence::prelude::*;
use valence::protocol::Packet;
use valence::protocol::packets::play::*;

use crate::packets::ClickC2s;
use crate::{blocks, chat, commands, menus};

pub(crate) struct RouterPlugin;

impl Plugin for RouterPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(EventLoopUpdate, route_packets);
    }
}

fn route_packets(world: &mut World, mut reader: Local<ManualEventReader<PacketEvent>>) {
    let packets: Vec<PacketEvent> = reader.iter(world.resource()).cloned().collect();
    for packet in packets {
        if world.get::<Client>(packet.client).is_some() {
            route(world, packet.client, &packet);
        }
    }
}

fn route(world: &mut World, player: Entity, packet: &PacketEvent) {
    if let Some(ChatMessageC2s { message, .. }) = packet.decode() {
        chat::said(world, player, message);
    } else if let Some(CommandExecutionC2s { command, .. }) = packet.decode() {
        commands::typed(world, player, command);
    } else if let Some(request) = packet.decode() {
        commands::suggest(world, player, &request);
    } else if let Some(click) = packet.decode::<ClickC2s>() {
        blocks::expect_swing(world, player);
        menus::clicked(world, player, &click);
    } else if let Some(CloseHandledScreenC2s { .. }) = packet.decode() {
        menus::closed_by_player(world, player);
    } else if let Some(interaction) = packet.decode() {
        blocks::used(world, player, &interaction);
    } else if let Some(action) = packet.decode() {
        blocks::dug(world, player, &action);
    } else if let Some(HandSwingC2s { hand: Hand::Main }) = packet.decode() {
        blocks::swung(world, player);
    } else if [PlayerInteractEntityC2s::ID, PlayerInteractItemC2s::ID].contains(&packet.id) {
        blocks::expect_swing(world, player);
    }
}
