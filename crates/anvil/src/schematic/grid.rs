//! A palette, and the entry that each cell of a box has. Blocks and biomes are stored alike.

use valence_nbt::{Compound, Value};

use super::Fault;
use crate::nbt::Fields;

#[derive(Debug)]
pub(super) struct Grid {
    pub(super) size: [usize; 3],
    /// By number. The numbers may have gaps, and entries that no cell has are left out.
    pub(super) palette: Vec<Option<String>>,
    /// Along x first, then z, then y.
    cells: Vec<u16>,
}

impl Grid {
    pub(super) fn read(
        stored: &Compound,
        [palette_key, data_key]: [&'static str; 2],
        size: [usize; 3],
    ) -> Result<Self, Fault> {
        let mut palette = read_palette(stored.compound(palette_key).ok_or(Fault::Missing("palette"))?)?;
        let Some(Value::ByteArray(data)) = stored.get(data_key) else { return Err(Fault::Missing("blocks")) };
        let (count, mut bytes) = (size.iter().product(), data.iter().map(|byte| byte.cast_unsigned()));
        // No cell takes less than a byte, so a false size reserves nothing.
        let (mut cells, mut is_used) =
            (Vec::with_capacity(data.len().min(count)), vec![false; palette.len()]);
        for _ in 0..count {
            let number = varint(&mut bytes).ok_or(Fault::Count(count))?;
            let Some(Some(_)) = palette.get(number as usize) else { return Err(Fault::NotInPalette(number)) };
            is_used[number as usize] = true;
            cells.push(number as u16);
        }
        if bytes.next().is_some() {
            return Err(Fault::Count(count));
        }
        palette.iter_mut().zip(is_used).filter(|(_, is_used)| !is_used).for_each(|(entry, _)| *entry = None);
        Ok(Self { size, palette, cells })
    }

    /// The number at a place inside the box.
    pub(super) fn at(&self, [x, y, z]: [usize; 3]) -> usize {
        self.cells[x + self.size[0] * (z + self.size[2] * y)].into()
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = &str> {
        self.palette.iter().filter_map(Option::as_deref)
    }
}

fn read_palette(stored: &Compound) -> Result<Vec<Option<String>>, Fault> {
    let mut palette = Vec::new();
    for name in stored.keys() {
        let number = stored.int(name).and_then(|number| u16::try_from(number).ok());
        let number = usize::from(number.ok_or(Fault::Palette)?);
        palette.resize(palette.len().max(number + 1), None);
        if palette[number].replace(name.clone()).is_some() {
            return Err(Fault::Palette);
        }
    }
    Ok(palette)
}

/// Seven bits to a byte, the lowest first. The eighth says that more follow.
fn varint(bytes: &mut impl Iterator<Item = u8>) -> Option<u32> {
    let mut number = 0;
    for index in 0..5 {
        let byte = bytes.next()?;
        number |= u32::from(byte & 0x7f) << (7 * index);
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}
