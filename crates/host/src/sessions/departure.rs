//! The one way out, whether the player hung up, was kicked or the server stops.

use keyfall_config::Values;
use keyfall_net::Link;
use keyfall_wire::Fault;
use keyfall_wire::messages::Kick;
use valence::client::OldVisibleChunkLayer;
use valence::ecs::world::EntityMut;
use valence::prelude::*;

use crate::events::raise;
use crate::files::{Phrase, server_phrase};
use crate::outgoing;
use crate::players::{Account, Player, Quitting, Roster};

/// Marks a player whose [`Quitting`] hooks have begun, so that a hook cannot start them again.
#[derive(Component)]
struct Leaving;

/// Sends a player off with a reason on their screen.
pub fn disconnect(world: &mut World, player: Entity, reason: &Phrase) {
    leave(world, player, Some(reason));
}

pub(crate) fn disconnect_all(world: &mut World) {
    let reason = server_phrase(world, "kick-stopping", Values::new());
    for player in Player::entities(world) {
        disconnect(world, player, &reason);
    }
}

pub(super) fn kick_faulty(world: &mut World, links: &mut QueryState<(Entity, &Link), With<Client>>) {
    let faulty: Vec<_> =
        links.iter(world).filter_map(|(player, link)| Some((player, link.fault()?))).collect();
    for (player, fault) in faulty {
        let key = match fault {
            Fault::Flood => "kick-flood",
            Fault::Malformed => "kick-malformed",
            Fault::BadPosition => "kick-position",
            Fault::BadText => "kick-text",
        };
        disconnect(world, player, &server_phrase(world, key, Values::new()));
    }
}

/// Valence only takes `Client` away when a socket closes or times out.
pub(super) fn notice_hangups(
    world: &mut World,
    gone: &mut QueryState<Entity, (With<Account>, Without<Client>)>,
) {
    for player in gone.iter(world).collect::<Vec<_>>() {
        leave(world, player, None);
    }
}

fn leave(world: &mut World, player: Entity, reason: Option<&Phrase>) {
    let Some(leaving) = Player::get(world, player).filter(|_| world.get::<Leaving>(player).is_none()) else {
        return;
    };
    let (name, uuid) = (leaving.name().to_owned(), leaving.account().uuid);
    let reason = reason.map(|reason| reason.render_for(leaving));
    world.entity_mut(player).insert(Leaving);
    raise(world, &Quitting { player });

    match reason {
        Some(reason) => {
            tracing::info!("{name} was disconnected: {}", reason.plain());
            outgoing::send(world, player, &Kick(&reason));
        }
        None => tracing::info!("{name} left"),
    }
    world.resource_mut::<Roster>().remove(uuid, &name);
    let mut player = world.entity_mut(player);
    rewind_view(&mut player);
    player.remove::<(Client, Account)>().insert(Despawned);
}

/// Valence takes a leaver off the viewer count of the chunks around where they are now, but counted them
/// where they were at the last tick. A count that drops too far stops that chunk's block updates.
fn rewind_view(player: &mut EntityMut<'_>) {
    let old =
        (player.get::<OldPosition>(), player.get::<OldViewDistance>(), player.get::<OldVisibleChunkLayer>());
    if let (Some(position), Some(distance), Some(layer)) = old {
        let view =
            (Position(position.get()), ViewDistance::new(distance.get()), VisibleChunkLayer(layer.get()));
        player.insert(view);
    }
}
