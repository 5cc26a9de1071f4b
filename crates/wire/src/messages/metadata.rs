//! The fields of an entity. Each has an index, which depends on the kind of entity, and a type.

use std::io::Write;

use anyhow::{Result, bail};
use keyfall_config::{Rgb, Styled};
use valence_protocol::math::{Quat, Vec3};
use valence_protocol::{BlockState, Decode, Encode, RawBytes, VarInt};

use crate::fields::Each;
use crate::item::{Icon, packed};
use crate::text::Text;
use crate::{Clientbound, Message, Version, Writer};

const END: u8 = 0xff;

const BYTE: u8 = 0;
const INTEGER: u8 = 1;
const FLOAT: u8 = 3;
const TEXT: u8 = 5;
const ITEM: u8 = 7;
const BOOLEAN: u8 = 8;
const BLOCK: u8 = 14;
const POSE: u8 = 20;

const FLAGS: u8 = 0;
const INVISIBLE: u8 = 0x20;
const GLOWING: u8 = 0x40;

/// The indices and types that have moved.
struct Numbers {
    /// What a display's fields from its translation on are shifted by.
    display: u8,
    skin_layers: u8,
    main_arm: u8,
    vector: u8,
    quaternion: u8,
    arm: u8,
}

impl Numbers {
    fn of(version: Version) -> Self {
        if version >= Version::V26_1 {
            Self { display: 1, skin_layers: 16, main_arm: 15, vector: 39, quaternion: 40, arm: 42 }
        } else if version.is_modern() {
            Self { display: 1, skin_layers: 16, main_arm: 15, vector: 35, quaternion: 36, arm: 38 }
        } else {
            Self { display: 0, skin_layers: 17, main_arm: 18, vector: 26, quaternion: 27, arm: BYTE }
        }
    }
}

