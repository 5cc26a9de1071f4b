//! What `config.yml` says about playing emotes, and the collection's menu.

use std::sync::Arc;

use keyfall_config::{Effect, Menu, Node};
use keyfall_host::blocks::WORLD;
use keyfall_host::files::Loader;
use valence::prelude::*;

pub(crate) const CONFIG_PATH: &str = "config/emotes/config.yml";
pub(crate) const MENU_PATH: &str = "menus/emotes/emotes.yml";
pub(crate) const TICKS_PER_SECOND: u32 = 20;
const DAY_SECONDS: f64 = 86_400.0;
/// However the file is set, an unseen player cannot stray further than this from their puppet.
const LEEWAY_MAX: f64 = 8.0;

/// Times are in ticks.
#[derive(Resource)]
pub(crate) struct Settings {
    pub(crate) require_permission: bool,
    pub(crate) hide_locked: bool,
    pub(crate) cooldown: u32,
    pub(crate) leeway: f64,
    pub(crate) endless_limit: u32,
    pub(crate) allowed_here: bool,
    pub(crate) camera: bool,
    pub(crate) invite: u32,
    pub(crate) duet_distance: f64,
    pub(crate) preview_distance: f64,
    pub(crate) preview_limit: u32,
    pub(crate) on_play: Effect,
    pub(crate) on_cancel: Effect,
    pub(crate) on_invite: Effect,
    pub(crate) menu: Arc<Menu>,
}

impl Settings {
    pub(crate) fn load(_: &World, loader: &Loader<'_>) -> Self {
        let (owner, shipped) = (loader.document(CONFIG_PATH), loader.shipped(CONFIG_PATH));
        let get = |section, key| owner.root().get(section).get(key).or(shipped.root().get(section).get(key));
        let flag = |section, key| get(section, key).bool().unwrap_or_default();

        // Exylia's files have these.
        for key in ["cancel-on-damage", "block-in-combat"] {
            if flag("behaviour", key) {
                get("behaviour", key).skip("has no effect where nobody is hurt");
            }
        }
        if get("camera", "hide-body").bool() == Some(false) {
            get("camera", "hide-body")
                .warn("a player is always hidden while their puppet plays; delete this key");
        }
        let tolerance = blocks(&get("behaviour", "move-tolerance"), 0.05, LEEWAY_MAX);
        let worlds: Vec<String> =
            get("behaviour", "worlds").items().iter().filter_map(Node::string).collect();
        let allowed_here = worlds.is_empty() || worlds.iter().any(|world| world.eq_ignore_ascii_case(WORLD));
        if !allowed_here {
            get("behaviour", "worlds")
                .warn(format!("the one world is called \"{WORLD}\", so no emote will play"));
        }
        Self {
            require_permission: flag("behaviour", "require-permission"),
            hide_locked: flag("behaviour", "hide-without-permission"),
            cooldown: ticks(&get("behaviour", "cooldown"), 0.0),
            leeway: if flag("behaviour", "cancel-on-move") { tolerance } else { LEEWAY_MAX },
            endless_limit: ticks(&get("behaviour", "endless-limit"), 1.0),
            allowed_here,
            camera: flag("camera", "enabled"),
            invite: ticks(&get("duet", "invite"), 1.0),
            duet_distance: blocks(&get("duet", "max-distance"), 1.0, 16.0),
            preview_distance: blocks(&get("preview", "distance"), 1.0, 16.0),
            preview_limit: get("preview", "max-ticks").integer_clamped(20..=72_000).unwrap_or(20) as u32,
            on_play: Effect::read(&get("feedback", "on-play")),
            on_cancel: Effect::read(&get("feedback", "on-cancel")),
            on_invite: Effect::read(&get("feedback", "on-invite")),
            menu: Arc::new(loader.menu(MENU_PATH)),
        }
    }
}

/// A duration from `least` seconds to a day.
pub(crate) fn ticks(node: &Node<'_>, least: f64) -> u32 {
    let seconds = held(node, node.seconds(), least, DAY_SECONDS, "seconds");
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}

fn blocks(node: &Node<'_>, least: f64, most: f64) -> f64 {
    held(node, node.number(), least, most, "blocks")
}

fn held(node: &Node<'_>, value: Option<f64>, least: f64, most: f64, unit: &str) -> f64 {
    let value = value.unwrap_or(least);
    if !(least..=most).contains(&value) {
        node.warn(format!("this is held between {least} and {most} {unit}"));
    }
    value.clamp(least, most)
}
