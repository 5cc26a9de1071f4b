//! Floating text that only one player sees.

use std::collections::BTreeMap;

use valence::prelude::*;

use super::{Audience, Part, Scene};
use crate::files::Phrase;
use crate::players::Player;

/// From a block's lowest corner to its label.
const ABOVE: DVec3 = DVec3::new(0.5, 1.3, 0.5);

/// The floating labels of one player, each above a block.
#[derive(Component)]
pub struct Labels {
    scene: Scene,
    asked: BTreeMap<&'static str, Asked>,
}

/// What one plugin last asked for.
#[derive(Default)]
struct Asked {
    labels: Vec<(BlockPos, Phrase)>,
    /// The language that they are shown in. `None` if some may be missing, for lack of room.
    shown_in: Option<String>,
}

impl Labels {
    pub(super) fn new(world: &mut World, player: Entity) -> Self {
        Self { scene: Scene::new(world, player, DVec3::ZERO, 0.0, Audience::Owner), asked: BTreeMap::new() }
    }

    /// The scene that holds a player's labels, to which a plugin may add parts under names of its own. That costs
    /// less than another scene for each player. Its origin is the world's, so [anchor](Part::anchored) each part.
    /// It is hidden while the player has a [`Stage`](super::Stage).
    pub fn scene(world: &World, player: Entity) -> Option<&Scene> {
        world.get::<Self>(player).map(|labels| &labels.scene)
    }

    /// Makes `wanted` the labels that `owner`, a plugin, shows this player. Only those that differ are drawn again.
    pub fn show(world: &mut World, player: Entity, owner: &'static str, wanted: Vec<(BlockPos, Phrase)>) {
        let Some(viewer) = Player::get(world, player) else { return };
        let locale = viewer.locale().to_owned();
        let complete =
            |(block, phrase): (BlockPos, Phrase)| (block, phrase.completed(viewer).unwrap_or(phrase));
        let wanted: Vec<_> = wanted.into_iter().map(complete).collect();
        let Some(own) = world.get_mut::<Self>(player).map(Mut::into_inner) else { return };
        let scene = &own.scene;
        let old = own.asked.entry(owner).or_default();
        let shown = if old.shown_in.as_ref() == Some(&locale) { &old.labels[..] } else { &[] };

        (wanted.len()..old.labels.len()).for_each(|index| scene.remove((owner, index)));
        let mut has_room = true;
        for (index, (block, phrase)) in wanted.iter().enumerate() {
            if shown.get(index).is_some_and(|(at, said)| at == block && said.is_like(phrase)) {
                continue;
            }
            let corner = DVec3::new(block.x.into(), block.y.into(), block.z.into());
            match phrase.render_in(&locale) {
                text if text.is_empty() => scene.remove((owner, index)),
                text => scene.set((owner, index), Part::label(text).anchored(corner + ABOVE)),
            }
            has_room &= !scene.is_full();
        }
        *old = Asked { labels: wanted, shown_in: has_room.then_some(locale) };
    }

    pub(super) fn hide(&self, hidden: bool) {
        self.scene.show_to(if hidden { Audience::Players(Vec::new()) } else { Audience::Owner });
    }
}
