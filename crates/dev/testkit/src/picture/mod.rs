//! Draws what a player was sent from their own eye, since no game client runs in a test.
//!
//! Blocks and items are plain shapes in a colour of their own. Text has the game's size and place.

mod canvas;
mod font;
mod shapes;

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
        std::fs::write(path, png(&self.canvas.rgb()).expect("memory is written"))
            .expect("the picture is written");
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

/// Eight bits for each of red, green and blue, with no filter.
fn png(rgb: &[u8]) -> std::io::Result<Vec<u8>> {
    use std::io::Write;
    let mut pixels = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    for row in rgb.chunks(3 * WIDTH) {
        pixels.write_all(&[&[0], row].concat())?;
    }
    let header =
        [&(WIDTH as u32).to_be_bytes()[..], &(HEIGHT as u32).to_be_bytes(), &[8, 2, 0, 0, 0]].concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in [(b"IHDR", header), (b"IDAT", pixels.finish()?), (b"IEND", Vec::new())] {
        let (chunk, mut sum) = ([&name[..], &data].concat(), flate2::Crc::new());
        sum.update(&chunk);
        file.extend([&(data.len() as u32).to_be_bytes()[..], &chunk, &sum.sum().to_be_bytes()].concat());
    }
    Ok(file)
}
