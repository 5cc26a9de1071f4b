//! What a player's screen shows, rebuilt from the packets they were sent.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use keyfall_wire::Clientbound;
use serde_json::Value as Json;
use valence::nbt::{List, Value};
use valence::prelude::*;
use valence::protocol::decode::PacketFrame;
use valence::protocol::packets::login::LoginDisconnectS2c;
use valence::protocol::packets::play::*;
use valence::protocol::sound::SoundId;
use valence::protocol::{Decode, Packet, Sound, VarInt};

use crate::presence::Presence;
use crate::{Entities, Motion};

/// All that one player has been shown. Text is plain, without its colours.
#[derive(Default, Debug)]
#[non_exhaustive]
pub struct View {
    /// Every chat line so far.
    pub(crate) chat: Vec<String>,
    /// The id of every sound so far, like `block.note_block.hat`.
    pub sounds: Vec<String>,
    /// The menu that is open.
    pub window: Option<Window>,
    /// What their own inventory holds, by the slot numbers of its window: 5 to 8 are armor, 9 to 35 the
    /// main part, 36 to 44 the hotbar and 45 the off hand.
    pub inventory: BTreeMap<usize, Item>,
    /// What their cursor holds.
    pub cursor: Option<Item>,
    /// The floating labels that are shown, by entity id.
    pub labels: BTreeMap<i32, String>,
    /// The entities of the scenes they see.
    pub entities: Entities,
    /// The helmet, chestplate, leggings and boots that they were last shown on each entity, by its id.
    pub armor: BTreeMap<i32, [Option<Item>; 4]>,
    /// The reason on their screen, once they have been kicked or refused.
    pub kicked: Option<String>,
    /// How many keep-alives they were sent.
    pub keep_alives: u32,
    /// How they may fly, and how they have been thrown.
    pub motion: Motion,
    pub(crate) presence: Presence,
}

/// An open menu.
#[derive(Clone, Default, PartialEq, Debug)]
#[non_exhaustive]
pub struct Window {
    /// Its title.
    pub title: String,
    /// Its own slots, without the player's inventory below them.
    pub slots: Vec<Option<Item>>,
}

/// What a slot shows.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Item {
    /// The item's id, like `tripwire_hook`.
    pub material: &'static str,
    /// The size of the stack.
    pub count: u8,
    /// Its custom name, or nothing.
    pub name: String,
    /// The lines below the name.
    pub lore: Vec<String>,
    /// All of its data.
    pub nbt: Compound,
}

impl Item {
    /// Its armor trim, like `tide/gold`.
    pub fn trim(&self) -> Option<String> {
        let Value::Compound(trim) = self.nbt.get("Trim")? else { return None };
        let (Value::String(pattern), Value::String(material)) = (trim.get("pattern")?, trim.get("material")?)
        else {
            return None;
        };
        Some(format!("{pattern}/{material}").replace("minecraft:", ""))
    }

    pub(crate) fn new(stack: &ItemStack) -> Self {
        let nbt = stack.nbt.clone().unwrap_or_default();
        let (mut name, mut lore) = (String::new(), Vec::new());
        if let Some(Value::Compound(display)) = nbt.get("display") {
            if let Some(Value::String(json)) = display.get("Name") {
                name = plain(json);
            }
            if let Some(Value::List(List::String(lines))) = display.get("Lore") {
                lore = lines.iter().map(|json| plain(json)).collect();
            }
        }
        Self { material: stack.item.to_str(), count: stack.count(), name, lore, nbt }
    }
}

impl View {
    pub(crate) fn log_in(&mut self, frame: &PacketFrame) {
        if frame.id == LoginDisconnectS2c::ID {
            self.kicked = text(frame).ok();
        }
    }

