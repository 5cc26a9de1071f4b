//! The days of a streak, as a menu.

use std::cmp::Ordering;
use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Values};
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

use super::{streak, values};
use crate::calendar::Moment;
use crate::{config, tell};

struct Days(Arc<Menu>);

impl Screen for Days {
    fn menu(&self) -> &Menu {
        &self.0
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let (daily, streak, now) =
            (&config(player.world()).daily, streak(player), Moment::now(player.world()));
        let is_ready = !streak.has_counted(now);
        let today = daily.index(streak.length(now) + u32::from(is_ready));
        let rows = daily.days.iter().enumerate().map(|(index, reward)| {
            let template = match index.cmp(&today) {
                Ordering::Equal if is_ready => "ready",
                Ordering::Less | Ordering::Equal => "claimed",
                Ordering::Greater => "later",
            };
            Row::new(
                template,
                Values::new().with("day", index + 1).with("reward", reward.describe(player, "\n")),
            )
        });
        Contents::new(values(player).with("ready", is_ready)).with_rows("main", rows.collect())
    }
}

pub(super) fn open(world: &mut World, player: Entity) {
    let daily = &config(world).daily;
    if daily.days.is_empty() {
        return tell(world, player, "daily-off", Values::new());
    }
    menus::open(world, player, Arc::new(Days(daily.menu.clone())));
}
