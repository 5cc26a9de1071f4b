//! Palette indices packed into 64-bit words.

/// The shape of one packed array.
pub(crate) struct Packing {
    entries: usize,
    bits_min: usize,
}

pub(crate) const BLOCKS: Packing = Packing { entries: 4096, bits_min: 4 };
pub(crate) const BIOMES: Packing = Packing { entries: 64, bits_min: 1 };

impl Packing {
    /// The indices into a palette of the given length, which are all valid. A palette of one needs none.
    pub(crate) fn unpack(&self, words: &[i64], palette: usize) -> Option<Vec<u16>> {
        if palette == 1 {
            return Some(Vec::new());
        }
        if palette == 0 || palette > self.entries {
            return None;
        }
        let bits = (palette.next_power_of_two().ilog2() as usize).max(self.bits_min);
        let per_word = 64 / bits;

        // Since 1.16 an index never straddles two words. The length tells which packing this is, and where
        // both give the same length they are the same.
        let padded = words.len() == self.entries.div_ceil(per_word);
        if !padded && words.len() * 64 != self.entries * bits {
            return None;
        }
        (0..self.entries)
            .map(|entry| if padded { entry / per_word * 64 + entry % per_word * bits } else { entry * bits })
            .map(|start| Some(bits_at(words, start, bits)).filter(|&index| usize::from(index) < palette))
            .collect()
    }
}

fn bits_at(words: &[i64], start: usize, bits: usize) -> u16 {
    let word = |index: usize| words.get(index).map_or(0, |word| u128::from(word.cast_unsigned()));
    let pair = word(start / 64) | (word(start / 64 + 1) << 64);
    (pair >> (start % 64)) as u16 & ((1 << bits) - 1)
}
