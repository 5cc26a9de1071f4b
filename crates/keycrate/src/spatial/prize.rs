//! What the stage shows once the reel has stopped.

use keyfall_config::{Particle, Styled, Values};
use keyfall_core::Prize;
use keyfall_host::scene::{Part, Plate, Stage};
use valence::math::Quat;
use valence::prelude::*;

use super::strip::FACE;
use super::style::Style;
use super::{AGAIN, NEXT, TEXT_WIDTH};
use crate::Crate;

/// The prize glides from one pose to the next in this many ticks.
pub(super) const SWAY_TICKS: u16 = 10;
const SWAY_DEGREES: f32 = 30.0;
const BUTTON_HEIGHT: f32 = 0.3;
/// The size and height of the icon that stands above the name while a mannequin has the middle.
const BADGE_SIZE: f32 = 0.48;
const BADGE_UP: f32 = 0.75;

/// The name and tier, the sounds and the burst.
pub(super) fn announce(
    stage: &Stage,
    style: &Style,
    of: &Crate,
    reward: usize,
    prize: &Prize,
    values: &Values,
) {
    let Style { reveal, chest, .. } = style;
    let mut status = reveal.rarity.render(values);
    let outcome = if prize.duplicate { &reveal.duplicate } else { &reveal.won }.render(values);
    if !status.is_empty() && !outcome.is_empty() {
        status.append(Styled::literal("  "));
    }
    status.append(outcome);
    // In front of a mannequin's head, which is larger where walls have pulled the stage in.
    let foot = Vec3::new(0.0, reveal.up, 0.3);
    stage.write("status", status, foot, Vec2::new(TEXT_WIDTH, 0.14));
    let mut name = reveal.name.render(values);
    // An item in the world has no number on it, as one in a slot has.
    let count = of.rewards.get(reward).map_or(1, |reward| reward.picture().amount);
    if count > 1 && !name.is_empty() && !name.plain().contains(&count.to_string()) {
        name.append(Styled::literal(&format!(" x{count}")));
    }
    stage.write("name", name, foot + Vec3::Y * 0.17, Vec2::new(TEXT_WIDTH, 0.22));

    let rank = of.tier(reward).map_or(0, |(rank, _)| rank);
    let fanfare = reveal.sounds.get(rank).or(reveal.sounds.last());
    for sound in chest.open_sound.iter().chain(fanfare.into_iter().flatten()) {
        stage.scene().sound(sound, Vec3::ZERO);
    }
    if reveal.burst {
        let count = 12 * (1 + rank.min(4) as i32);
        stage.scene().particle(&Particle::new("end_rod", count, [0.2; 3], 0.08), chest.mouth() / 2.0);
    }
}

/// The winning face, `tick` ticks after it left the reel: above the crate, or as a badge above its name.
pub(super) fn float(stage: &Stage, style: &Style, of: &Crate, reward: usize, as_badge: bool, tick: u32) {
    let (up, size) = match as_badge {
        true => (style.reveal.up + BADGE_UP, BADGE_SIZE),
        false => (style.reveal.up - 0.15 - style.preview_scale / 2.0, style.preview_scale),
    };
    // A flat item that went all the way round would be seen edge on.
    let sway = SWAY_DEGREES * (tick as f32 / 20.0 * style.turn_speed / SWAY_DEGREES).sin();
    let icon = Part::icon(of.icon(reward)).at(Vec3::new(0.0, up, 0.1)).scaled(Vec3::splat(size));
    let icon = icon.turned(Quat::from_rotation_y(sway.to_radians())).over(SWAY_TICKS);
    let glowing = of.tier(reward).into_iter().fold(icon, |icon, (_, tier)| icon.glowing(tier.color));
    stage.set((FACE, style.reel.prize_place()), glowing);
}

/// Shows one of the three buttons.
pub(super) fn offer(stage: &Stage, style: &Style, button: &'static str, values: &Values) {
    let buttons = &style.buttons;
    let (caption, side) = match button {
        AGAIN => (&buttons.again, -1.0),
        NEXT => (&buttons.next, 1.0),
        _ => (&buttons.done, 1.0),
    };
    if !caption.is_empty() {
        let (center, size) =
            (Vec2::new(side * buttons.spread, buttons.up), Vec2::new(buttons.width, BUTTON_HEIGHT));
        stage.text_button(button, Plate { center, size, block: buttons.block }, caption.render(values));
    }
}
