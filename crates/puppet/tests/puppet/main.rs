//! The notation, the compiler and the shipped emotes, through the public API.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod body;
mod notation;
mod pictures;
mod robustness;
mod shipped;
mod timeline;
mod warnings;

use keyfall_config::{Context, Document, Names};
use keyfall_puppet::{Choreography, Compiler, Cue, Model, Role, Take, Transform, Vec3};

use self::body::*;

fn context() -> Context {
    let items = ["stick", "gold_block", "iron_sword"];
    let names = Names::new(items, ["block.note_block.bell"], ["flame", "heart"]);
    Context { names: names.into(), ..Context::default() }
}

/// One emote, and its diagnostics.
fn compile(yaml: &str) -> (Option<Choreography>, Vec<String>) {
    let cx = context();
    let emote = Compiler::default().compile(&Document::parse("e.yml", yaml.as_bytes(), &cx).root());
    (emote, cx.report.diagnostics().iter().map(ToString::to_string).collect())
}

/// An emote whose first effect is on line 2.
fn effects(lines: &[&str]) -> String {
    lines.iter().fold("effects:\n".to_owned(), |yaml, line| format!("{yaml}- '{line}'\n"))
}

#[track_caller]
fn clean(yaml: &str) -> Choreography {
    let (emote, diagnostics) = compile(yaml);
    assert_eq!(diagnostics, [""; 0]);
    emote.unwrap()
}

/// A body that starts at once: second `s` of its keyframes is tick `1 + 20 * s`.
#[track_caller]
fn moving(keys: &str) -> Choreography {
    clean(&effects(&[&format!("[RAGDOLL] {{victim}};intact:0;keys:{keys}")]))
}

/// The parts once `channels` are reached.
#[track_caller]
fn posed(channels: &str) -> Vec<Transform> {
    moving(&format!("1 {channels}")).take(0).drawn(21.0)
}

#[track_caller]
fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.distance(expected.into()) < 0.03, "{actual} is not {expected:?}");
}

/// Every quarter of a tick, through the whole take and into the second pass of a loop.
fn moments(take: &Take) -> impl Iterator<Item = f32> + use<> {
    let end = take.cycle().map(|cycle| cycle.end + 2).or(take.length()).unwrap();
    (0..=end * 4).map(|quarter| quarter as f32 / 4.0)
}
