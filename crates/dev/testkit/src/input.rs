//! What a player can do with keyboard and mouse.

use keyfall_wire::{Frame, Inbound, Serverbound, Version};
use valence::prelude::*;
use valence::protocol::packets::play::client_settings_c2s::{ChatMode, DisplayedSkinParts, MainArm};
use valence::protocol::packets::play::*;
use valence::protocol::{Encode, Packet, VarInt};

use valence::protocol::packets::play::player_action_c2s::PlayerAction;

use crate::{Item, TestPlayer, TestServer};

/// Longer than a menu's default cooldown and than the time in which a block click counts as a repeat.
pub(crate) const PAUSE_TICKS: u32 = 5;
pub(crate) const EYE_HEIGHT: f64 = 1.62;

impl TestServer {
    /// Types a command, without its slash.
    pub fn command(&mut self, player: TestPlayer, command: &str) {
        let (argument_signatures, message_count, acknowledgement) = (Vec::new(), VarInt(0), [0; 3]);
        self.act(
            player,
            &CommandExecutionC2s {
                command,
                timestamp: 0,
                salt: 0,
                argument_signatures,
                message_count,
                acknowledgement,
            },
        );
    }

    /// Types a line of chat.
    pub fn say(&mut self, player: TestPlayer, message: &str) {
        let (message_count, acknowledgement) = (VarInt(0), [0; 3]);
        self.act(
            player,
            &ChatMessageC2s {
                message,
                timestamp: 0,
                salt: 0,
                signature: None,
                message_count,
                acknowledgement,
            },
        );
    }

    /// Opens `amount` of a crate at once, by command.
    pub fn open(&mut self, player: TestPlayer, crate_id: &str, amount: u8) {
        self.command(player, &format!("crate {crate_id} {amount}"));
    }

    /// Waits a moment, then left-clicks a slot of the open window.
    pub fn click(&mut self, player: TestPlayer, slot: i16) {
        self.ticks(PAUSE_TICKS);
        self.click_with(player, slot, 0, 0);
    }

    /// Clicks a slot at once, with the protocol's numbers for the mode and the button.
    pub fn click_with(&mut self, player: TestPlayer, slot: i16, mode: u8, button: u8) {
        let client = &self.clients[player.0];
        let [high, low] = slot.to_be_bytes();
        client.send_raw(
            ClickSlotC2s::ID,
            vec![client.view.window.is_some().into(), 0, high, low, button, mode],
        );
        self.ticks(3);
    }

    /// Queues any packet for the next tick, by its id and its body.
    #[doc(hidden)]
    pub fn send(&mut self, player: TestPlayer, id: i32, body: Vec<u8>) {
        self.clients[player.0].send_raw(id, body);
    }

    /// Makes a player's client hold back its answers to keep-alives, as the game may while it loads, or send them.
    pub fn hold_back_keep_alives(&mut self, player: TestPlayer, holds_back: bool) {
        self.clients[player.0].hold_back_keep_alives(holds_back);
    }

    /// Presses Escape.
    pub fn close_window(&mut self, player: TestPlayer) {
        let window = self.clients[player.0].view.window.take();
        self.act(player, &CloseHandledScreenC2s { window_id: window.is_some().into() });
    }

    /// Selects a hotbar slot, from 0 to 8.
    pub fn select(&mut self, player: TestPlayer, slot: u8) {
        self.act(player, &UpdateSelectedSlotC2s { slot });
    }

    /// Right-clicks at once with what is in the main hand. A vanilla client also sends this after a click on most
    /// blocks and entities.
    pub fn use_item(&mut self, player: TestPlayer) {
        self.act(player, &PlayerInteractItemC2s { hand: Hand::Main, sequence: VarInt(1) });
    }

    /// Presses Q, which drops one of the held item.
    pub fn drop_one(&mut self, player: TestPlayer) {
        self.press(player, PlayerAction::DropItem);
    }

