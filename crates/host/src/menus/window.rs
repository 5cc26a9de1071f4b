//! Keeps each client's window equal to its menu, with as few packets as that takes.

use std::cell::RefCell;
use std::sync::Arc;

use keyfall_config::{Cell, Styled};
use valence::prelude::*;
use valence::protocol::packets::play::OpenScreenS2c;
use valence::protocol::packets::play::open_screen_s2c::WindowType;
use valence::protocol::{VarInt, WritePacket};

use super::icons::Icons;
use super::{OpenMenu, WINDOW};
use crate::app::now;
use crate::packets::{self, NO_ITEM, WindowS2c};
use crate::players::{Account, Player};
use crate::registry::NAMES;
use crate::{Icon, icon, inventory, items};

pub(super) struct Shown {
    title: Styled,
    icons: Vec<Icon>,
}

thread_local! {
    /// A frame is put together here, in the processor's cache, and then copied to its client in one piece.
    static FRAME: RefCell<Vec<u8>> = RefCell::default();
}

/// Puts icons into slots of the open menu without laying it out again: the cheap way to animate one.
/// They last until the next drawing, so [`Screen::icon`](super::Screen::icon) should agree with them.
pub fn paint(world: &mut World, player: Entity, icons: impl IntoIterator<Item = (usize, Icon)>) {
    let threshold = packets::threshold(world);
    let Some(mut player) = world.get_entity_mut(player) else { return };
    let Some(shown) = player.get_mut::<OpenMenu>().and_then(|menu| menu.into_inner().shown.as_mut()) else {
        return;
    };
    let mut frame = FRAME.take();
    for (slot, icon) in icons {
        if let Some(old) = shown.icons.get_mut(slot).filter(|old| **old != icon) {
            icon.write(slot as u8, threshold, &mut frame);
            *old = icon;
        }
    }
    if let Some(mut client) = player.get_mut::<Client>() {
        client.write_packet_bytes(&frame);
    }
    frame.clear();
    FRAME.set(frame);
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
    let window_title = packets::text(&drawn.title).into();
    let opening = OpenScreenS2c {
        window_id: VarInt(WINDOW.into()),
        window_type: chest(drawn.icons.len()),
        window_title,
    };
    menu.shown = Some(drawn);
    packets::send(world, player, &opening);
    send_window(world, player);
}

fn draw(world: &World, player: Entity) -> Option<Shown> {
    let (visit, player) = (&world.get::<OpenMenu>(player)?.visit, Player::get(world, player)?);
    let (menu, (contents, layout)) = (visit.screen.menu(), visit.layout(player));
    let mut last: Option<(&Cell, Icon)> = None;
    let mut cell = |slot| {
        let cell = layout.cell(slot)?;
        if let Some(real) = visit.screen.item(player, &cell.values) {
            let mut shown = items::to_client(world, &real);
            icon::add_lore(shown.nbt.get_or_insert_default(), &cell.button.draw(&cell.values, &NAMES).lore);
            return Some(Icon::of(Some(shown)));
        }
        // A background fills dozens of slots with one picture.
        last.take_if(|(like, _)| !Arc::ptr_eq(&like.button, &cell.button) || like.values != cell.values);
        let draw = || (cell, world.resource::<Icons>().draw(world, cell));
        Some(last.get_or_insert_with(draw).1.clone())
    };
    let icons = (0..menu.size())
        .map(|slot| visit.screen.icon(player, slot).or_else(|| cell(slot)).unwrap_or_else(Icon::empty));
    Some(Shown { icons: icons.collect(), title: menu.title(&contents.values, &layout) })
}

fn send_window(world: &mut World, player: Entity) {
    let Some(shown) = world.get::<OpenMenu>(player).and_then(|menu| menu.shown.as_ref()) else { return };
    let below = inventory::below_menu(world, player).into_iter().map(Icon::of);
    let icons: Vec<Icon> = shown.icons.iter().cloned().chain(below).collect();
    let slots = icons.iter().map(Icon::item).collect();
    packets::send(world, player, &WindowS2c { window: WINDOW, state: VarInt(0), slots, cursor: NO_ITEM });
}

fn chest(slots: usize) -> WindowType {
    match slots / 9 {
        0 | 1 => WindowType::Generic9x1,
        2 => WindowType::Generic9x2,
        3 => WindowType::Generic9x3,
        4 => WindowType::Generic9x4,
        5 => WindowType::Generic9x5,
        _ => WindowType::Generic9x6,
    }
}
