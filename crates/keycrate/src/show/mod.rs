//! How a committed opening is shown.

use std::sync::Arc;

use keyfall_config::{Effect, Node};
use keyfall_core::{Pacing, SPIN_FRAMES_MAX, STAGGER_SECONDS_MAX};
use valence::prelude::*;

use crate::playback::Won;
use crate::settings::setting;
use crate::{reels, spatial};

/// The keys of `crate:` that change only what players see and hear.
pub(crate) struct Look {
    pub(crate) pacing: Pacing,
    spatial: bool,
    pub(crate) on_spin: Effect,
    pub(crate) on_win: Effect,
    pub(crate) on_duplicate: Effect,
}

impl Look {
    pub(crate) fn read(layers: &[Node<'_>; 3]) -> Self {
        let get = |key| setting(layers, key);
        let stagger = get("stagger-seconds");
        let negative = stagger.string().is_some_and(|text| text.trim_start().starts_with('-'));
        let stagger = if negative { stagger.number() } else { stagger.seconds() }.unwrap_or_default();
        if !(0.0..=STAGGER_SECONDS_MAX).contains(&stagger) {
            get("stagger-seconds").warn(format!("this is held between 0 and {STAGGER_SECONDS_MAX} seconds"));
        }
        let frames = get("spin-frames").integer_clamped(1..=SPIN_FRAMES_MAX.into()).unwrap_or(1);
        Self {
            pacing: Pacing::new(frames as u32, stagger),
            spatial: get("opening").choice(&[("INVENTORY", false), ("SPATIAL", true)]).unwrap_or_default(),
            on_spin: Effect::read(&get("on-spin")),
            on_win: Effect::read(&get("on-win")),
            on_duplicate: Effect::read(&get("on-duplicate")),
        }
    }
}

/// Shows an opening whose playback has begun. Reel `n` falls in `columns[n]`.
pub(crate) fn start(world: &mut World, player: Entity, won: Arc<Won>, columns: &'static [u8]) {
    if !(won.opened.look.spatial && spatial::start(world, player, &won)) {
        reels::start(world, player, won, columns);
    }
}
