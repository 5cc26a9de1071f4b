//! A camera at the origin, and flat four-sided faces drawn through it with depth.

use std::collections::HashMap;
use std::ops::Range;

use valence::math::Quat;
use valence::prelude::*;

pub(super) const WIDTH: usize = 1280;
pub(super) const HEIGHT: usize = 720;
const FIELD_OF_VIEW: f32 = 70.0;
const NEAR: f32 = 0.05;
const SKY: u32 = 0x9c_c0ff;
/// Faces nearer to each other than this count as one surface.
const TOLERANCE: f32 = 0.002;

pub(super) struct Canvas {
    /// From the camera's space, in which it looks along -Z, to the world's.
    pub(super) turn: Quat,
    colors: Vec<u32>,
    depths: Vec<f32>,
}

/// A parallelogram. Its front is the side from which `across` points right when `up` points up.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub(super) corner: Vec3,
    pub(super) across: Vec3,
    pub(super) up: Vec3,
}

impl Face {
    pub(super) fn shows_front(self) -> bool {
        self.across.cross(self.up).dot(self.corner) < 0.0
    }

    fn corners(self) -> [Vec3; 4] {
        [Vec3::ZERO, self.across, self.across + self.up, self.up].map(|offset| self.corner + offset)
    }
}

/// What became of one entity.
#[derive(Default)]
pub(super) struct Trace {
    pub(super) backwards: bool,
    pub(super) clipped: bool,
    /// The depth at each pixel of a text.
    pub(super) pixels: HashMap<usize, f32>,
}

impl Trace {
    pub(super) fn crosses(&self, other: &Self) -> bool {
        self.pixels.keys().any(|pixel| other.pixels.contains_key(pixel))
    }
}

impl Canvas {
    pub(super) fn new(look: Look) -> Self {
        let turn = Quat::from_rotation_y((180.0 - look.yaw).to_radians())
            * Quat::from_rotation_x(-look.pitch.to_radians());
        Self { turn, colors: vec![SKY; WIDTH * HEIGHT], depths: vec![f32::INFINITY; WIDTH * HEIGHT] }
    }

    /// `paint` gets a point of the face, from 0 to 1 each way, with its pixel and depth, and gives ARGB.
    pub(super) fn draw(&mut self, face: Face, mut paint: impl FnMut(f32, f32, usize, f32) -> u32) {
        let face = self.seen(face);
        let normal = face.across.cross(face.up);
        if normal == Vec3::ZERO {
            return;
        }
        // Plain numbers, because an unoptimised build is slow with vectors.
        let reach = normal.dot(face.corner);
        let [n, u, v] = [
            normal,
            face.up.cross(normal) / normal.length_squared(),
            normal.cross(face.across) / normal.length_squared(),
        ];
        let (u0, v0, focus) = (u.dot(face.corner), v.dot(face.corner), focus());
        let (columns, rows) = bounds(face);
        for row in rows {
            let y = (HEIGHT as f32 / 2.0 - row as f32 - 0.5) / focus;
            for column in columns.clone() {
                let (x, pixel) = ((column as f32 + 0.5 - WIDTH as f32 / 2.0) / focus, row * WIDTH + column);
                let depth = reach / (n.x * x + n.y * y - n.z);
                let (s, t) = (depth * (u.x * x + u.y * y - u.z) - u0, depth * (v.x * x + v.y * y - v.z) - v0);
                if !(depth > NEAR && s.min(t) >= 0.0 && s.max(t) < 1.0) {
                    continue;
                }
                let color = paint(s, t, pixel, depth);
                if color >> 24 != 0 && depth < self.depths[pixel] {
                    (self.colors[pixel], self.depths[pixel]) =
                        (mix(self.colors[pixel], color, color >> 24), depth);
                }
            }
        }
    }

    /// Whether any corner of a face is outside the picture.
    pub(super) fn clips(&self, face: Face) -> bool {
        let inside = |at: Vec2| at.cmpge(Vec2::ZERO).all() && at.x <= WIDTH as f32 && at.y <= HEIGHT as f32;
        self.seen(face).corners().into_iter().any(|corner| corner.z > -NEAR || !inside(project(corner)))
    }

    pub(super) fn hides(&self, text: &Trace) -> bool {
        text.pixels.iter().any(|(&pixel, depth)| self.depths[pixel] < depth - TOLERANCE)
    }

    pub(super) fn rgb(&self) -> Vec<u8> {
        self.colors.iter().flat_map(|color| [16, 8, 0].map(|shift| (color >> shift) as u8)).collect()
    }

    fn seen(&self, face: Face) -> Face {
        let back = self.turn.inverse();
        Face { corner: back * face.corner, across: back * face.across, up: back * face.up }
    }
}

/// `share` 255ths of the way from one RGB colour to another.
pub(super) fn mix(from: u32, to: u32, share: u32) -> u32 {
    let channel =
        |shift: u32| (((from >> shift & 0xff) * (255 - share) + (to >> shift & 0xff) * share) / 255) << shift;
    if share == 255 { to & 0xff_ffff } else { channel(16) | channel(8) | channel(0) }
}

fn focus() -> f32 {
    HEIGHT as f32 / 2.0 / (FIELD_OF_VIEW / 2.0).to_radians().tan()
}

fn project(point: Vec3) -> Vec2 {
    Vec2::new(WIDTH as f32, HEIGHT as f32) / 2.0 + Vec2::new(point.x, -point.y) * focus() / -point.z
}

/// The columns and rows that the part of a face in front of the camera can touch.
fn bounds(face: Face) -> (Range<usize>, Range<usize>) {
    let corners = face.corners();
    let crossings = (0..4).filter_map(|index| {
        let (from, to) = (corners[index], corners[(index + 1) % 4]);
        ((from.z < -NEAR) != (to.z < -NEAR)).then(|| from.lerp(to, (-NEAR - from.z) / (to.z - from.z)))
    });
    let points = corners.into_iter().filter(|corner| corner.z < -NEAR).chain(crossings).map(project);
    let (min, max) =
        points.fold((Vec2::splat(f32::MAX), Vec2::ZERO), |(min, max), at| (min.min(at), max.max(at)));
    (min.x as usize..(max.x.ceil() as usize).min(WIDTH), min.y as usize..(max.y.ceil() as usize).min(HEIGHT))
}
