//! The reasons why a chunk cannot be read, in words for an owner.

use std::io;

use crate::compression::BYTES_MAX;
use crate::nbt::{DEPTH_MAX, VALUES_MAX};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Damage {
    #[error("cannot be read: {0}")]
    Unreadable(io::ErrorKind),
    #[error("the region file is cut short")]
    CutShort,
    #[error("its entry in the region file is invalid")]
    Entry,
    #[error("its .mcc file is missing")]
    ExternalMissing,
    #[error("unknown compression type {0}")]
    UnknownCompression(u8),
    #[error("its compressed data is corrupt")]
    Compression,
    #[error("larger than {} MiB", BYTES_MAX >> 20)]
    TooLarge,
    #[error("its NBT is corrupt")]
    Nbt,
    #[error("its NBT is nested more than {DEPTH_MAX} deep")]
    TooDeep,
    #[error("its NBT holds more than {VALUES_MAX} values")]
    TooManyValues,
    #[error("it holds no list of sections")]
    NoSections,
    #[error("the blocks of section {0} are corrupt")]
    Section(i32),
}

impl From<io::Error> for Damage {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutShort,
            kind => Self::Unreadable(kind),
        }
    }
}
