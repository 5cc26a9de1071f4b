//! Keys for coins: `/keys shop` and `/keys buy`.

use std::sync::Arc;

use keyfall_config::{Contents, Location, Menu, Node, Row, Values};
use keyfall_core::{CrateId, Item, Keys, Money, Price};
use keyfall_host::commands::{Call, Outcome, Status};
use keyfall_host::files::{Loader, Phrase};
use keyfall_host::menus::{self, Screen};
use keyfall_host::money::{Currencies, balance};
use keyfall_host::players::Player;
use keyfall_host::{HostApp, storage};
use keyfall_keycrate::{Crate, KeyHints};
use keyfall_store::Transaction;
use valence::prelude::*;

use crate::reward::{KEYS_MAX, Source, find_crate};
use crate::{PLUGIN, command, config, may, phrase, tell};

/// A purchase's word in the player's history.
pub(crate) const CAUSE: &str = "key-shop";
const NODE: &str = "keyfall.rewards.buy";
const MENU: &str = "menus/rewards/keys.yml";
const OFFERS_MAX: usize = 256;
const ICON: &str = "tripwire_hook";

pub(crate) struct KeyShopPlugin;

impl Plugin for KeyShopPlugin {
    fn build(&self, app: &mut App) {
        let ids = |world: &World| on_sale(world).map(|(offer, _)| offer.crate_id.to_string()).collect();
        let buy = command("keys buy <crate> [amount:integer]", NODE, "help-keys-buy", buy_by_command);
        KeyHints::add(app, hint);
        app.add_default_file(MENU, include_str!("../../../../menus/rewards/keys.yml"))
            .add_command(command("keys shop", NODE, "help-keys-shop", open))
            .add_command(buy.suggest("crate", ids))
            .add_action("rewards:buy", buy_by_button);
    }
}

pub(crate) struct KeyShop {
    pub(crate) offers: Vec<Offer>,
    menu: Arc<Menu>,
}

pub(crate) struct Offer {
    pub(crate) crate_id: CrateId,
    /// Of one key.
    pub(crate) price: Price,
    pub(crate) place: Location,
    icon: String,
}

impl KeyShop {
    pub(crate) fn read(node: &Node<'_>, source: &mut Source<'_>, loader: &Loader<'_>) -> Self {
        let mut offers = Vec::<Offer>::new();
        for (id, entry) in node.entries() {
            let icon = match source.tables.item(&entry.get("icon")) {
                Some(Item::Thing(thing)) => thing.material.clone(),
                _ => ICON.to_owned(),
            };
            let price = entry.get("price");
            if !price.exists() {
                entry.error(format!("say what one key costs, like {id}: {{ price: 400 }}"));
                continue;
            }
            let (crate_id, place) = (source.crate_id(&id, &entry), price.location());
            let Some((crate_id, price)) = crate_id.zip(source.currencies.read_price(&price)) else {
                continue;
            };
            if offers.iter().any(|offer| offer.crate_id == crate_id) {
                entry.error("this crate has a price already; remove one of the two");
            }
            offers.push(Offer { crate_id, price, place, icon });
        }
        if offers.len() > OFFERS_MAX {
            node.error(format!("the shop sells the keys of {OFFERS_MAX} crates at most"));
        }
        Self { offers, menu: Arc::new(loader.menu(MENU)) }
    }
}

fn on_sale(world: &World) -> impl Iterator<Item = (&Offer, &Crate)> {
    let offers = config(world).key_shop.offers.iter();
    let offers = offers.filter_map(|offer| Some((offer, find_crate(world, offer.crate_id.as_str())?)));
    offers.filter(|(_, of)| of.takes_keys_now(world))
}

fn show(world: &World, price: &Price) -> keyfall_config::Styled {
    world.resource::<Currencies>().show([price])
}

struct Shelf(Arc<Menu>);

impl Screen for Shelf {
    fn menu(&self) -> &Menu {
        &self.0
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let world = player.world();
        let rows = on_sale(world).map(|(offer, of)| {
            let held = balance(player.account(), &offer.price.currency);
            let values = (of.standing(player).with("crate", of.name().clone()))
                .with("crate_id", of.id().as_str())
                .with("icon", &offer.icon)
                .with("price", show(world, &offer.price))
                .with("balance", show(world, &held));
            Row::new(if held.amount < offer.price.amount { "empty" } else { "item" }, values)
        });
        let coins = show(world, &balance(player.account(), &Default::default()));
        Contents::new(Values::new().with("balance", coins)).with_rows("main", rows.collect())
    }
}

fn open(world: &mut World, call: &Call) -> Outcome {
    let player = call.player()?;
    if on_sale(world).next().is_none() {
        return Err(phrase(world, "shop-empty", Values::new()).into());
    }
    menus::open(world, player, Arc::new(Shelf(config(world).key_shop.menu.clone())));
    Ok(Status::Done)
}

fn buy_by_command(world: &mut World, call: &Call) -> Outcome {
    let amount = call.integer("amount", 1..=KEYS_MAX)?.unwrap_or(1);
    buy(world, call.player()?, call.get("crate").unwrap_or_default(), amount)?;
    Ok(Status::Done)
}

fn buy_by_button(world: &mut World, player: Entity, arguments: &[String]) -> bool {
    let amount = arguments.get(1).map_or(Some(1), |amount| amount.parse().ok());
    let Some((id, amount @ 1..=KEYS_MAX)) = arguments.first().zip(amount) else { return false };
    if !may(world, player, NODE) {
        return false;
    }
    let Err(refusal) = buy(world, player, id, amount) else { return true };
    keyfall_host::chat::tell(world, player, &refusal);
    false
}

fn buy(world: &World, entity: Entity, id: &str, amount: u32) -> Result<(), Phrase> {
    let Some(player) = Player::get(world, entity) else { return Ok(()) };
    let Some((offer, of)) =
        on_sale(world).find(|(offer, _)| offer.crate_id.as_str().eq_ignore_ascii_case(id))
    else {
        return Err(phrase(world, "shop-not-sold", Values::new().with("crate", id)));
    };
    let total = offer.price.amount.hundredths().checked_mul(amount.into()).and_then(Money::from_hundredths);
    let (total, keys) =
        total.zip(Keys::new(amount)).ok_or_else(|| phrase(world, "shop-too-many", Values::new()))?;
    let price = Price { amount: total, currency: offer.price.currency.clone() };
    let values = (Values::new().with("crate", of.name().clone()).with("crate_id", of.id().as_str()))
        .with("amount", amount)
        .with("price", show(world, &price));
    let purchase = Transaction::new(PLUGIN, CAUSE, player.account().uuid)
        .take_money(price.clone())
        .give_keys(offer.crate_id.clone(), keys);
    storage::submit(world, purchase, move |world, result| {
        let Some(player) = Player::get(world, entity) else { return };
        let values = values.with("balance", show(world, &balance(player.account(), &price.currency)));
        match result.map(|committed| committed.outcome) {
            Ok(Ok(_)) => tell(world, entity, "shop-bought", values),
            Ok(Err(_)) => tell(world, entity, "shop-not-enough", values),
            Err(error) => tell(world, entity, "failed", values.with("cause", error.to_string())),
        }
    });
    Ok(())
}

fn hint(world: &World, id: &CrateId) -> Option<Phrase> {
    let (offer, _) = on_sale(world).find(|(offer, _)| offer.crate_id == *id)?;
    Some(phrase(world, "hint-shop", Values::new().with("price", show(world, &offer.price))))
}
