//! Mines: regions whose blocks pay when they are dug, and grow back.

mod commands;
mod config;
mod growth;
mod pay;
mod visitors;

use keyfall_config::Values;
use keyfall_core::loot::{Boost, Fortune, Multipliers, Tool};
use keyfall_host::blocks::BlockDug;
use keyfall_host::files::Phrase;
use keyfall_host::loot::Haul;
use keyfall_host::players::Player;
use keyfall_host::stats::{self, Stat};
use keyfall_host::{HostApp, items};
use valence::prelude::*;

pub(crate) use self::config::Mines;
use self::config::{Mine, Ore};
use crate::{phrase, tell};

pub(crate) struct MinesPlugin;

impl Plugin for MinesPlugin {
    fn build(&self, app: &mut App) {
        let lay_out = growth::lay_out.run_if(resource_changed::<Mines>());
        app.add_default_file(config::PATH, include_str!("../../../../../config/loot/mines.yml"))
            .add_config(Mines::load)
            .init_resource::<growth::Growth>()
            .add_hook(dig)
            .add_hook(pay::pay_leaver)
            .add_systems(Update, (lay_out, growth::regrow, visitors::admit, pay::pay_due).chain());
        commands::add(app);
    }
}

impl Mine {
    pub(crate) fn label(&self, viewer: Player<'_>) -> Phrase {
        let multiplier = self.boost(viewer, None).money;
        let key = if multiplier == 1.0 { "mine-label" } else { "mine-label-boosted" };
        phrase(viewer.world(), key, self.values().with("multiplier", Multipliers::format(multiplier)))
    }

    /// Everything that raises a player's drops here.
    fn boost(&self, player: Player<'_>, tool: Option<&Tool>) -> Boost {
        let held = self.multipliers.iter().filter(|(node, _)| player.has_permission(node));
        let multiplier = self.multiplier * held.map(|&(_, factor)| factor).reduce(f64::max).unwrap_or(1.0);
        let stats = stats::of(player);
        let level =
            Fortune::level(tool).saturating_add(stats.get(Stat::Fortune).try_into().unwrap_or(u8::MAX));
        Boost {
            mode: self.fortune,
            level: level.min(self.fortune_max.unwrap_or(u8::MAX)),
            per_level: self.fortune_per_level,
            items: multiplier,
            money: multiplier * f64::from(stats.get(Stat::Coins)) / 100.0,
        }
    }

    /// `None` if the tool is too weak for the block.
    fn drops(&self, ore: &Ore, player: Player<'_>, tool: Option<&Tool>) -> Option<Haul> {
        let tool = tool.map(|tool| Fortune::limit(tool, self.fortune_max, self.silk_touch));
        let mut haul = ore.hardness.yields_to(tool.as_ref()).then(|| Haul::won_by(player.name()))?;
        if tool.as_ref().is_some_and(|tool| tool.silk_touch) {
            haul.add_item(&items::from_picture(&items::picture(ore.kind.to_str()))?.item, 1);
            return Some(haul);
        }
        let drops = ore.table.lines().roll_drops(&self.boost(player, tool.as_ref()), &mut rand::rng());
        drops.into_iter().for_each(|(entry, amount)| haul.add(&ore.table, entry, amount));
        Some(haul)
    }

    fn values(&self) -> Values {
        Values::new().with("mine", self.name.clone()).with("id", &self.id)
    }
}

fn dig(world: &mut World, dug: &BlockDug) {
    let Some((mine, miner)) = world.resource::<Mines>().at(dug.block).zip(Player::get(world, dug.player))
    else {
        return;
    };
    let Some(ore) = mine.ore(dug.kind).filter(|_| !pay::is_stuck(world, dug.player)) else { return };
    if pay::is_full(miner) {
        return tell(world, dug.player, "mine-full", Values::new());
    }
    let (haul, id, values) = (mine.drops(ore, miner, dug.tool.as_ref()), mine.id.clone(), mine.values());
    match haul {
        // The block stays, so that nobody wastes an ore that another could have.
        None => tell(world, dug.player, "mine-weak-tool", values),
        Some(haul) if growth::remove(world, dug.block) => pay::earn(world, dug.player, id, haul),
        Some(_) => {}
    }
}
