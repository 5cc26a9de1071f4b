//! What a checked packet means.

use bytes::Bytes;
use keyfall_config::Click as MenuClick;
use keyfall_core::SlotClick;
use valence_protocol::math::{DVec3, Vec3};
use valence_protocol::packets::play::click_slot_c2s::ClickMode;
use valence_protocol::packets::play::client_command_c2s::ClientCommand;
use valence_protocol::packets::play::player_action_c2s::PlayerAction;
use valence_protocol::packets::play::player_interact_entity_c2s::EntityInteraction;
use valence_protocol::packets::play::*;
use valence_protocol::{BlockPos, Decode, Direction, Hand, Packet, VarInt};

use super::{IS_BEDROCK, PICKED, PLAYERS_COUNTED, STARTED_MOVING, VEHICLE_MOVED};
use crate::Version;
use crate::item::ShownItem;
use crate::messages::{CountPlayers, MENU_WINDOW, OWN_WINDOW};

/// Something that a player has done. Their moves and their settings are Valence's to read.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A line of chat.
    Chat(String),
    /// A command, without its slash.
    Command(String),
    /// Asks for the completions of a line, under an id.
    Complete(i32, String),
    /// Answers a keep-alive.
    KeepAlive(u64),
    /// The client says that it is Geyser, through which a Bedrock player plays.
    IsBedrock,
    /// How many players a server has, as a proxy answers in the name of one of ours.
    PlayersCounted(String, u32),
    /// What came of the resource pack.
    Pack(PackAnswer),
    /// The sneak key went down.
    StartSneaking,
    /// A sprint began.
    StartSprinting,
    /// A glide with elytra began.
    StartGliding,
    /// A flight began, by two quick presses of the jump key, or else ended.
    Fly(bool),
    /// A key for walking or jumping went down. 1.20.1 does not say so.
    StartMoving,
    /// The keys of a passenger in 1.20.1, at every tick.
    Steer {
        /// Whether the jump key is down.
        jumps: bool,
        /// Whether the sneak key is down.
        sneaks: bool,
    },
    /// Where a passenger in 1.20.1 has steered their boat.
    MoveVehicle(DVec3),
    /// An arm swung.
    Swing(Hand),
    /// A slot of the hotbar was chosen.
    Select(u8),
    /// A window was closed.
    CloseWindow,
    /// A slot was clicked.
    Click(Click),
    /// A creative client has put an item into a slot, or has thrown it out if that is -1.
    CreativeSet(i16, CreativeItem),
    /// A right click on a side of a block, at a point that is measured from the block's lowest corner.
    UseBlock(Hand, BlockPos, Direction, Vec3),
    /// A middle click on a block. 1.20.1 picks by itself, and reports only the slots.
    Pick(BlockPos),
    /// A right click with an item.
    UseItem(Hand),
    /// A click on an entity.
    UseEntity(i32, EntityUse),
    /// A stage of digging at a side of a block.
    Dig(Dig, BlockPos, Direction),
    /// One of the held item was dropped, or else the whole stack.
    Drop {
        /// Whether all of it.
        whole_stack: bool,
    },
    /// The hands swapped their items.
    SwapHands,
    /// The right button was let go.
    Release,
}

/// What a client made of a resource pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackAnswer {
    /// It is in use.
    Loaded,
    /// The player does not want it.
    Declined,
    /// It could not be downloaded or read, or its hash is another.
    Failed,
}

/// How an entity was clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityUse {
    /// With the left button.
    Attack,
    /// With the right. Each click has exactly one of these.
    Use,
    /// Another packet of a right click: for the point that was hit, or for the off hand.
    Echo,
}

/// A stage of digging.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as the game names it")]
pub enum Dig {
    Start,
    Abort,
    Finish,
}

/// A click on a slot. What the client claims that the slots now hold is never read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Click {
    window: u8,
    slot: i16,
    button: i8,
    mode: ClickMode,
}

/// An item that stays bytes until the player is known to be creative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CreativeItem(Bytes);

impl CreativeItem {
    /// `None` for an empty slot.
    pub fn read(&self, version: Version) -> anyhow::Result<Option<ShownItem>> {
        ShownItem::read(version, &self.0)
    }
}

impl Click {
    /// Whether the client means its own inventory.
    pub fn is_in_inventory(self) -> bool {
        self.window == OWN_WINDOW
    }

    /// Whether the client means a menu.
    pub fn is_in_menu(self) -> bool {
        self.window == MENU_WINDOW
    }

    /// As it moves items.
    pub fn on_slot(self) -> SlotClick {
        SlotClick { mode: self.mode as u8, button: self.button, slot: self.slot }
    }

