//! What an opening cost. The plugin lets a player choose among several costs, and Keyfall has one.

use keyfall_config::{Node, quoted};

use super::{is_on, lines};

/// The plugin's names for the server's main currency.
const MONEY: [&str; 2] = ["vault", "money"];

/// One way to pay, all of which is due.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Price {
    /// Ids in lower case, and amounts.
    pub(super) keys: Vec<(String, u32)>,
    pub(super) currencies: Vec<(String, f64)>,
}

pub(super) struct Costs {
    /// The one that Keyfall charges. It is empty for a free crate.
    pub(super) kept: Price,
    /// The keys that pay it, each as well as any other.
    pub(super) keys: Vec<String>,
    pub(super) dropped: Vec<Price>,
}

impl Costs {
    pub(super) fn read(root: &Node<'_>) -> Self {
        let prices = if root.get("CostOptions").exists() { options(root) } else { key_and_currencies(root) };
        let best = prices.iter().min_by_key(|price| (!price.can_be_charged(), price.keys.is_empty()));
        let kept = best.cloned().unwrap_or_default();
        let (alike, dropped): (Vec<_>, Vec<_>) = prices.into_iter().partition(|price| price.is_like(&kept));
        let mut keys: Vec<_> =
            alike.into_iter().filter_map(|price| Some(price.keys.first()?.0.clone())).collect();
        keys.retain(|key| !key.is_empty());
        keys.sort();
        keys.dedup();
        Self { kept, keys, dropped }
    }
}

impl Price {
    /// Whether it is at most one kind of key, and the main currency.
    pub(super) fn can_be_charged(&self) -> bool {
        self.keys.len() <= 1 && self.currencies.iter().all(|(id, _)| MONEY.contains(&id.as_str()))
    }

    pub(super) fn key_count(&self) -> u32 {
        self.keys.first().map_or(0, |(_, amount)| *amount)
    }

    pub(super) fn money(&self) -> f64 {
        let money = self.currencies.iter().filter(|(id, _)| MONEY.contains(&id.as_str()));
        // `sum` gives -0 for nothing, which is no amount.
        money.fold(0.0, |sum, (_, amount)| sum + amount)
    }

    pub(super) fn describe(&self) -> String {
        let keys = self.keys.iter().map(|(id, amount)| format!("{amount} of the key {}", quoted(id)));
        let currencies = self.currencies.iter().map(|(id, amount)| format!("{amount} of {}", quoted(id)));
        let parts: Vec<_> = keys.chain(currencies).collect();
        if parts.is_empty() { "nothing".to_owned() } else { parts.join(" and ") }
    }

    fn is_like(&self, other: &Self) -> bool {
        let differ_in_key =
            self.keys.len() == 1 && other.keys.len() == 1 && self.key_count() == other.key_count();
        self.currencies == other.currencies && (differ_in_key || self.keys == other.keys)
    }
}

/// From 6.4.
fn options(root: &Node<'_>) -> Vec<Price> {
    let id = |node: Node<'_>| node.string().unwrap_or_default().trim().to_lowercase();
    let mut prices = Vec::new();
    for (_, option) in root.get("CostOptions").entries() {
        let mut price = Price::default();
        for (_, entry) in option.get("Entries").entries() {
            let amount = entry.get("Amount");
            if id(entry.get("Type")) == "key" {
                let amount = amount.integer().unwrap_or(1).clamp(1, u32::MAX.into()) as u32;
                price.keys.push((id(entry.get("Key")), amount));
            } else {
                price.currencies.push((id(entry.get("Currency")), amount.number().unwrap_or(0.0)));
            }
        }
        prices.extend(option.get("Enabled").bool().unwrap_or(true).then_some(price));
    }
    prices
}

/// Up to 6.3: any one of the keys, and every currency on top.
fn key_and_currencies(root: &Node<'_>) -> Vec<Price> {
    let due =
        |(id, amount): (String, Node<'_>)| Some((id.to_lowercase(), amount.number().filter(|it| *it > 0.0)?));
    let currencies: Vec<_> = root.get("Opening").get("Cost").entries().into_iter().filter_map(due).collect();
    let (mut ids, required) = (lines(&root.get("Key").get("Ids")), root.get("Key").get("Required"));
    let is_required =
        if required.exists() { is_on(&required) } else { !ids.is_empty() && !root.get("_dataver").exists() };
    if !is_required {
        return vec![Price { keys: Vec::new(), currencies }];
    }
    // A crate that asks for a key and names none is not free.
    if ids.is_empty() {
        ids.push(String::new());
    }
    let price =
        |id: &String| Price { keys: vec![(id.trim().to_lowercase(), 1)], currencies: currencies.clone() };
    ids.iter().map(price).collect()
}
