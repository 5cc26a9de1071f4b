//! The `crate:` section of a crate's `config.yml`.

use std::sync::atomic::{AtomicU64, Ordering};

use keyfall_config::{Node, Styled, Values};
use keyfall_core::{Keys, Payout, Price, REELS_MAX, Rules};
use keyfall_host::files::Loader;
use keyfall_host::money::Currencies;

use crate::opening::Season;

/// The most keys that one command, one refund or one first login gives.
pub(crate) const KEYS_AT_ONCE_MAX: u32 = 100_000;

/// The keys of a crate's `config.yml` in which a slip is an error.
pub(crate) const GUARDED: &[&str] = &[
    "crate.enabled",
    "start-keys",
    "duplicate-refund",
    "duplicates",
    "reward",
    "legacy-keys",
    "max-at-once",
    "cooldown",
    "cost",
    "cost.*",
    "duplicate-refund.*",
    "prizes",
    "choices",
    "rerolls",
    "reroll-price",
    "starts",
    "ends",
    "leftover",
    "leftover.*",
    "pity",
    "pity.*",
    "milestones",
    "milestones.*",
    "tiers",
    "chance",
    "shop",
    "shop.*",
    "tier-prices",
    "tier-prices.*",
];

pub(crate) struct Settings {
    pub(crate) name: Styled,
    pub(crate) enabled: bool,
    pub(crate) start_keys: Keys,
    pub(crate) refund: Keys,
    pub(crate) payout: Payout,
    pub(crate) max_at_once: u8,
    pub(crate) season: Season,
    /// The seed of the next opening, where an owner has fixed them.
    seed: Option<AtomicU64>,
}

impl Settings {
    /// Takes each key from the first of `layers` that has it: the owner's file, then the defaults.
    pub(crate) fn read(layers: &[Node<'_>; 3], loader: &Loader<'_>) -> Self {
        let get = |key| setting(layers, key);
        let keys = |node: Node<'_>| {
            let count = node.integer_in(0..=KEYS_AT_ONCE_MAX.into()).unwrap_or_default();
            Keys::new(count as u32).unwrap_or_default()
        };
        let refund = keys(keys_of(get("duplicate-refund")));
        let payout = get("reward").choice(&[
            ("UNLOCK", Payout::Unlock),
            ("ITEM", Payout::Item),
            ("BOTH", Payout::Both),
        ]);
        let seed = get("test-seed").integer().map(|seed| AtomicU64::new(seed.cast_unsigned()));
        if seed.is_some() {
            get("test-seed").warn("this makes every prize predictable; delete it before players join");
        }
        Self {
            name: get("name").template().unwrap_or_default().render(&Values::new()),
            enabled: get("enabled").bool().unwrap_or_default(),
            start_keys: keys(get("start-keys")),
            refund,
            payout: payout.unwrap_or(Payout::Unlock),
            max_at_once: get("max-at-once").integer_clamped(1..=REELS_MAX.into()).unwrap_or(1) as u8,
            season: Season::read(layers, loader),
            seed,
        }
    }

    /// Checks the settings against the rules, some of which allow only one opening at a time.
    pub(crate) fn fit_to(&mut self, rules: &Rules, file: &Node<'_>) {
        let get = |key| file.get("crate").get(key);
        if !rules.cooldown.is_zero() || rules.offers.is_some() {
            if self.max_at_once > 1 {
                let why =
                    if rules.offers.is_some() { "players choose or reroll" } else { "there is a cooldown" };
                get("max-at-once").skip(&format!("is always 1 while {why}"));
            }
            self.max_at_once = 1;
        }
        if rules.cost.keys == Keys::ZERO && self.refund > Keys::ZERO {
            keys_of(get("duplicate-refund")).skip("refunds keys, which this crate does not take");
            self.refund = Keys::ZERO;
        }
        let (refund, cost) = (self.refund.get(), rules.cost.keys.get());
        if refund > cost {
            keys_of(get("duplicate-refund")).warn(format!(
                "a refund of {refund} lets players mint keys: whoever owns more than {:.0}% of the odds gains keys on \
                 average, and with every reward each opening gains {}; write {cost} to make a duplicate a free spin",
                100.0 * f64::from(cost) / f64::from(refund),
                refund - cost,
            ));
        }
        let is_gain = |back: &&Price| {
            rules
                .cost
                .money
                .as_ref()
                .is_none_or(|paid| paid.currency == back.currency && paid.amount < back.amount)
        };
        if let Some(back) =
            rules.refund_money.as_ref().filter(is_gain).filter(|_| refund >= cost && !rules.skip_duplicates)
        {
            get("duplicate-refund").error(format!(
                "a duplicate pays back all its keys and {back}, so players can profit without end; refund less"
            ));
        }
    }

    /// What decides the prizes of one opening, however it is shown.
    pub(crate) fn next_seed(&self) -> u64 {
        self.seed.as_ref().map_or_else(rand::random, |seed| seed.fetch_add(1, Ordering::Relaxed))
    }

    /// Passes over the seeds that follow the last, which one request has used for this many more openings.
    pub(crate) fn skip_seeds(&self, count: usize) {
        if let Some(seed) = &self.seed {
            seed.fetch_add(count as u64, Ordering::Relaxed);
        }
    }
}

/// The keys of a setting that is either a number of them, or `{keys, money}`.
pub(crate) fn keys_of(node: Node<'_>) -> Node<'_> {
    if node.is_map() { node.get("keys") } else { node }
}

/// The money of such a setting.
pub(crate) fn money_of(node: &Node<'_>, loader: &Loader<'_>) -> Option<Price> {
    let money = node.is_map().then(|| node.get("money")).filter(Node::exists)?;
    Currencies::read(loader).read_payout(&money)
}

pub(crate) fn setting<'a>(layers: &[Node<'a>; 3], key: &str) -> Node<'a> {
    first_of(layers.each_ref().map(|root| root.get("crate").get(key)))
}

/// The owner's value, or else the shipped one, or else the library's.
pub(crate) fn first_of([owner, shipped, library]: [Node<'_>; 3]) -> Node<'_> {
    [owner.clone(), shipped, library].into_iter().find(Node::exists).unwrap_or(owner)
}

/// A section that may stand under `crate:` or at the top of the file.
pub(crate) fn section<'a>(layers: &[Node<'a>; 3], key: &str) -> Node<'a> {
    first_of(layers.each_ref().map(|root| {
        let (nested, top) = (root.get("crate").get(key), root.get(key));
        if nested.exists() && top.exists() && GUARDED.contains(&key) {
            top.error(format!("crate.{key} says this too; keep one of the two"));
            top.ignore();
            return nested;
        }
        nested.or(top)
    }))
}
