//! Frames and compresses packets.
//!
//! Valence's writers set up a compressor for each packet, which takes longer than compressing a small one.

use std::cell::RefCell;

use anyhow::{Result, ensure};
use valence::protocol::{Encode, MAX_PACKET_SIZE, Packet, VarInt, WritePacket};

use super::zlib::{self, Effort};

/// Even a compressor that is used again must clear 300 KB of tables, which empties the processor's cache. That
/// is not worth the few hundred bytes that it would save on a line of chat.
const STORED_BYTES_MAX: usize = 1024;

thread_local! {
    /// A packet before and after compression.
    static BUFFERS: RefCell<[Vec<u8>; 2]> = RefCell::default();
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

    /// Whether a packet of this size has to be a zlib stream.
    pub(super) fn compresses(&self, size: usize) -> bool {
        self.threshold.is_some_and(|threshold| size > threshold as usize)
    }

    /// Frames a packet of `size` bytes, whose `body` is a zlib stream if it [has to be](Self::compresses).
    pub(super) fn frame(&mut self, size: usize, body: &[u8]) -> Result<()> {
        let size = self.threshold.map(|_| if self.compresses(size) { size } else { 0 });
        let size = size.map(i32::try_from).transpose()?.map(VarInt);
        let length = i32::try_from(size.map_or(0, VarInt::written_size) + body.len())?;
        ensure!(length <= MAX_PACKET_SIZE, "a packet of {length} bytes");
        self.bytes.reserve(2 * VarInt::MAX_SIZE + body.len());
        for number in [Some(VarInt(length)), size].into_iter().flatten() {
            number.encode(&mut *self.bytes)?;
        }
        self.bytes.extend_from_slice(body);
        Ok(())
    }
}

impl WritePacket for Writer<'_> {
    fn write_packet_fallible<P: Packet + Encode>(&mut self, packet: &P) -> Result<()> {
        BUFFERS.with_borrow_mut(|[plain, packed]| {
            plain.clear();
            packet.encode_with_id(&mut *plain)?;
            let size = plain.len();
            if !self.compresses(size) {
                return self.frame(size, plain);
            }
            let stored = if size <= STORED_BYTES_MAX { size } else { 0 };
            zlib::compress(plain, stored, Effort::Quick, packed)?;
            self.frame(size, packed)
        })
    }

    fn write_packet_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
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
            sizes in prop::collection::vec(prop_oneof![250..260_usize, 1015..1030_usize, 0..70_000_usize], 1..4),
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
