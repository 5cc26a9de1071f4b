//! Loot chests. A right click loots one, and a left click shows its odds.

mod commands;
mod config;
mod screens;

use keyfall_config::Values;
use keyfall_host::blocks::{self, BlockClick, Claims, MouseButton};
use keyfall_host::files::{Phrase, Reloaded};
use keyfall_host::loot::Haul;
use keyfall_host::players::{Joined, Player};
use keyfall_host::{HostApp, effects};
use valence::prelude::*;

use self::config::Chest;
pub(crate) use self::config::Chests;
use crate::places::write_block;
use crate::waits::{self, Unpaid, Wait};
use crate::{phrase, tell};

const CLAIMANT: &str = "loot chests";

pub(crate) struct ChestsPlugin;

impl Plugin for ChestsPlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file(config::PATH, include_str!("../../../../../config/loot/chests.yml"))
            .add_default_file(config::FOUND_MENU, include_str!("../../../../../menus/loot/found.yml"))
            .add_default_file(config::PREVIEW_MENU, include_str!("../../../../../menus/loot/preview.yml"))
            .add_config(Chests::load)
            .add_hook(|world, joined: &Joined| read_waits(world, joined.player))
            .add_hook(|world, _: &Reloaded| Player::all(world).for_each(|it| read_waits(world, it.entity())))
            .add_hook(click)
            .add_systems(Update, claim_blocks.run_if(resource_changed::<Chests>()));
        commands::add(app);
    }
}

impl Chest {
    /// The blocks that have a label. The two halves of a double chest share one.
    pub(crate) fn labelled(&self) -> impl Iterator<Item = BlockPos> {
        let follows = |block: &BlockPos| {
            [Direction::West, Direction::North]
                .iter()
                .any(|&side| self.blocks.contains(&block.get_in_direction(side)))
        };
        self.blocks.iter().copied().filter(move |block| !follows(block))
    }

    pub(crate) fn label(&self, viewer: Player<'_>) -> Phrase {
        let world = viewer.world();
        match waits::left(world, viewer.entity(), &self.id, self.cooldown) {
            _ if !self.admits(viewer) => phrase(world, "chest-label-locked", self.values()),
            None => phrase(world, "chest-label-ready", self.values()),
            Some(Wait::Seconds(time)) => {
                phrase(world, "chest-label-waiting", self.values().with("time", time))
            }
            Some(Wait::ForEver) => phrase(world, "chest-label-spent", self.values()),
        }
    }

    fn admits(&self, player: Player<'_>) -> bool {
        self.permission.as_ref().is_none_or(|node| player.has_permission(node.trim()))
    }

    fn values(&self) -> Values {
        Values::new().with("chest", self.name.clone()).with("id", &self.id)
    }
}

fn read_waits(world: &World, player: Entity) {
    let ids: Vec<String> = world.resource::<Chests>().iter().map(|chest| chest.id.clone()).collect();
    if !ids.is_empty() {
        waits::refresh(world, player, ids, |_| {});
    }
}

fn click(world: &mut World, click: &BlockClick) {
    let Some(chest) = world.resource::<Chests>().at(click.block).cloned() else { return };
    match click.button {
        // A crate that is bound to the same block wins.
        _ if world.resource::<Claims>().is_anothers(CLAIMANT, click.block) => {}
        MouseButton::Left => screens::show_odds(world, click.player, chest),
        MouseButton::Right => loot(world, click.player, &chest),
    }
}

fn loot(world: &mut World, player: Entity, chest: &Chest) {
    let (values, rng) = (chest.values(), &mut rand::rng());
    let Some(looter) = Player::get(world, player).filter(|&player| chest.admits(player)) else {
        return tell(world, player, "chest-locked", values);
    };
    let mut haul = Haul::won_by(looter.name());
    for entry in chest.table.lines().roll_entries(true, rng) {
        haul.add(&chest.table, entry, entry.amount_of(rng));
    }
    if haul.is_empty() {
        return tell(world, player, "chest-empty", values);
    }
    waits::claim(
        world,
        player,
        (chest.id.clone(), chest.cooldown),
        haul,
        move |world, outcome| match outcome {
            Ok(haul) => {
                let effect = world.resource::<Chests>().on_loot.clone();
                effects::play(world, player, &effect, &values);
                tell(world, player, "chest-looted", values.clone());
                haul.announce(world, player);
                screens::show_found(world, player, values, haul);
            }
            Err(Unpaid::Waiting(Wait::Seconds(time))) => {
                tell(world, player, "chest-waiting", values.with("time", time))
            }
            Err(Unpaid::Waiting(Wait::ForEver)) => tell(world, player, "chest-spent", values),
            Err(Unpaid::Failed(error)) => {
                tell(world, player, "chest-failed", values.with("cause", error.to_string()))
            }
        },
    );
}

fn claim_blocks(world: &mut World) {
    let bound: Vec<BlockPos> = world.resource::<Chests>().blocks().collect();
    for &block in bound.iter().filter(|&&block| blocks::at(world, block).is_air()) {
        let (at, file) = (write_block(block), config::PATH);
        tracing::warn!("The loot chest at {at} is air, so nobody can click it; change its blocks in {file}");
    }
    world.resource_mut::<Claims>().set(CLAIMANT, bound);
}
