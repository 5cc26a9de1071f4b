//! The opening `STRIP`: one row of faces slides left and slows onto each prize in turn.

use std::sync::Arc;

use keyfall_config::{Contents, Menu, Row, Styled, Values};
use keyfall_core::{REEL_REACH, REELS_MAX, Reel, reel_columns};
use keyfall_host::Icon;
use keyfall_host::menus::{self, Screen};
use keyfall_host::players::Player;
use valence::prelude::*;

use super::{Animation, Face, Faces, Opening, OpeningFiles, Pose, Showing};

const FACES: usize = 2 * REEL_REACH + 1;
/// How long the strip rests on a prize before it runs for the next.
const REST_TICKS: u32 = 25;

pub(crate) struct Strip {
    faces: Faces,
    /// The slots that show the faces' tiers, in rows as long as the strip.
    edges: Vec<usize>,
}

impl Opening for Strip {
    fn read(files: &OpeningFiles<'_>) -> Self {
        let menu = files.menu_with_slots("strip", &[("strip", FACES), ("prizes", REELS_MAX.into())]);
        let edges = menu.section("edges").map(|edges| edges.slots().to_vec()).unwrap_or_default();
        Self { faces: Faces::new(menu, "strip", files.rewards), edges }
    }

    fn start(self: Arc<Self>, world: &mut World, showing: &Showing) -> Option<Box<dyn Animation>> {
        let runs = showing.prizes().iter().map(|prize| showing.reel(prize, 0)).collect();
        let track = Arc::new(Track { style: self, showing: showing.clone(), runs });
        menus::open(world, showing.player(), track.clone());
        Some(Box::new(Sliding { track, drawn: (0, 0) }))
    }
}

struct Sliding {
    track: Arc<Track>,
    /// The run and the frame that the player has.
    drawn: (usize, u32),
}

impl Animation for Sliding {
    fn tick(&mut self, world: &mut World, showing: &Showing) -> bool {
        let (player, track) = (showing.player(), &self.track);
        let Some(viewer) = Player::get(world, player).filter(|_| menus::is_showing(world, player, track))
        else {
            return false;
        };
        let (run, tick) = track.moment(world);
        let frame = track.runs[run].frame_at(tick);
        if std::mem::replace(&mut self.drawn, (run, frame)) != (run, frame) {
            let slots = track.style.faces.slots.iter().chain(&track.style.edges);
            let icons: Vec<_> = slots.filter_map(|&slot| Some((slot, track.icon(viewer, slot)?))).collect();
            menus::paint(world, player, icons);
            if frame % 2 == 1 {
                showing.play_spin(world);
            }
        }
        showing.reveal(world, run + usize::from(track.runs[run].landing_tick() <= tick));
        showing.revealed(world) < track.runs.len()
    }
}

struct Track {
    style: Arc<Strip>,
    showing: Showing,
    /// One for each prize.
    runs: Vec<Reel>,
}

impl Track {
    /// Which run is in view, and for how many ticks it has been.
    fn moment(&self, world: &World) -> (usize, u32) {
        let (age, period) =
            (self.showing.age(world), self.showing.of().look.pacing.landing_tick(0) + REST_TICKS);
        let run = (age / period) as usize;
        if run >= self.runs.len() || self.showing.revealed(world) == self.runs.len() {
            return (self.runs.len() - 1, period);
        }
        (run, age % period)
    }

    /// The face at a place, from 0 on the left.
    fn face(&self, world: &World, place: usize) -> Face {
        let (run, tick) = self.moment(world);
        let (reel, is_middle) = (&self.runs[run], place == REEL_REACH);
        let has_stopped = reel.landing_tick() <= tick;
        if has_stopped && is_middle {
            return self.showing.face(&self.showing.prizes()[run]);
        }
        Face {
            reward: reel.face_in_line(reel.frame_at(tick), place),
            pose: Pose::of_filler(has_stopped, is_middle),
        }
    }

    /// The prizes so far, each in its place, and a mark for each that is to come.
    fn prizes(&self, world: &World) -> Vec<Row> {
        let (prizes, revealed) = (self.showing.prizes(), self.showing.revealed(world));
        let row = |column| match reel_columns(prizes.len() as u8).iter().position(|&at| at == column) {
            Some(index) if index < revealed => self.showing.face(&prizes[index]).row(self.showing.of()),
            Some(_) => Row::new("waiting", Values::new()),
            None => Row::new("blank", Values::new()),
        };
        (1..=REELS_MAX).map(row).collect()
    }
}

impl Screen for Track {
    fn outlasts_reload(&self) -> bool {
        true
    }

    fn menu(&self) -> &Menu {
        &self.style.faces.menu
    }

    fn stand_in_note(&self, _: Player<'_>) -> Styled {
        self.showing.of().stand_in_note()
    }

    fn contents(&self, player: Player<'_>) -> Contents {
        let world = player.world();
        Contents::new(self.showing.values(player))
            .with_rows(
                "strip",
                (0..FACES).map(|place| self.face(world, place).row(self.showing.of())).collect(),
            )
            .with_rows("prizes", self.prizes(world))
            .with_rows("again", self.showing.again(world))
    }

    fn icon(&self, player: Player<'_>, slot: usize) -> Option<Icon> {
        let Strip { faces, edges } = &*self.style;
        let face_at = |slots: &[usize]| {
            slots.iter().position(|&at| at == slot).map(|cell| self.face(player.world(), cell % FACES))
        };
        match face_at(&faces.slots) {
            Some(face) => Some(faces.seen_by(player, &self.showing)(face)),
            None => self.showing.pane(face_at(edges)?.reward).cloned(),
        }
    }
}
