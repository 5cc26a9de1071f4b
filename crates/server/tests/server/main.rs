//! The shipped server, as players and owners meet it. One binary, because each one links Valence.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod admin;
mod blocks;
mod cli;
mod layouts;
mod menus;
mod opening;

use keyfall::ShippedPlugins;
use keyfall_testkit::TestServer;

const EMOTE_BLOCK: [i32; 3] = [3, 66, 4];
const TRIM_BLOCK: [i32; 3] = [-3, 66, 4];
const CONFIG: &str = "config/emotes/config.yml";
const EMOTES: &str = "config/emotes/emotes.yml";
/// A catalogue in which every draw is known.
const ONLY_WAVE: (&str, &str) = (EMOTES, "emotes:\n  wave: { name: Wave, material: SUNFLOWER }\n");

fn server() -> TestServer {
    TestServer::new(ShippedPlugins)
}

fn server_with(files: &[(&str, &str)]) -> TestServer {
    TestServer::with_files(ShippedPlugins, files)
}

#[track_caller]
fn assert_says(text: impl AsRef<str>, part: &str) {
    assert!(text.as_ref().contains(part), "expected {part:?} in {:?}", text.as_ref());
}
