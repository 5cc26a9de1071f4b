//! Pictures of items, encoded once for each version however many players see them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use keyfall_config::{Picture, Styled};
use valence_nbt::Compound;
use valence_protocol::{Decode, Encode, RawBytes, VarInt};

use super::slot::SlotPacket;
use super::{ShownItem, old};
use crate::fields::NONE;
use crate::messages::MENU_WINDOW;
use crate::{Clientbound, PerVersion, Version, Writer};

/// What a slot shows. It is a picture, never an item that anyone could own.
///
/// Clones share their encodings and their compressed packets, so a frame of an animation is a few copies of bytes.
#[derive(Clone, Default)]
pub struct Icon(Option<Arc<Encoded>>);

struct Encoded {
    /// Of `item`. It tells most icons apart without a look at their bytes.
    hash: u64,
    /// The material, the count and the data, which take far less memory as bytes.
    item: Box<[u8]>,
    /// Whether 1.20.1 gets that data as it is.
    is_plain: bool,
    forms: PerVersion<OnceLock<Box<[u8]>>>,
    /// `None` inside if it is too large to send.
    packets: PerVersion<OnceLock<Option<SlotPacket>>>,
}

impl Icon {
    /// The icon of a picture. One that the protocol cannot carry becomes a barrier.
    pub fn new(picture: &Picture) -> Self {
        Self::of(ShownItem::of_picture(picture).as_ref())
    }

    /// As [`new`](Self::new). A client that is too old for the item reads `note` below the lore of its stand-in.
    pub fn with_note(picture: &Picture, note: impl FnOnce() -> Styled) -> Self {
        let mut item = ShownItem::of_picture(picture);
        if let Some(item) = &mut item {
            item.explain_stand_in(note);
        }
        Self::of(item.as_ref())
    }

    /// An empty slot.
    pub fn empty() -> Self {
        Self(None)
    }

    #[doc(hidden)]
    pub fn of(item: Option<&ShownItem>) -> Self {
        let Some(item) = item else { return Self::empty() };
        let mut bytes = Vec::new();
        if (item.material.as_str(), item.count, &item.data).encode(&mut bytes).is_err() {
            return Self::of(Some(&barrier()));
        }
        Self(Some(Arc::new(Encoded {
            hash: BuildHasherDefault::<DefaultHasher>::new().hash_one(&bytes),
            item: bytes.into(),
            is_plain: !item.data.is_empty() && old::is_plain(item),
            forms: PerVersion::default(),
            packets: PerVersion::default(),
        })))
    }

    /// As a field of a packet.
    pub(crate) fn field(&self, version: Version) -> RawBytes<'_> {
        let Some(encoded) = &self.0 else { return NONE };
        RawBytes(encoded.forms[version].get_or_init(|| {
            let mut form = Vec::new();
            if encoded.write(version, &mut form).is_err() {
                form.clear();
                let _ = barrier().write(version, &mut form);
            }
            form.into()
        }))
    }

    /// Writes the packet that puts it into a slot of the menu.
    pub(crate) fn paint(&self, slot: u8, out: &mut Writer<'_>) {
        let Some(encoded) = &self.0 else {
            return out
                .packet(Clientbound::ContainerSetSlot, (MENU_WINDOW, VarInt(0), i16::from(slot), NONE));
        };
        let encoding = out.encoding();
        let pack = || SlotPacket::new(self.field(encoding.version), encoding).ok();
        if let Some(packet) = encoded.packets[encoding.version].get_or_init(pack) {
            packet.append(slot, out.bytes());
        }
    }
}

impl Encoded {
    fn write(&self, version: Version, mut out: impl Write) -> Result<()> {
        let (material, count, data) = <(&str, u8, RawBytes<'_>)>::decode(&mut &self.item[..])?;
        if self.is_plain && !version.is_modern() {
            return old::write_head(material, count, &mut out).and_then(|()| data.encode(out));
        }
        ShownItem::new(material, count, Compound::decode(&mut &*data.0)?).write(version, out)
    }
}

impl PartialEq for Icon {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(one), Some(other)) => {
                Arc::ptr_eq(one, other) || (one.hash == other.hash && one.item == other.item)
            }
            (one, other) => one.is_none() && other.is_none(),
        }
    }
}

fn barrier() -> ShownItem {
    ShownItem::new("barrier", 1, Compound::new())
}
