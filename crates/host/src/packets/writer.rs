//! Frames and compresses packets.
//!
//! Valence's writers set up a compressor for each packet, which takes longer than compressing a small one.

use std::cell::RefCell;

use anyhow::{Result, ensure};
use flate2::{Compress, Compression, FlushCompress, Status};
use valence::protocol::{Encode, MAX_PACKET_SIZE, Packet, VarInt, WritePacket};

/// A packet of this size is a window for one player, where speed matters more than the last few bytes.
const LARGE_BYTES: usize = 2048;

thread_local! {
    static WORKSHOP: RefCell<Workshop> = RefCell::new(Workshop {
        plain: Vec::new(),
        packed: Vec::new(),
        thorough: Compress::new(Compression::new(4), true),
        quick: Compress::new(Compression::fast(), true),
    });
}

struct Workshop {
    plain: Vec<u8>,
    packed: Vec<u8>,
    thorough: Compress,
    quick: Compress,
}

/// Appends packets to a buffer, as they go over the wire.
pub(crate) struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    pub(crate) threshold: Option<u32>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(bytes: &'a mut Vec<u8>, threshold: Option<u32>) -> Self {
        Self { bytes, threshold }
    }

    /// `size` is what the body inflates to, or 0 if it is not compressed, or `None` if no packet is.
    fn frame(&mut self, size: Option<usize>, body: &[u8]) -> Result<()> {
        let size = size.map(i32::try_from).transpose()?.map(VarInt);
        let length = i32::try_from(size.map_or(0, VarInt::written_size) + body.len())?;
        ensure!(length <= MAX_PACKET_SIZE, "a packet of {length} bytes");
        for number in [Some(VarInt(length)), size].into_iter().flatten() {
            number.encode(&mut *self.bytes)?;
        }
        self.bytes.extend_from_slice(body);
        Ok(())
    }
}

impl WritePacket for Writer<'_> {
    fn write_packet_fallible<P: Packet + Encode>(&mut self, packet: &P) -> Result<()> {
        WORKSHOP.with_borrow_mut(|workshop| {
            workshop.plain.clear();
            packet.encode_with_id(&mut workshop.plain)?;
            let size = workshop.plain.len();
            match self.threshold {
                Some(threshold) if size > threshold as usize => self.frame(Some(size), workshop.compress()?),
                threshold => self.frame(threshold.map(|_| 0), &workshop.plain),
            }
        })
    }

    fn write_packet_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }
}

impl Workshop {
    fn compress(&mut self) -> Result<&[u8]> {
        let zlib = if self.plain.len() < LARGE_BYTES { &mut self.thorough } else { &mut self.quick };
        zlib.reset();
        // Bytes that do not compress grow by an eighth at most.
        self.packed.resize(self.plain.len() * 9 / 8 + 128, 0);
        let status = zlib.compress(&self.plain, &mut self.packed, FlushCompress::Finish)?;
        ensure!(status == Status::StreamEnd, "a packet that does not compress");
        Ok(&self.packed[..usize::try_from(zlib.total_out())?])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::Rng;
    use valence::protocol::packets::play::EntityTrackerUpdateS2c;
    use valence::protocol::{PacketDecoder, RawBytes};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default()
        })]

        #[test]
        fn valence_reads_what_is_written(
            sizes in prop::collection::vec(prop_oneof![250..260_usize, 0..70_000_usize], 1..4),
            mask in prop::sample::select(&[0_u8, 3, 255][..]),
            threshold in prop::option::of(Just(256)),
        ) {
            let (mut bytes, mut decoder) = (Vec::new(), PacketDecoder::new());
            decoder.set_compression(threshold);
            for size in sizes {
                let mut data = vec![0; size];
                keyfall_core::seeded(1).fill_bytes(&mut data);
                data.iter_mut().for_each(|byte| *byte &= mask);
                let packet = EntityTrackerUpdateS2c { entity_id: VarInt(7), metadata: RawBytes(&data) };
                Writer::new(&mut bytes, threshold).write_packet_fallible(&packet).unwrap();
                decoder.queue_slice(&std::mem::take(&mut bytes));
                let frame = decoder.try_next_packet().unwrap().unwrap();
                prop_assert!(frame.decode::<EntityTrackerUpdateS2c<'_>>().unwrap().metadata.0 == data);
            }
        }
    }
}
