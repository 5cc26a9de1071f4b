//! From a click to the steps of the button under it.

use keyfall_config::{Click, Step};
use valence::prelude::*;
use valence::protocol::packets::play::CloseScreenS2c;
use valence::protocol::packets::play::click_slot_c2s::ClickMode;

use super::{Actions, OpenMenu, WINDOW, close, go_back, play, refresh};
use crate::app::now;
use crate::commands::{self, Sender};
use crate::inventory;
use crate::packets::{self, ClickC2s};
use crate::players::Player;

/// Steps may open menus whose own steps open menus. Past this depth it can only be a loop.
const NESTING_MAX: u8 = 4;
const OFF_HAND_BUTTON: i8 = 40;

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

pub(crate) fn clicked(world: &mut World, player: Entity, packet: &ClickC2s) {
    let now = now(world);
    let Some(mut menu) = world.get_mut::<OpenMenu>(player) else {
        if packet.window == WINDOW {
            // The client closed one menu just as we opened the next, and is left with a dead window.
            packets::send(world, player, &CloseScreenS2c { window_id: WINDOW });
        }
        return inventory::doubt(world, player);
    };
    menu.doubted = true;
    let (Some(click), Ok(slot)) = (kind(packet), usize::try_from(packet.slot)) else { return };
    if packet.window != WINDOW || menu.shown.is_none() || now < menu.clickable_at {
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

/// Drags press no button. Nor do double clicks, whose first half already arrived as a left click.
fn kind(packet: &ClickC2s) -> Option<Click> {
    Some(match (packet.mode, packet.button) {
        (ClickMode::Click, 0) => Click::Left,
        (ClickMode::Click, 1) => Click::Right,
        (ClickMode::ShiftClick, 0) => Click::ShiftLeft,
        (ClickMode::ShiftClick, 1) => Click::ShiftRight,
        (ClickMode::Hotbar, OFF_HAND_BUTTON) => Click::Swap,
        (ClickMode::Hotbar, 0..=8) => Click::NumberKey,
        (ClickMode::CreativeMiddleClick, _) => Click::Middle,
        (ClickMode::DropKey, 0) => Click::Drop,
        (ClickMode::DropKey, 1) => Click::ControlDrop,
        _ => return None,
    })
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
            let Some(action) = world.resource::<Actions>().get(id).cloned() else { return Ending::Failed };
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
