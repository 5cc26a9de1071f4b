//! Hands each thing that a player does to the module that answers it, in the order they did them.

use std::time::Instant;

use keyfall_wire::{EntityUse, Input};
use valence::ecs::event::ManualEventReader;
use valence::event_loop::PacketEvent;
use valence::prelude::*;

use crate::prompts::{self, Answer};
use crate::{blocks, chat, commands, cutscene, inventory, looks, menus, players, scene, sessions};

pub(crate) struct RouterPlugin;

impl Plugin for RouterPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(EventLoopUpdate, route_inputs);
    }
}

fn route_inputs(world: &mut World, mut reader: Local<ManualEventReader<PacketEvent>>) {
    let read =
        |packet: &PacketEvent| Some((packet.client, Input::read(packet.id, &packet.data)?, packet.timestamp));
    let inputs: Vec<_> = reader.iter(world.resource()).filter_map(read).collect();
    for (player, input, arrived) in inputs {
        if world.get::<Client>(player).is_some() && !cutscene::intercept(world, player, &input) {
            route(world, player, input, arrived);
        }
    }
}

fn route(world: &mut World, player: Entity, input: Input, arrived: Instant) {
    match input {
        Input::Chat(message) => {
            let line = chat::visible(&message);
            if !prompts::answer(world, player, Answer::Line(&line)) {
                chat::said(world, player, &line);
            }
        }
        Input::Command(line) => commands::typed(world, player, &chat::visible(&line)),
        Input::Complete(id, line) => commands::suggest(world, player, id, &line),
        Input::KeepAlive(id) => sessions::answered(world, player, id, arrived),
        Input::IsBedrock => players::mark_bedrock(world, player),
        Input::PlayersCounted(server, players) => sessions::counted(world, server, players),
        Input::Pack(answer) => looks::answered(world, player, answer),
        Input::StartGliding => sessions::start_gliding(world, player),
        Input::Fly(is_flying) => sessions::claim_flight(world, player, is_flying),
        // Only a cutscene asks for these.
        Input::StartSneaking
        | Input::StartSprinting
        | Input::StartMoving
        | Input::Steer { .. }
        | Input::MoveVehicle(_) => {}
        // What a player does with their hands keeps its order behind a request that carries the inventory.
        _ => {
            let is_for_tool = is_for_tool(world, player, &input);
            inventory::when_settled(world, player, move |world| {
                // Armor that this click puts on leaves its slot to a tool, which was not clicked.
                let is_for_tool = is_for_tool && inventory::holds_tool(world, player);
                route_by_hand(world, player, input, arrived);
                if is_for_tool && !menus::is_open(world, player) {
                    inventory::use_tool(world, player);
                }
            });
        }
    }
}

/// Whether this begins a right click at nothing that answers by itself. A client reports the block or the entity
/// first, and then the use of its item too, so the first packet decides.
fn is_for_tool(world: &mut World, player: Entity, input: &Input) -> bool {
    let is_player = |entity| world.resource::<EntityManager>().get_by_id(entity).is_some();
    let is_free = match *input {
        Input::UseItem(Hand::Main) => true,
        Input::UseBlock(Hand::Main, block, ..) => !world.resource::<blocks::Claims>().holds(block),
        Input::UseEntity(entity, EntityUse::Use | EntityUse::Echo) if !is_player(entity) => false,
        _ => return false,
    };
    inventory::begin_right_click(world, player) && is_free
}

fn route_by_hand(world: &mut World, player: Entity, input: Input, arrived: Instant) {
    if !matches!(input, Input::Swing(_) | Input::Select(_) | Input::CloseWindow) {
        blocks::expect_swing(world, player);
    }
    match input {
        Input::Swing(Hand::Main) => blocks::swung(world, player),
        Input::Select(slot) => inventory::select(world, player, slot),
        Input::CloseWindow => {
            menus::closed_by_player(world, player);
            inventory::closed(world, player);
        }
        Input::Click(click) if click.is_in_inventory() && !menus::is_open(world, player) => {
            inventory::clicked(world, player, click.on_slot());
        }
        Input::Click(click) => menus::clicked(world, player, click),
        Input::UseBlock(hand, block, face, point) => {
            // The client may have placed what it holds.
            inventory::doubt(world, player);
            blocks::used(world, player, hand, (block, face), point);
        }
        Input::UseEntity(entity, how) => {
            scene::interacted(world, player, entity, how);
            sessions::interacted(world, player, entity, how);
        }
        Input::Dig(stage, block, face) => blocks::dug(world, player, stage, (block, face), arrived),
        Input::Drop { whole_stack } => inventory::drop_held(world, player, whole_stack),
        Input::SwapHands => inventory::swap_hands(world, player),
        Input::Pick(block) => {
            if let Some(item) = blocks::picked(world, player, block) {
                inventory::pick(world, player, &item);
            }
        }
        Input::UseItem(hand) => inventory::used_item(world, player, hand),
        Input::CreativeSet(slot, item) => inventory::creative_set(world, player, slot, &item),
        _ => {}
    }
}
