//! From an entry of `emotes.yml` to its takes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Quat, Vec3};
use keyfall_config::{Node, suggest};

use crate::camera::Camera;
use crate::clock::{Clock, FIRST_TICK};
use crate::cue::CueLine;
use crate::frames::Samples;
use crate::notation::fold;
use crate::script::{Actor, Script};
use crate::{Cue, Part, Role, Take, Transform};

/// A few words can ask for a minute of frames, so a file's size alone does not bound time and memory.
/// This counts each cue, and each part at each tick and at each beat of a cue.
const WORK_MAX: usize = 2_000_000;
const DUET_KINDS: [&str; 5] = ["duet", "duo", "pair", "two", "together"];
const GAP_DEFAULT: f32 = 1.51;
const GAP_MIN: f32 = 0.5;
const GAP_MAX: f32 = 8.0;

/// Compiles the emotes of one file, and limits what they cost together.
#[derive(Debug, Default)]
pub struct Compiler {
    work: usize,
}

/// An emote that is ready to play.
#[derive(Debug)]
pub struct Choreography {
    /// Never empty.
    takes: Vec<Take>,
    is_duet: bool,
}

/// A player's part, and where on the stage they start.
struct Casting<'a> {
    role: Role,
    actor: &'a Actor,
    spot: Transform,
}

impl Compiler {
    /// Reads an emote's `kind`, `gap` and `effects`.
    ///
    /// Whatever is wrong or unsupported is a warning at its line, and the rest still plays. `None`, with a
    /// warning, if nothing is left to play.
    pub fn compile(&mut self, emote: &Node<'_>) -> Option<Choreography> {
        let (is_duet, gap, effects) =
            (is_duet(&emote.get("kind")), gap(&emote.get("gap")), emote.get("effects"));
        let Script { performer, partner, timing, tempos, camera, cues } = Script::read(&effects, is_duet)?;

        let back = Transform::IDENTITY.child(Vec3::NEG_Z * gap / 2.0, Quat::IDENTITY);
        let spot = if is_duet { back } else { Transform::IDENTITY };
        let mut cast = vec![Casting { role: Role::Performer, actor: &performer, spot }];
        if is_duet {
            let spot = Transform { translation: -back.translation, ..back.half_turned() };
            cast.push(Casting { role: Role::Partner, actor: partner.as_ref().unwrap_or(&performer), spot });
        }

        let clocks: Vec<Clock> = tempos.iter().map(|&tempo| Clock::new(timing, tempo)).collect();
        let per_tick: usize = cast.iter().map(|it| it.actor.weight()).sum();
        let per_take: usize = cues.iter().map(|line| line.count() + line.beats().count() * per_tick).sum();
        let work: usize = clocks.iter().map(|clock| clock.end as usize * per_tick + per_take).sum();
        if self.work + work > WORK_MAX {
            effects.warn(
                "the emotes up to here are too long together, so this one cannot be played; shorten some",
            );
            return None;
        }
        self.work += work;

        let camera = Arc::new(camera);
        let takes = clocks.into_iter().map(|clock| take(clock, &cast, &cues, camera.clone())).collect();
        Some(Choreography { takes, is_duet })
    }
}

impl Choreography {
    /// Whether it takes two players.
    pub fn is_duet(&self) -> bool {
        self.is_duet
    }

    /// One take, or three if `tempo` is a range.
    pub fn takes(&self) -> &[Take] {
        &self.takes
    }

    /// The take that any number picks: roll one for each performance, and keep it.
    pub fn take(&self, roll: usize) -> &Take {
        &self.takes[roll % self.takes.len()]
    }
}

fn take(clock: Clock, cast: &[Casting<'_>], lines: &[CueLine], camera: Arc<Camera>) -> Take {
    let (mut models, mut bodies) = (Vec::new(), Vec::new());
    for casting in cast {
        bodies.push(models.len());
        models.extend(casting.actor.models(casting.role));
    }
    // The last tick of a loop wraps to its first, so the seam is exact.
    let sample = |tick| -> Vec<Transform> {
        let tick = clock.wrap(tick);
        cast.iter().flat_map(|it| it.actor.displays(it.spot, clock.keyframe_seconds(tick), tick)).collect()
    };
    let samples = Samples { ticks: (0..=clock.end).map(sample).collect(), bodies };
    let stops = [FIRST_TICK, clock.cycle().map_or(FIRST_TICK, |cycle| cycle.start), clock.end];
    let parts =
        models.into_iter().zip(sample(FIRST_TICK)).map(|(model, start)| Part { model, start }).collect();

    let (mut cues, mut looped_cues) = (BTreeMap::<u32, Vec<Cue>>::new(), BTreeMap::new());
    let performer = &cast[0];
    for line in lines {
        for (beat, tick) in line.beats().map(|seconds| clock.tick(seconds)).enumerate() {
            let alike = clock.wrap(tick);
            let scene = performer.actor.scene(performer.spot, clock.keyframe_seconds(alike), alike);
            let space = scene.space(line.mount).unwrap_or(Transform::IDENTITY);
            let due = match clock.cycle() {
                Some(cycle) if line.loops && tick >= cycle.start => looped_cues.entry(alike),
                None if tick > clock.end => break,
                _ => cues.entry(tick),
            };
            due.or_default().extend(line.cues(beat, space));
        }
    }
    Take { frames: samples.frames(&stops.map(|tick| tick as usize)), clock, parts, cues, looped_cues, camera }
}

fn is_duet(kind: &Node<'_>) -> bool {
    let Some(word) = kind.string().map(|word| fold(&word)) else { return false };
    let is_duet = DUET_KINDS.contains(&word.as_str());
    if !is_duet && word != "solo" {
        kind.warn(format!("\"kind\" must be solo or duet, so it is solo{}", suggest(&word, DUET_KINDS)));
    }
    is_duet
}

fn gap(node: &Node<'_>) -> f32 {
    let written = node.number().map_or(GAP_DEFAULT, |gap| gap as f32);
    let gap = written.clamp(GAP_MIN, GAP_MAX);
    if gap != written {
        node.warn(format!("\"gap\" must be from {GAP_MIN} to {GAP_MAX}; it is read as {gap}"));
    }
    gap
}
