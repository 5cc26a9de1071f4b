//! Each kind of entity as faces, placed as the 1.20.1 client places it.

use std::f32::consts::PI;
use std::hash::{DefaultHasher, Hash, Hasher};

use valence::math::{Affine3A, Quat};
use valence::prelude::*;

use super::canvas::{Canvas, Face, Trace, mix};
use super::font::Sheet;
use crate::view::Span;
use crate::{Item, Kind, Shown};

const OPAQUE: u32 = 0xff00_0000;
/// A pixel of text, in blocks.
const TEXT_PIXEL: f32 = 0.025;
/// A pixel of a player's model, in blocks.
const MODEL_PIXEL: f32 = 0.9375 / 16.0;
const SKIN: u32 = 0xc6_9680;
/// The width, bottom and top of the part of a figure that each piece of armor covers, in its pixels.
const FIGURE: [(f32, f32, f32); 4] =
    [(9.0, 24.0, 33.0), (17.0, 12.0, 24.0), (9.0, 4.0, 12.0), (9.0, 0.0, 4.0)];
/// A colour for each name that has this word in it. Other names get one by chance.
const COLORS: [(&str, u32); 13] = [
    ("black", 0x22_1f28),
    ("gold", 0xf0_c83c),
    ("diamond", 0x4a_dcd0),
    ("quartz", 0xe6_e0d8),
    ("diorite", 0xc4_c4c8),
    ("light_gray", 0x9a_9a92),
    ("gray", 0x4a_4e54),
    ("purp", 0x8a_51c4),
    ("green", 0x4c_7a28),
    ("orange", 0xe0_6410),
    ("red", 0xa0_2622),
    ("iron", 0xd0_d0d0),
    ("stone", 0x80_8080),
];

pub(super) fn world_block(canvas: &mut Canvas, block: BlockState, corner: Vec3) {
    for shape in block.collision_shapes() {
        let (min, max) = (shape.min().as_vec3(), shape.max().as_vec3());
        cuboid(canvas, Affine3A::from_translation(corner), min, max, color(block.to_kind().to_str()), None);
    }
}

pub(super) fn entity(canvas: &mut Canvas, shown: &Shown, eye: DVec3) -> Trace {
    let facing = if shown.billboard { canvas.turn } else { Quat::from_rotation_y(-shown.yaw.to_radians()) };
    let stand = Affine3A::from_rotation_translation(facing, (shown.position - eye).as_vec3());
    let model = stand
        * Affine3A::from_scale_rotation_translation(shown.scale, shown.left_rotation, shown.translation)
        * Affine3A::from_quat(shown.right_rotation);
    match (shown.kind, &shown.item) {
        (Kind::Block, _) => {
            cuboid(canvas, model, Vec3::ZERO, Vec3::ONE, color(shown.block.to_kind().to_str()), shown.glow)
        }
        // Since 1.20 the client turns an item half way round.
        (Kind::Item, Some(shown_item)) => {
            item(canvas, model * Affine3A::from_rotation_y(PI), shown_item, shown.glow)
        }
        (Kind::Text, _) => text(canvas, model, &Sheet::new(&shown.spans), shown.background),
        (Kind::Mannequin, _) => mannequin(canvas, stand, &shown.equipment),
        (Kind::Item | Kind::Hitbox, _) => Trace::default(),
    }
}

/// A card with the item's name, which reads backwards from behind as its texture would.
fn item(canvas: &mut Canvas, model: Affine3A, item: &Item, glow: Option<u32>) -> Trace {
    let face = face(model, Vec3::new(-0.5, -0.5, 0.0), Vec3::X, Vec3::Y);
    let words: Vec<String> =
        item.material.split('_').take(2).map(|word| word.chars().take(6).collect()).collect();
    let sheet = Sheet::new(&[Span { text: words.join("\n"), color: 0, bold: false }]);
    let (fill, side) = (mix(color(item.material), 0xff_ffff, 90), 40.0);
    canvas.draw(face, |s, t, _, _| {
        let (x, y) =
            ((s - 0.5) * side + sheet.width as f32 / 2.0, (0.5 - t) * side + sheet.height() as f32 / 2.0);
        OPAQUE | glow.filter(|_| is_edge(s, t, 0.05)).or_else(|| sheet.ink(x, y)).unwrap_or(fill)
    });
    Trace { backwards: !face.shows_front(), clipped: canvas.clips(face), ..Trace::default() }
}

