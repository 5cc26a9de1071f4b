//! The shop's own menu: everything that a player could buy from one crate.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Styled, Values};
use keyfall_core::{CrateId, Price};
use keyfall_host::chat;
use keyfall_host::menus::{self, Screen};
use keyfall_host::money::{self, Currencies};
use keyfall_host::players::Player;
use valence::prelude::*;

use super::Menus;
use super::quote::may_buy;
use crate::{Crate, Reward, crates, standing};

/// Opens the list, or tells the player that it would be empty. Returns whether it opened.
pub(crate) fn browse(world: &mut World, player: Entity, id: &CrateId) -> bool {
    let (Some(of), Some(viewer)) = (crates::find(world, id), Player::get(world, player)) else {
        return false;
    };
    if for_sale(viewer, &of).next().is_none() {
        chat::tell(world, player, &of.phrase("purchase-nothing", Values::new()));
        return false;
    }
    let menu = world.resource::<Menus>().list.clone();
    menus::open(world, player, Arc::new(List { menu, id: id.clone() }));
    true
}

fn for_sale<'a>(player: Player<'a>, of: &'a Crate) -> impl Iterator<Item = (&'a Reward, &'a Price)> {
    let (may_buy, owns) = (may_buy(player, of), standing::ownership(player, of));
    let priced = of.rewards.iter().filter_map(|reward| Some((reward, reward.price.as_ref()?)));
    priced.filter(move |(reward, _)| may_buy && !owns(reward))
}

struct List {
    menu: Arc<Menu>,
    id: CrateId,
}

impl Screen for List {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn stand_in_note(&self, player: Player<'_>) -> Styled {
        crates::find(player.world(), &self.id).map(|of| of.stand_in_note()).unwrap_or_default()
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let Some(of) = crates::find(player.world(), &self.id) else { return Contents::default() };
        let currencies = player.world().resource::<Currencies>();
        let mut listed: Vec<_> = for_sale(player, &of).collect();
        listed.sort_by_key(|(reward, _)| reward.tier_rank);
        let rows = listed.into_iter().filter_map(|(reward, price)| {
            let held = money::balance(player.account(), &price.currency);
            let values = Values::new()
                .with("price", currencies.show([price]))
                .with("balance", currencies.show([&held]));
            let template = if held.amount >= price.amount { "item" } else { "empty" };
            Some(of.row(template, of.pool.index_of(reward.id.as_str())?, &values))
        });
        Contents::new(of.standing(player)).with_rows("main", rows.collect())
    }
}
