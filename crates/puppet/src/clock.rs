//! Turns the seconds of a script into the ticks of one take.

use std::ops::Range;

const TICKS_PER_SECOND: f32 = 20.0;
/// Nothing moves in the tick of the spawn: a client cannot interpolate from a state that it never drew.
pub(crate) const FIRST_TICK: u32 = 1;

/// When things happen, in the seconds that the owner wrote.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    /// Before the keyframes start.
    pub(crate) lead_in: f32,
    /// How long the keyframes last.
    pub(crate) seconds: f32,
    /// Where among the keyframes the loop starts; less than `seconds`.
    pub(crate) loop_from: Option<f32>,
}

/// Each stretch of a take lasts a whole number of ticks, so that a loop closes exactly.
#[derive(Clone, Debug)]
pub(crate) struct Clock {
    timing: Timing,
    tempo: f32,
    /// The ticks between the start of the keyframes and the loop, or the end if there is none.
    entry: Range<u32>,
    /// The tick at which the last keyframe is reached.
    pub(crate) end: u32,
}

impl Clock {
    pub(crate) fn new(timing: Timing, tempo: f32) -> Self {
        let start = FIRST_TICK + ticks(timing.lead_in / tempo);
        let entry = start..start + ticks(timing.loop_from.unwrap_or(timing.seconds) / tempo);
        let cycle = timing.loop_from.map_or(0, |from| ticks((timing.seconds - from) / tempo).max(1));
        Self { timing, tempo, end: entry.end + cycle, entry }
    }

    pub(crate) fn cycle(&self) -> Option<Range<u32>> {
        self.timing.loop_from.map(|_| self.entry.end..self.end)
    }

    /// The tick of the first pass that looks like `tick`.
    pub(crate) fn wrap(&self, tick: u32) -> u32 {
        match self.cycle() {
            Some(Range { start, end }) if tick >= end => start + (tick - start) % (end - start),
            _ => tick,
        }
    }

    /// How far into the keyframes a tick of the first pass is.
    pub(crate) fn keyframe_seconds(&self, tick: u32) -> f32 {
        let share =
            |Range { start, end }| tick.saturating_sub(start) as f32 / u32::max(end - start, 1) as f32;
        let entry = self.timing.loop_from.unwrap_or(self.timing.seconds);
        match self.cycle().filter(|cycle| tick >= cycle.start) {
            Some(cycle) => entry + (self.timing.seconds - entry) * share(cycle),
            None if tick >= self.end => entry,
            None => entry * share(self.entry.clone()),
        }
    }

    /// The tick that a sum of `[DELAY]`s leads to.
    pub(crate) fn tick(&self, seconds: f32) -> u32 {
        FIRST_TICK + ticks(seconds / self.tempo)
    }

    /// The reverse of [`Self::tick`].
    pub(crate) fn seconds(&self, tick: u32) -> f32 {
        tick.saturating_sub(FIRST_TICK) as f32 * self.tempo / TICKS_PER_SECOND
    }
}

fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND).round() as u32
}
