//! Lets players look into the chests of the owner's world. They cannot take anything.

use std::collections::BTreeMap;
use std::sync::Arc;

use keyfall_config::{Contents, Menu, Values};
use valence::prelude::*;

use super::{BlockClick, Claims, MouseButton, at};
use crate::Icon;
use crate::app::HostApp;
use crate::menus::{self, Screen};
use crate::players::Player;
use crate::terrain::Containers;

const MENU: &str = "menus/container.yml";

pub(super) struct ShowcasePlugin;

impl Plugin for ShowcasePlugin {
    fn build(&self, app: &mut App) {
        app.add_default_file(MENU, include_str!("../../../../menus/container.yml"))
            .add_config(|_, loader| Frame(Arc::new(loader.menu(MENU))))
            .add_hook(show);
    }
}

#[derive(Resource)]
struct Frame(Arc<Menu>);

struct Showcase {
    frame: Arc<Menu>,
    icons: BTreeMap<usize, Icon>,
}

impl Screen for Showcase {
    fn menu(&self) -> &Menu {
        &self.frame
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        Contents::new(Values::new().with("player", player.name()))
    }

    fn icon(&self, _: Player<'_>, slot: usize) -> Option<Icon> {
        self.icons.get(&slot).cloned()
    }
}

fn show(world: &mut World, click: &BlockClick) {
    let Some(items) = world.resource::<Containers>().0.get(&click.block) else { return };
    let is_plain = !world.resource::<Claims>().holds(click.block) && !at(world, click.block).is_air();
    if is_plain && click.button == MouseButton::Right {
        let icons = items.iter().map(|(slot, item)| (*slot, Icon::of(Some(item)))).collect();
        let frame = world.resource::<Frame>().0.clone();
        menus::open(world, click.player, Arc::new(Showcase { frame, icons }));
    }
}
