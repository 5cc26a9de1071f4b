//! Plays a committed opening: reels fall, and each reveals its prize as it lands.
//!
//! Nothing here can change what was won. Closing the window, quitting and crashing only change what is seen.

mod faces;
mod spin;

use std::sync::Arc;

use keyfall_core::{CrateId, Prize};
use keyfall_host::players::{Player, Quitting};
use keyfall_host::{HostApp, chat, effects, inventory, menus};
use valence::prelude::*;

pub(crate) use self::faces::Faces;

pub(crate) use self::spin::{CELLS, SECTION, Spin};
use crate::{Crate, bound, standing};

pub(crate) struct ReelsPlugin;

impl Plugin for ReelsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, advance_reels).add_hook(reveal_on_quit);
    }
}

/// The opening that a player is watching, or would be if its window were open.
#[derive(Component)]
pub(crate) struct Playback {
    spin: Arc<Spin>,
    /// Reels land from left to right, so this many from the left have shown their prize.
    revealed: usize,
    redraws: u32,
}

/// The prizes of this crate that are in the player's account, but that they have not seen yet.
pub(crate) fn unrevealed<'w>(player: Player<'w>, id: &CrateId) -> &'w [Prize] {
    let playback =
        player.world().get::<Playback>(player.entity()).filter(|playback| playback.spin.opened.id() == id);
    playback.map_or(&[], |playback| &playback.spin.prizes[playback.revealed..])
}

pub(crate) fn start(world: &mut World, player: Entity, spin: Spin) {
    let spin = Arc::new(spin);
    spin.tokens.iter().flatten().for_each(|&token| inventory::withhold(world, player, token));
    world.entity_mut(player).insert(Playback { spin: spin.clone(), revealed: 0, redraws: 0 });
    menus::open(world, player, spin);
}

fn advance_reels(world: &mut World, watching: &mut QueryState<(Entity, &Playback)>) {
    let spins: Vec<_> =
        watching.iter(world).map(|(player, playback)| (player, playback.spin.clone())).collect();
    for (player, spin) in spins {
        if menus::is_showing(world, player, &spin) {
            draw_frame(world, player, &spin);
        }
        while let Some(prize) = reveal_next(world, player, spin.landed(world)) {
            celebrate(world, player, &spin, &prize);
        }
    }
}

fn draw_frame(world: &mut World, player: Entity, spin: &Spin) {
    let Some(viewer) = Player::get(world, player) else { return };
    let moved = spin.moved_cells(viewer);
    if moved.is_empty() {
        return;
    }
    // A plain tick needs no values, and working them out is most of the cost of a frame.
    let on_spin = &spin.opened.settings.on_spin;
    let has_text = on_spin.title.is_some() || on_spin.action_bar.is_some() || on_spin.boss_bar.is_some();
    let values = if has_text { spin.values(viewer) } else { Default::default() };
    menus::paint(world, player, &moved);

    let Some(mut playback) = world.get_mut::<Playback>(player) else { return };
    playback.redraws += 1;
    if playback.redraws % 2 == 1 {
        effects::play(world, player, on_spin, &values);
    }
}

/// Tells the player the next prize among the first `landed` reels, and ends the playback after the last.
fn reveal_next(world: &mut World, player: Entity, landed: usize) -> Option<Prize> {
    let mut playback = world.get_mut::<Playback>(player).filter(|playback| playback.revealed < landed)?;
    let spin = playback.spin.clone();
    let prize = spin.prizes.get(playback.revealed)?.clone();
    let token = spin.tokens.get(playback.revealed).copied().flatten();
    playback.revealed += 1;
    if playback.revealed == spin.prizes.len() {
        world.entity_mut(player).remove::<Playback>();
        effects::stop(world, player);
    }
    if let Some(token) = token {
        inventory::release(world, player, token);
    }
    let values = prize_values(Player::get(world, player)?, &spin.opened, &prize);
    chat::tell(
        world,
        player,
        &spin.opened.phrase(if prize.duplicate { "crate-duplicate" } else { "crate-won" }, values),
    );
    Some(prize)
}

fn celebrate(world: &mut World, player: Entity, spin: &Spin, prize: &Prize) {
    let Some(winner) = Player::get(world, player) else { return };
    let (settings, values) = (&spin.opened.settings, prize_values(winner, &spin.opened, prize));
    effects::play(
        world,
        player,
        if prize.duplicate { &settings.on_duplicate } else { &settings.on_win },
        &values,
    );
    menus::refresh(world, player);
    bound::show_labels(world, player);
}

/// Someone who is kicked, or sent off by a stop, still reads every prize before the connection closes.
fn reveal_on_quit(world: &mut World, quitting: &Quitting) {
    while reveal_next(world, quitting.player, usize::MAX).is_some() {}
}

fn prize_values(player: Player<'_>, opened: &Crate, prize: &Prize) -> keyfall_config::Values {
    let mut values = standing::values(player, opened).with("refund", prize.refund.get());
    if let Some(reward) = opened.pool.index_of(prize.reward.as_str()) {
        values.extend(&opened.reward_values[reward]);
    }
    values
}
