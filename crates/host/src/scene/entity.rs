//! The entity that shows a part.
//!
//! 1.20.1 cannot glide between two entity positions. So a display stands at its scene's origin for good,
//! unturned, and all of its movement is in its transformation, which glides in every version.

use std::f32::consts::PI;

use keyfall_wire::Writer;
use keyfall_wire::messages::{
    self, AddProfile, Angle, Describe, Despawn, EntityType, Equip, EquipmentSlot, Field, ForgetNameTag,
    HideNameTag, RemoveProfile, Spawn, Swing, TurnHead,
};
use valence::math::Quat;
use valence::prelude::*;

use super::part::Shape;
use super::{Equipment, Part, Place, Skin};
use crate::Icon;

/// A mannequin that turns by more degrees than this at once has its body brought round.
const SHARP_TURN: f32 = 20.0;
/// Nearly solid black, in ARGB. The game's own is a quarter black, on which pale text is lost against sky or snow.
const LABEL_BACKGROUND: u32 = 0xF0_00_00_00;

/// Where it stands.
pub(super) fn position(place: Place, part: &Part) -> DVec3 {
    part.anchor + if glides(part) { place.origin } else { place.to_world(part.translation) }
}

fn glides(part: &Part) -> bool {
    matches!(part.shape, Shape::Item { .. } | Shape::Block(_) | Shape::Text { .. })
}

/// Its yaw and pitch.
fn look(place: Place, part: &Part) -> [f32; 2] {
    if !matches!(part.shape, Shape::Mannequin { .. }) {
        return [0.0; 2];
    }
    let front = place.turn * part.rotation * Vec3::Z;
    [(-front.x).atan2(front.z), (-front.y).atan2(front.x.hypot(front.z))].map(f32::to_degrees)
}

pub(super) fn spawn(out: &mut Writer<'_>, place: Place, id: i32, part: &Part) {
    let position = position(place, part);
    let kind = match &part.shape {
        Shape::Item { .. } => EntityType::ItemDisplay,
        Shape::Block(_) => EntityType::BlockDisplay,
        Shape::Text { .. } | Shape::Label(_) => EntityType::TextDisplay,
        Shape::Hitbox { .. } => EntityType::Interaction,
        Shape::Mannequin { skin, equipment, held } => {
            spawn_mannequin(out, id, skin, position, look(place, part));
            return dress(out, id, equipment, held.clone());
        }
    };
    out.write(&Spawn::new(id, kind, position));
    out.write(&Describe(id, &fields(place, None, part)));
}

/// `old` must be able to [become](Part::can_become) `new`.
pub(super) fn update(out: &mut Writer<'_>, place: Place, id: i32, old: &Part, new: &Part) {
    let [(was, old_look), (position, look)] =
        [old, new].map(|part| (position(place, part), look(place, part)));
    if (was, old_look) != (position, look) {
        if matches!(new.shape, Shape::Label(_)) {
            out.write(&Describe(id, &[Field::Travel(new.ticks)]));
        }
        out.write(&messages::Place { id, position, look, on_ground: true });
    }
    let Shape::Mannequin { equipment, held, .. } = &new.shape else {
        return out.write(&Describe(id, &fields(place, Some(old), new)));
    };
    if old_look[0] != look[0] {
        face(out, id, look[0], old.rotation.angle_between(new.rotation).to_degrees() > SHARP_TURN);
    }
    if old.shape != new.shape {
        let was_holding = matches!(old.shape, Shape::Mannequin { held: Some(_), .. });
        dress(out, id, equipment, held.clone().or_else(|| was_holding.then(Icon::empty)));
    }
}

pub(super) fn despawn(out: &mut Writer<'_>, id: i32, part: &Part) {
    out.write(&Despawn(id));
    if let Shape::Mannequin { skin, .. } = &part.shape {
        out.write(&RemoveProfile(skin.double(id)));
        out.write(&ForgetNameTag(&mannequin_name(id)));
    }
}

/// The fields of `new` that a client which has `old` lacks.
fn fields<'a>(place: Place, old: Option<&Part>, new: &'a Part) -> Vec<Field<'a>> {
    let mut fields =
        if old.is_none_or(|old| old.shape != new.shape) { content(&new.shape) } else { Vec::new() };
    if new.clickable().is_some() {
        return fields;
    }
    if glides(new) && old.is_none_or(|old| old.translation != new.translation) {
        fields.push(Field::Translation(place.turn * new.translation));
    }
    if glides(new) && old.is_none_or(|old| old.rotation != new.rotation) {
        fields.push(Field::Rotation(place.turn * new.rotation));
    }
    if old.map_or(Vec3::ONE, |old| old.scale) != new.scale {
        fields.push(Field::Scale(new.scale));
    }
    if old.and_then(|old| old.glow) != new.glow {
        fields.push(Field::Glow(new.glow));
    }
    match (old, &new.shape) {
        // Clients turn an item half way round, which this undoes.
        (None, Shape::Item { .. }) => {
            fields.extend([Field::InnerRotation(Quat::from_rotation_y(PI)), Field::Bright])
        }
        (None, _) => fields.push(Field::Bright),
        (Some(_), _) if fields.is_empty() => {}
        (Some(_), _) => fields.push(Field::Glide(new.ticks)),
    }
    fields
}

fn content(shape: &Shape) -> Vec<Field<'_>> {
    match shape {
        Shape::Item { icon, as_in_slot } => vec![Field::ShownItem(icon, *as_in_slot)],
        Shape::Block(block) => vec![Field::ShownBlock(*block)],
        Shape::Text { text, background } => vec![Field::ShownText(text), Field::Panel(*background)],
        Shape::Label(text) => vec![Field::Billboard, Field::ShownText(text), Field::Panel(LABEL_BACKGROUND)],
        Shape::Hitbox { width, height } => vec![Field::Hitbox(*width, *height), Field::Responsive],
        Shape::Mannequin { .. } => Vec::new(),
    }
}

/// No player can have it, so the team that hides its name tag takes nobody else in.
fn mannequin_name(id: i32) -> String {
    format!("#{id}")
}

fn spawn_mannequin(out: &mut Writer<'_>, id: i32, skin: &Skin, position: DVec3, [yaw, pitch]: [f32; 2]) {
    let (name, uuid) = (mannequin_name(id), skin.double(id));
    out.write(&AddProfile { uuid, name: name.clone(), properties: skin.textures.to_vec(), is_listed: false });
    out.write(&HideNameTag(&name));
    let look = [yaw, pitch].map(Angle::from_degrees);
    out.write(&Spawn { uuid, look, ..Spawn::new(id, EntityType::Player, position) });
    out.write(&Describe(id, &[Field::NoCape]));
    face(out, id, yaw, true);
}

/// No packet turns a player's body. It trails the head by up to 50 degrees, and lines up when the arm swings.
fn face(out: &mut Writer<'_>, id: i32, yaw: f32, with_body: bool) {
    out.write(&TurnHead(id, Angle::from_degrees(yaw)));
    if with_body {
        out.write(&Swing(id, Hand::Main));
    }
}

fn dress(out: &mut Writer<'_>, id: i32, equipment: &Equipment, held: Option<Icon>) {
    let armor = EquipmentSlot::ARMOR.into_iter().zip(equipment.clone());
    out.write(&Equip(id, armor.chain(held.map(|item| (EquipmentSlot::MainHand, item))).collect()));
}
