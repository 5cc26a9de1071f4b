//! Tallies what is inside the packets that a player is sent in play.

use std::collections::HashMap;
use std::fmt::Debug;
use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use azalea_buf::AzBuf;
use azalea_chat::FormattedText;
use azalea_entity::EntityDataItem;
use azalea_inventory::ItemStack;
use azalea_protocol::packets::game::ClientboundGamePacket as Play;
use azalea_world::Section;

use crate::tally::see;

/// In a world as high as the overworld.
const SECTIONS: usize = 24;

/// The kind of each entity that a player has been told of, by its id.
#[derive(Default)]
pub struct Eyes(HashMap<i32, String>);

impl Eyes {
    pub fn look_at(&mut self, packet: &Play) -> Result<()> {
        for (kind, value) in stacks(packet).iter().flat_map(|stack| stack.component_patch().iter()) {
            let group = if value.is_some() { "component" } else { "removed" };
            see(format!("{group} {}", bare(kind.to_str())));
        }
        match packet {
            Play::Login(it) => _ = self.0.insert(it.player_id.0, "self".to_owned()),
            Play::AddEntity(it) => _ = self.0.insert(it.id.0, bare(it.entity_type.to_str()).to_owned()),
            Play::SetEntityData(it) => {
                let kind = self.0.get(&it.id.0).context("fields came for an entity that was never added")?;
                for EntityDataItem { index, value } in &it.packed_items.0 {
                    see(format!("field {kind} {index} {}", variant(value)));
                }
            }
            Play::LevelChunkWithLight(it) => sections(&it.chunk_data.data).context("a chunk's sections")?,
            Play::LevelParticles(it) => see(format!("particle {}", variant(&it.particle))),
            Play::BossEvent(it) => see(format!("boss-bar {}", variant(&it.operation))),
            Play::SetPlayerTeam(it) => see(format!("team {}", variant(&it.method))),
            Play::CustomPayload(it) => see(format!("channel {}", it.identifier)),
            Play::SystemChat(it) if it.overlay => see("text action-bar".to_owned()),
            Play::SystemChat(it) => clicks(&it.content),
            _ => {}
        }
        Ok(())
    }
}

/// The items in a packet, in the order of its bytes.
pub fn stacks(packet: &Play) -> Vec<&ItemStack> {
    match packet {
        Play::ContainerSetSlot(it) => vec![&it.item_stack],
        Play::ContainerSetContent(it) => it.items.iter().chain([&it.carried_item]).collect(),
        Play::SetEquipment(it) => it.slots.slots.iter().map(|(_, stack)| stack).collect(),
        Play::SetEntityData(it) => {
            it.packed_items.0.iter().filter_map(|it| it.value.as_item_stack()).collect()
        }
        _ => Vec::new(),
    }
}

fn sections(bytes: &[u8]) -> Result<()> {
    let mut rest = Cursor::new(bytes);
    for _ in 0..SECTIONS {
        see(format!("palette {}", variant(&Section::azalea_read(&mut rest)?.states.palette)));
    }
    ensure!(rest.position() == bytes.len() as u64, "bytes are left over");
    Ok(())
}

fn clicks(text: &FormattedText) {
    let base = text.get_base();
    if let Some(click) = &base.style.click_event {
        see(format!("click {}", variant(click)));
    }
    base.siblings.iter().for_each(clicks);
}

/// The name of an enum's variant.
pub fn variant(value: &impl Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

fn bare(id: &str) -> &str {
    id.trim_start_matches("minecraft:")
}
