//! Floating text that only one player sees.

use keyfall_config::Styled;
use valence::prelude::*;

use crate::packets::{self, Metadata};

const BILLBOARD_FIELD: u8 = 14;
const TEXT_FIELD: u8 = 22;
const FACE_THE_VIEWER: u8 = 3;

/// The floating labels of one player, each above a block.
#[derive(Component, Default)]
pub struct Labels(Vec<Label>);

struct Label {
    owner: &'static str,
    block: BlockPos,
    text: Styled,
    id: i32,
}

impl Labels {
    /// Makes `wanted` the labels that `owner`, a plugin, shows this player. Only differences are sent.
    pub fn show(world: &mut World, player: Entity, owner: &'static str, wanted: Vec<(BlockPos, Styled)>) {
        world.resource_scope(|world, mut ids: Mut<EntityManager>| {
            let Some(mut labels) =
                world.get_mut::<Self>(player).map(|mut labels| std::mem::take(&mut *labels))
            else {
                return;
            };
            if let Some(mut client) = world.get_mut::<Client>(player) {
                labels.update(&mut client, &mut ids, owner, wanted);
            }
            world.entity_mut(player).insert(labels);
        });
    }

    fn update(
        &mut self,
        client: &mut Client,
        ids: &mut EntityManager,
        owner: &'static str,
        wanted: Vec<(BlockPos, Styled)>,
    ) {
        let mut stale: Vec<Label> = self.0.extract_if(.., |label| label.owner == owner).collect();
        for (block, text) in wanted.into_iter().filter(|(_, text)| !text.is_empty()) {
            let shown = stale.iter().position(|label| label.block == block).map(|index| stale.remove(index));
            let id = shown.as_ref().map_or_else(|| spawn(client, ids, block), |label| label.id);
            if shown.is_none_or(|label| label.text != text) {
                Metadata::default()
                    .byte(BILLBOARD_FIELD, FACE_THE_VIEWER)
                    .text(TEXT_FIELD, &text)
                    .send(client, id);
            }
            self.0.push(Label { owner, block, text, id });
        }
        for label in stale {
            packets::despawn_private(client, label.id);
        }
    }
}

fn spawn(client: &mut Client, ids: &mut EntityManager, block: BlockPos) -> i32 {
    let id = ids.next_id().get();
    let above = DVec3::new(block.x.into(), block.y.into(), block.z.into()) + DVec3::new(0.5, 1.3, 0.5);
    packets::spawn_private(client, id, EntityKind::TEXT_DISPLAY, above);
    id
}
