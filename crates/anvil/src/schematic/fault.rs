//! The reasons why a schematic cannot be used, in words for an owner.

use std::io;

use super::{BLOCKS_MAX, BYTES_MAX, HEIGHT_MAX, SIDE_MAX};
use crate::damage::Damage;

/// Why a file cannot be used as a schematic. It does not name the file.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SchematicError(pub(super) Fault);

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot read this file: {0}")]
    Unreadable(io::Error),
    #[error("this file is cut short; copy it again")]
    CutShort,
    #[error("this file unpacks to more than {} MiB, which is the most for a schematic", BYTES_MAX >> 20)]
    TooLarge,
    #[error("this schematic cannot be read: {0}")]
    Damaged(Damage),
    #[error("this is not a WorldEdit schematic")]
    Unknown,
    #[error(
        "this is {0}, which Keyfall cannot read; paste it into a world, and save it again with \
         WorldEdit 7's //copy and //schem save"
    )]
    OtherFormat(&'static str),
    #[error("this schematic has version {0} of the format, and Keyfall reads 1 to 3")]
    Version(i32),
    #[error("this schematic is damaged: it has no {0}")]
    Missing(&'static str),
    #[error(
        "this schematic is {} by {} by {} blocks; it may be 1 to {SIDE_MAX} wide and long, 1 to {HEIGHT_MAX} \
         high, and {} million blocks in all",
        .0[0], .0[1], .0[2], BLOCKS_MAX / 1_000_000
    )]
    Size([usize; 3]),
    #[error("this schematic is damaged: its palette needs a different number from 0 to 65535 for each block")]
    Palette,
    #[error("this schematic is damaged: it uses block number {0}, which its palette lacks")]
    NotInPalette(u32),
    #[error("this schematic is damaged: its data does not hold the {0} blocks that its size calls for")]
    Count(usize),
    #[error("this schematic holds nothing but air")]
    OnlyAir,
}
