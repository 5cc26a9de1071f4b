//! Plays a committed opening in a menu: reels fall, and each reveals its prize as it lands.

mod faces;
mod spin;

use std::sync::Arc;

use keyfall_host::players::Player;
use keyfall_host::{effects, menus};
use valence::prelude::*;

pub(crate) use self::faces::Faces;
use self::spin::Spin;
pub(crate) use self::spin::{CELLS, SECTION};
use crate::playback::{self, Won};

pub(crate) struct ReelsPlugin;

impl Plugin for ReelsPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, advance_reels);
    }
}

/// The reels that a player is watching, or would be if their window were open.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Falling {
    spin: Arc<Spin>,
    redraws: u32,
}

pub(crate) fn start(world: &mut World, player: Entity, won: Arc<Won>, columns: &'static [u8]) {
    let spin = Arc::new(Spin::new(world, won, columns));
    world.entity_mut(player).insert(Falling { spin: spin.clone(), redraws: 0 });
    menus::open(world, player, spin);
}

fn advance_reels(world: &mut World, watching: &mut QueryState<(Entity, &Falling)>) {
    let spins: Vec<_> =
        watching.iter(world).map(|(player, falling)| (player, falling.spin.clone())).collect();
    for (player, spin) in spins {
        if menus::is_showing(world, player, &spin) {
            draw_frame(world, player, &spin);
        }
        let landed = spin.landed(world);
        if landed == spin.won.prizes.len() {
            world.entity_mut(player).remove::<Falling>();
        }
        playback::reveal(world, player, &spin.won, landed);
    }
}

fn draw_frame(world: &mut World, player: Entity, spin: &Spin) {
    let Some(viewer) = Player::get(world, player) else { return };
    let moved = spin.moved_cells(viewer);
    if moved.is_empty() {
        return;
    }
    // A plain tick needs no values, and working them out is most of the cost of a frame.
    let on_spin = &spin.won.opened.look.on_spin;
    let has_text = on_spin.title.is_some() || on_spin.action_bar.is_some() || on_spin.boss_bar.is_some();
    let values = if has_text { spin.values(viewer) } else { Default::default() };
    menus::paint(world, player, moved);

    let Some(mut falling) = world.get_mut::<Falling>(player) else { return };
    falling.redraws += 1;
    if falling.redraws % 2 == 1 {
        effects::play(world, player, on_spin, &values);
    }
}