/// Something about an entity. A client disconnects at one that its kind of entity does not have.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    /// Valence's flags for any entity, and whether it is invisible whatever they say.
    Flags(u8, bool),
    /// Any entity makes no sound and does not fall.
    Inert,
    /// A dropped item's stack, or a firework's rocket.
    Stack(&'a Icon),
    /// An armor stand has no size, so its eyes are at its position.
    Marker,
    /// A player shows every layer of their skin but the cape, which would hide the armor.
    NoCape,
    /// An interaction's width and height.
    Hitbox(f32, f32),
    /// A click on an interaction swings the arm.
    Responsive,
    /// A display glides to its new transformation in so many ticks, starting now.
    Glide(u16),
    /// A display takes so many ticks to reach each new position. In 1.20.1 it jumps.
    Travel(u16),
    /// A display's offset from its position.
    Translation(Vec3),
    /// A display's size.
    Scale(Vec3),
    /// A display's turn after it is scaled.
    Rotation(Quat),
    /// A display's turn before it is scaled.
    InnerRotation(Quat),
    /// A display always faces the viewer.
    Billboard,
    /// A display is lit wherever it is.
    Bright,
    /// A display's outline.
    Glow(Option<Rgb>),
    /// What an item display shows, and whether as a menu's slot does.
    ShownItem(&'a Icon, bool),
    /// What a block display shows.
    ShownBlock(BlockState),
    /// What a text display says.
    ShownText(&'a Styled),
    /// A text display breaks its lines only where its text does, and has this background, in ARGB.
    Panel(u32),
}

/// Sets fields of an entity. For none, nothing is sent.
#[derive(Clone, Copy)]
pub struct Describe<'a>(pub i32, pub &'a [Field<'a>]);

impl Message for Describe<'_> {
    fn write(&self, out: &mut Writer<'_>) {
        let (Self(id, fields), version) = (*self, out.version());
        let fields = fields.iter().filter(|field| version.is_modern() || !matches!(field, Field::Travel(_)));
        if fields.clone().next().is_some() {
            out.packet(
                Clientbound::SetEntityData,
                (VarInt(id), Each(fields.map(|it| Entry(version, it))), END),
            );
        }
    }
}

#[derive(Clone, Copy)]
struct Entry<'a>(Version, &'a Field<'a>);

impl Encode for Entry<'_> {
    fn encode(&self, out: impl Write) -> Result<()> {
        const FACE_THE_VIEWER: u8 = 3;
        const AS_IN_A_SLOT: u8 = 6;
        const FULL_LIGHT: i32 = 15 << 4 | 15 << 20;
        const TRAVEL_TICKS_MAX: u16 = 59;
        /// In pixels.
        const NO_WRAPPING: i32 = 2000;

        let (Self(version, field), numbers) = (*self, Numbers::of(self.0));
        let display = |index: u8| index + numbers.display;
        let integer = |index: u8, value: i32| (index, INTEGER, VarInt(value));
        match *field {
            Field::Flags(flags, is_invisible) => {
                (FLAGS, BYTE, flags | if is_invisible { INVISIBLE } else { 0 }).encode(out)
            }
            Field::Inert => [(4_u8, BOOLEAN, true), (5, BOOLEAN, true)].encode(out),
            Field::Stack(icon) => (8_u8, ITEM, icon.field(version)).encode(out),
            Field::Marker => (15_u8, BYTE, 0x10_u8).encode(out),
            Field::NoCape => (numbers.skin_layers, BYTE, 0x7e_u8).encode(out),
            Field::Hitbox(width, height) => [(8_u8, FLOAT, width), (9, FLOAT, height)].encode(out),
            Field::Responsive => (10_u8, BOOLEAN, true).encode(out),
            // A client starts to glide when it is sent the delay, even one that has not changed.
            Field::Glide(ticks) => [integer(8, 0), integer(9, ticks.into())].encode(out),
            Field::Travel(ticks) => integer(10, ticks.min(TRAVEL_TICKS_MAX).into()).encode(out),
            Field::Translation(way) => (display(10), numbers.vector, way).encode(out),
            Field::Scale(size) => (display(11), numbers.vector, size).encode(out),
            Field::Rotation(turn) => (display(12), numbers.quaternion, turn).encode(out),
            Field::InnerRotation(turn) => (display(13), numbers.quaternion, turn).encode(out),
            Field::Billboard => (display(14), BYTE, FACE_THE_VIEWER).encode(out),
            Field::Bright => integer(display(15), FULL_LIGHT).encode(out),
            Field::Glow(color) => {
                let (flags, color) = color.map_or((0, -1), |color| (GLOWING, packed(color)));
                ((FLAGS, BYTE, flags), integer(display(21), color)).encode(out)
            }
            Field::ShownItem(icon, as_in_slot) => {
                let context = (display(23), BYTE, if as_in_slot { AS_IN_A_SLOT } else { 0 });
                ((display(22), ITEM, icon.field(version)), context).encode(out)
            }
            Field::ShownBlock(block) => (display(22), BLOCK, VarInt(version.block_state(block))).encode(out),
            Field::ShownText(text) => (display(22), TEXT, Text(version, text)).encode(out),
            Field::Panel(background) => {
                [integer(display(23), NO_WRAPPING), integer(display(24), background.cast_signed())]
                    .encode(out)
            }
        }
    }
}

/// The fields that Valence tracks of a player, such as their pose and the layers of their skin, as it has them.
#[derive(Clone, Default)]
pub struct Posture(pub i32, pub Vec<u8>);

impl Message for Posture {
    fn write(&self, out: &mut Writer<'_>) {
        if !self.1.is_empty() {
            out.packet(Clientbound::SetEntityData, (VarInt(self.0), Tracked(out.version(), &self.1)));
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tracked<'a>(pub(crate) Version, pub(crate) &'a [u8]);

impl Encode for Tracked<'_> {
    fn encode(&self, mut out: impl Write) -> Result<()> {
        let (Self(version, mut rest), old) = (*self, Numbers::of(Version::V1_20_1));
        let new = Numbers::of(version);
        while let [index, kind, value @ ..] = rest {
            rest = value;
            match *kind {
                BYTE | BOOLEAN => _ = u8::decode(&mut rest)?,
                INTEGER | POSE => _ = VarInt::decode(&mut rest)?,
                FLOAT => _ = f32::decode(&mut rest)?,
                other => bail!("a player's field of the type {other}"),
            }
            let head = match *index {
                index if index == old.skin_layers => [new.skin_layers, BYTE],
                index if index == old.main_arm => [new.main_arm, new.arm],
                // From the flags to the health.
                index @ ..=9 => [index, *kind],
                other => bail!("a player's field number {other}"),
            };
            (head, RawBytes(&value[..value.len() - rest.len()])).encode(&mut out)?;
        }
        END.encode(out)
    }
}
