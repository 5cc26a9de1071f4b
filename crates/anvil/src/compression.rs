//! Inflates chunks in each of the ways the game can store them.

use std::io::Read;

use flate2::read::{GzDecoder, ZlibDecoder};
use twox_hash::XxHash32;

use crate::damage::Damage;

/// The most a chunk may take, stored or inflated. A busy chunk inflates to a few hundred KiB.
pub(crate) const BYTES_MAX: usize = 16 << 20;

pub(crate) const GZIP: u8 = 1;
const ZLIB: u8 = 2;
const UNCOMPRESSED: u8 = 3;
const LZ4: u8 = 4;

pub(crate) fn inflate(method: u8, stored: Vec<u8>) -> Result<Vec<u8>, Damage> {
    let corrupt = |damage| if damage == Damage::TooLarge { damage } else { Damage::Compression };
    match method {
        GZIP => read_bounded(GzDecoder::new(stored.as_slice())).map_err(corrupt),
        ZLIB => read_bounded(ZlibDecoder::new(stored.as_slice())).map_err(corrupt),
        UNCOMPRESSED => Ok(stored),
        LZ4 => inflate_lz4(&stored),
        other => Err(Damage::UnknownCompression(other)),
    }
}

/// Reads to the end, unless that takes more than [`BYTES_MAX`].
pub(crate) fn read_bounded(source: impl Read) -> Result<Vec<u8>, Damage> {
    let mut bytes = Vec::new();
    source.take(BYTES_MAX as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > BYTES_MAX { Err(Damage::TooLarge) } else { Ok(bytes) }
}

/// The game writes the block stream of the lz4-java library, which is not the standard LZ4 frame.
fn inflate_lz4(mut stream: &[u8]) -> Result<Vec<u8>, Damage> {
    let mut bytes = Vec::new();
    while !stream.is_empty() {
        let block = Lz4Block::take(&mut stream).ok_or(Damage::Compression)?;
        if block.inflated_size == 0 {
            break;
        }
        if block.inflated_size > BYTES_MAX - bytes.len() {
            return Err(Damage::TooLarge);
        }
        bytes.extend(block.inflate().ok_or(Damage::Compression)?);
    }
    Ok(bytes)
}

struct Lz4Block<'a> {
    method: u8,
    inflated_size: usize,
    checksum: u32,
    body: &'a [u8],
}

impl<'a> Lz4Block<'a> {
    const RAW: u8 = 0x10;
    const COMPRESSED: u8 = 0x20;
    const CHECKSUM_SEED: u32 = 0x9747_b28c;
    /// lz4-java keeps only 28 bits of the hash.
    const CHECKSUM_MASK: u32 = 0x0fff_ffff;

    fn take(stream: &mut &'a [u8]) -> Option<Self> {
        *stream = stream.strip_prefix(b"LZ4Block")?;
        let method = stream.split_off_first()? & 0xf0;
        let mut number = || Some(u32::from_le_bytes(stream.split_off(..4)?.try_into().ok()?));
        let (stored_size, inflated_size, checksum) = (number()? as usize, number()? as usize, number()?);
        Some(Self { method, inflated_size, checksum, body: stream.split_off(..stored_size)? })
    }

    fn inflate(&self) -> Option<Vec<u8>> {
        let bytes = match self.method {
            Self::RAW => self.body.to_vec(),
            Self::COMPRESSED => lz4_flex::block::decompress(self.body, self.inflated_size).ok()?,
            _ => return None,
        };
        let checksum = XxHash32::oneshot(Self::CHECKSUM_SEED, &bytes) & Self::CHECKSUM_MASK;
        (bytes.len() == self.inflated_size && checksum == self.checksum).then_some(bytes)
    }
}
