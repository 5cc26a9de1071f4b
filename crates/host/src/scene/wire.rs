//! The packets that make a client show a part, in protocol 763.
//!
//! That version cannot glide between two entity positions. So a display stands at its scene's origin for
//! good, unturned, and all of its movement is in its transformation, which does glide.

use std::f32::consts::PI;

use valence::math::Quat;
use valence::prelude::*;
use valence::protocol::packets::play::player_list_s2c::{PlayerListActions, PlayerListEntry};
use valence::protocol::packets::play::team_s2c::{
    CollisionRule, Mode, NameTagVisibility, TeamColor, TeamFlags,
};
use valence::protocol::packets::play::*;
use valence::protocol::{ByteAngle, RawBytes, VarInt, WritePacket};

use super::part::Shape;
use super::{Equipment, Part, Place, Skin};
use crate::icon;
use crate::packets::{self, EquipmentS2c, Metadata, Writer};

const FLAGS: u8 = 0;
const GLIDE_DELAY: u8 = 8;
const GLIDE_TICKS: u8 = 9;
const TRANSLATION: u8 = 10;
const SCALE: u8 = 11;
const LEFT_ROTATION: u8 = 12;
const RIGHT_ROTATION: u8 = 13;
const BILLBOARD: u8 = 14;
const BRIGHTNESS: u8 = 15;
const GLOW_COLOR: u8 = 21;
/// The item, block or text of a display.
const CONTENT: u8 = 22;
const ITEM_CONTEXT: u8 = 23;
const LINE_WIDTH: u8 = 23;
const BACKGROUND: u8 = 24;
const HITBOX_WIDTH: u8 = 8;
const HITBOX_HEIGHT: u8 = 9;
const HITBOX_SWINGS: u8 = 10;
const SKIN_LAYERS: u8 = 17;

const GLOWING: u8 = 0x40;
const FACE_THE_VIEWER: u8 = 3;
const FULL_LIGHT: i32 = 15 << 4 | 15 << 20;
const AS_IN_A_SLOT: u8 = 6;
/// In pixels: wide enough that only the text's own line breaks count.
const NO_WRAPPING: i32 = 2000;
/// All but the cape, which would hide the armor.
const LAYERS_SHOWN: u8 = 0x7e;
/// A mannequin that turns by more degrees than this at once has its body brought round.
const SHARP_TURN: f32 = 20.0;

/// Where the entity that shows a part stands.
pub(super) fn position(place: Place, part: &Part) -> DVec3 {
    part.anchor + if glides(part) { place.origin } else { place.to_world(part.translation) }
}

fn glides(part: &Part) -> bool {
    matches!(part.shape, Shape::Item { .. } | Shape::Block(_) | Shape::Text { .. })
}

fn yaw(place: Place, part: &Part) -> f32 {
    let front = place.turn * part.rotation * Vec3::Z;
    if matches!(part.shape, Shape::Mannequin { .. }) { (-front.x).atan2(front.z).to_degrees() } else { 0.0 }
}

pub(super) fn spawn(out: &mut Writer<'_>, place: Place, id: i32, part: &Part) {
    let position = position(place, part);
    let kind = match &part.shape {
        Shape::Item { .. } => EntityKind::ITEM_DISPLAY,
        Shape::Block(_) => EntityKind::BLOCK_DISPLAY,
        Shape::Text { .. } | Shape::Label(_) => EntityKind::TEXT_DISPLAY,
        Shape::Hitbox { .. } => EntityKind::INTERACTION,
        Shape::Mannequin { skin, equipment } => {
            spawn_mannequin(out, id, skin, position, yaw(place, part));
            return dress(out, id, equipment);
        }
    };
    packets::spawn_private(out, id, kind, position);
    fields(place, None, part).send(out, id);
}

/// `old` must be able to [become](Part::can_become) `new`.
pub(super) fn update(out: &mut Writer<'_>, place: Place, id: i32, old: &Part, new: &Part) {
    let [(was, old_yaw), (position, yaw)] = [old, new].map(|part| (position(place, part), yaw(place, part)));
    if (was, old_yaw) != (position, yaw) {
        let (yaw, pitch) = (ByteAngle::from_degrees(yaw), ByteAngle(0));
        out.write_packet(&EntityPositionS2c { entity_id: VarInt(id), position, yaw, pitch, on_ground: true });
    }
    let Shape::Mannequin { equipment, .. } = &new.shape else {
        return fields(place, Some(old), new).send(out, id);
    };
    if old_yaw != yaw {
        face(out, id, yaw, old.rotation.angle_between(new.rotation).to_degrees() > SHARP_TURN);
    }
    if old.shape != new.shape {
        dress(out, id, equipment);
    }
}

pub(super) fn despawn(out: &mut Writer<'_>, id: i32, part: &Part) {
    packets::despawn_private(out, id);
    if let Shape::Mannequin { skin, .. } = &part.shape {
        out.write_packet(&PlayerRemoveS2c { uuids: (&[skin.double(id)][..]).into() });
        out.write_packet(&TeamS2c { team_name: &mannequin_name(id), mode: Mode::RemoveTeam });
    }
}

