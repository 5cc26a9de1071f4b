//! What one player is shown of the fixtures.

use std::collections::BTreeMap;

use keyfall_config::Values;
use keyfall_host::players::Player;
use keyfall_host::scene::{Part, Scene};
use valence::prelude::*;

use super::fixture::Fixture;
use super::npc::Gaze;

/// The names of a fixture's parts in the scene of a player's labels. Each goes with the fixture's index.
const TEXT: &str = "lobby text";
pub(super) const FIGURE: &str = "lobby figure";

const SEEN_BLOCKS: f64 = 48.0;
/// One that is in view counts as this much nearer, so that it does not flicker at the limit.
const LOYALTY_BLOCKS: f64 = 4.0;
const SEEN_MAX: usize = 48;
/// From an NPC's feet to its text.
const ABOVE_HEAD: DVec3 = DVec3::new(0.0, 2.05, 0.0);

#[derive(Component, Default)]
pub(super) struct Sight {
    /// By the fixture's index.
    shown: BTreeMap<usize, Shown>,
    locale: String,
    /// Where the player stood when the NPCs last looked.
    seen_at: Option<DVec3>,
}

/// What a fixture was last drawn with.
#[derive(Default)]
struct Shown {
    values: Option<Values>,
    gaze: Option<Gaze>,
}

impl Sight {
    /// Forgets fixtures that have been replaced. What is drawn the same again in this tick is not sent.
    pub(super) fn clear(&mut self, scene: &Scene) {
        scene.retain(|part| part.0 != TEXT && part.0 != FIGURE);
        *self = Self::default();
    }

    /// Chooses the fixtures in view, and brings their texts up to date.
    pub(super) fn refresh(
        &mut self,
        fixtures: &[Fixture],
        scene: &Scene,
        reader: Player<'_>,
        position: DVec3,
    ) {
        self.choose(fixtures, scene, position);
        let is_new_language = self.locale != reader.locale();
        reader.locale().clone_into(&mut self.locale);
        for (&index, shown) in &mut self.shown {
            let fixture = &fixtures[index];
            let Some(text) = &fixture.text else { continue };
            let values = text.values(reader);
            if !is_new_language && shown.values.as_ref() == Some(&values) {
                continue;
            }
            let foot = fixture.position + fixture.kind.pick(DVec3::ZERO, ABOVE_HEAD);
            match text.template(&self.locale).render(&values) {
                text if text.is_empty() => scene.remove((TEXT, index)),
                text => scene
                    .set((TEXT, index), Part::label(text).anchored(foot).scaled(Vec3::splat(fixture.scale))),
            }
            shown.values = Some(values);
        }
    }

    /// Turns the NPCs to the player.
    pub(super) fn turn_heads(&mut self, fixtures: &[Fixture], scene: &Scene, position: DVec3) {
        if self.seen_at.replace(position) == Some(position) {
            return;
        }
        for (&index, shown) in &mut self.shown {
            let Fixture { npc: Some(npc), position: feet, .. } = &fixtures[index] else { continue };
            let gaze = npc.gaze(position - *feet);
            if shown.gaze.replace(gaze) != Some(gaze)
                && let Some(figure) = npc.figure(*feet, gaze)
            {
                scene.set((FIGURE, index), figure);
            }
        }
    }

    fn choose(&mut self, fixtures: &[Fixture], scene: &Scene, position: DVec3) {
        let distance = |index: usize| {
            let bonus = if self.shown.contains_key(&index) { LOYALTY_BLOCKS } else { 0.0 };
            fixtures[index].position.distance(position) - bonus
        };
        let is_near = |&index: &usize| fixtures[index].is_shown && distance(index) <= SEEN_BLOCKS;
        let mut near: Vec<usize> = (0..fixtures.len()).filter(is_near).collect();
        if near.len() > SEEN_MAX {
            near.sort_by(|&one, &other| distance(one).total_cmp(&distance(other)));
            near.truncate(SEEN_MAX);
            near.sort_unstable();
        }
        if self.shown.keys().eq(&near) {
            return;
        }
        scene.retain(|part| (part.0 != TEXT && part.0 != FIGURE) || near.contains(&part.1));
        self.shown =
            near.into_iter().map(|index| (index, self.shown.remove(&index).unwrap_or_default())).collect();
        self.seen_at = None;
    }
}
