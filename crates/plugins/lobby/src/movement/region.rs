//! A box of blocks, and the steps that enter it.

use valence::prelude::*;

/// Where a player's feet are when their feet or their head are in the box.
#[derive(Clone, Copy)]
pub(super) struct Region {
    min: DVec3,
    /// Just outside.
    max: DVec3,
}

impl Region {
    /// Between two opposite corners, and with both.
    pub(super) fn new(corners: [BlockPos; 2]) -> Self {
        let [a, b] = corners.map(|block| DVec3::new(block.x.into(), block.y.into(), block.z.into()));
        Self { min: a.min(b) - DVec3::Y, max: a.max(b) + 1.0 }
    }

    fn contains(self, point: DVec3) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// How far along a step it enters the box, from 0 to 1, even if it comes out at the other side. `None` for a step
    /// that misses it, or that begins inside.
    pub(super) fn entry(self, from: DVec3, to: DVec3) -> Option<f64> {
        let is_near = from.max(to).cmpge(self.min).all() && from.min(to).cmplt(self.max).all();
        if !is_near || self.contains(from) {
            return None;
        }
        let (mut enters, mut leaves, way) = (0_f64, 1_f64, to - from);
        for axis in (0..3).filter(|&axis| way[axis] != 0.0) {
            let [a, b] = [self.min, self.max].map(|side| (side[axis] - from[axis]) / way[axis]);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        (enters < leaves || self.contains(to)).then_some(enters)
    }
}
