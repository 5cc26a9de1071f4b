//! Hands each packet to the module that answers it, in the order the player sent them.

use valence::ecs::event::ManualEventReader;
use valence::event_loop::PacketEvent;
use valence::prelude::*;
use valence::protocol::Packet;
use valence::protocol::packets::play::client_command_c2s::ClientCommand;
use valence::protocol::packets::play::*;

use crate::packets::{ClickC2s, CreativeSetC2s};
use crate::prompts::{self, Answer};
use crate::{blocks, chat, commands, cutscene, inventory, menus, players, scene};

/// What a player does with their hands. These keep their order behind a request that carries the inventory.
const BY_HAND: [i32; 9] = [
    ClickC2s::ID,
    CloseHandledScreenC2s::ID,
    CreativeSetC2s::ID,
    HandSwingC2s::ID,
    PlayerActionC2s::ID,
    PlayerInteractBlockC2s::ID,
    PlayerInteractEntityC2s::ID,
    PlayerInteractItemC2s::ID,
    UpdateSelectedSlotC2s::ID,
];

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
            route(world, packet.client, packet);
        }
    }
}

fn route(world: &mut World, player: Entity, packet: PacketEvent) {
    if cutscene::intercept(world, player, &packet) {
        return;
    }
    if let Some(ChatMessageC2s { message, .. }) = packet.decode() {
        let line = chat::visible(message);
        if !prompts::answer(world, player, Answer::Line(&line)) {
            chat::said(world, player, &line);
        }
    } else if let Some(CommandExecutionC2s { command, .. }) = packet.decode() {
        commands::typed(world, player, &chat::visible(command));
    } else if let Some(request) = packet.decode() {
        commands::suggest(world, player, &request);
    } else if let Some(ClientCommandC2s { action: ClientCommand::StartFlyingWithElytra, .. }) =
        packet.decode()
    {
        players::start_gliding(world, player);
    } else if BY_HAND.contains(&packet.id) {
        inventory::when_settled(world, player, move |world| route_by_hand(world, player, &packet));
    }
}

fn route_by_hand(world: &mut World, player: Entity, packet: &PacketEvent) {
    if let Some(HandSwingC2s { hand }) = packet.decode() {
        return if hand == Hand::Main {
            blocks::swung(world, player)
        };
    }
    if let Some(UpdateSelectedSlotC2s { slot }) = packet.decode() {
        return inventory::select(world, player, slot);
    }
    if let Some(CloseHandledScreenC2s { .. }) = packet.decode() {
        menus::closed_by_player(world, player);
        return inventory::closed(world, player);
    }

    blocks::expect_swing(world, player);
    if let Some(click) = packet.decode::<ClickC2s>() {
        if click.window == 0 && !menus::is_open(world, player) {
            inventory::clicked(world, player, &click);
        } else {
            menus::clicked(world, player, &click);
        }
    } else if let Some(interaction) = packet.decode() {
        // The client may have placed what it holds.
        inventory::doubt(world, player);
        blocks::used(world, player, &interaction);
    } else if let Some(interaction) = packet.decode() {
        scene::interacted(world, player, &interaction);
        players::interacted(world, player, &interaction);
    } else if let Some(action) = packet.decode() {
        blocks::dug(world, player, &action, packet.timestamp);
        inventory::acted(world, player, &action);
    } else if let Some(PlayerInteractItemC2s { hand, .. }) = packet.decode() {
        inventory::used_item(world, player, hand);
    } else if let Some(action) = packet.decode() {
        inventory::creative_set(world, player, &action);
    }
}
