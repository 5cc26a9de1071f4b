//! Chooses which of a take's ticks are sent, and leaves the rest to the client's interpolation.
//!
//! All parts share the same frames. Were each thinned alone, a late packet would pull neighbours apart.

use crate::skeleton::{PARTS, widest_gap};
use crate::{Frame, Transform};

/// The longest interpolation, and so the most that a late viewer's puppet is ahead.
const SPAN_MAX: usize = 5;
/// How far the client may stray from the choreography at a tick that is not sent, in blocks.
const ERROR_MAX: f32 = 0.015;
/// How far a joint may open between two frames, in blocks: a pixel of the skin.
const GAP_MAX: f32 = 0.06;

/// Every part's transform at every tick.
pub(crate) struct Samples {
    pub(crate) ticks: Vec<Vec<Transform>>,
    /// The first part of each body.
    pub(crate) bodies: Vec<usize>,
}

impl Samples {
    /// `stops` are the ticks that no frame may span, in order, from the first that is sent to the last.
    pub(crate) fn frames(&self, stops: &[usize]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for stretch in stops.windows(2) {
            let (mut from, stop) = (stretch[0], stretch[1]);
            while from < stop {
                let ends = from + 1..=stop.min(from + SPAN_MAX);
                let end = ends.take_while(|&to| self.can_interpolate(from, to)).last();
                let to = end.unwrap_or(from + 1);
                let changes = self.ticks[from].iter().zip(&self.ticks[to]).enumerate();
                let mut moves: Vec<_> = changes
                    .filter(|(_, (old, new))| old != new)
                    .map(|(part, (_, new))| (part, *new))
                    .collect();
                moves.shrink_to_fit();
                if !moves.is_empty() {
                    // A move that would tear the body apart on its way is a cut instead.
                    let ticks = end.map_or(0, |to| to - from);
                    frames.push(Frame { tick: from as u32, ticks: ticks as u32, moves });
                }
                from = to;
            }
        }
        frames
    }

    fn can_interpolate(&self, from: usize, to: usize) -> bool {
        let drawn = |progress: f32| {
            self.ticks[from].iter().zip(&self.ticks[to]).map(move |(old, new)| old.towards(*new, progress))
        };
        let is_faithful = |tick: usize| {
            let parts = drawn((tick - from) as f32 / (to - from) as f32);
            parts.zip(&self.ticks[tick]).all(|(drawn, meant)| drawn.distance(*meant) <= ERROR_MAX)
        };
        let holds_together =
            |&first: &usize| widest_gap(&drawn(0.5).skip(first).take(PARTS).collect::<Vec<_>>()) <= GAP_MAX;
        (from + 1..to).all(is_faithful) && self.bodies.iter().all(holds_together)
    }
}
