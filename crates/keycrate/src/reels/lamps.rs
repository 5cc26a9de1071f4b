//! Where the panes stand that show the tiers of a reel's faces.
//!
//! They are placed by the shape of the window and not by its file, so that every reel menu has them.

use keyfall_core::{PRIZE_ROW, REEL_ROWS};

use crate::show::Faces;

const WIDTH: usize = 9;
/// How far the panes of a lone reel reach to each side, row by row: a wedge that points along the prize's row.
const LONE_REACH: [usize; REEL_ROWS] = [3, 5, 8, 5, 3, 2];

/// A slot that shows the tier of the face on one row of its reel.
#[derive(Clone, Copy)]
pub(super) struct Lamp {
    pub(super) slot: usize,
    pub(super) row: usize,
}

/// The slots of a reel menu that a pane may take.
pub(super) struct Board {
    /// Column by column.
    cells: Vec<usize>,
    background: Vec<usize>,
}

impl Board {
    pub(super) fn new(faces: &Faces) -> Self {
        Self { cells: faces.slots.clone(), background: faces.menu.background() }
    }

    /// The slots of a column, from the top. A file with too few has fewer.
    pub(super) fn column(&self, column: u8) -> &[usize] {
        self.cells.chunks(REEL_ROWS).nth(usize::from(column) - 1).unwrap_or_default()
    }

    /// The lamps of the reel in `column`, when reels fall in all of `columns`.
    pub(super) fn lamps(&self, column: u8, columns: &[u8]) -> Vec<Lamp> {
        let cells = self.column(column);
        if columns.windows(2).any(|pair| pair[0] + 1 == pair[1]) {
            // Reels that touch have no room beside them, so each gives up its lowest face.
            return cells.get(REEL_ROWS - 1).map(|&slot| Lamp { slot, row: PRIZE_ROW }).into_iter().collect();
        }
        let mut lamps = Vec::new();
        for (row, &cell) in cells.iter().enumerate() {
            let (left, right) = if columns.len() == 1 { (LONE_REACH[row], LONE_REACH[row]) } else { (0, 1) };
            let first = cell - cell % WIDTH;
            let beside = cell.saturating_sub(left).max(first)..=(cell + right).min(first + WIDTH - 1);
            lamps.extend(beside.filter(|slot| self.is_free(slot, columns)).map(|slot| Lamp { slot, row }));
        }
        lamps
    }

    fn is_free(&self, slot: &usize, columns: &[u8]) -> bool {
        let has_reel = columns.iter().any(|&column| self.column(column).contains(slot));
        !has_reel && (self.cells.contains(slot) || self.background.contains(slot))
    }
}
