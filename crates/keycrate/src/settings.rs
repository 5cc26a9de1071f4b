//! The `crate:` section of a crate's `config.yml`.

use std::sync::atomic::{AtomicU64, Ordering};

use keyfall_config::{Effect, Node, Styled, Values};
use keyfall_core::{Keys, Pacing, Payout, REELS_MAX, SPIN_FRAMES_MAX, STAGGER_SECONDS_MAX};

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
    pub(crate) pacing: Pacing,
    pub(crate) spatial: bool,
    /// The seed of the next opening, where an owner has fixed them.
    seed: Option<AtomicU64>,
    pub(crate) on_spin: Effect,
    pub(crate) on_win: Effect,
    pub(crate) on_duplicate: Effect,
}

impl Settings {
    /// Takes each key from the first of `layers` that has it: the owner's file, then the defaults.
    pub(crate) fn read(layers: &[Node<'_>; 3]) -> Self {
        let get = |key| setting(layers, key);
        let keys = |node: Node<'_>| {
            let count = node.integer_in(0..=KEYS_AT_ONCE_MAX.into()).unwrap_or_default();
            Keys::new(count as u32).unwrap_or_default()
        };
        let refund = keys(get("duplicate-refund"));
        if refund.get() > 1 {
            get("duplicate-refund").warn(format!(
                "a refund of {refund} lets players mint keys: whoever owns more than {:.0}% of the odds gains keys on \
                 average, and with every reward each opening gains {}; write 1 to make a duplicate a free spin",
                100.0 / f64::from(refund.get()),
                refund.get() - 1,
            ));
        }
        let stagger = get("stagger-seconds");
        let negative = stagger.string().is_some_and(|text| text.trim_start().starts_with('-'));
        let stagger = if negative { stagger.number() } else { stagger.seconds() }.unwrap_or_default();
        if !(0.0..=STAGGER_SECONDS_MAX).contains(&stagger) {
            get("stagger-seconds").warn(format!("this is held between 0 and {STAGGER_SECONDS_MAX} seconds"));
        }
        let frames = get("spin-frames").integer_clamped(1..=SPIN_FRAMES_MAX.into()).unwrap_or(1);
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
            pacing: Pacing::new(frames as u32, stagger),
            spatial: get("opening").choice(&[("INVENTORY", false), ("SPATIAL", true)]).unwrap_or_default(),
            seed,
            on_spin: Effect::read(&get("on-spin")),
            on_win: Effect::read(&get("on-win")),
            on_duplicate: Effect::read(&get("on-duplicate")),
        }
    }

    /// What decides the prizes of one opening, however it is shown.
    pub(crate) fn next_seed(&self) -> u64 {
        self.seed.as_ref().map_or_else(rand::random, |seed| seed.fetch_add(1, Ordering::Relaxed))
    }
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