    /// As it presses a button, with that button's slot. A drag presses none. Nor does a double click, whose first
    /// half already arrived as a left click.
    pub fn on_button(self) -> Option<(MenuClick, usize)> {
        const OFF_HAND: i8 = 40;
        let click = match (self.mode, self.button) {
            (ClickMode::Click, 0) => MenuClick::Left,
            (ClickMode::Click, 1) => MenuClick::Right,
            (ClickMode::ShiftClick, 0) => MenuClick::ShiftLeft,
            (ClickMode::ShiftClick, 1) => MenuClick::ShiftRight,
            (ClickMode::Hotbar, OFF_HAND) => MenuClick::Swap,
            (ClickMode::Hotbar, 0..=8) => MenuClick::NumberKey,
            (ClickMode::CreativeMiddleClick, _) => MenuClick::Middle,
            (ClickMode::DropKey, 0) => MenuClick::Drop,
            (ClickMode::DropKey, 1) => MenuClick::ControlDrop,
            _ => return None,
        };
        Some((click, self.slot.try_into().ok()?))
    }

    /// Takes it off the front of a packet.
    pub(super) fn decode(body: &mut &[u8]) -> anyhow::Result<Self> {
        let (window, VarInt(_), slot, button, mode) = Decode::decode(body)?;
        Ok(Self { window, slot, button, mode })
    }
}

impl Input {
    /// Reads a packet that [`Inbound`](super::Inbound) has passed on.
    pub fn read(id: i32, body: &Bytes) -> Option<Self> {
        fn first<'a, T: Decode<'a>>(mut body: &'a [u8]) -> Option<T> {
            T::decode(&mut body).ok()
        }
        Some(match id {
            ChatMessageC2s::ID => Self::Chat(first(body)?),
            CommandExecutionC2s::ID => Self::Command(first(body)?),
            RequestCommandCompletionsC2s::ID => {
                first(body).map(|(VarInt(id), line)| Self::Complete(id, line))?
            }
            KeepAliveC2s::ID => Self::KeepAlive(first(body)?),
            IS_BEDROCK => Self::IsBedrock,
            PLAYERS_COUNTED => {
                let (server, players) = CountPlayers::read_answer(body)?;
                Self::PlayersCounted(server.to_owned(), players)
            }
            ResourcePackStatusC2s::ID => Self::Pack(match first(body)? {
                ResourcePackStatusC2s::SuccessfullyLoaded => PackAnswer::Loaded,
                ResourcePackStatusC2s::Declined => PackAnswer::Declined,
                ResourcePackStatusC2s::FailedDownload => PackAnswer::Failed,
                ResourcePackStatusC2s::Accepted => return None,
            }),
            ClientCommandC2s::ID => match first::<ClientCommandC2s>(body)?.action {
                ClientCommand::StartSneaking => Self::StartSneaking,
                ClientCommand::StartSprinting => Self::StartSprinting,
                ClientCommand::StartFlyingWithElytra => Self::StartGliding,
                _ => return None,
            },
            UpdatePlayerAbilitiesC2s::ID => Self::Fly(first::<u8>(body)? != 0),
            PICKED => Self::Pick(first(body)?),
            STARTED_MOVING => Self::StartMoving,
            PlayerInputC2s::ID => {
                let keys = first::<PlayerInputC2s>(body)?.flags;
                Self::Steer { jumps: keys.jump(), sneaks: keys.unmount() }
            }
            VEHICLE_MOVED => Self::MoveVehicle(first(body)?),
            HandSwingC2s::ID => Self::Swing(first(body)?),
            UpdateSelectedSlotC2s::ID => Self::Select(first(body)?),
            CloseHandledScreenC2s::ID => Self::CloseWindow,
            ClickSlotC2s::ID => Self::Click(Click::decode(&mut &body[..]).ok()?),
            CreativeInventoryActionC2s::ID => Self::CreativeSet(first(body)?, CreativeItem(body.slice(2..))),
            PlayerInteractBlockC2s::ID => {
                first(body).map(|(hand, block, face, point)| Self::UseBlock(hand, block, face, point))?
            }
            PlayerInteractItemC2s::ID => Self::UseItem(first(body)?),
            PlayerInteractEntityC2s::ID => match first(body)? {
                (VarInt(entity), EntityInteraction::Attack) => Self::UseEntity(entity, EntityUse::Attack),
                (VarInt(entity), EntityInteraction::Interact(Hand::Main)) => {
                    Self::UseEntity(entity, EntityUse::Use)
                }
                (VarInt(entity), _) => Self::UseEntity(entity, EntityUse::Echo),
            },
            PlayerActionC2s::ID => {
                let PlayerActionC2s { action, position, direction, .. } = first(body)?;
                match action {
                    PlayerAction::StartDestroyBlock => Self::Dig(Dig::Start, position, direction),
                    PlayerAction::AbortDestroyBlock => Self::Dig(Dig::Abort, position, direction),
                    PlayerAction::StopDestroyBlock => Self::Dig(Dig::Finish, position, direction),
                    PlayerAction::DropAllItems => Self::Drop { whole_stack: true },
                    PlayerAction::DropItem => Self::Drop { whole_stack: false },
                    PlayerAction::ReleaseUseItem => Self::Release,
                    PlayerAction::SwapItemWithOffhand => Self::SwapHands,
                }
            }
            _ => return None,
        })
    }
}
