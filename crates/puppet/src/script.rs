//! An emote's lines, read but not yet compiled.

use keyfall_config::{Node, quoted, suggest};

use crate::camera::Camera;
use crate::clock::Timing;
use crate::cue::CueLine;
use crate::notation::{Keyframes, Line, SECONDS_MAX, fold};
use crate::pose::BODY;
use crate::prop::{Prop, Scene};
use crate::skeleton::{self, Skeleton};
use crate::{Model, Role, Transform};

const LINES_MAX: usize = 128;
/// For each body.
const PROPS_MAX: usize = 24;
/// Counting each repeat and each point of a circle.
const CUES_MAX: usize = 4096;
/// A part that ends a loop farther than this from where it began is seen to jump.
const SEAM_MAX: f32 = 0.02;

pub(crate) struct Script {
    pub(crate) performer: Actor,
    /// The partner's own part. Without one, both players of a duet do the same.
    pub(crate) partner: Option<Actor>,
    pub(crate) timing: Timing,
    /// One, or the two ends and the middle of a range.
    pub(crate) tempos: Vec<f32>,
    pub(crate) camera: Camera,
    pub(crate) cues: Vec<CueLine>,
}

/// A body and its props.
pub(crate) struct Actor {
    keys: Keyframes,
    props: Vec<Prop>,
}

/// What the lines so far have said.
#[derive(Default)]
struct Reader {
    is_duet: bool,
    script: Option<Script>,
    camera: Option<Camera>,
    cues: Vec<CueLine>,
    /// The sum of the `[DELAY]`s.
    now: f32,
}

impl Script {
    /// `None`, with a warning, if no line moves a body.
    pub(crate) fn read(effects: &Node<'_>, is_duet: bool) -> Option<Self> {
        let nodes = effects.items();
        if let Some(node) = nodes.get(LINES_MAX) {
            node.warn(format!("an emote has {LINES_MAX} lines at most, so it ends before this one"));
        }
        let mut reader = Reader { is_duet, ..Reader::default() };
        let mut cue_lines = Vec::new();
        for line in nodes.iter().take(LINES_MAX).filter_map(Line::read) {
            let cues = reader.cues.len();
            match reader.read(&line) {
                Ok(()) => line.finish(),
                Err(reason) => line.warn(|| reason),
            }
            if reader.cues.len() > cues {
                cue_lines.push(line);
            }
        }
        let Some(mut script) = reader.script else {
            effects.warn("this emote cannot be played; give its \"effects\" a [RAGDOLL] line with keys");
            return None;
        };
        script.cues = reader.cues;
        script.camera = reader.camera.unwrap_or(script.camera);
        let end = script.timing.lead_in + script.timing.seconds;
        for (cue, line) in script.cues.iter().zip(cue_lines) {
            if script.timing.loop_from.is_none() && cue.start > end + 0.025 {
                line.warn(|| format!("this line never plays: the emote ends after {end:.2} seconds"));
            }
        }
        Some(script)
    }
}

impl Reader {
    /// An error says why the whole line is skipped.
    fn read(&mut self, line: &Line<'_>) -> Result<(), String> {
        match line.token.as_str() {
            "RAGDOLL" => return self.body(line),
            "PROP" => return self.prop(line),
            "CAMERA" if self.camera.is_some() => return Err(skipped("an emote has one [CAMERA]")),
            "CAMERA" => self.camera = Some(Camera::read(line, self.now)),
            "DELAY" => {
                let text = line.positional(0).unwrap_or_default();
                self.now += line.number_in("[DELAY]", text, 0.0..=SECONDS_MAX).unwrap_or(0.0);
            }
            token if CueLine::TOKENS.contains(&token) => return self.cue(line),
            token => {
                let known = ["RAGDOLL", "PROP", "CAMERA", "DELAY"].into_iter().chain(CueLine::TOKENS);
                let reason = skipped(&format!("the token {} is not supported", quoted(token)));
                return Err(reason + &suggest(token, known));
            }
        }
        Ok(())
    }

    fn body(&mut self, line: &Line<'_>) -> Result<(), String> {
        let is_partner = line.positional(0).is_some_and(|who| fold(who) == "{partner}");
        let keys = line.text("keys").ok_or_else(|| skipped("a [RAGDOLL] needs \"keys\""))?;
        match &mut self.script {
            _ if is_partner && !self.is_duet => return Err(skipped("only `kind: duet` has a {partner}")),
            None if is_partner => return Err(skipped("the {partner} comes after the performer's [RAGDOLL]")),
            None => self.script = Some(self.performer(line, keys)?),
            Some(Script { partner: partner @ None, timing, .. }) if is_partner => {
                let keys = Keyframes::read(keys, &BODY, timing.loop_from, line);
                let actor = partner.insert(Actor { props: Prop::carried(line), keys });
                extend(timing, actor.keys.seconds());
                actor.check_seam(0, timing, line);
            }
            Some(_) => return Err(skipped("an emote has one [RAGDOLL], and a duet one more for {partner}")),
        }
        Ok(())
    }

