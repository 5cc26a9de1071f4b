//! Draws a take from the transforms that a client would be sent.

mod canvas;
mod shapes;

use std::io::{self, Write};

use glam::Vec3;

use self::canvas::{Canvas, View};
use self::shapes::{Face, faces, sparks};
use crate::{Cue, Role, Take};

const GIF_SIDE: u16 = 240;
/// A longer take skips ticks.
const GIF_FRAMES_MAX: u32 = 240;
/// A short loop is shown again for up to this long.
const GIF_REPEAT_TICKS: usize = 40;
const HUNDREDTHS_PER_TICK: u32 = 5;
const CELL_SIDE: usize = 200;
const COLUMNS: usize = 6;
const ROWS: usize = 2;

impl Take {
    /// Writes an animated GIF that repeats: the whole emote, or the way into its loop and a few passes.
    pub fn write_gif(&self, out: impl Write) -> io::Result<()> {
        let more_passes =
            self.cycle().map_or(0, |cycle| (GIF_REPEAT_TICKS / cycle.len() * cycle.len()) as u32);
        let (end, view) = (self.clock.end + more_passes, self.view());
        let step = end.div_ceil(GIF_FRAMES_MAX).max(1);
        let mut gif = gif::Encoder::new(out, GIF_SIDE, GIF_SIDE, &[]).map_err(io::Error::other)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        for tick in (0..end).step_by(step as usize) {
            let (palette, indices) = self.draw(&view, tick as f32, GIF_SIDE.into()).indexed();
            let mut frame = gif::Frame::from_palette_pixels(GIF_SIDE, GIF_SIDE, indices, palette, None);
            frame.delay = (step * HUNDREDTHS_PER_TICK) as u16;
            gif.write_frame(&frame).map_err(io::Error::other)?;
        }
        gif.into_inner().map_err(io::Error::other)?.flush()
    }

    /// Writes a PNG of twelve evenly spaced moments, in reading order, up to the end of the first pass.
    pub fn write_contact_sheet(&self, out: impl Write) -> io::Result<()> {
        let (view, cells) = (self.view(), COLUMNS * ROWS);
        let moment = |cell: usize| 1.0 + (self.clock.end - 1) as f32 * (cell as f32 + 0.5) / cells as f32;
        let pictures: Vec<_> = (0..cells).map(|cell| self.draw(&view, moment(cell), CELL_SIDE)).collect();
        let mut pixels = Vec::new();
        for band in pictures.chunks(COLUMNS) {
            for y in 0..CELL_SIDE {
                pixels.extend(band.iter().flat_map(|picture| picture.row(y).as_flattened()));
            }
        }
        let mut png = png::Encoder::new(out, (COLUMNS * CELL_SIDE) as u32, (ROWS * CELL_SIDE) as u32);
        png.set_color(png::ColorType::Rgb);
        let mut png = png.write_header()?;
        png.write_image_data(&pixels)?;
        Ok(png.finish()?)
    }

    /// One view that holds every part and particle, from the side that the camera is on halfway through.
    fn view(&self) -> View {
        let starts = self.parts.iter().map(|part| part.start).enumerate();
        let placings = starts.chain(self.frames.iter().flat_map(|frame| frame.moves.iter().copied()));
        let seen = placings.filter(|(_, transform)| transform.scale != Vec3::ZERO);
        let faces = seen.flat_map(|(part, transform)| faces(&self.parts[part].model, transform));
        let particles = (0..self.clock.end).flat_map(|tick| self.cues(tick)).filter_map(|cue| match cue {
            Cue::Particle(_, at) => Some(*at),
            Cue::Sound(_) | Cue::Firework(..) => None,
        });
        let eye = self.camera(Role::Performer, self.clock.end / 2).eye;
        View::around(eye, faces.flat_map(|face| face.corners).chain(particles))
    }

    fn draw(&self, view: &View, ticks: f32, side: usize) -> Canvas {
        let mut canvas = Canvas::new(view, side);
        let parts = self.parts.iter().zip(self.drawn(ticks));
        let parts: Vec<Vec<Face>> = parts.map(|(part, transform)| faces(&part.model, transform)).collect();
        parts.iter().flatten().for_each(|face| canvas.shadow(face));
        for (index, faces) in parts.iter().enumerate() {
            faces.iter().for_each(|face| canvas.face(face, index));
        }
        canvas.outline();
        for age in 0..shapes::SPARK_TICKS {
            let Some(tick) = (ticks as u32).checked_sub(age) else { break };
            for (at, color) in self.cues(tick).flat_map(|cue| sparks(cue, tick, age)) {
                canvas.dot(at, color);
            }
        }
        canvas
    }
}
