//! The one packet in which a client's own NBT is read.

use anyhow::{Context, Result, ensure};
use valence::prelude::*;
use valence::protocol::{Decode, Packet, RawBytes, packet_id};

/// A creative client puts an item into a slot. The item stays bytes until the player is known to be creative.
#[derive(Debug, Decode, Packet)]
#[packet(id = packet_id::CREATIVE_INVENTORY_ACTION_C2S)]
pub(crate) struct CreativeSetC2s<'a> {
    pub(crate) slot: i16,
    pub(crate) item: RawBytes<'a>,
}

impl CreativeSetC2s<'_> {
    /// Room for the largest item that is stored, together with the look that it was shown in.
    pub(crate) const ITEM_BYTES_MAX: usize = 4 * crate::items::DATA_BYTES_MAX;

    /// Valence's decoder reserves memory for as many members as each list claims, so it gets only NBT that has them.
    pub(crate) fn stack(&self) -> Result<Option<ItemStack>> {
        let mut rest = self.item.0;
        if !bool::decode(&mut rest)? {
            return Ok(None);
        }
        let (kind, count) = <(ItemKind, u8)>::decode(&mut rest)?;
        ensure!((ItemStack::STACK_MIN..=ItemStack::STACK_MAX).contains(&count), "a stack of {count}");
        let nbt =
            if rest == [0] { None } else { Some(keyfall_anvil::read_nbt(rest).context("unsound NBT")?) };
        Ok(Some(ItemStack::new(kind, count, nbt)))
    }
}
