//! The reel: a strip of faces that slides left and slows onto the prize.

use keyfall_config::Styled;
use keyfall_core::Pool;
use keyfall_host::scene::{Part, Plate, Stage};
use valence::prelude::*;

use super::style::Reel;
use crate::Crate;

/// Clients glide from one keyframe to the next, this many ticks apart.
pub(super) const KEYFRAME_TICKS: u16 = 2;
/// The name of the faces' parts. The index is their place on the strip.
pub(super) const FACE: &str = "face";
/// The size of the outermost faces, as a share of the middle one's.
const EDGE_SIZE: f32 = 0.55;
const POINTER_SIZE: f32 = 0.6;

/// Indices into the crate's pool. Those around the prize are drawn by the real odds.
pub(super) struct Strip(Vec<usize>);

impl Strip {
    pub(super) fn new(reel: &Reel, pool: &Pool, prize: usize) -> Self {
        let face = |place| {
            if place == reel.prize_place() { prize } else { pool.draw(&mut rand::rng()).unwrap_or(prize) }
        };
        Self((0..=reel.prize_place() + reel.flank).map(face).collect())
    }

    /// Sends every face to where it is at the keyframe after `tick`, or to its start if the reel is not moving.
    pub(super) fn draw(&self, stage: &Stage, reel: &Reel, of: &Crate, tick: u32, moving: bool) {
        let step = u32::from(KEYFRAME_TICKS);
        let target = if moving { tick + step } else { tick };
        let [now, next, later] = [tick, target, target + step].map(|tick| reel.middle(tick));
        // A new part cannot glide, so a face is put at the edge, with no size, a keyframe before it enters.
        let hidden = reel.flank as f32 + 0.5;
        let on_stage = |place: usize| (now - hidden..later + hidden).contains(&(place as f32));
        stage.retain(|id| id.0 != FACE || on_stage(id.1));
        for (place, &reward) in self.0.iter().enumerate().filter(|(place, _)| on_stage(*place)) {
            let offset = (place as f32 - next).clamp(-hidden, hidden);
            let face = Part::icon(of.icon(reward)).scaled(Vec3::splat(reel.size_at(offset)));
            stage.set(
                (FACE, place),
                face.at(Vec3::new(offset * reel.spacing, reel.up, 0.1)).over(KEYFRAME_TICKS),
            );
        }
        if let Some(sound) = reel.tick_sound.as_ref().filter(|_| now.round() != next.round()) {
            stage.scene().sound(sound, Vec3::ZERO);
        }
    }
}

impl Reel {
    pub(super) fn prize_place(&self) -> usize {
        self.flank + self.faces
    }

    /// The band behind the faces, and the pointers above and below the middle one.
    pub(super) fn draw_frame(&self, stage: &Stage) {
        let size = Vec2::new(self.width(), self.icon * 1.4);
        stage.set("band", Plate { center: Vec2::Y * self.up, size, block: self.band }.part());
        let line = POINTER_SIZE / 4.0;
        for (index, (arrow, foot)) in
            [("▼", size.y / 2.0), ("▲", -size.y / 2.0 - line)].into_iter().enumerate()
        {
            let pointer = Part::text(Styled::literal(arrow).colored(self.marker), 0);
            stage.set(
                ("pointer", index),
                pointer.scaled(Vec3::splat(POINTER_SIZE)).at(Vec3::Y * (self.up + foot)),
            );
        }
    }

    /// The place on the strip that is in the middle at a tick.
    fn middle(&self, tick: u32) -> f32 {
        let left = 1.0 - (tick as f32 / self.ticks as f32).min(1.0);
        self.flank as f32 + self.faces as f32 * (1.0 - left.powi(3))
    }

    /// The size of a face that is `offset` places from the middle.
    fn size_at(&self, offset: f32) -> f32 {
        let (out, flank) = (offset.abs(), self.flank as f32);
        let share = if out <= flank {
            1.0 - (1.0 - EDGE_SIZE) * out / flank
        } else {
            EDGE_SIZE * (1.0 - 2.0 * (out - flank))
        };
        self.icon * share.max(0.0)
    }
}
