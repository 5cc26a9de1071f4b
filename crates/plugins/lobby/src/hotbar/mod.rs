//! The tools in every player's hotbar.

mod hiding;
mod tools;

use keyfall_config::{Click, Values};
use keyfall_host::files::Reloaded;
use keyfall_host::inventory::{self, ToolUsed};
use keyfall_host::players::{Joined, Player};
use keyfall_host::{Hold, HostApp, clock, menus, sessions};
use valence::prelude::*;

use self::tools::Hotbar;

/// Each player's tools are compared with their placeholders and their language once in so many ticks.
const TURN_TICKS: i64 = 20;

pub(crate) struct HotbarPlugin;

impl Plugin for HotbarPlugin {
    fn build(&self, app: &mut App) {
        app.add_config(|_, loader| Hotbar::load(loader))
            .add_action("keyfall:toggle_players", |world, player, _| hiding::toggle(world, player))
            .add_hook(|world, joined: &Joined| draw(world, joined.player))
            .add_hook(reload)
            .add_hook(run_tool)
            .add_systems(Update, keep_fresh);
    }
}

/// What a player's tools were last drawn from.
#[derive(Component)]
struct Drawn {
    locale: String,
    values: Vec<Values>,
}

fn draw(world: &mut World, player: Entity) {
    let Some(holder) = Player::get(world, player) else { return };
    let hotbar = world.resource::<Hotbar>();
    let drawn = Drawn { locale: holder.locale().to_owned(), values: hotbar.values(holder).collect() };
    let tools = hotbar.draw(holder, &drawn.values);
    inventory::set_tools(world, player, tools);
    world.entity_mut(player).insert(drawn);
}

fn keep_fresh(world: &mut World, holders: &mut QueryState<(Entity, &Drawn)>) {
    let (hotbar, now) = (world.resource::<Hotbar>(), clock::now(world));
    if hotbar.tools.is_empty() {
        return;
    }
    let has_turn = |(player, _): &(Entity, &Drawn)| (now + i64::from(player.index())) % TURN_TICKS == 0;
    let is_stale = |&(player, drawn): &(Entity, &Drawn)| {
        // A balance would give away the prize that is still falling.
        Player::get(world, player).filter(|_| !Hold::is_on(world, player)).is_some_and(|holder| {
            holder.locale() != drawn.locale
                || hotbar.values(holder).zip(&drawn.values).any(|(new, old)| new != *old)
        })
    };
    let stale: Vec<_> = holders.iter(world).filter(has_turn).filter(is_stale).map(|(it, _)| it).collect();
    stale.into_iter().for_each(|player| draw(world, player));
}

fn reload(world: &mut World, _: &Reloaded) {
    let has_switch = world.resource::<Hotbar>().has_switch();
    for player in Player::entities(world) {
        // Nobody is left alone without a way back.
        if !has_switch && sessions::hides_others(world, player) {
            sessions::hide_others(world, player, false);
        }
        draw(world, player);
    }
}

fn run_tool(world: &mut World, used: &ToolUsed) {
    if let Some(actions) = world.resource::<Hotbar>().tools.get(used.index).map(|tool| tool.actions.clone()) {
        menus::run(world, used.player, &actions, Some(Click::Right));
    }
}
