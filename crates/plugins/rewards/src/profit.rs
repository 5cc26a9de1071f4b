//! Refuses a price at which a key brings back more than it cost.

use keyfall_core::{Deal, Luck, Payoff, Tender, profitable};
use keyfall_host::files::Loader;
use valence::prelude::*;

use crate::config;
use crate::key_shop::Offer;

/// A profit that no bad luck can undo is an error. One that needs average luck is a warning.
pub(crate) fn check(world: &World, _: &Loader<'_>) {
    let offers = &config(world).key_shop.offers;
    for luck in [Luck::Worst, Luck::Average] {
        let deals =
            Vec::from_iter(offers.iter().map(deal).chain(keyfall_keycrate::endless_deals(world, luck)));
        let mut found = profitable(&deals, luck);
        found.retain(|(index, _)| *index < offers.len());
        for (index, back) in &found {
            let Offer { price, place, .. } = &offers[*index];
            let (cost, currency, back) =
                (price.amount, &price.currency, (back.amount * 100.0).round() / 100.0);
            let what =
                format!("this key is sold for {cost} {currency}, which it turns into {back} {currency}");
            match luck {
                Luck::Worst => {
                    place.error(format!(
                        "{what} at the least, so players can profit without end; raise its price"
                    ));
                }
                Luck::Average => {
                    place.warn(format!("{what} on average, so players may never run out; raise its price"));
                }
            }
        }
        if !found.is_empty() {
            return;
        }
    }
}

fn deal(Offer { crate_id, price, .. }: &Offer) -> Deal {
    let (tender, cost) = Tender::of(price);
    Deal { tender, cost, payoff: Payoff::Tender(Tender::Keys(crate_id.clone()), 1.0) }
}