    fn performer(&self, line: &Line<'_>, keys: &str) -> Result<Script, String> {
        let from = line.number("loop_from", 0.0..=SECONDS_MAX).unwrap_or(0.0);
        let mut loop_from = line.flag("loop").then_some(from);
        let keys = Keyframes::read(keys, &BODY, loop_from, line);
        let seconds = keys.seconds();
        if seconds <= 0.0 {
            return Err(skipped("its frames take no time"));
        }
        if loop_from.take_if(|from| *from >= seconds).is_some() {
            line.warn(|| {
                format!(
                    "\"loop_from\" is not within the {seconds:.2} seconds of the frames, so they play once"
                )
            });
        }
        let intact = line.number("intact", 0.0..=SECONDS_MAX).unwrap_or(0.3);
        let timing = Timing { lead_in: (self.now + intact).min(SECONDS_MAX), seconds, loop_from };
        let performer = Actor { keys, props: Prop::carried(line) };
        performer.check_seam(0, &timing, line);
        let camera = Camera::still(line, self.is_duet);
        Ok(Script { performer, partner: None, timing, tempos: tempos(line), camera, cues: Vec::new() })
    }

    fn prop(&mut self, line: &Line<'_>) -> Result<(), String> {
        let script = self.script.as_mut().ok_or_else(|| skipped("a [PROP] comes after its [RAGDOLL]"))?;
        let actor = script.partner.as_mut().unwrap_or(&mut script.performer);
        if actor.props.len() >= PROPS_MAX {
            return Err(skipped(&format!("a body has {PROPS_MAX} props at most")));
        }
        if let Some(prop) = Prop::read(line, &actor.props, script.timing.loop_from) {
            let earlier = actor.models(Role::Performer).count();
            extend(&mut script.timing, prop.keys.seconds());
            actor.props.push(prop);
            actor.check_seam(earlier, &script.timing, line);
        }
        Ok(())
    }

    fn cue(&mut self, line: &Line<'_>) -> Result<(), String> {
        let props = self.script.as_ref().map_or(&[][..], |script| &script.performer.props);
        let cue = CueLine::read(line, self.now, props);
        if self.cues.iter().chain(&cue).map(CueLine::count).sum::<usize>() > CUES_MAX {
            return Err(skipped(&format!("an emote has {CUES_MAX} sounds and puffs of particles at most")));
        }
        self.cues.extend(cue);
        Ok(())
    }
}

impl Actor {
    /// The body's parts, then the props.
    pub(crate) fn models(&self, role: Role) -> impl Iterator<Item = Model> {
        skeleton::models(role).chain(self.props.iter().filter_map(|prop| prop.item.clone().map(Model::Item)))
    }

    /// How many things are placed for each tick.
    pub(crate) fn weight(&self) -> usize {
        skeleton::PARTS + self.props.len()
    }

    pub(crate) fn scene(&self, spot: Transform, seconds: f32, tick: u32) -> Scene {
        Scene::new(Skeleton::new(&self.keys.at(seconds), spot, tick), &self.props, spot, seconds)
    }

    /// The transform of each of [`Self::models`].
    pub(crate) fn displays(&self, spot: Transform, seconds: f32, tick: u32) -> Vec<Transform> {
        let scene = self.scene(spot, seconds, tick);
        scene.skeleton.parts().chain(scene.displays(&self.props)).collect()
    }

    /// Warns if the loop does not close, for the parts from `first` on.
    fn check_seam(&self, first: usize, timing: &Timing, line: &Line<'_>) {
        let Some(from) = timing.loop_from else { return };
        let [start, end] =
            [from, timing.seconds].map(|seconds| self.displays(Transform::IDENTITY, seconds, 0));
        let is_seen = |part: &Transform| part.scale.max_element() > 0.0;
        let mut pairs =
            start.iter().zip(end).skip(first).filter(|(start, end)| is_seen(start) || is_seen(end));
        if pairs.any(|(start, end)| start.distance(end) > SEAM_MAX) {
            line.warn(|| {
                format!(
                    "the loop jumps: it does not end as it is at {from} seconds; end it with a `rewind` frame"
                )
            });
        }
    }
}

/// An emote that plays once waits for its longest line. A loop is as long as the performer's.
fn extend(timing: &mut Timing, seconds: f32) {
    if timing.loop_from.is_none() {
        timing.seconds = timing.seconds.max(seconds);
    }
}

fn tempos(line: &Line<'_>) -> Vec<f32> {
    let read = |text| line.number_in("tempo", text, 0.25..=4.0);
    let tempos = line.text("tempo").and_then(|text| match text.split_once('-') {
        Some((slow, fast)) if !slow.is_empty() => {
            read(slow).zip(read(fast)).map(|(slow, fast)| vec![slow, slow.midpoint(fast), fast])
        }
        _ => read(text).map(|tempo| vec![tempo]),
    });
    tempos.unwrap_or_else(|| vec![1.0])
}

fn skipped(reason: &str) -> String {
    format!("{reason}, so this line is skipped")
}
