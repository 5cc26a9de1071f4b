//! Floating text that only one player sees.

use valence::prelude::*;

use crate::files::Phrase;
use crate::players::Player;
use crate::scene::{Audience, Part, Scene};

/// From a block's lowest corner to its label.
const ABOVE: DVec3 = DVec3::new(0.5, 1.3, 0.5);

/// The floating labels of one player, each above a block.
#[derive(Component, Default)]
pub struct Labels {
    scene: Option<Scene>,
    /// What each plugin last asked for, and the language that it was put into.
    asked: Vec<(&'static str, String, Vec<(BlockPos, Phrase)>)>,
}

impl Labels {
    /// Makes `wanted` the labels that `owner`, a plugin, shows this player. Only those that differ are drawn again.
    pub fn show(world: &mut World, player: Entity, owner: &'static str, wanted: Vec<(BlockPos, Phrase)>) {
        let Some(locale) = Player::get(world, player).map(|viewer| viewer.locale().to_owned()) else {
            return;
        };
        let Some(mut labels) = world.get_mut::<Self>(player).map(|mut it| std::mem::take(&mut *it)) else {
            return;
        };
        let scene =
            labels.scene.get_or_insert_with(|| Scene::new(world, player, DVec3::ZERO, 0.0, Audience::Owner));
        let (_, old_locale, old) =
            labels.asked.extract_if(.., |(of, ..)| *of == owner).next().unwrap_or_default();

        for (index, (block, phrase)) in wanted.iter().enumerate() {
            let is_shown = old.get(index).is_some_and(|(at, said)| at == block && said.is_like(phrase));
            if is_shown && old_locale == locale {
                continue;
            }
            let corner = DVec3::new(block.x.into(), block.y.into(), block.z.into());
            match phrase.render_in(&locale) {
                text if text.is_empty() => scene.remove((owner, index)),
                text => scene.set((owner, index), Part::label(text).anchored(corner + ABOVE)),
            }
        }
        (wanted.len()..old.len()).for_each(|index| scene.remove((owner, index)));
        labels.asked.push((owner, locale, wanted));
        world.entity_mut(player).insert(labels);
    }

    pub(crate) fn hide(&self, hidden: bool) {
        if let Some(scene) = &self.scene {
            scene.show_to(if hidden { Audience::Players(Vec::new()) } else { Audience::Owner });
        }
    }
}