    pub(crate) fn apply(&mut self, frame: &PacketFrame) -> Result<()> {
        self.presence.apply(frame)?;
        self.motion.apply(frame)?;
        match frame.id {
            GameMessageS2c::ID if frame.body.ends_with(&[0]) => self.chat.push(text(frame)?),
            DisconnectS2c::ID => self.kicked = Some(text(frame)?),
            PlaySoundS2c::ID => {
                if let SoundId::Reference { id } = frame.decode::<PlaySoundS2c<'_>>()?.id {
                    self.sounds
                        .extend(Sound::from_raw(id.0 as u16).map(|sound| sound.to_ident().path().to_owned()));
                }
            }
            OpenScreenS2c::ID => {
                let screen: OpenScreenS2c<'_> = frame.decode()?;
                let title = plain(&serde_json::to_string(&screen.window_title)?);
                self.window =
                    Some(Window { title, slots: vec![None; 9 * (screen.window_type as usize + 1)] });
            }
            CloseScreenS2c::ID => self.window = None,
            InventoryS2c::ID => {
                let window: InventoryS2c<'_> = frame.decode()?;
                (0..)
                    .zip(window.slots.iter())
                    .for_each(|(slot, stack)| self.set(window.window_id, slot, stack));
                self.cursor = window.carried_item.as_ref().as_ref().map(Item::new);
            }
            ScreenHandlerSlotUpdateS2c::ID => {
                let update: ScreenHandlerSlotUpdateS2c<'_> = frame.decode()?;
                self.set(update.window_id as u8, update.slot_idx as usize, &update.slot_data);
            }
            EntityEquipmentUpdateS2c::ID => {
                let worn: EntityEquipmentUpdateS2c = frame.decode()?;
                let armor = self.armor.entry(worn.entity_id.0).or_default();
                for entry in worn.equipment.iter().filter(|entry| entry.slot >= 2) {
                    armor[5 - entry.slot as usize] = entry.item.as_ref().map(Item::new);
                }
                self.entities.apply(frame)?;
            }
            _ => self.entities.apply(frame)?,
        }
        if matches!(frame.id, EntityTrackerUpdateS2c::ID | EntitiesDestroyS2c::ID) {
            let labels = self.entities.shown.iter().filter(|(_, shown)| shown.billboard);
            self.labels = labels.map(|(id, shown)| (*id, shown.text.clone())).collect();
        }
        Ok(())
    }

    /// Of a later version it follows only the chat, a kick, and the title of the menu.
    pub(crate) fn apply_modern(&mut self, kind: Clientbound, mut body: &[u8]) -> Result<()> {
        let text = |mut bytes: &[u8]| {
            let component = keyfall_anvil::read_nameless_nbt(&mut bytes).context("a text that is no NBT")?;
            anyhow::Ok(plain(&keyfall_anvil::safe_text(&component).to_string()))
        };
        match kind {
            Clientbound::SystemChat if body.ends_with(&[0]) => self.chat.push(text(body)?),
            Clientbound::Disconnect => self.kicked = Some(text(body)?),
            Clientbound::OpenScreen => {
                let [_window, _rows] = <[VarInt; 2]>::decode(&mut body)?;
                self.window = Some(Window { title: text(body)?, slots: Vec::new() });
            }
            Clientbound::ContainerClose => self.window = None,
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, window: u8, slot: usize, stack: &Option<ItemStack>) {
        let item = stack.as_ref().map(Item::new);
        let own = match &mut self.window {
            _ if window == 0 => slot,
            Some(menu) if slot < menu.slots.len() => return menu.slots[slot] = item,
            Some(menu) => slot - menu.slots.len() + 9,
            None => return,
        };
        match item {
            Some(item) => self.inventory.insert(own, item),
            None => self.inventory.remove(&own),
        };
    }
}

/// The text that a packet starts with.
fn text(frame: &PacketFrame) -> Result<String> {
    Ok(plain(<&str>::decode(&mut &frame.body[..])?))
}

pub(crate) fn plain(json: &str) -> String {
    spans(json).into_iter().map(|span| span.text).collect()
}

/// A run of text in one style.
#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Span {
    pub(crate) text: String,
    pub(crate) color: u32,
    pub(crate) bold: bool,
}

pub(crate) fn spans(json: &str) -> Vec<Span> {
    fn walk(component: &Json, color: u32, bold: bool) -> Vec<Span> {
        match component {
            Json::String(text) => vec![Span { text: text.clone(), color, bold }],
            Json::Array(parts) => parts.iter().flat_map(|part| walk(part, color, bold)).collect(),
            Json::Object(_) => {
                let hex = component["color"].as_str().and_then(|color| color.strip_prefix('#'));
                let color = hex.and_then(|hex| u32::from_str_radix(hex, 16).ok()).unwrap_or(color);
                let bold = component["bold"].as_bool().unwrap_or(bold);
                ["text", "extra"].iter().flat_map(|key| walk(&component[key], color, bold)).collect()
            }
            _ => Vec::new(),
        }
    }
    walk(&serde_json::from_str(json).expect("the server sends text as JSON"), 0xff_ffff, false)
}
