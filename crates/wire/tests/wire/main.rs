//! What goes over the wire, in every version.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod boundary;
mod configuration;
mod inbound;
mod vanilla;

use std::path::{Path, PathBuf};

use keyfall_wire::{Encoding, Frame, Message, Version};
use valence_protocol::{Encode, PacketDecoder};

fn modern() -> impl Iterator<Item = Version> {
    Version::ALL.into_iter().filter(|version| version.is_modern())
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn packets(version: Version, message: &impl Message) -> Vec<Frame> {
    let mut decoder = PacketDecoder::new();
    decoder.queue_slice(&Encoding { version, threshold: None }.encode(message));
    let frames = std::iter::from_fn(|| decoder.try_next_packet().unwrap());
    frames.map(|frame| Frame { id: frame.id, body: frame.body.freeze() }).collect()
}

fn bytes(fields: impl Encode) -> Vec<u8> {
    let mut bytes = Vec::new();
    fields.encode(&mut bytes).unwrap();
    bytes
}
