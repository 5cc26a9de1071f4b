//! What other players see in a player's hands and armor slots.
//!
//! Valence does not know of equipment, so it has to be sent again whenever a viewer gets a player anew.

use std::collections::HashSet;
use std::sync::Arc;

use valence::entity::EntityId;
use valence::prelude::*;
use valence::protocol::encode::PacketWriter;
use valence::protocol::packets::play::EntityEquipmentUpdateS2c;
use valence::protocol::packets::play::entity_equipment_update_s2c::EquipmentEntry;
use valence::protocol::{VarInt, WritePacket};

use super::looks::{self, Preview};
use super::of;
use crate::cutscene::Hidden;
use crate::icon;

/// The inventory slots of the off hand, boots, leggings, chestplate and helmet, in the protocol's order.
const WORN: [usize; 5] = [45, 8, 7, 6, 5];

#[derive(Component, Default)]
pub(super) struct Outfit {
    /// The main hand, then [`WORN`].
    items: [Option<ItemStack>; 6],
    /// The packet that shows them, encoded once for all viewers.
    packet: Arc<[u8]>,
    changed: bool,
    /// Where the player stood at the last tick, and how far they saw.
    last_view: Option<ChunkView>,
}

pub(super) fn dress(world: &mut World, player: Entity) {
    let Some(inventory) = of(world, player) else { return };
    let slots = [inventory.held_slot(), WORN[0], WORN[1], WORN[2], WORN[3], WORN[4]];
    let items = slots.map(|slot| looks::seen_by_others(world, player, slot).map(|stack| stack.with_count(1)));
    let changed = world.get::<Outfit>(player).is_some_and(|outfit| outfit.changed || outfit.items != items);
    let Some(id) = world.get::<EntityId>(player).filter(|_| changed) else { return };

    let mut packet = Vec::new();
    let equipment = (0..).zip(items.clone()).map(|(slot, item)| EquipmentEntry { slot, item }).collect();
    PacketWriter::new(&mut packet, world.resource::<Server>().compression_threshold())
        .write_packet(&EntityEquipmentUpdateS2c { entity_id: VarInt(id.get()), equipment });
    if let Some(mut outfit) = world.get_mut::<Outfit>(player) {
        (outfit.items, outfit.packet, outfit.changed) = (items, packet.into(), true);
    }
}

/// Sends a player's outfit again although it is the same.
pub(crate) fn resend(world: &mut World, player: Entity) {
    if let Some(mut outfit) = world.get_mut::<Outfit>(player) {
        outfit.changed = true;
        dress(world, player);
    }
}

struct Wearer {
    player: Entity,
    id: i32,
    packet: Arc<[u8]>,
    changed: bool,
    chunk: ChunkPos,
    last_chunk: Option<ChunkPos>,
}

pub(super) fn show_equipment(
    mut players: Query<(Entity, View, &mut Outfit, &mut Client)>,
    previews: Query<&Preview>,
    ids: Query<&EntityId>,
    hidden: Query<(), With<Hidden>>,
) {
    if !players.iter().any(|(_, view, outfit, _)| outfit.changed || outfit.last_view != Some(view.get())) {
        return;
    }
    let previewed: HashSet<Entity> = previews.iter().map(|preview| preview.wearer).collect();
    let dressed = players.iter().filter(|(player, _, outfit, _)| {
        outfit.changed || outfit.items.iter().any(Option::is_some) || previewed.contains(player)
    });
    let (stirring, still): (Vec<Wearer>, Vec<Wearer>) = dressed
        .filter(|(player, ..)| !hidden.contains(*player))
        .map(|(player, view, outfit, _)| Wearer {
            player,
            id: ids.get(player).map_or(0, |id| id.get()),
            packet: outfit.packet.clone(),
            changed: outfit.changed,
            chunk: view.get().pos,
            last_chunk: outfit.last_view.map(|view| view.pos),
        })
        .partition(|wearer| wearer.changed || wearer.last_chunk != Some(wearer.chunk));

    for (viewer, view, mut outfit, mut client) in &mut players {
        let (view, last_view) = (view.get(), outfit.last_view);
        let viewer_moved = last_view != Some(view);
        for wearer in stirring.iter().chain(if viewer_moved { &still[..] } else { &[] }) {
            // Valence moves the wearer under the old view first, and may drop them there.
            let kept = last_view
                .zip(wearer.last_chunk)
                .is_some_and(|(last, was)| last.contains(was) && last.contains(wearer.chunk));
            if wearer.player != viewer && view.contains(wearer.chunk) && (wearer.changed || !kept) {
                client.write_packet_bytes(&wearer.packet);
                if let Some(preview) = previews.get(viewer).ok().filter(|it| it.wearer == wearer.player) {
                    client.write_packet(&previewed_armor(wearer.id, preview));
                }
            }
        }
        (outfit.changed, outfit.last_view) = (false, Some(view));
    }
}

fn previewed_armor(wearer: i32, preview: &Preview) -> EntityEquipmentUpdateS2c {
    let items = preview.armor.iter().rev().map(|picture| picture.as_ref().and_then(icon::stack));
    let equipment = (2..).zip(items).map(|(slot, item)| EquipmentEntry { slot, item }).collect();
    EntityEquipmentUpdateS2c { entity_id: VarInt(wearer), equipment }
}
