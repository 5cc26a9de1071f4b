//! Where reels stand, when they land and what they show on the way. A reel only reveals a decided prize.

use rand::Rng;

use crate::Pool;

/// The most reels that fit side by side in a chest.
pub const REELS_MAX: u8 = 7;

/// The most frames that the first reel runs.
pub const SPIN_FRAMES_MAX: u32 = 200;

/// The longest wait between two landings.
pub const STAGGER_SECONDS_MAX: f64 = 60.0;

/// How many faces of a reel are in view.
pub const REEL_ROWS: usize = 6;

/// The row, from 0 at the top, on which the prize stops.
pub const PRIZE_ROW: usize = 2;

/// How many faces a reel has on either side of the one on the prize's line, however it is turned.
pub const REEL_REACH: usize = 4;

const TICKS_PER_SECOND: f64 = 20.0;

/// The ticks that each of the final frames lasts. Every earlier frame lasts one.
const BRAKING: [u32; 8] = [2, 2, 3, 3, 4, 5, 7, 9];

/// A longer reel loops its filler faces, so that its memory does not grow with the stagger.
const FILLERS_MAX: usize = 128;

/// The chest columns of `count` reels, from left to right. More than [`REELS_MAX`] counts as that many.
pub fn reel_columns(count: u8) -> &'static [u8] {
    match count {
        0 => &[],
        1 => &[4],
        2 => &[3, 5],
        3 => &[2, 4, 6],
        4 => &[1, 3, 5, 7],
        5 => &[2, 3, 4, 5, 6],
        6 => &[2, 3, 4, 5, 6, 7],
        _ => &[1, 2, 3, 4, 5, 6, 7],
    }
}

/// How long the reels of an opening run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pacing {
    spin_frames: u32,
    stagger_ticks: u32,
}

impl Pacing {
    /// Clamps the frames to 1..=[`SPIN_FRAMES_MAX`] and the stagger to 0..=[`STAGGER_SECONDS_MAX`].
    pub fn new(spin_frames: u32, stagger_seconds: f64) -> Self {
        Self {
            spin_frames: spin_frames.clamp(1, SPIN_FRAMES_MAX),
            // The cast turns NaN into 0.
            stagger_ticks: (stagger_seconds.clamp(0.0, STAGGER_SECONDS_MAX) * TICKS_PER_SECOND).round()
                as u32,
        }
    }

    /// The tick, counted from the first frame, on which a reel lands. Reels count from 0 on the left.
    pub fn landing_tick(self, reel: usize) -> u32 {
        self.fast_frames(reel) + self.braking().iter().sum::<u32>()
    }

    /// Every reel brakes like the first, however short that one is, which keeps the landings evenly spaced.
    fn braking(self) -> &'static [u32] {
        &BRAKING[BRAKING.len().saturating_sub(self.spin_frames as usize)..]
    }

    fn last_frame(self, reel: usize) -> u32 {
        self.spin_frames + self.stagger_ticks * reel.min(usize::from(REELS_MAX) - 1) as u32
    }

    fn fast_frames(self, reel: usize) -> u32 {
        self.last_frame(reel) - self.braking().len() as u32
    }
}

impl Default for Pacing {
    /// 34 frames, and two seconds between landings.
    fn default() -> Self {
        Self::new(34, 2.0)
    }
}

/// One column of faces that falls, slows down and stops with its prize on [`PRIZE_ROW`].
///
/// The other faces are drawn by the real odds, so a near miss is as rare as it looks.
#[derive(Clone, Debug)]
pub struct Reel {
    fillers: Box<[u32]>,
    prize: usize,
    index: usize,
    pacing: Pacing,
}

impl Reel {
    /// The reel at `index`, from 0 on the left, that lands on the reward at index `prize` of the pool.
    pub fn new(pool: &Pool, prize: usize, index: usize, pacing: Pacing, rng: &mut impl Rng) -> Self {
        let faces = pacing.last_frame(index) as usize + 2 * REEL_REACH + 1;
        let fillers = (0..faces.min(FILLERS_MAX)).map(|_| pool.draw(rng).unwrap_or(prize) as u32).collect();
        Self { fillers, prize, index, pacing }
    }

    /// The frame in view on `tick`: 0 at first, and the last one from the landing on.
    pub fn frame_at(&self, tick: u32) -> u32 {
        let mut frame = tick.min(self.pacing.fast_frames(self.index));
        let mut ticks_left = tick - frame;
        for &ticks in self.pacing.braking() {
            if ticks_left < ticks {
                break;
            }
            ticks_left -= ticks;
            frame += 1;
        }
        frame
    }

    /// The tick on which the last frame comes into view.
    pub fn landing_tick(&self) -> u32 {
        self.pacing.landing_tick(self.index)
    }

    /// The pool index of the face on `row` at `frame`. A frame or row past the last counts as the last.
    pub fn face(&self, frame: u32, row: usize) -> usize {
        // New faces enter at the top.
        self.face_in_line(frame, REEL_REACH + PRIZE_ROW - row.min(REEL_ROWS - 1))
    }

    /// The pool index of a face at `frame`, by its place in the line: 0 is the next to leave, and the prize stops on
    /// [`REEL_REACH`].
    pub fn face_in_line(&self, frame: u32, place: usize) -> usize {
        let last_frame = self.pacing.last_frame(self.index);
        let place = frame.min(last_frame) as usize + place;
        if place == last_frame as usize + REEL_REACH {
            self.prize
        } else {
            self.fillers[place % self.fillers.len()] as usize
        }
    }
}
