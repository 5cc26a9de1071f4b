//! A small rasteriser: flat faces, a depth buffer, and no perspective.

use std::collections::HashMap;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::shapes::{Color, Face};
use crate::transform::rotation;

const SKY: Color = [200, 216, 234];
const FLOOR: Color = [182, 198, 214];
const SHADOW: Color = [150, 166, 186];
const TILT_DEGREES: f32 = 12.0;
const FLOOR_REACH: f32 = 0.9;

/// The square of the stage that a picture shows.
#[derive(Clone, Copy)]
pub(super) struct View {
    rotation: Quat,
    middle: Vec2,
    /// In blocks.
    side: f32,
}

impl View {
    /// Looks at `points` from the direction of `eye`, and a little from above.
    pub(super) fn around(eye: Vec3, points: impl Iterator<Item = Vec3>) -> Self {
        let rotation = rotation([-TILT_DEGREES, eye.x.atan2(eye.z).to_degrees(), 0.0]).inverse();
        let standing = (Vec2::new(-0.5, -0.15), Vec2::new(0.5, 1.95));
        let points = points.map(|point| (rotation * point).xy());
        let (min, max) = points.fold(standing, |(min, max), point| (min.min(point), max.max(point)));
        Self { rotation, middle: (min + max) / 2.0, side: (max - min).max_element() * 1.08 }
    }
}

pub(super) struct Canvas {
    view: View,
    side: usize,
    pixels: Vec<Color>,
    /// The part that each pixel shows, and how near it is.
    nearest: Vec<Option<(usize, f32)>>,
}

impl Canvas {
    pub(super) fn new(view: &View, side: usize) -> Self {
        let mut canvas =
            Self { view: *view, side, pixels: vec![SKY; side * side], nearest: vec![None; side * side] };
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        canvas.paint_floor(corners.map(|(x, z)| Vec3::new(x, 0.0, z) * FLOOR_REACH), FLOOR);
        canvas
    }

    pub(super) fn shadow(&mut self, face: &Face) {
        self.paint_floor(face.corners, SHADOW);
    }

    pub(super) fn face(&mut self, face: &Face, part: usize) {
        let [a, b, _, d] = face.corners;
        let normal = self.view.rotation * (b - a).cross(d - a).normalize_or_zero();
        let light = (normal * normal.z.signum()).dot(Vec3::new(0.3, 0.65, 0.7)).max(0.0);
        // Few shades, so that a picture fits a GIF's palette.
        let color = shade(face.color, 0.62 + (light * 4.0).round() * 0.11);
        for (index, nearness) in self.covered(face.corners) {
            if self.nearest[index].is_none_or(|(_, nearest)| nearness > nearest) {
                (self.nearest[index], self.pixels[index]) = (Some((part, nearness)), color);
            }
        }
    }

    /// Darkens the edge of each part, which tells an arm from the torso behind it.
    pub(super) fn outline(&mut self) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            let Some((part, nearness)) = self.nearest[index] else { continue };
            let neighbours =
                [index.wrapping_sub(1), index + 1, index.wrapping_sub(self.side), index + self.side];
            let mut neighbours = neighbours.into_iter().filter_map(|index| self.nearest.get(index));
            if neighbours.any(|it| it.is_none_or(|(other, behind)| other != part && behind < nearness)) {
                *pixel = shade(*pixel, 0.6);
            }
        }
    }

    pub(super) fn dot(&mut self, at: Vec3, color: Color) {
        let corners = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y];
        let corners = corners.map(|corner| at + self.view.rotation.inverse() * corner * 0.045);
        for (index, nearness) in self.covered(corners) {
            if self.nearest[index].is_none_or(|(_, nearest)| nearness > nearest) {
                self.pixels[index] = color;
            }
        }
    }

    pub(super) fn row(&self, y: usize) -> &[Color] {
        &self.pixels[y * self.side..][..self.side]
    }

    /// A palette and each pixel's place in it. Colours after the 256th share the last place.
    pub(super) fn indexed(&self) -> (Vec<u8>, Vec<u8>) {
        let (mut palette, mut places, mut indices) = (Vec::new(), HashMap::new(), Vec::new());
        for run in self.pixels.chunk_by(|a, b| a == b) {
            let next = u8::try_from(places.len());
            let place = *places.entry(run[0]).or_insert_with(|| {
                palette.extend(next.iter().flat_map(|_| run[0]));
                next.unwrap_or(u8::MAX)
            });
            indices.extend(run.iter().map(|_| place));
        }
        (palette, indices)
    }

    fn paint_floor(&mut self, corners: [Vec3; 4], color: Color) {
        for (index, _) in self.covered(corners.map(|corner| Vec3 { y: 0.0, ..corner })) {
            self.pixels[index] = color;
        }
    }

    /// The pixels inside a parallelogram, each with how near it is there.
    fn covered(&self, corners: [Vec3; 4]) -> impl Iterator<Item = (usize, f32)> + use<> {
        let (view, side) = (self.view, self.side);
        let corners = corners.map(|corner| {
            let seen = view.rotation * corner;
            (((seen.xy() - view.middle) / view.side * Vec2::new(1.0, -1.0) + 0.5) * side as f32)
                .extend(seen.z)
        });
        let [origin, across, _, down] = corners;
        let (across, down) = (across - origin, down - origin);
        let area = across.xy().perp_dot(down.xy());
        let span = |axis: usize| {
            let [min, max] =
                [f32::min, f32::max].map(|pick| corners.iter().map(|it| it[axis]).fold(origin[axis], pick));
            min as usize..(max.ceil() as usize).min(side)
        };
        let columns = span(0);
        span(1).flat_map(move |y| columns.clone().map(move |x| (x, y))).filter_map(move |(x, y)| {
            let point = Vec2::new(x as f32, y as f32) + 0.5 - origin.xy();
            let (u, v) = (point.perp_dot(down.xy()) / area, across.xy().perp_dot(point) / area);
            let is_inside = (0.0..=1.0).contains(&u) && (0.0..=1.0).contains(&v);
            is_inside.then_some((y * side + x, origin.z + u * across.z + v * down.z))
        })
    }
}

fn shade(color: Color, light: f32) -> Color {
    color.map(|channel| (f32::from(channel) * light) as u8)
}
