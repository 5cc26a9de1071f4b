//! The trim menu and its actions: first what to trim, then a pattern, then a material.

mod screen;

use std::sync::Arc;

use keyfall_config::Values;
use keyfall_host::players::Player;
use keyfall_host::{HostApp, chat, menus};
use valence::prelude::*;

use self::screen::TrimMenu;
use crate::catalogue::{self, Trims};
use crate::settings::{Mode, Settings};
use crate::trim::{Target, Trim, fold};
use crate::{PLAYER_NODE, wearing};

/// An action, given its first argument or nothing.
type Action = fn(&mut World, Entity, &str) -> bool;

const ACTIONS: [(&str, Action); 7] = [
    ("open", |world, player, _| open(world, player)),
    ("focus", focus),
    ("patterns", patterns),
    ("tab", patterns),
    ("pattern", pattern),
    ("wear", wear),
    ("clear", clear),
];

pub(crate) struct MenuPlugin;

impl Plugin for MenuPlugin {
    fn build(&self, app: &mut App) {
        for (name, run) in ACTIONS {
            app.add_action(&format!("armortrim:{name}"), move |world, player, arguments| {
                run(world, player, arguments.first().map_or("", String::as_str))
            });
        }
    }
}

/// Opens the menu on its patterns, or tells the player why not. Returns whether it opened.
pub(crate) fn open(world: &mut World, player: Entity) -> bool {
    show(world, player, Target::Set, None)
}

fn show(world: &mut World, player: Entity, target: Target, pattern: Option<String>) -> bool {
    let (of, Some(viewer)) = (catalogue::live(world), Player::get(world, player)) else { return false };
    let settings = world.resource::<Settings>();
    let refusal = match settings.mode {
        _ if !viewer.has_permission(PLAYER_NODE) => "feature-locked",
        Mode::Item => "menu-disabled",
        Mode::Menu | Mode::Both => {
            menus::open(world, player, Arc::new(TrimMenu { menu: settings.menu.clone(), target, pattern }));
            return true;
        }
    };
    chat::tell(world, player, &of.phrase(refusal, Values::new()));
    false
}

/// The target that the player's menu is on. An action from any other menu is for the whole set.
fn focused(world: &World, player: Entity) -> Target {
    menus::showing::<TrimMenu>(world, player).map(|menu| menu.target).unwrap_or_default()
}

fn focus(world: &mut World, player: Entity, target: &str) -> bool {
    let pattern = menus::showing::<TrimMenu>(world, player).and_then(|menu| menu.pattern.clone());
    Target::parse(target).is_some_and(|target| show(world, player, target, pattern))
}

fn patterns(world: &mut World, player: Entity, _: &str) -> bool {
    show(world, player, focused(world, player), None)
}

fn pattern(world: &mut World, player: Entity, id: &str) -> bool {
    let (id, of) = (fold(id), catalogue::live(world));
    of.catalogue::<Trims>().and_then(|trims| trims.pattern(&id)).is_some()
        && show(world, player, focused(world, player), Some(id))
}

/// Takes the trim off instead, if every piece of the target has it.
fn wear(world: &mut World, player: Entity, trim: &str) -> bool {
    let (of, Some(wearer)) = (catalogue::live(world), Player::get(world, player)) else { return false };
    let Some(trim) = Trim::parse(trim) else { return false };
    let target = focused(world, player);
    let has_it = target.pieces().all(|piece| wearing::worn(wearer, &of, piece).as_ref() == Some(&trim));
    change(world, player, target, Some(trim).filter(|_| !has_it))
}

fn clear(world: &mut World, player: Entity, target: &str) -> bool {
    let target = if target.is_empty() { Some(focused(world, player)) } else { Target::parse(target) };
    let (Some(target), Some(wearer)) = (target, Player::get(world, player)) else { return false };
    target.pieces().any(|piece| wearing::chosen(wearer.account(), piece).is_some())
        && change(world, player, target, None)
}

fn change(world: &mut World, player: Entity, target: Target, trim: Option<Trim>) -> bool {
    let choices = target.pieces().map(|piece| (piece, trim.clone())).collect();
    wearing::choose(world, player, choices, move |world| wearing::celebrate(world, player, trim.as_ref()))
}
