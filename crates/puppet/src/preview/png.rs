//! The simplest PNG: 8-bit RGB, unfiltered, in one data chunk.

use std::io::{self, Write};

use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

use super::shapes::Color;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Bit depth, colour type, compression, filtering and interlacing.
const FORMAT: [u8; 5] = [8, 2, 0, 0, 0];
const NO_FILTER: u8 = 0;

pub(super) fn write(mut out: impl Write, rows: &[Vec<Color>]) -> io::Result<()> {
    let [width, height] = [rows.first().map_or(0, Vec::len), rows.len()].map(|it| (it as u32).to_be_bytes());
    let mut pixels = ZlibEncoder::new(Vec::new(), Compression::default());
    for row in rows {
        pixels.write_all(&[&[NO_FILTER], row.as_flattened()].concat())?;
    }
    out.write_all(SIGNATURE)?;
    let header = [&width[..], &height, &FORMAT].concat();
    for (kind, data) in [(b"IHDR", header), (b"IDAT", pixels.finish()?), (b"IEND", Vec::new())] {
        let mut crc = Crc::new();
        crc.update(kind);
        crc.update(&data);
        out.write_all(
            &[&(data.len() as u32).to_be_bytes()[..], kind, &data, &crc.sum().to_be_bytes()].concat(),
        )?;
    }
    out.flush()
}
