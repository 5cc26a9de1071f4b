//! Floating text that only one player sees.

use keyfall_config::Styled;
use valence::prelude::*;

use crate::scene::{Audience, Part, Scene};

/// From a block's lowest corner to its label.
const ABOVE: DVec3 = DVec3::new(0.5, 1.3, 0.5);

/// The floating labels of one player, each above a block.
#[derive(Component, Default)]
pub struct Labels(Option<Scene>);

impl Labels {
    /// Makes `wanted` the labels that `owner`, a plugin, shows this player. Only differences are sent.
    pub fn show(world: &mut World, player: Entity, owner: &'static str, wanted: Vec<(BlockPos, Styled)>) {
        let Some(scene) = world.get_mut::<Self>(player).map(|mut labels| labels.0.take()) else { return };
        let scene = scene.unwrap_or_else(|| Scene::new(world, player, DVec3::ZERO, 0.0, Audience::Owner));
        scene.retain(|id| id.0 != owner);
        for (index, (block, text)) in wanted.into_iter().enumerate().filter(|(_, (_, text))| !text.is_empty())
        {
            let corner = DVec3::new(block.x.into(), block.y.into(), block.z.into());
            scene.set((owner, index), Part::label(text).anchored(corner + ABOVE));
        }
        world.entity_mut(player).insert(Self(Some(scene)));
    }

    pub(crate) fn hide(&self, hidden: bool) {
        if let Some(scene) = &self.0 {
            scene.show_to(if hidden { Audience::Players(Vec::new()) } else { Audience::Owner });
        }
    }
}
