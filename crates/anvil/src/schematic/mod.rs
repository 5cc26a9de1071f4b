//! A WorldEdit `.schem`: versions 1 to 3 of the Sponge schematic format.

mod chunks;
mod fault;
mod grid;
mod place;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::GzDecoder;
use valence_nbt::Compound;

use self::fault::Fault;
pub use self::fault::SchematicError;
use self::grid::Grid;
use crate::block_entity::{self, BlockEntity};
use crate::chunk::DataVersion;
use crate::level::Spawn;
use crate::nbt::{self, Fields};

const BYTES_MAX: usize = 128 << 20;
const BLOCKS_MAX: usize = 64_000_000;
const SIDE_MAX: usize = 2048;
const HEIGHT_MAX: usize = 384;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A box of blocks, at the coordinates from which it was copied.
#[derive(Debug)]
pub struct Schematic {
    version: DataVersion,
    /// Its lowest corner in the world.
    corner: [i32; 3],
    spawn: Spawn,
    blocks: Grid,
    biomes: Option<Grid>,
    block_entities: Vec<BlockEntity>,
}

impl Schematic {
    /// Reads and checks the whole file.
    pub fn open(path: &Path) -> Result<Self, SchematicError> {
        let read = File::open(path).map_err(Fault::Unreadable).and_then(|file| Self::of(&decode(file)?));
        read.map_err(SchematicError)
    }

    /// Where its builder stood to copy it, or else its middle if there is nothing to stand on there.
    pub fn spawn(&self) -> Spawn {
        self.spawn
    }

    /// Tells it from other schematics. It stays the same when the same selection is saved again.
    pub fn fingerprint(&self) -> u32 {
        let size = self.blocks.size.map(|side| side as i32);
        let bytes: Vec<u8> = self.corner.into_iter().chain(size).flat_map(i32::to_be_bytes).collect();
        crate::world::fingerprint(&bytes)
    }

    fn of(root: &Compound) -> Result<Self, Fault> {
        let body = root.compound("Schematic").unwrap_or(root);
        let is_nested = is_version_3(body)?;
        let size = size(body)?;
        let (container, data) = match body.compound("Blocks") {
            Some(blocks) if is_nested => (blocks, "Data"),
            _ => (body, "BlockData"),
        };
        let blocks = Grid::read(container, ["Palette", data], size)?;
        if !blocks.kinds().any(|block| !place::is_air(block)) {
            return Err(Fault::OnlyAir);
        }
        // Biomes only tint the grass, which is not worth refusing the file for.
        let biomes = match body.compound("Biomes") {
            Some(biomes) => Grid::read(biomes, ["Palette", "Data"], size),
            None => Grid::read(body, ["BiomePalette", "BiomeData"], [size[0], 1, size[2]]),
        };
        let version = DataVersion::of_schematic(body);
        let (corner, spawn) = place::locate(body, is_nested, &blocks);

        let entity = |stored: &Compound| {
            let inside = place::inside(stored.ints("Pos").try_into().ok()?, size)?;
            let fields = if is_nested { stored.compound("Data")? } else { stored };
            Some(BlockEntity {
                position: [0, 1, 2].map(|axis| corner[axis] + inside[axis] as i32),
                data: block_entity::data(stored.string("Id")?, fields, version),
            })
        };
        let stored = ["BlockEntities", "TileEntities"].into_iter().flat_map(|key| container.compounds(key));
        let block_entities = stored.filter_map(entity).collect();
        Ok(Self { version, corner, spawn, blocks, biomes: biomes.ok(), block_entities })
    }
}

/// Some browsers unpack a download, so plain NBT is read too.
fn decode(file: File) -> Result<Compound, Fault> {
    let (limit, mut bytes) = (BYTES_MAX as u64 + 1, Vec::new());
    let mut file = BufReader::new(file.take(limit));
    let read = if file.fill_buf().map_err(Fault::Unreadable)?.starts_with(&GZIP_MAGIC) {
        GzDecoder::new(file).take(limit).read_to_end(&mut bytes)
    } else {
        file.read_to_end(&mut bytes)
    };
    match read {
        Ok(length) if length > BYTES_MAX => Err(Fault::TooLarge),
        Ok(_) if bytes.first() != Some(&nbt::COMPOUND) => Err(Fault::Unknown),
        Ok(_) => nbt::decode(bytes).map_err(Fault::Damaged),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(Fault::CutShort),
        Err(_) => Err(Fault::Damaged(crate::damage::Damage::Compression)),
    }
}

/// Refuses the formats that are often taken for this one, by their names.
fn is_version_3(body: &Compound) -> Result<bool, Fault> {
    if body.contains_key("Regions") {
        return Err(Fault::OtherFormat("a Litematica file"));
    }
    match body.int("Version") {
        Some(version @ 1..=3) => Ok(version == 3),
        Some(version) => Err(Fault::Version(version)),
        None if body.contains_key("Blocks") => {
            Err(Fault::OtherFormat("an MCEdit schematic from before 1.13"))
        }
        None if body.contains_key("blocks") => Err(Fault::OtherFormat("a structure block's file")),
        None => Err(Fault::Unknown),
    }
}

fn size(body: &Compound) -> Result<[usize; 3], Fault> {
    let side = |key| match body.int(key).ok_or(Fault::Missing(key))? {
        // The format keeps an unsigned number in a signed short.
        wrapped @ ..0 => Ok(usize::from(wrapped as u16)),
        side => Ok(side as usize),
    };
    let size @ [x, y, z] = [side("Width")?, side("Height")?, side("Length")?];
    let fits = x.max(z) <= SIDE_MAX && y <= HEIGHT_MAX && (1..=BLOCKS_MAX).contains(&(x * y * z));
    if fits { Ok(size) } else { Err(Fault::Size(size)) }
}
