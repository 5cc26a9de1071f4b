//! What the files of chests and mines share: ids, positions, and the lobby that they belong to.

use keyfall_config::{Node, Styled, Values};
use keyfall_host::blocks;
use valence::prelude::*;

const COORDINATE_MAX: f64 = 30_000_000.0;
const HEIGHTS: std::ops::RangeInclusive<i32> = -64..=319;
const ID_CHARS_MAX: usize = 32;

/// An id in the form in which it is compared and stored.
pub(crate) fn parse_id(text: &str) -> Option<String> {
    // A file's keys match with `-` or `_`, so ids must too.
    let id = text.trim().to_ascii_lowercase().replace('-', "_");
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (is_plain && (1..=ID_CHARS_MAX).contains(&id.len())).then_some(id)
}

/// The entries of `list` under their ids, up to `max` of them.
pub(crate) fn entries<'a>(list: &Node<'a>, what: &str, max: usize) -> Vec<(String, Node<'a>)> {
    let mut entries: Vec<(String, Node<'a>)> = Vec::new();
    for (key, entry) in list.entries() {
        match parse_id(&key) {
            None => {
                entry.error(format!("the id of a {what} is 1 to {ID_CHARS_MAX} letters, digits, `-` and `_`"))
            }
            Some(id) if entries.iter().any(|(earlier, _)| *earlier == id) => {
                entry.error(format!("there is a {what} {key:?} already; give this one another id"));
            }
            Some(_) if entries.len() == max => entry.error(format!("a server has {max} {what}s at most")),
            Some(id) => entries.push((id, entry)),
        }
    }
    entries
}

/// Whether an entry is meant for the world that this server has.
pub(crate) fn belongs_here(world: &World, entry: &Node<'_>) -> bool {
    entry.get("built-in-lobby-only").bool() != Some(true) || blocks::is_built_in(world)
}

pub(crate) fn read_name(entry: &Node<'_>, id: &str) -> Styled {
    entry.get("name").template().map_or_else(|| Styled::literal(id), |name| name.render(&Values::new()))
}

/// Reads `12, 70, -5`, with commas or spaces.
pub(crate) fn parse_block(text: &str) -> Option<BlockPos> {
    let number = |part: &str| part.parse::<f64>().ok().filter(|number| number.abs() <= COORDINATE_MAX);
    let parts = text.split([',', ' ']).filter(|part| !part.is_empty());
    let [x, y, z] = parts.map(number).collect::<Option<Vec<_>>>()?[..] else { return None };
    Some(BlockPos::from_pos(DVec3::new(x, y, z))).filter(|block| HEIGHTS.contains(&block.y))
}

pub(crate) fn read_block(node: &Node<'_>) -> Option<BlockPos> {
    let block = parse_block(&node.string()?);
    if block.is_none() {
        let (lowest, highest) = HEIGHTS.into_inner();
        node.error(format!(
            "write a block as 'x, y, z' in quotes, like '12, 70, -5', with y from {lowest} to {highest}"
        ));
    }
    block
}

pub(crate) fn write_block(block: BlockPos) -> String {
    format!("{}, {}, {}", block.x, block.y, block.z)
}

/// A box of blocks, both corners included.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Region {
    pub(crate) min: BlockPos,
    pub(crate) max: BlockPos,
}

impl Region {
    pub(crate) fn between(a: BlockPos, b: BlockPos) -> Self {
        let corner =
            |pick: fn(i32, i32) -> i32| BlockPos::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z));
        Self { min: corner(i32::min), max: corner(i32::max) }
    }

    pub(crate) fn volume(self) -> u64 {
        let side = |min: i32, max: i32| u64::from(max.abs_diff(min)) + 1;
        side(self.min.x, self.max.x) * side(self.min.y, self.max.y) * side(self.min.z, self.max.z)
    }

    pub(crate) fn blocks(self) -> impl Iterator<Item = BlockPos> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| {
            (min.z..=max.z).flat_map(move |z| (min.x..=max.x).map(move |x| BlockPos::new(x, y, z)))
        })
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let reaches = |low: BlockPos, high: BlockPos| low.x <= high.x && low.y <= high.y && low.z <= high.z;
        reaches(self.min, other.max) && reaches(other.min, self.max)
    }

    pub(crate) fn contains(self, block: BlockPos) -> bool {
        self.overlaps(block.into())
    }

    pub(crate) fn distance(self, point: DVec3) -> f64 {
        let corner = |block: BlockPos| DVec3::new(block.x.into(), block.y.into(), block.z.into());
        point.clamp(corner(self.min), corner(self.max) + 1.0).distance(point)
    }
}

impl From<BlockPos> for Region {
    fn from(block: BlockPos) -> Self {
        Self { min: block, max: block }
    }
}
