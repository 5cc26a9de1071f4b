//! The screen that asks before anything is charged.

use std::sync::{Arc, Mutex};

use keyfall_config::{Contents, Menu, Styled};
use keyfall_host::chat;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

use super::{Menus, Quote, purchase};

type Then = Box<dyn FnOnce(&mut World, bool) + Send>;

/// Asks the player to confirm a quote, or tells them why they cannot buy it. Returns whether it asked.
///
/// If they confirm, it goes on as [`buy`](super::buy), and they are back in the menu they came from when
/// `then` runs. If they decline, `then` is dropped.
pub fn confirm(
    world: &mut World,
    player: Entity,
    quote: Quote,
    then: impl FnOnce(&mut World, bool) + Send + 'static,
) -> bool {
    let Some(buyer) = Player::get(world, player) else { return false };
    if let Err(refusal) = purchase::check(buyer, &quote) {
        chat::tell(world, player, &refusal);
        return false;
    }
    let menu = world.resource::<Menus>().confirm.clone();
    menus::open(
        world,
        player,
        Arc::new(Confirmation { menu, quote, then: Mutex::new(Some(Box::new(then))) }),
    );
    true
}

struct Confirmation {
    menu: Arc<Menu>,
    quote: Quote,
    /// Taken by the first click, which is why a second one buys nothing.
    then: Mutex<Option<Then>>,
}

impl Screen for Confirmation {
    fn menu(&self) -> &Menu {
        &self.menu
    }

    fn stand_in_note(&self, _: Player<'_>) -> Styled {
        self.quote.of.stand_in_note()
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let of = &self.quote.of;
        let mut values = of.standing(player);
        values.extend(&self.quote.values(player));
        for (name, key) in [
            ("question", "purchase-confirm"),
            ("confirm", "purchase-confirm-button"),
            ("cancel", "purchase-cancel-button"),
        ] {
            values.set(name, of.phrase(key, values.clone()).render_for(player));
        }
        Contents::new(values)
    }
}

/// The action `shop:confirm`.
pub(super) fn accept(world: &mut World, player: Entity) -> bool {
    let Some(screen) = menus::showing::<Confirmation>(world, player) else { return false };
    let Some(then) = screen.then.lock().ok().and_then(|mut then| then.take()) else { return false };
    purchase::buy(world, player, screen.quote.clone(), move |world, bought| {
        if menus::is_showing(world, player, &screen) {
            menus::go_back(world, player);
        }
        then(world, bought);
    });
    true
}
