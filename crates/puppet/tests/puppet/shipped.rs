//! The emotes of `config/emotes/emotes.yml`, as a client draws them.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::*;

const FILE: &str = include_str!("../../../../config/emotes/emotes.yml");

struct Emote {
    id: String,
    tier: String,
    choreography: Choreography,
}

static EMOTES: LazyLock<Vec<Emote>> = LazyLock::new(|| {
    // Any word is a name here. The server's tests check the file against the game's registries.
    let words = || FILE.split(|c: char| !c.is_ascii_uppercase() && c != '_').map(str::to_lowercase);
    let cx = Context { names: Names::new(words(), words(), words()).into(), ..Context::default() };
    let (file, mut compiler) = (Document::parse("emotes.yml", FILE.as_bytes(), &cx), Compiler::default());
    let emotes = file.root().get("emotes").entries().into_iter().filter_map(|(id, entry)| {
        Some(Emote { id, tier: entry.get("tier").string()?, choreography: compiler.compile(&entry)? })
    });
    let emotes = emotes.collect();
    assert_eq!(cx.report.diagnostics().iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    emotes
});

fn takes() -> impl Iterator<Item = (&'static str, &'static Take)> {
    EMOTES.iter().flat_map(|emote| emote.choreography.takes().iter().map(|take| (emote.id.as_str(), take)))
}

fn for_each_body(check: impl Fn(&[Transform]) -> Result<(), f32>) {
    for (id, take) in takes() {
        for ticks in moments(take) {
            let outcome = bodies(take, &take.drawn(ticks)).try_for_each(&check);
            assert_eq!(outcome, Ok(()), "{id} at tick {ticks}");
        }
    }
}

#[test]
fn all_68_play_and_two_are_duets() {
    assert_eq!(EMOTES.len(), 68);
    let duets = EMOTES.iter().filter(|emote| emote.choreography.is_duet());
    assert_eq!(duets.map(|emote| emote.id.as_str()).collect::<Vec<_>>(), ["high_five", "hug"]);
}

#[test]
fn limbs_stay_within_a_pixel_of_their_joints_also_between_frames() {
    let standing = posed("stand");
    for_each_body(|body| {
        Some(widest_gap(body, &standing)).filter(|gap| *gap > 1.0 / 16.0).map_or(Ok(()), Err)
    });
}

#[test]
fn no_body_sinks_through_the_floor() {
    for_each_body(|body| Some(lowest(body)).filter(|height| *height < -PIXEL).map_or(Ok(()), Err));
}

#[test]
fn no_prop_sinks_through_the_floor() {
    // The middle of each edge of an item's picture: its corners are mostly transparent.
    let edges = [[0.5, 0.0, 0.0], [-0.5, 0.0, 0.0], [0.0, 0.5, 0.0], [0.0, -0.5, 0.0]];
    for (id, take) in takes().filter(|(_, take)| take.parts().len() > BODY_PARTS) {
        for ticks in moments(take) {
            let drawn = take.parts().iter().zip(take.drawn(ticks));
            for (part, drawn) in drawn.filter(|(part, _)| matches!(part.model, Model::Item(_))) {
                let is_above = edges.iter().all(|&edge| on_model(drawn, edge).y > -PIXEL);
                assert!(is_above, "{id}: {:?} at tick {ticks}", part.model);
            }
        }
    }
}

#[test]
fn every_move_is_interpolated_and_ends_before_the_next() {
    for (id, take) in takes() {
        assert!(take.frames().iter().all(|frame| frame.ticks > 0), "{id} has a cut");
        assert!(take.frames().windows(2).all(|pair| pair[0].tick + pair[0].ticks <= pair[1].tick), "{id}");
    }
}

#[test]
fn loops_do_not_jump() {
    for (id, take) in takes() {
        let Some(cycle) = take.cycle() else { continue };
        let mut sent: Vec<_> = take.parts().iter().map(|part| part.start).collect();
        for frame in (0..cycle.end).filter_map(|tick| take.frame(tick)) {
            frame.moves.iter().for_each(|&(part, target)| sent[part] = target);
        }
        for (end, start) in sent.into_iter().zip(take.drawn(cycle.start as f32)) {
            assert!(end.point(Vec3::ONE).distance(start.point(Vec3::ONE)) < 1e-4, "{id}");
        }

        let step = |tick: u32| {
            let parts = take.drawn(tick as f32).into_iter().zip(take.drawn(tick as f32 + 1.0));
            parts.map(|(old, new)| tip(old).distance(tip(new))).fold(0.0, f32::max)
        };
        let fastest = (cycle.start..cycle.end - 1).map(step).fold(0.0, f32::max);
        assert!(step(cycle.end - 1) <= fastest * 1.5, "{id} hurries at its seam");
    }
}

#[test]
fn no_two_emotes_share_keyframes() {
    let file = Document::parse("emotes.yml", FILE.as_bytes(), &Context::default());
    let mut owners = HashMap::new();
    for (id, entry) in file.root().get("emotes").entries() {
        let body = entry.get("effects").items()[0].string().unwrap();
        let frames = body.split_once("keys:").unwrap().1.split('|');
        let poses: Vec<_> =
            frames.map(|frame| frame.split_whitespace().skip(1).collect::<Vec<_>>().join(" ")).collect();
        assert!(poses.len() >= 3, "{id}");
        for run in poses.windows(3) {
            assert_eq!(*owners.entry(run.to_vec()).or_insert(id.clone()), id, "{run:?}");
        }
    }
}

#[test]
fn rarer_emotes_are_richer() {
    let mut seconds: HashMap<&str, Vec<u32>> = HashMap::new();
    for Emote { id, tier, choreography } in &*EMOTES {
        let take = choreography.take(0);
        let end = moments(take).last().unwrap() as u32;
        let cues: Vec<_> = (0..=end).flat_map(|tick| take.cues(tick)).collect();
        let has_sound = cues.iter().any(|cue| matches!(cue, Cue::Sound(_)));
        let has_particles = cues.iter().any(|cue| matches!(cue, Cue::Particle(..)));
        let has_props = take.parts().len() > BODY_PARTS;
        let needed = ["common", "rare", "epic", "legendary"].iter().position(|it| it == tier).unwrap();
        assert!([has_sound, has_particles, has_props][..needed].iter().all(|has| *has), "{id}");
        seconds.entry(tier).or_default().push(end);
    }
    let mean = |tier| seconds[tier].iter().sum::<u32>() / seconds[tier].len() as u32;
    let means = ["common", "rare", "epic", "legendary"].map(mean);
    assert!(means.is_sorted(), "{means:?}");
}
