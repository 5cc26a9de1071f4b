//! `/crates`: every crate that a player may open.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Values};
use keyfall_host::HostApp;
use keyfall_host::commands::{Command, Status};
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

use super::phrase;
use crate::{Crate, Crates, opening, standing};

const MENU: &str = "menus/overview.yml";

pub(super) struct OverviewPlugin;

impl Plugin for OverviewPlugin {
    fn build(&self, app: &mut App) {
        let command = Command::new("crates|crate", |world, call| {
            show(world, call.player()?);
            Ok(Status::Done)
        });
        app.add_default_file(MENU, include_str!("../../../../menus/overview.yml"))
            .add_config(|_, loader| Overview(Arc::new(loader.menu(MENU))))
            .add_command(
                command
                    .about(|world| phrase(world, "help-crates", Values::new()))
                    .permission("keyfall.command.crate"),
            )
            .add_action("crates:list", |world, player, _| {
                show(world, player);
                true
            });
    }
}

#[derive(Resource, Clone)]
struct Overview(Arc<Menu>);

fn show(world: &mut World, player: Entity) {
    menus::open(world, player, Arc::new(world.resource::<Overview>().clone()));
}

/// A closed crate is of interest only to those who have its keys.
pub(super) fn shown_to<'w>(player: Player<'w>) -> impl Iterator<Item = &'w Arc<Crate>> {
    player.world().resource::<Crates>().iter().filter(move |of| {
        let has_keys = standing::keys(player, of).get() + standing::key_items(player, of) > 0;
        has_keys || (of.settings.enabled && player.has_permission(&of.spec.node("crate")))
    })
}

impl Screen for Overview {
    fn menu(&self) -> &Menu {
        &self.0
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let row = |of: &Arc<Crate>| {
            let is_ready =
                opening::check_access(player, of).is_ok() && opening::lack(player, of, 1).is_none();
            Row::new(
                if is_ready { "item" } else { "empty" },
                standing::values(player, of).with("status", standing::status(player, of)),
            )
        };
        Contents::new(Values::new()).with_rows("main", shown_to(player).map(row).collect())
    }
}
