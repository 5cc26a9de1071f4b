//! What a chest can hold, and what a player found in it.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Values};
use keyfall_core::Stack;
use keyfall_host::loot::{Haul, Reading};
use keyfall_host::menus::{self, Screen};
use keyfall_host::money::Currencies;
use keyfall_host::players::Player;
use valence::prelude::*;

use super::{Chest, Chests};

const SECTION: &str = "main";

struct Odds {
    menu: Arc<Menu>,
    chest: Chest,
}

impl Screen for Odds {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn contents(&self, _: Player<'_>) -> Contents {
        Contents::new(self.chest.values()).with_rows(SECTION, self.chest.table.rows(Reading::Roll))
    }

    fn item(&self, _: Player<'_>, values: &Values) -> Option<Stack> {
        self.chest.table.pictured(values)
    }
}

pub(super) fn show_odds(world: &mut World, player: Entity, chest: Chest) {
    let menu = world.resource::<Chests>().preview.clone();
    menus::open(world, player, Arc::new(Odds { menu, chest }));
}

struct Found {
    menu: Arc<Menu>,
    values: Values,
    haul: Haul,
}

impl Screen for Found {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let currencies = player.world().resource::<Currencies>();
        let money = self
            .haul
            .money
            .iter()
            .map(|price| Row::new("money", Values::new().with("money", currencies.show([price]))));
        let items = self.haul.items.iter().enumerate();
        let items = items.map(|(index, (_, count))| {
            Row::new("item", Values::new().with("item", index).with("amount", *count))
        });
        let unseen = self.haul.others.len() + self.haul.commands.len();
        let commands = (0..unseen).map(|_| Row::new("command", Values::new()));
        Contents::new(self.values.clone()).with_rows(SECTION, money.chain(items).chain(commands).collect())
    }

    fn item(&self, _: Player<'_>, values: &Values) -> Option<Stack> {
        let (item, count) = self.haul.items.get(values.index("item")?)?;
        Some(Stack::shown(item, *count))
    }
}

pub(super) fn show_found(world: &mut World, player: Entity, values: Values, haul: Haul) {
    let menu = world.resource::<Chests>().found.clone();
    menus::open(world, player, Arc::new(Found { menu, values, haul }));
}
