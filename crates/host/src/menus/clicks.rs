//! From a click to the steps of the button under it.

use keyfall_config::Step;
use keyfall_wire::Click;
use keyfall_wire::messages::CloseMenu;
use valence::prelude::*;

use super::{Handlers, OpenMenu, close, go_back, play, refresh};
use crate::clock::now;
use crate::commands::{self, Sender};
use crate::players::Player;
use crate::{inventory, outgoing};

/// Steps may open menus whose own steps open menus. Past this depth it can only be a loop.
const NESTING_MAX: u8 = 4;

#[derive(Resource, Default)]
pub(super) struct Nesting(u8);

/// How a button's steps ended, which decides its sound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Done,
    /// An action said no, as a crate does to a player without keys.
    Denied,
    /// An action does not exist, or a command was refused.
    Failed,
}

pub(crate) fn clicked(world: &mut World, player: Entity, click: Click) {
    let now = now(world);
    let Some(mut menu) = world.get_mut::<OpenMenu>(player) else {
        if click.is_in_menu() {
            // The client closed one menu just as we opened the next, and is left with a dead window.
            outgoing::send(world, player, &CloseMenu);
        }
        return inventory::doubt(world, player);
    };
    menu.doubted = true;
    let Some((click, slot)) = click.on_button().filter(|_| click.is_in_menu()) else { return };
    if menu.shown.is_none() || now < menu.clickable_at {
        return;
    }

    let visit = menu.visit.clone();
    let Some((_, layout)) = Player::get(world, player).map(|player| visit.layout(player)) else { return };
    let Some(cell) = layout.cell(slot) else { return };
    let (file, steps) = (visit.screen.menu(), cell.button.steps(click, &cell.values));
    if steps.is_empty() {
        return;
    }
    if let Some(mut menu) = world.get_mut::<OpenMenu>(player) {
        menu.clickable_at = now + i64::from(file.click_cooldown_ticks());
        if let Some(delay) = file.refresh_after_click() {
            menu.redraw_by(now + i64::from(delay));
        }
    }
    let sound = match run(world, player, &steps) {
        Ending::Done => cell.button.sound().or(file.sounds().click.as_ref()),
        Ending::Denied => file.sounds().denied.as_ref(),
        Ending::Failed => file.sounds().failed.as_ref(),
    };
    play(world, player, sound);
}

/// Runs steps up to the first action that is not done. A command that fails does not stop the next.
pub(super) fn run(world: &mut World, player: Entity, steps: &[Step]) -> Ending {
    if world.resource::<Nesting>().0 >= NESTING_MAX {
        tracing::warn!("Menus open one another in a loop; look at their open-actions and close-actions");
        return Ending::Failed;
    }
    world.resource_mut::<Nesting>().0 += 1;
    let mut ending = Ending::Done;
    for step in steps {
        let taken = take_step(world, player, step);
        if taken != Ending::Done {
            ending = taken;
            if !matches!(step, Step::Command { .. }) {
                break;
            }
        }
    }
    world.resource_mut::<Nesting>().0 -= 1;
    ending
}

fn take_step(world: &mut World, player: Entity, step: &Step) -> Ending {
    let done_or = |is_done, otherwise| if is_done { Ending::Done } else { otherwise };
    match step {
        Step::NextPage(section) => {
            return done_or(turn_page(world, player, section.as_deref(), true), Ending::Denied);
        }
        Step::PreviousPage(section) => {
            return done_or(turn_page(world, player, section.as_deref(), false), Ending::Denied);
        }
        Step::Back => go_back(world, player),
        Step::Close => close(world, player),
        Step::Refresh => refresh(world, player),
        Step::Action { id, args } => {
            // Loading the menu has warned about an action that nobody offers.
            let Some(action) = world.resource::<Handlers>().0.get(id).cloned() else { return Ending::Failed };
            return done_or(action(world, player, args), Ending::Denied);
        }
        Step::Command { console, words } => {
            let sender = if *console { Sender::server() } else { player.into() };
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            return done_or(commands::run(world, &sender, &words), Ending::Failed);
        }
    }
    Ending::Done
}

fn turn_page(world: &mut World, player: Entity, section: Option<&str>, forward: bool) -> bool {
    let (Some(menu), Some(viewer)) = (world.get::<OpenMenu>(player), Player::get(world, player)) else {
        return false;
    };
    let (_, layout) = menu.visit.layout(viewer);
    refresh(world, player);
    world
        .get_mut::<OpenMenu>(player)
        .is_some_and(|mut menu| layout.turn(&mut menu.visit.pages, section, forward))
}
