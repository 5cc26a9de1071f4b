//! Boxes that teleport whoever enters them, or run a menu's actions.

use std::sync::Arc;

use keyfall_config::{Actions, Effect, Node, Values};
use keyfall_host::clock::now;
use keyfall_host::files::Loader;
use keyfall_host::players::Player;
use keyfall_host::sessions::{self, Moved, Place};
use keyfall_host::{HostApp, chat, menus};
use valence::prelude::*;

use super::region::Region;
use super::{arrival, play, read_block, read_list};
use crate::config;

/// Someone who shuffles about on a portal's edge is answered only this often.
const REST_TICKS: i64 = 40;

pub(super) struct PortalsPlugin;

impl Plugin for PortalsPlugin {
    fn build(&self, app: &mut App) {
        app.add_config(load).add_hook(notice_entry);
    }
}

#[derive(Resource)]
struct Portals(Vec<(Region, Arc<Portal>)>);

struct Portal {
    permission: Option<String>,
    destination: Option<Destination>,
    actions: Actions,
    effect: Effect,
}

#[derive(Clone, Copy)]
enum Destination {
    Spawn,
    Place(Place),
}

/// The portals that have lately answered a player, by their place in the list, each with the tick at which it did.
#[derive(Component, Default)]
#[component(storage = "SparseSet")]
struct Resting(Vec<(usize, i64)>);

fn load(world: &World, loader: &Loader<'_>) -> Portals {
    let read = |part: &Node<'_>| read_list(world, part, |entry| read(loader, entry));
    Portals(config::part(loader, "portals", read).unwrap_or_default())
}

fn read(loader: &Loader<'_>, entry: &Node<'_>) -> Option<(Region, Arc<Portal>)> {
    let corners = ["from", "to"].map(|key| {
        let corner = entry.get(key);
        if !corner.exists() {
            corner
                .error(format!("a portal needs \"{key}\", the block at one of its corners, like 10, 65, -4"));
            return None;
        }
        read_block(&corner)
    });
    let teleport = entry.get("teleport");
    let portal = Portal {
        permission: config::permission(entry),
        destination: if teleport.exists() { read_destination(&teleport) } else { None },
        actions: loader.actions(entry),
        effect: Effect::read(entry),
    };
    if portal.actions.is_empty() && !teleport.exists() {
        entry.warn("this portal leads nowhere; give it teleport, actions or commands");
    }
    Some((Region::new([corners[0]?, corners[1]?]), Arc::new(portal)))
}

fn read_destination(node: &Node<'_>) -> Option<Destination> {
    if let [word] = node.items().as_slice()
        && word.string()?.trim().eq_ignore_ascii_case("spawn")
    {
        return Some(Destination::Spawn);
    }
    Place::read(node).map(Destination::Place)
}

fn notice_entry(world: &mut World, &Moved { player, from, to, .. }: &Moved) {
    let portals = world.resource::<Portals>().0.iter().enumerate();
    let entered =
        portals.filter_map(|(index, (region, portal))| Some((region.entry(from, to)?, index, portal)));
    let Some((_, index, portal)) = entered.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
    if world.get(player) != Some(&GameMode::Spectator) {
        enter(world, player, index, &portal.clone());
    }
}

fn enter(world: &mut World, player: Entity, index: usize, portal: &Portal) {
    let Some(visitor) = Player::get(world, player) else { return };
    let is_allowed = portal.permission.as_ref().is_none_or(|node| visitor.has_permission(node));
    let answers = take_turn(world, player, index);
    if !is_allowed {
        if answers {
            chat::tell(world, player, &config::phrase(world, "moving-portal-closed", Values::new()));
        }
        return;
    }
    // A teleport does not rest, or a player could fall through a portal that is there to catch them.
    match portal.destination {
        Some(Destination::Spawn) => {
            arrival::send(world, player, sessions::spawn(world), portal.effect.clone())
        }
        Some(Destination::Place(place)) => arrival::send(world, player, place, portal.effect.clone()),
        None => {}
    }
    if answers && menus::run(world, player, &portal.actions, None) && portal.destination.is_none() {
        play(world, player, &portal.effect);
    }
}

/// Whether a portal has rested since it last answered this player. If so, its next rest begins.
fn take_turn(world: &mut World, player: Entity, portal: usize) -> bool {
    let now = now(world);
    let mut player = world.entity_mut(player);
    let Resting(mut resting) = player.take().unwrap_or_default();
    resting.retain(|(_, since)| now - since < REST_TICKS);
    let has_rested = resting.iter().all(|(other, _)| *other != portal);
    if has_rested {
        resting.push((portal, now));
    }
    player.insert(Resting(resting));
    has_rested
}