    /// Presses F, which swaps the hands.
    pub fn swap_hands(&mut self, player: TestPlayer) {
        self.press(player, PlayerAction::SwapItemWithOffhand);
    }

    /// Puts an item into a slot as a creative client does, whatever mode the player is in.
    pub fn conjure(&mut self, player: TestPlayer, slot: i16, item: Option<&Item>) {
        let stack = |item: &Item| {
            Some(ItemStack::new(ItemKind::from_str(item.material)?, item.count, Some(item.nbt.clone())))
        };
        self.act(player, &CreativeInventoryActionC2s { slot, clicked_item: item.and_then(stack) });
        self.ticks(PAUSE_TICKS);
    }

    /// Middle-clicks a block, as versions after 1.20.1 report it.
    pub fn pick_block(&mut self, player: TestPlayer, block: [i32; 3]) {
        let (version, mut body, mut frames) = (Version::NEWEST, Vec::new(), Vec::new());
        (BlockPos::from(block), false).encode(&mut body).expect("a block lies in the world");
        let frame =
            Frame { id: Serverbound::PickItemFromBlock.id(version).unwrap_or_default(), body: body.into() };
        Inbound::new(version).read(frame, &mut frames).expect("the packet is sound");
        frames.into_iter().for_each(|frame| self.send(player, frame.id, frame.body.into()));
        self.ticks(PAUSE_TICKS);
    }

    fn press(&mut self, player: TestPlayer, action: PlayerAction) {
        let (position, direction) = (BlockPos::default(), Direction::Down);
        self.act(player, &PlayerActionC2s { action, position, direction, sequence: VarInt(0) });
    }

    /// Turns to face the middle of a block.
    pub fn look_at(&mut self, player: TestPlayer, [x, y, z]: [i32; 3]) {
        let entity = self.entity(player);
        let feet = self.world().get::<Position>(entity).map_or(DVec3::ZERO, |position| position.0);
        let mut look = Look::default();
        look.set_vec(
            (DVec3::new(x.into(), y.into(), z.into()) + 0.5 - feet - DVec3::Y * EYE_HEIGHT)
                .normalize()
                .as_vec3(),
        );
        self.act(player, &LookAndOnGroundC2s { yaw: look.yaw, pitch: look.pitch, on_ground: true });
    }

    /// Waits a moment, then right-clicks a block with all that a vanilla client sends: one packet for each
    /// hand, and a swing.
    pub fn right_click(&mut self, player: TestPlayer, block: [i32; 3]) {
        self.ticks(PAUSE_TICKS);
        for hand in [Hand::Main, Hand::Off] {
            let (position, face, cursor_pos) = (block.into(), Direction::Up, Vec3::splat(0.5));
            let packet = PlayerInteractBlockC2s {
                hand,
                position,
                face,
                cursor_pos,
                head_inside_block: false,
                sequence: VarInt(1),
            };
            self.clients[player.0].send(&packet);
        }
        self.act(player, &HandSwingC2s { hand: Hand::Main });
    }

    /// Waits a moment, then left-clicks a block as in adventure mode: a look and a swing.
    pub fn left_click(&mut self, player: TestPlayer, block: [i32; 3]) {
        self.look_at(player, block);
        self.ticks(PAUSE_TICKS);
        self.act(player, &HandSwingC2s { hand: Hand::Main });
    }

    /// One tick reads the packet, and the next shows what storage made of it.
    pub(crate) fn act<P: Packet + Encode>(&mut self, player: TestPlayer, packet: &P) {
        self.clients[player.0].send(packet);
        self.ticks(2);
    }
}

pub(crate) fn settings(locale: &str) -> ClientSettingsC2s<'_> {
    ClientSettingsC2s {
        locale,
        view_distance: 8,
        chat_mode: ChatMode::Enabled,
        chat_colors: true,
        displayed_skin_parts: DisplayedSkinParts::new(),
        main_arm: MainArm::Right,
        enable_text_filtering: false,
        allow_server_listings: true,
    }
}
