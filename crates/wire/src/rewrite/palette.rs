//! The blocks or the biomes of a section: numbers of a few bits each, often through a palette.

use anyhow::{Context, Result};
use valence_protocol::{Decode, Encode, VarInt};

/// How one of the two is packed.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub(super) length: usize,
    /// The fewest and the most bits that an index into a palette has.
    pub(super) palette_bits: [u8; 2],
}

pub(super) const BLOCKS: Packing = Packing { length: 4096, palette_bits: [4, 8] };
pub(super) const BIOMES: Packing = Packing { length: 64, palette_bits: [1, 3] };

impl Packing {
    /// Reads the form of 1.20.1. Where all are the same, it gives that one alone.
    pub(super) fn read(self, bytes: &mut &[u8]) -> Result<Vec<u32>> {
        let bits = u8::decode(bytes)?;
        let palette = match bits {
            0 => vec![VarInt::decode(bytes)?],
            _ if bits <= self.palette_bits[1] => Vec::decode(bytes)?,
            _ => Vec::new(),
        };
        let longs: Vec<u64> = Vec::decode(bytes)?;
        if let (0, [only]) = (bits, &palette[..]) {
            return Ok(vec![only.0.cast_unsigned()]);
        }
        let fields =
            |long: u64| (0..64 / bits).map(move |at| (long >> (at * bits)) as u32 & ((1 << bits) - 1));
        let look_up = |field: u32| {
            if palette.is_empty() {
                Some(field)
            } else {
                palette.get(field as usize).map(|id| id.0.cast_unsigned())
            }
        };
        longs
            .into_iter()
            .flat_map(fields)
            .take(self.length)
            .map(look_up)
            .collect::<Option<_>>()
            .context("a short palette")
    }

    /// Writes the later form, for a version that has `count` ids in all.
    pub(super) fn write(self, ids: &[u32], count: usize, out: &mut Vec<u8>) -> Result<()> {
        let mut palette = ids.to_vec();
        palette.dedup();
        palette.sort_unstable();
        palette.dedup();
        let width = |count: usize| count.next_power_of_two().trailing_zeros() as u8;
        let as_fields = || palette.iter().map(|id| VarInt(id.cast_signed())).collect::<Vec<_>>();
        if let [only] = palette[..] {
            return (0_u8, VarInt(only.cast_signed())).encode(out);
        }
        let has_palette = width(palette.len()) <= self.palette_bits[1];
        let bits = if has_palette { width(palette.len()).max(self.palette_bits[0]) } else { width(count) };
        bits.encode(&mut *out)?;
        if has_palette {
            as_fields().encode(&mut *out)?;
        }
        let field =
            |id: &u32| if has_palette { palette.partition_point(|it| it < id) as u64 } else { (*id).into() };
        for ids in ids.chunks(usize::from(64 / bits)) {
            ids.iter().rfold(0_u64, |long, id| long << bits | field(id)).encode(&mut *out)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// How many states a version has, of which each takes 15 bits.
    const STATES: u32 = 30_000;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default()
        })]

        /// The older form differs only in that it counts its longs.
        #[test]
        fn what_is_written_reads_back(kinds in prop::sample::select(&[2, 16, 17, 256, 257, 4000_u32][..]), step in 1..7_u32) {
            let ids: Vec<u32> = (0..4096).map(|index| index % kinds * step).collect();
            let mut written = Vec::new();
            BLOCKS.write(&ids, STATES as usize, &mut written).unwrap();
            let longs = 4096_usize.div_ceil(64 / usize::from(written[0]));
            let (head, data) = written.split_at(written.len() - 8 * longs);
            let mut old = head.to_vec();
            VarInt(longs as i32).encode(&mut old).unwrap();
            old.extend(data);
            prop_assert_eq!(BLOCKS.read(&mut &old[..]).unwrap(), ids);
            prop_assert_eq!(written[0] == 15, kinds > 256);
        }
    }
}
