//! The packet that puts an item into a menu, compressed once for all slots.

use anyhow::{Context, Result};
use valence_protocol::{Encode, RawBytes, VarInt};

use crate::frame::zlib::{self, Effort};
use crate::messages::MENU_WINDOW;
use crate::{Clientbound, Encoding, Writer};

/// The bytes before the item. The last of them is the slot's low byte, and no menu needs the high one.
const HEAD_BYTES: usize = 5;

/// The framed packet for slot 0. Its head is not deflated, so a copy can be given another slot.
pub(crate) struct SlotPacket {
    bytes: Box<[u8]>,
    slot_at: usize,
    /// The size of the encoded item, if the packet is a zlib stream.
    inflated: Option<usize>,
}

impl SlotPacket {
    pub(crate) fn new(item: RawBytes<'_>, encoding: Encoding) -> Result<Self> {
        let (mut plain, mut packed, mut bytes) = (Vec::new(), Vec::new(), Vec::new());
        let id = Clientbound::ContainerSetSlot.id(encoding.version).and_then(|id| i8::try_from(id).ok());
        (id.context("the packet's id is not one byte")?, MENU_WINDOW, VarInt(0), 0_i16, item)
            .encode(&mut plain)?;
        let mut writer = Writer::new(&mut bytes, encoding);
        let (body, head_at, inflated) = if writer.compresses(plain.len()) {
            zlib::compress(&plain, HEAD_BYTES, Effort::Thorough, &mut packed)?;
            (&packed, zlib::STORED_AT, Some(item.0.len()))
        } else {
            (&plain, 0, None)
        };
        writer.frame(plain.len(), body)?;
        Ok(Self {
            slot_at: bytes.len() - body.len() + head_at + HEAD_BYTES - 1,
            bytes: bytes.into(),
            inflated,
        })
    }

    pub(crate) fn append(&self, slot: u8, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.bytes);
        out[start + self.slot_at] = slot;
        if let Some((item, checksum)) = self.inflated.zip(out.last_chunk_mut()) {
            zlib::adjust(checksum, 1 + item, slot);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use valence_protocol::PacketDecoder;

    use super::*;
    use crate::Version;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        /// Valence's decoder checks the zlib checksum, as the game's does.
        #[test]
        fn a_copy_for_any_slot_inflates_to_that_slots_packet(
            item in prop::collection::vec(prop_oneof![Just(255), any::<u8>()], 1..3000),
            slots: [u8; 2],
            version in prop::sample::select(&Version::ALL[..]),
            threshold in prop::option::of(Just(256)),
        ) {
            let (item, mut bytes, mut decoder) = (RawBytes(&item), Vec::new(), PacketDecoder::new());
            let packet = SlotPacket::new(item, Encoding { version, threshold }).unwrap();
            slots.iter().for_each(|&slot| packet.append(slot, &mut bytes));
            decoder.set_compression(threshold);
            decoder.queue_slice(&bytes);
            for slot in slots {
                let (frame, mut expected) = (decoder.try_next_packet().unwrap().unwrap(), Vec::new());
                (MENU_WINDOW, VarInt(0), i16::from(slot), item).encode(&mut expected).unwrap();
                prop_assert!(Some(frame.id) == Clientbound::ContainerSetSlot.id(version) && frame.body == expected);
            }
        }
    }
}