/// The tracked fields of `new` that a client which has `old` lacks.
fn fields(place: Place, old: Option<&Part>, new: &Part) -> Metadata {
    let mut fields = Metadata::default();
    if old.is_none_or(|old| old.shape != new.shape) {
        fields = content(&new.shape);
    }
    if new.clickable().is_some() {
        return fields;
    }
    if glides(new) && old.is_none_or(|old| old.translation != new.translation) {
        fields = fields.vector(TRANSLATION, place.turn * new.translation);
    }
    if glides(new) && old.is_none_or(|old| old.rotation != new.rotation) {
        fields = fields.quaternion(LEFT_ROTATION, place.turn * new.rotation);
    }
    if old.map_or(Vec3::ONE, |old| old.scale) != new.scale {
        fields = fields.vector(SCALE, new.scale);
    }
    if old.and_then(|old| old.glow) != new.glow {
        let (flags, color) = new.glow.map_or((0, -1), |color| (GLOWING, icon::packed(color)));
        fields = fields.byte(FLAGS, flags).integer(GLOW_COLOR, color);
    }
    match (old, &new.shape) {
        // Clients turn an item half way round, which this undoes.
        (None, Shape::Item { .. }) => {
            fields.quaternion(RIGHT_ROTATION, Quat::from_rotation_y(PI)).integer(BRIGHTNESS, FULL_LIGHT)
        }
        (None, _) => fields.integer(BRIGHTNESS, FULL_LIGHT),
        (Some(_), _) if fields.is_empty() => fields,
        // A client starts to glide when it is sent the delay, even one that has not changed.
        (Some(_), _) => fields.integer(GLIDE_DELAY, 0).integer(GLIDE_TICKS, new.ticks.into()),
    }
}

fn content(shape: &Shape) -> Metadata {
    let fields = Metadata::default();
    match shape {
        Shape::Item { icon, as_in_slot } => {
            fields.icon(CONTENT, icon).byte(ITEM_CONTEXT, if *as_in_slot { AS_IN_A_SLOT } else { 0 })
        }
        Shape::Block(block) => fields.block(CONTENT, *block),
        Shape::Text { text, background } => fields
            .text(CONTENT, text)
            .integer(LINE_WIDTH, NO_WRAPPING)
            .integer(BACKGROUND, background.cast_signed()),
        Shape::Label(text) => fields.byte(BILLBOARD, FACE_THE_VIEWER).text(CONTENT, text),
        Shape::Hitbox { width, height } => {
            fields.float(HITBOX_WIDTH, *width).float(HITBOX_HEIGHT, *height).boolean(HITBOX_SWINGS, true)
        }
        Shape::Mannequin { .. } => fields,
    }
}

/// No player can have it, so the team that hides its name tag takes nobody else in.
fn mannequin_name(id: i32) -> String {
    format!("#{id}")
}

/// A client draws only players whose profile it has. This one stays off the tab list.
fn spawn_mannequin(out: &mut Writer<'_>, id: i32, skin: &Skin, position: DVec3, yaw: f32) {
    let (name, player_uuid) = (mannequin_name(id), skin.double(id));
    let properties = (&*skin.textures).into();
    let profile = PlayerListEntry { player_uuid, username: &name, properties, ..Default::default() };
    let actions = PlayerListActions::new().with_add_player(true);
    out.write_packet(&PlayerListS2c { actions, entries: vec![profile].into() });
    let mode = Mode::CreateTeam {
        team_display_name: Text::default().into(),
        friendly_flags: TeamFlags::new(),
        name_tag_visibility: NameTagVisibility::Never,
        collision_rule: CollisionRule::Never,
        team_color: TeamColor::Reset,
        team_prefix: Text::default().into(),
        team_suffix: Text::default().into(),
        entities: vec![&name],
    };
    out.write_packet(&TeamS2c { team_name: &name, mode });
    let (entity_id, pitch) = (VarInt(id), ByteAngle(0));
    out.write_packet(&PlayerSpawnS2c {
        entity_id,
        player_uuid,
        position,
        yaw: ByteAngle::from_degrees(yaw),
        pitch,
    });
    Metadata::default().byte(SKIN_LAYERS, LAYERS_SHOWN).send(out, id);
    face(out, id, yaw, true);
}

/// No packet turns a player's body. It trails the head by up to 50 degrees, and lines up when the arm swings.
fn face(out: &mut Writer<'_>, id: i32, yaw: f32, with_body: bool) {
    out.write_packet(&EntitySetHeadYawS2c { entity_id: VarInt(id), head_yaw: ByteAngle::from_degrees(yaw) });
    if with_body {
        out.write_packet(&EntityAnimationS2c { entity_id: VarInt(id), animation: 0 });
    }
}

fn dress(out: &mut Writer<'_>, id: i32, equipment: &Equipment) {
    // The top bit of a slot says that another follows.
    let slots = [0x85, 0x84, 0x83, 2].into_iter().zip(equipment);
    let entries: Vec<u8> = slots.flat_map(|(slot, icon)| [&[slot], icon.item().0].concat()).collect();
    out.write_packet(&EquipmentS2c { entity: VarInt(id), entries: RawBytes(&entries) });
}
