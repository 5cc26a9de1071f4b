//! Draws what a player was sent from their own eye, since no game client runs in a test.
//!
//! Blocks and items are plain shapes in a colour of their own. Text has the game's size and place.

mod canvas;
mod font;
mod shapes;

use std::fs::File;
use std::path::Path;

use valence::prelude::*;

use self::canvas::{Canvas, HEIGHT, WIDTH};
use crate::{Kind, TestPlayer, TestServer};

/// How many blocks of the world around the eye are drawn.
const SURROUNDINGS: i32 = 7;

/// One frame of a player's view, at the game's default field of view and 16:9.
pub struct Picture {
    canvas: Canvas,
    faults: Vec<String>,
}

impl Picture {
    /// Each text that cannot be read, and why: it faces away, is out of view, or lies behind or across
    /// something. Each item or mannequin that is out of view is there too.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    /// Writes it as a PNG.
    pub fn save(&self, path: impl AsRef<Path>) {
        let file = File::create(path).expect("the picture's file is created");
        let mut png = png::Encoder::new(file, WIDTH as u32, HEIGHT as u32);
        png.set_color(png::ColorType::Rgb);
        png.set_compression(png::Compression::Fast);
        let mut png = png.write_header().expect("the picture's header is written");
        png.write_image_data(&self.canvas.rgb()).and_then(|()| png.finish()).expect("the picture is written");
    }
}

impl TestServer {
    /// Draws the scenes that a player sees and the blocks near them. A glide is drawn at its end.
    pub fn picture(&mut self, player: TestPlayer) -> Picture {
        let (eye, look) = self.camera(player).unwrap_or_else(|| self.eye(player));
        let mut canvas = Canvas::new(look);
        let span = || -SURROUNDINGS..=SURROUNDINGS;
        for step in span().flat_map(|x| span().flat_map(move |y| span().map(move |z| [x, y, z]))) {
            let corner = eye.floor() + DVec3::from(step.map(f64::from));
            let block = keyfall_host::blocks::at(self.world(), BlockPos::from_pos(corner));
            shapes::world_block(&mut canvas, block, (corner - eye).as_vec3());
        }

        let (mut faults, mut texts) = (Vec::new(), Vec::new());
        for shown in self.view(player).entities.shown.values() {
            let trace = shapes::entity(&mut canvas, shown, eye);
            let name = shown.item.as_ref().map_or(&*shown.text, |item| item.material);
            match shown.kind {
                Kind::Hitbox | Kind::Block => {}
                _ if shown.billboard || shown.scale.x == 0.0 => {}
                Kind::Text | Kind::Item if trace.backwards => faults.push(format!("{name:?} faces away")),
                kind if trace.clipped => faults.push(format!("{kind:?} {name:?} is out of view")),
                Kind::Text => texts.push((name, trace)),
                Kind::Item | Kind::Mannequin => {}
            }
        }
        for (index, (name, trace)) in texts.iter().enumerate() {
            let crossed = texts[..index].iter().filter(|(_, other)| trace.crosses(other));
            faults.extend(crossed.map(|(other, _)| format!("{name:?} overlaps {other:?}")));
            faults.extend(canvas.hides(trace).then(|| format!("{name:?} is behind something")));
        }
        Picture { canvas, faults }
    }
}
