//! The sidebar, the tab list, the boss bar and the look of names.

mod read;

use keyfall_host::HostApp;
use keyfall_host::boards::{self, BossBar, NameFormat, Sidebar, TabList};
use keyfall_host::files::{Loader, Reloaded};
use keyfall_host::players::{Joined, Player};
use valence::prelude::*;

use crate::config::part;

pub(crate) struct BoardsPlugin;

impl Plugin for BoardsPlugin {
    fn build(&self, app: &mut App) {
        app.add_config(Boards::load)
            .add_hook(|world, joined: &Joined| show(world, &[joined.player]))
            .add_hook(|world, _: &Reloaded| show(world, &Player::entities(world)));
    }
}

#[derive(Resource, Clone)]
struct Boards {
    sidebar: Option<Sidebar>,
    tab_list: Option<TabList>,
    boss_bar: Option<BossBar>,
    names: Option<NameFormat>,
}

impl Boards {
    fn load(_: &World, loader: &Loader<'_>) -> Self {
        Self {
            sidebar: part(loader, "sidebar", |node| read::sidebar(loader, node)),
            tab_list: part(loader, "tab-list", |node| read::tab_list(loader, node)),
            boss_bar: part(loader, "boss-bar", |node| read::boss_bar(loader, node)),
            names: part(loader, "names", |node| read::names(loader, node)),
        }
    }
}

fn show(world: &mut World, players: &[Entity]) {
    let Boards { sidebar, tab_list, boss_bar, names } = world.resource::<Boards>().clone();
    for &player in players {
        boards::show(world, player, sidebar.as_ref());
        boards::show(world, player, tab_list.as_ref());
        boards::show(world, player, boss_bar.as_ref());
        boards::show(world, player, names.as_ref());
    }
}
