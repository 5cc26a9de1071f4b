//! The `shop:` section of a crate's `config.yml`, and the `price` of an entry.

use std::collections::BTreeMap;

use keyfall_config::Node;
use keyfall_core::{Price, TierId};
use keyfall_host::files::Loader;
use keyfall_host::money::Currencies;

use crate::settings::first_of;
use crate::tiers::Tiers;

pub(crate) struct Prices {
    enabled: bool,
    by_tier: BTreeMap<TierId, Price>,
    currencies: Currencies,
}

impl Prices {
    /// Takes each key from the first of `layers` that has it: the owner's file, then the defaults.
    pub(crate) fn read(layers: &[Node<'_>; 3], tiers: &Tiers, loader: &Loader<'_>) -> Self {
        let get = |key| first_of(layers.each_ref().map(|root| root.get("shop").get(key)));
        let (currencies, mut by_tier) = (Currencies::read(loader), BTreeMap::new());
        for (written, entry) in get("tier-prices").entries() {
            let price = is_written(&entry).then(|| currencies.read_price(&entry)).flatten();
            match tiers.get(&written.trim().to_lowercase()) {
                Some(tier) => by_tier.extend(price.map(|price| (tier.weight.id.clone(), price))),
                None => tiers.report_missing(&entry, &written, "nothing has this price"),
            }
        }
        Self { enabled: get("enabled").bool().unwrap_or_default(), by_tier, currencies }
    }

    /// An entry's own price wins over its tier's. It is checked even while the shop is off.
    pub(crate) fn of(&self, own: &Node<'_>, tier: &TierId) -> Option<Price> {
        let price =
            if is_written(own) { self.currencies.read_price(own) } else { self.by_tier.get(tier).cloned() };
        price.filter(|_| self.enabled)
    }
}

/// Generated files write `price: ''` for an entry without a price of its own.
fn is_written(price: &Node<'_>) -> bool {
    price.is_map() || price.string().is_some_and(|text| !text.trim().is_empty())
}
