//! Pieces from which the body of a packet is put together, as a tuple.

use std::io::Write;

use anyhow::Result;
use valence_protocol::math::DVec3;
use valence_protocol::{Decode, Encode, RawBytes, VarInt};

/// A field that only some versions have.
pub(crate) struct When<T>(pub(crate) bool, pub(crate) T);

impl<T: Encode> Encode for When<T> {
    fn encode(&self, out: impl Write) -> Result<()> {
        if self.0 { self.1.encode(out) } else { Ok(()) }
    }
}

/// Fields that follow one another without a count.
pub(crate) struct Each<I>(pub(crate) I);

impl<I: Iterator<Item: Encode> + Clone> Encode for Each<I> {
    fn encode(&self, mut out: impl Write) -> Result<()> {
        self.0.clone().try_for_each(|field| field.encode(&mut out))
    }
}

/// Fields after their count.
pub(crate) fn counted<I: ExactSizeIterator<Item: Encode> + Clone>(fields: I) -> impl Encode {
    (VarInt(fields.len() as i32), Each(fields))
}

/// An empty list, an absent option and a zero are all this byte.
pub(crate) const NONE: RawBytes<'static> = RawBytes(&[0]);

/// A velocity in blocks a tick, as it is packed from 1.21.9 on: 15 bits for each axis, and a scale for all.
pub(crate) struct PackedVector(pub(crate) DVec3);

impl PackedVector {
    const STEPS: f64 = 32_766.0;
    const MAX: f64 = 17_179_869_183.0;
    /// Says that the scale goes on in a number of its own.
    const CONTINUES: u8 = 4;

    /// Takes one off the front of `bytes`.
    pub(crate) fn skip(bytes: &mut &[u8]) -> Result<()> {
        let first = u8::decode(bytes)?;
        if first != 0 {
            <[u8; 5]>::decode(bytes)?;
        }
        if first & Self::CONTINUES != 0 {
            VarInt::decode(bytes)?;
        }
        Ok(())
    }
}

impl Encode for PackedVector {
    fn encode(&self, out: impl Write) -> Result<()> {
        let axes =
            self.0.to_array().map(|axis| if axis.is_nan() { 0.0 } else { axis.clamp(-Self::MAX, Self::MAX) });
        let longest = DVec3::from(axes).abs().max_element();
        if longest < 1.0 / Self::STEPS {
            return NONE.encode(out);
        }
        let scale = longest.ceil() as u64;
        let [x, y, z] = axes.map(|axis| ((axis / scale as f64 * 0.5 + 0.5) * Self::STEPS).round() as u64);
        let continues = scale > 3;
        let bits = scale & 3 | u64::from(continues) << 2 | x << 3 | y << 18 | z << 33;
        (bits as u8, (bits >> 8) as u8, (bits >> 16) as u32, When(continues, VarInt((scale >> 2) as i32)))
            .encode(out)
    }
}
