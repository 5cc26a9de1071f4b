//! The keys of `crate:` that change only what players see and hear.

use std::sync::Arc;

use keyfall_config::{Effect, Node};
use keyfall_core::{Pacing, SPIN_FRAMES_MAX, STAGGER_SECONDS_MAX};
use keyfall_host::Icon;

use super::{Opening, OpeningFiles, Openings};
use crate::Reward;
use crate::bound::Idle;
use crate::settings::setting;
use crate::tiers::Tiers;

const CARD_SECONDS_MAX: f64 = 60.0;
const TICKS_PER_SECOND: f64 = 20.0;

pub(crate) struct Look {
    /// A player gets the first that will have them.
    pub(super) openings: Vec<Arc<dyn Opening>>,
    pub(crate) pacing: Pacing,
    /// How long a card waits to be turned.
    pub(crate) card_ticks: u32,
    /// That of each reward's tier, in the order of the rewards, or none.
    pub(super) panes: Vec<Icon>,
    pub(crate) idle: Option<Idle>,
    pub(crate) has_lid: bool,
    pub(super) on_spin: Effect,
    pub(super) on_win: Effect,
    pub(super) on_duplicate: Effect,
}

impl Look {
    pub(crate) fn read(
        layers: &[Node<'_>; 3],
        tiers: &Tiers,
        rewards: &[Reward],
        openings: &Openings,
        files: &OpeningFiles<'_>,
    ) -> Self {
        let get = |key| setting(layers, key);
        let stagger = seconds(&get("stagger-seconds"), STAGGER_SECONDS_MAX);
        let frames = get("spin-frames").integer_clamped(1..=SPIN_FRAMES_MAX.into()).unwrap_or(1);
        let has_panes = get("tier-panes").bool().unwrap_or_default();
        let panes: Vec<Icon> = tiers.panes().filter(|_| has_panes).collect();
        Self {
            openings: openings.read(&get("opening"), files),
            pacing: Pacing::new(frames as u32, stagger),
            card_ticks: (seconds(&get("card-seconds"), CARD_SECONDS_MAX) * TICKS_PER_SECOND).round() as u32,
            panes: rewards.iter().map_while(|reward| panes.get(reward.tier_rank).cloned()).collect(),
            idle: Idle::read(layers),
            has_lid: get("lid").bool().unwrap_or_default(),
            on_spin: Effect::read(&get("on-spin")),
            on_win: Effect::read(&get("on-win")),
            on_duplicate: Effect::read(&get("on-duplicate")),
        }
    }
}

fn seconds(node: &Node<'_>, most: f64) -> f64 {
    let negative = node.string().is_some_and(|text| text.trim_start().starts_with('-'));
    let seconds = if negative { node.number() } else { node.seconds() }.unwrap_or_default();
    if !(0.0..=most).contains(&seconds) {
        node.warn(format!("this is held between 0 and {most} seconds"));
    }
    seconds.clamp(0.0, most)
}
