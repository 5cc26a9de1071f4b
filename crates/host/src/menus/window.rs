//! Keeps each client's window equal to its menu, with as few packets as that takes.

use std::sync::Arc;

use keyfall_config::{Cell, Styled};
use keyfall_wire::messages::{self, FillMenu, PaintSlot};
use keyfall_wire::names::NAMES;
use valence::prelude::*;

use super::OpenMenu;
use super::icons::Icons;
use crate::clock::now;
use crate::players::{Account, Player};
use crate::{Icon, inventory, items, outgoing};

pub(super) struct Shown {
    title: Styled,
    icons: Vec<Icon>,
}

/// Puts icons into slots of the open menu without laying it out again: the cheap way to animate one.
/// They last until the next drawing, so [`Screen::icon`](super::Screen::icon) should agree with them.
pub fn paint(world: &mut World, player: Entity, icons: impl IntoIterator<Item = (usize, Icon)>) {
    outgoing::compose(world, player, |world, out| {
        let Some(shown) = world.get_mut::<OpenMenu>(player).and_then(|menu| menu.into_inner().shown.as_mut())
        else {
            return;
        };
        for (slot, icon) in icons {
            if let Some(old) = shown.icons.get_mut(slot).filter(|old| **old != icon) {
                out.write(&PaintSlot(slot as u8, &icon));
                *old = icon;
            }
        }
    });
}

pub(super) fn draw_menus(
    world: &mut World,
    menus: &mut QueryState<(Entity, &OpenMenu, Ref<'static, Account>)>,
) {
    let now = now(world);
    let due = menus.iter(world).filter_map(|(player, menu, account)| {
        let stale = account.is_changed() || menu.redraw_at.is_some_and(|tick| tick <= now);
        (stale || menu.doubted).then_some((player, stale))
    });
    for (player, stale) in due.collect::<Vec<_>>() {
        if stale {
            redraw(world, player, now);
        }
        if world.get_mut::<OpenMenu>(player).is_some_and(|mut menu| std::mem::take(&mut menu.doubted)) {
            send_window(world, player);
            // A click can also put something into the off hand, which no menu shows.
            inventory::send_all(world, player);
        }
    }
}

fn redraw(world: &mut World, player: Entity, now: i64) {
    let Some(drawn) = draw(world, player) else { return };
    let Some(mut menu) = world.get_mut::<OpenMenu>(player) else { return };
    menu.redraw_at = menu.visit.screen.menu().refresh_interval().map(|ticks| now + i64::from(ticks));
    if menu.shown.as_ref().is_some_and(|shown| shown.title == drawn.title) {
        return paint(world, player, drawn.icons.into_iter().enumerate());
    }
    // A title can only be set by opening the window anew.
    let (title, rows) = (drawn.title.clone(), drawn.icons.len() / 9);
    menu.shown = Some(drawn);
    outgoing::send(world, player, &messages::OpenMenu { title: &title, rows });
    send_window(world, player);
}

fn draw(world: &World, player: Entity) -> Option<Shown> {
    let (visit, player) = (&world.get::<OpenMenu>(player)?.visit, Player::get(world, player)?);
    let (menu, (contents, layout)) = (visit.menu(player), visit.layout(player));
    let note = visit.screen.stand_in_note(player);
    let mut last: Option<(&Cell, Icon)> = None;
    let mut cell = |slot| {
        let cell = layout.cell(slot)?;
        if let Some(real) = visit.screen.item(player, &cell.values) {
            let mut shown = items::to_client(world, &real);
            shown.add_lore(&cell.button.draw(&cell.values, &NAMES).lore);
            return Some(Icon::of(Some(&shown)));
        }
        // A background fills dozens of slots with one picture.
        last.take_if(|(like, _)| !Arc::ptr_eq(&like.button, &cell.button) || like.values != cell.values);
        let draw = || (cell, world.resource::<Icons>().draw(world, cell, &note));
        Some(last.get_or_insert_with(draw).1.clone())
    };
    let icons = (0..menu.size())
        .map(|slot| visit.screen.icon(player, slot).or_else(|| cell(slot)).unwrap_or_else(Icon::empty));
    Some(Shown { icons: icons.collect(), title: menu.title(&contents.values, &layout) })
}

fn send_window(world: &mut World, player: Entity) {
    let Some(shown) = world.get::<OpenMenu>(player).and_then(|menu| menu.shown.as_ref()) else { return };
    let icons: Vec<Icon> = shown.icons.iter().cloned().chain(inventory::below_menu(world, player)).collect();
    outgoing::send(world, player, &FillMenu(&icons));
}