/// Text is centred, grows upwards, has a margin of one pixel at the top and left, and has no back.
fn text(canvas: &mut Canvas, model: Affine3A, sheet: &Sheet, background: u32) -> Trace {
    let (width, height) = (sheet.width as f32 + 1.0, sheet.height() as f32 + 1.0);
    let [corner, across, up] =
        [Vec3::X * (1.0 - width) / 2.0, Vec3::X * width, Vec3::Y * height].map(|it| it * TEXT_PIXEL);
    let face = face(model, corner, across, up);
    let mut trace = Trace { backwards: !face.shows_front(), clipped: canvas.clips(face), ..Trace::default() };
    if !trace.backwards {
        canvas.draw(face, |s, t, pixel, depth| {
            trace.pixels.insert(pixel, depth);
            sheet.ink(s * width - 1.0, (1.0 - t) * height - 1.0).map_or(background, |ink| OPAQUE | ink)
        });
    }
    trace
}

/// A trim is drawn as the edge of its piece, and a dark bar marks the eyes.
fn mannequin(canvas: &mut Canvas, stand: Affine3A, equipment: &[Option<Item>; 4]) -> Trace {
    let (model, mut trace) = (stand * Affine3A::from_scale(Vec3::splat(MODEL_PIXEL)), Trace::default());
    for ((width, bottom, top), worn) in FIGURE.into_iter().zip(equipment) {
        let (min, max) = (Vec3::new(-width / 2.0, bottom, -3.0), Vec3::new(width / 2.0, top, 3.0));
        let fill = worn.as_ref().map_or(SKIN, |item| color(item.material));
        let trim = worn.as_ref().and_then(Item::trim).map(|trim| color(&trim));
        trace.clipped |= cuboid(canvas, model, min, max, fill, trim).clipped;
    }
    cuboid(canvas, model, Vec3::new(-3.0, 27.0, 3.0), Vec3::new(3.0, 28.5, 3.2), 0, None);
    trace
}

fn cuboid(canvas: &mut Canvas, model: Affine3A, min: Vec3, max: Vec3, fill: u32, edge: Option<u32>) -> Trace {
    let (size, mut trace) = (max - min, Trace::default());
    let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis * size);
    // Each with the darkness that the game gives its direction.
    let sides = [
        (z, x, y, 40),
        (x, -x, y, 40),
        (x + z, -z, y, 90),
        (Vec3::ZERO, z, y, 90),
        (y + z, x, -z, 0),
        (Vec3::ZERO, x, z, 120),
    ];
    for (corner, across, up, dark) in sides {
        let (face, fill) = (face(model, min + corner, across, up), mix(fill, 0, dark));
        if face.shows_front() {
            canvas.draw(face, |s, t, _, _| OPAQUE | edge.filter(|_| is_edge(s, t, 0.06)).unwrap_or(fill));
            trace.clipped |= canvas.clips(face);
        }
    }
    trace
}

fn face(model: Affine3A, corner: Vec3, across: Vec3, up: Vec3) -> Face {
    Face {
        corner: model.transform_point3(corner),
        across: model.transform_vector3(across),
        up: model.transform_vector3(up),
    }
}

fn is_edge(s: f32, t: f32, width: f32) -> bool {
    s.min(t) < width || s.max(t) > 1.0 - width
}

fn color(name: &str) -> u32 {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    let known = COLORS.iter().find(|(word, _)| name.contains(word));
    known.map_or(mix(hasher.finish() as u32, 0x90_9090, 110), |(_, color)| *color)
}
