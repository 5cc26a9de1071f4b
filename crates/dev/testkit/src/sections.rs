//! Reads the sections of a chunk as strictly as the game does.

use anyhow::{Context, Result, ensure};
use keyfall_wire::Version;
use valence::protocol::{Decode, VarInt};

const SECTIONS: usize = 24;

/// How many of the blocks or the biomes of a section there are, and the bits that a palette may have.
struct Container(usize, std::ops::RangeInclusive<u8>);

const BLOCKS: Container = Container(4096, 4..=8);
const BIOMES: Container = Container(64, 1..=3);

/// The sections that hold blocks, and those above and below them. The lowest bit is the one below the world.
pub(crate) fn needing_light(version: Version, mut bytes: &[u8]) -> Result<u64> {
    let mut sections = 0;
    for section in 0..SECTIONS {
        if u16::decode(&mut bytes)? > 0 {
            sections |= 0b111 << section;
        }
        if version >= Version::V26_1 {
            let _fluids = u16::decode(&mut bytes)?;
        }
        BLOCKS.skip(version, &mut bytes)?;
        BIOMES.skip(version, &mut bytes)?;
    }
    ensure!(bytes.is_empty(), "a chunk has {} bytes after its last section", bytes.len());
    Ok(sections)
}

impl Container {
    fn skip(&self, version: Version, bytes: &mut &[u8]) -> Result<()> {
        let (Self(length, palette_bits), bits) = (self, u8::decode(bytes)?);
        ensure!(
            bits == 0 || bits >= *palette_bits.start(),
            "the game reads a palette of {bits} bits with more"
        );
        match bits {
            0 => _ = VarInt::decode(bytes)?,
            _ if palette_bits.contains(&bits) => _ = Vec::<VarInt>::decode(bytes)?,
            _ => {}
        }
        let longs = match bits {
            _ if !version.is_modern() => usize::try_from(VarInt::decode(bytes)?.0)?,
            0 => 0,
            _ => length.div_ceil(64 / usize::from(bits)),
        };
        bytes.split_off(..8 * longs).map(drop).context("a section is cut short")
    }
}
